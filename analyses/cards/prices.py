"""Fair prices: those at which a side that always takes a card does as well as one that never does.

The *gain* at a price is the difference between those two, in the hands in which the card was on offer. Near the fair
price it is taken to fall along a line.
"""

import functools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from simcards.analyses.cards.habits import try_habits
from simcards.analyses.experiments.budget import fewest_hands, other_seed
from simcards.analyses.experiments.card_counts import sorts_of
from simcards.analyses.experiments.lab import Lab
from simcards.analyses.stats.estimates import ENOUGH_GROUPS, Estimate, Floats, ratio, total
from simcards.sim.rules.keys import CardKey
from simcards.sim.running.batch import Numbers
from simcards.sim.running.lineup import Lineup

FAIR, TOO_WEAK, TOO_STRONG = "fair", "too weak", "too strong"
_ROUNDS = (0.2, 0.3, 0.5)  # shares of the hands
_FIRST_PRICES, _MOST_STEPS, _STEPS_AROUND = 6, 16, 2
_USUAL_COST = 2.5  # hands that are played for one deal, until it is known
_CLEAR = 0.01  # the p-value at which a price is taken to be too low or too high
_POINTS_OF_A_LINE = 401
Tries = dict[int, Floats]  # by price: the sums of the gain, and the offers, by group


@dataclass(frozen=True)
class FairPrice:
    estimate: float  # where no price would do: the end at which it comes nearest
    low: float
    high: float
    verdict: str = ""  # why no price would do


def _gains(tries: Tries) -> dict[int, Estimate]:
    """At the prices at which it was on offer often enough."""
    gains = {price: ratio(gain, offers, offers) - 0.0 for price, (gain, offers) in sorted(tries.items())}
    return {price: gain for price, gain in gains.items() if gain.groups >= ENOUGH_GROUPS}


def _in_doubt(gains: Mapping[int, Estimate]) -> list[int]:
    """From the last price that is clearly too low, to the first after it that is clearly too high."""
    prices = list(gains)
    signs = list(map(_sign, gains.values()))
    first = max((place for place, sign in enumerate(signs) if sign > 0), default=0)
    last = next((place for place in range(first, len(signs)) if signs[place] < 0), len(signs) - 1)
    return prices[first : last + 1]


def _on_a_line(gains: Mapping[int, Estimate], weights: Sequence[float], top: int) -> FairPrice:
    """Its interval holds each price at which the fitted line is not clearly off 0, as in Fieller's."""
    prices, shares = np.array(list(gains)), np.array(weights) / sum(weights)
    centre = float(shares @ prices)
    spread = float(shares @ (prices - centre) ** 2)
    level = total([gain * share for gain, share in zip(gains.values(), shares, strict=True)])
    tilts = shares * (prices - centre) / spread if spread else 0 * shares
    slope = total([gain * tilt for gain, tilt in zip(gains.values(), tilts, strict=True)])
    points = np.linspace(0, top, _POINTS_OF_A_LINE)
    lines = ((point, (level + slope * (point - centre)).certain()) for point in points)
    open_ones = [point for point, line in lines if not abs(line.value) > line.half_width()]
    root = centre - level.value / slope.value if slope.value < 0 else math.copysign(math.inf, level.value)
    estimate = min(max(root, 0.0), top)
    return FairPrice(estimate, min([estimate, *open_ones]), max([estimate, *open_ones]))


def _sign(gain: Estimate) -> int:
    """0 unless it is clear."""
    return int(np.sign(gain.value)) if gain.p_value < _CLEAR else 0


def fair_price(tries: Tries, top: int) -> FairPrice | None:
    """None if the card was hardly ever on offer."""
    gains = _gains(tries)
    if not gains:
        return None
    window = _in_doubt(gains)
    lowest = window[0] if _sign(gains[window[0]]) > 0 else 0
    highest = window[-1] if _sign(gains[window[-1]]) < 0 else top
    if len(window) == 1 and _sign(gains[window[0]]) > 0:
        is_the_last = lowest == top or any(lowest < price <= lowest + _step(top) for price in tries)
        return FairPrice(lowest, lowest, top, TOO_STRONG * is_the_last)  # beyond it, it is hardly ever on offer
    found = _on_a_line({price: gains[price] for price in window}, [tries[price][1].sum() for price in window], top)
    if len(window) == 3:  # the line may bend at a price that is itself fair
        found = replace(found, low=min(found.low, window[1]), high=max(found.high, window[1]))
    low, high = (min(max(end, lowest), highest) for end in (found.low, found.high))
    estimate = max(low, min(found.estimate, high, max(gains)))
    return FairPrice(estimate, low, high, TOO_WEAK if high == 0 else TOO_STRONG if low == top else "")


def _step(top: int) -> int:
    return math.ceil(top / _MOST_STEPS)


def _next_prices(tries: Tries, top: int) -> list[int]:
    found, step = fair_price(tries, top), _step(top)
    if not found:
        return [0]
    prices = sorted({*range(0, top, step), top})
    near = sorted(prices, key=lambda price: abs(price - found.estimate))[: 2 * _STEPS_AROUND + 1]
    return sorted(price for price in near if found.low - step <= price <= found.high + step)


def _try_price(
    verbs: Sequence[int], jobs: Mapping[int, tuple[int, str, int]], lineup: Lineup, numbers: range, stop: Numbers
) -> tuple[Floats, int]:
    """A job is found by its first deal. Also returns the hands that were played."""
    sort, key, price = jobs[numbers.start]
    sums = try_habits(verbs, [sort], {key: price}, lineup, numbers, stop)
    return np.stack([sums.always[:, sort] - sums.never[:, sort], sums.with_an_offer[:, sort]]), sums.hands


@dataclass(frozen=True)
class Pricing:
    lineup: Lineup
    verbs: Sequence[int]
    attribute: str
    today: Mapping[str, int]  # by code, of all cards

    @property
    def top(self) -> int:
        return 2 * max(self.today.values())

    def key(self, code: str) -> str:
        return str(CardKey(code, self.attribute))

    def _round(
        self, lab: Lab, use: int, prices: Mapping[str, list[int]], deals: float
    ) -> tuple[dict[str, Tries], float]:
        """So many deals for each card. Also returns the hands that one has taken."""
        lineup, codes = replace(self.lineup, seed=other_seed(self.lineup.seed, use)), sorts_of(self.lineup.rules)[0]
        ranges, start = {}, 0
        for code, its_prices in prices.items():
            for price in its_prices:
                ranges[code, price] = range(
                    start, start + max(fewest_hands(lineup.rules), int(deals / len(its_prices)))
                )
                start = ranges[code, price].stop
        jobs = {numbers.start: (codes.index(code), self.key(code), price) for (code, price), numbers in ranges.items()}
        lab.runner.progress.expect(start * round(_USUAL_COST), lineup.cost)
        orders, task = ((lineup, one) for one in ranges.values()), functools.partial(_try_price, self.verbs, jobs)
        tried: dict[str, Tries] = {code: {} for code in prices}
        hands = 0
        for (code, price), (sums, played) in zip(ranges, lab.runner.map(task, orders, round(_USUAL_COST)), strict=True):
            tried[code][price] = sums
            hands += played
        return tried, hands / start

    def table(self, lab: Lab, codes: Sequence[str], hands: float) -> pd.DataFrame:
        """For these cards, with about so many hands in all."""
        first = sorted({round(price) for price in np.linspace(0, self.top, _FIRST_PRICES)})
        prices, cost = dict.fromkeys(codes, first), _USUAL_COST
        so_far: dict[str, Tries] = {code: {} for code in codes}
        for use, share in enumerate(_ROUNDS, 10):
            tried, cost = self._round(lab, use, prices, share * hands / cost / len(codes))
            for code, tries in tried.items():
                so_far[code] |= {price: sums + so_far[code].get(price, 0.0) for price, sums in tries.items()}
            prices = {code: _next_prices(so_far[code], self.top) for code in codes}
        return pd.DataFrame([self._record(code, so_far[code]) for code in codes])

    def _record(self, code: str, tries: Tries) -> dict[str, object]:
        found, today = fair_price(tries, self.top), self.today[code]
        keys = {"card": code, "name": self.lineup.rules.cards.name_of(code), "today": today}
        if not found:
            return (
                keys
                | {"offered": today, "verdict": "", "metric": FAIR}
                | dict.fromkeys(("estimate", "low", "high"), math.nan)
            )
        is_off = bool(found.verdict) or not found.low <= today <= found.high
        figures = {"estimate": found.estimate, "low": found.low, "high": found.high}
        figures = {name: math.nan if found.verdict else float(value) for name, value in figures.items()}
        return (
            keys
            | {"offered": round(found.estimate) if is_off else today, "verdict": found.verdict, "metric": FAIR}
            | figures
        )
