"""A variant's rules as one printable page, and as something that a report offers."""

import re
from collections.abc import Mapping, Sequence

from simcards.reports.page import Offer, from_template
from simcards.sim.engine.game import Rules
from simcards.sim.rulefiles.writing import as_toml
from simcards.sim.support.words import capital, counted

MARK = '<meta name="generator" content="simcards sheet">'
_RANK = "A card's rank is its number, picture or name."
_SUITS = "The suits are ♣ clubs, ♦ diamonds, ♥ hearts and ♠ spades."
_EXAMPLE = re.compile(r" For example, [^.]*\.")
_ABOUT_A_CARD = re.compile(r"[^.;:]{1,30}: ")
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


def _clauses(line: str) -> list[tuple[str, str]]:
    """Each with the card that the line is about, if any. An example may use other cards where the rule is the same."""
    card, _, rest = line.partition(": ") if _ABOUT_A_CARD.match(line) else ("", "", line)
    return [(card, clause) for clause in re.split(r"; |\. |\.$", _EXAMPLE.sub("", rest)) if clause]


def _not_said_in(words: Words, line: str) -> list[tuple[str, str]]:
    said = {clause for lines in words.values() for other in lines for clause in _clauses(other)}
    return [clause for clause in _clauses(line) if clause not in said]


def _lost(words: Words, old_lines: Sequence[str]) -> list[str]:
    gone = [clause for line in old_lines for clause in _not_said_in(words, line)]
    return [f"{card}: {clause}." if card else f"{capital(clause)}." for card, clause in gone]


def offer(name: str, rules: Rules, start: Rules, lead: str, words: Words | None = None) -> Offer:
    """Rules that a page advises. What they say anew is marked, and what held only at the `start` is struck out."""
    words, before = words or rules.game.describe(rules), start.game.describe(start)
    changed = {line for lines in words.values() for line in lines if _not_said_in(before, line)}
    lost = {heading: gone for heading, lines in before.items() if (gone := _lost(words, lines))}
    headings = {**words, **{heading: () for heading in lost if heading not in words}}
    return Offer(name, lead, headings, changed, lost, as_toml(rules), as_sheet(rules, words))
