"""What a strategy sees of a hand of Go Fish."""

from collections.abc import Iterable

from simcards.sim.cards.faces import KING, NO_SUIT, SUIT_COUNT, CardSet, face_of
from simcards.sim.cards.sets import of_rank
from simcards.sim.engine.view import CommonView, PackCard, checked_seat, require_tracking, within
from simcards.sim.games.go_fish.beliefs import recall
from simcards.sim.games.go_fish.state import ALL_ASKS, SEATS, GoFishBeliefs, GoFishState
from simcards.sim.native.bits import has, only, size_of
from simcards.sim.native.jit import kernel
from simcards.sim.native.simd import at_least
from simcards.sim.native.struct_views import StructView, each_as, struct_view, unwrap


@kernel
def _fitting(card: PackCard) -> CardSet:
    return of_rank(card.rank) if card.suit == NO_SUIT else only(card.face)


@kernel
def _any_seat(seat: int) -> int:
    return within(seat, 0, SEATS - 1)


@kernel
def _checked_rank(rank: int) -> int:
    return within(rank, 0, KING)


@struct_view(GoFishBeliefs)
class Recollection(StructView[GoFishBeliefs]):
    """What follows from the asks that a player remembers. A `card` without a suit stands for its whole rank."""

    def holds(self, seat: int, card: PackCard) -> int:
        """How many such cards the seat was seen to get, and still holds."""
        return size_of(unwrap(self).known[_any_seat(seat)] & _fitting(card))

    def known_cards(self, seat: int) -> int:
        """How many of the seat's cards were seen."""
        return size_of(unwrap(self).known[_any_seat(seat)])

    def hinted(self, seat: int, rank: int) -> bool:
        """Whether the seat holds an unseen card of the rank, as it showed by asking."""
        return has(unwrap(self).hinted[_any_seat(seat)], face_of(_checked_rank(rank), 0))

    def could_hold(self, seat: int, card: PackCard) -> int:
        """At most this many of the seat's unseen cards could be such a card: those drawn since it lacked it."""
        could_be = unwrap(self).could_be[_any_seat(seat)]
        if card.suit != NO_SUIT:
            return max(0, could_be[card.face])
        most = 0
        for suit in range(SUIT_COUNT):
            most = max(most, could_be[face_of(card.rank, suit)])
        return most

    def open_faces(self, seat: int, rank: int) -> int:
        """How many faces of the rank were neither seen in any hand nor ruled out for this seat."""
        beliefs = unwrap(self)
        faces = at_least(beliefs.could_be[_any_seat(seat)], 1) & of_rank(_checked_rank(rank))
        for other in range(SEATS):
            faces &= ~beliefs.known[other]
        return size_of(faces)


@struct_view(GoFishState)
class GoFishView(CommonView[GoFishState]):
    """The table as the seat to move sees it."""

    @property
    def hand(self) -> Iterable[PackCard]:
        """My cards."""
        state = unwrap(self)
        return each_as(PackCard, state.rules.cards, state.position.hand[state.position.turn])

    @property
    def stock_size(self) -> int:
        """Cards in the stock."""
        return unwrap(self).position.stock.left

    def cards_of(self, seat: int) -> int:
        """The size of a seat's hand."""
        state = unwrap(self)
        return state.position.size[checked_seat(state, seat)]

    def books_of(self, seat: int) -> int:
        """A seat's books."""
        state = unwrap(self)
        return state.position.books[checked_seat(state, seat)]

    def in_rank(self, rank: int) -> int:
        """My cards of a rank."""
        position = unwrap(self).position
        return size_of(position.hand[position.turn] & of_rank(_checked_rank(rank)))

    def missing(self, rank: int) -> int:
        """Cards of a rank that are neither mine nor laid down."""
        state = unwrap(self)
        elsewhere = state.rules.faces & ~state.position.booked & ~state.position.hand[state.position.turn]
        return size_of(elsewhere & of_rank(_checked_rank(rank)))

    def recall(self, asks: int = ALL_ASKS) -> Recollection:
        """What the last `asks` asks show; 500 or more stands for all. Use it before you recall another span."""
        state = unwrap(self)
        require_tracking(state)
        return Recollection(recall(state, max(asks, 0)))
