"""Who plays what: the rules, a player for each seat, and the seed."""

import functools
import hashlib
import json
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NotRequired, Protocol, TypedDict, cast

from simcards.sim.engine.events import narrated
from simcards.sim.engine.failures import CodeFailed, GameFailed, failure_in_hand
from simcards.sim.engine.game import GameType, Rules
from simcards.sim.engine.protocols import MatchPlan, Succession
from simcards.sim.engine.state import RuleTables, Seat, State, key_of_lone_hand
from simcards.sim.native.calls import Addressed, Functions
from simcards.sim.rules.own_effects import EffectCode
from simcards.sim.support.errors import SimcardsError
from simcards.sim.support.lazy import lazy

MAX_SEED = 2**63 - 1
PYTHON_COST = 100.0  # of code that could not be compiled, in hands of `random`
PYTHON_GAME_COST = 2000.0  # of a whole game that could not


class PlayerIdentity(TypedDict):
    """All about a player that decides rows."""

    label: str
    name: str
    parameters: dict[str, bool | int | float]
    behaviour: NotRequired[int]  # of a built-in strategy
    source: NotRequired[str]  # the hash of a user's code


class LineupIdentity(TypedDict):
    """Two lineups with the same identity give the same rows."""

    game: str
    behaviour: int
    rules: str
    strategies: list[PlayerIdentity]
    seed: int


@dataclass(frozen=True, eq=False)
class JobRules:
    """The rules that a job is about, and those that it sets beside them. A player that learns is trained for these."""

    home: Rules
    others: Sequence[Rules] = ()  # the job may also play rules that combine their changes

    def __reduce__(self) -> tuple[type["JobRules"], tuple[Rules]]:
        """A player is trained before it is sent to a worker."""
        return JobRules, (self.home,)

    @functools.cached_property
    def name(self) -> str:
        return digest([(rules.game.name, rules.players, rules.identity) for rules in (self.home, *self.others)])


class Player(Protocol):
    """A strategy with its parameters, as the engine needs it."""

    @property
    def label(self) -> str: ...

    @property
    def identity(self) -> PlayerIdentity: ...

    @property
    def summary(self) -> str:
        """How it plays, from its docstring."""

    @property
    def code(self) -> str:
        """Names its compiled code, which all its settings share."""

    @property
    def is_own(self) -> bool:
        """Whether its code is the user's."""

    @property
    def is_random(self) -> bool:
        """Whether it is the built-in `random`."""

    @property
    def is_agent(self) -> bool:
        """Whether it is a policy that may change unseen, or choose by a chance of its own."""

    @property
    def is_fully_hashed(self) -> bool:
        """Whether an equal identity shows that it plays the same."""

    @property
    def cost(self) -> float:
        """Roughly how many times slower than `random` it makes a hand."""

    @property
    def fewest_tables(self) -> int:
        """At how many it must play side by side, to be quick."""

    @property
    def tracks(self) -> bool:
        """Whether it asks for beliefs, or keeps a memory."""

    def at(self, rules: Rules, job: JobRules) -> "Player":
        """As it plays under these rules. Only one that learns is then another."""

    def counted_cost(self, lineup: "Lineup") -> float:
        """That of a hand at this table, in place of `cost`, if it can count it. Else 0."""

    def take(self, seat: Seat, rules: Rules) -> None:
        """Fill in a seat for these rules, compiling if need be."""

    def machine_code(self, kind: type[State]) -> Addressed | None:
        """For linking into a batch's kernel. None if it runs in Python, or plays hands of its own as `search` does."""

    def search_code(self, kind: type[State]) -> tuple[Addressed, Addressed] | None:
        """If it searches with a policy that can be linked into its rollouts: its own code, and the policy's."""

    def play_batch(self, lineup: "Lineup", numbers: Any, stop: Any) -> object:
        """The `Rows` of these hands, if it must see many at once. Else None."""

    def try_out(self, lineup: "Lineup", numbers: range) -> None:
        """Refuse, after the first few of these hands, code that would give wrong or unrepeatable rows."""

    def explain_failure(self, lineup: "Lineup", hand: int) -> str:
        """What went wrong when it failed to choose in that hand."""


class UserMetric(Protocol):
    """A metric of the user's own."""

    @property
    def name(self) -> str: ...

    @property
    def meaning(self) -> str: ...

    @property
    def source(self) -> str:
        """The hash of its code."""

    def __hash__(self) -> int: ...

    def values(self, lineup: "Lineup", rows: Any) -> Any:
        """A float for each hand of these `Rows`."""


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


@functools.lru_cache(maxsize=64)
def rule_tables(rules: Rules) -> Mapping[str, RuleTables]:
    by_link = rules.game.engine.tables(rules)
    for tables in by_link.values() if rules.given else ():
        tables.given = rules.game.engine.given_cards(rules)
    return by_link


def link_effects(state: State, rules: Rules, kinds: Sequence[type[State]] = ()) -> None:
    """Let the machine find a game's code or effects: as Python, and compiled for these kinds of state."""
    rules.game.link(state, for_compiled_code=bool(kinds))
    if not rules.effects:
        return
    in_use = rules.effects_in_use
    codes = [effect.code for effect in rules.effects if effect.code]
    addresses = [
        [one.code.address(rules, kind) if one.code and one in in_use else 0 for one in rules.effects] for kind in kinds
    ]
    state.effects = Functions.of([functools.partial(code.run, rules) for code in codes], addresses)
    for arguments, effect in zip(state.effects.arguments, rules.effects, strict=False):
        for place, key in enumerate(effect.keys):
            arguments[place] = cast(float, rules[key])


def succession_of(rules: Rules) -> Succession[State]:
    succession = rules.game.engine.succession
    assert succession  # or else its hands could not follow each other
    return succession


def next_key_of(game: GameType) -> Callable[[State, int, int], int]:
    """A kernel that moves a state on to the hand of this seed and number, and gives its key."""
    return game.engine.succession.next_key if game.engine.succession else key_of_lone_hand


def new_state(rules: Rules, tracking: bool = False, events: bool = False) -> State:
    """A state with no cards dealt and nobody seated."""
    kind = rules.state_kind
    state = narrated(kind) if events else kind()
    for link, tables in rule_tables(rules).items():
        setattr(state, link, tables)
    link_effects(state, rules)
    if tracking:
        state.start_tracking()
    if rules.in_matches:
        succession_of(rules).follow(state, MatchPlan(rules.scoring.target))
    return state


@dataclass(frozen=True)
class Lineup:
    rules: Rules
    players: tuple[Player, ...]
    seed: int
    metrics: tuple[UserMetric, ...] = ()  # to add up with its totals; they decide no row
    keeps_scores: bool = False  # whether its totals hold the scores of their first hands; nor does this
    only_winner: bool = False  # whether its totals need hold no more than outcomes, turns and wins
    job: JobRules | None = field(default=None, compare=False)  # by default, one that is about its first rules

    def __post_init__(self) -> None:
        job = self.job or JobRules(self.rules)
        vars(self).update(job=job, players=tuple(player.at(self.rules, job) for player in self.players))

    @property
    def game(self) -> GameType:
        return self.rules.game

    @property
    def labels(self) -> list[str]:
        return [player.label for player in self.players]

    @lazy  # it may wait for a training
    def cost(self) -> float:
        of_effects = PYTHON_COST * any(code.in_python(self.rules) for code in self.effects)
        of_the_game = self.game.slowness(self.rules) * (PYTHON_GAME_COST if self.game.runs_in_python else 1)
        counted = [player.counted_cost(self) for player in self.players]
        of_players = sum(player.cost - 1 for player, cost in zip(self.players, counted, strict=True) if not cost)
        return (max(counted) or of_the_game) + (of_players + of_effects) * of_the_game

    @property
    def effects(self) -> list[EffectCode]:
        return [effect.code for effect in self.rules.effects_in_use if effect.code]

    @property
    def has_agent(self) -> bool:
        return any(player.is_agent for player in self.players)

    @property
    def has_own_code(self) -> bool:
        return self.game.is_own or bool(self.effects) or any(player.is_own for player in self.players)

    @property
    def is_fully_hashed(self) -> bool:
        """Whether an equal identity shows that it plays the same."""
        of_effects = all(code.is_fully_hashed(self.rules) for code in self.effects)
        of_players = all(player.is_fully_hashed for player in self.players)
        return not self.game.runs_in_python and of_effects and of_players

    def rotated(self, steps: int) -> "Lineup":
        """Everyone moves `steps` seats to the left."""
        cut = -steps % len(self.players)
        return replace(self, players=self.players[cut:] + self.players[:cut])

    def for_its_winners(self) -> "Lineup":
        """For totals of which nothing else is read. An agent plays through rows, and only wins are a mere count."""
        can_tally = not self.has_agent and self.rules.payoff.is_wins and not self.rules.in_matches
        return replace(self, metrics=(), keeps_scores=False, only_winner=can_tally)

    def under(self, rules: Rules) -> "Lineup":
        """The players are after the same as before, and are given the same cards."""
        return replace(self, rules=self._as_mine(rules))

    def _as_mine(self, rules: Rules) -> Rules:
        aimed = rules.aiming_at(self.rules.aim)
        return aimed if aimed.given == self.rules.given else replace(aimed, given=self.rules.given)

    def beside(self, others: Iterable[Rules]) -> "Lineup":
        """For a job that plays these rules too."""
        return replace(self, job=JobRules(self.rules, list(map(self._as_mine, others))))

    def all_playing(self, player: Player) -> "Lineup":
        return replace(self, players=(player,) * self.rules.players)

    def one_among(self, lone: Player, field: Player) -> "Lineup":
        """`lone` in seat 0 and any partner's, and `field` in all others."""
        seats = range(self.rules.players)
        return replace(self, players=tuple(field if seat % self.rules.sides else lone for seat in seats))

    @lazy
    def identity(self) -> LineupIdentity:
        return LineupIdentity(
            game=self.game.name,
            behaviour=self.game.behaviour,
            rules=digest(self.rules.identity),
            strategies=[player.identity for player in self.players],
            seed=self.seed,
        )

    def seat_players(self, state: State) -> None:
        for seat, player in enumerate(self.players):
            player.take(state.seats[seat], self.rules)

    def new_state(
        self, tracking: bool = False, events: bool = False, compiled_events: bool = False, advised: Collection[int] = ()
    ) -> State:
        """A state with everyone seated. It keeps beliefs if a player or the caller asks for them.

        With `events` it has a log, which compiled code may fill only with `compiled_events`. The seats that are
        `advised` may be given to `search` in mid-hand.
        """
        may_offer_hidden_cards = events and self.game.is_own  # only beliefs can tell
        tracks = tracking or may_offer_hidden_cards or any(player.tracks for player in self.players)
        state = new_state(self.rules, tracks, events)
        state.allocate("seats")
        self.seat_players(state)
        imagining = [seat for seat in range(self.rules.players) if state.seats[seat].imagines]
        if sampler := self.game.engine.sampler:
            for seat in {*imagining, *advised}:
                sampler.prepare(state, seat)
        kind = self.rules.state_kind
        if compiled_events:
            link_effects(state, self.rules, [kind, type(state)])
        elif imagining or not events:  # or else the machine runs only as Python
            link_effects(state, self.rules, [kind])
        return state

    def effect_failure(self, hand: int) -> CodeFailed | None:
        """Compiled code cannot say what it raised, so each effect plays the hand again as Python."""
        for effect in self.rules.effects_in_use:
            if cause := effect.code and effect.code.explain_failure(self, hand):
                message = f"The effect '{effect.name}' failed in hand {hand} with seed {self.seed}: {cause}"
                return CodeFailed(message, hand, cause)
        return None

    def _game_failure(self, hand: int, state: State | None) -> GameFailed | None:
        cause = self.game.explain_failure(lambda: state or self.new_state(tracking=True), self.seed, hand)
        return failure_in_hand(self.rules.title, cause, self.seed, hand, state is None) if cause else None

    def failure(self, seat: int, hand: int, in_match: State | None = None) -> SimcardsError:
        """`in_match` is a state that has played the earlier hands of a match that belongs to no sitting."""
        if of_the_game := self._game_failure(hand, in_match):
            return of_the_game
        if in_a_rollout := self.effect_failure(hand):
            return in_a_rollout
        player = self.players[seat]
        cause = player.explain_failure(self, hand)
        message = f"The strategy '{player.label}' failed in seat {seat} of hand {hand} with seed {self.seed}: {cause}"
        return CodeFailed(message, hand, cause)
