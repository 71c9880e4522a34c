"""The ranks, suits and faces of a deck: their numbers, their codes, and the names that people type and read.

A *code* is what tables and keys hold: `7H` in a usual deck, `Red 7` in an own deck. A *label* is what a variant calls
a card or a suit instead. A label names its card wherever one is typed, unless it is the code of another.
"""

import functools
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count, product
from typing import NamedTuple

from simcards.sim.cards import faces as usual_deck
from simcards.sim.cards.faces import NO_SUIT
from simcards.sim.support.errors import SimcardsError, suggest
from simcards.sim.support.words import WORD, folded

MAX_SUITS = 8
MAX_OWN_FACES = 120
NO_CARD_MOVES = (61, 62)  # no face of any deck has these numbers
_MOST_WORDS = 200  # in one name
_MOST_EXAMPLES = 12
_SUIT = re.compile(r"\bsuit(?=s?\b)")
_COLOURS = {
    "black", "blue", "brown", "gold", "gray", "green", "grey", "orange", "pink", "purple", "red", "silver", "teal",
    "violet", "white", "yellow",
}  # fmt: skip


def _loosely(name: object) -> str:
    return folded(re.sub("[-_]", " ", str(name)))


class Printed(NamedTuple):
    rank: int
    suit: int  # NO_SUIT for a joker or an own deck's wild


class _Index:
    """Finds a number by its name. A name that two share finds neither."""

    def __init__(self, named: Iterable[tuple[str, int]]) -> None:
        self._exact: dict[str, set[int]] = {}
        self._loose: dict[str, set[int]] = {}
        for name, number in named:
            self._exact.setdefault(folded(name), set()).add(number)
            self._loose.setdefault(_loosely(name), set()).add(number)

    def find(self, text: object) -> int | None:
        found = self._exact.get(folded(text)) or self._loose.get(_loosely(text)) or ()
        return min(found) if len(found) == 1 else None


def _first(*candidates: int | None) -> int | None:
    return next((number for number in candidates if number is not None), None)


@dataclass(frozen=True)
class CardNames:
    is_own: bool
    suits: tuple[str, ...]  # codes
    ranks: tuple[str, ...]  # codes, by number; no rank has the number 0
    faces: Mapping[int, Printed]  # all that such a deck could hold
    suit_labels: tuple[str, ...]
    labels: Mapping[str, str] = field(default_factory=dict)  # by the code of a rank or a face
    former_labels: tuple[tuple[str, str], ...] = ()  # pairs of the same, which a later layer replaced

    @classmethod
    def own(cls, suits: Sequence[str], ranks: Sequence[str], wilds: Sequence[str]) -> "CardNames":
        printed = [Printed(rank, suit) for rank, suit in product(range(1, len(ranks) + 1), range(len(suits)))]
        printed += [Printed(len(ranks) + place, NO_SUIT) for place in range(1, len(wilds) + 1)]
        numbers = (number for number in count(1) if number not in NO_CARD_MOVES)
        faces = dict(zip(numbers, printed, strict=False))
        return cls(True, tuple(suits), ("", *ranks, *wilds), faces, tuple(suits))

    def also_called(self, former_labels: Iterable[tuple[str, str]]) -> "CardNames":
        replaced = {(code, label) for code, label in former_labels if label and self.labels.get(code) != label}
        return replace(self, former_labels=tuple(sorted(replaced))) if replaced else self

    # Numbers.

    def rank_of(self, face: int) -> int:
        return self.faces[face].rank

    def suit_of(self, face: int) -> int:
        return self.faces[face].suit

    def is_joker(self, face: int) -> bool:
        return self.faces[face].suit == NO_SUIT

    @functools.cached_property
    def _by_print(self) -> dict[Printed, int]:
        return {printed: face for face, printed in self.faces.items()}

    def faces_of_rank(self, rank: int) -> tuple[int, ...]:
        possible = (Printed(rank, suit) for suit in range(NO_SUIT, len(self.suits)))
        return tuple(self._by_print[printed] for printed in possible if printed in self._by_print)

    # Codes.

    def rank_code(self, face: int) -> str:
        return self.ranks[self.faces[face].rank]

    @functools.cached_property
    def _codes(self) -> dict[int, str]:
        pattern = "{suit} {rank}" if self.is_own else "{rank}{suit}"
        codes = {}
        for face, (rank, suit) in self.faces.items():
            name = self.ranks[rank]
            codes[face] = name if suit == NO_SUIT else pattern.format(rank=name, suit=self.suits[suit])
        return codes

    def code(self, face: int) -> str:
        return self._codes[face]

    def as_text(self, faces: Iterable[int]) -> str:
        """Codes that `parse_faces` reads back."""
        return (", " if self.is_own else " ").join(map(self.code, faces))

    @functools.cached_property
    def _faces_by_code(self) -> dict[str, tuple[int, ...]]:
        of_faces = {code: (face,) for face, code in self._codes.items()}
        return of_faces | {code: self.faces_of_rank(rank) for rank, code in enumerate(self.ranks) if rank}

    def faces_of(self, code: str) -> tuple[int, ...]:
        """Those of a rank or of one face. None, if such a deck has no card of this code."""
        return self._faces_by_code.get(code, ())

    def is_rank(self, code: str) -> bool:
        return code in self.ranks

    # Names for people.

    @property
    def has_own_suits(self) -> bool:
        return self.is_own or self.suit_labels != usual_deck.SUIT_WORDS

    @property
    def has_own_names(self) -> bool:
        return self.has_own_suits or any(self.labels.values())

    def rank_label(self, code: str) -> str:
        """`ace` for `A`, unless the variant calls it otherwise."""
        return self.labels.get(code) or (code if self.is_own else usual_deck.rank_word(code))

    def label(self, face: int) -> str:
        code, rank, suit = self.code(face), self.rank_code(face), self.suit_of(face)
        if suit == NO_SUIT:
            return self.rank_label(rank)
        if self.labels.get(code):
            return self.labels[code]
        shown_rank = self.labels.get(code, self.labels.get(rank)) or rank  # a face's empty label hides its rank's
        if self.has_own_suits:
            return f"{self.suit_labels[suit]} {shown_rank}"
        return f"{shown_rank}{usual_deck.SUIT_SIGNS[suit]}"

    def name_of(self, code: str) -> str:
        """The label of a rank or of a face."""
        return self.rank_label(code) if self.is_rank(code) else self.label(self.faces_of(code)[0])

    @functools.cached_property
    def _has_colours(self) -> bool:
        names = [*self.ranks, *self.labels.values()]
        return set(map(folded, self.suit_labels)) <= _COLOURS and not any(map(_SUIT.search, names))

    def as_typed(self, faces: Iterable[int]) -> str:
        """For a printed command: the variant's own names, where they read back as these cards, and else codes."""
        faces = list(faces)
        if self.has_own_suits and all(self.find_face(self.label(face)) == face for face in faces):
            labels = [self.label(face) for face in faces]
            if not any("," in label for label in labels):
                return ", ".join(labels)
        return self.as_text(faces)

    def worded(self, text: str) -> str:
        """Our words on the rules, with `colour` for `suit` in a deck whose suits are colours."""
        return _SUIT.sub("colour", text) if self._has_colours else text

    def spoken(self, move: str) -> str:
        """The code of a face or a suit by the variant's own name for it. Any other text stays."""
        if not self.has_own_names:
            return move
        if move in self.suits:
            return self.suit_labels[self.suits.index(move)]
        faces = self.faces_of(move)
        return self.label(faces[0]) if faces else move

    def rank_spellings(self) -> list[tuple[str, int]]:
        """Every name of a rank, with its number. Where two ranks share one, the first counts."""
        numbered = list(enumerate(self.ranks))[1:]
        codes = [(code, rank) for rank, code in numbered]
        words = [] if self.is_own else [(usual_deck.rank_word(code), rank) for rank, code in numbered]
        return codes + words + [(self.labels[code], rank) for rank, code in numbered if self.labels.get(code)]

    # Reading what people type.

    def _rank_index(self, labels: Iterable[tuple[str, str]]) -> _Index:
        return _Index((label, self.ranks.index(code)) for code, label in labels if label and self.is_rank(code))

    @functools.cached_property
    def _rank_indexes(self) -> list[_Index]:
        codes = [(code, code) for code in self.ranks] if self.is_own else []
        return [self._rank_index(labels) for labels in (codes, self.labels.items(), self.former_labels)]

    @functools.cached_property
    def _face_indexes(self) -> list[_Index]:
        former = [(label, self.faces_of(code)) for code, label in self.former_labels]
        return [
            _Index((self.label(face), face) for face in self.faces),
            _Index((label, faces[0]) for label, faces in former if len(faces) == 1),
        ]

    @functools.cached_property
    def _suit_index(self) -> _Index:
        return _Index((label, suit) for suit, label in enumerate(self.suit_labels))

    def find_rank(self, text: object) -> int | None:
        usual = None if self.is_own else usual_deck.find_rank(text)
        return _first(usual, *(index.find(text) for index in self._rank_indexes))

    def find_suit(self, text: object) -> int | None:
        return _first(None if self.is_own else usual_deck.find_suit(text), self._suit_index.find(text))

    def _by_suit_and_rank(self, text: object) -> int | None:
        words = folded(text).split()[:_MOST_WORDS]
        for cut in range(len(words)):
            suit = self.find_suit(" ".join(words[:cut])) if cut else NO_SUIT
            rank = None if suit is None else self.find_rank(" ".join(words[cut:]))
            if rank and suit is not None and Printed(rank, suit) in self._by_print:
                return self._by_print[Printed(rank, suit)]
        return None

    def find_face(self, text: object) -> int | None:
        usual = None if self.is_own else usual_deck.find_face(text)
        return usual or self._by_suit_and_rank(text) or _first(*(index.find(text) for index in self._face_indexes))

    def find_code(self, text: object) -> str | None:
        """That of a rank or a face."""
        is_usual_face = not self.is_own and usual_deck.find_face(text)
        if not is_usual_face and (rank := self.find_rank(text)):
            return self.ranks[rank]
        face = self.find_face(text)
        return self.code(face) if face else None

    def example_rank(self) -> str:
        return self.rank_label(self.ranks[1]) if self.has_own_names else "K"

    def _how_to_write(self, text: object) -> str:
        if not self.has_own_names:
            return "Write a rank and a suit, such as AS, 10H, TH or 10♥, or joker."
        labels = [self.label(face) for face in self.faces]
        nearest = suggest(str(text), labels)
        return nearest if nearest.startswith("Did") else f"Write its name, such as {labels[0]}."

    def parse_face(self, text: object) -> int:
        face = self.find_face(text)
        if face is None:
            raise SimcardsError(f"{text!r} is not a card. {self._how_to_write(text)}")
        return face

    def parse_code(self, text: str) -> str:
        if code := self.find_code(text):
            return code
        own_names = [*map(self.rank_label, self.ranks[1:]), *map(self.label, self.faces)] if self.has_own_names else []
        mend = suggest(text, own_names)
        if self.is_own:
            ranks = ", ".join(self.ranks[1:][:_MOST_EXAMPLES])
            mend = mend if mend.startswith("Did") else f"Remove the key, or write one of its ranks, such as {ranks}."
            raise SimcardsError(f"This deck has no card '{text}'. {mend}")
        if not mend.startswith("Did"):
            mend = (
                "Write a rank (A, 2 to 10, J, Q, K), a face (2S), joker or big_joker, "
                f'or first give a card that label, as in cards.10.label = "{text[:40]}".'
            )
        raise SimcardsError(f"'{text}' is no card. {mend}")

    def parse_suit(self, text: object) -> int:
        suit = self.find_suit(text)
        if suit is None:
            known = self.suit_labels if self.has_own_suits else self.suits
            raise SimcardsError(f"{text!r} is not a suit. Write one of {', '.join(known)}.")
        return suit

    @functools.cached_property
    def _longest_name(self) -> int:
        """In words."""
        names = [*map(self.label, self.faces), *map(self.code, self.faces)]
        return 1 + max(len(folded(name).split()) for name in names)

    def _read_list(self, text: str) -> list[int]:
        """Names may hold spaces, so each is the longest that lets the rest be read too."""
        words = WORD.findall(text)
        steps: dict[int, tuple[int, int | None]] = {}  # by where the rest can be read: where that name ends, its face
        for start in reversed(range(len(words))):
            ends = range(min(len(words), start + self._longest_name), start, -1)
            for end in (end for end in ends if end == len(words) or end in steps):
                face = self.find_face(" ".join(words[start:end]))
                if face or words[start:end] == [","]:
                    steps[start] = end, face
                    break
        if words and 0 not in steps:
            return [self.parse_face(piece) for piece in self._pieces(text)]
        faces, start = [], 0
        while start < len(words):
            start, face = steps[start]
            faces += [face] if face else []
        return faces

    def _pieces(self, text: str) -> list[str]:
        """Of a list with a mistake in it, so that the message names no more than that."""
        if not self.has_own_names:
            return text.replace(",", " ").split()
        return [piece.strip() for piece in text.split(",") if piece.strip()]

    def parse_faces(self, given: object) -> list[int]:
        """Read `"AH 3C"`, `"Red 1, Blue Skip"` or `["AH", "3C"]`."""
        if not isinstance(given, Iterable):
            raise SimcardsError(f"{given!r} is not a list of cards. Write them as text, such as 'AH 3C'.")
        return self._read_list(given) if isinstance(given, str) else [self.parse_face(name) for name in given]


USUAL = CardNames(
    is_own=False,
    suits=usual_deck.SUITS,
    ranks=usual_deck.RANK_NAMES,
    faces={
        face: Printed(usual_deck.rank_of(face), NO_SUIT if usual_deck.is_joker(face) else usual_deck.suit_of(face))
        for face in (*usual_deck.PACK, usual_deck.JOKER, usual_deck.BIG_JOKER)
    },
    suit_labels=usual_deck.SUIT_WORDS,
)
