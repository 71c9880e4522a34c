"""Values on their way between the engine and a strategy's functions."""

import operator
from collections.abc import Callable, Sequence
from typing import Any, Literal, TypeVar

import numba
import numpy as np
from numba import carray, types
from numba.extending import overload
from numpy.typing import NDArray

from simcards.sim.native.fields import WORD
from simcards.sim.native.jit import primitive
from simcards.sim.native.linking import INLINED
from simcards.sim.native.structs import Row

Checked = TypeVar("Checked", float, int, bool)
_ACCEPTED = {"numbers": (types.Float, types.Integer, types.Boolean), "whole numbers": (types.Integer, types.Boolean)}


def _emit_first_slot(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.bitcast(args[0], context.get_value_type(signature.return_type))


@primitive(lambda slots: types.CPointer(types.float64), _emit_first_slot)
def _first_slot(slots: Row[float]) -> Any:
    return slots


def as_array(slots: Any) -> NDArray[np.float64]:
    """A row of floats as a NumPy array, on the same memory."""
    return np.ctypeslib.as_array(slots)


@overload(as_array, strict=False)  # type: ignore[untyped-decorator]
def _compile_as_array(slots: Any) -> Any:
    length = slots.layout._length_
    return lambda slots: carray(_first_slot(slots), length)


def gatherer(places: Sequence[int], kinds: Sequence[type]) -> Callable[[Row[float]], tuple[float, ...]]:
    """A kernel that reads these places of a row of floats, each as its own kind: bool, int or float."""
    gathered = types.Tuple([numba.typeof(kind()) for kind in kinds])

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        slots = builder.bitcast(args[0], context.get_value_type(types.float64).as_pointer())
        values = []
        for place, kind in zip(places, gathered, strict=True):
            value = builder.load(builder.gep(slots, [WORD(place)]))
            values.append(context.cast(builder, value, types.float64, kind))
        return context.make_tuple(builder, gathered, values)

    @primitive(lambda slots: gathered, emit)
    def gather(slots: Row[float]) -> tuple[float, ...]:
        return tuple(kind(slots[place]) for place, kind in zip(places, kinds, strict=True))

    return gather


def compile_check(
    check: Callable[[object], Checked],
    accepts: Literal["numbers", "whole numbers"],
    twin: Callable[[Any], Checked],
    sample: Checked,
) -> None:
    """Let kernels call `check`. They run `twin` on a value of a type that it `accepts`, and raise at any other.

    `sample` is any value of the type that `check` returns.
    """
    accepted = _ACCEPTED[accepts]

    def refuse(value: Any) -> Checked:
        if sample is not None:  # always; the return below only gives the function its type
            raise TypeError
        return sample

    def unless_none(value: Any) -> Checked:
        if value is None:
            raise TypeError
        return check(value + 0)

    @overload(check, strict=False, jit_options=INLINED)  # type: ignore[untyped-decorator]
    def by_type(value: Any) -> Any:
        if isinstance(value, types.Optional) and isinstance(value.type, accepted):
            return unless_none
        return twin if isinstance(value, accepted) else refuse


def whole_number(value: int) -> int:
    """Raises at anything else, as Python's own indexing would."""
    return operator.index(value)


compile_check(whole_number, "whole numbers", lambda value: value + 0, 0)  # type: ignore[arg-type]
