"""Zones and numbers that each seat or suit has one of. Every index is checked."""

from typing import Any

from simcards.sim.kit.language.cards import Place
from simcards.sim.kit.language.collection import Collection
from simcards.sim.kit.limits import LARGEST_NUMBER, MOST_PLAYERS
from simcards.sim.kit.table.events import tell_score
from simcards.sim.kit.table.seating import seat_at
from simcards.sim.kit.table.state import FIRST_WORD, SCORE, THE_RULES, Fault, KitState
from simcards.sim.kit.table.words import as_code, as_stored, as_whole, as_word
from simcards.sim.native.bits import has, lowest, rarely
from simcards.sim.native.shared_kernels import shared_kernel

PER_SEAT, PER_SUIT = -1, -2  # as the `axis` of a row. Any other axis is its length
_TOO_LARGE = f"a Number holds a whole number up to {LARGEST_NUMBER:,}. For text, declare a Word"


def length_of(state: KitState, axis: int) -> int:
    if axis == PER_SEAT:
        return state.rules.players
    return state.rules.suits if axis == PER_SUIT else axis


def checked_seat(state: KitState, given: int) -> int:
    """As the game's code counts."""
    number = as_whole(given)
    if rarely(not 0 <= number < state.rules.players):
        raise Fault("there is no such seat. Seats count from 0; to go round the table, use left_of()")
    return number


def seat_of(state: KitState, given: int) -> int:
    """As the machine counts."""
    return seat_at(state, checked_seat(state, given))


def _index(state: KitState, axis: int, given: Any) -> int:
    if axis == PER_SEAT:
        return checked_seat(state, given)
    index = as_code(given, state) - FIRST_WORD if axis == PER_SUIT else as_whole(given)
    if rarely(not 0 <= index < length_of(state, axis)):
        raise Fault("this index is outside the row. A row counts from 0, and one per suit takes a suit")
    return index


def read_number(state: KitState, slot: int, watcher: int) -> int:
    if watcher != THE_RULES and not has(state.rules.slot_seers[slot], watcher):
        raise Fault("this seat cannot see that number")
    return state.position.numbers[slot]


def read_word(state: KitState, slot: int, watcher: int) -> str:
    return as_word(read_number(state, slot, watcher), state)


def read_slot(state: KitState, slot: int, watcher: int) -> int | str:
    return (read_word if state.rules.holds_words[slot] else read_number)(state, slot, watcher)


def require_rules(watcher: int) -> None:
    if watcher != THE_RULES:
        raise Fault("a strategy can only look at the game")


@shared_kernel()
def _check_and_tell(state: KitState, slot: int, value: int) -> None:
    rules = state.rules
    if rules.holds_words[slot]:
        if value and not 0 <= value - FIRST_WORD < rules.all_words:
            raise Fault("a Word holds a word. For a number, declare a Number")
    elif not -LARGEST_NUMBER <= value <= LARGEST_NUMBER:
        raise Fault(_TOO_LARGE)
    step = value - rules.lowest_value[slot]
    if rules.values[slot] and value and not (0 <= step < len(rules.alone) and has(rules.values[slot], step)):
        raise Fault("this value is not among those that were declared for it")
    if state.is_watched and slot < SCORE + MOST_PLAYERS and value != state.position.numbers[slot]:
        tell_score(state, slot - SCORE, value - state.position.numbers[slot])


def set_slot(state: KitState, slot: int, watcher: int, value: int | str) -> None:
    require_rules(watcher)
    stored = as_stored(value, state)
    if rarely(abs(stored) > LARGEST_NUMBER and state.rules.is_plain[slot]):
        raise Fault(_TOO_LARGE)
    if rarely(state.is_watched or not state.rules.is_plain[slot]):
        _check_and_tell(state, slot, stored)
    state.position.numbers[slot] = stored


class _OneForEach(Collection[Any]):
    __slots__ = ("_axis", "_first", "_state", "_watcher")

    def __init__(self, state: KitState, first: int, axis: int, watcher: int) -> None:
        self._state = state
        self._first = first
        self._axis = axis
        self._watcher = watcher

    def _members(self) -> int:
        return self._state.rules.up_to[len(self)]

    def _first_of(self, left: int) -> int:
        return lowest(left)

    def _offset(self, member: int) -> int:
        return seat_at(self._state, member) if self._axis == PER_SEAT else member

    def __len__(self) -> int:
        return length_of(self._state, self._axis)

    def __repr__(self) -> str:
        return repr(list(self))


class Places(_OneForEach):
    __slots__ = ()

    def _item(self, member: int) -> Place:
        return Place(self._state, self._first + self._offset(member), self._watcher)

    def __getitem__(self, index: int | str) -> Place:
        return self._item(_index(self._state, self._axis, index))


class Slots(_OneForEach):
    __slots__ = ()

    def _item(self, member: int) -> Any:
        return read_number(self._state, self._first + self._offset(member), self._watcher)

    def __getitem__(self, index: int | str) -> Any:
        return self._item(_index(self._state, self._axis, index))

    def __setitem__(self, index: int | str, value: Any) -> None:
        set_slot(self._state, self._first + self._offset(_index(self._state, self._axis, index)), self._watcher, value)


class WordSlots(Slots):
    __slots__ = ()

    def _item(self, member: int) -> Any:
        return read_word(self._state, self._first + self._offset(member), self._watcher)


class _Grid(_OneForEach):
    """A row of rows."""

    __slots__ = ("_inner_axis", "_stride")

    def __init__(self, state: KitState, first: int, axis: int, inner_axis: int, stride: int, watcher: int) -> None:
        super().__init__(state, first, axis, watcher)
        self._inner_axis = inner_axis
        self._stride = stride


class PlaceGrid(_Grid):
    __slots__ = ()

    def _item(self, member: int) -> Places:
        return Places(self._state, self._first + self._offset(member) * self._stride, self._inner_axis, self._watcher)

    def __getitem__(self, index: int | str) -> Places:
        return self._item(_index(self._state, self._axis, index))


class SlotGrid(_Grid):
    __slots__ = ()

    def _item(self, member: int) -> Slots:
        return Slots(self._state, self._first + self._offset(member) * self._stride, self._inner_axis, self._watcher)

    def __getitem__(self, index: int | str) -> Slots:
        return self._item(_index(self._state, self._axis, index))


class WordGrid(SlotGrid):
    __slots__ = ()

    def _item(self, member: int) -> Slots:
        return WordSlots(
            self._state, self._first + self._offset(member) * self._stride, self._inner_axis, self._watcher
        )
