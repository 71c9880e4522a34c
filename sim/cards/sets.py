"""Sets of faces and of ranks. In a set of ranks, each stands where its lowest face does."""

from simcards.sim.cards.faces import JOKER, NO_FACE, ONE_RANK, ONE_SUIT, CardSet, face_of
from simcards.sim.native.bits import each, size_of
from simcards.sim.native.jit import kernel
from simcards.sim.native.streams import Stream, below, pick
from simcards.sim.native.structs import Ints

WHOLE_PACK: CardSet = (1 << JOKER) - (1 << face_of(1, 0))
ALL_RANKS: CardSet = ONE_SUIT


@kernel
def ranks_in(faces: CardSet) -> CardSet:
    faces |= faces >> 1
    return (faces | faces >> 2) & ONE_SUIT


@kernel
def full_ranks(faces: CardSet) -> CardSet:
    """The ranks of which all four faces are there."""
    faces &= faces >> 1
    return faces & faces >> 2 & ONE_SUIT


@kernel
def faces_in(ranks: CardSet) -> CardSet:
    return ranks * ONE_RANK


@kernel
def of_rank(rank: int) -> CardSet:
    """The four faces of a rank that is no joker."""
    return ONE_RANK << face_of(rank, 0)


@kernel
def pick_card(counts: Ints, faces: CardSet, cards: int, stream: Stream) -> int:
    """A random one of `cards` cards, where a face that is held twice is twice as likely."""
    if size_of(faces) == cards:
        return pick(stream, faces)
    skipped = below(stream, cards)
    for face in each(faces):
        skipped -= counts[face]
        if skipped < 0:
            return face
    return NO_FACE
