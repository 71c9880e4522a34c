"""The hands of many matches, one round at a time."""

from dataclasses import dataclass, replace

import numpy as np

from simcards.sim.running.batch import Numbers, Rows, play
from simcards.sim.running.lineup import Lineup

MAX_ROUNDS = 4096


@dataclass(frozen=True)
class Rounds:
    """Some matches that begin with everyone `first` seats to the left. After each round the deal passes left."""

    lineup: Lineup
    first: int
    matches: Numbers  # their numbers, in a row
    target: int | None
    most_rounds: int

    def play(self, going: Numbers, played: int, stop: Numbers) -> Rows:
        """The next hand of the matches in these places. Each player's results are in his seat of the lineup."""
        steps = self.first - played  # as the deal passes left, everyone comes one seat nearer to seat 0
        seated = self.lineup.rotated(steps).under(self.lineup.rules.rotated(steps))  # a handicap stays with its player
        rows = play(seated, self.matches[going] * MAX_ROUNDS + played, stop)
        return replace(rows, seats=np.roll(rows.seats, -steps, axis=2))
