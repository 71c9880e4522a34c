"""Rule keys: their kinds, defaults and ranges."""

import json
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

from simcards.sim.cards import KING, MAX_DECK, RANK_NAMES, face_name, find_face, find_rank
from simcards.sim.errors import SimcardsError, suggest

MAX_TEXT = 200


def shown(value: Any) -> str:
    """A value as one would write it in a rule file."""
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= 300 else text[:300] + "..."


def is_whole(value: Any) -> bool:
    return not isinstance(value, bool) and (isinstance(value, int) or (isinstance(value, float) and value.is_integer()))


@dataclass(frozen=True)
class Key(ABC):
    default: Any
    meaning: str

    @abstractmethod
    def expected(self) -> str:
        """What a right value looks like."""

    @abstractmethod
    def read(self, value: Any) -> Any:
        """The value in its one spelling, or None if it is wrong."""

    def check(self, name: str, value: Any) -> Any:
        read = self.read(value)
        if read is None:
            raise SimcardsError(f"{name} cannot be {shown(value)}. It takes {self.expected()}.{self.hint(value)}")
        return read

    def hint(self, value: Any) -> str:
        quoted = isinstance(value, str) and (value.lower() in ("true", "false") or value.replace(".", "").isdigit())
        return " Leave out the quotes." if quoted and not isinstance(self.default, (str, tuple)) else ""


@dataclass(frozen=True)
class Flag(Key):
    def expected(self) -> str:
        return "true or false"

    def read(self, value: Any) -> bool | None:
        return value if isinstance(value, bool) else None


@dataclass(frozen=True)
class Count(Key):
    low: int = 0
    high: int = MAX_DECK

    def expected(self) -> str:
        return f"a whole number from {self.low:,} to {self.high:,}"

    def read(self, value: Any) -> int | None:
        return int(value) if is_whole(value) and self.low <= value <= self.high else None


@dataclass(frozen=True)
class Chance(Key):
    def expected(self) -> str:
        return "a chance from 0 to 1, such as 0.05"

    def read(self, value: Any) -> float | None:
        is_number = isinstance(value, (int, float)) and not isinstance(value, bool)
        return float(value) if is_number and 0 <= value <= 1 else None


@dataclass(frozen=True)
class Choice(Key):
    options: tuple[Any, ...] = ()

    def expected(self) -> str:
        return "one of " + ", ".join(map(shown, self.options))

    def read(self, value: Any) -> Any:
        spelling = str(value).strip().lower().replace("_", "-")
        return next((option for option in self.options if str(option) == spelling), None)

    def hint(self, value: Any) -> str:
        nearest = suggest(str(value), map(str, self.options))
        return f" {nearest}" if nearest.startswith("Did") else ""


@dataclass(frozen=True)
class Text(Key):
    longest: int = MAX_TEXT

    def expected(self) -> str:
        return f"text of up to {self.longest:,} characters"

    def read(self, value: Any) -> str | None:
        text = str(value) if is_whole(value) else value
        return text if isinstance(text, str) and len(text) <= self.longest else None


@dataclass(frozen=True)
class SuitLabels(Key):
    def expected(self) -> str:
        return 'four different names, such as ["Acorns", "Bells", "Hearts", "Leaves"]'

    def read(self, value: Any) -> tuple[str, ...] | None:
        if not isinstance(value, (list, tuple)) or len(value) != 4:
            return None
        fit = all(isinstance(label, str) and 0 < len(label) <= MAX_TEXT for label in value)
        return tuple(value) if fit and len(set(value)) == 4 else None


@dataclass(frozen=True)
class Ranks(Key):
    of_pack: bool = False

    def expected(self) -> str:
        return f'a list of {"one or more different " if self.of_pack else ""}ranks, such as ["7", "10", "K"]'

    def read(self, value: Any) -> tuple[str, ...] | None:
        if not isinstance(value, (list, tuple)):
            return None
        ranks = [find_rank(item) or 0 for item in value]
        if 0 in ranks or (self.of_pack and (not ranks or max(ranks) > KING or len(set(ranks)) < len(ranks))):
            return None
        return tuple(RANK_NAMES[rank] for rank in sorted(set(ranks)))


@dataclass(frozen=True)
class Rank(Key):
    def expected(self) -> str:
        return 'a rank, such as "Q", or "joker"'

    def read(self, value: Any) -> str | None:
        rank = find_rank(value)
        return RANK_NAMES[rank] if rank and rank <= KING + 1 else None


@dataclass(frozen=True)
class Face(Key):
    def expected(self) -> str:
        return 'a card, such as "QH", or "" for none'

    def read(self, value: Any) -> str | None:
        face = find_face(value)
        return "" if value == "" else face_name(face) if face else None


COMMON_KEYS: dict[str, Key] = {
    "play.max_turns": Count(10_000, "the hand is capped after this many turns", 1, 1_000_000),
    "lapses.forget": Chance(0.05, "the chance of forgetting a call"),
    "lapses.foul": Chance(0.0, "the chance of breaking a rule"),
    "lapses.notice": Chance(0.5, "the chance that the table sees a slip"),
}
