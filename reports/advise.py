"""The report on one position."""

from itertools import pairwise

from simcards.analyses.advise import Advice
from simcards.analyses.answers import Setup
from simcards.reports.common import page
from simcards.reports.number_format import GAIN, WIN, Unit
from simcards.reports.page import Figure, Page, Section, TextTable, dot_figure
from simcards.sim.card_names import CardNames
from simcards.sim.words import capital, listed

_CHANCE = Unit("Chance to win", share=True)


def _in_words(steps: list[str]) -> str:
    """`Play 10♥, then 4♥`."""
    said = steps[:1]
    for before, step in pairwise(steps):
        said.append(step.removeprefix("play ") if before.startswith("play ") else step)
    return capital(", then ".join(said))


def _line_findings(answer: Advice, move: str) -> list[str]:
    steps = answer.lines_in_words.get(move, [])
    if move in answer.going_out:
        return [f"{_in_words(steps)}. That takes you out, unless you are fined or somebody stops you."]
    return [f"{_in_words(steps)}."] if len(steps) > 1 else []


def _findings(answer: Advice, cards: CardNames) -> list[str]:
    best, regret = answer.advice.iloc[0], answer.regret
    move = cards.spoken(best.move)
    wins = WIN.both(best, "of hands")
    line = _line_findings(answer, best.move)
    if regret is None:
        return [f"The only legal move is {move}. After it you win {wins}.", *line]
    second = regret.iloc[0]
    margin = f"It beats the next best, {cards.spoken(second.move)}, by {GAIN.size(second)}."
    if close := list(map(cards.spoken, regret.move[~regret.finding])):
        margin = f"It is not clearly better than {listed(close, 'or')}."
    return [f"The best move is {move}: after it you win {wins}.", *line, margin]


def build(setup: Setup, answer: Advice) -> Page:
    cards = setup.rules.cards
    moves = list(map(cards.spoken, answer.advice.move))
    figure = dot_figure("Your chance after each move", "Move", moves, answer.advice, _CHANCE, name="advice")
    figures = [figure]
    planned = "the move"
    if any(len(steps) > 1 for steps in answer.lines_in_words.values()):
        planned = "your line"
        cells = [(cards.spoken(move), _in_words(answer.lines_in_words[move])) for move in answer.advice.move]
        figures.append(Figure("How to go on", None, TextTable(["Move", "The best line found"], cells, text_columns=2)))
    method = (
        f"The unseen cards are dealt at random, {answer.deals:,} times. "
        f"After {planned} everyone plays as {setup.game.reference} does, you included."
    )
    section = Section("The position", [answer.position], figures)
    return page(
        setup, "What should I play?", _findings(answer, cards), [section], methods=[method], summary=figure.table
    )
