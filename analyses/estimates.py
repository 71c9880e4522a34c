"""Estimates that carry their noise group by group, so that sums and differences on the same deals stay paired."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtr, stdtrit

from simcards.sim.totals import Totals

Floats = NDArray[np.float64]
ALPHA = 0.05
ENOUGH_GROUPS = 30


@dataclass(frozen=True)
class Estimate:
    value: float
    noise: Floats  # each group's part in the error; the parts add up to 0
    groups: int  # those that have any deals
    share: bool = False
    level: float = 0.0  # for a count: the size that its precision is relative to
    trials: int = 0  # set for a plain share, whose interval must stay between 0 and 1
    whole: bool = False  # made of percentiles, which move in whole steps
    extra_variance: float = 0.0  # from sampling something besides deals
    tested: bool = False  # whether the question is if it differs from 0

    def __add__(self, other: "Estimate") -> "Estimate":
        return replace(
            self,
            value=self.value + other.value,
            noise=self.noise + other.noise,
            groups=min(self.groups, other.groups),
            level=max(self.level, other.level),
            trials=0,
            extra_variance=self.extra_variance + other.extra_variance,
        )

    def __mul__(self, factor: float) -> "Estimate":
        variance = self.extra_variance * factor**2
        return replace(self, value=self.value * factor, noise=self.noise * factor, trials=0, extra_variance=variance)

    def __sub__(self, other: "Estimate | float") -> "Estimate":
        if isinstance(other, Estimate):
            return replace(self + other * -1, tested=True)
        return replace(self, value=self.value - other, trials=0, tested=True)

    @property
    def error(self) -> float:
        if self.groups < 2:
            return math.nan
        return math.sqrt(float(self.noise @ self.noise) * self.groups / (self.groups - 1) + self.extra_variance)

    def half_width(self, alpha: float = ALPHA) -> float:
        return float(stdtrit(self.groups - 1, 1 - alpha / 2)) * self.error

    def interval(self, alpha: float = ALPHA) -> tuple[float, float]:
        half = self.half_width(alpha)
        if self.trials and not math.isnan(half):
            return self._wilson(alpha)
        if self.whole and half > 0:
            half = math.ceil(half)
        return self.value - half, self.value + half

    def _wilson(self, alpha: float) -> tuple[float, float]:
        """Wilson's interval, for as many independent trials as would give this error. It is honest near 0 and 1."""
        spread = self.value * (1 - self.value)
        if spread > 1e-12 and self.error < 1e-12 and self.groups >= ENOUGH_GROUPS:
            return self.value, self.value  # forced by symmetry, as for `random` among `random`
        trials = spread / self.error**2 if spread > 1e-12 and self.error > 1e-12 else self.trials
        pull = float(stdtrit(self.groups - 1, 1 - alpha / 2)) ** 2 / trials
        centre = self.value + pull / 2
        half = math.sqrt(pull * max(spread, 0.0) + pull**2 / 4)
        low = max(0.0, (centre - half) / (1 + pull))
        high = min(1.0, (centre + half) / (1 + pull))
        return min(self.value, low), max(self.value, high)

    @property
    def width(self) -> float:
        """What a wanted precision limits: the half-width of a share, or that of a count relative to its size."""
        low, high = self.interval()
        half = (high - low) / 2 if self.trials else self.half_width()
        return half if self.share or not half else half / max(self.level, 1.0)

    @property
    def p_value(self) -> float:
        # A percentile can step by one on the least change, so only what exceeds that step is evidence.
        size = abs(self.value) - (1 if self.whole and self.error else 0)
        if size < 1e-12 or self.groups < ENOUGH_GROUPS:
            return 1.0
        return 2 * float(stdtr(self.groups - 1, -size / self.error)) if self.error else 0.0


def ratio(top: NDArray[Any], bottom: NDArray[Any], deals: NDArray[Any], share: bool = False) -> Estimate:
    """`sum(top) / sum(bottom)`, from sums by group. `deals` is the number of deals in each."""
    divisor = max(float(bottom.sum()), 1.0)
    value = float(top.sum()) / divisor
    return Estimate(
        value,
        noise=(top - value * bottom) / divisor,
        groups=int(np.count_nonzero(deals)),
        share=share,
        level=abs(value),
        trials=int(deals.sum()) if share else 0,
    )


def total(estimates: Sequence[Estimate]) -> Estimate:
    return sum(estimates[1:], estimates[0])


def mean(estimates: Sequence[Estimate]) -> Estimate:
    summed, count = total(estimates), len(estimates)
    return replace(summed, value=summed.value / count, noise=summed.noise / count, trials=estimates[0].trials)


def percentile(totals: Totals, share: float) -> Estimate:
    """The fewest turns within which that share of hands ends."""
    counts = totals.counts
    below = np.cumsum(totals.lengths) / counts.sum()
    value = int(np.searchsorted(below, share - 1e-12))
    # Its noise is that of the share of longer hands, over the density there (Woodruff's method). The share is
    # taken at the nearest edge of the coarse bins, and scaled to what it would be at the percentile itself.
    beyond = np.cumsum(totals.binned[:, ::-1], axis=1)[:, ::-1]
    edge = int(np.abs(beyond.sum(axis=0) / counts.sum() - (1 - share)).argmin())
    longer = ratio(beyond[:, edge], counts, counts)
    reach = min(0.9 * (1 - share), max(0.01, 2 * math.sqrt(share * (1 - share) / counts.sum())))
    low, high = np.interp([share - reach, share + reach], np.append(0, below), np.arange(-1, len(below)))
    spread = longer.value * (1 - longer.value)
    scale = (high - low) / (2 * reach) * math.sqrt(share * (1 - share) / spread) if spread else 0.0
    return Estimate(float(value), longer.noise * scale, longer.groups, level=float(value), whole=True)


def survivors(p_values: Sequence[float]) -> list[bool]:
    """Holm's correction: the chance that any survivor is a fluke stays under 5%."""
    surviving = [False] * len(p_values)
    for rank, index in enumerate(np.argsort(p_values, kind="stable")):
        if not p_values[index] <= ALPHA / (len(p_values) - rank):
            break
        surviving[index] = True
    return surviving
