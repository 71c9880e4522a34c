"""A claim as a move: the move CLAIM, with the rank, the count and any cards to lay first as its argument."""

from simcards.sim.cards.sets import of_rank
from simcards.sim.engine.state import MOVE_BITS
from simcards.sim.games.cheat.state import CLAIM, CheatPosition
from simcards.sim.native.bits import lowest
from simcards.sim.native.jit import kernel

_RANK_BITS, _COUNT_BITS = 4, 10
_RANK_AT = MOVE_BITS
_COUNT_AT = _RANK_AT + _RANK_BITS
_TRUTHS_AT = _COUNT_AT + _COUNT_BITS
RANK_AND_COUNT = (1 << _TRUTHS_AT) - (1 << _RANK_AT)  # the bits of a move that hold them


@kernel
def claim_move(rank: int, count: int) -> int:
    return CLAIM | rank << _RANK_AT | count << _COUNT_AT


@kernel
def lay_and_claim(position: CheatPosition, rank: int, count: int, truths: int) -> int:
    """A short cut for strategies: lay the lowest `truths` cards of the rank and claim, all in one move."""
    first = lowest(position.hand[position.turn].faces & of_rank(rank)) if truths else CLAIM
    return first | claim_move(rank, count) | truths << _TRUTHS_AT


@kernel
def claim_in(move: int) -> tuple[int, int, int]:
    """A move's rank, count and true cards to lay first. The rank is NO_RANK if the move is a card."""
    rank = move >> _RANK_AT & (1 << _RANK_BITS) - 1
    count = move >> _COUNT_AT & (1 << _COUNT_BITS) - 1
    return rank, count, move >> _TRUTHS_AT
