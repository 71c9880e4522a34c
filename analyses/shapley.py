"""Sharing out the gap between two variants: each rule's effect, averaged over the orders in which rules can come in."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from simcards.analyses import rule_sets
from simcards.analyses.estimates import Estimate, mean
from simcards.analyses.lab import Lab, Part, Profile, share_of
from simcards.analyses.tables import Findings, lines_of
from simcards.sim.errors import SimcardsError
from simcards.sim.lineup import Lineup
from simcards.sim.rules import Rule, Rules

EXACT_UP_TO = 10
_ORDERS = 32  # each is also played backwards, which cancels the effects of pairs of rules exactly
_GAMES_A_BUDGET = 80  # the coalitions together play this many times `hands`

Coalition = int  # a set of rules, as a mask
# For each rule, a weight for each coalition that it may join.
Steps = list[Counter[Coalition]]


def all_steps(count: int) -> Steps:
    weights = [1 / (count * math.comb(count - 1, size)) for size in range(count)]
    return [
        Counter({others: weights[others.bit_count()] for others in range(1 << count) if not others >> rule & 1})
        for rule in range(count)
    ]


def order_steps(order: Sequence[int]) -> Steps:
    """The steps of one order and its reverse."""
    steps: Steps = [Counter() for _ in order]
    for way in (order, order[::-1]):
        coalition = 0
        for rule in way:
            steps[rule][coalition] += 0.5  # type: ignore[assignment]
            coalition |= 1 << rule
    return steps


def shares(samples: Sequence[Steps], worth: Mapping[Coalition, Estimate]) -> list[Estimate]:
    """Each rule's share. With several samples of orders, their spread widens the interval."""
    found = []
    for rule in range(len(samples[0])):
        gains = []
        for steps in samples:
            terms = [(worth[others | 1 << rule] - worth[others]) * weight for others, weight in steps[rule].items()]
            gains.append(sum(terms[1:], terms[0]))
        spread = float(np.var([gain.value for gain in gains], ddof=1)) / len(gains) if len(gains) > 1 else 0.0
        # Student's t for the number of orders is up to 4% wider than that for the groups.
        found.append(replace(mean(gains), extra_variance=1.08 * spread))
    return found


def _samples(count: int, orders: int, seed: int) -> list[Steps]:
    if count <= EXACT_UP_TO or 2 * orders * count >= 1 << count:
        return [all_steps(count)]
    chance = np.random.default_rng(seed)
    return [order_steps(chance.permutation(count).tolist()) for _ in range(orders)]


def _game(rules: Rules, single: Sequence[Rule], coalition: Coalition) -> Rules:
    game = rule_sets.without(
        rules, single, {rule.name for index, rule in enumerate(single) if not coalition >> index & 1}
    )
    if not rule_sets.is_valid(game):
        raise SimcardsError(
            "Some mixtures of these two variants' decks are too large or too small to play. "
            "Pick a closer variant with --against, or leave out Shapley with --method remove --method add."
        )
    return game


def shapley(lab: Lab, lineup: Lineup, against: Rules, precision: float | None) -> Part:
    rules = lineup.rules
    single = lineup.game.differences(rules, against)
    everything, orders = (1 << len(single)) - 1, _ORDERS

    def plan(hands: int) -> Callable[[], Findings]:
        if not single:
            return Findings
        samples = _samples(len(single), orders, lineup.seed)
        coalitions = {
            others | join
            for steps in samples
            for rule, before in enumerate(steps)
            for others in before
            for join in (0, 1 << rule)
        }
        each = share_of(hands, max(1, min(len(coalitions), 1 << EXACT_UP_TO) / _GAMES_A_BUDGET))
        asked = {c: lab.profile(replace(lineup, rules=_game(rules, single, c)), each) for c in sorted(coalitions)}

        def read() -> Findings:
            nonlocal orders
            profiles: dict[Coalition, Profile] = {coalition: profile() for coalition, profile in asked.items()}
            by_metric = {
                metric: shares(samples, {c: profile.metrics[metric] for c, profile in profiles.items()})
                for metric in profiles[0].metrics
            }
            # More hands do not narrow what comes from sampling the orders.
            from_orders = (replace(e, noise=0 * e.noise).width for estimates in by_metric.values() for e in estimates)
            if precision and (lack := max(from_orders) / precision) > 0.7 and len(samples) > 1:
                orders = math.ceil(orders * min(4.0, max(1.5, (lack / 0.6) ** 2)))
                return plan(hands if lack < 1 else 2 * hands)()
            lines = []
            for index, rule in enumerate(single):
                joined = (others for steps in samples for others in steps[index])
                exercised = any(profiles[c].fingerprints != profiles[c | 1 << index].fingerprints for c in joined)
                keys = {"method": "shapley", "rule": rule.name, "keys": rule.keys, "exercised": exercised}
                lines += lines_of(keys, {metric: estimates[index] for metric, estimates in by_metric.items()})
            ends = {
                "baseline": profiles[0].metrics,
                "variant": profiles[everything].metrics,
                "gap": profiles[everything] - profiles[0],
            }
            gap = [line for case, estimates in ends.items() for line in lines_of({"case": case}, estimates)]
            facts = {
                "against": against.name,
                "shapley_orders": 2 * len(samples) if len(samples) > 1 else None,
                "shapley_hands": each,
            }
            return Findings({"impact": lines, "gap": gap}, facts=facts)

        return read

    return plan
