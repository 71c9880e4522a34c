"""Tidy tables of estimates."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from simcards.analyses.estimates import Estimate, survivors


@dataclass(frozen=True)
class Line:
    keys: Mapping[str, Any]
    metric: str
    estimate: Estimate
    refined: bool = True  # whether `--precision` applies to it


@dataclass
class Findings:
    """What an analysis returns: tables, single facts that fit in JSON, and text files."""

    lines: dict[str, list[Line]] = field(default_factory=dict)
    frames: dict[str, pd.DataFrame] = field(default_factory=dict)  # tables that hold no estimates
    facts: dict[str, Any] = field(default_factory=dict)
    files: dict[str, str] = field(default_factory=dict)

    def __ior__(self, other: "Findings") -> "Findings":
        for name, lines in other.lines.items():
            self.lines.setdefault(name, []).extend(lines)
        self.frames |= other.frames
        self.facts |= other.facts
        self.files |= other.files
        return self

    def __or__(self, other: "Findings") -> "Findings":
        return Findings().__ior__(self).__ior__(other)

    def all_lines(self) -> list[Line]:
        return [line for lines in self.lines.values() for line in lines]

    def tables(self) -> dict[str, pd.DataFrame]:
        """Every comparison in the analysis counts towards the correction, whichever table it is in."""
        tested = [line for line in self.all_lines() if line.estimate.tested]
        found = {
            id(line)
            for line, ok in zip(tested, survivors([line.estimate.p_value for line in tested]), strict=True)
            if ok
        }
        return {name: _frame(lines, found) for name, lines in self.lines.items()} | self.frames


def _frame(lines: list[Line], found: set[int]) -> pd.DataFrame:
    tests = any(line.estimate.tested for line in lines)
    records = [
        {**line.keys, **({"finding": id(line) in found} if tests else {}), "metric": line.metric}
        | dict(zip(("estimate", "low", "high"), (line.estimate.value, *line.estimate.interval()), strict=True))
        for line in lines
    ]
    return pd.DataFrame(records)


def lines_of(keys: Mapping[str, Any], estimates: Mapping[str, Estimate]) -> list[Line]:
    return [Line(keys, metric, estimate) for metric, estimate in estimates.items()]


def empty_table(keys: Iterable[str]) -> pd.DataFrame:
    kinds = {"exercised": bool, "finding": bool, "estimate": float, "low": float, "high": float}
    return pd.DataFrame(
        {name: pd.Series(dtype=kinds.get(name, str)) for name in (*keys, "metric", "estimate", "low", "high")}
    )
