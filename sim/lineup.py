"""Who plays what: the rules, a player for each seat, and the seed."""

import functools
import hashlib
import json
from dataclasses import dataclass, replace
from typing import NotRequired, Protocol, TypedDict

from simcards.sim.errors import SimcardsError
from simcards.sim.events import narrated
from simcards.sim.game import Game, Rules
from simcards.sim.state import RuleTables, Seat, State

MAX_SEED = 2**63 - 1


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


class Player(Protocol):
    """A strategy with its parameters, as the engine needs it."""

    @property
    def label(self) -> str: ...

    @property
    def identity(self) -> PlayerIdentity: ...

    @property
    def code(self) -> str:
        """Names its compiled code, which all its settings share."""

    @property
    def is_own(self) -> bool:
        """Whether its code is the user's."""

    @property
    def is_fully_hashed(self) -> bool:
        """Whether an equal identity shows that it plays the same."""

    @property
    def cost(self) -> float:
        """Roughly how many times slower than `random` it makes a hand."""

    @property
    def tracks(self) -> bool:
        """Whether it asks for beliefs, or keeps a memory."""

    def take(self, seat: Seat) -> None:
        """Fill in the seat, compiling if need be."""

    def try_out(self, lineup: "Lineup", numbers: range) -> None:
        """Refuse, after the first few of these hands, code that would give wrong or unrepeatable rows."""

    def explain_failure(self, lineup: "Lineup", hand: int) -> str:
        """What went wrong when it failed to choose in that hand."""


class StrategyFailed(SimcardsError):
    hand: int
    cause: str


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


@functools.lru_cache(maxsize=64)
def _tables(rules: Rules) -> RuleTables:
    return rules.game.engine.tables(rules)


def new_state(rules: Rules, tracking: bool = False, events: bool = False) -> State:
    """A state with no cards dealt and nobody seated."""
    kind = rules.game.engine.state
    state = narrated(kind) if events else kind()
    state.rules = _tables(rules)
    if tracking:
        state.start_tracking()
    return state


@dataclass(frozen=True)
class Lineup:
    rules: Rules
    players: tuple[Player, ...]
    seed: int

    @property
    def game(self) -> Game:
        return self.rules.game

    @property
    def labels(self) -> list[str]:
        return [player.label for player in self.players]

    @property
    def cost(self) -> float:
        return 1 + sum(player.cost - 1 for player in self.players)

    def rotated(self, steps: int) -> "Lineup":
        """Everyone moves `steps` seats to the left."""
        cut = -steps % len(self.players)
        return replace(self, players=self.players[cut:] + self.players[:cut])

    def under(self, rules: Rules) -> "Lineup":
        return replace(self, rules=rules)

    def all_playing(self, player: Player) -> "Lineup":
        return replace(self, players=(player,) * self.rules.players)

    def one_among(self, lone: Player, field: Player) -> "Lineup":
        """`lone` in seat 0, and `field` in all others."""
        others = (field,) * (self.rules.players - 1)
        return replace(self, players=(lone, *others))

    @functools.cached_property
    def identity(self) -> LineupIdentity:
        return LineupIdentity(
            game=self.game.name,
            behaviour=self.game.behaviour,
            rules=digest(self.rules.identity),
            strategies=[player.identity for player in self.players],
            seed=self.seed,
        )

    def new_state(self, tracking: bool = False, events: bool = False) -> State:
        """A state with everyone seated. It keeps beliefs if a player or the caller asks for them."""
        state = new_state(self.rules, tracking or any(player.tracks for player in self.players), events)
        state.allocate("seats")
        for seat, player in enumerate(self.players):
            player.take(state.seats[seat])
        return state

    def failure(self, seat: int, hand: int) -> StrategyFailed:
        player = self.players[seat]
        cause = player.explain_failure(self, hand)
        failure = StrategyFailed(
            f"The strategy '{player.label}' failed in seat {seat} of hand {hand} with seed {self.seed}: {cause}"
        )
        failure.hand = hand
        failure.cause = cause
        return failure
