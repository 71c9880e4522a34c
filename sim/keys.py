"""Rule keys: their kinds, defaults and ranges, and what a player would call each setting."""

import json
import os
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from itertools import islice
from typing import Generic, NamedTuple, TypeAlias, TypeGuard, TypeVar

from simcards.sim.cards import KING, MAX_DECK, RANK_NAMES, SUIT_COUNT, face_name, find_face, find_rank, rank_word
from simcards.sim.errors import SimcardsError, suggest
from simcards.sim.words import filled

Value: TypeAlias = bool | int | float | str | tuple[str, ...]
Kind = TypeVar("Kind", bound=Value, covariant=True)
MAX_TEXT = 200
_MOST_SHOWN = 300
_MOST_ITEMS = 10_000


def shown(value: object) -> str:
    """A value as one would write it in a rule file."""
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= _MOST_SHOWN else text[:_MOST_SHOWN] + "..."


def is_whole(value: object) -> TypeGuard[int | float]:
    if isinstance(value, float):
        return value.is_integer()
    return isinstance(value, int) and not isinstance(value, bool)


def unwrapped(value: object) -> object:
    """A NumPy number as Python's own, and anything else as it is."""
    return value.item() if hasattr(value, "item") and getattr(value, "ndim", 0) == 0 else value


def plain(name: str, value: object, most: int = _MOST_ITEMS) -> object:
    """Python's own number or list in place of NumPy's, a Series or a generator."""
    value = unwrapped(value)
    if isinstance(value, (str, bytes, os.PathLike, Mapping)) or not isinstance(value, Iterable):
        return value
    items = list(islice(value, most + 1))
    if len(items) > most:
        raise SimcardsError(f"{name} has more than the limit of {most:,} values, or no end. Give fewer.")
    return [item.tolist() if hasattr(item, "tolist") else item for item in items]


def values_in(name: str, given: object, most: int) -> list[object]:
    """One value, or those of any iterable."""
    values = plain(name, given, most)
    return values if isinstance(values, list) else [values]


def amount_in(value: Value | None) -> int:
    """What `{number}` and `{count}` stand for in a phrase about a value."""
    if isinstance(value, tuple):
        return len(value)
    return value if isinstance(value, int) else 0


class CardKey(NamedTuple):
    """`cards.A.draw` in its parts."""

    target: str  # a rank or a face
    name: str

    @classmethod
    def of(cls, key: str) -> "CardKey":
        _, target, name = key.split(".")
        return cls(target, name)

    def __str__(self) -> str:
        return f"cards.{self.target}.{self.name}"


def is_card_key(key: str) -> bool:
    return key.startswith("cards.")


@dataclass(frozen=True)
class Key(ABC, Generic[Kind]):
    default: Kind
    meaning: str
    _: KW_ONLY
    # What a player would call a setting: single values, and a phrase for the rest, such as "{count:card} each".
    names: Mapping[Value, str] = field(default_factory=dict)
    phrase: str = ""
    # Set for a key that the first release lacked. At its default it is no part of a run's identity.
    added_later: bool = False

    @abstractmethod
    def expected(self) -> str:
        """What a right value looks like."""

    @abstractmethod
    def read(self, value: object) -> Kind | None:
        """The value in its one spelling, or None if it is wrong."""

    def check(self, name: str, value: object) -> Kind:
        read = self.read(value)
        if read is None:
            raise SimcardsError(f"{name} cannot be {shown(value)}. It takes {self.expected()}.{self.hint(value)}")
        return read

    def hint(self, value: object) -> str:
        if not isinstance(value, str) or isinstance(self.default, (str, tuple)):
            return ""
        looks_bare = value.lower() in ("true", "false") or value.replace(".", "").isdigit()
        return " Leave out the quotes." if looks_bare else ""

    def name_setting(self, name: str, value: Value) -> str:
        if value in self.names:
            return self.names[value]
        if self.phrase:
            return filled(self.phrase, amount_in(value), value=value, rank=rank_word(str(value)))
        return f"{name} = {shown(value)}"


@dataclass(frozen=True)
class Flag(Key[bool]):
    def expected(self) -> str:
        return "true or false"

    def read(self, value: object) -> bool | None:
        return value if isinstance(value, bool) else None


@dataclass(frozen=True)
class Count(Key[int]):
    low: int = 0
    high: int = MAX_DECK

    def expected(self) -> str:
        return f"a whole number from {self.low:,} to {self.high:,}"

    def read(self, value: object) -> int | None:
        return int(value) if is_whole(value) and self.low <= value <= self.high else None


def whole(name: str, value: object, low: int, high: int) -> int:
    """Check a user's whole number."""
    return Count(0, "", low, high).check(name, unwrapped(value))


@dataclass(frozen=True)
class Chance(Key[float]):
    def expected(self) -> str:
        return "a chance from 0 to 1, such as 0.05"

    def read(self, value: object) -> float | None:
        if isinstance(value, bool) or not isinstance(value, (int, float)):
            return None
        return float(value) if 0 <= value <= 1 else None


@dataclass(frozen=True)
class Choice(Key[str | int]):
    options: tuple[str | int, ...] = ()

    def expected(self) -> str:
        return "one of " + ", ".join(map(shown, self.options))

    def read(self, value: object) -> str | int | None:
        spelling = str(value).strip().lower().replace("_", "-")
        return next((option for option in self.options if str(option) == spelling), None)

    def hint(self, value: object) -> str:
        nearest = suggest(str(value), map(str, self.options))
        return f" {nearest}" if nearest.startswith("Did") else ""


@dataclass(frozen=True)
class Text(Key[str]):
    longest: int = MAX_TEXT

    def expected(self) -> str:
        return f"text of up to {self.longest:,} characters"

    def read(self, value: object) -> str | None:
        text = str(value) if is_whole(value) else value
        return text if isinstance(text, str) and len(text) <= self.longest else None


@dataclass(frozen=True)
class SuitLabels(Key[tuple[str, ...]]):
    def expected(self) -> str:
        return 'four different names, such as ["Acorns", "Bells", "Hearts", "Leaves"]'

    def read(self, value: object) -> tuple[str, ...] | None:
        if not isinstance(value, (list, tuple)) or len(value) != SUIT_COUNT:
            return None
        fit = all(isinstance(label, str) and 0 < len(label) <= MAX_TEXT for label in value)
        return tuple(value) if fit and len(set(value)) == SUIT_COUNT else None


@dataclass(frozen=True)
class Ranks(Key[tuple[str, ...]]):
    of_pack: bool = False  # then there must be some, all different, and no joker

    def expected(self) -> str:
        return f'a list of {"one or more different " if self.of_pack else ""}ranks, such as ["7", "10", "K"]'

    def read(self, value: object) -> tuple[str, ...] | None:
        if not isinstance(value, (list, tuple)):
            return None
        ranks = [find_rank(item) or 0 for item in value]
        if 0 in ranks:
            return None
        if self.of_pack and (not ranks or max(ranks) > KING or len(set(ranks)) < len(ranks)):
            return None
        return tuple(RANK_NAMES[rank] for rank in sorted(set(ranks)))


@dataclass(frozen=True)
class Rank(Key[str]):
    def expected(self) -> str:
        return 'a rank, such as "Q", or "joker"'

    def read(self, value: object) -> str | None:
        rank = find_rank(value)
        return RANK_NAMES[rank] if rank and rank <= KING + 1 else None


@dataclass(frozen=True)
class Face(Key[str]):
    def expected(self) -> str:
        return 'a card, such as "QH", or "" for none'

    def read(self, value: object) -> str | None:
        if value == "":
            return ""
        face = find_face(value)
        return face_name(face) if face else None


Keys: TypeAlias = Mapping[str, Key[Value]]
COMMON_KEYS: Keys = {
    "play.max_turns": Count(10_000, "the hand is capped after this many turns", 1, 1_000_000),
    "lapses.forget": Chance(0.05, "the chance of forgetting a call"),
    "lapses.foul": Chance(0.0, "the chance of breaking a rule"),
    "lapses.notice": Chance(0.5, "the chance that the table sees a slip"),
}
