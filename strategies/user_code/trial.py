"""Before a user's strategy or effect plays, some of its hands are played both as it will run and as plain Python."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from simcards.sim.compiler import comparing
from simcards.sim.engine.failures import CodeFailed
from simcards.sim.engine.state import NOBODY
from simcards.sim.running import batch
from simcards.sim.running.lineup import PYTHON_COST, Lineup
from simcards.sim.running.replay import Story, retell
from simcards.sim.support.errors import SimcardsError
from simcards.sim.user_code import unhashed
from simcards.strategies.user_code.diagnostics import UserCode, subject

MOST_HANDS = 5000
_MOST_WORK = 50_000  # in hands of `random`
_MOST_PROBES = 5_000_000
_MOST_HANDS_IN_PYTHON, _MOST_TURNS_IN_PYTHON = 200, 10_000  # of code that is not compiled
_FEWEST_HANDS = 20  # however slow the table is, as with `search` at it
_KEEPS_STATE = {
    "strategy": "Keep what it must remember in view.memory, and use view.random() for chance.",
    "effect": "Use only what the table shows, and table.random() for chance.",
}


class Way(NamedTuple):
    """Of running a user's code, other than the usual one."""

    in_python: bool
    is_traced: bool


IN_PYTHON, TRACED, TRACED_IN_PYTHON = Way(True, False), Way(False, True), Way(True, True)


def _first_parting(ours: Story, theirs: Story, is_compiled: bool) -> str:
    """The position in which two tellings of a hand first differ."""
    for before, one, other in zip(ours.moments, ours.moments[1:], theirs.moments[1:], strict=False):
        if one.move != other.move and one.seat is not None:
            assert before.picture
            held, table = (before.picture.in_words(owner, ours.notation.labels) for owner in (one.seat, NOBODY))
            first, second = ("compiled", "in Python") if is_compiled else ("once", "the next time")
            return (
                f"In turn {one.turn}, seat {one.seat} holds {held or 'no cards'} "
                f"(on the table: {table}), and chooses '{one.move}' {first} and '{other.move}' {second}. "
            )
    return ""


@dataclass(frozen=True)
class CodeTrial:
    code: UserCode
    lineup: Lineup
    otherwise: Callable[[Way], Lineup]  # the same, with this code run in that way
    is_compiled: bool

    def _refusal(self, hand: int, detail: str) -> SimcardsError:
        fault = "plays otherwise compiled than in Python" if self.is_compiled else "does not play the same way twice"
        mend = _KEEPS_STATE[self.code.noun]
        if self.is_compiled:
            compiled, in_python = (partial(batch.play, self.otherwise(way)) for way in (TRACED, TRACED_IN_PYTHON))
            mend = comparing.where_they_part(compiled, in_python, hand)
        place = f"hand {hand} with seed {self.lineup.seed}"
        return SimcardsError(f"The {subject(self.code)} {fault}, in {place}. {detail}{mend}")

    def _hands_to_compare(self, numbers: range) -> Iterator[int]:
        if not self.is_compiled:
            yield from numbers[:_MOST_HANDS_IN_PYTHON]
            return
        yield from numbers[:1]  # in Python before any compiled hand, since Ctrl-C can reach that
        reach = comparing.reach_of(partial(batch.play, self.otherwise(TRACED)), numbers, _MOST_PROBES)
        yield from (hand for hand in reach.first_hands if hand != numbers[0])

    def _differing_hands(self, numbers: range, in_python: Lineup) -> Iterator[int]:
        turns = 0
        for hand in self._hands_to_compare(numbers):
            alone = range(hand, hand + 1)
            try:
                expected = batch.play(in_python, alone)
            except CodeFailed as failure:
                batch.play(self.lineup, alone)  # if this fails too, it is an ordinary failure
                raise self._refusal(failure.hand, f"Only in Python: {failure.cause.rstrip('.')}. ") from None
            rows = batch.play(self.lineup, alone)
            yield from map(int, rows.differing_from(expected))
            turns += int(np.sum(rows.hands[self.lineup.game.hand_columns.index("turns")]))
            if turns >= _MOST_TURNS_IN_PYTHON and not self.is_compiled:
                return

    def run(self, numbers: range) -> None:
        """Tries the first of these hands. Raises `SimcardsError` if the code cannot be trusted with the rest."""
        functions, in_python = self.code.functions.values(), self.otherwise(IN_PYTHON)
        before = unhashed.globals_now(functions)
        cost = self.lineup.cost if self.is_compiled else self.lineup.cost / PYTHON_COST
        count = max(_FEWEST_HANDS, min(MOST_HANDS, int(_MOST_WORK / max(1, cost))))
        hand = next(self._differing_hands(numbers[:count], in_python), None)
        for (function, name), contents in unhashed.globals_now(functions).items():
            if before.get((function, name)) != contents:
                raise SimcardsError(
                    f"The {subject(self.code)} writes to the global '{name}', so its hands could not be "
                    f"repeated. {_KEEPS_STATE[self.code.noun]}"
                )
        if hand is not None:
            ours, theirs = retell(self.lineup, hand, with_pictures=True), retell(in_python, hand)
            raise self._refusal(hand, _first_parting(ours, theirs, self.is_compiled))
