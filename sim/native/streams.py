"""Random streams: Wang Yi's wyrand generator, started from keys that are mixed as in SplitMix64."""

from typing import Any

from llvmlite import ir
from numba import types

from simcards.sim.native.bits import nth, size_of
from simcards.sim.native.fields import WORD
from simcards.sim.native.jit import kernel, primitive
from simcards.sim.native.structs import Struct, struct

_DOUBLE_WORD = ir.IntType(128)
_ALL = (1 << 64) - 1


def _signed(value: int) -> int:
    return ((value + (1 << 63)) & _ALL) - (1 << 63)


_STEP, _SALT = _signed(0x2D358DCCAA6C78A5), _signed(0x8BB84B93962EACC9)
_GOLDEN, _MIX_1, _MIX_2 = _signed(0x9E3779B97F4A7C15), _signed(0xBF58476D1CE4E5B9), _signed(0x94D049BB133111EB)


# Numba's own operators assume that signed integers never overflow; these wrap.
@primitive(lambda a, b: types.int64, lambda context, builder, signature, args: builder.add(*args))
def _plus(a: int, b: int) -> int:
    return _signed(a + b)


@primitive(lambda a, b: types.int64, lambda context, builder, signature, args: builder.mul(*args))
def _times(a: int, b: int) -> int:
    return _signed(a * b)


@primitive(lambda a, places: types.int64, lambda context, builder, signature, args: builder.lshr(*args))
def _shifted(a: int, places: int) -> int:
    return (a & _ALL) >> places


def _emit_product(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    product = builder.mul(builder.zext(args[0], _DOUBLE_WORD), builder.zext(args[1], _DOUBLE_WORD))
    halves = [builder.trunc(builder.lshr(product, _DOUBLE_WORD(64)), WORD), builder.trunc(product, WORD)]
    return context.make_tuple(builder, signature.return_type, halves)


@primitive(lambda a, b: types.UniTuple(types.int64, 2), _emit_product)
def _product(a: int, b: int) -> tuple[int, int]:
    """The high and the low word of the unsigned product."""
    product = (a & _ALL) * (b & _ALL)
    return _signed(product >> 64), _signed(product)


@struct
class Stream(Struct):
    counter: int


@kernel
def derive(key: int, index: int) -> int:
    """The `index`-th key under `key`."""
    mixed = _plus(key, _times(index + 1, _GOLDEN))
    mixed = _times(mixed ^ _shifted(mixed, 30), _MIX_1)
    mixed = _times(mixed ^ _shifted(mixed, 27), _MIX_2)
    return mixed ^ _shifted(mixed, 31)


@kernel
def next_word(stream: Stream) -> int:
    counter = _plus(stream.counter, _STEP)
    stream.counter = counter
    high, low = _product(counter, counter ^ _SALT)
    return high ^ low


@kernel
def below(stream: Stream, count: int) -> int:
    """One of 0 to `count - 1`. The bias, under `count` in 2**64, is beyond any run's reach."""
    return _product(next_word(stream), count)[0]


@kernel
def fraction(stream: Stream) -> float:
    """Uniform from 0 up to, but not including, 1."""
    return _shifted(next_word(stream), 11) * 2.0**-53


@kernel
def happens(stream: Stream, chance: float) -> bool:
    """An impossible event takes nothing from the stream, so a rule that cannot act changes no hand."""
    return chance > 0.0 and fraction(stream) < chance


@kernel
def pick(stream: Stream, mask: int) -> int:
    """A random member of a set that is not empty."""
    return nth(mask, below(stream, size_of(mask)))
