"""The findings and charts of `learn` and `exploit`."""

from typing import Any

import pandas as pd

from simcards.analyses.answers import Setup
from simcards.analyses.learn.question import Exploitation, Learning, LearntAnswer
from simcards.reports import charts
from simcards.reports.claims.findings import Findings, Stalls
from simcards.reports.claims.meanings import fitted
from simcards.reports.claims.number import TableNumber, none_is_clear
from simcards.reports.claims.said import Said, given
from simcards.reports.common import STARS, number_in, page, payoffs_in, where
from simcards.reports.page import DrawnPosition, Figure, Page, Section, TextTable, estimate_table, mark, marked_table
from simcards.reports.text.card_looks import card_look
from simcards.reports.text.naming import played_by, players_of, strategy_name
from simcards.reports.text.number_format import fair_line, gain_unit, how_to_read, payoff_unit
from simcards.sim.engine.game import LEARNT
from simcards.sim.support.words import capital, counted, tally

_MOST_HABITS = 2  # among the findings; their section has them all
_LOWER_BOUND = "That is a “lower bound”: more training, or another kind of player, may find more."
_METHOD = (
    "A small network scores each option from what its seat can see, and learns by policy gradient. "
    "All figures come from deals that it never saw"
)


def _against(setup: Setup, rows: pd.DataFrame, who: str) -> Said:
    """`rows` are those of one field."""
    payoff, gain, name = number_in(payoffs_in(setup, rows)), number_in(rows, metric="gain"), rows.field.iloc[0]
    said = f"Among {players_of(name)}, {gain.owner(who)} " + payoff.gets()
    itself = f"{strategy_name(name)} itself"
    if not setup.has_rivals:
        said, itself = f"{capital(gain.owner(who))} " + payoff.gets(about=True), played_by(setup, name)
    if gain.finding:
        return said + ", and so gets " + gain.more_or_fewer() + f" than {itself}."
    doubt = gain.unclear_or_untold(
        f"and so does not clearly differ from {itself}", f"in too few hands to tell it from {itself}"
    )
    return said + ", " + doubt + ": they differ by at most " + gain.at_most() + "."


def _adopted(answer: LearntAnswer, row: Any) -> Said:
    gain = TableNumber.of(row)
    if not gain.finding:
        return "On fresh deals its gain " + gain.unclear_or_untold("is not clear", "was hardly measured") + "."
    return f"By adopting it, {gain.owner(strategy_name(answer.adopter))} gets " + gain.more_or_fewer() + "."


def _together(answer: LearntAnswer, who: str) -> list[Said]:
    if answer.together is None or not (gain := number_in(answer.together, case="habits", metric="gain")).finding:
        return []
    habits = given(counted(len(answer.habits), "habit"))
    said = "With " + habits + f", {gain.owner(strategy_name(answer.adopter))} gets " + gain.more_or_fewer()
    for part in TableNumber.each(where(answer.together, metric="part")):
        said += ", which is " + part.percent() + f" of what {who} gains"
    return [said + "."]


def _habit_findings(answer: LearntAnswer, who: str) -> list[Said]:
    name, habits = strategy_name(answer.adopter), answer.habits
    paying = list(habits[habits.finding & (habits.estimate > 0)].itertuples())[:_MOST_HABITS]
    to_copy = [f"A habit to copy: “{row.habit}.” " + _adopted(answer, row) for row in paying]
    if said := [*_together(answer, who), *to_copy]:
        return said
    if habits.empty:
        return [Said(f"No habit was found that a person could copy and that {name} lacks.")]
    tried, unclear = counted(len(habits), "habit"), habits[~habits.finding]
    outcome = Said("and gained by none")
    if not unclear.empty:
        outcome = none_is_clear(unclear, "and gained by none clearly", "in too few hands to tell whether any helps it")
    return [f"{capital(name)} tried {tried} that a person could copy, " + outcome + "."]


def _curve(setup: Setup, answer: LearntAnswer, who: str) -> Figure:
    curve, unit = answer.curve, payoff_unit(setup)
    rivals = f" among {players_of(curve.field.iloc[0])}" if setup.has_rivals else ""
    return Figure(
        f"{capital(who)}{rivals}, as it learns",
        charts.curves(curve, "hands", "Hands of training", unit, line=fair_line(setup), log=True),
        estimate_table("Hands of training", [f"{hands:,}" for hands in curve.hands], curve, unit),
        f"Each point is measured on fresh deals. {how_to_read(setup)}",
        name="curve",
    )


def _strength(setup: Setup, rows: pd.DataFrame) -> TextTable:
    aim, gain, cells = payoff_unit(setup), gain_unit(setup), []
    own = payoffs_in(setup, rows).itertuples()
    for gets, gains in zip(own, where(rows, metric="gain").itertuples(), strict=True):
        shown = (aim.value(gets), gain.value(gains) + mark(gains, gain), gain.interval(gains))
        cells.append((played_by(setup, str(gets.field)), *shown))
    return marked_table(
        ["Among" if setup.has_rivals else "Compared with", aim.heading, gain.heading, "95% interval"], cells
    )


def _drawn(setup: Setup, answer: LearntAnswer, number: int, row: Any) -> DrawnPosition:
    example, text = answer.examples.get(row.habit), [_adopted(answer, row)]
    if example is None:
        return DrawnPosition(f"{number}. {row.habit}", {}, text)
    cards = {place: [card_look(setup.rules, face) for face in faces] for place, faces in example.cards.items()}
    moves = f"Without the habit: {example.usual}. With the habit: {example.by_habit}."
    return DrawnPosition(f"{number}. {row.habit}", cards, [" ".join(example.position), moves, *text])


def _habits(setup: Setup, answer: LearntAnswer) -> Section:
    name, section = strategy_name(answer.adopter), Section("What it learnt")
    if answer.habits.empty:
        return section
    rows = answer.habits
    section.positions = [_drawn(setup, answer, number, row) for number, row in enumerate(rows.itertuples(), 1)]
    table = estimate_table("Habit", list(rows.habit), rows, gain_unit(setup))
    section.figures.append(Figure("What each habit adds", None, table, STARS, folded=True, wide=True))
    how = "each alone, so that their gains need not add up"
    if answer.together is not None:
        how = "each on top of those before it. Where two disagree, the later one holds"
    beside = "at a table of its like" if setup.has_rivals else "beside its own play"
    section.text.append(
        f"{capital(name)} adopted these habits, {how}. Where they left a choice, it played as ever. "
        f"It was measured on fresh deals, {beside} without the habits."
    )
    if answer.has_habits_file and setup.commands.habits_line:
        section.commands = {"Play with the habits:": setup.commands.habits_line}
    return section


def _table_with(setup: Setup, field: str) -> str:
    """At which the learnt player was measured."""
    if not setup.has_rivals:
        return f"with {played_by(setup, LEARNT)}"
    return "at a table of learnt players" if field == LEARNT else f"among {players_of(field)}"


def _page(setup: Setup, answer: LearntAnswer, rows: pd.DataFrame, question: str, who: str, notes: list[Said]) -> Page:
    setup = fitted(setup, answer)
    fields = list(dict.fromkeys(rows.field))
    against = [_against(setup, where(rows, field=name), who) for name in fields]
    first_habit, *other_habits = _habit_findings(answer, who)
    stalls = Stalls.of(answer.stalls, lambda row: _table_with(setup, row.field))
    summary = _strength(setup, rows)
    training = Section("The training", figures=[_curve(setup, answer, who), Figure("In the end", None, summary, STARS)])
    if setup.commands.use_line:
        training.commands = {"Play with the result:": setup.commands.use_line}
    return page(
        setup,
        question,
        Findings([*against, *notes, first_habit], other_habits, stalls),
        [_habits(setup, answer), training],
        methods=[_METHOD + (", and it plays each seat in turn." if setup.has_rivals else ".")],
        summary=summary,
        scope=f"{tally(answer.hands_trained, 'hand')} of training",
        players=[*fields, *answer.curve.field[:1]],
    )


def build(setup: Setup, answer: Learning) -> Page:
    return _page(setup, answer, answer.learning, "How well can it be played?", "the learnt player", [])


def build_for_exploit(setup: Setup, answer: Exploitation) -> Page:
    question = f"How far can {strategy_name(answer.adopter)} be beaten?"
    return _page(setup, answer, answer.exploit, question, "the trained reply", [Said(_LOWER_BOUND)])
