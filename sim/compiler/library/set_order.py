"""The order in which users' code meets the members of a set: lowest first, compiled and in Python.

Python's own order depends on hashes, and those of words differ from process to process.
"""

import enum
from collections.abc import Callable, Iterator, Sized
from typing import Any

import numpy as np

from simcards.sim.compiler.library.primitives import compared_fields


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
    if hasattr(member, "__dataclass_fields__"):
        return 7, place_in_order(compared_fields(member))
    if " at 0x" in repr(member):
        raise TypeError("the members of this set have no order. Keep numbers or words in it, or use a list")
    return 8, repr(member)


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
        return isinstance(value, cls.__mro__[-2])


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


class LinkedSet(OrderedSet):
    """Stands for a plain set that other code may hold too, and so hands every change on to it."""

    def __init__(self, members: Any = ()) -> None:
        self.original: set[Any] = getattr(members, "original", members)
        super().__init__(self.original)


def _handing_on(name: str) -> Callable[..., Any]:
    def method(self: LinkedSet, *arguments: Any) -> Any:
        result = getattr(OrderedSet, name)(self, *arguments)
        members = list(set.__iter__(self))
        self.original.clear()
        self.original.update(members)
        return result

    return method


_UPDATES = ("update", "difference_update", "intersection_update", "symmetric_difference_update")
for _name in ("add", "discard", "remove", "clear", "__ior__", "__iand__", "__isub__", "__ixor__", *_UPDATES):
    setattr(LinkedSet, _name, _handing_on(_name))


class OrderedFrozenSet(frozenset[Any], metaclass=_StandsIn):
    def __iter__(self) -> Iterator[Any]:
        return unless_resized(self, sorted(frozenset.__iter__(self), key=place_in_order))
