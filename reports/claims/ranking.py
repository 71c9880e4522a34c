"""Putting a ranking into words. `analyses/stats/ranking.py` decides which gaps are clear."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Any

import pandas as pd

from simcards.analyses.stats.ranking import is_clearly_above
from simcards.reports.claims.number import TableNumber
from simcards.reports.claims.said import Claim, ClaimKind, Said

HIGHEST, LOWEST = 1, -1


@dataclass(frozen=True)
class Ranked:
    """Rows from the highest estimate down, or from the lowest up."""

    rows: Sequence[Any]
    sign: int

    @classmethod
    def of(cls, frame: pd.DataFrame, sign: int = HIGHEST) -> "Ranked":
        """Rows without an estimate are left out."""
        ordered = frame.dropna(subset="estimate").sort_values("estimate", ascending=sign == LOWEST, kind="stable")
        return cls(list(ordered.itertuples()), sign)

    @property
    def first(self) -> Any:
        return self.rows[0]

    @property
    def last(self) -> Any:
        return self.rows[-1]

    def is_ahead(self, row: Any, other: Any) -> bool:
        upper, lower = (row, other) if self.sign == HIGHEST else (other, row)
        return is_clearly_above(upper, lower, len(self.rows))

    @property
    def leaders(self) -> list[Any]:
        """The first, and those that are not clearly behind it."""
        return [row for row in self.rows if not self.is_ahead(self.first, row)]

    @property
    def has_clear_first(self) -> bool:
        return len(self.rows) > 1 and len(self.leaders) == 1

    @property
    def has_clear_spread(self) -> bool:
        return self.is_ahead(self.first, self.last)

    def _claim(self, kind: ClaimKind, words: str, rows: Sequence[Any], needs_hands: bool = False) -> Said:
        sources = tuple(row.Index.source for row in rows)
        return Said.claiming(Claim(kind, words, sources, len(self.rows), needs_hands))

    def ahead(self, words: str, row: Any, others: Sequence[Any]) -> Said:
        """Words that put one row clearly before others."""
        if not all(self.is_ahead(row, other) for other in others):
            raise ValueError(f"{row.Index.source} is not clearly ahead")
        return self._claim(ClaimKind.HIGHEST if self.sign == HIGHEST else ClaimKind.LOWEST, words, [row, *others])

    def first_is(self, words: str) -> Said:
        return self.ahead(words, self.first, self.rows[1:])

    def spread(self, words: str) -> Said:
        """Words that set the first apart from the last."""
        return self.ahead(words, self.first, [self.last])

    @property
    def is_hardly_measured(self) -> bool:
        return any(TableNumber.of(row).is_hardly_measured for row in self.leaders)

    def level_or_untold(self, level: str, untold: str) -> Said:
        return self.level(untold if self.is_hardly_measured else level)

    def level(self, words: str) -> Said:
        """Words that deny a clear gap between the leaders."""
        leaders = self.leaders
        is_rough = any(TableNumber.of(row).is_rough for row in leaders)
        looks_apart = any(is_clearly_above(*pair, among=1) for pair in permutations(leaders[:2], 2))  # on a chart
        could_matter = abs(leaders[0].estimate - leaders[-1].estimate) > self.first.Index.quantity.fine_enough
        return self._claim(ClaimKind.LEVEL, words, leaders, needs_hands=is_rough or (looks_apart and could_matter))
