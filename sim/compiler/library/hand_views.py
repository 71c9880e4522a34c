"""What the engine's views give for a hand: a tuple of cards in Python, and a set of bits in compiled code."""

from collections.abc import Callable, Iterator
from typing import Any

from simcards.sim.native.bits import lowest, size_of, without_lowest


def each_member(mask: int) -> Iterator[int]:
    while mask:
        yield lowest(mask)
        mask = without_lowest(mask)


class Windows:
    stands_for = tuple

    def __init__(self, window: Callable[[Any], Any], structs: Any, mask: int) -> None:
        self._window = window
        self._structs = structs
        self._mask = mask

    def __iter__(self) -> Iterator[Any]:
        for member in each_member(self._mask):
            yield self._window(self._structs[member])

    def __len__(self) -> int:
        return size_of(self._mask)

    def __getitem__(self, index: Any) -> Any:
        return (*self,)[index]

    def __reversed__(self) -> Iterator[Any]:
        return iter([*self][::-1])
