"""Finding a member of a value's class. Those of lists, tuples, words and arrays are in the library."""

import inspect
from typing import Any

import numpy as np

from simcards.sim.compiler.library import arrays, records, scalars, sequences, texts
from simcards.sim.compiler.types import Member, Record, Static, Type

MISSING: Any = object()
_IN_THE_LIBRARY = {
    int: scalars.IntMethods,
    float: scalars.FloatMethods,
    list: sequences.ListMethods,
    tuple: sequences.TupleMethods,
    str: texts.WordMethods,
    np.ndarray: arrays.ArrayMethods,
}


def _classes(held: Type) -> list[type]:
    if isinstance(held, Record):
        return list(held.cls.__mro__)
    if isinstance(held, (Static, Member)):
        return list(held.python.__mro__)
    ours = [found for cls in held.python.__mro__ for found in _IN_THE_LIBRARY.get(cls, object).__mro__]
    return [*held.python.__mro__[:1], *ours] if hasattr(held.python, "_fields") else ours


def member_of(held: Type, name: str, after: type | None = None) -> Any:
    """As it stands in its class. With `after`, it is looked for as by `super`."""
    classes = _classes(held)
    for cls in classes[classes.index(after) + 1 :] if after else classes:
        if name in vars(cls) and cls is not object:
            return vars(cls)[name]
    return MISSING


def is_written_by_dataclass(member: object) -> bool:
    return inspect.isfunction(member) and "__create_fn__" in inspect.unwrap(member).__code__.co_qualname


def special(held: Type, name: str) -> Any:
    """A method such as `__len__`, if there is one that can be compiled."""
    member = member_of(held, name)
    if is_written_by_dataclass(member):
        member = vars(records.DataclassMethods).get(name)
    return member if inspect.isfunction(member) else None


def is_in_python(held: Type, name: str) -> bool:
    """Whether Python would find it, so that its absence is an obstacle and no error."""
    return any(vars(cls).get(name) is not None for cls in held.python.__mro__[:-1])
