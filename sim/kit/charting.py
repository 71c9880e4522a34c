"""What a chart may look at in a game of the kit, and the choices that it covers."""

import functools
import inspect
from types import FunctionType

from simcards.sim.engine.charting import A_NUMBER, A_WORD, KINDS, MOST_OPTIONS, YES_OR_NO, Charting, OfAView, Offer
from simcards.sim.kit.decisions import ASKED_BY
from simcards.sim.kit.game_source import GameSource, function_of
from simcards.sim.kit.language.cards import Card
from simcards.sim.kit.language.parts import Number, Word
from simcards.sim.kit.language.rows import PER_SEAT
from simcards.sim.kit.table.asking import as_move, option_of
from simcards.sim.kit.table.state import FIRST_WORD, NUMBER, OPTION, WORD, YES_NO, KitState
from simcards.sim.native.bits import each, size_of
from simcards.sim.native.jit import kernel
from simcards.sim.user_code.loading import summary_of


def _plain(value: object) -> object:
    return value.name if isinstance(value, Card) else value


@kernel
def _fill_offer(state: KitState, offer: Offer) -> bool:
    question = state.question
    if question.kind not in (NUMBER, WORD, YES_NO) or size_of(question.options) > MOST_OPTIONS:
        return False
    kind = A_NUMBER if question.kind == NUMBER else A_WORD if question.kind == WORD else YES_OR_NO
    offer.verb, offer.count = KINDS * (question.verb - FIRST_WORD) + A_WORD, 0
    for option in each(question.options):
        offer.options[offer.count] = KINDS * option + kind
        offer.count += 1
    return True


@kernel
def _move_for(code: int) -> int:
    return as_move(OPTION, code // KINDS)


# Each of these makes a function of a view, from the name of something in the game.


def _as_it_is(name: str) -> OfAView:
    return lambda view: getattr(view, name)


def _my_own(name: str) -> OfAView:
    return lambda view: getattr(view, name)[view.seat]


def _called(name: str) -> OfAView:
    return lambda view: getattr(view, name)()


def _called_for_me(name: str) -> OfAView:
    return lambda view: getattr(view, name)(view.seat)


def _arguments(function: FunctionType) -> list[str]:
    return [name for name, one in inspect.signature(function).parameters.items() if one.default is one.empty]


def _in_its_files(game_source: GameSource) -> dict[str, FunctionType]:
    """The functions that take a view, and nothing else."""
    files = [function.__globals__ for function in reversed(game_source.own_functions.values())]
    functions = {name: value for file in files for name, value in file.items() if inspect.isfunction(value)}
    return {name: function for name, function in functions.items() if _arguments(function) == ["view"]}


def _sights(game_source: GameSource) -> dict[str, tuple[OfAView, str]]:
    """They are looked up late, since the game's file may still be running when its engine is made."""
    sights = {name: (_as_it_is(name), "") for name in ("seat", "turns")}
    sights |= {name: (_my_own(name), "") for name in ("score", "totals")}
    for name, part in game_source.parts.items():
        if isinstance(part, (Number, Word)) and part.axes in ((), (PER_SEAT,)):
            sights[name] = _my_own(name) if part.axes else _as_it_is(name), ""
    for name, method in game_source.methods.items():
        function = function_of(method)
        arguments = _arguments(function)[1:] if function else None
        if name not in ("setup", "turn") and arguments in ([], ["seat"], ["player"]):
            make = _as_it_is if isinstance(method, property) else _called_for_me if arguments else _called
            sights[name] = make(name), summary_of(function)
    return sights | {name: (function, summary_of(function)) for name, function in _in_its_files(game_source).items()}


def charting_for(game_source: GameSource) -> Charting | None:
    if not game_source.calls_on(*ASKED_BY["number"], *ASKED_BY["word"], *ASKED_BY["agree"]):
        return None
    usual, vocabulary = game_source.cls._heading.chart_by, game_source.vocabulary
    sights = functools.partial(_sights, game_source)
    return Charting(usual, vocabulary.words, len(vocabulary.suits), sights, _plain, _fill_offer, _move_for, option_of)
