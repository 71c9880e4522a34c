"""What a list or a set of cards, numbers or words becomes in compiled code. Python keeps its own.

Each is a value, so a method that would change it returns a new one, and the rewriting assigns that to the variable.
"""

import functools
from collections.abc import Iterable
from typing import Any

from simcards.sim.kit.language.cards import Card, Cards, Group, as_cards, plain_cards, set_of, set_of_several
from simcards.sim.kit.language.rows import is_among
from simcards.sim.kit.language.series import Series, listed_options, options_in
from simcards.sim.kit.limits import LONGEST_LIST
from simcards.sim.kit.table.state import NOWHERE, Fault, KitState
from simcards.sim.kit.table.words import as_whole
from simcards.sim.native.bits import lowest
from simcards.sim.native.handles import Collection, blank_of, compile_dispatch, handle, plain
from simcards.sim.native.jit import kernel
from simcards.sim.native.slabs import Slab, blank_slab, cell, indexes_up_to, with_cell

_LARGEST_CELL = 2**31 - 1


@functools.singledispatch
def _as_cell(item: Any) -> int:
    raise NotImplementedError


@_as_cell.register(int)
@_as_cell.register(bool)
def _cell_of_number(item: int) -> int:
    if abs(as_whole(item)) > _LARGEST_CELL:
        raise Fault
    return as_whole(item)


@_as_cell.register(Card)
def _cell_of_card(item: Card) -> int:
    return item._number


@functools.singledispatch
def _like(sample: Any, value: int) -> Any:
    raise NotImplementedError


@_like.register(int)
def _number_like(sample: int, value: int) -> int:
    return value


@_like.register(bool)
def _truth_like(sample: bool, value: int) -> bool:
    return value != 0


@_like.register(Card)
def _card_like(sample: Card, value: int) -> Card:
    return Card(sample._state, value, sample._watcher, NOWHERE)


compile_dispatch(_as_cell)
compile_dispatch(_like)


@handle(object, int, object, of=object)
class Items(Collection[Any]):
    """A list. Its `sample` is any one of its items, and gives them their type."""

    def __init__(self, cells: Slab, length: int, sample: Any) -> None:
        self._cells = cells
        self._length = length
        self._sample = sample

    def _members(self) -> int:
        return indexes_up_to(self._length)

    def _first_of(self, left: int) -> int:
        return lowest(left)

    def _item(self, member: int) -> Any:
        return _like(self._sample, cell(self._cells, member))

    def _place_of(self, index: int) -> int:
        place = as_whole(index) + self._length * (index < 0)
        if not 0 <= place < self._length:
            raise Fault
        return place

    def _append(self, item: Any) -> "Items":
        if self._length == LONGEST_LIST:
            raise Fault
        return Items(with_cell(self._cells, self._length, _as_cell(item)), self._length + 1, plain(item))

    def _extend(self, others: Iterable[Any]) -> "Items":
        items = self
        for item in others:
            items = items._append(item)
        return items

    def _set(self, index: int, item: Any) -> "Items":
        return Items(with_cell(self._cells, self._place_of(index), _as_cell(item)), self._length, plain(item))

    def _pop(self, index: int = -1) -> "Items":
        cells = self._cells
        for place in range(self._place_of(index) + 1, self._length):
            cells = with_cell(cells, place - 1, cell(cells, place))
        return Items(cells, self._length - 1, self._sample)

    def _remove(self, item: Any) -> "Items":
        return self._pop(self.index(item))

    def _bound(self, index: int) -> int:
        return max(0, index + self._length) if index < 0 else min(index, self._length)

    def _slice(self, start: int, stop: int) -> "Items":
        items = Items(self._cells, 0, self._sample)
        for place in range(self._bound(as_whole(start)), self._bound(as_whole(stop))):
            items = items._append(self._item(place))
        return items

    def _reversed(self) -> "Items":
        items = Items(self._cells, 0, self._sample)
        for place in range(self._length - 1, -1, -1):
            items = items._append(self._item(place))
        return items

    def index(self, wanted: Any) -> int:
        for place in range(self._length):
            if self._item(place) == wanted:
                return place
        raise Fault

    def count(self, wanted: Any) -> int:
        found = 0
        for item in self:
            found += item == wanted
        return found

    def __getitem__(self, index: int) -> Any:
        return self._item(self._place_of(index))

    def __contains__(self, wanted: Any) -> bool:
        return is_among(wanted, self)

    def __eq__(self, other: Any) -> bool:
        is_equal = self._length == len(other)
        for place in range(self._length if is_equal else 0):
            is_equal &= self._item(place) == other[place]
        return is_equal

    def __ne__(self, other: Any) -> bool:
        return not self == other

    def __len__(self) -> int:
        return self._length

    def __bool__(self) -> bool:
        return self._length > 0


@handle(object, object)
class Distinct:
    """A set. Python gives its members in no fixed order, so compiled code cannot loop over it."""

    def __init__(self, items: Items, sample: Any) -> None:
        self._items = items
        self._sample = sample

    def _add(self, item: Any) -> "Distinct":
        return Distinct(self._items if item in self._items else self._items._append(item), plain(item))

    def __contains__(self, wanted: Any) -> bool:
        return wanted in self._items

    def __len__(self) -> int:
        return len(self._items)

    def __bool__(self) -> bool:
        return bool(self._items)


@blank_of(Items, Distinct)
@handle()
class Empty:
    """A list or a set that has had no item yet, and so has no type of item."""

    def _append(self, item: Any) -> Items:
        return Items(blank_slab(), 0, plain(item))._append(item)

    def _extend(self, others: Iterable[Any]) -> Any:
        return as_items(others)

    def _add(self, item: Any) -> Distinct:
        return Distinct(self._append(item), plain(item))

    def __contains__(self, wanted: Any) -> bool:
        return False

    def __len__(self) -> int:
        return 0

    def __bool__(self) -> bool:
        return False


@functools.singledispatch
def as_items(some: Any) -> Any:
    """Whatever has an order, as a list."""
    raise NotImplementedError


@as_items.register(Items)
@as_items.register(Empty)
def _as_it_is(some: Items) -> Items:
    return some


@as_items.register(Group)
def _list_of_cards(cards: Group) -> Items:
    return Items(blank_slab(), 0, cards._item(0))._extend(cards)


@as_items.register(Series)
@as_items.register(range)
@as_items.register(Collection)
def _list_of_numbers(numbers: Iterable[int]) -> Items:
    return Items(blank_slab(), 0, plain(0))._extend(numbers)


@as_items.register(tuple)
def _list_of_tuple(items: tuple[Any, ...]) -> Items:
    return Items(blank_slab(), 0, plain(items[0]))._extend(items)


@functools.singledispatch
def in_any_order(some: Any) -> Any:
    """For a loop whose result does not depend on the order."""
    raise NotImplementedError


@in_any_order.register(Distinct)
def _members_of_set(some: Distinct) -> Items:
    return some._items


@in_any_order.register(Collection)
@in_any_order.register(Iterable)
def _in_its_order(some: Any) -> Any:
    return some


@functools.singledispatch
def none_of(items: Any) -> Any:
    """What a list comprehension that only picks from these items begins with. Cards and seats stay a set of bits."""
    raise NotImplementedError


@none_of.register(Group)
def _no_cards(cards: Group) -> Cards:
    return cards._none()


@none_of.register(Series)
def _no_members(series: Series) -> Series:
    return Series(0, series._start, series._vocabulary)


@none_of.register(Collection)
@none_of.register(Iterable)
def _no_items(items: Any) -> Empty:
    return Empty()


# Numba cannot type a method of a variable that is first `Empty` and then more, so the rewriting calls these.


@kernel
def appended(items: Items, item: Any) -> Items:
    return items._append(item)


@kernel
def extended(items: Items, others: Iterable[Any]) -> Items:
    return items._extend(others)


@kernel
def added(members: Distinct, item: Any) -> Distinct:
    return members._add(item)


@kernel
def repeated(items: Items, times: int) -> Items:
    found = items._slice(0, 0)
    for _ in range(times):
        found = found._extend(items)
    return found


@options_in.register(Distinct)
def _options_of_set(among: Distinct, state: KitState, offset: int) -> int:
    return options_in(among._items, state, offset)


compile_dispatch(none_of)
compile_dispatch(as_items)
compile_dispatch(in_any_order)
options_in.register(Items, listed_options)
set_of.register(Items, set_of_several)
as_cards.register(Items, plain_cards)
