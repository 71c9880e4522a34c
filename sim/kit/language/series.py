"""Lists of seats, small numbers or words, and the options that a choice makes of them."""

import functools
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from simcards.sim.kit.language.cards import item_at
from simcards.sim.kit.language.rows import is_among, seat_of
from simcards.sim.kit.limits import HIGHEST_ANSWER, MOST_WORDS
from simcards.sim.kit.table.state import FIRST_WORD, Fault, KitState
from simcards.sim.kit.table.words import as_stored, as_whole, as_word_of
from simcards.sim.native.bits import empty_like, excluding, including, lowest, only, size_of
from simcards.sim.native.handles import Collection, compile_dispatch, handle
from simcards.sim.native.jit import kernel
from simcards.sim.native.wide import WIDE

_NO_ANSWER = f"only whole numbers from 0 to {HIGHEST_ANSWER} can be chosen"


@handle(WIDE, int, int, of=int)
class Series(Collection[Any]):
    """Seats in their order from one of them; or small numbers or words, lowest first."""

    __slots__ = ("_set", "_start", "_vocabulary")

    def __init__(self, set: int, start: int, vocabulary: int) -> None:
        self._set = set
        self._start = start
        self._vocabulary = vocabulary  # 0 unless it holds words

    def _members(self) -> int:
        return self._set

    def _first_of(self, left: int) -> int:
        onward = left & ~(only(self._start) - 1)
        return lowest(onward if onward else left)

    def _item(self, member: int) -> Any:
        return as_word_of(FIRST_WORD + member, self._vocabulary) if self._vocabulary else member

    def _append(self, item: int) -> "Series":
        member = item - FIRST_WORD if self._vocabulary else item
        if not 0 <= member <= HIGHEST_ANSWER:
            raise Fault(_NO_ANSWER)
        return Series(including(self._set, member), self._start, self._vocabulary)

    def __getitem__(self, index: int | slice) -> Any:
        return item_at(index, self)

    def __add__(self, others: Iterable[Any]) -> list[Any]:
        return [*self, *others]

    def __radd__(self, others: Iterable[Any]) -> list[Any]:
        return [*others, *self]

    def __reversed__(self) -> Iterator[Any]:
        items: list[Any] = [*self]
        return iter(items[::-1])

    def _at(self, index: int) -> Any:
        left = self._set
        skipped = as_whole(index)
        if skipped < 0:
            skipped += size_of(left)
        if not 0 <= skipped < size_of(left):
            raise Fault("this index is outside the list")
        for _ in range(skipped):
            left = excluding(left, self._first_of(left))
        return self._item(self._first_of(left))

    def __contains__(self, item: int | str) -> bool:
        return is_among(item, self)

    def __len__(self) -> int:
        return size_of(self._set)

    def __bool__(self) -> bool:
        return bool(self._set)

    def __repr__(self) -> str:
        return repr(list(self))


@handle(object, object)
class Lookup:
    """What a dict with fixed keys becomes in compiled code."""

    def __init__(self, keys: tuple[Any, ...], values: tuple[Any, ...]) -> None:
        self._keys = keys
        self._values = values

    def _find(self, key: Any) -> int:
        for index, known in enumerate(self._keys):
            if key == known:
                return index
        return -1

    def get(self, key: Any, default: Any) -> Any:
        index = self._find(key)
        return default if index < 0 else self._values[index]

    def __getitem__(self, key: Any) -> Any:
        index = self._find(key)
        if index < 0:
            raise KeyError
        return self._values[index]

    def __contains__(self, key: Any) -> bool:
        return self._find(key) >= 0


@kernel
def _member(item: Any, state: KitState, offset: int) -> int:
    member = as_stored(item, state) - offset
    if offset and not 0 <= member < MOST_WORDS:
        raise Fault("only a suit, or a word that stands in the game's code, can be chosen")
    if not 0 <= member <= HIGHEST_ANSWER:
        raise Fault(_NO_ANSWER)
    return member


@functools.singledispatch
def options_in(among: Any, state: KitState, offset: int) -> int:
    """The set of some numbers; or of some words, with FIRST_WORD as the `offset`."""
    if isinstance(among, Mapping):
        among = [option for option, is_open in among.items() if is_open]
    if isinstance(among, str) or not isinstance(among, Iterable):
        raise Fault(f"the options are a list, not {among!r}")
    return listed_options(among, state, offset)


@options_in.register(tuple)
@options_in.register(range)
@kernel
def listed_options(among: Iterable[Any], state: KitState, offset: int) -> int:
    options = empty_like(state.rules.all_cards)
    for item in among:
        options = including(options, _member(item, state, offset))
    return options


@options_in.register(Series)
def _series_of_options(among: Series, state: KitState, offset: int) -> int:
    has_words = among._vocabulary or offset
    return listed_options(among, state, offset) if has_words else among._set


@options_in.register(Lookup)
def _open_options(among: Lookup, state: KitState, offset: int) -> int:
    options = empty_like(state.rules.all_cards)
    for index, item in enumerate(among._keys):
        if among._values[index]:
            options = including(options, _member(item, state, offset))
    return options


@functools.singledispatch
def seats_in(seats: Any, state: KitState) -> int:
    """The set that one seat, several or None stand for."""
    return _several_seats(seats, state) if isinstance(seats, Iterable) else _one_seat(seats, state)


@seats_in.register(type(None))
def _no_seat(seats: None, state: KitState) -> int:
    return 0


@seats_in.register(int)
def _one_seat(seats: int, state: KitState) -> int:
    return only(seat_of(state, seats))


@seats_in.register(tuple)
@seats_in.register(range)
@seats_in.register(Collection)
def _several_seats(seats: Iterable[int], state: KitState) -> int:
    found = 0
    for seat in seats:
        found |= only(seat_of(state, seat))
    return found


compile_dispatch(options_in)
compile_dispatch(seats_in)
