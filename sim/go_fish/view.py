"""What a strategy sees of a hand of Go Fish."""

from collections.abc import Iterable

from simcards.sim.cards import KING, NO_SUIT, CardSet
from simcards.sim.go_fish.notes import recall
from simcards.sim.go_fish.state import ALL_ASKS, SEATS, Notes, State
from simcards.sim.native.bits import size_of
from simcards.sim.native.facades import Facade, behind, each_as, facade
from simcards.sim.native.jit import kernel
from simcards.sim.native.lanes import at_least
from simcards.sim.ranks import of_rank
from simcards.sim.view import Card, CommonView, require_tracking, within

TRACKED = frozenset({"recall"})


@kernel
def _fitting(card: Card) -> CardSet:
    return of_rank(card.rank) if card.suit == NO_SUIT else 1 << card.face


@facade(Notes)
class Recollection(Facade[Notes]):
    """What follows from the asks that a player remembers. A `card` without a suit stands for its whole rank."""

    def holds(self, seat: int, card: Card) -> int:
        """How many such cards the seat was seen to get, and still holds."""
        return size_of(behind(self).known[within(seat, 0, SEATS - 1)] & _fitting(card))

    def known_cards(self, seat: int) -> int:
        """How many of the seat's cards were seen."""
        return size_of(behind(self).known[within(seat, 0, SEATS - 1)])

    def hinted(self, seat: int, rank: int) -> bool:
        """Whether the seat holds an unseen card of the rank, as it showed by asking."""
        return behind(self).hinted[within(seat, 0, SEATS - 1)] >> 4 * within(rank, 0, KING) & 1 == 1

    def could_hold(self, seat: int, card: Card) -> int:
        """At most this many of the seat's unseen cards could be such a card: those drawn since it lacked it."""
        room, most = behind(self).room[within(seat, 0, SEATS - 1)], 0
        for face in range(card.face, card.face + (4 if card.suit == NO_SUIT else 1)):
            most = max(most, room[face])
        return most

    def open_faces(self, seat: int, rank: int) -> int:
        """How many faces of the rank were neither seen in any hand nor ruled out for this seat."""
        notes = behind(self)
        faces = at_least(notes.room[within(seat, 0, SEATS - 1)], 1) & of_rank(within(rank, 0, KING))
        for other in range(SEATS):
            faces &= ~notes.known[other]
        return size_of(faces)


@facade(State)
class View(CommonView[State]):
    """The table as the seat to move sees it."""

    @property
    def hand(self) -> Iterable[Card]:
        """My cards."""
        state = behind(self)
        return each_as(Card, state.rules.cards, state.hand[state.turn])

    @property
    def stock_size(self) -> int:
        """Cards in the stock."""
        return behind(self).stock.left

    def cards_of(self, seat: int) -> int:
        """The size of a seat's hand."""
        state = behind(self)
        return state.size[within(seat, 0, state.players - 1)]

    def books_of(self, seat: int) -> int:
        """A seat's books."""
        state = behind(self)
        return state.books[within(seat, 0, state.players - 1)]

    def in_rank(self, rank: int) -> int:
        """My cards of a rank."""
        state = behind(self)
        return size_of(state.hand[state.turn] & of_rank(within(rank, 0, KING)))

    def recall(self, asks: int = ALL_ASKS) -> Recollection:
        """What the last `asks` asks show; 500 or more stands for all. Use it before you recall another span."""
        state = behind(self)
        require_tracking(state)
        return Recollection(recall(state, max(asks, 0)))
