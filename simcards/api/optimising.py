"""`tune` and `design`. Their common options are in docs/python.md."""

import os
import shlex
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack

from simcards.analyses import design as designing
from simcards.analyses import tune as tuning
from simcards.analyses.lab import Lab, lone_among
from simcards.analyses.tables import Findings, empty_table
from simcards.api import checks
from simcards.api.experiments import default_hands, require_choices
from simcards.api.request import Options, Request
from simcards.api.result import Result
from simcards.sim.errors import SimcardsError
from simcards.sim.rulefiles.layers import Variant
from simcards.strategies.catalogue import Named, Strategies, built_ins, find
from simcards.strategies.files import StrategyFile
from simcards.strategies.player import Seated

TUNED_FILE = "tuned.toml"


def _strategy_file(hero: Seated, parameters: dict[str, Any], folder: Path) -> StrategyFile:
    definition = hero.definition
    code = definition.origin or (
        f"{hero.definition.functions['score'].__code__.co_filename}:{definition.name}" if hero.source else ""
    )
    file, _, name = code.rpartition(":")
    # A strategy from a notebook or the prompt has no file; the user names one when he saves it.
    place = Path(os.path.relpath(file if os.path.isfile(file) else f"{definition.name}.py", folder)).as_posix()
    return StrategyFile(
        definition.game,
        f"{place}:{name}" if code else definition.name,
        f"{definition.name}-tuned",
        hero.source,
        parameters,
    )


def tune(
    variant: Variant,
    strategy: Named | None = None,
    *,
    against: Named | None = None,
    generations: int = 36,
    **options: Unpack[Options],
) -> Result:
    """Tune a strategy's parameters against a table of `against`, by default the reference player.

    The result has `strategy`, the tuned player, and the tables `tuning`, `parameters` and `tips`.
    """
    request = Request("tune", variant, options)
    require_choices(request)
    base = request.lineup()
    game = base.game
    usual = max((s for s in built_ins(game.name).values() if not s._definition.policy), key=lambda s: len(s.parameters))
    hero, field = (
        find(usual if strategy is None else strategy, game.name),
        find(against or game.reference or "", game.name),
    )
    if not hero.strategy.parameters:
        raise SimcardsError(
            f"{hero.label} has no parameters to tune. Try {usual}, or give your function arguments with defaults."
        )
    generations, lineup = checks.whole("generations", generations, 1, 10_000), lone_among(base, hero, field)
    request.say("--strategy", hero.argument)
    request.say("--against", field.argument)
    request.say("--generations", generations)
    budget = request.budget(default_hands(lineup, 32_000))
    with request.opened(lineup, generations) as runner:
        found = tuning.tune(Lab(runner), base, hero, field, generations, budget)
        parameters = found.facts["tuned_parameters"]
        if folder := request.folder:
            use = shlex.join(
                ["simcards", "duel", *request.table_words(), str(folder.path / TUNED_FILE), field.argument]
            )
            found |= Findings(
                facts={"use_line": use}, files={TUNED_FILE: _strategy_file(hero, parameters, folder.path).text()}
            )
        tuned = replace(hero.strategy(**parameters), _alias=f"{hero.strategy.name}-tuned")
        return request.conclude(lineup, budget, found, strategy=tuned)


def _listed(value: str | Sequence[str]) -> list[str]:
    return [value] if isinstance(value, str) else list(value)


def design(
    variant: Variant,
    *,
    want: str | Sequence[str] = (),
    maximise: str | None = None,
    minimise: str | None = None,
    changes: int = 3,
    keep: str | Sequence[str] = (),
    trials: int = 300,
    strategies: Strategies = None,
    **options: Unpack[Options],
) -> Result:
    """Search for variants within so many `changes` that meet wishes such as `"turns<=45"`.

    The result has the tables `design` (the finalists) and `trials`. With `out`, each finalist is a rule file there.
    """
    request = Request("design", variant, options)
    lineup = request.lineup(strategies)
    wishes = tuple(designing.Wish.read(lineup.game, text) for text in _listed(want))
    if (maximise and minimise) or not (wishes or maximise or minimise):
        raise SimcardsError(
            'Say what you want: --want, such as "turns<=45", and at most one of --maximise and --minimise.'
        )
    objective = designing.find_metric(lineup.game, maximise or minimise or "") if maximise or minimise else None
    goal = designing.Goal(wishes, objective, -1 if minimise else 1)
    most, trials = checks.whole("changes", changes, 1, 20), checks.whole("trials", trials, 1, 100_000)
    possible = designing.possible_changes(lineup.rules, _listed(keep))
    if not possible:
        raise SimcardsError("--keep leaves nothing to change. Protect fewer keys.")
    request.say_strategies(lineup.players)
    request.say("--want", *wishes)
    request.say("--minimise" if minimise else "--maximise", *([objective.name] if objective else []))
    request.say("--keep", *_listed(keep))
    request.say("--changes", most)
    request.say("--trials", trials)
    budget = request.budget(default_hands(lineup, 100_000))

    def work(lab: Lab) -> Findings:
        found = designing.design(lab, lineup, possible, goal, most, trials, budget)
        return (
            found
            if "design" in found.lines
            else found | Findings(frames={"design": empty_table(("variant", "changes", "meets", "surely"))})
        )

    return request.analyse(
        lineup, [list(map(str, wishes)), maximise, minimise, most, _listed(keep), trials], budget, work
    )
