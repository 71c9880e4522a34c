"""Playing evenings: matches of so many hands, in which a side may run out of money."""

import functools
import math
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from simcards.sim.engine.columns import CAPPED, OUTCOME, STALLS, WHOLE_POINT, WHOLE_WIN, WIN
from simcards.sim.engine.game import Rules
from simcards.sim.running.batch import GROUPS, NEVER_STOP, Numbers, Rows, split
from simcards.sim.running.lineup import Lineup
from simcards.sim.running.matches import Rounds
from simcards.sim.running.runner import Runner
from simcards.sim.running.scores import by_side, hand_scores

_HANDS_A_TASK = 200_000  # of `random`. A task holds all their rows


def counts_points(rules: Rules) -> bool:
    """Whether an evening adds up the score. Else it counts the hands won."""
    return rules.aim in ("points", "match")


def _takings(rows: Rows, rules: Rules) -> Numbers:
    """By hand and side, in parts of WHOLE_POINT."""
    if counts_points(rules):
        return by_side(hand_scores(rows.seats, rules), rules)
    return by_side(rows.seats[WIN].astype(np.int64) * (WHOLE_POINT // WHOLE_WIN), rules)


def first_dealers(lineup: Lineup) -> range:
    """Where all play alike, another first dealer would only repeat the evening."""
    are_alike = len(set(lineup.labels)) == 1 and not lineup.rules.handicaps
    return range(1 if are_alike else lineup.rules.players)


@dataclass(frozen=True)
class EveningSums:
    """Whole numbers, so that their order does not matter. Sides are counted by their seats in the lineup."""

    evenings: Numbers  # [group]
    ended: Numbers  # [group]: the hands that were not capped
    of_ended: Numbers  # [group, hand column]
    stalled: Numbers  # [group]: hands
    takings: Numbers  # [group, side], in parts of WHOLE_POINT
    ruined: Numbers  # [group, side]: evenings, as are the next two
    behind: Numbers
    ahead: Numbers
    endings: Counter[tuple[int, int]]  # evenings, by a side and its takings

    def __add__(self, other: "EveningSums") -> "EveningSums":
        return EveningSums(**{name: mine + getattr(other, name) for name, mine in vars(self).items()})


def _by_group(numbers: Numbers, by_evening: Numbers) -> Numbers:
    sums = np.zeros((GROUPS, *by_evening.shape[1:]), np.int64)
    np.add.at(sums, numbers % GROUPS, by_evening)
    return sums


@dataclass(frozen=True)
class Evenings:
    rounds: int
    bankroll: float | None

    @property
    def _ruin(self) -> int:
        """The highest takings at which a side is ruined. 0.1 means a tenth, and not the float next to it."""
        if self.bankroll is None:
            return int(np.iinfo(np.int64).min)
        return -math.ceil(Fraction(str(self.bankroll)) * WHOLE_POINT)

    def _final_takings(self, by_round: Numbers) -> Numbers:
        """A ruined side's seat is played on, for the sake of the others. It just counts no more."""
        so_far = by_round.cumsum(axis=0)
        has_stopped = so_far <= self._ruin
        has_stopped[-1] = True
        final: Numbers = np.take_along_axis(so_far, has_stopped.argmax(axis=0, keepdims=True), axis=0)[0]
        return final

    def _play_from(self, first: int, lineup: Lineup, numbers: Numbers, stop: Numbers) -> EveningSums:
        rules, count = lineup.rules, len(numbers)
        everyone, hands = np.arange(count), Rounds(lineup, first, numbers, None, self.rounds)
        rows = Rows.joined([hands.play(everyone, played, stop) for played in range(self.rounds)])
        takings = self._final_takings(_takings(rows, rules).reshape(self.rounds, count, rules.sides))
        columns = rows.hands[: len(rules.game.hand_columns)].reshape(-1, self.rounds, count)
        has_ended = columns[OUTCOME] != CAPPED
        by_group = functools.partial(_by_group, numbers)
        return EveningSums(
            evenings=by_group(np.ones(count, np.int64)),
            ended=by_group(has_ended.sum(axis=0)),
            of_ended=by_group((columns * has_ended).sum(axis=1).T),
            stalled=by_group(np.isin(columns[OUTCOME], STALLS).sum(axis=0)),
            takings=by_group(takings),
            ruined=by_group(np.where(takings <= self._ruin, 1, 0)),
            behind=by_group(np.where(takings < 0, 1, 0)),
            ahead=by_group(np.where(takings > 0, 1, 0)),
            endings=Counter(ending for of_sides in takings.tolist() for ending in enumerate(of_sides)),
        )

    def play(self, lineup: Lineup, evenings: range, stop: Numbers = NEVER_STOP) -> EveningSums:
        """Play each evening once with each of the `first_dealers`, on the same deals."""
        numbers = np.arange(evenings.start, evenings.stop)
        played = (self._play_from(first, lineup, numbers, stop) for first in first_dealers(lineup))
        return functools.reduce(EveningSums.__add__, played)

    def tally(self, runner: Runner, lineup: Lineup, evenings: int) -> EveningSums:
        hands_each = self.rounds * len(first_dealers(lineup))
        runner.expect([(lineup, range(evenings * hands_each))])
        for_each_worker = math.ceil(evenings / runner.workers.count)
        affordable = max(1, int(_HANDS_A_TASK / hands_each / lineup.cost))
        pieces = split(range(evenings), min(for_each_worker, affordable))
        played = runner.map(self.play, ((lineup, piece) for piece in pieces), hands_each)
        return functools.reduce(EveningSums.__add__, played)
