"""The report on a search for rules."""

import pandas as pd

from simcards.analyses.results import Results
from simcards.reports import charts
from simcards.reports.common import one, page, where
from simcards.reports.figures import units_of
from simcards.reports.page import Figure, Page, Section, Table, dot_figure
from simcards.sim.words import listed

_FAR_OUT = 3  # times the spread of the middle half


def _points(frame: pd.DataFrame, key: str, across: str, up: str) -> pd.DataFrame:
    x, y = (where(frame, metric=metric).reset_index() for metric in (across, up))
    ends = {"x_low": x.low, "x_high": x.high, "y_low": y.low, "y_high": y.high}
    return pd.DataFrame(
        {"name": x[key].str.removesuffix(".toml"), "meets": x.meets, "x": x.estimate, "y": y.estimate, **ends}
    )


def _trade_offs(results: Results, shown: pd.DataFrame, metrics: list[str]) -> list[Figure]:
    units, trials, figures = units_of(results.game), results.tables["trials"], []
    up, *others = metrics if len(metrics) > 1 else [*metrics, "long_hand" if metrics == ["turns"] else "turns"]
    for across in (metric for metric in others if metric in set(trials.metric)):
        cloud, finalists = _points(trials, "changes", across, up), _points(shown, "variant", across, up)
        low, high = cloud[["x", "y"]].quantile(0.25), cloud[["x", "y"]].quantile(0.75)
        near = cloud[((cloud[["x", "y"]] - high) <= _FAR_OUT * (high - low)).all(axis=1) | cloud.meets]
        limits = [
            (int(wish["metric"] == up), wish["limit"])
            for wish in results.facts["wishes"]
            if wish["metric"] in (across, up)
        ]
        note = "Dashed lines are the wishes." + (
            f" {len(cloud) - len(near)} variants lie far off the chart." if len(near) < len(cloud) else ""
        )
        chart = charts.trade_off(near, finalists, (units[across], units[up]), limits)
        figures.append(Figure(f"{units[up].label} against {units[across].label.lower()}", chart, None, note))
    return figures


def build(results: Results) -> Page:
    facts, units, frame = results.facts, units_of(results.game), results.tables["design"]
    metrics = list(dict.fromkeys(filter(None, [facts["objective"], *(wish["metric"] for wish in facts["wishes"])])))
    shown = pd.concat(
        [frame, results.tables["start"].assign(variant="start", changes="the variant as it is", meets=False)]
    )
    finalists = frame.drop_duplicates("variant")

    def figures_of(variant: str) -> str:
        return listed(
            f"{units[metric].label.lower()} {units[metric].both(one(shown, variant=variant, metric=metric))}"
            for metric in metrics
        )

    tried = (
        f"{facts['variants_tried']} variants within {facts['most_changes']} change{'s' * (facts['most_changes'] > 1)}"
    )
    findings = [f"None of the {tried} that were tried ends reliably, so there is no finalist."]
    for best in finalists.head(1).itertuples():
        verdict = (
            f"The best of {tried} is"
            if best.meets
            else f"None of the {tried} that were tried meets the wishes. The nearest is"
        )
        findings = [f"{verdict} {best.variant}: {best.changes}.", f"On fresh deals it has {figures_of(best.variant)}."]
        findings += ["It meets the wishes only narrowly: an interval reaches past a limit."] * bool(
            best.meets and not best.surely
        )
    findings.append(f"As it is, the variant has {figures_of('start')}.")
    verdicts = [
        (row.variant, row.changes, "yes" if row.surely else "narrowly" if row.meets else "no")
        for row in finalists.itertuples()
    ]
    table = Table(["Rule file", "Changes", "Meets the wishes"], verdicts, 3)
    figures = [Figure("The finalists", None, table, wide=True), *_trade_offs(results, shown, metrics)]
    for metric in metrics:
        rows = where(shown, metric=metric)
        figures.append(
            dot_figure(
                units[metric].label, "Variant", list(rows.variant.str.removesuffix(".toml")), rows, units[metric]
            )
        )
    methods = [
        "Optuna picks the variants to try, and may miss the best. Finalists are measured again on fresh deals, "
        "and must stall in under 1% of hands."
    ]
    return page(
        results,
        "Which rules give the game that I want?",
        findings,
        [Section("The designs", figures=figures)],
        methods=methods,
        summary=table,
        glossary=True,
    )
