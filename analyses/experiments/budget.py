"""How many hands to play: a number that was given, or as many as a precision needs."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from scipy.special import ndtri

from simcards.analyses.stats.estimates import ALPHA, Estimate
from simcards.analyses.stats.tables import Lines
from simcards.sim.native.streams import derive
from simcards.sim.running.lineup import MAX_SEED
from simcards.sim.support.errors import SimcardsError, option

Played = TypeVar("Played")
MAX_HANDS = 10**13
FEWEST_DEALS = 40  # for a table. A finding needs 30, and some may be capped
_FINEST_PRECISION = 1 / math.sqrt(MAX_HANDS)  # about what that many hands give for an even chance
_PILOT = 8192
_OVERSHOOT = 1.25  # the need is itself an estimate, so aim a little beyond it
_LARGEST_STEP = 300
_UNKNOWN_NEED = 4.0  # where there is no interval yet


def share_of(hands: int, parts: float) -> int:
    """A fraction of a budget, but enough for a finding if the whole budget is."""
    return max(min(hands, FEWEST_DEALS), math.ceil(hands / parts))


def hands_to_show(change: float) -> int:
    """With so many hands of each of two games, a change in any share of wins is known to within this."""
    widest_variance = 2 * 0.5 * 0.5
    errors_in_an_interval = float(ndtri(1 - ALPHA / 2))
    return round(widest_variance * (errors_in_an_interval / change) ** 2)


def other_seed(seed: int, use: int) -> int:
    """A seed whose deals have nothing to do with those of `seed`, or of another use."""
    return derive(derive(2, seed), use) & MAX_SEED


def _growth_needed(estimate: Estimate, precision: float) -> float:
    """By what factor the hands must grow.

    Of the squared width, the noise shrinks by that factor, and the room for unseen deals by its square.
    """
    if math.isnan(estimate.width):
        return _UNKNOWN_NEED
    noise = (estimate.certain().width / precision) ** 2
    unseen = max(0.0, (estimate.width / precision) ** 2 - noise)
    return noise / 2 + math.sqrt(noise**2 / 4 + unseen)


def hands_needed(lines: Lines, hands: int, precision: float | None) -> int | None:
    """How many hands to try next, or None if these lines from `hands` hands are precise enough."""
    if not precision:
        return None
    estimates = [line.estimate for table in lines.values() for line in table if line.refined]
    # Where no hand ends there is no length, and more hands would not give one.
    factors = [_growth_needed(estimate, precision) for estimate in estimates if not math.isnan(estimate.value)]
    factor = max(factors, default=0.0)
    if factor <= 1:
        return None
    if hands * factor > MAX_HANDS:
        raise SimcardsError(
            f"That precision would take about {hands * factor:.0e} hands for each estimate. Ask for less."
        )
    return math.ceil(hands * min(_OVERSHOOT * factor, _LARGEST_STEP))


@dataclass(frozen=True)
class Budget:
    """Either a number of hands, or the precision to play for."""

    hands: int
    precision: float | None = None

    def __post_init__(self) -> None:
        if self.precision and self.precision < _FINEST_PRECISION:
            raise SimcardsError(
                f"A precision of {self.precision:g} would take more than the limit of {MAX_HANDS:.0e} hands. "
                f"Ask for less, such as {option('precision')} 0.001."
            )

    @property
    def first_hands(self) -> int:
        return _PILOT if self.precision else self.hands

    def first_share(self, parts: float) -> int:
        """The same for a side experiment, which gets a fraction of the hands but the full precision."""
        return _PILOT if self.precision else share_of(self.hands, parts)

    def spend(self, play: Callable[[int], Played], lines_of: Callable[[Played], Lines]) -> Played:
        """Call `play` with a number of hands, and again with more until its lines are precise enough."""
        hands = self.first_hands
        played = play(hands)
        while self.precision and (more := hands_needed(lines_of(played), hands, self.precision)):
            hands = more
            played = play(hands)
        return played
