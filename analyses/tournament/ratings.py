"""Rating strategies by what they get at mixed tables."""

import functools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, product

import numpy as np

from simcards.analyses.experiments.budget import share_of
from simcards.analyses.experiments.lab import Experiment
from simcards.analyses.experiments.probes import Trial
from simcards.analyses.stats.estimates import Estimate, Floats, mean
from simcards.analyses.stats.metrics import Measured
from simcards.analyses.stats.payoffs import splitting_partners
from simcards.analyses.stats.tables import Line, Lines
from simcards.sim.running.lineup import Lineup, Player

ELO = 400 / math.log(10)
AVERAGE = 1500
MAX_SEATINGS = 1000
_PRIOR = 0.01  # a faint pull towards the average, so that a player who never wins has a finite rating
_MOST_STEPS = 200

Seating = tuple[int, ...]  # each seat's or team's strategy, by its place among the entrants


def _sampled_seatings(strategies: int, seats: int, seed: int) -> set[Seating]:
    chance = np.random.default_rng(seed)
    found: set[Seating] = set()
    while len(found) < MAX_SEATINGS // 2:
        drawn = chance.integers(strategies, size=seats)
        names = chance.permutation(strategies)
        # Renaming the strategies in a cycle gives each the same number of seats.
        for shift, steps in product(range(strategies), range(seats)):
            renamed = names[(drawn + shift) % strategies]
            found.add(tuple(np.roll(renamed, steps).tolist()))
    return found


def seatings(strategies: int, seats: int, seed: int) -> list[Seating]:
    """Every mixed seating, or a sample of them with all their rotations. Without rivals, each plays by itself."""
    if seats == 1:
        return [(strategy,) for strategy in range(strategies)]
    if strategies**seats <= MAX_SEATINGS:
        found = set(product(range(strategies), repeat=seats))
    else:
        found = _sampled_seatings(strategies, seats, seed)
    return sorted(seating for seating in found if len(set(seating)) > 1)


def fit_strengths(seats: Floats, wins: Sequence[Sequence[Estimate]]) -> list[Estimate]:
    """Luce's model: a seat wins in proportion to its strategy's strength. Returns log strengths that add up to 0.

    `seats[table, seat, strategy]` is 1 where that strategy sits. The errors come from the groups of deals, so
    they hold although every table plays the same deals.
    """
    won = np.array([[estimate.value for estimate in table] for table in wins])
    noise = np.array([[estimate.noise for estimate in table] for table in wins])
    strategies = seats.shape[2]
    logs = np.zeros(strategies)
    pull = _PRIOR / wins[0][0].trials * np.eye(strategies)
    for _ in range(_MOST_STEPS):  # of Newton's method; t is a table, s a seat, k and l strategies, g a group
        chances = np.exp(seats @ logs)
        chances /= chances.sum(axis=1, keepdims=True)
        surprise = seats - np.einsum("ts,tsk->tk", chances, seats)[:, None]
        curvature = np.einsum("t,ts,tsk,tsl->kl", won.sum(axis=1), chances, surprise, surprise) + pull
        step = np.linalg.solve(curvature, np.einsum("ts,tsk->k", won, surprise) - pull @ logs)
        logs += step / max(1.0, np.abs(step).max())
        if np.abs(step).max() < 1e-9:
            break
    errors = np.linalg.solve(curvature, np.einsum("tsg,tsk->kg", noise, surprise))
    centred = zip(logs - logs.mean(), errors - errors.mean(axis=0), strict=True)
    return [Estimate(float(log), error, wins[0][0].groups) for log, error in centred]


def fit_gains(seats: Floats, worths: Sequence[Sequence[Estimate]]) -> list[Estimate]:
    """Least squares: a seat gets its table's average, plus its strategy's rating less the average one there.

    `seats` is as above, and more is better in `worths`. The ratings add up to 0.
    """
    above_the_table = (seats - seats.mean(axis=1, keepdims=True)).reshape(-1, seats.shape[2])
    by_seat = [worth for table in worths for worth in table]
    values, noise = np.array([one.value for one in by_seat]), np.array([one.noise for one in by_seat])
    first, ratings = by_seat[0], []
    level, step = max(one.level for one in by_seat), max(one.step for one in by_seat)
    for weights in np.linalg.pinv(above_the_table, rcond=1e-9):
        rating = Estimate(float(weights @ values), weights @ noise, first.groups, first.share, level)
        ratings.append(replace(rating, step=step / math.sqrt(len(seats))))
    return ratings


def _above_the_average(worths: Sequence[Estimate]) -> list[Estimate]:
    return [replace(worth - mean(worths), tested=False) for worth in worths]


def _as_rating(log_strength: Estimate) -> Estimate:
    # For precision, a rating counts as the share of wins that it predicts between two near equals.
    return replace(log_strength * ELO, value=AVERAGE + ELO * log_strength.value, level=4 * ELO)


@dataclass(frozen=True)
class Ratings(Experiment[Seating, Measured]):
    base: Lineup
    players: Sequence[Player]

    @functools.cached_property
    def _seatings(self) -> list[Seating]:
        return seatings(len(self.players), self.base.rules.sides, self.base.seed)

    def _table(self, seating: Seating) -> Lineup:
        once_round = tuple(self.players[index] for index in seating)
        return replace(self.base, players=once_round * self.base.rules.team_size)

    def _worths(self, measured: Measured) -> list[Estimate]:
        """The payoffs by seat, or by team, with the sign that makes more the better."""
        rules = self.base.rules
        parts = measured.seats[rules.payoff.metric][: rules.sides]
        return [replace(part * (splitting_partners(rules) * rules.payoff.sign), trials=part.trials) for part in parts]

    def _ratings(self, readings: Mapping[Seating, Measured]) -> list[Estimate]:
        seats = np.eye(len(self.players))[np.array(list(readings))]
        worths, payoff = [self._worths(measured) for measured in readings.values()], self.base.rules.payoff
        if not self.base.rules.has_rivals:
            return _above_the_average([worth for (worth,) in worths])
        if payoff.counts_wins:
            return list(map(_as_rating, fit_strengths(seats, worths)))
        return fit_gains(seats, worths)

    def plan(self, hands: int) -> dict[Seating, Trial]:
        rules = self.base.rules
        if not rules.has_rivals:  # the same trials as those of `Invasion`
            return {seating: Trial(self._table(seating).for_its_winners(), hands) for seating in self._seatings}
        each = share_of(hands, len(self._seatings) / (2 * len(self.players)), rules)
        return {seating: Trial(self._table(seating), each) for seating in self._seatings}

    def summarise(self, readings: Mapping[Seating, Measured]) -> Lines:
        ratings = dict(zip((player.label for player in self.players), self._ratings(readings), strict=True))
        ranked = sorted(ratings, key=lambda label: -ratings[label].value)
        variant = self.base.rules.name
        gaps = []
        for better, worse in pairwise(ranked):
            keys = {"variant": variant, "strategy": better, "other": worse}
            gaps.append(Line(keys, "rating", ratings[better] - ratings[worse], refined=False))
        return {
            "ratings": [Line({"variant": variant, "strategy": label}, "rating", ratings[label]) for label in ranked],
            "rating_gaps": gaps,
        }
