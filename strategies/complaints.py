"""Telling a user what is wrong with his strategy: traps in its code, why it did not compile, and where it failed."""

import dis
import inspect
import traceback
from types import CodeType, FunctionType, ModuleType

import numpy as np

from simcards.sim.errors import SimcardsError, warn
from simcards.sim.native import messages
from simcards.strategies import fingerprint
from simcards.strategies.definition import Definition
from simcards.strategies.returns import BadResult


def _home_of(value: object) -> str:
    """The module that a value comes from."""
    if isinstance(value, ModuleType):
        return value.__name__
    if inspect.isbuiltin(value) and value.__self__ is not None:
        return type(value.__self__).__module__
    return str(getattr(value, "__module__", None) or "")


def _is_random(name: str, value: object) -> bool:
    home = _home_of(value)
    from_numpy = home.startswith("numpy.random") or (name.endswith(".random") and value is np.random)
    return from_numpy or home in ("random", "secrets")


def _is_text(step: dis.Instruction) -> bool:
    values = step.argval if isinstance(step.argval, (tuple, frozenset)) else [step.argval]
    return step.opname == "LOAD_CONST" and any(isinstance(value, str) for value in values)


def _refuse_text_comparisons(name: str, code: CodeType) -> None:
    steps = list(dis.get_instructions(code))
    for field, constant, test in zip(steps, steps[1:], steps[2:], strict=False):
        compares = test.opname in ("COMPARE_OP", "CONTAINS_OP")
        if field.argval in ("rank", "suit") and _is_text(constant) and compares:
            raise SimcardsError(
                f"The strategy '{name}' compares a {field.argval} with text in line "
                f"{test.positions and test.positions.lineno}, which is never equal. Ranks are numbers from "
                "1 (ace) to 13 (king), and suits from 0 to 3 (clubs, diamonds, hearts, spades)."
            )


def _refuse_writes(name: str, function: FunctionType) -> None:
    """Assignments to a global or a nonlocal. The trial finds changes to what a global holds."""
    for code in fingerprint.codes_in(function.__code__):
        for step in dis.get_instructions(code):
            to_outer = step.opname == "STORE_DEREF" and step.argval in function.__code__.co_freevars
            if to_outer or step.opname in ("STORE_GLOBAL", "DELETE_GLOBAL"):
                raise SimcardsError(
                    f"The strategy '{name}' writes to the global '{step.argval}' in {_file_name(code)}, line "
                    f"{step.positions and step.positions.lineno}, so its hands could not be repeated. "
                    "Keep what it must remember in view.memory."
                )


def refuse_traps(definition: Definition) -> None:
    """Refuse code that would run, and give wrong or unrepeatable numbers."""
    for function in fingerprint.reached(definition.functions.values()):
        _refuse_writes(definition.name, function)
        for name, value in fingerprint.used_values(function).items():
            if _is_random(name, value):
                raise SimcardsError(
                    f"The strategy '{definition.name}' takes random numbers from {name}, so its hands could not be "
                    "repeated. Use view.random() instead."
                )
        for code in fingerprint.codes_in(function.__code__):
            _refuse_text_comparisons(definition.name, code)


def describe_failure(definition: Definition, error: BaseException) -> str:
    if isinstance(error, BadResult):
        return f"{error}."
    own_files = {function.__code__.co_filename for function in fingerprint.reached(definition.functions.values())}
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename in own_files]
    place = f" in {frames[-1].filename}, line {frames[-1].lineno}" if frames else ""
    return f"{type(error).__name__}{place}: {error}"


def _file_name(code: CodeType) -> str:
    return code.co_filename.replace("\\", "/").rpartition("/")[2]


def _place_in(definition: Definition, error: Exception) -> str:
    """The first of the user's own lines that Numba's message names, or else where his strategy begins."""
    codes = [function.__code__ for function in fingerprint.reached(definition.functions.values())]
    own_files = set(map(_file_name, codes))
    for file, line in messages.places_in(error):
        if file in own_files:
            return f"{file}, line {line}"
    return f"{_file_name(codes[0])}, line {codes[0].co_firstlineno}"


def warn_of_python(definition: Definition, error: Exception) -> None:
    warn(
        f"Numba cannot compile the strategy '{definition.name}' "
        f"({_place_in(definition, error)}: {messages.reason_in(error)}). "
        "It runs in Python instead, with the same results, but on one core and about 300 times slower."
    )
