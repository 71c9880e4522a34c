"""A strategy's parameters as the space that CMA-ES searches: 0 is where they start, and 1 is a fair step."""

import math
import warnings
from typing import Any

import numpy as np

from simcards.analyses.stats.estimates import Floats
from simcards.sim.support.libraries import load_matplotlib
from simcards.strategies.parameters import Parameter
from simcards.strategies.player import Entrant

_POPULATION = 20


def _step(parameter: Parameter, start: float) -> float:
    if isinstance(parameter.default, bool):
        return 0.5
    step = min((parameter.high - parameter.low) / 4, max(0.7, abs(start) / 3))
    return max(step, 1.0) if isinstance(parameter.default, int) else step


def _limits(parameter: Parameter) -> tuple[float, float]:
    return (0.0, 1.0) if isinstance(parameter.default, bool) else (parameter.low, parameter.high)


class ParameterSpace:
    """CMA-ES needs two dimensions, so a point has one to spare at its end."""

    def __init__(self, hero: Entrant) -> None:
        self._hero = hero
        self._parameters = list(hero.definition.parameters.values())
        self._start = np.array([float(value) for value in hero.strategy.parameters.values()])
        self._steps = np.array([_step(*pair) for pair in zip(self._parameters, self._start, strict=True)])

    def player_at(self, point: Floats) -> Entrant:
        values = (self._start + self._steps * point[:-1]).tolist()
        pairs = zip(self._parameters, values, strict=True)
        settings = {parameter.name: parameter.nearest(value) for parameter, value in pairs}
        return self._hero.with_settings(**settings)

    def optimiser(self, seed: int) -> Any:
        load_matplotlib()  # cma imports it
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about its own plotting
            import cma

        limits = np.array([_limits(parameter) for parameter in self._parameters])
        lows, highs = (limits.T - self._start) / self._steps
        chance = np.random.default_rng(seed)
        options = {
            "bounds": [[*lows, -math.inf], [*highs, math.inf]],
            "popsize": _POPULATION,
            "randn": lambda *shape: chance.standard_normal(shape),
            "seed": math.nan,
            "verbose": -9,
        }
        return cma.CMAEvolutionStrategy(np.zeros(len(self._parameters) + 1), 1.0, options)
