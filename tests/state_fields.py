"""For the tests of hidden cards, which must say of each field of a state whether the seat to move may know it."""

import ctypes

from simcards.sim.native import fields
from simcards.sim.native.structs import ReadOnly, Struct


def scramble(structure, chance):
    ctypes.memmove(ctypes.addressof(structure), chance.randbytes(ctypes.sizeof(structure)), ctypes.sizeof(structure))


def _kind_of(layout):
    kind = layout.layout if isinstance(layout, fields.Link) else layout
    while issubclass(kind, ctypes.Array):
        kind = kind._type_
    return kind


def fields_outside(kind, named, path=""):
    """The paths of the fields that are not `named`, themselves or by what holds them. Rule tables are public."""
    for name, layout in fields.of(kind).items():
        inner = _kind_of(layout)
        if path + name in named or issubclass(inner, ReadOnly):
            continue
        if issubclass(inner, Struct) and any(other.startswith(f"{path}{name}.") for other in named):
            yield from fields_outside(inner, named, f"{path}{name}.")
        else:
            yield path + name


def under(path, names):
    return {f"{path}.{name}" for name in names.split()}


# Of every game's position.
PUBLIC_IN_A_POSITION = (
    "number_in_run match_number hand_number in_matches turn phase legal outcome winner turns leader smallest fewest "
    "lead_changes knocked_out only_winner steering.shuffles steering.done steering.plan steering.tries"
)
