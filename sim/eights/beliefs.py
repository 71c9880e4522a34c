"""What a perfect memory learns as the cards move. These run only while the state is tracking, and decide no move."""

from simcards.sim.beliefs import gain_hidden, lose_hidden
from simcards.sim.cards import FACES, SUIT_COUNT, CardSet, is_joker, suit_of
from simcards.sim.eights.state import EightsState
from simcards.sim.native.bits import each, only, only_if
from simcards.sim.native.jit import kernel
from simcards.sim.native.simd import rule_out
from simcards.sim.native.structs import clear


@kernel
def suit_slot(suit: int) -> int:
    """Where a row by face keeps its count for a whole suit. No face has these lowest numbers."""
    return suit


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
    piled = state.beliefs.piled
    piled[face] += 1
    piled[suit_slot(suit_of(face))] += not is_joker(face)


@kernel
def note_played(state: EightsState, seat: int, face: int) -> None:
    beliefs = state.beliefs
    note_piled(state, face)
    lose_hidden(beliefs.could_be[seat], beliefs.could_be[seat][face])
    for observer in each(beliefs.informed):
        beliefs.known[observer][seat] &= ~only(face)


@kernel
def note_drawn(state: EightsState, seat: int) -> None:
    gain_hidden(state.beliefs.could_be[seat], 1)


@kernel
def note_lacking(state: EightsState, seat: int, faces: CardSet) -> None:
    rule_out(state.beliefs.could_be[seat], faces)


@kernel
def note_lacking_suit(state: EightsState, seat: int, suit: int, faces: CardSet) -> None:
    """The seat lacks these faces, and has shown that it cannot follow the suit."""
    note_lacking(state, seat, faces | only(suit_slot(suit)))


@kernel
def note_reshuffled(state: EightsState) -> None:
    """Nobody holds a face whose every copy lay on the pile. That stays worth knowing after the reshuffle."""
    piled = state.beliefs.piled
    gone = 0
    for face in range(SUIT_COUNT, FACES):
        gone |= only_if(piled[face] == state.rules.cards[face].copies, face)
    for seat in each(state.rules.everyone):
        note_lacking(state, seat, gone)
    clear(piled)
    note_piled(state, state.position.top)


@kernel
def note_shown(state: EightsState, seat: int, face: int) -> None:
    """The whole table has seen a card that stays in the hand."""
    for observer in each(state.rules.everyone):
        state.beliefs.known[observer][seat] |= only(face)
    state.beliefs.informed = state.rules.everyone


@kernel
def note_passing(state: EightsState, giver: int, taker: int, face: int) -> None:
    """Only these two see which card it is, so the others can no longer tell what the giver holds."""
    beliefs = state.beliefs
    lose_hidden(beliefs.could_be[giver], state.position.size[giver])
    gain_hidden(beliefs.could_be[taker], 1)
    for observer in each(state.rules.everyone):
        beliefs.known[observer][giver] &= ~only(face) if observer == taker else 0
    beliefs.known[giver][taker] |= only(face)
    beliefs.informed |= only(giver)


@kernel
def note_swapped(state: EightsState, one: int, other: int) -> None:
    beliefs = state.beliefs
    mine, his = beliefs.could_be[one], beliefs.could_be[other]
    for face in range(FACES):
        mine[face], his[face] = his[face], mine[face]
    for observer in each(state.rules.everyone):
        known = beliefs.known[observer]
        known[one], known[other] = known[other], known[one]
    beliefs.known[one][other] = state.position.hand[other]
    beliefs.known[other][one] = state.position.hand[one]
    beliefs.informed |= only(one) | only(other)
