"""The findings and charts of `tune`."""

from simcards.analyses.answers import Setup
from simcards.analyses.tune.question import Tuning
from simcards.reports import charts
from simcards.reports.common import STARS, highest_first, of_team, one, page, where, wins_in_words
from simcards.reports.page import FAIR_LINE, Figure, Page, Section, TextTable, dot_figure, estimate_table
from simcards.reports.text import contrast
from simcards.reports.text.naming import players_of, strategy_name
from simcards.reports.text.number_format import GAIN, WIN

_TIPS = 4
_TIPS_OVERLAP = (
    "A tip is worth what the tuned player would lose without that habit, so the tips do not add up to the gain."
)


def _tip(meaning: str, parameter: str, value: float) -> str:
    if not meaning:
        return f"set {parameter.replace('_', ' ')} to {value:g}"
    return meaning if value > 0 else f"do not {meaning}"


def _findings(setup: Setup, answer: Tuning) -> list[str]:
    gain = one(answer.tuning, metric="gain")
    start, tuned = (one(answer.tuning, case=case) for case in ("start", "tuned"))
    verdict = "Tuning brings no clear gain"
    if gain.finding:
        verdict = "Tuning pays" if gain.estimate > 0 else "Tuning does harm"
    after, before = (
        wins_in_words(setup, row, beside=other.estimate if gain.finding else None)
        for row, other in ((tuned, start), (start, tuned))
    )
    findings = [
        f"{verdict}: among {players_of(answer.field)}, {strategy_name(answer.strategy)} wins {after} when tuned, "
        f"and {before} as it was."
    ]
    tips = highest_first(answer.tips)
    for row in tips[tips.finding & (tips.estimate > 0)].head(_TIPS).itertuples():
        worth = contrast.more_or_fewer(of_team(setup, row))
        findings.append(f"Tip: {_tip(row.meaning, row.parameter, row.value)}, for {worth}.")
    return findings


def _figures(setup: Setup, answer: Tuning) -> list[Figure]:
    wins, history, tips = where(answer.tuning, metric="win"), answer.history, highest_first(answer.tips)
    fair = 1 / setup.players
    settings = [
        f"{_tip(row.meaning, row.parameter, row.value)} ({row.parameter}={row.value:g})" for row in tips.itertuples()
    ]
    note = f"The tuned player's wins, less its wins with that one parameter at 0. {STARS}"
    return [
        dot_figure(
            "Wins on fresh deals", "Parameters", list(wins.case), wins, WIN, line=fair, note=FAIR_LINE, name="tuning"
        ),
        Figure(
            "The gain, generation by generation",
            charts.curves(history, "generation", "Generation", GAIN),
            estimate_table("Generation", list(history.generation), history, GAIN),
            folded=True,
        ),
        dot_figure(
            "What each parameter is worth", "Parameter", settings, tips, GAIN, note=note, folded=True, name="tips"
        ),
    ]


def build(setup: Setup, answer: Tuning) -> Page:
    cells = [(row.parameter, f"{row.start:g}", f"{row.tuned:g}") for row in answer.parameters.itertuples()]
    values = TextTable(["Parameter", "Start", "Tuned"], cells)
    section = Section("The tuning", figures=[*_figures(setup, answer), Figure("The parameters", None, values)])
    if setup.commands.use_line:
        section.commands = {"Play with the result:": setup.commands.use_line}
    method = (
        "CMA-ES searches on paired deals that change each generation. The figures come from deals that it never saw."
    )
    question = f"Which habits help the program “{strategy_name(answer.strategy)}” to win?"
    players = [answer.strategy, answer.field]
    return page(
        setup,
        question,
        _findings(setup, answer),
        [section],
        methods=[method],
        summary=values,
        players=players,
        notes=[_TIPS_OVERLAP],
    )
