"""The findings and charts of `sweep`."""

import re
from dataclasses import replace

import pandas as pd

from simcards.analyses.answers import Setup
from simcards.analyses.sweep.question import Swept
from simcards.reports import charts
from simcards.reports.claims.meanings import fitted
from simcards.reports.claims.said import Said
from simcards.reports.common import cautions, page, where
from simcards.reports.page import Figure, Page, Section, TextTable, chart_name, mark, marked_table
from simcards.reports.sections.sweep_findings import findings, value_in_words
from simcards.reports.text.naming import players_of, strategy_name, table_of
from simcards.reports.text.number_format import Unit, units_of
from simcards.sim.support.words import capital, listed, tally

_MOST_ROWS = 200
_MOST_PANELS = 6
_MOST_CURVES = 4  # more make a heat map
_MOST_OPEN_ROWS = 12
_ROWS_IN_TERMINAL = 30


def _units(setup: Setup, answer: Swept) -> dict[str, Unit]:
    """Of the metrics that are not 0 everywhere. What the hero is after comes first."""
    units: dict[str, Unit] = {}
    for size in sorted(set(answer.sweep.players)) if "players" in answer.over else [setup.players]:
        units |= units_of(replace(setup, rules=replace(setup.rules, players=size)))  # rivals bring other metrics
    if answer.hero and any(meaning.has_rivals for meaning in answer.sweep.index):
        team = "the team of " if any(meaning.is_of_team for meaning in answer.sweep.index) else ""
        whose, payoff = f"of {team}{strategy_name(answer.hero)}", setup.payoff
        of_hero = {payoff.metric: Unit(f"{capital(payoff.plural)} {whose}", share=not payoff.is_points)}
        of_hero.setdefault("win", Unit(f"Wins {whose}", share=True))
        units = of_hero | units | of_hero
    return {name: unit for name, unit in units.items() if where(answer.sweep, metric=name).estimate.any()}


def _table(rows: pd.DataFrame, keys: list[str], unit: Unit) -> TextTable:
    shown = rows.head(_MOST_ROWS)
    points = shown[keys].astype(str).to_numpy()
    cells = [
        (*point, unit.value(row) + mark(row, unit), unit.interval(row))
        for point, row in zip(points, shown.itertuples(), strict=True)
    ]
    return marked_table([*keys, unit.label, "95% interval"], cells, text_columns=len(keys))


def _in_words(answer: Swept, rows: pd.DataFrame, keys: list[str]) -> tuple[pd.DataFrame, dict[str, str]]:
    """The rows as a chart has them, and the title of each key. Values that are no numbers speak for themselves."""
    titles = {}
    for key in keys:
        is_number = pd.api.types.is_numeric_dtype(rows[key]) and not pd.api.types.is_bool_dtype(rows[key])
        titles[key] = answer.key_words[key] if is_number else ""
        if not is_number:
            rows = rows.assign(**{key: [re.sub("[“”]", "", value_in_words(answer, key, value)) for value in rows[key]]})
    return rows, titles


def _figure(answer: Swept, title: str, rows: pd.DataFrame, keys: list[str], unit: Unit) -> Figure:
    """Over one key or two."""
    table = _table(rows, keys, unit)
    note = f"The table has the first {_MOST_ROWS} points." if len(rows) > _MOST_ROWS else ""
    rows, titles = _in_words(answer, rows, keys)
    across, *rest = sorted(keys, key=lambda key: (not titles[key], -rows[key].nunique()))
    other = rest[0] if rest else None
    if other is not None and rows[other].nunique() > _MOST_CURVES:
        grid = rows.pivot(index=other, columns=across, values="estimate")
        chart = charts.heat_map(grid, titles[across], titles[other], unit, centre=0.0 if unit.signed else None)
        return Figure(title, chart, table, note, folded=True)
    if titles[across]:
        chart = charts.curves(
            rows, across, titles[across], unit, series=other, series_label=titles.get(other or "", "")
        )
    elif other:
        chart = charts.dots_by_series(rows, across, other, unit)
    else:
        chart = charts.dots(rows, list(rows[across]), unit)
    return Figure(title, chart, table, note, folded=len(rows) > _MOST_OPEN_ROWS)


def _section(setup: Setup, answer: Swept, units: dict[str, Unit]) -> Section:
    """A chart shows two keys, so each setting of any others gets a panel."""
    charted, others = answer.over[:2], answer.over[2:]
    panels = list(answer.sweep.groupby(others, sort=False)) if others else [((), answer.sweep)]
    figures = []
    for metric, unit in units.items():
        for values, panel in panels[:_MOST_PANELS]:
            rows = where(panel, metric=metric)
            settings = [value_in_words(answer, key, value) for key, value in zip(others, values, strict=True)]
            if len(rows):
                figure = _figure(answer, ", ".join([unit.label, *settings]), rows, charted, unit)
                figures.append(replace(figure, name=chart_name("sweep", metric)))
    text: list[Said | str] = []
    if len(panels) > _MOST_PANELS:
        text.append(f"Charts show the first {_MOST_PANELS} settings of {', '.join(others)}; sweep.parquet has all.")
    text.append(
        f"The rules below are those for {tally(setup.players, 'player')}, before any setting is changed. "
        "A metric that is 0 at every point has no chart."
    )
    return Section("The sweep", text, figures)


def _table_sizes(answer: Swept) -> str:
    if "players" not in answer.over:
        return ""
    sizes = sorted(set(answer.sweep.players))
    has_no_gap = sizes[-1] - sizes[0] == len(sizes) - 1
    return f"{sizes[0]} to {sizes[-1]}" if has_no_gap and len(sizes) > 2 else listed(map(str, sizes))


def _who_plays(setup: Setup, answer: Swept) -> str:
    first, last = setup.labels[0], setup.labels[-1]
    if "players" in answer.over and first == last:
        return players_of(first)
    if "players" in answer.over and setup.has_rivals:
        return f"{'a team of' if setup.has_teams else 'one'} {first} among {last} players"
    return table_of(setup)


def build(setup: Setup, answer: Swept) -> Page:
    setup = fitted(setup, answer)
    units = _units(setup, answer)
    headline, unit = next(iter(units.items()), ("turns", Unit("Turns a hand")))
    rows = where(answer.sweep, metric=headline)
    others = ["Where one thing changes, the others keep their first values."] if len(answer.over) > 1 else []
    return page(
        setup,
        "How does the game change with the " + ("number of players?" if answer.over == ["players"] else "settings?"),
        findings(setup, answer),
        [_section(setup, answer, units)],
        summary=_table(rows.head(_ROWS_IN_TERMINAL), answer.over, unit),
        scope=_who_plays(setup, answer),
        sizes=_table_sizes(answer),
        glossary=True,
        notes=[*others, *cautions(answer)],
        players=[*setup.labels, *filter(None, [setup.careful])],
    )
