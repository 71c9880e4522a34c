"""The findings and charts of `balance`."""

from typing import Any

import pandas as pd

from simcards.analyses.answers import Setup
from simcards.analyses.balance import Balanced
from simcards.reports import charts
from simcards.reports.common import highest_first, page, where
from simcards.reports.page import FAIR_LINE, Figure, Page, Section, TextTable
from simcards.reports.text import plain
from simcards.reports.text.naming import strategy_name
from simcards.reports.text.number_format import WIN
from simcards.sim.support.words import counted, listed, tally

_CASES = {"even": "an even deal", "handicap": "the handicap"}
_NEARLY_EVEN = 0.04  # between the most and the fewest wins
_MOST_NAMED = 4


def _wins(rows: pd.DataFrame) -> str:
    """`parent wins 45 hands in 100, teenager 33 and child 22`."""
    ranked = highest_first(rows)
    first, *rest = (ranked if len(rows) <= _MOST_NAMED else ranked.iloc[[0, -1]]).itertuples()
    others = [f"{row.player} {round(100 * row.estimate)}" for row in rest]
    return listed([f"{first.player} wins {plain.share(first)}", *others])


def _deal(rows: pd.DataFrame) -> str:
    by_cards: dict[int, list[Any]] = {}
    for row in rows.sort_values("cards", ascending=False, kind="stable").itertuples():
        by_cards.setdefault(row.cards, []).append(row.player)
    return listed(f"{counted(cards, 'card')} to {listed(names)}" for cards, names in by_cards.items())


def _findings(answer: Balanced) -> list[str]:
    even, handicap = (where(answer.balance, case=case) for case in _CASES)
    usual = f"{counted(even.cards.iloc[0], 'card')} each"
    if list(even.cards) == list(handicap.cards):
        return [f"Deal {usual}, as usual: no handicap that was tried makes the game fairer.", f"Then {_wins(even)}."]
    findings = [
        f"For the fairest game, deal {_deal(handicap)}.",
        f"With that handicap, {_wins(handicap)}.",
        f"With the usual {usual}, {_wins(even)}.",
    ]
    if handicap.estimate.max() - handicap.estimate.min() > _NEARLY_EVEN:
        findings.append("Some gap remains, since the search found no whole numbers of cards that close it.")
    return [*findings, "Take turns to deal, and if somebody still wins too often, deal that player one card more."]


def build(setup: Setup, answer: Balanced) -> Page:
    rows = answer.balance.assign(case=answer.balance.case.map(_CASES))
    cells = [(row.player, row.case, row.cards, WIN.value(row), WIN.interval(row)) for row in rows.itertuples()]
    table = TextTable(["Player", "With", "Cards", "Wins", "95% interval"], cells, text_columns=2)
    chart = charts.dots_by_series(rows, "player", "case", WIN, line=1 / setup.players)
    names = list(where(answer.balance, case="even").player)
    models = listed(f"{name} as {strategy_name(label)}" for name, label in zip(names, setup.labels, strict=True))
    section = Section(
        "The handicap",
        [f"Programs stand in for the people: {models}. They are models, so your own family may differ."],
        [Figure("Who wins, with and without the handicap", chart, table, FAIR_LINE, name="balance")],
    )
    method = (
        f"Wins are means over {tally(answer.seatings, 'seating')}, so no seat favours anybody. The search changes "
        "the deal card by card, and the figures come from fresh deals that it never saw."
    )
    question = "What handicap makes the game fair?"
    return page(setup, question, _findings(answer), [section], methods=[method], summary=table, players=setup.labels)
