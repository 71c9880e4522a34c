"""The findings and charts of `match`."""

import math

import pandas as pd

from simcards.analyses.answers import Setup
from simcards.analyses.match.question import SURE, MatchOutcome, side_labels
from simcards.reports import charts
from simcards.reports.claims.findings import Findings, Stalls
from simcards.reports.claims.number import TableNumber
from simcards.reports.claims.ranking import Ranked
from simcards.reports.claims.said import Said, given
from simcards.reports.common import length_in, number_in, page, time_note, where
from simcards.reports.page import Figure, Page, Section, dot_figure, estimate_table
from simcards.reports.pages import evening
from simcards.reports.pages.evening import side_name
from simcards.reports.text.naming import players_of, table_of
from simcards.reports.text.number_format import FAIR_LINE, Unit
from simcards.sim.support.words import capital, tally

MATCH_WINS = Unit("Matches won", share=True)
_LENGTHS = {"rounds": "hands", "minutes": "minutes"}


def _sides(answer: MatchOutcome) -> pd.DataFrame:
    """The rows of each kind of team, or of each strategy."""
    return answer.match if answer.teams is None else answer.teams


def _horizon_finding(who: str, curve: pd.DataFrame, nine_in_ten: pd.DataFrame) -> Said:
    needed = number_in(nine_in_ten)
    if needed.low <= 1 and math.isinf(needed.high):
        return Said(f"Play more hands to learn how long a match must be for {who} to win nine in ten.")
    if math.isinf(needed.estimate):
        longest = given(tally(curve.rounds.iloc[-1], "hand"))
        return "Even " + longest + f" may be too few for {who} to win nine matches in ten."
    hands = "about " + needed.size() + (", and perhaps far more" if math.isinf(needed.high) else "")
    return f"For {who} to win nine matches in ten, a match would need " + hands + "."


def _who_wins(setup: Setup) -> str:
    scoring = setup.rules.scoring
    return f"the {'fewest' if scoring.fewest_wins else 'most'} {scoring.unit} win"


def _length_finding(setup: Setup, answer: MatchOutcome) -> Said:
    metrics = ("minutes", "rounds") if answer.to else ("minutes",)
    length = length_in(answer.match, metrics)
    match = given(f"A match of {tally(answer.rounds or 0, 'hand')}")
    if answer.to:
        match = given(f"A match to {tally(answer.to, setup.rules.scoring.unit.removesuffix('s'))}")
    lasts = " lasts about " + length if length.text else " is played"
    return match + lasts + (f", and {_who_wins(setup)}." if setup.rules.has_rivals else ".")


def _one_and_all(setup: Setup, label: str) -> tuple[str, str]:
    """How to name one of the sides that have this label, and all of them together."""
    name = side_name(label)
    if side_labels(setup.rules, setup.labels).count(label) <= 1:
        return (f"The team of {name}", f"the team of {name}") if setup.has_teams else (name, name)
    if setup.has_teams:
        return f"Each team of {name}", f"the teams of {name} together"
    return f"Each {name} player", f"the {players_of(label)} together"


def _findings(setup: Setup, answer: MatchOutcome) -> Findings:
    length, stalls = _length_finding(setup, answer), Stalls.of(answer.stalls)
    rows = _sides(answer)
    ranked = Ranked.of(where(rows, metric="win"))
    if not ranked.rows:
        return Findings([length], stalls=stalls)
    label, wins = ranked.first.strategy, TableNumber.of(ranked.first)
    if not answer.better:
        each = "The teams play alike" if setup.has_teams else "All play alike"
        even = f"{each} and the first deal goes round, so each wins " + wins.fair() + given(" matches in 100") + "."
        return Findings([length, even], stalls=stalls)

    edge = number_in(rows, strategy=label, metric="edge")
    who, all_of_them = _one_and_all(setup, label)
    if not edge.finding:
        doubt = f"{who} wins " + wins.against_fair() + ", but " + edge.unclear("that could still be luck") + "."
        return Findings([doubt, length], stalls=stalls)
    verdict = f"{who} " + edge.direction("wins", "wins only") + " " + wins.against_fair(is_apart=True) + "."
    further = []
    if label == answer.better and answer.horizon is not None:
        further.append(_horizon_finding(all_of_them, answer.horizon, answer.nine_in_ten))
    return Findings([verdict, length], further, stalls)


def _side_figures(setup: Setup, answer: MatchOutcome) -> list[Figure]:
    wins, scores = (where(_sides(answer), metric=metric) for metric in ("win", "score"))
    if wins.empty:
        return []
    labels = list(map(side_name, wins.strategy))
    head, side = ("Team", "team") if setup.has_teams else ("Strategy", "player")
    title, fair = f"Match wins, for each {side}", 1 / setup.rules.sides
    score = Unit(f"{capital(setup.rules.scoring.unit)} of a {side if answer.partners_add_up else 'player'}")
    return [
        dot_figure(title, head, labels, wins, MATCH_WINS, line=fair, note=FAIR_LINE, name="match"),
        dot_figure("The mean final score", head, labels, scores, score, note=f"{capital(_who_wins(setup))}."),
    ]


def _lengths_figure(answer: MatchOutcome) -> Figure:
    lengths, means = answer.match_lengths, answer.match[answer.match.metric.isin(_LENGTHS)]
    assert lengths is not None
    return Figure(
        "The lengths of matches",
        charts.histogram(lengths.rounds, lengths.matches, "Hands in a match", "Matches", {}) if answer.to else None,
        estimate_table("A match in", [_LENGTHS[metric] for metric in means.metric], means, Unit("Mean")),
    )


def _horizon_figure(setup: Setup, better: str, curve: pd.DataFrame, is_to_a_score: bool) -> Figure:
    _, all_of_them = _one_and_all(setup, better)
    note = f"What {all_of_them} would win. The dashed line is nine in ten."
    if is_to_a_score:
        note += " These are other matches than those above, which end at a score, so the figures need not agree."
    return Figure(
        "If a match had a fixed number of hands",
        charts.curves(curve, "rounds", "Hands in a match", MATCH_WINS, line=SURE, log=True),
        estimate_table("Hands", list(curve.rounds), curve, MATCH_WINS),
        note,
        folded=True,
        name="horizon",
    )


def _method(setup: Setup, answer: MatchOutcome) -> str:
    method = "In the minutes of a match, a capped hand counts as one of the usual length."
    if setup.players > 1:
        winner = f", and {_who_wins(setup)}; a tie is shared" if setup.rules.has_rivals else ""
        method = f"The deal passes left{winner}. Each match is played once with every first dealer. {method}"
    if setup.rules.scoring.collected:
        method += " The winners of a hand share the points that the others hold."
    if not setup.rules.has_rivals and not setup.rules.scoring.by_seat:
        return method
    if setup.has_teams and answer.partners_add_up:
        method += " Partners add up their scores, so they reach the target together."
    elif setup.has_teams:
        method += " The match ends by one player's score, and is won by the partners' scores together."
    return method


def _aim_note(setup: Setup, answer: MatchOutcome) -> list[str]:
    if not setup.game.reference:
        return []
    if setup.rules.aim == "match":
        unaware = "" if answer.to else " They do not know that it ends after so many hands."
        return [f"The players are after the match, and can see the scores so far.{unaware}"]
    return [f"In each hand, the players' aim is {setup.rules.aim}."] if setup.rules.other_aim else []


def build(setup: Setup, answer: MatchOutcome) -> Page:
    if answer.evening is not None:
        return evening.build(setup, answer)
    figures = [*_side_figures(setup, answer), _lengths_figure(answer)]
    if answer.better and answer.horizon is not None:
        figures.append(_horizon_figure(setup, answer.better, answer.horizon, bool(answer.to)))
    return page(
        setup,
        "Who wins a whole match?" if setup.rules.has_rivals else "How long does a whole match last?",
        _findings(setup, answer),
        [Section("The matches", figures=figures)],
        methods=[_method(setup, answer)],
        summary=figures[0].table,
        scope=f"{tally(answer.matches, 'match')}, {table_of(setup)}",
        notes=[*_aim_note(setup, answer), time_note(setup)],
        players=setup.labels,
    )
