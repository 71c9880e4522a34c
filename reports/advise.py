"""The report on one position."""

from simcards.analyses.advise import Advice
from simcards.analyses.answers import Setup
from simcards.reports.common import page
from simcards.reports.number_format import GAIN, WIN, Unit
from simcards.reports.page import Page, Section, dot_figure
from simcards.sim.words import listed

_CHANCE = Unit("Chance to win", share=True)


def _findings(answer: Advice) -> list[str]:
    best, regret = answer.advice.iloc[0], answer.regret
    wins = WIN.both(best, "of hands")
    if regret is None:
        return [f"The only legal move is {best.move}. After it you win {wins}."]
    second = regret.iloc[0]
    margin = f"It beats the next best, {second.move}, by {GAIN.size(second)}."
    if close := list(regret.move[~regret.finding]):
        margin = f"It is not clearly better than {listed(close, 'or')}."
    return [f"The best move is {best.move}: after it you win {wins}.", margin]


def build(setup: Setup, answer: Advice) -> Page:
    figure = dot_figure("Your chance after each move", "Move", list(answer.advice.move), answer.advice, _CHANCE)
    method = (
        f"The unseen cards are dealt at random, {answer.deals:,} times. "
        f"After the move everyone plays as {setup.game.reference} does, you included."
    )
    section = Section("The position", [answer.position], [figure])
    return page(setup, "What should I play?", _findings(answer), [section], methods=[method], summary=figure.table)
