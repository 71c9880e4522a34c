"""Sets as bits. Each helper is one or two instructions when compiled, and runs in Python too.

All take the wide sets of `wide.py` too, except that `only` and `only_if` always make a narrow one.
"""

from collections.abc import Iterator
from typing import Any, TypeVar

import numba
from llvmlite import binding, ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import lower_builtin, models, register_model

from simcards.sim.native import vector_sets
from simcards.sim.native.fields import WORD
from simcards.sim.native.jit import kernel, primitive
from simcards.sim.native.vector_sets import has_members, is_vector
from simcards.sim.native.wide import DOUBLE_WORD, WIDE_TYPE, SetType, set_type
from simcards.sim.support.masks import members

Option = TypeVar("Option", int, float)
_UNDEFINED_AT_ZERO = ir.IntType(1)(1)
_STEPS_WITHOUT_A_BRANCH = 4


def _has_fast_deposit() -> bool:
    """Whether the target has BMI2's `pdep`, which AMD ran in slow microcode before Zen 3."""
    features = numba.config.CPU_FEATURES
    if features is None:
        features = numba.core.codegen.get_host_cpu_features()
    slow = binding.get_host_cpu_name() in ("bdver4", "znver1", "znver2")
    return "+bmi2" in features.split(",") and not slow


def _emit_only(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.shl(WORD(1), args[0])


@primitive(lambda member: types.int64, _emit_only)
def only(member: int) -> int:
    """The set of this one member."""
    return 1 << member


def _emit_has(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    mask, member = args
    if is_vector(mask):
        return vector_sets.has(builder, mask, member)
    return builder.trunc(builder.lshr(mask, builder.zext(member, mask.type)), ir.IntType(1))


@primitive(lambda mask, member: types.boolean, _emit_has)
def has(mask: int, member: int) -> bool:
    return mask >> member & 1 == 1


def _emit_only_if(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.shl(builder.zext(args[0], WORD), args[1])


@primitive(lambda test, member: types.int64 if test == types.boolean else None, _emit_only_if)
def only_if(test: bool, member: int) -> int:
    """The set of this one member if `test` holds, and else the empty set. It takes no branch."""
    return test << member


def _shifted(builder: Any, kind: Any, flag: Any, member: Any) -> Any:
    if isinstance(kind, ir.VectorType):
        return vector_sets.only(builder, kind, builder.zext(flag, WORD), member)
    return builder.shl(builder.zext(flag, kind), builder.zext(member, kind))


def _emit_flipped_if(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    test, mask, member = args
    return builder.xor(mask, _shifted(builder, mask.type, test, member))


@primitive(lambda test, mask, member: set_type(mask) if test == types.boolean else None, _emit_flipped_if)
def flipped_if(test: bool, mask: int, member: int) -> int:
    """The set with this member taken out or put in, if `test` holds. It takes no branch."""
    return mask ^ test << member


def _emit_only_like(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    sample, member = args
    return _shifted(builder, sample.type, cgutils.true_bit, member)


@primitive(lambda sample, member: set_type(sample), _emit_only_like)
def only_like(sample: int, member: int) -> int:
    """`only(member)`, in a set as wide as `sample`."""
    return 1 << member


def _emit_all_below(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    sample, count = args
    if is_vector(sample):
        return vector_sets.below(builder, sample.type, count)
    return builder.sub(_shifted(builder, sample.type, cgutils.true_bit, count), sample.type(1))


@primitive(lambda sample, count: set_type(sample), _emit_all_below)
def all_below(sample: int, count: int) -> int:
    """The numbers from 0 that lie below `count`, in a set as wide as `sample`."""
    return (1 << count) - 1


def _emit_as_wide_as(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return vector_sets.resized(builder, args[1], args[0].type)


@primitive(lambda sample, mask: sample, _emit_as_wide_as)
def as_wide_as(sample: int, mask: int) -> int:
    """One wide set in the width of another. All its members must fit."""
    return mask


def _emit_in_two_words(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return vector_sets.resized(builder, args[0], DOUBLE_WORD)


@primitive(lambda mask: WIDE_TYPE, _emit_in_two_words)
def in_two_words(mask: int) -> int:
    """A wide set in the narrowest width, which all its members must fit."""
    return mask


@kernel
def including(mask: int, member: int) -> int:
    return mask | only_like(mask, member)


@kernel
def excluding(mask: int, member: int) -> int:
    return mask & ~only_like(mask, member)


@primitive(lambda sample: set_type(sample), lambda context, builder, signature, args: args[0].type(None))
def empty_like(sample: int) -> int:
    """The empty set to begin with, if it is to take members of `sample`. A plain 0 would stay narrow."""
    return 0


def _emit_size(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    if is_vector(args[0]):
        return vector_sets.size_of(builder, args[0])
    return builder.trunc(builder.ctpop(args[0]), WORD)


@primitive(lambda mask: types.int64, _emit_size)
def size_of(mask: int) -> int:
    return mask.bit_count()


def _emit_lowest(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    if is_vector(args[0]):
        return vector_sets.lowest(builder, args[0])
    return builder.trunc(builder.cttz(args[0], _UNDEFINED_AT_ZERO), WORD)


@primitive(lambda mask: types.int64, _emit_lowest)
def lowest(mask: int) -> int:
    """The lowest member of a set that is not empty."""
    return (mask & -mask).bit_length() - 1


def _emit_highest(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    if is_vector(args[0]):
        return vector_sets.highest(builder, args[0])
    leading_zeros = builder.trunc(builder.ctlz(args[0], _UNDEFINED_AT_ZERO), WORD)
    return builder.sub(WORD(args[0].type.width - 1), leading_zeros)


@primitive(lambda mask: types.int64, _emit_highest)
def highest(mask: int) -> int:
    """The highest member of a set that is not empty."""
    return mask.bit_length() - 1


def _without_lowest(builder: Any, mask: Any) -> Any:
    if is_vector(mask):
        return vector_sets.without_lowest(builder, mask)
    return builder.and_(mask, builder.sub(mask, mask.type(1)))


@primitive(lambda mask: set_type(mask), lambda context, builder, signature, args: _without_lowest(builder, args[0]))
def without_lowest(mask: int) -> int:
    return mask & (mask - 1)


def _emit_several(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return has_members(builder, _without_lowest(builder, args[0]))


@primitive(lambda mask: types.boolean, _emit_several)
def several(mask: int) -> bool:
    return mask & (mask - 1) != 0


def _unpredictably(builder: Any, test: Any, yes: Any, no: Any) -> Any:
    """A choice that LLVM will not turn into a branch."""
    choice = builder.select(test, yes, no)
    choice.set_metadata("unpredictable", builder.module.add_metadata([]))
    return choice


def _nth_of_word(builder: Any, mask: Any, skipped: Any) -> Any:
    if _has_fast_deposit():
        pdep = cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(WORD, [WORD, WORD]), "llvm.x86.bmi.pdep.64"
        )
        return builder.cttz(builder.call(pdep, [builder.shl(WORD(1), skipped), mask]), _UNDEFINED_AT_ZERO)
    # The processor cannot foresee where a loop of random length ends, so the first few steps take no branch.
    chosen = mask
    for step in range(_STEPS_WITHOUT_A_BRANCH):
        mask = _without_lowest(builder, mask)
        chosen = _unpredictably(builder, builder.icmp_signed(">", skipped, WORD(step)), mask, chosen)
    left = cgutils.alloca_once_value(builder, chosen)
    with cgutils.for_range(builder, skipped, start=WORD(_STEPS_WITHOUT_A_BRANCH)):
        builder.store(_without_lowest(builder, builder.load(left)), left)
    return builder.cttz(builder.load(left), _UNDEFINED_AT_ZERO)


def _emit_nth(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    mask, skipped = args
    if mask.type == WORD:
        return _nth_of_word(builder, mask, skipped)
    if is_vector(mask):
        place, word, skipped_there = vector_sets.word_of_nth(builder, mask, skipped)
        return vector_sets.member_in(builder, place, _nth_of_word(builder, word, skipped_there))
    low, high = builder.trunc(mask, WORD), builder.trunc(builder.lshr(mask, mask.type(WORD.width)), WORD)
    skipped_in_high = builder.sub(skipped, builder.ctpop(low))
    is_narrow = builder.icmp_unsigned("==", high, WORD(0))  # needless, but LLVM then drops all this for a small deck
    is_low = builder.or_(is_narrow, builder.icmp_signed("<", skipped_in_high, WORD(0)))
    member = _nth_of_word(builder, builder.select(is_low, low, high), builder.select(is_low, skipped, skipped_in_high))
    return builder.add(member, builder.select(is_low, WORD(0), WORD(WORD.width)))


@primitive(lambda mask, skipped: types.int64, _emit_nth)
def nth(mask: int, skipped: int) -> int:
    """The member that has `skipped` members below it."""
    return members(mask)[skipped]


def _emit_either(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    test = context.cast(builder, args[0], signature.args[0], types.boolean)
    yes, no = (context.cast(builder, args[i], signature.args[i], signature.return_type) for i in (1, 2))
    return _unpredictably(builder, test, yes, no)


@primitive(lambda test, yes, no: set_type(yes, no) if isinstance(no, SetType) else types.unliteral(yes), _emit_either)
def either(test: float, yes: Option, no: Option) -> Option:
    """`yes if test else no` without a branch, for tests that chance decides."""
    return yes if test else no


def _emit_rarely(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    test = context.cast(builder, args[0], signature.args[0], types.boolean)
    expect = cgutils.get_or_insert_function(
        builder.module, ir.FunctionType(test.type, [test.type] * 2), "llvm.expect.i1"
    )
    return builder.call(expect, [test, test.type(0)])


@primitive(lambda test: types.boolean, _emit_rarely)
def rarely(test: float) -> bool:
    """`bool(test)`, with a hint to keep what depends on it out of the hot path. There is no chance in it."""
    return bool(test)


class _Members(types.SimpleIteratorType):  # type: ignore[misc]
    def __init__(self, mask: Any) -> None:
        self.mask = set_type(mask)
        super().__init__(f"each({self.mask})", types.int64)


@register_model(_Members)
class _MembersModel(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _Members) -> None:
        super().__init__(manager, kind, [("left", types.EphemeralPointer(kind.mask))])


def _emit_each(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    iterator = context.make_helper(builder, signature.return_type)
    iterator.left = cgutils.alloca_once_value(builder, args[0])
    return iterator._getvalue()


@primitive(lambda mask: _Members(mask), _emit_each)
def each(mask: int) -> Iterator[int]:
    """The members of a set, lowest first."""
    return iter(members(mask))


def emit_take_lowest(builder: Any, left: Any, result: Any) -> Any:
    """One step of an iterator whose remaining members are stored at `left`."""
    mask = builder.load(left)
    result.set_valid(has_members(builder, mask))
    builder.store(_without_lowest(builder, mask), left)
    if is_vector(mask):
        return vector_sets.lowest(builder, mask)
    return builder.trunc(builder.cttz(mask, ir.IntType(1)(0)), WORD)


@lower_builtin("iternext", _Members)  # type: ignore[untyped-decorator]
@iternext_impl(RefType.UNTRACKED)  # type: ignore[untyped-decorator]
def _next_member(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    result.yield_(emit_take_lowest(builder, context.make_helper(builder, signature.args[0], args[0]).left, result))
