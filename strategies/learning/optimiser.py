"""The weights in training, and their steps by Adam. A step changes only the rows of the features that were met."""

import math
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simcards.sim.engine.features import ALL_QUESTIONS, Feature
from simcards.sim.native.jit import entry, kernel
from simcards.sim.native.lanes import load, plus, store
from simcards.sim.native.structs import Grid, aligned, clear
from simcards.strategies.learning.gradient import ACTOR, CRITIC, Weights
from simcards.strategies.learning.network import FINEST, MOST_ROWS, OUTPUT_SCALE, ROW_SCALE, UNITS, UNKNOWN_ROW, Network
from simcards.strategies.learning.player import FinishedNetwork

Floats = NDArray[np.float32]  # as `Weights.in_use` gives them
Marks = NDArray[np.uint8]
_MOMENTUM, _SMOOTHING = 0.8, 0.96
_FLOOR = 1e-6  # under the size of a gradient, for each choice behind it
_FIRST_ROWS, _FIRST_OUTPUTS = 0.03, 0.12  # the spread of the weights before training
# Weights fade, or a unit could be on for all options of a position, or off for all, and so stop learning from it.
_FADING = 0.1
_PACE_OF_DETAILS = 0.15  # so many seldom matter that their noise would drown the rest
_LARGEST = np.float32(7.9)  # of a weight
_RECENT_STEPS = 100
_CUTOFF = 6  # doublings. A finished player drops an option that is 64 times less likely than the best


@kernel
def _move_onto(total: Grid, part: Grid) -> None:
    for network in (ACTOR, CRITIC):
        store(total[network], plus(load(total[network]), load(part[network])))
    clear(part)


@entry
def _add_and_clear(total: Weights, part: Weights, rows: int) -> None:
    _move_onto(total.outputs, part.outputs)
    total.is_touched[0] |= part.is_touched[0]
    part.is_touched[0] = False
    for place in range(rows):
        if part.is_touched[1 + place]:
            total.is_touched[1 + place], part.is_touched[1 + place] = True, False
            _move_onto(total.rows[place], part.rows[place])


@entry
def _adam(
    arrays: tuple[Floats, Floats, Floats, Floats],
    marks: Marks,
    paces: Floats,
    whole_rows: NDArray[np.int16],
    settings: Floats,
) -> None:
    """It climbs the gradient, and clears it. `whole_rows` get the actor's new ones."""
    usual_rate, floor, momentum, smoothing, fading = settings
    weights, gradient, mean, squares = arrays[0].ravel(), arrays[1].ravel(), arrays[2].ravel(), arrays[3].ravel()
    for place in np.flatnonzero(marks):
        marks[place] = False
        start, kept = np.uint64(place * 2 * UNITS), fading if place else np.float32(1)
        rate = usual_rate * paces[place]
        for offset in range(2 * UNITS):
            index = start + np.uint64(offset)  # unsigned, or the test for a negative index would stop vectors
            slope = gradient[index]
            gradient[index] = 0
            mean[index] = slope + momentum * (mean[index] - slope)
            squares[index] = slope * slope + smoothing * (squares[index] - slope * slope)
            moved = kept * weights[index] + rate * mean[index] / (np.sqrt(squares[index]) + floor)
            weights[index] = min(max(moved, -_LARGEST), _LARGEST)
        for unit in range(UNITS if place else 0):
            whole_rows[place - 1, unit] = np.rint(weights[start + np.uint64(unit)] * np.float32(ROW_SCALE))


def _in_whole_numbers(weights: Floats, scale: int) -> NDArray[np.int16]:
    return np.rint(weights * scale).astype(np.int16)


def _blank_floats() -> Floats:
    return aligned(Weights).in_use(MOST_ROWS)


class Optimiser:
    """A feature gets its row when it is first met."""

    def __init__(self, seed: int, details: Collection[int]) -> None:
        self.network, self.weights = aligned(Network), aligned(Weights)
        self.recent = aligned(Weights)  # a moving average
        self.network.cutoff, self.network.foreseen = FINEST, ALL_QUESTIONS
        self.keys: list[int] = []  # by row, after UNKNOWN_ROW
        self.steps = self._steps_averaged = self._recent_steps = 0
        self._seed, self._details = seed, details
        self._paces = np.ones(1 + MOST_ROWS, np.float32)  # in the order of `in_use`
        self._weights, self._mean, self._squares = self.weights.in_use(MOST_ROWS), _blank_floats(), _blank_floats()
        self._average, self._recent = _blank_floats(), self.recent.in_use(MOST_ROWS)
        self._whole_rows = np.ctypeslib.as_array(self.network.row_weights)
        self._whole_output = np.ctypeslib.as_array(self.network.output_weights)
        self._weights[0] = self._first_weights(0, 1, _FIRST_OUTPUTS)
        self._round_weights()

    @property
    def rows(self) -> int:
        return 1 + len(self.keys)

    def _first_weights(self, start: int, count: int, spread: float) -> Floats:
        words = np.random.PCG64(self._seed).advance(start * 2 * UNITS).random_raw(count * 2 * UNITS)
        return np.array(spread * math.sqrt(3) * (words / 2.0**63 - 1), np.float32).reshape(-1, 2, UNITS)

    def _round_weights(self, first_row: int = 0) -> None:
        self._whole_output[:] = _in_whole_numbers(self._weights[0, ACTOR], OUTPUT_SCALE)
        actor = self._weights[1 + first_row : 1 + self.rows, ACTOR]
        self._whole_rows[first_row : self.rows] = _in_whole_numbers(actor, ROW_SCALE)

    def _admit(self, keys: Sequence[int]) -> None:
        first, admitted = self.rows, keys[: MOST_ROWS - self.rows]
        for key in admitted:
            self.network.row_of_key[key] = self.rows
            self.keys.append(key)
            self._paces[self.rows] = _PACE_OF_DETAILS if Feature.of(key).trait in self._details else 1.0
        new = slice(1 + first, 1 + self.rows)
        self._weights[new] = self._first_weights(first, len(admitted), _FIRST_ROWS) * self._paces[new, None, None]
        self._round_weights(first)

    def step(self, gradients: Sequence[Weights], choices: int, rate: float, new_keys: Sequence[int]) -> None:
        """The gradients are added up in their order, so the result does not depend on who made which."""
        first, *others = gradients
        for other in others:
            _add_and_clear(first, other, self.rows)
        total, marks = first.in_use(self.rows), first.touched(self.rows)
        total[1 + UNKNOWN_ROW] = marks[1 + UNKNOWN_ROW] = 0
        self.steps += 1
        settings = np.array([rate, _FLOOR * max(1, choices), _MOMENTUM, _SMOOTHING, 1 - rate * _FADING], np.float32)
        _adam((self._weights, total, self._mean, self._squares), marks, self._paces, self._whole_rows, settings)
        self._whole_output[:] = _in_whole_numbers(self._weights[0, ACTOR], OUTPUT_SCALE)
        if new_keys:
            self._admit(new_keys)

    def _add_to(self, average: Floats, one_in: int) -> None:
        average = average[: 1 + self.rows]
        average += (self._weights[: len(average)] - average) / np.float32(one_in)

    def add_to_average(self) -> None:
        self._steps_averaged += 1
        self._add_to(self._average, self._steps_averaged)

    def add_to_recent(self) -> None:
        self._recent_steps = min(self._recent_steps + 1, _RECENT_STEPS)
        self._add_to(self._recent, self._recent_steps)

    @property
    def best_weights(self) -> Floats:
        """The average, once there is one."""
        return (self._average if self._steps_averaged else self._weights)[: 1 + self.rows]

    def finished(self) -> FinishedNetwork:
        actor = self.best_weights[:, ACTOR]
        rows = _in_whole_numbers(actor[2 + UNKNOWN_ROW :], ROW_SCALE)
        output = _in_whole_numbers(actor[0], OUTPUT_SCALE)
        return FinishedNetwork(np.array(self.keys, np.int32), rows, output, _CUTOFF, self.network.foreseen)

    def begin_with(self, keys: Sequence[int], weights: Floats) -> None:
        """Those of another training."""
        self._admit(keys)
        self._weights[: 1 + self.rows] = weights
        self._round_weights()

    def _arrays(self) -> dict[str, Floats]:
        arrays = {"mean": self._mean, "squares": self._squares, "weights": self._weights}
        arrays |= {"average": self._average, "recent": self._recent}
        return {name: array[: 1 + self.rows] for name, array in arrays.items()}

    def saved(self) -> dict[str, Any]:
        counts = np.array([self.steps, self._steps_averaged, self._recent_steps, self.network.foreseen])
        return {"keys": np.array(self.keys), "counts": counts, **self._arrays()}

    def restore(self, saved: Mapping[str, Any]) -> None:
        self.begin_with(saved["keys"].tolist(), saved["weights"])
        self.steps, self._steps_averaged, self._recent_steps, self.network.foreseen = saved["counts"].tolist()
        for name, array in self._arrays().items():
            array[:] = saved[name]
