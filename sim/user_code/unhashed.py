"""What a strategy relies on that its hash does not cover.

The hash covers plain data and plain helpers. All else is taken to be able to change unseen.
"""

import hashlib
import inspect
import uuid
from collections.abc import Iterable, Iterator
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from simcards.sim.user_code import fingerprint
from simcards.sim.user_code.in_full import Omissions
from simcards.sim.user_code.pickling import is_users_module

_SCALARS = (type(None), bool, int, float, str, bytes, range)
_STEADY_LIBRARIES = ("builtins", "math", "cmath", "operator", "_operator", "numpy", "simcards")
_THIS_PROCESS = uuid.uuid4().hex  # an object's id means nothing on a cluster's worker


def _is_plain_data(value: object) -> bool:
    if isinstance(value, (np.ndarray, np.generic)):
        return not value.dtype.hasobject
    if type(value) in (tuple, list, set, frozenset):
        assert isinstance(value, Iterable)
        return all(map(_is_plain_data, value))
    return type(value) in _SCALARS


def _is_from_steady_library(value: object) -> bool:
    if isinstance(value, np.ufunc):
        return True
    home = None
    if isinstance(value, ModuleType):
        home = value.__name__
    elif callable(value) and not inspect.ismethod(value):
        home = getattr(value, "__module__", None)
    return str(home).partition(".")[0] in _STEADY_LIBRARIES


def _unhashed(name: str, value: object, words: set[str], depth: int = 0) -> Iterator[tuple[str, object]]:
    """The parts of one global that the hash cannot vouch for. It looks into a module, but into no module in that."""
    if is_users_module(value) and depth < len(words):
        for word in sorted(words & vars(value).keys()):
            yield from _unhashed(f"{name}.{word}", vars(value)[word], words, depth + 1)
    elif not _is_from_steady_library(value):
        is_covered = depth <= 1 and (_is_plain_data(value) or fingerprint.is_helper(value))
        if not is_covered:
            yield name, value


def values_in(functions: Iterable[FunctionType]) -> list[tuple[str, object]]:
    found: list[tuple[str, object]] = []
    for function in fingerprint.reached(functions):
        words = fingerprint.words_in(function)
        defaults = [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
        for name, value in [*fingerprint.outer_values(function).items(), *(("a default", one) for one in defaults)]:
            found += _unhashed(name, value, words)
    return found


def covers_all(functions: Iterable[FunctionType]) -> bool:
    """Whether the hash does. Only then are their stored hands reused without playing them all again."""
    return not values_in(functions)


def stamp(functions: Iterable[FunctionType]) -> str:
    """Changes when one of those values is replaced or edited, so that code compiled with the old one is not reused."""
    reached = fingerprint.reached(functions)
    omissions = Omissions(reached, {}, ())
    values = [(name, id(value), omissions.spelled(value)) for name, value in values_in(reached)]
    return hashlib.sha256(repr([_THIS_PROCESS, values]).encode()).hexdigest()[:16] if values else ""


def _contents(value: Any) -> str:
    attributes = vars(value) if inspect.isclass(value) or inspect.isfunction(value) else {}
    own = {name: attribute for name, attribute in attributes.items() if not name.startswith("_")}
    return fingerprint.spelled([value, own])


def globals_now(functions: Iterable[FunctionType]) -> dict[tuple[FunctionType, str], str]:
    """What each global holds, by the function that uses it and its name there."""
    return {
        (function, name): _contents(value)
        for function in fingerprint.reached(functions)
        for name, value in fingerprint.used_values(function).items()
    }
