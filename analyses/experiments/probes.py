"""The measurements that experiments are made of. A probe says what must be played for it, and reads the result."""

import functools
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Protocol, TypeVar

from simcards.analyses.experiments.budget import share_of
from simcards.analyses.experiments.careful import careful_player
from simcards.analyses.experiments.dead_keys import what_counts
from simcards.analyses.stats.estimates import Estimate, mean
from simcards.analyses.stats.metric_lists import metrics_of
from simcards.analyses.stats.metrics import Measured
from simcards.analyses.stats.payoffs import gain, splitting_partners
from simcards.sim.engine.game import Rules
from simcards.sim.rules.keys import TIME_KEYS
from simcards.sim.running.lineup import Lineup, Player, digest
from simcards.strategies.catalogue import built_in_player

Reading = TypeVar("Reading", covariant=True)
Measurements = Mapping[Hashable, Measured]  # by the key of each trial


@functools.lru_cache(maxsize=256)
def _as_it_plays(rules: Rules) -> Hashable:
    return rules.game, digest(what_counts(rules)), tuple(rules[key] for key in TIME_KEYS)


@dataclass(frozen=True)
class Trial:
    """The first hands of one lineup. It is also the simplest probe."""

    lineup: Lineup
    hands: int

    @functools.cached_property
    def table(self) -> Hashable:
        """Equal for lineups that give the same rows and metrics, whatever their rules and players are called."""
        lineup = self.lineup
        players = tuple((player.code, *player.identity["parameters"].items()) for player in lineup.players)
        rules = lineup.rules if lineup.has_own_code else _as_it_plays(lineup.rules)  # own code can read an idle key
        is_scored = lineup.keeps_scores or lineup.rules.payoff.is_points
        what_is_kept = lineup.metrics, lineup.keeps_scores, is_scored and lineup.rules.scoring, lineup.only_winner
        return rules, lineup.rules.aim, players, lineup.seed, what_is_kept

    @property
    def key(self) -> Hashable:
        return self.table, self.hands

    @property
    def trials(self) -> list["Trial"]:
        return [self]

    def read(self, measured: Measurements) -> Measured:
        return measured[self.key]


def work_of(trials: Iterable[Trial]) -> float:
    """In hands of `random` at Eights. Of several trials at one table, only the longest counts."""
    longest = {trial.table: trial for trial in sorted(trials, key=lambda trial: trial.hands)}
    return sum(trial.hands * trial.lineup.cost * trial.lineup.game.pace for trial in longest.values())


class Probe(Protocol[Reading]):
    @property
    def trials(self) -> list[Trial]: ...

    def read(self, measured: Measurements) -> Reading: ...


@dataclass(frozen=True)
class Takings:
    """What one seat gets in a hand, as a mean over the seats that it takes in turn."""

    rules: Rules
    by_metric: dict[str, Estimate]  # `win`, and the aim's metric
    stalled: Estimate
    par: Estimate | None  # the payoff at a table of the others alone, where that stands in for a fair share

    @property
    def payoff(self) -> Estimate:
        return self.by_metric[self.rules.payoff.metric]

    @property
    def merit(self) -> float:
        """Higher is better."""
        return self.payoff.value * self.rules.payoff.sign

    def gain_on(self, other: "Takings") -> Estimate:
        return self._gain_over(other.payoff)

    def _gain_over(self, par: Estimate) -> Estimate:
        is_fixed = par.error < 1e-12 and par.least < par.value < par.most  # as a fair share is
        bounded = replace(par, least=par.value, most=par.value) if is_fixed else par
        return gain(self.rules.payoff, self.payoff, bounded)

    @property
    def edge(self) -> Estimate:
        """Its gain on a fair share of the wins, or on what one of the others would get in its place."""
        return self._gain_over(self.par) if self.par else self.payoff - 1 / self.rules.players


@dataclass(frozen=True)
class Contest:
    """The takings of the players in `seats`, as the lineup goes round the table on the same deals."""

    lineup: Lineup
    hands: int
    seats: tuple[int, ...] = (0,)
    field: Player | None = None  # the others, if an edge over them is wanted

    @classmethod
    def of(cls, lone: Player, field: Player, base: Lineup, hands: int) -> "Contest":
        """Of one player, or team, among others of one kind. Where there are no rivals, he takes all seats."""
        return cls(base.one_among(lone, field), hands)

    @classmethod
    def for_edge(cls, lone: Player, field: Player, base: Lineup, hands: int) -> "Contest":
        return replace(cls.of(lone, field, base, hands), field=field)

    @classmethod
    def among_random(cls, lone: Player, base: Lineup, hands: int) -> "Contest":
        return cls.for_edge(lone, built_in_player(base.game, "random"), base, hands)

    @functools.cached_property
    def _seatings(self) -> list[Trial]:
        rules = self.lineup.rules
        partners_play_alike = self.lineup.rotated(rules.sides).players == self.lineup.players
        seatings = rules.sides if partners_play_alike else rules.players
        lineup, each = self.lineup.for_its_winners(), share_of(self.hands, seatings, rules)
        return [Trial(lineup.rotated(steps), each) for steps in range(seatings)]

    @functools.cached_property
    def _field_alone(self) -> Trial | None:
        rules = self.lineup.rules
        if self.field is None or (rules.payoff.counts_wins and rules.has_rivals):
            return None
        first = self._seatings[0]
        return Trial(first.lineup.all_playing(self.field), first.hands)

    @property
    def trials(self) -> list[Trial]:
        return [*self._seatings, self._field_alone] if self._field_alone else self._seatings

    def _mean(self, tables: list[Measured], metric: str) -> Estimate:
        players = self.lineup.rules.players
        seated = [(table, (seat + steps) % players) for steps, table in enumerate(tables) for seat in self.seats]
        return mean([table.seats[metric][seat] for table, seat in seated])

    def read(self, measured: Measurements) -> Takings:
        rules, tables = self.lineup.rules, [trial.read(measured) for trial in self._seatings]
        by_metric = {metric: self._mean(tables, metric) for metric in rules.payoff.told_in}
        par = mean(self._field_alone.read(measured).seats[rules.payoff.metric]) if self._field_alone else None
        return Takings(rules, by_metric, mean([table.stalled for table in tables]), par)


@dataclass(frozen=True)
class Profile:
    """All metrics of one set of rules."""

    metrics: dict[str, Estimate]
    fingerprints: tuple[bytes, ...]  # equal for two profiles only if every hand went the same way

    def __sub__(self, other: "Profile") -> dict[str, Estimate]:
        return {name: estimate - other.metrics[name] for name, estimate in self.metrics.items()}


def paired(profile: Profile, other: Profile, rules_play_alike: bool) -> dict[str, Estimate]:
    """The first less the other. Where the rules show that no hand could differ, there is no doubt to allow for."""
    differences = profile - other
    if rules_play_alike and profile.fingerprints == other.fingerprints:
        return {metric: difference.certain() for metric, difference in differences.items()}
    return differences


@dataclass(frozen=True)
class AllMetrics:
    """The profile of a lineup. `skill` takes trials of its own, so it can be left out."""

    lineup: Lineup
    hands: int
    skill: bool = True
    hands_for_skill: int | None = None  # if fewer will do

    @functools.cached_property
    def _contest(self) -> Contest | None:
        careful = careful_player(self.lineup) if self.skill else None
        return Contest.among_random(careful, self.lineup, self.hands_for_skill or self.hands) if careful else None

    @functools.cached_property
    def trials(self) -> list[Trial]:
        table = Trial(self.lineup, self.hands)
        return [table, *self._contest.trials] if self._contest else [table]

    def read(self, measured: Measurements) -> Profile:
        rules, found = self.lineup.rules, dict(self.trials[0].read(measured).metrics)
        if self._contest:
            found["skill"] = self._contest.read(measured).edge * splitting_partners(rules)
        names = [metric.name for metric in metrics_of(rules)] + [own.name for own in self.lineup.metrics]
        in_order = {name: found[name] for name in names if name in found}
        return Profile(in_order, tuple(trial.read(measured).fingerprint for trial in self.trials))
