"""The findings and charts of `advise`."""

from dataclasses import replace
from typing import Any

import pandas as pd

from simcards.analyses.advise.any_game import LEAD
from simcards.analyses.advise.move_lines import adviser_for
from simcards.analyses.advise.question import RankedMoves
from simcards.analyses.answers import Setup
from simcards.reports.claims.findings import Findings, Stalls
from simcards.reports.claims.meanings import fitted
from simcards.reports.claims.number import TableNumber
from simcards.reports.claims.ranking import Ranked
from simcards.reports.claims.said import Said, given, in_a_list
from simcards.reports.common import page, where
from simcards.reports.page import DrawnPosition, Figure, Page, Section, dot_figure, estimate_table
from simcards.reports.text.card_looks import card_look
from simcards.reports.text.number_format import Unit, gain_unit, payoff_unit
from simcards.sim.engine.telling import player_name, with_players_named
from simcards.sim.support.words import capital, listed, tally, uncapital

_CHANCE = Unit("Chance to win", share=True)
_MOST_ALTERNATIVES = 2
_MOST_CHARTED = 30


def _whole_move(setup: Setup, answer: RankedMoves, row: Any) -> str:
    """`play the 8♠ and name hearts, then play the 4♥`."""
    said, *later = answer.lines_in_words[row.line]
    for step in later:
        is_a_new_move = step.startswith(adviser_for(setup.rules).new_moves)
        said += f", then {step.removeprefix('play ')}" if is_a_new_move else f" and {step}"
    return said if answer.seat is None else with_players_named(said, setup.players)


def _ranked(answer: RankedMoves) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The worth of each option, best first, and the regrets of all but the best."""
    options = answer.options
    return options[options.metric != "regret"], where(options, metric="regret").iloc[1:]


def _you_get(setup: Setup, row: Any, before: Said | str, beside: TableNumber | None = None) -> Said:
    """`you win about 41 hands in 100`."""
    worth, who = TableNumber.of(row), "your team" if setup.has_teams else "you"
    if row.metric == LEAD:
        verb, others = ("ends" if setup.has_teams else "end"), "the others" if setup.players > 2 else "the other"
        side = "ahead of" if worth.estimate >= 0 else "behind"
        return f"{who} {verb} " + before + " " + worth.size(beside) + f" {side} {others}"
    verb = worth.verb if setup.has_teams else worth.verb.removesuffix("s")
    return f"{who} {verb} " + before + " " + worth.after_its_verb(beside)


def _findings(setup: Setup, answer: RankedMoves) -> Findings:
    worths, regrets = _ranked(answer)
    best, *others = worths.itertuples()
    move, its_worth = _whole_move(setup, answer, best), TableNumber.of(best)
    asked = [given(f"{capital(move)}." if others else f"You have only one move: {move}.")]
    if best.line in answer.going_out:
        asked.append(Said(adviser_for(setup.rules).finishes))
    asked.append("After that " + _you_get(setup, best, "about") + ".")
    by_regret = list(zip(others, TableNumber.each(regrets), strict=True))
    close = [regret.unclear(_whole_move(setup, answer, row)) for row, regret in by_regret if not regret.finding]
    if close:
        is_open = any(regret.is_hardly_measured for _, regret in by_regret if not regret.finding)
        lead = "These deals are too few to tell that from the choice to " if is_open else "It is not clearly worse to "
        asked.append(lead + in_a_list(close[:_MOST_ALTERNATIVES], "or to") + ".")

    def instead(row: Any, regret: TableNumber) -> Said:
        is_plainly_less = setup.payoff.sign > 0 and row.estimate >= 0 and its_worth.estimate > 0
        return _you_get(setup, row, regret.direction("only" if is_plainly_less else "about", "even"), its_worth)

    further, worse = [], [(row, regret) for row, regret in by_regret if regret.finding]
    for row, regret in worse[:1]:
        further.append("If you " + given(_whole_move(setup, answer, row)) + " instead, " + instead(row, regret) + ".")
    for row, regret in worse[1:][-1:]:
        from_the_worst = Ranked.of(worths, -1 if row.metric == LEAD else -setup.payoff.sign)
        is_worst = from_the_worst.has_clear_first and from_the_worst.first.line == row.line
        which = "The " + from_the_worst.first_is("costliest") if is_worst else Said("A costly")
        further.append(
            which + " mistake is to " + given(_whole_move(setup, answer, row)) + ": " + instead(row, regret) + "."
        )
    return Findings(asked, further, Stalls.of(answer.stalls, lambda row: "after that move"))


def _position(setup: Setup, answer: RankedMoves) -> Section:
    cards = {place: [card_look(setup.rules, face) for face in faces] for place, faces in answer.cards.items()}
    moves = ", ".join(map(setup.rules.cards.spoken, answer.moves))
    text = [answer.position, with_players_named(f"The moves so far: {moves}.", setup.players) if moves else ""]
    title = (
        "What you see"
        if answer.seat is None or setup.players == 1
        else f"You are {player_name(answer.seat, setup.players)}"
    )
    return Section("The position", positions=[DrawnPosition(title, cards, text)] if cards or any(text) else [])


def _figures(setup: Setup, answer: RankedMoves) -> list[Figure]:
    worths, regrets = (rows.iloc[:_MOST_CHARTED] for rows in _ranked(answer))
    whose = "Your team's" if setup.has_teams else "Your"
    unit, what = (_CHANCE, "chance") if setup.payoff.is_wins else (payoff_unit(setup), setup.payoff.plural)
    if worths.metric.iloc[0] == LEAD:
        unit, what = Unit(f"Lead on the others, in {setup.payoff.plural}"), "lead"
    moves = [_whole_move(setup, answer, row) for row in worths.itertuples()]
    figures = [dot_figure(f"{whose} {what} after each move", "Move", moves, worths, unit, stress=0, name="advice")]
    if len(regrets):
        regret = replace(gain_unit(setup), label="The first is ahead by")
        table = estimate_table(
            "Move", [_whole_move(setup, answer, row) for row in regrets.itertuples()], regrets, regret
        )
        note = "All moves are played on the same deals, so these gaps are surer than the figures themselves."
        figures.append(Figure("Each move against the first", None, table, note))
    return figures


def _notes(setup: Setup, answer: RankedMoves) -> list[str]:
    reference, notes = setup.labels[0], []
    if answer.unnamed:
        places = listed(map(uncapital, answer.unnamed))
        notes.append(f"You would see more cards than you have named ({places}). Those are dealt at random here.")
    notes.append(f"The figures assume that after this move everybody plays like {reference}.")
    if answer.at_random == 1:
        notes.append(f"The others' moves are too unlike those of {reference} to tell more than that they were legal.")
    elif answer.at_random:
        notes.append(
            f"Too few deals explain all of the others' moves as those of {reference}. So they are taken to make "
            f"{answer.at_random:.0%} of their moves at random."
        )
    if answer.unseen_at_random:
        notes.append(
            f"{capital(reference)} would not have made the moves that you did not see, so some are taken as random."
        )
    if answer.seat is not None and setup.rules.in_matches:
        notes.append("This is taken to be the first hand of a match.")
    return notes


def build(setup: Setup, answer: RankedMoves) -> Page:
    setup, reference = fitted(setup, answer), setup.labels[0]
    figures = _figures(setup, answer)
    weighted = " They fit the moves so far, and count by how likely they make those of the others." * bool(answer.moves)
    method = (
        f"The unseen cards are dealt at random, {tally(answer.deals, 'time')}.{weighted} "
        f"After the move everyone plays as {reference} does, you included."
    )
    return page(
        setup,
        "What should I play?",
        _findings(setup, answer),
        [_position(setup, answer), Section("All your moves", figures=figures)],
        methods=[method],
        summary=figures[0].table,
        notes=[*([answer.position] if answer.seat is None else []), *_notes(setup, answer)],
        players=[reference],
    )
