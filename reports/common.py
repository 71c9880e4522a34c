"""What all pages share: picking rows, the standing notes and assumptions, and putting a page together."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from simcards.analyses.answers import Answer, Setup
from simcards.analyses.stats.estimates import ENOUGH_FOR_A_FIGURE
from simcards.reports.claims.findings import Findings
from simcards.reports.claims.number import TableNumber
from simcards.reports.claims.said import Said, given, joined
from simcards.reports.page import Figure, Page, Section, TextTable, dot_figure
from simcards.reports.text import plain
from simcards.reports.text.habits import how_they_play, is_trained_on_demand
from simcards.reports.text.naming import given_in_words
from simcards.reports.text.number_format import NOT_MEASURED, WIN, fair_line, payoff_unit, units_of
from simcards.sim.engine.columns import SITTING
from simcards.sim.support.words import capital, listed, several, tally

STARS = "A filled dot, or a * in a table, marks a difference that is too large to be luck."
_AT_ONE_TABLE = ("run", "match", "advise", "cards")
_BY_MATCHES = ("match", "luck")
_SEARCHING = ("chart", "tune", "design", "learn", "exploit")
_OF_TRAININGS = (
    "The player learnt is two networks that were trained apart, and that play every other {}. An interval leaves out "
    "the luck of a training, so a difference counts as clear only if it also holds for each of the two. Under other "
    "rules they train on for a moment, and keep the change if it clearly pays."
)


def where(frame: pd.DataFrame, **values: object) -> pd.DataFrame:
    for column, value in values.items():
        frame = frame[frame[column] == value]
    return frame


def one(frame: pd.DataFrame, **values: object) -> Any:
    """The first such row, with its columns as attributes and plain Python values in them."""
    return next(where(frame, **values).itertuples())


def number_in(frame: pd.DataFrame, **values: object) -> TableNumber:
    return TableNumber.of(one(frame, **values))


def length_in(rows: pd.DataFrame, metrics: Sequence[str] = ("minutes", "turns")) -> Said:
    """`6 minutes, or 49 turns`, from the metrics of one table."""
    lengths = [number for metric in metrics for number in TableNumber.each(where(rows, metric=metric))]
    return joined((length.size() for length in lengths if length.is_measured), ", or ")


def payoffs_in(setup: Setup, frame: pd.DataFrame, **values: object) -> pd.DataFrame:
    """The rows of what the players are after."""
    return where(frame, metric=setup.payoff.metric, **values)


def best_first(setup: Setup, payoffs: pd.DataFrame) -> pd.DataFrame:
    return payoffs.sort_values("estimate", ascending=setup.payoff.sign < 0)


def highest_first(rows: pd.DataFrame) -> pd.DataFrame:
    return rows.sort_values("estimate", ascending=False)


def largest_first(rows: pd.DataFrame) -> pd.DataFrame:
    """By size, whatever the sign."""
    return rows.loc[rows.estimate.abs().sort_values(ascending=False).index]


def payoff_figure(
    setup: Setup, title: str, head: str, labels: Sequence[object], rows: pd.DataFrame, name: str, note: str = ""
) -> Figure:
    return dot_figure(title, head, labels, rows, payoff_unit(setup), line=fair_line(setup), note=note, name=name)


def _aim_notes(setup: Setup) -> list[str]:
    payoff, scoring, notes = setup.payoff, setup.rules.scoring, []
    if setup.aim == "not losing":
        notes.append("To lose a hand is to take its last place, alone or with others.")
    if payoff.sign < 0:
        notes.append(f"Fewer {payoff.plural} are better, so a gain, an edge or a lead counts those that are saved.")
    if setup.aim == "match":
        notes.append(f"A match ends when somebody has {scoring.target:,} {scoring.unit}. Only finished ones count.")
    elif setup.command == "cards" and setup.rules.aim == "match":
        notes.append(f"The players are after the match, but a card is judged by the {payoff.plural} of its own hand.")
    if setup.commands.judged_by and setup.command == "advise":
        notes.append(f"The players are after the match, but a move is judged by the {payoff.plural} of its own hand.")
    elif setup.commands.judged_by and setup.command not in _BY_MATCHES:
        notes.append(f"This goes by {payoff.plural}. Run the command again, and it goes by the aim: {setup.rules.aim}.")
    return notes


def _trial(setup: Setup) -> str:
    """What counts as one piece of evidence."""
    if not setup.in_matches:
        return "hand"
    return "match" if setup.rules.scoring.target else "sitting"


def _following_notes(setup: Setup) -> list[str]:
    if not setup.in_matches or setup.command in (*_BY_MATCHES, "advise"):
        return []
    how = "as in a match" if setup.rules.scoring.target else f"in sittings of {SITTING} hands"
    seats = " Everybody keeps his seat, and the deal moves left." if setup.has_rivals else ""
    return [f"Hands follow each other, {how}, so a hand can depend on those before it.{seats}"]


def _given_notes(setup: Setup) -> list[str]:
    if not setup.rules.given:
        return []
    alone = " So each hand stands alone, as the first of a match." if setup.game.is_played_in_matches else ""
    return [f"All figures are for deals with these cards: {given_in_words(setup.rules)}. The rest is random.{alone}"]


def table_notes(setup: Setup) -> list[str]:
    """How to read payoffs where there are teams, handicaps, places or matches."""
    rules, game = setup.rules, setup.game
    notes = [*_given_notes(setup), *_following_notes(setup)]
    if setup.has_teams and not setup.has_rivals:
        notes.append("All play together, so the figures are those of the whole team.")
        if setup.command not in _AT_ONE_TABLE:
            notes.append("A strategy that is tried plays all seats.")
    elif setup.has_teams:
        split = "each win" if setup.payoff.is_wins else "them"
        whole = f"{capital(setup.payoff.plural)} here are those of whole teams."
        notes.append(f"{whole} Partners split {split} only in the data files.")
        if setup.command not in _AT_ONE_TABLE:
            notes.append("A strategy that is tried against others plays all seats of one team.")
    if rules.handicaps:
        handicaps = listed(map(rules.in_words, rules.handicaps))
        whose = "each player keeps his as the deal moves on"
        if setup.command != "match":
            whose = "they belong to the seats, and strategies that are compared take each in turn"
        notes.append(f"There are handicaps, from the dealer's left: {handicaps}. Here {whose}.")
    notes += _aim_notes(setup)
    if rules.scoring.for_places and rules.scoring.places_by_finishing:
        notes.append(f"To win is to {game.words.finish} first. A hand's length runs on until only the loser is left.")
    return notes


def cautions(answer: Answer, already_said: float = 0.0) -> list[Said | str]:
    """The answer's notes, and how many hands its lengths leave out, if that is more than the page has said."""
    if not answer.most_capped > already_said:
        return list(answer.notes)
    share = given(plain.rare_share(plain.exactly(answer.most_capped)))
    capped = "With some of the rules tried, up to " + share + " never end, and the lengths leave such capped hands out."
    return [*answer.notes, capped]


def time_note(setup: Setup) -> str:
    turn, card = (setup.rules.number(key) for key in ("time.turn_seconds", "time.card_seconds"))
    seconds = [f"{amount:g} second{'' if amount == 1 else 's'}" for amount in (turn, card)]
    minutes = f"Minutes assume {seconds[0]} for a turn, and {seconds[1]} for each card moved."
    return f"A turn is {setup.game.words.turn}. {minutes}"


def _seating(setup: Setup) -> str:
    if not setup.has_rivals:
        return ""
    if setup.in_matches:
        return "The player in the last seat deals the first hand of a match, and the one in the first seat the next."
    return "The first seat is left of the dealer, who sits last. The stored tables count the seats from 0."


def _fewest_for_a_figure(setup: Setup) -> str:
    trials = several(_trial(setup)) if setup.in_matches else "deals"
    why = f"The hands of one {_trial(setup)} count as one piece of evidence. " if setup.in_matches else ""
    return f"{why}A figure that would rest on fewer than {ENOUGH_FOR_A_FIGURE} {trials} is given as “{NOT_MEASURED}”."


def _glossary(setup: Setup) -> list[str]:
    """A game for points may have no winner."""
    units = {name: unit for name, unit in units_of(setup).items() if name != "win" or not setup.payoff.is_points}
    return [f"{unit.label}: {unit.meaning}." for unit in units.values()]


def _assumptions(setup: Setup, methods: Sequence[str], glossary: bool, is_learnt: bool) -> Section:
    game, rules = setup.game, setup.rules
    assumed = [
        *(f"{sentence} These rates are assumptions, not measurements." for sentence in game.assumptions(rules)),
        f"A hand that has not ended after {tally(rules.count('play.max_turns'), 'turn')} is stopped, as capped.",
        f"{time_note(setup)} {game.words.moved} The keys time.turn_seconds and time.card_seconds set those seconds.",
        f"{_seating(setup)} Every shuffle is perfect.".strip(),
    ]
    if game.reference:
        careful = f" The careful player is {setup.careful}." if setup.careful else ""
        assumed.append(f"The players are simple programs, not people.{careful}")
    statistics = [
        *methods,
        "A 95% interval, in a table or as the whiskers of a dot, is the range in which the true figure very likely "
        "lies. It shows the luck of the sample, not any error in the model.",
        _fewest_for_a_figure(setup),
        "A difference counts as clear only if it survives Holm's correction for all comparisons in this report.",
        *([_OF_TRAININGS.format(_trial(setup))] if is_learnt else []),
        "One figure counts as the highest or the lowest only if its interval is clear of the next one's, "
        "once both are widened for the number of figures that are ranked.",
    ]
    lists: dict[str, Sequence[Said | str]] = {"The model": assumed, "The statistics": statistics}
    if glossary:
        lists["The metrics"] = _glossary(setup)
    return Section("Assumptions", lists=lists)


def _terms(setup: Setup, has_several_sizes: bool) -> list[str]:
    has_skill = setup.careful and setup.command != "run"
    careful = f"“Careful play” is that of {setup.careful}. It is set against random play on the same deals."
    largest = replace(setup.rules, players=setup.game.seats[-1]) if has_several_sizes else setup.rules
    if largest.has_rivals:
        careful = f"“A careful player” plays like {setup.careful}, against others who play at random."
    return [time_note(setup), *([careful] if has_skill else [])]


def _rules_played(setup: Setup, title: str) -> Section:
    rules = setup.rules
    text: list[Said | str] = [rules.description] if rules.description else []
    return Section(title, text, lists=dict(setup.game.describe(rules)))


def _python_finding(setup: Setup, players: Sequence[str]) -> list[Said]:
    obstacles = setup.commands.obstacles
    if not obstacles or not {*players, *setup.labels} <= {"random"}:
        return []
    lines = given("; ".join(dict.fromkeys(obstacle.partition(": ")[0] for obstacle in obstacles)))
    return [
        "All play here is random, since the game runs in Python, which is too slow to train a player. Mend "
        + lines
        + "."
    ]


def _to_mend(setup: Setup) -> Section:
    obstacles = setup.commands.obstacles
    return Section("What keeps it in Python", lists={"These lines cannot be compiled": obstacles} if obstacles else {})


def _stalled_hands(findings: Findings) -> Section:
    cells = [(capital(place), WIN.value(row), WIN.interval(row)) for place, row in findings.stalls.rows]
    figure = Figure("Where hands stall most", None, TextTable(["Where", "Stalled", "95% interval"], cells))
    return Section("Stalled hands", figures=[figure] if cells else [])


def _subtitle(setup: Setup, scope: str, sizes: str) -> str:
    variant = setup.rules.name
    if setup.commands.settings:
        variant += f", with {', '.join(setup.commands.settings)}"
    is_usual = setup.aim == setup.game.aim == "winning" or setup.command in _BY_MATCHES
    aim = "" if is_usual else f"judged by {setup.payoff.plural}"
    table = f"{sizes} players" if sizes and sizes != "1" else tally(int(sizes or setup.players), "player")
    cards = f"given {given_in_words(setup.rules)}" if setup.rules.given else ""
    return " · ".join(filter(None, [variant, table, cards, scope, aim, f"seed {setup.seed}"]))


def _promise(setup: Setup, is_learnt: bool) -> str:
    if is_learnt and setup.command not in _SEARCHING:
        return (
            "On the same kind of machine, the same command gives the same numbers. Elsewhere it trains other players:"
        )
    if setup.command == "luck":
        return "With the same sheet, the same command gives the same numbers, but for the last digit of a chance:"
    if setup.command not in _SEARCHING:
        return "The same command gives the same numbers on any machine:"
    versions = [f"{name} {version}" for name, version in setup.commands.libraries.items()]
    return (
        f"With {listed(versions) or 'the same libraries'}, on the same kind of machine, the same command gives "
        "the same numbers. Elsewhere the search may take another path:"
    )


def page(
    setup: Setup,
    question: str,
    findings: Findings,
    sections: list[Section],
    *,
    methods: Sequence[str] = (),
    summary: TextTable | None = None,
    scope: str = "",
    sizes: str = "",
    glossary: bool = False,
    rules_first: bool = False,
    rules_title: str = "The rules played",
    advised: Section | None = None,
    notes: Sequence[Said | str] = (),
    players: Sequence[str] = (),
) -> Page:
    """Add to a report's own sections what every page has. Empty sections are left out.

    Each finding is one sentence, and those without room join the notes. `players` are the labels of the strategies
    that the page names. `sizes` are those of the table, if there are several. A page with a `glossary` gives lengths.
    Rules that are `advised` take the place of those that were given.
    """
    rules, summaries = advised or _rules_played(setup, rules_title), how_they_play(setup, players)
    is_learnt = any(is_trained_on_demand(setup, label) for label in players)
    body = [_to_mend(setup), *([rules, *sections] if rules_first else [*sections, rules])]
    body.append(_stalled_hands(findings))
    body.append(_assumptions(setup, methods, glossary, is_learnt))
    if line := setup.commands.command_line:
        body.append(Section("Reproduce it", commands={_promise(setup, is_learnt): line}))
    opening, further = findings.in_order()
    return Page(
        question,
        setup.rules.title,
        _subtitle(setup, scope, sizes),
        [*_python_finding(setup, players), *opening],
        [section for section in body if section != Section(section.title)],
        summary,
        notes=[*further, *notes, *table_notes(setup), *(_terms(setup, bool(sizes)) if glossary else [])],
        players=summaries,
    )
