"""Who plays what: the rules, a player for each seat, and the seed."""

import functools
import hashlib
import json
from dataclasses import dataclass, replace
from typing import Any, Protocol

from simcards.sim.errors import SimcardsError
from simcards.sim.game import Game, game_named
from simcards.sim.rules import Rules

MAX_SEED = 2**63 - 1


class Player(Protocol):
    """A strategy with its parameters, as the engine needs it."""

    @property
    def label(self) -> str: ...

    @property
    def argument(self) -> str:
        """How to name it on the command line."""

    @property
    def identity(self) -> dict[str, Any]:
        """All about it that decides rows."""

    @property
    def code(self) -> str:
        """Names its compiled code, which all its settings share."""

    @property
    def modules(self) -> set[str]:
        """The user's own modules that it needs."""

    @property
    def cost(self) -> float:
        """Roughly how many times slower than `random` it makes a hand."""

    def sit_down(self, state: Any, seat: int) -> None:
        """Fill in the seat's chair, compiling if need be."""

    def explain_failure(self, lineup: "Lineup", hand: int) -> str:
        """What went wrong when it failed to choose in that hand."""


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Lineup:
    rules: Rules
    players: tuple[Player, ...]
    seed: int

    @property
    def game(self) -> Game:
        return game_named(self.rules.game)

    @property
    def cost(self) -> float:
        return 1 + sum(player.cost - 1 for player in self.players)

    def rotated(self, steps: int) -> "Lineup":
        """Everyone moves `steps` seats to the left."""
        cut = -steps % len(self.players)
        return replace(self, players=self.players[cut:] + self.players[:cut])

    @functools.cached_property
    def identity(self) -> dict[str, Any]:
        """Two lineups with the same identity give the same rows."""
        return {
            "game": self.rules.game,
            "behaviour": self.game.behaviour,
            "rules": digest(self.game.deciding(self.rules)),
            "strategies": [player.identity for player in self.players],
            "seed": self.seed,
        }

    def new_state(self) -> Any:
        blank = _blank_state(self.rules.game, self.rules.players, tuple(self.rules.values.items()))
        state = type(blank).from_buffer_copy(blank)
        for seat, player in enumerate(self.players):
            player.sit_down(state, seat)
        return state

    def failure(self, seat: int, hand: int) -> SimcardsError:
        player = self.players[seat]
        return SimcardsError(
            f"The strategy '{player.label}' failed in seat {seat} of hand {hand} with seed {self.seed}: "
            f"{player.explain_failure(self, hand)}"
        )


@functools.lru_cache(maxsize=64)
def _blank_state(game: str, players: int, values: tuple[tuple[str, Any], ...]) -> Any:
    return game_named(game).part("machine").new_state(Rules(game, "", "", "", players, dict(values)))
