"""The findings and charts of `tune`."""

from dataclasses import replace
from typing import Any

import pandas as pd

from simcards.analyses.answers import Setup
from simcards.analyses.tune.question import Tuning
from simcards.reports import charts
from simcards.reports.claims.findings import Findings, Stalls
from simcards.reports.claims.meanings import fitted
from simcards.reports.claims.number import TableNumber
from simcards.reports.claims.said import Said
from simcards.reports.common import highest_first, number_in, one, page, payoff_figure, payoffs_in
from simcards.reports.page import Figure, Page, Section, TextTable, dot_figure, estimate_table
from simcards.reports.text.habits import is_chance
from simcards.reports.text.naming import players_of, strategy_name
from simcards.reports.text.number_format import gain_unit, how_to_read
from simcards.sim.support.words import capital
from simcards.strategies.habits import against_0, against_another

_TIPS = 4
_FEW_PARAMETERS = 8  # more stand only on the page, folded
_TIPS_OVERLAP = (
    "Tuning tries out settings of the program. A tip is worth what the tuned player would lose by giving up "
    "that one tip, so the tips do not add up to the gain."
)


def _habit(setup: Setup, row: Any) -> str:
    """What a parameter's tuned value means, against 0."""
    return setup.rules.cards.worded(against_0(row.parameter, row.meaning, row.value))


def _change(setup: Setup, answer: Tuning, row: Any) -> str:
    """The same against its start."""
    start = one(answer.parameters, parameter=row.parameter).start
    chance = is_chance(setup, answer.strategy, row.parameter)
    return setup.rules.cards.worded(against_another(row.parameter, row.meaning, row.value, start, chance))


def _paying(rows: pd.DataFrame | None) -> list[Any]:
    return [] if rows is None else list(rows[rows.finding & (rows.estimate > 0)].itertuples())


def _tips(setup: Setup, answer: Tuning) -> list[Said]:
    """The weightiest first. A parameter is told by its change, unless the habit as a whole is worth more."""
    tips = [(row, f"Tip: {_change(setup, answer, row)}, for ", " than otherwise.") for row in _paying(answer.changes)]
    tips += [(row, f"Tip: {_habit(setup, row)}, for ", " than without that habit.") for row in _paying(answer.tips)]
    by_parameter: dict[str, Said] = {}
    for row, advice, against in sorted(tips, key=lambda tip: -tip[0].estimate):
        by_parameter.setdefault(row.parameter, advice + TableNumber.of(row).more_or_fewer() + against)
    return list(by_parameter.values())[:_TIPS]


def _verdict(gain: TableNumber) -> Said:
    if not gain.finding:
        return gain.unclear_or_untold("brings no clear gain", "was checked on too few hands to tell whether it gains")
    return gain.direction("pays a little" if gain.is_slight else "pays", "does harm")


def _findings(setup: Setup, answer: Tuning) -> Findings:
    gain = number_in(answer.tuning, metric="gain")
    start, tuned = (number_in(payoffs_in(setup, answer.tuning), case=case) for case in ("start", "tuned"))
    after = tuned.gets(start if gain.finding else None)
    before = start.gets_after(tuned, tuned if gain.finding else None)
    rivals = f"among {players_of(answer.field)}, " if setup.has_rivals else ""
    who = f"{rivals}{tuned.owner(strategy_name(answer.strategy))} "
    said = "Tuning " + _verdict(gain) + f": {who}" + after + " when tuned, and " + before + " as it was"
    stalls = Stalls.of(answer.stalls, lambda row: "after tuning" if row.case == "tuned" else "before tuning")
    return Findings([said + tuned.with_fair_share("; ") + "."], _tips(setup, answer), stalls)


def _clear_figure(setup: Setup, title: str, rows: pd.DataFrame, labels: list[str], note: str, name: str) -> Figure:
    """Only the findings. The sign of any other is luck, so a habit and its opposite could both seem to harm."""
    clear = [label for label, is_clear in zip(labels, rows.finding, strict=True) if is_clear]
    if unclear := len(labels) - len(clear):
        note += f" Left out, for want of a clear effect: {unclear} of {len(labels)}."
    shown, names = (rows[rows.finding], clear) if clear else (rows, labels)
    figure = dot_figure(title, "Habit", names, shown, gain_unit(setup), note=note, name=name)
    return replace(figure, is_idle=not clear)


def _figures(setup: Setup, answer: Tuning) -> list[Figure]:
    payoffs, history, tips = payoffs_in(setup, answer.tuning), answer.history, highest_first(answer.tips)
    settings, gain = [_habit(setup, row) for row in tips.itertuples()], gain_unit(setup)
    note = "What the tuned player loses without that one habit."
    title = f"{capital(setup.payoff.plural)} on fresh deals"
    figures = [
        payoff_figure(setup, title, "Parameters", list(payoffs.case), payoffs, "tuning", how_to_read(setup)),
        Figure(
            "The gain, generation by generation",
            charts.curves(history, "generation", "Generation", gain),
            estimate_table("Generation", list(history.generation), history, gain),
            folded=True,
        ),
        _clear_figure(setup, "What each habit is worth, once tuned", tips, settings, note, "tips"),
    ]
    if answer.changes is not None:
        changes = highest_first(answer.changes)
        labels = [_change(setup, answer, row) for row in changes.itertuples()]
        note = "What the tuned player loses with that one habit as it was."
        figures.append(_clear_figure(setup, "What each change is worth", changes, labels, note, "changes"))
    return figures


def build(setup: Setup, answer: Tuning) -> Page:
    setup = fitted(setup, answer)
    cells = [(row.parameter, f"{row.start:g}", f"{row.tuned:g}") for row in answer.parameters.itertuples()]
    values = TextTable(["Parameter", "Start", "Tuned"], cells)
    figures = _figures(setup, answer)
    section = Section("The tuning", figures=[*figures, Figure("The parameters", None, values, folded=True)])
    if setup.commands.use_line:
        section.commands = {"Play with the result:": setup.commands.use_line}
    method = (
        "CMA-ES searches on paired deals that change each generation. The figures come from deals that it never saw."
    )
    purpose = " to win" if setup.payoff.counts_wins else ""
    question = f"Which habits help the program “{strategy_name(answer.strategy)}”{purpose}?"
    players = [answer.strategy, answer.field]
    return page(
        setup,
        question,
        _findings(setup, answer),
        [section],
        methods=[method],
        summary=values if len(cells) <= _FEW_PARAMETERS else figures[0].table,
        players=players,
        notes=[_TIPS_OVERLAP],
    )
