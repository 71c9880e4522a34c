"""What a strategy is handed: the game itself, as the seat that is asked sees it, with a few more names."""

import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simcards.sim.engine.state import mover
from simcards.sim.engine.view import require_tracking
from simcards.sim.kit.table.seating import number_of
from simcards.sim.kit.table.state import KitState
from simcards.sim.kit.table.words import as_word
from simcards.sim.native.streams import fraction
from simcards.sim.native.values import as_array


class KitView:
    _state: KitState
    _watcher: int

    @property
    def seat(self) -> int:
        """My seat."""
        return number_of(self._state, self._watcher)

    @property
    def asked(self) -> str:
        """The verb of the choice, such as `play`."""
        return as_word(self._state.question.verb, self._state)

    @property
    def memory(self) -> NDArray[np.float64]:
        """64 numbers of my own, all 0 when a hand begins."""
        require_tracking(self._state)
        return as_array(mover(self._state).memory)

    def random(self) -> float:
        """The next number from 0 up to 1 of my own random stream."""
        return fraction(mover(self._state).stream)


@functools.cache
def view_of(game: Any) -> Any:
    return type(f"{game.__name__}View", (KitView, game), {"_plan": game._plan})
