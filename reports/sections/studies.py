"""The parts of the main report that only some games or runs have: studies, table sizes and the skill ladder."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from simcards.analyses.answers import Setup
from simcards.reports import charts
from simcards.reports.claims.number import TableNumber
from simcards.reports.claims.ranking import Ranked
from simcards.reports.claims.said import Said
from simcards.reports.common import payoffs_in, where
from simcards.reports.page import Figure, Section, TextTable, estimate_table
from simcards.reports.text.naming import played_by, players_of
from simcards.reports.text.number_format import WIN, Unit, fair_line, fair_share, how_to_read, payoff_unit
from simcards.sim.engine.capabilities import Study
from simcards.sim.support.words import capital, listed, ordinal

_FAR_MORE = 3  # times the sway of another parameter


def _habit(study: Study, name: str, value: float) -> str:
    habit = study.habits[name]
    if not value:
        return habit.at_0
    if habit.at_most and value == max(study.over[name]):
        return habit.at_most
    return habit.between.format(value=f"{value:g}", percent=f"{value:.0%}")


def _setting(row: Any, study: Study) -> str:
    return listed(_habit(study, name, getattr(row, name)) for name in study.over)


def _at_best(setup: Setup, ranked: Ranked) -> Said:
    best = TableNumber.of(ranked.first)
    if setup.payoff.is_wins:
        return "wins " + ranked.spread("up to") + " " + best.size()
    return best.gets() + " " + ranked.spread("at best")


def _best_habits(setup: Setup, study: Study, payoffs: pd.DataFrame) -> Said:
    ranked = Ranked.of(payoffs, setup.payoff.sign)
    best = ranked.first
    if not ranked.has_clear_spread:
        level = f"no way of playing a {study.strategy} clearly beats another"
        return ranked.level_or_untold(level, f"it takes more hands to tell how to play a {study.strategy}")
    sways = {name: np.ptp(payoffs.groupby(name).estimate.mean()) for name in study.over}
    least, most = min(sways, key=sways.__getitem__), max(sways, key=sways.__getitem__)
    said = f"a {study.strategy} " + _at_best(setup, ranked) + " if he "
    if sways[most] < _FAR_MORE * sways[least]:
        return said + _setting(best, study)
    return said + f"{_habit(study, most, getattr(best, most))}; {study.habits[least].topic} matters far less"


def study_finding(setup: Setup, study: Study, frame: pd.DataFrame) -> Said:
    payoffs = payoffs_in(setup, frame)
    against = f"Against {players_of(study.against)}, "
    if len(study.over) > 1:
        return against + _best_habits(setup, study, payoffs) + "."
    ranked, rows = Ranked.of(payoffs, setup.payoff.sign), list(payoffs.itertuples())
    place = rows.index(ranked.first)
    if place == 0 or not ranked.is_ahead(rows[place], rows[-1]):  # the last setting is the simplest to tell
        place = len(rows) - 1
    gain = TableNumber.each(where(frame, metric="gain"))[place]
    doubt = gain.unclear_or_untold("which is no clear difference", "which could still be luck")
    first, other = (f"who {_setting(row, study)} " + TableNumber.of(row).gets() for row in (rows[0], rows[place]))
    return against + "a player " + other + ", and one " + first + ("" if gain.finding else ", " + doubt) + "."


def _study_figure(setup: Setup, study: Study, frame: pd.DataFrame) -> Figure:
    rows, unit = payoffs_in(setup, frame), payoff_unit(setup)
    table = estimate_table("Setting", [_setting(row, study) for row in rows.itertuples()], rows, unit)
    scale = f"The fair share is {fair_share(setup)}." if setup.payoff.is_wins else how_to_read(setup)
    note = f"One {study.strategy} against {study.against} players, in every seat in turn. {scale} {study.note}".strip()
    first, *rest = study.over
    if not rest:
        chart = charts.curves(rows, first, study.habits[first].axis, unit, line=fair_line(setup))
        return Figure(study.question, chart, table, note)
    grid = rows.pivot(index=first, columns=rest[0], values="estimate")
    grid = grid.rename(index="{:g}".format, columns="{:g}".format)
    chart = charts.heat_map(grid, study.habits[rest[0]].axis, study.habits[first].axis, unit)
    return Figure(study.question, chart, table, note, folded=True)


def how_to_play(setup: Setup, frames: Mapping[str, pd.DataFrame]) -> Section:
    studies = setup.game.studies
    figures = [_study_figure(setup, study, frames[study.name]) for study in studies]
    return Section("How to play it", [study_finding(setup, study, frames[study.name]) for study in studies], figures)


def _seats_by_size(rows: pd.DataFrame, verb: str) -> Figure:
    unit = Unit(f"{capital(verb)}: hands above or below the fair share", share=True, signed=True)
    edges = rows.assign(edge=rows.estimate - 1 / rows.players)
    chart = charts.heat_map(
        edges.pivot(index="players", columns="seat", values="edge"),
        "Seat, from 0 at the dealer's left",
        "Players",
        unit,
        0.0,
    )
    cells = []
    for row in rows.itertuples():
        exact = "" if pd.isna(row.exact) else f"{row.exact:.3%}"
        cells.append((row.players, ordinal(row.seat + 1), WIN.value(row), WIN.interval(row), exact))
    table = TextTable(["Players", "Seat", capital(verb), "95% interval", "Exact"], cells, text_columns=2)
    return Figure(f"Which seat {verb}", chart, table, folded=True)


def table_sizes(setup: Setup, frame: pd.DataFrame) -> Section:
    verbs = setup.game.seat_shares
    figures = [_seats_by_size(where(frame, metric=column), verb) for column, verb in verbs.items()]
    exact = frame.dropna(subset="exact")
    if len(exact):
        cells = [
            (f"the {ordinal(row.seat + 1)} player {verbs[row.metric]}", WIN.both(row), f"{row.exact:.3%}")
            for row in exact.itertuples()
        ]
        title = f"Exact chances for {exact.players.iloc[0]} players"
        figures.append(Figure(title, None, TextTable(["Event", "Simulated", "Exact"], cells)))
    return Section("By table size", figures=figures)


def ladder_finding(setup: Setup, frame: pd.DataFrame) -> Said:
    payoff, gain = (TableNumber.each(where(frame, metric=metric))[-1] for metric in (setup.payoff.metric, "gain"))
    verdict = gain.unclear_or_untold("shows no clear gain", "was tried in too few hands to tell what it gains")
    if gain.finding:
        verdict = gain.direction("pays", "does harm")
    if not setup.has_rivals:
        lead = ", and so gets " + gain.more_or_fewer() + f" than {setup.careful}" if gain.finding else ""
        return "Thinking far ahead " + verdict + f": {payoff.owner('search')} " + payoff.gets() + lead + "."
    among = f": among {setup.careful} players, {payoff.owner('search')} "
    return "Thinking far ahead " + verdict + among + payoff.gets() + payoff.with_fair_share() + "."


def ladder(setup: Setup, frame: pd.DataFrame) -> Section:
    rows, unit = payoffs_in(setup, frame), payoff_unit(setup)
    who = "A team of search players" if setup.has_teams else "One search player"
    table = f"{who} against {setup.careful} players" if setup.has_rivals else capital(played_by(setup, "search"))
    improves = "rises" if setup.payoff.sign > 0 else "falls"
    figure = Figure(
        f"{capital(setup.payoff.plural)} against the search budget",
        charts.curves(rows, "rollouts", "Rollouts a choice", unit, line=fair_line(setup), log=True),
        estimate_table("Rollouts", list(rows.rollouts), rows, unit),
        f"{table}. A curve that still {improves} means that the game keeps rewarding thought.",
    )
    return Section("The skill ladder", figures=[figure])
