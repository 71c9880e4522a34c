"""`set` and `frozenset`: the keys of a dict. A loop meets them in the order of `set_order.py`."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from simcards.sim.compiler.library.dicts import Dict, constant_dict, from_keys
from simcards.sim.compiler.library.set_order import place_in_order, unless_resized


def _is_set(value: object) -> bool:
    return isinstance(value, (set, frozenset))


class FrozenSet:
    stands_for: type = frozenset

    def __init__(self, table: Dict) -> None:
        self._table = table

    def _like_me(self, members: Iterable[Any]) -> Any:
        return type(self)(members)  # type: ignore[arg-type]

    def _is(self, other: "FrozenSet") -> bool:
        return self._table is other._table

    def __iter__(self) -> Iterator[Any]:
        return unless_resized(self, sorted(self._table._keys, key=place_in_order))

    def __len__(self) -> int:
        return len(self._table)

    def __contains__(self, wanted: object) -> bool:
        return (frozenset(wanted) if isinstance(wanted, set) else wanted) in self._table

    def copy(self) -> Any:
        return self._like_me(self)

    def union(self, *others: Iterable[Any]) -> Any:
        return self._like_me([*self._table._keys, *(member for other in others for member in _in_any_order(other))])

    def intersection(self, other: Any, /) -> Any:
        """Of two equal members, Python keeps that of the smaller set."""
        if _is_set(other) and len(other) > len(self):
            return self._like_me([member for member in self._table._keys if member in other])
        return self._like_me([member for member in _in_any_order(other) if member in self])

    def difference(self, other: Iterable[Any], /) -> Any:
        left_out = other if _is_set(other) else frozenset(other)
        return self._like_me([member for member in self._table._keys if member not in left_out])

    def symmetric_difference(self, other: Iterable[Any], /) -> Any:
        theirs = frozenset(other)
        return self.difference(theirs).union(theirs - self)  # type: ignore[operator]

    def issubset(self, other: Iterable[Any], /) -> bool:
        theirs = other if _is_set(other) else frozenset(other)
        return all(member in theirs for member in self._table._keys)

    def issuperset(self, other: Iterable[Any], /) -> bool:
        return all(member in self for member in _in_any_order(other))

    def isdisjoint(self, other: Iterable[Any], /) -> bool:
        return not any(member in self for member in _in_any_order(other))

    def __or__(self, other: Any) -> Any:
        return self.union(other) if _is_set(other) else NotImplemented

    def __and__(self, other: Any) -> Any:
        return self.intersection(other) if _is_set(other) else NotImplemented

    def __sub__(self, other: Any) -> Any:
        return self.difference(other) if _is_set(other) else NotImplemented

    def __xor__(self, other: Any) -> Any:
        return self.symmetric_difference(other) if _is_set(other) else NotImplemented

    def __eq__(self, other: Any) -> Any:
        return len(self) == len(other) and self.issubset(other) if _is_set(other) else NotImplemented

    def __le__(self, other: Any) -> Any:
        return len(self) <= len(other) and self.issubset(other) if _is_set(other) else NotImplemented

    def __lt__(self, other: Any) -> Any:
        return len(self) < len(other) and self.issubset(other) if _is_set(other) else NotImplemented

    def __ge__(self, other: Any) -> Any:
        return other <= self if _is_set(other) else NotImplemented

    def __gt__(self, other: Any) -> Any:
        return other < self if _is_set(other) else NotImplemented


class Set(FrozenSet):
    stands_for = set

    def _become(self, members: Any) -> "Set":
        kept = members._table._keys
        self.clear()
        self.update(kept)
        return self

    def add(self, member: object, /) -> None:
        self._table[member] = None

    def update(self, *others: Iterable[Any]) -> None:
        for other in others:
            for member in _in_any_order(other):
                self.add(member)

    def discard(self, member: object, /) -> None:
        self._table.pop(member, None)

    def remove(self, member: object, /) -> None:
        self._table.pop(member)

    def pop(self) -> Any:
        first = min(self._table._keys, key=place_in_order)
        self.remove(first)
        return first

    def clear(self) -> None:
        self._table.clear()

    def intersection_update(self, other: Iterable[Any], /) -> None:
        self._become(self.intersection(other))

    def difference_update(self, other: Iterable[Any], /) -> None:
        self._become(self.difference(other))

    def symmetric_difference_update(self, other: Iterable[Any], /) -> None:
        self._become(self.symmetric_difference(other))

    def __ior__(self, other: Any) -> "Set":
        return self._become(self | other)

    def __iand__(self, other: Any) -> "Set":
        return self._become(self & other)

    def __isub__(self, other: Any) -> "Set":
        return self._become(self - other)

    def __ixor__(self, other: Any) -> "Set":
        return self._become(self ^ other)


def _in_any_order(members: Any) -> Any:
    return members._table._keys if _is_set(members) else members


def new_set(members: Iterable[Any] = (), /) -> Set:
    return Set(from_keys(_in_any_order(members)))


def new_frozen_set(members: Iterable[Any] = (), /) -> FrozenSet:
    return FrozenSet(from_keys(_in_any_order(members)))


def constant_set(members: Iterable[Any], code_of: Callable[[str], int]) -> FrozenSet:
    """Only Python runs this."""
    table = constant_dict(dict.fromkeys(sorted(members, key=place_in_order)), code_of)
    return Set(table) if isinstance(members, set) else FrozenSet(table)
