"""Playing a card, from the moment it lands until the turn passes. The steps are those of docs/eights.md."""

from simcards.sim.cards import is_joker, suit_of
from simcards.sim.columns import WON
from simcards.sim.eights.actions import run_action
from simcards.sim.eights.flow import Flow, add_debt, ask, next_seat, risk_fine, seat_after, tell_skip, top_card, turn_to
from simcards.sim.eights.moving import discard, draw_cards
from simcards.sim.eights.state import ANY_SUIT, MAY_PASS, CardFacts, EightsState, Phase
from simcards.sim.events import Kind, Slip, emit, narration
from simcards.sim.native.bits import has, lowest, only, rarely
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.state import NOBODY, finish, opponents


@narration
def _tell_play(state: EightsState, seat: int, card: CardFacts) -> None:
    emit(state, Kind.PLAY, seat, card.face)
    if card.reverse:
        emit(state, Kind.REVERSE, seat)


@kernel
def play_card(state: EightsState, face: int) -> Flow:
    """Step 1: the card becomes the top card, its suit is in force or is named, and `reverse` acts."""
    position, card = state.position, state.rules.cards[face]
    seat = position.turn
    # The same seat as step 6 would find, looked up now so that the next turn need not wait for the rest.
    next_to_play = state.rules.after[position.backwards][seat][face]
    discard(state, seat, face)
    _tell_play(state, seat, card)
    position.actor = seat
    position.suit = suit_of(face)
    position.backwards ^= card.reverse
    position.idle = 0
    if card.names_suit:
        return ask(position, seat, Phase.SUIT, ANY_SUIT)
    return _finish_quickly_if_simple(state, card, next_to_play)


@kernel
def suit_chosen(state: EightsState, suit: int) -> Flow:
    seat, card = state.position.actor, top_card(state)
    state.position.suit = suit
    emit(state, Kind.NAME_SUIT, seat, number=suit)
    return _finish_quickly_if_simple(state, card, seat_after(state, seat, card.steps))


@kernel
def _finish_quickly_if_simple(state: EightsState, card: CardFacts, next_to_play: int) -> Flow:
    """A short cut past `finish_card`. Of all its steps, most cards need only the debt and the passing of the turn."""
    position = state.position
    near_the_end = position.size[position.actor] <= 1  # only then can a call, `no_finish` or a win follow
    if rarely(near_the_end | (not card.simple)):
        position.actions_left = card.actions
        return finish_card(state)
    add_debt(position, card)
    tell_skip(state, position.actor, card)
    return turn_to(position, next_to_play)


@outlined
def finish_card(state: EightsState) -> Flow:
    """The top card's remaining steps. After an action has waited for a choice, this goes on with the next."""
    position = state.position
    # Step 2, with the `dump_suit` and `cancel` of step 1 before it and the `call` of step 3 after it.
    while position.actions_left:
        action = lowest(position.actions_left)
        position.actions_left ^= only(action)
        flow = run_action(action, state)
        if flow != Flow.GO_ON:
            return flow
    # Step 3.
    if _last_calls(state) == Flow.END_TURN:
        return Flow.END_TURN
    # Step 4.
    add_debt(position, top_card(state))
    if not position.size[position.actor]:
        return _go_out(state)
    return offer_jump_or_pass_turn(state)


@kernel
def _last_calls(state: EightsState) -> Flow:
    """The last-card or the going-out call, and then `no_finish`."""
    position, rules = state.position, state.rules
    seat = position.actor
    if position.size[seat] == 1:
        return risk_fine(state, seat, rules.last_card_fine, Slip.FORGOT_LAST_CARD)
    if position.size[seat] > 1:
        return Flow.GO_ON
    flow = risk_fine(state, seat, rules.going_out_fine, Slip.FORGOT_GOING_OUT)
    if top_card(state).no_finish and not position.size[seat]:
        emit(state, Kind.FINE, seat, number=Slip.BAD_FINISH.value)
        draw_cards(state, seat, 1)
    return flow


@kernel
def _go_out(state: EightsState) -> Flow:
    position = state.position
    if state.rules.last_debt_paid:
        draw_cards(state, next_seat(state, position.actor), position.debt)
        position.debt = 0
    finish(position, WON, position.actor)
    return Flow.END_TURN


@kernel
def _next_jumper(state: EightsState) -> int:
    """The next seat that holds the top card's twin, after the one that moved last."""
    position = state.position
    if is_joker(position.top) or position.turns >= state.rules.max_turns:
        return NOBODY
    seat = next_seat(state, position.turn)
    while seat != position.actor:
        if has(position.hand[seat], position.top):
            return seat
        seat = next_seat(state, seat)
    return NOBODY


@kernel
def offer_jump_or_pass_turn(state: EightsState) -> Flow:
    """Steps 5 and 6: unless somebody jumps in, the turn passes, subject to `skip`, `again` and `choose_next`."""
    position, card = state.position, top_card(state)
    seat = position.actor
    jumper = _next_jumper(state) if state.rules.jump_in else NOBODY
    if jumper != NOBODY:
        return ask(position, jumper, Phase.JUMP, only(position.top) | MAY_PASS)
    if card.choose_next:
        return ask(position, seat, Phase.NEXT, opponents(state, seat))
    tell_skip(state, seat, card)
    return turn_to(position, seat_after(state, seat, card.steps))
