"""Which of several estimates are clearly apart, read from their intervals alone, so that any stored table will do."""

from types import SimpleNamespace
from typing import Any

import pandas as pd
from scipy.special import ndtri

from simcards.analyses.stats.estimates import ALPHA

NOTHING = SimpleNamespace(estimate=0.0, low=0.0, high=0.0)  # a row that is surely 0


def is_clearly_above(upper: Any, lower: Any, among: int) -> bool:
    """Whether two rows' intervals do not meet, once widened so that those of `among` rows all hold at once."""
    widening = ndtri(1 - ALPHA / 2 / among) / ndtri(1 - ALPHA / 2)
    doubt = (upper.estimate - upper.low) + (lower.high - lower.estimate)
    # A few hands that all went alike give intervals of no width, which prove nothing.
    return bool(doubt > 0 and upper.estimate - lower.estimate > widening * doubt)


def middle_row(rows: pd.DataFrame, sign: int = -1) -> Any:
    """Of two in the middle, the one further from the highest (1) or from the lowest (-1)."""
    return list(rows.sort_values("estimate", kind="stable").itertuples())[(len(rows) - (sign > 0)) // 2]


def standing_out(rows: pd.DataFrame) -> list[bool]:
    """For each row, whether it is clearly above or below the middle one."""
    measured = rows.dropna(subset="estimate")
    if measured.empty:
        return [False] * len(rows)
    lower, upper, among = middle_row(measured, 1), middle_row(measured, -1), len(measured)
    return [is_clearly_above(row, lower, among) or is_clearly_above(upper, row, among) for row in rows.itertuples()]
