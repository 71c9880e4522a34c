"""The findings and charts of `cards`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from simcards.analyses.answers import Setup
from simcards.analyses.cards.question import CardWorth
from simcards.analyses.stats.ranking import NOTHING, is_clearly_above, middle_row
from simcards.reports import charts
from simcards.reports.claims.findings import Findings, Stalls
from simcards.reports.claims.meanings import fitted
from simcards.reports.claims.number import TableNumber
from simcards.reports.claims.ranking import Ranked
from simcards.reports.claims.said import Said
from simcards.reports.common import STARS, best_first, highest_first, page, payoffs_in, where
from simcards.reports.page import Figure, Page, Section, dot_figure, estimate_table
from simcards.reports.sections import taken_cards
from simcards.reports.text.naming import among, table_of
from simcards.reports.text.number_format import Unit
from simcards.sim.support.words import capital, counted, listed, tally

_MOST_NAMED = 3
_FAR_FEWER = 0.25
_COMPANY = {
    "played": ("How often it is played", Unit("Times a hand"), "All copies of it together."),
    "last": ("How often it is the last card", Unit("Winning cards", share=True), "Of the hands won by {finishing}."),
    "left": ("How often one is left holding it", Unit("Players", share=True), "One or more of it, as the hand ends."),
}
_CAUSE = (
    "This is cause and effect, because the deal is random. Each dot sets a player who was dealt that card "
    "against one who was dealt none of it, and so got other cards in its place."
)
_STANDS_OUT = (
    f"{STARS} The last column tells which cards are clearly better or worse than the one in the middle of the list: "
    "what all cards share says nothing about any one of them."
)
_WHAT_IS_DEALT = "A card counts as dealt only if the game puts it into a seat's own zone before the first turn."
_CAUSE_OR_COMPANY = "Only the deal shows a cause of {}: how often a card is played or left over merely goes with them."
_ONLY_COMPANY = (
    "These only go together with winning or losing, and do not show a cause. A card can often be the last one because "
    "it is easy to play, because the players save it, or just because the deck has many of it."
)


def _names(rows: Sequence[Any]) -> str:
    names = [f"“{row.name}”" for row in rows]
    return listed(names if len(names) <= _MOST_NAMED else [names[0], counted(len(names) - 1, "other card")])


def _among_them(setup: Setup) -> str:
    return among(setup, table_of(setup))


def _among_careful(setup: Setup) -> str:
    return among(setup, "careful players" if setup.players > 1 else "a careful player")


def _brings(row: Any) -> Said:
    """Against being dealt none of it."""
    worth = replace(TableNumber.of(row), finding=row.low > 0 or row.high < 0)
    if not worth.finding:
        return f"changes the {taken_cards.what_changes(worth.meaning.quantity.payoff)} by at most " + worth.at_most()
    return f"brings {'the team ' if worth.meaning.is_of_team else ''}" + worth.more_or_fewer()


def _extreme(setup: Setup, ranked: Ranked) -> Said:
    name = _names([ranked.first])
    verdict = "best" if ranked.sign == setup.payoff.sign else "worst"
    if ranked.has_clear_first:
        return "the " + ranked.first_is(verdict) + f" card to be dealt is {name}: it " + _brings(ranked.first)
    level = ranked.level_or_untold(f"about level as the {verdict}", f"among the {verdict}")
    return f"{_names(ranked.leaders)} are " + level + f" cards to be dealt; {name} " + _brings(ranked.first)


def _ends(setup: Setup, rows: pd.DataFrame) -> list[Ranked]:
    """The cards from each end at which the first stands out from the middle one, the best first."""
    measured = rows.dropna(subset="estimate")
    rankings = [Ranked.of(measured, sign) for sign in (setup.payoff.sign, -setup.payoff.sign)]
    ahead = [one for one in rankings if one.rows and one.is_ahead(one.first, middle_row(measured, one.sign))]
    return [one for one in ahead if one.first.finding]


def _worth(setup: Setup, rows: pd.DataFrame) -> list[Said]:
    if rows.empty:
        return [Said("no card could be told from the others, since each was always dealt or never")]
    if rows.estimate.isna().all():
        return [Said("too few hands were played to measure what a card is worth")]
    no_end = Ranked.of(rows).level_or_untold(
        "no card differs clearly from the others in what it is worth to be dealt",
        "it is open whether the cards differ in what they are worth to be dealt",
    )
    return [_extreme(setup, ranked) for ranked in _ends(setup, rows)] or [no_end]


def _other_end(setup: Setup, rows: pd.DataFrame) -> list[Said]:
    """Where cards stand out at one end only."""
    ends = _ends(setup, rows)
    if len(ends) != 1:
        return []
    ranked = Ranked.of(rows, -ends[0].sign)
    if ranked.has_clear_first:
        return []
    verdict = "best" if ranked.sign == setup.payoff.sign else "worst"
    level = ranked.level_or_untold(f"no card is clearly the {verdict}", f"it is open which card is the {verdict}")
    return [f"{capital(_among_them(setup))}, " + level + " to be dealt."]


def _named(ends: list[Ranked]) -> list[tuple[int, set[str]]]:
    return [(ranked.sign, {row.card for row in ranked.leaders}) for ranked in ends]


def _worth_findings(setup: Setup, answer: CardWorth) -> list[Said]:
    """For random and for careful players, where other cards stand out among them."""
    rows = payoffs_in(setup, answer.cards)
    careful = rows if answer.careful is None else payoffs_in(setup, answer.careful)
    ends, careful_ends = _ends(setup, rows), _ends(setup, careful)
    if answer.careful is None or not (ends or careful_ends):
        return [said.as_sentence() for said in _worth(setup, rows)]
    careful_ones = capital(_among_careful(setup))
    at_random = [f"{capital(_among_them(setup))}, " + one + "." for one in _worth(setup, rows)]
    if _named(ends) == _named(careful_ends):
        leader = careful_ends[0].first
        return [*at_random, f"{careful_ones}, {_names([leader])} " + _brings(leader) + "."]
    if_careful = [f"{careful_ones} like {setup.careful}, " + one + "." for one in _worth(setup, careful)]
    said = if_careful + at_random if careful_ends else at_random + if_careful
    named = {card for _, cards in _named(ends) for card in cards}
    for ranked in careful_ends[:1]:
        if ranked.first.card not in named:
            for row in where(rows, card=ranked.first.card).dropna(subset="estimate").itertuples():
                said.append(f"{capital(_among_them(setup))}, {_names([row])} " + _brings(row) + ".")
    return said


def _most_often(rows: pd.DataFrame, who: str, deed: str) -> list[Said]:
    """Nothing, unless one card is clearly ahead."""
    ranked = Ranked.of(rows)
    if not ranked.has_clear_first:
        return []
    share = TableNumber.of(ranked.first).size()
    return [f"{who} " + ranked.first_is("most often") + f" {deed} {_names([ranked.first])}, in " + share + "."]


def _findings(setup: Setup, answer: CardWorth) -> Findings:
    further = _other_end(setup, payoffs_in(setup, answer.cards))
    further += _most_often(where(answer.cards, metric="last"), "Winners", f"{setup.game.words.finish} on")
    further += _most_often(where(answer.cards, metric="left"), "A player is", "left with")
    if setup.game.is_unfamiliar and payoffs_in(setup, answer.cards).empty:
        further.insert(0, Said(_WHAT_IS_DEALT))
    further.append(Said(_CAUSE_OR_COMPANY.format(setup.payoff.plural)))
    tables = {"cards": _among_them(setup), "careful": _among_careful(setup)}
    stalls = Stalls.of(answer.stalls, lambda row: tables.get(row.case, "among learnt players"))
    if of_taking := taken_cards.findings(answer):
        deal_matters = bool(_ends(setup, payoffs_in(setup, answer.cards)))
        return Findings(of_taking, _worth_findings(setup, answer) if deal_matters else [], stalls)
    return Findings(_worth_findings(setup, answer), further, stalls)


def _differs_from_0(row: Any, among: int) -> bool:
    """A stored `finding` tells whether a card stands out, but a page's marks mean the same everywhere."""
    return is_clearly_above(row, NOTHING, among) or is_clearly_above(NOTHING, row, among)


def _place(setup: Setup, rows: pd.DataFrame, row: Any) -> str:
    if not row.finding:
        return ""
    return "better" if setup.payoff.sign * (row.estimate - rows.estimate.median()) > 0 else "worse"


def _worth_figure(setup: Setup, cards: pd.DataFrame | None, title: str, name: str) -> list[Figure]:
    if cards is None or payoffs_in(setup, cards).estimate.isna().all():
        return []
    payoff = setup.payoff
    rows = best_first(setup, payoffs_in(setup, cards))
    labels = list(rows["name"])
    whose = "the team's" if setup.has_teams else "the"
    unit = Unit(
        f"Change in {whose} {taken_cards.what_changes(payoff)}",
        share=not payoff.is_points,
        signed=True,
        short_label="Change",
    )
    against_none = rows.assign(finding=[_differs_from_0(row, len(rows)) for row in rows.itertuples()])
    table = estimate_table("Card", labels, against_none, unit)
    cells = [(*numbers, _place(setup, rows, row)) for numbers, row in zip(table.rows, rows.itertuples(), strict=True)]
    table = replace(table, head=[*table.head, "Stands out"], rows=cells)
    return [Figure(title, charts.dots(against_none, labels, unit), table, _STANDS_OUT, name=name)]


def _figure(answer: CardWorth, metric: str, title: str, unit: Unit, note: str) -> list[Figure]:
    rows = highest_first(where(answer.cards, metric=metric))
    if rows.estimate.isna().all():
        return []
    figure = dot_figure(title, "Card", list(rows["name"]), rows, unit, note=note, folded=True, name=metric)
    return [replace(figure, is_idle=rows.estimate.nunique() == 1)]


def _notes(answer: CardWorth) -> list[str]:
    if not 0 < answer.careful_hands < answer.hands * _FAR_FEWER or taken_cards.findings(answer):
        return []
    return [
        f"Careful players are slow, so they played only {tally(answer.careful_hands, 'hand')}. Their figures are rough."
    ]


def build(setup: Setup, answer: CardWorth) -> Page:
    setup = fitted(setup, answer)
    whose = "" if answer.careful is None else f", {_among_them(setup)}"
    worth = _worth_figure(setup, answer.cards, f"What it is worth to be dealt it{whose}", "win")
    worth += _worth_figure(setup, answer.careful, f"The same {_among_careful(setup)}", "careful")
    company, of_taking = [], taken_cards.sections(setup, answer)
    for metric, (title, unit, note) in _COMPANY.items():
        company += _figure(answer, metric, title, unit, note.format(finishing=setup.game.words.finishing))
    return page(
        setup,
        "What is each card worth?",
        _findings(setup, answer),
        [
            *of_taking,
            Section("Being dealt a card", [_CAUSE] if worth or not of_taking else [], worth),
            Section("What becomes of a card", [] if all(one.is_idle for one in company) else [_ONLY_COMPANY], company),
        ],
        methods=[
            f"A card's worth is found for each seat apart, and averaged. A team's {setup.payoff.plural} count in full."
        ],
        notes=_notes(answer),
        summary=taken_cards.summary(setup, answer) if of_taking else worth[0].table if worth else None,
        scope=f"{tally(answer.hands, 'hand')}, {table_of(setup)}",
        players=[*setup.labels, *([] if answer.careful is None else [setup.careful])],
    )
