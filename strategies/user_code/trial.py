"""Before a user's strategy or effect plays, some of its hands are played both as it will run and as plain Python."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from simcards.sim.rules.own_effects import EffectFailed
from simcards.sim.running import batch
from simcards.sim.running.lineup import Lineup, StrategyFailed
from simcards.sim.running.replay import Story, retell
from simcards.sim.support.errors import SimcardsError
from simcards.sim.user_code import unhashed
from simcards.strategies.user_code.diagnostics import UserCode, subject

MOST_HANDS = 200
_MOST_TURNS = 10_000
_HANDS_AT_ONCE = 5
_SLOW = 1000  # times as slow as `random`, as with `search` at the table
_COMPILED_DIFFERS = (
    "Compiled, whole numbers have 64 bits, 2 ** -1 is 0, and a wrong argument or an unset variable raises nothing. "
    "Calculate with floats, as in 2.0 ** n, and set each variable on every path."
)
_KEEPS_STATE = {
    "strategy": "Keep what it must remember in view.memory, and use view.random() for chance.",
    "effect": "Use only what the table shows, and table.random() for chance.",
}


def _first_parting(ours: Story, theirs: Story, is_compiled: bool) -> str:
    """The position in which two tellings of a hand first differ."""
    for before, one, other in zip(ours.moments, ours.moments[1:], theirs.moments[1:], strict=False):
        if one.move != other.move and one.seat is not None:
            table = ", ".join(filter(None, [ours.cards(before.middle) if before.middle else "", before.note]))
            first, second = ("compiled", "in Python") if is_compiled else ("once", "the next time")
            return (
                f"In turn {one.turn}, seat {one.seat} holds {ours.cards(before.hands[one.seat])} "
                f"(on the table: {table}), and chooses '{one.move}' {first} and '{other.move}' {second}. "
            )
    return ""


@dataclass(frozen=True)
class Trial:
    code: UserCode
    lineup: Lineup
    in_python: Lineup  # the same, with these functions left as they are
    is_compiled: bool

    def _refusal(self, hand: int, detail: str) -> SimcardsError:
        fault = "plays otherwise compiled than in Python" if self.is_compiled else "does not play the same way twice"
        mend = _COMPILED_DIFFERS if self.is_compiled else _KEEPS_STATE[self.code.noun]
        place = f"hand {hand} with seed {self.lineup.seed}"
        return SimcardsError(f"The {subject(self.code)} {fault}, in {place}. {detail}{mend}")

    def _differing_hands(self, numbers: range) -> Iterator[int]:
        turns = 0
        for few in batch.split(numbers, _HANDS_AT_ONCE):
            try:
                expected = batch.play(self.in_python, few)  # first, since Ctrl-C can reach it
            except (StrategyFailed, EffectFailed) as failure:
                batch.play(self.lineup, few)  # if this fails too, it is an ordinary failure
                raise self._refusal(failure.hand, f"Only in Python: {failure.cause.rstrip('.')}. ") from None
            rows = batch.play(self.lineup, few)
            yield from map(int, rows.differing_from(expected))
            turns += int(np.sum(rows.hands[self.lineup.game.hand_columns.index("turns")]))
            if turns >= _MOST_TURNS:
                return

    def run(self, numbers: range) -> None:
        """Tries the first of these hands. Raises `SimcardsError` if the code cannot be trusted with the rest."""
        functions = self.code.functions.values()
        before = unhashed.globals_now(functions)
        is_slow = self.lineup.cost > _SLOW
        count = MOST_HANDS // 10 if is_slow else MOST_HANDS
        hand = next(self._differing_hands(numbers[:count]), None)
        for (function, name), contents in unhashed.globals_now(functions).items():
            if before.get((function, name)) != contents:
                raise SimcardsError(
                    f"The {subject(self.code)} writes to the global '{name}', so its hands could not be "
                    f"repeated. {_KEEPS_STATE[self.code.noun]}"
                )
        if hand is not None:
            ours, theirs = retell(self.lineup, hand), retell(self.in_python, hand)
            raise self._refusal(hand, _first_parting(ours, theirs, self.is_compiled))
