"""What is wrong with a user's strategy or effect: what lint finds, why it did not compile, where it failed."""

import ast
import traceback
from collections.abc import Iterator, Mapping
from types import FunctionType
from typing import Protocol

from simcards.sim.engine.game import Rules
from simcards.sim.support.errors import SimcardsError, warn
from simcards.sim.support.words import folded
from simcards.sim.user_code import fingerprint, side_effects, sources, trees
from simcards.strategies.user_code.returns import BadResult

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


def _refuse_text_comparisons(code: UserCode, function: FunctionType, texts: sources.Texts) -> None:
    for name, value, line in side_effects.comparisons_in(function, texts):
        if name in ("rank", "suit") and isinstance(value, str):
            raise SimcardsError(
                f"{side_effects.place_of(function, line)}: the {subject(code)} compares a {name} with text, which is "
                "never equal. Ranks are numbers from 1 (ace) to 13 (king), and suits from 0 to 3 (clubs, diamonds, "
                'hearts, spades). For a rank by its name, use rank_named("Skip").'
            )


def lint(code: UserCode, suits_are_numbers: bool = True) -> None:
    """Refuse code that would run, and give wrong or unrepeatable numbers."""
    functions = fingerprint.reached(code.functions.values())
    texts = sources.texts_of(functions)
    mends = _MENDS_FOR_CHANCE[code.noun], _MENDS_FOR_MEMORY[code.noun]
    advice = side_effects.RefusalWords(f"the {subject(code)}", *mends)
    side_effects.refuse_unrepeatable(functions, texts, advice)
    for function in functions if suits_are_numbers else ():
        _refuse_text_comparisons(code, function, texts)


def _ranks_named_in(function: FunctionType) -> Iterator[object]:
    tree = trees.tree_at_hand(function.__code__)
    for node in trees.nodes_in(tree) if tree else ():
        match node:
            case ast.Call(ast.Attribute(_, "rank_named"), [ast.Constant(name)]):
                yield name
            case ast.Call(ast.Attribute(_, "rank_named"), [ast.Name(variable)]):
                yield fingerprint.outer_values(function).get(variable)


def warn_of_unknown_ranks(code: UserCode, rules: Rules) -> None:
    """A misspelt name would otherwise just never match."""
    known = {folded(name) for name, _ in rules.cards.rank_spellings()}
    for function in fingerprint.reached(code.functions.values()):
        for name in _ranks_named_in(function):
            if isinstance(name, str) and folded(name) not in known:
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
