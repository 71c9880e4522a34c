"""Which of several estimates are clearly apart, read from their intervals alone, so that any stored table will do."""

from typing import Any

import pandas as pd
from scipy.special import ndtri

from simcards.analyses.stats.estimates import ALPHA


def is_clearly_above(upper: Any, lower: Any, among: int) -> bool:
    """Whether two rows' intervals do not meet, once widened so that those of `among` rows all hold at once."""
    widening = ndtri(1 - ALPHA / 2 / among) / ndtri(1 - ALPHA / 2)
    doubt = (upper.estimate - upper.low) + (lower.high - lower.estimate)
    # A few hands that all went alike give intervals of no width, which prove nothing.
    return bool(doubt > 0 and upper.estimate - lower.estimate > widening * doubt)


def middle_row(rows: pd.DataFrame) -> Any:
    return list(rows.sort_values("estimate", kind="stable").itertuples())[len(rows) // 2]


def standing_out(rows: pd.DataFrame) -> list[bool]:
    """For each row, whether it is clearly above or below the middle one."""
    if rows.empty:
        return []
    middle, among = middle_row(rows), len(rows)
    return [is_clearly_above(row, middle, among) or is_clearly_above(middle, row, among) for row in rows.itertuples()]
