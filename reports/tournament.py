"""The report on a tournament."""

from simcards.analyses.results import Results
from simcards.reports import charts
from simcards.reports.common import page, where
from simcards.reports.figures import COUNT, WIN, Unit, fair_share
from simcards.reports.page import Figure, Page, Section, dot_figure, estimate_table
from simcards.sim.words import capital, listed

RATING = Unit("Rating")


def _findings(results: Results, variant: str) -> list[str]:
    standing = results.facts["standings"][variant]
    best, gap = (where(results.tables[name], variant=variant).iloc[0] for name in ("ratings", "rating_gaps"))
    lead = f"{COUNT.size(gap)} ahead of {gap.other}" if gap.finding else f"but not clearly ahead of {gap.other}"
    found = [f"{best.strategy} is rated highest, at {RATING.both(best)}, {lead}."]
    unsure = [name for name in standing["unbeaten"] if name not in standing["repel_all"]]
    stable = [
        f"No lone newcomer can beat a table of {listed(standing['repel_all'], 'or')}: each wins less than its share."
    ] * bool(standing["repel_all"])
    stable += [
        f"No lone newcomer was shown to beat a table of {listed(unsure, 'or')}, though some may hold their own."
    ] * bool(unsure)
    found.append(" ".join(stable) or "Every strategy can be beaten by some lone newcomer.")
    circles = [" beats ".join([*cycle, cycle[0]]) for cycle in standing["cycles"]]
    found.append(
        f"The ranking has cycles: {'; '.join(circles)}."
        if circles
        else "No cycle shows, in which A beats B, B beats C and C beats A."
    )
    return found


def _section(results: Results, variant: str, title: str) -> Section:
    ratings, invasion = (where(results.tables[name], variant=variant) for name in ("ratings", "invasion"))
    order, players = list(ratings.strategy), results.rules.players
    grid = invasion.pivot(index="strategy", columns="field", values="estimate").reindex(index=order, columns=order)
    scale = "On the Elo scale, with 1,500 as the average: 70 more means half as many wins again at the same table."
    figures = [
        dot_figure("Ratings", "Strategy", order, ratings, RATING, note=scale),
        Figure(
            "One newcomer among others",
            charts.heat_map(grid, "Everyone else", "The newcomer", Unit("The newcomer's wins", True), 1 / players),
            estimate_table(
                "Table", [f"{row.strategy} among {row.field}" for row in invasion.itertuples()], invasion, WIN
            ),
            f"Blue cells are above the fair share of {fair_share(players)}.",
            folded=True,
        ),
    ]
    return Section(title, figures=figures)


def build(results: Results) -> Page:
    ratings = results.tables["ratings"]
    variants = list(dict.fromkeys(ratings.variant))
    labels = [f"{row.strategy}{f' in {row.variant}' * (len(variants) > 1)}" for row in ratings.itertuples()]
    table = estimate_table("Strategy", labels, ratings, RATING)
    if len(variants) == 1:
        findings, sections = _findings(results, variants[0]), [_section(results, variants[0], "The ranking")]
    else:
        findings = [f"In {variant}, {' '.join(_findings(results, variant))}" for variant in variants]
        across = Figure(
            "Ratings in each variant",
            charts.dots_by_series(ratings, "strategy", "variant", RATING),
            table,
        )
        sections = [Section("How the ranking changes with the rules", figures=[across])]
        sections += [_section(results, variant, capital(variant)) for variant in variants]
    methods = [
        "Ratings fit a Plackett-Luce model to the winners at mixed tables. One number cannot show a cycle; "
        "the newcomer's chart can."
    ]
    return page(results, "Which strategy is best?", findings, sections, methods=methods, summary=table)
