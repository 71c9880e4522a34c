"""Truth, identity, comparison and arithmetic, for values of any type."""

import contextlib
import enum
import operator
from collections.abc import Callable
from typing import Any, NoReturn

from simcards.sim.compiler import memory, numbers, types, words
from simcards.sim.compiler.constants import constant, is_plain
from simcards.sim.compiler.flow import split, split_all
from simcards.sim.compiler.library import sequences
from simcards.sim.compiler.members import is_in_python, special
from simcards.sim.compiler.numbers import Operator, is_number
from simcards.sim.compiler.obstacles import Unsupported
from simcards.sim.compiler.stages import call, intrinsic
from simcards.sim.compiler.types import List, LongTuple, Member, Record, Scalar, Static, Tuple, WordType
from simcards.sim.compiler.values import ANY_TEXT, NOTHING, Value, flag, tuple_of, whole
from simcards.sim.compiler.writer import Writer

SIGNS: dict[Operator, str] = {
    operator.add: "+",
    operator.sub: "-",
    operator.mul: "*",
    operator.truediv: "/",
    operator.floordiv: "//",
    operator.mod: "%",
    operator.pow: "**",
    operator.lshift: "<<",
    operator.rshift: ">>",
    operator.and_: "&",
    operator.or_: "|",
    operator.xor: "^",
    operator.matmul: "@",
}
_SIGNS_OF_ONE: dict[Callable[[Any], Any], str] = {
    operator.neg: "-",
    operator.pos: "+",
    operator.invert: "~",
    abs: "abs",
}
_MIRRORED = {"eq": "eq", "ne": "ne", "lt": "gt", "gt": "lt", "le": "ge", "ge": "le"}
_LARGEST_FOLDED_POWER = 1024


def kind_of(value: Value) -> str:
    return f"a value of the type {value.type.python.__name__}"


def refuse_or_fail(writer: Writer, what: str, names: dict[Value, str]) -> NoReturn:
    """Where no rule fits. If Python has none either, it raises an error."""
    for value, name in names.items():
        if value.type == types.TEXT and is_in_python(value.type, name):
            raise words.refusal_of_text()
        if isinstance(value.type, Static) and type(value.constant) is int:
            raise Unsupported("a whole number has more than 64 bits", "Use a smaller one, or a float")
        if isinstance(value.type, types.Array):
            raise Unsupported(f"{what} is not compiled for a whole array", "Loop over its items")
        has_rules = isinstance(value.type, (Scalar, WordType)) or special(value.type, name)
        if is_in_python(value.type, name) and not has_rules:
            raise Unsupported(f"{what} is not compiled for {kind_of(value)}", "Use numbers, words, lists or dicts")
    writer.fail()


@intrinsic(len)
def length(writer: Writer, sized: Value, /) -> Value:
    def of_one(value: Value) -> Value:
        if isinstance(value.type, Tuple):
            return whole(len(value.type.items))
        if isinstance(value.type, (List, LongTuple)):
            return whole(len(value.constant) if value.is_constant else memory.length_of(writer, value))
        if isinstance(value.type, WordType):
            return words.work_out(writer, len, [value], gives_text=False)
        if isinstance(value.type, Static) and isinstance(value.constant, enum.EnumType):
            return whole(len(value.constant))
        if method := special(value.type, "__len__"):
            return call(writer, method, value)
        refuse_or_fail(writer, "len", {value: "__len__"})

    return split(writer, sized, of_one)


@intrinsic(bool, operator.truth)
def truth(writer: Writer, given: Value = NOTHING, /) -> Value:
    def of_one(value: Value) -> Value:
        has_own_rule = isinstance(value.type, Static) and any(
            special(value.type, name) for name in ("__bool__", "__len__")
        )
        if value.is_constant and not has_own_rule and not isinstance(value.type, types.Array):
            return flag(bool(value.constant))
        if is_number(value.type) or isinstance(value.type, WordType):
            return numbers.is_not_zero(writer, value)
        if method := special(value.type, "__bool__"):
            return call(writer, method, value)
        if isinstance(value.type, types.Array):
            refuse_or_fail(writer, "a test", {value: "__bool__"})
        return truth(writer, length(writer, value)) if is_in_python(value.type, "__len__") else flag(True)

    return split(writer, given, of_one)


@intrinsic(operator.not_)
def negation(writer: Writer, value: Value, /) -> Value:
    test = truth(writer, value)
    return flag(not test.constant if test.is_constant else writer.get(f"xor i1 {test.slot}, true"))


@intrinsic(operator.is_)
def identity(writer: Writer, one: Value, other: Value, /) -> Value:
    def of_two(left: Value, right: Value) -> Value:
        held = left.type
        if held.python is not right.type.python:
            return flag(False)
        if held == types.NONE or isinstance(held, Static) or isinstance(right.type, Static):
            return flag(held == right.type)
        if held.slots == (types.FLAG,) or isinstance(held, (Member, List)):
            return flag(writer.get(f"icmp eq {held.slots[0]} {left.slot}, {right.slot}"))
        if types.is_object(held):
            return identity(writer, left.parts[0], right.parts[0])
        if method := special(held, "_is"):
            return call(writer, method, left, right)
        raise Unsupported(f"`is` is not compiled for {kind_of(left)}", "Write == or !=")

    return split_all(writer, [one, other], of_two)


def _by_methods(writer: Writer, left: Value, name: str, right: Value, mirrored_name: str) -> Value | None:
    for first, its_name, second in ((left, name, right), (right, mirrored_name, left)):
        method = special(first.type, its_name)
        if method and (result := call(writer, method, first, second)).constant is not NotImplemented:
            return result
    return None


def _folded(writer: Writer, operation: Callable[..., Any], *values: Value) -> Value | None:
    """Also for numbers beyond 64 bits."""
    if all(map(is_plain, values)):
        with contextlib.suppress(ArithmeticError, TypeError, ValueError):
            result = operation(*(value.constant for value in values))
            return None if isinstance(result, complex) else constant(writer, result)
    return None


def _are_equal_objects(writer: Writer, left: Value, right: Value) -> Value:
    """Without any `__eq__` that fits."""
    for value in (left, right):
        is_compiled = isinstance(value.type, (Scalar, WordType, Member)) or special(value.type, "__eq__")
        if is_in_python(value.type, "__eq__") and not is_compiled and types.NONE not in (left.type, right.type):
            refuse_or_fail(writer, "==", {value: "__eq__"})
    if isinstance(left.type, Record) and left.type.family == right.type.family and not types.is_object(left.type):
        raise Unsupported(f"== is not compiled for {kind_of(left)}", "Compare their numbers, as in card.face")
    return identity(writer, left, right)


def compare(writer: Writer, operation: Operator, one: Value, other: Value) -> Value:
    name = operation.__name__

    def of_two(left: Value, right: Value) -> Value:
        if folded := _folded(writer, operation, left, right):
            return folded
        if is_number(left.type) and is_number(right.type):
            return numbers.compare(writer, operation, left, right)
        if left.type.python is right.type.python is str:
            return words.compare(writer, operation, left, right)
        if result := _by_methods(writer, left, f"__{name}__", right, f"__{_MIRRORED[name]}__"):
            return result
        if operation is operator.eq:
            return _are_equal_objects(writer, left, right)
        if operation is operator.ne:
            return negation(writer, compare(writer, operator.eq, left, right))
        if types.NONE in (left.type, right.type):
            writer.fail()
        refuse_or_fail(writer, "comparing", {left: f"__{name}__", right: f"__{_MIRRORED[name]}__"})

    return split_all(writer, [one, other], of_two)


def _is_too_large_to_fold(operation: Operator, left: Value, right: Value) -> bool:
    grows_fast = operation in (operator.pow, operator.lshift) or not (is_number(left.type) and is_number(right.type))
    sizes = [abs(value.constant) for value in (left, right) if value.type == types.INT and value.is_constant]
    return grows_fast and operation is not operator.mod and max(sizes, default=0) > _LARGEST_FOLDED_POWER


def _of_texts(writer: Writer, operation: Operator, left: Value, right: Value) -> Value | None:
    classes = left.type.python, right.type.python
    is_repeated = operation is operator.mul and str in classes and (is_number(left.type) or is_number(right.type))
    is_formatted = operation is operator.mod and classes[0] is str
    if is_repeated or is_formatted or (operation is operator.add and classes == (str, str)):
        is_long = is_repeated and _is_too_large_to_fold(operation, left, right)
        return ANY_TEXT if is_long else words.work_out(writer, operation, [left, right], gives_text=True)
    return None


def calculate(writer: Writer, operation: Operator, one: Value, other: Value, in_place: bool = False) -> Value:
    name = operation.__name__.rstrip("_")

    def of_two(left: Value, right: Value) -> Value:
        if not _is_too_large_to_fold(operation, left, right) and (folded := _folded(writer, operation, left, right)):
            return folded
        if is_number(left.type) and is_number(right.type):
            return numbers.calculate(writer, operation, left, right)
        if operation is operator.add and isinstance(left.type, Tuple) and isinstance(right.type, Tuple):
            return tuple_of([*left.parts, *right.parts])
        if in_place and (method := special(left.type, f"__i{name}__")):
            return call(writer, method, left, right)
        result = _of_texts(writer, operation, left, right)
        result = result or _by_methods(writer, left, f"__{name}__", right, f"__r{name}__")
        return result or refuse_or_fail(writer, SIGNS[operation], {left: f"__{name}__", right: f"__r{name}__"})

    return split_all(writer, [one, other], of_two)


def calculate_one(writer: Writer, operation: Callable[[Any], Any], given: Value) -> Value:
    def of_one(value: Value) -> Value:
        is_deprecated = operation is operator.invert and value.type == types.BOOL
        if not is_deprecated and (folded := _folded(writer, operation, value)):
            return folded
        if is_number(value.type):
            return numbers.calculate_one(writer, operation, value)
        name = f"__{operation.__name__}__"
        if method := special(value.type, name):
            return call(writer, method, value)
        refuse_or_fail(writer, _SIGNS_OF_ONE[operation], {value: name})

    return split(writer, given, of_one)


@intrinsic(operator.contains)
def contains(writer: Writer, container: Value, wanted: Value, /) -> Value:
    def in_one(value: Value) -> Value:
        if folded := _folded(writer, operator.contains, value, wanted):
            return folded
        if value.type.python is str:
            return split(writer, wanted, lambda part: in_a_word(value, part))
        return truth(writer, call(writer, special(value.type, "__contains__") or sequences.is_among, value, wanted))

    def in_a_word(word: Value, part: Value) -> Value:
        if part.type.python is not str:
            writer.fail()
        return words.work_out(writer, operator.contains, [word, part], gives_text=False)

    return split(writer, container, in_one)


def _register(operation: Callable[..., Any], rule: Callable[..., Value]) -> None:
    intrinsic(operation)(lambda writer, *values: rule(writer, operation, *values))


for _operation in SIGNS:
    _register(_operation, calculate)
for _operation in numbers.COMPARISONS:
    _register(_operation, compare)
for _of_one in _SIGNS_OF_ONE:
    _register(_of_one, calculate_one)
