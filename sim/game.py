"""A game and its rules: the one interface through which strategies, analyses, reports and commands know them."""

from __future__ import annotations

import functools
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import TYPE_CHECKING, Generic, TypeAlias, TypeVar, cast

from simcards.sim.cards import SUIT_SIGNS, SUIT_WORDS, is_joker, rank_name, suit_of
from simcards.sim.keys import Keys, Value
from simcards.sim.measures import Handicap, Metric, Scoring, Study
from simcards.sim.single_rule import Changes, Rule

if TYPE_CHECKING:  # these load Numba
    from simcards.sim.protocols import Decisions, Machine, Notation, Sampler
    from simcards.sim.state import RuleTables, State

Json: TypeAlias = "bool | int | float | str | Sequence[Json] | Mapping[str, Json] | None"
GameState = TypeVar("GameState", bound="State")
Kind = TypeVar("Kind")


@dataclass(frozen=True)
class Rules:
    """A variant's rules, with all layers applied."""

    game: Game
    name: str  # as the user gave it, house rules included
    title: str
    description: str
    players: int
    values: Mapping[str, Value]  # every key of the game, and those card keys that some layer set

    def __getitem__(self, key: str) -> Value:
        return self.values[key]

    def __hash__(self) -> int:
        return hash((self.game, self.players, frozenset(self.values.items())))

    def _typed(self, key: str, kind: type[Kind]) -> Kind:
        value = self.values[key]
        if not isinstance(value, kind):
            raise TypeError(f"{key} holds {value!r}, not a {kind.__name__}")
        return value

    def flag(self, key: str) -> bool:
        return self._typed(key, bool)

    def count(self, key: str) -> int:
        return self._typed(key, int)

    def chance(self, key: str) -> float:
        return self._typed(key, float)

    def text(self, key: str) -> str:
        return self._typed(key, str)

    def names(self, key: str) -> tuple[str, ...]:
        return self._typed(key, tuple)

    def changed(self, changes: Changes) -> Rules:
        values = {**self.values, **changes}
        return replace(self, values={key: value for key, value in values.items() if value is not None})

    @property
    def is_valid(self) -> bool:
        return not self.game.problems(self)

    @property
    def identity(self) -> dict[str, Json]:
        """All that decides the rows, in one spelling."""
        return self.game.identity(self)


@dataclass(frozen=True)
class Engine(Generic[GameState]):
    """The parts of a game that play. They load Numba, so a game brings them only when they are asked for."""

    state: type[GameState]
    tables: Callable[[Rules], RuleTables]
    machine: Machine[GameState]
    decisions: Decisions[GameState]
    notation: Callable[[Rules], Notation[GameState]]
    sampler: Sampler[GameState] | None  # None where nobody has a choice

    def general(self) -> Engine[State]:
        """Forget which game's state it takes, once mypy has seen that the parts fit each other."""
        return cast("Engine[State]", self)


class Game(ABC):
    """Each subclass has one instance, `GAME` in its own module, which `games.py` lists."""

    name: str
    title: str
    behaviour: int  # part of a run's identity
    seats: range
    keys: Keys
    card_keys: Keys = MappingProxyType({})
    baseline: str  # the variant that single rules are measured from
    metrics: tuple[Metric, ...]
    hand_columns: tuple[str, ...]
    seat_columns: tuple[str, ...]
    deal_columns: tuple[str, ...] = ()  # the seat columns that the deal alone decides
    seat_shares: Mapping[str, str] = MappingProxyType({"win": "wins"})  # seat columns to chart, and their verbs
    reference: str | None  # the reference player; None where nobody has a choice
    scoring: Scoring
    pace: int = 1  # about how many hands of Eights cost as much as one; side experiments shrink by it
    has_top_card: bool = False  # whether `advise` can be told a position
    studies: tuple[Study, ...] = ()
    table_sizes: tuple[int, ...] = ()  # where given, `compare` charts the seats at each of them
    handicap: Handicap | None = None
    design_values: Mapping[str, tuple[Value, ...]] = MappingProxyType({})  # what `design` may try besides rules
    no_lapses: Mapping[str, float] = MappingProxyType({"lapses.forget": 0.0, "lapses.foul": 0.0})

    def __reduce__(self) -> str:
        return "GAME"

    def __repr__(self) -> str:
        return f"<game {self.name}>"

    @abstractmethod
    def load_engine(self) -> Engine[State]: ...

    @functools.cached_property
    def engine(self) -> Engine[State]:
        return self.load_engine()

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
        """What `compare` sets a variant beside: rules, or the names of built-in variants."""

    @property
    def defaults(self) -> dict[str, Value]:
        return {name: key.default for name, key in self.keys.items()}

    def assumptions(self, rules: Rules) -> list[str]:
        return []

    def first_seat(self, rules: Rules) -> int | None:
        """The seat that opens a hand, or None where the deal decides."""
        return 0

    def packs(self, rules: Rules) -> int:
        """How many the deck has at this table."""
        return 1

    def idle_keys(self, rules: Rules) -> dict[str, str]:
        """The keys that can change no hand under these rules, whatever their value, and why."""
        return {}

    def deck_grew(self, rules: Rules) -> bool:
        return False

    def exact(self, rules: Rules) -> dict[str, list[float]]:
        """Exact chances by seat column and seat, where they can be computed."""
        return {}

    def identity(self, rules: Rules) -> dict[str, Json]:
        """Stored runs hold a hash of this, so it must not change for rules that a release could play."""
        return {
            name: rules[name] for name, key in self.keys.items() if not key.added_later or rules[name] != key.default
        }

    def name_setting(self, key: str, value: Value) -> str:
        """What a player would call it: `five cards each`."""
        return self.keys[key].name_setting(key, value)

    def other_values(self, rules: Rules) -> dict[str, tuple[Value, ...]]:
        """Values to measure each key against, in a game whose variants have few rules to remove."""
        return {}

    def differences(self, rules: Rules, baseline: Rules) -> list[Rule]:
        """The single rules that turn `baseline` into `rules`."""
        return [
            Rule(self.name_setting(key, rules[key]), {key: rules[key]}, {key: baseline[key]})
            for key in self.keys
            if rules[key] != baseline[key]
        ]

    def make_room(self, rules: Rules, changes: Changes) -> Changes:
        """`changes`, and the switching off of whatever they exclude."""
        return changes

    def card_label(self, rules: Rules, face: int) -> str:
        if is_joker(face):
            return rank_name(face).replace("_", " ")
        return rank_name(face) + SUIT_SIGNS[suit_of(face)]

    def suit_label(self, rules: Rules, suit: int) -> str:
        return SUIT_WORDS[suit]
