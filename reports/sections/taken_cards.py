"""What the page of `cards` says of cards that are taken, and of their prices."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from simcards.analyses.answers import Setup
from simcards.analyses.cards.prices import TOO_STRONG, TOO_WEAK
from simcards.analyses.cards.question import SHEET_FILE, CardWorth
from simcards.analyses.cards.taken import ALWAYS, NEVER, TAKEN
from simcards.analyses.stats.ranking import NOTHING, is_clearly_above, middle_row
from simcards.reports import charts
from simcards.reports.claims.number import TableNumber
from simcards.reports.claims.ranking import HIGHEST, Ranked
from simcards.reports.claims.said import Said, given
from simcards.reports.common import highest_first, one, where
from simcards.reports.page import Download, Figure, Section, TextTable, dot_figure
from simcards.reports.text.number_format import Unit, gain_unit
from simcards.sim.engine.payoff import LOSS, WIN, Payoff
from simcards.sim.support.words import capital, counted, listed, tally

_MOST_NAMED = 3
_AS_STRONG = 0.6  # of the strongest card's lead on the middle one
_HARDLY_EVER = 0.01
_TIMES_THE_MIDDLE, _SELDOM = 2, 0.2  # the second of how often the middle card is taken
_EXPERIMENTS = (
    "These are experiments. Each deal is played again with one player who may never take the card, and with one who "
    "takes it whenever it is on offer. In all else, everybody plays as before."
)
_PRICES = (
    "At its fair price, a player who always takes a card does as well as one who never does. Each price is found "
    "with the other cards as they are today."
)


def _names(rows: Sequence[Any]) -> str:
    names = [f"“{row.name}”" for row in rows]
    return listed(names if len(names) <= _MOST_NAMED else [*names[:2], counted(len(names) - 2, "other card")])


def _clear(row: Any) -> TableNumber:
    return replace(TableNumber.of(row), finding=row.low > 0 or row.high < 0)


def too_strong(cards: pd.DataFrame) -> list[Any]:
    """Those that one misses clearly more than the middle card, and nearly as much as any. The strongest is first."""
    rows = highest_first(where(cards, metric=NEVER).dropna(subset="estimate"))
    if rows.empty:
        return []
    middle, most = middle_row(rows).estimate, rows.estimate.max()
    least = max(_TIMES_THE_MIDDLE * middle, middle + _AS_STRONG * (most - middle))
    return [row for row in rows.itertuples() if row.finding and row.low > 0 and row.estimate >= least]


def unwanted(cards: pd.DataFrame) -> list[Any]:
    """Their rows of TAKEN, the rarest first. A player's mere whim names no card: taking it must clearly do harm."""
    rows = where(cards, metric=TAKEN).dropna(subset="estimate").sort_values("estimate")
    forced = where(cards, metric=ALWAYS)
    harmful = {row.card for row in forced.itertuples() if is_clearly_above(NOTHING, row, len(forced))}
    seldom = 0.0 if rows.empty else _SELDOM * middle_row(rows).estimate
    return [row for row in rows.itertuples() if row.card in harmful and row.high < seldom]


def _with_the_right(row: Any, it: str) -> Said:
    return f"a player who may take {it} has " + _clear(row).more_or_fewer() + " than one who may not"


def what_changes(payoff: Payoff | None) -> str:
    assert payoff
    return {WIN: "chance to win", LOSS: "chance to lose"}.get(payoff.metric, payoff.plural)


def _to_be_barred(cards: pd.DataFrame) -> Said:
    losses = TableNumber.each(where(cards, metric=NEVER))
    most = max(losses, key=lambda loss: max(loss.high, -loss.low) if loss.is_measured else math.inf)
    return (
        f"to be barred from any one card changes the {what_changes(most.meaning.quantity.payoff)} by at most "
        + most.at_most()
    )


def _of_the_strongest(cards: pd.DataFrame) -> Said:
    rows, strong = where(cards, metric=NEVER), too_strong(cards)
    ranked = Ranked.of(rows, HIGHEST)
    if not ranked.rows:
        return Said("too few hands were played to measure what it is worth to take a card")
    if not strong and ranked.is_hardly_measured:
        return Said("these hands are too few to tell if a card is too strong")
    if not strong:
        return "no card is far too strong: " + _to_be_barred(cards)
    middle = middle_row(rows.dropna(subset="estimate"))
    verdict = ranked.ahead(f"{'is' if len(strong) == 1 else 'are'} too strong", strong[0], [middle])
    return (
        f"{_names(strong)} "
        + verdict
        + ": "
        + _with_the_right(strong[0], "it" if len(strong) == 1 else _names(strong[:1]))
    )


def _of_the_unwanted(cards: pd.DataFrame) -> list[Said]:
    rows = unwanted(cards)
    if not rows:
        return []
    it, harm = "it" if len(rows) == 1 else _names(rows[:1]), _clear(one(cards, card=rows[0].card, metric=ALWAYS))
    often = "is taken " + TableNumber.of(rows[0]).size() + " that it is on offer"
    said = f"Nobody wants {_names(rows)}: {it} " + (often if rows[0].high > _HARDLY_EVER else "is hardly ever taken")
    return [said + ", and always taking it brings " + harm.more_or_fewer() + "."]


def _of_the_prices(answer: CardWorth) -> list[Said]:
    if answer.prices is None or answer.repriced is None:
        return []
    prices, said = answer.prices, []
    changed = prices[prices.offered != prices.today]
    for row in changed.loc[(changed.offered - changed.today).abs().nlargest(1).index].itertuples():
        most = f"Most of all, “{row.name}” goes from {row.today} to {row.offered}"
        said.append(given(f"The new sheet changes the {answer.price} of {tally(len(changed), 'card')}. {most}."))
    reasons = {TOO_STRONG: "is worth taking at any that can be paid", TOO_WEAK: "is not worth taking even at 0"}
    hopeless = {why: list(where(prices, verdict=verdict).itertuples()) for verdict, why in reasons.items()}
    told = [
        f"{_names(rows)} {why if len(rows) == 1 else why.replace('is', 'are', 1)}"
        for why, rows in hopeless.items()
        if rows
    ]
    said += [given(f"No {answer.price} would do for some: {'; '.join(told)}.")] if told else []
    if changed.empty:
        return [given(f"No card's {answer.price} is clearly off, so the sheet stays as it is."), *said]
    strong = too_strong(answer.repriced)
    again = (
        f" {_names(strong)} still stand{'s' * (len(strong) == 1)} out, so price that sheet once more." if strong else ""
    )
    return [*said, "With the new sheet, " + _to_be_barred(answer.repriced) + "." + again]


def findings(answer: CardWorth) -> list[Said]:
    if where(answer.cards, metric=TAKEN).empty:
        return []
    strongest = _of_the_strongest(answer.cards)
    return [strongest.as_sentence(), *_of_the_unwanted(answer.cards), *_of_the_prices(answer)]


def summary(setup: Setup, answer: CardWorth) -> TextTable:
    share, gain = Unit("Taken", share=True), gain_unit(setup)
    by_card = {(row.card, row.metric): row for row in answer.cards.itertuples()}
    prices = {} if answer.prices is None else {row.card: row for row in answer.prices.itertuples()}
    cells = []
    for row in highest_first(where(answer.cards, metric=NEVER)).itertuples():
        figures = [share.value(by_card[row.card, TAKEN]), gain.value(row), gain.value(by_card[row.card, ALWAYS])]
        cells.append([row.name, *figures, *([prices[row.card].today, prices[row.card].offered] if prices else [])])
    head = ["Card", "Taken", "Lost without it", "Gain if always taken", *["Today", "New"] * bool(prices)]
    return TextTable(head, cells, footnote=f"Losses and gains are {gain.label.removeprefix('Gain ')}.")


def _figure(rows: pd.DataFrame, title: str, unit: Unit, name: str) -> list[Figure]:
    if rows.estimate.isna().all():
        return []
    rows, note = (
        highest_first(rows),
        "A filled dot marks a card that clearly differs from the middle one." * unit.signed,
    )
    return [dot_figure(title, "Card", list(rows["name"]), rows, unit, note=note, folded=True, name=name)]


def _figures(setup: Setup, cards: pd.DataFrame, suffix: str = "") -> list[Figure]:
    lost, gained = gain_unit(setup, "Loss"), gain_unit(setup)
    return [
        *_figure(where(cards, metric=NEVER), "What a player loses who may never take it", lost, NEVER + suffix),
        *_figure(where(cards, metric=ALWAYS), "What a player gains who always takes it", gained, ALWAYS + suffix),
    ]


def _price_figure(answer: CardWorth, prices: pd.DataFrame) -> Figure:
    unit, cells = Unit(f"Fair {answer.price}"), []
    rows = prices.loc[(prices.today - prices.estimate.fillna(prices.offered)).sort_values(kind="stable").index]
    for row in rows.itertuples():
        fair = (f"none: {row.verdict}", "") if row.verdict else (unit.value(row), unit.interval(row))
        cells.append((row.name, row.today, row.offered, *fair))
    gaps = rows.dropna(subset="estimate")
    gaps = gaps.assign(**{end: gaps[end] - gaps.today for end in ("estimate", "low", "high")})
    gaps = gaps.assign(finding=(gaps.low > 0) | (gaps.high < 0))
    chart = (
        charts.dots(gaps, list(gaps["name"]), Unit(f"Fair {answer.price}, less today's", signed=True))
        if len(gaps)
        else None
    )
    table = TextTable(["Card", "Today", "New", "Fair", "95% interval"], cells)
    note = "A card to the right of 0 is too cheap. A price changes only if today's lies outside the interval."
    return Figure(f"Today's {answer.price} against the fair one", chart, table, note, name="prices")


def sections(setup: Setup, answer: CardWorth) -> list[Section]:
    taken = where(answer.cards, metric=TAKEN)
    if taken.empty:
        return []
    often = _figure(taken, "How often it is taken when it is on offer", Unit("Taken", share=True), TAKEN)
    found = [Section("Taking a card", [_EXPERIMENTS], [*_figures(setup, answer.cards), *often])]
    if answer.prices is not None and answer.repriced is not None:
        sheet = Download("Download the sheet with the new prices", SHEET_FILE, answer.sheet)
        found.append(
            Section(
                capital(f"fair {answer.price}"), [_PRICES], [_price_figure(answer, answer.prices)], downloads=[sheet]
            )
        )
        again = "Prices act on each other, so the whole new sheet is measured again, on other deals."
        found.append(Section("With the new sheet", [again], _figures(setup, answer.repriced, "_repriced")))
    return found
