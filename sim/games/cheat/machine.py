"""The step machine of Cheat. A turn is cards, then a claim, then each opponent's pass or challenge."""

from simcards.sim.cards.faces import CardSet, face_of
from simcards.sim.cards.sets import of_rank
from simcards.sim.cards.stock import Stock, take_top
from simcards.sim.engine.columns import CARDS_LEFT, HAND_COLUMNS, WON
from simcards.sim.engine.events import Kind, emit, narration
from simcards.sim.engine.given_deals import dealing_as_given, fill_stock
from simcards.sim.engine.lead import follow_lead, grow, shrink
from simcards.sim.engine.recording import HandRecord, record_common, record_places
from simcards.sim.engine.state import NOBODY, count_turn, ends_capped, finish, left_of, share_of
from simcards.sim.games.cheat import beliefs
from simcards.sim.games.cheat.claims import claim_in
from simcards.sim.games.cheat.heaps import Heap, add_card, pour
from simcards.sim.games.cheat.state import (
    CHALLENGE,
    CLAIM,
    NO_RANK,
    PASS,
    CheatPhase,
    CheatPosition,
    CheatState,
    held_in_rank,
)
from simcards.sim.native.bits import each, either, lowest, only, only_if, rarely
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.native.simd import move_four
from simcards.sim.native.streams import happens
from simcards.sim.native.structs import clear

AUTOMATIC = 0
LIES, CHALLENGES, CAUGHT, LEAD_CHANGES = range(len(HAND_COLUMNS), len(HAND_COLUMNS) + 4)


@narration
def _tell_cards(state: CheatState, kind: Kind, seat: int, heap: Heap, faces: CardSet) -> None:
    for face in each(heap.faces & faces):
        for _ in range(heap.count[face]):
            emit(state, kind, seat, face)


@kernel
def begin_turn(state: CheatState, seat: int) -> None:
    position = state.position
    position.turn = position.claimant = seat
    position.phase = CheatPhase.FIRST_CARD
    position.legal = position.hand[seat].faces | either(position.pile_size, state.rules.pass_on_a_pile, 0)


@kernel
def is_a_pass(position: CheatPosition, move: int) -> bool:
    """Of a whole turn."""
    return position.phase == CheatPhase.FIRST_CARD and move == PASS


@kernel
def opener(state: CheatState) -> int:
    """The first seat that holds the opening card, or else seat 0."""
    if rarely(state.rules.opening):
        for seat in range(state.rules.players):
            if state.position.hand[seat].faces & state.rules.opening:
                if state.tracking:
                    beliefs.note_opener(state, seat)
                return seat
    return 0


@outlined
def _deal_once(state: CheatState) -> None:
    position, rules = state.position, state.rules
    position.claim_rank = NO_RANK
    position.claim_count = position.shown = position.laid_size = position.pile_size = 0
    position.lies = position.challenges = position.caught = position.passes = position.set_aside = 0
    position.suspect = False
    clear(position.laid)
    clear(position.pile)
    if state.tracking:
        clear(state.beliefs)
    stock = Stock()
    fill_stock(state, stock)
    for seat in range(rules.players):
        clear(position.hand[seat])
        position.size[seat] = share_of(state, rules.deck_size, seat)
        for _ in range(position.size[seat]):
            face = take_top(stock, position.shuffle)
            add_card(position.hand[seat], face)
            emit(state, Kind.DEAL, seat, face)
    begin_turn(state, opener(state))


@kernel
def apply(state: CheatState, move: int) -> None:
    position = state.position
    if position.phase == CheatPhase.DOUBTING:
        _doubt(state, move == CHALLENGE)
        return
    if position.phase == CheatPhase.FIRST_CARD:
        count_turn(position)
    if rarely(state.rules.pass_on_a_pile) and is_a_pass(position, move):
        _pass(state)
        return
    rank, count, truths = claim_in(move)
    if rank == NO_RANK:
        _lay(state, move)
    else:
        _lay_true(state, rank, truths)
        _claim(state, rank, count)


@outlined
def _pass(state: CheatState) -> None:
    position = state.position
    emit(state, Kind.PASS, position.turn)
    position.passes += 1
    if position.passes == state.rules.players - 1:
        _tell_cards(state, Kind.SET_ASIDE, NOBODY, position.pile, position.pile.faces)
        position.set_aside += position.pile_size
        clear(position.pile)
        _start_a_new_pile(state)
        if state.tracking:
            beliefs.note_set_aside(state)
    if not ends_capped(state):
        begin_turn(state, left_of(state, position.turn))


@kernel
def _start_a_new_pile(state: CheatState) -> None:
    state.position.pile_size = 0
    if state.rules.restart:
        state.position.claim_rank = NO_RANK


@kernel
def _count_laid(position: CheatPosition, faces: CardSet, cards: int) -> None:
    position.laid.faces |= faces
    position.pile.faces |= faces
    position.laid_size += cards
    shrink(position, position.turn, cards)


@kernel
def _lay(state: CheatState, face: int) -> None:
    position = state.position
    hand = position.hand[position.turn]
    emit(state, Kind.PLAY, position.turn, face)
    hand.count[face] -= 1
    position.laid.count[face] += 1
    position.pile.count[face] += 1
    _count_laid(position, only(face), 1)
    hand.faces ^= only_if(hand.count[face] == 0, face)
    position.phase = CheatPhase.LAYING
    more_cards = hand.faces if position.laid_size < state.rules.most_laid else 0
    position.legal = only(CLAIM) | more_cards


@kernel
def _lay_true(state: CheatState, rank: int, cards: int) -> None:
    position = state.position
    hand = position.hand[position.turn]
    if rarely(cards < held_in_rank(state, rank)):
        for _ in range(cards):
            _lay(state, lowest(hand.faces & of_rank(rank)))
        return
    # All of the rank, as is usual: without a loop whose length chance decides.
    _tell_cards(state, Kind.PLAY, position.turn, hand, of_rank(rank))
    move_four(face_of(rank, 0), hand.count, position.laid.count, position.pile.count)
    _count_laid(position, hand.faces & of_rank(rank), cards)
    hand.faces &= ~of_rank(rank)


@kernel
def _is_true(position: CheatPosition) -> bool:
    false_cards = position.laid.faces & ~of_rank(position.claim_rank)
    return (position.laid_size == position.claim_count) & (false_cards == 0)


@narration
def _tell_claim(state: CheatState) -> None:
    position = state.position
    emit(state, Kind.CLAIM, position.claimant, face_of(position.claim_rank, 0), number=position.claim_count)
    if position.suspect:
        emit(state, Kind.SUSPECT, position.claimant)


@kernel
def _claim(state: CheatState, rank: int, count: int) -> None:
    position, rules = state.position, state.rules
    size, laid = position.size[position.turn], position.laid_size
    miscount_seen = False
    if rarely(count != laid):
        for _ in range(abs(count - laid)):
            miscount_seen |= happens(position.luck, rules.notice)
    seen_empty = rarely(size == 0) and happens(position.luck, rules.notice_out)
    position.claim_rank = rank
    position.claim_count = count
    position.passes = 0
    position.suspect = miscount_seen | seen_empty
    position.shown = 0 if seen_empty else max(1, size + laid - count)
    position.lies += not _is_true(position)
    _tell_claim(state)
    position.phase = CheatPhase.DOUBTING
    position.turn = left_of(state, position.turn)
    position.legal = only(PASS) | only(CHALLENGE)


@kernel
def _doubt(state: CheatState, challenges: bool) -> None:
    position = state.position
    emit(state, Kind.CHALLENGE if challenges else Kind.PASS, position.turn, other=position.claimant)
    following = left_of(state, position.turn)
    if challenges or following == position.claimant or state.rules.only_next_doubts:
        _settle(state, challenges)
    else:
        position.turn = following


@kernel
def _pick_up(state: CheatState, taker: int) -> None:
    position = state.position
    _tell_cards(state, Kind.PICK_UP, taker, position.pile, position.pile.faces)
    pour(position.pile, position.hand[taker])
    grow(position, taker, position.pile_size)
    _start_a_new_pile(state)
    if rarely(state.tracking):
        beliefs.note_pick_up(state, taker)


@kernel
def _settle(state: CheatState, challenged: bool) -> None:
    position = state.position
    claimant, true = position.claimant, _is_true(position)
    if rarely(state.tracking):
        beliefs.note_claim(state, challenged and true)
        beliefs.note_verdict(state, challenged, true)
    clear(position.laid)
    position.pile_size += position.laid_size
    position.laid_size = 0
    leader = left_of(state, claimant)
    if challenged:
        taker = either(true, position.turn, claimant)
        leader = either(state.rules.picker_leads, taker, leader)
        if rarely(state.rules.winner_leads):
            leader = either(true, claimant, position.turn)
        position.challenges += 1
        position.caught += not true
        _pick_up(state, taker)
    follow_lead(state)
    if rarely(not position.size[claimant]):
        finish(position, WON, claimant)
    elif not ends_capped(state):
        begin_turn(state, leader)


@outlined
def record(state: CheatState, rows: HandRecord) -> None:
    position = state.position
    record_common(state, rows)
    rows.hand[LIES] = position.lies
    rows.hand[CHALLENGES] = position.challenges
    rows.hand[CAUGHT] = position.caught
    rows.hand[LEAD_CHANGES] = position.lead_changes
    record_places(state, rows, CARDS_LEFT)


@kernel
def copies_in(state: CheatState, zone: int, face: int) -> int:
    return state.position.hand[zone].count[face]


deal = dealing_as_given(_deal_once, copies_in, "cheat")
