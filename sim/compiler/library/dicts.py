"""`dict`, `Counter` and `defaultdict`. Python runs this code too, to lay out a constant table."""

import collections
import enum
import operator
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

import numpy as np

from simcards.sim.compiler import obstacles
from simcards.sim.compiler.library.primitives import ABSENT, exceed, item_at

WITHOUT_AN_INDEX = 8  # so many entries are searched one by one
_HASH_MASK = (1 << 36) - 1
_SCATTER = 40_499_557
_FREE = -1


def hash_of(key: Any, code_of: Callable[[Any], int] = hash) -> int:
    """Equal keys have equal hashes, as 1 and 1.0 do, or a card and its name."""
    if key is None:
        return 0
    if isinstance(key, (int, np.integer, np.bool_)):
        return int(key) & _HASH_MASK
    if isinstance(key, (float, np.floating)):
        if key != key:
            exceed(obstacles.UNUSUAL)  # Python finds a NaN by its identity
        return int(key) & _HASH_MASK if abs(float(key)) < 2.0**63 else 0
    if isinstance(key, (tuple, frozenset)):
        found = 1
        for item in key:
            found = (found * (1 if isinstance(key, frozenset) else 1031) + hash_of(item, code_of)) & _HASH_MASK
        return found
    return hash_of(key.name, code_of) if isinstance(key, enum.Enum) else code_of(key)


class Dict:
    """Its entries lie in the order of their coming. `index` is a hash table of their places, once there are many."""

    stands_for: type = dict

    def __init__(
        self, keys: list[Any], values: list[Any], hashes: list[int], index: list[int], removals: list[int]
    ) -> None:
        self._keys = keys
        self._values = values
        self._hashes = hashes
        self._index = index
        self._removals = removals  # one number, which counts them

    def _first_slot(self, hashed: int) -> int:
        return (hashed * _SCATTER >> 20) & (len(self._index) - 1)

    def _find(self, key: object, hashed: int) -> int:
        if not self._index:
            for place in range(len(self._hashes)):
                if item_at(self._hashes, place) == hashed and item_at(self._keys, place) == key:
                    return place
            return _FREE
        slot = self._first_slot(hashed)
        while (place := item_at(self._index, slot)) != _FREE:
            if item_at(self._hashes, place) == hashed and item_at(self._keys, place) == key:
                break
            slot = (slot + 1) & (len(self._index) - 1)
        return int(place)

    def _enter(self, place: int) -> None:
        slot = self._first_slot(item_at(self._hashes, place))
        while item_at(self._index, slot) != _FREE:
            slot = (slot + 1) & (len(self._index) - 1)
        self._index[slot] = place

    def _index_anew(self) -> None:
        self._index.clear()
        if len(self._hashes) > WITHOUT_AN_INDEX:
            while len(self._index) < 4 * len(self._hashes) or len(self._index) & (len(self._index) - 1):
                self._index.append(_FREE)
            for place in range(len(self._hashes)):
                self._enter(place)

    def _add(self, key: object, value: object, hashed: int) -> None:
        self._keys.append(key)
        self._values.append(value)
        self._hashes.append(hashed)
        if 2 * len(self._hashes) <= len(self._index):
            self._enter(len(self._hashes) - 1)
        elif len(self._hashes) > WITHOUT_AN_INDEX:
            self._index_anew()

    def _take(self, place: int) -> tuple[Any, Any]:
        entry = self._keys.pop(place), self._values.pop(place)
        self._hashes.pop(place)
        self._removals[0] += 1
        self._index_anew()
        return entry

    def _require_unchanged(self, size: int, removals: int) -> None:
        if len(self._keys) != size:
            raise RuntimeError
        if item_at(self._removals, 0) != removals:
            exceed(obstacles.REKEYED)  # what Python then does depends on its memory

    def _unless_changed(self, places: range, size: int, removals: int) -> Iterator[int]:
        for place in places:
            self._require_unchanged(size, removals)
            yield place
        if places.step > 0:
            self._require_unchanged(size, removals)

    def _places(self, step: int) -> Iterator[int]:
        places = range(len(self)) if step > 0 else range(len(self) - 1, -1, -1)
        return self._unless_changed(places, len(self), item_at(self._removals, 0))

    def _is(self, other: "Dict") -> bool:
        return self._keys is other._keys

    def __len__(self) -> int:
        return len(self._keys)

    def __iter__(self) -> Iterator[Any]:
        return (item_at(self._keys, place) for place in self._places(1))

    def __reversed__(self) -> Iterator[Any]:
        return (item_at(self._keys, place) for place in self._places(-1))

    def __contains__(self, key: object) -> bool:
        return self._find(key, hash_of(key)) != _FREE

    def __missing__(self, key: object) -> Any:
        raise KeyError

    def __getitem__(self, key: object) -> Any:
        place = self._find(key, hash_of(key))
        return self.__missing__(key) if place == _FREE else item_at(self._values, place)

    def __setitem__(self, key: object, value: object) -> None:
        hashed = hash_of(key)
        place = self._find(key, hashed)
        if place == _FREE:
            self._add(key, value, hashed)
        else:
            self._values[place] = value

    def __delitem__(self, key: object) -> None:
        self.pop(key)

    def __eq__(self, other: Any) -> Any:
        if not isinstance(other, dict):
            return NotImplemented
        return len(self) == len(other) and all(key in other and value == other[key] for key, value in self.items())

    def __or__(self, other: Any) -> Any:
        if not isinstance(other, dict):
            return NotImplemented
        both = self.copy()
        both.update(other)
        return both

    def __ior__(self, other: Any) -> Any:
        self.update(other)
        return self

    def get(self, key: object, default: object = None, /) -> Any:
        place = self._find(key, hash_of(key))
        return default if place == _FREE else item_at(self._values, place)

    def setdefault(self, key: object, default: object = None, /) -> Any:
        if key not in self:
            self._add(key, default, hash_of(key))
        return self[key]

    def pop(self, key: object, default: object = ABSENT, /) -> Any:
        place = self._find(key, hash_of(key))
        if place != _FREE:
            return self._take(place)[1]
        if default is ABSENT:
            raise KeyError
        return default

    def popitem(self) -> tuple[Any, Any]:
        return self._take(-1)

    def clear(self) -> None:
        self._keys.clear()
        self._values.clear()
        self._hashes.clear()
        self._removals[0] += 1
        self._index.clear()

    def copy(self) -> "Dict":
        return Dict(self._keys.copy(), self._values.copy(), self._hashes.copy(), self._index.copy(), [0])

    def update(self, other: Any = (), /) -> None:
        for key, value in other.items() if isinstance(other, dict) else other:
            self[key] = value

    def keys(self) -> "Keys":
        return Keys(self)

    def values(self) -> "Values":
        return Values(self)

    def items(self) -> "Items":
        return Items(self)


class Keys:
    stands_for: type = type({}.keys())

    def __init__(self, table: Dict) -> None:
        self._table = table

    def _at(self, place: int) -> Any:
        return item_at(self._table._keys, place)

    def __len__(self) -> int:
        return len(self._table)

    def __iter__(self) -> Iterator[Any]:
        return (self._at(place) for place in self._table._places(1))

    def __reversed__(self) -> Iterator[Any]:
        return (self._at(place) for place in self._table._places(-1))

    def __contains__(self, wanted: Any) -> bool:
        return wanted in self._table


class Values(Keys):
    stands_for: type = type({}.values())

    def _at(self, place: int) -> Any:
        return item_at(self._table._values, place)

    def __contains__(self, wanted: Any) -> bool:
        return wanted in self._table._values


class Items(Keys):
    stands_for: type = type({}.items())

    def _at(self, place: int) -> Any:
        return item_at(self._table._keys, place), item_at(self._table._values, place)

    def __contains__(self, wanted: Any) -> bool:
        is_pair = isinstance(wanted, tuple) and len(wanted) == 2
        return is_pair and wanted[0] in self._table and bool(self._table[wanted[0]] == wanted[1])


class DefaultDict(Dict):
    stands_for = collections.defaultdict

    def __init__(
        self, keys: list[Any], values: list[Any], hashes: list[int], index: list[int], removals: list[int], factory: Any
    ) -> None:
        super().__init__(keys, values, hashes, index, removals)
        self._factory = factory

    def __missing__(self, key: object) -> Any:
        value = self._factory()
        self[key] = value
        return value

    def copy(self) -> Dict:
        return new_default_dict(self._factory, self)


class Counter(Dict):
    stands_for = collections.Counter

    def __missing__(self, key: object) -> int:
        return 0

    def __delitem__(self, key: object) -> None:
        self.pop(key, None)

    def _count(self, given: Any, combine: Callable[[Any, Any], Any]) -> None:
        if isinstance(given, dict):
            for key, count in given.items():
                self[key] = combine(self[key], count)
        else:
            for key in given:
                self[key] = combine(self[key], 1)

    def _combined(self, other: Any, combine: Callable[[Any, Any], Any]) -> Any:
        if not isinstance(other, collections.Counter):
            return NotImplemented
        found = new_counter()
        for key in (*self, *other):
            if (count := combine(self[key], other[key])) > 0:
                found[key] = count
        return found

    def _become(self, other: Any, combine: Callable[[Any, Any], Any]) -> "Counter":
        self._count(other, combine)
        for key in [key for key, count in self.items() if not count > 0]:
            self.pop(key)
        return self

    def _holds_for_all(self, other: Any, test: Callable[[Any, Any], Any]) -> bool:
        return all(test(self[key], other[key]) for key in (*self, *other))

    def __add__(self, other: Any) -> Any:
        return self._combined(other, operator.add)

    def __sub__(self, other: Any) -> Any:
        return self._combined(other, operator.sub)

    def __or__(self, other: Any) -> Any:
        return self._combined(other, max) if isinstance(other, collections.Counter) else dict(self) | other

    def __and__(self, other: Any) -> Any:
        return self._combined(other, min)

    def __pos__(self) -> Any:
        return self + new_counter()

    def __neg__(self) -> Any:
        return new_counter() - self

    def __lt__(self, other: Any) -> Any:
        return self <= other and self != other

    def __gt__(self, other: Any) -> Any:
        return self >= other and self != other

    def __iadd__(self, other: Any) -> "Counter":
        return self._become(other, operator.add)

    def __isub__(self, other: Any) -> "Counter":
        return self._become(other, operator.sub)

    def __ior__(self, other: Any) -> "Counter":
        return self._become(other, max)

    def __iand__(self, other: Any) -> "Counter":
        return self._become({key: other[key] for key in self}, min)

    def __eq__(self, other: Any) -> Any:
        return (
            self._holds_for_all(other, operator.eq) if isinstance(other, collections.Counter) else super().__eq__(other)
        )

    def __le__(self, other: Any) -> Any:
        return self._holds_for_all(other, operator.le) if isinstance(other, collections.Counter) else NotImplemented

    def __ge__(self, other: Any) -> Any:
        return self._holds_for_all(other, operator.ge) if isinstance(other, collections.Counter) else NotImplemented

    def update(self, other: Any = (), /) -> None:
        self._count(other, operator.add)

    def subtract(self, other: Any = (), /) -> None:
        self._count(other, operator.sub)

    def copy(self) -> "Counter":
        return new_counter(self)

    def total(self) -> Any:
        return sum(self._values)

    def most_common(self, n: int | None = None) -> list[tuple[Any, Any]]:
        entries = sorted(self.items(), key=lambda entry: entry[1], reverse=True)
        return entries if n is None else entries[: max(0, n)]

    def elements(self) -> Iterator[Any]:
        return (key for key, count in self.items() for _ in range(count))


def new_dict(given: Any = (), /) -> Dict:
    made = Dict([], [], [], [], [0])
    made.update(given)
    return made


def from_keys(keys: Iterable[Any], value: object = None, /) -> Dict:
    return new_dict((key, value) for key in keys)


def new_default_dict(factory: Any = None, given: Any = (), /) -> Dict:
    made = DefaultDict([], [], [], [], [0], factory)
    made.update(given)
    return made


def new_counter(given: Any = (), /) -> Counter:
    made = Counter([], [], [], [], [0])
    made.update(given)
    return made


def constant_dict(table: Mapping[Any, Any], code_of: Callable[[str], int]) -> Dict:
    """Only Python runs this. It raises TypeError at a key that compiled code cannot hash."""

    def code_of_word(key: object) -> int:
        if not isinstance(key, str):
            raise TypeError
        return code_of(key)

    hashes = [hash_of(key, code_of_word) for key in table]
    lists: tuple[Any, Any, Any, Any, Any] = list(table), list(table.values()), hashes, [], [0]
    if isinstance(table, collections.defaultdict):
        made: Dict = DefaultDict(*lists, table.default_factory)
    else:
        made = Counter(*lists) if isinstance(table, collections.Counter) else Dict(*lists)
    made._index_anew()
    return made
