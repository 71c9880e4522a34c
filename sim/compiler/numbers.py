"""Arithmetic with Python's meaning, or NumPy's where an item of an array takes part."""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from simcards.sim.compiler import bit_sets, obstacles, types
from simcards.sim.compiler.flow import split
from simcards.sim.compiler.library import arithmetic
from simcards.sim.compiler.obstacles import Unsupported
from simcards.sim.compiler.stages import call
from simcards.sim.compiler.types import FLAG, REAL, WHOLE, WIDE, Member, Scalar, Type
from simcards.sim.compiler.values import LARGEST_INT, Value, flag, number_text, real, whole
from simcards.sim.compiler.writer import CodeOrigin, Writer

Operator = Callable[[Any, Any], Any]
_EXACT_IN_A_FLOAT = 2**53
_BITWISE = {operator.and_: "and", operator.or_: "or", operator.xor: "xor"}
_CHECKED = {operator.add: "add", operator.sub: "sub", operator.mul: "mul"}
_OF_FLOATS = {operator.add: "fadd", operator.sub: "fsub", operator.mul: "fmul", operator.truediv: "fdiv"}
_OF_FLOATS_IN_THE_LIBRARY = {
    operator.floordiv: arithmetic.floor_quotient,
    operator.mod: arithmetic.remainder,
    operator.pow: arithmetic.real_power,
}
COMPARISONS: dict[Operator, tuple[str, str]] = {  # of whole numbers, and of floats
    operator.eq: ("eq", "oeq"),
    operator.ne: ("ne", "une"),
    operator.lt: ("slt", "olt"),
    operator.le: ("sle", "ole"),
    operator.gt: ("sgt", "ogt"),
    operator.ge: ("sge", "oge"),
}


def is_number(held: Type) -> bool:
    return (isinstance(held, Scalar) and bool(held.slot)) or (isinstance(held, Member) and issubclass(held.cls, int))


def is_real(value: Value) -> bool:
    return value.type.slots == (REAL,)


def _is_numpys(value: Value) -> bool:
    return issubclass(value.type.python, np.generic)


def as_whole(writer: Writer, value: Value) -> Value:
    """Of any number but a float."""
    if value.type in WIDE:
        raise Unsupported("a set of cards is used as a number", "Use the cards' own methods")
    if value.is_constant:
        return whole(int(value.constant))
    return whole(writer.get(f"zext i1 {value.slot} to i64") if value.type.slots == (FLAG,) else value.slot)


def as_real(writer: Writer, value: Value) -> Value:
    if is_real(value):
        return real(value.slot)
    if value.is_constant:
        return real(number_text(float(value.constant), REAL))
    return real(writer.get(f"sitofp i64 {as_whole(writer, value).slot} to double"))


def _fail_outside(writer: Writer, number: Value, low: int, high: int, limit: str) -> None:
    if not number.is_constant:
        shifted = writer.get(f"sub i64 {number.slot}, {low}")
        writer.fail_if(writer.get(f"icmp ugt i64 {shifted}, {high - low}"), limit)
    elif not low <= number.constant <= high:
        writer.fail(limit)


def _as_exactly_real(writer: Writer, value: Value) -> Value:
    if value.type.slots == (WHOLE,) and writer.frame.origin is not CodeOrigin.ENGINE:
        _fail_outside(writer, as_whole(writer, value), -_EXACT_IN_A_FLOAT, _EXACT_IN_A_FLOAT, obstacles.INEXACT)
    return as_real(writer, value)


def truncated(writer: Writer, number: Value) -> Value:
    """As `int` of a float."""
    size = writer.call_llvm("llvm.fabs.f64", REAL, f"double {number.slot}")
    writer.fail_if(writer.get(f"fcmp uge double {size}, {number_text(2.0**63, REAL)}"), obstacles.OVERFLOW)
    return whole(writer.get(f"fptosi double {number.slot} to i64"))


def is_not_zero(writer: Writer, number: Value) -> Value:
    (slot,) = number.type.slots
    if slot == FLAG:
        return flag(number.slot)
    if number.type in WIDE:
        return flag(bit_sets.is_filled(writer, number))
    return flag(
        writer.get(f"fcmp une double {number.slot}, 0.0" if slot == REAL else f"icmp ne {slot} {number.slot}, 0")
    )


def as_numpys(writer: Writer, number: Value, cls: type) -> Value:
    """As `np.int8(number)` and the like."""
    held = types.scalar_for(cls)
    assert held
    if held.slot == FLAG:
        return Value(held, is_not_zero(writer, number).slots)
    if held.slot == WHOLE:
        number = truncated(writer, number) if is_real(number) else as_whole(writer, number)
        if np.iinfo(cls).max < LARGEST_INT:
            _fail_outside(writer, number, np.iinfo(cls).min, np.iinfo(cls).max, obstacles.OVERFLOW)
        return Value(held, number.slots)
    slot = as_real(writer, number).slot
    if cls is np.float32:
        slot = writer.get(f"fpext float {writer.get(f'fptrunc double {slot} to float')} to double")
    return Value(held, (slot,))


def _checked(writer: Writer, name: str, left: str, right: str) -> Value:
    if writer.frame.origin is CodeOrigin.ENGINE:
        return whole(writer.get(f"{name} nsw i64 {left}, {right}"))
    both = writer.call_llvm(f"llvm.s{name}.with.overflow.i64", "{i64, i1}", f"i64 {left}", f"i64 {right}")
    writer.fail_if(writer.get(f"extractvalue {{i64, i1}} {both}, 1"), obstacles.OVERFLOW)
    return whole(writer.get(f"extractvalue {{i64, i1}} {both}, 0"))


def _divided(writer: Writer, operation: Operator, left: Value, right: Value) -> Value:
    """LLVM rounds towards 0, and Python down."""
    one, other = left.slot, right.slot
    if not right.is_constant or right.constant <= 0:
        writer.fail_if(writer.get(f"icmp eq i64 {other}, 0"))
        is_lowest, is_by_minus_one = writer.get(f"icmp eq i64 {one}, {-LARGEST_INT - 1}"), f"icmp eq i64 {other}, -1"
        writer.fail_if(writer.get(f"and i1 {is_lowest}, {writer.get(is_by_minus_one)}"), obstacles.OVERFLOW)
    elif right.constant.bit_count() == 1:
        is_quotient = operation is operator.floordiv
        shift, mask = right.constant.bit_length() - 1, right.constant - 1
        return whole(writer.get(f"ashr i64 {one}, {shift}" if is_quotient else f"and i64 {one}, {mask}"))
    rest = writer.get(f"srem i64 {one}, {other}")
    signs_differ = writer.get(f"icmp slt i64 {writer.get(f'xor i64 {rest}, {other}')}, 0")
    is_off = writer.get(f"and i1 {signs_differ}, {writer.get(f'icmp ne i64 {rest}, 0')}")
    if operation is operator.mod:
        return whole(writer.get(f"add i64 {rest}, {writer.get(f'select i1 {is_off}, i64 {other}, i64 0')}"))
    quotient = writer.get(f"sdiv i64 {one}, {other}")
    return whole(writer.get(f"sub i64 {quotient}, {writer.get(f'zext i1 {is_off} to i64')}"))


def _shifted(writer: Writer, operation: Operator, number: str, by: str) -> Value:
    writer.fail_if(writer.get(f"icmp slt i64 {by}, 0"))
    steps = writer.call_llvm("llvm.smin.i64", WHOLE, f"i64 {by}", "i64 63")
    if operation is operator.rshift:
        return whole(writer.get(f"ashr i64 {number}, {steps}"))
    shifted = writer.get(f"shl i64 {number}, {steps}")
    has_lost_bits = writer.get(f"icmp ne i64 {writer.get(f'ashr i64 {shifted}, {steps}')}, {number}")
    writer.fail_if(has_lost_bits, obstacles.OVERFLOW)
    is_cut_short = writer.get(
        f"and i1 {writer.get(f'icmp ne i64 {steps}, {by}')}, {writer.get(f'icmp ne i64 {number}, 0')}"
    )
    writer.fail_if(is_cut_short, obstacles.OVERFLOW)
    return whole(shifted)


def _of_wholes(writer: Writer, operation: Operator, left: Value, right: Value) -> Value:
    if operation in _BITWISE:
        return whole(writer.get(f"{_BITWISE[operation]} i64 {left.slot}, {right.slot}"))
    if operation in _CHECKED:
        return _checked(writer, _CHECKED[operation], left.slot, right.slot)
    if operation in (operator.floordiv, operator.mod):
        return _divided(writer, operation, left, right)
    if operation in (operator.lshift, operator.rshift):
        return _shifted(writer, operation, left.slot, right.slot)
    if operation is operator.pow:
        stays_whole = right.is_constant and right.constant >= 0
        return call(writer, arithmetic.whole_power if stays_whole else arithmetic.power, left, right)
    return _of_reals(writer, operation, _as_exactly_real(writer, left), _as_exactly_real(writer, right))


def _of_reals(writer: Writer, operation: Operator, left: Value, right: Value) -> Value:
    if operation in _OF_FLOATS_IN_THE_LIBRARY:
        return call(writer, _OF_FLOATS_IN_THE_LIBRARY[operation], left, right)
    if operation not in _OF_FLOATS:
        writer.fail()
    if operation is operator.truediv:
        writer.fail_if(writer.get(f"fcmp oeq double {right.slot}, 0.0"))
    return real(writer.get(f"{_OF_FLOATS[operation]} double {left.slot}, {right.slot}"))


def _sample(value: Value) -> Any:
    return value.type.python(1) if isinstance(value.type, Scalar) else 1


def _by_numpy(writer: Writer, operation: Operator, left: Value, right: Value) -> Value:
    """NumPy first brings both to the type of the result."""
    if isinstance(left.type, Member) or isinstance(right.type, Member):
        raise Unsupported("a member of an enum meets a number of NumPy's", "Put int(...) round each")
    try:
        cls = type(operation(_sample(left), _sample(right)))
    except TypeError:
        writer.fail()
    if not issubclass(cls, np.generic):  # a float of Python's came first
        return _of_reals(writer, operation, as_real(writer, left), as_real(writer, right))
    one, other = as_numpys(writer, left, cls), as_numpys(writer, right, cls)
    if cls is np.bool_:
        instruction = {operator.add: "or", operator.mul: "and"}.get(operation) or _BITWISE[operation]
        return Value(one.type, (writer.get(f"{instruction} i1 {one.slot}, {other.slot}"),))
    if is_real(one):
        return as_numpys(writer, _of_reals(writer, operation, real(one.slot), real(other.slot)), cls)
    result = _of_wholes(writer, operation, whole(one.slot), whole(other.slot))
    return split(writer, result, lambda number: writer.fail() if is_real(number) else as_numpys(writer, number, cls))


def _of_sets(writer: Writer, instruction: str, *sides: Value) -> Value:
    return bit_sets.combined(
        writer, instruction, *(one if one.type in WIDE else as_whole(writer, one) for one in sides)
    )


def calculate(writer: Writer, operation: Operator, left: Value, right: Value) -> Value:
    if operation in _BITWISE and (left.type in WIDE or right.type in WIDE):
        return _of_sets(writer, _BITWISE[operation], left, right)
    if _is_numpys(left) or _is_numpys(right):
        return _by_numpy(writer, operation, left, right)
    if is_real(left) or is_real(right):
        return _of_reals(writer, operation, as_real(writer, left), as_real(writer, right))
    if operation in _BITWISE and left.type == right.type == types.BOOL:
        return flag(writer.get(f"{_BITWISE[operation]} i1 {left.slot}, {right.slot}"))
    return _of_wholes(writer, operation, as_whole(writer, left), as_whole(writer, right))


def compare(writer: Writer, operation: Operator, left: Value, right: Value) -> Value:
    of_wholes, of_reals = COMPARISONS[operation]
    result: Any = types.BOOL
    if (_is_numpys(left) or _is_numpys(right)) and not isinstance(left.type, Member):
        result = types.scalar_for(type(operation(_sample(left), _sample(right))))
        if np.result_type(_sample(left), _sample(right)) == np.float32:
            left, right = as_numpys(writer, left, np.float32), as_numpys(writer, right, np.float32)
    if left.type in WIDE or right.type in WIDE:  # these are only ever equal or not
        test = f"icmp {of_wholes} {bit_sets.as_number(writer, _of_sets(writer, 'xor', left, right))}, 0"
    elif is_real(left) or is_real(right):
        test = f"fcmp {of_reals} double {_as_exactly_real(writer, left).slot}, {_as_exactly_real(writer, right).slot}"
    else:
        test = f"icmp {of_wholes} i64 {as_whole(writer, left).slot}, {as_whole(writer, right).slot}"
    return Value(result, (writer.get(test),))


def calculate_one(writer: Writer, operation: Callable[[Any], Any], number: Value) -> Value:
    """`-`, `+`, `~` or `abs`."""
    cls = number.type.python
    if number.type in WIDE and operation is operator.invert:
        return bit_sets.complement(writer, number)
    if cls is np.bool_ and operation in (operator.invert, abs):
        return number if operation is abs else Value(number.type, (writer.get(f"xor i1 {number.slot}, true"),))
    if cls is np.bool_ or (is_real(number) and operation is operator.invert):
        writer.fail()
    if operation is operator.pos:
        return number if is_real(number) or _is_numpys(number) else as_whole(writer, number)
    if is_real(number):
        size = operation is abs and writer.call_llvm("llvm.fabs.f64", REAL, f"double {number.slot}")
        return Value(number.type, (size or writer.get(f"fneg double {number.slot}"),))
    slot = as_whole(writer, number).slot
    result = (
        whole(writer.get(f"xor i64 {slot}, -1")) if operation is operator.invert else _checked(writer, "sub", "0", slot)
    )
    if operation is abs:
        result = whole(writer.call_llvm("llvm.smax.i64", WHOLE, f"i64 {slot}", f"i64 {result.slot}"))
    return as_numpys(writer, result, cls) if _is_numpys(number) else result
