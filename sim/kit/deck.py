"""Decks: the usual one, or a list of a game's own cards."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from simcards.sim.cards import faces
from simcards.sim.cards.faces import NO_SUIT
from simcards.sim.cards.names import NO_CARD_MOVES, USUAL, CardNames, Printed
from simcards.sim.kit.limits import LARGEST_NUMBER, LONGEST_WORD, MOST_ATTRIBUTES, MOST_CARDS, MOST_SUITS
from simcards.sim.rules.keys import plain, whole
from simcards.sim.support.errors import SimcardsError
from simcards.sim.support.words import folded

JACK, QUEEN, KING, ACE = 11, 12, 13, 14
_JOKER = 15


@dataclass(frozen=True)
class Printing:
    """What is on a card, and how many of it the deck has."""

    name: str
    copies: int
    rank: int
    suit: str
    attributes: tuple[tuple[str, int | str], ...]

    @property
    def cells(self) -> dict[str, int | str]:
        """All but its name."""
        return {"copies": self.copies, "rank": self.rank, "suit": self.suit, **dict(self.attributes)}

    def with_cell(self, name: str, value: Any) -> "Printing":
        if name in ("copies", "rank", "suit"):
            return replace(self, **{name: value})
        return replace(self, attributes=tuple((dict(self.attributes) | {name: value}).items()))


def is_a_word(text: str) -> bool:
    return len(text) <= LONGEST_WORD and text == text.strip() and "," not in text


def _word(what: str, value: object) -> str:
    if not isinstance(value, str) or not is_a_word(value):
        raise SimcardsError(f"{what} cannot be {value!r}. It takes up to {LONGEST_WORD} letters, with no comma.")
    return value


def _attribute(what: str, value: object) -> int | str:
    if isinstance(value, str):
        return _word(what, value)
    return int(value) if isinstance(value, bool) else whole(what, value, -LARGEST_NUMBER, LARGEST_NUMBER)


class Face:
    """A kind of card in a deck: `Face("Guard", copies=5, power=1)`. The game reads an attribute as `card.power`."""

    def __init__(self, name: str, copies: int = 1, *, rank: int = 0, suit: str = "", **attributes: int | str) -> None:
        if not _word("A card's name", name):
            raise SimcardsError("A card needs a name.")
        self.name = name
        self.copies = whole(f"The copies of {name}", copies, 0, MOST_CARDS)
        self.rank = whole(f"The rank of {name}", rank, -LARGEST_NUMBER, LARGEST_NUMBER)
        self.suit = _word(f"The suit of {name}", suit)
        self._attributes = {key: _attribute(f"The {key} of {name}", value) for key, value in attributes.items()}

    @property
    def printing(self) -> Printing:
        return Printing(self.name, self.copies, self.rank, self.suit, tuple(self._attributes.items()))

    def __repr__(self) -> str:
        return f"Face({self.name!r}, copies={self.copies})"


def usual_deck(*, aces: str = "high", packs: int = 1, jokers: int = 0, ranks: str = "", suits: str = "") -> list[Face]:
    """The pack of 52, or those of its `ranks` and `suits` that are named, as in `ranks="7 8 9 10 J Q K A"`."""
    if aces not in ("high", "low"):
        raise SimcardsError(f'aces cannot be {aces!r}. It takes "high" or "low".')
    packs = whole("packs", packs, 1, MOST_CARDS)
    kept_suits = [USUAL.parse_suit(suit) for suit in str(suits).split()]
    kept_ranks = [faces.find_rank(rank) for rank in str(ranks).split()]
    if None in kept_ranks:
        raise SimcardsError(f'ranks cannot be {ranks!r}. Write them with spaces, as in "7 8 9 10 J Q K A".')
    deck = []
    for face in faces.PACK:
        rank, suit = faces.rank_of(face), faces.suit_of(face)
        if rank in (kept_ranks or [rank]) and suit in (kept_suits or [suit]):
            height = ACE if rank == 1 and aces == "high" else rank
            deck.append(Face(USUAL.code(face), packs, rank=height, suit=faces.SUIT_WORDS[suit]))
    return [*deck, Face("joker", jokers, rank=_JOKER)] if jokers else deck


def suits_in(deck: Iterable[Printing]) -> list[str]:
    return list(dict.fromkeys(printing.suit for printing in deck if printing.suit))


def attributes_in(deck: Iterable[Printing]) -> dict[str, bool]:
    """By name: whether it holds words."""
    found: dict[str, bool] = {}
    for printing in deck:
        for name, value in printing.attributes:
            if found.setdefault(name, isinstance(value, str)) != isinstance(value, str):
                raise SimcardsError(f"The attribute {name} is a word on one card and a number on another. Pick one.")
    return found


def _refuse_too_many(what: str, found: int, most: int) -> None:
    if found > most:
        raise SimcardsError(f"The deck has {found} {what}, and the limit is {most}. Take some out.")


def faces_in(given: object) -> list[Face]:
    listed = plain("The deck", given, 10 * MOST_CARDS)
    if not isinstance(listed, list) or not all(isinstance(face, Face) for face in listed):
        raise SimcardsError('A deck is a list of faces, such as usual_deck() + [Face("Shield", copies=2)].')
    return listed


def by_rank(deck: Iterable[Printing]) -> tuple[Printing, ...]:
    """The lowest first. Equal ranks keep the order in which they were listed."""
    return tuple(sorted(deck, key=lambda printing: printing.rank))


def printings_of(listed: Sequence[Face]) -> tuple[Printing, ...]:
    deck = by_rank(face.printing for face in listed if face.copies)
    if not deck:
        raise SimcardsError("The deck has no cards. Give it some, or leave it out for the usual 52.")
    _refuse_too_many("cards", sum(printing.copies for printing in deck), MOST_CARDS)
    _refuse_too_many("suits", len(suits_in(deck)), MOST_SUITS)
    _refuse_too_many("attributes", len(attributes_in(deck)), MOST_ATTRIBUTES)
    name, times = Counter(folded(printing.name) for printing in deck).most_common(1)[0]
    if times > 1:
        raise SimcardsError(f"The deck lists '{name}' {times} times. List it once, with copies={times}.")
    return deck


def _usual_with(extras: Sequence[str]) -> CardNames:
    printed = {faces.FACES + place: Printed(len(USUAL.ranks) + place, NO_SUIT) for place in range(len(extras))}
    labels: Mapping[str, str] = {name: name for name in extras}
    return replace(USUAL, ranks=(*USUAL.ranks, *extras), faces={**USUAL.faces, **printed}, labels=labels)


def _own_names(deck: Sequence[Printing]) -> CardNames:
    """A card that is called by its suit and more, as `Red 7` is, is shown in that suit."""
    suits, ranks, printed = suits_in(deck), [""], []
    for printing in deck:
        rank = printing.name.removeprefix(f"{printing.suit} ")
        if rank not in ranks:
            ranks.append(rank)
        printed.append(Printed(ranks.index(rank), NO_SUIT if rank == printing.name else suits.index(printing.suit)))
    numbers = (number for number in count(1) if number not in NO_CARD_MOVES)
    return CardNames(True, tuple(suits), tuple(ranks), dict(zip(numbers, printed, strict=False)), tuple(suits))


def names_of(deck: Sequence[Printing]) -> CardNames:
    """Each card's name is its code."""
    usual = {USUAL.code(face) for face in USUAL.faces}
    extras = [printing.name for printing in deck if printing.name not in usual]
    is_mostly_usual = len(extras) < min(len(deck), faces.FACES) and not any(map(USUAL.find_code, extras))
    return _usual_with(extras) if is_mostly_usual else _own_names(deck)
