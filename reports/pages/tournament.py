"""The findings and charts of `tournament`."""

from dataclasses import replace
from typing import Any

import pandas as pd

from simcards.analyses.answers import Setup
from simcards.analyses.tournament.question import Dominance, Ranking
from simcards.reports import charts
from simcards.reports.claims import results
from simcards.reports.claims.findings import Findings, Stalls
from simcards.reports.claims.meanings import fitted
from simcards.reports.claims.number import TableNumber
from simcards.reports.claims.said import Said, in_a_list
from simcards.reports.common import best_first, number_in, page, payoff_figure, payoffs_in, where
from simcards.reports.page import Figure, Page, Section, dot_figure, estimate_table
from simcards.reports.sections import advice
from simcards.reports.text import plain
from simcards.reports.text.naming import one_among, played_by, players_of, strategy_name
from simcards.reports.text.number_format import Unit, fair_line, fair_share, gain_unit, how_to_read, payoff_unit
from simcards.sim.support.words import capital, listed


def _rating_unit(setup: Setup) -> Unit:
    return Unit("Rating") if setup.has_fair_share else replace(gain_unit(setup, "Rating"), signed=False)


def _rating_scale(setup: Setup) -> str:
    if not setup.has_rivals:
        return "Each played the same deals. Its rating is how much better it does than their average."
    if setup.has_fair_share:
        return "The average is 1,500. At the same table, a player rated 70 higher wins about 1.5 times as often."
    return "The average is 0. At the same table, two players differ by about as much as their ratings do."


def _gaps(answer: Ranking, variant: str) -> list[TableNumber]:
    """Between each strategy and the next, from the top down."""
    return TableNumber.each(where(answer.rating_gaps, variant=variant))


def _top_two(answer: Ranking, variant: str) -> list[str]:
    return list(where(answer.ratings, variant=variant).strategy[:2])


def _verdict(answer: Ranking, variant: str) -> Said:
    best, second = map(strategy_name, _top_two(answer, variant))
    gap = _gaps(answer, variant)[0]
    if gap.finding:
        return f"{best} " + gap.direction("plays best", "plays best") + f", ahead of {second}"
    if plain.is_doubtful(gap):
        return f"{best} is rated above {second}, but " + gap.unclear("luck cannot yet be ruled out")
    if gap.is_hardly_measured:
        return f"{best} and {second} are rated at the top, and " + gap.untold("were played too little to tell apart")
    return f"{best} and {second} are rated " + gap.unclear("about equally, and no lower than any other")


def _on_its_own(setup: Setup, rows: pd.DataFrame, fields: list[str]) -> list[Said]:
    """`rows` are the payoffs of one newcomer."""
    by_field = {field: number_in(rows, field=field) for field in fields}
    if not all(number.is_measured for number in by_field.values()):
        return []
    first, fair, said = by_field[fields[0]], fair_line(setup), []
    for field, payoff in by_field.items():
        gets = payoff.gets(fair) if payoff is first else payoff.gets_after(first, fair)
        said.append(gets + f" among {players_of(field)}")
    alone = f"{'As a team' if setup.has_teams else 'On its own'}, {strategy_name(rows.strategy.iloc[0])} "
    return [alone + in_a_list(said) + first.with_fair_share("; ") + "."]


def _variants(answer: Ranking) -> list[str]:
    return list(dict.fromkeys(answer.ratings.variant))


def _against_the_game(setup: Setup, answer: Ranking, variant: str, labels: list[str]) -> list[Said]:
    rows, said = payoffs_in(setup, answer.strategies, variant=variant), []
    for label in dict.fromkeys(labels):
        said += results.sentences(f"with {played_by(setup, label)}, ", where(rows, strategy=label))
    return said


def _of_one_variant(setup: Setup, answer: Ranking, variant: str) -> tuple[list[Said], list[Said]]:
    (best, second), gaps = _top_two(answer, variant), _gaps(answer, variant)
    last = where(answer.ratings, variant=variant).strategy.iloc[-1]
    asked = [_verdict(answer, variant) + "."]
    if not setup.has_rivals:
        asked += _against_the_game(setup, answer, variant, [best, second, last])
        return asked, advice.what_to_copy(setup, answer.habits)
    if cycles := answer.standings[variant].cycles:
        asked.append(Said(f"No strategy beats all: {_circle(cycles[0])}."))
    further = advice.what_to_copy(setup, answer.habits)
    further += _on_its_own(setup, payoffs_in(setup, answer.invasion, variant=variant, strategy=best), [second, last])
    if last != second and gaps[-1].finding:
        further.append(f"{strategy_name(last)} " + gaps[-1].direction("comes last", "comes last") + ".")
    return asked, further


def _stable(standing: Dominance) -> str:
    said = []
    if standing.repel_all:
        names = listed(standing.repel_all, "or")
        said.append(f"No lone newcomer can beat a table of {names}: each does worse than they do.")
    if unsure := [name for name in standing.unbeaten if name not in standing.repel_all]:
        names = listed(unsure, "or")
        said.append(f"No lone newcomer was shown to beat a table of {names}, though some may hold their own.")
    return " ".join(said) or "Every strategy can be beaten by some lone newcomer."


def _circle(cycle: list[str]) -> str:
    return ", which beats ".join(map(strategy_name, [*cycle, cycle[0]])).replace(", which", "", 1)


def _cycles(standing: Dominance) -> str:
    if not standing.cycles:
        return "No cycle shows, in which A beats B, B beats C and C beats A."
    return f"The ranking has cycles: {'; '.join(map(_circle, standing.cycles))}."


def _findings(setup: Setup, answer: Ranking) -> Findings:
    variants = _variants(answer)

    def table(row: Any) -> str:
        in_variant = f" in {row.variant}" if len(variants) > 1 else ""
        return f"with {one_among(setup, row.strategy, getattr(row, 'field', ''))}{in_variant}"

    stalls = Stalls.of(answer.stalls, table)
    if len(variants) == 1:
        return Findings(*_of_one_variant(setup, answer, variants[0]), stalls)
    asked = [f"In {variant}, " + _verdict(answer, variant) + "." for variant in variants]
    tips = [said for variant in variants for said in advice.what_to_copy(setup, answer.habits, variant)[:1]]
    return Findings(asked, tips, stalls)


def _side_by_side(setup: Setup, answer: Ranking, variant: str, title: str) -> Section:
    rows = best_first(setup, payoffs_in(setup, answer.strategies, variant=variant))
    names, note = list(map(strategy_name, rows.strategy)), f"Each plays the same deals. {how_to_read(setup)}"
    return Section(title, figures=[payoff_figure(setup, "How each fares", "Strategy", names, rows, "strategies", note)])


def _section(setup: Setup, answer: Ranking, variant: str, title: str) -> Section:
    if not setup.has_rivals:
        return _side_by_side(setup, answer, variant, title)
    ratings = where(answer.ratings, variant=variant)
    invasion = payoffs_in(setup, answer.invasion, variant=variant)
    order = list(ratings.strategy)
    grid = invasion.pivot(index="strategy", columns="field", values="estimate").reindex(index=order, columns=order)
    names = {label: strategy_name(label) for label in order}
    grid = grid.rename(index=names, columns=names)
    whose = "new team" if setup.has_teams else "newcomer"
    unit = replace(payoff_unit(setup), label=f"The {whose}'s {setup.payoff.plural}")
    above_fair = f"Blue cells are above the fair share of {fair_share(setup)}."
    note = above_fair if setup.has_fair_share else how_to_read(setup)
    tables = [f"{row.strategy} among {row.field}" for row in invasion.itertuples()]
    newcomers = Figure(
        "One newcomer among others",
        charts.heat_map(grid, "Everyone else", "The newcomer", unit, centre=fair_line(setup)),
        estimate_table("Table", tables, invasion, payoff_unit(setup)),
        note,
        folded=True,
    )
    rating, scale = _rating_unit(setup), _rating_scale(setup)
    standing = answer.standings[variant]
    figures = [dot_figure("Ratings", "Strategy", list(names.values()), ratings, rating, note=scale), newcomers]
    return Section(title, [f"{_stable(standing)} {_cycles(standing)}"], figures)


def build(setup: Setup, answer: Ranking) -> Page:
    setup = fitted(setup, answer)
    ratings, variants, unit = answer.ratings, _variants(answer), _rating_unit(setup)
    if len(variants) == 1:
        table = estimate_table("Strategy", list(ratings.strategy), ratings, unit)
        sections = [_section(setup, answer, variants[0], "The ranking")]
    else:
        labels = [f"{row.strategy} in {row.variant}" for row in ratings.itertuples()]
        table = estimate_table("Strategy", labels, ratings, unit)
        chart = charts.dots_by_series(
            ratings.assign(strategy=ratings.strategy.map(strategy_name)), "strategy", "variant", unit
        )
        across = Figure("Ratings in each variant", chart, table)
        sections = [Section("How the ranking changes with the rules", figures=[across])]
        sections += [_section(setup, answer, variant, capital(variant)) for variant in variants]
    sections.append(advice.section(setup, answer.habits))
    model = f"the {setup.payoff.plural} by least squares"
    if setup.has_fair_share:
        model = "a Plackett-Luce model to the winners"
    method = f"Ratings fit {model} at mixed tables. One number cannot show a cycle; the newcomer's chart can."
    question, findings = "Which strategy is best?", _findings(setup, answer)
    return page(
        setup,
        question,
        findings,
        sections,
        methods=[method if setup.has_rivals else _rating_scale(setup)],
        summary=table if setup.has_rivals or len(variants) > 1 else sections[0].figures[0].table,
        notes=answer.notes,
        players=ratings.strategy,
    )
