"""From a strategy's functions to the moves of a game of the kit."""

import hashlib
from collections.abc import Callable, Iterable, Mapping
from types import FunctionType
from typing import Any, cast

from simcards.sim.engine.decisions import Askers, Choose, Hook, Make, best_of
from simcards.sim.engine.state import mover
from simcards.sim.kit.compiling.twins import Twins
from simcards.sim.kit.language.cards import Card
from simcards.sim.kit.language.game import Game
from simcards.sim.kit.language.view import View, view_of
from simcards.sim.kit.reading import Reading
from simcards.sim.kit.table.asking import as_move
from simcards.sim.kit.table.state import CARD, FIRST_WORD, NOWHERE, NUMBER, OPTION, SEAT, WORD, KitState
from simcards.sim.kit.table.words import as_word
from simcards.sim.native.bits import lowest, several
from simcards.sim.native.jit import kernel
from simcards.sim.native.streams import pick
from simcards.sim.user_code.sources import Texts


@kernel
def _card(state: KitState, option: int) -> Card:
    return Card(state, option, state.position.turn, NOWHERE)


@kernel
def _word(state: KitState, option: int) -> str:
    return as_word(FIRST_WORD + option, state)


@kernel
def _number(state: KitState, option: int) -> int:
    return option


@kernel
def _yes_or_no(state: KitState, option: int) -> bool:
    return option == 1


@kernel
def _any_option(state: KitState, options: int) -> int:
    return pick(mover(state).stream, options) if several(options) else lowest(options)


@kernel
def _any_move(state: KitState) -> int:
    """It draws even among one option, as the machine does for it in a batch, where that spares a branch."""
    return as_move(OPTION, pick(mover(state).stream, state.question.options))


def _chooser(
    askers: Askers[KitState], hook: str, shown: Callable[[KitState, int], object], make: Make
) -> Choose[KitState]:
    if hook not in askers.scores:
        return _any_option
    ask = askers.scores[hook]

    def score(state: KitState, option: int) -> float:
        return ask(state, (shown(state, option),))

    return best_of(make(score), make)


class KitDecisions:
    """Each function scores the options of one kind of choice. A kind that has none is chosen at random."""

    HOOKS: Mapping[str, Hook] = {
        "score": Hook(("view", "card"), "score"),
        "seat": Hook(("view", "seat"), "score"),
        "number": Hook(("view", "number"), "score"),
        "word": Hook(("view", "word"), "score"),
        "agree": Hook(("view", "yes"), "score"),
    }

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self.TRACKED = frozenset({"owner", *reading.cls._plan.zones, *reading.methods, "deck"})

    def view_class(self) -> Callable[[KitState], object]:
        view = view_of(cast(Any, self._reading.cls))
        return lambda state: view(state, state.position.turn)

    def compiler(
        self, owner: str, functions: Iterable[FunctionType], texts: Texts, make: Make
    ) -> tuple[Callable[[KitState], object], Twins]:
        """What makes the view in compiled code, and what makes twins of the strategy's functions."""
        twins = Twins(self._reading, f"view_{hashlib.sha256(owner.encode()).hexdigest()[:16]}", texts)
        view = twins.game_class([Game, View], self._reading.methods_used_by(functions))
        return make(lambda state: view(state, state.position.turn)), twins

    def decider(self, askers: Askers[KitState], make: Make) -> Callable[[KitState], int]:
        if not askers.scores:
            return _any_move
        best_card = _chooser(askers, "score", _card, make)
        best_seat = _chooser(askers, "seat", _number, make)
        best_number = _chooser(askers, "number", _number, make)
        best_word = _chooser(askers, "word", _word, make)
        best_answer = _chooser(askers, "agree", _yes_or_no, make)

        def decide(state: KitState) -> int:
            kind, options = state.question.kind, state.question.options
            if kind == CARD:
                return as_move(OPTION, best_card(state, options))
            if kind == SEAT:
                return as_move(OPTION, best_seat(state, options))
            if kind == NUMBER:
                return as_move(OPTION, best_number(state, options))
            if kind == WORD:
                return as_move(OPTION, best_word(state, options))
            return as_move(OPTION, best_answer(state, options))

        return make(decide)
