"""Tuning a strategy's parameters with CMA-ES, and checking the gain on fresh deals."""

import math
import warnings
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from simcards.analyses.estimates import Floats
from simcards.analyses.lab import Budget, Lab, share_of
from simcards.analyses.tables import Findings, Line
from simcards.sim.lineup import MAX_SEED, Lineup, Player
from simcards.sim.native.streams import derive
from simcards.strategies.definition import Parameter
from simcards.strategies.player import Seated

_POPULATION = 20
_CHECK = 12  # the final check plays this many times the hands of a candidate


def other_seed(seed: int, use: int) -> int:
    """A seed whose deals have nothing to do with those of `seed`, or of another use."""
    return derive(derive(2, seed), use) & MAX_SEED


def _step(parameter: Parameter, start: float) -> float:
    if isinstance(parameter.default, bool):
        return 0.5
    step = min((parameter.high - parameter.low) / 4, max(0.7, abs(start) / 3))
    return max(step, 1.0) if isinstance(parameter.default, int) else step


def _setting(parameter: Parameter, value: float) -> Any:
    if isinstance(parameter.default, bool):
        return bool(value > 0.5)
    return type(parameter.default)(
        min(parameter.high, max(parameter.low, round(value, 0 if isinstance(parameter.default, int) else 3)))
    )


def _optimiser(parameters: Sequence[Parameter], start: Floats, steps: Floats, seed: int) -> Any:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about its own plotting
        import cma

    limits = [(0.0, 1.0) if isinstance(p.default, bool) else (p.low, p.high) for p in parameters]
    low, high = ((np.array(side) - start) / steps for side in zip(*limits, strict=True))
    chance = np.random.default_rng(seed)
    options = {
        # CMA-ES needs two dimensions, so there is one to spare.
        "bounds": [[*low, -math.inf], [*high, math.inf]],
        "popsize": _POPULATION,
        "randn": lambda *shape: chance.standard_normal(shape),
        "seed": math.nan,
        "verbose": -9,
    }
    return cma.CMAEvolutionStrategy(np.zeros(len(parameters) + 1), 1.0, options)


def _search(
    lab: Lab, base: Lineup, hero: Seated, field: Player, generations: int, hands: int
) -> tuple[Seated, list[Line]]:
    parameters = list(hero.definition.parameters.values())
    start = np.array([float(value) for value in hero.strategy.parameters.values()])
    steps = np.array([_step(parameter, value) for parameter, value in zip(parameters, start, strict=True)])

    def player(point: Floats) -> Seated:
        values = (start + steps * point[:-1]).tolist()
        return hero.with_settings(**{p.name: _setting(p, value) for p, value in zip(parameters, values, strict=True)})

    optimiser, centres, history = _optimiser(parameters, start, steps, base.seed), [], []
    lab.runner.progress.expect(generations * (_POPULATION + 2) * hands)
    for generation in range(generations):
        # All candidates share a generation's deals, and no two generations do.
        deals = replace(base, seed=other_seed(base.seed, generation + 1))
        points = optimiser.ask()
        asked = [lab.duel(deals, player(point), field, hands) for point in points]
        centre, first = (lab.duel(deals, who, field, hands) for who in (player(optimiser.result.xfavorite), hero))
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # a flat generation is no fault
            optimiser.tell(points, [-wins().value for wins in asked])
        centres.append(optimiser.result.xfavorite)
        history.append(
            Line({"generation": generation}, "gain", replace(centre() - first(), tested=False), refined=False)
        )
        lab.forget()
    # The centre wanders with the luck of each generation; its late average is steadier.
    return player(np.mean(centres[-math.ceil(generations / 3) :], axis=0)), history


def tune(lab: Lab, base: Lineup, hero: Seated, field: Player, generations: int, budget: Budget) -> Findings:
    tuned, history = _search(lab, base, hero, field, generations, budget.hands)
    fresh, parameters = replace(base, seed=other_seed(base.seed, 0)), hero.definition.parameters
    values = tuned.strategy.parameters
    # What a parameter is worth: the tuned player with it, less the same with it at 0, or as near as it may go.
    plain = {name: tuned.with_settings(**{name: _setting(parameter, 0.0)}) for name, parameter in parameters.items()}

    def check(hands: int) -> Callable[[], Findings]:
        after, before = (lab.duel(fresh, who, field, hands) for who in (tuned, hero))
        lacking = {name: lab.duel(fresh, who, field, hands) for name, who in plain.items()}

        def read() -> Findings:
            cases = {
                "start": ("win", before()),
                "tuned": ("win", after()),
                "tuned less start": ("gain", after() - before()),
            }
            cases["tuned less fair share"] = ("edge", after() - 1 / base.rules.players)
            worth = [
                Line(
                    {"parameter": name, "meaning": parameters[name].meaning, "value": float(values[name])},
                    "gain",
                    after() - wins(),
                )
                for name, wins in lacking.items()
            ]
            return Findings({"tuning": [Line({"case": case}, *found) for case, found in cases.items()], "tips": worth})

        return read

    table = pd.DataFrame(
        {
            "parameter": list(values),
            "start": map(float, hero.strategy.parameters.values()),
            "tuned": map(float, values.values()),
        }
    )
    facts = {"strategy": hero.strategy.name, "field": field.label, "tuned_parameters": values}
    checked = lab.run([check], Budget(share_of(_CHECK * budget.hands, 1), budget.precision))
    return checked | Findings({"history": history}, {"parameters": table}, facts)
