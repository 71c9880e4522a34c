"""What the games' decisions are built from: the kinds of function that a strategy has, and picking the best."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, Literal, Protocol, TypeAlias, TypeVar

from simcards.sim.engine.state import State, mover
from simcards.sim.native.bits import each, either, empty_like, flipped_if, lowest, several
from simcards.sim.native.streams import pick

GameState = TypeVar("GameState", bound=State)
Function = TypeVar("Function")
About: TypeAlias = tuple[object, ...]  # what a strategy's function takes after the view
Score: TypeAlias = Callable[[GameState, int], float]
Choose: TypeAlias = Callable[[GameState, int], int]


def _as_they_are(state: Any, about: About) -> About:
    return about


@dataclass(frozen=True)
class Hook:
    """One kind of choice in a game: the arguments of its function, and what that returns."""

    arguments: tuple[str, ...]
    returns: Literal["score", "answer", "count"]
    shown: Callable[[Any, Any], About] = _as_they_are  # makes the arguments of what the decider gives


@dataclass(frozen=True)
class Askers(Generic[GameState]):
    """For each function that a strategy has, by its hook: a kernel that calls it and checks what comes back."""

    scores: Mapping[str, Callable[[GameState, About], float]]
    answers: Mapping[str, Callable[[GameState, About], bool]]
    counts: Mapping[str, Callable[[GameState, About], int]]


class Make(Protocol):
    """Turns a function into a kernel of one strategy, or leaves it as Python."""

    def __call__(self, function: Function, /) -> Function: ...


def top_scoring(score: Score[GameState], make: Make) -> Choose[GameState]:
    """A function from a set of options to those with the highest score."""

    def top(state: GameState, options: int) -> int:
        best = -math.inf
        tied = empty_like(options)
        for option in each(options):
            value = score(state, option)
            tied = flipped_if(value >= best, either(value > best, 0, tied), option)
            best = max(best, value)
        return tied

    return make(top)


def best_of(score: Score[GameState] | None, make: Make) -> Choose[GameState]:
    """A function from a set of options to the best of them, or to any if there is no `score`."""

    def any_one(state: GameState, options: int) -> int:
        return pick(mover(state).stream, options)

    if score is None:
        return make(any_one)
    top = top_scoring(score, make)

    def best(state: GameState, options: int) -> int:
        if not several(options):
            return lowest(options)
        return pick(mover(state).stream, top(state, options))

    return make(best)
