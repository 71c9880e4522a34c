"""The report on one position."""

from simcards.analyses.results import Results
from simcards.reports.common import page
from simcards.reports.figures import GAIN, WIN, Unit
from simcards.reports.page import Page, Section, dot_figure
from simcards.sim.words import listed


def build(results: Results) -> Page:
    advice, regret = results.tables["advice"], results.tables.get("regret")
    best = advice.iloc[0]
    if regret is None:
        findings = [f"The only legal move is {best.move}. After it you win {WIN.both(best, 'of hands')}."]
    else:
        close, second = list(regret.move[~regret.finding]), regret.iloc[0]
        findings = [f"The best move is {best.move}: after it you win {WIN.both(best, 'of hands')}."]
        findings.append(
            f"It is not clearly better than {listed(close, 'or')}."
            if close
            else f"It beats the next best, {second.move}, by {GAIN.size(second)}."
        )
    figure = dot_figure(
        "Your chance after each move", "Move", list(advice.move), advice, Unit("Chance to win", share=True)
    )
    methods = [
        f"The unseen cards are dealt at random, {results.facts['deals']:,} times. "
        f"After the move everyone plays as {results.game.reference} does, you included."
    ]
    return page(
        results,
        "What should I play?",
        findings,
        [Section("The position", [results.facts["position"]], [figure])],
        methods=methods,
        summary=figure.table,
    )
