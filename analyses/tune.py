"""Tuning a strategy's parameters with CMA-ES, and checking the gain on fresh deals."""

import contextlib
import math
import os
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from simcards.analyses.answers import Answer
from simcards.analyses.budget import Budget, other_seed
from simcards.analyses.estimates import Estimate
from simcards.analyses.experiment import Experiment, Lab, Planned, lines_in
from simcards.analyses.parameter_space import POPULATION, ParameterSpace, nearest_setting
from simcards.analyses.probes import Wins
from simcards.analyses.question import KeptHands, Plan, Question
from simcards.analyses.tables import Line, Lines, as_tables
from simcards.sim.lineup import Lineup, Player
from simcards.strategies.definition import labelled
from simcards.strategies.files import StrategyFile
from simcards.strategies.player import Entrant

TUNED_FILE = "tuned.toml"
_CHECK = 12  # the final check plays this many times the hands of a candidate

Settings = tuple[float, ...]  # the values of a player's parameters


def _settings(player: Entrant) -> Settings:
    return tuple(player.strategy.parameters.values())


@dataclass(frozen=True)
class FinalCheck(Experiment[Settings, Estimate]):
    """The gain from tuning, and what each parameter is worth: the tuned player with it, less with it at 0."""

    base: Lineup
    start: Entrant
    tuned: Entrant
    field: Player

    def _lacking(self, name: str) -> Entrant:
        nearest_to_zero = nearest_setting(self.tuned.definition.parameters[name], 0.0)
        return self.tuned.with_settings(**{name: nearest_to_zero})

    def plan(self, hands: int) -> dict[Settings, Wins]:
        lacking = map(self._lacking, self.tuned.definition.parameters)
        players = (self.tuned, self.start, *lacking)
        return {_settings(player): Wins.of(player, self.field, self.base, hands) for player in players}

    def summarise(self, readings: Mapping[Settings, Estimate]) -> Lines:
        before, after = readings[_settings(self.start)], readings[_settings(self.tuned)]
        tuning = [
            Line({"case": "start"}, "win", before),
            Line({"case": "tuned"}, "win", after),
            Line({"case": "tuned less start"}, "gain", after - before),
            Line({"case": "tuned less fair share"}, "edge", after - 1 / self.base.rules.players),
        ]
        tips = []
        for name, value in self.tuned.strategy.parameters.items():
            keys = {"parameter": name, "meaning": self.tuned.definition.parameters[name].meaning, "value": float(value)}
            tips.append(Line(keys, "gain", after - readings[_settings(self._lacking(name))]))
        return {"tuning": tuning, "tips": tips}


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
    strategy: str
    field: str
    tuned_parameters: dict[str, bool | int | float]


@dataclass(frozen=True)
class Tune(Question[Searched, Tuning]):
    """The budget's hands are for each candidate."""

    hero: Entrant
    field: Player
    generations: int

    @property
    def identity(self) -> object:
        return self.generations

    def _deals(self, use: int) -> Lineup:
        return replace(self.lineup, seed=other_seed(self.lineup.seed, use))

    def _wins(self, lab: Lab, players: list[Entrant], generation: int) -> list[Estimate]:
        """All candidates share a generation's deals, and no two generations do."""
        deals = self._deals(generation + 1)
        probes = [Wins.of(player, self.field, deals, self.budget.hands) for player in players]
        wins = lab.read_all(dict(enumerate(probes)))
        lab.forget()
        return list(wins.values())

    def _search(self, lab: Lab) -> tuple[Entrant, list[Line]]:
        space = ParameterSpace(self.hero)
        optimiser = space.optimiser(self.lineup.seed)
        centres = []
        history = []
        lab.runner.progress.expect(self.generations * (POPULATION + 2) * self.budget.hands)
        for generation in range(self.generations):
            points = optimiser.ask()
            players = [*map(space.player_at, points), space.player_at(optimiser.result.xfavorite), self.hero]
            *candidates, centre, start = self._wins(lab, players, generation)
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")  # a flat generation is no fault
                optimiser.tell(points, [-wins.value for wins in candidates])
            centres.append(optimiser.result.xfavorite)
            history.append(Line({"generation": generation}, "gain", replace(centre - start, tested=False)))
        # The centre wanders with the luck of each generation; its late average is steadier.
        last_third = centres[-math.ceil(self.generations / 3) :]
        return space.player_at(np.mean(last_third, axis=0)), history

    def play(self, lab: Lab, plan: Plan) -> Searched:
        tuned, history = self._search(lab)
        budget = Budget(_CHECK * self.budget.hands, self.budget.precision)
        check = FinalCheck(self._deals(0), self.hero, tuned, self.field)
        checked = lab.run([Planned(check, budget.first_hands)], budget.precision)
        return Searched(tuned, lines_in(checked) | {"history": history})

    def summarise(self, played: Searched, kept: KeptHands | None) -> Tuning:
        tables = as_tables(played.lines)
        start, tuned = self.hero.strategy.parameters, played.tuned.strategy.parameters
        records = [(name, float(start[name]), float(tuned[name])) for name in tuned]
        return Tuning(
            tuning=tables["tuning"],
            tips=tables["tips"],
            history=tables["history"],
            parameters=pd.DataFrame(records, columns=["parameter", "start", "tuned"]),
            strategy=self.hero.name,
            field=self.field.label,
            tuned_parameters=tuned,
        )

    @property
    def _tuned_label(self) -> str:
        return f"{self.hero.name}-tuned"

    def _named_from(self, folder: Path) -> str:
        """How a strategy file in `folder` names the hero."""
        hero = self.hero
        if hero.definition.is_built_in:
            return hero.name
        file, _, name = (hero.definition.origin or f"{hero.file}:{hero.name}").rpartition(":")
        if not os.path.isfile(file):  # from a notebook or the prompt; the user makes this file when he saves it
            file = f"{hero.name}.py"
        code = Path(file).resolve()
        with contextlib.suppress(ValueError):  # on another drive
            code = Path(os.path.relpath(code, folder))
        return f"{code.as_posix()}:{name}"

    def files(self, answer: Tuning, folder: Path) -> dict[str, str]:
        game = self.lineup.game.name
        file = StrategyFile(
            game, self._named_from(folder), self._tuned_label, self.hero.source, answer.tuned_parameters
        )
        return {TUNED_FILE: file.text()}

    def extras(self, answer: Tuning) -> dict[str, object]:
        return {"strategy": labelled(self.hero.strategy(**answer.tuned_parameters), self._tuned_label)}
