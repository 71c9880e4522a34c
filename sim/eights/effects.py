"""Playing a card, from the moment it lands until the turn passes.

A card may stop to ask for a choice. These functions return whether the turn is over; if not, `state.phase` says
what was asked, and `resolve` goes on from there.
"""

from simcards.sim.cards import JOKER
from simcards.sim.clues import pick_card
from simcards.sim.columns import WON
from simcards.sim.eights.moving import discard, draw_cards, dump_suit, has_square, pass_card
from simcards.sim.eights.state import (
    FORGOT_CALL,
    FORGOT_GOING_OUT,
    FORGOT_LAST_CARD,
    GIVE,
    JUMP,
    NEXT,
    PASS,
    STAYED_IN,
    SUIT,
    SWAP,
    VICTIM,
    CardFacts,
    State,
)
from simcards.sim.native.bits import either, rarely
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.native.streams import happens
from simcards.sim.state import finish, opponents

# Where `resolve` takes up a card.
NAMED, GIVING, SWAPPED, FINED, JUMPING = range(5)


@kernel
def neighbour(state: State, seat: int) -> int:
    return state.rules.onward[state.backwards][1][seat]


@kernel
def ask(state: State, seat: int, phase: int, legal: int) -> bool:
    state.turn = seat
    state.phase = phase
    state.legal = legal
    return False


@kernel
def wins_by_square(state: State, seat: int) -> bool:
    if rarely(state.rules.squares) and has_square(state, seat):
        finish(state, WON, seat)
        return True
    return False


@kernel
def add_debt(state: State, card: CardFacts) -> None:
    state.debt += card.draw
    state.debt_rank = either(card.draw, card.rank, state.debt_rank)


@kernel
def _punish(state: State, seat: int, fine: int, slip: int) -> bool:
    """Fine a forgotten call. Returns whether the fine won the hand."""
    if not fine or not happens(state.luck, state.rules.caught_forgetting):
        return False
    state.slips |= slip
    draw_cards(state, seat, fine)
    return wins_by_square(state, seat)


@kernel
def _call_and_go_out(state: State, seat: int, card: CardFacts) -> bool:
    """Returns whether the hand is over."""
    rules = state.rules
    if _punish(state, seat, card.call, FORGOT_CALL):
        return True
    size = state.size[seat]
    if size <= 1:
        fine = rules.last_card_fine if size else rules.going_out_fine
        if _punish(state, seat, fine, FORGOT_LAST_CARD if size else FORGOT_GOING_OUT):
            return True
        if card.no_finish and not state.size[seat]:
            state.slips |= STAYED_IN
            draw_cards(state, seat, 1)
    add_debt(state, card)
    if state.size[seat]:
        return False
    if rules.last_debt_paid:
        draw_cards(state, neighbour(state, seat), state.debt)
        state.debt = 0
    finish(state, WON, seat)
    return True


@kernel
def _have_taken(state: State, giver: int, cards: int) -> bool:
    """Returns whether the taker won by it."""
    taker = neighbour(state, giver)
    for _ in range(min(cards, state.size[giver])):
        pass_card(state, giver, taker, pick_card(state.count[giver], state.hand[giver], state.size[giver], state.luck))
    return wins_by_square(state, taker)


@kernel
def _offer_jump(state: State) -> bool:
    """Ask the next seat after `state.turn` that holds the top card's twin. Returns whether there is one."""
    if state.top >= JOKER or state.turns >= state.max_turns:
        return False
    seat = neighbour(state, state.turn)
    while seat != state.actor:
        if state.hand[seat] >> state.top & 1:
            ask(state, seat, JUMP, 1 << state.top | 1 << PASS)
            return True
        seat = neighbour(state, seat)
    return False


@outlined
def resolve(state: State, stage: int) -> bool:
    seat, card = state.actor, state.rules.cards[state.top]
    if stage <= NAMED:
        if card.dump_suit and card.face < JOKER:
            dump_suit(state, seat, card.suit)
        if card.cancel and not state.rules.stacks[state.debt_rank] >> card.face & 1:
            state.debt = 0
        state.to_give = card.give
    if stage <= GIVING:
        if state.to_give and state.size[seat]:
            return ask(state, seat, GIVE, state.hand[seat])
        if card.give and wins_by_square(state, neighbour(state, seat)):
            return True
        if card.take and _have_taken(state, seat, card.take):
            return True
        if card.swap and state.size[seat]:
            return ask(state, seat, SWAP, opponents(state, seat))
    if stage <= SWAPPED and card.draw_chosen:
        return ask(state, seat, VICTIM, opponents(state, seat))
    if stage <= FINED and _call_and_go_out(state, seat, card):
        return True
    if state.rules.jump_in and _offer_jump(state):
        return False
    if card.choose_next:
        return ask(state, seat, NEXT, opponents(state, seat))
    state.turn = state.rules.onward[state.backwards][card.step][seat]
    return True


@kernel
def take_effect(state: State, card: CardFacts, following: int) -> bool:
    """Go on once the suit is settled. Most cards need no more than `following`, the seat that they lead to."""
    if rarely(card.involved | (state.size[state.actor] <= 1)):
        return resolve(state, NAMED)
    add_debt(state, card)
    state.turn = following
    return True


@kernel
def name_suit(state: State, suit: int) -> bool:
    card = state.rules.cards[state.top]
    state.suit = suit
    return take_effect(state, card, state.rules.onward[state.backwards][card.step][state.actor])


@kernel
def play_card(state: State, face: int) -> bool:
    seat, card = state.turn, state.rules.cards[face]
    following = state.rules.after[state.backwards][seat][face]
    discard(state, seat, face)
    state.actor = seat
    state.suit = face & 3
    state.backwards ^= card.reverse
    state.idle = 0
    if card.names_suit:
        return ask(state, seat, SUIT, 0b1111)
    return take_effect(state, card, following)
