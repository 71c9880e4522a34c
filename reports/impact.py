"""The report on what each rule does."""

import pandas as pd

from simcards.analyses.results import Results
from simcards.reports import charts
from simcards.reports.common import STARS, one, page, table_of, where
from simcards.reports.figures import COUNT, GAIN, Unit, units_of
from simcards.reports.page import Figure, Page, Section, Table, dot_figure, estimate_table
from simcards.sim.words import listed

_HEADLINES = ("turns", "skill", "first_seat_edge")


def _largest(rows: pd.DataFrame) -> pd.DataFrame:
    found = rows[rows.finding]
    return found.loc[found.estimate.abs().sort_values(ascending=False).index]


def _headlines(results: Results) -> dict[str, Unit]:
    units = units_of(results.game)
    return dict([(name, units[name]) for name in _HEADLINES if name in units][:2])


def rule_findings(results: Results, frame: pd.DataFrame, kind: str = "rule") -> list[str]:
    if frame.empty:
        return []
    turns, found = _largest(where(frame, metric="turns")), []
    ends = [
        f"“{rows.rule.iloc[0]}” {verb} {COUNT.size(rows.iloc[0], 'turns')}"
        for verb, rows in (("adds", turns[turns.estimate > 0]), ("saves", turns[turns.estimate < 0]))
        if len(rows)
    ]
    found.append(
        f"Of the {kind}s that change a hand's length most, {listed(ends)}."
        if ends
        else f"No {kind} clearly changes the length of a hand."
    )
    for row in _largest(where(frame, metric="skill")).head(1).itertuples():
        found.append(
            f"The largest effect of a {kind} on skill is that of “{row.rule}”, "
            f"which {'raises' if row.estimate > 0 else 'lowers'} it by {GAIN.size(row)}."
        )
    return found


def rules_section(results: Results, title: str, how: str, frame: pd.DataFrame) -> Section:
    if frame.empty:
        return Section(
            title, [f"This variant has no rule beyond those of {results.game.baseline}, so there is none to take away."]
        )
    figures, quiet = [], []
    for metric, unit in units_of(results.game).items():
        rows = where(frame, metric=metric).sort_values(["exercised", "estimate"], ascending=False)
        if metric in _headlines(results) or rows.finding.any():
            figures.append(
                dot_figure(
                    unit.label, "Rule", list(rows.rule), rows, unit.change, folded=metric not in _headlines(results)
                )
            )
        else:
            quiet.append(unit.label.lower())
    figures.sort(key=lambda figure: figure.folded)
    rules = frame.drop_duplicates("rule")
    figures.append(
        Figure(
            "The keys that each rule switches",
            None,
            Table(["Rule", "Keys"], list(zip(rules.rule, rules["keys"], strict=True)), 2),
            folded=True,
            wide=True,
        )
    )
    text = [how + (f" No rule clearly changes: {listed(quiet)}." if quiet else "")]
    if not frame.exercised.all():
        text.append(
            "A rule marked “not exercised” never changed a hand at this table, "
            "so these runs say nothing of what it could do."
        )
    return Section(title, text, figures)


def _shapley(results: Results) -> tuple[list[str], Section]:
    frame, gap, facts = where(results.tables["impact"], method="shapley"), results.tables["gap"], results.facts
    name, against, figures = results.rules.name, facts["against"], []
    for metric, unit in units_of(results.game).items():
        rows = where(frame, metric=metric).sort_values("estimate", ascending=False)
        if metric in _headlines(results) or rows.finding.any():
            ends = (against, one(gap, case="baseline", metric=metric)), (name, one(gap, case="variant", metric=metric))
            note = f"From {unit.both(ends[0][1])} to {unit.both(ends[1][1])}."
            table = estimate_table("Rule", list(rows.rule), rows, unit.change)
            chart = charts.waterfall(ends[0], rows, ends[1], unit)
            figures.append(Figure(unit.label, chart, table, note, metric not in _headlines(results)))
    figures.sort(key=lambda figure: figure.folded)
    total, largest = one(gap, case="gap", metric="turns"), _largest(where(frame, metric="turns")).head(2)
    finding = (
        f"A hand of {name} is {COUNT.size(total, 'turns')} "
        f"{'longer' if total.estimate > 0 else 'shorter'} than one of {against}."
    )
    if not total.finding:
        finding = (
            f"Hands of {name} and of {against} do not clearly differ in length: "
            f"{Unit('', signed=True).both(total, 'turns')}."
        )
    if len(largest):
        finding += (
            " The largest shares go to "
            + listed(f"“{row.rule}”, {Unit('', signed=True).both(row)}" for row in largest.itertuples())
            + "."
        )
    orders = f"{facts['shapley_orders']} sampled orders" if facts["shapley_orders"] else "every order"
    how = (
        "Each bar is a rule's Shapley share: "
        f"its effect averaged over {orders} in which the rules could be brought in. "
        "The shares add up to the whole gap. Orange bars raise the figure, and blue ones lower it."
    )
    return [finding], Section(f"From {against} to {name}", [how], figures)


def _by_table(results: Results) -> Section:
    frame, units = results.tables["impact_by_table"], units_of(results.game)
    figures = []
    for metric in ("turns", "first_seat_edge"):
        rows, unit = (
            where(frame, metric=metric).sort_values(["strategy", "estimate"], ascending=False),
            units[metric].change,
        )
        table = estimate_table(
            "Rule and table", [f"{row.rule}: {row.strategy}" for row in rows.itertuples()], rows, unit
        )
        chart = charts.dots_by_series(rows, "rule", "strategy", unit)
        figures.append(Figure(units[metric].label, chart if rows.exercised.any() else None, table, folded=True))
    text = (
        "Some rules matter only to people who think. Here each is removed at a table of random players, "
        f"and at one of {results.game.reference} players."
    )
    return Section("With players who think", [text], figures)


def _interactions(results: Results) -> tuple[str, Section]:
    frame, figures = results.tables["interactions"], []
    names = list(dict.fromkeys([*frame.rule, *frame.other]))
    numbered = {name: f"{name} ({index})" for index, name in enumerate(names, 1)}
    for metric, plain in _headlines(results).items():
        rows, unit = where(frame, metric=metric), Unit(f"Together less apart: {plain.label.lower()}", plain.share, True)
        both = pd.concat([rows, rows.rename(columns={"rule": "other", "other": "rule"})])
        grid, found = (
            both.pivot(index="rule", columns="other", values=column).reindex(index=names, columns=names)
            for column in ("estimate", "finding")
        )
        grid = grid.set_axis(range(1, len(names) + 1), axis=1).rename(index=numbered)
        top = rows.loc[rows.estimate.abs().sort_values(ascending=False).index].head(15)
        table = estimate_table(
            "The largest pairs",
            [f"{row.rule} + {row.other}" for row in top.itertuples()],
            top,
            Unit("Excess", plain.share, True),
        )
        chart = charts.heat_map(grid, "The other rule, by its number", "", unit, 0.0, found.eq(True).to_numpy())
        figures.append(
            Figure(
                plain.label, chart, table, "Findings are in full colour, with their number where there is room.", True
            )
        )
    finding = "No two rules clearly do more or less to a hand's length together than apart."
    for row in _largest(where(frame, metric="turns")).head(1).itertuples():
        finding = (
            f"Together, “{row.rule}” and “{row.other}” make a hand {COUNT.size(row, 'turns')} "
            f"{'longer' if row.estimate > 0 else 'shorter'} than their separate effects add up to."
        )
    return finding, Section(
        "Rules in pairs", ["What two rules do together, less what each does without the other."], figures
    )


def build(results: Results) -> Page:
    tables, sections = results.tables, []
    findings: list[str] = []
    removed, added = (where(tables["impact"], method=method) for method in ("remove", "add"))
    if "gap" in tables:
        findings, section = _shapley(results)
        sections.append(section)
    if "remove" in results.facts["methods"]:
        findings += rule_findings(results, removed)
        sections.append(
            rules_section(
                results,
                "Each rule switched off",
                f"The figure with the rule, less the figure without it. {STARS}",
                removed,
            )
        )
    sections += [_by_table(results)] if "impact_by_table" in tables else []
    if len(added):
        findings += rule_findings(results, added, "house rule")
        sections.append(
            rules_section(
                results,
                "Each house rule switched on",
                f"The figure with the house rule, less the figure without it. {STARS}",
                added,
            )
        )
    if len(tables["interactions"]):
        finding, section = _interactions(results)
        findings.append(finding)
        sections.append(section)
    rows = where(removed if len(removed) else tables["impact"], metric="turns").sort_values("estimate", ascending=False)
    summary = (
        estimate_table("Turns a hand, by rule", list(rows.rule), rows, units_of(results.game)["turns"].change)
        if len(rows)
        else None
    )
    methods = ["Games with and without a rule get the same deals, unless the rule changes the deck."]
    findings = findings or ["These methods find no rule to measure in this variant."]
    return page(
        results,
        "What does each rule do?",
        findings,
        sections,
        methods=methods,
        summary=summary,
        scope=table_of(results),
        glossary=True,
    )
