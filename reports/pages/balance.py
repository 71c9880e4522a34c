"""The findings and charts of `balance`."""

from dataclasses import replace

import numpy as np
import pandas as pd

from simcards.analyses.answers import Setup
from simcards.analyses.balance import Balanced, dealing
from simcards.reports import charts, sheet
from simcards.reports.claims.findings import Findings, Stalls
from simcards.reports.claims.number import TableNumber
from simcards.reports.claims.ranking import HIGHEST, LOWEST, Ranked
from simcards.reports.claims.said import Said, in_a_list
from simcards.reports.common import page, where
from simcards.reports.page import Figure, Page, Section, TextTable
from simcards.reports.text.naming import strategy_name
from simcards.reports.text.number_format import FAIR_LINE, WIN
from simcards.sim.support.words import counted, listed, tally

_CASES = {"even": "an even deal", "handicap": "the handicap"}
_NEARLY_EVEN = 0.04  # between the most and the fewest wins
_MOST_NAMED = 4


def _wins(rows: pd.DataFrame) -> Said:
    """`parent wins 45 hands in 100, and child 22 hands in 100`."""
    ranked = Ranked.of(rows)
    first, *rest = ranked.rows if len(rows) <= _MOST_NAMED else (ranked.first, ranked.last)
    others = [f"{row.player} " + TableNumber.of(row).size() for row in rest]
    return in_a_list([f"{first.player} wins " + TableNumber.of(first).size(), *others])


def _deal(rows: pd.DataFrame) -> str:
    by_cards = rows.sort_values("cards", ascending=False, kind="stable").groupby("cards", sort=False)
    return listed(f"{counted(cards, 'card')} to {listed(some.player)}" for cards, some in by_cards)


def _fairer(answer: Balanced) -> Said | None:
    """The word, if the handicap clearly takes from the strongest or gives to the weakest, and narrows the spread."""
    even, handicap = (where(answer.balance, case=case) for case in _CASES)
    if np.std(handicap.estimate) >= np.std(even.estimate):
        return None
    for sign in (HIGHEST, LOWEST):
        ranked = Ranked.of(answer.balance, sign)
        before, after = Ranked.of(even, sign).first, Ranked.of(handicap, sign).first
        if ranked.is_ahead(before, after):
            return ranked.ahead("fairer", before, [after])
    return None


def _findings(answer: Balanced) -> Findings:
    even, handicap = (where(answer.balance, case=case) for case in _CASES)
    usual = f"{counted(even.cards.iloc[0], 'card')} each"
    fairer = _fairer(answer)
    advised = "handicap" if fairer else "even"
    stalls = Stalls.of(where(answer.stalls, case=advised))
    if not fairer:
        verdict = Said(f"Deal {usual}, as usual: no handicap that was tried clearly evens out the wins.")
        if any(number.is_hardly_measured for number in TableNumber.each(even)):
            verdict = Said(f"Deal {usual}, as usual: it is open whether a handicap would even out the wins.")
        is_rough = any(number.is_rough for number in TableNumber.each(even))
        return Findings([verdict, "Then " + _wins(even) + "."], stalls=stalls, needs_hands=is_rough)
    asked = [
        "For a " + fairer + f" game, deal {_deal(handicap)}.",
        "With that handicap, " + _wins(handicap) + ".",
        f"With the usual {usual}, " + _wins(even) + ".",
    ]
    further = [Said("Take turns to deal, and if somebody still wins too often, deal that player one card more.")]
    ranked = Ranked.of(handicap)
    if ranked.has_clear_spread and ranked.first.estimate - ranked.last.estimate > _NEARLY_EVEN:
        gap = ranked.spread("Some gap remains") + ", since the search found no whole numbers of cards that close it."
        further.insert(0, gap)
    return Findings(asked, further, stalls)


def _advised(setup: Setup, answer: Balanced) -> Section:
    """With the deal by name, since a handicap stays with its player as the deal moves on."""
    is_uneven = _fairer(answer) is not None
    rows = where(answer.balance, case="handicap" if is_uneven else "even")
    rules, handicaps = dealing(setup.rules, list(rows.cards)), setup.game.handicaps
    assert handicaps
    by_seat = handicaps.deal_in_words(rules)
    by_name = f"Deal {_deal(rows)}. Take turns to deal." if is_uneven else by_seat
    described = setup.game.describe(rules)
    words = {heading: [line.replace(by_seat, by_name) for line in lines] for heading, lines in described.items()}
    lead = "With the handicap, which is marked" if is_uneven else "With an even deal"
    text = [f"The rule file seats you in this order, from the dealer's left: {listed(rows.player)}."]
    offer = replace(sheet.offer("our-rules", rules, setup.rules, lead, words), lost={})  # only the deal is new
    return Section("The rules to play by", list(text) if is_uneven else [], offers=[offer])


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
    return page(
        setup,
        question,
        _findings(answer),
        [section],
        methods=[method],
        summary=table,
        players=setup.labels,
        advised=_advised(setup, answer),
    )
