"""The report on a tournament."""

from simcards.analyses.answers import Setup
from simcards.analyses.tournament import Ranking, Standing
from simcards.reports import charts
from simcards.reports.common import page, where
from simcards.reports.number_format import COUNT, WIN, Unit, fair_share
from simcards.reports.page import Figure, Page, Section, dot_figure, estimate_table
from simcards.sim.words import capital, listed

RATING = Unit("Rating")


def _best(answer: Ranking, variant: str) -> str:
    best = where(answer.ratings, variant=variant).iloc[0]
    gap = where(answer.rating_gaps, variant=variant).iloc[0]
    lead = f"{COUNT.size(gap)} ahead of {gap.other}" if gap.finding else f"but not clearly ahead of {gap.other}"
    return f"{best.strategy} is rated highest, at {RATING.both(best)}, {lead}."


def _stable(standing: Standing) -> str:
    said = []
    if standing.repel_all:
        names = listed(standing.repel_all, "or")
        said.append(f"No lone newcomer can beat a table of {names}: each wins less than its share.")
    if unsure := [name for name in standing.unbeaten if name not in standing.repel_all]:
        names = listed(unsure, "or")
        said.append(f"No lone newcomer was shown to beat a table of {names}, though some may hold their own.")
    return " ".join(said) or "Every strategy can be beaten by some lone newcomer."


def _cycles(standing: Standing) -> str:
    if not standing.cycles:
        return "No cycle shows, in which A beats B, B beats C and C beats A."
    circles = [" beats ".join([*cycle, cycle[0]]) for cycle in standing.cycles]
    return f"The ranking has cycles: {'; '.join(circles)}."


def _findings(answer: Ranking, variant: str) -> list[str]:
    standing = answer.standings[variant]
    return [_best(answer, variant), _stable(standing), _cycles(standing)]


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
    scale = "On the Elo scale, with 1,500 as the average: 70 more means half as many wins again at the same table."
    return Section(title, figures=[dot_figure("Ratings", "Strategy", order, ratings, RATING, note=scale), newcomers])


def build(setup: Setup, answer: Ranking) -> Page:
    ratings, variants = answer.ratings, list(answer.standings)
    if len(variants) == 1:
        table = estimate_table("Strategy", list(ratings.strategy), ratings, RATING)
        findings = _findings(answer, variants[0])
        sections = [_section(setup, answer, variants[0], "The ranking")]
    else:
        labels = [f"{row.strategy} in {row.variant}" for row in ratings.itertuples()]
        table = estimate_table("Strategy", labels, ratings, RATING)
        findings = [f"In {variant}, {' '.join(_findings(answer, variant))}" for variant in variants]
        chart = charts.dots_by_series(ratings, "strategy", "variant", RATING)
        across = Figure("Ratings in each variant", chart, table)
        sections = [Section("How the ranking changes with the rules", figures=[across])]
        sections += [_section(setup, answer, variant, capital(variant)) for variant in variants]
    method = (
        "Ratings fit a Plackett-Luce model to the winners at mixed tables. One number cannot show a cycle; "
        "the newcomer's chart can."
    )
    return page(setup, "Which strategy is best?", findings, sections, methods=[method], summary=table)
