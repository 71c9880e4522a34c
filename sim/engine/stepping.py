"""One move of a hand in compiled code, by the strategy in the seat to move."""

from collections.abc import Callable
from typing import TypeVar

from simcards.sim.engine.protocols import Machine
from simcards.sim.engine.state import State, is_legal, mover
from simcards.sim.native.bits import lowest, rarely
from simcards.sim.native.calls import call_address
from simcards.sim.native.jit import kernel, named

GameState = TypeVar("GameState", bound=State)


def stepper(machine: Machine[GameState], owner: str, broken: int = 0) -> Callable[[GameState], bool]:
    """A kernel that makes the next move. It returns False if the strategy failed, or the hand is `broken`."""
    automatic, apply = machine.AUTOMATIC, machine.apply

    def step(state: GameState) -> bool:
        legal = state.position.legal
        if legal & broken:
            return False
        if legal & ~automatic:
            move = call_address(mover(state).address, state)
            if rarely(not is_legal(legal, move)):
                return False
        else:
            move = lowest(legal)
        apply(state, move)
        return True

    return kernel(named(step, owner))
