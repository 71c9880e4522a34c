"""The kinds of rule key, and the keys for turn caps, lapses and time. A game declares the rest in its `keys.py`."""

import json
import math
import os
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from itertools import islice
from types import MappingProxyType
from typing import Generic, NamedTuple, Self, TypeAlias, TypeGuard, TypeVar

from simcards.sim.cards.faces import MAX_DECK, rank_word
from simcards.sim.cards.names import CardNames
from simcards.sim.support.errors import SimcardsError, suggest
from simcards.sim.support.words import filled, listed

Value: TypeAlias = bool | int | float | str | tuple[str, ...] | tuple[float, ...]
Kind = TypeVar("Kind", bound=Value, covariant=True)
MAX_TEXT = 200
TWO_PLAYERS = "two_players."
_MOST_SHOWN = 300
_MOST_ITEMS = 10_000
_MOST_SECONDS = 3600


def shown(value: object) -> str:
    """A value as one would write it in a rule file."""
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= _MOST_SHOWN else text[:_MOST_SHOWN] + "..."


def as_written(value: object) -> str:
    """`2` for 2.0."""
    return str(int(value) if is_whole(value) else value)


def is_whole(value: object) -> TypeGuard[int | float]:
    if isinstance(value, float):
        return value.is_integer()
    return isinstance(value, int) and not isinstance(value, bool)


def unwrapped(value: object) -> object:
    """A NumPy number as Python's own, and anything else as it is."""
    return value.item() if hasattr(value, "item") and getattr(value, "ndim", None) == 0 else value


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
        target, _, name = key.removeprefix("cards.").rpartition(".")  # the name of an own card may hold a dot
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
    design_values: tuple[Value, ...] = ()  # what `design` may try, besides rules

    @abstractmethod
    def expected(self) -> str:
        """What a right value looks like."""

    @abstractmethod
    def read(self, value: object) -> Kind | None:
        """The value in its one spelling, or None if it is wrong."""

    def for_cards(self, cards: CardNames) -> Self:
        """The key as it reads the values of a variant with these cards."""
        return self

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

    def in_words(self, name: str, value: Value) -> str:
        """What a player would call a setting, as in `five cards each`. Pages and tables both use it."""
        if value in self.names:
            return self.names[value]
        if self.phrase:
            return filled(self.phrase, amount_in(value), value=value, rank=rank_word(str(value)))
        return f"{self.meaning} is {shown(value)}"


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


@dataclass(frozen=True)
class AnyCount(Count):
    """One whose limits are too wide to be worth telling."""

    low: int = -(10**9)
    high: int = 10**9

    def expected(self) -> str:
        return f"a whole number, such as {self.default}"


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

    def in_words(self, name: str, value: Value) -> str:
        return f"{self.meaning} is {100 * float(str(value)):g}%"


@dataclass(frozen=True)
class Seconds(Key[float]):
    def expected(self) -> str:
        return f"a number of seconds from 0 to {_MOST_SECONDS:,}"

    def read(self, value: object) -> float | None:
        if isinstance(value, bool) or not isinstance(value, (int, float)):
            return None
        return float(value) if 0 <= value <= _MOST_SECONDS else None


@dataclass(frozen=True)
class Amount(Key[float]):
    """A number that may have a fraction."""

    low: float = 0
    high: float = MAX_DECK
    decimals: int = 3
    only: tuple[float, ...] = ()  # all that it can be, where that is no range

    def expected(self) -> str:
        if self.only:
            return "one of " + ", ".join(map(as_written, self.only))
        return f"a number from {as_written(self.low)} to {as_written(self.high)}, with up to {self.decimals} decimals"

    def read(self, value: object) -> float | None:
        if isinstance(value, bool) or not isinstance(value, (int, float)) or not self.low <= value <= self.high:
            return None
        rounded = round(float(value), self.decimals)  # a script's 0.1 + 0.2 means 0.3
        is_allowed = math.isclose(rounded, value, rel_tol=1e-12) and rounded in (self.only or [rounded])
        return rounded if is_allowed else None

    def in_words(self, name: str, value: Value) -> str:
        return super().in_words(name, value if value in self.names else as_written(value))


@dataclass(frozen=True)
class OneOf(Key[str | int]):
    options: tuple[str | int, ...] = ()

    def expected(self) -> str:
        return "one of " + ", ".join(map(shown, self.options))

    def read(self, value: object) -> str | int | None:
        spelling = str(value).strip().lower().replace("_", "-")
        return next((option for option in self.options if str(option).lower().replace("_", "-") == spelling), None)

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
class BySeat(Key[float | tuple[float, ...]]):
    """One value for all seats, or a list with one for each."""

    each: Key[float] = field(kw_only=True)
    phrase_of_list: str = field(kw_only=True)  # holds `{values}`

    @classmethod
    def of(cls, each: Key[float], phrase_of_list: str) -> "BySeat":
        return cls(
            each.default, each.meaning, each=each, phrase_of_list=phrase_of_list, design_values=each.design_values
        )

    def expected(self) -> str:
        return f"{self.each.expected()}, or a list with one for each seat"

    def read(self, value: object) -> float | tuple[float, ...] | None:
        if not isinstance(value, (list, tuple)):
            return self.each.read(value)
        right = [read for item in value if (read := self.each.read(item)) is not None]
        return tuple(right) if value and len(right) == len(value) else None

    def in_words(self, name: str, value: Value) -> str:
        if isinstance(value, tuple):
            return self.phrase_of_list.format(values=listed(f"{item:g}" for item in value))
        return self.each.in_words(name, value)


Keys: TypeAlias = Mapping[str, Key[Value]]
FORGET = Chance(0.05, "the chance of forgetting a call")
TIME_KEYS: Keys = {  # they decide no hand
    "time.turn_seconds": Seconds(5.0, "the seconds that a turn is assumed to take"),
    "time.card_seconds": Seconds(1.0, "the further seconds for each card that moves"),
}
MAX_TURNS = Count(10_000, "the hand is capped after this many turns", 1, 10**6, phrase="a limit of {count:turn}")
NO_LAPSES = MappingProxyType({"lapses.forget": 0.0, "lapses.foul": 0.0})
# A game must have the first of these and the TIME_KEYS, and may do without lapses.
COMMON_KEYS: Keys = {
    "play.max_turns": MAX_TURNS,
    "lapses.forget": FORGET,
    "lapses.foul": Chance(0.0, "the chance of breaking a rule"),
    "lapses.notice": Chance(0.5, "the chance that the table sees a slip"),
    **TIME_KEYS,
}
