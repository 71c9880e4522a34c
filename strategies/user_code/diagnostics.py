"""Telling a user what is wrong with his strategy or effect: traps in it, why it did not compile, where it failed."""

import dis
import traceback
from collections.abc import Mapping
from itertools import pairwise
from types import CodeType, FunctionType
from typing import Protocol

from simcards.sim.engine.game import Rules
from simcards.sim.support.errors import SimcardsError, warn
from simcards.sim.support.words import folded
from simcards.sim.user_code import fingerprint, side_effects
from simcards.strategies.returns import BadResult

_MENDS_FOR_CHANCE = {"strategy": "Use view.random() instead.", "effect": "Use table.random() instead."}
_MENDS_FOR_MEMORY = {
    "strategy": "Keep what it must remember in view.memory.",
    "effect": "Use only what the table shows.",
}


class UserCode(Protocol):
    @property
    def noun(self) -> str:
        """`strategy` or `effect`."""

    @property
    def name(self) -> str: ...

    @property
    def functions(self) -> Mapping[str, FunctionType]: ...


def subject(code: UserCode) -> str:
    return f"{code.noun} '{code.name}'"


def _is_text(step: dis.Instruction) -> bool:
    values = step.argval if isinstance(step.argval, (tuple, frozenset)) else [step.argval]
    return step.opname == "LOAD_CONST" and any(isinstance(value, str) for value in values)


def _refuse_text_comparisons(code: UserCode, body: CodeType) -> None:
    steps = list(dis.get_instructions(body))
    for field, constant, test in zip(steps, steps[1:], steps[2:], strict=False):
        compares = test.opname in ("COMPARE_OP", "CONTAINS_OP")
        if field.argval in ("rank", "suit") and _is_text(constant) and compares:
            raise SimcardsError(
                f"The {subject(code)} compares a {field.argval} with text in line "
                f"{test.positions and test.positions.lineno}, which is never equal. Ranks are numbers from "
                "1 (ace) to 13 (king), and suits from 0 to 3 (clubs, diamonds, hearts, spades). "
                'For a rank by its name, use rank_named("Skip").'
            )


def refuse_traps(code: UserCode, suits_are_numbers: bool = True) -> None:
    """Refuse code that would run, and give wrong or unrepeatable numbers."""
    for function in fingerprint.reached(code.functions.values()):
        for body, step in side_effects.writes_to_globals(function):
            raise SimcardsError(
                f"The {subject(code)} writes to the global '{step.argval}' in {_file_name(body)}, line "
                f"{step.positions and step.positions.lineno}, so its hands could not be repeated. "
                f"{_MENDS_FOR_MEMORY[code.noun]}"
            )
        for name in side_effects.sources_of_chance(function):
            raise SimcardsError(
                f"The {subject(code)} takes random numbers from {name}, so its hands could not be "
                f"repeated. {_MENDS_FOR_CHANCE[code.noun]}"
            )
        for body in fingerprint.codes_in(function.__code__) if suits_are_numbers else ():
            _refuse_text_comparisons(code, body)


def warn_of_unknown_ranks(code: UserCode, rules: Rules) -> None:
    """A misspelt name would otherwise just never match."""
    known = {folded(name) for name, _ in rules.cards.rank_spellings()}
    for function in fingerprint.reached(code.functions.values()):
        for method, argument in pairwise(dis.get_instructions(function)):
            name = function.__globals__.get(argument.argval) if argument.opname == "LOAD_GLOBAL" else argument.argval
            is_given = method.argval == "rank_named" and argument.opname in ("LOAD_CONST", "LOAD_GLOBAL")
            if is_given and isinstance(name, str) and folded(name) not in known:
                warn(f"The {subject(code)} asks for the rank '{name}', which {rules.name} lacks. No card will have it.")


def describe_failure(code: UserCode, error: BaseException) -> str:
    if isinstance(error, KeyboardInterrupt):  # it could not be raised through the engine
        raise error
    if isinstance(error, BadResult):
        return f"{error}."
    own_files = {function.__code__.co_filename for function in fingerprint.reached(code.functions.values())}
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename in own_files]
    place = f" in {frames[-1].filename}, line {frames[-1].lineno}" if frames else ""
    return f"{type(error).__name__}{place}: {error}"


def _file_name(code: CodeType) -> str:
    return code.co_filename.replace("\\", "/").rpartition("/")[2]
