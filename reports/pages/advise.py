"""The findings and charts of `advise`."""

from typing import Any

import pandas as pd

from simcards.analyses.advise.move_lines import adviser_for
from simcards.analyses.advise.question import RankedMoves
from simcards.analyses.answers import Setup
from simcards.reports.claims.findings import Findings, Stalls
from simcards.reports.claims.number import TableNumber
from simcards.reports.claims.ranking import LOWEST, Ranked
from simcards.reports.claims.said import Said, in_a_list
from simcards.reports.common import page, where
from simcards.reports.page import Page, Section, dot_figure
from simcards.reports.text.number_format import Unit
from simcards.sim.support.words import capital, tally

_CHANCE = Unit("Chance to win", share=True)
_MOST_ALTERNATIVES = 2


def _whole_move(setup: Setup, answer: RankedMoves, row: Any) -> str:
    """`play the 8♠ and name hearts, then play the 4♥`."""
    new_moves = adviser_for(setup.rules).new_moves
    said, *later = answer.lines_in_words[row.line]
    for step in later:
        said += f", then {step.removeprefix('play ')}" if step.startswith(new_moves) else f" and {step}"
    return said


def _ranked(answer: RankedMoves) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The wins of each option, best first, and the regrets of all but the best."""
    return where(answer.options, metric="win"), where(answer.options, metric="regret").iloc[1:]


def _findings(setup: Setup, answer: RankedMoves) -> Findings:
    wins, regrets = _ranked(answer)
    best, *others = wins.itertuples()
    move, chance = _whole_move(setup, answer, best), TableNumber.of(best)
    you_win = "your team wins" if setup.has_teams else "you win"
    asked = [Said(f"{capital(move)}." if others else f"You have only one move: {move}.")]
    if best.line in answer.going_out:
        asked.append(Said(adviser_for(setup.rules).finishes))
    asked.append(f"After that {you_win} about " + chance.size() + ".")
    by_regret = list(zip(others, TableNumber.each(regrets), strict=True))
    close = [regret.unclear(_whole_move(setup, answer, row)) for row, regret in by_regret if not regret.finding]
    if close:
        is_open = any(regret.is_hardly_measured for _, regret in by_regret if not regret.finding)
        lead = "These deals are too few to tell that from the choice to " if is_open else "It is not clearly worse to "
        asked.append(lead + in_a_list(close[:_MOST_ALTERNATIVES], "or to") + ".")
    further, worse = [], [(row, regret) for row, regret in by_regret if regret.finding]
    for row, regret in worse[:1]:
        instead = f"If you {_whole_move(setup, answer, row)} instead, {you_win} " + regret.direction("only", "even")
        further.append(instead + " " + TableNumber.of(row).size(beside=chance) + ".")
    for row, regret in worse[1:][-1:]:
        from_the_worst = Ranked.of(wins, LOWEST)
        is_worst = from_the_worst.has_clear_first and from_the_worst.first.line == row.line
        which = "The " + from_the_worst.first_is("costliest") if is_worst else Said("A costly")
        mistake = which + f" mistake is to {_whole_move(setup, answer, row)}: {you_win} "
        further.append(mistake + regret.direction("only", "even") + " " + TableNumber.of(row).size(beside=chance) + ".")
    return Findings(asked, further, Stalls.of(answer.stalls, lambda row: "after that move"))


def build(setup: Setup, answer: RankedMoves) -> Page:
    wins, _ = _ranked(answer)
    moves = [_whole_move(setup, answer, row) for row in wins.itertuples()]
    title = "Your team's chance after each move" if setup.has_teams else "Your chance after each move"
    figure = dot_figure(title, "Move", moves, wins, _CHANCE, stress=0, name="advice")
    reference = setup.labels[0]
    method = (
        f"The unseen cards are dealt at random, {tally(answer.deals, 'time')}. "
        f"After the move everyone plays as {reference} does, you included."
    )
    return page(
        setup,
        "What should I play?",
        _findings(setup, answer),
        [Section("All your moves", figures=[figure])],
        methods=[method],
        summary=figure.table,
        notes=[answer.position, f"The chances assume that after this move everybody plays like {reference}."],
        players=[reference],
    )
