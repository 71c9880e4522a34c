"""What a strategy sees in every game."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from simcards.sim.cards.faces import NO_SUIT, is_joker, rank_of, suit_of
from simcards.sim.engine.state import State, mover
from simcards.sim.native.jit import kernel
from simcards.sim.native.streams import fraction
from simcards.sim.native.struct_views import StructView, struct_view, unwrap
from simcards.sim.native.structs import ReadOnly, struct
from simcards.sim.native.values import as_array

Hidden = TypeVar("Hidden", bound=State, covariant=True)


@struct
class FaceFacts(ReadOnly):
    face: int
    rank: int
    suit: int

    def fill_face(self, face: int) -> None:
        self.face = face
        self.rank = rank_of(face)
        self.suit = NO_SUIT if is_joker(face) else suit_of(face)


@struct_view(FaceFacts)
class PackCard(StructView[FaceFacts]):
    """A card of Cheat or Go Fish."""

    face: int
    rank: int
    suit: int


@kernel
def within(index: int, low: int, high: int) -> int:
    """A strategy's number must not reach past a row, where hidden cards lie."""
    if not low <= index <= high:
        raise IndexError("there is no such seat, suit or rank")
    return index


@kernel
def checked_seat(state: State, seat: int) -> int:
    return within(seat, 0, state.rules.players - 1)


@kernel
def require_tracking(state: State) -> None:
    if not state.tracking:
        raise RuntimeError("ask the view for its memory of the hand by name, in the strategy or a helper of it")


class AnyTable(StructView[Hidden]):
    @property
    def players(self) -> int:
        """The table size."""
        return unwrap(self).rules.players

    @property
    def turns(self) -> int:
        """The turns begun so far."""
        return unwrap(self).position.turns


class CommonView(AnyTable[Hidden]):
    @property
    def seat(self) -> int:
        """My seat."""
        return unwrap(self).position.turn

    @property
    def size(self) -> int:
        """How many cards I hold."""
        position = unwrap(self).position
        return position.size[position.turn]

    @property
    def memory(self) -> NDArray[np.float64]:
        """64 numbers of my own, all 0 when a hand begins."""
        state = unwrap(self)
        require_tracking(state)
        return as_array(mover(state).memory)

    def random(self) -> float:
        """The next number from 0 up to 1 of my own random stream."""
        return fraction(mover(unwrap(self)).stream)
