"""Sets of 128 bits, for decks with more faces than one word holds.

In Python such a set is an `int` like any other. In compiled code it has a type of its own, which takes `&`, `|`, `^`,
`~`, `==` and the helpers of `bits.py`. A narrow set becomes wide where the two meet, and a wide one never narrow.
"""

import ctypes
import functools
import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.typeconv import Conversion
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, lower_cast, models, register_model

DOUBLE_WORD = ir.IntType(128)
_LOW_BITS = (1 << 64) - 1


class WideSet(ctypes.Structure):
    """How one lies in a struct. Declare a field as `legal: int = WIDE`, and a row as `row(WIDE, 12)`."""

    _fields_ = (("low", ctypes.c_uint64), ("high", ctypes.c_int64))

    @classmethod
    def of(cls, members: int) -> "WideSet":
        return cls(members & _LOW_BITS, members >> 64)

    def __int__(self) -> int:
        return int(self.high << 64 | self.low)


WIDE: Any = WideSet


def wide_property(slot: str) -> property:
    """Shows the field `slot` of a struct as an `int`."""
    return property(lambda owner: int(getattr(owner, slot)), lambda owner, new: setattr(owner, slot, WideSet.of(new)))


@functools.cache
def wide_row(length: int) -> Any:
    """An array whose items show as `int`s."""

    class WideRow(ctypes.Array[WideSet]):
        _type_ = WideSet
        _length_ = length

        def __getitem__(self, index: Any) -> Any:
            return int(super().__getitem__(index))

        def __setitem__(self, index: Any, members: Any) -> None:
            super().__setitem__(index, WideSet.of(members))

    WideRow.__name__ = f"WideSet_Array_{length}"
    return WideRow


class _WideType(types.Type):  # type: ignore[misc]
    def unify(self, context: Any, other: Any) -> Any:
        return self if isinstance(other, types.Integer) else None

    def can_convert_from(self, context: Any, other: Any) -> Any:
        return Conversion.safe if isinstance(other, types.Integer) else None


WIDE_TYPE = _WideType("wide set")


def set_type(*given: Any) -> Any:
    """The type of a set that is made from sets of these types."""
    return WIDE_TYPE if WIDE_TYPE in given else types.int64


@register_model(_WideType)
class _WideModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _WideType) -> None:
        super().__init__(manager, kind, DOUBLE_WORD)


@lower_cast(types.Integer, _WideType)  # type: ignore[untyped-decorator]
def _widen(context: Any, builder: Any, given: Any, wanted: Any, value: Any) -> Any:
    # By the sign, so that `~members` stays the complement.
    return builder.sext(context.cast(builder, value, given, types.int64), DOUBLE_WORD)


@lower_cast(_WideType, types.Boolean)  # type: ignore[untyped-decorator]
def _has_members(context: Any, builder: Any, given: Any, wanted: Any, value: Any) -> Any:
    return builder.icmp_unsigned("!=", value, DOUBLE_WORD(0))


def _define(function: Any, operands: int, result: Any, emit: Any) -> None:
    wide_operands = [WIDE_TYPE] * operands

    def generic(template: Any, args: Any, keywords: Any) -> Any:
        fit = all(arg == WIDE_TYPE or isinstance(arg, types.Integer) for arg in args)
        return result(*wide_operands) if fit and WIDE_TYPE in args and len(args) == operands else None

    infer_global(function)(type("WideOperator", (AbstractTemplate,), {"generic": generic}))
    lower_builtin(function, *[_WideType] * operands)(lambda context, builder, signature, args: emit(builder, *args))


for _function in (operator.and_, operator.iand):
    _define(_function, 2, WIDE_TYPE, ir.IRBuilder.and_)
for _function in (operator.or_, operator.ior):
    _define(_function, 2, WIDE_TYPE, ir.IRBuilder.or_)
for _function in (operator.xor, operator.ixor):
    _define(_function, 2, WIDE_TYPE, ir.IRBuilder.xor)
_define(operator.invert, 1, WIDE_TYPE, ir.IRBuilder.not_)
_define(operator.eq, 2, types.boolean, lambda builder, one, other: builder.icmp_unsigned("==", one, other))
_define(operator.ne, 2, types.boolean, lambda builder, one, other: builder.icmp_unsigned("!=", one, other))
_define(bool, 1, types.boolean, lambda builder, members: builder.icmp_unsigned("!=", members, DOUBLE_WORD(0)))
_define(operator.not_, 1, types.boolean, lambda builder, members: builder.icmp_unsigned("==", members, DOUBLE_WORD(0)))
