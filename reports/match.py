"""The report on whole matches."""

import math

from simcards.analyses.results import Results
from simcards.reports import charts
from simcards.reports.common import one, page, table_of, where
from simcards.reports.figures import COUNT, WIN, Unit, fair_share
from simcards.reports.page import Figure, Page, Section, dot_figure, estimate_table

MATCH_WINS = Unit("Matches won", share=True)


def _horizon(results: Results) -> tuple[str, Figure]:
    curve, needed = results.tables["horizon"], one(results.tables["nine_in_ten"])
    if math.isinf(needed.estimate):
        last = curve.iloc[-1]
        finding = (
            f"Even {last.rounds:,} hands are too few for {needed.strategy} to win nine matches in ten: "
            f"it wins {WIN.both(last)}."
        )
    else:
        high = "more" if math.isinf(needed.high) else f"{needed.high:,.0f}"
        finding = (
            f"It takes {needed.estimate:,.0f} hand{'s' * (needed.estimate > 1)} ({needed.low:,.0f} to {high}) until "
            f"{needed.strategy} wins nine matches in ten."
        )
    figure = Figure(
        f"Matches won by {needed.strategy}, by their length",
        charts.curves(curve, "rounds", "Hands in a match", MATCH_WINS, line=0.9, log=True),
        estimate_table("Hands", list(curve.rounds), curve, MATCH_WINS),
        "The dashed line is nine in ten.",
        folded=True,
    )
    return finding, figure


def build(results: Results) -> Page:
    frame, facts, scoring, players = results.tables["match"], results.facts, results.game.scoring, results.rules.players
    wins, scores, lengths = where(frame, metric="win"), where(frame, metric="score"), results.tables["match_lengths"]
    goal = f"to {facts['to']:,} {scoring.unit}" if facts["to"] else f"of {facts['rounds']:,} hands"
    findings, figures = [], []
    if facts["to"]:
        findings.append(f"A match {goal} lasts {COUNT.both(one(frame, metric='rounds'), 'hands')} on average.")
        table = estimate_table("Length", ["mean"], where(frame, metric="rounds"), Unit("Hands"))
        figures.append(
            Figure(
                "The lengths of matches",
                charts.histogram(lengths.rounds, lengths.matches, "Hands in a match", "Matches", {}),
                table,
            )
        )
    winning = dot_figure(
        "Match wins, for each player",
        "Strategy",
        list(wins.strategy),
        wins,
        MATCH_WINS,
        line=1 / players,
        note="The dashed line is the fair share.",
    )
    figures += [
        winning,
        dot_figure("The final score", "Strategy", list(scores.strategy), scores, Unit(scoring.unit.capitalize())),
    ]
    if facts["better"]:
        clear = "" if one(frame, strategy=facts["better"], metric="edge").finding else " That is no clear lead."
        best = WIN.both(one(wins, strategy=facts["better"]))
        findings.append(
            f"A {facts['better']} player wins {best} of matches {goal}, "
            f"where the fair share is {fair_share(players)}.{clear}"
        )
        finding, figure = _horizon(results)
        findings.append(finding)
        figures.append(figure)
    else:
        findings.append(
            f"All play alike, so each wins {fair_share(players)} of matches {goal}, "
            "and there is no better player to wait for."
        )
    methods = [
        f"The deal passes left, and the {'fewest' if scoring.fewest_wins else 'most'} {scoring.unit} win; "
        "a tie is shared. Each match is played once with every first dealer."
    ]
    return page(
        results,
        "Who wins a whole match?",
        findings,
        [Section("The matches", figures=figures)],
        methods=methods,
        summary=winning.table,
        scope=f"{facts['matches']:,} matches, {table_of(results)}",
    )
