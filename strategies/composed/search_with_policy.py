"""`search`, with another strategy to play out its deals."""

from dataclasses import dataclass

from simcards.sim.running.lineup import Lineup, PlayerIdentity, digest
from simcards.sim.support.errors import SimcardsError
from simcards.sim.support.shell import NO_FILE
from simcards.strategies.built_in import built_ins
from simcards.strategies.compiler import Built
from simcards.strategies.definition import Definition, Strategy
from simcards.strategies.player import Entrant

_SLOWER_IN_THE_KIT = 4.0  # a policy needs beliefs and its turn to be asked, where chance does not


@dataclass(frozen=True, kw_only=True)
class _SearchWithPolicy(Entrant):
    policy: Entrant

    @property
    def _plain(self) -> Entrant:
        return Entrant.of(built_ins(self.definition.game)["search"])

    @property
    def argument(self) -> str:
        policy, rollouts = self.policy.argument, self.strategy.parameters["rollouts"]
        return policy if policy.startswith(NO_FILE) else self.given or f"search(rollouts={rollouts},policy={policy})"

    @property
    def identity(self) -> PlayerIdentity:
        """Its hash covers only the policy. Stored runs leave out the first behaviour of `search`."""
        identity, behaviour = super().identity, self._plain.identity["behaviour"]
        if behaviour != 1:
            identity["behaviour"] = behaviour
        return identity

    @property
    def is_fully_hashed(self) -> bool:
        return self.policy.is_fully_hashed

    @property
    def cost(self) -> float:
        return super().cost * self.policy.cost * (_SLOWER_IN_THE_KIT if self.definition.game.is_of_the_kit else 1.0)

    @property
    def built(self) -> Built:
        return self._plain.built

    @property
    def rollout_policy(self) -> Entrant:
        return self.policy

    def try_out(self, lineup: Lineup, numbers: range) -> None:
        self.policy.try_out(lineup.all_playing(self.policy), numbers)

    def explain_failure(self, lineup: Lineup, hand: int) -> str:
        return (
            f"its policy '{self.policy.label}' failed in a hand that it imagined. There a strategy's memory begins "
            "empty, and in Go Fish it cannot recall only the last asks."
        )


@dataclass(frozen=True)
class _Searching:
    policy: Entrant

    def __call__(self, strategy: Strategy) -> Entrant:
        source = digest(self.policy.identity | {"label": ""})
        return _SearchWithPolicy(strategy, f"search.{self.policy.code}.{source}", source, policy=self.policy)


def search_with(policy: Entrant) -> Strategy:
    game = policy.definition.game
    if policy.definition.is_search or policy.is_agent:
        raise SimcardsError(f"'{policy.label}' is too slow to play out the deals of search. Name another policy.")
    plain = built_ins(game)["search"]._definition
    summary = f"Deals the unseen cards so that they fit what it has seen, and plays each move out with {policy.label}."
    definition = Definition(f"search-with-{policy.label}", game, summary, plain.ranges)
    definition.parameters, definition.is_search = plain.parameters, True
    definition.make_entrant = _Searching(policy)
    return Strategy(definition)
