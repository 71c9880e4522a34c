"""Moving cards between hands, stock and pile."""

from simcards.sim.cards.faces import NO_FACE, CardSet
from simcards.sim.cards.stock import refill, take_top
from simcards.sim.engine.events import Kind, emit, narration
from simcards.sim.engine.lead import grow, shrink
from simcards.sim.engine.state import NOBODY, UNKNOWN
from simcards.sim.games.eights import beliefs
from simcards.sim.games.eights.state import EightsPosition, EightsState
from simcards.sim.native.bits import each, flipped_if, including, lowest, rarely, size_of
from simcards.sim.native.jit import kernel, outlined


@kernel
def add_card(position: EightsPosition, seat: int, face: int) -> None:
    position.hand[seat] = including(position.hand[seat], face)
    position.count[seat][face] += 1
    grow(position, seat, 1)


@kernel
def remove_card(position: EightsPosition, seat: int, face: int) -> None:
    left = position.count[seat][face] - 1
    position.count[seat][face] = left
    position.hand[seat] = flipped_if(left == 0, position.hand[seat], face)
    shrink(position, seat, 1)


@kernel
def cards_among(position: EightsPosition, seat: int, faces: CardSet) -> int:
    """How many of a seat's cards are of these faces."""
    hand = position.hand[seat]
    if size_of(hand) == position.size[seat]:  # it holds no face twice
        return size_of(hand & faces)
    cards = 0
    for face in each(hand & faces):
        cards += position.count[seat][face]
    return cards


@kernel
def points_held(state: EightsState, seat: int) -> int:
    position = state.position
    points = 0
    for face in each(position.hand[seat]):
        points += state.rules.cards[face].points * position.count[seat][face]
    return points


@kernel
def put_on_pile(position: EightsPosition, face: int) -> None:
    position.pile[position.pile_size] = face
    position.pile_size += 1
    position.top = face


@kernel
def discard(state: EightsState, seat: int, face: int) -> None:
    """From the hand to the pile."""
    position = state.position
    remove_card(position, seat, face)
    put_on_pile(position, face)
    position.plays += 1
    if rarely(state.tracking):
        beliefs.note_played(state, seat, face)


@outlined
def give_up_hand(state: EightsState, seat: int) -> None:
    """All its cards go under the pile, face up. They count as no plays."""
    position = state.position
    cards = position.size[seat]
    for place in range(position.pile_size - 1, -1, -1):
        position.pile[place + cards] = position.pile[place]
    position.pile_size += cards
    for place in range(cards):
        face = lowest(position.hand[seat])
        remove_card(position, seat, face)
        position.pile[place] = face
        emit(state, Kind.GIVE_UP, seat, face)
        if state.tracking:
            beliefs.note_played(state, seat, face)
    position.fewest = UNKNOWN  # an empty hand leads, but not this one


@kernel
def can_draw(state: EightsState) -> bool:
    if rarely(not state.position.stock.left):
        return state.rules.reshuffle and state.position.pile_size > 1
    return True


@outlined
def _reshuffle(state: EightsState) -> None:
    """The pile, less its top card, becomes the stock."""
    position = state.position
    refill(position.stock, position.pile, position.pile_size - 1)
    position.pile_size = 0
    put_on_pile(position, position.top)
    position.reshuffles += 1
    emit(state, Kind.RESHUFFLE, NOBODY, position.top)
    if state.tracking:
        beliefs.note_reshuffled(state)


@kernel
def draw_card(state: EightsState, seat: int) -> int:
    """Returns the face, or NO_FACE if there is nothing to draw."""
    position = state.position
    if rarely(not position.stock.left):
        if not can_draw(state):
            return NO_FACE
        _reshuffle(state)
    face = take_top(position.stock, position.shuffle)
    add_card(position, seat, face)
    position.draws += 1
    emit(state, Kind.DRAW, seat, face)
    if rarely(state.tracking):
        beliefs.note_drawn(state, seat)
    return face


@outlined
def draw_cards(state: EightsState, seat: int, cards: int) -> None:
    """What cannot be drawn is forgiven."""
    for _ in range(cards):
        if draw_card(state, seat) == NO_FACE:
            break


@outlined
def pass_card(state: EightsState, giver: int, taker: int, face: int) -> None:
    if state.tracking:
        beliefs.note_passing(state, giver, taker, face)
    remove_card(state.position, giver, face)
    add_card(state.position, taker, face)
    emit(state, Kind.PASS_CARD, giver, face, taker)


@narration
def _tell_hand_passed(state: EightsState, giver: int, taker: int) -> None:
    for face in each(state.position.hand[giver]):
        for _ in range(state.position.count[giver][face]):
            emit(state, Kind.PASS_CARD, giver, face, taker)


@outlined
def _exchange(state: EightsState, one: int, other: int) -> None:
    position = state.position
    position.hand[one], position.hand[other] = position.hand[other], position.hand[one]
    mine, his = position.count[one], position.count[other]
    for face in range(len(mine)):
        mine[face], his[face] = his[face], mine[face]
    gap = position.size[other] - position.size[one]
    grow(position, one, gap)
    grow(position, other, -gap)
    if state.tracking:
        beliefs.note_exchanged(state, one, other)


@outlined
def swap_hands(state: EightsState, one: int, other: int) -> None:
    _tell_hand_passed(state, one, other)
    _tell_hand_passed(state, other, one)
    _exchange(state, one, other)
    if state.tracking:
        beliefs.note_handed_over(state, one, other)
        beliefs.note_handed_over(state, other, one)


@outlined
def rotate_hands(state: EightsState) -> None:
    """Every hand goes to its holder's neighbour, in the direction in force."""
    position = state.position
    neighbour = position.neighbour[position.backwards]
    for seat in each(position.still_in):
        _tell_hand_passed(state, seat, neighbour[seat])
    # One seat passes on each hand in turn, and is left with the last.
    seat = neighbour[position.actor]
    while seat != position.actor:
        _exchange(state, position.actor, seat)
        seat = neighbour[seat]
    if state.tracking:
        for seat in each(position.still_in):
            beliefs.note_handed_over(state, seat, neighbour[seat])
