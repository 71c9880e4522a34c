"""The rules that give a wanted game: the best that a search finds, measured again on fresh deals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import pandas as pd

from simcards.analyses.answers import NOT_STORED, Answer
from simcards.analyses.design.search import SCREEN, Candidate, Search, Space, Tried, best_first, is_hopeless
from simcards.analyses.design.wishes import MOST_STALLED, Goal
from simcards.analyses.experiments.budget import Budget, other_seed
from simcards.analyses.experiments.dead_keys import deck_note
from simcards.analyses.experiments.lab import Experiment, Lab, Planned, lines_in
from simcards.analyses.experiments.probes import AllMetrics, Profile
from simcards.analyses.experiments.rule_sets import what_differs
from simcards.analyses.question import KeptHands, Plan, Question
from simcards.analyses.stats.tables import Line, Lines, as_tables, empty_table, lines_of, most_capped
from simcards.sim.rulefiles.writing import as_toml
from simcards.sim.rules.keys import MAX_TEXT
from simcards.sim.rules.single_rule import Rule
from simcards.sim.running.lineup import Lineup

FINALISTS = 5
_RESERVES = 2  # measured again too, in case a finalist stalls on fresh deals
_CONFIRM = 5  # finalists play this many times the hands of a trial


def _file_name(rank: int) -> str:
    return f"design-{rank}.toml"


@dataclass(frozen=True)
class Confirmation(Experiment[Candidate, Profile]):
    """The variant as it is and the most promising ones, measured again on fresh deals."""

    lineup: Lineup
    goal: Goal
    start: Tried
    promising: Sequence[Tried]

    def plan(self, hands: int) -> dict[Candidate, AllMetrics]:
        probes = {}
        for tried in (self.start, *self.promising):
            table = self.lineup.under(tried.candidate.rules)
            probes[tried.candidate] = AllMetrics(table, SCREEN if is_hopeless(tried.profile) else hands)
        return probes

    def finalists(self, readings: Mapping[Candidate, Profile]) -> list[Tried]:
        again = [Tried(tried.candidate, readings[tried.candidate]) for tried in self.promising]
        ending = [tried for tried in again if tried.profile.metrics["stalled"].value < MOST_STALLED]
        return best_first(self.goal, ending)[:FINALISTS]

    def summarise(self, readings: Mapping[Candidate, Profile]) -> Lines:
        lines = []
        for rank, finalist in enumerate(self.finalists(readings), 1):
            metrics = finalist.profile.metrics
            keys = {
                "variant": _file_name(rank),
                "changes": finalist.candidate.name,
                "meets": not self.goal.miss(metrics),
                "surely": self.goal.surely_met(metrics),
            }
            lines += lines_of(keys, metrics)
        return {"start": lines_of({}, readings[self.start.candidate].metrics), "design": lines}


@dataclass(frozen=True)
class Explored:
    tried: list[Tried]
    finalists: list[Tried]
    lines: Lines


@dataclass(frozen=True)
class Limit:
    """A wish, as it is stored."""

    metric: str
    at_most: bool
    limit: float


@dataclass(frozen=True, kw_only=True)
class Designs(Answer):
    start: pd.DataFrame
    design: pd.DataFrame
    trials: pd.DataFrame
    wishes: list[Limit]
    objective: str | None
    sign: int
    most_changes: int
    variants_tried: int
    changes_in_words: dict[str, list[str]] = field(default_factory=dict)  # by finalist
    rule_files: dict[str, str] = field(default_factory=dict, metadata=NOT_STORED)


@dataclass(frozen=True)
class Design(Question[Explored, Designs]):
    """The budget's hands are the most that a variant plays in the search."""

    changes: Sequence[Rule]
    goal: Goal
    most_changes: int
    trials: int
    # As they were typed, which is how the identity has them.
    maximise: str | None
    minimise: str | None
    keep: Sequence[str]

    @property
    def identity(self) -> object:
        wishes = [wish.identity for wish in self.goal.wishes]
        return [wishes, self.maximise, self.minimise, self.most_changes, self.keep, self.trials]

    def play(self, lab: Lab, plan: Plan) -> Explored:
        space = Space(self.lineup, self.changes, self.most_changes)
        tried = Search(lab, space, self.goal, self.trials, self.budget.hands, wanted=FINALISTS + _RESERVES).run()
        # A change that never came into play only pads a simpler variant, so the simplest is kept.
        simplest_last = sorted(tried.values(), key=lambda one: len(one.candidate.picked), reverse=True)
        distinct = {one.profile.fingerprints: one for one in simplest_last}
        promising = best_first(self.goal, list(distinct.values()))[: FINALISTS + _RESERVES]

        fresh = replace(self.lineup, seed=other_seed(self.lineup.seed, 0))
        confirmation = Confirmation(fresh, self.goal, tried[()], promising)
        budget = Budget(_CONFIRM * self.budget.hands, self.budget.precision)
        outcomes = lab.run([Planned(confirmation, budget.first_hands)], budget.precision)
        readings = lab.read_all(confirmation.plan(outcomes[0].hands))  # the lab remembers them
        return Explored(list(tried.values()), confirmation.finalists(readings), lines_in(outcomes))

    def _trial_lines(self, tried: Tried) -> list[Line]:
        metrics = tried.profile.metrics
        untested = {name: replace(estimate, tested=False) for name, estimate in metrics.items()}
        return lines_of({"changes": tried.candidate.name, "meets": not self.goal.miss(metrics)}, untested)

    def _rule_file(self, rank: int, candidate: Candidate) -> str:
        title = f"{self.lineup.rules.title[: MAX_TEXT - 20]}, design {rank}"
        return as_toml(replace(candidate.rules, title=title, description=candidate.name[:2000]))

    def _in_words(self, candidate: Candidate) -> list[str]:
        return [wording.words for wording in what_differs(candidate.rules, self.lineup.rules)]

    def _notes(self, finalists: Sequence[Tried]) -> list[str]:
        ranked = enumerate(finalists, 1)
        notes = [deck_note(_file_name(rank), one.candidate.rules, self.lineup.rules) for rank, one in ranked]
        return [note for note in notes if note]

    def summarise(self, played: Explored, kept: KeptHands | None) -> Designs:
        trials = [line for tried in played.tried for line in self._trial_lines(tried)]
        tables = as_tables(played.lines | {"trials": trials})
        finalists = {_file_name(rank): one.candidate for rank, one in enumerate(played.finalists, 1)}
        ranked = enumerate(played.finalists, 1)
        return Designs(
            start=tables["start"],
            design=tables.get("design", empty_table(["variant", "changes", "meets", "surely"])),
            trials=tables["trials"],
            wishes=[Limit(wish.metric.name, wish.at_most, wish.limit) for wish in self.goal.wishes],
            objective=self.goal.objective.name if self.goal.objective else None,
            sign=self.goal.sign,
            most_changes=self.most_changes,
            variants_tried=len(played.tried),
            changes_in_words={file: self._in_words(candidate) for file, candidate in finalists.items()},
            notes=self._notes(played.finalists),
            most_capped=most_capped(played.lines),
            rule_files={_file_name(rank): self._rule_file(rank, finalist.candidate) for rank, finalist in ranked},
        )

    def files(self, answer: Designs, folder: Path) -> dict[str, str]:
        return answer.rule_files
