"""`a[i]`, `a[i] = x` and `del a[i]`, and the few operations on a list that the library builds the rest from."""

import enum
import operator
from collections.abc import Iterable

import numpy as np

from simcards.sim.compiler import memory, numbers, structs, types, words
from simcards.sim.compiler.constants import is_plain, table
from simcards.sim.compiler.flow import Junction, fitted, split, split_all, switch
from simcards.sim.compiler.library import primitives
from simcards.sim.compiler.members import special
from simcards.sim.compiler.obstacles import Unsupported
from simcards.sim.compiler.operators import length, refuse_or_fail
from simcards.sim.compiler.stages import call, intrinsic
from simcards.sim.compiler.types import Array, List, LongTuple, Pointer, Static, Tuple, WordType
from simcards.sim.compiler.values import ANY_TEXT, Value, flag, tuple_of, whole
from simcards.sim.compiler.writer import Writer


@intrinsic(operator.index)
def as_index(writer: Writer, given: Value, /) -> Value:
    def of_one(value: Value) -> Value:
        if numbers.is_number(value.type) and not numbers.is_real(value) and value.type.python is not np.bool_:
            return numbers.as_whole(writer, value)
        refuse_or_fail(writer, "an index", {value: "__index__"})

    return split(writer, given, of_one)


def new_list(writer: Writer, items: Iterable[Value] = (), role: str = "list", spare: int = 0) -> Value:
    """Of the node that is being compiled. `role` tells several of one node apart."""
    cell, listed = writer.frame.place.cell((writer.frame.node, role)), list(items)
    cell.widen(types.join_all(_storable(item).type for item in listed))
    made = memory.new_row(writer, List(cell), len(listed) + spare or memory.FIRST_CAPACITY)
    for place, item in enumerate(listed):
        memory.set_item(writer, made, str(place), fitted(writer, item, cell))
    memory.set_length(writer, made, str(len(listed)))
    return made


def _storable(item: Value) -> Value:
    if item.type.is_fleeting:
        raise Unsupported("a generator or an inner function is kept in a list or a dict", "Keep what it gives instead")
    return item


@intrinsic(primitives.push)
def push(writer: Writer, items: Value, item: Value) -> None:
    assert isinstance(items.type, List)
    memory.append(writer, items, fitted(writer, _storable(item), items.type.items))


@intrinsic(primitives.put_at)
def _put_at(writer: Writer, items: Value, index: Value, item: Value) -> None:
    assert isinstance(items.type, List)
    memory.require_changeable(writer, items)
    memory.set_item(writer, items, index.slot, fitted(writer, _storable(item), items.type.items))


@intrinsic(primitives.cut_to)
def _cut_to(writer: Writer, items: Value, size: Value) -> None:
    memory.require_changeable(writer, items)
    memory.set_length(writer, items, size.slot)


intrinsic(primitives.seal)(memory.seal)


@intrinsic(primitives.frozen)
def frozen(writer: Writer, items: Value) -> Value:
    return Value(LongTuple(memory.item_type(writer, items.type)), items.slots)


@intrinsic(primitives.has_fixed_length)
def _has_fixed_length(writer: Writer, row: Value) -> Value:
    return flag(isinstance(row.type, Tuple))


@intrinsic(primitives.item_at)
def item_at(writer: Writer, row: Value, index: Value) -> Value:
    if not isinstance(row.type, Tuple):
        return memory.item_of(writer, row, index.slot)
    items = row.parts
    if not items:
        writer.fail()
    if index.is_constant:
        return items[int(index.constant)] if index.constant < len(items) else writer.fail()
    if row.is_constant:
        return memory.item_of(writer, table(writer, row.constant), index.slot)
    junction = Junction(writer)
    for edge, item in zip(switch(writer, index.slot, len(items)), items, strict=True):
        writer.resume(edge)
        junction.arrive(item)
    return junction.land()


@intrinsic(primitives.place_in)
def _place_in(writer: Writer, row: Value, given: Value) -> Value:
    index, size = as_index(writer, given), length(writer, row)
    if index.is_constant and size.is_constant:
        return (
            whole(index.constant % size.constant) if -size.constant <= index.constant < size.constant else writer.fail()
        )
    return whole(memory.checked_place(writer, index.slot, size.slot))


def _of_a_word(writer: Writer, word: Value, index: Value) -> Value:
    def cut_out(*bounds: Value) -> Value:
        cases = [words.cases_of(writer, word), *(words.cases_of_index(writer, bound, word) for bound in bounds)]
        return (
            words.tabulate(writer, lambda text, *ends: text[slice(*ends) if is_slice else ends[0]], cases) or ANY_TEXT
        )

    is_slice = index.type.python is slice
    return split_all(writer, index.parts if is_slice else [as_index(writer, index)], cut_out)


def _array_indexes(writer: Writer, index: Value) -> list[Value]:
    indexes = index.parts if isinstance(index.type, Tuple) else [index]
    for option in (option for one in indexes for option in one.type.alternatives):
        if not numbers.is_number(option) or option.slots == (types.FLAG,):
            raise Unsupported("an array is indexed by something else than whole numbers", "Loop over its items")
    return [as_index(writer, one) for one in indexes]


def _of_an_array(writer: Writer, array: Value, indexes: list[Value]) -> Value:
    for index in indexes:
        array = structs.read_array(writer, array, index) if isinstance(array.type, Array) else writer.fail()
    return array


@intrinsic(operator.getitem)
def get_item(writer: Writer, container: Value, key: Value, /) -> Value:
    def of_a_row(row: Value, index: Value) -> Value:
        if isinstance(row.type, WordType):
            return _of_a_word(writer, row, index)
        if index.type.python is not slice:
            return item_at(writer, row, _place_in(writer, row, index))
        if isinstance(row.type, Tuple) and is_plain(index) and index.constant.step != 0:
            return tuple_of(row.parts[index.constant])
        return call(writer, special(row.type, "_sliced"), row, index)

    def of_one(value: Value) -> Value:
        match value.type:
            case List() | Tuple() | LongTuple() | WordType():
                return split(writer, key, lambda index: of_a_row(value, index))
            case Pointer():
                return split(writer, key, lambda index: structs.read(writer, value, index))
            case Array():
                return split(writer, key, lambda index: _of_an_array(writer, value, _array_indexes(writer, index)))
            case Static(value=enum.EnumType() as members):
                return split(writer, key, lambda name: words.work_out(writer, members.__getitem__, [name], False))
            case types.TEXT:
                return ANY_TEXT
        if method := special(value.type, "__getitem__"):
            return call(writer, method, value, key)
        refuse_or_fail(writer, "an index", {value: "__getitem__"})

    return split(writer, container, of_one)


def set_item(writer: Writer, container: Value, key: Value, item: Value) -> None:
    def in_an_array(array: Value, index: Value, number: Value) -> None:
        *outer, last = _array_indexes(writer, index)
        row = _of_an_array(writer, array, outer)
        structs.write_array(writer, row, last, number) if isinstance(row.type, Array) else writer.fail()

    def in_one(value: Value, index: Value) -> None:
        if isinstance(value.type, Pointer):
            structs.write(writer, value, index, item)
        elif isinstance(value.type, Array):
            split(writer, item, lambda number: in_an_array(value, index, number))
        elif isinstance(value.type, List) and index.type.python is not slice:
            _put_at(writer, value, _place_in(writer, value, index), item)
        elif method := special(value.type, "__setitem__"):
            call(writer, method, value, index, item)
        else:
            refuse_or_fail(writer, "setting an item", {value: "__setitem__"})

    split_all(writer, [container, key], in_one)


def delete_item(writer: Writer, container: Value, key: Value) -> None:
    def in_one(value: Value, index: Value) -> Value:
        if method := special(value.type, "__delitem__"):
            return call(writer, method, value, index)
        refuse_or_fail(writer, "del", {value: "__delitem__"})

    split_all(writer, [container, key], in_one)
