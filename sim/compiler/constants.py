"""A value of Python's as a constant of compiled code. A table is laid out once, as data."""

import collections
import enum
import inspect
import math
from collections.abc import Sequence
from types import MethodType
from typing import Any

import numpy as np

from simcards.sim.compiler import runtime, types
from simcards.sim.compiler.library import dicts, ranges, sets
from simcards.sim.compiler.obstacles import Unsupported
from simcards.sim.compiler.types import Array, List, LongTuple, Member, Method, Record, Static, Tuple, Type, Union
from simcards.sim.compiler.values import LARGEST_INT, Value, blank, number_text
from simcards.sim.compiler.writer import Writer
from simcards.sim.native.foreign import ArrayOf

_LONGEST_FIXED_TUPLE = 8
_MOST_KINDS = 64  # of objects in one table
_MOST_ITEMS = 1_000_000
_DEEPEST = 32
_WITH_A_STAND_IN = (dict, collections.Counter, collections.defaultdict, set, frozenset, range)


def fields_of(cls: type) -> tuple[str, ...]:
    """A record's `__init__` only keeps each argument `x` as `self._x`."""
    code = inspect.getattr_static(cls, "__init__").__code__
    return tuple(code.co_varnames[1 : code.co_argcount])


def member_codes(cls: type[enum.Enum]) -> dict[int, enum.Enum]:
    return {int(member) if isinstance(member, int) else place: member for place, member in enumerate(cls)}


def _new_stand_in(writer: Writer, value: Any) -> object:
    code_of = writer.compilation.code_of
    if isinstance(value, range):
        return ranges.Range(value.start, value.stop, value.step)
    try:
        if isinstance(value, dict):
            return dicts.constant_dict(value, code_of)
        return sets.constant_set(value, code_of)
    except (TypeError, OverflowError):
        raise Unsupported("a table has keys that are not compiled", "Use numbers, words, or tuples of them") from None


def _stand_in(writer: Writer, value: Any) -> Any:
    kept = writer.compilation.kept
    if id(value) not in kept:
        kept[id(value)] = value, _new_stand_in(writer, value)
    return kept[id(value)][1]


def _parts_of(writer: Writer, value: Any) -> Sequence[object]:
    if isinstance(value, MethodType):
        return [value.__self__]
    if isinstance(value, (tuple, list)):
        return value
    stand_in = _stand_in(writer, value)
    return [getattr(stand_in, f"_{name}") for name in fields_of(type(stand_in))]


def _item_type(writer: Writer, items: Sequence[object], depth: int) -> Type:
    if len(items) > _MOST_ITEMS:
        raise Unsupported(f"a table has over {_MOST_ITEMS:,} items", "Make it a NumPy array")
    words = [item for item in items if type(item) is str]
    found: Type = types.WordType(frozenset(words)) if words else types.NEVER
    for held in dict.fromkeys(_type_of(writer, item, depth + 1) for item in items if type(item) is not str):
        found = types.join(found, held)
        if len(found.alternatives) > _MOST_KINDS:
            raise Unsupported("a table holds many objects", "Fill it with numbers, words or tuples")
    return found


def _list_type(writer: Writer, value: list[object], depth: int) -> Type:
    cell = writer.compilation.root.cell(id(value))
    if ("list", id(value)) not in writer.compilation.kept:
        cell.widen(_item_type(writer, value, depth))
        writer.compilation.kept["list", id(value)] = value
    return List(cell)


def _type_of(writer: Writer, value: Any, depth: int = 0) -> Type:
    cls = type(value)
    if depth > _DEEPEST:
        raise Unsupported("a table holds itself", "Refer to an entry by its key")
    if scalar := types.scalar_for(cls):
        return Static(value) if cls is int and not -LARGEST_INT - 1 <= value <= LARGEST_INT else scalar
    if cls in (str, np.str_):
        return types.WordType(frozenset([str(value)]))
    if isinstance(value, enum.Enum) and not isinstance(value, (enum.Flag, str, float)):
        return Member(cls)
    if cls is list:
        return _list_type(writer, value, depth)
    if cls is tuple and len(value) > _LONGEST_FIXED_TUPLE:
        return LongTuple(_item_type(writer, value, depth))
    if cls is tuple or (isinstance(value, tuple) and hasattr(cls, "_fields")):
        return Tuple(tuple(_type_of(writer, item, depth + 1) for item in value), cls)
    if cls in _WITH_A_STAND_IN:
        stand_in = type(_stand_in(writer, value))
        parts = tuple(_type_of(writer, part, depth + 1) for part in _parts_of(writer, value))
        return Record(stand_in, fields_of(stand_in), parts)
    if cls is np.ndarray and value.ndim and value.dtype.isnative and types.scalar_for(value.dtype.type):
        return Array(ArrayOf(value.dtype, value.shape, is_writable=False))
    if cls is MethodType:
        return Method(Static(value.__func__), _type_of(writer, value.__self__, depth + 1))
    return Static(value)


def _new_global(writer: Writer, kind: str, content: str) -> str:
    name = writer.assembly.name("@table")
    writer.assembly.globals.append(f"{name} = internal constant {kind} {content}, align 8")
    return name


def _stored(slot: str, content: str) -> tuple[str, str]:
    return (types.WHOLE, str(int(content == "true"))) if slot == types.FLAG else (slot, content)


def _row(writer: Writer, items: Sequence[object], held: Type) -> str:
    key = id(items), held
    if key not in writer.constants:
        slots = held.slots
        words = [_stored(*pair) for item in items for pair in zip(slots, _slots(writer, item, held), strict=True)]
        kinds, contents = ", ".join(kind for kind, _ in words), ", ".join(map(" ".join, words))
        data = _new_global(writer, f"<{{{kinds}}}>", f"<{{{contents}}}>")
        header = f"{{i64 {len(items)}, i64 {runtime.NO_CAPACITY}, ptr {data}}}"
        writer.constants[key] = items, _new_global(writer, "{i64, i64, ptr}", header)
    name: str = writer.constants[key][1]
    return name


def _array(writer: Writer, array: np.ndarray[Any, Any]) -> str:
    if id(array) not in writer.constants:
        escaped = "\\" + array.tobytes().hex("\\") if array.size else ""
        writer.constants[id(array)] = array, _new_global(writer, f"[{array.nbytes} x i8]", f'c"{escaped}"')
    name: str = writer.constants[id(array)][1]
    return name


def _slots(writer: Writer, value: Any, held: Type) -> Sequence[str]:
    """For a type that may be wider than its own."""
    match held:
        case types.Scalar():
            return [number_text(value, slot) for slot in held.slots]
        case types.WordType():
            return [str(writer.compilation.code_of(str(value)))]
        case Member():
            return [str(next(code for code, member in member_codes(held.cls).items() if member is value))]
        case List():
            return [_row(writer, value, writer.use(held.items))]
        case LongTuple():
            return [_row(writer, value, held.item)]
        case Array():
            return [_array(writer, value)]
        case Union():
            place = [option.family for option in held.options].index(_type_of(writer, value).family)
            options = [blank(option).slots for option in held.options]
            options[place] = tuple(_slots(writer, value, held.options[place]))
            return [str(place), *(slot for option in options for slot in option)]
    parts = zip(_parts_of(writer, value), held.parts, strict=True) if held.parts else ()
    return [slot for part, its_type in parts for slot in _slots(writer, part, its_type)]


def constant(writer: Writer, value: object) -> Value:
    held = _type_of(writer, value)
    return Value(held, tuple(_slots(writer, value, held)), value)


def table(writer: Writer, items: Sequence[object]) -> Value:
    """A tuple that lies in memory, so that it can be indexed by any number."""
    held = _item_type(writer, items, 0)
    return Value(LongTuple(held), (_row(writer, items, held),))


def is_plain(value: Value) -> bool:
    """Whether it is a constant that Python may calculate with while compiling."""

    def never_changes(constant: object) -> bool:
        if isinstance(constant, slice):
            return True
        if type(constant) is tuple:
            return all(map(never_changes, constant))
        return type(constant) in (int, bool, str, type(None)) or (type(constant) is float and not math.isnan(constant))

    return value.is_constant and never_changes(value.constant)
