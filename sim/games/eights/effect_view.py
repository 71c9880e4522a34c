"""What a user's own effect is handed: the position, and the few things that it may do to it."""

import operator
from collections.abc import Iterable

from simcards.sim.cards.sets import pick_card
from simcards.sim.engine.columns import PLAYING
from simcards.sim.engine.events import Kind, emit, with_log
from simcards.sim.engine.state import NOBODY
from simcards.sim.engine.view import checked_seat
from simcards.sim.games.eights.moving import pass_card, swap_hands
from simcards.sim.games.eights.own_deck_state import WideState
from simcards.sim.games.eights.small_steps import make_draw, next_seat, previous_seat, top_card, wins_by_square
from simcards.sim.games.eights.state import EightsState
from simcards.sim.games.eights.view import EightsCard, OpenTable, checked_suit
from simcards.sim.native.bits import has
from simcards.sim.native.streams import fraction
from simcards.sim.native.struct_views import each_as, struct_view, unwrap
from simcards.sim.native.structs import Row

MOST_SKIPS = 1000


def parameters_of_effect(state: EightsState) -> Row[float]:
    return state.effects.arguments[top_card(state).effect - 1]


def _checked_count(count: int) -> int:
    if operator.index(count) < 0:
        raise ValueError("a number of cards or of skips cannot be negative")
    return count


def _can_be_reached(state: EightsState, seat: int) -> bool:
    """A square may have ended the hand in the middle of an effect."""
    is_in = has(state.position.still_in, checked_seat(state, operator.index(seat)))
    return is_in and state.position.outcome == PLAYING


def _spare_cards(state: EightsState, giver: int, taker: int) -> int:
    """How many could pass. Nobody goes out by another's card, so all but its player keep their last."""
    both_are_there = _can_be_reached(state, giver) & _can_be_reached(state, taker)
    if not both_are_there or giver == taker:
        return 0
    return state.position.size[giver] - (giver != state.position.actor)


@struct_view(EightsState, WideState, with_log(EightsState), with_log(WideState))
class EffectTable(OpenTable):
    """The table, just after a card with your effect was played. What concerns a seat that has left does nothing."""

    @property
    def seat(self) -> int:
        """Who played the card."""
        return unwrap(self).position.actor

    @property
    def next(self) -> int:
        """His neighbour in the direction now in force."""
        state = unwrap(self)
        return next_seat(state, state.position.actor)

    @property
    def previous(self) -> int:
        """His neighbour on the other side."""
        state = unwrap(self)
        return previous_seat(state, state.position.actor)

    def is_in(self, seat: int) -> bool:
        """Whether a seat has not left the table."""
        state = unwrap(self)
        return has(state.position.still_in, checked_seat(state, operator.index(seat)))

    def cards_of(self, seat: int) -> int:
        """The size of a seat's hand."""
        state = unwrap(self)
        return state.position.size[checked_seat(state, operator.index(seat))]

    def hand(self, seat: int) -> Iterable[EightsCard]:
        """A seat's cards, each face once."""
        state = unwrap(self)
        return each_as(EightsCard, state.rules.cards, state.position.hand[checked_seat(state, operator.index(seat))])

    def random(self) -> float:
        """A number from 0 up to 1 that depends on the seed and the hand alone."""
        return fraction(unwrap(self).position.luck)

    def draw(self, seat: int, cards: int) -> None:
        """A seat draws at once, as many as there are. It keeps its turn."""
        state, cards = unwrap(self), _checked_count(cards)
        if _can_be_reached(state, seat):
            make_draw(state, seat, cards)

    def pass_cards(self, giver: int, taker: int, cards: int) -> None:
        """Random cards go from one hand to another. Only the card's player can lose his last."""
        state = unwrap(self)
        position = state.position
        passing = min(_checked_count(cards), _spare_cards(state, giver, taker))
        for _ in range(passing):
            face = pick_card(position.count[giver], position.hand[giver], position.size[giver], position.luck)
            pass_card(state, giver, taker, face)
        if passing:
            wins_by_square(state, taker)

    def swap_hands(self, one: int, other: int) -> None:
        """Two seats swap hands, if both have cards."""
        state = unwrap(self)
        both_are_there = _can_be_reached(state, one) & _can_be_reached(state, other)
        if both_are_there and one != other and state.position.size[one] and state.position.size[other]:
            swap_hands(state, one, other)

    def skip(self, players: int = 1) -> None:
        """When the turn passes, so many more players are passed over."""
        play = unwrap(self).position.play
        play.skips = min(MOST_SKIPS, play.skips + min(MOST_SKIPS, _checked_count(players)))

    def reverse(self) -> None:
        """The direction flips, and `next` and `previous` with it."""
        state = unwrap(self)
        state.position.backwards ^= 1
        emit(state, Kind.REVERSE, state.position.actor)

    def set_suit(self, suit: int) -> None:
        """This suit is in force."""
        state = unwrap(self)
        state.position.suit = checked_suit(state, operator.index(suit))
        emit(state, Kind.NAME_SUIT, NOBODY, number=suit)

    def set_next(self, seat: int) -> None:
        """The turn passes to this seat, in place of what the card says. Skips count from there."""
        state = unwrap(self)
        if _can_be_reached(state, seat):
            state.position.play.next_to_play = seat
            emit(state, Kind.PICK_NEXT, state.position.actor, other=seat)
