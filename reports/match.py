"""The report on whole matches."""

import math

import pandas as pd

from simcards.analyses.answers import Setup
from simcards.analyses.match import SURE, MatchOutcome
from simcards.reports import charts
from simcards.reports.common import one, page, table_of, where
from simcards.reports.number_format import COUNT, WIN, Unit, fair_share
from simcards.reports.page import FAIR_LINE, Figure, Page, Section, dot_figure, estimate_table

MATCH_WINS = Unit("Matches won", share=True)


def _horizon_finding(curve: pd.DataFrame, nine_in_ten: pd.DataFrame) -> str:
    needed = one(nine_in_ten)
    if math.isinf(needed.estimate):
        last = curve.iloc[-1]
        return (
            f"Even {last.rounds:,} hands are too few for {needed.strategy} to win nine matches in ten: "
            f"it wins {WIN.both(last)}."
        )
    hands = "hands" if needed.estimate > 1 else "hand"
    high = "more" if math.isinf(needed.high) else f"{needed.high:,.0f}"
    return (
        f"It takes {needed.estimate:,.0f} {hands} ({needed.low:,.0f} to {high}) until "
        f"{needed.strategy} wins nine matches in ten."
    )


def _findings(setup: Setup, answer: MatchOutcome) -> list[str]:
    fair = fair_share(setup.players)
    findings = []
    if answer.to:
        goal = f"to {answer.to:,} {setup.game.scoring.unit}"
        findings.append(f"A match {goal} lasts {COUNT.both(one(answer.match, metric='rounds'), 'hands')} on average.")
    else:
        goal = f"of {answer.rounds:,} hands"
    if not answer.better:
        alike = f"All play alike, so each wins {fair} of matches {goal}, and there is no better player to wait for."
        return [*findings, alike]
    wins = WIN.both(one(answer.match, strategy=answer.better, metric="win"))
    lead = f"A {answer.better} player wins {wins} of matches {goal}, where the fair share is {fair}."
    if not one(answer.match, strategy=answer.better, metric="edge").finding:
        lead += " That is no clear lead."
    return [*findings, lead, _horizon_finding(answer.horizon, answer.nine_in_ten)]


def _lengths_figure(answer: MatchOutcome) -> Figure:
    lengths = answer.match_lengths
    return Figure(
        "The lengths of matches",
        charts.histogram(lengths.rounds, lengths.matches, "Hands in a match", "Matches", {}),
        estimate_table("Length", ["mean"], where(answer.match, metric="rounds"), Unit("Hands")),
    )


def _horizon_figure(better: str, curve: pd.DataFrame) -> Figure:
    return Figure(
        f"Matches won by {better}, by their length",
        charts.curves(curve, "rounds", "Hands in a match", MATCH_WINS, line=SURE, log=True),
        estimate_table("Hands", list(curve.rounds), curve, MATCH_WINS),
        "The dashed line is nine in ten.",
        folded=True,
        name="horizon",
    )


def build(setup: Setup, answer: MatchOutcome) -> Page:
    scoring = setup.game.scoring_under(setup.rules)
    wins = where(answer.match, metric="win")
    scores = where(answer.match, metric="score")
    labels = list(wins.strategy)
    winning = dot_figure(
        "Match wins, for each player",
        "Strategy",
        labels,
        wins,
        MATCH_WINS,
        line=1 / setup.players,
        note=FAIR_LINE,
        name="match",
    )
    figures = [winning, dot_figure("The final score", "Strategy", labels, scores, Unit(scoring.unit.capitalize()))]
    if answer.to:
        figures.insert(0, _lengths_figure(answer))
    if answer.better:
        figures.append(_horizon_figure(answer.better, answer.horizon))
    method = (
        f"The deal passes left, and the {'fewest' if scoring.fewest_wins else 'most'} {scoring.unit} win; "
        "a tie is shared. Each match is played once with every first dealer."
    )
    if scoring.collected:
        method += " The winners of a hand share the points that the others hold."
    if setup.game.teams(setup.rules):
        method += " The match ends by one player's score, and is won by the partners' scores together."
    return page(
        setup,
        "Who wins a whole match?",
        _findings(setup, answer),
        [Section("The matches", figures=figures)],
        methods=[method],
        summary=winning.table,
        scope=f"{answer.matches:,} matches, {table_of(setup)}",
    )
