"""From a strategy's functions to the moves of a game of the kit."""

import functools
from collections.abc import Callable, Mapping
from typing import Any, cast

from simcards.sim.engine.decisions import Askers, Choose, Hook, Make, best_of
from simcards.sim.engine.protocols import Language
from simcards.sim.engine.state import mover
from simcards.sim.kit.compiling import setting_of
from simcards.sim.kit.game_source import GameSource
from simcards.sim.kit.language.cards import Card, Cards
from simcards.sim.kit.language.view import view_of
from simcards.sim.kit.lint import lint_strategy
from simcards.sim.kit.table.asking import as_move, few_options
from simcards.sim.kit.table.seating import number_of
from simcards.sim.kit.table.state import CARD, FIRST_WORD, NAMED, NOWHERE, NUMBER, OPTION, SEAT, WAY, WORD, KitState
from simcards.sim.kit.table.words import as_word
from simcards.sim.native.bits import empty_like, in_two_words, lowest, several
from simcards.sim.native.jit import kernel
from simcards.sim.native.streams import pick

ASKED_BY = {  # for each function of a strategy: the game's methods that call on it
    "score": ("choose", "name_card"),
    "cards": ("choose_cards",),
    "seat": ("choose_seat",),
    "number": ("choose_number",),
    "word": ("choose_word", "choose_suit"),
    "agree": ("agrees",),
}


def _card(state: KitState, option: tuple[int]) -> tuple[Card]:
    return (Card(state, option[0], state.position.turn, NOWHERE),)


def _cards(state: KitState, option: tuple[int]) -> tuple[Cards]:
    way = state.ways[option[0]]
    return (Cards(state, way, empty_like(way), NOWHERE, state.position.turn),)


def _seat(state: KitState, option: tuple[int]) -> tuple[int]:
    return (number_of(state, option[0]),)


def _word(state: KitState, option: tuple[int]) -> tuple[str]:
    return (as_word(FIRST_WORD + option[0], state),)


def _yes_or_no(state: KitState, option: tuple[int]) -> tuple[bool]:
    return (option[0] == 1,)


@kernel
def _any_option(state: KitState, options: int) -> int:
    return pick(mover(state).stream, options) if several(options) else lowest(options)


@kernel
def _any_move(state: KitState) -> int:
    """It draws even among one option, as the machine does for it in a batch, where that spares a branch."""
    return as_move(OPTION, pick(mover(state).stream, state.question.options))


def _chooser(askers: Askers[KitState], hook: str, make: Make) -> Choose[KitState]:
    if hook not in askers.scores:
        return _any_option
    ask = askers.scores[hook]

    def score(state: KitState, option: int) -> float:
        return ask(state, (option,))

    return best_of(make(score), make)


class KitDecisions:
    """Each function scores the options of one kind of choice. A kind that has none is chosen at random."""

    HOOKS: Mapping[str, Hook] = {
        "score": Hook(("view", "card"), "score", _card),
        "cards": Hook(("view", "cards"), "score", _cards),
        "seat": Hook(("view", "seat"), "score", _seat),
        "number": Hook(("view", "number"), "score"),
        "word": Hook(("view", "word"), "score", _word),
        "agree": Hook(("view", "yes"), "score", _yes_or_no),
    }
    CARD: type = int

    def __init__(self, game_source: GameSource) -> None:
        self._game_source = game_source
        veiled = {name for name, room in game_source.cls._plan.zones.items() if room.part.seen_by != "all"}
        unveiling = {name for name in game_source.methods if game_source.uses("owner", *veiled, within=name)}
        self.TRACKED = frozenset({"owner", *veiled, *unveiling})

    def view_class(self) -> Callable[[KitState], object]:
        view = view_of(cast(Any, self._game_source.cls))
        return lambda state: view(state, state.position.turn)

    def decider(self, askers: Askers[KitState], make: Make) -> Callable[[KitState], int]:
        if not askers.scores:
            return _any_move
        best_card = _chooser(askers, "score", make)
        best_way = _chooser(askers, "cards", make)
        best_seat = _chooser(askers, "seat", make)
        best_number = _chooser(askers, "number", make)
        best_word = _chooser(askers, "word", make)
        best_answer = _chooser(askers, "agree", make)

        def decide(state: KitState) -> int:
            kind, options = state.question.kind, in_two_words(state.question.options)
            if kind == CARD or kind == NAMED:  # noqa: SIM109
                return as_move(OPTION, best_card(state, few_options(state)))
            if kind == WAY:
                return as_move(OPTION, best_way(state, state.question.options))
            if kind == SEAT:
                return as_move(OPTION, best_seat(state, options))
            if kind == NUMBER:
                return as_move(OPTION, best_number(state, state.question.options))
            if kind == WORD:
                return as_move(OPTION, best_word(state, options))
            return as_move(OPTION, best_answer(state, options))

        return make(decide)


def language_of(game_source: GameSource) -> Language:
    setting = functools.partial(setting_of, game_source, view_of(cast(Any, game_source.cls)))
    lint = functools.partial(lint_strategy, game_source)
    hooks = tuple(hook for hook, methods in ASKED_BY.items() if game_source.calls_on(*methods))
    return Language(game_source.cls.__mro__, hooks, game_source.edition, lint, setting)
