"""The order in which users' code meets the members of a set: lowest first, compiled and in Python.

Python's own order depends on hashes, and those of words differ from process to process.
"""

import enum
from collections.abc import Iterator, Sized
from typing import Any

import numpy as np


def place_in_order(member: Any) -> tuple[Any, ...]:
    """First by the kind of value, so that any two can be compared."""
    if member is None:
        return 0, 0
    if isinstance(member, (int, float, np.number, np.bool_)):
        return 1, member
    if isinstance(member, str):
        return 2, member
    if isinstance(member, tuple):
        return 3, [place_in_order(item) for item in member]
    if isinstance(member, frozenset):
        return 4, sorted(place_in_order(item) for item in member)
    if isinstance(member, enum.Enum):
        return 5, member.name
    if hasattr(member, "_place_in_order"):
        return 6, member._place_in_order
    if " at 0x" in repr(member):
        raise TypeError("the members of this set have no order. Keep numbers or words in it, or use a list")
    return 7, repr(member)


def unless_resized(owner: Sized, members: list[Any]) -> Iterator[Any]:
    for member in members:
        if len(owner) != len(members):
            raise RuntimeError("it has changed its size during the loop")
        yield member
    if len(owner) != len(members):
        raise RuntimeError("it has changed its size during the loop")


class _StandsIn(type):
    """`isinstance(value, set)` in users' code asks the stand-in."""

    def __instancecheck__(cls, value: object) -> bool:
        return isinstance(value, cls.__mro__[1])


class OrderedSet(set[Any], metaclass=_StandsIn):
    def __iter__(self) -> Iterator[Any]:
        return unless_resized(self, sorted(set.__iter__(self), key=place_in_order))

    def pop(self) -> Any:
        if not self:
            raise KeyError("pop from an empty set")
        first = next(iter(self))
        self.remove(first)
        return first

    def __repr__(self) -> str:
        return f"{{{', '.join(map(repr, self))}}}" if self else "set()"


class OrderedFrozenSet(frozenset[Any], metaclass=_StandsIn):
    def __iter__(self) -> Iterator[Any]:
        return unless_resized(self, sorted(frozenset.__iter__(self), key=place_in_order))
