"""The findings and charts of `impact`."""

from dataclasses import replace
from typing import Any

import pandas as pd

from simcards.analyses.answers import Setup
from simcards.analyses.impact.question import RuleEffects
from simcards.analyses.stats.ranking import is_clearly_above
from simcards.reports import charts
from simcards.reports.claims import contrast, results
from simcards.reports.claims.findings import MOST_FINDINGS, Findings, Stalls
from simcards.reports.claims.meanings import fitted
from simcards.reports.claims.number import TableNumber, none_is_clear
from simcards.reports.claims.ranking import HIGHEST, LOWEST, Ranked
from simcards.reports.claims.said import Said, given, joined
from simcards.reports.common import STARS, cautions, highest_first, largest_first, number_in, one, page, where
from simcards.reports.page import Figure, Page, Section, TextTable, chart_name, estimate_table
from simcards.reports.sections import overview, rule_effects
from simcards.reports.sections.rule_effects import (
    Wordings,
    for_a_chart,
    headlines,
    largest_findings,
    main_metric,
    with_the_rule,
)
from simcards.reports.text import plain
from simcards.reports.text.naming import table_of
from simcards.reports.text.number_format import Unit, units_of
from simcards.sim.rules.single_rule import Wording
from simcards.sim.support.words import uncapital

_PAIRS_SHOWN = 15
_SENTENCES_ON_THE_GAP = 3  # its length, fairness and skill


def _cause_of_gap(answer: RuleEffects, metric: str, gap: TableNumber) -> Said | str:
    """The rule with the largest share of the gap."""
    sign = HIGHEST if gap.estimate > 0 else LOWEST
    ranked = Ranked.of(where(answer.impact, method="shapley", metric=metric), sign)
    if len(ranked.rows) < 2 or not ranked.first.finding or sign * ranked.first.estimate < 0:
        return ""
    rule = f"; “{answer.shapley_wording.get(ranked.first.rule, Wording(ranked.first.rule)).words}” "
    if ranked.has_clear_first:
        return rule + ranked.first_is("does most") + " to make it so"
    return rule + TableNumber.of(ranked.first).direction("is one cause", "is one cause")


def _shapley_findings(setup: Setup, answer: RuleEffects) -> list[Said]:
    """On the main metric first, and then on fairness and skill."""
    if answer.gap is None:
        return []
    rows = where(answer.gap, case="gap")
    name = setup.rules.name
    first, *others = contrast.sentences(f"Compared with {answer.against}, {name}", rows, again=f"The variant {name}")
    gap = contrast.by_metric(rows).get(main_metric(setup))
    if gap and gap.finding:
        first = replace(first, text=first.text.removesuffix(".")) + _cause_of_gap(answer, main_metric(setup), gap) + "."
    return [first, *others]


def _shapley(setup: Setup, answer: RuleEffects) -> Section:
    name, against = setup.rules.name, answer.against
    figures = []
    for metric, unit in units_of(setup).items():
        rows = where(answer.impact, method="shapley", metric=metric)
        is_headline = metric in headlines(setup)
        if rows.estimate.notna().any() and (is_headline or rows.finding.any()):
            rows = highest_first(for_a_chart(rows, answer.shapley_wording, add_up=True))
            start = one(answer.gap, case="baseline", metric=metric)
            end = one(answer.gap, case="variant", metric=metric)
            chart = charts.waterfall((against, start), rows, (name, end), unit)
            table = estimate_table("Rule", list(rows.rule), rows, with_the_rule(unit))
            note = f"From {unit.both(start)} to {unit.both(end)}."
            figures.append(
                Figure(unit.label, chart, table, note, folded=not is_headline, name=chart_name("shapley", metric))
            )
    orders = f"{answer.shapley_orders} sampled orders" if answer.shapley_orders else "every order"
    how = (
        "Each bar is a rule's share of the gap, known as its Shapley share: "
        f"its effect averaged over {orders} in which the rules could be brought in. "
        "The shares add up to the whole gap. Blue bars raise the figure, and orange ones lower it."
    )
    return Section(
        f"From {against} to {name}", [joined(_shapley_findings(setup, answer)), how], rule_effects.open_first(figures)
    )


def _effect_at(setup: Setup, row: Any) -> Said:
    effect = TableNumber.of(row)
    if not effect.finding:
        return "changes it by at most " + effect.at_most()
    return "makes a hand " + effect.longer_or_shorter() if setup.has_rivals else results.change_in(effect)


def _depends_on_the_players(setup: Setup, frame: pd.DataFrame, wordings: Wordings) -> list[Said]:
    """The rule whose effects at the two tables are furthest apart, if they clearly are."""
    rows = where(frame, metric=main_metric(setup)).dropna(subset="estimate")
    pairs = [list(of_rule.itertuples()) for _, of_rule in rows.groupby("rule", sort=False) if len(of_rule) == 2]
    pairs = [sorted(pair, key=lambda row: row.estimate, reverse=True) for pair in pairs]
    apart = [(upper, lower) for upper, lower in pairs if is_clearly_above(upper, lower, len(rows))]
    topic = "the length of a hand" if setup.has_rivals else "the result"
    if not pairs or rule_effects.never_changes(rows):
        return []
    if not apart:
        return [Said(f"These hands show no rule that does something else to {topic} where players think.")]
    widest = max(apart, key=lambda pair: pair[0].estimate - pair[1].estimate)
    at_random, careful = sorted(widest, key=lambda row: row.strategy != "random")
    rule = f"What the rule “{rule_effects.label(wordings, careful.rule)}” does to {topic} depends on the players."
    tables = " At random it " + _effect_at(setup, at_random) + f", and with {careful.strategy} it "
    return [rule + tables + _effect_at(setup, careful) + "."]


def _by_table(setup: Setup, frame: pd.DataFrame, wordings: Wordings) -> Section:
    figures = []
    for metric in (main_metric(setup), "first_seat_edge" if setup.has_rivals else "turns"):
        unit = units_of(setup)[metric]
        tables = where(frame, metric=metric).groupby("strategy")
        rows = pd.concat([for_a_chart(rows, wordings) for _, rows in tables])
        rows = rows.sort_values(["strategy", "estimate"], ascending=False)
        labels = [f"{row.rule}: {row.strategy}" for row in rows.itertuples()]
        chart = charts.dots_by_series(rows, "rule", "strategy", with_the_rule(unit)) if rows.exercised.any() else None
        table = estimate_table("Rule and table", labels, rows, with_the_rule(unit))
        name, is_idle = chart_name("impact_by_table", metric), rule_effects.never_changes(rows)
        figures.append(Figure(unit.label, chart, table, STARS, folded=True, name=name, is_idle=is_idle))
    text = (
        "Some rules matter only to people who think. Here is what each adds at a table of random players, "
        f"and at one of {setup.careful} players."
    )
    if not setup.has_rivals:
        text = f"Some rules matter only to those who think. Here is what each adds at random, and with {setup.careful}."
    return Section("With players who think", [*_depends_on_the_players(setup, frame, wordings), text], figures)


def _pairs_figure(rows: pd.DataFrame, metric: Unit) -> Figure:
    names = list(dict.fromkeys([*rows.rule, *rows.other]))
    both_ways = pd.concat([rows, rows.rename(columns={"rule": "other", "other": "rule"})])

    def square(column: str) -> pd.DataFrame:
        return both_ways.pivot(index="rule", columns="other", values=column).reindex(index=names, columns=names)

    numbers = range(1, len(names) + 1)
    numbered = {name: f"{name} ({number})" for name, number in zip(names, numbers, strict=True)}
    grid = square("estimate").set_axis(numbers, axis=1).rename(index=numbered)
    unit = replace(metric, label=f"Together less apart: {metric.label.lower()}", signed=True)
    chart = charts.heat_map(grid, "The other rule, by its number", "", unit, 0.0, square("finding").eq(True).to_numpy())

    largest = largest_first(rows).head(_PAIRS_SHOWN)
    labels = [f"{row.rule} + {row.other}" for row in largest.itertuples()]
    table = estimate_table("The largest pairs", labels, largest, replace(unit, label="Excess"))
    note = "Clear differences are in full colour, with their number where there is room."
    name = chart_name("interactions", rows.metric.iloc[0])
    return Figure(metric.label, chart, table, note, folded=True, name=name, is_idle=rule_effects.never_changes(rows))


def _main_pairs(answer: RuleEffects, wordings: Wordings) -> pd.DataFrame:
    """In words, and without the minor rules."""
    frame, minor = answer.interactions, rule_effects.minor_rules(answer.impact, wordings)
    frame = frame[~frame.rule.isin(minor) & ~frame.other.isin(minor)]
    labels = {name: rule_effects.label(wordings, name) for name in (*frame.rule, *frame.other)}
    return frame.assign(rule=frame.rule.map(labels), other=frame.other.map(labels))


def _pairs_finding(setup: Setup, frame: pd.DataFrame) -> Said:
    rows, largest = where(frame, metric=main_metric(setup)), largest_findings(frame, main_metric(setup))
    if largest.empty:
        topic = "a hand's length" if setup.has_rivals else results.topic(number_in(rows))
        what = f"more or less to {topic} together than apart"
        return none_is_clear(rows, f"No two rules clearly do {what}", f"It is open whether two rules do {what}") + "."
    pair = one(largest)
    change = TableNumber.of(pair)
    if setup.has_rivals:
        effect = "make a hand about " + change.longer_or_shorter()
    else:
        effect = "bring " + change.more_or_fewer()
    return f"Together, “{pair.rule}” and “{pair.other}” " + effect + " than their separate effects add up to."


def _pairs(setup: Setup, frame: pd.DataFrame) -> Section:
    by_unit = [(where(frame, metric=metric), unit) for metric, unit in headlines(setup).items()]
    figures = [_pairs_figure(rows, unit) for rows, unit in by_unit if rows.estimate.notna().any()]
    how = "The charts show what two rules do together, less what each does without the other."
    return Section("Rules in pairs", [_pairs_finding(setup, frame) + f" {how}"], figures)


def _own_capped(answer: RuleEffects) -> list[Said]:
    share = given(plain.rare_share(plain.exactly(answer.capped)))
    return (
        ["Play never ends in " + share + ", and the lengths here leave such capped hands out."] if answer.capped else []
    )


def _stalls(answer: RuleEffects, own: Wordings, house: Wordings) -> Stalls:
    """Those of the variant itself, or else of the rules that were tried."""
    if (of_variant := Stalls.of(where(answer.stalls, case="variant"))).sentences:
        return of_variant
    wordings = {"remove": own, "add": house}

    def changed(row: Any) -> str:
        if row.case == "baseline":
            return f"in {answer.against}"
        wording = wordings[row.case].get(row.rule, Wording(row.rule))
        if row.case == "add":
            return f"with the house rule “{wording.words}”"
        return f"with “{wording.instead}”" if wording.instead else f"without the rule “{wording.words}”"

    baseline = None if answer.gap is None else where(answer.gap, case="baseline", metric="stalled")
    return replace(Stalls.of(pd.concat([answer.stalls, baseline]), changed), share=0.0)


def _gap_comes_first(answer: RuleEffects) -> bool:
    return answer.against_is_asked or answer.methods == ["shapley"]


def _findings(
    setup: Setup, answer: RuleEffects, of_removals: list[Said], of_additions: list[Said], stalls: Stalls
) -> Findings:
    of_gap = _shapley_findings(setup, answer)
    if of_gap and _gap_comes_first(answer):
        asked, further = of_gap[:_SENTENCES_ON_THE_GAP], of_gap[_SENTENCES_ON_THE_GAP:]
    else:
        asked, further = of_removals or of_additions, [*(of_additions[:1] if of_removals else []), *of_gap[:1]]
    nothing = [Said("These methods find no rule to measure in this variant.")]
    asked, further = asked or further or nothing, further if asked else []
    if answer.metrics is not None:
        own = overview.result_findings(setup, answer.metrics)[:1]
        return Findings([*own, *asked][:MOST_FINDINGS], [], stalls)  # each section opens with all that it has found
    return Findings(asked, further, stalls)


def _summary(setup: Setup, sections: list[Section]) -> TextTable | None:
    """That of the first chart of the first headline that varies."""
    figures = [figure for section in sections for figure in section.figures]
    charted = [(metric, one) for metric, unit in headlines(setup).items() for one in figures if one.title == unit.label]
    for metric, figure in sorted(charted, key=lambda pair: pair[1].is_idle):
        if table := figure.table:
            head = "Turns that it adds" if metric == "turns" else f"It adds: {uncapital(figure.title)}"
            return replace(table, head=[table.head[0], head, *table.head[2:]])
    return None


def build(setup: Setup, answer: RuleEffects) -> Page:
    setup = fitted(setup, answer)
    removed, added = (where(answer.impact, method=method) for method in ("remove", "add"))
    own, house = rule_effects.of_removals(setup), rule_effects.of_additions(setup)
    of_removals = rule_effects.removal_findings(removed, own)
    of_additions = rule_effects.addition_findings(added, house)
    sections = []
    if "remove" in answer.methods:
        sections.append(rule_effects.section(setup, "What each rule adds", removed, own, of_removals))
    if len(added):
        name = "added" if len(removed) else "impact"
        sections.append(rule_effects.section(setup, "What each house rule would add", added, house, of_additions, name))
    if answer.gap is not None:
        sections.insert(0 if _gap_comes_first(answer) else len(sections), _shapley(setup, answer))
    if answer.impact_by_table is not None:
        sections.append(_by_table(setup, answer.impact_by_table, own))
    if len(pairs := _main_pairs(answer, own)):
        sections.append(_pairs(setup, pairs))
    return page(
        setup,
        "What does each rule do?",
        _findings(setup, answer, of_removals, of_additions, _stalls(answer, own, house)),
        sections,
        methods=["Games with and without a rule get the same deals, unless the rule changes the deck."],
        summary=_summary(setup, sections),
        scope=table_of(setup),
        glossary=True,
        notes=[*_own_capped(answer), *cautions(answer, answer.capped)],
        players=[*setup.labels, *filter(None, [setup.careful])],
    )
