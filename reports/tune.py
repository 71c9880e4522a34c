"""The report on a tuned strategy."""

from simcards.analyses.results import Results
from simcards.reports import charts
from simcards.reports.common import STARS, one, page, where
from simcards.reports.figures import GAIN, WIN, fair_share
from simcards.reports.page import Figure, Page, Section, Table, dot_figure, estimate_table

_TIPS = 5


def _tip(meaning: str, parameter: str, value: float) -> str:
    if not meaning:
        return f"set {parameter} to {value:g}"
    return f"{meaning} ({parameter}={value:g})" if value > 0 else f"do not {meaning} ({parameter}={value:g})"


def build(results: Results) -> Page:
    tables, facts, players = results.tables, results.facts, results.rules.players
    wins, gain = where(tables["tuning"], metric="win"), one(tables["tuning"], metric="gain")
    verdict = (
        f"Tuning {'gains' if gain.estimate > 0 else 'loses'} {GAIN.size(gain)}"
        if gain.finding
        else f"No clear gain from tuning shows, at {GAIN.both(gain)}"
    )
    findings = [
        f"{verdict}. On fresh deals against {facts['field']} players, "
        f"{facts['strategy']} wins {WIN.both(wins.iloc[1])} "
        f"tuned and {WIN.both(wins.iloc[0])} as it was; the fair share is {fair_share(players)}."
    ]
    tips = tables["tips"].sort_values("estimate", ascending=False)
    findings += [
        f"Tip: {_tip(row.meaning, row.parameter, row.value)}. That is worth {GAIN.size(row)}."
        for row in tips[tips.finding & (tips.estimate > 0)].head(_TIPS).itertuples()
    ]
    history = tables["history"]
    values = Table(
        ["Parameter", "Start", "Tuned"],
        [(row.parameter, f"{row.start:g}", f"{row.tuned:g}") for row in tables["parameters"].itertuples()],
    )
    figures = [
        dot_figure(
            "Wins on fresh deals",
            "Parameters",
            list(wins.case),
            wins,
            WIN,
            line=1 / players,
            note="The dashed line is the fair share.",
        ),
        Figure(
            "The gain, generation by generation",
            charts.curves(history, "generation", "Generation", GAIN),
            estimate_table("Generation", list(history.generation), history, GAIN),
            folded=True,
        ),
        dot_figure(
            "What each parameter is worth",
            "Parameter",
            [f"{row.parameter}={row.value:g}" for row in tips.itertuples()],
            tips,
            GAIN,
            note=f"The tuned player's wins, less its wins with that one parameter at 0. {STARS}",
            folded=True,
        ),
        Figure("The parameters", None, values),
    ]
    commands = {"Play with the result:": facts["use_line"]} if "use_line" in facts else {}
    methods = [
        "CMA-ES searches on paired deals that change each generation. The figures come from deals that it never saw."
    ]
    return page(
        results,
        f"How should {facts['strategy']} play?",
        findings,
        [Section("The tuning", figures=figures, commands=commands)],
        methods=methods,
        summary=values,
    )
