"""Tidy tables of estimates, and the verdict on each difference in them: whether it is a finding, or may be luck."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import pandas as pd

from simcards.analyses.stats.estimates import Estimate, survivors


@dataclass(frozen=True)
class Line:
    """One row of a table to be."""

    keys: Mapping[str, object]
    metric: str
    estimate: Estimate
    refined: bool = True  # whether a wanted precision applies to it


Lines = dict[str, list[Line]]  # by the name of their table


def lines_of(keys: Mapping[str, object], estimates: Mapping[str, Estimate]) -> list[Line]:
    return [Line(keys, metric, estimate) for metric, estimate in estimates.items()]


def stall_line(keys: Mapping[str, object], stalled: Estimate) -> Line:
    """For the table `stalls`. It is only a warning, so no more hands are played for it."""
    return Line(keys, "stalled", stalled, refined=False)


def joined(*several: Lines) -> Lines:
    total: Lines = {}
    for lines in several:
        for name, table in lines.items():
            total.setdefault(name, []).extend(table)
    return total


def most_capped(lines: Lines) -> float:
    """The largest share of hands that any of these estimates left out as capped."""
    return max((line.estimate.capped for table in lines.values() for line in table), default=0.0)


def as_tables(lines: Lines, has_trainings: bool = False) -> dict[str, pd.DataFrame]:
    """Give it all lines of an analysis: every comparison counts towards the correction, whichever table it is in.

    A table without lines is left out.
    """
    tested = [line for table in lines.values() for line in table if line.estimate.tested]
    surviving = survivors([line.estimate.p_value for line in tested])
    clear = [line for line, survives in zip(tested, surviving, strict=True) if survives]
    findings = {id(line) for line in clear if not has_trainings or line.estimate.holds_for_each_training}
    return {name: _frame(table, findings) for name, table in lines.items() if table}


def figures_of(estimate: Estimate, interval: tuple[float, float]) -> dict[str, float]:
    """The last three columns of a row. They are NaN for what rests on a handful of deals."""
    figures = dict(zip(("estimate", "low", "high"), (estimate.value, *interval), strict=True))
    return figures if estimate.is_measured else dict.fromkeys(figures, math.nan)


def _frame(lines: list[Line], findings: set[int]) -> pd.DataFrame:
    has_comparisons = any(line.estimate.tested for line in lines)
    records = []
    for line in lines:
        record = dict(line.keys)
        if has_comparisons:
            record["finding"] = id(line) in findings
        records.append(record | {"metric": line.metric} | figures_of(line.estimate, line.estimate.interval()))
    return pd.DataFrame(records)


def empty_table(keys: Iterable[str]) -> pd.DataFrame:
    kinds = {"exercised": bool, "finding": bool, "estimate": float, "low": float, "high": float}
    columns = (*keys, "metric", "estimate", "low", "high")
    return pd.DataFrame({name: pd.Series(dtype=kinds.get(name, str)) for name in columns})
