"""What a strategy sees of a hand of Cheat."""

from collections.abc import Iterable

from simcards.sim.cards.faces import KING, face_of
from simcards.sim.cards.sets import ranks_in
from simcards.sim.engine.view import CommonView, PackCard, checked_seat, require_tracking, within
from simcards.sim.games.cheat.heaps import count_rank, in_rank
from simcards.sim.games.cheat.state import PASS, CheatPhase, CheatPosition, CheatState
from simcards.sim.native.bits import has, size_of
from simcards.sim.native.jit import kernel
from simcards.sim.native.struct_views import each_as, struct_view, unwrap


@kernel
def seen_size(position: CheatPosition, seat: int, observer: int) -> int:
    if seat != position.claimant or seat == observer:
        return position.size[seat]
    if position.phase == CheatPhase.DOUBTING:
        return position.shown
    return position.size[seat] + position.laid_size


@kernel
def seen_pile(position: CheatPosition) -> int:
    claimed = position.claim_count if position.phase == CheatPhase.DOUBTING else 0
    return position.pile_size + claimed


@kernel
def _checked_rank(rank: int) -> int:
    return within(rank, 0, KING)


@struct_view(CheatState)
class CheatView(CommonView[CheatState]):
    """The table as the seat to move sees it."""

    @property
    def claimant(self) -> int:
        """Whose turn it is to lay and claim."""
        return unwrap(self).position.claimant

    @property
    def claim_rank(self) -> int:
        """The rank of the open claim. On my turn it is the last rank claimed, or 0 if there is none to follow."""
        return unwrap(self).position.claim_rank

    @property
    def claim_count(self) -> int:
        """The count of the open claim."""
        return unwrap(self).position.claim_count

    @property
    def suspect(self) -> bool:
        """Whether the table has spotted a miscount or an emptied hand."""
        return unwrap(self).position.suspect

    @property
    def hand(self) -> Iterable[PackCard]:
        """My cards, each face once."""
        state = unwrap(self)
        return each_as(PackCard, state.rules.cards, state.position.hand[state.position.turn].faces)

    @property
    def copies(self) -> int:
        """Cards of one rank in the deck."""
        return unwrap(self).rules.copies

    @property
    def ranks(self) -> int:
        """How many ranks the deck has."""
        return size_of(unwrap(self).rules.ranks)

    def rank_at(self, place: int) -> int:
        """The rank at this place of the deck's order, which counts from 1."""
        return unwrap(self).rules.rank_at[within(place, 0, self.ranks)]

    def place_of(self, rank: int) -> int:
        """A rank's place in that order, or 0 if the deck lacks it."""
        return unwrap(self).rules.place_of[_checked_rank(rank)]

    @property
    def cards_in_play(self) -> int:
        """The deck's size, less the piles that have left the game."""
        state = unwrap(self)
        return state.rules.deck_size - state.position.set_aside

    @property
    def most_claimed(self) -> int:
        """The most cards that a claim may be of."""
        return unwrap(self).rules.most_claimed

    @property
    def may_pass(self) -> bool:
        """Whether I may pass in place of this turn."""
        position = unwrap(self).position
        return position.phase == CheatPhase.FIRST_CARD and has(position.legal, PASS)

    @property
    def can_follow(self) -> bool:
        """Whether I hold a rank that may be claimed after the last claim."""
        state = unwrap(self)
        position = state.position
        return state.rules.claimable[position.claim_rank] & ranks_in(position.hand[position.turn].faces) != 0

    @property
    def may_miscount(self) -> bool:
        """Whether the number claimed may differ from the number laid."""
        return unwrap(self).rules.miscount

    @property
    def notice(self) -> float:
        """The chance that the table spots each card of a miscount."""
        return unwrap(self).rules.notice

    @property
    def picker_leads(self) -> bool:
        """Whether whoever picks up the pile plays next."""
        return unwrap(self).rules.picker_leads

    @property
    def pile_size(self) -> int:
        """The pile's size, with an open claim taken at its word."""
        return seen_pile(unwrap(self).position)

    def cards_of(self, seat: int) -> int:
        """The size of a seat's hand, as the table sees it."""
        state = unwrap(self)
        return seen_size(state.position, checked_seat(state, seat), state.position.turn)

    def in_rank(self, rank: int) -> int:
        """My cards of a rank."""
        position = unwrap(self).position
        return in_rank(position.hand[position.turn], _checked_rank(rank))

    def follows(self, last: int, rank: int) -> bool:
        """Whether `rank` may be claimed after `last`."""
        claimable = unwrap(self).rules.claimable[_checked_rank(last)]
        return has(claimable, face_of(_checked_rank(rank), 0))

    def laid_by_me(self, rank: int) -> int:
        """Cards of a rank that I put on the present pile, or on one that has left the game."""
        state = unwrap(self)
        require_tracking(state)
        me, beliefs = state.position.turn, state.beliefs
        cards = count_rank(beliefs.own_in_pile[me], _checked_rank(rank))
        return cards + count_rank(beliefs.own_set_aside[me], rank) if state.position.set_aside else cards

    def traced(self, seat: int, rank: int) -> int:
        """Cards of a rank that I saw go to a seat, less those it has since claimed. It may have shed them by a lie."""
        state = unwrap(self)
        require_tracking(state)
        return state.beliefs.traced[state.position.turn][checked_seat(state, seat)][_checked_rank(rank)]

    def traced_to_pile(self, rank: int) -> int:
        """Cards of a rank that others claimed for the present pile, and that I had traced to them."""
        state = unwrap(self)
        require_tracking(state)
        return state.beliefs.guessed_in_pile[state.position.turn][_checked_rank(rank)]

    @property
    def retries(self) -> int:
        """How often in a row the claimant has just been caught lying on an empty pile, and has led again."""
        state = unwrap(self)
        require_tracking(state)
        return state.beliefs.retries

    def caught(self, seat: int) -> int:
        """How many of a seat's claims were challenged and were lies, leaving out those on an empty pile."""
        state = unwrap(self)
        require_tracking(state)
        return state.beliefs.caught[checked_seat(state, seat)]

    def cleared(self, seat: int) -> int:
        """How many of a seat's claims were challenged and were true, leaving out those on an empty pile."""
        state = unwrap(self)
        require_tracking(state)
        return state.beliefs.cleared[checked_seat(state, seat)]
