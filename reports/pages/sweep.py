"""The findings and charts of `sweep`."""

from dataclasses import replace
from typing import Any

import pandas as pd

from simcards.analyses.answers import Setup
from simcards.analyses.sweep.question import Swept
from simcards.reports import charts
from simcards.reports.common import MOST_FINDINGS, capped_findings, of_team, one, page, team_size, where, wins_in_words
from simcards.reports.page import Figure, Page, Section, TextTable, chart_name, mark, marked_table
from simcards.reports.text import contrast, plain
from simcards.reports.text.naming import strategy_name, table_of
from simcards.reports.text.number_format import Unit, units_of
from simcards.sim.support.words import listed

_MOST_ROWS = 200
_MOST_PANELS = 6
_MOST_CURVES = 4  # more make a heat map
_MOST_OPEN_ROWS = 12
_ROWS_IN_TERMINAL = 30


def _units(setup: Setup, answer: Swept) -> dict[str, Unit]:
    """Of the metrics that are not 0 everywhere, `win` first."""
    units = {"win": Unit(f"Wins of {answer.hero}", share=True)} | units_of(setup)
    return {name: unit for name, unit in units.items() if where(answer.sweep, metric=name).estimate.any()}


def _table(rows: pd.DataFrame, keys: list[str], unit: Unit) -> TextTable:
    shown = rows.head(_MOST_ROWS)
    points = shown[keys].astype(str).to_numpy()
    cells = [
        (*point, unit.value(row) + mark(row, unit), unit.interval(row))
        for point, row in zip(points, shown.itertuples(), strict=True)
    ]
    return marked_table([*keys, unit.label, "95% interval"], cells, text_columns=len(keys))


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
        f"The rules below are those for {setup.players} players, before any setting is changed. "
        "A metric that is 0 at every point has no chart."
    )
    return Section("The sweep", text, figures)


def _value(answer: Swept, key: str, value: object) -> str:
    """An older folder has no words for its values."""
    return answer.value_words.get(key, {}).get(str(value), f"{key} at {value}")


def _without_repeat(first: str, last: str) -> str:
    """`a 60% chance`, after `a 0% chance to lie`."""
    amount, _, rest = last.partition(" chance to ")
    return f"{amount} chance" if rest and first.endswith(rest) else last


def _team_size_varies(setup: Setup, answer: Swept) -> bool:
    return "play.teams" in answer.over or ("players" in answer.over and team_size(setup) > 1)


def _change_in_wins(setup: Setup, answer: Swept, row: Any) -> str:
    if _team_size_varies(setup, answer):
        return f"{contrast.more_or_fewer(row)} for each of its seats"
    return contrast.more_or_fewer(of_team(setup, row))


def _change_findings(setup: Setup, answer: Swept) -> list[str]:
    if answer.changes is None:
        return []
    findings = []
    for key, rows in answer.changes.groupby("key", sort=False):
        first, last = (_value(answer, key, rows[end].iloc[0]) for end in ("from", "to"))
        subject = f"Going from {first} to {_without_repeat(first, last)}"
        wins = where(rows, metric="win", finding=True).itertuples()
        of_hero = [f"gives {strategy_name(str(answer.hero))} {_change_in_wins(setup, answer, row)}" for row in wins]
        findings.append(contrast.in_one_sentence(setup, subject, rows, of_hero))
    return findings


def _at(answer: Swept, place: object) -> str:
    return listed(_value(answer, key, answer.sweep[key][place]) for key in answer.over)


def _length_at(answer: Swept, place: object) -> str:
    point = where(answer.sweep, **{key: answer.sweep[key][place] for key in answer.over})
    minutes = [plain.duration(row) for row in where(point, metric="minutes").itertuples()]
    return ", or ".join([*minutes, plain.amount(one(point, metric="turns"), "turn")])


def _ends(answer: Swept, metric: str) -> tuple[Any, Any] | None:
    """The rows with its lowest and its highest value."""
    rows = where(answer.sweep, metric=metric).dropna(subset="estimate").sort_values("estimate", kind="stable")
    return (one(rows), one(rows.iloc[::-1])) if len(rows) else None


def _win_findings(setup: Setup, answer: Swept) -> list[str]:
    if not (ends := _ends(answer, "win")):
        return []
    (worst, best), hero = ends, strategy_name(str(answer.hero))
    wins = wins_in_words(setup, best)
    if _team_size_varies(setup, answer):
        wins = f"{plain.share(best)} for each of its seats"
    if not plain.is_clearly_above(best, worst):
        return [f"{hero} wins about {wins}, and no setting clearly does better than another."]
    return [f"{hero} won most with {_at(answer, best.Index)}: {wins}."]


def _length_findings(answer: Swept) -> list[str]:
    if not (ends := _ends(answer, "turns")):
        return []
    shortest, longest = (row.Index for row in ends)
    if not plain.is_clearly_above(ends[1], ends[0]):
        return [f"Throughout, a hand lasts about {_length_at(answer, shortest)}."]
    return [
        f"Hands were shortest with {_at(answer, shortest)}, at about {_length_at(answer, shortest)}.",
        f"They were longest with {_at(answer, longest)}, at about {_length_at(answer, longest)}.",
    ]


def _findings(setup: Setup, answer: Swept) -> list[str]:
    warnings = answer.asides + capped_findings(answer)
    answers = _win_findings(setup, answer) + _change_findings(setup, answer) + _length_findings(answer)
    return answers[: MOST_FINDINGS - len(warnings)] + warnings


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
    others = ["Where one thing changes, the others keep their first values."] if len(answer.over) > 1 else []
    return page(
        setup,
        "How does the game change with the " + ("number of players?" if answer.over == ["players"] else "settings?"),
        _findings(setup, answer),
        [_section(setup, answer, units)],
        summary=_table(rows.head(_ROWS_IN_TERMINAL), answer.over, unit),
        scope=_who_plays(setup, answer),
        sizes=_table_sizes(answer),
        glossary=True,
        notes=others + answer.notes,
        players=[*setup.labels, *filter(None, [setup.game.reference])],
    )
