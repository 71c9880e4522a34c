"""What all reports share."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from simcards.analyses.answers import Answer, Setup
from simcards.reports.number_format import rough_share, units_of
from simcards.reports.page import Page, Section, TextTable
from simcards.sim.words import listed, number

CAPPED_LEFT_OUT = "Lengths, and all else that is counted by turns, leave such capped hands out."
STARS = (
    "A filled dot, or a * in a table, marks a finding: "
    "a difference that survives the correction for the number of comparisons."
)
_SEARCHING = ("tune", "design")  # folders of format 1 do not list their libraries


def where(frame: pd.DataFrame, **values: object) -> pd.DataFrame:
    for column, value in values.items():
        frame = frame[frame[column] == value]
    return frame


def one(frame: pd.DataFrame, **values: object) -> Any:
    """The first such row, with its columns as attributes and plain Python values in them."""
    return next(where(frame, **values).itertuples())


def highest_first(rows: pd.DataFrame) -> pd.DataFrame:
    return rows.sort_values("estimate", ascending=False)


def largest_first(rows: pd.DataFrame) -> pd.DataFrame:
    """By size, whatever the sign."""
    return rows.loc[rows.estimate.abs().sort_values(ascending=False).index]


def table_of(setup: Setup) -> str:
    """Who plays, in words."""
    return f"{setup.labels[0]} players" if len(set(setup.labels)) == 1 else f"a table of {listed(setup.labels)}"


def table_notes(setup: Setup) -> list[str]:
    """How to read wins where there are teams, handicaps or places."""
    rules, game = setup.rules, setup.game
    notes = []
    if game.teams(rules):
        size = rules.players // rules.sides
        notes.append(
            f"Partners split each win, so a team wins {'twice' if size == 2 else f'{number(size)} times'} as often as "
            "any figure for one player says. A strategy that is tried against others plays all seats of one team."
        )
    if rules.handicaps:
        handicaps = listed(game.name_setting(key, rules[key]) for key in rules.handicaps)
        whose = "each player keeps his as the deal moves on"
        if setup.command != "match":
            whose = "they belong to the seats, and strategies that are compared take each in turn"
        notes.append(f"There are handicaps, from the dealer's left: {handicaps}. Here {whose}.")
    if game.plays_for_places(rules):
        notes.append("To win is to go out first. A hand's length runs on until only the loser is left.")
    return notes


def cautions(answer: Answer, already_said: float = 0.0) -> list[str]:
    """The answer's notes, and how many hands its lengths leave out, if that is more than the page has said."""
    if not answer.most_capped or answer.most_capped <= already_said:
        return answer.notes
    capped = f"In the games compared here, up to {rough_share(answer.most_capped)} of hands reached the turn cap."
    return [*answer.notes, capped if already_said else f"{capped} {CAPPED_LEFT_OUT}"]


def _assumptions(setup: Setup, methods: Sequence[str], glossary: bool) -> Section:
    game, rules = setup.game, setup.rules
    assumed = [
        *(f"{sentence} These rates are assumptions, not measurements." for sentence in game.assumptions(rules)),
        f"A hand that has not ended after {rules['play.max_turns']:,} turns is stopped and counted as capped.",
        "Seat 0 sits left of the dealer, and the dealer sits last. Every shuffle is perfect.",
    ]
    if game.reference:
        assumed.append(f"The players are simple programs, not people. The reference player is {game.reference}.")
    statistics = [
        *methods,
        "Intervals show the luck of the sample, not any error in the model. "
        "Hands on one deal count as one observation.",
        "A difference is called a finding only if it survives Holm's correction for all comparisons in this report.",
    ]
    lists = {"The model": assumed, "The statistics": statistics}
    if glossary:
        lists["The metrics"] = [f"{unit.label}: {unit.meaning}." for unit in units_of(setup).values()]
    return Section("Assumptions", lists=lists)


def _rules_played(setup: Setup) -> Section:
    rules = setup.rules
    text = [rules.description] if rules.description else []
    return Section("The rules played", text, lists=setup.game.describe(rules))


def _subtitle(setup: Setup, scope: str, sizes: str) -> str:
    variant = setup.rules.name
    if setup.commands.settings:
        variant += f", with {', '.join(setup.commands.settings)}"
    return " · ".join(filter(None, [variant, f"{sizes or setup.players} players", scope, f"seed {setup.seed}"]))


def _promise(setup: Setup) -> str:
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
    findings: list[str],
    sections: list[Section],
    *,
    methods: Sequence[str] = (),
    summary: TextTable | None = None,
    scope: str = "",
    sizes: str = "",
    glossary: bool = False,
    rules_first: bool = False,
) -> Page:
    """Add to a report's own sections what every page has. Empty sections are left out.

    `sizes` are those of the table, if there are several.
    """
    body = [_rules_played(setup), *sections] if rules_first else [*sections, _rules_played(setup)]
    body.append(_assumptions(setup, methods, glossary))
    if line := setup.commands.command_line:
        body.append(Section("Reproduce it", commands={_promise(setup): line}))
    filled = [section for section in body if section.text or section.figures or section.lists or section.commands]
    return Page(
        question, setup.rules.title, _subtitle(setup, scope, sizes), findings + table_notes(setup), filled, summary
    )
