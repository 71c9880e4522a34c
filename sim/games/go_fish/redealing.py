"""Dealing the unseen cards anew, in a way that fits all that the seat to move knows."""

from simcards.sim.cards.faces import CardSet
from simcards.sim.cards.sets import faces_in
from simcards.sim.engine.beliefs import lose_hidden
from simcards.sim.engine.hidden_deals import (
    Counts,
    HiddenDeal,
    add_hand,
    add_place,
    copy_cards,
    fill_places,
    first_move,
    option_of,
    options,
    stock_the_rest,
)
from simcards.sim.engine.state import opponents
from simcards.sim.games.go_fish.machine import paired
from simcards.sim.games.go_fish.state import PAIR, GoFishState
from simcards.sim.native.bits import each, only, only_if, size_of
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.native.simd import at_least
from simcards.sim.native.streams import Stream
from simcards.sim.native.structs import Ints, copy

__all__ = ["copy_cards", "first_move", "option_of", "options", "redeal"]

_TRIES, _TRIES_WITH_PAIRS = 100, 5000


@kernel
def _unseen(world: GoFishState, me: int) -> CardSet:
    unseen = world.rules.faces & ~world.position.booked & ~world.position.hand[me]
    for seat in each(opponents(world, me)):
        unseen &= ~world.beliefs.known[seat]
    return unseen


@kernel
def _add_places(world: GoFishState, seat: int, unseen: CardSet, deal: HiddenDeal) -> None:
    """A place for each hidden card of the seat: first one for each rank that he has asked for."""
    beliefs = world.beliefs
    hidden = world.position.size[seat] - size_of(beliefs.known[seat])
    could_be = Counts().of
    copy(could_be, beliefs.could_be[seat])
    for rank in each(beliefs.hinted[seat]):
        fits = faces_in(only(rank)) & unseen & at_least(could_be, 1)
        oldest = 0
        for face in each(fits):
            oldest = max(oldest, could_be[face])
        add_place(deal, seat, fits)
        lose_hidden(could_be, min(oldest, hidden))
        hidden -= 1
    add_hand(deal, seat, could_be, hidden)


@kernel
def _is_possible(dealt: CardSet, could_be: Ints) -> bool:
    """Whether, for each count, no more cards than that need to be among so many of the newest."""
    possible = True
    for face in each(dealt):
        as_new = dealt & ~at_least(could_be, could_be[face] + 1)
        possible &= size_of(as_new) <= could_be[face]
    return possible


@outlined
def redeal(world: GoFishState, stream: Stream) -> None:
    position, beliefs = world.position, world.beliefs
    me = position.turn
    unseen = _unseen(world, me)
    deal = HiddenDeal()
    for face in each(unseen):
        deal.unseen[face] = 1
    for seat in each(opponents(world, me)):
        _add_places(world, seat, unseen, deal)
    # A hinted card's place is wider than its true one may be, so a deal can break a belief and is then made again.
    # So is one that leaves a pair in a hand, if it would have been laid down.
    pairs_go_down = world.rules.book_size == PAIR
    for _ in range(_TRIES_WITH_PAIRS if pairs_go_down else _TRIES):
        fill_places(deal, stream)
        possible = True
        for seat in each(opponents(world, me)):
            dealt = 0
            for place in range(deal.places):
                dealt |= only_if(deal.owner[place] == seat, deal.face[place])
            position.hand[seat] = beliefs.known[seat] | dealt
            possible &= _is_possible(dealt, beliefs.could_be[seat])
            possible &= not (pairs_go_down and paired(position.hand[seat]))
        if possible:
            break
    stock_the_rest(position.stock, deal)
