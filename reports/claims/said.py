"""Words with the claims that they make. Join them with `+`: an f-string would keep the words and lose the claims."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from simcards.sim.support.words import capital


class SourceRow(NamedTuple):
    """A row of a stored table."""

    table: str
    position: int


class ClaimKind(Enum):
    SIZE = auto()  # the words give the row's estimate, without its sign
    WITH_FAIR_SHARE = auto()  # or an edge's estimate, with the fair share added
    FAIR_SHARE = auto()
    AT_MOST = auto()  # no size in the row's interval is larger
    GIVE_OR_TAKE = auto()  # the interval reaches no further from the estimate
    ONE_IN = auto()  # the words give one over the estimate
    ABOVE_0 = auto()
    BELOW_0 = auto()
    UNCLEAR = auto()  # no row is a finding
    UNTOLD = auto()  # the same, and the hands were too few for that to say anything
    HIGHEST = auto()  # the first row is clearly above each other one
    LOWEST = auto()
    LEVEL = auto()  # no other row is clearly apart from the first
    GIVEN = auto()  # the words tell a setting, and no estimate


@dataclass(frozen=True)
class Claim:
    kind: ClaimKind
    words: str
    sources: tuple[SourceRow, ...] = ()
    among: int = 1  # how many rows a ranking has picked from
    needs_hands: bool = False  # whether it leaves a doubt that more hands would settle


@dataclass(frozen=True)
class Said:
    text: str
    claims: tuple[Claim, ...] = ()

    @classmethod
    def claiming(cls, claim: Claim) -> "Said":
        return cls(claim.words, (claim,))

    def __str__(self) -> str:
        return self.text

    def __add__(self, other: "Said | str") -> "Said":
        claims = other.claims if isinstance(other, Said) else ()
        return Said(self.text + str(other), self.claims + claims)

    def __radd__(self, other: str) -> "Said":
        return Said(other + self.text, self.claims)

    def as_sentence(self) -> "Said":
        return Said(f"{capital(self.text)}.", self.claims)


def given(words: str) -> Said:
    """A number that was set and not measured, such as `a limit of 60 turns`."""
    return Said.claiming(Claim(ClaimKind.GIVEN, words))


def joined(parts: Iterable[Said | str], between: str = " ") -> Said:
    said = Said("")
    for place, part in enumerate(parts):
        said += between if place else ""
        said += part
    return said


def in_a_list(parts: Iterable[Said | str], joiner: str = "and") -> Said:
    """`a, b and c`."""
    *first, last = list(parts) or [""]
    return joined(first, ", ") + (f" {joiner} " if first else "") + last
