"""`self.score` and `self.totals`, which may hold fractions."""

from typing import Any

from simcards.sim.engine.columns import WHOLE_POINT
from simcards.sim.kit.language.rows import Slots, require_rules, seat_of, set_slot
from simcards.sim.kit.limits import LARGEST_NUMBER
from simcards.sim.kit.table.events import tell_score
from simcards.sim.kit.table.scoring import score_of
from simcards.sim.kit.table.seating import seat_at
from simcards.sim.kit.table.state import SCORE, Fault, KitState

_TOO_LARGE = f"a score is a number of up to {LARGEST_NUMBER:,} either way"


def has_fractions(state: KitState) -> bool:
    """The compiler knows the answer, so in any other game a score is always a whole number."""
    return state.rules.units_a_point > 1


def as_points(state: KitState, units: int) -> Any:
    if not has_fractions(state):
        return units
    return units / WHOLE_POINT if units % WHOLE_POINT else units // WHOLE_POINT


def set_score(state: KitState, seat: int, watcher: int, points: Any) -> None:
    if not has_fractions(state):
        if isinstance(points, float):
            raise Fault("a score can have a fraction only if the game's code has one, such as 1.0, or divides with /")
        set_slot(state, SCORE + seat, watcher, points)
        return
    require_rules(watcher)
    if not abs(points) <= LARGEST_NUMBER:
        raise Fault(_TOO_LARGE)
    units = round(points * WHOLE_POINT)
    if state.is_watched:
        tell_score(state, seat, units - score_of(state, seat))
    state.position.numbers[SCORE + seat] = units // WHOLE_POINT
    state.position.score_parts[seat] = units % WHOLE_POINT


class Scores(Slots):
    __slots__ = ()

    def _item(self, member: int) -> Any:
        state, seat = self._state, seat_at(self._state, member)
        return as_points(state, score_of(state, seat)) if has_fractions(state) else state.position.numbers[SCORE + seat]

    def __setitem__(self, index: Any, value: Any) -> None:
        set_score(self._state, seat_of(self._state, index), self._watcher, value)


class Totals(Scores):
    __slots__ = ()

    def _item(self, member: int) -> Any:
        return as_points(self._state, self._state.position.totals[seat_at(self._state, member)])

    def __setitem__(self, index: Any, value: Any) -> None:
        raise Fault("the totals are those of the earlier hands, and cannot be set. Add to self.score")
