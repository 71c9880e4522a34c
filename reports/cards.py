"""The report on what each card is worth."""

import pandas as pd

from simcards.analyses.answers import Setup
from simcards.analyses.card_worth import CardWorth
from simcards.reports.common import STARS, highest_first, page, table_of, where
from simcards.reports.number_format import GAIN, WIN, Unit
from simcards.reports.page import Figure, Page, Section, dot_figure

_WORTH = Unit("Change in the chance to win", share=True, signed=True, short_label="Change")
_COMPANY = {
    "played": ("How often it is played", Unit("Times a hand"), "All copies of it together."),
    "last": ("How often it is the last card", Unit("Winning cards", share=True), "Of the hands won by going out."),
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


def _name(row: pd.Series) -> str:
    return f"“{row['name']}”"


def _worth_findings(rows: pd.DataFrame) -> list[str]:
    clear = highest_first(rows[rows.finding]) if len(rows) else rows
    found = []
    if len(clear) and (best := clear.iloc[0]).estimate > 0:
        found.append(f"The best card to be dealt is {_name(best)}: it raises the chance to win by {GAIN.size(best)}.")
    if len(clear) and (worst := clear.iloc[-1]).estimate < 0:
        found.append(f"The worst is {_name(worst)}, which lowers it by {GAIN.size(worst)}.")
    return found or ["No card is clearly better or worse to be dealt than the others."]


def _findings(answer: CardWorth) -> list[str]:
    findings = _worth_findings(where(answer.cards, metric="win"))
    last, left = (highest_first(where(answer.cards, metric=metric)) for metric in ("last", "left"))
    if len(last):
        top = last.iloc[0]
        findings.append(f"The commonest last card is {_name(top)}, in {WIN.both(top, 'of hands won by going out')}.")
    if left.estimate.any():
        top = left.iloc[0]
        findings.append(f"The card that one is most often left with is {_name(top)}, in {WIN.both(top, 'of hands')}.")
    return [*findings, "Only the effect of the deal is a cause. Being played, last or left is merely company."]


def _figure(answer: CardWorth, metric: str, title: str, unit: Unit, note: str = "") -> list[Figure]:
    rows = highest_first(where(answer.cards, metric=metric))
    if rows.empty:
        return []
    return [dot_figure(title, "Card", list(rows["name"]), rows, unit, note=note, folded=metric != "win", name=metric)]


def build(setup: Setup, answer: CardWorth) -> Page:
    worth = _figure(answer, "win", "What it is worth to be dealt it", _WORTH, STARS)
    company = [figure for metric, texts in _COMPANY.items() for figure in _figure(answer, metric, *texts)]
    return page(
        setup,
        "What is each card worth?",
        _findings(answer),
        [Section("Being dealt a card", [_CAUSE], worth), Section("What becomes of a card", [_ONLY_COMPANY], company)],
        methods=[
            "The change in the chance to win is found for each seat apart, and averaged. A team's wins count in full."
        ],
        summary=worth[0].table if worth else None,
        scope=f"{answer.hands:,} hands, {table_of(setup)}",
    )
