"""The report on a search for rules."""

import pandas as pd

from simcards.analyses.answers import Setup
from simcards.analyses.design import Designs
from simcards.reports import charts
from simcards.reports.common import cautions, one, page, where
from simcards.reports.number_format import units_of
from simcards.reports.page import Figure, Page, Section, TextTable, chart_name, dot_figure
from simcards.sim.words import listed

_FAR_OUT = 3  # times the spread of the middle half


def _wanted_metrics(answer: Designs) -> list[str]:
    names = [answer.objective, *(wish.metric for wish in answer.wishes)]
    return list(dict.fromkeys(filter(None, names)))


def _with_start(answer: Designs) -> pd.DataFrame:
    """The finalists, and the variant as it is."""
    start = answer.start.assign(variant="start", changes="the variant as it is", meets=False)
    return pd.concat([answer.design, start])


def _figures_of(setup: Setup, answer: Designs, variant: str) -> str:
    units, rows = units_of(setup), where(_with_start(answer), variant=variant)
    said = []
    for metric in _wanted_metrics(answer):
        unit = units[metric]
        said.append(f"{unit.label.lower()} {unit.both(one(rows, metric=metric))}")
    return listed(said)


def _findings(setup: Setup, answer: Designs) -> list[str]:
    changes = "changes" if answer.most_changes > 1 else "change"
    tried = f"{answer.variants_tried} variants within {answer.most_changes} {changes}"
    as_it_is = f"As it is, the variant has {_figures_of(setup, answer, 'start')}."
    if answer.design.empty:
        return [f"None of the {tried} that were tried ends reliably, so there is no finalist.", as_it_is]
    best = one(answer.design)
    verdict = f"The best of {tried} is"
    if not best.meets:
        verdict = f"None of the {tried} that were tried meets the wishes. The nearest is"
    findings = [
        f"{verdict} {best.variant}: {best.changes}.",
        f"On fresh deals it has {_figures_of(setup, answer, best.variant)}.",
    ]
    if best.meets and not best.surely:
        findings.append("It meets the wishes only narrowly: an interval reaches past a limit.")
    return [*findings, as_it_is]


def _points(frame: pd.DataFrame, key: str, across: str, up: str) -> pd.DataFrame:
    x = where(frame, metric=across).reset_index()
    y = where(frame, metric=up).reset_index()
    ends = {"x_low": x.low, "x_high": x.high, "y_low": y.low, "y_high": y.high}
    names = x[key].str.removesuffix(".toml")
    return pd.DataFrame({"name": names, "meets": x.meets, "x": x.estimate, "y": y.estimate, **ends})


def _near(cloud: pd.DataFrame) -> pd.DataFrame:
    """Without the points that lie far above the rest, unless they meet the wishes."""
    places = cloud[["x", "y"]]
    low, high = places.quantile(0.25), places.quantile(0.75)
    within_reach = ((places - high) <= _FAR_OUT * (high - low)).all(axis=1)
    return cloud[within_reach | cloud.meets]


def _trade_off(setup: Setup, answer: Designs, across: str, up: str) -> Figure:
    units = units_of(setup)
    cloud = _points(answer.trials, "changes", across, up)
    near = _near(cloud)
    finalists = _points(_with_start(answer), "variant", across, up)
    limits = [(int(wish.metric == up), wish.limit) for wish in answer.wishes if wish.metric in (across, up)]
    note = "Dashed lines are the wishes."
    if len(near) < len(cloud):
        note += f" {len(cloud) - len(near)} variants lie far off the chart."
    chart = charts.trade_off(near, finalists, (units[across], units[up]), limits)
    return Figure(f"{units[up].label} against {units[across].label.lower()}", chart, None, note)


def _trade_offs(setup: Setup, answer: Designs) -> list[Figure]:
    up, *others = _wanted_metrics(answer)
    if not others:
        others = ["long_hand" if up == "turns" else "turns"]
    measured = set(answer.trials.metric)
    return [_trade_off(setup, answer, across, up) for across in others if across in measured]


def _finalists(answer: Designs) -> TextTable:
    cells = []
    for row in answer.design.drop_duplicates("variant").itertuples():
        unless_sure = "narrowly" if row.meets else "no"
        cells.append((row.variant, row.changes, "yes" if row.surely else unless_sure))
    return TextTable(["Rule file", "Changes", "Meets the wishes"], cells, text_columns=3)


def build(setup: Setup, answer: Designs) -> Page:
    table = _finalists(answer)
    figures = [Figure("The finalists", None, table, wide=True), *_trade_offs(setup, answer)]
    for metric in _wanted_metrics(answer):
        unit, rows = units_of(setup)[metric], where(_with_start(answer), metric=metric)
        figures.append(
            dot_figure(
                unit.label,
                "Variant",
                list(rows.variant.str.removesuffix(".toml")),
                rows,
                unit,
                name=chart_name("design", metric),
            )
        )
    method = (
        "Optuna picks the variants to try, and may miss the best. Finalists are measured again on fresh deals, "
        "and must stall in under 1% of hands."
    )
    return page(
        setup,
        "Which rules give the game that I want?",
        _findings(setup, answer) + cautions(answer),
        [Section("The designs", figures=figures)],
        methods=[method],
        summary=table,
        glossary=True,
    )
