"""Structs in several sizes. One is declared for sets of 128 bits, and `resized` gives its like for wider ones.

A kernel is compiled for each size that it is called with, so it must not name a size: it asks a row for its length,
and makes further structs with the functions below.
"""

import ctypes
import functools
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from simcards.sim.native import fields
from simcards.sim.native.fields import Link
from simcards.sim.native.jit import primitive
from simcards.sim.native.structs import Struct, emit_unfilled, row
from simcards.sim.native.wide import SETS, WideSet

Item = TypeVar("Item")
SIZES = tuple(SETS)  # in bits


@dataclass(frozen=True)
class Growing:
    """A length: so many times the bits of a set, and some more."""

    times: int = 1
    plus: int = 0
    larger_item: Any = None  # that takes the place of the row's own, in any size but the smallest


@functools.cache
def growing_row(item: Any, length: Growing, bits: int = WideSet.bits) -> Any:
    """As `row`, for a length that grows with the size."""
    plain = row(item, length.times * bits + length.plus)
    members = {"_type_": item, "_length_": plain._length_, "_growing_": length}
    return type(f"{plain.__name__}_growing", (plain,), members)


def bits_of(layout: type) -> int:
    return getattr(layout, "_bits_", WideSet.bits)


def _resized_struct(kind: Any, bits: int) -> Any:
    (base,) = kind.__bases__
    own = {name: field for name, field in fields.of(kind).items() if field is not fields.of(base).get(name)}
    layouts = {name: field.layout if isinstance(field, Link) else field for name, field in own.items()}
    if all(resized(layout, bits) is layout for layout in layouts.values()):
        return kind
    larger = type(f"{kind.__name__}{bits}", (base,), {"__module__": kind.__module__, "_bits_": bits})
    declared = {name: resized(layout, bits) for name, layout in layouts.items()}
    fields.lay_out(larger, {name: Link(it) if isinstance(own[name], Link) else it for name, it in declared.items()})
    setattr(sys.modules[kind.__module__], larger.__name__, larger)  # where pickle looks for it
    return larger


@functools.cache
def resized(layout: Any, bits: int) -> Any:
    """A struct keeps the fields and methods of its base, but not its own methods."""
    if bits == WideSet.bits:
        return layout
    if layout is WideSet:
        return SETS[bits]
    if hasattr(layout, "_growing_"):
        return growing_row(layout._growing_.larger_item or resized(layout._type_, bits), layout._growing_, bits)
    if issubclass(layout, ctypes.Array):
        return row(resized(layout._type_, bits), layout._length_)
    return _resized_struct(layout, bits) if issubclass(layout, Struct) else layout


def _sizes_of(kind: type) -> Callable[[type], Any]:
    """All are made at once, since cached code names them."""
    by_bits = {bits: resized(kind, bits) for bits in SIZES}
    return lambda sample: by_bits[bits_of(sample)]


def unfilled_to_suit(kind: type[Item]) -> Callable[[Struct], Item]:
    """A function that makes such a struct on the stack, in the size of its argument, and does not clear it."""
    suiting = _sizes_of(kind)

    @primitive(lambda sample: fields.numba_type(suiting(sample.layout)), emit_unfilled, on_the_stack=True)
    def make(sample: Struct) -> Any:
        return suiting(type(sample))()

    return make


def at_address_to_suit(kind: type[Item]) -> Callable[[Struct, int], Item]:
    """A function that gives the struct that lies at an address, in the size of its first argument."""
    suiting = _sizes_of(kind)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.inttoptr(args[1], args[0].type)

    @primitive(lambda sample, address: fields.numba_type(suiting(sample.layout)), emit)
    def find(sample: Struct, address: int) -> Any:
        return suiting(type(sample)).from_address(address)

    return find
