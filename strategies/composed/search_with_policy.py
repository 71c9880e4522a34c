"""`search`, with another strategy to play out its deals."""

import functools
from dataclasses import dataclass, replace

from simcards.sim.engine.game import Rules
from simcards.sim.running.lineup import JobRules, Lineup, PlayerIdentity, digest
from simcards.sim.support.errors import SimcardsError
from simcards.sim.support.shell import NO_FILE
from simcards.strategies.compiler import Built
from simcards.strategies.definition import Definition, Strategy, search_summary
from simcards.strategies.player import Entrant
from simcards.strategies.search.rollouts import sampler_of


def _source_of(policy: Entrant) -> str:
    return digest(policy.identity | {"label": ""})


@dataclass(frozen=True, kw_only=True)
class _SearchWithPolicy(Entrant):
    policy: Entrant
    plain: Entrant  # the built-in `search`

    @property
    def argument(self) -> str:
        policy, rollouts = self.policy.argument, self.strategy.parameters["rollouts"]
        return policy if policy.startswith(NO_FILE) else self.given or f"search(rollouts={rollouts},policy={policy})"

    @property
    def identity(self) -> PlayerIdentity:
        """Its hash covers only the policy."""
        identity = super().identity
        identity["source"] = _source_of(self.policy)
        identity["behaviour"] = self.plain.identity["behaviour"]
        return identity

    @property
    def is_fully_hashed(self) -> bool:
        return self.policy.is_fully_hashed

    @property
    def cost(self) -> float:
        of_a_policy = 1.0 if self.policy.is_random else sampler_of(self.definition.game).policy_cost
        return super().cost * self.policy.cost * of_a_policy

    @property
    def built(self) -> Built:
        return self.plain.built

    @property
    def rollout_policy(self) -> Entrant:
        return self.policy

    @property
    def has_its_usual_policy(self) -> bool:
        return self.policy.definition is self.plain.rollout_policy.definition

    def at(self, rules: Rules, job: JobRules) -> Entrant:
        policy = self.policy.at(rules, job)
        return self if policy is self.policy else replace(self, policy=policy, code=f"search.{policy.code}")

    def try_out(self, lineup: Lineup, numbers: range) -> None:
        self.policy.try_out(lineup.all_playing(self.policy), numbers)

    def explain_failure(self, lineup: Lineup, hand: int) -> str:
        return (
            f"its policy '{self.policy.label}' failed in a hand that it imagined. There a strategy's memory begins "
            "empty, and in Go Fish it cannot recall only the last asks."
        )


def _searching(policy: Entrant, plain: Strategy, strategy: Strategy) -> Entrant:
    source = _source_of(policy)
    return _SearchWithPolicy(strategy, f"search.{policy.code}.{source}", source, policy=policy, plain=Entrant.of(plain))


def search_with(policy: Entrant, search: Strategy) -> Strategy:
    game = policy.definition.game
    if policy.definition.is_search or policy.is_agent:
        raise SimcardsError(f"'{policy.label}' is too slow to play out the deals of search. Name another policy.")
    plain = search._definition
    definition = Definition(f"search-with-{policy.label}", game, search_summary(policy.label), plain.ranges)
    definition.parameters, definition.is_search = plain.parameters, True
    definition.make_entrant = functools.partial(_searching, policy, search)
    return Strategy(definition)
