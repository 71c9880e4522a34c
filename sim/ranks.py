"""Sets of ranks within one pack's faces. A rank stands where its lowest face does, at bit `4 * rank`."""

from simcards.sim.cards import ONE_RANK, ONE_SUIT, CardSet
from simcards.sim.native.jit import kernel


@kernel
def ranks_in(faces: CardSet) -> CardSet:
    faces |= faces >> 1
    return (faces | faces >> 2) & ONE_SUIT


@kernel
def full_ranks(faces: CardSet) -> CardSet:
    faces &= faces >> 1
    return faces & faces >> 2 & ONE_SUIT


@kernel
def faces_in(ranks: CardSet) -> CardSet:
    return ranks * ONE_RANK


@kernel
def of_rank(rank: int) -> CardSet:
    return ONE_RANK << 4 * rank
