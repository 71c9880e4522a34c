"""A user's own card effects, as the engine and a stored run know them. `strategies/effects.py` makes them."""

import math
from dataclasses import dataclass, field
from typing import Any, Protocol

from simcards.sim.rules.keys import AnyCount, Flag, Key, Keys, Value

PARAMETERS = "effects."  # as in effects.sting.cards


@dataclass(frozen=True)
class _Fraction(Key[float]):
    def expected(self) -> str:
        return "a number"

    def read(self, value: object) -> float | None:
        if isinstance(value, bool) or not isinstance(value, (int, float)):
            return None
        return float(value) if math.isfinite(value) else None


@dataclass(frozen=True)
class AnyParameter(Key[float]):
    """What is known of a parameter without its effect's code."""

    @classmethod
    def of(cls, key: str) -> "AnyParameter":
        effect, _, name = key.removeprefix(PARAMETERS).partition(".")
        return cls(0, f"“{name}” of the effect {effect}")

    def expected(self) -> str:
        return "a number, true or false"

    def read(self, value: object) -> float | None:
        return value if isinstance(value, (int, float)) and math.isfinite(value) else None


def parameter_key(effect: str, parameter: str = "") -> str:
    """Without a parameter: how the keys of that effect begin."""
    return f"{PARAMETERS}{effect}.{parameter}".lower()


def kind_of_parameter(key: str, default: float) -> Key[Value]:
    meaning = AnyParameter.of(key).meaning
    if isinstance(default, bool):
        return Flag(default, meaning)
    return AnyCount(default, meaning) if isinstance(default, int) else _Fraction(default, meaning)


class EffectCode(Protocol):
    """What runs an effect. `rules` are `Rules`, `kind` is a kind of state, and `lineup` a `Lineup`."""

    @property
    def file(self) -> str: ...

    def run(self, rules: Any, state: Any) -> int:
        """As Python. Raises `CodeFailed`."""

    def address(self, rules: Any, kind: type[Any]) -> int:
        """For compiled code to call. It is compiled if need be."""

    def in_python(self, rules: Any) -> bool:
        """Whether it could not be compiled."""

    def is_fully_hashed(self, rules: Any) -> bool:
        """Whether an equal hash shows that it does the same."""

    def try_out(self, lineup: Any, numbers: range) -> None:
        """Refuse, after the first few of these hands, code that would give wrong or unrepeatable rows."""

    def explain_failure(self, lineup: Any, hand: int) -> str | None:
        """What it raises in that hand, if anything."""


@dataclass(frozen=True)
class OwnEffect:
    name: str
    sentence: str
    source: str  # the hash of its code
    code: EffectCode | None = field(default=None, compare=False)  # a stored run holds none
    keys: Keys = field(default_factory=dict, compare=False)  # nor these: its parameters, in their order


class EffectRaised(Exception):
    """Compiled code can tell no more than that some effect failed."""
