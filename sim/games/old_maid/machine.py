"""The step machine of Old Maid. With its pairs gone, a hand holds at most one card of a rank."""

from simcards.sim.cards.faces import NO_FACE, CardSet
from simcards.sim.cards.stock import Stock, take_top
from simcards.sim.engine.columns import HAND_COLUMNS, PLACE, SEAT_COLUMNS, WHOLE_WIN, WIN, WON
from simcards.sim.engine.events import Kind, emit, narration
from simcards.sim.engine.given_deals import dealing_as_given, fill_stock
from simcards.sim.engine.recording import HandRecord, record_common
from simcards.sim.engine.state import NOBODY, ends_capped, finish, first_from, share_of
from simcards.sim.games.old_maid.state import OFFER, OldMaidState
from simcards.sim.native.bits import either, has, lowest, only, only_if, several, size_of
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.native.streams import pick
from simcards.sim.native.structs import clear

AUTOMATIC = 1 << OFFER
MAID_STAYS = len(HAND_COLUMNS)
DEALT_MAID, KEPT_MAID = range(len(SEAT_COLUMNS), len(SEAT_COLUMNS) + 2)


@narration
def _tell_pair(state: OldMaidState, seat: int, face: int, partner: CardSet) -> None:
    if partner:
        emit(state, Kind.DISCARD, seat, lowest(partner))
        emit(state, Kind.DISCARD, seat, face)


@kernel
def with_card(state: OldMaidState, seat: int, hand: CardSet, face: int) -> CardSet:
    """The hand with one more card, or else without its partner."""
    partner = hand & state.rules.partners[face]
    _tell_pair(state, seat, face, partner)
    return hand ^ partner ^ only_if(partner == 0, face)


@kernel
def _dealt_hand(state: OldMaidState, stock: Stock, seat: int, cards: int) -> CardSet:
    """The latest card of each rank that came an odd number of times. Unlike in `with_card`, none waits for a test."""
    latest = odd_ranks = 0
    for _ in range(cards):
        face = take_top(stock, state.position.shuffle)
        its_rank = state.rules.partners[face]
        emit(state, Kind.DEAL, seat, face)
        _tell_pair(state, seat, face, latest & odd_ranks & its_rank)
        latest = latest & ~its_rank | only(face)
        odd_ranks ^= its_rank
    return latest & odd_ranks


@outlined
def _deal_once(state: OldMaidState) -> None:
    position, rules = state.position, state.rules
    stock = Stock()
    fill_stock(state, stock)
    odd_card = rules.maid
    if odd_card == NO_FACE:
        odd_card = take_top(stock, position.shuffle)
        emit(state, Kind.SET_ASIDE, NOBODY, odd_card)
    position.odd_rank = rules.partners[odd_card]
    cards = stock.left
    for seat in range(rules.players):
        position.hand[seat] = _dealt_hand(state, stock, seat, share_of(state, cards, seat))
    start_play(state, rules.first_offer)


@outlined
def start_play(state: OldMaidState, first: int) -> None:
    """From the dealt hands, without their pairs, to the first move."""
    position = state.position
    position.holding = state.rules.everyone
    position.gone_out = position.dealt_maid = 0
    clear(position.place)
    for seat in range(state.rules.players):
        position.dealt_maid |= only_if(position.hand[seat] & position.odd_rank != 0, seat)
        _hold(state, seat, position.hand[seat])
    _begin_turn(state, first)


@kernel
def _hold(state: OldMaidState, seat: int, hand: CardSet) -> None:
    position = state.position
    position.hand[seat] = hand
    position.size[seat] = size_of(hand)
    if not hand:
        if not position.gone_out:
            position.first_out = seat
        position.holding ^= only(seat)
        position.gone_out += 1
        position.place[seat] = position.gone_out
        emit(state, Kind.OUT, seat)


@kernel
def _begin_turn(state: OldMaidState, seat: int) -> None:
    position = state.position
    if not several(position.holding):
        emit(state, Kind.KEEP_MAID, lowest(position.holding))
        finish(position, WON, position.first_out)
    elif not ends_capped(state):
        position.turn = first_from(position.holding, seat)
        position.legal = only(OFFER)


@kernel
def standing(state: OldMaidState, seat: int) -> int:
    """Once somebody is out the hand is won, and nobody leads."""
    return 0 if state.position.gone_out else state.position.size[seat]


@kernel
def apply(state: OldMaidState, move: int) -> None:
    position = state.position
    giver = position.turn
    taker = first_from(position.holding, giver + 1)
    face = pick(position.luck, position.hand[giver])
    position.turns += 1
    emit(state, Kind.PASS_CARD, giver, face, taker)
    _hold(state, giver, position.hand[giver] ^ only(face))
    _hold(state, taker, with_card(state, taker, position.hand[taker], face))
    _begin_turn(state, taker)


@kernel
def _place_of(state: OldMaidState, seat: int) -> int:
    position, place = state.position, state.position.place[seat]
    if position.outcome == WON:  # without a branch on who has lost, which chance decides
        return either(place, place, state.rules.players)
    if not place:
        place = 1
        for other in range(state.rules.players):
            place += position.size[other] < position.size[seat]
    return place


@outlined
def record(state: OldMaidState, rows: HandRecord) -> None:
    position = state.position
    record_common(state, rows)
    loser = lowest(position.holding) if position.outcome == WON else NOBODY
    rows.hand[MAID_STAYS] = loser != NOBODY and has(position.dealt_maid, loser)
    for seat in range(state.rules.players):
        rows.seats[WIN][seat] = WHOLE_WIN * (seat == position.winner)
        rows.seats[PLACE][seat] = _place_of(state, seat)
        rows.seats[DEALT_MAID][seat] = has(position.dealt_maid, seat)
        rows.seats[KEPT_MAID][seat] = seat == loser


@kernel
def copies_in(state: OldMaidState, zone: int, face: int) -> int:
    return state.position.hand[zone] >> face & 1


deal = dealing_as_given(_deal_once, copies_in, "old_maid")
