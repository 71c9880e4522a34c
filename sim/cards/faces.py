"""Cards as numbers and as text.

A face is `4 * rank + suit`, with ranks from 1 (ace) to 13 (king) and the jokers as ranks 14 and 15.
A set of faces is a mask with one bit for each. Bit 63 is never used, so masks are plain signed integers.
Only this file and `sets.py` know that arithmetic. It does not hold for an own deck of Eights, so code that may
meet one asks `names.py`.
"""

import re
from typing import TypeAlias

CardSet: TypeAlias = int

CLUBS, DIAMONDS, HEARTS, SPADES = range(4)
SUIT_COUNT = 4
NO_SUIT = -1
SUITS = ("C", "D", "H", "S")
SUIT_WORDS = ("clubs", "diamonds", "hearts", "spades")
SUIT_SIGNS = ("♣", "♦", "♥", "♠")
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
JOKERS = ("joker", "big_joker")
RANK_NAMES = ("", *RANKS, *JOKERS)
KING = 13
JOKER, BIG_JOKER = 56, 60
FACES = 64
WIDE_FACES = 128  # the room for those of an own deck
NO_FACE = 0
MAX_DECK = 1000

ONE_RANK = 0xF
ONE_SUIT = sum(1 << 4 * rank for rank in range(1, KING + 1))
PACK = tuple(range(4, JOKER))


def rank_of(face: int) -> int:
    return face >> 2


def suit_of(face: int) -> int:
    """The printed suit. It means nothing for a joker."""
    return face & 3


def face_of(rank: int, suit: int) -> int:
    """Suit 0 gives a joker's one face, and the face that stands for a whole rank in a move."""
    return 4 * rank + suit


def is_joker(face: int) -> bool:
    return face >= JOKER


_RANK_WORDS = {"A": "ace", "J": "jack", "Q": "queen", "K": "king", "big_joker": "big joker"}
_RANK_SPELLINGS = (
    {name.lower(): name for name in RANK_NAMES[1:]} | {word: name for name, word in _RANK_WORDS.items()} | {"t": "10"}
)
_SUIT_SPELLINGS = {
    spelling: suit
    for suit in range(SUIT_COUNT)
    for spelling in (SUITS[suit].lower(), SUIT_WORDS[suit], SUIT_WORDS[suit][:-1], SUIT_SIGNS[suit], "♧♢♡♤"[suit])
}


def _plain(text: object) -> str:
    # Phones add a variation selector after a suit sign.
    return re.sub("[\ufe0e\ufe0f]", "", str(text)).strip().lower().replace("-", "_")


def find_rank(text: object) -> int | None:
    name = _RANK_SPELLINGS.get(_plain(text))
    return RANK_NAMES.index(name) if name else None


def find_suit(text: object) -> int | None:
    return _SUIT_SPELLINGS.get(_plain(text))


def find_face(text: object) -> int | None:
    spelling = _plain(text)
    rank = find_rank(spelling)
    if rank:
        return face_of(rank, 0) if rank > KING else None
    rank = find_rank(spelling[:-1])
    suit = find_suit(spelling[-1:])
    if rank is None or rank > KING or suit is None:
        return None
    return face_of(rank, suit)


def rank_word(name: str) -> str:
    """`ace` for `A`, `7` for `7`."""
    return _RANK_WORDS.get(name, name)
