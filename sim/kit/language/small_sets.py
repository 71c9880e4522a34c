"""Some seats or suits in their order, and the options that a choice makes of numbers or words."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from simcards.sim.kit.language.collection import Collection
from simcards.sim.kit.language.rows import checked_seat, seat_of
from simcards.sim.kit.limits import HIGHEST_ANSWER, MOST_WORDS
from simcards.sim.kit.table.state import FIRST_WORD, Fault, KitState
from simcards.sim.kit.table.words import as_stored, as_suit
from simcards.sim.native.bits import empty_like, in_two_words, including, lowest, only, rarely, size_of

_IN_ONE_WORD = 62  # the highest member that leaves its sign alone
_NO_ANSWER = f"only whole numbers from 0 to {HIGHEST_ANSWER:,} can be chosen"


class SmallSet(Collection[Any]):
    """Seats in their order from one of them."""

    __slots__ = ("_set", "_start", "_state")

    def __init__(self, state: KitState, set: int, start: int) -> None:
        self._state = state
        self._set = set
        self._start = start

    def _members(self) -> int:
        return self._set

    def _first_of(self, left: int) -> int:
        onward = left & ~(only(self._start) - 1)
        return lowest(onward if onward else left)

    def _item(self, member: int) -> Any:
        return member

    def __getitem__(self, index: int | slice) -> Any:
        return list(self)[index] if isinstance(index, slice) else self._at(index, "this index is outside the list")

    def __add__(self, others: Iterable[Any]) -> list[Any]:
        return [*self, *others]

    def __radd__(self, others: Iterable[Any]) -> list[Any]:
        return [*others, *self]

    def __len__(self) -> int:
        return size_of(self._set)

    def __bool__(self) -> bool:
        return bool(self._set)

    def __repr__(self) -> str:
        return repr(list(self))

    def index(self, item: int | str) -> int:
        return list(self).index(item)


class Suits(SmallSet):
    __slots__ = ()

    def _item(self, member: int) -> Any:
        return as_suit(FIRST_WORD + member, self._state)


class SomeNumbers:
    """The options of a choice. The small ones lie apart, so that a choice among those alone is quick."""

    __slots__ = ("_large", "_small")

    def __init__(self, small: int, large: int) -> None:
        self._small = small
        self._large = large


def _require_a_list(among: Any) -> None:
    if isinstance(among, str) or not isinstance(among, Iterable):
        raise Fault(f"the options are a list, not {among!r}")


def _open_among(among: Any) -> Iterator[Any]:
    return (option for option, is_open in among.items() if is_open)


def numbers_in(among: Any, state: KitState) -> SomeNumbers:
    if isinstance(among, SomeNumbers):
        return among
    _require_a_list(among)
    small, large = 0, empty_like(state.question.options)
    for item in _open_among(among) if isinstance(among, Mapping) else among:
        number = as_stored(item, state)
        if not rarely(not 0 <= number <= _IN_ONE_WORD):
            small |= only(number)
        elif 0 <= number <= HIGHEST_ANSWER:
            large = including(large, number)
        else:
            raise Fault(_NO_ANSWER)
    return SomeNumbers(small, large)


def words_in(among: Any, state: KitState) -> int:
    options = in_two_words(empty_like(state.rules.all_cards))
    if isinstance(among, Suits):
        return options | among._set
    _require_a_list(among)
    for item in _open_among(among) if isinstance(among, Mapping) else among:
        member = as_stored(item, state) - FIRST_WORD
        if not 0 <= member < MOST_WORDS:
            raise Fault("only a suit, or a word that stands in the game's code, can be chosen")
        options = including(options, member)
    return options


def seat_numbers_in(among: Any, state: KitState) -> int:
    """As the game's code counts them."""
    if isinstance(among, SmallSet) and not isinstance(among, Suits):
        return among._set
    found = 0
    _require_a_list(among)
    for item in _open_among(among) if isinstance(among, Mapping) else among:
        found |= only(checked_seat(state, item))
    return found


def seats_in(seats: Any, state: KitState) -> int:
    """The set that one seat, several or None stand for."""
    if not isinstance(seats, Iterable):
        return 0 if seats is None else only(seat_of(state, seats))
    found = 0
    for seat in seats:
        found |= only(seat_of(state, seat))
    return found
