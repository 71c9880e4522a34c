"""Numbers as text: each with its unit and interval, and no more digits than the interval supports."""

import math
from dataclasses import dataclass, replace
from typing import Protocol

from simcards.analyses.answers import Setup
from simcards.sim.engine.game_metrics import LONG_HAND, MATCH_MINUTES, Metric
from simcards.sim.support.words import capital, uncapital

FAIR_LINE = "The dashed line is the fair share."
_MOST_DIGITS = 6
NOT_MEASURED = "not measured"


class Interval(Protocol):
    """A row of a table of estimates."""

    @property
    def estimate(self) -> float: ...
    @property
    def low(self) -> float: ...
    @property
    def high(self) -> float: ...


@dataclass(frozen=True)
class Unit:
    label: str
    share: bool = False
    signed: bool = False  # a difference, read against 0
    meaning: str = ""
    short_label: str = ""  # for the head of a column
    if_unknown: str = "too few hands"
    hands: int = 1  # for so many it is told, if it is points

    @property
    def heading(self) -> str:
        return self.short_label or self.label

    @property
    def factor(self) -> float:
        return 100.0 if self.share else self.hands

    @property
    def suffix(self) -> str:
        if not self.share:
            return ""
        return " in 100" if self.signed else "%"

    @property
    def axis(self) -> str:
        if not self.share:
            return self.label
        return f"{self.label} (in\u00a0100)" if self.signed else f"{self.label} (%)"

    @property
    def change(self) -> "Unit":
        return replace(self, label=f"Change in {uncapital(self.label)}", signed=True, short_label="Change")

    def digits(self, row: Interval) -> int:
        values = (row.estimate, row.low, row.high)
        if not self.share and all(float(value).is_integer() or math.isinf(value) for value in values):
            return 0
        half = (row.high - row.low) / 2 * self.factor
        if not half > 0 or math.isinf(half):
            return 0 if not row.estimate else 1 if self.share else 2
        return min(_MOST_DIGITS, max(0, math.ceil(math.log10(1.5 / half))))

    def number(self, value: float, digits: int, plus: bool = False) -> str:
        """With `plus`, a number above 0 shows its sign."""
        rounded = round(value * self.factor, digits) + 0.0  # no -0
        sign = "+" if plus and rounded else ""
        return f"{rounded:{sign},.{digits}f}".replace("-", "−")

    def _shown(self, value: float, row: Interval) -> str:
        all_or_none = self.share and value in (0, 1)
        return self.number(value, 0 if all_or_none else self.digits(row), self.signed)

    def value(self, row: Interval) -> str:
        if math.isnan(row.estimate):
            return NOT_MEASURED
        return self._shown(row.estimate, row) + self.suffix

    def interval(self, row: Interval) -> str:
        if math.isnan(row.estimate):
            return self.if_unknown
        if math.isnan(row.low):
            return "too few hands for an interval"
        return f"{self._shown(row.low, row)} to {self._shown(row.high, row)}"

    def both(self, row: Interval) -> str:
        """`49.3 (49.2 to 49.4)`."""
        return f"{self.value(row)} ({self.interval(row)})"


WIN = Unit("Wins", share=True)
COUNT = Unit("")


def in_hands(setup: Setup) -> str:
    """To follow the unit of points."""
    return "a hand" if setup.points_in == 1 else f"in {setup.points_in} hands"


def _unit_of(setup: Setup, metric: Metric) -> Unit:
    is_gain = bool(metric.says_below_0)
    label = f"{metric.label}, in {metric.unit}" if metric.unit and is_gain else metric.label
    unit = Unit(label, metric.share, is_gain, metric.meaning)
    if metric.unit and setup.points_in > 1:
        label, meaning = label.removesuffix(" a hand"), metric.meaning.removesuffix(" in a hand")
        return Unit(f"{label} {in_hands(setup)}", False, is_gain, f"{meaning} {in_hands(setup)}", hands=setup.points_in)
    return replace(unit, if_unknown="too few hands ended") if metric.leaves_out_capped else unit


def units_of(setup: Setup) -> dict[str, Unit]:
    return {metric.name: _unit_of(setup, metric) for metric in setup.metrics}


def units_with_matches(setup: Setup) -> dict[str, Unit]:
    """For a page that sets variants against each other. A match follows the other lengths."""
    units = list(units_of(setup).items())
    match = Unit(MATCH_MINUTES.label, meaning=MATCH_MINUTES.meaning, if_unknown="too few matches ended")
    place = 1 + [name for name, _ in units].index(LONG_HAND.name)
    return dict([*units[:place], (MATCH_MINUTES.name, match), *units[place:]])


def payoff_unit(setup: Setup) -> Unit:
    """Of what the players are after."""
    payoff = setup.payoff
    name = f"{payoff.plural} {in_hands(setup)}" if payoff.is_points else payoff.plural
    label = f"The team's {name}" if setup.has_teams else capital(name)
    return Unit(label, share=not payoff.is_points, hands=setup.points_in)


def gain_unit(setup: Setup, name: str = "Gain") -> Unit:
    """Above 0 is better, whichever way the payoff counts."""
    payoff = setup.payoff
    counted = (
        payoff.plural + (" saved" if payoff.sign < 0 else "") + (f" {in_hands(setup)}" if payoff.is_points else "")
    )
    return Unit(f"{name} in {counted}", share=not payoff.is_points, signed=True, hands=setup.points_in)


def fair_line(setup: Setup) -> float | None:
    return 1 / setup.rules.sides if setup.has_fair_share else None


def how_to_read(setup: Setup) -> str:
    """The note under a chart of payoffs that has the `fair_line`."""
    payoff = setup.payoff
    if setup.has_fair_share:
        return FAIR_LINE
    return f"{'More' if payoff.sign > 0 else 'Fewer'} {payoff.plural} are better."


def fair_share(setup: Setup) -> str:
    return f"{100 / setup.rules.sides:.3g}%"
