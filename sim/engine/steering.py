"""Steering the first shuffles of a hand: so that given cards may reach their zones, or into an order that is planned.

Cards are numbered from 1 here, in the order of the deck. A *spot* is a card's place in a shuffled pile, from the top.
"""

from simcards.sim.cards.faces import MAX_DECK
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.native.streams import Stream, below
from simcards.sim.native.structs import I8, I16, Grid, Ints, Struct, at_address, row, struct, unfilled_maker

MOST_STEERED = 12  # shuffles
MOST_GIVEN = 120  # cards
ANYWHERE = 0  # as a group
NO_SPOT = -1


@struct
class GivenCards(Struct):
    """Cards that must lie in certain zones. The spots from which a card can reach its zone form a *group*."""

    count: int
    most_tries: int  # of one deal; 0 for no limit
    dealt: int  # where cards are drawn at random from a stock: so many must first come in their order
    face: Ints = row(I16, MOST_GIVEN)
    zone: Ints = row(I16, MOST_GIVEN)
    copies: Ints = row(I16, MOST_GIVEN)  # of that face in that zone, up to this one
    group: Grid = row(I8, MOST_STEERED, MOST_GIVEN)  # by shuffle
    group_at: Grid = row(I8, MOST_STEERED, MAX_DECK)  # by shuffle and spot
    face_of: Ints = row(I16, MAX_DECK + 1)


@struct
class DealPlan(Struct):
    """By shuffle: all cards in an order, which those that are shuffled take. Or else a note of where they came."""

    is_only_noted: bool
    order: Grid = row(I16, MOST_STEERED, MAX_DECK)
    spot: Grid = row(I16, MOST_STEERED, MAX_DECK + 1)  # by card


@struct
class Steering(Struct):
    shuffles: int  # how many are steered
    done: int
    plan: int  # the address of a `DealPlan`, or 0
    tries: int  # that the last deal took


@struct
class Pile(Struct):
    size: int
    card: Ints = row(I16, MAX_DECK)  # by spot


@struct
class _Marks(Struct):
    at: Ints = row(I8, MAX_DECK + 1)


plan_at = at_address(DealPlan)
unfilled_pile = unfilled_maker(Pile)


@kernel
def swap(cards: Ints, one: int, other: int) -> None:
    cards[one], cards[other] = cards[other], cards[one]


@kernel
def shuffle_pile(pile: Pile, stream: Stream) -> None:
    for spot in range(1, pile.size):
        swap(pile.card, spot, below(stream, spot + 1))


@outlined
def _place_one(pile: Pile, given: GivenCards, index: int, shuffle: int, taken: _Marks, stream: Stream) -> None:
    """Any free copy of the face changes places with any free spot of its group."""
    source = target = NO_SPOT
    copies = spots = 0
    for spot in range(pile.size):
        if not taken.at[spot] and given.face_of[pile.card[spot]] == given.face[index]:
            copies += 1
            source = source if below(stream, copies) else spot
        if not taken.at[spot] and given.group_at[shuffle][spot] == given.group[shuffle][index]:
            spots += 1
            target = target if below(stream, spots) else spot
    if copies and spots:
        swap(pile.card, source, target)
        taken.at[target] = 1


@outlined
def _is_kept(pile: Pile, given: GivenCards, shuffle: int, stream: Stream) -> bool:
    """A pile with m copies of a face in a group, of which g were put there, comes about in (m choose g) ways.

    It is kept once in so many times. Then all piles that fit are equally likely.
    """
    groups = given.group[shuffle]
    for index in range(given.count):
        if groups[index] == ANYWHERE:
            continue
        lying = left_to_put = put_before = 0
        for spot in range(pile.size):
            is_a_copy = given.face_of[pile.card[spot]] == given.face[index]
            lying += is_a_copy and given.group_at[shuffle][spot] == groups[index]
        for other in range(given.count):
            is_alike = groups[other] == groups[index] and given.face[other] == given.face[index]
            put_before += is_alike and other < index
            left_to_put += is_alike and other >= index
        if lying > put_before and below(stream, lying - put_before) >= left_to_put:
            return False
    return True


@outlined
def _put_given(pile: Pile, given: GivenCards, shuffle: int, stream: Stream) -> None:
    while True:
        taken = _Marks()
        for index in range(given.count):
            if given.group[shuffle][index] != ANYWHERE:
                _place_one(pile, given, index, shuffle, taken, stream)
        if _is_kept(pile, given, shuffle, stream):
            return
        shuffle_pile(pile, stream)


@outlined
def _follow_plan(pile: Pile, plan: DealPlan, shuffle: int, deck_size: int) -> None:
    if plan.is_only_noted:
        for spot in range(pile.size):
            plan.spot[shuffle][pile.card[spot]] = spot
        return
    is_in_the_pile = _Marks()
    for spot in range(pile.size):
        is_in_the_pile.at[pile.card[spot]] = 1
    spot = 0
    for index in range(deck_size):
        if is_in_the_pile.at[plan.order[shuffle][index]]:
            pile.card[spot] = plan.order[shuffle][index]
            spot += 1


@kernel
def is_steered(steering: Steering) -> bool:
    """Whether the next shuffle is."""
    return steering.done < steering.shuffles


@outlined
def steer(pile: Pile, steering: Steering, given: GivenCards, deck_size: int, stream: Stream) -> None:
    """A pile that has just been shuffled."""
    if steering.plan:
        _follow_plan(pile, plan_at(steering.plan), steering.done, deck_size)
    else:
        _put_given(pile, given, steering.done, stream)
    steering.done += 1
