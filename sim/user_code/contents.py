"""What code can get at through a value: the items of a container, the attributes of an object, a wrapped function."""

import enum
import functools
import numbers
import sys
from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Iterator
from types import FunctionType, MappingProxyType, MethodType, SimpleNamespace
from typing import Any, TypeGuard

import numpy as np

from simcards.sim.user_code.pickling import CACHED_FUNCTION, LIBRARIES, is_users_module

ANNOTATING = ("__annotate__", "__annotate_func__")  # from 3.14 on, Python adds such a function to a class
_SCALARS = frozenset({type(None), bool, int, float, bytes})
_NOT_THE_USERS = (*LIBRARIES, "<frozen", "<string>")  # the last is where dataclasses write their methods


def is_own_class(value: object) -> TypeGuard[type]:
    """Whether this is a class of the user's, and not a library's."""
    if not isinstance(value, type):
        return False
    home = str(value.__module__)
    if home.partition(".")[0] == "simcards":
        return home.rpartition(".")[0] == "simcards.sim.games"
    return home == "__main__" or home not in sys.modules or is_users_module(sys.modules[home])


def _is_special_method(name: str, member: object) -> bool:
    """One that the user wrote, and that Python calls without its name being written."""
    function = getattr(member, "__func__", member)
    is_special = name.startswith("_") and name.endswith("_") and name not in ANNOTATING
    is_written = isinstance(function, FunctionType) and not function.__code__.co_filename.startswith(_NOT_THE_USERS)
    return is_special and is_written


def members_of(cls: type, names: Collection[str]) -> Iterator[tuple[str, object]]:
    """Those that code with these names can use, with those that they override."""
    for parent in filter(is_own_class, cls.__mro__):
        for name, member in sorted(vars(parent).items()):
            if _is_special_method(name, member) or (name in names and not name.startswith("__")):
                yield name, member


def attributes_of(value: object) -> dict[str, Any]:
    """Of an instance."""
    if isinstance(value, enum.Enum):
        own = {name: attribute for name, attribute in vars(value).items() if not name.startswith("_")}
        return {"value": value._value_, **own}
    slots = (name for parent in type(value).__mro__ for name in vars(parent).get("__slots__", ()))
    filled = {name: getattr(value, name) for name in slots if not name.startswith("__") and hasattr(value, name)}
    return filled | getattr(value, "__dict__", {})


def wrapped_by(value: object) -> list[object]:
    """The functions that it calls, and the arguments that it adds."""
    if isinstance(value, (CACHED_FUNCTION, staticmethod, classmethod)):
        return [value.__wrapped__]
    if isinstance(value, MethodType):
        return [value.__func__, value.__self__]
    if isinstance(value, functools.partial):
        return [value.func, value.args, value.keywords]
    if isinstance(value, functools.cached_property):
        return [value.func]
    if isinstance(value, property):
        return [value.fget, value.fset]
    if callable(value) and hasattr(value, "py_func"):
        return [value.py_func]
    return []


def _directly_in(value: object, names: Collection[str]) -> Iterator[object]:
    yield from wrapped_by(value)
    if isinstance(value, (tuple, list, deque, set, frozenset)):
        yield from value
    if isinstance(value, (dict, MappingProxyType)):
        yield from (*value.keys(), *value.values())
    if isinstance(value, np.ndarray) and value.dtype.kind in "OU":
        yield from value.ravel().tolist()
    if isinstance(value, defaultdict):
        yield value.default_factory
    if is_users_module(value):
        yield from (vars(value)[name] for name in sorted(vars(value).keys() & names))
    if is_own_class(value):
        yield from value if issubclass(value, enum.Enum) else ()
        yield from (member for _, member in members_of(value, names))
    if is_own_class(type(value)) or isinstance(value, SimpleNamespace):
        yield from (type(value), *attributes_of(value).values())


def within(values: Iterable[object], names: Collection[str]) -> list[object]:
    """These values and all that they hold, as far as code with these names can get. Numbers are left out."""
    found: dict[int, object] = {}
    waiting = deque(values)
    while waiting:
        value = waiting.popleft()
        if type(value) not in _SCALARS and id(value) not in found:
            found[id(value)] = value
            waiting += _directly_in(value, names)
    return list(found.values())


def numbers_within(values: list[object], names: Collection[str]) -> Iterator[object]:
    """Those that `within` leaves out."""
    for holder in within([values], names):
        yield from (value for value in _directly_in(holder, names) if isinstance(value, numbers.Number))
