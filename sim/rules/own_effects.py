"""A user's own card effects, as the engine and a stored run know them. `strategies/effects.py` makes them."""

from dataclasses import dataclass, field
from typing import Any, Protocol

from simcards.sim.support.errors import SimcardsError


class EffectCode(Protocol):
    """What runs an effect. `rules` are `Rules`, `kind` is a kind of state, and `lineup` a `Lineup`."""

    @property
    def file(self) -> str: ...

    def run(self, rules: Any, state: Any) -> int:
        """As Python. Raises `EffectFailed`."""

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


class EffectRaised(Exception):
    """Compiled code can tell no more than that some effect failed."""


class EffectFailed(SimcardsError):
    hand: int
    cause: str
