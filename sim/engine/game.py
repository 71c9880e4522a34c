"""`GameType` and `Rules`: the one interface through which all other code knows a game and a variant of it."""

from __future__ import annotations

import functools
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import TYPE_CHECKING, Generic, TypeAlias, TypeVar, cast

from simcards.sim.cards.names import USUAL, CardNames
from simcards.sim.engine.capabilities import (
    CardRules,
    CustomDeck,
    DealtLuck,
    Handicaps,
    Leaving,
    SeatStudy,
    Study,
    Zones,
)
from simcards.sim.engine.columns import LOST, MATCH_CHANCE, MATCH_COLUMNS, MATCH_WIN, OUTCOMES, POINT_PARTS, WHOLE_POINT
from simcards.sim.engine.game_metrics import Aim, Metric, Scoring, Words
from simcards.sim.engine.payoff import Payoff
from simcards.sim.rules.keys import COMMON_KEYS, TIME_KEYS, TWO_PLAYERS, BySeat, CardKey, Keys, Value, is_card_key
from simcards.sim.rules.own_effects import OwnEffect, parameter_key
from simcards.sim.rules.single_rule import Changes, Rule, Wording
from simcards.sim.support.errors import SimcardsError
from simcards.sim.support.words import ordinal

if TYPE_CHECKING:  # these load Numba
    from simcards.sim.engine.charting import Charting
    from simcards.sim.engine.protocols import (
        Adviser,
        Decisions,
        Features,
        Language,
        Machine,
        Notation,
        Observer,
        Succession,
    )
    from simcards.sim.engine.sampler import Sampler
    from simcards.sim.engine.state import RuleTables, State
    from simcards.sim.engine.steering import GivenCards
    from simcards.sim.engine.taking import Taking
    from simcards.sim.native.calls import Addressed, Functions
    from simcards.sim.native.structs import Row

Json: TypeAlias = "bool | int | float | str | Sequence[Json] | Mapping[str, Json] | None"
Given: TypeAlias = tuple[tuple[str, tuple[str, ...]], ...]  # the codes of cards, by the name of their zone
GameState = TypeVar("GameState", bound="State")
Kind = TypeVar("Kind")
LEARNT = "learnt"  # the strategy that every game with choices has


@dataclass(frozen=True)
class Rules:
    """A variant's rules, with all layers applied."""

    game: GameType
    name: str  # as the user gave it, house rules included
    title: str
    description: str
    players: int
    # Every key of the game, the card keys that some layer set, the parameters of the effects, and after TWO_PLAYERS
    # what changes when two remain.
    values: Mapping[str, Value]
    effects: tuple[OwnEffect, ...] = ()  # all that were given, whether or not a card has them
    other_aim: Aim | None = None  # that was picked in place of the game's own
    given: Given = ()  # these cards lie in their zones when each hand's play begins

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

    def number(self, key: str) -> float:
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
    def aim(self) -> Aim:
        return self.other_aim or self.game.aim

    def aiming_at(self, aim: Aim) -> Rules:
        return self if aim == self.aim else replace(self, other_aim=None if aim == self.game.aim else aim)

    def for_one_hand(self) -> Rules:
        """Where the aim is the match, a single hand is worth its points, or else its win."""
        if self.aim != "match":
            return self
        return self.aiming_at("points" if self.scoring.by_seat else "winning")

    @functools.cached_property
    def payoff(self) -> Payoff:
        return Payoff.of(self.aim, self.scoring)

    @property
    def team_size(self) -> int:
        return self.players // self.sides

    @property
    def sides(self) -> int:
        """How many teams or single players compete."""
        return self.game.teams(self) or self.players

    @property
    def has_rivals(self) -> bool:
        """False for those who play alone or together, against the game."""
        return self.sides > 1

    @property
    def outcomes(self) -> tuple[str, ...]:
        return OUTCOMES[:LOST] if self.has_rivals else OUTCOMES

    @property
    def in_matches(self) -> bool:
        """Whether its hands follow each other as in a match, so that one may depend on those before it."""
        return (self.game.is_played_in_matches and not self.given) or self.aim == "match"

    @property
    def hand_columns(self) -> tuple[str, ...]:
        return (*self.game.hand_columns, *(MATCH_COLUMNS if self.in_matches else ()))

    @property
    def seat_columns(self) -> tuple[str, ...]:
        of_fractions = (POINT_PARTS,) if self.game.has_fractions else ()
        of_matches = (MATCH_WIN, MATCH_CHANCE) if self.aim == "match" else ()
        return (*self.game.seat_columns, *of_fractions, *of_matches)

    @property
    def handicaps(self) -> list[str]:
        """The keys that treat the seats differently."""
        by_seat = [name for name, key in self.game.keys.items() if isinstance(key, BySeat)]
        return [key for key in by_seat if len(set(self.by_seat(key))) > 1]

    def handicaps_of(self, seat: int) -> str:
        """In words, or nothing."""
        offered = self.game.handicaps
        return ", ".join(offered.name(key, self.by_seat(key)[seat]) for key in self.handicaps if offered)

    @functools.cached_property
    def scoring(self) -> Scoring:
        return self.game.scoring(self)

    @property
    def state_kind(self) -> type[State]:
        engine = self.game.engine
        return engine.own_deck_state if self.cards.is_own and engine.own_deck_state else engine.state

    def in_words(self, key: str) -> str:
        """What a player would call a key's value: `five cards each`."""
        return self.game.setting_in_words(self, key)

    def wording_against(self, other: Rules, key: str) -> Wording:
        """A key's value for a page, set against the value that it has in `other`."""
        old = other[key]
        is_mere_absence = not (old or old in self.game.keys[key].names)
        called = self.game.name_of_rule(key, self[key], old)
        return Wording(self.in_words(key), "" if is_mere_absence else other.in_words(key), called=called)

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

    def parameters_of(self, effect: str) -> dict[str, Value]:
        """By their bare names."""
        start = parameter_key(effect)
        return {key.removeprefix(start): value for key, value in self.values.items() if key.startswith(start)}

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
        return not self.game.problems(self) and not (self.given and self.game.given_problem(self))

    @functools.cached_property
    def identity(self) -> dict[str, Json]:
        """All that decides the rows, in one spelling."""
        own: dict[str, Json] = {"aim": self.other_aim, "given": self.given}
        return self.game.identity(self) | {name: value for name, value in own.items() if value}


@dataclass(frozen=True)
class Engine(Generic[GameState]):
    """The parts of a game that play. They load Numba, so a game brings them only when they are asked for."""

    state: type[GameState]
    tables: Callable[[Rules], Mapping[str, RuleTables]]  # by the link of the state that leads to each
    machine: Machine[GameState]
    decisions: Decisions[GameState]
    notation: Callable[[Rules], Notation[GameState]]
    given_cards: Callable[[Rules], GivenCards]  # it refuses those that cannot be dealt
    standing: Callable[[GameState, int], int] | None  # a kernel: how a seat stands in mid-hand. The lowest leads

    # Capabilities. `search` needs the first, agents the second, and `learn` the third.
    sampler: Sampler[GameState] | None = None
    observer: Observer[GameState, Rules] | None = None
    features: Features[GameState, Rules] | None = None
    adviser: Callable[[Rules], Adviser[GameState]] | None = None
    effect_table: Callable[[GameState], object] | None = None  # what a user's own effect is handed
    effect_parameters: Callable[[GameState], Row[float]] | None = None  # a kernel: those of the one that is acting
    own_deck_state: type[GameState] | None = None
    language: Language | None = None
    charting: Charting | None = None
    taking: Taking | None = None
    succession: Succession[GameState] | None = None
    zones: Callable[[Rules], Zones] | None = None  # where the events of cards name the zones that they move between
    # Where the machine calls the rules by their address: those, compiled again with a state's tables as constants.
    # It is given the code of all players but `random`, if that can be built in, and told whether it may compile.
    fold_rules: Callable[[GameState, Sequence[Addressed] | None, bool], Functions | None] | None = None
    broken: int = 0  # what `position.legal` is once the rules, or a strategy that they asked, have failed

    def general(self) -> Engine[State]:
        """Forget which game's state it takes, once mypy has seen that the parts fit each other."""
        return cast("Engine[State]", self)


class GameType(ABC):
    """The kit has a subclass for all its games. Each other has one instance, `GAME` in its own module."""

    name: str
    title: str
    summary = ""  # what a player is after, in one line
    words: Words
    behaviour = 1  # part of a run's identity
    seats: Sequence[int]  # the table sizes, from the smallest
    keys: Keys
    # Those of its first release besides the common ones, between spaces. Others are in a run's identity only when set.
    first_keys: str
    usual_players = 4
    source = ""  # the hash of its code, if that is a user's
    has_catalogue = True  # whether docs/catalogue.md tells how to write its rules as keys
    aim: Aim = "winning"
    baseline: str  # the variant that single rules are measured from; nothing for the keys' defaults
    reference: str | None  # the reference player; None where nobody has a choice
    pace = 1  # the cost of a hand, where one of `standard` costs 1; side experiments shrink by it
    rollout_cost = 10.0  # what each rollout a move adds to a hand, for one seat of `search`, in hands of `random`
    # Whether nobody knows beforehand how it plays. An analysis then seats the reference player and not `random`, and
    # bounds its hands by counted work.
    is_unfamiliar = False
    all_move_at_once = False  # so nobody plays first
    is_played_in_matches = False  # whatever the aim, as something lasts from hand to hand
    first_behaviour_in_matches = 0  # before that, each of its stored hands was the first of a match
    has_fractions = False  # in its scores
    replays_by_turns = False  # whether its replay page steps by whole turns, since single moves say little
    metrics: tuple[Metric, ...]
    hand_columns: tuple[str, ...]
    moved_columns: tuple[str, ...]  # the hand columns that add up to the cards moved, for the minutes
    seat_columns: tuple[str, ...]
    deal_columns: tuple[str, ...] = ()  # the seat columns that the deal alone decides
    opener_column = ""  # the hand column that says who opened, if there is one
    seat_shares: Mapping[str, str] = MappingProxyType({"win": "wins"})  # seat columns to chart, and their verbs

    # Capabilities. Code that uses one must also serve a game without it.
    card_rules: CardRules[Rules] | None = None
    custom_deck: CustomDeck[Rules] | None = None
    handicaps: Handicaps[Rules] | None = None
    leaving: Leaving | None = None
    no_lapses: Mapping[str, float] = MappingProxyType({})  # the settings under which nobody slips
    studies: tuple[Study, ...] = ()
    seat_study: SeatStudy[Rules] | None = None
    dealt_luck: DealtLuck | None = None

    def __reduce__(self) -> str:
        return "GAME"

    def __repr__(self) -> str:
        return f"<game {self.name}>"

    @property
    def is_own(self) -> bool:
        """Whether it is from a user's file."""
        return bool(self.source)

    @property
    def units_a_point(self) -> int:
        """In which its machine counts a score."""
        return WHOLE_POINT if self.has_fractions else 1

    @property
    def machine_name(self) -> str:
        """Games with the same one have the same state, and share their compiled loops and built-in players."""
        return self.name

    @property
    def shared_columns(self) -> tuple[int, int]:
        """How many of its hand and seat columns every game of its machine has. Its own follow those."""
        return len(self.hand_columns), len(self.seat_columns)

    @abstractmethod
    def load_engine(self) -> Engine[State]: ...

    @functools.cached_property
    def engine(self) -> Engine[State]:
        return self.load_engine()

    # Where the rules are a program.

    @property
    def obstacles(self) -> list[str]:
        """What keeps it from being compiled, each with its line."""
        return []

    @property
    def runs_in_python(self) -> bool:
        """It can then read files and the like, which no hash covers."""
        return bool(self.obstacles)

    def link(self, state: State, for_compiled_code: bool) -> None:  # noqa: B027
        """Let the state's machine find the rules. Python always runs them as they stand."""

    def link_for_telling(self, state: State) -> None:  # noqa: B027
        """The same for compiled code that is to log the game's own words too."""

    def try_out(self, rules: Rules) -> None:  # noqa: B027
        """Refuse, after a few hands, code that would give wrong or unrepeatable rows."""

    def explain_failure(self, new_state: Callable[[], State], seed: int, hand: int) -> str | None:
        """Why a hand failed, if the rules are at fault. It may be played again in a `new_state`."""
        return None

    def machine_compiler(self) -> Callable[[], GameType] | None:
        """For a second process: it compiles what the machine needs besides the rules, and gives a game of it."""
        return None

    # The rules.

    @abstractmethod
    def deck(self, rules: Rules) -> list[int]:
        """Every card, as a face."""

    @abstractmethod
    def scoring(self, rules: Rules) -> Scoring: ...

    @abstractmethod
    def describe(self, rules: Rules) -> dict[str, list[str]]:
        """Sentences that one could play from, under headings."""

    def aims(self, rules: Rules) -> tuple[Aim, ...]:
        """All that its players could be after."""
        return ("winning", "points", "not losing") if rules.scoring.can_score else ("winning", "not losing")

    def shares_the_win(self, rules: Rules) -> bool:
        """Whether all but the last have a part of it."""
        return False

    def assumptions(self, rules: Rules) -> list[str]:
        return []

    def card_names(self, values: Mapping[str, Value]) -> CardNames:
        return USUAL

    def sorts_of_card(self, rules: Rules) -> dict[int, str]:
        """For each face: its rank's code, or its own where the rules may tell it from the rest of its rank."""
        if self.card_rules:
            return self.card_rules.sorts(rules)
        return {face: rules.cards.rank_code(face) for face in sorted(set(self.deck(rules)))}

    def printed_on(self, rules: Rules, face: int) -> list[str]:
        """What a card shows besides its name: `power 3`."""
        return []

    def slowness(self, rules: Rules) -> int:
        """How many times as long as `pace` says a hand takes under these rules, where that is counted."""
        return 1

    def packs(self, rules: Rules) -> int:
        """How many the deck has at this table."""
        return 1

    def cards_always_moved(self, rules: Rules) -> int:
        """In every hand, beside those that `moved_columns` count."""
        return len(self.deck(rules))

    def observed_range(self, rules: Rules) -> tuple[int, int]:
        """No number of an observation lies outside it."""
        return 0, 2 * len(self.deck(rules))

    def teams(self, rules: Rules) -> int:
        """How many there are, or 0. Seats that are equal modulo this number are partners."""
        return 0

    def first_seat(self, rules: Rules) -> int | None:
        """The seat that opens a hand, or None where the deal decides."""
        return 0

    @property
    def defaults(self) -> dict[str, Value]:
        return {name: key.default for name, key in self.keys.items()}

    def problems(self, rules: Rules) -> list[str]:
        """What is wrong with keys that are each right alone."""
        return []

    def given_problem(self, rules: Rules) -> str:
        """Why its given cards cannot be dealt, if they cannot."""
        try:
            self.engine.given_cards(rules)
        except SimcardsError as error:
            return str(error)
        return ""

    def idle_keys(self, rules: Rules) -> dict[str, str]:
        """The keys that can change no hand under these rules, whatever their value, and why."""
        return dict.fromkeys(TIME_KEYS, "it only turns a length into minutes, and decides no hand")

    def identity(self, rules: Rules) -> dict[str, Json]:
        """Stored runs hold a hash of this, so it must not change for rules that a release could play."""
        always = {*COMMON_KEYS, *self.first_keys.split()}
        counted = [name for name, key in self.keys.items() if name in always or rules[name] != key.default]
        return {name: rules[name] for name in counted if name not in TIME_KEYS}

    def setting_in_words(self, rules: Rules, key: str) -> str:
        """A key's value, with the variant's own names for its cards."""
        return self.keys[key].in_words(key, rules[key])

    def name_of_rule(self, key: str, value: Value, instead: Value) -> str:
        """What players call it that a key has this value and not that, if they have a name for it."""
        return ""

    def versions(self, rules: Rules) -> list[Rules | str]:
        """What `compare` sets a variant beside: rules, or the names of built-in variants."""
        return []

    def other_values(self, rules: Rules) -> dict[str, tuple[Value, ...]]:
        """Values to measure each key against, in a game whose variants have few rules to remove."""
        return {}

    def differences(self, rules: Rules, baseline: Rules) -> list[Rule]:
        """The single rules that turn `baseline` into `rules`."""
        found = []
        for key in self.keys:
            if rules[key] != baseline[key] and key not in TIME_KEYS:
                found.append(Rule(rules.wording_against(baseline, key), {key: rules[key]}, {key: baseline[key]}))
        return found
