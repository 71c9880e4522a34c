"""The findings and charts of `run`. `compare` builds on its parts."""

from dataclasses import replace

import pandas as pd

from simcards.analyses.answers import Setup
from simcards.analyses.overview import Overview
from simcards.reports import charts
from simcards.reports.claims.meanings import fitted
from simcards.reports.claims.said import given
from simcards.reports.common import number_in, one, page, payoff_figure, payoffs_in, where
from simcards.reports.page import Figure, Page, Section, TextTable, dot_figure, estimate_table, mark, marked_table
from simcards.reports.sections import overview
from simcards.reports.text.naming import seat_label, side_label, strategy_name
from simcards.reports.text.number_format import COUNT, FAIR_LINE, Unit, how_to_read, units_of
from simcards.sim.engine.columns import MATCH_WIN
from simcards.sim.engine.payoff import LOSS, POINTS
from simcards.sim.support.errors import option
from simcards.sim.support.words import capital, listed, tally

_PLACE = Unit("Mean place")
_SHARE = Unit("Share", share=True)
_FROM_DEALER = "The deal moves on after each hand, so the figures of a single hand go by the places from its dealer."


def _strategies_figure(setup: Setup, answer: Overview) -> Figure:
    """With teams, the stored table pools a strategy's seats on both sides, so the chart is of the teams."""
    rows = overview.side_payoffs(setup, answer) if setup.has_teams else payoffs_in(setup, answer.strategy_wins)
    at_this_table = f"{capital(setup.payoff.plural)} at this table"
    title, labels = f"{at_this_table}, for each seat held", list(rows.strategy)
    if setup.has_teams:
        title = f"{at_this_table}, by who plays together"
        labels = [listed(dict.fromkeys(setup.labels[side :: setup.rules.sides])) for side in rows.seat]
    names = list(map(strategy_name, labels))
    return payoff_figure(setup, title, "Strategy", names, rows, "strategy_wins")


def _side_labels(setup: Setup, rows: pd.DataFrame) -> list[str]:
    return [side_label(setup, row.seat, overview.is_from_dealer(row)) for row in rows.itertuples()]


def _points_figure(setup: Setup, answer: Overview) -> Figure:
    side, scoring = "team" if setup.has_teams else "seat", setup.rules.scoring
    rows = overview.side_rows(setup, answer, POINTS)
    unit, note = Unit(f"Mean {scoring.unit}"), f"{'Fewer' if scoring.fewest_wins else 'More'} are better."
    title = f"What each {side} scores"
    return dot_figure(title, capital(side), _side_labels(setup, rows), rows, unit, note=note, name="scores")


def _share_figure(setup: Setup, answer: Overview, column: str, verb: str) -> Figure:
    side, rows = "team" if setup.has_teams else "seat", overview.side_rows(setup, answer, column)
    labels, unit = _side_labels(setup, rows), Unit(capital(verb), share=True)
    line, note = (None, how_to_read(setup)) if column == LOSS else (1 / setup.rules.sides, FAIR_LINE)
    name = "seat_wins" if column == "win" else f"seat_{column}"
    figure = dot_figure(f"Which {side} {verb}", capital(side), labels, rows, unit, line=line, note=note, name=name)
    if column in answer.exact and figure.table:
        cells = [(*row, f"{chance:.3%}") for row, chance in zip(figure.table.rows, answer.exact[column], strict=True)]
        return replace(figure, table=TextTable([*figure.table.head, "Exact"], cells))
    return figure


def _places_figure(setup: Setup, rows: pd.DataFrame) -> Figure:
    labels = [seat_label(setup, row.seat, overview.is_from_dealer(row)) for row in rows.itertuples()]
    middle = (setup.players + 1) / 2
    best = f"The first to {setup.game.words.finish}" if setup.rules.scoring.places_by_finishing else "The best"
    note = f"{best} has place 1. The dashed line is the middle."
    return dot_figure("Where each seat finishes", "Seat", labels, rows, _PLACE, line=middle, note=note, name="places")


def _seat_figures(setup: Setup, answer: Overview) -> list[Figure]:
    """That of the aim comes first."""
    verbs = dict(setup.game.seat_shares)
    if setup.aim == "not losing":
        verbs = {LOSS: "loses", **({} if setup.game.shares_the_win(setup.rules) else verbs)}
    if setup.aim == "match":
        verbs = {MATCH_WIN: "wins the match", "win": "wins a hand"}
    figures = [_share_figure(setup, answer, column, verb) for column, verb in verbs.items()]
    if setup.payoff.is_points:
        figures.insert(0, _points_figure(setup, answer))
    elif answer.scores is not None:
        figures.append(_points_figure(setup, answer))
    if (places := overview.seat_rows(setup, answer, "place")) is not None:
        figures.append(_places_figure(setup, places))
    if answer.strategy_wins is not None:
        figures.append(_strategies_figure(setup, answer))
    return figures


def _outcome_labels(outcomes: pd.DataFrame) -> list[str]:
    return [f"{row.outcome} ({tally(row.hands, 'hand')})" for row in outcomes.itertuples()]


def _scores_figure(setup: Setup, answer: Overview, counts: pd.DataFrame) -> Figure:
    unit, hands = setup.rules.scoring.unit, int(counts.hands.sum())
    spread = one(answer.spread)
    cells = [("The spread of a hand (standard deviation)", COUNT.value(spread), COUNT.interval(spread))]
    table = TextTable(["Figure", capital(unit), "95% interval"], cells)
    note = f"The chart has the first {tally(hands, 'hand')}." if hands < answer.hands else ""
    chart = charts.bars(counts.points, counts.hands, f"{capital(unit)} in a hand", "Hands")
    return Figure("How the scores fall", chart, table, note, name="scores")


def _result_figures(setup: Setup, answer: Overview) -> list[Figure]:
    """That of the aim comes first."""
    figures = []
    if len(where(answer.metrics, metric="win")):
        rows = answer.outcomes[(answer.outcomes.hands > 0) | (answer.outcomes.outcome == "won")]
        if setup.payoff.is_points:  # a tie loses no points
            rows = rows.assign(outcome=rows.outcome.replace("lost", "not won"))
        figures.append(dot_figure("How hands end", "Outcome", _outcome_labels(rows), rows, _SHARE, name="outcomes"))
    if answer.score_counts is not None:
        figures.insert(0 if setup.payoff.is_points else 1, _scores_figure(setup, answer, answer.score_counts))
    return figures


def who_wins(setup: Setup, answer: Overview) -> Section:
    if not setup.has_rivals:
        title = "What is scored" if setup.payoff.is_points else "How often it is won"
        return Section(title, figures=_result_figures(setup, answer))
    title = {"points": "Who scores", "not losing": "Who loses"}.get(setup.aim, "Who wins")
    is_from_dealer = overview.is_from_dealer(one(overview.side_rows(setup, answer, "win")))
    return Section(title, [_FROM_DEALER] if is_from_dealer else [], _seat_figures(setup, answer))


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
    marks: dict[str, float] = {}
    if (long := number_in(answer.metrics, metric="long_hand")).is_measured:
        marks = {
            f"median: {answer.median_turns:,}": answer.median_turns,
            f"19 in 20: {long.estimate:,.0f}": long.estimate,
        }
    histogram = Figure(
        "The lengths of hands",
        charts.histogram(lengths.turns, lengths.hands, "Turns", "Hands", marks),
        estimate_table("Outcome", _outcome_labels(outcomes), outcomes, _SHARE) if setup.has_rivals else None,
        f"The shortest hand took {tally(lengths.turns.iloc[0], 'turn')} and the longest {answer.longest_turns:,}. "
        "The chart leaves out at most the longest 0.2%.",
        name="lengths",
        is_idle=overview.has_one_length(answer),
    )
    section = Section("How long a hand lasts", figures=[histogram, numbers])
    if histogram.is_idle:
        section.text.append(given(f"Every hand took {tally(answer.longest_turns, 'turn')}."))
    return section


def hand_section(setup: Setup, answer: Overview) -> Section:
    if not setup.commands.replay_line:
        return Section("A typical hand")
    replay = f"{setup.commands.replay_line} {option('hand')}"
    if answer.lengths.empty:
        return Section(
            "A typical hand", commands={"Watch a hand that does not end:": f"{replay} {answer.typical_hand}"}
        )
    commands = {"Step through a typical hand:": f"{replay} {answer.typical_hand} {option('html')}"}
    if not overview.has_one_length(answer):
        commands[f"Watch the longest, of {tally(answer.longest_turns, 'turn')}:"] = f"{replay} {answer.longest_hand}"
    return Section("A typical hand", commands=commands)


def _question(setup: Setup) -> str:
    if not setup.has_rivals:
        return "What does a hand bring?" if setup.payoff.is_points else "How often is it won?"
    who = "who wins the match" if setup.aim == "match" else "who wins it" if setup.payoff.is_wins else "who does best"
    return f"How long is a hand, and {who}?"


def build(setup: Setup, answer: Overview) -> Page:
    setup = fitted(setup, answer)
    sections = [
        who_wins(setup, answer),
        length_section(setup, answer),
        hand_section(setup, answer),
    ]
    return page(
        setup,
        _question(setup),
        overview.findings(setup, answer),
        sections,
        summary=metrics_table(setup, answer),
        scope=tally(answer.hands, "hand"),
        players=setup.labels,
        glossary=True,
        rules_first=True,
    )
