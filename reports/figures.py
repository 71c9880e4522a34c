"""Numbers as text: each with its unit and interval, and no more digits than the interval supports."""

import math
from dataclasses import dataclass, replace
from typing import Any

from simcards.sim.game import Game


@dataclass(frozen=True)
class Unit:
    label: str
    share: bool = False
    signed: bool = False  # a difference, read against 0
    meaning: str = ""

    @property
    def factor(self) -> float:
        return 100.0 if self.share else 1.0

    @property
    def axis(self) -> str:
        return self.label + (" (percentage points)" if self.share and self.signed else " (%)" if self.share else "")

    @property
    def change(self) -> "Unit":
        return replace(self, label=f"Change in {self.label[0].lower()}{self.label[1:]}", signed=True)

    def digits(self, row: Any) -> int:
        half = (row.high - row.low) / 2 * self.factor
        if not self.share and all(
            float(value).is_integer() or math.isinf(value) for value in (row.estimate, row.low, row.high)
        ):
            return 0
        if not half > 0 or math.isinf(half):
            return 1 if row.estimate else 0
        return min(6, max(0, math.ceil(math.log10(1.5 / half))))

    def number(self, value: float, digits: int, signed: bool | None = None) -> str:
        sign = "+" if (self.signed if signed is None else signed) else ""
        text = f"{round(value * self.factor, digits) + 0.0:{sign},.{digits}f}"
        return (text if text.strip("+0.") else text.lstrip("+")).replace("-", "−")

    @property
    def suffix(self) -> str:
        return "" if not self.share else " points" if self.signed else "%"

    def value(self, row: Any) -> str:
        all_or_none = self.share and row.estimate in (0, 1)
        return self.number(row.estimate, 0 if all_or_none else self.digits(row)) + self.suffix

    def interval(self, row: Any) -> str:
        if math.isnan(row.low):
            return "too few hands for an interval"
        ends = (
            self.number(end, 0 if self.share and end in (0, 1) else self.digits(row)) for end in (row.low, row.high)
        )
        return " to ".join(ends)

    def both(self, row: Any, noun: str = "") -> str:
        """`49.3 turns (49.2 to 49.4)`."""
        return f"{self.value(row)}{f' {noun}' if noun else ''} ({self.interval(row)})"

    def size(self, row: Any, noun: str = "") -> str:
        """The same without the sign, for sentences that give the direction in words."""
        sign, digits = -1 if row.estimate < 0 else 1, self.digits(row)
        low, high = (self.number(end, digits, False) for end in sorted((sign * row.low, sign * row.high)))
        return (
            f"{self.number(abs(row.estimate), digits, False)}{self.suffix}{f' {noun}' if noun else ''} ({low} to "
            f"{high})"
        )


WIN = Unit("Wins", share=True)
GAIN = Unit("Gain in wins", share=True, signed=True)
COUNT = Unit("")


def units_of(game: Game) -> dict[str, Unit]:
    return {m.name: Unit(m.label, m.share, m.kind in ("edge", "skill"), m.meaning) for m in game.metrics}


def fair_share(players: int) -> str:
    return f"{100 / players:.3g}%"
