"""What all reports share."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from simcards.analyses.results import Results
from simcards.reports.figures import units_of
from simcards.reports.page import Page, Section, Table
from simcards.sim.words import listed

STARS = (
    "A filled dot, or a * in a table, marks a finding: "
    "a difference that survives the correction for the number of comparisons."
)


def where(frame: pd.DataFrame, **values: Any) -> pd.DataFrame:
    for column, value in values.items():
        frame = frame[frame[column] == value]
    return frame


def one(frame: pd.DataFrame, **values: Any) -> Any:
    """The first such row, with plain Python values."""
    return next(where(frame, **values).itertuples())


def table_of(results: Results) -> str:
    """Who plays, in words."""
    return f"{results.labels[0]} players" if len(set(results.labels)) == 1 else f"a table of {listed(results.labels)}"


def _assumptions(results: Results, methods: Sequence[str], glossary: bool) -> Section:
    game, rules = results.game, results.rules
    assumed = [
        *(f"{sentence} These rates are assumptions, not measurements." for sentence in game.assumptions(rules)),
        f"A hand that has not ended after {rules['play.max_turns']:,} turns is stopped and counted as capped.",
        "Seat 0 sits left of the dealer, and the dealer sits last. Every shuffle is perfect.",
    ]
    if game.reference:
        assumed.append(f"The players are simple programs, not people. The reference player is {game.reference}.")
    lists = {
        "The model": assumed,
        "The statistics": [
            *methods,
            "Intervals show the luck of the sample, not any error in the model. "
            "Hands on one deal count as one observation.",
            "A difference is called a finding only if it survives Holm's correction for all "
            "comparisons in this report.",
        ],
    }
    if glossary:
        lists["The metrics"] = [f"{unit.label}: {unit.meaning}." for unit in units_of(game).values()]
    return Section("Assumptions", lists=lists)


def rules_played(results: Results) -> Section:
    rules = results.rules
    return Section(
        "The rules played", [rules.description] if rules.description else [], lists=results.game.describe(rules)
    )


def page(
    results: Results,
    question: str,
    findings: list[str],
    sections: list[Section],
    *,
    methods: Sequence[str] = (),
    summary: Table | None = None,
    scope: str = "",
    glossary: bool = False,
    rules_first: bool = False,
) -> Page:
    rules, facts = results.rules, results.facts
    changed = f", with {', '.join(facts['settings'])}" if facts.get("settings") else ""
    subtitle = " · ".join(
        filter(None, [f"{rules.name}{changed}", f"{rules.players} players", scope, f"seed {results.seed}"])
    )
    body = [rules_played(results), *sections] if rules_first else [*sections, rules_played(results)]
    body.append(_assumptions(results, methods, glossary))
    if facts.get("command_line"):
        body.append(
            Section(
                "Reproduce it",
                commands={"The same command gives the same numbers on any machine:": facts["command_line"]},
            )
        )
    return Page(
        question,
        rules.title,
        subtitle,
        findings,
        [part for part in body if part.text or part.figures or part.lists or part.commands],
        summary,
    )
