"""What every analysis is: a checked question, and the steps from it to an answer."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar, Generic, TypeVar

import pandas as pd

from simcards.analyses.answers import Answer
from simcards.analyses.experiments.budget import Budget
from simcards.analyses.experiments.careful import careful_player, has_trainings
from simcards.analyses.experiments.lab import Lab, Outcome, Planned
from simcards.analyses.experiments.probes import Trial, work_of
from simcards.analyses.stats.tables import Lines, as_tables
from simcards.sim.running.batch import Rows
from simcards.sim.running.lineup import Lineup, Player
from simcards.sim.running.totals import Totals

Played = TypeVar("Played")
Told = TypeVar("Told", bound=Answer)


@dataclass(frozen=True)
class Plan:
    """What is known to be needed before any of it is played."""

    experiments: Sequence[Planned] = ()
    kept_hands: int = 0  # of the question's own lineup, row by row


@dataclass(frozen=True)
class KeptHands:
    totals: Totals
    first_rows: Rows


@dataclass(frozen=True)
class Question(ABC, Generic[Played, Told]):
    lineup: Lineup
    budget: Budget
    keeps_hands: ClassVar[bool] = False

    def __post_init__(self) -> None:
        vars(self).update(budget=replace(self.budget, rules=self.lineup.rules))

    @property
    @abstractmethod
    def identity(self) -> object:
        """All that decides the answer besides the lineup and the budget, as JSON. Stored folders hold its hash."""

    @property
    def entrants(self) -> Sequence[Player]:
        """All the players that the user has named."""
        return self.lineup.players

    @property
    def has_trainings(self) -> bool:
        careful = careful_player(self.lineup)
        return has_trainings(player.label for player in (*self.entrants, *filter(None, [careful])))

    def as_tables(self, lines: Lines) -> dict[str, pd.DataFrame]:
        return as_tables(lines, self.has_trainings)

    def experiments(self) -> list[Planned]:
        """None for a question that decides what to play as it goes."""
        return []

    @property
    def work(self) -> float:
        """Of all that it plays at its budget, in hands of `random` at Eights."""
        plans = [planned.experiment.plan(planned.hands) for planned in self.experiments()]
        trials = [trial for plan in plans for probe in plan.values() for trial in probe.trials]
        return work_of(trials or [Trial(self.lineup, self.budget.hands)])

    def plan(self, lab: Lab) -> Plan:
        return Plan(self.experiments())

    @abstractmethod
    def play(self, lab: Lab, plan: Plan) -> Played: ...

    @abstractmethod
    def summarise(self, played: Played, kept: KeptHands | None) -> Told:
        """`kept` are the plan's kept hands, if it has any."""

    def files(self, answer: Told, folder: Path) -> dict[str, str]:
        """Text files to store beside the tables, by name."""
        return {}

    def extras(self, answer: Told) -> dict[str, object]:
        """Attributes of the result that are not stored."""
        return {}


@dataclass(frozen=True)
class PlannedQuestion(Question[list[Outcome], Told]):
    """One that plays the experiments of its plan, and nothing else."""

    def play(self, lab: Lab, plan: Plan) -> list[Outcome]:
        return lab.run(plan.experiments, self.budget.precision)
