"""The step machine of Cheat."""

from simcards.sim.cards import FACES, KING
from simcards.sim.cheat.state import CHALLENGE, CLAIM, DOUBTING, FIRST_CARD, LAYING, PASS, Heap, State, new_state
from simcards.sim.columns import CARDS_LEFT, HAND_COLUMNS, WON
from simcards.sim.native.bits import each, either, lowest, rarely
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.native.streams import happens
from simcards.sim.native.structs import clear
from simcards.sim.ranks import of_rank
from simcards.sim.state import (
    capped,
    count_turn,
    finish,
    follow_lead,
    grow,
    left_of,
    record_places,
    refill,
    shrink,
    take_top,
)

__all__ = ["AUTOMATIC", "State", "apply", "deal", "new_state", "record"]

AUTOMATIC = 0
LIES, CHALLENGES, CAUGHT, LEAD_CHANGES = range(len(HAND_COLUMNS), len(HAND_COLUMNS) + 4)


@kernel
def add_card(heap: Heap, face: int) -> None:
    heap.faces |= 1 << face
    heap.count[face] += 1


@kernel
def in_rank(heap: Heap, rank: int) -> int:
    first = 4 * rank
    return heap.count[first] + heap.count[first + 1] + heap.count[first + 2] + heap.count[first + 3]


@kernel
def pour(source: Heap, target: Heap) -> None:
    target.faces |= source.faces
    for face in range(FACES):
        target.count[face] += source.count[face]
    clear(source)


@kernel
def is_true(state: State) -> bool:
    return (state.laid_size == state.claim_count) & (state.laid.faces & ~of_rank(state.claim_rank) == 0)


@kernel
def begin_turn(state: State, seat: int) -> None:
    state.turn = state.claimant = seat
    state.phase = FIRST_CARD
    state.legal = state.hand[seat].faces


@kernel
def _put_down(state: State, face: int, cards: int) -> None:
    hand = state.hand[state.turn]
    hand.count[face] -= cards
    state.laid.count[face] += cards
    state.pile.count[face] += cards


@kernel
def _note_laid(state: State, faces: int, cards: int) -> None:
    state.laid.faces |= faces
    state.pile.faces |= faces
    state.laid_size += cards
    shrink(state, state.turn, cards)


@kernel
def _lay(state: State, face: int) -> None:
    hand = state.hand[state.turn]
    _put_down(state, face, 1)
    _note_laid(state, 1 << face, 1)
    hand.faces ^= (hand.count[face] == 0) << face
    state.phase = LAYING
    state.legal = 1 << CLAIM | (hand.faces if state.laid_size < state.rules.most_laid else 0)


@kernel
def _lay_true(state: State, rank: int, cards: int) -> None:
    hand = state.hand[state.turn]
    if rarely(cards < in_rank(hand, rank)):
        for _ in range(cards):
            _lay(state, lowest(hand.faces & of_rank(rank)))
        return
    # All of the rank, as is usual: without a loop whose length chance decides.
    for suit in range(4):
        _put_down(state, 4 * rank + suit, hand.count[4 * rank + suit])
    _note_laid(state, hand.faces & of_rank(rank), cards)
    hand.faces &= ~of_rank(rank)


@kernel
def claim_move(rank: int, count: int) -> int:
    return CLAIM | rank << 6 | count << 10


@kernel
def lay_and_claim(state: State, rank: int, count: int, truths: int) -> int:
    """A short cut for strategies: lay the lowest `truths` cards of the rank and claim, all in one move."""
    first = lowest(state.hand[state.turn].faces & of_rank(rank)) if truths else CLAIM
    return first | claim_move(rank, count) | truths << 20


@kernel
def claim_in(move: int) -> tuple[int, int, int]:
    """A move's rank, count and true cards to lay first. The rank is 0 if the move is a card."""
    return move >> 6 & 15, move >> 10 & 1023, move >> 20


@kernel
def _claim(state: State, rank: int, count: int) -> None:
    size, laid = state.size[state.turn], state.laid_size
    suspect = False
    for _ in range(abs(count - laid) if rarely(count != laid) else 0):
        suspect |= happens(state.luck, state.rules.notice)
    seen_empty = rarely(size == 0) and happens(state.luck, state.rules.notice_out)
    state.claim_rank, state.claim_count = rank, count
    state.suspect = suspect | seen_empty
    state.shown = 0 if seen_empty else max(1, size + laid - count)
    state.lies += not is_true(state)
    state.phase = DOUBTING
    state.turn = left_of(state, state.turn)
    state.legal = 1 << PASS | 1 << CHALLENGE


@outlined
def _note_claim(state: State, shown: bool) -> None:
    """Others believe a claim that fits what they traced to the claimant, and know one that was `shown`."""
    claimant, rank = state.claimant, state.claim_rank
    for face in each(state.laid.faces):
        state.own_in_pile[claimant][face] += state.laid.count[face]
    for observer in range(state.players):
        traced = state.traced[observer][claimant]
        believed = min(traced[rank], state.claim_count)
        traced[rank] -= believed
        if observer != claimant:
            guessed = state.guessed_in_pile[observer][rank] + (state.claim_count if shown else believed)
            state.guessed_in_pile[observer][rank] = min(guessed, state.rules.copies)


@outlined
def _note_pick_up(state: State, taker: int) -> None:
    copies = state.rules.copies
    for observer in range(state.players):
        own, guessed, traced = (
            state.own_in_pile[observer],
            state.guessed_in_pile[observer],
            state.traced[observer][taker],
        )
        if observer != taker:
            for rank in range(1, KING + 1):
                laid = own[4 * rank] + own[4 * rank + 1] + own[4 * rank + 2] + own[4 * rank + 3]
                traced[rank] = min(copies, traced[rank] + guessed[rank] + laid)
        clear(own)
        clear(guessed)
    # The taker has seen the pile, which puts right what he had traced wrongly.
    for rank in range(1, KING + 1):
        elsewhere = copies - in_rank(state.hand[taker], rank)
        for holder in range(state.players):
            state.traced[taker][holder][rank] = min(state.traced[taker][holder][rank], elsewhere)


@kernel
def _settle(state: State, challenged: bool) -> None:
    claimant, true = state.claimant, is_true(state)
    if rarely(state.tracking):
        _note_claim(state, challenged and true)
    clear(state.laid)
    state.pile_size += state.laid_size
    state.laid_size = 0
    leader = left_of(state, claimant)
    if challenged:
        leader = either(true, state.turn, claimant)
        pour(state.pile, state.hand[leader])
        grow(state, leader, state.pile_size)
        state.pile_size = state.claim_rank = 0
        state.challenges += 1
        state.caught += not true
        if rarely(state.tracking):
            _note_pick_up(state, leader)
    follow_lead(state)
    if rarely(not state.size[claimant]):
        finish(state, WON, claimant)
    elif not capped(state):
        begin_turn(state, leader)


@kernel
def apply(state: State, move: int) -> None:
    if state.phase == DOUBTING:
        following = left_of(state, state.turn)
        if move == CHALLENGE or following == state.claimant:
            _settle(state, move == CHALLENGE)
        else:
            state.turn = following
    else:
        if state.phase == FIRST_CARD:
            count_turn(state)
        rank, count, truths = claim_in(move)
        if rank:
            _lay_true(state, rank, truths)
            _claim(state, rank, count)
        else:
            _lay(state, move)


@outlined
def deal(state: State) -> None:
    state.claim_rank = state.claim_count = state.shown = state.laid_size = state.pile_size = 0
    state.lies = state.challenges = state.caught = 0
    state.suspect = False
    clear(state.laid)
    clear(state.pile)
    if state.tracking:
        clear(state.own_in_pile)
        clear(state.guessed_in_pile)
        clear(state.traced)
    refill(state.stock, state.rules.deck, state.rules.deck_size)
    for seat in range(state.players):
        clear(state.hand[seat])
        state.size[seat] = (state.rules.deck_size + state.players - 1 - seat) // state.players
        for _ in range(state.size[seat]):
            add_card(state.hand[seat], take_top(state.stock, state.shuffle))
    begin_turn(state, 0)


@outlined
def record(state: State) -> None:
    state.hand_row[LIES] = state.lies
    state.hand_row[CHALLENGES] = state.challenges
    state.hand_row[CAUGHT] = state.caught
    state.hand_row[LEAD_CHANGES] = state.lead_changes
    record_places(state, CARDS_LEFT)
