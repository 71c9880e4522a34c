"""From a shuffled deck to the first move."""

from simcards.sim.cards import NO_FACE, SUIT_COUNT, CardSet, is_joker, suit_of
from simcards.sim.eights import beliefs
from simcards.sim.eights.flow import add_debt, ask, begin_turn, seat_after, tell_skip, wins_by_square
from simcards.sim.eights.moving import put_on_pile
from simcards.sim.eights.state import EightsState, Phase
from simcards.sim.events import Kind, emit
from simcards.sim.native.bits import has, only
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.native.streams import below
from simcards.sim.native.structs import clear
from simcards.sim.state import NOBODY
from simcards.sim.stock import put_back, refill, take_top


@outlined
def deal(state: EightsState) -> None:
    position, rules = state.position, state.rules
    position.top = NO_FACE
    position.suit = position.backwards = position.debt = position.debt_rank = 0
    position.pile_size = position.idle = position.plays = position.draws = position.reshuffles = 0
    refill(position.stock, rules.deck, rules.deck_size)
    # The stock is in random order, so dealing hand by hand is as good as dealing card by card.
    for seat in range(rules.players):
        _deal_to(state, seat)
    if state.tracking:
        beliefs.note_deal(state)
    start_play(state)


@kernel
def _deal_to(state: EightsState, seat: int) -> None:
    position, rules = state.position, state.rules
    count = position.count[seat]
    clear(count)
    hand = points = wild = 0
    for _ in range(rules.deal_cards):
        face = take_top(position.stock, position.shuffle)
        emit(state, Kind.DEAL, seat, face)
        hand |= only(face)
        count[face] += 1
        points += rules.cards[face].points
        wild += has(rules.wild, face)
    position.hand[seat] = hand
    position.size[seat] = rules.deal_cards
    position.dealt_points[seat] = points
    position.dealt_wild[seat] = wild


@outlined
def start_play(state: EightsState) -> None:
    """A dealt square wins at once. Else the holder of the opening card or of its rank opens, or a starter is turned."""
    rules = state.rules
    for seat in range(rules.players):
        if wins_by_square(state, seat):
            return
    if rules.opening and (_finds_opener(state, rules.opening) or _finds_opener(state, rules.opening_rank)):
        return
    _turn_starter(state)
    begin_turn(state)


@kernel
def _finds_opener(state: EightsState, faces: CardSet) -> bool:
    """Ask the first seat that holds one of these faces to play it."""
    position = state.position
    for seat in range(state.rules.players):
        if position.hand[seat] & faces:
            ask(position, seat, Phase.OPENING, position.hand[seat] & faces)
            return True
    return False


@kernel
def _pick_starter(state: EightsState) -> int:
    """A card that may not start goes back, and another is turned. If the stock has no fit card, the first stays."""
    position, starters = state.position, state.rules.starters
    stock = position.stock
    face = take_top(stock, position.shuffle)
    if has(starters, face):
        return face
    in_stock = 0
    for place in range(stock.left):
        in_stock |= only(stock.faces[place])
    while in_stock & starters and not has(starters, face):
        put_back(stock, face)
        face = take_top(stock, position.shuffle)
    return face


@kernel
def _turn_starter(state: EightsState) -> None:
    position, rules = state.position, state.rules
    face = _pick_starter(state)
    put_on_pile(position, face)
    emit(state, Kind.TURN_UP, NOBODY, face)
    if state.tracking:
        beliefs.note_piled(state, face)
    position.suit = suit_of(face)
    if is_joker(face):
        position.suit = below(position.shuffle, SUIT_COUNT)
        emit(state, Kind.NAME_SUIT, NOBODY, number=position.suit)
    if rules.starter_acts:
        card, dealer = rules.cards[face], rules.players - 1
        if card.reverse:
            position.backwards = 1
            emit(state, Kind.REVERSE, dealer)
        add_debt(position, card)
        tell_skip(state, dealer, card)
        position.turn = seat_after(state, dealer, card.steps)
