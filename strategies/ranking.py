"""Choosing the option with the highest score."""

import math
from collections.abc import Callable
from typing import Any

from simcards.sim.native.bits import each, either, lowest, several
from simcards.sim.native.jit import kernel
from simcards.sim.native.streams import pick
from simcards.sim.state import Common

Score = Callable[[Any, int], float]
Choose = Callable[[Any, int], int]
# Turns a function into a kernel of one strategy, or leaves it as Python.
Make = Callable[[Callable[..., Any]], Any]


def top_scoring(score: Score, make: Make) -> Choose:
    """A function from a set of options to those with the highest score."""

    def top(state: Common, options: int) -> int:
        best, tied = -math.inf, 0
        for option in each(options):
            value = score(state, option)
            tied = either(value > best, 0, tied) | (value >= best) << option
            best = max(best, value)
        return tied

    return make(top)  # type: ignore[no-any-return]


def best_of(score: Score | None, make: Make) -> Choose:
    """A function from a set of options to the best of them, or to any if there is no `score`."""

    def any_one(state: Common, options: int) -> int:
        return pick(state.chairs[state.turn].stream, options)

    if score is None:
        return make(any_one)  # type: ignore[no-any-return]
    top = top_scoring(score, make)

    def best(state: Common, options: int) -> int:
        return pick(state.chairs[state.turn].stream, top(state, options)) if several(options) else lowest(options)

    return make(best)  # type: ignore[no-any-return]


@kernel
def options(state: Common) -> int:
    """What search chooses among, in a game where that is simply the moves."""
    return state.legal


@kernel
def option_of(state: Common, move: int) -> int:
    return move


@kernel
def first_move(state: Common, option: int) -> int:
    return option
