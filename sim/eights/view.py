"""What a strategy sees of a hand of Eights."""

from collections.abc import Iterable

from simcards.sim.cards import JOKER, ONE_RANK
from simcards.sim.eights.effects import neighbour
from simcards.sim.eights.moving import cards_among
from simcards.sim.eights.state import DRAWN, JUMP, NEXT, SWAP, VICTIM, CardFacts, State
from simcards.sim.native.facades import Facade, behind, each_as, facade
from simcards.sim.view import CommonView, require_tracking, within

TRACKED = frozenset({"unseen", "unseen_in_suit", "could_follow", "holds"})


@facade(CardFacts)
class Card(Facade[CardFacts]):
    """A card, with the effects that the rules give it."""

    face: int
    rank: int
    suit: int
    points: int
    copies: int
    wild: bool
    names_suit: bool
    plays_on: bool
    not_if_suited: bool
    draw: int
    stack: bool
    cancel: bool
    deflect: bool
    answers: bool
    skip: bool
    again: bool
    reverse: bool
    choose_next: bool
    draw_chosen: int
    give: int
    take: int
    swap: bool
    dump_suit: bool
    call: int
    no_finish: bool
    square_wins: bool


@facade(State)
class View(CommonView[State]):
    """The table as the seat to move sees it."""

    suit: int
    debt: int
    pile_size: int

    @property
    def hand(self) -> Iterable[Card]:
        """My cards, each face once."""
        state = behind(self)
        return each_as(Card, state.rules.cards, state.hand[state.turn])

    @property
    def top(self) -> Card:
        """The top card. Before an opening card its rank is 0."""
        state = behind(self)
        return Card(state.rules.cards[state.top])

    @property
    def stock_size(self) -> int:
        """Cards in the stock."""
        return behind(self).stock.left

    @property
    def next(self) -> int:
        """The seat after mine, in the direction of play."""
        state = behind(self)
        return neighbour(state, state.turn)

    @property
    def previous(self) -> int:
        """The seat before mine."""
        state = behind(self)
        return state.rules.onward[1 - state.backwards][1][state.turn]

    @property
    def fewest(self) -> int:
        """The size of the smallest hand among my opponents."""
        state = behind(self)
        fewest = state.rules.deck_size
        for seat in range(state.players):
            fewest = min(fewest, state.size[seat] if seat != state.turn else fewest)
        return fewest

    @property
    def just_drew(self) -> bool:
        """Whether I am asked about the card that I just drew."""
        return behind(self).phase == DRAWN

    @property
    def may_jump(self) -> bool:
        """Whether I am asked to jump in."""
        return behind(self).phase == JUMP

    @property
    def picking_swap(self) -> bool:
        """Whether the opponent that I pick swaps hands with me."""
        return behind(self).phase == SWAP

    @property
    def picking_victim(self) -> bool:
        """Whether the opponent that I pick must draw."""
        return behind(self).phase == VICTIM

    @property
    def picking_next(self) -> bool:
        """Whether the opponent that I pick plays next."""
        return behind(self).phase == NEXT

    def cards_of(self, seat: int) -> int:
        """The size of a seat's hand."""
        state = behind(self)
        return state.size[within(seat, 0, state.players - 1)]

    def count(self, card: Card) -> int:
        """My copies of a card."""
        state = behind(self)
        return state.count[state.turn][card.face]

    def in_suit(self, suit: int) -> int:
        """My cards of a suit, wild cards left out. A joker's suit, -1, has none."""
        state = behind(self)
        if suit == -1:
            return 0
        return cards_among(state, state.turn, state.rules.of_suit[within(suit, 0, 3)] & ~state.rules.wild)

    def in_rank(self, rank: int) -> int:
        """My cards of a rank."""
        state = behind(self)
        return cards_among(state, state.turn, (ONE_RANK if rank < 14 else 1) << 4 * within(rank, 0, 15))

    @property
    def wild_cards(self) -> int:
        """How many of my cards are wild."""
        state = behind(self)
        return cards_among(state, state.turn, state.rules.wild)

    def follow_ups(self, card: Card) -> int:
        """How many of my other cards would fit on this one, wild cards left out."""
        state = behind(self)
        rules = state.rules
        fitting = (rules.follows[card.rank] | (rules.of_suit[card.suit] if card.face < JOKER else 0)) & ~rules.wild
        return cards_among(state, state.turn, fitting) - ((fitting & state.hand[state.turn]) >> card.face & 1)

    def after(self, card: Card) -> int:
        """The seat that would move next if I played this card, unless it lets me pick."""
        state = behind(self)
        return state.rules.after[state.backwards][state.turn][card.face]

    def unseen(self, card: Card) -> int:
        """Copies of a card that are neither mine nor on the pile."""
        state = behind(self)
        require_tracking(state)
        return card.copies - state.piled[card.face] - state.count[state.turn][card.face] if card.face else 0

    def unseen_in_suit(self, suit: int) -> int:
        """Cards of a suit that are neither mine nor on the pile."""
        state = behind(self)
        require_tracking(state)
        mine = cards_among(state, state.turn, state.rules.of_suit[within(suit, 0, 3)])
        return state.rules.suit_size[suit] - state.piled[suit] - mine

    def could_follow(self, seat: int, suit: int) -> int:
        """How many of a seat's cards could be of a suit: those drawn since it last failed to follow it."""
        state = behind(self)
        require_tracking(state)
        return min(state.room[within(seat, 0, state.players - 1)][within(suit, 0, 3)], state.size[seat])

    def holds(self, seat: int, card: Card) -> bool:
        """Whether I know that a seat holds a card, from a gift, a swap or a foul."""
        state = behind(self)
        require_tracking(state)
        known = state.known[state.turn][within(seat, 0, state.players - 1)]
        return (state.hand[seat] if seat == state.turn else known) >> card.face & 1 == 1
