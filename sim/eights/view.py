"""What a strategy sees of a hand of Eights."""

from collections.abc import Iterable

from simcards.sim.card_sets import of_any_rank
from simcards.sim.cards import NO_FACE, NO_SUIT, SUIT_COUNT, CardSet
from simcards.sim.eights.beliefs import suit_slot
from simcards.sim.eights.effects import Effects
from simcards.sim.eights.flow import next_seat, previous_seat, top_card
from simcards.sim.eights.moving import cards_among
from simcards.sim.eights.state import RANKS, CardFacts, EightsState, Phase
from simcards.sim.native.bits import each, has
from simcards.sim.native.facades import Facade, each_as, facade, unwrap
from simcards.sim.native.jit import kernel
from simcards.sim.state import opponents
from simcards.sim.view import CommonView, checked_seat, require_tracking, within


@kernel
def _checked_suit(suit: int) -> int:
    return within(suit, 0, SUIT_COUNT - 1)


@kernel
def _my_cards_among(state: EightsState, faces: CardSet) -> int:
    return cards_among(state.position, state.position.turn, faces)


@facade(CardFacts)
class Card(Facade[CardFacts], Effects):
    """A card, with the effects that the rules give it."""

    face: int
    rank: int
    suit: int
    points: int
    copies: int
    answers: bool


@facade(EightsState)
class View(CommonView[EightsState]):
    """The table as the seat to move sees it."""

    @property
    def hand(self) -> Iterable[Card]:
        """My cards, each face once."""
        state = unwrap(self)
        return each_as(Card, state.rules.cards, state.position.hand[state.position.turn])

    @property
    def top(self) -> Card:
        """The top card. Before an opening card its rank is 0."""
        return Card(top_card(unwrap(self)))

    @property
    def suit(self) -> int:
        """The suit in force."""
        return unwrap(self).position.suit

    @property
    def debt(self) -> int:
        """The cards that are owed."""
        return unwrap(self).position.debt

    @property
    def pile_size(self) -> int:
        """Cards on the pile."""
        return unwrap(self).position.pile_size

    @property
    def stock_size(self) -> int:
        """Cards in the stock."""
        return unwrap(self).position.stock.left

    @property
    def next(self) -> int:
        """The seat after mine, in the direction of play."""
        state = unwrap(self)
        return next_seat(state, state.position.turn)

    @property
    def previous(self) -> int:
        """The seat before mine."""
        state = unwrap(self)
        return previous_seat(state, state.position.turn)

    @property
    def fewest(self) -> int:
        """The size of the smallest hand among my opponents."""
        state = unwrap(self)
        fewest = state.rules.deck_size
        for seat in each(opponents(state, state.position.turn)):
            fewest = min(fewest, state.position.size[seat])
        return fewest

    @property
    def just_drew(self) -> bool:
        """Whether I am asked about the card that I just drew."""
        return unwrap(self).position.phase == Phase.DRAWN

    @property
    def may_jump(self) -> bool:
        """Whether I am asked to jump in."""
        return unwrap(self).position.phase == Phase.JUMP

    @property
    def picking_swap(self) -> bool:
        """Whether the opponent that I pick swaps hands with me."""
        return unwrap(self).position.phase == Phase.SWAP

    @property
    def picking_victim(self) -> bool:
        """Whether the opponent that I pick must draw."""
        return unwrap(self).position.phase == Phase.VICTIM

    @property
    def picking_next(self) -> bool:
        """Whether the opponent that I pick plays next."""
        return unwrap(self).position.phase == Phase.NEXT

    def cards_of(self, seat: int) -> int:
        """The size of a seat's hand."""
        state = unwrap(self)
        return state.position.size[checked_seat(state, seat)]

    def count(self, card: Card) -> int:
        """My copies of a card."""
        position = unwrap(self).position
        return position.count[position.turn][card.face]

    def in_suit(self, suit: int) -> int:
        """My cards of a suit, wild cards left out. A joker's suit, -1, has none."""
        if suit == NO_SUIT:
            return 0
        state = unwrap(self)
        return _my_cards_among(state, state.rules.of_suit[_checked_suit(suit)] & ~state.rules.wild)

    def in_rank(self, rank: int) -> int:
        """My cards of a rank."""
        return _my_cards_among(unwrap(self), of_any_rank(within(rank, 0, RANKS - 1)))

    @property
    def wild_cards(self) -> int:
        """How many of my cards are wild."""
        state = unwrap(self)
        return _my_cards_among(state, state.rules.wild)

    def follow_ups(self, card: Card) -> int:
        """How many of my other cards would fit on this one, wild cards left out."""
        state = unwrap(self)
        rules = state.rules
        suited = 0 if card.suit == NO_SUIT else rules.of_suit[card.suit]
        fitting = (rules.follows[card.rank] | suited) & ~rules.wild
        itself = has(fitting & state.position.hand[state.position.turn], card.face)
        return _my_cards_among(state, fitting) - itself

    def after(self, card: Card) -> int:
        """The seat that would move next if I played this card, unless it lets me pick."""
        state = unwrap(self)
        return state.rules.after[state.position.backwards][state.position.turn][card.face]

    def unseen(self, card: Card) -> int:
        """Copies of a card that are neither mine nor on the pile."""
        state = unwrap(self)
        require_tracking(state)
        if card.face == NO_FACE:
            return 0
        mine = state.position.count[state.position.turn][card.face]
        return card.copies - state.beliefs.piled[card.face] - mine

    def unseen_in_suit(self, suit: int) -> int:
        """Cards of a suit that are neither mine nor on the pile."""
        state = unwrap(self)
        require_tracking(state)
        mine = _my_cards_among(state, state.rules.of_suit[_checked_suit(suit)])
        return state.rules.suit_size[suit] - state.beliefs.piled[suit_slot(suit)] - mine

    def could_follow(self, seat: int, suit: int) -> int:
        """How many of a seat's cards could be of a suit: those drawn since it last failed to follow it."""
        state = unwrap(self)
        require_tracking(state)
        could_be = state.beliefs.could_be[checked_seat(state, seat)]
        return min(could_be[suit_slot(_checked_suit(suit))], state.position.size[seat])

    def holds(self, seat: int, card: Card) -> bool:
        """Whether I know that a seat holds a card, from a gift, a swap or a foul."""
        state = unwrap(self)
        require_tracking(state)
        me = state.position.turn
        if seat == me:
            return has(state.position.hand[me], card.face)
        return has(state.beliefs.known[me][checked_seat(state, seat)], card.face)
