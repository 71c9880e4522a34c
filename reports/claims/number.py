"""One estimate with its meaning, and all that a sentence may say of it."""

import math
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from simcards.reports.claims.meanings import Meaning
from simcards.reports.claims.said import Claim, ClaimKind, Said
from simcards.reports.text import plain
from simcards.sim.engine.game_metrics import Metric

# Both in times the half-width that is fine enough, which is 1 win in 100, or 1 turn.
_HARDLY, _SLIGHT = 5, 2
_UNMEASURED = "an amount that was not measured"


@dataclass(frozen=True)
class TableNumber:
    meaning: Meaning
    estimate: float
    low: float
    high: float
    finding: bool  # whether it clearly differs from 0
    size_kind: ClaimKind = ClaimKind.SIZE

    @classmethod
    def of(cls, row: Any) -> "TableNumber":
        """`row` is from `itertuples`, of a table with meanings."""
        finding = getattr(row, "finding", row.low > 0 or row.high < 0)
        return cls(row.Index, row.estimate, row.low, row.high, bool(finding))

    @classmethod
    def each(cls, rows: pd.DataFrame) -> list["TableNumber"]:
        return [cls.of(row) for row in rows.itertuples()]

    @property
    def fair_share(self) -> float:
        return 1 / self.meaning.sides

    @property
    def is_rough(self) -> bool:
        return not (self.high - self.low) / 2 <= self.meaning.quantity.fine_enough

    @property
    def is_measured(self) -> bool:
        return not math.isnan(self.estimate)

    @property
    def is_hardly_measured(self) -> bool:
        """Then it says nothing that no difference shows."""
        return not (self.high - self.low) / 2 <= _HARDLY * self.meaning.quantity.fine_enough

    @property
    def is_slight(self) -> bool:
        return abs(self.estimate) < _SLIGHT * self.meaning.quantity.fine_enough

    def _claim(self, kind: ClaimKind, words: str, needs_hands: bool = False) -> Said:
        return Said.claiming(Claim(kind, words, (self.meaning.source,), needs_hands=needs_hands))

    def _in_words(self, row: Any, beside: float | None = None) -> str:
        quantity = self.meaning.quantity
        if quantity.payoff and quantity.hands > 1:
            return plain.points_in(quantity.hands, row, quantity.payoff.plural, beside)
        if quantity.payoff and quantity.payoff.is_points:
            return f"{plain.points(row, quantity.payoff.plural, beside)} a hand"
        if quantity.is_share:
            return plain.share(row, quantity.noun, beside)
        if quantity.noun == "minute" and beside is None:
            return plain.duration(row)
        return plain.amount(row, quantity.noun, beside)

    def size(self, beside: "TableNumber | float | None" = None) -> Said:
        """`49 turns`, or `41 hands in 100`, whatever the sign. It gets the digits that tell it from `beside`."""
        if not self.is_measured:
            return self.untold(_UNMEASURED)
        if isinstance(beside, TableNumber):
            if beside.meaning.quantity != self.meaning.quantity:
                raise TypeError(f"{self.meaning} cannot stand beside {beside.meaning}")
            beside = beside.estimate if beside.is_measured else None
        return self._claim(self.size_kind, self._in_words(self, beside))

    def signed_size(self, beside: "TableNumber | float | None" = None) -> Said:
        return ("−" if self.estimate < 0 else "") + self.size(beside)

    @property
    def verb(self) -> str:
        payoff = self.meaning.quantity.payoff
        assert payoff
        if not payoff.is_points:
            return "wins" if payoff.counts_wins else "loses"
        if self.estimate < 0 < payoff.sign:
            return "loses"
        return "gains" if self.is_against_a_house else "scores"

    @property
    def is_against_a_house(self) -> bool:
        """Whether it is a small edge in points, of which more are better, where there are no rivals."""
        quantity = self.meaning.quantity
        return bool(quantity.payoff and quantity.payoff.sign > 0 and quantity.hands > 1)

    def after_its_verb(self, beside: "TableNumber | float | None") -> Said:
        return self.signed_size(beside) if self.verb == "scores" else self.size(beside)

    def gets(self, beside: "TableNumber | float | None" = None, about: bool = False) -> Said:
        """Of a payoff: `wins 41 hands in 100`, `scores 6.6 points a hand` or `loses 0.17 chips a hand`."""
        return self.verb + (" about " if about else " ") + self.after_its_verb(beside)

    def gets_after(self, earlier: "TableNumber", beside: "TableNumber | float | None" = None) -> Said:
        """The same, without the verb if the sentence has had it."""
        return self.after_its_verb(beside) if self.verb == earlier.verb else self.gets(beside)

    def with_fair_share(self, between: str = ", where ") -> Said | str:
        """To follow a payoff. Only wins among rivals have a fair share."""
        payoff = self.meaning.quantity.payoff
        has_one = payoff and payoff.counts_wins and self.meaning.has_rivals
        return f"{between}a fair share would be " + self.fair() if has_one else ""

    def give_or_take(self) -> Said:
        """`give or take 0.05`, to follow its size."""
        quantity = self.meaning.quantity
        reach = max(self.high - self.estimate, self.estimate - self.low) * (
            100 if quantity.is_share else quantity.hands
        )
        return "give or take " + self._claim(ClaimKind.GIVE_OR_TAKE, plain.rounded_up(reach))

    def one_in(self) -> Said:
        """`one in 13`."""
        return self._claim(ClaimKind.ONE_IN, plain.one_in(self))

    def percent(self) -> Said:
        """`21%`, whatever the sign."""
        return self._claim(ClaimKind.SIZE, f"{plain.amount(plain.scaled(self, 100))}%")

    def rarely(self) -> Said:
        """`3 hands in 1,000`, for a share that stands alone in its sentence."""
        return self._claim(ClaimKind.SIZE, plain.rare_share(self))

    def fair(self) -> Said:
        """`25`, to follow a share of 100."""
        return self._claim(ClaimKind.FAIR_SHARE, plain.fair(self.meaning.sides))

    def against_fair(self, is_apart: bool = False) -> Said:
        """`41 hands in 100, where a fair share would be 25`."""
        return self.size(self.fair_share if is_apart else None) + ", where a fair share would be " + self.fair()

    def as_wins(self) -> "TableNumber":
        """An edge, with the fair share added."""
        estimate, low, high = (value + self.fair_share for value in (self.estimate, self.low, self.high))
        return replace(self, estimate=estimate, low=low, high=high, size_kind=ClaimKind.WITH_FAIR_SHARE)

    def owner(self, name: str) -> str:
        """Whose number it is: `counter`, or `the team of counter`."""
        return f"the team of {name}" if self.meaning.is_of_team else name

    def direction(self, above_0: str, below_0: str) -> Said:
        """Only a finding has one."""
        if not self.finding:
            raise ValueError(f"{self.meaning.source} is no finding")
        return self._claim(ClaimKind.ABOVE_0, above_0) if self.estimate > 0 else self._claim(ClaimKind.BELOW_0, below_0)

    def more_or_fewer(self) -> Said:
        """`3 more wins in 100`, or `1.2 fewer points a hand`."""
        quantity, payoff = self.meaning.quantity, self.meaning.quantity.payoff
        counts_what_is_saved = quantity.is_gain and payoff and payoff.sign < 0
        direction = self.direction("fewer", "more") if counts_what_is_saved else self.direction("more", "fewer")
        if payoff and payoff.is_points:
            amount = self._in_words(self)
        else:
            amount = plain.share(self, payoff.metric.replace("_", " ") if payoff else quantity.noun)
        digits, rest = amount.split(" ", 1)
        size = self._claim(ClaimKind.SIZE, f"{digits} {direction} {rest}")
        return Said(size.text, size.claims + direction.claims)

    def longer_or_shorter(self) -> Said:
        return self.size() + " " + self.direction("longer", "shorter")

    def unclear(self, words: str) -> Said:
        """Words that deny a clear difference from 0."""
        could_matter = max(abs(self.low), abs(self.high)) > self.meaning.quantity.fine_enough
        needs_hands = self.is_rough or (plain.is_doubtful(self) and could_matter)
        return self._claim(ClaimKind.UNCLEAR, words, needs_hands)

    def untold(self, words: str) -> Said:
        """Words that say that the hands were too few to tell."""
        return self._claim(ClaimKind.UNTOLD, words, needs_hands=True)

    def unclear_or_untold(self, unclear: str, untold: str) -> Said:
        return self.untold(untold) if self.is_hardly_measured else self.unclear(unclear)

    def at_most(self) -> Said:
        """The largest size that its interval allows."""
        if math.isnan(self.low):
            return self.untold(_UNMEASURED)
        return self._claim(ClaimKind.AT_MOST, self._in_words(plain.could_hide(self)))

    def clause(self, metric: Metric, beside: float | None = None) -> Said:
        """`a hand lasts 49 turns`."""
        if not self.is_measured:
            return Said(f"“{metric.label}” could not be measured")
        if metric.kind == "points" and not self.meaning.has_rivals:
            return metric.says.partition("scores")[0] + self.gets(beside)
        if metric.says_below_0 and not self.finding and not math.isnan(self.low):
            before, _, after = metric.says.replace("gains", "gains or costs").partition("{}")
            return f"{before}at most " + self.at_most() + after
        is_below_0 = self.estimate < 0
        template = metric.says_below_0 if is_below_0 and metric.says_below_0 else metric.says
        before, _, after = template.partition("{}")
        sign = "−" if is_below_0 and not metric.says_below_0 else ""
        return before + sign + self.size(beside) + after


def none_is_clear(rows: pd.DataFrame, unclear: str, untold: str) -> Said:
    """Words that deny of each of these rows that it clearly differs from 0; the second if any was hardly measured."""
    numbers = TableNumber.each(rows)
    sources = tuple(number.meaning.source for number in numbers)
    if any(number.is_hardly_measured for number in numbers):
        return Said.claiming(Claim(ClaimKind.UNTOLD, untold, sources, needs_hands=True))
    needs_hands = any(number.is_rough for number in numbers)
    return Said.claiming(Claim(ClaimKind.UNCLEAR, unclear, sources, needs_hands=needs_hands))
