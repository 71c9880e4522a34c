"""What changes under good play. A change is told only if it holds for each of the three trainings."""

from typing import Any

import pandas as pd

from simcards.analyses.answers import Setup
from simcards.analyses.compare.question import Comparison
from simcards.analyses.experiments.good_play import TRAININGS
from simcards.analyses.stats.ranking import middle_row
from simcards.reports.claims.number import TableNumber
from simcards.reports.claims.said import Said, given, joined
from simcards.reports.common import STARS, number_in, where
from simcards.reports.page import Figure, Section, TextTable, mark, marked_table
from simcards.reports.sections import rule_effects
from simcards.reports.text import plain
from simcards.reports.text.naming import table_of
from simcards.reports.text.number_format import Unit, units_of
from simcards.strategies.composed.decision_gaps import LARGE_GAP

TRAINED_APART = (
    "Three players learnt these rules by playing against themselves, each apart. "
    "A change counts only if it is clear for all three, and the sentences give the figures of the middle one."
)
_TRAINED_FOR_EACH = "Each game, with a rule or without, has three learnt players of its own. They had less training."
_COUNTS_LEGAL_MOVES = "“Turns with a choice” only counts legal moves, whether or not the choice matters."
_TOLD = ("turns", "first_seat_edge", "skill", "stalled")
_UNCHANGED = ("not clearly different", "that was hardly measured")
_HEADS = [f"Learnt {training}" for training in TRAININGS]


def _sign(row: Any) -> int:
    """0 unless it is a finding."""
    return 0 if not row.finding else 1 if row.estimate > 0 else -1


def _common_sign(rows: pd.DataFrame) -> int:
    signs = [_sign(row) for row in rows.itertuples()]
    return signs[0] if len(signs) == len(TRAININGS) and len(set(signs)) == 1 else 0


def _changed_metrics(setup: Setup, answer: Comparison) -> list[Said]:
    said = []
    for metric in setup.metrics:
        changes = where(answer.learnt_changes, metric=metric.name)
        if metric.name not in _TOLD or not _common_sign(changes):
            continue
        row = middle_row(changes)
        now = number_in(answer.learnt, metric=metric.name, training=row.training)
        usual = number_in(answer.metrics, metric=metric.name)
        if not usual.is_measured:
            continue
        if metric.kind == "skill" and not setup.payoff.is_wins:
            gains = "Against random players, a learnt one gains " + now.signed_size()
            said.append(gains + f" on them, and {setup.game.reference} " + usual.signed_size() + ".")
        elif metric.kind == "skill":
            wins = "Against random players, a learnt one wins " + now.as_wins().size()
            said.append(wins + f", and {setup.game.reference} " + usual.as_wins().size() + ".")
        else:
            change = (
                now.clause(metric, usual.estimate) + f"; among {table_of(setup)}, " + usual.clause(metric, now.estimate)
            )
            said.append("Under good play " + change + ".")
    return said


def _changed_rules(setup: Setup, answer: Comparison) -> list[Said]:
    """Those that work the other way round, or clearly work only now."""
    said, wordings = [], rule_effects.of_removals(setup)
    for usual in where(answer.impact, metric="turns").itertuples() if answer.learnt_impact is not None else ():
        rows = where(answer.learnt_impact, rule=usual.rule, metric="turns")
        if _common_sign(rows) not in (0, _sign(usual)):
            before = TableNumber.of(usual)
            then = before.longer_or_shorter() if before.finding else before.unclear_or_untold(*_UNCHANGED)
            now = TableNumber.of(middle_row(rows)).longer_or_shorter()
            subject = rule_effects.as_subject(str(usual.rule), wordings)
            said.append(f"{subject} makes a hand " + now + f" under good play; among {table_of(setup)}, " + then + ".")
    return said


def _decisions(setup: Setup, answer: Comparison) -> list[Said]:
    if answer.decisions is None:
        return []
    decisive, payoff = number_in(answer.decisions), setup.payoff
    large = f"{100 * LARGE_GAP:.0f} {payoff.plural} in 100"
    if payoff.is_points:
        large = plain.points(plain.exactly(LARGE_GAP * answer.span), payoff.plural)
    gap = given(f"its best and its worst option differ by over {large}")
    return ["Among learnt players a choice matters in " + decisive.size() + ": " + gap + "."]


def _changes(setup: Setup, answer: Comparison) -> list[Said]:
    assert answer.learnt_changes is not None
    told = TableNumber.each(answer.learnt_changes[answer.learnt_changes.metric.isin(_TOLD)])
    unchanged = Said("Under good play, no figure on length, seats or skill changes clearly for all three trainings.")
    if any(change.is_hardly_measured for change in told):
        unchanged = Said("Under good play, too few hands were played to tell what changes for all three trainings.")
    return [*(_changed_metrics(setup, answer) or [unchanged]), *_changed_rules(setup, answer)]


def findings(setup: Setup, answer: Comparison) -> list[Said]:
    return [] if answer.learnt is None else [_changes(setup, answer)[0], *_decisions(setup, answer)]


def _metrics_table(setup: Setup, answer: Comparison) -> TextTable:
    units, cells = units_of(setup), []
    for usual in answer.metrics.itertuples():
        unit = units[str(usual.metric)]
        rows, changes = (where(table, metric=usual.metric) for table in (answer.learnt, answer.learnt_changes))
        pairs = zip(rows.itertuples(), changes.itertuples(), strict=False)
        cells.append((unit.label, unit.both(usual), *(unit.both(row) + " *" * change.finding for row, change in pairs)))
    return TextTable(["Metric", "As usual", *_HEADS], cells)


def _rules_table(setup: Setup, answer: Comparison, impact: pd.DataFrame) -> TextTable:
    unit, wordings, cells = Unit("", signed=True), rule_effects.of_removals(setup), []
    for usual in where(answer.impact, metric="turns").itertuples():
        rows = [usual, *where(impact, rule=usual.rule, metric="turns").itertuples()]
        cells.append(
            (rule_effects.label(wordings, str(usual.rule)), *(unit.both(row) + mark(row, unit) for row in rows))
        )
    return marked_table(["Rule", "As usual", *_HEADS], cells)


def section(setup: Setup, answer: Comparison) -> Section:
    if answer.learnt is None:
        return Section("Under good play")
    note = "In brackets is the 95% interval. A * marks a figure that clearly differs from the usual one."
    figures = [Figure("The game in numbers, under good play", None, _metrics_table(setup, answer), note, wide=True)]
    if answer.learnt_impact is not None:
        table, note = _rules_table(setup, answer, answer.learnt_impact), f"{_TRAINED_FOR_EACH} {STARS}"
        figures.append(Figure("The turns that each rule adds to a hand", None, table, note, folded=True, wide=True))
    how = "The two options were picked on some imagined deals, and measured on others."
    text: list[Said | str] = [
        TRAINED_APART,
        joined(_changes(setup, answer)),
        *(said + f" {how} {_COUNTS_LEGAL_MOVES}" for said in _decisions(setup, answer)),
    ]
    return Section("Under good play", text, figures)
