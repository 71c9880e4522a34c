"""Estimates and their intervals. Each keeps its noise by group, so differences on the same deals stay paired."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtr, stdtrit

from simcards.sim.running.batch import GROUPS
from simcards.sim.running.totals import Totals

Floats = NDArray[np.float64]
ALPHA = 0.05
ENOUGH_FOR_A_FIGURE = 10  # deals. With fewer, it is not measured
ENOUGH_GROUPS = 30  # for a finding
ENOUGH_FOR_A_PERCENTILE = 100  # hands, so that five lie beyond the 95th
# A difference's variance allows for four deals more than were seen to differ, as in Agresti and Coull's interval.
_UNSEEN_DEALS = 4


@dataclass(frozen=True)
class Estimate:
    value: float
    noise: Floats  # each group's part in the error; the parts add up to 0
    groups: int  # those that have any deals
    share: bool = False
    level: float = 0.0  # for a count: the size that its precision is relative to
    trials: int = 0  # set for a plain share, whose interval is Wilson's
    whole: bool = False  # made of percentiles, which move in whole steps
    extra_variance: float = 0.0  # from sampling something besides deals
    tested: bool = False  # whether the question is if it differs from 0
    step: float = 0.0  # how far one unusual deal could move it
    unseen: float = 0.0  # the same for a difference, whose noise says too little if few deals have differed
    capped: float = 0.0  # the largest share of hands that any part of it left out as capped
    least: float = -math.inf  # no true value, and so no interval, lies outside these two
    most: float = math.inf

    def __add__(self, other: "Estimate") -> "Estimate":
        return replace(
            self,
            value=self.value + other.value,
            noise=self.noise + other.noise,
            groups=min(self.groups, other.groups),
            level=max(self.level, other.level),
            trials=0,
            extra_variance=self.extra_variance + other.extra_variance,
            step=max(self.step, other.step),
            unseen=max(self.unseen, other.unseen),
            capped=max(self.capped, other.capped),
            least=self.least + other.least,
            most=self.most + other.most,
        )

    def __mul__(self, factor: float) -> "Estimate":
        least, most = sorted(end * factor if factor else 0.0 for end in (self.least, self.most))
        return replace(
            self,
            value=self.value * factor,
            noise=self.noise * factor,
            trials=0,
            extra_variance=self.extra_variance * factor**2,
            step=self.step * abs(factor),
            unseen=self.unseen * abs(factor),
            least=least,
            most=most,
        )

    def __sub__(self, other: "Estimate | float") -> "Estimate":
        if isinstance(other, Estimate):
            difference = self + other * -1
            return replace(difference, tested=True, unseen=0.0 if other is self else difference.step)
        unseen = 0.0 if self._is_forced else self.step
        moved = replace(self, value=self.value - other, least=self.least - other, most=self.most - other)
        return replace(moved, trials=0, tested=True, unseen=unseen)

    def split_among(self, partners: int) -> "Estimate":
        """One partner's part of what a team has. A plain share stays one, of a smaller whole."""
        return replace(self * (1 / partners), trials=self.trials, level=self.level / partners)

    def certain(self) -> "Estimate":
        """For a difference between games that are known to play alike: no unseen deal could differ."""
        return replace(self, unseen=0.0)

    def of_training(self, parity: int) -> "Estimate":
        """From the even groups alone, or the odd ones. `learnt` plays those with two separate networks."""
        own, noise = self.noise[parity::2], np.zeros_like(self.noise)
        is_filled = own != 0
        noise[parity::2] = 2 * (own - is_filled * own.sum() / max(1, is_filled.sum()))
        filled_without_noise = max(0, self.groups - int(np.count_nonzero(self.noise)))
        groups = min(self.groups, int(is_filled.sum()) + (filled_without_noise + 1 - parity) // 2)
        halved = replace(self, groups=groups, trials=self.trials // 2, step=2 * self.step, unseen=2 * self.unseen)
        return replace(halved, value=self.value + 2 * float(own.sum()), noise=noise)

    @property
    def holds_for_each_training(self) -> bool:
        """Whether each alone clearly lies on the same side of 0. The side is known, so the test has one tail."""
        halves = map(self.of_training, range(2))
        return all(half.value * self.value > 0 and half.p_value <= 2 * ALPHA for half in halves)

    @property
    def is_measured(self) -> bool:
        return self.groups >= ENOUGH_FOR_A_FIGURE and not math.isnan(self.value)

    @property
    def _is_forced(self) -> bool:
        """Whether it is a share that symmetry fixes, as for `random` among `random`."""
        return 1e-12 < self.value < self.most - 1e-12 and self.error < 1e-12 and self.groups >= ENOUGH_GROUPS

    @property
    def error(self) -> float:
        if self.groups < 2:
            return math.nan
        return math.sqrt(float(self.noise @ self.noise) * self.groups / (self.groups - 1) + self.extra_variance)

    @property
    def _cautious_error(self) -> float:
        return math.sqrt(self.error**2 + _UNSEEN_DEALS * self.unseen**2)

    def half_width(self, alpha: float = ALPHA) -> float:
        return float(stdtrit(self.groups - 1, 1 - alpha / 2)) * self._cautious_error

    def interval(self, alpha: float = ALPHA) -> tuple[float, float]:
        half = self.half_width(alpha)
        if self.trials and not math.isnan(half):
            return self._wilson(alpha)
        if self.whole and half > 0:
            half = math.ceil(half)
        return self.within_reach(half)

    def within_reach(self, half: float) -> tuple[float, float]:
        """All that is possible, and no further from the value than this."""
        low, high = max(self.value - half, self.least), min(self.value + half, self.most)
        return min(low, self.value), max(high, self.value)

    def _wilson(self, alpha: float) -> tuple[float, float]:
        """Wilson's interval, for as many independent trials as would give this error. It is honest near 0 and 1."""
        if self._is_forced:
            return self.value, self.value
        share, error = self.value / self.most, self.error / self.most
        spread = share * (1 - share)
        trials = spread / error**2 if spread > 1e-12 and error > 1e-12 else self.trials
        pull = float(stdtrit(self.groups - 1, 1 - alpha / 2)) ** 2 / trials
        centre = share + pull / 2
        half = math.sqrt(pull * max(spread, 0.0) + pull**2 / 4)
        low = max(0.0, (centre - half) / (1 + pull))
        high = min(1.0, (centre + half) / (1 + pull))
        return min(self.value, low * self.most), max(self.value, high * self.most)

    @property
    def width(self) -> float:
        """What a wanted precision limits: the half-width of a share, or that of a count relative to its size."""
        low, high = self.interval()
        half = (high - low) / 2 if self.trials else self.half_width()
        return half if self.share or not half else half / max(self.level, 1.0)

    @property
    def p_value(self) -> float:
        # A percentile can step by one on the least change, so only what exceeds that step is evidence.
        error = self._cautious_error
        size = abs(self.value) - (1 if self.whole and error else 0)
        if size < 1e-12 or self.groups < ENOUGH_GROUPS:
            return 1.0
        return 2 * float(stdtr(self.groups - 1, -size / error)) if error else 0.0


def _one_deals_step(noise: Floats, divisor: float, deals: float, share: bool) -> float:
    """Lengths have an exponential tail, so the most unusual of n deals lies about log n deviations from the mean."""
    deviation = math.sqrt(float(noise @ noise) / deals)
    step = max(1 / divisor, math.log(deals) * deviation)
    return min(step, 1 / deals) if share else step


def ratio(top: NDArray[Any], bottom: NDArray[Any], deals: NDArray[Any], share: bool = False) -> Estimate:
    """`sum(top) / sum(bottom)`, from sums by group. `deals` is the number of independent trials in each."""
    divisor = max(float(bottom.sum()), 1.0)
    value = float(top.sum()) / divisor
    noise = (top - value * bottom) / divisor
    is_never_negative = bool((top >= 0).all())  # only points, tallies and own metrics can be
    return Estimate(
        value,
        noise=noise,
        groups=int(np.count_nonzero(deals)),
        share=share,
        level=abs(value),
        trials=int(deals.sum()) if share else 0,
        step=_one_deals_step(noise, divisor, max(float(deals.sum()), 1.0), share),
        least=0.0 if is_never_negative else -math.inf,
        most=1.0 if share else math.inf,
    )


def unknown(share: bool = False) -> Estimate:
    return Estimate(math.nan, np.zeros(GROUPS), groups=0, share=share)


def relative(change: Estimate, before: Estimate) -> Estimate:
    """A paired difference as a share of what it was measured from, by the delta method."""
    if not before.value > 0:
        return unknown(share=True)
    share = change.value / before.value
    scaled = (change + before * -share) * (1 / before.value)
    return replace(scaled, value=share, share=True, tested=False, whole=False, least=-1.0, most=math.inf)


def total(estimates: Sequence[Estimate]) -> Estimate:
    return sum(estimates[1:], estimates[0])


def mean(estimates: Sequence[Estimate]) -> Estimate:
    summed, count = total(estimates), len(estimates)
    return replace(
        summed,
        value=summed.value / count,
        noise=summed.noise / count,
        trials=estimates[0].trials,
        step=summed.step / count,
        least=summed.least / count,
        most=summed.most / count,
    )


def per_hand(sums: NDArray[Any], totals: Totals, share: bool = False) -> Estimate:
    """A mean over all hands, from its sums by group."""
    return ratio(sums, totals.counts, totals.deals, share)


def percentile(totals: Totals, share: float) -> Estimate:
    """The fewest turns within which that share of hands ends, of those that end."""
    counts = totals.ended_counts
    if counts.sum() < ENOUGH_FOR_A_PERCENTILE:
        return unknown()
    below = np.cumsum(totals.lengths) / counts.sum()
    value = int(np.searchsorted(below, share - 1e-12))
    # Its noise is that of the share of longer hands, over the density there (Woodruff's method). The share is
    # taken at the nearest edge of the coarse bins, and scaled to what it would be at the percentile itself.
    beyond = np.cumsum(totals.binned[:, ::-1], axis=1)[:, ::-1]
    edge = int(np.abs(beyond.sum(axis=0) / counts.sum() - (1 - share)).argmin())
    longer = ratio(beyond[:, edge], counts, totals.deals_in(counts))
    reach = min(0.9 * (1 - share), max(0.01, 2 * math.sqrt(share * (1 - share) / counts.sum())))
    low, high = np.interp([share - reach, share + reach], np.append(0, below), np.arange(-1, len(below)))
    spread = longer.value * (1 - longer.value)
    scale = (high - low) / (2 * reach) * math.sqrt(share * (1 - share) / spread) if spread else 0.0
    step = max(scale, 1.0) / totals.deals_in(counts).sum()
    return Estimate(float(value), longer.noise * scale, longer.groups, level=float(value), whole=True, step=step)


def survivors(p_values: Sequence[float]) -> list[bool]:
    """Holm's correction: the chance that any survivor is a fluke stays under 5%."""
    surviving = [False] * len(p_values)
    for rank, index in enumerate(np.argsort(p_values, kind="stable")):
        if not p_values[index] <= ALPHA / (len(p_values) - rank):
            break
        surviving[index] = True
    return surviving
