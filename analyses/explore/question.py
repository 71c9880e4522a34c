"""Every combination of a few switches, for a page on which to try them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import pandas as pd

from simcards.analyses.answers import Answer
from simcards.analyses.experiments.budget import share_of
from simcards.analyses.experiments.dead_keys import play_alike
from simcards.analyses.experiments.lab import Experiment, Lab, Planned
from simcards.analyses.experiments.match_lengths import match_changes, match_line, match_minutes, work_of_matches
from simcards.analyses.experiments.probes import AllMetrics, Profile, Trial, paired, work_of
from simcards.analyses.experiments.rule_sets import changed_keys, with_changed_keys
from simcards.analyses.explore.switches import Ticks, Toggle
from simcards.analyses.question import KeptHands, Plan, Question
from simcards.analyses.stats.tables import Lines, joined, lines_of, most_capped
from simcards.sim.engine.game import Rules
from simcards.sim.running.lineup import Lineup
from simcards.sim.storage.manifest import StoredValue

_PILOT = 100  # hands that show what a combination costs
_AFFORDABLE_TURNS = 150  # a hand; a combination that takes more gets fewer hands


@dataclass(frozen=True)
class Combination:
    """As it is stored."""

    ticks: list[bool]
    refused: str  # the reason, if it is
    changes: dict[str, StoredValue | None]  # from the variant; None takes a key away

    @classmethod
    def of(cls, ticks: Ticks, rules: Rules | str, start: Rules) -> "Combination":
        if isinstance(rules, str):
            return cls(list(ticks), rules, {})
        return cls(list(ticks), "", changed_keys(rules, start))

    def rules_from(self, start: Rules) -> Rules:
        return with_changed_keys(start, self.changes)


def keys_of(toggles: Sequence[Toggle], ticks: Sequence[bool]) -> dict[str, object]:
    by_switch = {toggle.text: is_on for toggle, is_on in zip(toggles, ticks, strict=True)}
    return {"switches": ", ".join(text for text, is_on in by_switch.items() if is_on), **by_switch}


@dataclass(frozen=True)
class AllCombinations(Experiment[Ticks, Profile]):
    lineup: Lineup
    toggles: Sequence[Toggle]
    playable: Mapping[Ticks, Rules]  # the first has no switch on
    slowness: Mapping[Ticks, float]  # by how much to divide the hands

    def plan(self, hands: int) -> dict[Ticks, AllMetrics]:
        return {
            ticks: AllMetrics(self.lineup.under(rules), share_of(hands, self.slowness[ticks], rules))
            for ticks, rules in self.playable.items()
        }

    def summarise(self, readings: Mapping[Ticks, Profile]) -> Lines:
        start = next(iter(self.playable))
        lines: Lines = {"explore": [], "differences": []}
        for ticks, profile in readings.items():
            keys = keys_of(self.toggles, ticks)
            untested = {name: replace(estimate, tested=False) for name, estimate in profile.metrics.items()}
            lines["explore"] += lines_of(keys, untested)
            if ticks != start:
                are_alike = play_alike(self.playable[ticks], self.playable[start])
                lines["differences"] += lines_of(keys, paired(profile, readings[start], are_alike))
        return lines

    def match_lines(self, lab: Lab, hands: int) -> Lines:
        """Once the experiment has been played with so many hands."""
        trials = {ticks: probe.trials[0] for ticks, probe in self.plan(hands).items()}
        minutes = match_minutes(lab, trials)
        lines: Lines = {}
        for table, estimates in (("explore", minutes), ("differences", match_changes(minutes, trials))):
            lines[table] = [match_line(keys_of(self.toggles, ticks), estimate) for ticks, estimate in estimates.items()]
        return lines


@dataclass(frozen=True, kw_only=True)
class Exploration(Answer):
    explore: pd.DataFrame
    differences: pd.DataFrame | None = None  # unless all that has a switch on is refused
    refused: pd.DataFrame
    toggles: list[Toggle]
    combinations: list[Combination]


@dataclass(frozen=True)
class Explore(Question[Lines, Exploration]):
    """The budget's hands are for each combination."""

    toggles: Sequence[Toggle]
    combinations: Mapping[Ticks, Rules | str]

    @property
    def identity(self) -> object:
        played = [None if isinstance(rules, str) else rules.identity for rules in self.combinations.values()]
        return [[toggle.text for toggle in self.toggles], played]

    @property
    def work(self) -> float:
        tables = [self.lineup.under(rules) for rules in self.combinations.values() if isinstance(rules, Rules)]
        of_each = [trial for table in tables for trial in AllMetrics(table, self.budget.hands).trials]
        return work_of(of_each) + sum(work_of_matches(Trial(table, self.budget.hands)) for table in tables)

    def _slowness(self, lab: Lab, playable: Mapping[Ticks, Rules]) -> dict[Ticks, float]:
        """So that a few endless combinations do not take all the time."""
        lineup = replace(self.lineup, metrics=())
        slowness: dict[Ticks, float] = {}
        pilots = lab.read_all({ticks: Trial(lineup.under(rules), _PILOT) for ticks, rules in playable.items()})
        for ticks, pilot in pilots.items():
            turns = pilot.capped * playable[ticks].count("play.max_turns")
            if pilot.capped < 1:
                turns += (1 - pilot.capped) * pilot.metrics["turns"].value
            slowness[ticks] = max(1, int(turns / _AFFORDABLE_TURNS))
        return slowness

    def play(self, lab: Lab, plan: Plan) -> Lines:
        playable = {ticks: rules for ticks, rules in self.combinations.items() if isinstance(rules, Rules)}
        scored = replace(self.lineup, keeps_scores=True)
        experiment = AllCombinations(scored, self.toggles, playable, self._slowness(lab, playable))
        (outcome,) = lab.run([Planned(experiment, self.budget.first_hands)], self.budget.precision)
        return joined(outcome.lines, experiment.match_lines(lab, outcome.hands))

    def summarise(self, played: Lines, kept: KeptHands | None) -> Exploration:
        tables = self.as_tables(played)
        stored = [Combination.of(ticks, rules, self.lineup.rules) for ticks, rules in self.combinations.items()]
        reasons = pd.DataFrame([keys_of(self.toggles, one.ticks) | {"reason": one.refused} for one in stored])
        return Exploration(
            **tables,
            refused=reasons[reasons.reason != ""].reset_index(drop=True),
            toggles=list(self.toggles),
            combinations=stored,
            most_capped=most_capped(played),
        )
