"""A variant's rules as one printable page, and as something that a report offers."""

import re
from collections.abc import Mapping, Sequence

from simcards.reports.page import Offer, from_template
from simcards.sim.engine.game import Rules
from simcards.sim.rulefiles.writing import as_toml
from simcards.sim.support.words import counted

MARK = '<meta name="generator" content="simcards sheet">'
_RANK = "A card's rank is its number, picture or name."
_SUITS = "The suits are ♣ clubs, ♦ diamonds, ♥ hearts and ♠ spades."
# The size of the print, by the most letters that still fit on one page at that size.
_POINTS = {1200: 14, 1750: 12, 2600: 10.5, 3700: 9}
_SMALLEST = 7.5

Words = Mapping[str, Sequence[str]]  # sentences, under headings


def _explained(rules: Rules, text: str) -> list[str]:
    words = {"rank": _RANK} if rules.cards.has_own_suits else {"rank": _RANK, "suit": _SUITS}
    return [meaning for word, meaning in words.items() if re.search(rf"\b{word}s?\b", text)]


def as_sheet(rules: Rules, words: Words | None = None) -> str:
    """`words` take the place of the game's own."""
    words = words or rules.game.describe(rules)
    text = " ".join(line for lines in words.values() for line in lines)
    houses = [house.replace("-", " ") for house in rules.name.split("+")[1:]]
    return from_template(
        "sheet.html",
        title=rules.title,
        subtitle=" · ".join([f"For {counted(rules.players, 'player')}", *houses]),
        aim=rules.game.summary,
        words=words,
        explained=_explained(rules, text),
        points=next((points for letters, points in _POINTS.items() if len(text) <= letters), _SMALLEST),
    )


def offer(name: str, rules: Rules, start: Rules, lead: str, words: Words | None = None) -> Offer:
    """Rules that a page advises. What they say differently from those at the `start` is marked."""
    words = words or rules.game.describe(rules)
    before = {line for lines in start.game.describe(start).values() for line in lines}
    changed = {line for lines in words.values() for line in lines} - before
    return Offer(name, lead, words, changed, as_toml(rules), as_sheet(rules, words))
