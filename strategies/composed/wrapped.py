"""A player in whose seat sits code of ours, which asks that player and watches or changes its moves."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from simcards.sim.engine.game import GameType, Rules
from simcards.sim.engine.state import Seat, State
from simcards.sim.native.structs import Struct
from simcards.sim.running.lineup import JobRules, Lineup
from simcards.strategies.compiler import Built
from simcards.strategies.player import Entrant


class Wrapper(NamedTuple):
    build: Callable[[GameType], Built]
    failure: str  # what to say if a hand fails
    imagines: bool = False  # hands, with the player in every seat


@dataclass(frozen=True, kw_only=True)
class WrappedPlayer(Entrant):
    """It has the strategy, and so the label and the identity, of the player inside. Its `code` is its own."""

    player: Entrant
    wrapper: Wrapper
    notes: Struct = field(compare=False)  # the wrapper finds them at `seat.wrapper_notes`
    journal: Struct | None = field(default=None, compare=False)

    @property
    def built(self) -> Built:
        return self.wrapper.build(self.definition.game)

    @property
    def cost(self) -> float:
        return self.player.cost + 1

    @property
    def is_fully_hashed(self) -> bool:
        return self.player.is_fully_hashed

    def machine_code(self, kind: type[State]) -> None:
        return None

    def search_code(self, kind: type[State]) -> None:
        return None

    def at(self, rules: Rules, job: JobRules) -> Entrant:
        player = self.player.at(rules, job)
        if player is self.player:
            return self
        return replace(self, player=player, code=player.code + self.code.removeprefix(self.player.code))

    def counted_cost(self, lineup: Lineup) -> float:
        return self.player.counted_cost(lineup)

    def take(self, seat: Seat, rules: Rules) -> None:
        self.player.take(seat, rules)
        if self.wrapper.imagines:
            seat.use_as_policy()
        seat.wrapped = seat.address
        seat.wrapper_notes = self.notes._address
        seat.journal = self.journal._address if self.journal else 0
        seat.hand_over(self.built.address(rules.state_kind))

    def try_out(self, lineup: Lineup, numbers: range) -> None:
        self.player.try_out(lineup.all_playing(self.player), numbers)

    def explain_failure(self, lineup: Lineup, hand: int) -> str:
        return self.wrapper.failure
