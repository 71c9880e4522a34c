"""The step machine of Old Maid. With its pairs gone, a hand holds at most one card of a rank."""

from simcards.sim.columns import CARDS_LEFT, HAND_COLUMNS, PLACE, SEAT_COLUMNS, WHOLE_WIN, WIN, WON
from simcards.sim.native.bits import lowest, several, size_of
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.native.streams import pick
from simcards.sim.native.structs import I8, I64, Ints, Struct, clear, row, struct
from simcards.sim.old_maid.game import GAME, maid
from simcards.sim.ranks import of_rank
from simcards.sim.rules import Rules
from simcards.sim.state import MAX_SEATS, Common, Stock, capped, finish, first_from, refill, take_top

OFFER = 0
AUTOMATIC = 1 << OFFER
MAID_STAYS = len(HAND_COLUMNS)
DEALT_MAID, KEPT_MAID = range(len(SEAT_COLUMNS), len(SEAT_COLUMNS) + 2)


@struct
class Tables(Struct):
    maid: int
    first_offer: int
    deck_size: int
    deck: Ints = row(I8, 1024)


@struct
class State(Common):
    holding: int  # the seats that have cards
    gone_out: int
    first_out: int
    dealt_maid: int
    taken: int  # the face that moved last
    hand: Ints = row(I64, MAX_SEATS)
    place: Ints = row(I8, MAX_SEATS)
    stock: Stock
    rules: Tables


def new_state(rules: Rules) -> State:
    state = State(players=rules.players, max_turns=rules["play.max_turns"])
    deck = GAME.deck(rules)
    state.rules.maid, state.rules.first_offer, state.rules.deck_size = maid(rules), rules["play.first_offer"], len(deck)
    for place, face in enumerate(deck):
        state.rules.deck[place] = face
    return state


@kernel
def with_card(hand: int, face: int) -> int:
    """The hand with one more card, or without its partner."""
    partner = hand & of_rank(face >> 2)
    return hand ^ partner ^ (partner == 0) << face


@kernel
def _hold(state: State, seat: int, hand: int) -> None:
    state.hand[seat] = hand
    state.size[seat] = size_of(hand)
    if not hand:
        if not state.gone_out:
            state.first_out = seat
        state.holding ^= 1 << seat
        state.gone_out += 1
        state.place[seat] = state.gone_out


@kernel
def _begin_turn(state: State, seat: int) -> None:
    if not several(state.holding):
        finish(state, WON, state.first_out)
    elif not capped(state):
        state.turn = first_from(state.holding, seat)
        state.legal = 1 << OFFER


@kernel
def apply(state: State, move: int) -> None:
    giver = state.turn
    taker = first_from(state.holding, giver + 1)
    face = state.taken = pick(state.luck, state.hand[giver])
    state.turns += 1
    _hold(state, giver, state.hand[giver] ^ 1 << face)
    _hold(state, taker, with_card(state.hand[taker], face))
    _begin_turn(state, taker)


@outlined
def start_play(state: State, first: int) -> None:
    """From the dealt hands, without their pairs, to the first move."""
    state.holding = (1 << state.players) - 1
    state.gone_out = state.taken = 0
    clear(state.place)
    for seat in range(state.players):
        if state.hand[seat] >> state.rules.maid & 1:
            state.dealt_maid = seat
        _hold(state, seat, state.hand[seat])
    _begin_turn(state, first)


@outlined
def deal(state: State) -> None:
    refill(state.stock, state.rules.deck, state.rules.deck_size)
    for seat in range(state.players):
        hand = 0
        for _ in range((state.rules.deck_size + state.players - 1 - seat) // state.players):
            hand = with_card(hand, take_top(state.stock, state.shuffle))
        state.hand[seat] = hand
    start_play(state, state.rules.first_offer)


@outlined
def record(state: State) -> None:
    loser = lowest(state.holding) if state.outcome == WON else -1
    state.hand_row[MAID_STAYS] = loser == state.dealt_maid
    for seat in range(state.players):
        place = state.place[seat]
        if not place:
            place = 1
            for other in range(state.players):
                place += state.size[other] < state.size[seat]
        state.seat_rows[WIN][seat] = WHOLE_WIN * (seat == state.winner)
        state.seat_rows[PLACE][seat] = place
        state.seat_rows[CARDS_LEFT][seat] = state.size[seat]
        state.seat_rows[DEALT_MAID][seat] = seat == state.dealt_maid
        state.seat_rows[KEPT_MAID][seat] = seat == loser
