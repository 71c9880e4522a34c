"""The engine's wide sets, held as `native/wide.py` holds them: 128 bits as one number, and more as a vector."""

from simcards.sim.compiler import types
from simcards.sim.compiler.types import Type
from simcards.sim.compiler.values import Value
from simcards.sim.compiler.writer import Writer


def as_number(writer: Writer, members: Value) -> str:
    """With its type in front."""
    (slot,), number = members.type.slots, f"i{types.bits_in(members.type)}"
    return f"{number} {writer.get(f'bitcast {slot} {members.slot} to {number}')}"


def _from_number(writer: Writer, number: str, wanted: Type) -> Value:
    return Value(wanted, (writer.get(f"bitcast i{types.bits_in(wanted)} {number} to {wanted.slots[0]}"),))


def widened(writer: Writer, members: Value, wanted: Type) -> Value:
    """Of a narrower set, or of a whole number."""
    if members.type == wanted:
        return members
    return _from_number(writer, writer.get(f"sext {as_number(writer, members)} to i{types.bits_in(wanted)}"), wanted)


def combined(writer: Writer, instruction: str, one: Value, other: Value) -> Value:
    widest = max(one.type, other.type, key=types.bits_in)
    left, right = (widened(writer, side, widest).slot for side in (one, other))
    return Value(widest, (writer.get(f"{instruction} {widest.slots[0]} {left}, {right}"),))


def complement(writer: Writer, members: Value) -> Value:
    return combined(writer, "xor", members, _from_number(writer, "-1", members.type))


def is_filled(writer: Writer, members: Value) -> str:
    (slot,), words = members.type.slots, types.bits_in(members.type) // 64
    if not slot.startswith("<"):
        return writer.get(f"icmp ne {slot} {members.slot}, 0")
    are_filled = writer.get(f"icmp ne {slot} {members.slot}, zeroinitializer")
    return writer.get(f"icmp ne i{words} {writer.get(f'bitcast <{words} x i1> {are_filled} to i{words}')}, 0")
