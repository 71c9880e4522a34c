"""A short row of 32-bit numbers that compiled code holds as a value, so that it needs no allocation."""

from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.extending import models, register_model

from simcards.sim.native.fields import WORD
from simcards.sim.native.jit import primitive
from simcards.sim.native.wide import DOUBLE_WORD, WIDE_TYPE

Slab: TypeAlias = tuple[int, ...]
SLAB_SIZE = 128
_CELL = ir.IntType(32)
_CELLS = ir.VectorType(_CELL, SLAB_SIZE)


class _SlabType(types.Type):  # type: ignore[misc]
    pass


_SLAB = _SlabType("slab")


@register_model(_SlabType)
class _SlabModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _SlabType) -> None:
        super().__init__(manager, kind, _CELLS)


@primitive(lambda: _SLAB, lambda context, builder, signature, args: _CELLS(None))
def blank_slab() -> Slab:
    return (0,) * SLAB_SIZE


def _emit_cell(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.sext(builder.extract_element(*args), WORD)


@primitive(lambda slab, index: types.int64, _emit_cell)
def cell(slab: Slab, index: int) -> int:
    """The index is not checked."""
    return slab[index]


def _emit_with_cell(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    slab, index, value = args
    return builder.insert_element(slab, builder.trunc(value, _CELL), index)


@primitive(lambda slab, index, value: _SLAB, _emit_with_cell)
def with_cell(slab: Slab, index: int, value: int) -> Slab:
    return (*slab[:index], value, *slab[index + 1 :])


def _emit_up_to(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.sub(builder.shl(DOUBLE_WORD(1), builder.zext(args[0], DOUBLE_WORD)), DOUBLE_WORD(1))


@primitive(lambda count: WIDE_TYPE, _emit_up_to)
def indexes_up_to(count: int) -> int:
    """As a wide set. `count` is below SLAB_SIZE."""
    return (1 << count) - 1
