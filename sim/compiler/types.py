"""The closed set of types. A value lies in *slots*, each one scalar of LLVM's."""

import enum
import functools
import itertools
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from types import FunctionType, MethodType, NoneType
from typing import Any

import numpy as np

from simcards.sim.native.fields import Ref
from simcards.sim.native.foreign import ArrayOf
from simcards.sim.native.wide import SETS, held_as, is_set

Slots = tuple[str, ...]
FLAG, WHOLE, REAL, POINTER = "i1", "i64", "double", "ptr"


class Type:
    @property
    def python(self) -> type:
        """The class that its values have in Python."""
        raise NotImplementedError

    @functools.cached_property
    def slots(self) -> Slots:
        return tuple(slot for part in self.parts for slot in part.slots)

    @property
    def parts(self) -> tuple["Type", ...]:
        """The types of what lies in its own slots."""
        return ()

    @property
    def family(self) -> Hashable:
        """Two types of one family join to one type, and two others to a union."""
        return self

    @property
    def alternatives(self) -> tuple["Type", ...]:
        return (self,)

    @functools.cached_property
    def is_fleeting(self) -> bool:
        """Whether it holds a `Fleeting`."""
        return any(part.is_fleeting for part in self.parts)


@dataclass(frozen=True, eq=False)
class Scalar(Type):
    """None, or a number of Python's or NumPy's. There is one of each, from `scalar_for`."""

    cls: type
    slot: str

    @property
    def python(self) -> type:
        return int if is_set(self.cls) else self.cls

    @functools.cached_property
    def slots(self) -> Slots:
        return (self.slot,) if self.slot else ()

    @property
    def family(self) -> Hashable:
        return self.python


NONE, BOOL, INT, FLOAT = Scalar(NoneType, ""), Scalar(bool, FLAG), Scalar(int, WHOLE), Scalar(float, REAL)
# The bits of each kind of wide set, which only our own code meets.
WIDE: dict[Type, int] = {Scalar(kind, str(held_as(bits))): bits for bits, kind in SETS.items()}
_SLOT_BYTES = {held.slots[0]: bits // 8 for held, bits in WIDE.items()}
TEXT = Scalar(str, "")  # a string that is not one of a known few. It can be printed, and compiled code prints nothing


_OF_NUMPY: dict[str, list[type]] = {
    FLAG: [np.bool_],
    WHOLE: [np.int8, np.int16, np.int32, np.int64, np.longlong, np.uint8, np.uint16, np.uint32],
    REAL: [np.float32, np.float64],
}
_SCALARS: dict[type, Scalar] = {
    known.cls: known for known in (NONE, BOOL, INT, FLOAT, *WIDE) if isinstance(known, Scalar)
}
_SCALARS |= {cls: Scalar(cls, slot) for slot, classes in _OF_NUMPY.items() for cls in classes}


def bits_in(held: Type) -> int:
    """Of a wide set, or a whole number."""
    return WIDE.get(held, 64)


def bytes_in(slot: str) -> int:
    """Among words in memory."""
    return _SLOT_BYTES.get(slot, 8)


def scalar_for(cls: type) -> Scalar | None:
    return _SCALARS.get(cls)


@dataclass(frozen=True)
class WordType(Type):
    """One of these strings, held as its code."""

    words: frozenset[str]
    python = str
    slots = (WHOLE,)
    family = str


@dataclass(frozen=True)
class Member(Type):
    """Of an enum. One of an `IntEnum` is held as its value, and any other as its place."""

    cls: type[enum.Enum]
    slots = (WHOLE,)

    @property
    def python(self) -> type:
        return self.cls


@dataclass(frozen=True)
class Tuple(Type):
    """One whose length is known."""

    items: tuple[Type, ...]
    cls: type = tuple  # or a named tuple

    @property
    def python(self) -> type:
        return self.cls

    @property
    def parts(self) -> tuple[Type, ...]:
        return self.items

    @property
    def family(self) -> Hashable:
        return self.cls


@dataclass(frozen=True)
class LongTuple(Type):
    """One of any length. It lies in memory as a list does."""

    item: Type
    python = tuple
    slots = (POINTER,)
    family = tuple


class TypeCell:
    """The type of a variable, or of a list's items. It only ever widens, and lasts from one pass to the next."""

    _serials = itertools.count()

    def __init__(self) -> None:
        self._type: Type = NEVER
        self._merged_into: TypeCell | None = None
        self._serial = next(self._serials)

    @property
    def root(self) -> "TypeCell":
        cell = self
        while cell._merged_into:
            cell = cell._merged_into
        return cell

    @property
    def type(self) -> Type:
        return self.root._type

    def widen(self, other: Type) -> None:
        joined = join(self.type, other)
        while joined != (with_merged := join(joined, self.type)):  # joining may have merged another cell into this
            joined = with_merged
        self.root._type = joined

    def merge(self, other: "TypeCell") -> None:
        """Two lists may be the same one, so their items must lie alike."""
        older, newer = sorted([self.root, other.root], key=lambda cell: cell._serial)
        if older is not newer:
            newer._merged_into = older
            older.widen(newer._type)


@dataclass(frozen=True, eq=False)
class List(Type):
    items: TypeCell
    python = list
    slots = (POINTER,)
    family = list

    def __eq__(self, other: object) -> bool:
        return isinstance(other, List) and self.items.root is other.items.root

    def __hash__(self) -> int:
        return hash(list)  # its root can change


@dataclass(frozen=True)
class Record(Type):
    """An object whose fields never change: a card, a view, a range, or a dict with its lists."""

    cls: type
    names: tuple[str, ...]
    fields: tuple[Type, ...]

    @property
    def python(self) -> type:
        found: type = getattr(self.cls, "stands_for", self.cls)
        return found

    @property
    def parts(self) -> tuple[Type, ...]:
        return self.fields

    @property
    def family(self) -> Hashable:
        return self.cls


IDENTITY = "itself"  # the first field of an object of the user's: a list that stays empty


def is_object(held: Type) -> bool:
    return isinstance(held, Record) and held.names[:1] == (IDENTITY,)


@dataclass(frozen=True)
class Static(Type):
    """One object that is known while compiling, such as a function, a class or a module."""

    value: Any = field(compare=False)
    identity: int = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "identity", id(self.value))

    @property
    def python(self) -> type:
        return type(self.value)


@dataclass(frozen=True)
class Method(Type):
    function: Static
    receiver: Type
    python = MethodType

    @property
    def parts(self) -> tuple[Type, ...]:
        return (self.receiver,)


class Fleeting(Type):
    """A closure or a generator. It has no slots, as its variables lie on the stack, so no list can hold it."""

    is_fleeting = True

    @property
    def python(self) -> type:
        return FunctionType


@dataclass(frozen=True)
class Pointer(Type):
    """To a struct of the engine's, or to a row in one."""

    reference: Ref
    slots = (POINTER,)

    @property
    def python(self) -> type:
        layout: type = self.reference.layout
        return layout


@dataclass(frozen=True)
class Array(Type):
    of: ArrayOf
    python = np.ndarray
    slots = (POINTER,)


@dataclass(frozen=True)
class Union(Type):
    """Its first slot says which alternative it is, and those of all alternatives follow."""

    options: tuple[Type, ...]
    python = object

    @property
    def parts(self) -> tuple[Type, ...]:
        return (INT, *self.options) if self.options else ()

    @property
    def alternatives(self) -> tuple[Type, ...]:
        return self.options


NEVER = Union(())  # of what has no value yet
UNKNOWN = Static("what an obstacle gave")


def union_of(alternatives: Iterable[Type]) -> Type:
    """They must be of different families."""
    options = tuple(alternatives)
    return options[0] if len(options) == 1 else Union(options)


def join_all(types: Iterable[Type]) -> Type:
    joined: Type = NEVER
    for other in types:
        joined = join(joined, other)
    return joined


def items_of(row: Type) -> tuple[Type, ...]:
    return (row.item,) if isinstance(row, LongTuple) else row.parts


def _join_relatives(one: Type, other: Type) -> Type:
    match one, other:
        case WordType(), WordType():
            return WordType(one.words | other.words)
        case List(), List():
            one.items.merge(other.items)
            return one
        case Tuple(), Tuple() if len(one.items) == len(other.items):
            return Tuple(tuple(map(join, one.items, other.items)), one.cls)
        case Tuple() | LongTuple(), _:
            return LongTuple(join_all([*items_of(one), *items_of(other)]))
        case Record(), Record():
            return Record(one.cls, one.names, tuple(map(join, one.fields, other.fields)))
    return max(one, other, key=bits_in) if one in WIDE or other in WIDE else TEXT


def join(one: Type, other: Type) -> Type:
    """A type for the values of both."""
    if one is NEVER or one == other:
        return other if one is NEVER else one
    if UNKNOWN in (one, other):
        return UNKNOWN
    by_family = {option.family: option for option in one.alternatives}
    for option in other.alternatives:
        relative = by_family.get(option.family, option)
        by_family[option.family] = relative if relative == option else _join_relatives(relative, option)
    return union_of(by_family.values())


def lie_alike(narrow: Type, wide: Type) -> bool:
    """Whether the slots of a value of one type can be read as those of a wider type."""
    if narrow == wide or (isinstance(narrow, WordType) and isinstance(wide, WordType)):
        return True
    if isinstance(narrow, LongTuple) and isinstance(wide, LongTuple):
        return narrow.item == NEVER or lie_alike(narrow.item, wide.item)
    if type(narrow) is not type(wide) or not narrow.parts or len(narrow.parts) != len(wide.parts):
        return False
    are_relatives = isinstance(narrow, Union) or narrow.family == wide.family
    return are_relatives and all(map(lie_alike, narrow.parts, wide.parts))


def longest_word(held: Type) -> int:
    """That it can hold."""
    return max(map(len, held.words) if isinstance(held, WordType) else map(longest_word, items_of(held)), default=0)


def with_text(held: Type) -> Type:
    """The same, with any text in place of each word."""
    match held:
        case WordType():
            return TEXT
        case Union():
            return Union(tuple(map(with_text, held.options)))
        case Tuple():
            return Tuple(tuple(map(with_text, held.items)), held.cls)
        case LongTuple():
            return LongTuple(with_text(held.item))
    return held
