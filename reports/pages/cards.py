"""The findings and charts of `cards`."""

import pandas as pd

from simcards.analyses.answers import Setup
from simcards.analyses.card_worth import CardWorth
from simcards.reports.common import STARS, highest_first, of_team, page, where
from simcards.reports.page import Figure, Page, Section, dot_figure
from simcards.reports.text import contrast, plain
from simcards.reports.text.naming import table_of
from simcards.reports.text.number_format import Unit
from simcards.sim.support.words import counted, listed, tally

_MOST_NAMED = 2
_WORTH = Unit("Change in the chance to win", share=True, signed=True, short_label="Change")
_COMPANY = {
    "played": ("How often it is played", Unit("Times a hand"), "All copies of it together."),
    "last": ("How often it is the last card", Unit("Winning cards", share=True), "Of the hands won by {finishing}."),
    "left": ("How often one is left holding it", Unit("Players", share=True), "One or more of it, as the hand ends."),
}
_CAUSE = (
    "This is cause and effect, because the deal is random. Each dot sets the wins of a player who was dealt that card "
    "against those of one who was dealt none of it, and so got other cards in its place."
)
_ONLY_COMPANY = (
    "These only go together with winning or losing, and do not show a cause. A card can often be the last one because "
    "it is easy to play, because the players save it, or just because the deck has many of it."
)


def _foremost(rows: pd.DataFrame) -> str:
    """The first of these cards, and those that are not clearly apart from it."""
    first = rows.iloc[0]
    close = rows[(rows.high >= first.low) & (rows.low <= first.high)]
    names = [f"“{name}”" for name in close["name"]] or [f"“{first['name']}”"]
    return (
        listed(names, "or")
        if len(names) <= _MOST_NAMED
        else f"{names[0]}, about level with {counted(len(names) - 1, 'other card')}"
    )


def _worth_findings(setup: Setup, rows: pd.DataFrame) -> list[str]:
    if not len(rows) or not rows.finding.any():
        return ["No card is clearly better or worse to be dealt than the others."]
    clear = highest_first(rows[rows.finding])
    found = []
    for verdict, some in (("best", clear[clear.estimate > 0]), ("worst", clear[clear.estimate < 0][::-1])):
        if len(some):
            worth = contrast.more_or_fewer(of_team(setup, some.iloc[0]))
            found.append(f"The {verdict} card to be dealt is {_foremost(some)}: it brings {worth}.")
    return found


def _findings(setup: Setup, answer: CardWorth) -> list[str]:
    findings = _worth_findings(setup, where(answer.cards, metric="win"))
    last, left = (highest_first(where(answer.cards, metric=metric)) for metric in ("last", "left"))
    if len(last):
        finish = setup.game.words.finish
        findings.append(f"Winners most often {finish} on {_foremost(last)}, in {plain.share(last.iloc[0], 'win')}.")
    if left.estimate.any():
        findings.append(f"A player is most often left with {_foremost(left)}, in {plain.share(left.iloc[0])}.")
    return [
        *findings,
        "Being dealt a card is a cause of wins, but a card can come last, or be left over, and decide nothing.",
    ]


def _figure(answer: CardWorth, metric: str, title: str, unit: Unit, note: str = "") -> list[Figure]:
    rows = highest_first(where(answer.cards, metric=metric))
    if rows.empty:
        return []
    return [dot_figure(title, "Card", list(rows["name"]), rows, unit, note=note, folded=metric != "win", name=metric)]


def build(setup: Setup, answer: CardWorth) -> Page:
    worth = _figure(answer, "win", "What it is worth to be dealt it", _WORTH, STARS)
    company = []
    for metric, (title, unit, note) in _COMPANY.items():
        company += _figure(answer, metric, title, unit, note.format(finishing=setup.game.words.finishing))
    return page(
        setup,
        "What is each card worth?",
        _findings(setup, answer),
        [Section("Being dealt a card", [_CAUSE], worth), Section("What becomes of a card", [_ONLY_COMPANY], company)],
        methods=[
            "The change in the chance to win is found for each seat apart, and averaged. A team's wins count in full."
        ],
        summary=worth[0].table if worth else None,
        scope=f"{tally(answer.hands, 'hand')}, {table_of(setup)}",
        players=setup.labels,
    )
