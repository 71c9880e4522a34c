"""The strategy `learnt`, which is trained for the rules at which it is seated when it is first needed."""

import functools
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from simcards.sim.engine.game import LEARNT, GameType, Rules
from simcards.sim.engine.state import Seat
from simcards.sim.running.lineup import JobRules, Player, PlayerIdentity, digest
from simcards.sim.support.errors import SimcardsError, option
from simcards.strategies.definition import Definition, Strategy, built_in, labelled
from simcards.strategies.learning import adapting
from simcards.strategies.learning.adapting import Trainer
from simcards.strategies.learning.player import FinishedNetwork, Home, Learnt, LearntEntrant
from simcards.strategies.player import Entrant

_SIZES_AT_FULL_WORK = 2  # more table sizes share that work evenly, so that none has the better players
_kept_trainer = functools.lru_cache(maxsize=16)(Trainer)


def _trainer(job: JobRules, rules: Rules, number: int) -> Trainer:
    played = [job.home, *job.others]
    home, *others = [one for one in played if (one.players, one.aim) == (rules.players, rules.aim)] or [rules]
    share = min(1.0, _SIZES_AT_FULL_WORK / len({one.players for one in played}))
    return _kept_trainer(home, tuple(others), number, share * adapting.WORK)


@functools.lru_cache(maxsize=32)
def _as_player(home: Home, networks: tuple[FinishedNetwork, ...]) -> Learnt:
    """One for all the rules under which it plays alike, since it takes some megabytes."""
    return Learnt(home, networks, travels=True)


@dataclass(frozen=True)
class OnDemand(LearntEntrant):
    rules: Rules | None = None  # these two once it is seated
    job: JobRules | None = None

    @property
    def _number(self) -> int:
        return int(self.strategy.parameters["training"])

    def at(self, rules: Rules, job: JobRules) -> "OnDemand":
        code = f"learnt.{self._number}.{job.name}.{rules.players}.{_hash_of(rules)}"
        return self if code == self.code else replace(self, code=code, rules=rules, job=job)

    @functools.cached_property
    def learnt(self) -> Learnt:
        rules, job = self.rules, self.job
        assert rules and job
        if obstacles := rules.game.obstacles:
            lines = "".join(f"\n  {obstacle}" for obstacle in obstacles)
            raise SimcardsError(
                f"{rules.title} runs in Python, which is too slow to train `learnt`. Name another player with "
                f"{option('strategies')}, or mend this:{lines}"
            )
        trainer = _trainer(job, rules, self._number)
        return _as_player(trainer.home, trainer.networks_for(rules))

    @property
    def identity(self) -> PlayerIdentity:
        """That of its file, since another kind of machine may train another player."""
        if not self.rules:
            return super().identity
        return PlayerIdentity(label=self.label, name=self.name, parameters={}, source=self.learnt.source)

    def _seated(self, rules: Rules) -> "OnDemand":
        return self if self.rules else self.at(rules, JobRules(rules))

    def bluffs(self, rules: Rules) -> bool:
        return LearntEntrant.bluffs(self._seated(rules), rules)

    def take(self, seat: Seat, rules: Rules) -> None:
        LearntEntrant.take(self._seated(rules), seat, rules)

    def as_trained(self) -> Strategy:
        """A strategy that holds its networks."""
        return labelled(self.learnt.as_strategy(self.definition.game, self.name, self.summary), self.label)

    def __reduce__(self) -> tuple[Any, ...]:
        return (Entrant.of, (self.as_trained(),)) if self.rules else (Entrant.of, (self.strategy,))


@functools.lru_cache(maxsize=256)
def _hash_of(rules: Rules) -> str:
    return digest(rules.identity)


def learnt_player(game: GameType) -> Strategy:
    summary = "Has learnt the game by playing it for ten seconds. Two trainings take turns."
    definition = Definition(LEARNT, game, summary, {"training": (1, 10**6, "the number of its training")})
    definition.add_parameter("training", 1)
    definition.make_entrant = functools.partial(OnDemand, code=LEARNT, source="")
    return built_in(Strategy(definition), by_default=False)


def trained_among(players: Iterable[Player]) -> list[OnDemand]:
    """Those that sit at a table, or play out the deals of one who does."""
    inner = [getattr(player, "policy", player) for player in players]
    return [player for player in inner if isinstance(player, OnDemand)]
