"""What the games' observers share. `protocols.Observer` says what an observer does."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simcards.sim.engine.state import State
from simcards.sim.native.jit import kernel

Seen = NDArray[np.int16]
MOST_NUMBERS = 2**17  # in one observation
MOVE, PHASES = range(2)  # the columns of a table of actions


class Action(NamedTuple):
    """What one of the environment's actions is to the machine."""

    move: int
    phases: int  # the set of those in which the move has this meaning


@kernel
def put(seen: Seen, at: int, number: int) -> int:
    """Returns where the next number goes."""
    seen[at] = number
    return at + 1


@kernel
def seat_from(state: State, seat: int, steps: int) -> int:
    """So many seats to the left."""
    other = seat + steps
    return other - state.rules.players if other >= state.rules.players else other


@kernel
def allows_any(state: State, move: int) -> bool:
    """For a game whose moves have no arguments."""
    return True
