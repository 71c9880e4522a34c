"""A set taken 64 members at a time, which is quicker than one by one for a large set or one of unforeseeable size."""

from typing import Any

from llvmlite import ir
from numba import types

from simcards.sim.native import fields, vector_sets
from simcards.sim.native.fields import BYTE, WORD
from simcards.sim.native.jit import primitive
from simcards.sim.native.structs import Ints
from simcards.sim.support.masks import members

WORD_BITS = 64
_BYTES, _FLAGS = ir.VectorType(BYTE, WORD_BITS), ir.VectorType(ir.IntType(1), WORD_BITS)


def _word_of(builder: Any, mask: Any, index: Any) -> Any:
    if vector_sets.is_vector(mask):
        return builder.extract_element(mask, index)
    shift = builder.zext(builder.mul(index, WORD(WORD_BITS)), mask.type)
    return builder.trunc(builder.lshr(mask, shift), WORD)


@primitive(lambda mask, index: types.int64, lambda context, builder, signature, args: _word_of(builder, *args))
def word_of(mask: int, index: int) -> int:
    """The members from `index` times WORD_BITS on, as a narrow set that counts from there."""
    return mask >> index * WORD_BITS & (1 << WORD_BITS) - 1


def _emit_fill(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    (row, mask, value), reference = args, signature.args[0]
    fields.require_writable(reference)
    filling = vector_sets.spread(builder, builder.trunc(value, BYTE), _BYTES)
    for index in range(reference.layout._length_ // WORD_BITS):
        part = builder.bitcast(builder.gep(row, [WORD(index * WORD_BITS)], inbounds=True), _BYTES.as_pointer())
        are_members = builder.bitcast(_word_of(builder, mask, WORD(index)), _FLAGS)
        before = builder.load(part, align=1)
        store = builder.store(builder.select(are_members, filling, before), part, align=1)
        fields.tag(builder, before, reference.field)
        fields.tag(builder, store, reference.field)
    return context.get_dummy_value()


@primitive(lambda row, mask, value: types.none, _emit_fill)
def fill_at(row: Ints, mask: int, value: int) -> None:
    """Write `value` at each member of a wide set, into a row with one byte for each of its bits. It takes no branch."""
    for member in members(mask):
        row[member] = value
