"""The step machine of Go Fish."""

from simcards.sim.cards import KING, ONE_RANK, PACK, CardSet
from simcards.sim.columns import CARDS_LEFT, HAND_COLUMNS, PLACE, SEAT_COLUMNS, WHOLE_WIN, WIN, WON
from simcards.sim.go_fish.notes import ASKED, BOOKED, DREW, DREW_LUCKY, GOT, LACKS, forget, witness
from simcards.sim.go_fish.state import FOUL, WHAT, WHOM, State, new_state
from simcards.sim.native.bits import lowest, several, size_of
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.native.streams import happens
from simcards.sim.native.structs import clear
from simcards.sim.ranks import faces_in, full_ranks, ranks_in
from simcards.sim.state import NOBODY, capped, count_turn, finish, first_from, left_of, refill, take_top

__all__ = ["AUTOMATIC", "State", "apply", "deal", "new_state", "record"]

AUTOMATIC = 0
HITS, BOOKS = len(HAND_COLUMNS), len(SEAT_COLUMNS)
_PACK_SIZE = len(PACK)


@kernel
def askable(state: State, seat: int) -> CardSet:
    ranks = ranks_in(state.hand[seat])
    return faces_in(ranks) & ~state.hand[seat] if state.rules.exact else ranks


@kernel
def _lay_books(state: State, seat: int, hand: CardSet) -> CardSet:
    books = full_ranks(hand)
    if books:
        state.books[seat] += size_of(books)
        state.booked |= faces_in(books)
        witness(state, BOOKED, seat, 0, faces_in(books))
    return hand ^ faces_in(books)


@outlined
def _run_out(state: State, seat: int) -> CardSet:
    """The hand after a refill, if there is one."""
    hand = 0
    while not hand and state.rules.refill and state.stock.left:
        cards = min(state.rules.refill, state.stock.left)
        for _ in range(cards):
            hand |= 1 << take_top(state.stock, state.shuffle)
        witness(state, DREW, seat, cards, 0)
        hand = _lay_books(state, seat, hand)
    if not hand:
        state.holding &= ~(1 << seat)
    return hand


@kernel
def _hold(state: State, seat: int, hand: CardSet) -> None:
    hand = _lay_books(state, seat, hand) or _run_out(state, seat)
    state.hand[seat] = hand
    state.size[seat] = size_of(hand)


@outlined
def _end_hand(state: State, last: int) -> None:
    taker = lowest(state.holding) if state.holding else last
    state.books[taker] += KING - size_of(state.booked) // 4
    state.hand[taker] = state.size[taker] = state.stock.left = state.holding = 0
    best = winners = 0
    for seat in range(state.players):
        best = max(best, state.books[seat])
    for seat in range(state.players):
        winners |= (state.books[seat] == best) << seat
    finish(state, WON, NOBODY if several(winners) else lowest(winners))


@kernel
def _begin_turn(state: State, seat: int, last: int) -> None:
    if not several(state.holding):
        _end_hand(state, last)
    elif not capped(state):
        state.turn = first_from(state.holding, seat)
        state.phase = WHOM
        state.legal = state.holding ^ 1 << state.turn


@kernel
def _ask(state: State, move: int) -> None:
    rules, seat, asked = state.rules, state.turn, state.asked
    wish = (1 if rules.exact else ONE_RANK) << move
    got, following = state.hand[asked] & wish, seat
    witness(state, ASKED, seat, asked, wish)
    if got:
        state.hits += 1
        witness(state, GOT, seat, asked, got)
        witness(state, LACKS, seat, asked, wish)
        _hold(state, asked, state.hand[asked] ^ got)
    else:
        witness(state, LACKS, seat, asked, wish)
        got = 1 << take_top(state.stock, state.shuffle) if state.stock.left else 0
        if got & wish and rules.lucky_again:
            witness(state, DREW_LUCKY, seat, 0, got)
        else:
            witness(state, DREW, seat, 1 if got else 0, wish if rules.lucky_again else 0)
            following = asked if rules.to_asked else seat + 1
    _hold(state, seat, state.hand[seat] | got)
    if happens(state.luck, rules.caught_fouling):
        state.slips |= FOUL
        fine = min(rules.foul_fine, state.books[seat])
        state.books[seat] -= fine
        state.books[left_of(state, seat)] += fine
    _begin_turn(state, following, seat)


@kernel
def apply(state: State, move: int) -> None:
    if state.phase == WHOM:
        count_turn(state)
        state.asked = move
        state.phase = WHAT
        state.legal = askable(state, state.turn)
    else:
        _ask(state, move)


@outlined
def start_play(state: State, first: int) -> None:
    """From the dealt hands to the first move."""
    state.holding = (1 << state.players) - 1
    state.events = state.recalled_for = state.hits = state.asked = 0
    if state.tracking:
        forget(state.notes, state.players)
    for seat in range(state.players):
        _hold(state, seat, state.hand[seat])
    _begin_turn(state, first, state.players - 1)


@outlined
def deal(state: State) -> None:
    state.booked = 0
    clear(state.books)
    refill(state.stock, state.rules.deck, _PACK_SIZE)
    for seat in range(state.players):
        hand = 0
        for _ in range(state.rules.deal_cards or (_PACK_SIZE + state.players - 1 - seat) // state.players):
            hand |= 1 << take_top(state.stock, state.shuffle)
        state.hand[seat] = hand
    start_play(state, 0)


@outlined
def record(state: State) -> None:
    state.hand_row[HITS] = state.hits
    for seat in range(state.players):
        ahead = level = 0
        for other in range(state.players):
            ahead += state.books[other] > state.books[seat]
            level += state.books[other] == state.books[seat]
        state.seat_rows[WIN][seat] = WHOLE_WIN // level if state.outcome == WON and not ahead else 0
        state.seat_rows[PLACE][seat] = 1 + ahead
        state.seat_rows[CARDS_LEFT][seat] = state.size[seat]
        state.seat_rows[BOOKS][seat] = state.books[seat]
