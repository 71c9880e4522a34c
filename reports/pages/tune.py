"""The findings and charts of `tune`."""

from typing import Any

import pandas as pd

from simcards.analyses.answers import Setup
from simcards.analyses.tune.question import Tuning
from simcards.reports import charts
from simcards.reports.claims.findings import Findings, Stalls
from simcards.reports.claims.number import Number
from simcards.reports.claims.said import Said
from simcards.reports.common import STARS, highest_first, number_in, one, page, where
from simcards.reports.page import FAIR_LINE, Figure, Page, Section, TextTable, dot_figure, estimate_table
from simcards.reports.text.habits import readiness
from simcards.reports.text.naming import players_of, strategy_name
from simcards.reports.text.number_format import GAIN, wins_unit

_TIPS = 4
_SLIGHT = 0.02  # a gain
_TIPS_OVERLAP = (
    "Tuning tries out settings of the program. A tip is worth what the tuned player would lose by giving up "
    "that one tip, so the tips do not add up to the gain."
)


def _habit(setup: Setup, row: Any) -> str:
    """What a parameter's tuned value means, against 0."""
    if not row.meaning:
        return f"set {row.parameter.replace('_', ' ')} to {row.value:g}"
    meaning = setup.rules.cards.worded(row.meaning)
    return meaning if row.value >= 0 else f"do not {meaning}"


def _change(setup: Setup, answer: Tuning, row: Any) -> str:
    """The same against its start."""
    start = one(answer.parameters, parameter=row.parameter).start
    if not row.meaning or row.value * start < 0 or start == 0:
        return _habit(setup, row)
    return f"be {readiness(setup, answer.strategy, row.parameter, row.meaning, (row.value, start))}"


def _paying(rows: pd.DataFrame | None) -> list[Any]:
    return [] if rows is None else list(rows[rows.finding & (rows.estimate > 0)].itertuples())


def _tips(setup: Setup, answer: Tuning) -> list[Said]:
    """The weightiest first. A parameter is told by its change, unless the habit as a whole is worth more."""
    tips = [(row, f"Tip: {_change(setup, answer, row)}, for ", " than otherwise.") for row in _paying(answer.changes)]
    tips += [(row, f"Tip: {_habit(setup, row)}, for ", " than without that habit.") for row in _paying(answer.tips)]
    by_parameter: dict[str, Said] = {}
    for row, advice, against in sorted(tips, key=lambda tip: -tip[0].estimate):
        by_parameter.setdefault(row.parameter, advice + Number.of(row).more_or_fewer() + against)
    return list(by_parameter.values())[:_TIPS]


def _findings(setup: Setup, answer: Tuning) -> Findings:
    gain = number_in(answer.tuning, metric="gain")
    start, tuned = (number_in(answer.tuning, case=case) for case in ("start", "tuned"))
    verdict = (
        gain.direction("pays a little" if gain.estimate < _SLIGHT else "pays", "does harm")
        if gain.finding
        else gain.unclear("brings no clear gain")
    )
    after, before = tuned.size(start if gain.finding else None), start.size(tuned if gain.finding else None)
    who = f"among {players_of(answer.field)}, {tuned.owner(strategy_name(answer.strategy))}"
    said = "Tuning " + verdict + f": {who} wins " + after + " when tuned, and " + before + " as it was"
    said += "; a fair share would be " + tuned.fair() + "."
    stalls = Stalls.of(answer.stalls, lambda row: "after tuning" if row.case == "tuned" else "before tuning")
    return Findings([said], _tips(setup, answer), stalls)


def _figures(setup: Setup, answer: Tuning) -> list[Figure]:
    wins, history, tips = where(answer.tuning, metric="win"), answer.history, highest_first(answer.tips)
    fair = 1 / setup.rules.sides
    settings = [_habit(setup, row) for row in tips.itertuples()]
    note = f"The tuned player's wins, less its wins with that one parameter at 0. {STARS}"
    figures = [
        dot_figure(
            "Wins on fresh deals",
            "Parameters",
            list(wins.case),
            wins,
            wins_unit(setup),
            line=fair,
            note=FAIR_LINE,
            name="tuning",
        ),
        Figure(
            "The gain, generation by generation",
            charts.curves(history, "generation", "Generation", GAIN),
            estimate_table("Generation", list(history.generation), history, GAIN),
            folded=True,
        ),
        dot_figure(
            "What each habit is worth, once tuned",
            "Parameter",
            settings,
            tips,
            GAIN,
            note=note,
            folded=True,
            name="tips",
        ),
    ]
    if answer.changes is not None:
        changes = highest_first(answer.changes)
        labels = [_change(setup, answer, row) for row in changes.itertuples()]
        note = "The tuned player's wins, less its wins with that one parameter as it was."
        title = "What each change is worth"
        figures.append(dot_figure(title, "Change", labels, changes, GAIN, note=note, folded=True, name="changes"))
    return figures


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
