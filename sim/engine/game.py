"""A game and its rules: the one interface through which strategies, analyses, reports and commands know them."""

from __future__ import annotations

import functools
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import TYPE_CHECKING, Generic, TypeAlias, TypeVar, cast

from simcards.sim.cards.names import USUAL, CardNames
from simcards.sim.engine.game_metrics import DealtLuck, Metric, Moves, Scoring, Study
from simcards.sim.rules.keys import TIME_KEYS, TWO_PLAYERS, CardKey, Keys, Value, is_card_key
from simcards.sim.rules.own_effects import OwnEffect
from simcards.sim.rules.single_rule import Changes, Rule, Wording
from simcards.sim.support.words import ordinal

if TYPE_CHECKING:  # these load Numba
    from simcards.sim.engine.protocols import Decisions, Machine, Notation, Observer, Sampler
    from simcards.sim.engine.state import RuleTables, State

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
    # Every key of the game, the card keys that some layer set, and after TWO_PLAYERS what changes when two remain.
    values: Mapping[str, Value]
    effects: tuple[OwnEffect, ...] = ()  # all that were given, whether or not a card has them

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

    def seconds(self, key: str) -> float:
        return self._typed(key, float)

    def text(self, key: str) -> str:
        return self._typed(key, str)

    def names(self, key: str) -> tuple[str, ...]:
        return self._typed(key, tuple)

    def by_seat(self, key: str) -> tuple[float, ...]:
        """Of a key that holds one number for all seats, or one for each."""
        value = self.values[key]
        return cast("tuple[float, ...]", value if isinstance(value, tuple) else (value,) * self.players)

    @functools.cached_property
    def cards(self) -> CardNames:
        return self.game.card_names(self.values)

    @functools.cached_property
    def card_keys_set(self) -> frozenset[str]:
        """The card keys that some card has, such as `draw`."""
        return frozenset(CardKey.of(key).name for key in self.values if is_card_key(key))

    @property
    def sides(self) -> int:
        """How many teams or single players compete."""
        return self.game.teams(self) or self.players

    @property
    def handicaps(self) -> list[str]:
        """The keys that treat the seats differently."""
        return [key for key in self.game.seat_keys if len(set(self.by_seat(key))) > 1]

    def by_the_dealer(self, seat: int) -> str:
        """A seat in words that hold whoever plays first."""
        if seat == self.players - 1:
            return "the dealer"
        return f"the {ordinal(seat + 1)} player from the dealer's left" if seat else "the player left of the dealer"

    def rotated(self, steps: int) -> Rules:
        """Each seat's handicap moves `steps` seats to the left."""
        cut = -steps % self.players
        return self.changed({key: self.by_seat(key)[cut:] + self.by_seat(key)[:cut] for key in self.handicaps})

    @property
    def effects_in_use(self) -> list[OwnEffect]:
        named = {value for key, value in self.values.items() if key.endswith(".effect")} if self.effects else set()
        return [effect for effect in self.effects if effect.name in named]

    @property
    def changes_for_two(self) -> dict[str, Value]:
        return {key.removeprefix(TWO_PLAYERS): self[key] for key in self.values if key.startswith(TWO_PLAYERS)}

    def when_two_remain(self) -> Rules:
        return self.changed(self.changes_for_two)

    def changed(self, changes: Changes) -> Rules:
        """As by a later layer, so a changed key holds when two remain too."""
        values = {**self.values, **{TWO_PLAYERS + key: None for key in changes}, **changes}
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
    observer: Observer[GameState, Rules] | None  # likewise
    standing: Callable[[GameState, int], int]  # a kernel: how a seat stands in mid-hand. The lowest leads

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
    seat_keys: tuple[str, ...] = ()  # those that may hold a value for each seat
    usual_deck_keys: tuple[str, ...] = ()  # those that an own deck may not set
    baseline: str  # the variant that single rules are measured from
    metrics: tuple[Metric, ...]
    hand_columns: tuple[str, ...]
    seat_columns: tuple[str, ...]
    deal_columns: tuple[str, ...] = ()  # the seat columns that the deal alone decides
    seat_shares: Mapping[str, str] = MappingProxyType({"win": "wins"})  # seat columns to chart, and their verbs
    reference: str | None  # the reference player; None where nobody has a choice
    scoring: Scoring
    turn_is: str  # completes "A turn is ..."
    moves: Moves
    pace: int = 1  # about how many hands of Eights cost as much as one; side experiments shrink by it
    leads_by: str = "fewest cards"  # what its engine's `standing` goes by
    has_top_card: bool = False  # whether `advise` can be told a position
    studies: tuple[Study, ...] = ()
    table_sizes: tuple[int, ...] = ()  # where given, `compare` charts the seats at each of them
    dealt_luck: DealtLuck | None = None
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

    def state_kind(self, rules: Rules) -> type[State]:
        return self.engine.state

    def rule_tables(self, rules: Rules) -> dict[str, RuleTables]:
        """By the link of the state that leads to each."""
        return {"rules": self.engine.tables(rules)}

    def card_names(self, values: Mapping[str, Value]) -> CardNames:
        return USUAL

    def naming_problems(self, cards: CardNames) -> list[str]:
        return []

    @abstractmethod
    def problems(self, rules: Rules) -> list[str]:
        """What is wrong with keys that are each right alone."""

    @abstractmethod
    def deck(self, rules: Rules) -> list[int]:
        """Every card, as a face."""

    def cards_always_moved(self, rules: Rules) -> int:
        """In every hand, beside those that `moves` counts."""
        return len(self.deck(rules))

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

    def changes_when_two_remain(self, key: str) -> bool:
        """Whether the key takes its value at a table of two, once all other players have left."""
        return False

    def deck_for_house_rule(self, rules: Rules, wanted: Mapping[str, Value]) -> dict[str, Value]:
        """Those of a house rule's deck keys that give the deck something that it lacks."""
        return dict(wanted)

    def card_sorts(self, rules: Rules) -> dict[int, str]:
        """For each face of the deck, the code of its rank; or its own, if it has rules of its own."""
        return {face: rules.cards.rank_code(face) for face in sorted(set(self.deck(rules)))}

    def events_of_ranks(self, rules: Rules) -> tuple[str, ...]:
        """The kinds of event whose card stands for a whole rank."""
        return ()

    def teams(self, rules: Rules) -> int:
        """How many there are, or 0. Seats that are equal modulo this number are partners."""
        return 0

    def scoring_under(self, rules: Rules) -> Scoring:
        return self.scoring

    def may_win_unfinished(self, rules: Rules, outcome: str) -> bool:
        """Whether a hand that is `blocked` or `capped` can have a winner."""
        return False

    def plays_for_places(self, rules: Rules) -> bool:
        """Whether a variant goes on after the win, where the game usually ends with it."""
        return False

    def baseline_for(self, rules: Rules, usual: Rules) -> Rules:
        """What the single rules of a variant are measured from, given the game's own baseline."""
        return usual

    def first_seat(self, rules: Rules) -> int | None:
        """The seat that opens a hand, or None where the deal decides."""
        return 0

    def packs(self, rules: Rules) -> int:
        """How many the deck has at this table."""
        return 1

    def idle_keys(self, rules: Rules) -> dict[str, str]:
        """The keys that can change no hand under these rules, whatever their value, and why."""
        return dict.fromkeys(TIME_KEYS, "it only turns a length into minutes, and decides no hand")

    def deck_grew(self, rules: Rules) -> bool:
        return False

    def exact(self, rules: Rules) -> dict[str, list[float]]:
        """Exact chances by seat column and seat, where they can be computed."""
        return {}

    def identity(self, rules: Rules) -> dict[str, Json]:
        """Stored runs hold a hash of this, so it must not change for rules that a release could play."""
        deciding = {name: key for name, key in self.keys.items() if name not in TIME_KEYS}
        return {
            name: rules[name] for name, key in deciding.items() if not key.added_later or rules[name] != key.default
        }

    def name_setting(self, key: str, value: Value) -> str:
        """What a player would call it: `five cards each`."""
        return self.keys[key].name_setting(key, value)

    def setting_in_words(self, rules: Rules, key: str) -> str:
        """The same for a page, with the variant's own names for its cards."""
        return self.keys[key].in_words(key, rules[key])

    def setting_wording(self, key: str, rules: Rules, other: Rules) -> Wording:
        """The value that a key has in `rules`, set against that in `other`."""
        kind, old = self.keys[key], other[key]
        is_mere_absence = not (old or old in kind.names)
        return Wording(self.setting_in_words(rules, key), "" if is_mere_absence else self.setting_in_words(other, key))

    def name_handicap(self, key: str, value: float) -> str:
        """One seat's value of a key in `seat_keys`."""
        return f"{key} = {value:g}"

    def other_values(self, rules: Rules) -> dict[str, tuple[Value, ...]]:
        """Values to measure each key against, in a game whose variants have few rules to remove."""
        return {}

    def differences(self, rules: Rules, baseline: Rules) -> list[Rule]:
        """The single rules that turn `baseline` into `rules`."""
        found = []
        for key in self.keys:
            if rules[key] != baseline[key] and key not in TIME_KEYS:
                name, wording = self.name_setting(key, rules[key]), self.setting_wording(key, rules, baseline)
                found.append(Rule(name, {key: rules[key]}, {key: baseline[key]}, plainly=wording))
        return found

    def make_room(self, rules: Rules, changes: Changes) -> Changes:
        """`changes`, and the switching off of whatever they exclude."""
        return changes
