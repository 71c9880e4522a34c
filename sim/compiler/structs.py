"""Reading and writing the engine's structs, as `native/fields.py` does for Numba, and the items of arrays."""

import ctypes
import math
from dataclasses import replace
from typing import Any

import numpy as np

from simcards.sim.compiler import memory, numbers, obstacles, types
from simcards.sim.compiler.assembly import UNCHANGING
from simcards.sim.compiler.flow import convert, split
from simcards.sim.compiler.obstacles import Unsupported
from simcards.sim.compiler.types import REAL, WHOLE, Array, Pointer
from simcards.sim.compiler.values import Value, flag, real, whole
from simcards.sim.compiler.writer import Writer
from simcards.sim.native import fields
from simcards.sim.native.wide import WideSet, is_set

_OF_MEMORY = "memory"  # the only array that can change is this field of a seat


def _load_number(writer: Writer, pointer: str, dtype: np.dtype[Any], notes: str) -> Value:
    size = dtype.itemsize
    stored = {8: REAL, 4: "float"}[size] if dtype.kind == "f" else f"i{8 * size}"
    loaded = writer.get(f"load {stored}, ptr {pointer}, align {size}{notes}")
    if dtype.kind == "b":
        return flag(writer.get(f"trunc i8 {loaded} to i1"))
    if stored not in (REAL, WHOLE):
        widening = {"f": "fpext", "i": "sext", "u": "zext"}[dtype.kind]
        loaded = writer.get(f"{widening} {stored} {loaded} to {REAL if dtype.kind == 'f' else WHOLE}")
    return real(loaded) if dtype.kind == "f" else whole(loaded)


def _load(writer: Writer, pointer: str, layout: Any, field: str, is_read_only: bool) -> Value:
    notes = f", {writer.assembly.tag(field)}" + (f", {UNCHANGING}" if is_read_only else "")
    held = types.scalar_for(layout) if is_set(layout) else None
    if held and layout is not WideSet:
        return Value(held, (writer.get(f"load {held.slot}, ptr {pointer}, align 8{notes}"),))
    if held:
        halves = (pointer, writer.offset(pointer, WideSet.high.offset))
        low, high = (_load_number(writer, half, np.dtype(np.int64), notes).slot for half in halves)
        raised = writer.get(f"shl i128 {writer.get(f'zext i64 {high} to i128')}, 64")
        return Value(held, (writer.get(f"or i128 {raised}, {writer.get(f'zext i64 {low} to i128')}"),))
    if isinstance(layout, fields.Link):
        pointer = writer.get(f"load ptr, ptr {pointer}, align 8{notes}")
    elif not issubclass(layout, (ctypes.Structure, ctypes.Array)):
        return _load_number(writer, pointer, np.dtype(layout), notes)
    return Value(Pointer(fields.numba_type(layout, field, is_read_only)), (pointer,))


def _store(writer: Writer, pointer: str, layout: Any, field: str, value: Value) -> None:
    size = ctypes.sizeof(layout)
    if is_set(layout) and (held := types.scalar_for(layout)):
        content = f"{held.slot} {convert(writer, value, held).slot}"
    elif layout is ctypes.c_double:
        content = f"double {numbers.as_real(writer, value).slot}"
    else:
        number = numbers.as_whole(writer, value).slot
        content = f"i{8 * size} {number if size == 8 else writer.get(f'trunc i64 {number} to i{8 * size}')}"
    writer.do(f"store {content}, ptr {pointer}, align {ctypes.alignment(layout)}, {writer.assembly.tag(field)}")


def _field(writer: Writer, struct: Value, name: str) -> tuple[str, Any, str]:
    layout = struct.type.python
    return writer.offset(struct.slot, fields.offset_of(layout, name)), fields.of(layout)[name], name


def _item(writer: Writer, row: Value, index: Value) -> tuple[str, Any, str]:
    assert isinstance(row.type, Pointer)
    if not numbers.is_number(index.type) or numbers.is_real(index):
        writer.fail()
    layout = row.type.reference.layout._type_
    offset = writer.get(f"mul i64 {numbers.as_whole(writer, index).slot}, {ctypes.sizeof(layout)}")
    return writer.offset(row.slot, offset), layout, row.type.reference.field


def read(writer: Writer, owner: Value, part: str | Value) -> Value:
    """A field of a struct, or an item of a row. Only our own code gets here, and it checks its indexes."""
    assert isinstance(owner.type, Pointer)
    place = _field(writer, owner, part) if isinstance(part, str) else _item(writer, owner, part)
    return _load(writer, *place, owner.type.reference.read_only)


def write(writer: Writer, owner: Value, part: str | Value, value: Value) -> None:
    place = _field(writer, owner, part) if isinstance(part, str) else _item(writer, owner, part)
    split(writer, value, lambda number: _store(writer, *place, number))


def _array_place(writer: Writer, array: Value, index: Value) -> str:
    assert isinstance(array.type, Array)
    length, *inner = array.type.of.shape
    place = memory.checked_place(writer, index.slot, length)
    return writer.offset(array.slot, writer.get(f"mul i64 {place}, {math.prod(inner) * array.type.of.dtype.itemsize}"))


def read_array(writer: Writer, array: Value, index: Value) -> Value:
    assert isinstance(array.type, Array)
    of, pointer = array.type.of, _array_place(writer, array, index)
    if len(of.shape) > 1:
        return Value(Array(replace(of, shape=of.shape[1:])), (pointer,))
    item, held = (
        _load_number(writer, pointer, of.dtype, f", {writer.assembly.tag(_OF_MEMORY)}"),
        types.scalar_for(of.dtype.type),
    )
    assert held
    return Value(held, item.slots)


def write_array(writer: Writer, array: Value, index: Value, value: Value) -> None:
    assert isinstance(array.type, Array)
    if not array.type.of.is_writable:
        writer.fail(obstacles.LASTING)
    if not numbers.is_number(value.type):
        raise Unsupported("the memory holds numbers", "Keep a word or a card by its number")
    _store(writer, _array_place(writer, array, index), ctypes.c_double, _OF_MEMORY, value)
