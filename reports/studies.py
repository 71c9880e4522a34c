"""The parts of the main report that only some games or runs have: studies, table sizes and the skill ladder."""

import pandas as pd

from simcards.analyses.answers import Setup
from simcards.reports import charts
from simcards.reports.common import where
from simcards.reports.number_format import GAIN, WIN, Unit, fair_share
from simcards.reports.page import Figure, Section, TextTable, estimate_table
from simcards.sim.measures import Study
from simcards.sim.words import capital


def _setting(row: pd.Series, study: Study) -> str:
    return ", ".join(f"{name}={row[name]:g}" for name in study.over)


def study_finding(study: Study, frame: pd.DataFrame) -> str:
    wins = where(frame, metric="win")
    if len(study.over) > 1:
        best, worst = wins.loc[wins.estimate.idxmax()], wins.loc[wins.estimate.idxmin()]
        return (
            f"{study.question} Of the settings tried, {study.strategy} wins most with {_setting(best, study)}, "
            f"{WIN.both(best)}, and least with {_setting(worst, study)}, {WIN.both(worst)}."
        )
    place = int(wins.estimate.to_numpy().argmax())
    if place == 0:  # nothing beats the first setting, so say what the last one costs
        place = len(wins) - 1
    first, other = wins.iloc[0], wins.iloc[place]
    gain = where(frame, metric="gain").iloc[place]
    verdict = "no clear difference"
    if gain.finding:
        verdict = f"a {'gain' if gain.estimate > 0 else 'loss'} of {GAIN.size(gain)}"
    praise = ", the best of those tried" if gain.estimate > 0 else ""
    return (
        f"{study.question} {capital(study.strategy)} wins {WIN.both(other)} with {_setting(other, study)}{praise}, "
        f"and {WIN.both(first)} with {_setting(first, study)}: {verdict}."
    )


def study_figure(setup: Setup, study: Study, frame: pd.DataFrame) -> Figure:
    rows = where(frame, metric="win")
    table = estimate_table("Setting", [_setting(row, study) for _, row in rows.iterrows()], rows, WIN)
    note = (
        f"One {study.strategy} against {study.against} players, in every seat in turn. "
        f"The fair share is {fair_share(setup.players)}."
    )
    first, *rest = study.over
    if not rest:
        chart = charts.curves(rows, first, study.axis[first], WIN, line=1 / setup.players)
        return Figure(study.question, chart, table, note)
    grid = rows.pivot(index=first, columns=rest[0], values="estimate")
    grid = grid.rename(index="{:g}".format, columns="{:g}".format)
    chart = charts.heat_map(grid, study.axis[rest[0]], study.axis[first], WIN)
    return Figure(study.question, chart, table, note, folded=True)


def _seats_by_size(rows: pd.DataFrame, verb: str) -> Figure:
    unit = Unit(f"{capital(verb)}, less the fair share", share=True, signed=True)
    edges = rows.assign(edge=rows.estimate - 1 / rows.players)
    chart = charts.heat_map(edges.pivot(index="players", columns="seat", values="edge"), "Seat", "Players", unit, 0.0)
    cells = []
    for row in rows.itertuples():
        exact = "" if pd.isna(row.exact) else f"{row.exact:.3%}"
        cells.append((row.players, row.seat, WIN.value(row), WIN.interval(row), exact))
    table = TextTable(["Players", "Seat", capital(verb), "95% interval", "Exact"], cells, text_columns=2)
    return Figure(f"Which seat {verb}", chart, table, folded=True)


def table_sizes(setup: Setup, frame: pd.DataFrame) -> Section:
    verbs = setup.game.seat_shares
    figures = [_seats_by_size(where(frame, metric=column), verb) for column, verb in verbs.items()]
    exact = frame.dropna(subset="exact")
    if len(exact):
        cells = [
            (f"seat {row.seat} {verbs[row.metric]}", WIN.both(row), f"{row.exact:.3%}") for row in exact.itertuples()
        ]
        title = f"Exact chances for {exact.players.iloc[0]} players"
        figures.append(Figure(title, None, TextTable(["Event", "Simulated", "Exact"], cells)))
    return Section("By table size", figures=figures)


def ladder_finding(setup: Setup, frame: pd.DataFrame) -> str:
    reference = setup.game.reference
    wins = where(frame, metric="win")
    lowest, highest = wins.iloc[0], wins.iloc[-1]
    gain = where(frame, metric="gain").iloc[-1]
    verdict = f"No gain from thinking harder than {reference} shows"
    if gain.finding:
        verdict = f"Thinking harder than {reference} {'pays' if gain.estimate > 0 else 'costs'} {GAIN.size(gain)}"
    return (
        f"{verdict}: search wins {WIN.both(lowest)} with {lowest.rollouts} rollouts a choice, "
        f"and {WIN.both(highest)} with {highest.rollouts:,}."
    )


def ladder(setup: Setup, frame: pd.DataFrame) -> Section:
    rows = where(frame, metric="win")
    figure = Figure(
        "Wins against the search budget",
        charts.curves(rows, "rollouts", "Rollouts a choice", WIN, line=1 / setup.players, log=True),
        estimate_table("Rollouts", list(rows.rollouts), rows, WIN),
        f"One search player against {setup.game.reference} players. "
        "A curve that still rises means that the game keeps rewarding thought.",
    )
    return Section("The skill ladder", figures=[figure])
