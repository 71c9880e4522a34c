"""Cards in no order: a hand, or the pile."""

from simcards.sim.cards.faces import FACES, SUIT_COUNT, face_of
from simcards.sim.native.bits import only, only_if
from simcards.sim.native.jit import kernel
from simcards.sim.native.structs import I16, Ints, Struct, clear, row, struct
from simcards.sim.support.masks import members


@struct
class Heap(Struct):
    faces: int  # as a set
    count: Ints = row(I16, FACES)

    def cards(self) -> list[int]:
        return [face for face in members(self.faces) for _ in range(self.count[face])]


@kernel
def add_card(heap: Heap, face: int) -> None:
    heap.faces |= only(face)
    heap.count[face] += 1


@kernel
def remove_card(heap: Heap, face: int) -> None:
    heap.count[face] -= 1
    heap.faces ^= only_if(heap.count[face] == 0, face)


@kernel
def count_rank(count: Ints, rank: int) -> int:
    """Add up a rank in a row of counts by face."""
    cards = 0
    for suit in range(SUIT_COUNT):
        cards += count[face_of(rank, suit)]
    return cards


@kernel
def in_rank(heap: Heap, rank: int) -> int:
    return count_rank(heap.count, rank)


@kernel
def pour(source: Heap, target: Heap) -> None:
    target.faces |= source.faces
    for face in range(FACES):
        target.count[face] += source.count[face]
    clear(source)
