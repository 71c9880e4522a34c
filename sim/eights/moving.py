"""Moving cards between hands, stock and pile, and keeping what a perfect memory would know of it."""

from simcards.sim.cards import FACES, JOKER, ONE_RANK, CardSet
from simcards.sim.clues import gain_hidden, lose_hidden
from simcards.sim.eights.state import State
from simcards.sim.native.bits import each, rarely, size_of
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.native.lanes import rule_out
from simcards.sim.native.structs import clear
from simcards.sim.state import everyone, grow, refill, shrink, take_top


@kernel
def add_card(state: State, seat: int, face: int) -> None:
    state.hand[seat] |= 1 << face
    state.count[seat][face] += 1
    grow(state, seat, 1)


@kernel
def remove_card(state: State, seat: int, face: int) -> None:
    left = state.count[seat][face] - 1
    state.count[seat][face] = left
    state.hand[seat] ^= (left == 0) << face
    shrink(state, seat, 1)


@kernel
def cards_among(state: State, seat: int, faces: CardSet) -> int:
    hand = state.hand[seat]
    if size_of(hand) == state.size[seat]:
        return size_of(hand & faces)
    cards = 0
    for face in each(hand & faces):
        cards += state.count[seat][face]
    return cards


@kernel
def note_piled(state: State, face: int) -> None:
    state.piled[face] += 1
    state.piled[face & 3] += face < JOKER


@kernel
def _note_played(state: State, seat: int, face: int) -> None:
    note_piled(state, face)
    lose_hidden(state.room[seat], state.room[seat][face])
    for observer in each(state.informed):
        state.known[observer][seat] &= ~(1 << face)


@kernel
def put_on_pile(state: State, face: int) -> None:
    state.pile[state.pile_size] = face
    state.pile_size += 1
    state.top = face


@kernel
def discard(state: State, seat: int, face: int) -> None:
    remove_card(state, seat, face)
    put_on_pile(state, face)
    state.plays += 1
    if rarely(state.tracking):
        _note_played(state, seat, face)


@outlined
def dump_suit(state: State, seat: int, suit: int) -> None:
    top = state.top
    state.pile_size -= 1
    for face in each(state.hand[seat] & state.rules.of_suit[suit]):
        for _ in range(state.count[seat][face]):
            discard(state, seat, face)
    put_on_pile(state, top)
    if state.tracking:
        rule_out(state.room[seat], state.rules.of_suit[suit] | 1 << suit)


@kernel
def can_draw(state: State) -> bool:
    return not rarely(not state.stock.left) or (state.rules.reshuffle and state.pile_size > 1)


@kernel
def _note_exhausted(state: State) -> None:
    """Nobody holds a face whose every copy lies on the pile. That stays worth knowing after a reshuffle."""
    gone = 0
    for face in range(4, FACES):
        gone |= (state.piled[face] == state.rules.cards[face].copies) << face
    for seat in each(everyone(state)):
        rule_out(state.room[seat], gone)


@outlined
def _reshuffle(state: State) -> bool:
    """Returns whether that gave a new stock."""
    if not can_draw(state):
        return False
    refill(state.stock, state.pile, state.pile_size - 1)
    state.pile_size = 0
    put_on_pile(state, state.top)
    state.reshuffles += 1
    if state.tracking:
        _note_exhausted(state)
        clear(state.piled)
        note_piled(state, state.top)
    return True


@kernel
def draw_card(state: State, seat: int) -> int:
    """The face drawn, or 0 if there is none."""
    if rarely(not state.stock.left) and not _reshuffle(state):
        return 0
    face = take_top(state.stock, state.shuffle)
    add_card(state, seat, face)
    state.draws += 1
    if rarely(state.tracking):
        gain_hidden(state.room[seat], 1)
    return face


@outlined
def draw_cards(state: State, seat: int, cards: int) -> None:
    for _ in range(cards):
        if not draw_card(state, seat):
            break


@outlined
def pass_card(state: State, giver: int, taker: int, face: int) -> None:
    """Only these two see which card it is."""
    if state.tracking:
        lose_hidden(state.room[giver], state.size[giver])
        gain_hidden(state.room[taker], 1)
        for observer in each(everyone(state)):
            state.known[observer][giver] &= ~(1 << face) if observer == taker else 0
        state.known[giver][taker] |= 1 << face
        state.informed |= 1 << giver
    remove_card(state, giver, face)
    add_card(state, taker, face)


@outlined
def swap_hands(state: State, one: int, other: int) -> None:
    state.hand[one], state.hand[other] = state.hand[other], state.hand[one]
    gap = state.size[other] - state.size[one]
    grow(state, one, gap)
    grow(state, other, -gap)
    for face in range(FACES):
        state.count[one][face], state.count[other][face] = state.count[other][face], state.count[one][face]
        state.room[one][face], state.room[other][face] = state.room[other][face], state.room[one][face]
    for observer in each(everyone(state)):
        known = state.known[observer]
        known[one], known[other] = known[other], known[one]
    state.informed |= 1 << one | 1 << other
    state.known[one][other] = state.hand[other]
    state.known[other][one] = state.hand[one]


@outlined
def has_square(state: State, seat: int) -> bool:
    for face in each(state.hand[seat] & state.rules.squares):
        if cards_among(state, seat, ONE_RANK << (face & ~3) if face < JOKER else 1 << face) >= 4:
            return True
    return False
