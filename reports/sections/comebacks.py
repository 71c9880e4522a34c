"""The part of `compare` on the course of a hand."""

import pandas as pd

from simcards.analyses.answers import Setup
from simcards.reports.common import one, where
from simcards.reports.page import FAIR_LINE, Section, dot_figure
from simcards.reports.text import plain
from simcards.reports.text.number_format import Unit

_STAGES = {0.25: "after a quarter", 0.5: "halfway", 0.75: "after three quarters"}


def findings(setup: Setup, course: pd.DataFrame) -> list[str]:
    halfway = where(course, metric="leader_wins", stage=0.5)
    if halfway.empty:
        return []
    if not (halfway.low.iloc[0] > 1 / setup.rules.sides or halfway.high.iloc[0] < 1 / setup.rules.sides):
        return [f"Having the {setup.game.words.lead} halfway through does not clearly tell who will win."]
    return [
        f"Whoever has the {setup.game.words.lead} halfway through goes on to win {plain.share(one(halfway))}; "
        f"if that meant nothing, it would be {plain.fair(setup.rules.sides)}."
    ]


def section(setup: Setup, course: pd.DataFrame) -> Section:
    rows = where(course, metric="leader_wins")
    largest = plain.amount(one(course, metric="largest_hand"), "card")
    text = [
        *findings(setup, course),
        f"The leader is the one player with the {setup.game.words.lead}; moments with a tie are left out. "
        "The nearer his wins are to the fair share, the more often comebacks happen.",
        f"The most cards that anybody holds in the course of a hand are about {largest}.",
    ]
    labels = [_STAGES[stage] for stage in rows.stage]
    unit, fair = Unit("The leader wins", share=True), 1 / setup.rules.sides
    figure = dot_figure("Does the leader win?", "When", labels, rows, unit, line=fair, note=FAIR_LINE, name="course")
    return Section("The course of a hand", text, [figure] if len(rows) else [])
