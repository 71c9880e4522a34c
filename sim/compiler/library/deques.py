"""`deque`, without a longest length. It lies in a list, so taking from its left moves all its items."""

import collections
import operator
from collections.abc import Iterable, Iterator
from typing import Any


class Deque:
    stands_for = collections.deque

    def __init__(self, items: list[Any], changes: list[int]) -> None:
        self._items = items
        self._changes = changes  # one number, which counts them

    def _changing(self) -> list[Any]:
        self._changes[0] += 1
        return self._items

    def _unless_changed(self, changes: int) -> Iterator[Any]:
        place = 0
        while self._changes[0] == changes:
            if place == len(self):
                return
            yield self._items[place]
            place += 1
        raise RuntimeError

    def __iter__(self) -> Iterator[Any]:
        return self._unless_changed(self._changes[0])

    def __len__(self) -> int:
        return len(self._items)

    def __getitem__(self, index: int) -> Any:
        return self._items[operator.index(index)]

    def __setitem__(self, index: int, item: object) -> None:
        self._items[operator.index(index)] = item

    def append(self, item: object, /) -> None:
        self._changing().append(item)

    def appendleft(self, item: object, /) -> None:
        self._changing().insert(0, item)

    def extend(self, items: Iterable[Any], /) -> None:
        for item in list(items):
            self.append(item)

    def pop(self) -> Any:
        return self._changing().pop()

    def popleft(self) -> Any:
        return self._changing().pop(0)

    def remove(self, item: object, /) -> None:
        self._changing().remove(item)

    def rotate(self, steps: int = 1, /) -> None:
        if len(self) > 1:
            cut = -steps % len(self)
            self._changing()[:] = self._items[cut:] + self._items[:cut]


def new_deque(iterable: Iterable[Any] = ()) -> Deque:
    return Deque(list(iterable), [0])
