"""Dealing the unseen cards anew, in a way that fits all that the seat to move knows."""

from simcards.sim.cards.stock import refill
from simcards.sim.engine.beliefs import lose_hidden
from simcards.sim.engine.hidden_deals import (
    HiddenDeal,
    WideHiddenDeal,
    add_hand,
    fill_places,
    first_move,
    option_of,
    options,
    stock_the_rest,
)
from simcards.sim.engine.state import opponents
from simcards.sim.games.eights.moving import add_card
from simcards.sim.games.eights.own_deck_state import WideBeliefs
from simcards.sim.games.eights.small_steps import top_card
from simcards.sim.games.eights.state import EightsBeliefs, EightsState
from simcards.sim.native.bits import each
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.native.streams import Stream
from simcards.sim.native.structs import blank_like, clear, copier_up_to, copy, copy_bytes, maker

__all__ = ["copy_cards", "first_move", "option_of", "options", "redeal"]

_new_deal = maker({EightsBeliefs: HiddenDeal, WideBeliefs: WideHiddenDeal})
_copy_up_to_the_counts = copier_up_to("count")


@kernel
def copy_cards(target: EightsState, source: EightsState) -> None:
    """Most of a position is room for seats and cards that are not there."""
    position, model = target.position, source.position
    _copy_up_to_the_counts(position, model)
    refill(position.stock, model.stock.faces, model.stock.left)
    position.stock.fixed = model.stock.fixed
    position.pile_size = model.pile_size
    copy_bytes(position.pile, model.pile, model.pile_size)
    copy(target.beliefs.piled, source.beliefs.piled)
    target.beliefs.informed = source.beliefs.informed
    for seat in each(source.rules.everyone):
        copy(position.count[seat], model.count[seat])
        copy(target.beliefs.could_be[seat], source.beliefs.could_be[seat])
        copy(target.beliefs.known[seat], source.beliefs.known[seat])


@kernel
def _count_unseen(world: EightsState, me: int, deal: HiddenDeal) -> None:
    beliefs = world.beliefs
    for face in range(len(world.rules.cards)):
        copies = world.rules.cards[face].copies
        if copies:
            deal.unseen[face] = copies - beliefs.piled[face] - world.position.count[me][face]
    for seat in each(opponents(world, me)):
        for face in each(beliefs.known[me][seat]):
            deal.unseen[face] -= 1


@kernel
def _empty_hand(world: EightsState, me: int, seat: int, deal: HiddenDeal) -> None:
    """Leave the seat the cards that I know it has, and make a place in `deal` for each of the others."""
    position, beliefs = world.position, world.beliefs
    size = position.size[seat]
    could_be = blank_like(beliefs.could_be[seat])
    copy(could_be, beliefs.could_be[seat])
    position.size[seat] = position.hand[seat] = 0
    clear(position.count[seat])
    clear(beliefs.known[seat])
    for face in each(beliefs.known[me][seat]):
        add_card(position, seat, face)
        lose_hidden(could_be, could_be[face])
    add_hand(deal, seat, could_be, size - position.size[seat])


@kernel
def _imagine_bluff(world: EightsState) -> None:
    """Whether the top card was a bluff is hidden too, so it must follow from the imagined hand."""
    position, play = world.position, world.position.play
    holds_suit = position.hand[position.actor] & world.rules.of_suit[play.suit_before] != 0
    play.bluffed = play.open_to_challenge and (holds_suit or top_card(world).suit == play.suit_before)


@outlined
def redeal(world: EightsState, stream: Stream) -> None:
    position = world.position
    me = position.turn
    deal = _new_deal(world.beliefs)
    _count_unseen(world, me, deal)
    for seat in each(opponents(world, me)):
        _empty_hand(world, me, seat, deal)
    fill_places(deal, stream)
    for place in range(deal.places):
        add_card(position, deal.owner[place], deal.face[place])
    stock_the_rest(position.stock, deal)
    if me != position.actor:
        _imagine_bluff(world)
