"""What every analysis is: a checked question, and the steps from it to an answer."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Generic, TypeVar

from simcards.analyses.answers import Answer
from simcards.analyses.experiments.budget import Budget
from simcards.analyses.experiments.lab import Lab, Outcome, Planned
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

    @property
    @abstractmethod
    def identity(self) -> object:
        """All that decides the answer besides the lineup and the budget, as JSON. Stored folders hold its hash."""

    @property
    def entrants(self) -> Sequence[Player]:
        """All the players that the user has named."""
        return self.lineup.players

    def plan(self, lab: Lab) -> Plan:
        """A question that decides what to play as it goes has an empty plan."""
        return Plan()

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
