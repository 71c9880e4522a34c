"""What the numbers in a game's code tell of it, before any hand is played."""

import ast
import functools
import math
import numbers
from collections.abc import Iterator

import numpy as np

from simcards.sim.kit.game_source import GameSource
from simcards.sim.kit.limits import HIGHEST_ANSWER, SMALL
from simcards.sim.user_code import contents, fingerprint, sources, trees

_MAKE_FRACTIONS = {"float", "Fraction", "Decimal", "mean", "fmean", "median", "sqrt", "truediv"}


def _nodes_in_play(game_source: GameSource) -> Iterator[ast.AST]:
    for function in game_source.functions_in_play:
        if tree := sources.tree_of(function, game_source.texts):
            yield from trees.nodes_in(tree)


def _numbers_in_play(game_source: GameSource) -> Iterator[object]:
    """Those in its functions, its constants and its options."""
    functions = game_source.functions_in_play
    held: list[object] = [option.tries for option in game_source.cls._plan.options.values()]
    held += game_source.constants.values()
    for function in functions:
        held += [code.co_consts for code in fingerprint.codes_in(function.__code__)]
        held += [*fingerprint.used_values(function).values(), function.__defaults__]
    names = {name for function in functions for name in fingerprint.words_in(function)}
    yield from contents.numbers_within(held, names)
    for value in contents.within(held, names):
        if isinstance(value, range) and value:
            yield max(value[0], value[-1])
        elif isinstance(value, np.ndarray) and value.size and value.dtype.kind in "iuf":
            yield value.max().item()


def may_score_fractions(game_source: GameSource) -> bool:
    """Whether it keeps a score, and has or makes any number that is not whole."""
    if not game_source.uses("score"):
        return False
    if any(
        not isinstance(one, numbers.Integral) and one not in (math.inf, -math.inf)
        for one in _numbers_in_play(game_source)
    ):
        return True
    names = {name for function in game_source.functions_in_play for name in fingerprint.words_in(function)}
    divides = any(isinstance(getattr(node, "op", None), ast.Div) for node in _nodes_in_play(game_source))
    return divides or bool(names & _MAKE_FRACTIONS)


@functools.lru_cache(maxsize=16)
def highest_action(game_source: GameSource) -> int:
    """The highest number that an agent has an action for. It gets the large ones only where the game names one."""
    deck = game_source.cls._heading.deck
    on_cards = [value for face in deck for value in (face.rank, *dict(face.attributes).values())]
    named = [*_numbers_in_play(game_source), *on_cards]
    return HIGHEST_ANSWER if any(isinstance(one, int) and one > SMALL for one in named) else SMALL
