"""From a strategy's functions to the moves of Eights."""

from typing import Any

from simcards.sim.eights.state import GIVE, NO_CARD, SUIT, State
from simcards.sim.eights.view import TRACKED, Card, View
from simcards.sim.native.bits import lowest
from simcards.strategies.definition import Hook
from simcards.strategies.ranking import Make, best_of, first_move, option_of, options

__all__ = ["HOOKS", "TRACKED", "View", "decider", "first_move", "option_of", "options"]

HOOKS = {
    "score": Hook(("view", "card"), "score"),
    "suit": Hook(("view", "suit"), "score"),
    "opponent": Hook(("view", "seat"), "score"),
    "give": Hook(("view", "card"), "score"),
    "hold": Hook(("view", "card"), "answer"),
}


def _of_card(ask: Any, make: Make) -> Any:
    return ask and make(lambda state, face: ask(state, (Card(state.rules.cards[face]),)))


def _of_number(ask: Any, make: Make) -> Any:
    return ask and make(lambda state, number: ask(state, (number,)))


def decider(askers: dict[str, Any], make: Make) -> Any:
    best_card = best_of(_of_card(askers.get("score"), make), make)
    best_gift = best_of(_of_card(askers.get("give"), make), make)
    best_suit = best_of(_of_number(askers.get("suit"), make), make)
    best_seat = best_of(_of_number(askers.get("opponent"), make), make)
    holds = _of_card(askers.get("hold"), make) or make(lambda state, face: False)

    def decide(state: State) -> int:
        legal = state.legal
        if state.phase < SUIT:
            face = best_card(state, legal & ~NO_CARD)
            return lowest(legal & NO_CARD) if legal & NO_CARD and holds(state, face) else face
        if state.phase == SUIT:
            return best_suit(state, legal)
        return best_gift(state, legal) if state.phase == GIVE else best_seat(state, legal)

    return make(decide)
