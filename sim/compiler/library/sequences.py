"""The methods of lists and tuples. `self` is the list or the tuple itself."""

import operator
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from simcards.sim.compiler import obstacles
from simcards.sim.compiler.library import sorting
from simcards.sim.compiler.library.primitives import (
    cut_to,
    exceed,
    frozen,
    has_fixed_length,
    item_at,
    place_in,
    push,
    put_at,
    refuse,
)
from simcards.sim.compiler.library.ranges import places_of


def new_list(iterable: Iterable[Any] = (), /) -> list[Any]:
    items: list[Any] = []
    for item in iterable:
        push(items, item)
    return items


def new_tuple(iterable: Iterable[Any] = (), /) -> tuple[Any, ...]:
    return iterable if type(iterable) is tuple else frozen(list(iterable))


def _orderly(item: Any) -> Any:
    """Python finds a NaN by its identity, and sorts it by the accidents of its algorithm."""
    if isinstance(item, float) and item != item:
        exceed(obstacles.UNUSUAL)
    return item


def is_among(items: Iterable[Any], wanted: object) -> bool:
    for item in items:  # noqa: SIM110 (`any` would only make more code)
        if _orderly(item) == wanted:
            return True
    return False


def to_unpack(iterable: Any, count: int, has_star: bool) -> Any:
    """Without a star, Python takes one item more than it needs, and no further ones."""
    if isinstance(iterable, tuple):
        items: Any = iterable
    else:
        items = []
        for item in iterable:
            push(items, item)
            if len(items) > count and not has_star:
                break
    if len(items) < count or (len(items) > count and not has_star):
        raise ValueError
    return items


def middle_of(row: Any, before: int, after: int) -> list[Any]:
    return [item_at(row, place) for place in range(before, len(row) - after)]


def _compared(one: Any, other: Any, test: Callable[[Any, Any], Any]) -> Any:
    """By the first items that differ, and else by the lengths."""
    if has_fixed_length(one) and has_fixed_length(other):
        if not one or not other:
            return test(len(one), len(other))
        return (
            _compared(one[1:], other[1:], test)
            if _orderly(one[0]) == _orderly(other[0])
            else _decided(one[0], other[0], test)
        )
    for place in range(min(len(one), len(other))):
        mine, theirs = _orderly(item_at(one, place)), _orderly(item_at(other, place))
        if not mine == theirs:  # noqa: SIM201 (Python asks for ==)
            return _decided(mine, theirs, test)
    return test(len(one), len(other))


def _decided(mine: Any, theirs: Any, test: Callable[[Any, Any], Any]) -> Any:
    return False if test is operator.eq else test(mine, theirs)


def _comparison(test: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    def method(self: Any, other: Any) -> Any:
        if not isinstance(other, list if isinstance(self, list) else tuple):
            return NotImplemented
        return (
            len(self) == len(other) and _compared(self, other, test)
            if test is operator.eq
            else _compared(self, other, test)
        )

    return method


class _Row:
    __eq__ = _comparison(operator.eq)
    __lt__ = _comparison(operator.lt)
    __le__ = _comparison(operator.le)
    __gt__ = _comparison(operator.gt)
    __ge__ = _comparison(operator.ge)

    def __ne__(self: Any, other: Any) -> Any:
        return not self == other if isinstance(other, list if isinstance(self, list) else tuple) else NotImplemented

    def __iter__(self: Any) -> Iterator[Any]:
        place = 0
        while place < len(self):  # a list may grow or shrink meanwhile
            yield item_at(self, place)
            place += 1

    def __reversed__(self: Any) -> Iterator[Any]:
        return _backwards(self, len(self) - 1)

    def __contains__(self: Any, wanted: object) -> bool:
        if has_fixed_length(self):
            return bool(self) and bool(_orderly(self[0]) == wanted or wanted in self[1:])
        return is_among(self, wanted)

    def _like_me(self: Any, items: list[Any]) -> Any:
        return items if isinstance(self, list) else frozen(items)

    def _sliced(self: Any, part: slice) -> Any:
        return self._like_me([item_at(self, place) for place in places_of(part, len(self))])

    def __add__(self: Any, other: Any) -> Any:
        if not isinstance(other, list if isinstance(self, list) else tuple):
            return NotImplemented
        return self._like_me([*self, *other])

    def __mul__(self: Any, times: int) -> Any:
        return self._like_me([item for _ in range(times if self else min(times, 0)) for item in self])

    __rmul__ = __mul__

    def count(self: Any, wanted: object, /) -> int:
        found = 0
        for item in self:
            found += bool(_orderly(item) == wanted)
        return found

    def index(self: Any, wanted: object, start: int = 0, stop: int | None = None, /) -> int:
        for place in range(len(self))[start:stop]:
            if _orderly(item_at(self, place)) == wanted:
                return place
        raise ValueError


def _backwards(row: Any, place: int) -> Iterator[Any]:
    while 0 <= place < len(row):
        yield item_at(row, place)
        place -= 1


class TupleMethods(_Row):
    pass


def _is_less(one: Any, other: Any) -> Any:
    if isinstance(one, (set, frozenset)):
        refuse("sets have no order to sort by", "Give a key, such as len or sorted")
    return _orderly(one) < _orderly(other)


def _by_its_key(one: tuple[Any, Any], other: tuple[Any, Any]) -> Any:
    return _is_less(one[0], other[0])


class ListMethods(_Row):
    def append(self: Any, item: object, /) -> None:
        push(self, item)

    def extend(self: Any, iterable: Any, /) -> None:
        if isinstance(iterable, list):  # which may be this one
            for place in range(len(iterable)):
                push(self, item_at(iterable, place))
        else:
            for item in iterable:
                push(self, item)

    def __iadd__(self: Any, iterable: Iterable[Any]) -> Any:  # type: ignore[misc]
        self.extend(iterable)
        return self

    def __imul__(self: Any, times: int) -> Any:
        self[:] = self * times
        return self

    def copy(self: Any) -> list[Any]:
        return list(self)

    def clear(self: Any) -> None:
        cut_to(self, 0)

    def insert(self: Any, index: int, item: object, /) -> None:
        wanted = operator.index(index)
        target = max(0, wanted + len(self)) if wanted < 0 else min(wanted, len(self))
        push(self, item)
        for place in range(len(self) - 1, target, -1):
            put_at(self, place, item_at(self, place - 1))
        put_at(self, target, item)

    def pop(self: Any, index: int = -1, /) -> Any:
        taken = place_in(self, index)
        item = item_at(self, taken)
        for place in range(taken + 1, len(self)):
            put_at(self, place - 1, item_at(self, place))
        cut_to(self, len(self) - 1)
        return item

    def remove(self: Any, wanted: object, /) -> None:
        self.pop(self.index(wanted))

    def reverse(self: Any) -> None:
        for low in range(len(self) // 2):
            high = len(self) - 1 - low
            item = item_at(self, low)
            put_at(self, low, item_at(self, high))
            put_at(self, high, item)

    def sort(self: Any, *, key: Callable[[Any], Any] | None = None, reverse: bool = False) -> None:
        """Reversed before and after, equal items keep their order."""
        entries = self if key is None else [(key(item), item) for item in self]
        if reverse:
            entries.reverse()
        sorting.sort(entries, _is_less if key is None else _by_its_key)
        if reverse:
            entries.reverse()
        if key is not None:
            for place, entry in enumerate(entries):
                self[place] = entry[1]

    def __setitem__(self: Any, part: slice, iterable: Iterable[Any]) -> None:
        """The compiler sets a single item itself."""
        items = list(iterable)
        places = places_of(part, len(self))
        if places.step == 1:
            tail = self[max(places.start, places.stop) :]
            cut_to(self, places.start)
            self.extend(items)
            self.extend(tail)
            return
        for place, item in zip(places, items, strict=True):
            put_at(self, place, item)

    def __delitem__(self: Any, index: Any) -> None:
        if isinstance(index, slice):
            places = places_of(index, len(self))
            self[:] = [item for place, item in enumerate(self) if place not in places]
        else:
            self.pop(index)
