"""Calling what Numba compiles: the engine's kernels, a user's `njit` helpers, and NumPy's functions of numbers."""

import inspect
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from simcards.sim.compiler import memory, numbers, types
from simcards.sim.compiler.constants import constant
from simcards.sim.compiler.obstacles import Unsupported
from simcards.sim.compiler.stages import Arguments
from simcards.sim.compiler.types import Array, Member, Pointer, Scalar, Tuple, Type
from simcards.sim.compiler.values import Value, tuple_of
from simcards.sim.compiler.writer import Writer
from simcards.sim.native.foreign import ArrayOf, Kernel, Kind, kernel_for


def kind_of(held: Type) -> Kind | None:
    """None for what Numba has no type for."""
    match held:
        case Scalar() if held != types.TEXT:
            return held.cls
        case Member() if numbers.is_number(held):
            return int
        case Pointer():
            return held.reference
        case Array():
            return held.of
        case Tuple() if held.cls is tuple:
            kinds = [kind for item in held.items if (kind := kind_of(item)) is not None]
            return tuple(kinds) if len(kinds) == len(held.items) else None
    return None


def type_of(kind: Kind) -> Type:
    if isinstance(kind, tuple):
        return Tuple(tuple(map(type_of, kind)))
    if isinstance(kind, ArrayOf):
        return Array(kind)
    return (types.scalar_for(kind) or types.NEVER) if isinstance(kind, type) else Pointer(kind)


def by_parameter(writer: Writer, function: Callable[..., Any], arguments: Arguments) -> dict[str, Value]:
    """With the defaults, for what has a signature and no syntax tree to bind to."""
    try:
        given = inspect.signature(function).bind(*arguments.by_place, **arguments.by_name)
    except TypeError:
        writer.fail()
    given.apply_defaults()
    return {name: one if isinstance(one, Value) else constant(writer, one) for name, one in given.arguments.items()}


def in_order(writer: Writer, function: Callable[..., Any], arguments: Arguments) -> list[Value]:
    if isinstance(function, np.ufunc):
        if arguments.by_name or len(arguments.by_place) != function.nin:
            raise Unsupported(f"{function.__name__} is compiled only with plain arguments", "Leave the others out")
        return list(arguments.by_place)
    return list(by_parameter(writer, getattr(function, "py_func", function), arguments).values())


def _call(writer: Writer, kernel: Kernel, given: Value) -> Value:
    returned = type_of(kernel.returns)
    words = memory.new_words(writer, max(memory.bytes_of(given.type), memory.bytes_of(returned)))
    unused = memory.new_words(writer, 0)
    memory.store(writer, words, given)
    writer.function.kernels.append(kernel)
    note = "noinline" if writer.setting.is_traced else ""
    status = writer.get(
        f"call i32 @kernel_{kernel.identity}(ptr {unused}, ptr {writer.room('ptr')}, ptr {words}) {note}"
    )
    writer.fail_if(writer.get(f"icmp ne i32 {status}, 0"))
    return memory.load(writer, words, returned)


def _by_numpy(writer: Writer, function: np.ufunc, values: Sequence[Value]) -> Value | None:
    """NumPy says which types the arguments and the result get."""
    if function.nout != 1 or not all(
        isinstance(value.type, Scalar) and numbers.is_number(value.type) for value in values
    ):
        return None
    given = [
        value.type.python if value.type in (types.INT, types.FLOAT) else np.dtype(value.type.python) for value in values
    ]
    try:
        *taken, returned = (dtype.type for dtype in function.resolve_dtypes((*given, None)))
    except TypeError:
        writer.fail()
    if not all(map(types.scalar_for, [*taken, returned])):
        return None
    converted = tuple_of(numbers.as_numpys(writer, *pair) for pair in zip(values, taken, strict=True))
    kinds: Any = tuple(taken)
    kernel = kernel_for(function, kinds)
    return numbers.as_numpys(writer, _call(writer, kernel, converted), returned) if kernel else None


def call_kernel(writer: Writer, function: Callable[..., Any], values: Sequence[Value]) -> Value | None:
    """None if Numba cannot compile it for these."""
    if isinstance(function, np.ufunc):
        return _by_numpy(writer, function, values)
    given = tuple_of(values)
    kinds = kind_of(given.type)
    kernel = kernel_for(function, kinds) if isinstance(kinds, tuple) else None
    return _call(writer, kernel, given) if kernel else None
