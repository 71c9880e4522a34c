"""The one interface through which strategies, analyses, reports and commands know a game."""

import functools
import importlib
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any, Literal

from simcards.sim.cards import JOKER, RANK_NAMES, SUIT_SIGNS, SUIT_WORDS
from simcards.sim.keys import Key, shown
from simcards.sim.rules import Rule, Rules

GAMES = ("eights", "cheat", "old-maid", "go-fish")


@dataclass(frozen=True)
class Metric:
    """A number about a table of players.

    `mean` is of a hand column, `ratio` of two of them, and `edge` is seat 0's mean of a seat column less the
    fair share. The other kinds need no column.
    """

    name: str
    label: str
    meaning: str
    kind: Literal["mean", "ratio", "edge", "percentile", "stalled", "skill"]
    columns: tuple[str, ...] = ()
    share: bool = False


TURNS = Metric("turns", "Turns a hand", "the mean number of turns", "mean", ("turns",))
LONG_HAND = Metric("long_hand", "Turns in a long hand", "19 hands in 20 end within this many turns", "percentile")
FIRST_SEAT_EDGE = Metric(
    "first_seat_edge", "First seat's edge", "seat 0's share of the wins, less the fair share", "edge", ("win",), True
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
    axis: Mapping[str, str] = field(default_factory=dict)  # what each parameter means


@dataclass(frozen=True)
class Scoring:
    """What adds up over the hands of a match."""

    column: str
    unit: str
    target: int
    fewest_wins: bool = True


@dataclass(frozen=True)
class Handicap:
    """Bad luck that exactly one seat is dealt, and the fate that `compare` measures it by."""

    luck: str
    fate: str
    hand_column: str  # 1 if that seat met the fate
    seat_column: str  # 1 for whichever seat did


class Game(ABC):
    name: str
    title: str
    behaviour: int  # raise it whenever the same seed gives other rows
    seats: range
    keys: Mapping[str, Key]
    card_keys: Mapping[str, Key] = MappingProxyType({})
    baseline: str  # the variant that single rules are measured from
    metrics: tuple[Metric, ...]
    hand_columns: tuple[str, ...]
    seat_columns: tuple[str, ...]
    seat_shares: Mapping[str, str] = MappingProxyType({"win": "wins"})  # seat columns to chart, and their verbs
    reference: str | None  # the reference player; None where nobody has a choice
    scoring: Scoring
    pace: int = 1  # about how many hands of Eights cost as much as one; side experiments shrink by it
    studies: tuple[Study, ...] = ()
    table_sizes: tuple[int, ...] = ()  # where given, `compare` charts the seats at each of them
    handicap: Handicap | None = None
    design_values: Mapping[str, tuple[Any, ...]] = MappingProxyType({})  # what `design` may try besides rules
    no_lapses: Mapping[str, float] = MappingProxyType({"lapses.forget": 0.0, "lapses.foul": 0.0})

    def part(self, name: str) -> Any:
        """One of the modules `machine`, `sampling` and `surface`, which load Numba."""
        return importlib.import_module(f"simcards.sim.{self.name.replace('-', '_')}.{name}")

    @abstractmethod
    def problems(self, rules: Rules) -> list[str]:
        """What is wrong with keys that are each right alone."""

    @abstractmethod
    def deck(self, rules: Rules) -> list[int]:
        """Every card, as a face."""

    @abstractmethod
    def describe(self, rules: Rules) -> dict[str, list[str]]:
        """Sentences that one could play from, under headings."""

    @abstractmethod
    def versions(self, rules: Rules) -> list[Rules | str]:
        """What `compare` sets a variant beside."""

    def assumptions(self, rules: Rules) -> list[str]:
        return []

    def deck_grew(self, rules: Rules) -> bool:
        return False

    def exact(self, rules: Rules) -> dict[str, list[float]]:
        """Exact chances by seat column and seat, where they can be computed."""
        return {}

    def deciding(self, rules: Rules) -> dict[str, Any]:
        """All that decides the rows, in one spelling."""
        return dict(rules.values)

    def name_setting(self, key: str, value: Any) -> str:
        return f"{key} = {shown(value)}"

    def other_values(self, rules: Rules) -> dict[str, tuple[Any, ...]]:
        """Values to measure each key against, in a game whose variants have few rules to remove."""
        return {}

    def differences(self, rules: Rules, baseline: Rules) -> list[Rule]:
        """The single rules that turn `baseline` into `rules`."""
        return [
            Rule(self.name_setting(key, rules[key]), {key: rules[key]}, {key: baseline[key]})
            for key in self.keys
            if rules[key] != baseline[key]
        ]

    def make_room(self, rules: Rules, changes: Mapping[str, Any]) -> dict[str, Any]:
        """`changes`, and the switching off of whatever they exclude."""
        return dict(changes)

    def card_label(self, rules: Rules, face: int) -> str:
        rank = RANK_NAMES[face >> 2]
        return rank + SUIT_SIGNS[face & 3] if face < JOKER else rank.replace("_", " ")

    def suit_label(self, rules: Rules, suit: int) -> str:
        return SUIT_WORDS[suit]


@functools.cache
def game_named(name: str) -> Game:
    game: Game = importlib.import_module(f"simcards.sim.{name.replace('-', '_')}.game").GAME
    return game
