"""The findings and charts of `tournament`."""

from simcards.analyses.answers import Setup
from simcards.analyses.tournament.question import Ranking, Standing
from simcards.reports import charts
from simcards.reports.common import one, page, team_size, where, wins_in_words
from simcards.reports.page import Figure, Page, Section, dot_figure, estimate_table
from simcards.reports.text import plain
from simcards.reports.text.naming import players_of, strategy_name, what_to_copy
from simcards.reports.text.number_format import WIN, Unit, fair_share
from simcards.sim.support.words import capital, listed

RATING = Unit("Rating")


def _best(setup: Setup, answer: Ranking, variant: str) -> list[str]:
    ratings, invasion = where(answer.ratings, variant=variant), where(answer.invasion, variant=variant)
    best, second, worst = (ratings.strategy.iloc[place] for place in (0, 1, -1))
    lead = "ahead of" if where(answer.rating_gaps, variant=variant).finding.iloc[0] else "though not clearly ahead of"
    alone = "As a team" if team_size(setup) > 1 else "On its own"
    wins = []
    for field in dict.fromkeys([second, worst]):
        row = one(invasion, strategy=best, field=field)
        wins.append(f"{wins_in_words(setup, row, beside=1 / setup.players)} among {players_of(field)}")
    return [
        f"{strategy_name(best)} plays best, {lead} {strategy_name(second)}.",
        what_to_copy(setup, best),
        f"{alone} it wins {listed(wins)}; a fair share would be {plain.fair(setup.rules.sides)}.",
        *([f"{strategy_name(worst)} comes last."] if worst != second else []),
    ]


def _stable(standing: Standing) -> str:
    said = []
    if standing.repel_all:
        names = listed(standing.repel_all, "or")
        said.append(f"No lone newcomer can beat a table of {names}: each wins less than its share.")
    if unsure := [name for name in standing.unbeaten if name not in standing.repel_all]:
        names = listed(unsure, "or")
        said.append(f"No lone newcomer was shown to beat a table of {names}, though some may hold their own.")
    return " ".join(said) or "Every strategy can be beaten by some lone newcomer."


def _circle(cycle: list[str]) -> str:
    return ", which beats ".join(map(strategy_name, [*cycle, cycle[0]])).replace(", which", "", 1)


def _cycles(standing: Standing) -> str:
    if not standing.cycles:
        return "No cycle shows, in which A beats B, B beats C and C beats A."
    return f"The ranking has cycles: {'; '.join(map(_circle, standing.cycles))}."


def _findings(setup: Setup, answer: Ranking) -> list[str]:
    if len(answer.standings) == 1:
        variant, standing = next(iter(answer.standings.items()))
        circle = [f"No strategy beats all: {_circle(standing.cycles[0])}."] if standing.cycles else []
        return _best(setup, answer, variant) + circle
    variants_won: dict[str, list[str]] = {}
    for variant in answer.standings:
        is_clear = where(answer.rating_gaps, variant=variant).finding.iloc[0]
        best = where(answer.ratings, variant=variant).strategy.iloc[0]
        variants_won.setdefault(best, []).append(variant if is_clear else f"perhaps {variant}")
    findings = []
    for best, variants in variants_won.items():
        findings += [f"{strategy_name(best)} plays best in {listed(variants)}.", what_to_copy(setup, best)]
    return findings


def _section(setup: Setup, answer: Ranking, variant: str, title: str) -> Section:
    ratings = where(answer.ratings, variant=variant)
    invasion = where(answer.invasion, variant=variant)
    order = list(ratings.strategy)
    grid = invasion.pivot(index="strategy", columns="field", values="estimate").reindex(index=order, columns=order)
    unit = Unit("The newcomer's wins", share=True)
    tables = [f"{row.strategy} among {row.field}" for row in invasion.itertuples()]
    newcomers = Figure(
        "One newcomer among others",
        charts.heat_map(grid, "Everyone else", "The newcomer", unit, centre=1 / setup.players),
        estimate_table("Table", tables, invasion, WIN),
        f"Blue cells are above the fair share of {fair_share(setup.players)}.",
        folded=True,
    )
    scale = "The average is 1,500. At the same table, a player rated 70 higher wins about 1.5 times as often."
    standing = answer.standings[variant]
    figures = [dot_figure("Ratings", "Strategy", order, ratings, RATING, note=scale), newcomers]
    return Section(title, [f"{_stable(standing)} {_cycles(standing)}"], figures)


def build(setup: Setup, answer: Ranking) -> Page:
    ratings, variants = answer.ratings, list(answer.standings)
    if len(variants) == 1:
        table = estimate_table("Strategy", list(ratings.strategy), ratings, RATING)
        sections = [_section(setup, answer, variants[0], "The ranking")]
    else:
        labels = [f"{row.strategy} in {row.variant}" for row in ratings.itertuples()]
        table = estimate_table("Strategy", labels, ratings, RATING)
        chart = charts.dots_by_series(ratings, "strategy", "variant", RATING)
        across = Figure("Ratings in each variant", chart, table)
        sections = [Section("How the ranking changes with the rules", figures=[across])]
        sections += [_section(setup, answer, variant, capital(variant)) for variant in variants]
    method = (
        "Ratings fit a Plackett-Luce model to the winners at mixed tables. One number cannot show a cycle; "
        "the newcomer's chart can."
    )
    question, findings = "Which strategy is best?", _findings(setup, answer)
    return page(setup, question, findings, sections, methods=[method], summary=table, players=ratings.strategy)
