"""From a strategy's functions to the moves of Eights."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from simcards.sim.decisions import About, Askers, Choose, Hook, Make, best_of
from simcards.sim.eights.state import DRAW_OR_PASS, EightsState, Phase
from simcards.sim.eights.view import Card, View
from simcards.sim.native.bits import lowest

Returned = TypeVar("Returned")
Asker = Callable[[EightsState, About], Returned]

HOOKS: Mapping[str, Hook] = {
    "score": Hook(("view", "card"), "score"),
    "suit": Hook(("view", "suit"), "score"),
    "opponent": Hook(("view", "seat"), "score"),
    "give": Hook(("view", "card"), "score"),
    "hold": Hook(("view", "card"), "answer"),
}
TRACKED = frozenset({"unseen", "unseen_in_suit", "could_follow", "holds"})


def view_class() -> type[View]:
    return View


def _about_a_card(ask: Asker[Returned], make: Make) -> Callable[[EightsState, int], Returned]:
    def about_face(state: EightsState, face: int) -> Returned:
        return ask(state, (Card(state.rules.cards[face]),))

    return make(about_face)


def _best_card(score: Asker[float] | None, make: Make) -> Choose[EightsState]:
    return best_of(_about_a_card(score, make) if score else None, make)


def _best_number(score: Asker[float] | None, make: Make) -> Choose[EightsState]:
    if score is None:
        return best_of(None, make)

    def about_number(state: EightsState, number: int) -> float:
        return score(state, (number,))

    return best_of(make(about_number), make)


def decider(askers: Askers[EightsState], make: Make) -> Callable[[EightsState], int]:
    def never(state: EightsState, face: int) -> bool:
        return False

    best_card = _best_card(askers.scores.get("score"), make)
    best_gift = _best_card(askers.scores.get("give"), make)
    best_suit = _best_number(askers.scores.get("suit"), make)
    best_seat = _best_number(askers.scores.get("opponent"), make)
    holds = _about_a_card(askers.answers["hold"], make) if "hold" in askers.answers else make(never)

    def decide(state: EightsState) -> int:
        phase, legal = state.position.phase, state.position.legal
        if phase == Phase.TURN or phase == Phase.DRAWN or phase == Phase.JUMP or phase == Phase.OPENING:
            face = best_card(state, legal & ~DRAW_OR_PASS)
            instead = legal & DRAW_OR_PASS
            return lowest(instead) if instead and holds(state, face) else face
        if phase == Phase.SUIT:
            return best_suit(state, legal)
        if phase == Phase.GIVE:
            return best_gift(state, legal)
        return best_seat(state, legal)

    return make(decide)
