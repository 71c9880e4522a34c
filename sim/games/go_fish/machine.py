"""The step machine of Go Fish. A turn is whom to ask, and then for what."""

from simcards.sim.cards.faces import CardSet, rank_of
from simcards.sim.cards.sets import faces_in, full_ranks, of_rank, ranks_in
from simcards.sim.cards.stock import take_top
from simcards.sim.engine.columns import HAND_COLUMNS, PLACE, SEAT_COLUMNS, WHOLE_WIN, WIN, WON
from simcards.sim.engine.events import Kind, Slip, emit, emit_each, narration
from simcards.sim.engine.given_deals import dealing_as_given, fill_stock
from simcards.sim.engine.recording import HandRecord, record_common
from simcards.sim.engine.state import NOBODY, count_turn, ends_capped, finish, first_from, left_of, share_of
from simcards.sim.games.go_fish import beliefs
from simcards.sim.games.go_fish.state import PAIR, GoFishPhase, GoFishState
from simcards.sim.native.bits import each, either, lowest, only, only_if, rarely, several, size_of
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.native.streams import happens
from simcards.sim.native.structs import clear

AUTOMATIC = 0
HITS = len(HAND_COLUMNS)
BOOKS = len(SEAT_COLUMNS)


@kernel
def _take_from_stock(state: GoFishState, kind: Kind, seat: int, cards: int) -> CardSet:
    position = state.position
    faces = 0
    for _ in range(cards):
        face = take_top(position.stock, position.shuffle)
        emit(state, kind, seat, face)
        faces |= only(face)
    return faces


@outlined
def _deal_once(state: GoFishState) -> None:
    position, rules = state.position, state.rules
    position.booked = 0
    clear(position.books)
    fill_stock(state, position.stock)
    for seat in range(rules.players):
        cards = rules.deal_cards or share_of(state, rules.deck_size, seat)
        position.hand[seat] = _take_from_stock(state, Kind.DEAL, seat, cards)
    start_play(state, 0)


@outlined
def start_play(state: GoFishState, first: int) -> None:
    """From the dealt hands to the first move."""
    position, rules = state.position, state.rules
    position.holding = rules.everyone
    position.hits = position.asked = 0
    if state.tracking:
        beliefs.note_deal(state)
    for seat in range(rules.players):
        _hold(state, seat, position.hand[seat])
    _begin_turn(state, first, 0 if rules.book_size == PAIR else rules.players - 1)


@kernel
def paired(hand: CardSet) -> CardSet:
    """The cards that make pairs. Of three, the highest stays."""
    laid = 0
    for lowest_face in each(ranks_in(hand)):
        cards = hand & of_rank(rank_of(lowest_face))
        while several(cards):
            for _ in range(PAIR):
                laid |= only(lowest(cards))
                cards &= ~laid
    return laid


@kernel
def _lay_books(state: GoFishState, seat: int, hand: CardSet) -> CardSet:
    """Returns what is left of the hand."""
    laid = paired(hand) if rarely(state.rules.book_size == PAIR) else faces_in(full_ranks(hand))
    if laid:
        state.position.books[seat] += size_of(laid) // state.rules.book_size
        state.position.booked |= laid
        emit_each(state, Kind.DISCARD, seat, laid, NOBODY)
        if rarely(state.tracking):
            beliefs.note_books(state, seat, laid)
    return hand ^ laid


@outlined
def _run_out(state: GoFishState, seat: int) -> CardSet:
    """Returns the hand after a refill, if there is one."""
    position, rules = state.position, state.rules
    hand = 0
    while not hand and rules.refill and position.stock.left:
        cards = min(rules.refill, position.stock.left)
        hand = _take_from_stock(state, Kind.DRAW, seat, cards)
        if state.tracking:
            beliefs.note_refill(state, seat, cards)
        hand = _lay_books(state, seat, hand)
    if not hand:
        position.holding &= ~only(seat)
        emit(state, Kind.OUT, seat)
    return hand


@kernel
def _hold(state: GoFishState, seat: int, hand: CardSet) -> None:
    """Give a seat its new hand, less any books."""
    hand = _lay_books(state, seat, hand) or _run_out(state, seat)
    state.position.hand[seat] = hand
    state.position.size[seat] = size_of(hand)


@kernel
def _begin_turn(state: GoFishState, seat: int, last: int) -> None:
    """`last` is who held cards last, should nobody have any now."""
    position = state.position
    if not several(position.holding):
        _end_hand(state, lowest(position.holding) if position.holding else last)
    elif not ends_capped(state):
        position.turn = first_from(position.holding, seat)
        position.phase = GoFishPhase.WHOM
        position.legal = position.holding ^ only(position.turn)


@narration
def _tell_rest(state: GoFishState, taker: int) -> None:
    position = state.position
    stock = 0
    for place in range(position.stock.left):
        stock |= only(position.stock.faces[place])
    emit_each(state, Kind.DRAW, taker, stock, NOBODY)
    emit_each(state, Kind.DISCARD, taker, position.hand[taker] | stock, NOBODY)


@kernel
def books_behind(state: GoFishState, seat: int) -> int:
    """Whoever has the most books leads."""
    return -state.position.books[seat]


@outlined
def _end_hand(state: GoFishState, taker: int) -> None:
    """`taker` gets the stock, and so all books that are not yet made."""
    position = state.position
    books_left = (state.rules.deck_size - size_of(position.booked)) // state.rules.book_size
    emit(state, Kind.TAKE_REST, taker, number=books_left)
    _tell_rest(state, taker)
    position.books[taker] += books_left
    position.hand[taker] = position.size[taker] = position.stock.left = position.holding = 0
    best = winners = 0
    for seat in each(state.rules.everyone):
        best = max(best, position.books[seat])
    for seat in each(state.rules.everyone):
        winners |= only_if(position.books[seat] == best, seat)
    finish(position, WON, NOBODY if several(winners) else lowest(winners))


@kernel
def askable(state: GoFishState, seat: int) -> CardSet:
    hand = state.position.hand[seat]
    ranks = ranks_in(hand)
    return faces_in(ranks) & ~hand if state.rules.exact else ranks


@kernel
def apply(state: GoFishState, move: int) -> None:
    position = state.position
    if position.phase == GoFishPhase.WHOM:
        count_turn(position)
        emit(state, Kind.ADDRESS, position.turn, other=move)
        position.asked = move
        position.phase = GoFishPhase.WHAT
        position.legal = askable(state, position.turn)
    else:
        _ask(state, move)


@kernel
def _ask(state: GoFishState, move: int) -> None:
    position, rules = state.position, state.rules
    seat, asked = position.turn, position.asked
    wish = only(move) if rules.exact else of_rank(rank_of(move))
    emit(state, Kind.ASK, seat, move, asked)
    got = position.hand[asked] & wish
    if got:
        _hand_over(state, got, wish)
        following = seat
    else:
        got = _go_fish(state, wish)
        is_lucky = (got & wish != 0) & rules.lucky_again
        following = either(is_lucky, seat, either(rules.to_asked, asked, seat + 1))
    _hold(state, seat, position.hand[seat] | got)
    if happens(position.luck, rules.caught_fouling):
        _fine(state, seat)
    _begin_turn(state, following, seat)


@kernel
def _hand_over(state: GoFishState, got: CardSet, wish: CardSet) -> None:
    position = state.position
    position.hits += 1
    emit_each(state, Kind.PASS_CARD, position.asked, got, position.turn)
    if rarely(state.tracking):
        beliefs.note_hit(state, wish, got)
    _hold(state, position.asked, position.hand[position.asked] ^ got)


@kernel
def _go_fish(state: GoFishState, wish: CardSet) -> CardSet:
    """Returns the card drawn, if there is a stock."""
    position = state.position
    emit(state, Kind.MISS, position.turn)
    got = _take_from_stock(state, Kind.DRAW, position.turn, 1) if position.stock.left else 0
    if rarely(state.tracking):
        beliefs.note_miss(state, wish, got)
    return got


@kernel
def _fine(state: GoFishState, seat: int) -> None:
    books = state.position.books
    fine = min(state.rules.foul_fine, books[seat])
    emit(state, Kind.FINE, seat, number=Slip.FOUL.value)
    books[seat] -= fine
    books[left_of(state, seat)] += fine


@outlined
def record(state: GoFishState, rows: HandRecord) -> None:
    position = state.position
    record_common(state, rows)
    rows.hand[HITS] = position.hits
    for seat in each(state.rules.everyone):
        ahead = level = 0
        for other in each(state.rules.everyone):
            ahead += position.books[other] > position.books[seat]
            level += position.books[other] == position.books[seat]
        shares_win = position.outcome == WON and not ahead
        rows.seats[WIN][seat] = WHOLE_WIN // level if shares_win else 0
        rows.seats[PLACE][seat] = 1 + ahead
        rows.seats[BOOKS][seat] = position.books[seat]


@kernel
def copies_in(state: GoFishState, zone: int, face: int) -> int:
    return state.position.hand[zone] >> face & 1


deal = dealing_as_given(_deal_once, copies_in, "go_fish")
