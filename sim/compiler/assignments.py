"""Giving a value to a target: a name, an attribute, an item, or several of these."""

import ast

from simcards.sim.compiler import generators, variables
from simcards.sim.compiler.attributes import set_attribute
from simcards.sim.compiler.flow import split
from simcards.sim.compiler.library import sequences
from simcards.sim.compiler.obstacles import Unsupported
from simcards.sim.compiler.stages import call, evaluate
from simcards.sim.compiler.subscripts import get_item, new_list, set_item
from simcards.sim.compiler.types import Tuple
from simcards.sim.compiler.values import NOT_KNOWN, Value, flag, tuple_of, whole
from simcards.sim.compiler.writer import CodeOrigin, Writer


def set_name(writer: Writer, name: str, value: Value) -> None:
    variable = variables.find(writer.frame, name)
    if not variable:
        raise Unsupported(f"{name} is set, but belongs to the file", "Keep what must last in a Number or in the memory")
    if writer.frame.origin is not CodeOrigin.LIBRARY:
        generators.share(value.type)
    variables.assign(writer, variable, value)


def unpacked(writer: Writer, iterable: Value, count: int, star: int | None) -> list[Value]:
    """For so many targets, of which the one at `star` takes the rest."""
    before = count if star is None else star
    after = 0 if star is None else count - star - 1

    def of_one(value: Value) -> Value:
        if isinstance(value.type, Tuple):
            items = value.parts
            if len(items) < before + after or (star is None and len(items) > count):
                writer.fail()
            middle = [] if star is None else [new_list(writer, items[before : len(items) - after], "rest")]
            return tuple_of([*items[:before], *middle, *items[len(items) - after :]])
        row = call(writer, sequences.to_unpack, value, whole(before + after), flag(star is not None))
        middle = [] if star is None else [call(writer, sequences.middle_of, row, whole(before), whole(after))]
        first = [get_item(writer, row, whole(place)) for place in range(before)]
        return tuple_of([*first, *middle, *(get_item(writer, row, whole(place)) for place in range(-after, 0))])

    try:
        return split(writer, iterable, of_one).parts
    except Unsupported as refusal:
        writer.note(refusal)
        return [NOT_KNOWN] * count


def assign(writer: Writer, target: ast.expr, value: Value) -> None:
    match target:
        case ast.Name():
            set_name(writer, target.id, value)
        case ast.Attribute():
            set_attribute(writer, evaluate(writer, target.value), target.attr, value)
        case ast.Subscript():
            set_item(writer, evaluate(writer, target.value), evaluate(writer, target.slice), value)
        case ast.Starred():
            assign(writer, target.value, value)
        case ast.Tuple() | ast.List():
            stars = [place for place, one in enumerate(target.elts) if isinstance(one, ast.Starred)]
            items = unpacked(writer, value, len(target.elts), stars[0] if stars else None)
            for one, item in zip(target.elts, items, strict=True):
                assign(writer, one, item)
