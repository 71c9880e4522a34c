"""Reconstructing how a step began in an imagined hand, from the cards that stand in for the unknown ones.

A stand-in goes back along the way that its true card came, except where cards were mixed out of the seat's sight. There
they change ways at random, or an imagined hand would tell who held a card before a shuffle.
"""

from simcards.sim.engine.hidden_deals import HiddenDeal, add_place, fill_places
from simcards.sim.engine.state import NOBODY
from simcards.sim.kit.limits import MOST_PLACES
from simcards.sim.kit.table import machine
from simcards.sim.kit.table.asking import UNSEEN
from simcards.sim.kit.table.rings import anchor, bottom_of, is_a_card, join
from simcards.sim.kit.table.state import (
    BY_CARD,
    CARD,
    IMAGINED,
    MOST_SHUFFLES,
    NO_CARD,
    CardLayout,
    KitState,
    Mix,
    Owners,
    Step,
    Trail,
)
from simcards.sim.native.bits import each, empty_like, has, including, size_of
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.native.sizes import growing_row
from simcards.sim.native.streams import Stream, below, next_word, pick
from simcards.sim.native.structs import I16, Ints, Struct, blank_like, copy, row, struct, unfilled_like
from simcards.sim.native.wide import WIDE


@struct
class _Cursors(Struct):
    at: Ints = row(I16, MOST_PLACES)  # by place: the card that is next to get a stand-in


@struct
class CardDeal(HiddenDeal):
    unseen: Ints = growing_row(I16, BY_CARD)
    fits: Ints = growing_row(WIDE, BY_CARD)


@kernel
def stand_ins(by_card: Ints, cards: int) -> int:
    found = empty_like(cards)
    for card in each(cards):
        found = including(found, by_card[card])
    return found


@outlined
def deal_unknown(state: KitState, seat: int, deal: HiddenDeal, stream: Stream) -> None:
    """It reads only how many unknown cards each place has."""
    unknown = state.rules.all_cards & ~state.beliefs.known[seat]
    deal.places = 0
    for card in each(unknown):
        deal.unseen[card] = 1
    for place in range(state.rules.places):
        for _ in range(size_of(state.position.layout.cards[place] & unknown)):
            add_place(deal, place, state.beliefs.may_hold[seat][place] & unknown)
    fill_places(deal, stream)


@outlined
def take_stand_ins(state: KitState, world: KitState, seat: int, deal: HiddenDeal) -> None:
    layout, known, cursors = state.position.layout, state.beliefs.known[seat], _Cursors()
    for card in each(state.rules.all_cards):
        world.stands_for[card] = card
    for place in range(state.rules.places):
        cursors.at[place] = bottom_of(layout, place)
    for index in range(deal.places):
        card = cursors.at[deal.owner[index]]
        while has(known, card):
            card = layout.above[card]
        world.stands_for[card] = deal.face[index]
        cursors.at[deal.owner[index]] = layout.above[card]
    copy(world.stood_for, world.stands_for)
    world.misplaces = False


@kernel
def undo_mix(world: KitState, mix: Mix, stream: Stream) -> None:
    """The card takes any stand-in of the pool; or itself, if the seat knew it before."""
    if mix.card == NO_CARD:
        return
    stood_for, pooled = world.stood_for, empty_like(mix.pool)
    holders = unfilled_like(stood_for)  # by stand-in: its true card
    for card in each(mix.pool):
        pooled = including(pooled, stood_for[card])
        holders[stood_for[card]] = card
    taken = mix.card if mix.was_known and has(pooled, mix.card) else pick(stream, pooled)
    world.misplaces |= mix.was_known and taken != mix.card
    stood_for[holders[taken]] = stood_for[mix.card]
    stood_for[mix.card] = taken


@kernel
def _recall_answers(world: KitState, step: Step, seat: int, first: int, end: int) -> None:
    for index in range(first, end):
        answer = world.answers[index]
        copy(answer, step.answers[index])
        if not has(answer.seers, seat):
            answer.option = UNSEEN
        elif answer.kind == CARD and answer.option != NO_CARD:
            answer.option = world.stood_for[answer.option]


@kernel
def _lay_stand_ins(world: KitState, true: CardLayout) -> None:
    imagined = world.start.layout
    imagined.face_up = stand_ins(world.stood_for, true.face_up)
    for place in range(world.rules.places):
        imagined.cards[place] = stand_ins(world.stood_for, true.cards[place])
        lower, card = anchor(true, place), bottom_of(true, place)
        while is_a_card(true, card):
            stand_in = world.stood_for[card]
            imagined.place[stand_in] = place
            imagined.owner[stand_in] = true.owner[card]
            join(imagined, lower, stand_in)
            lower, card = stand_in, true.above[card]
        join(imagined, lower, anchor(true, place))


@outlined
def retrace(world: KitState, trail: Trail, step: Step, seat: int, stream: Stream) -> None:
    """Take `world.stood_for` from the end of a step to its start, and give the world that start and its answers."""
    shuffles = 0
    for index in range(step.first_mix, step.end_of_mixes):
        shuffles += trail.mixes[index].card == NO_CARD
    left = world.answered = step.answered
    for index in range(step.end_of_mixes - 1, step.first_mix - 1, -1):
        mix = trail.mixes[index]
        _recall_answers(world, step, seat, mix.answers_before, left)
        left = min(left, mix.answers_before)
        if mix.card == NO_CARD:
            shuffles -= 1
            copy(world.shuffled_as[shuffles % MOST_SHUFFLES], world.stood_for)
        undo_mix(world, mix, stream)
    _recall_answers(world, step, seat, 0, left)
    copy(world.start, step.start)
    _lay_stand_ins(world, step.start.layout)
    world.stream.counter = next_word(stream)
    world.rollout_key = 0


@kernel
def _draw_owner(counts: Ints, refill: Ints, stream: Stream) -> int:
    """One of those that are counted, which is then taken out."""
    for _ in range(2):
        total = 0
        for index in range(len(counts)):
            total += counts[index]
        skipped = below(stream, total)
        for index in range(len(counts)):
            skipped -= counts[index]
            if skipped < 0:
                counts[index] -= 1
                return index + NOBODY
        copy(counts, refill)
    return NOBODY


@outlined
def redraw_owners(world: KitState, owners: Owners, stream: Stream) -> None:
    """At the start of the step, which `owners` are from."""
    if not owners.blurred:
        return
    heaps, left = blank_like(owners.heap), blank_like(owners.counts)
    copy(left, owners.counts)
    for card in each(owners.blurred):
        heaps[world.stood_for[card]] = owners.heap[card]
    for card in each(stand_ins(world.stood_for, owners.blurred)):
        if has(owners.traced, card):
            world.start.layout.owner[card] = owners.traced_to[card]
        else:
            world.start.layout.owner[card] = _draw_owner(left[heaps[card]], owners.counts[heaps[card]], stream)


@outlined
def run_again(world: KitState, last_turn: int) -> None:
    world.way = IMAGINED
    world.at_random = world.shuffles = 0
    copy(world.position, world.start)
    machine.play_on(world, last_turn)
