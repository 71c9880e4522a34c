"""The built-in functions that depend on a value's type, and the engine's own that no Python could express."""

import inspect
from typing import Any

import numpy as np

from simcards.sim.compiler import numbers, types, words
from simcards.sim.compiler.constants import is_plain
from simcards.sim.compiler.flow import split, split_all
from simcards.sim.compiler.library import dicts, primitives
from simcards.sim.compiler.members import special
from simcards.sim.compiler.obstacles import Unsupported
from simcards.sim.compiler.operators import kind_of, refuse_or_fail
from simcards.sim.compiler.stages import Arguments, call, call_value, intrinsic
from simcards.sim.compiler.types import REAL, Array, Member, Record, Static, WordType
from simcards.sim.compiler.values import ANY_TEXT, ZERO, Value, flag, real, static, whole
from simcards.sim.compiler.writer import CodeOrigin, Writer
from simcards.sim.native import struct_views, texts, values
from simcards.sim.native.foreign import ArrayOf

_EXACT_IN_LLVM = ("sqrt", "floor", "ceil", "trunc", "roundeven", "fabs", "copysign", "fma")


@intrinsic(isinstance)
def _is_instance(writer: Writer, given: Value, classes: Value, /) -> Value:
    if not classes.is_constant:
        raise Unsupported("isinstance is given classes that vary", "Name them in the call")
    return split(writer, given, lambda value: flag(issubclass(value.type.python, classes.constant)))


@intrinsic(type)
def _type(writer: Writer, given: Value, /) -> Value:
    return split(writer, given, lambda value: static(value.type.python))


@intrinsic(int)
def _int(writer: Writer, given: Value = ZERO, /) -> Value:
    def of_one(value: Value) -> Value:
        if value.type.python is str or is_plain(value):
            return words.work_out(writer, int, [value], gives_text=False)
        if not numbers.is_number(value.type):
            refuse_or_fail(writer, "int", {value: "__int__"})
        return numbers.truncated(writer, value) if numbers.is_real(value) else numbers.as_whole(writer, value)

    return split(writer, given, of_one)


@intrinsic(float)
def _float(writer: Writer, given: Value = ZERO, /) -> Value:
    def of_one(value: Value) -> Value:
        if value.type.python is str or is_plain(value):
            return words.work_out(writer, float, [value], gives_text=False)
        return (
            numbers.as_real(writer, value)
            if numbers.is_number(value.type)
            else refuse_or_fail(writer, "float", {value: "__float__"})
        )

    return split(writer, given, of_one)


def _register_text(function: Any) -> None:
    def of_one(writer: Writer, value: Value) -> Value:
        method = special(value.type, "__str__") if isinstance(value.type, Record) else None
        return call(writer, method, value) if method else words.work_out(writer, function, [value], gives_text=True)

    intrinsic(function)(lambda writer, given: split(writer, given, lambda value: of_one(writer, value)))


_register_text(str)
_register_text(repr)


@intrinsic(ord)
def _ord(writer: Writer, given: Value, /) -> Value:
    return split(writer, given, lambda word: words.work_out(writer, ord, [word], gives_text=False))


@intrinsic(primitives.letters_of)
def _letters_of(writer: Writer, word: Value) -> Value:
    return words.work_out(writer, tuple, [word], gives_text=False)


@intrinsic(primitives.any_text)
def _any_text(writer: Writer, like: Value) -> Value:
    return ANY_TEXT


@intrinsic(hash)
def _hash(writer: Writer, given: Value, /) -> Value:
    """Only for the library's dicts, since its numbers are not Python's."""

    def of_one(value: Value) -> Value:
        if value.type == types.TEXT:
            raise words.refusal_of_text()
        if isinstance(value.type, (WordType, Member)):
            return whole(value.slot)
        if method := special(value.type, "__hash__"):
            return call(writer, method, value)
        if value.type.python.__hash__ is None:
            writer.fail()
        raise Unsupported(f"{kind_of(value)} is a key, in a set, or given to a cache", "Use a number or a word for it")

    if writer.frame.origin is CodeOrigin.USER:
        if writer.frame.function.__name__ != "__hash__":
            raise Unsupported("hash is not compiled", "Work out a number of your own")
        return call(writer, dicts.hash_of, given)
    return split(writer, given, of_one)


@intrinsic(primitives.of_c)
def _of_c(writer: Writer, name: Value, *given: Value) -> Value:
    def of_numbers(*arguments: Value) -> Value:
        if not all(numbers.is_number(argument.type) for argument in arguments):
            writer.fail()
        reals = [f"double {numbers.as_real(writer, argument).slot}" for argument in arguments]
        symbol = f"llvm.{name.constant}.f64" if name.constant in _EXACT_IN_LLVM else name.constant
        return real(writer.call_llvm(symbol, REAL, *reals))

    return split_all(writer, given, of_numbers)


@intrinsic(primitives.exceed)
def _exceed(writer: Writer, limit: Value) -> None:
    writer.fail(limit.constant)


@intrinsic(primitives.refuse)
def _refuse(writer: Writer, cause: Value, mend: Value) -> None:
    raise Unsupported(cause.constant, mend.constant)


# The engine's.


@intrinsic(primitives.end_the_turn)
def _end_the_turn(writer: Writer) -> None:
    writer.do("call void @empty_arena(ptr %context)")


@intrinsic(primitives.call_by_place)
def _call_by_place(writer: Writer, function: Value, arguments: Value) -> Value:
    assert isinstance(function.type, Static)
    parameters = inspect.signature(function.constant, follow_wrapped=False).parameters.values()
    pairs = list(zip(parameters, arguments.parts, strict=True))
    by_name = {parameter.name: value for parameter, value in pairs if parameter.kind is parameter.KEYWORD_ONLY}
    return call_value(writer, function, Arguments(tuple(arguments.parts[: len(pairs) - len(by_name)]), by_name))


@intrinsic(struct_views.unwrap)
def _unwrap(writer: Writer, window: Value) -> Value:
    return window.fields["hidden"] if isinstance(window.type, Record) else writer.fail()


@intrinsic(values.as_array)
def _as_array(writer: Writer, row: Value) -> Value:
    return Value(Array(ArrayOf(np.dtype(np.float64), (row.type.python._length_,), is_writable=True)), row.slots)  # type: ignore[attr-defined]


@intrinsic(texts.name_number)
def _name_number(writer: Writer, name: Value) -> Value:
    return words.work_out(writer, texts.name_number, [name], gives_text=False)
