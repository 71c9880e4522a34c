"""What a strategy sees in every game."""

from typing import Any, TypeVar

import numpy as np
from numba import carray, types
from numba.extending import overload
from numpy.typing import NDArray

from simcards.sim.cards import KING
from simcards.sim.native.facades import Facade, behind, facade
from simcards.sim.native.jit import kernel, primitive
from simcards.sim.native.streams import fraction
from simcards.sim.native.structs import Row, Struct, struct
from simcards.sim.state import MEMORY_SLOTS, Common

Hidden = TypeVar("Hidden", bound=Common, covariant=True)


@struct
class FaceFacts(Struct):
    face: int
    rank: int
    suit: int


@facade(FaceFacts)
class Card(Facade[FaceFacts]):
    """A card of Cheat or Go Fish."""

    face: int
    rank: int
    suit: int


def fill_faces(cards: Row[Any]) -> None:
    for face, card in enumerate(cards):
        card.face, card.rank, card.suit = face, face >> 2, face & 3 if face >> 2 <= KING else -1


@kernel
def within(index: int, low: int, high: int) -> int:
    """A strategy's number must not reach past a row, where hidden cards lie."""
    if not low <= index <= high:
        raise IndexError("there is no such seat, suit or rank")
    return index


@kernel
def require_tracking(state: Common) -> None:
    if not state.tracking:
        raise RuntimeError("ask the view for its memory of the hand by name, in the strategy or a helper of it")


@primitive(
    lambda slots: types.CPointer(types.float64),
    lambda context, builder, signature, args: builder.bitcast(args[0], context.get_value_type(signature.return_type)),
)
def _first_slot(slots: Row[float]) -> Any:
    return slots


def _as_array(slots: Any) -> NDArray[np.float64]:
    return np.ctypeslib.as_array(slots)


overload(_as_array, strict=False)(lambda slots: lambda slots: carray(_first_slot(slots), MEMORY_SLOTS))


class CommonView(Facade[Hidden]):
    players: int
    turns: int

    @property
    def seat(self) -> int:
        """My seat."""
        return behind(self).turn

    @property
    def size(self) -> int:
        """How many cards I hold."""
        state = behind(self)
        return state.size[state.turn]

    @property
    def memory(self) -> NDArray[np.float64]:
        """64 numbers of my own, all 0 when a hand begins."""
        state = behind(self)
        require_tracking(state)
        return _as_array(state.chairs[state.turn].memory)

    def random(self) -> float:
        """The next number from 0 up to 1 of my own random stream."""
        state = behind(self)
        return fraction(state.chairs[state.turn].stream)
