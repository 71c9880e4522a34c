"""A row of numbers as one value, which compiled code keeps in vector registers. In Python it is an array.

A row holds 16-bit whole numbers or 32-bit floats. Whole numbers give the same results on every processor.
"""

import ctypes
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import models, register_model
from numpy.typing import NDArray

from simcards.sim.native.fields import WORD, tag
from simcards.sim.native.jit import primitive

Lanes: TypeAlias = NDArray[Any]
F32 = ctypes.c_float
_SHORT, _INT, _FLOAT = ir.IntType(16), ir.IntType(32), ir.FloatType()
_SHORTS = np.iinfo(np.int16)


class _LanesType(types.Type):  # type: ignore[misc]
    def __init__(self, count: int, is_whole: bool) -> None:
        self.count = count
        self.is_whole = is_whole
        super().__init__(f"{count} lanes of {'shorts' if is_whole else 'floats'}")


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _LanesType) -> None:
        super().__init__(manager, kind, ir.VectorType(_SHORT if kind.is_whole else _FLOAT, kind.count))


def _type_of_row(row: Any) -> _LanesType:
    return _LanesType(row.layout._length_, row.layout._type_ is not F32)


def _call(builder: Any, intrinsic: str, returned: Any, *values: Any) -> Any:
    kind = ir.FunctionType(returned, [value.type for value in values])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, intrinsic), values)


def _lanes_at(builder: Any, vector: Any, places: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_INT, len(places))(places))


def _emit_load(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    kind = context.get_value_type(signature.return_type)
    lanes = builder.load(builder.bitcast(args[0], kind.as_pointer()), align=2)
    tag(builder, lanes, signature.args[0].field)
    return lanes


@primitive(_type_of_row, _emit_load)
def load(row: Any) -> Lanes:
    return np.array(row)


def _emit_store(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    row, lanes = args
    tag(builder, builder.store(lanes, builder.bitcast(row, lanes.type.as_pointer()), align=2), signature.args[0].field)
    return context.get_dummy_value()


@primitive(lambda row, lanes: types.none if _type_of_row(row) == lanes else None, _emit_store)
def store(row: Any, lanes: Lanes) -> None:
    np.ctypeslib.as_array(row)[:] = lanes


def _emit_plus(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    kind = signature.return_type
    if kind.is_whole:
        return _call(builder, f"llvm.sadd.sat.v{kind.count}i16", args[0].type, *args)
    return builder.fadd(*args)


@primitive(lambda one, other: one if one == other else None, _emit_plus)
def plus(one: Lanes, other: Lanes) -> Lanes:
    """Whole numbers stop at their largest and their smallest."""
    if one.dtype == np.int16:
        return np.array(np.clip(one.astype(np.int32) + other, _SHORTS.min, _SHORTS.max), np.int16)
    return np.array(one + other)


def _emit_times(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    lanes = args[0]
    factor = context.cast(builder, args[1], signature.args[1], types.float32)
    first = builder.insert_element(lanes.type(None), factor, WORD(0))
    return builder.fmul(lanes, _lanes_at(builder, first, [0] * lanes.type.count))


@primitive(lambda floats, factor: None if floats.is_whole else floats, _emit_times)
def times(floats: Lanes, factor: float) -> Lanes:
    return floats * np.float32(factor)


def _emit_where_positive(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    tested, kept = args
    compare = builder.icmp_signed if signature.return_type.is_whole else builder.fcmp_ordered
    return builder.select(compare(">", tested, tested.type(None)), kept, kept.type(None))


@primitive(lambda tested, kept: kept if tested == kept else None, _emit_where_positive)
def where_positive(tested: Lanes, kept: Lanes) -> Lanes:
    """`kept`, with 0 in each lane in which `tested` is not above 0."""
    return np.where(tested > 0, kept, 0).astype(kept.dtype)


def _emit_dot(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    count = signature.args[0].count
    if signature.args[0].is_whole:
        products = builder.mul(*(builder.sext(lanes, ir.VectorType(_INT, count)) for lanes in args))
        return builder.sext(_call(builder, f"llvm.vector.reduce.add.v{count}i32", _INT, products), WORD)
    sums = builder.fmul(*args)
    while count > 1:  # by halves, since LLVM may not change the order of a sum of floats
        count //= 2
        halves = (_lanes_at(builder, sums, list(range(first, first + count))) for first in (0, count))
        sums = builder.fadd(*halves)
    return builder.fpext(builder.extract_element(sums, WORD(0)), ir.DoubleType())


@primitive(lambda one, other: types.int64 if one.is_whole else types.float64, _emit_dot)
def dot(one: Lanes, other: Lanes) -> Any:
    """That of whole numbers has 32 bits."""
    return (one.astype(np.int32) @ other.astype(np.int32) if one.dtype == np.int16 else one @ other).item()
