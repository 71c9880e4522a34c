"""The one loop that plays a hand in compiled code. Batches, events, comebacks, agents and rollouts all run it."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from simcards.sim.engine.columns import OUTCOME, OUTCOMES, TURNS, WIN
from simcards.sim.engine.game import GameType
from simcards.sim.engine.recording import HandRecord
from simcards.sim.engine.state import State, begin_with_key
from simcards.sim.engine.stepping import stepper
from simcards.sim.native.bits import each, only
from simcards.sim.native.jit import Bundle, kernel, named
from simcards.sim.running.lineup import next_key_of

Made = TypeVar("Made")
GOING_ON, OVER, PAUSED, FAILED = range(4)  # how a hand stands. FAILED is the strategy of the seat to move


def for_each_machine(make: Callable[[GameType], Made]) -> Callable[[GameType], Made]:
    """Keeps the kernels that `make` gives, so that games which share a machine share them."""
    made: dict[str, Made] = {}

    @functools.wraps(make)
    def find(game: GameType) -> Made:
        if game.machine_name not in made:
            made[game.machine_name] = make(game)
        return made[game.machine_name]

    return find


@for_each_machine
def stepping(game: GameType) -> Callable[[State], bool]:
    return stepper(game.engine.machine, game.machine_name, game.engine.broken)


def hand_loop(game: GameType, watch: Callable[[State, Any], bool]) -> Bundle:
    """The kernels below. `watch` sees the hand after each move, with the caller's `notes`, and pauses it with False."""
    deal, step, record = game.engine.machine.deal, stepping(game), game.engine.machine.record
    hand_columns, seat_columns = game.shared_columns  # constants, so LLVM unrolls their loops
    next_key = next_key_of(game)
    owner = f"{game.machine_name}.{watch.__name__}"
    kernel(named(watch, game.machine_name))

    def begin(state: State, seed: int, number: int) -> None:
        begin_with_key(state, next_key(state, seed, number), number)
        deal(state)

    def advance(state: State, notes: object) -> int:
        """One round of the loop, for a caller that takes turns between hands."""
        if not state.position.legal:
            return OVER
        if not step(state):
            return FAILED
        return GOING_ON if watch(state, notes) else PAUSED

    def play_on(state: State, notes: object) -> int:
        status = GOING_ON
        while status == GOING_ON:
            status = advance(state, notes)
        return status

    def watch_and_play_on(state: State, notes: object) -> int:
        """For a position that `watch` has not yet seen."""
        return play_on(state, notes) if watch(state, notes) else PAUSED

    def write(state: State, rows: HandRecord, index: int, hands: NDArray[np.int64], seats: NDArray[np.int32]) -> None:
        """After `record`. As it calls nothing, Numba counts no references to the arrays."""
        for column in range(hand_columns):
            hands[column, index] = rows.hand[column]
        for seat in each(state.rules.everyone):
            for column in range(seat_columns):
                seats[column, index, seat] = rows.seats[column][seat]
        for column in each(only(len(hands)) - only(hand_columns)):  # LLVM leaves a loop over a set alone
            hands[column, index] = rows.hand[column]
        for column in each(only(len(seats)) - only(seat_columns)):
            for seat in each(state.rules.everyone):
                seats[column, index, seat] = rows.seats[column][seat]

    def finish(state: State, rows: HandRecord, index: int, hands: NDArray[np.int64], seats: NDArray[np.int32]) -> None:
        record(state, rows)
        write(state, rows, index, hands, seats)

    def tally(state: State, rows: HandRecord, group: int, hands: NDArray[np.int64], seats: NDArray[np.int32]) -> None:
        """In place of `write`. The lines of `hands` count each outcome, and then the turns."""
        hands[rows.hand[OUTCOME], group] += 1
        hands[len(OUTCOMES), group] += rows.hand[TURNS]
        for seat in each(state.rules.everyone):
            seats[WIN, group, seat] += rows.seats[WIN][seat]

    parts = (begin, advance, play_on, watch_and_play_on, write, finish, tally)
    return Bundle(owner, record=record, **{part.__name__: kernel(named(part, owner)) for part in parts})
