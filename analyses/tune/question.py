"""Tuning a strategy's parameters with CMA-ES, and checking the gain on fresh deals."""

import math
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import accumulate
from pathlib import Path

import numpy as np
import pandas as pd

from simcards.analyses.answers import Answer
from simcards.analyses.experiments.budget import other_seed, share_of
from simcards.analyses.experiments.lab import Experiment, Lab, Planned, lines_in
from simcards.analyses.experiments.probes import Contest, Takings
from simcards.analyses.question import KeptHands, Plan, Question
from simcards.analyses.stats.tables import Line, Lines, lines_of, stall_line
from simcards.analyses.tune.parameter_space import ParameterSpace
from simcards.sim.running.lineup import Lineup, Player
from simcards.strategies.definition import labelled
from simcards.strategies.player import Entrant
from simcards.strategies.strategy_files import StrategyFile

TUNED_FILE = "tuned.toml"
_CHECK = 12  # the final check plays this many times the hands of a candidate
_TIPS_DIVISOR = 2  # and its tips that much fewer
# A generation is a race. All play a part of the hands; then the best so many go on, each to a larger part.
_FIRST_DIVISOR = 4
_USUAL_POPULATION = 22
_LATER_ROUNDS = ((10, 2), (4, 1))
_EARLY_DIVISOR = 2  # in the first half of the search, candidates differ so much that fewer hands tell them apart

Label = tuple[str, str]  # a case, or a table and the parameter that its line is about


@dataclass(frozen=True)
class FinalCheck(Experiment[Label, Takings]):
    """The gain from tuning, and each parameter's worth: against 0 in `tips`, and against its start in `changes`."""

    base: Lineup
    start: Entrant
    tuned: Entrant
    field: Player

    def _other_values(self) -> dict[Label, float]:
        values = {}
        for name, parameter in self.tuned.definition.parameters.items():
            values["tips", name] = parameter.nearest(0.0)
            values["changes", name] = self.start.strategy.parameters[name]
        return values

    def plan(self, hands: int) -> dict[Label, Contest]:
        fewer = share_of(hands, _TIPS_DIVISOR, self.base.rules)
        probes = {
            ("case", "start"): Contest.of(self.start, self.field, self.base, hands),
            ("case", "tuned"): Contest.for_edge(self.tuned, self.field, self.base, hands),
            ("case", "for tips"): Contest.of(self.tuned, self.field, self.base, fewer),
        }
        for (table, name), value in self._other_values().items():
            probes[table, name] = Contest.of(self.tuned.with_settings(**{name: value}), self.field, self.base, fewer)
        return probes

    def _parameter_lines(self, readings: Mapping[Label, Takings]) -> Lines:
        lines: Lines = {"tips": [], "changes": []}
        with_it = readings["case", "for tips"]
        for (table, name), other_value in self._other_values().items():
            value = self.tuned.strategy.parameters[name]
            keys = {"parameter": name, "meaning": self.tuned.definition.parameters[name].meaning, "value": float(value)}
            without = with_it if other_value == value else readings[table, name]
            lines[table].append(Line(keys, "gain", with_it.gain_on(without), refined=table == "tips"))
        return lines

    def summarise(self, readings: Mapping[Label, Takings]) -> Lines:
        before, after = readings["case", "start"], readings["case", "tuned"]
        if self.start.strategy.parameters == self.tuned.strategy.parameters:
            before = after  # so that their difference is known to be 0
        tuning = [
            *lines_of({"case": "start"}, before.by_metric),
            *lines_of({"case": "tuned"}, after.by_metric),
            Line({"case": "tuned less start"}, "gain", after.gain_on(before)),
            Line({"case": "tuned less fair share"}, "edge", after.edge),
        ]
        stalls = [stall_line({"case": "start"}, before.stalled), stall_line({"case": "tuned"}, after.stalled)]
        return {"tuning": tuning, "stalls": stalls} | self._parameter_lines(readings)


@dataclass(frozen=True)
class Searched:
    tuned: Entrant
    lines: Lines


@dataclass(frozen=True, kw_only=True)
class Tuning(Answer):
    tuning: pd.DataFrame
    tips: pd.DataFrame
    history: pd.DataFrame
    parameters: pd.DataFrame
    changes: pd.DataFrame | None = None
    stalls: pd.DataFrame
    strategy: str
    field: str
    tuned_parameters: dict[str, bool | int | float]


@dataclass(frozen=True)
class Tune(Question[Searched, Tuning]):
    """The budget's hands are the most that a candidate plays."""

    hero: Entrant
    field: Player
    generations: int

    @property
    def identity(self) -> object:
        return self.generations

    @property
    def work(self) -> float:
        of_a_race = _USUAL_POPULATION / _FIRST_DIVISOR + sum(kept / divisor for kept, divisor in _LATER_ROUNDS)
        of_the_check = _CHECK * (3 + 2 * len(self.hero.strategy.parameters) / _TIPS_DIVISOR)
        return super().work * (self.generations * of_a_race + of_the_check)

    def _deals(self, use: int) -> Lineup:
        return replace(self.lineup, seed=other_seed(self.lineup.seed, use))

    def _most_hands(self, generation: int) -> int:
        is_early = generation < self.generations // 2
        return share_of(self.budget.hands, _EARLY_DIVISOR if is_early else 1, self.lineup.rules)

    def _takings(self, lab: Lab, players: list[Entrant], generation: int, divisor: int) -> list[Takings]:
        """All candidates share a generation's deals, and no two generations do."""
        deals = self._deals(generation + 1)
        hands = share_of(self._most_hands(generation), divisor, deals.rules)
        probes = [Contest.of(player, self.field, deals, hands) for player in players]
        takings = lab.read_all(dict(enumerate(probes)))
        lab.forget()
        return list(takings.values())

    def _ranks(self, lab: Lab, candidates: list[Entrant], generation: int, first: list[Takings]) -> list[int]:
        """From 0 for the best. The search heeds the best few most, so only those play on after the first round."""
        order = sorted(range(len(candidates)), key=lambda place: -first[place].merit)
        for kept, divisor in _LATER_ROUNDS:
            racing = order[:kept]
            players = [candidates[place] for place in racing]
            takings = dict(zip(racing, self._takings(lab, players, generation, divisor), strict=True))
            order[:kept] = sorted(racing, key=lambda place: -takings[place].merit)
        return [order.index(place) for place in range(len(candidates))]

    def _search(self, lab: Lab) -> tuple[Entrant, list[Line]]:
        space = ParameterSpace(self.hero)
        optimiser = space.optimiser(self.lineup.seed)
        centres = []
        history = []
        budgets = list(accumulate(map(self._most_hands, range(self.generations))))
        for generation in range(self.generations):
            points = optimiser.ask()
            players = [*map(space.player_at, points), space.player_at(optimiser.result.xfavorite), self.hero]
            *first, centre, start = self._takings(lab, players, generation, _FIRST_DIVISOR)
            ranks = self._ranks(lab, players[: len(points)], generation, first)
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")  # a flat generation is no fault
                optimiser.tell(points, ranks)
            centres.append(optimiser.result.xfavorite)
            history.append(Line({"generation": generation}, "gain", replace(centre.gain_on(start), tested=False)))
            lab.runner.progress.estimate(budgets[generation] / budgets[-1])
        # The centre wanders with the luck of each generation; its late average is steadier.
        last_third = centres[-math.ceil(self.generations / 3) :]
        return space.player_at(np.mean(last_third, axis=0)), history

    def play(self, lab: Lab, plan: Plan) -> Searched:
        tuned, history = self._search(lab)
        budget = replace(self.budget, hands=_CHECK * self.budget.hands)
        check = FinalCheck(self._deals(0), self.hero, tuned, self.field)
        checked = lab.run([Planned(check, budget.first_hands)], budget.precision)
        return Searched(tuned, lines_in(checked) | {"history": history})

    def summarise(self, played: Searched, kept: KeptHands | None) -> Tuning:
        start, tuned = self.hero.strategy.parameters, played.tuned.strategy.parameters
        records = [(name, float(start[name]), float(tuned[name])) for name in tuned]
        return Tuning(
            **self.as_tables(played.lines),
            parameters=pd.DataFrame(records, columns=["parameter", "start", "tuned"]),
            strategy=self.hero.name,
            field=self.field.label,
            tuned_parameters=tuned,
        )

    @property
    def _tuned_label(self) -> str:
        return f"{self.hero.name}-tuned"

    def files(self, answer: Tuning, folder: Path) -> dict[str, str]:
        file = StrategyFile.of(self.hero.with_settings(**answer.tuned_parameters), self._tuned_label, folder)
        return {TUNED_FILE: file.text()}

    def extras(self, answer: Tuning) -> dict[str, object]:
        return {"strategy": labelled(self.hero.strategy(**answer.tuned_parameters), self._tuned_label)}
