"""Strings in compiled code. Each is one of a known few, so all cases are worked out while compiling."""

import itertools
import math
import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from simcards.sim.compiler import memory, numbers, types
from simcards.sim.compiler.constants import constant, is_plain, member_codes, table
from simcards.sim.compiler.obstacles import Unsupported
from simcards.sim.compiler.stages import call
from simcards.sim.compiler.types import WHOLE, Member, WordType
from simcards.sim.compiler.values import ANY_TEXT, Value, flag, whole
from simcards.sim.compiler.writer import FIRST_WORD, Writer

_MOST_CASES = 20_000
_FAILS = object()


def refusal_of_text() -> Unsupported:
    return Unsupported(
        "a text that is made from numbers, or grows, can only be printed",
        "Keep the parts in a tuple, or look the word up in a table",
    )


@dataclass(frozen=True)
class Cases:
    """All that a value can be, and which of these it is."""

    options: Sequence[Any]
    place: str


def _look_up(writer: Writer, items: Sequence[object], index: str) -> Value:
    return memory.item_of(writer, table(writer, tuple(items)), index)


def _dense(code: int) -> int:
    return max(0, code - FIRST_WORD + 1)


def _place_among(writer: Writer, word: Value, options: Sequence[str]) -> str:
    places = {_dense(writer.compilation.code_of(option)): place for place, option in enumerate(options)}
    shifted = writer.get(f"sub i64 {word.slot}, {FIRST_WORD - 1}")
    index = writer.call_llvm("llvm.smax.i64", WHOLE, f"i64 {shifted}", "i64 0")
    return _look_up(writer, [places.get(dense, 0) for dense in range(max(places) + 1)], index).slot


def cases_of(writer: Writer, value: Value) -> Cases | None:
    held = value.type
    if is_plain(value):
        return Cases([value.constant], "0")
    if isinstance(held, WordType):
        options = sorted(held.words)
        return Cases(options, _place_among(writer, value, options))
    if held == types.BOOL:
        return Cases([False, True], numbers.as_whole(writer, value).slot)
    if not isinstance(held, Member):
        return None
    members, place = member_codes(held.cls), "0"
    for its_place, code in enumerate(members):
        place = writer.get(f"select i1 {writer.get(f'icmp eq i64 {value.slot}, {code}')}, i64 {its_place}, i64 {place}")
    return Cases(list(members.values()), place)


def cases_of_index(writer: Writer, index: Value, word: Value) -> Cases | None:
    """All indexes beyond the longest word act alike."""
    if is_plain(index) or not numbers.is_number(index.type) or numbers.is_real(index):
        return cases_of(writer, index)
    assert isinstance(word.type, WordType)
    bound = max(map(len, word.type.words)) + 1
    at_least = writer.call_llvm("llvm.smax.i64", WHOLE, f"i64 {numbers.as_whole(writer, index).slot}", f"i64 {-bound}")
    within = writer.call_llvm("llvm.smin.i64", WHOLE, f"i64 {at_least}", f"i64 {bound}")
    return Cases(range(-bound, bound + 1), writer.get(f"add i64 {within}, {bound}"))


def _tried(function: Callable[..., Any], arguments: Sequence[object]) -> Any:
    try:
        return function(*arguments)
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
        return _FAILS


def tabulate(writer: Writer, function: Callable[..., Any], given: Sequence[Cases | None]) -> Value | None:
    """None if there are too many cases."""
    known = [cases for cases in given if cases]
    if len(known) < len(given) or math.prod(len(cases.options) for cases in known) > _MOST_CASES:
        return None
    results = [_tried(function, arguments) for arguments in itertools.product(*(cases.options for cases in known))]
    sample = next((result for result in results if result is not _FAILS), _FAILS)
    if sample is _FAILS:
        writer.fail()
    index = "0"
    for cases in known:
        index = writer.get(f"add i64 {writer.get(f'mul i64 {index}, {len(cases.options)}')}, {cases.place}")
    if any(result is _FAILS for result in results):
        writer.fail_if(_look_up(writer, [result is _FAILS for result in results], index).slot)
    results = [sample if result is _FAILS else result for result in results]
    is_list = isinstance(sample, list)  # each call must get one of its own
    results = list(map(tuple, results)) if is_list else results
    found = constant(writer, results[0]) if len(results) == 1 else _look_up(writer, results, index)
    return call(writer, list, found) if is_list else found


def work_out(writer: Writer, function: Callable[..., Any], values: Sequence[Value], gives_text: bool) -> Value:
    found = tabulate(writer, function, [cases_of(writer, value) for value in values])
    if not found and not gives_text:
        raise refusal_of_text()
    return found or ANY_TEXT


def compare(writer: Writer, operation: numbers.Operator, left: Value, right: Value) -> Value:
    if not isinstance(left.type, WordType) or not isinstance(right.type, WordType):
        raise refusal_of_text()
    if operation in (operator.eq, operator.ne):
        return flag(writer.get(f"icmp {numbers.COMPARISONS[operation][0]} i64 {left.slot}, {right.slot}"))
    in_order = sorted(left.type.words | right.type.words)
    return numbers.compare(writer, operation, *(whole(_place_among(writer, word, in_order)) for word in (left, right)))
