"""Dealing the unseen cards anew, in a way that fits all that the seat to move knows."""

from simcards.sim.beliefs import lose_hidden
from simcards.sim.cards import FACES, SUIT_COUNT
from simcards.sim.eights.moving import add_card
from simcards.sim.eights.state import EightsState
from simcards.sim.native.bits import each
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.native.streams import Stream
from simcards.sim.native.structs import clear, copy
from simcards.sim.sampling import Counts, HiddenDeal, add_hand, fill_places, first_move, option_of, options
from simcards.sim.state import opponents
from simcards.sim.stock import refill

__all__ = ["first_move", "option_of", "options", "redeal"]


@kernel
def _count_unseen(world: EightsState, me: int, deal: HiddenDeal) -> None:
    beliefs = world.beliefs
    for face in range(SUIT_COUNT, FACES):
        deal.unseen[face] = world.rules.cards[face].copies - beliefs.piled[face] - world.position.count[me][face]
    for seat in each(opponents(world, me)):
        for face in each(beliefs.known[me][seat]):
            deal.unseen[face] -= 1


@kernel
def _empty_hand(world: EightsState, me: int, seat: int, deal: HiddenDeal) -> None:
    """Leave the seat the cards that I know it has, and make a place in `deal` for each of the others."""
    position, beliefs = world.position, world.beliefs
    size = position.size[seat]
    could_be = Counts().of
    copy(could_be, beliefs.could_be[seat])
    position.size[seat] = position.hand[seat] = 0
    clear(position.count[seat])
    clear(beliefs.known[seat])
    for face in each(beliefs.known[me][seat]):
        add_card(position, seat, face)
        lose_hidden(could_be, could_be[face])
    add_hand(deal, seat, could_be, size - position.size[seat])


@outlined
def redeal(world: EightsState, stream: Stream) -> None:
    position = world.position
    me = position.turn
    deal = HiddenDeal()
    _count_unseen(world, me, deal)
    for seat in each(opponents(world, me)):
        _empty_hand(world, me, seat, deal)
    fill_places(deal, stream)
    for place in range(deal.places):
        add_card(position, deal.owner[place], deal.face[place])
    refill(position.stock, deal.rest, deal.spare)
