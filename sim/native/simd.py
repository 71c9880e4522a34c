"""Operations on whole rows of small counts, as vector instructions. Each runs in Python too."""

import ctypes
from typing import Any

from llvmlite import ir
from numba import types

from simcards.sim.native.fields import WORD, tag
from simcards.sim.native.jit import primitive
from simcards.sim.native.structs import Ints
from simcards.sim.native.wide import SET_TYPES, SETS
from simcards.sim.support.masks import as_mask, members

_LANE = ir.IntType(16)


def _set_type(counts: Any) -> Any:
    """That of a set of the faces of this row."""
    length = counts.layout._length_
    return types.int64 if length == WORD.width else SET_TYPES[SETS[length if length in SETS else min(SETS)]]


def _lanes(counts: Any) -> Any:
    return ir.VectorType(_LANE, getattr(_set_type(counts), "bits", WORD.width))


def _spread(builder: Any, value: Any, lanes: Any) -> Any:
    first = builder.insert_element(lanes(None), builder.trunc(value, _LANE), WORD(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), lanes.count)(None))


def _emit_at_least(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    lanes = _lanes(signature.args[0])
    counts = builder.load(builder.bitcast(args[0], lanes.as_pointer()), align=2)
    reached = builder.icmp_signed(">=", counts, _spread(builder, args[1], lanes))
    return builder.bitcast(reached, context.get_value_type(signature.return_type))


@primitive(lambda counts, level: _set_type(counts), _emit_at_least)
def at_least(counts: Ints, level: int) -> int:
    """The faces whose count reaches `level`."""
    return as_mask(
        face
        for face in range(len(counts) if len(counts) in SETS else min(len(counts), min(SETS)))
        if counts[face] >= level
    )


def _emit_rule_out(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    lanes = _lanes(signature.args[0])
    counts = builder.bitcast(args[0], lanes.as_pointer())
    faces = context.cast(builder, args[1], signature.args[1], _set_type(signature.args[0]))
    ruled_out = builder.bitcast(faces, ir.VectorType(ir.IntType(1), lanes.count))
    builder.store(builder.select(ruled_out, lanes(None), builder.load(counts, align=2)), counts, align=2)
    return context.get_dummy_value()


@primitive(lambda counts, faces: types.none, _emit_rule_out)
def rule_out(counts: Ints, faces: int) -> None:
    """Set the counts of these faces to 0."""
    for face in members(faces):
        counts[face] = 0


def _emit_move_four(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    four, field = ir.VectorType(_LANE, 4), signature.args[1].field
    first = builder.mul(args[0], WORD(_LANE.width // 8))
    source, *targets = (builder.bitcast(builder.gep(row, [first]), four.as_pointer()) for row in args[1:])
    moved = builder.load(source, align=2)
    accesses = [moved, builder.store(four(None), source, align=2)]
    for target in targets:
        before = builder.load(target, align=2)
        accesses += [before, builder.store(builder.add(before, moved), target, align=2)]
    for access in accesses:
        tag(builder, access, field)
    return context.get_dummy_value()


@primitive(lambda first, source, target, other: types.none if source == target == other else None, _emit_move_four)
def move_four(first: int, source: Ints, target: Ints, other: Ints) -> None:
    """Take the four counts from `first` on out of one row, and add them to two others of the same field."""
    for face in range(first, first + 4):
        target[face] += source[face]
        other[face] += source[face]
        source[face] = 0


def _read(builder: Any, row: Any, kind: Any) -> Any:
    """A whole row of 8-bit or 16-bit counts, as the latter."""
    length, bits = kind.layout._length_, 8 * ctypes.sizeof(kind.layout._type_)
    counts = builder.load(builder.bitcast(row, ir.VectorType(ir.IntType(bits), length).as_pointer()), align=1)
    tag(builder, counts, kind.field)
    return builder.sext(counts, ir.VectorType(_LANE, length))


def _write(builder: Any, row: Any, kind: Any, values: Any) -> None:
    tag(builder, builder.store(values, builder.bitcast(row, values.type.as_pointer()), align=1), kind.field)


def _write_the_lower(builder: Any, row: Any, kind: Any, one: Any, other: Any) -> None:
    """Into a row of 8-bit counts."""
    lower = builder.select(builder.icmp_signed("<", one, other), one, other)
    _write(builder, row, kind, builder.trunc(lower, ir.VectorType(ir.IntType(8), lower.type.count)))


def _sums_of_fours(builder: Any, counts: Any) -> Any:
    for _ in range(2):
        places = ir.VectorType(ir.IntType(32), counts.type.count // 2)
        halves = (places(list(range(first, counts.type.count, 2))) for first in range(2))
        counts = builder.add(*[builder.shuffle_vector(counts, counts, half) for half in halves])
    return counts


def _emit_add_by_rank(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    target, by_rank, by_face = (_read(builder, args[place], signature.args[place]) for place in range(3))
    total = builder.add(builder.add(target, by_rank), _sums_of_fours(builder, by_face))
    _write_the_lower(builder, args[0], signature.args[0], total, _spread(builder, args[3], total.type))
    return context.get_dummy_value()


@primitive(lambda target, by_rank, by_face, copies: types.none, _emit_add_by_rank)
def add_by_rank(target: Ints, by_rank: Ints, by_face: Ints, copies: int) -> None:
    """Add two rows to one of 8-bit counts by rank, none of which rises above `copies`."""
    for rank in range(len(target)):
        target[rank] = min(target[rank] + by_rank[rank] + sum(by_face[4 * rank + suit] for suit in range(4)), copies)


def _emit_limit_by_rank(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    target, held = (_read(builder, args[place], signature.args[place]) for place in range(2))
    left = builder.sub(_spread(builder, args[2], target.type), _sums_of_fours(builder, held))
    _write_the_lower(builder, args[0], signature.args[0], target, left)
    return context.get_dummy_value()


@primitive(lambda target, held, copies: types.none, _emit_limit_by_rank)
def limit_by_rank(target: Ints, held: Ints, copies: int) -> None:
    """Lower such counts to the copies of each rank that are not among those `held`, which are by face."""
    for rank in range(len(target)):
        target[rank] = min(target[rank], copies - sum(held[4 * rank + suit] for suit in range(4)))


def _emit_copy_as_floats(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    counts = _read(builder, args[1], signature.args[1])
    floats = builder.sitofp(counts, ir.VectorType(ir.FloatType(), counts.type.count))
    _write(builder, args[0], signature.args[0], floats)
    return context.get_dummy_value()


@primitive(lambda target, source: types.none, _emit_copy_as_floats)
def copy_as_floats(target: Ints, source: Ints) -> None:
    """Onto a row of 32-bit floats that is as long."""
    for place in range(len(target)):
        target[place] = source[place]
