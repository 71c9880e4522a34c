"""What one player gets among others, in what the game's aim is: wins or points."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass

from simcards.analyses.experiments.probes import Trial, Wins
from simcards.analyses.stats.estimates import Estimate, mean
from simcards.analyses.stats.metrics import Measured
from simcards.sim.engine.game import Rules
from simcards.sim.running.lineup import Lineup, Player


@dataclass(frozen=True)
class Takings:
    """Of one seat, as a mean over all seats."""

    rules: Rules
    wins: Estimate
    points: Estimate | None  # where they are the aim
    stalled: Estimate

    @property
    def by_metric(self) -> dict[str, Estimate]:
        return {"win": self.wins} | ({"points": self.points} if self.points else {})

    @property
    def of_the_aim(self) -> dict[str, Estimate]:
        return {"points": self.points} if self.points else {"win": self.wins}

    def gain_on(self, other: "Takings") -> Estimate:
        """Above 0 where these are better."""
        if not self.points or not other.points:
            return self.wins - other.wins
        return other.points - self.points if self.rules.scoring.fewest_wins else self.points - other.points


@dataclass(frozen=True)
class Among:
    """A probe for the takings of one player, or team, among others of one kind."""

    wins: Wins

    @classmethod
    def of(cls, lone: Player, field: Player, base: Lineup, hands: int) -> "Among":
        seats = tuple(range(0, base.rules.players, base.rules.sides))
        return cls(Wins(base.one_among(lone, field), hands, seats))

    @property
    def trials(self) -> list[Trial]:
        return self.wins.trials

    def read(self, measured: Mapping[Hashable, Measured]) -> Takings:
        rules = self.wins.lineup.rules
        points = self.wins.mean_of(measured, lambda one: one.points) if rules.game.aim == "points" else None
        stalled = mean([trial.read(measured).stalled for trial in self.trials])
        return Takings(rules, self.wins.read(measured), points, stalled)
