"""The findings and charts of `run`. `compare` builds on its parts."""

from dataclasses import replace

from simcards.analyses.answers import Setup
from simcards.analyses.overview import Overview
from simcards.reports import charts
from simcards.reports.common import one, page, where
from simcards.reports.page import (
    FAIR_LINE,
    Figure,
    Page,
    Section,
    TextTable,
    dot_figure,
    estimate_table,
    mark,
    marked_table,
)
from simcards.reports.sections import overview
from simcards.reports.text.naming import seat_label, side_label, strategy_name
from simcards.reports.text.number_format import Unit, units_of, wins_unit
from simcards.sim.support.errors import option
from simcards.sim.support.words import capital, listed, tally

_PLACE = Unit("Mean place")


def _with_exact(table: TextTable, exact: list[float]) -> TextTable:
    rows = [(*row, f"{chance:.3%}") for row, chance in zip(table.rows, exact, strict=True)]
    return TextTable([*table.head, "Exact"], rows)


def _strategies_figure(setup: Setup, answer: Overview) -> Figure:
    """With teams, the stored table pools a strategy's seats on both sides, so the chart is of the teams."""
    rows = overview.side_wins(setup, answer) if setup.has_teams else answer.strategy_wins
    assert rows is not None
    title, labels = "Wins at this table, for each seat held", list(rows.strategy)
    if setup.has_teams:
        title = "Wins at this table, by who plays together"
        labels = [listed(dict.fromkeys(setup.labels[side :: setup.rules.sides])) for side in rows.seat]
    names, fair = list(map(strategy_name, labels)), 1 / setup.rules.sides
    return dot_figure(title, "Strategy", names, rows, wins_unit(setup), line=fair, name="strategy_wins")


def seat_figures(setup: Setup, answer: Overview) -> list[Figure]:
    fair = 1 / setup.rules.sides
    side = "team" if setup.has_teams else "seat"
    figures = []
    for column, verb in setup.game.seat_shares.items():
        rows = overview.side_wins(setup, answer) if column == "win" else where(answer.seat_wins, metric=column)
        labels = [side_label(setup, seat) for seat in rows.seat]
        unit = Unit(capital(verb), share=True)
        figure = dot_figure(
            f"Which {side} {verb}",
            capital(side),
            labels,
            rows,
            unit,
            line=fair,
            note=FAIR_LINE,
            name="seat_wins" if column == "win" else f"seat_{column}",
        )
        if column in answer.exact and figure.table:
            figure = replace(figure, table=_with_exact(figure.table, answer.exact[column]))
        figures.append(figure)
    if (rows := answer.places) is not None:
        labels = [seat_label(setup, seat) for seat in rows.seat]
        middle = (setup.players + 1) / 2
        best = "The best" if setup.game.is_of_the_kit else f"The first to {setup.game.words.finish}"
        note = f"{best} has place 1. The dashed line is the middle."
        figures.append(
            dot_figure("Where each seat finishes", "Seat", labels, rows, _PLACE, line=middle, note=note, name="places")
        )
    if (rows := answer.scores) is not None:
        scoring, labels = setup.rules.scoring, [side_label(setup, seat) for seat in rows.seat]
        unit, note = Unit(f"Mean {scoring.unit}"), f"{'Fewer' if scoring.fewest_wins else 'More'} are better."
        figures.append(
            dot_figure(f"What each {side} scores", capital(side), labels, rows, unit, note=note, name="scores")
        )
    if answer.strategy_wins is not None:
        figures.append(_strategies_figure(setup, answer))
    return figures


def metrics_table(setup: Setup, answer: Overview) -> TextTable:
    units = units_of(setup)
    rows = []
    for row in answer.metrics.itertuples():
        unit = units[row.metric]
        rows.append((unit.label, unit.value(row) + mark(row, unit), unit.interval(row)))
    return marked_table(["Metric", "Estimate", "95% interval"], rows)


def length_section(setup: Setup, answer: Overview) -> Section:
    lengths, outcomes = answer.lengths, answer.outcomes
    numbers = Figure("The game in numbers", None, metrics_table(setup, answer))
    if lengths.empty:
        return Section("How long a hand lasts", ["No hand ended."], [numbers])
    long = one(answer.metrics, metric="long_hand").estimate
    marks = {f"median: {answer.median_turns:,}": answer.median_turns, f"19 in 20: {long:,.0f}": long}
    labels = [f"{row.outcome} ({tally(row.hands, 'hand')})" for row in outcomes.itertuples()]
    histogram = Figure(
        "The lengths of hands",
        charts.histogram(lengths.turns, lengths.hands, "Turns", "Hands", marks),
        estimate_table("Outcome", labels, outcomes, Unit("Share", share=True)),
        f"The shortest hand took {tally(lengths.turns.iloc[0], 'turn')} and the longest {answer.longest_turns:,}. "
        "The chart leaves out at most the longest 0.2%.",
        name="lengths",
    )
    return Section("How long a hand lasts", figures=[histogram, numbers])


def hand_section(setup: Setup, answer: Overview) -> Section:
    if not setup.commands.replay_line:
        return Section("A typical hand")
    replay = f"{setup.commands.replay_line} {option('hand')}"
    if answer.lengths.empty:
        return Section(
            "A typical hand", commands={"Watch a hand that does not end:": f"{replay} {answer.typical_hand}"}
        )
    commands = {
        "Step through a hand of typical length:": f"{replay} {answer.typical_hand} {option('html')}",
        f"Watch the longest, of {tally(answer.longest_turns, 'turn')}:": f"{replay} {answer.longest_hand}",
    }
    return Section("A typical hand", commands=commands)


def build(setup: Setup, answer: Overview) -> Page:
    sections = [
        Section("Who wins", figures=seat_figures(setup, answer)),
        length_section(setup, answer),
        hand_section(setup, answer),
    ]
    return page(
        setup,
        "How long is a hand, and who wins it?",
        overview.findings(setup, answer),
        sections,
        summary=metrics_table(setup, answer),
        scope=tally(answer.hands, "hand"),
        players=setup.labels,
        glossary=True,
        rules_first=True,
    )
