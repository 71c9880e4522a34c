"""What a strategy sees of a hand of Eights."""

from collections.abc import Iterable

from simcards.sim.cards.faces import MAX_DECK, NO_FACE, NO_SUIT, SUIT_COUNT, CardSet
from simcards.sim.engine.view import AnyTable, CommonView, checked_seat, require_tracking, within
from simcards.sim.games.eights.beliefs import suit_slot
from simcards.sim.games.eights.effects import Effects
from simcards.sim.games.eights.legal_moves import possible_bluffs
from simcards.sim.games.eights.moving import cards_among
from simcards.sim.games.eights.own_deck_state import WideState
from simcards.sim.games.eights.playing import addable_to
from simcards.sim.games.eights.small_steps import next_seat, previous_seat, skips_of, top_card
from simcards.sim.games.eights.state import CardFacts, EightsPhase, EightsState, has_own_deck
from simcards.sim.native.bits import each, has, rarely
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.native.struct_views import StructView, each_as, struct_view, unwrap
from simcards.sim.native.texts import name_number


@kernel
def checked_suit(state: EightsState, suit: int) -> int:
    return within(suit, 0, (state.rules.suits if has_own_deck(state) else SUIT_COUNT) - 1)


@outlined
def _seat_after(state: EightsState, card: CardFacts) -> int:
    """What the table `after` says, where a debt, a jump-in or a seat that has left makes it wrong."""
    position = state.position
    replaces = state.rules.jump_in_replaces and position.phase == EightsPhase.JUMP
    neighbour = position.neighbour[position.backwards ^ (card.reverse and not replaces)]
    if card.again or card.cover:
        return position.turn
    seat = neighbour[position.turn]
    return neighbour[seat] if skips_of(card, position.debt > 0) else seat


@kernel
def _my_cards_among(state: EightsState, faces: CardSet) -> int:
    return cards_among(state.position, state.position.turn, faces)


@kernel
def _is_bluff(state: EightsState, face: int) -> bool:
    position = state.position
    may_bluff = position.phase == EightsPhase.TURN or position.phase == EightsPhase.DRAWN
    return may_bluff and has(possible_bluffs(state, position.turn), face)


@outlined
def _addable_after(state: EightsState, face: int) -> int:
    position, phase = state.position, state.position.phase
    if _is_bluff(state, face) or (phase != EightsPhase.TURN and phase != EightsPhase.SKIP and phase != EightsPhase.ADD):
        return 0
    may_run = position.play.may_run if phase == EightsPhase.ADD else phase == EightsPhase.TURN and not position.debt
    addable = addable_to(state, state.rules.cards[face], may_run)
    if position.size[position.turn] == 2:
        addable &= ~state.rules.not_last
    return _my_cards_among(state, addable) - has(position.hand[position.turn] & addable, face)


@kernel
def _rank_for(state: EightsState, name: int) -> int:
    """The rank whose name has this number, or 0."""
    rules = state.rules
    for place in range(rules.spellings):
        if rules.spelling[place] == name:
            return rules.spelled_rank[place]
    return 0


@struct_view(CardFacts)
class EightsCard(StructView[CardFacts], Effects):
    """A card, with the effects that the rules give it."""

    face: int
    rank: int
    suit: int
    points: int
    copies: int
    answers: bool
    harm: int


class OpenTable(AnyTable[EightsState]):
    """What both a strategy and an effect see."""

    @property
    def top(self) -> EightsCard:
        """The top card. Before an opening card its rank is 0."""
        return EightsCard(top_card(unwrap(self)))

    @property
    def suit(self) -> int:
        """The suit in force."""
        return unwrap(self).position.suit

    @property
    def suits(self) -> int:
        """How many suits the deck has."""
        return unwrap(self).rules.suits

    @property
    def debt(self) -> int:
        """The cards that are owed."""
        return unwrap(self).position.debt

    @property
    def stock_size(self) -> int:
        """Cards in the stock."""
        return unwrap(self).position.stock.left

    def rank_named(self, name: str) -> int:
        """The number of a rank, such as "Skip" or "K". It is 0, which no card has, if the deck lacks it."""
        return _rank_for(unwrap(self), name_number(name))


@struct_view(EightsState, WideState)
class EightsView(OpenTable, CommonView[EightsState]):
    """The table as the seat to move sees it."""

    @property
    def hand(self) -> Iterable[EightsCard]:
        """My cards, each face once."""
        state = unwrap(self)
        return each_as(EightsCard, state.rules.cards, state.position.hand[state.position.turn])

    @property
    def suit_before(self) -> int:
        """When I am asked to challenge: the suit that was in force before the top card. Else -1."""
        position = unwrap(self).position
        return position.play.suit_before if position.phase == EightsPhase.CHALLENGE else NO_SUIT

    @property
    def pile_size(self) -> int:
        """Cards on the pile."""
        return unwrap(self).position.pile_size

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
        """The size of the smallest hand among my opponents who are still in."""
        state = unwrap(self)
        fewest = state.rules.deck_size
        for seat in each(state.position.still_in & ~state.rules.team[state.position.turn]):
            fewest = min(fewest, state.position.size[seat])
        return fewest

    @property
    def just_drew(self) -> bool:
        """Whether I am asked about the card that I just drew."""
        return unwrap(self).position.phase == EightsPhase.DRAWN

    @property
    def may_jump(self) -> bool:
        """Whether I am asked to jump in."""
        return unwrap(self).position.phase == EightsPhase.JUMP

    @property
    def adding(self) -> bool:
        """Whether I am asked to add a card to those that I have just played."""
        return unwrap(self).position.phase == EightsPhase.ADD

    @property
    def answering_skip(self) -> bool:
        """Whether I am asked to answer a skip."""
        return unwrap(self).position.phase == EightsPhase.SKIP

    @property
    def mercy(self) -> int:
        """The number of cards that knocks a player out, or 0."""
        rules = unwrap(self).rules
        return rules.mercy if rules.mercy <= MAX_DECK else 0

    @property
    def picking_swap(self) -> bool:
        """Whether the opponent that I pick swaps hands with me."""
        return unwrap(self).position.phase == EightsPhase.SWAP

    @property
    def picking_victim(self) -> bool:
        """Whether the opponent that I pick must draw."""
        return unwrap(self).position.phase == EightsPhase.VICTIM

    @property
    def picking_next(self) -> bool:
        """Whether the opponent that I pick plays next."""
        return unwrap(self).position.phase == EightsPhase.NEXT

    def cards_of(self, seat: int) -> int:
        """The size of a seat's hand."""
        state = unwrap(self)
        return state.position.size[checked_seat(state, seat)]

    def is_in(self, seat: int) -> bool:
        """Whether a seat has neither gone out nor been knocked out. If it has, it holds no cards."""
        state = unwrap(self)
        return has(state.position.still_in, checked_seat(state, seat))

    def is_partner(self, seat: int) -> bool:
        """Whether another seat wins with me."""
        state = unwrap(self)
        me = state.position.turn
        return seat != me and has(state.rules.team[me], checked_seat(state, seat))

    def is_opponent(self, seat: int) -> bool:
        """Whether a seat is still in, and is neither mine nor a partner's."""
        state = unwrap(self)
        return has(state.position.still_in & ~state.rules.team[state.position.turn], checked_seat(state, seat))

    def count(self, card: EightsCard) -> int:
        """My copies of a card."""
        position = unwrap(self).position
        return position.count[position.turn][card.face]

    def in_suit(self, suit: int) -> int:
        """My cards of a suit, wild cards left out. A joker's suit, -1, has none."""
        if suit == NO_SUIT:
            return 0
        state = unwrap(self)
        return _my_cards_among(state, state.rules.of_suit[checked_suit(state, suit)] & ~state.rules.wild)

    def in_rank(self, rank: int) -> int:
        """My cards of a rank."""
        state = unwrap(self)
        return _my_cards_among(state, state.rules.of_rank[within(rank, 0, state.rules.ranks)])

    @property
    def wild_cards(self) -> int:
        """How many of my cards are wild."""
        state = unwrap(self)
        return _my_cards_among(state, state.rules.wild)

    def suit_after(self, card: EightsCard) -> int:
        """The card's suit, or the suit in force if it keeps that. It is -1 for a joker, or if anything follows it."""
        if rarely(card.anything_follows):
            return NO_SUIT
        position = unwrap(self).position
        if rarely(card.keeps_suit) and position.phase != EightsPhase.OPENING:
            return position.play.suit_before if position.phase == EightsPhase.ADD else position.suit
        return card.suit

    def follow_ups(self, card: EightsCard) -> int:
        """How many of my other cards would fit on this one, wild cards left out."""
        state = unwrap(self)
        rules = state.rules
        if card.face == NO_FACE:
            return _my_cards_among(state, rules.of_suit[0] & ~rules.wild)
        suit = self.suit_after(card)
        on_it = rules.follows[card.face] if suit == NO_SUIT else rules.fits[suit][card.face]
        fitting = on_it & ~rules.wild
        itself = has(fitting & state.position.hand[state.position.turn], card.face)
        return _my_cards_among(state, fitting) - itself

    def after(self, card: EightsCard) -> int:
        """The seat that would move next if I played this card, unless it lets me pick."""
        state = unwrap(self)
        if rarely(state.rules.players_leave | state.rules.jump_in_replaces | (card.skip & card.deflect)):
            return _seat_after(state, state.rules.cards[card.face])
        return state.rules.after[state.position.backwards][state.position.turn][card.face]

    def could_add(self, card: EightsCard) -> int:
        """How many of my other cards could be added straight to this one, if I played or added it now."""
        state = unwrap(self)
        return _addable_after(state, card.face) if rarely(state.rules.several_cards) else 0

    def is_bluff(self, card: EightsCard) -> bool:
        """Whether playing this card now would be a bluff."""
        return _is_bluff(unwrap(self), card.face)

    def unseen(self, card: EightsCard) -> int:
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
        mine = _my_cards_among(state, state.rules.of_suit[checked_suit(state, suit)])
        return state.rules.suit_size[suit] - state.beliefs.piled[suit_slot(state, suit)] - mine

    def could_follow(self, seat: int, suit: int) -> int:
        """How many of a seat's cards could be of a suit: those drawn since it last failed to follow it."""
        state = unwrap(self)
        require_tracking(state)
        could_be = state.beliefs.could_be[checked_seat(state, seat)]
        return min(could_be[suit_slot(state, checked_suit(state, suit))], state.position.size[seat])

    def holds(self, seat: int, card: EightsCard) -> bool:
        """Whether I know that a seat holds a card, from a gift, a swap or a foul."""
        state = unwrap(self)
        require_tracking(state)
        me = state.position.turn
        if seat == me:
            return has(state.position.hand[me], card.face)
        return has(state.beliefs.known[me][checked_seat(state, seat)], card.face)
