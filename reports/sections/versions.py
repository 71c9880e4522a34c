"""The parts of `compare` that set variants of a game side by side."""

from dataclasses import replace

import pandas as pd

from simcards.analyses.answers import Setup
from simcards.analyses.compare.question import Comparison
from simcards.reports import charts
from simcards.reports.claims import contrast, results
from simcards.reports.claims.findings import Findings, Stalls
from simcards.reports.claims.number import TableNumber
from simcards.reports.claims.ranking import LOWEST, Ranked
from simcards.reports.claims.said import Said, joined
from simcards.reports.common import STARS, highest_first, where
from simcards.reports.page import Figure, Section, TextTable, chart_name, dot_figure, mark, marked_table
from simcards.reports.text.number_format import Unit, units_with_matches
from simcards.sim.rules.single_rule import Wording
from simcards.sim.support.words import capital, counted, listed

_SENTENCES_ASKED = 4  # the rule, and what it does to length, fairness and skill
_OPEN_TABLES = 2  # of the versions' metrics; later ones wait for a click
_COMPARED = ("turns", "minutes", "win", "points", "first_seat_edge", "skill", "long_hand", "match_minutes", "stalled")
_RELATIVE = Unit("Change (%)", signed=True)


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
    assert answer.differences is not None
    return [(*names, rows) for names, rows in answer.differences.groupby(["variant", "against"], sort=False)]


def _in_percent(answer: Comparison, variant: str) -> contrast.Changes:
    if answer.relative is None:
        return {}
    return {row.of: TableNumber.of(row) for row in where(answer.relative, variant=variant).itertuples()}


def findings(setup: Setup, answer: Comparison) -> Findings:
    """Where several variants were given."""
    pairs = _pairs(answer)
    stalls = Stalls.of(where(answer.variants, metric="stalled"), lambda row: f"in {row.variant}")
    own = [] if setup.has_rivals else results.sentences(f"in {setup.rules.name}, ", answer.metrics)[:1]
    if len(pairs) != 1:
        subjects = [(_explained(answer, variant, against), rows) for variant, against, rows in pairs]
        changes = [contrast.in_one_sentence(setup, subject, rows) for subject, rows in subjects]
        return Findings([*own, *changes], stalls=stalls)
    variant, against, rows = pairs[0]
    rules = Said(f"{variant} differs from {against} {contrast.rules_that_differ(answer.other_rules[variant])}.")
    said = [*own, rules, *contrast.sentences(_change(variant, against), rows, _in_percent(answer, variant))]
    return Findings(said[:_SENTENCES_ASKED], said[_SENTENCES_ASKED:], stalls)


def _rules_listed(wordings: list[Wording]) -> list[str]:
    main = [one for one in wordings if not one.is_minor]
    said = [capital(f"{one.words}, in place of “{one.instead}”" if one.instead else one.words) for one in main]
    if minor := len(wordings) - len(main):
        said.append(f"Another number of copies for {counted(minor, 'rank')}")
    return said or ["In no rule of play"]


def differences_section(setup: Setup, answer: Comparison) -> Section:
    section, pairs = Section("What the difference does"), _pairs(answer)
    for variant, against, rows in pairs:
        section.lists[f"Where {variant} differs from {against}"] = _rules_listed(answer.other_rules[variant])
        if len(pairs) > 1:
            said = contrast.sentences(_change(variant, against), rows, _in_percent(answer, variant))
            section.lists[f"{variant} against {against}"] = said
    first = pairs[0][1]
    section.text = [f"Each dot shows how much more, or less, a variant has than {first}, on the same deals. {STARS}"]
    one_by_one = figures_by_metric(setup, answer)
    if len(pairs) == 1 and answer.relative is not None:
        own_units = [*setup.commands.own_metrics, *(metric.name for metric in setup.metrics if metric.unit)]
        one_by_one = [figure for figure in one_by_one if figure.name.partition("_")[2] in own_units]
        one_by_one[:0] = [_lengths_together(setup, answer.relative, pairs[0][2]), _chances_together(setup, pairs[0][2])]
    section.figures = [*_overlaid(answer), *one_by_one]
    if not setup.has_rivals:
        of_the_aim = chart_name("differences", setup.payoff.metric)
        first_figures = [figure for figure in figures_by_metric(setup, answer) if figure.name == of_the_aim]
        section.figures = [*first_figures, *(figure for figure in section.figures if figure.name != of_the_aim)]
    return section


def figures_by_metric(setup: Setup, answer: Comparison) -> list[Figure]:
    """Each has a dot for every other variant."""
    assert answer.differences is not None
    figures, first = [], answer.differences.against.iloc[0]
    for metric, unit in units_with_matches(setup).items():
        rows = where(answer.differences, metric=metric)
        if metric in (*_COMPARED, *setup.commands.own_metrics) and len(rows):
            change = replace(unit.change, label=f"{unit.change.label}, from {first}")
            name = chart_name("differences", metric)
            figures.append(dot_figure(unit.label, "Variant", list(rows.variant), rows, change, name=name))
    return figures


def _overlaid(answer: Comparison) -> list[Figure]:
    lengths = answer.variant_lengths
    if lengths is None or lengths.empty:
        return []
    chart = charts.histograms(lengths, "variant", "turns", "hands", "Turns", "Hands")
    return [Figure("How long a hand lasts in each", chart, None, name="variant_lengths")]


def _lengths_together(setup: Setup, relative: pd.DataFrame, differences: pd.DataFrame) -> Figure:
    units, by_metric = units_with_matches(setup), {row.metric: row for row in differences.itertuples()}
    in_percent = relative.assign(
        **{end: 100 * relative[end] for end in ("estimate", "low", "high")},
        finding=[by_metric[metric].finding for metric in relative.of],
    )
    cells = []
    for row in in_percent.itertuples():
        unit, change = units[row.of].change, by_metric[row.of]
        percent = "" if pd.isna(row.estimate) else f"{_RELATIVE.value(row)}%"
        cells.append((units[row.of].label, percent, unit.value(change) + mark(change, unit), unit.interval(change)))
    chart = charts.dots(in_percent, [cell[0] for cell in cells], _RELATIVE)
    table = marked_table(["Length", "In percent", "Change", "95% interval"], cells)
    return Figure("What it does to the length", chart, table, name="differences")


def _chances_together(setup: Setup, differences: pd.DataFrame) -> Figure:
    units = units_with_matches(setup)
    rows = differences[[metric in _COMPARED and units[metric].share for metric in differences.metric]]
    labels, unit = [units[metric].label for metric in rows.metric], Unit("Change", share=True, signed=True)
    return dot_figure("What it does to the chances", "Figure", labels, rows, unit, name="differences_chances")


def _lengths(answer: Comparison) -> list[Said]:
    others = Ranked.of(where(answer.variants, metric="turns").iloc[1:], LOWEST).rows
    lengths = [TableNumber.of(row).size() + f" with {_name(answer, row.variant)}" for row in others]
    if len(lengths) > 1:
        return ["For comparison, a hand lasts from " + lengths[0] + " to " + lengths[-1] + "."]
    return ["For comparison, a hand lasts " + length + "." for length in lengths]


def side_by_side(setup: Setup, answer: Comparison) -> Section:
    frame = answer.variants
    chosen = frame.variant.iloc[0]
    if frame.variant.nunique() == 1 and not setup.game.versions(setup.rules):
        return Section("The versions side by side")
    figures: list[Figure] = []
    for metric, unit in units_with_matches(setup).items():
        rows = highest_first(where(frame, metric=metric))
        if rows.estimate.any() or metric in setup.commands.own_metrics:
            labels = [_name(answer, row.variant) + (" †" if row.deck_grew else "") for row in rows.itertuples()]
            stress = list(rows.variant).index(chosen)
            folded, name = len(figures) >= _OPEN_TABLES, chart_name("variants", metric)
            figures.append(
                dot_figure(unit.label, "Version", labels, rows, unit, stress=stress, folded=folded, name=name)
            )
    players = setup.players if setup.players > 1 else "one person"
    text: list[Said | str] = [*_lengths(answer), f"All are played by {players}; {chosen} is orange."]
    if answer.differences is not None and setup.has_rivals:
        text.append("It has more hands here than above, so small gaps can differ from those.")
    if frame.deck_grew.any():
        text.append("† marks a version whose deck had to grow for this table.")
    if (where(frame, metric="stalled").estimate == 0).all():
        text.append("No hand stalled in any of them.")
    return Section("The versions side by side", [joined(text)], figures)


def summary(setup: Setup, answer: Comparison) -> TextTable:
    """Each metric in each variant."""
    units, frame = units_with_matches(setup), answer.variants
    cells = []
    for metric, rows in frame.groupby("metric", sort=False):
        cells.append([units[metric].label, *(units[metric].value(row) for row in rows.itertuples())])
    return TextTable(["Metric", *dict.fromkeys(frame.variant)], cells)
