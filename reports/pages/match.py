"""The findings and charts of `match`."""

import math

import pandas as pd

from simcards.analyses.answers import Setup
from simcards.analyses.match.question import SURE, MatchOutcome
from simcards.reports import charts
from simcards.reports.common import of_team, one, page, team_size, time_note, where
from simcards.reports.page import FAIR_LINE, Figure, Page, Section, dot_figure, estimate_table
from simcards.reports.text import plain
from simcards.reports.text.naming import strategy_name, table_of, what_to_copy
from simcards.reports.text.number_format import Unit
from simcards.sim.support.words import capital, tally

MATCH_WINS = Unit("Matches won", share=True)
_LENGTHS = {"rounds": "hands", "minutes": "minutes"}


def _horizon_finding(name: str, curve: pd.DataFrame, nine_in_ten: pd.DataFrame) -> str:
    needed = one(nine_in_ten)
    if needed.low <= 1 and math.isinf(needed.high):
        return f"Play more hands to learn how long a match must be for {name} to win nine in ten."
    if math.isinf(needed.estimate):
        return f"Even {tally(curve.rounds.iloc[-1], 'hand')} are too few for {name} to win nine matches in ten."
    hands = f"about {plain.amount(needed, 'hand')}"
    if math.isinf(needed.high):
        hands = f"at least {plain.amount(plain.exactly(needed.low), 'hand')}"
    return f"For {name} to win nine matches in ten, a match would need {hands}."


def _who_wins(setup: Setup) -> str:
    scoring = setup.rules.scoring
    return f"the {'fewest' if scoring.fewest_wins else 'most'} {scoring.unit} win"


def _length_finding(setup: Setup, answer: MatchOutcome) -> str:
    lengths = [plain.duration(row) for row in where(answer.match, metric="minutes").itertuples()]
    if answer.to:
        lengths.append(plain.amount(one(answer.match, metric="rounds"), "hand"))
        match = f"A match to {tally(answer.to, setup.rules.scoring.unit.removesuffix('s'))}"
    else:
        match = f"A match of {tally(answer.rounds or 0, 'hand')}"
    lasts = f" lasts about {', or '.join(lengths)}," if lengths else " is played,"
    return f"{match}{lasts} and {_who_wins(setup)}."


def _findings(setup: Setup, answer: MatchOutcome) -> list[str]:
    length, fair = _length_finding(setup, answer), plain.fair(setup.rules.sides)
    has_teams = team_size(setup) > 1
    if not answer.better:
        each = "each team" if has_teams else "each"
        return [length, f"All play alike and the first deal goes round, so {each} wins {fair} matches in 100."]
    own_share = one(answer.match, strategy=answer.better, metric="win")
    wins = plain.share(of_team(setup, own_share), "match")
    name = strategy_name(answer.better)
    subject, in_a_sentence = (f"A team with {name}", f"a team with {name}") if has_teams else (name, name)
    lead = f"{subject} wins {wins}, where a fair share would be {fair}"
    if not one(answer.match, strategy=answer.better, metric="edge").finding:
        return [length, f"{lead}, but that could still be luck."]
    findings = [length, f"{lead}.", _horizon_finding(in_a_sentence, answer.horizon, answer.nine_in_ten)]
    return [*findings, what_to_copy(setup, answer.better)] if len(set(setup.labels)) > 1 else findings


def _lengths_figure(answer: MatchOutcome) -> Figure:
    lengths, means = answer.match_lengths, answer.match[answer.match.metric.isin(_LENGTHS)]
    return Figure(
        "The lengths of matches",
        charts.histogram(lengths.rounds, lengths.matches, "Hands in a match", "Matches", {}) if answer.to else None,
        estimate_table("A match in", [_LENGTHS[metric] for metric in means.metric], means, Unit("Mean")),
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
    scoring = setup.rules.scoring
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
    score, note = Unit(capital(scoring.unit)), f"{capital(_who_wins(setup))}."
    figures = [
        winning,
        dot_figure("The final score", "Strategy", labels, scores, score, note=note),
        _lengths_figure(answer),
    ]
    if answer.better:
        figures.append(_horizon_figure(answer.better, answer.horizon))
    method = (
        f"The deal passes left, and {_who_wins(setup)}; a tie is shared. Each match is played once with every first "
        "dealer. In its minutes, a capped hand counts as one of the usual length."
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
        scope=f"{tally(answer.matches, 'match')}, {table_of(setup)}",
        notes=[time_note(setup)],
        players=setup.labels,
    )
