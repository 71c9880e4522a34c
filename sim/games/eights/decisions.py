"""From a strategy's functions to the moves of Eights."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from simcards.sim.engine.decisions import About, Askers, Choose, Hook, Make, best_of
from simcards.sim.engine.state import mover
from simcards.sim.games.eights.legal_moves import possible_bluffs
from simcards.sim.games.eights.state import ASKS_FOR_A_CARD, CHALLENGE, DRAW_OR_PASS, PASS, EightsPhase, EightsState
from simcards.sim.games.eights.view import EightsCard, EightsView
from simcards.sim.native.bits import each, excluding, has, lowest, rarely
from simcards.sim.native.streams import happens

Returned = TypeVar("Returned")
Asker = Callable[[EightsState, About], Returned]
Decide = Callable[[EightsState], int]

HOOKS: Mapping[str, Hook] = {
    "score": Hook(("view", "card"), "score"),
    "suit": Hook(("view", "suit"), "score"),
    "opponent": Hook(("view", "seat"), "score"),
    "give": Hook(("view", "card"), "score"),
    "hold": Hook(("view", "card"), "answer"),
    "add": Hook(("view", "card"), "answer"),
    "answer_skip": Hook(("view", "card"), "answer"),
    "bluff": Hook(("view", "card"), "answer"),
    "challenge": Hook(("view",), "answer"),
    "roulette": Hook(("view", "suit"), "score"),
}
CARD: type = EightsCard
TRACKED = frozenset({"unseen", "unseen_in_suit", "could_follow", "holds"})
_RANDOM_CHALLENGES = 0.5


def view_class() -> type[EightsView]:
    return EightsView


def _about_a_card(ask: Asker[Returned], make: Make) -> Callable[[EightsState, int], Returned]:
    def about_face(state: EightsState, face: int) -> Returned:
        return ask(state, (EightsCard(state.rules.cards[face]),))

    return make(about_face)


def _best_card(score: Asker[float] | None, make: Make) -> Choose[EightsState]:
    return best_of(_about_a_card(score, make) if score else None, make)


def _best_number(score: Asker[float] | None, make: Make) -> Choose[EightsState]:
    if score is None:
        return best_of(None, make)

    def about_number(state: EightsState, number: int) -> float:
        return score(state, (number,))

    return best_of(make(about_number), make)


def _wanted_cards(wants: Asker[bool] | None, make: Make) -> Choose[EightsState]:
    """A function from a set of cards to those that the strategy agrees to: all, if it has no say."""

    def all_of_them(state: EightsState, faces: int) -> int:
        return faces

    if wants is None:
        return make(all_of_them)
    wants_face = _about_a_card(wants, make)

    def wanted(state: EightsState, faces: int) -> int:
        for face in each(faces):
            if not wants_face(state, face):
                faces = excluding(faces, face)
        return faces

    return make(wanted)


def _candidates(askers: Askers[EightsState], make: Make) -> Callable[[EightsState], int]:
    """A function that gives the legal cards, less those that the strategy will not add, answer with or bluff."""
    to_add = _wanted_cards(askers.answers.get("add"), make)
    to_answer = _wanted_cards(askers.answers.get("answer_skip"), make)
    to_bluff = _wanted_cards(askers.answers.get("bluff"), make)

    def all_legal(state: EightsState) -> int:
        return state.position.legal & ~DRAW_OR_PASS

    def candidates(state: EightsState) -> int:
        position = state.position
        cards = position.legal & ~DRAW_OR_PASS
        if not rarely(state.rules.has_optional_cards):
            return cards
        if position.phase == EightsPhase.ADD:
            return to_add(state, cards)
        if position.phase == EightsPhase.SKIP:
            must_answer = cards == position.legal
            return cards if must_answer else to_answer(state, cards)
        if position.phase == EightsPhase.TURN or position.phase == EightsPhase.DRAWN:
            bluffs = cards & possible_bluffs(state, position.turn)
            return cards & ~bluffs | to_bluff(state, bluffs)
        return cards

    has_a_say = askers.answers.keys() & {"add", "answer_skip", "bluff"}
    return make(candidates if has_a_say else all_legal)


def _card_decider(askers: Askers[EightsState], make: Make) -> Decide:
    def never(state: EightsState, face: int) -> bool:
        return False

    candidates = _candidates(askers, make)
    best_card = _best_card(askers.scores.get("score"), make)
    holds = _about_a_card(askers.answers["hold"], make) if "hold" in askers.answers else make(never)

    def decide_card(state: EightsState) -> int:
        position = state.position
        cards, instead = candidates(state), position.legal & DRAW_OR_PASS
        if rarely(not cards):
            return lowest(instead)
        face = best_card(state, cards)
        may_hold = instead != 0 and position.phase != EightsPhase.ADD and position.phase != EightsPhase.SKIP
        return lowest(instead) if may_hold and holds(state, face) else face

    return make(decide_card)


def _challenge_decider(askers: Askers[EightsState], make: Make) -> Decide:
    def at_random(state: EightsState, about: About) -> bool:
        return happens(mover(state).stream, _RANDOM_CHALLENGES)

    challenges = askers.answers.get("challenge") or make(at_random)

    def decide_challenge(state: EightsState) -> int:
        return CHALLENGE if challenges(state, ()) else PASS

    return make(decide_challenge)


def decider(askers: Askers[EightsState], make: Make) -> Decide:
    decide_card = _card_decider(askers, make)
    decide_challenge = _challenge_decider(askers, make)
    best_gift = _best_card(askers.scores.get("give"), make)
    best_suit = _best_number(askers.scores.get("suit"), make)
    best_roulette = _best_number(askers.scores.get("roulette"), make)
    best_seat = _best_number(askers.scores.get("opponent"), make)

    def decide(state: EightsState) -> int:
        phase, legal = state.position.phase, state.position.legal
        if has(ASKS_FOR_A_CARD, phase):
            return decide_card(state)
        if phase == EightsPhase.SUIT:
            return best_suit(state, legal)
        if phase == EightsPhase.GIVE:
            return best_gift(state, legal)
        if phase == EightsPhase.ROULETTE:
            return best_roulette(state, legal)
        if phase == EightsPhase.CHALLENGE:
            return decide_challenge(state)
        return best_seat(state, legal)

    return make(decide)
