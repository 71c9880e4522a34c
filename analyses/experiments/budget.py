"""How many hands to play: a number that was given, or as many as a precision needs."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from scipy.special import ndtri

from simcards.analyses.stats.estimates import ALPHA, Estimate
from simcards.analyses.stats.tables import Lines
from simcards.sim.engine.columns import SITTING
from simcards.sim.engine.game import Rules
from simcards.sim.native.streams import derive
from simcards.sim.running.lineup import MAX_SEED
from simcards.sim.support.errors import SimcardsError, option

Played = TypeVar("Played")
MAX_HANDS = 10**13
FEWEST_DEALS = 40  # for a table. A finding needs 30, and some may be capped
_HANDS_A_MATCH = 20  # few matches that have a target take many more
_FINEST_PRECISION = 1 / math.sqrt(MAX_HANDS)  # about what that many hands give for an even chance
_PILOT = 8192
_OVERSHOOT = 1.25  # the need is itself an estimate, so aim a little beyond it
_LARGEST_STEP = 300
_UNKNOWN_NEED = 4.0  # where there is no interval yet


def fewest_hands(rules: Rules) -> int:
    """Enough for a finding. Where hands follow each other, it takes that many matches."""
    if not rules.in_matches:
        return FEWEST_DEALS
    ends_soon = rules.has_rivals and rules.scoring.target
    return FEWEST_DEALS * (_HANDS_A_MATCH if ends_soon else SITTING)


def share_of(hands: int, parts: float, rules: Rules | None = None) -> int:
    """A fraction of a budget, but enough for a finding if the whole budget is. Without `rules`, it counts matches."""
    fewest = fewest_hands(rules) if rules else FEWEST_DEALS
    return max(min(hands, fewest), math.ceil(hands / parts))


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
    rules: Rules | None = field(default=None, compare=False)  # of the question that has it

    def __post_init__(self) -> None:
        if self.precision and self.precision < _FINEST_PRECISION:
            raise SimcardsError(
                f"A precision of {self.precision:g} would take more than the limit of {MAX_HANDS:.0e} hands. "
                f"Ask for less, such as {option('precision')} 0.001."
            )

    @property
    def first_hands(self) -> int:
        if not self.precision:
            return self.hands
        return max(_PILOT, fewest_hands(self.rules)) if self.rules else _PILOT

    def first_share(self, parts: float) -> int:
        """The same for a side experiment, which gets a fraction of the hands but the full precision."""
        return self.first_hands if self.precision else share_of(self.hands, parts, self.rules)

    def spend(self, play: Callable[[int], Played], lines_of: Callable[[Played], Lines]) -> Played:
        """Call `play` with a number of hands, and again with more until its lines are precise enough."""
        hands = self.first_hands
        played = play(hands)
        while self.precision and (more := hands_needed(lines_of(played), hands, self.precision)):
            hands = more
            played = play(hands)
        return played
