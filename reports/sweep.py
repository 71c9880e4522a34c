"""The report on a sweep."""

from collections.abc import Collection
from dataclasses import replace

import pandas as pd

from simcards.analyses.answers import Setup
from simcards.analyses.sweep import Swept
from simcards.reports import charts
from simcards.reports.common import cautions, page, table_of, where
from simcards.reports.number_format import Unit, units_of
from simcards.reports.page import Figure, Page, Section, TextTable, chart_name
from simcards.sim.words import listed

_MOST_ROWS = 200
_MOST_PANELS = 6
_MOST_CURVES = 4  # more make a heat map
_MOST_OPEN_ROWS = 12
_ROWS_IN_TERMINAL = 30
_WORTH_SAYING = ["win", "turns", "skill", "first_seat_edge", "stalled"]


def _units(setup: Setup, answer: Swept) -> dict[str, Unit]:
    """Of the metrics that are not 0 everywhere, `win` first."""
    units = {"win": Unit(f"Wins of {answer.hero}", share=True)} | units_of(setup)
    return {name: unit for name, unit in units.items() if where(answer.sweep, metric=name).estimate.any()}


def _table(rows: pd.DataFrame, keys: list[str], unit: Unit) -> TextTable:
    shown = rows.head(_MOST_ROWS)
    points = shown[keys].astype(str).to_numpy()
    cells = [
        (*point, unit.value(row), unit.interval(row)) for point, row in zip(points, shown.itertuples(), strict=True)
    ]
    return TextTable([*keys, unit.label, "95% interval"], cells, text_columns=len(keys))


def _figure(title: str, rows: pd.DataFrame, keys: list[str], unit: Unit) -> Figure:
    """Over one key or two."""
    table = _table(rows, keys, unit)
    note = f"The table has the first {_MOST_ROWS} points." if len(rows) > _MOST_ROWS else ""
    across, *rest = sorted(keys, key=lambda key: -rows[key].nunique())
    other = rest[0] if rest else None
    if other is None or rows[other].nunique() <= _MOST_CURVES:
        chart = charts.curves(rows, across, across, unit, series=other)
        return Figure(title, chart, table, note, folded=len(rows) > _MOST_OPEN_ROWS)
    grid = rows.pivot(index=across, columns=other, values="estimate")
    chart = charts.heat_map(grid, other, across, unit, centre=0.0 if unit.signed else None)
    return Figure(title, chart, table, note, folded=True)


def _section(setup: Setup, answer: Swept, units: dict[str, Unit]) -> Section:
    """A chart shows two keys, so each setting of any others gets a panel."""
    charted, others = answer.over[:2], answer.over[2:]
    panels = list(answer.sweep.groupby(others, sort=False)) if others else [((), answer.sweep)]
    figures = []
    for metric, unit in units.items():
        for values, panel in panels[:_MOST_PANELS]:
            rows = where(panel, metric=metric)
            settings = [f"{key}={value}" for key, value in zip(others, values, strict=True)]
            if len(rows):
                figure = _figure(", ".join([unit.label, *settings]), rows, charted, unit)
                figures.append(replace(figure, name=chart_name("sweep", metric)))
    text = []
    if len(panels) > _MOST_PANELS:
        text.append(f"Charts show the first {_MOST_PANELS} settings of {', '.join(others)}; sweep.parquet has all.")
    text.append(
        f"The rules below are those for {setup.players} players, before any key is swept. "
        "A metric that is 0 at every point has no chart."
    )
    return Section("The sweep", text, figures)


def _change_findings(answer: Swept, units: dict[str, Unit], own: Collection[str]) -> list[str]:
    if answer.changes is None:
        return []
    rest = ", with the other keys at their first values" if len(answer.over) > 1 else ""
    findings = []
    for key, rows in answer.changes.groupby("key", sort=False):
        said = []
        for row in rows[rows.finding & rows.metric.isin([*_WORTH_SAYING, *own]) & rows.metric.isin(units)].itertuples():
            unit = units[row.metric]
            said.append(f"{unit.in_a_sentence} {'up' if row.estimate > 0 else 'down'} by {unit.change.size(row)}")
        changes = "; ".join(said) or "no clear change in length, wins or skill"
        findings.append(f"From {key}={rows['from'].iloc[0]} to {rows.to.iloc[0]}{rest}: {changes}.")
    return findings


def _range_finding(rows: pd.DataFrame, keys: list[str], unit: Unit) -> str:
    def at(row: pd.Series) -> str:
        return f"{unit.both(row)} at {', '.join(f'{key}={row[key]}' for key in keys)}"

    lowest, highest = rows.loc[rows.estimate.idxmin()], rows.loc[rows.estimate.idxmax()]
    if len(rows) == 1:
        return f"{unit.label}: {at(lowest)}."
    return f"{unit.label}: from {at(lowest)} to {at(highest)}."


def _table_sizes(answer: Swept) -> str:
    if "players" not in answer.over:
        return ""
    sizes = sorted(set(answer.sweep.players))
    has_no_gap = sizes[-1] - sizes[0] == len(sizes) - 1
    return f"{sizes[0]} to {sizes[-1]}" if has_no_gap and len(sizes) > 2 else listed(map(str, sizes))


def _who_plays(setup: Setup, answer: Swept) -> str:
    first, *_, last = setup.labels
    if "players" in answer.over and first != last:
        return f"one {first} among {last} players"
    return table_of(setup)


def build(setup: Setup, answer: Swept) -> Page:
    units = _units(setup, answer)
    headline, unit = next(iter(units.items()), ("turns", Unit("Turns a hand")))
    rows = where(answer.sweep, metric=headline)
    return page(
        setup,
        f"How does it change with {' and '.join(answer.over)}?",
        [
            *_change_findings(answer, units, setup.commands.own_metrics),
            _range_finding(rows, answer.over, unit),
            *cautions(answer),
        ],
        [_section(setup, answer, units)],
        summary=_table(rows.head(_ROWS_IN_TERMINAL), answer.over, unit),
        scope=_who_plays(setup, answer),
        sizes=_table_sizes(answer),
        glossary=True,
    )
