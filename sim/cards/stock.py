"""Cards face down, shuffled only as they are drawn."""

from collections.abc import Sequence

from simcards.sim.cards.faces import MAX_DECK
from simcards.sim.native.bits import rarely
from simcards.sim.native.jit import kernel
from simcards.sim.native.streams import Stream, below
from simcards.sim.native.structs import I8, Ints, Struct, copy_bytes, row, struct


@struct
class Stock(Struct):
    left: int
    fixed: int  # how many at the top are in a given order
    faces: Ints = row(I8, MAX_DECK)


@kernel
def refill(stock: Stock, faces: Ints, count: int) -> None:
    copy_bytes(stock.faces, faces, count)
    stock.left = count
    stock.fixed = 0


@kernel
def take_top(stock: Stock, shuffle: Stream) -> int:
    last = stock.left - 1
    stock.left = last
    if rarely(stock.fixed):
        stock.fixed -= 1
        return stock.faces[last]
    place = below(shuffle, last + 1)
    face = stock.faces[place]
    stock.faces[place] = stock.faces[last]
    return face


@kernel
def put_back(stock: Stock, face: int) -> None:
    """Shuffle a card in, under those whose order is given."""
    for place in range(stock.left, stock.left - stock.fixed, -1):
        stock.faces[place] = stock.faces[place - 1]
    stock.faces[stock.left - stock.fixed] = face
    stock.left += 1


def stack(stock: Stock, in_order: Sequence[int], shuffled: Sequence[int]) -> None:
    """Fill a stock so that `in_order` is drawn first."""
    for place, face in enumerate([*shuffled, *reversed(in_order)]):
        stock.faces[place] = face
    stock.left = len(in_order) + len(shuffled)
    stock.fixed = len(in_order)
