"""Who moves first in each hand, where the deal decides that. No row says, so the hands are dealt again."""

from collections.abc import Callable

import numpy as np

from simcards.sim.engine.game import GameType, Rules
from simcards.sim.engine.state import State, hand_key, reset_position
from simcards.sim.native.jit import entry, named
from simcards.sim.running.batch import Numbers
from simcards.sim.running.lineup import new_state
from simcards.sim.running.loop import for_each_machine


@for_each_machine
def _dealing_kernel(game: GameType) -> Callable[[State, int, Numbers, Numbers], None]:
    deal = game.engine.machine.deal

    def find_openers(state: State, seed: int, numbers: Numbers, seats: Numbers) -> None:
        for index in range(len(numbers)):
            reset_position(state.position, hand_key(seed, numbers[index]))
            deal(state)
            seats[index] = state.position.turn

    return entry(named(find_openers, game.machine_name))


def openers(rules: Rules, seed: int, numbers: Numbers) -> Numbers:
    """The seat that opens each of these hands."""
    seats = np.empty(len(numbers), np.int64)
    _dealing_kernel(rules.game)(new_state(rules), seed, np.array(numbers, np.int64), seats)
    return seats
