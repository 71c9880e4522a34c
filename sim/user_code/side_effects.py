"""Finding what would keep a user's code from doing the same twice."""

import dis
import inspect
from collections.abc import Iterator
from types import CodeType, FunctionType, ModuleType

import numpy as np

from simcards.sim.user_code import fingerprint


def _home_of(value: object) -> str:
    """The module that a value comes from."""
    if isinstance(value, ModuleType):
        return value.__name__
    if inspect.isbuiltin(value) and value.__self__ is not None:
        return type(value.__self__).__module__
    return str(getattr(value, "__module__", None) or "")


def sources_of_chance(function: FunctionType) -> Iterator[str]:
    """The names under which it takes random numbers from elsewhere."""
    for name, value in fingerprint.used_values(function).items():
        home = _home_of(value)
        from_numpy = home.startswith("numpy.random") or (name.endswith(".random") and value is np.random)
        if from_numpy or home in ("random", "secrets"):
            yield name


def writes_to_globals(function: FunctionType) -> Iterator[tuple[CodeType, dis.Instruction]]:
    """Assignments to a global or a nonlocal. Only playing finds changes to what a global holds."""
    for body in fingerprint.codes_in(function.__code__):
        for step in dis.get_instructions(body):
            to_outer = step.opname == "STORE_DEREF" and step.argval in function.__code__.co_freevars
            if to_outer or step.opname in ("STORE_GLOBAL", "DELETE_GLOBAL"):
                yield body, step
