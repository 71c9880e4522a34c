"""The findings and charts of `design`."""

import math
from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from simcards.analyses.answers import Setup
from simcards.analyses.design.question import Designs, Limit, titled
from simcards.analyses.design.wishes import Wish
from simcards.analyses.experiments.rule_sets import with_changed_keys
from simcards.reports import charts, sheet
from simcards.reports.claims.findings import Findings, Stalls
from simcards.reports.claims.meanings import fitted
from simcards.reports.claims.ranking import Ranked
from simcards.reports.claims.said import Said, given, in_a_list
from simcards.reports.common import cautions, number_in, one, page, where
from simcards.reports.page import Figure, Page, Section, TextTable, chart_name, dot_figure
from simcards.reports.text.number_format import units_of
from simcards.sim.engine.game_metrics import Metric
from simcards.sim.support.words import listed, several, tally

_FAR_OUT = 3  # times the spread of the middle half


def _wanted_metrics(answer: Designs) -> list[str]:
    names = [answer.objective, *(wish.metric for wish in answer.wishes)]
    return list(dict.fromkeys(filter(None, names)))


def _with_start(answer: Designs) -> pd.DataFrame:
    """The finalists, and the variant as it is."""
    start = answer.start.assign(variant="start", changes="the variant as it is", meets=False)
    return pd.concat([answer.design, start])


def _metrics(setup: Setup) -> dict[str, Metric]:
    return {metric.name: metric for metric in setup.metrics}


def _figures_of(setup: Setup, answer: Designs, variant: str) -> Said:
    rows, metrics = where(_with_start(answer), variant=variant), _metrics(setup)
    limits = {wish.metric: wish.limit for wish in answer.wishes}
    wanted = _wanted_metrics(answer)
    return in_a_list(number_in(rows, metric=name).clause(metrics[name], limits.get(name)) for name in wanted)


def _wish(setup: Setup, wish: Limit) -> str:
    metric = _metrics(setup)[wish.metric]
    limit = f"{wish.limit * (100 if metric.share else 1):,.6g}"
    amount = f"{limit} {metric.noun if limit == '1' or not metric.noun else several(metric.noun)}".strip()
    amount = f"{limit} {metric.unit} a hand" if metric.unit else amount
    said = f"at {'most' if wish.at_most else 'least'} {amount}{' in 100' if metric.share else ''}"
    return metric.says.replace("{}", said).replace("first gains", "first gains or costs")


def _wishes_missed(setup: Setup, answer: Designs, variant: str, ends: Sequence[str]) -> list[str]:
    """Those that these values of a finalist do not meet."""
    missed = []
    for limit in answer.wishes:
        wish = Wish(_metrics(setup)[limit.metric], limit.at_most, limit.limit)
        row = one(answer.design, variant=variant, metric=limit.metric)
        if any(math.isnan(getattr(row, end)) or wish.miss(getattr(row, end)) for end in ends):
            missed.append(_wish(setup, limit))
    return missed


def _asked(setup: Setup, answer: Designs) -> str:
    wishes = listed((_wish(setup, wish) for wish in answer.wishes), "and that")
    if not answer.objective:
        return f"You wished that {wishes}."
    label = _metrics(setup)[answer.objective].label.lower()
    goal = f"You wished for “{label}” to be as {'high' if answer.sign > 0 else 'low'} as possible"
    return f"{goal}, provided that {wishes}." if wishes else f"{goal}."


def _advice(answer: Designs, variant: str) -> str:
    changes = [f"“{change}”" for change in answer.changes_in_words[variant]]
    if not changes:
        return "keep the rules as they are"
    return f"make {'this change' if len(changes) == 1 else 'these changes'}: {listed(changes)}"


def _verdict(setup: Setup, answer: Designs) -> Said:
    first, tried = one(answer.design), tally(answer.variants_tried, "variant")
    advice = _advice(answer, first.variant)
    if not first.meets:
        return Said(f"None of the {tried} tried meets the wishes; one of the nearest is to {advice}.")
    ranked = Ranked.of(where(answer.design, metric=answer.objective, meets=True), answer.sign)
    if not answer.objective or len(ranked.rows) <= 1 or _metrics(setup)[answer.objective].kind == "edge":
        return Said(f"Of {tried} tried, one that does as you wish is to {advice}.")  # an edge counts by its size
    if ranked.has_clear_first:
        return f"Of {tried} tried, the " + ranked.first_is("best") + f" is to {advice}."
    level = ranked.level_or_untold("no one is clearly ahead", "the finalists played too little to be ranked")
    return f"Of {tried} tried, " + level + f", but a good one is to {advice}."


def _findings(setup: Setup, answer: Designs) -> Findings:
    wished = given(_asked(setup, answer))
    as_it_is = "With the rules as they are, " + _figures_of(setup, answer, "start") + "."
    stalls = Stalls.of(where(answer.start, metric="stalled"), lambda row: "with the rules as they are")
    if answer.design.empty:
        tried = tally(answer.variants_tried, "variant")
        verdict = f"None of the {tried} tried ends reliably, so there is nothing to recommend."
        return Findings([Said(verdict)], [wished, as_it_is], stalls)
    first = one(answer.design).variant
    asked = [_verdict(setup, answer), "Played that way, " + _figures_of(setup, answer, first) + "."]
    if missed := _wishes_missed(setup, answer, first, ["estimate"]):
        asked.append(given(f"So it misses the wish that {listed(missed, 'and the wish that')}."))
    elif at_risk := _wishes_missed(setup, answer, first, ["low", "high"]):
        asked.append(given(f"It only narrowly meets the wish that {listed(at_risk, 'and that')}, which could be luck."))
    return Findings(asked, [wished, as_it_is], replace(stalls, share=0.0))  # no finalist stalls often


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
    # The first estimate of a finalist is too good, since it was picked for that.
    is_measured_again = answer.trials.changes.isin(answer.design.changes)
    cloud = _points(answer.trials[~is_measured_again], "changes", across, up)
    near = _near(cloud)
    finalists = _points(_with_start(answer), "variant", across, up)
    limits = [(int(wish.metric == up), wish.limit) for wish in answer.wishes if wish.metric in (across, up)]
    note = "Dashed lines are the wishes. Small dots are rough: each is from few hands, and some are good by luck."
    if len(near) < len(cloud):
        note += f" Far off the chart: {tally(len(cloud) - len(near), 'variant')}."
    chart = charts.trade_off(near, finalists, (units[across], units[up]), limits)
    return Figure(f"{units[up].label} against {units[across].label.lower()}", chart, None, note)


def _trade_offs(setup: Setup, answer: Designs) -> list[Figure]:
    up, *others = _wanted_metrics(answer)
    if not others:
        others = ["long_hand" if up == "turns" else "turns"]
    measured = set(answer.trials.metric)
    return [_trade_off(setup, answer, across, up) for across in others if across in measured]


def _finalists(setup: Setup, answer: Designs) -> TextTable:
    cells = []
    for row in answer.design.drop_duplicates("variant").itertuples():
        missed = listed(_wishes_missed(setup, answer, row.variant, ["low", "high"] if row.meets else ["estimate"]))
        verdict = "yes" if row.surely else f"{'narrowly, with a risk to' if row.meets else 'no, it misses'} “{missed}”"
        cells.append((row.variant, "; ".join(answer.changes_in_words[row.variant]) or "no change", verdict))
    return TextTable(["Rule file", "Changes", "Meets the wishes"], cells, text_columns=3)


def _their_rules(setup: Setup, answer: Designs) -> Section:
    section = Section("The rules of each finalist")
    for row in answer.design.drop_duplicates("variant").itertuples() if answer.changed_keys else ():
        changes = answer.changes_in_words[row.variant]
        rules = titled(with_changed_keys(setup.rules, answer.changed_keys[row.variant]), row.variant, changes)
        name = row.variant.removesuffix(".toml")
        lead = f"{name}: {'; '.join(changes) or 'no change'}"
        section.offers.append(sheet.offer(name, rules, setup.rules, lead))
    if section.offers:
        section.text = ["What a finalist changes is marked, and what no longer holds is struck out."]
    return section


def _method(answer: Designs) -> str:
    searched = "The search tries only some variants, and may miss the best."
    if answer.is_whole_grid:
        searched = "Every combination that can be played was tried."
    varied = f"Only {listed(answer.varied)} may change. " if answer.varied else ""
    return f"{varied}{searched} Finalists are measured again on fresh deals, and must stall in under 1% of hands."


def build(setup: Setup, answer: Designs) -> Page:
    setup = fitted(setup, answer)
    table = _finalists(setup, answer)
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
    files = [
        f"The rule file {name}, beside this page, has the rules named above."
        + (f" Add it to the game's file as a house rule, as in my.py+{name}." if setup.game.is_own else "")
        for name in answer.design.variant[:1]
    ]
    return page(
        setup,
        "Which rules give the game that I want?",
        _findings(setup, answer),
        [Section("The designs", figures=figures), _their_rules(setup, answer)],
        rules_title="The rules as they are",
        methods=[_method(answer)],
        summary=table,
        glossary=True,
        notes=[*files, *cautions(answer)],
        players=[*setup.labels, *filter(None, [setup.careful])],
    )
