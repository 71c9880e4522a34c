"""From a shuffled deck to the first move."""

from simcards.sim.cards.faces import NO_FACE, NO_SUIT, CardSet
from simcards.sim.cards.stock import put_back, take_top
from simcards.sim.engine.events import Kind, emit
from simcards.sim.engine.given_deals import THE_PILE, dealing_as_given, fill_stock
from simcards.sim.engine.state import NOBODY
from simcards.sim.games.eights import beliefs
from simcards.sim.games.eights.between_turns import count_skips
from simcards.sim.games.eights.leaving import seat_everyone
from simcards.sim.games.eights.legal_moves import at_hand, begin_turn
from simcards.sim.games.eights.moving import put_on_pile
from simcards.sim.games.eights.small_steps import Flow, add_debt, ask, next_seat, wins_by_square
from simcards.sim.games.eights.state import EightsPhase, EightsState
from simcards.sim.native.bits import empty_like, has, including
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.native.streams import below
from simcards.sim.native.structs import clear


@outlined
def _deal_once(state: EightsState) -> None:
    seat_everyone(state)
    position, rules = state.position, state.rules
    position.top = NO_FACE
    position.suit = position.backwards = position.debt = position.debt_face = 0
    position.pile_size = position.idle = position.plays = position.draws = position.reshuffles = 0
    position.must_cover = position.covering = False
    fill_stock(state, position.stock)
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
    hand = empty_like(rules.wild)
    points = wild = 0
    for _ in range(rules.deal_cards[seat]):
        face = take_top(position.stock, position.shuffle)
        emit(state, Kind.DEAL, seat, face)
        hand = including(hand, face)
        count[face] += 1
        if not position.only_winner:
            points += rules.cards[face].points
            wild += has(rules.wild, face)
    position.hand[seat] = hand
    position.size[seat] = rules.deal_cards[seat]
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
    if not rules.starter_acts or _let_starter_act(state) == Flow.END_TURN:
        begin_turn(state)


@kernel
def _finds_opener(state: EightsState, faces: CardSet) -> bool:
    """Ask the first seat that holds one of these faces to play it."""
    position = state.position
    for seat in range(state.rules.players):
        if at_hand(state, seat) & faces:
            ask(position, seat, EightsPhase.OPENING, at_hand(state, seat) & faces)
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
    in_stock = empty_like(starters)
    for place in range(stock.left):
        in_stock = including(in_stock, stock.faces[place])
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
    position.suit = rules.cards[face].suit
    if position.suit == NO_SUIT:
        position.suit = below(position.shuffle, rules.suits)
        emit(state, Kind.NAME_SUIT, NOBODY, number=position.suit)


@kernel
def _let_starter_act(state: EightsState) -> Flow:
    """As if the dealer had played it."""
    position = state.position
    card, dealer = state.rules.cards[position.top], state.rules.players - 1
    position.actor = dealer
    if card.reverse:
        position.backwards = 1
        emit(state, Kind.REVERSE, dealer)
    add_debt(position, card.face, card.draw)
    position.play.skips = card.skip
    position.turn = dealer if card.again else next_seat(state, dealer)
    return count_skips(state)


@kernel
def copies_in(state: EightsState, zone: int, face: int) -> int:
    return int(state.position.top == face) if zone == THE_PILE else state.position.count[zone][face]


deal = dealing_as_given(_deal_once, copies_in, "eights")
