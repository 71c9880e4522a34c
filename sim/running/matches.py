"""The hands of many matches, one round at a time."""

from dataclasses import dataclass, field, replace

import numpy as np

from simcards.sim.engine.columns import HAND_NUMBER, MATCH
from simcards.sim.engine.protocols import MatchPlan
from simcards.sim.running.batch import Numbers, Rows, play
from simcards.sim.running.lineup import Lineup
from simcards.sim.running.sittings import OpenTable

MAX_ROUNDS = 4096


@dataclass
class Rounds:
    """Some matches that begin with everyone `first` seats to the left. After each round the deal passes left."""

    lineup: Lineup
    first: int
    matches: Numbers  # their numbers, in a row
    target: int | None
    most_rounds: int
    _by_round: list[Rows] = field(default_factory=list, init=False)

    def _whole_matches(self, stop: Numbers) -> Rows:
        """It plays a few hands too many, since nobody knows beforehand where the last match ends."""
        plan = MatchPlan(self.target or 0, self.most_rounds, in_sittings=False)
        table, start, end = OpenTable(self.lineup.rotated(self.first), plan), int(self.matches[0]), self.matches[-1] + 1
        pages, hands, match = [], 0, start
        while match < end:
            usual_rounds = max(1, hands // (match - start + 1)) if self.target else self.most_rounds
            more = (end - match) * usual_rounds + 1
            pages.append(table.play(range(start + hands, start + hands + more), stop))
            hands, match = hands + more, int(pages[-1].hands[MATCH, -1])
        rows = Rows.joined(pages)
        return rows.taken(rows.hands[MATCH] < end)

    def _that_follow(self, going: Numbers, played: int, stop: Numbers) -> Rows:
        if not played:
            rows = self._whole_matches(stop)
            in_order = np.argsort(rows.hands[HAND_NUMBER], kind="stable")
            ends = np.cumsum(np.bincount(rows.hands[HAND_NUMBER]))
            self._by_round = [rows.taken(places) for places in np.split(in_order, ends[:-1])]
        rows = self._by_round[played]
        return rows.taken(np.isin(rows.hands[MATCH], self.matches[going]))

    def play(self, going: Numbers, played: int, stop: Numbers) -> Rows:
        """The next hand of the matches in these places. Each player's results are in his seat of the lineup."""
        if self.lineup.game.engine.succession:
            steps, rows = self.first, self._that_follow(going, played, stop)
        else:
            steps = self.first - played  # as the deal passes left, everyone comes one seat nearer to seat 0
            rules = self.lineup.rules.rotated(steps)  # a handicap stays with its player
            rows = play(self.lineup.rotated(steps).under(rules), self.matches[going] * MAX_ROUNDS + played, stop)
        return replace(rows, seats=np.roll(rows.seats, -steps, axis=2))
