"""Playing many hands in compiled code."""

import functools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simcards.sim.columns import CHOICES, OUTCOME, TURNS, WINNER
from simcards.sim.game import game_named
from simcards.sim.lineup import Lineup
from simcards.sim.native.bits import each, lowest, rarely
from simcards.sim.native.jit import Parts, entry, kernel, named
from simcards.sim.native.structs import call_address, copy
from simcards.sim.state import Common, begin_hand, everyone, is_legal

Block = NDArray[np.int32]
Numbers = NDArray[np.int64]
BATCH = 25_000  # hands of `random`: a small fraction of a second
_IDLE = -1


def split(numbers: range, size: int) -> Iterator[range]:
    return (numbers[start : start + size] for start in range(0, len(numbers), size))


@dataclass(frozen=True)
class Rows:
    """The results of some hands, one column to a line."""

    numbers: Numbers
    hands: Block  # [column, hand]
    seats: Block  # [column, hand, seat]

    @classmethod
    def joined(cls, pieces: list["Rows"]) -> "Rows":
        if len(pieces) == 1:
            return pieces[0]
        return cls(
            np.concatenate([piece.numbers for piece in pieces]),
            np.concatenate([piece.hands for piece in pieces], axis=1),
            np.concatenate([piece.seats for piece in pieces], axis=1),
        )


@functools.cache
def stepping(machine: ModuleType) -> Callable[[Any], bool]:
    """A kernel that makes the move of the seat whose turn it is. It returns False if the strategy failed."""

    def step(state: Common) -> bool:
        legal = state.legal
        if legal & ~machine.AUTOMATIC:
            move = call_address(state.chairs[state.turn].address, state)
            if rarely(not is_legal(legal, move)):
                return False
        else:
            move = lowest(legal)
        machine.apply(state, move)
        return True

    return kernel(named(step, machine.__name__))


@kernel
def _write_rows(state: Common, index: int, hands: Block, seats: Block) -> None:
    state.hand_row[OUTCOME], state.hand_row[WINNER] = state.outcome, state.winner
    state.hand_row[TURNS], state.hand_row[CHOICES] = state.turns, state.choices
    for column in range(len(hands)):
        hands[column, index] = state.hand_row[column]
    for seat in each(everyone(state)):
        for column in range(len(seats)):
            seats[column, index, seat] = state.seat_rows[column][seat]


@functools.cache
def _batch_kernel(game: str) -> Callable[..., int]:
    machine = game_named(game).part("machine")
    parts: Any = Parts(game, State=machine.State, deal=machine.deal, step=stepping(machine), record=machine.record)

    def play_batch(first: Common, seed: int, numbers: Numbers, hands: Block, seats: Block, stop: Numbers) -> int:
        """Returns how many hands it finished, or the index of the one that failed, with its seat in `first.turn`.

        Two hands take turns to move. Each move waits on the last of its own hand, and the other fills that time.
        """
        state, other = first, parts.State()
        copy(other, first)
        index = other_index = _IDLE
        started = state.legal = other.legal = 0
        while True:
            if state.legal:
                if not parts.step(state):
                    first.turn = state.turn
                    return index
                if state.phase:
                    continue  # within a turn, one branch foretells the next
            else:
                if index != _IDLE:
                    parts.record(state)
                    _write_rows(state, index, hands, seats)
                    index = _IDLE
                if started < len(numbers) and not stop[0]:
                    index, started = started, started + 1
                    begin_hand(state, seed, numbers[index])
                    parts.deal(state)
                elif other_index == _IDLE:
                    return started
            state, other, index, other_index = other, state, other_index, index

    return entry(named(play_batch, game))


class Stopped(Exception):
    """The batch was called off."""


def play(lineup: Lineup, numbers: range | Numbers, stop: Numbers | None = None) -> Rows:
    """Play the hands with these numbers. Setting `stop[0]` from another thread calls it off."""
    if isinstance(numbers, range):
        numbers = np.arange(numbers.start, numbers.stop, dtype=np.int64)
    stop = np.zeros(1, np.int64) if stop is None else stop
    game, state = lineup.game, lineup.new_state()
    hands = np.empty((len(game.hand_columns), len(numbers)), np.int32)
    seats = np.empty((len(game.seat_columns), len(numbers), state.players), np.int32)
    finished = _batch_kernel(game.name)(state, lineup.seed, numbers, hands, seats, stop)
    if stop[0]:
        raise Stopped
    if finished < len(numbers):
        raise lineup.failure(state.turn, int(numbers[finished]))
    return Rows(numbers, hands, seats)
