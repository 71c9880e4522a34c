"""What comes between a card and the next turn: jumping in, roulette, a challenge, and skips."""

from simcards.sim.cards.faces import NO_FACE, NO_SUIT
from simcards.sim.engine.events import Kind, emit, narration
from simcards.sim.engine.lead import follow_lead
from simcards.sim.engine.state import NOBODY
from simcards.sim.games.eights.leaving import clear_the_table
from simcards.sim.games.eights.legal_moves import at_hand
from simcards.sim.games.eights.moving import draw_card
from simcards.sim.games.eights.small_steps import (
    Flow,
    ask,
    has_turns_left,
    make_draw,
    next_seat,
    others_in,
    top_card,
    turn_to,
    wins_by_square,
)
from simcards.sim.games.eights.state import CHALLENGE, MAY_PASS, CardFacts, EightsPhase, EightsState
from simcards.sim.native.bits import has, only, only_like
from simcards.sim.native.jit import kernel, outlined

LOST_CHALLENGE = 2  # cards on top of the debt


@kernel
def _next_jumper(state: EightsState) -> int:
    """The next seat that holds the top card's twin, after the one that moved last."""
    position = state.position
    if top_card(state).suit == NO_SUIT or top_card(state).cover or not has_turns_left(state):
        return NOBODY
    neighbour = state.rules.neighbour[position.backwards]  # of all seats, since the card's player may have left
    seat = neighbour[position.turn]
    while seat != position.actor:
        if has(at_hand(state, seat), position.top):
            return seat
        seat = neighbour[seat]
    return NOBODY


@kernel
def seat_by_steps(state: EightsState, card: CardFacts) -> int:
    """Who plays after a top card that needs no care."""
    direction_before = state.position.backwards ^ card.reverse
    return state.rules.after[direction_before][state.position.actor][card.face]


@narration
def tell_skip(state: EightsState, card: CardFacts) -> None:
    if card.skip:
        emit(state, Kind.SKIPPED, next_seat(state, state.position.actor))


@kernel
def pass_over(state: EightsState) -> None:
    position = state.position
    emit(state, Kind.SKIPPED, position.turn)
    position.play.skips -= 1
    position.turn = next_seat(state, position.turn)


@outlined
def count_skips(state: EightsState) -> Flow:
    """Pass over a player for each skip, from `position.turn` on, until one is asked for an answer."""
    position, rules = state.position, state.rules
    while position.play.skips:
        seat = position.turn
        answers = at_hand(state, seat) & rules.skip_answers
        if answers and seat != position.actor and not position.debt and has_turns_left(state):
            may_decline = MAY_PASS if rules.pay_if_could_answer else 0
            return ask(position, seat, EightsPhase.SKIP, answers | may_decline)
        pass_over(state)
    return Flow.END_TURN


@kernel
def pass_turn_to(state: EightsState, seat: int) -> Flow:
    """Subject to mercy, and then to skips."""
    state.position.turn = seat
    if state.rules.players_leave and not clear_the_table(state):
        return Flow.END_TURN
    return count_skips(state) if state.position.play.skips else Flow.END_TURN


@outlined
def pass_turn(state: EightsState) -> Flow:
    position, card = state.position, top_card(state)
    seat = position.actor
    following = position.play.next_to_play
    if following == NOBODY:
        if card.choose_next:
            return ask(position, seat, EightsPhase.NEXT, others_in(state, seat))
        position.must_cover = card.cover
        following = seat if card.again or card.cover else next_seat(state, seat)
    return pass_turn_to(state, following)


@kernel
def offer_jump_or_pass_turn(state: EightsState) -> Flow:
    """Steps 5 and 6."""
    position = state.position
    seat = position.actor
    jumper = _next_jumper(state) if state.rules.jump_in else NOBODY
    if jumper != NOBODY:
        return ask(position, jumper, EightsPhase.JUMP, only_like(position.legal, position.top) | MAY_PASS)
    card = top_card(state)
    if not card.needs_care:
        tell_skip(state, card)
        return turn_to(position, seat_by_steps(state, card))
    if card.roulette:
        return ask(position, next_seat(state, seat), EightsPhase.ROULETTE, state.rules.all_suits)
    if position.play.open_to_challenge and position.size[seat] and has_turns_left(state):
        return ask(position, next_seat(state, seat), EightsPhase.CHALLENGE, only(CHALLENGE) | MAY_PASS)
    return pass_turn(state)


@outlined
def draw_for_suit(state: EightsState, suit: int) -> Flow:
    """The roulette."""
    position, rules = state.position, state.rules
    seat = position.turn
    position.suit = suit
    emit(state, Kind.ROULETTE, seat, number=suit)
    while position.size[seat] < rules.mercy:
        face = draw_card(state, seat)
        if face == NO_FACE or wins_by_square(state, seat) or rules.cards[face].suit == suit:
            break
    return turn_to(position, next_seat(state, seat))


@outlined
def settle_challenge(state: EightsState) -> Flow:
    position = state.position
    challenger, debt = position.turn, position.debt
    emit(state, Kind.CHALLENGE, challenger, other=position.actor)
    position.debt = 0
    if position.play.bluffed:
        emit(state, Kind.BLUFF, position.actor)
        make_draw(state, position.actor, debt)
        return Flow.END_TURN
    follow_lead(state)
    position.turns += 1
    emit(state, Kind.PAY, challenger, number=debt + LOST_CHALLENGE)
    make_draw(state, challenger, debt + LOST_CHALLENGE)
    return turn_to(position, next_seat(state, challenger) if state.rules.debt_ends_turn else challenger)
