"""Operations on whole rows of 16-bit counts, as vector instructions. Each has a twin in Python."""

from typing import Any

from llvmlite import ir
from numba import types

from simcards.sim.cards import FACES, CardSet, as_mask, members
from simcards.sim.native.fields import WORD
from simcards.sim.native.jit import primitive
from simcards.sim.native.structs import Ints

_LANE = ir.IntType(16)
_LANES = ir.VectorType(_LANE, FACES)
_FLAGS = ir.VectorType(ir.IntType(1), FACES)


def _spread(builder: Any, value: Any, lanes: Any) -> Any:
    first = builder.insert_element(lanes(None), builder.trunc(value, _LANE), WORD(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), lanes.count)(None))


def _emit_at_least(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    counts = builder.load(builder.bitcast(args[0], _LANES.as_pointer()), align=2)
    return builder.bitcast(builder.icmp_signed(">=", counts, _spread(builder, args[1], _LANES)), WORD)


@primitive(lambda counts, level: types.int64, _emit_at_least)
def at_least(counts: Ints, level: int) -> CardSet:
    """The faces whose count reaches `level`."""
    return as_mask(face for face in range(FACES) if counts[face] >= level)


def _emit_rule_out(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    counts = builder.bitcast(args[0], _LANES.as_pointer())
    ruled_out = builder.bitcast(args[1], _FLAGS)
    builder.store(builder.select(ruled_out, _LANES(None), builder.load(counts, align=2)), counts, align=2)
    return context.get_dummy_value()


@primitive(lambda counts, faces: types.none, _emit_rule_out)
def rule_out(counts: Ints, faces: CardSet) -> None:
    """Set the counts of these faces to 0."""
    for face in members(faces):
        counts[face] = 0
