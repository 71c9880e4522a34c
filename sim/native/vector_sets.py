"""The LLVM instructions for a set of many words, which is held as a vector of them. `bits.py` says what each does."""

from typing import Any

from llvmlite import ir
from numba.core import cgutils

_WORD, _INDEX, _FLAG = ir.IntType(64), ir.IntType(32), ir.IntType(1)
_SHIFT_TO_WORD = _WORD(6)
_LAST_BIT = _WORD(_WORD.width - 1)


def vector_of(bits: int) -> Any:
    return ir.VectorType(_WORD, bits // _WORD.width)


def is_vector(value: Any) -> bool:
    return isinstance(value.type, ir.VectorType)


def _picked(builder: Any, one: Any, other: Any, places: list[int]) -> Any:
    return builder.shuffle_vector(one, other, ir.VectorType(_INDEX, len(places))(places))


def spread(builder: Any, word: Any, kind: Any) -> Any:
    first = builder.insert_element(kind(None), word, _WORD(0))
    return _picked(builder, first, first, [0] * kind.count)


def _word_numbers(kind: Any) -> Any:
    return kind(list(range(kind.count)))


def resized(builder: Any, members: Any, wanted: Any) -> Any:
    """Cut off, or filled up with its sign. Either type may also be a number of 128 bits."""
    if members.type == wanted:
        return members
    words = members if is_vector(members) else builder.bitcast(members, vector_of(members.type.width))
    given = words.type.count
    count = wanted.count if isinstance(wanted, ir.VectorType) else wanted.width // _WORD.width
    signs = builder.ashr(words, words.type(_LAST_BIT.constant))
    places = [place if place < given else 2 * given - 1 for place in range(count)]
    return builder.bitcast(_picked(builder, words, signs, places), wanted)


def _filled_words(builder: Any, members: Any) -> Any:
    """A number with a bit for each word that is not empty."""
    are_filled = builder.icmp_unsigned("!=", members, members.type(None))
    return builder.zext(builder.bitcast(are_filled, ir.IntType(members.type.count)), _WORD)


def has_members(builder: Any, members: Any) -> Any:
    """Of a set of any width."""
    flags = _filled_words(builder, members) if is_vector(members) else members
    return builder.icmp_unsigned("!=", flags, flags.type(0))


def _word_at(builder: Any, members: Any, place: Any) -> Any:
    return builder.extract_element(members, builder.and_(place, _WORD(members.type.count - 1)))


def has(builder: Any, members: Any, member: Any) -> Any:
    word = _word_at(builder, members, builder.lshr(member, _SHIFT_TO_WORD))
    return builder.trunc(builder.lshr(word, builder.and_(member, _LAST_BIT)), _FLAG)


def _in_word(builder: Any, kind: Any, place: Any, inside: Any, outside: Any) -> Any:
    is_there = builder.icmp_unsigned("==", _word_numbers(kind), spread(builder, place, kind))
    return builder.select(is_there, inside, outside)


def only(builder: Any, kind: Any, bit: Any, member: Any) -> Any:
    """`bit` is a word that is 1, or 0 for the empty set."""
    shifted = spread(builder, builder.shl(bit, builder.and_(member, _LAST_BIT)), kind)
    return _in_word(builder, kind, builder.lshr(member, _SHIFT_TO_WORD), shifted, kind(None))


def below(builder: Any, kind: Any, count: Any) -> Any:
    place = builder.lshr(count, _SHIFT_TO_WORD)
    is_full = builder.icmp_unsigned("<", _word_numbers(kind), spread(builder, place, kind))
    in_part = builder.sub(builder.shl(_WORD(1), builder.and_(count, _LAST_BIT)), _WORD(1))
    return _in_word(builder, kind, place, spread(builder, in_part, kind), builder.sext(is_full, kind))


def _call(builder: Any, name: str, returns: Any, vector: Any) -> Any:
    kind = ir.FunctionType(returns, [vector.type])
    function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}.v{vector.type.count}i64")
    return builder.call(function, [vector])


def size_of(builder: Any, members: Any) -> Any:
    return _call(builder, "vector.reduce.add", _WORD, _call(builder, "ctpop", members.type, members))


def member_in(builder: Any, place: Any, bit: Any) -> Any:
    return builder.add(builder.shl(place, _SHIFT_TO_WORD), bit)


def _first_filled(builder: Any, members: Any) -> Any:
    return builder.cttz(_filled_words(builder, members), _FLAG(0))


def lowest(builder: Any, members: Any) -> Any:
    place = _first_filled(builder, members)
    return member_in(builder, place, builder.cttz(_word_at(builder, members, place), _FLAG(0)))


def highest(builder: Any, members: Any) -> Any:
    place = builder.sub(_LAST_BIT, builder.ctlz(_filled_words(builder, members), _FLAG(0)))
    bit = builder.sub(_LAST_BIT, builder.ctlz(_word_at(builder, members, place), _FLAG(0)))
    return member_in(builder, place, bit)


def without_lowest(builder: Any, members: Any) -> Any:
    each_without = builder.and_(members, builder.sub(members, members.type(1)))
    filled = builder.trunc(_filled_words(builder, members), ir.IntType(members.type.count))
    first_filled = builder.and_(filled, builder.neg(filled))
    is_first = builder.bitcast(first_filled, ir.VectorType(_FLAG, members.type.count))
    return builder.select(is_first, each_without, members)


def word_of_nth(builder: Any, members: Any, skipped: Any) -> tuple[Any, Any, Any]:
    """The place of the word that holds that member, the word, and how many of its members are to be skipped."""
    sizes = _call(builder, "ctpop", members.type, members)
    place, passed, up_to_here = _WORD(0), _WORD(0), _WORD(0)
    for word in range(members.type.count - 1):
        up_to_here = builder.add(up_to_here, builder.extract_element(sizes, _WORD(word)))
        lies_beyond = builder.icmp_signed(">=", skipped, up_to_here)
        place = builder.add(place, builder.zext(lies_beyond, _WORD))
        passed = builder.select(lies_beyond, up_to_here, passed)
    return place, _word_at(builder, members, place), builder.sub(skipped, passed)
