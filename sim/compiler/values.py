"""A typed value in the code that is being written."""

import struct
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from simcards.sim.compiler import types
from simcards.sim.compiler.types import Record, Static, Tuple, Type

DYNAMIC: Any = object()  # as the `constant` of a value that is not known while compiling
LARGEST_INT = 2**63 - 1
ZEROS = {types.FLAG: "false", types.WHOLE: "0", types.REAL: "0.0", types.POINTER: "null"}
ZEROS |= {held.slots[0]: "zeroinitializer" for held in types.WIDE}


@dataclass(frozen=True, eq=False)
class Value:
    type: Type
    slots: tuple[str, ...] = ()  # a register or a constant of LLVM's for each
    constant: Any = DYNAMIC

    @property
    def slot(self) -> str:
        (only,) = self.slots
        return only

    @property
    def is_constant(self) -> bool:
        return self.constant is not DYNAMIC

    @property
    def is_literal(self) -> bool:
        """Whether it is a constant that is in no register, and so can be used anywhere."""
        return self.is_constant and not any(slot.startswith("%") for slot in self.slots)

    @property
    def parts(self) -> list["Value"]:
        """The items of a tuple, the fields of a record, or the tag and the alternatives of a union."""
        found, start = [], 0
        is_known = isinstance(self.type, Tuple) and self.is_constant
        for place, part in enumerate(self.type.parts):
            end = start + len(part.slots)
            found.append(typed(part, self.slots[start:end], self.constant[place] if is_known else DYNAMIC))
            start = end
        return found

    @property
    def fields(self) -> dict[str, "Value"]:
        assert isinstance(self.type, Record)
        return dict(zip(self.type.names, self.parts, strict=True))


def typed(held: Type, slots: Iterable[str], constant: object = DYNAMIC) -> Value:
    """A type with only one value makes it a constant."""
    if held == types.NONE:
        constant = None
    elif isinstance(held, Static) and held != types.UNKNOWN:
        constant = held.value
    elif isinstance(held, types.WordType) and len(held.words) == 1:
        (constant,) = held.words
    return Value(held, tuple(slots), constant)


def blank(held: Type) -> Value:
    return Value(held, tuple(ZEROS[slot] for slot in held.slots))


def static(value: object) -> Value:
    return typed(Static(value), ())


def number_text(value: Any, slot: str) -> str:
    if slot == types.REAL:
        return "0x" + struct.pack(">d", value).hex()
    return str(bool(value)).lower() if slot == types.FLAG else str(int(value))


def flag(slot: str | bool) -> Value:
    if isinstance(slot, bool):
        return Value(types.BOOL, (number_text(slot, types.FLAG),), slot)
    return Value(types.BOOL, (slot,))


def whole(slot: str | int) -> Value:
    return Value(types.INT, (str(slot),), slot if isinstance(slot, int) else DYNAMIC)


def real(slot: str) -> Value:
    return Value(types.FLOAT, (slot,))


def _slots_of(values: Iterable[Value]) -> tuple[str, ...]:
    return tuple(slot for value in values for slot in value.slots)


def tuple_of(items: Iterable[Value], cls: type = tuple) -> Value:
    parts = list(items)
    is_known = cls is tuple and all(part.is_constant for part in parts)
    constant = tuple(part.constant for part in parts) if is_known else DYNAMIC
    return Value(Tuple(tuple(part.type for part in parts), cls), _slots_of(parts), constant)


def record_of(cls: type, fields: Mapping[str, Value]) -> Value:
    return Value(Record(cls, tuple(fields), tuple(part.type for part in fields.values())), _slots_of(fields.values()))


NOTHING = typed(types.NONE, ())
ZERO = whole(0)
ANY_TEXT = Value(types.TEXT)
NOT_KNOWN = Value(types.UNKNOWN)
