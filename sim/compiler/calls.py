"""What a call does, by what is called."""

import enum
import functools
import inspect
from collections.abc import Callable
from types import BuiltinFunctionType, FunctionType
from typing import Any

import numpy as np

from simcards.sim.compiler import frames, kernels, numbers, objects, types, words
from simcards.sim.compiler.attributes import WordMethod, get_attribute
from simcards.sim.compiler.constants import constant, fields_of
from simcards.sim.compiler.flow import split, split_all
from simcards.sim.compiler.frames import Callee, Closure
from simcards.sim.compiler.functions import call_python
from simcards.sim.compiler.library import caches, dicts, enums
from simcards.sim.compiler.obstacles import Unsupported
from simcards.sim.compiler.stages import INTRINSICS, STAND_INS, Arguments, call, call_rule, call_value
from simcards.sim.compiler.types import Method, Static
from simcards.sim.compiler.values import Value, record_of, static, tuple_of
from simcards.sim.compiler.writer import CodeOrigin, Writer
from simcards.sim.native.foreign import is_foreign
from simcards.sim.native.jit import is_kernel
from simcards.sim.user_code import contents

_GIVE_NO_TEXT = ("with", "count", "find", "index", "split", "splitlines", "partition")  # how such methods end
_signature = functools.cache(inspect.signature)


def _with_each_alternative(writer: Writer, arguments: Arguments, rule: Callable[[Arguments], Value | None]) -> Value:
    def regrouped(*values: Value) -> Value | None:
        count = len(arguments.by_place)
        by_name = dict(zip(arguments.by_name, values[count:], strict=True))
        return rule(Arguments(values[:count], by_name, arguments.rest))

    return split_all(writer, [*arguments.by_place, *arguments.by_name.values()], regrouped)


def _refuse_rest(arguments: Arguments) -> None:
    if arguments.rest:
        raise Unsupported("a * of unknown length fills named arguments", "Unpack it first, as in `a, b = pair`")


def _by_rule(writer: Writer, rule: Callable[..., Value | None], arguments: Arguments) -> Value:
    try:
        _signature(rule).bind(writer, *arguments.by_place, **arguments.by_name)
    except TypeError:
        raise Unsupported("this call is not compiled with such arguments", "Give only the usual ones") from None
    return rule(writer, *arguments.by_place, **arguments.by_name) or constant(writer, None)


def _of_a_word(writer: Writer, name: str, arguments: Arguments) -> Value:
    def method(*values: Any) -> Any:
        count = len(arguments.by_place)
        return getattr(str, name)(*values[:count], **dict(zip(arguments.by_name, values[count:], strict=True)))

    gives_text = not name.startswith("is") and not name.endswith(_GIVE_NO_TEXT)

    def of_plain(*values: Value) -> Value:
        if not values or values[0].type.python is not str:
            writer.fail()
        return words.work_out(writer, method, values, gives_text)

    return split_all(writer, arguments.values, of_plain)


def _construct(writer: Writer, cls: type, arguments: Arguments) -> Value:
    if issubclass(cls, enum.Enum):
        return call(writer, enums.member_with, static(cls), *arguments.by_place)
    if issubclass(cls, tuple) and "_fields" in vars(cls):
        return tuple_of(kernels.by_parameter(writer, cls, arguments).values(), cls)
    if issubclass(cls, np.generic) and types.scalar_for(cls) and len(arguments.values) == 1:
        return split(writer, arguments.values[0], lambda number: _as_numpys(writer, number, cls))
    is_ours = any(parent.__module__.startswith("simcards.") for parent in cls.__mro__)
    if is_ours and writer.frame.origin is not CodeOrigin.USER:
        return record_of(cls, dict(zip(fields_of(cls), arguments.by_place, strict=True)))
    if contents.is_own_class(cls):
        return objects.new_object(writer, cls, arguments)
    raise Unsupported(f"{cls.__name__}(...) is not compiled", "Use a plain class, a dataclass, a list or a dict")


def _as_numpys(writer: Writer, number: Value, cls: type) -> Value:
    if not numbers.is_number(number.type):
        raise Unsupported(f"{cls.__name__} is compiled only for a number", "Use int(...) or float(...)")
    return numbers.as_numpys(writer, number, cls)


def _by_numba(writer: Writer, function: Any, arguments: Arguments) -> Value:
    def of_plain(*values: Value) -> Value:
        if result := kernels.call_kernel(writer, function, values):
            return result
        if is_kernel(function):
            return call_python(writer, frames.callee_of(writer, function, CodeOrigin.ENGINE), Arguments(values))
        raise Unsupported(f"{function.__name__} cannot be compiled for these arguments", "Give it single numbers")

    return split_all(writer, kernels.in_order(writer, function, arguments), of_plain)


def _in_python(writer: Writer, function: FunctionType, origin: CodeOrigin, arguments: Arguments) -> Value:
    callee = frames.callee_of(writer, function, origin)
    if origin is CodeOrigin.USER:
        return _call_callee(writer, callee, arguments)
    return _with_each_alternative(writer, arguments, lambda plain: _call_callee(writer, callee, plain))


def _call_callee(writer: Writer, callee: Callee, arguments: Arguments) -> Value:
    kinds = [parameter.kind for parameter in callee.scope.signature.parameters.values()]
    if kinds[len(arguments.by_place) :][:1] != [inspect.Parameter.VAR_POSITIONAL]:
        _refuse_rest(arguments)
    return call_python(writer, callee, arguments)


def _without_its_cache(writer: Writer, function: Any, arguments: Arguments) -> Value:
    if any(frame.function is function.__wrapped__ for frame in writer.frame.callers()):
        raise Unsupported("compiled code keeps no cache for a function that calls itself", "Take the cache off it")
    for value in arguments.values:  # as the cache does. That refuses the game itself, which changes
        call(writer, dicts.hash_of, value)
    return call(writer, caches.sealed, call_value(writer, static(function.__wrapped__), arguments))


def _refusal_of(function: object) -> Unsupported:
    name = getattr(function, "__name__", type(function).__name__)
    return Unsupported(
        f"{name} is not compiled", "Write what it does with loops, or fill a table at the top of the file"
    )


@call_rule.register
def _call_static(kind: Static, writer: Writer, callee: Value, arguments: Arguments) -> Value:
    function = STAND_INS.get(id(kind.value), kind.value)
    if function is print or function is breakpoint:
        return constant(writer, None)
    if isinstance(function, Callee):
        return _call_callee(writer, function, arguments)
    rule = writer.setting.intrinsics.get(id(function)) or INTRINSICS.get(id(function))
    origin = frames.origin_of(function) if isinstance(function, FunctionType) else None
    if origin and not rule and not is_kernel(function) and not hasattr(function, "dispatch"):
        return _in_python(writer, function, origin, arguments)
    _refuse_rest(arguments)
    if rule:
        return _by_rule(writer, rule, arguments)
    if isinstance(function, WordMethod):
        return _of_a_word(writer, function.name, arguments)
    if is_foreign(function):
        return _by_numba(writer, function, arguments)
    if isinstance(function, type):
        return _construct(writer, function, arguments)
    if hasattr(function, "dispatch") and arguments.by_place:
        first, *others = arguments.by_place
        return split(writer, first, lambda one: call(writer, function.dispatch(one.type.python), one, *others))
    if hasattr(function, "cache_info"):
        return _without_its_cache(writer, function, arguments)
    if isinstance(function, BuiltinFunctionType) and type(function.__self__) in (str, dict, list, tuple):
        return call_value(
            writer, get_attribute(writer, constant(writer, function.__self__), function.__name__), arguments
        )
    if not callable(function):
        writer.fail()
    raise _refusal_of(function)


@call_rule.register
def _call_method(kind: Method, writer: Writer, callee: Value, arguments: Arguments) -> Value:
    return call_value(writer, Value(kind.function), arguments.after(callee.parts[0]))


@call_rule.register
def _call_closure(kind: Closure, writer: Writer, callee: Value, arguments: Arguments) -> Value:
    return _call_callee(writer, kind.callee, arguments)
