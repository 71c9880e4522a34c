"""What a perfect memory learns as the cards move. These run only while the state is tracking, and decide no move."""

from simcards.sim.cards.faces import NO_SUIT, WIDE_FACES, CardSet
from simcards.sim.engine.beliefs import gain_hidden, lose_hidden
from simcards.sim.games.eights.state import EightsState, first_suit, has_own_deck
from simcards.sim.native.bits import each, empty_like, excluding, flipped_if, including, only
from simcards.sim.native.jit import kernel
from simcards.sim.native.simd import rule_out
from simcards.sim.native.structs import clear


@kernel
def suit_slot(state: EightsState, suit: int) -> int:
    """Where a row by face keeps its count for a whole suit. No face has these numbers."""
    return WIDE_FACES + suit if has_own_deck(state) else suit


@kernel
def note_deal(state: EightsState) -> None:
    beliefs = state.beliefs
    clear(beliefs.piled)
    beliefs.informed = 0
    for seat in each(state.rules.everyone):
        clear(beliefs.known[seat])
        clear(beliefs.could_be[seat])
        gain_hidden(beliefs.could_be[seat], state.position.size[seat])


@kernel
def note_piled(state: EightsState, face: int) -> None:
    piled, card = state.beliefs.piled, state.rules.cards[face]
    piled[face] += 1
    piled[suit_slot(state, first_suit(state, face))] += card.suit != NO_SUIT


@kernel
def note_played(state: EightsState, seat: int, face: int) -> None:
    beliefs = state.beliefs
    note_piled(state, face)
    lose_hidden(beliefs.could_be[seat], beliefs.could_be[seat][face])
    for observer in each(beliefs.informed):
        beliefs.known[observer][seat] = excluding(beliefs.known[observer][seat], face)


@kernel
def note_drawn(state: EightsState, seat: int) -> None:
    gain_hidden(state.beliefs.could_be[seat], 1)


@kernel
def note_lacking(state: EightsState, seat: int, faces: CardSet) -> None:
    rule_out(state.beliefs.could_be[seat], faces)


@kernel
def note_lacking_suit(state: EightsState, seat: int, suit: int, faces: CardSet) -> None:
    """The seat lacks these faces, and has shown that it cannot follow the suit."""
    if has_own_deck(state):
        note_lacking(state, seat, faces)
        state.beliefs.could_be[seat][suit_slot(state, suit)] = 0
    else:  # in one store, which the next reading of the whole row need not wait for
        note_lacking(state, seat, faces | only(suit_slot(state, suit)))


@kernel
def note_reshuffled(state: EightsState) -> None:
    """Nobody holds a face whose every copy lay on the pile. That stays worth knowing after the reshuffle."""
    piled, cards = state.beliefs.piled, state.rules.cards
    gone = empty_like(state.rules.wild)
    for face in range(len(cards)):
        gone = flipped_if((piled[face] > 0) & (piled[face] == cards[face].copies), gone, face)
    for seat in each(state.rules.everyone):
        note_lacking(state, seat, gone)
    clear(piled)
    note_piled(state, state.position.top)


@kernel
def note_shown(state: EightsState, seat: int, face: int) -> None:
    """The whole table has seen a card that stays in the hand."""
    known = state.beliefs.known
    for observer in each(state.rules.everyone):
        known[observer][seat] = including(known[observer][seat], face)
    state.beliefs.informed = state.rules.everyone


@kernel
def note_passing(state: EightsState, giver: int, taker: int, face: int) -> None:
    """Only these two see which card it is, so the others can no longer tell what the giver holds."""
    beliefs = state.beliefs
    lose_hidden(beliefs.could_be[giver], state.position.size[giver])
    gain_hidden(beliefs.could_be[taker], 1)
    known_to_taker = excluding(beliefs.known[taker][giver], face)
    for observer in each(state.rules.everyone):
        beliefs.known[observer][giver] = 0
    beliefs.known[taker][giver] = known_to_taker
    beliefs.known[giver][taker] = including(beliefs.known[giver][taker], face)
    beliefs.informed |= only(giver)


@kernel
def note_exchanged(state: EightsState, one: int, other: int) -> None:
    """What is known of two hands goes with them."""
    beliefs = state.beliefs
    mine, his = beliefs.could_be[one], beliefs.could_be[other]
    for face in range(len(mine)):
        mine[face], his[face] = his[face], mine[face]
    for observer in each(state.rules.everyone):
        known = beliefs.known[observer]
        known[one], known[other] = known[other], known[one]


@kernel
def note_handed_over(state: EightsState, giver: int, taker: int) -> None:
    """The taker now has the hand that was the giver's."""
    state.beliefs.known[giver][taker] = state.position.hand[taker]
    state.beliefs.informed |= only(giver)
