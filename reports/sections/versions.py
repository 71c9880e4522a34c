"""The parts of `compare` that set variants of a game side by side."""

from dataclasses import replace

import pandas as pd

from simcards.analyses.answers import Setup
from simcards.analyses.compare.question import Comparison
from simcards.reports.claims import contrast
from simcards.reports.claims.findings import Findings, Stalls
from simcards.reports.claims.number import Number
from simcards.reports.claims.ranking import LOWEST, Ranked
from simcards.reports.claims.said import Said, joined
from simcards.reports.common import STARS, highest_first, where
from simcards.reports.page import Figure, Section, TextTable, chart_name, dot_figure
from simcards.reports.text.number_format import units_of
from simcards.sim.rules.single_rule import Wording
from simcards.sim.support.words import capital, counted, listed

_SENTENCES_ASKED = 4  # the rule, and what it does to length, fairness and skill
_OPEN_TABLES = 2  # of the versions' metrics; later ones wait for a click
_COMPARED = ("turns", "minutes", "first_seat_edge", "skill", "long_hand", "stalled")


def _name(answer: Comparison, variant: str) -> str:
    """A version that is named after a key is called by its rule."""
    if "=" not in variant:
        return variant
    return listed(f"“{wording.words}”" for wording in answer.other_rules.get(variant, [])) or variant


def _change(variant: str, against: str) -> str:
    """As the subject of a sentence."""
    if variant.startswith(f"{against}+"):
        return f"Adding {listed(variant.removeprefix(f'{against}+').split('+'))}"
    if against.startswith(f"{variant}+"):
        return f"Dropping {listed(against.removeprefix(f'{variant}+').split('+'))}"
    return f"Playing {variant} in place of {against}"


def _explained(answer: Comparison, variant: str, against: str) -> str:
    rules = answer.other_rules[variant]
    meaning = f"means “{rules[0].words}”" if len(rules) == 1 else f"changes {counted(len(rules), 'rule')}"
    return f"{_change(variant, against)}, which {meaning},"


def _pairs(answer: Comparison) -> list[tuple[str, str, pd.DataFrame]]:
    """Each other variant, the first, and their differences."""
    if answer.differences is None:
        return []
    return [(*names, rows) for names, rows in answer.differences.groupby(["variant", "against"], sort=False)]


def findings(setup: Setup, answer: Comparison) -> Findings:
    """Where several variants were given."""
    pairs = _pairs(answer)
    stalls = Stalls.of(where(answer.variants, metric="stalled"), lambda row: f"in {row.variant}")
    if len(pairs) != 1:
        subjects = [(_explained(answer, variant, against), rows) for variant, against, rows in pairs]
        return Findings([contrast.in_one_sentence(setup, subject, rows) for subject, rows in subjects], stalls=stalls)
    variant, against, rows = pairs[0]
    rules = Said(f"{variant} differs from {against} {contrast.rules_that_differ(answer.other_rules[variant])}.")
    said = [rules, *contrast.sentences(_change(variant, against), rows)]
    return Findings(said[:_SENTENCES_ASKED], said[_SENTENCES_ASKED:], stalls)


def _rules_listed(wordings: list[Wording]) -> list[str]:
    main = [one for one in wordings if not one.is_minor]
    said = [capital(f"{one.words}, in place of “{one.instead}”" if one.instead else one.words) for one in main]
    if minor := len(wordings) - len(main):
        said.append(f"Another number of copies for {counted(minor, 'rank')}")
    return said or ["In no rule of play"]


def differences_section(setup: Setup, answer: Comparison) -> Section:
    section, pairs = Section("What the difference does"), _pairs(answer)
    if answer.differences is None:
        return section
    for variant, against, rows in pairs:
        section.lists[f"Where {variant} differs from {against}"] = _rules_listed(answer.other_rules[variant])
        if len(pairs) > 1:
            section.lists[f"{variant} against {against}"] = contrast.sentences(_change(variant, against), rows)
    first = pairs[0][1]
    section.text = [f"Each dot shows how much more, or less, a variant has than {first}, on the same deals. {STARS}"]
    for metric, unit in units_of(setup).items():
        rows = where(answer.differences, metric=metric)
        if metric in (*_COMPARED, *setup.commands.own_metrics) and len(rows):
            change = replace(unit.change, label=f"{unit.change.label}, from {first}")
            name = chart_name("differences", metric)
            section.figures.append(dot_figure(unit.label, "Variant", list(rows.variant), rows, change, name=name))
    return section


def _lengths(answer: Comparison) -> list[Said]:
    others = Ranked.of(where(answer.variants, metric="turns").iloc[1:], LOWEST).rows
    lengths = [Number.of(row).size() + f" with {_name(answer, row.variant)}" for row in others]
    if len(lengths) > 1:
        return ["For comparison, a hand lasts from " + lengths[0] + " to " + lengths[-1] + "."]
    return ["For comparison, a hand lasts " + length + "." for length in lengths]


def side_by_side(setup: Setup, answer: Comparison) -> Section:
    frame = answer.variants
    chosen = frame.variant.iloc[0]
    if setup.game.is_of_the_kit and frame.variant.nunique() == 1:  # it has no usual versions
        return Section("The versions side by side")
    figures: list[Figure] = []
    for metric, unit in units_of(setup).items():
        rows = highest_first(where(frame, metric=metric))
        if rows.estimate.any() or metric in setup.commands.own_metrics:
            labels = [_name(answer, row.variant) + (" †" if row.deck_grew else "") for row in rows.itertuples()]
            stress = list(rows.variant).index(chosen)
            folded, name = len(figures) >= _OPEN_TABLES, chart_name("variants", metric)
            figures.append(
                dot_figure(unit.label, "Version", labels, rows, unit, stress=stress, folded=folded, name=name)
            )
    text: list[Said | str] = [*_lengths(answer), f"All are played by {setup.players}; {chosen} is orange."]
    if answer.differences is not None:
        text.append("It has more hands here than above, so small gaps can differ from those.")
    if frame.deck_grew.any():
        text.append("† marks a version whose deck had to grow for this table.")
    if not where(frame, metric="stalled").estimate.any():
        text.append("No hand stalled in any of them.")
    return Section("The versions side by side", [joined(text)], figures)


def summary(setup: Setup, answer: Comparison) -> TextTable:
    """Each metric in each variant."""
    units, frame = units_of(setup), answer.variants
    cells = []
    for metric, rows in frame.groupby("metric", sort=False):
        cells.append([units[metric].label, *(units[metric].value(row) for row in rows.itertuples())])
    return TextTable(["Metric", *dict.fromkeys(frame.variant)], cells)
