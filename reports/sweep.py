"""The report on a sweep."""

import pandas as pd

from simcards.analyses.results import Results
from simcards.reports import charts
from simcards.reports.common import page, table_of, where
from simcards.reports.figures import Unit, units_of
from simcards.reports.page import Figure, Page, Section, Table

_MOST_ROWS, _MOST_PANELS = 200, 6


def _table(rows: pd.DataFrame, keys: list[str], unit: Unit) -> Table:
    shown = rows.head(_MOST_ROWS)
    cells = [
        (*point, unit.value(row), unit.interval(row))
        for point, row in zip(shown[keys].astype(str).to_numpy(), shown.itertuples(), strict=True)
    ]
    return Table([*keys, unit.label, "95% interval"], cells, len(keys))


def _figure(title: str, rows: pd.DataFrame, keys: list[str], unit: Unit) -> Figure:
    table, note = (
        _table(rows, keys, unit),
        f"The table has the first {_MOST_ROWS} points." if len(rows) > _MOST_ROWS else "",
    )
    across, *other = sorted(keys, key=lambda key: -rows[key].nunique())
    if not other or rows[other[0]].nunique() <= 4:
        return Figure(
            title, charts.curves(rows, across, across, unit, other[0] if other else None), table, note, len(rows) > 12
        )
    grid = rows.pivot(index=across, columns=other[0], values="estimate")
    return Figure(
        title,
        charts.heat_map(grid, other[0], across, unit, 0.0 if unit.signed else None),
        table,
        note,
        True,
    )


def build(results: Results) -> Page:
    frame, keys = results.tables["sweep"], results.facts["over"]
    units = units_of(results.game) | {"win": Unit(f"Wins of {results.facts['hero']}", share=True)}
    units = {name: units[name] for name in ("win", *units) if where(frame, metric=name).estimate.any()}
    panels = list(frame.groupby(keys[2:], sort=False)) if keys[2:] else [((), frame)]
    figures = [
        _figure(
            unit.label + "".join(f", {key}={value}" for key, value in zip(keys[2:], fixed, strict=True)),
            where(panel, metric=metric),
            keys[:2],
            unit,
        )
        for metric, unit in units.items()
        for fixed, panel in panels[:_MOST_PANELS]
        if metric in set(panel.metric)
    ]
    findings = []
    for key, rows in results.tables["changes"].groupby("key", sort=False) if "changes" in results.tables else []:
        said = [
            (
                f"{units[row.metric].label[0].lower()}{units[row.metric].label[1:]} "
                f"{'up' if row.estimate > 0 else 'down'} by {units[row.metric].change.size(row)}"
            )
            for row in rows[
                rows.finding & rows.metric.isin(["win", "turns", "skill", "first_seat_edge", "stalled"])
            ].itertuples()
        ]
        rest = ", with the other keys at their first values" if len(keys) > 1 else ""
        findings.append(
            f"From {key}={rows['from'].iloc[0]} to {rows.to.iloc[0]}{rest}: "
            f"{'; '.join(said) or 'no clear change in length, wins or skill'}."
        )
    metric, unit = next(iter(units.items()), ("turns", Unit("Turns a hand")))
    rows = where(frame, metric=metric)
    ends = [
        f"{unit.both(row)} at {', '.join(f'{key}={row[key]}' for key in keys)}"
        for row in (rows.loc[rows.estimate.idxmin()], rows.loc[rows.estimate.idxmax()])
    ]
    findings.append(f"{unit.label}: from {ends[0]} to {ends[1]}." if len(rows) > 1 else f"{unit.label}: {ends[0]}.")
    text = (
        [f"Charts show the first {_MOST_PANELS} settings of {', '.join(keys[2:])}; sweep.parquet has all."]
        if len(panels) > _MOST_PANELS
        else []
    )
    text.append("The rules below are those before any key is swept. A metric that is 0 at every point has no chart.")
    return page(
        results,
        f"How does it change with {' and '.join(keys)}?",
        findings,
        [Section("The sweep", text, figures)],
        summary=_table(rows.head(30), keys, unit),
        scope=table_of(results),
        glossary=True,
    )
