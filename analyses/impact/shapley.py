"""Sharing out the gap between two variants: each rule's effect, averaged over the orders in which rules can come in."""

import functools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from simcards.analyses.experiments import dead_keys, rule_sets
from simcards.analyses.experiments.budget import share_of
from simcards.analyses.experiments.lab import Experiment, Planned
from simcards.analyses.experiments.probes import AllMetrics, Profile
from simcards.analyses.stats.estimates import Estimate, mean, total
from simcards.analyses.stats.tables import Lines, lines_of
from simcards.sim.engine.game import Rules
from simcards.sim.native.bits import has, only
from simcards.sim.rules.single_rule import Rule
from simcards.sim.running.lineup import Lineup
from simcards.sim.support.errors import SimcardsError, option

EXACT_UP_TO = 10
_ORDERS = 32  # each is also played backwards, which cancels the effects of pairs of rules exactly
_GAMES_A_BUDGET = 80  # the coalitions together play this many times `hands`
_T_FOR_ORDERS = 1.08  # Student's t for the number of orders is up to 4% wider than that for the groups
# Of a wanted precision: how much the sampling of orders may take, and what to aim for if it takes more.
_MOST_FROM_ORDERS, _AIM_FROM_ORDERS = 0.7, 0.6

Coalition = int  # a set of rules, as a mask
Steps = list[dict[Coalition, float]]  # for each rule, a weight for each coalition that it may join


def all_steps(count: int) -> Steps:
    weights = [1 / (count * math.comb(count - 1, size)) for size in range(count)]
    return [
        {others: weights[others.bit_count()] for others in range(1 << count) if not has(others, rule)}
        for rule in range(count)
    ]


def order_steps(order: Sequence[int]) -> Steps:
    """The steps of one order and its reverse."""
    steps: Steps = [{} for _ in order]
    for way in (order, order[::-1]):
        coalition = 0
        for rule in way:
            steps[rule][coalition] = steps[rule].get(coalition, 0.0) + 0.5
            coalition |= only(rule)
    return steps


def _gain(rule: int, steps: Steps, worth: Mapping[Coalition, Estimate]) -> Estimate:
    return total([(worth[others | only(rule)] - worth[others]) * weight for others, weight in steps[rule].items()])


def shares(samples: Sequence[Steps], worth: Mapping[Coalition, Estimate]) -> list[Estimate]:
    """Each rule's share. With several samples of orders, their spread widens the interval."""
    unseen = max(estimate.step for estimate in worth.values())  # one deal can differ in all coalitions at once
    found = []
    for rule in range(len(samples[0])):
        gains = [_gain(rule, steps, worth) for steps in samples]
        spread = 0.0
        if len(gains) > 1:
            spread = float(np.var([gain.value for gain in gains], ddof=1)) / len(gains)
        found.append(replace(mean(gains), extra_variance=_T_FOR_ORDERS * spread, unseen=unseen))
    return found


@dataclass(frozen=True)
class Shapley(Experiment[Coalition, Profile]):
    lineup: Lineup
    single: Sequence[Rule]  # that turn the baseline into the lineup's rules
    orders: int = _ORDERS

    @functools.cached_property
    def _samples(self) -> list[Steps]:
        count = len(self.single)
        if count <= EXACT_UP_TO or 2 * self.orders * count >= 1 << count:
            return [all_steps(count)]
        chance = np.random.default_rng(self.lineup.seed)
        return [order_steps(chance.permutation(count).tolist()) for _ in range(self.orders)]

    @property
    def sampled_orders(self) -> int | None:
        return 2 * len(self._samples) if len(self._samples) > 1 else None

    def _joined_by(self, rule: int) -> set[Coalition]:
        return {others for steps in self._samples for others in steps[rule]}

    @functools.cached_property
    def _coalitions(self) -> list[Coalition]:
        found = set()
        for rule in range(len(self.single)):
            for others in self._joined_by(rule):
                found |= {others, others | only(rule)}
        return sorted(found)

    def hands_each(self, hands: int) -> int:
        games = min(len(self._coalitions), 1 << EXACT_UP_TO)
        return share_of(hands, max(1, games / _GAMES_A_BUDGET), self.lineup.rules)

    def _game(self, coalition: Coalition) -> Rules:
        absent = {rule.name for index, rule in enumerate(self.single) if not has(coalition, index)}
        game = rule_sets.without(self.lineup.rules, self.single, absent)
        if not game.is_valid:
            raise SimcardsError(
                "Some mixtures of these two variants' rules cannot be played. "
                f"Pick a closer variant with {option('against')}, "
                f"or leave out Shapley with {option('methods')} remove {option('methods')} add."
            )
        return game

    def plan(self, hands: int) -> dict[Coalition, AllMetrics]:
        each = self.hands_each(hands)
        return {coalition: AllMetrics(self.lineup.under(self._game(coalition)), each) for coalition in self._coalitions}

    def _shares(self, readings: Mapping[Coalition, Profile]) -> dict[str, list[Estimate]]:
        """By metric and rule."""
        found = {}
        for metric in readings[0].metrics:
            worth = {coalition: profile.metrics[metric] for coalition, profile in readings.items()}
            found[metric] = shares(self._samples, worth)
        return found

    def widened(self, readings: Mapping[Coalition, Profile], hands: int, precision: float) -> Planned | None:
        """More hands do not narrow what comes from sampling the orders."""
        if not self.sampled_orders:
            return None
        estimates = [estimate for by_rule in self._shares(readings).values() for estimate in by_rule]
        widths = [replace(estimate, noise=0 * estimate.noise, unseen=0.0).width for estimate in estimates]
        taken = max((width for width in widths if not math.isnan(width)), default=0.0) / precision
        if not taken > _MOST_FROM_ORDERS:
            return None
        growth = min(4.0, max(1.5, (taken / _AIM_FROM_ORDERS) ** 2))
        return Planned(replace(self, orders=math.ceil(self.orders * growth)), hands if taken < 1 else 2 * hands)

    def _is_idle(self, rule: int) -> bool:
        steps = ((others, others | only(rule)) for others in self._joined_by(rule))
        return all(dead_keys.play_alike(self._game(before), self._game(after)) for before, after in steps)

    def summarise(self, readings: Mapping[Coalition, Profile]) -> Lines:
        by_metric = self._shares(readings)
        impact = []
        for index, rule in enumerate(self.single):
            exercised = any(
                readings[others].fingerprints != readings[others | only(index)].fingerprints
                for others in self._joined_by(index)
            )
            keys = {"method": "shapley", "rule": rule.name, "keys": rule.keys, "exercised": exercised}
            its_shares = {metric: by_rule[index] for metric, by_rule in by_metric.items()}
            if not exercised and self._is_idle(index):
                its_shares = {metric: share.certain() for metric, share in its_shares.items()}
            impact += lines_of(keys, its_shares)
        baseline, variant = readings[0], readings[max(readings)]
        gap = [
            *lines_of({"case": "baseline"}, baseline.metrics),
            *lines_of({"case": "variant"}, variant.metrics),
            *lines_of({"case": "gap"}, variant - baseline),
        ]
        return {"impact": impact, "gap": gap}
