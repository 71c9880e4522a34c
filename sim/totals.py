"""Sums over hands, which merge across batches and machines and do not grow with the number of hands.

Hand `i` belongs to group `i % GROUPS`. Groups are independent and alike, so their spread gives the intervals, and
two runs on the same deals can be compared group by group.
"""

import functools
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from simcards.sim.batch import BATCH, Block, Numbers, Rows, play, split
from simcards.sim.columns import OUTCOME, OUTCOMES, TURNS
from simcards.sim.lineup import Lineup
from simcards.sim.native.jit import entry

GROUPS = 256
# Where the coarse length bins of each group begin: exact for short hands, then about 9% apart.
BIN_STARTS = np.unique(np.concatenate([[0], np.round(2 ** (np.arange(161) / 8))])).astype(np.int64)


@dataclass
class Totals:
    outcomes: Numbers  # [group, outcome]
    hands: Numbers  # [group, column]
    seats: Numbers  # [group, column, seat]
    binned: NDArray[np.int64]  # [group, length bin]
    lengths: Numbers  # hands, by their number of turns
    longest: int  # the number of the first hand with the most turns

    @property
    def counts(self) -> Numbers:
        """Hands in each group."""
        counts: Numbers = self.outcomes.sum(axis=1)
        return counts

    def __add__(self, other: "Totals") -> "Totals":
        short, long = sorted((self, other), key=lambda totals: (len(totals.lengths), -totals.longest))
        lengths = long.lengths.copy()
        lengths[: len(short.lengths)] += short.lengths
        return Totals(
            outcomes=self.outcomes + other.outcomes,
            hands=self.hands + other.hands,
            seats=self.seats + other.seats,
            binned=self.binned + other.binned,
            lengths=lengths,
            longest=long.longest,
        )


@entry
def _add_up(
    numbers: Numbers, hands: Block, seats: Block, bins: Numbers, sums: tuple[Numbers, Numbers, Numbers, Numbers]
) -> None:
    outcomes, hand_sums, binned, seat_sums = sums
    for index in range(len(numbers)):
        group = numbers[index] & (GROUPS - 1)
        outcomes[group, hands[OUTCOME, index]] += 1
        binned[group, bins[hands[TURNS, index]]] += 1
        for column in range(len(hands)):
            hand_sums[group, column] += hands[column, index]
        for seat in range(seats.shape[2]):
            for column in range(len(seats)):
                seat_sums[group, column * seats.shape[2] + seat] += seats[column, index, seat]


def add_up(rows: Rows) -> Totals:
    lengths = np.bincount(rows.hands[TURNS]).astype(np.int64)
    bins = np.searchsorted(BIN_STARTS, np.arange(len(lengths)), side="right").astype(np.int64) - 1
    columns, _, players = rows.seats.shape
    widths = (len(OUTCOMES), len(rows.hands), len(BIN_STARTS), columns * players)
    outcomes, hands, binned, seats = (np.zeros((GROUPS, width), np.int64) for width in widths)
    _add_up(rows.numbers, rows.hands, rows.seats, bins, (outcomes, hands, binned, seats))
    longest = int(rows.numbers[rows.hands[TURNS].argmax()])
    return Totals(outcomes, hands, seats.reshape(GROUPS, columns, players), binned, lengths, longest)


def play_totals(lineup: Lineup, numbers: range, stop: Numbers | None = None) -> Totals:
    pieces = (add_up(play(lineup, piece, stop)) for piece in split(numbers, BATCH))
    return functools.reduce(Totals.__add__, pieces)
