"""Words, such as suits and the names of cards. They are text in Python, and whole numbers in compiled code."""

import hashlib
import operator
from collections.abc import Iterable, Sequence
from typing import Any

from simcards.sim.kit.deck import Printing, attributes_in, suits_in
from simcards.sim.kit.limits import LONGEST_WORD, MOST_WORDS
from simcards.sim.kit.table.state import FIRST_WORD, Fault, KitState
from simcards.sim.support.errors import SimcardsError, likely_meant

_IN_USE: dict[int, "Vocabulary"] = {}  # a state's rule tables hold the key


class Vocabulary:
    """All words of one game: its suits, those in its code, and then the rest of those on its cards.

    A random player picks among words in this order, so another order gives other hands.
    """

    def __init__(self, deck: Sequence[Printing], in_code: Iterable[str]) -> None:
        self.suits = suits_in(deck)
        self.attributes = attributes_in(deck)
        written = sorted(word for word in set(in_code) if 0 < len(word) <= LONGEST_WORD)
        self.in_code = list(dict.fromkeys([*self.suits, *written]))
        if len(self.in_code) > MOST_WORDS:
            raise SimcardsError(f"The game has {len(self.in_code)} different words, and the limit is {MOST_WORDS}.")
        names = [printing.name for printing in deck]
        values = [value for printing in deck for _, value in printing.attributes if isinstance(value, str) and value]
        self.words = list(dict.fromkeys([*self.in_code, *names, *values]))
        self.codes = {"": 0} | {word: FIRST_WORD + place for place, word in enumerate(self.words)}
        spelling = repr((self.words, self.attributes)).encode()
        self.key = int.from_bytes(hashlib.blake2b(spelling, digest_size=7).digest())
        _IN_USE[self.key] = self

    def word(self, code: int) -> str:
        return self.words[code - FIRST_WORD] if code else ""


def vocabulary_of(state: KitState) -> Vocabulary:
    return _IN_USE[state.rules.vocabulary]


def as_code(word: object, state: KitState) -> int:
    if word is None:
        return 0
    if not isinstance(word, str):
        raise Fault(f"{word!r} is no word")
    return code_of(word, state)


def code_of(word: str, state: KitState) -> int:
    codes = vocabulary_of(state).codes
    if word not in codes:
        meant = likely_meant(word, [known for known in codes if known not in word])
        raise Fault(
            f"'{word}' does not stand in the game's code or on a card. A word cannot be put together while the game "
            f"runs, as by an f-string, so write each one out.{f' Or did you mean {meant!r}?' if meant else ''}"
        )
    return codes[word]


def as_word(code: int, state: KitState) -> str:
    return vocabulary_of(state).word(code)


def as_suit(code: int, state: KitState) -> str:
    """From this and `as_name`, the compiler knows which few words it can be."""
    return as_word(code, state)


def as_name(code: int, state: KitState) -> str:
    return as_word(code, state)


def as_whole(value: Any) -> int:
    if not hasattr(value, "__index__"):
        raise Fault(f"{value!r} is no whole number")
    return int(operator.index(value))


def as_stored(value: object, state: KitState) -> int:
    """A word or a number, as the position holds it."""
    return as_code(value, state) if isinstance(value, str) else as_whole(value)
