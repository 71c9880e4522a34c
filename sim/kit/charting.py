"""What a chart may look at in a game of the kit, and the choices that it covers."""

import inspect
from collections.abc import Sequence
from types import FunctionType
from typing import Any

from simcards.sim.engine.charting import A_NUMBER, A_WORD, KINDS, MOST_OPTIONS, YES_OR_NO, OfAView, Offer
from simcards.sim.kit.game_source import GameSource, function_of
from simcards.sim.kit.language.cards import Card
from simcards.sim.kit.language.parts import Number, Word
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


class KitCharting:
    plain: Any = staticmethod(_plain)
    fill_offer: Any = staticmethod(_fill_offer)
    move_for: Any = staticmethod(_move_for)
    number_in: Any = staticmethod(option_of)

    def __init__(self, game_source: GameSource) -> None:
        self._game_source = game_source
        self.usual: Sequence[str] = game_source.cls._heading.chart_by
        self.words: Sequence[str] = game_source.vocabulary.words
        self.suits = len(game_source.vocabulary.suits)

    def _in_its_files(self) -> dict[str, Any]:
        """The functions that take a view, and nothing else."""
        files = [function.__globals__ for function in reversed(self._game_source.own_functions.values())]
        functions = {name: value for file in files for name, value in file.items() if inspect.isfunction(value)}
        return {name: function for name, function in functions.items() if _arguments(function) == ["view"]}

    def _of_the_class(self) -> dict[str, OfAView]:
        makers = {"seat": _as_it_is, "turns": _as_it_is, "score": _my_own, "totals": _my_own}
        for name, part in self._game_source.parts.items():
            if isinstance(part, (Number, Word)) and part.axes in ((), ("seat",)):
                makers[name] = _my_own if part.axes else _as_it_is
        for name, method in self._game_source.methods.items():
            function = function_of(method)
            arguments = _arguments(function)[1:] if function else None
            if name not in ("setup", "turn") and arguments in ([], ["seat"], ["player"]):
                makers[name] = _as_it_is if isinstance(method, property) else _called_for_me if arguments else _called
        return {name: make(name) for name, make in makers.items()}

    @property
    def names(self) -> list[str]:
        return list(self._in_its_files() | self._of_the_class())

    def find(self, name: str) -> OfAView | None:
        return (self._of_the_class() | self._in_its_files()).get(name)

    def meaning_of(self, name: str) -> str:
        function = self._in_its_files().get(name) or function_of(self._game_source.methods.get(name))
        return summary_of(function) if function else ""
