"""The checks of `learn` and `exploit`."""

from dataclasses import replace

from simcards.analyses.experiments.budget import Budget, fewest_hands
from simcards.analyses.learn.question import WORK_OF_A_CHECK, Learn
from simcards.commands import specs
from simcards.commands.job import Checked, Job
from simcards.commands.options import Spec
from simcards.sim.engine.game import LEARNT
from simcards.sim.support.errors import SimcardsError
from simcards.strategies.built_in import built_ins
from simcards.strategies.catalogue import built_in_player, find, reference_player
from simcards.strategies.learning.player import features_of
from simcards.strategies.learning.settings import USUAL_WORK, WORK_OF_A_HAND
from simcards.strategies.player import Entrant

_FEWEST_HANDS = 200  # to train against a player, or to be measured against him


def _require_learnable(checked: Checked) -> None:
    features_of(checked.game)
    if checked.game.runs_in_python and not checked.hands:
        raise SimcardsError(
            f"{checked.game.title} runs in Python, which is too slow to learn it. Mend the line that the "
            "warning names, or give --hands."
        )


def _job(spec: Spec, checked: Checked, fields: list[Entrant], is_a_reply: bool, sparring: Entrant | None = None) -> Job:
    lineup = checked.lineup([fields[0]] * checked.rules.players)
    question = Learn(lineup, Budget(checked.hands or 1), fields, is_a_reply, sparring, checked.hands)
    job = Job(checked.settle(spec, question.budget), lineup, question.budget, question)
    spec = replace(job.spec, hands=checked.hands)  # the default is no number of hands
    return replace(job, spec=spec, duel=(question.file, fields[0].argument))


def _work_of_a_hand(checked: Checked, player: Entrant) -> float:
    return checked.lineup([player] * checked.rules.players).cost * checked.game.pace


def learn(spec: specs.LearnSpec) -> Job:
    """Where `learnt` is the reference player, a beginner has only `random` to start from."""
    checked = Checked.of(spec)
    _require_learnable(checked)
    game = checked.game
    if game.reference != LEARNT:
        expert = built_in_player(game, "expert") if "expert" in built_ins(game) else None
        return _job(spec, checked, [reference_player(game), *filter(None, [expert])], False, expert)
    random, search = built_in_player(game, "random"), built_in_player(game, "search")
    fewest = max(_FEWEST_HANDS, fewest_hands(checked.rules))
    can_meet_search = fewest * _work_of_a_hand(checked, search) <= WORK_OF_A_CHECK
    return _job(spec, checked, [random, search] if can_meet_search else [random], is_a_reply=False)


def exploit(spec: specs.ExploitSpec) -> Job:
    checked = Checked.of(spec)
    _require_learnable(checked)
    if not checked.rules.has_rivals:
        raise SimcardsError(
            f"{checked.game.title} has no rivals at this table, so nobody could exploit a strategy. "
            "To find a better one, use learn."
        )
    target = find(spec.strategy, checked.game)
    if not checked.hands and _FEWEST_HANDS * _work_of_a_hand(checked, target) * WORK_OF_A_HAND > USUAL_WORK:
        raise SimcardsError(
            f"'{target.label}' is too slow in {checked.game.title} for a reply to be trained in a few minutes. "
            "Name a faster strategy, or give --hands."
        )
    return _job(replace(spec, strategy=target.argument), checked, [target], is_a_reply=True)
