"""What to copy from a winner: only habits without which it was measured to do worse."""

import pandas as pd

from simcards.analyses.answers import Setup
from simcards.reports.claims.number import TableNumber
from simcards.reports.claims.said import Said
from simcards.reports.common import STARS, where
from simcards.reports.page import Section, dot_figure
from simcards.reports.text.naming import players_of, strategy_name
from simcards.reports.text.number_format import gain_unit

_MOST_TOLD = 3


def what_to_copy(setup: Setup, habits: pd.DataFrame | None, variant: str = "") -> list[Said]:
    """The table has the largest gain first."""
    if habits is None:
        return []
    rows = where(habits, variant=variant) if variant else habits
    said: list[Said] = []
    paying = rows[rows.finding & (rows.estimate > 0)].drop_duplicates("parameters").head(_MOST_TOLD)
    for row in paying.itertuples():
        whose = strategy_name(row.strategy) + (f" in {variant}" if variant else "")
        lead = "Also worth copying" if said else f"What to copy from {whose}"
        said.append(f"{lead}: {setup.rules.cards.worded(row.habit)}, for " + TableNumber.of(row).more_or_fewer() + ".")
    return said


def section(setup: Setup, habits: pd.DataFrame | None) -> Section:
    found = Section("What to copy")
    for variant, rows in () if habits is None else habits.groupby("variant", sort=False):
        name, field = strategy_name(rows.strategy.iloc[0]), players_of(rows.field.iloc[0])
        title = f"What each habit gains {name}" + ("" if variant == setup.rules.name else f", in {variant}")
        labels = [setup.rules.cards.worded(habit) for habit in rows.habit]
        rivals = f" among {field}" if setup.has_rivals else ""
        note = f"What it loses{rivals} when that one habit is switched off, so the gains need not add up. {STARS}"
        found.figures.append(dot_figure(title, "Habit", labels, rows, gain_unit(setup), note=note, name="habits"))
    return found
