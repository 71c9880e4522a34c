"""The checks of `learn` and `exploit`, and of the option `learn`."""

from dataclasses import replace

from simcards.analyses.experiments.budget import Budget
from simcards.analyses.experiments.careful import careful_player
from simcards.analyses.learn.question import Learn
from simcards.commands import specs
from simcards.commands.job import Checked, Job
from simcards.commands.options import Spec
from simcards.sim.support.errors import SimcardsError
from simcards.strategies.built_in import built_ins
from simcards.strategies.catalogue import built_in_player, find
from simcards.strategies.learning.player import features_of
from simcards.strategies.player import Entrant


def _require_learnable(checked: Checked) -> None:
    features_of(checked.game)
    if checked.game.runs_in_python and not checked.hands:
        raise SimcardsError(
            f"{checked.game.title} runs in Python, which is too slow to learn it. Mend the line that the "
            "warning names, or give --hands."
        )


def effort_to_learn(checked: Checked, usual_hands: int) -> float:
    """It grows with the hands, as all else in the command does."""
    _require_learnable(checked)
    return (checked.hands or usual_hands) / usual_hands


def _job(spec: Spec, checked: Checked, fields: list[Entrant], yardstick: Entrant, is_a_reply: bool) -> Job:
    lineup = checked.lineup([fields[0]] * checked.rules.players)
    question = Learn(lineup, Budget(checked.hands or 1), fields, yardstick, is_a_reply, checked.hands)
    job = replace(Job.asking(question, spec, checked), duel=(question.file, fields[0].argument))
    return replace(job, spec=replace(job.spec, hands=checked.hands))  # the default is no number of hands


def learn(spec: specs.LearnSpec) -> Job:
    checked = Checked.of(spec)
    _require_learnable(checked)
    game, random = checked.game, built_in_player(checked.game, "random")
    reference = careful_player(game) or random
    experts = [built_in_player(game, "expert")] if "expert" in built_ins(game) else []
    if reference.definition.is_search:
        return _job(spec, checked, [reference, random], random, is_a_reply=False)
    return _job(spec, checked, [reference, *experts], reference, is_a_reply=False)


def exploit(spec: specs.ExploitSpec) -> Job:
    checked = Checked.of(spec)
    _require_learnable(checked)
    target = find(spec.strategy, checked.game)
    return _job(replace(spec, strategy=target.argument), checked, [target], target, is_a_reply=True)
