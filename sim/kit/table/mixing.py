"""Cards that get mixed out of a seat's sight: it can no longer tell which came from where.

That happens in a shuffle, and where a card joins others that lie in no order. The seat may see a card later, and must
then not know who held it before.
"""

from simcards.sim.engine.state import NOBODY
from simcards.sim.kit.table.rings import bottom_of, is_a_card
from simcards.sim.kit.table.state import CARD, MOST_HEAPS, NO_CARD, STEPWISE, KitState, Owners, trail_of
from simcards.sim.native.bits import each, empty_like, excluding, has, including, lowest, only, several
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.native.structs import blank_like, copy


@kernel
def knows_owner(state: KitState, seat: int, card: int) -> bool:
    """Of a card whose place it knows."""
    owners = state.beliefs.owners[seat]
    return not has(owners.blurred & ~owners.traced, card)


@kernel
def _trace(state: KitState, owners: Owners, lost: int) -> int:
    """The seat will know the owner of these cards when it sees them again, unless they have copies."""
    traced = empty_like(lost)
    for card in each(lost & (owners.traced | ~owners.blurred)):
        if not several(state.rules.copies[card]):
            traced = including(traced, card)
            owners.traced_to[card] = state.position.layout.owner[card]
    owners.traced |= traced
    return traced


@kernel
def _have_one_owner(state: KitState, cards: int) -> bool:
    owner = state.position.layout.owner
    for card in each(cards):  # noqa: SIM110
        if owner[card] != owner[lowest(cards)]:
            return False
    return True


@kernel
def _heaps_of(owners: Owners, cards: int) -> int:
    heaps = 0
    for card in each(cards & owners.blurred):
        heaps |= only(owners.heap[card])
    return heaps


@outlined
def blur_owners(state: KitState, seat: int, cards: int, lost: int) -> None:
    """`cards` become one heap. The seat has known those of them that are `lost` until now."""
    owners = state.beliefs.owners[seat]
    state.beliefs.has_heaps = True
    traced = _trace(state, owners, lost)
    if not cards & owners.blurred and _have_one_owner(state, cards):
        return
    counts = blank_like(owners.counts[0])
    for card in each(cards & ~owners.blurred & ~traced):
        counts[state.position.layout.owner[card] - NOBODY] += 1
    for heap in each(_heaps_of(owners, cards)):
        for index in range(len(counts)):
            counts[index] = min(counts[index] + owners.counts[heap][index], state.rules.deck_size)
    heap = lowest(~_heaps_of(owners, owners.blurred & ~cards) | only(MOST_HEAPS - 1))
    copy(owners.counts[heap], counts)
    owners.blurred |= cards
    for card in each(cards):
        owners.heap[card] = heap


@kernel
def _may_observe_answers(state: KitState) -> bool:
    """Nobody observes a hand that is played straight through."""
    return state.answered > 0 and state.way == STEPWISE


@kernel
def _lose_answers(state: KitState, seat: int, cards: int) -> None:
    for index in range(state.answered):
        answer = state.answers[index]
        if answer.kind == CARD and has(cards, answer.option):
            answer.lost_by |= only(seat)


@outlined
def _write_down(state: KitState, seat: int, card: int, pool: int, was_known: bool, answers_before: int) -> None:
    trail = trail_of(state, seat)
    if trail.mixed < len(trail.mixes):
        mix = trail.mixes[trail.mixed]
        mix.card = card
        mix.pool = pool
        mix.was_known = was_known
        mix.answers_before = answers_before
    trail.mixed += 1


@kernel
def _unknown_in(state: KitState, seat: int, place: int) -> int:
    return state.position.layout.cards[place] & ~state.beliefs.known[seat]


@kernel
def _mix(state: KitState, seat: int, place: int, pool: int, lost: int) -> None:
    if _may_observe_answers(state):
        _lose_answers(state, seat, pool)
    if state.rules.place_owner[place] == NOBODY:
        blur_owners(state, seat, pool, lost)


@kernel
def who_minds_an_arrival(state: KitState, place: int) -> int:
    """The seats that must hear of `mix_arrival`."""
    if state.rules.is_ordered[place]:
        return 0
    do_all_mind = _may_observe_answers(state) or state.rules.place_owner[place] == NOBODY
    return state.rules.everyone if do_all_mind else state.imaginers


@outlined
def mix_arrival(state: KitState, seat: int, card: int, place: int) -> None:
    """Before a card that the seat does not know joins a place without an order."""
    pool = including(_unknown_in(state, seat, place), card)
    if several(pool):
        _mix(state, seat, place, pool, empty_like(pool))
        if has(state.imaginers, seat):
            _write_down(state, seat, card, pool, False, state.answered)


@kernel
def _write_down_lost(state: KitState, seat: int, pool: int, lost: int, answers_before: int) -> None:
    pool &= ~lost
    for card in each(lost):
        pool = including(pool, card)
        _write_down(state, seat, card, pool, True, answers_before)


@kernel
def _answers_before_choosing(state: KitState, cards: int) -> int:
    """Before the latest run of choices among these cards."""
    before = state.answered
    while before and state.answers[before - 1].kind == CARD and has(cards, state.answers[before - 1].option):
        before -= 1
    return before


@outlined
def mix_departure(state: KitState, seat: int, place: int, lost: int) -> None:
    """A card leaves unseen, and may be one that the seat has known and `lost`. If it was chosen, they mixed first."""
    pool = _unknown_in(state, seat, place)
    _mix(state, seat, place, pool, lost)
    if has(state.imaginers, seat):
        _write_down_lost(state, seat, pool, lost, _answers_before_choosing(state, pool))


@outlined
def mix_shuffle(state: KitState, seat: int, place: int, lost: int) -> None:
    """Before the cards of the place get their new order."""
    layout = state.position.layout
    _mix(state, seat, place, layout.cards[place], lost)
    if not has(state.imaginers, seat):
        return
    pool, card = empty_like(lost), bottom_of(layout, place)
    while is_a_card(layout, card):
        if not has(lost, card):
            pool = including(pool, card)
            _write_down(state, seat, card, pool, False, state.answered)
        card = layout.above[card]
    _write_down_lost(state, seat, pool, lost, state.answered)
    _write_down(state, seat, NO_CARD, pool, False, state.answered)


@kernel
def follow_owner(state: KitState, seat: int, card: int, source: int, target: int) -> None:
    """As a card moves."""
    owners = state.beliefs.owners[seat]
    is_unknown = not has(state.beliefs.known[seat], card)
    if owners.traced and is_unknown and state.rules.place_owner[source] != NOBODY:
        owners.traced &= ~state.beliefs.may_hold[seat][source]  # it may be any of these, with a new owner
    if owners.blurred and state.rules.place_owner[target] != NOBODY:
        owners.blurred = excluding(owners.blurred, card)
