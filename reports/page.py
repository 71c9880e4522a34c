"""What a report is made of, and how it becomes one HTML file."""

import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from simcards.reports import charts
from simcards.reports.figures import Unit
from simcards.sim.version import VERSION
from simcards.sim.words import printable


@dataclass(frozen=True)
class Table:
    head: Sequence[str]
    rows: Sequence[Sequence[object]]
    text_columns: int = 1  # the others hold numbers


@dataclass(frozen=True)
class Figure:
    """A chart, its numbers, or both."""

    title: str
    chart: charts.Draw | None
    table: Table | None
    note: str = ""
    folded: bool = False  # whether the table waits for a click
    wide: bool = False


@dataclass
class Section:
    title: str
    text: list[str] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)
    lists: dict[str, list[str]] = field(default_factory=dict)
    commands: dict[str, str] = field(default_factory=dict)

    @property
    def anchor(self) -> str:
        return re.sub("[^a-z]+", "-", self.title.lower()).strip("-")


@dataclass(frozen=True)
class Page:
    question: str
    title: str
    subtitle: str
    findings: list[str]
    sections: list[Section]
    summary: Table | None = None  # for the terminal


def estimate_table(head: str, labels: Sequence[object], rows: pd.DataFrame, unit: Unit) -> Table:
    def cells(row: Any) -> tuple[str, str]:
        if not getattr(row, "exercised", True):
            return "not exercised", ""
        return unit.value(row) + (" *" if unit.signed and getattr(row, "finding", False) else ""), unit.interval(row)

    column = "Change" if unit.label.startswith("Change in") else unit.label
    return Table(
        [head, column, "95% interval"],
        [(label, *cells(row)) for label, row in zip(labels, rows.itertuples(), strict=True)],
    )


def dot_figure(
    title: str,
    head: str,
    labels: Sequence[object],
    rows: pd.DataFrame,
    unit: Unit,
    *,
    line: float | None = None,
    stress: int | None = None,
    note: str = "",
    folded: bool = False,
) -> Figure:
    table = estimate_table(head, labels, rows, unit)
    return Figure(title, charts.dots(rows, labels, unit, line, stress), table, note, folded)


@functools.cache
def templates() -> Any:
    import jinja2

    def finish(value: Any) -> Any:
        return printable(value) if type(value) is str else value

    loader = jinja2.FileSystemLoader(Path(__file__).parent / "templates")
    return jinja2.Environment(
        loader=loader,
        autoescape=True,
        finalize=finish,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )


def render(page: Page) -> str:
    def svg(figure: Figure, name: str) -> str:
        return charts.to_svg(figure.chart, name) if figure.chart else ""

    return str(templates().get_template("report.html").render(page=page, svg=svg, version=VERSION))
