"""Playing many hands in compiled code."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simcards.sim.columns import CHOICES, OUTCOME, PLAYING, TURNS, WINNER
from simcards.sim.game import game_named
from simcards.sim.lineup import Lineup
from simcards.sim.native.bits import lowest
from simcards.sim.native.jit import Parts, entry, kernel, named
from simcards.sim.native.structs import call_address
from simcards.sim.state import Common, begin_hand

Block = NDArray[np.int32]
Numbers = NDArray[np.int64]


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
def playing_out(machine: ModuleType) -> Callable[[Any], bool]:
    """A kernel that lets the chairs' strategies finish a hand. It returns False if one of them failed."""

    def play_out(state: Common) -> bool:
        while state.outcome == PLAYING:
            legal = state.legal
            if legal & ~machine.AUTOMATIC:
                move = call_address(state.chairs[state.turn].address, state)
                if not 0 <= move < 63 or not legal >> move & 1:
                    return False
            else:
                move = lowest(legal)
            machine.apply(state, move)
        return True

    return kernel(named(play_out, machine.__name__))


@functools.cache
def _batch_kernel(game: str) -> Callable[..., int]:
    machine = game_named(game).part("machine")
    parts: Any = Parts(game, deal=machine.deal, play_out=playing_out(machine), record=machine.record)

    def play_batch(state: Common, seed: int, numbers: Numbers, hands: Block, seats: Block, stop: Numbers) -> int:
        """Returns how many hands it finished."""
        for index in range(len(numbers)):
            begin_hand(state, seed, numbers[index])
            parts.deal(state)
            if stop[0] or not parts.play_out(state):
                return index
            parts.record(state)
            state.hand_row[OUTCOME], state.hand_row[WINNER] = state.outcome, state.winner
            state.hand_row[TURNS], state.hand_row[CHOICES] = state.turns, state.choices
            for column in range(len(hands)):
                hands[column, index] = state.hand_row[column]
            for seat in range(state.players):
                for column in range(len(seats)):
                    seats[column, index, seat] = state.seat_rows[column][seat]
        return len(numbers)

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
