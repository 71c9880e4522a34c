"""What a report is made of, and how it becomes one HTML file."""

import functools
import itertools
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import pandas as pd

from simcards.reports import charts
from simcards.reports.claims.said import Said
from simcards.reports.text import plain
from simcards.reports.text.number_format import Unit
from simcards.sim.support.version import VERSION
from simcards.sim.support.words import printable

MAYBE_LUCK = (
    "? marks an interval that leaves out 0, and is still no finding: among so many comparisons, some do that by luck. "
    "More hands would settle it."
)


@dataclass(frozen=True)
class TextTable:
    head: Sequence[str]
    rows: Sequence[Sequence[object]]
    text_columns: int = 1  # the others hold numbers
    footnote: str = ""


@dataclass(frozen=True)
class Figure:
    """A chart, its numbers, or both."""

    title: str
    chart: charts.Draw | None
    table: TextTable | None
    note: str = ""
    folded: bool = False  # whether the table waits for a click
    wide: bool = False
    name: str = ""  # by which a user asks for its chart; by default, from the title
    is_idle: bool = False  # what it shows does not vary, so the page leaves it out. A script can still ask for it


@dataclass(frozen=True)
class Offer:
    """Rules in words, with their rule file and their sheet to download."""

    name: str  # of the files, without an ending
    lead: str  # what they are
    words: Mapping[str, Sequence[str]]
    changed: Collection[str]  # those of the lines that are marked
    lost: Mapping[str, Sequence[str]]  # what no longer holds, by heading
    rule_file: str
    sheet: str


@dataclass(frozen=True)
class DrawnPosition:
    title: str
    cards: Mapping[str, Sequence[Mapping[str, object]]]  # as `card_look` gives them, by where they lie
    text: Sequence[Said | str]


@dataclass(frozen=True)
class Download:
    label: str
    name: str
    csv: str


@dataclass(frozen=True)
class GridCell:
    text: str
    colour: str = ""
    small: str = ""  # follows the text
    is_close: bool = False


@dataclass(frozen=True)
class ChartGrid:
    title: str
    down: Sequence[str]  # what the rows go by
    across: str
    columns: Sequence[str]
    rows: Sequence[tuple[Sequence[str], Sequence[GridCell]]]
    legend: Sequence[tuple[GridCell, str]]


@dataclass
class Section:
    title: str
    text: list[Said | str] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)
    lists: dict[str, Sequence[Said | str]] = field(default_factory=dict)
    commands: dict[str, str] = field(default_factory=dict)
    positions: list[DrawnPosition] = field(default_factory=list)
    offers: list[Offer] = field(default_factory=list)  # the first is open
    downloads: list[Download] = field(default_factory=list)
    grids: list[ChartGrid] = field(default_factory=list)  # a page that has some prints only them and its findings
    key: list[Said | str] = field(default_factory=list)  # to the grids

    @property
    def is_idle(self) -> bool:
        return replace(self, figures=[figure for figure in self.figures if not figure.is_idle]) == Section(self.title)

    @property
    def anchor(self) -> str:
        return re.sub("[^a-z]+", "-", self.title.lower()).strip("-")


@dataclass(frozen=True)
class Page:
    question: str
    title: str
    subtitle: str
    findings: list[Said]
    sections: list[Section]
    summary: TextTable | None = None  # for the terminal
    notes: list[Said | str] = field(default_factory=list)
    players: dict[str, str] = field(default_factory=dict)  # how each strategy that is named plays
    board: Mapping[str, object] | None = None  # for the switches of `explore`
    off_the_page: Sequence[Figure] = ()  # further charts that a script may ask for by name

    @property
    def charts(self) -> dict[str, Figure]:
        """The figures that have a chart, each under a name of its own."""
        found: dict[str, Figure] = {}
        for figure in (figure for section in self.sections for figure in section.figures if figure.chart):
            name = figure.name or re.sub(r"\W+", "_", figure.title.lower()).strip("_")
            spellings = (f"{name}_{number}" if number > 1 else name for number in itertools.count(1))
            found[next(spelling for spelling in spellings if spelling not in found)] = figure
        return found


def chart_name(table: str, metric: str) -> str:
    """That of the table alone for the length of a hand, which is its first chart."""
    return table if metric == "turns" else f"{table}_{metric}"


def mark(row: Any, unit: Unit) -> str:
    """What follows a difference in a table."""
    if not unit.signed or getattr(row, "is_folded", False):
        return ""
    return " *" if getattr(row, "finding", False) else " ?" if plain.is_doubtful(row) else ""


def marked_table(head: Sequence[str], cells: Sequence[Sequence[object]], text_columns: int = 1) -> TextTable:
    """It explains any mark of doubt."""
    has_doubts = any(str(cell).endswith(" ?") for row in cells for cell in row[text_columns:])
    return TextTable(head, cells, text_columns, MAYBE_LUCK if has_doubts else "")


def estimate_table(head: str, labels: Sequence[object], rows: pd.DataFrame, unit: Unit) -> TextTable:
    cells = []
    for label, row in zip(labels, rows.itertuples(), strict=True):
        if getattr(row, "exercised", True):
            cells.append((label, unit.value(row) + mark(row, unit), unit.interval(row)))
        else:
            cells.append((label, "not exercised", ""))
    return marked_table([head, unit.heading, "95% interval"], cells)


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
    name: str = "",
) -> Figure:
    table = estimate_table(head, labels, rows, unit)
    return Figure(title, charts.dots(rows, labels, unit, line, stress), table, note, folded, name=name)


@functools.cache
def _templates() -> Any:
    import jinja2

    def finish(value: Any) -> Any:
        return printable(str(value)) if type(value) in (str, Said) else value

    loader = jinja2.FileSystemLoader(Path(__file__).parent / "templates")
    return jinja2.Environment(
        loader=loader,
        autoescape=True,
        finalize=finish,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )


def from_template(name: str, **values: object) -> str:
    return str(_templates().get_template(name).render(values))


def render(page: Page) -> str:
    return from_template("report.html", page=page, svg=charts.to_svg, version=VERSION)
