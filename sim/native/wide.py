"""Sets of 128, 512 and 1,024 bits, for decks with more cards than one word holds.

In Python such a set is an `int` like any other. In compiled code each width has a type of its own, which takes `&`,
`|`, `^`, `~`, `==` and the helpers of `bits.py`. Where two widths meet, the narrower is widened.
"""

import ctypes
import functools
import operator
from typing import Any, ClassVar, Self

from llvmlite import ir
from numba import types
from numba.core.typeconv import Conversion
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, lower_cast, models, register_model

from simcards.sim.native import vector_sets

DOUBLE_WORD = ir.IntType(128)


class BitSet(ctypes.Structure):
    """How one lies in a struct. Declare a field as `legal: int = WIDE`, and a row as `row(WIDE, 12)`."""

    bits: ClassVar[int]

    @classmethod
    def of(cls, members: int) -> Self:
        return cls.from_buffer_copy(members.to_bytes(cls.bits // 8, "little", signed=True))

    def __int__(self) -> int:
        return int.from_bytes(self, "little", signed=True)


class WideSet(BitSet):
    bits = 128
    _fields_ = (("low", ctypes.c_uint64), ("high", ctypes.c_int64))


class WiderSet(BitSet):
    bits = 512
    _fields_ = (("words", ctypes.c_uint64 * 8),)


class WidestSet(BitSet):
    bits = 1024
    _fields_ = (("words", ctypes.c_uint64 * 16),)


SETS: dict[int, type[BitSet]] = {kind.bits: kind for kind in (WideSet, WiderSet, WidestSet)}
WIDE: Any = WideSet
WIDEST: Any = WidestSet


def is_set(layout: object) -> bool:
    return layout in SETS.values()


def wide_property(slot: str, kind: type[BitSet]) -> property:
    """Shows the field `slot` of a struct as an `int`."""
    return property(lambda owner: int(getattr(owner, slot)), lambda owner, new: setattr(owner, slot, kind.of(new)))


@functools.cache
def wide_row(kind: type[BitSet], length: int) -> Any:
    """An array whose items show as `int`s."""

    class WideRow(ctypes.Array[BitSet]):
        _type_ = kind
        _length_ = length

        def __getitem__(self, index: Any) -> Any:
            return int(super().__getitem__(index))

        def __setitem__(self, index: Any, members: Any) -> None:
            super().__setitem__(index, kind.of(members))

    WideRow.__name__ = f"{kind.__name__}_Array_{length}"
    return WideRow


class SetType(types.Type):  # type: ignore[misc]
    def __init__(self, bits: int) -> None:
        self.bits = bits
        super().__init__(f"set of {bits} bits")

    def unify(self, context: Any, other: Any) -> Any:
        return set_type(self, other) if isinstance(other, (types.Integer, SetType)) else None

    def can_convert_from(self, context: Any, other: Any) -> Any:
        return Conversion.safe if self.unify(context, other) == self else None


SET_TYPES = {kind: SetType(bits) for bits, kind in SETS.items()}
WIDE_TYPE = SET_TYPES[WideSet]


def set_type(*given: Any) -> Any:
    """The type of a set that is made from sets of these types."""
    return max((one for one in given if isinstance(one, SetType)), key=lambda one: one.bits, default=types.int64)


def held_as(bits: int) -> Any:
    """Two words are quickest as one number, and more as a vector."""
    return DOUBLE_WORD if bits == DOUBLE_WORD.width else vector_sets.vector_of(bits)


@register_model(SetType)
class _SetModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: SetType) -> None:
        super().__init__(manager, kind, held_as(kind.bits))


@lower_cast(types.Integer, SetType)  # type: ignore[untyped-decorator]
@lower_cast(SetType, SetType)  # type: ignore[untyped-decorator]
def _widen(context: Any, builder: Any, given: Any, wanted: Any, value: Any) -> Any:
    """By the sign, so that `~members` stays the complement."""
    if isinstance(given, types.Integer):
        value = builder.sext(context.cast(builder, value, given, types.int64), DOUBLE_WORD)
    return vector_sets.resized(builder, value, held_as(wanted.bits))


def _differ(builder: Any, one: Any, other: Any) -> Any:
    return vector_sets.has_members(builder, builder.xor(one, other))


def _negated(emit: Any) -> Any:
    return lambda builder, *sets: builder.not_(emit(builder, *sets))


@lower_cast(SetType, types.Boolean)  # type: ignore[untyped-decorator]
def _has_members(context: Any, builder: Any, given: Any, wanted: Any, value: Any) -> Any:
    return vector_sets.has_members(builder, value)


def _define(function: Any, operands: int, emit: Any, is_a_test: bool = False) -> None:
    def generic(template: Any, args: Any, keywords: Any) -> Any:
        widest = set_type(*args)
        if len(args) != operands or widest == types.int64:
            return None
        fit = all(isinstance(arg, (SetType, types.Integer)) for arg in args)
        return (types.boolean if is_a_test else widest)(*[widest] * operands) if fit else None

    infer_global(function)(type("WideOperator", (AbstractTemplate,), {"generic": generic}))
    lower_builtin(function, *[SetType] * operands)(lambda context, builder, signature, args: emit(builder, *args))


for _function in (operator.and_, operator.iand):
    _define(_function, 2, ir.IRBuilder.and_)
for _function in (operator.or_, operator.ior):
    _define(_function, 2, ir.IRBuilder.or_)
for _function in (operator.xor, operator.ixor):
    _define(_function, 2, ir.IRBuilder.xor)
_define(operator.invert, 1, ir.IRBuilder.not_)
_define(operator.eq, 2, _negated(_differ), is_a_test=True)
_define(operator.ne, 2, _differ, is_a_test=True)
_define(bool, 1, vector_sets.has_members, is_a_test=True)
_define(operator.not_, 1, _negated(vector_sets.has_members), is_a_test=True)
