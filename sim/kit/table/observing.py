"""What an agent observes of a hand. docs/agents.md lists the numbers."""

from simcards.sim.engine.observing import Seen, put, seat_from
from simcards.sim.kit.limits import SMALL
from simcards.sim.kit.table.asking import NO_OPTION, option_of
from simcards.sim.kit.table.hearing import has_heard, heard_at
from simcards.sim.kit.table.rings import is_a_card, top_of
from simcards.sim.kit.table.seating import number_of
from simcards.sim.kit.table.state import (
    CARD,
    FIRST_HEARD,
    FIRST_WORD,
    LAST_HEARD,
    NAMED,
    NO_CARD,
    NUMBER,
    SEAT,
    STOCK,
    WAY,
    YES_NO,
    KitState,
)
from simcards.sim.native.bits import all_below, each, has, size_of
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.support.errors import SimcardsError

LARGEST = 2**15 - 1
_ANSWERS_SHOWN = 4
_NO_ACTION = (
    f"The game offers a number above {SMALL}, for which an agent has no action. It gets them all if the game's code "
    "names such a number, as in min(chips, 1000)."
)


@kernel
def allows(state: KitState, move: int) -> bool:
    return option_of(state, move) != NO_OPTION


@kernel
def _put_place(state: KitState, seat: int, place: int, seen: Seen, at: int) -> int:
    rules, layout, known = state.rules, state.position.layout, state.beliefs.known[seat]
    at = put(seen, at, size_of(layout.cards[place]))
    for face in range(rules.faces):
        seen[at + face] = 0
    card, depth = top_of(layout, place), 1
    while card != NO_CARD and is_a_card(layout, card):  # a state that was never dealt has no rings
        if has(known, card):
            cell = at + rules.face_number[card]
            if not rules.is_ordered[place]:
                seen[cell] += 1
            elif not seen[cell]:
                seen[cell] = depth
        card, depth = layout.below[card], depth + 1
    return at + rules.faces


@kernel
def _put_possible(state: KitState, seat: int, place: int, seen: Seen, at: int) -> int:
    """What the unknown cards of a place could be."""
    unknown = ~state.beliefs.known[seat]
    for face in range(state.rules.faces):
        seen[at + face] = 0
    if place != STOCK and state.position.layout.cards[place] & unknown:
        for card in each(state.beliefs.may_hold[seat][place] & unknown):
            seen[at + state.rules.face_number[card]] = 1
    return at + state.rules.faces


@kernel
def _put_numbers(state: KitState, seat: int, seen: Seen, at: int) -> int:
    rules = state.rules
    for index in range(rules.slots_shown):
        slot = rules.slot_from[seat][index]
        value = state.position.numbers[slot] if has(rules.slot_seers[slot], seat) else 0
        if value >= FIRST_WORD:
            value += 1 - FIRST_WORD
        at = put(seen, at, max(-LARGEST, min(value, LARGEST)))
    return at


@kernel
def _put_question(state: KitState, seat: int, seen: Seen, at: int) -> int:
    position, question = state.position, state.question
    is_asked = position.turn == seat and position.outcome < 0
    if (
        is_asked
        and question.kind == NUMBER
        and question.options & ~all_below(question.options, state.rules.highest_action + 1)
    ):
        raise SimcardsError(_NO_ACTION)
    asked_for = CARD if question.kind in (NAMED, WAY) else question.kind
    for kind in range(CARD, YES_NO + 1):
        at = put(seen, at, is_asked and asked_for == kind)
    for word in range(state.rules.words):
        at = put(seen, at, is_asked and question.verb == FIRST_WORD + word)
    shown = 0
    for index in range(state.answered - 1, -1, -1):
        answer = state.answers[index]
        if shown < _ANSWERS_SHOWN and has(answer.seers, seat):
            value = answer.option + 1
            if answer.kind == CARD:
                is_known = answer.option != NO_CARD and has(state.beliefs.known[seat], answer.option)
                is_followed = is_known and not has(answer.lost_by, seat)
                value = state.rules.face_number[answer.option] + 1 if is_followed else 0
            at = put(seen, at, value)
            shown += 1
    for _ in range(shown, _ANSWERS_SHOWN):
        at = put(seen, at, 0)
    return at


@kernel
def _put_heard(state: KitState, seat: int, seen: Seen, at: int) -> int:
    """Who gave each answer, to which verb, and what it was. Each counts from 1, so that 0 is left for none."""
    heard, players = state.beliefs.heard, state.rules.players
    for place in range(FIRST_HEARD + LAST_HEARD):
        answer, is_known = heard_at(heard, place), has_heard(heard, place)
        value = (answer.option - seat) % players if answer.kind == SEAT else answer.option
        at = put(seen, at, is_known * (1 + (answer.seat - seat) % players))
        at = put(seen, at, is_known * (1 + max(0, answer.verb - FIRST_WORD)))
        at = put(seen, at, is_known * (1 + value))
    return at


@kernel
def _put_match(state: KitState, seat: int, seen: Seen, at: int) -> int:
    at = put(seen, at, state.position.hand_number)
    for steps in range(state.rules.players):
        total = state.position.totals[seat_from(state, seat, steps)] // state.rules.units_a_point
        at = put(seen, at, max(-LARGEST, min(total, LARGEST)))
    return at


@outlined
def observe(state: KitState, seat: int, seen: Seen) -> int:
    position, rules = state.position, state.rules
    at = 0
    for index in range(rules.places_shown):
        at = _put_place(state, seat, rules.place_from[seat][index], seen, at)
    for steps in range(rules.players):
        other = seat_from(state, seat, steps)
        at = _put_possible(state, seat, rules.hand[other], seen, at)
        at = put(seen, at, has(position.playing, other))
        at = put(seen, at, position.step > 0 and position.actor == other)
    for other in range(rules.players):
        at = put(seen, at, other == number_of(state, seat))
    at = _put_numbers(state, seat, seen, at)
    at = _put_question(state, seat, seen, at)
    at = _put_heard(state, seat, seen, at)
    return _put_match(state, seat, seen, at) if rules.is_in_matches else at
