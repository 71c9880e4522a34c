"""What a strategy sees of a hand of Cheat."""

from collections.abc import Iterable

from simcards.sim.cards import KING
from simcards.sim.cheat.machine import in_rank
from simcards.sim.cheat.state import DOUBTING, State
from simcards.sim.native.facades import behind, each_as, facade
from simcards.sim.native.jit import kernel
from simcards.sim.view import Card, CommonView, require_tracking, within

TRACKED = frozenset({"laid_by_me", "traced", "traced_to_pile"})


@kernel
def seen_size(state: State, seat: int, observer: int) -> int:
    if seat != state.claimant or seat == observer:
        return state.size[seat]
    return state.shown if state.phase == DOUBTING else state.size[seat] + state.laid_size


@kernel
def seen_pile(state: State) -> int:
    return state.pile_size + (state.claim_count if state.phase == DOUBTING else 0)


@facade(State)
class View(CommonView[State]):
    """The table as the seat to move sees it."""

    claimant: int
    claim_rank: int
    claim_count: int
    suspect: bool

    @property
    def hand(self) -> Iterable[Card]:
        """My cards, each face once."""
        state = behind(self)
        return each_as(Card, state.rules.cards, state.hand[state.turn].faces)

    @property
    def copies(self) -> int:
        """Cards of one rank in the deck."""
        return behind(self).rules.copies

    @property
    def may_miscount(self) -> bool:
        """Whether the number claimed may differ from the number laid."""
        return behind(self).rules.miscount

    @property
    def pile_size(self) -> int:
        """The pile's size, with an open claim taken at its word."""
        return seen_pile(behind(self))

    def cards_of(self, seat: int) -> int:
        """The size of a seat's hand, as the table sees it."""
        state = behind(self)
        return seen_size(state, within(seat, 0, state.players - 1), state.turn)

    def in_rank(self, rank: int) -> int:
        """My cards of a rank."""
        state = behind(self)
        return in_rank(state.hand[state.turn], within(rank, 0, KING))

    def follows(self, last: int, rank: int) -> bool:
        """Whether `rank` may be claimed after `last`."""
        return behind(self).rules.claimable[within(last, 0, KING)] >> 4 * within(rank, 0, KING) & 1 == 1

    def laid_by_me(self, rank: int) -> int:
        """Cards of a rank that I put on the present pile."""
        state = behind(self)
        require_tracking(state)
        own, first = state.own_in_pile[state.turn], 4 * within(rank, 0, KING)
        return own[first] + own[first + 1] + own[first + 2] + own[first + 3]

    def traced(self, seat: int, rank: int) -> int:
        """Cards of a rank that I saw go to a seat, less those it has since claimed. It may have shed them by a lie."""
        state = behind(self)
        require_tracking(state)
        return state.traced[state.turn][within(seat, 0, state.players - 1)][within(rank, 0, KING)]

    def traced_to_pile(self, rank: int) -> int:
        """Cards of a rank that others claimed for the present pile, and that I had traced to them."""
        state = behind(self)
        require_tracking(state)
        return state.guessed_in_pile[state.turn][within(rank, 0, KING)]
