"""How a game declares what is worth measuring in it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Metric:
    """A number about a table of players.

    `mean` is of a hand column, `ratio` of two of them, and `edge` is the wins of whoever opens less the
    fair share. The other kinds need no column.
    """

    name: str
    label: str
    meaning: str
    kind: Literal["mean", "ratio", "edge", "percentile", "stalled", "skill", "own"]
    columns: tuple[str, ...] = ()
    share: bool = False

    @property
    def leaves_out_capped(self) -> bool:
        """Whatever is counted turn by turn does, or else a few endless hands and the cap would set it."""
        return self.kind in ("ratio", "percentile") or (self.kind == "mean" and not self.share)


TURNS = Metric("turns", "Turns a hand", "the mean number of turns", "mean", ("turns",))
LONG_HAND = Metric("long_hand", "Turns in a long hand", "19 hands in 20 end within this many turns", "percentile")
FIRST_SEAT_EDGE = Metric(
    "first_seat_edge", "First seat's edge", "the wins of whoever plays first, less the fair share", "edge", share=True
)
SKILL = Metric(
    "skill", "Skill", "the reference player's wins against random players, less the fair share", "skill", share=True
)
CHOICES = Metric(
    "choices", "Turns with a choice", "turns that begin with two or more options", "ratio", ("choices", "turns"), True
)
LEAD_CHANGES = Metric(
    "lead_changes",
    "Lead changes",
    "how often in a hand another player comes to have the fewest cards",
    "mean",
    ("lead_changes",),
)
STALLED = Metric("stalled", "Stalled hands", "hands that were blocked or reached the turn cap", "stalled", share=True)


@dataclass(frozen=True)
class Study:
    """A question that `compare` answers for one game: a strategy's wins as its parameters change."""

    name: str
    question: str
    strategy: str
    over: Mapping[str, tuple[float, ...]]
    against: str
    axis: Mapping[str, str]  # what each parameter means


@dataclass(frozen=True)
class Scoring:
    """What adds up over the hands of a match."""

    column: str
    unit: str
    target: int
    fewest_wins: bool = True
    collected: bool = False  # a hand's winners share what the others score, and those get nothing


@dataclass(frozen=True)
class Handicap:
    """Bad luck that exactly one seat is dealt, and the fate that `compare` measures it by."""

    luck: str
    fate: str
    hand_column: str  # 1 if that seat met the fate
    seat_column: str  # 1 for whichever seat did
