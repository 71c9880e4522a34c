"""What a loop can run over: cards, seats, or a row of zones or numbers."""

from collections.abc import Iterator
from typing import Any, Generic, TypeVar

from simcards.sim.kit.table.state import Fault
from simcards.sim.kit.table.words import as_whole
from simcards.sim.native.bits import excluding, size_of

Item = TypeVar("Item")


class Collection(Generic[Item]):
    """The loop sees the members that there were when it began."""

    __slots__ = ()

    def _members(self) -> int:
        """A set of bits."""
        raise NotImplementedError

    def _first_of(self, left: int) -> int:
        raise NotImplementedError

    def _without_first(self, left: int, first: int) -> int:
        return excluding(left, first)

    def _item(self, member: int) -> Item:
        raise NotImplementedError

    def _items(self, left: int) -> Iterator[Item]:
        while left:
            member = self._first_of(left)
            left = self._without_first(left, member)
            yield self._item(member)

    def _at(self, index: Any, complaint: str) -> Item:
        left = self._members()
        skipped = as_whole(index)
        if skipped < 0:
            skipped += size_of(left)
        if not 0 <= skipped < size_of(left):
            raise Fault(complaint)
        for _ in range(skipped):
            left = excluding(left, self._first_of(left))
        return self._item(self._first_of(left))

    def __iter__(self) -> Iterator[Item]:
        return self._items(self._members())

    def __reversed__(self) -> Iterator[Item]:
        return reversed(list(self))
