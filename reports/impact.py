"""The report on what each rule does."""

import math
from dataclasses import replace

import pandas as pd

from simcards.analyses.answers import Setup
from simcards.analyses.impact import RuleEffects
from simcards.reports import charts
from simcards.reports.common import STARS, cautions, highest_first, largest_first, one, page, table_of, where
from simcards.reports.number_format import COUNT, DIFFERENCE, GAIN, Unit, rough_share, units_of
from simcards.reports.page import Figure, Page, Section, TextTable, chart_name, dot_figure, estimate_table
from simcards.sim.words import capital, listed

_PAIRS_SHOWN = 15


def _largest_findings(frame: pd.DataFrame, metric: str) -> pd.DataFrame:
    rows = where(frame, metric=metric)
    return largest_first(rows[rows.finding])


def _headlines(setup: Setup) -> dict[str, Unit]:
    """The metrics that are charted even without a finding."""
    units = units_of(setup)
    second = "skill" if "skill" in units else "first_seat_edge"
    return {name: units[name] for name in ("turns", second, *setup.commands.own_metrics)}


def _open_first(figures: list[Figure]) -> list[Figure]:
    return sorted(figures, key=lambda figure: figure.folded)


def _longer_or_shorter(difference: float) -> str:
    return "longer" if difference > 0 else "shorter"


def rule_findings(frame: pd.DataFrame, kind: str = "rule") -> list[str]:
    if frame.empty:
        return []
    if where(frame, metric="turns").estimate.isna().all():
        return [f"Too few hands ended to say what a {kind} does to their length."]
    turns = _largest_findings(frame, "turns")
    ends = []
    for verb, rows in (("adds", turns[turns.estimate > 0]), ("saves", turns[turns.estimate < 0])):
        if len(rows):
            largest = rows.iloc[0]
            ends.append(f"“{largest.rule}” {verb} {COUNT.size(largest, 'turns')}")
    found = [f"No {kind} clearly changes the length of a hand."]
    if ends:
        found = [f"Of the {kind}s that change a hand's length most, {listed(ends)}."]
    skill = _largest_findings(frame, "skill")
    if len(skill):
        largest = one(skill)
        found.append(
            f"The largest effect of a {kind} on skill is that of “{largest.rule}”, "
            f"which {'raises' if largest.estimate > 0 else 'lowers'} it by {GAIN.size(largest)}."
        )
    return found


def _keys_figure(frame: pd.DataFrame) -> Figure:
    rules = frame.drop_duplicates("rule")
    table = TextTable(["Rule", "Keys"], list(zip(rules.rule, rules["keys"], strict=True)), text_columns=2)
    return Figure("The keys that each rule switches", None, table, folded=True, wide=True)


def rules_section(setup: Setup, title: str, how: str, frame: pd.DataFrame, name: str = "impact") -> Section:
    if frame.empty:
        text = f"This variant has no rule beyond those of {setup.game.baseline}, so there is none to take away."
        return Section(title, [text])
    figures = []
    unchanged = []
    for metric, unit in units_of(setup).items():
        rows = where(frame, metric=metric).sort_values(["exercised", "estimate"], ascending=False)
        is_headline = metric in _headlines(setup)
        if is_headline or rows.finding.any():
            figure = dot_figure(unit.label, "Rule", list(rows.rule), rows, unit.change, folded=not is_headline)
            figures.append(replace(figure, name=chart_name(name, metric)))
        else:
            unchanged.append(unit.label.lower())
    paragraphs = [f"{how} No rule clearly changes: {listed(unchanged)}." if unchanged else how]
    if not frame.exercised.all():
        paragraphs.append(
            "A rule marked “not exercised” never changed a hand at this table, "
            "so these runs say nothing of what it could do."
        )
    return Section(title, paragraphs, [*_open_first(figures), _keys_figure(frame)])


def _shapley_finding(setup: Setup, answer: RuleEffects) -> str:
    name, against = setup.rules.name, answer.against
    gap = one(answer.gap, case="gap", metric="turns")
    if math.isnan(gap.estimate):
        return f"The lengths of {name} and of {against} cannot be compared, since in one of them no hand ended."
    finding = f"Hands of {name} and of {against} do not clearly differ in length: {DIFFERENCE.both(gap, 'turns')}."
    if gap.finding:
        size = COUNT.size(gap, "turns")
        finding = f"A hand of {name} is {size} {_longer_or_shorter(gap.estimate)} than one of {against}."
    largest = _largest_findings(where(answer.impact, method="shapley"), "turns").head(2)
    if shares := [f"“{row.rule}”, {DIFFERENCE.both(row)}" for row in largest.itertuples()]:
        finding += f" The largest shares go to {listed(shares)}."
    return finding


def _shapley(setup: Setup, answer: RuleEffects) -> Section:
    name, against = setup.rules.name, answer.against
    figures = []
    for metric, unit in units_of(setup).items():
        rows = highest_first(where(answer.impact, method="shapley", metric=metric))
        is_headline = metric in _headlines(setup)
        if is_headline or rows.finding.any():
            start = one(answer.gap, case="baseline", metric=metric)
            end = one(answer.gap, case="variant", metric=metric)
            chart = charts.waterfall((against, start), rows, (name, end), unit)
            table = estimate_table("Rule", list(rows.rule), rows, unit.change)
            note = f"From {unit.both(start)} to {unit.both(end)}."
            figures.append(
                Figure(unit.label, chart, table, note, folded=not is_headline, name=chart_name("shapley", metric))
            )
    orders = f"{answer.shapley_orders} sampled orders" if answer.shapley_orders else "every order"
    how = (
        "Each bar is a rule's Shapley share: "
        f"its effect averaged over {orders} in which the rules could be brought in. "
        "The shares add up to the whole gap. Orange bars raise the figure, and blue ones lower it."
    )
    return Section(f"From {against} to {name}", [how], _open_first(figures))


def _by_table(setup: Setup, frame: pd.DataFrame) -> Section:
    figures = []
    for metric in ("turns", "first_seat_edge"):
        unit = units_of(setup)[metric]
        rows = where(frame, metric=metric).sort_values(["strategy", "estimate"], ascending=False)
        labels = [f"{row.rule}: {row.strategy}" for row in rows.itertuples()]
        chart = charts.dots_by_series(rows, "rule", "strategy", unit.change) if rows.exercised.any() else None
        table = estimate_table("Rule and table", labels, rows, unit.change)
        figures.append(Figure(unit.label, chart, table, folded=True, name=chart_name("impact_by_table", metric)))
    text = (
        "Some rules matter only to people who think. Here each is removed at a table of random players, "
        f"and at one of {setup.game.reference} players."
    )
    return Section("With players who think", [text], figures)


def _pairs_figure(rows: pd.DataFrame, metric: Unit) -> Figure:
    names = list(dict.fromkeys([*rows.rule, *rows.other]))
    both_ways = pd.concat([rows, rows.rename(columns={"rule": "other", "other": "rule"})])

    def square(column: str) -> pd.DataFrame:
        return both_ways.pivot(index="rule", columns="other", values=column).reindex(index=names, columns=names)

    numbers = range(1, len(names) + 1)
    numbered = {name: f"{name} ({number})" for name, number in zip(names, numbers, strict=True)}
    grid = square("estimate").set_axis(numbers, axis=1).rename(index=numbered)
    unit = Unit(f"Together less apart: {metric.label.lower()}", metric.share, signed=True)
    chart = charts.heat_map(grid, "The other rule, by its number", "", unit, 0.0, square("finding").eq(True).to_numpy())

    largest = largest_first(rows).head(_PAIRS_SHOWN)
    labels = [f"{row.rule} + {row.other}" for row in largest.itertuples()]
    table = estimate_table("The largest pairs", labels, largest, Unit("Excess", metric.share, signed=True))
    note = "Findings are in full colour, with their number where there is room."
    return Figure(metric.label, chart, table, note, folded=True, name=chart_name("interactions", rows.metric.iloc[0]))


def _pairs(setup: Setup, frame: pd.DataFrame) -> Section:
    figures = [_pairs_figure(where(frame, metric=metric), unit) for metric, unit in _headlines(setup).items()]
    return Section("Rules in pairs", ["What two rules do together, less what each does without the other."], figures)


def _pairs_finding(frame: pd.DataFrame) -> str:
    largest = _largest_findings(frame, "turns")
    if largest.empty:
        return "No two rules clearly do more or less to a hand's length together than apart."
    pair = one(largest)
    return (
        f"Together, “{pair.rule}” and “{pair.other}” make a hand {COUNT.size(pair, 'turns')} "
        f"{_longer_or_shorter(pair.estimate)} than their separate effects add up to."
    )


def _cautions(setup: Setup, answer: RuleEffects) -> list[str]:
    if not answer.capped:
        return cautions(answer)
    own = (
        f"{capital(rough_share(answer.capped))} of this variant's hands were capped at "
        f"{setup.rules['play.max_turns']:,} turns. The lengths here are those of the hands that end."
    )
    return [own, *cautions(answer, answer.capped)]


def _summary(setup: Setup, answer: RuleEffects) -> TextTable | None:
    removed = where(answer.impact, method="remove")
    rows = highest_first(where(removed if len(removed) else answer.impact, metric="turns"))
    if rows.empty:
        return None
    return estimate_table("Turns a hand, by rule", list(rows.rule), rows, units_of(setup)["turns"].change)


def build(setup: Setup, answer: RuleEffects) -> Page:
    removed = where(answer.impact, method="remove")
    added = where(answer.impact, method="add")
    findings = []
    sections = []
    if answer.gap is not None:
        findings.append(_shapley_finding(setup, answer))
        sections.append(_shapley(setup, answer))
    if "remove" in answer.methods:
        findings += rule_findings(removed)
        how = f"The figure with the rule, less the figure without it. {STARS}"
        sections.append(rules_section(setup, "Each rule switched off", how, removed))
    if answer.impact_by_table is not None:
        sections.append(_by_table(setup, answer.impact_by_table))
    if len(added):
        findings += rule_findings(added, "house rule")
        how = f"The figure with the house rule, less the figure without it. {STARS}"
        sections.append(
            rules_section(setup, "Each house rule switched on", how, added, "added" if len(removed) else "impact")
        )
    if len(answer.interactions):
        findings.append(_pairs_finding(answer.interactions))
        sections.append(_pairs(setup, answer.interactions))
    if not findings:
        findings.append("These methods find no rule to measure in this variant.")
    return page(
        setup,
        "What does each rule do?",
        findings + _cautions(setup, answer),
        sections,
        methods=["Games with and without a rule get the same deals, unless the rule changes the deck."],
        summary=_summary(setup, answer),
        scope=table_of(setup),
        glossary=True,
    )
