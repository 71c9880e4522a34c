"""The metrics over a grid of table sizes, rule keys and strategy parameters."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import pandas as pd

from simcards.analyses.answers import Answer
from simcards.analyses.experiments.lab import Experiment, Outcome, Planned, lines_in
from simcards.analyses.experiments.probes import AllMetrics, Contest, Profile, Takings
from simcards.analyses.question import KeptHands, PlannedQuestion
from simcards.analyses.stats.estimates import Estimate
from simcards.analyses.stats.tables import Line, Lines, lines_of, most_capped, stall_line
from simcards.analyses.sweep.grid import Axis, Point, swept_strategy
from simcards.analyses.sweep.grid_effects import asides, has_rivals_only_at_some, key_words, side_effects, value_words
from simcards.strategies.labels import Label

_SET_BY_RIVALS = ("win", "skill")  # they mean another thing for somebody who plays alone


@dataclass(frozen=True)
class AtPoint(Experiment[str, Profile | Takings]):
    point: Point

    def plan(self, hands: int) -> dict[str, AllMetrics | Contest]:
        probes: dict[str, AllMetrics | Contest] = {"table": AllMetrics(self.point.table, hands)}
        if self.point.contest:
            probes["hero"] = Contest(self.point.contest, hands, self.point.seats)
        return probes

    def summarise(self, readings: Mapping[str, Profile | Takings]) -> Lines:
        """Where there is a hero, `points` are his and not the table's."""
        keys, stalls = self.point.keys, []
        estimates: dict[str, Estimate] = {}
        for reading in readings.values():
            if isinstance(reading, Profile):
                estimates |= reading.metrics
            else:
                estimates |= reading.by_metric
                stalls.append(stall_line(keys, reading.stalled))
        return {"sweep": lines_of(keys, estimates), "stalls": stalls}


@dataclass(frozen=True, kw_only=True)
class Swept(Answer):
    sweep: pd.DataFrame
    changes: pd.DataFrame | None = None  # unless the grid is one point
    stalls: pd.DataFrame | None = None  # at the tables where `win` is measured
    over: list[str]
    hero: str | None  # whose wins and payoff are measured
    value_words: dict[str, dict[str, str]]  # by key, and by the text of a value
    key_words: dict[str, str]  # for the axis of a chart
    asides: list[str] = field(default_factory=list)  # the weightiest of the notes, in plain words


@dataclass(frozen=True)
class Sweep(PlannedQuestion[Swept]):
    axes: Sequence[Axis]
    points: Sequence[Point]

    @property
    def identity(self) -> object:
        return [(axis.column, axis.values) for axis in self.axes]

    def experiments(self) -> list[Planned]:
        return [Planned(AtPoint(point), self.budget.first_hands) for point in self.points]

    def _changes(self, lines: list[Line]) -> list[Line]:
        """From the first point to the last value of one key at a time."""

        def estimates_at(keys: Mapping[str, object]) -> dict[str, Estimate]:
            return {line.metric: line.estimate for line in lines if line.keys == keys}

        first, last = self.points[0].keys, self.points[-1].keys
        start = estimates_at(first)
        changes = []
        for key in first:
            if first[key] != last[key]:
                end = estimates_at(first | {key: last[key]})
                differences = {metric: end[metric] - start[metric] for metric in start if metric in end}
                if key == "players" and has_rivals_only_at_some(self.points):
                    differences = {name: one for name, one in differences.items() if name not in _SET_BY_RIVALS}
                changes += lines_of({"key": key, "from": str(first[key]), "to": str(last[key])}, differences)
        return changes

    def _hero(self) -> str | None:
        label, contest = swept_strategy(self.axes), self.points[0].contest
        if label is None:
            return contest.labels[0] if contest else None
        # The settings in a label may be the very ones that are swept, so they stay only to tell two players apart.
        name = Label.of(label).name
        namesakes = {other for other in self.lineup.labels if Label.of(other).name == name}
        return label if len(namesakes) > 1 else name

    def summarise(self, played: list[Outcome], kept: KeptHands | None) -> Swept:
        lines = lines_in(played)
        tables = self.as_tables(lines | {"changes": self._changes(lines["sweep"])})
        return Swept(
            **tables,
            over=[axis.column for axis in self.axes],
            hero=self._hero(),
            value_words={axis.column: value_words(axis, self.points) for axis in self.axes},
            key_words={axis.column: key_words(axis, self.lineup.rules) for axis in self.axes},
            asides=asides(self.points),
            notes=side_effects(self.axes, self.points),
            most_capped=most_capped(lines),
        )
