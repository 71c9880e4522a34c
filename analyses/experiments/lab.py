"""Experiments, and the lab that plays them.

An experiment plans probes, and turns their readings into lines of estimates. It plays nothing itself. So the lab can
play each lineup once, keep all workers busy, and repeat an experiment with more hands until it is precise enough.
"""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from simcards.analyses.experiments.budget import hands_needed
from simcards.analyses.experiments.probes import Probe, Trial
from simcards.analyses.stats.metrics import Measured
from simcards.analyses.stats.tables import Lines, joined
from simcards.sim.running.runner import Order, Runner
from simcards.sim.running.totals import Totals

Label = TypeVar("Label")
Reading = TypeVar("Reading")
_TOTALS_KEPT = 128  # each takes about half a MB; a generation of `tune` has 88 at a table of four


class Experiment(ABC, Generic[Label, Reading]):
    @abstractmethod
    def plan(self, hands: int) -> Mapping[Label, Probe[Reading]]:
        """What to measure, each under a label."""

    @abstractmethod
    def summarise(self, readings: Mapping[Label, Reading]) -> Lines: ...

    def widened(self, readings: Mapping[Label, Reading], hands: int, precision: float) -> "Planned | None":
        """What to play instead, if no number of hands would make this experiment precise enough."""
        return None


@dataclass(frozen=True)
class Planned:
    experiment: Experiment[Any, Any]
    hands: int


@dataclass(frozen=True)
class Outcome:
    """An experiment as it was last played."""

    experiment: Experiment[Any, Any]
    hands: int
    lines: Lines


def lines_in(outcomes: Iterable[Outcome]) -> Lines:
    return joined(*(outcome.lines for outcome in outcomes))


def _shortest_at_each_table(trials: Iterable[Trial]) -> list[Trial]:
    shortest: dict[Hashable, Trial] = {}
    for trial in trials:
        if trial.table not in shortest or trial.hands < shortest[trial.table].hands:
            shortest[trial.table] = trial
    return list(shortest.values())


class Lab:
    def __init__(self, runner: Runner, folder: Path | None = None) -> None:
        self.runner = runner
        self.folder = folder  # where a training may keep what it needs to go on
        self._measured: dict[Hashable, Measured] = {}
        self._latest: dict[Hashable, Totals] = {}  # by table, oldest first; a longer trial goes on from these

    def _unplayed(self, probes: Iterable[Probe[object]]) -> list[Trial]:
        trials = {trial.key: trial for probe in probes for trial in probe.trials}
        return [trial for key, trial in trials.items() if key not in self._measured]

    def _play(self, probes: Iterable[Probe[object]]) -> None:
        """Of several trials at one table, each goes on from the next shorter one."""
        unplayed = self._unplayed(probes)
        while unplayed:
            self._play_together(_shortest_at_each_table(unplayed))
            unplayed = [trial for trial in unplayed if trial.key not in self._measured]

    def _play_together(self, trials: Sequence[Trial]) -> None:
        begun = [self._beginning(trial) for trial in trials]
        starts = [0 if totals is None else int(totals.counts.sum()) for totals in begun]
        orders = [(trial.lineup, range(start, trial.hands)) for trial, start in zip(trials, starts, strict=True)]
        for trial, before, totals in zip(trials, begun, self.runner.totals(orders), strict=True):
            whole = totals if before is None else before + totals
            measure = Measured.of_wins if trial.lineup.only_winner else Measured.of
            self._measured[trial.key] = measure(trial.lineup.rules, whole)
            self._remember(trial, whole)

    def _beginning(self, trial: Trial) -> Totals | None:
        """Of its hands, if those were played lately."""
        totals = self._latest.get(trial.table)
        return totals if totals is not None and totals.counts.sum() < trial.hands else None

    def _remember(self, trial: Trial, totals: Totals) -> None:
        self._latest[trial.table] = totals
        if len(self._latest) > _TOTALS_KEPT:
            del self._latest[next(iter(self._latest))]

    def read_all(self, probes: Mapping[Label, Probe[Reading]]) -> dict[Label, Reading]:
        self._play(probes.values())
        return {label: probe.read(self._measured) for label, probe in probes.items()}

    def read(self, probe: Probe[Reading]) -> Reading:
        self._play([probe])
        return probe.read(self._measured)

    def forget(self) -> None:
        """Free the memory of what has been measured."""
        self._measured.clear()

    def orders_in(self, experiments: Sequence[Planned]) -> list[Order]:
        """Those that are still to be played."""
        probes = (probe for planned in experiments for probe in planned.experiment.plan(planned.hands).values())
        return [(trial.lineup, range(trial.hands)) for trial in self._unplayed(probes)]

    def _outcome(self, planned: Planned, probes: Mapping[Any, Probe[Any]], precision: float | None) -> Outcome:
        readings = self.read_all(probes)
        if precision and (wider := planned.experiment.widened(readings, planned.hands, precision)):
            return self._outcome(wider, wider.experiment.plan(wider.hands), precision)
        return Outcome(planned.experiment, planned.hands, planned.experiment.summarise(readings))

    def run(self, experiments: Sequence[Planned], precision: float | None) -> list[Outcome]:
        """Play the experiments together, and each again with more hands for as long as `precision` asks it."""
        outcomes: dict[int, Outcome] = {}
        unfinished = dict(enumerate(experiments))
        while unfinished:
            plans = {index: planned.experiment.plan(planned.hands) for index, planned in unfinished.items()}
            self._play(probe for plan in plans.values() for probe in plan.values())
            for index, plan in plans.items():
                planned = unfinished.pop(index)
                outcome = outcomes[index] = self._outcome(planned, plan, precision)
                if more := hands_needed(outcome.lines, planned.hands, precision):
                    unfinished[index] = Planned(outcome.experiment, more)
        return list(outcomes.values())
