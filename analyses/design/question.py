"""The rules that give a wanted game: the best that a search finds, measured again on fresh deals."""

import functools
import math
import statistics
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import pandas as pd

from simcards.analyses.answers import NOT_STORED, Answer
from simcards.analyses.design.search import (
    FINALISTS,
    WANTED,
    Search,
    TriedVariant,
    best_first,
    is_hopeless,
    screening_hands,
    with_cards,
)
from simcards.analyses.design.spaces import Candidate, Grid, Space
from simcards.analyses.design.wishes import MOST_STALLED, Goal
from simcards.analyses.experiments.budget import fewest_hands, other_seed
from simcards.analyses.experiments.card_counts import SLOWER_WITH_EVENTS
from simcards.analyses.experiments.dead_keys import deck_note
from simcards.analyses.experiments.lab import Lab
from simcards.analyses.experiments.probes import AllMetrics, Profile, work_of
from simcards.analyses.experiments.rule_sets import changed_keys
from simcards.analyses.question import KeptHands, Plan, Question
from simcards.analyses.stats.tables import Line, Lines, empty_table, lines_of, most_capped
from simcards.sim.engine.game import Rules
from simcards.sim.rulefiles.writing import as_toml
from simcards.sim.rules.keys import MAX_TEXT
from simcards.sim.running.lineup import Lineup
from simcards.sim.storage.manifest import StoredValue

_CONFIRM = 5  # finalists play this many times the hands of a trial


def _file_name(rank: int) -> str:
    return f"design-{rank}.toml"


def titled(rules: Rules, file: str, changes: Sequence[str]) -> Rules:
    """A finalist, as its file has it."""
    name = file.removesuffix(".toml").replace("-", " ")
    description = "; ".join(changes) or "no change"
    return replace(rules, title=f"{rules.title[: MAX_TEXT - 20]}, {name}", description=description[:2000])


@dataclass(frozen=True)
class Confirmation:
    """The variant as it is and the most promising ones, measured again on fresh deals."""

    lineup: Lineup
    space: Space
    goal: Goal
    start: TriedVariant
    promising: Sequence[TriedVariant]

    def read(self, lab: Lab, hands: int) -> dict[Candidate, Profile]:
        probes = {}
        for tried in (self.start, *self.promising):
            table = self.lineup.under(tried.candidate.rules)
            its_hands = screening_hands(table.rules) if is_hopeless(tried.profile) else hands
            probes[tried.candidate] = AllMetrics(table, its_hands)
        return with_cards(lab, self.goal, probes)

    def finalists(self, readings: Mapping[Candidate, Profile]) -> list[TriedVariant]:
        again = [TriedVariant(tried.candidate, readings[tried.candidate]) for tried in self.promising]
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
                **self.space.columns(finalist.candidate),
            }
            lines += lines_of(keys, metrics)
        return {"start": lines_of({}, readings[self.start.candidate].metrics), "design": lines}


@dataclass(frozen=True)
class Explored:
    tried: list[TriedVariant]
    finalists: list[TriedVariant]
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
    changes_in_words: dict[str, list[str]]  # by finalist
    # By finalist: its keys, where they differ from the variant's.
    changed_keys: dict[str, dict[str, StoredValue | None]]
    varied: list[str] = field(default_factory=list)  # the keys that were searched, if the user named them
    is_whole_grid: bool = False
    rule_files: dict[str, str] = field(default_factory=dict, metadata=NOT_STORED)


@dataclass(frozen=True)
class Design(Question[Explored, Designs]):
    """The budget's hands are the most that a variant plays in the search."""

    space: Space
    goal: Goal
    trials: int
    # As they were typed, which is how the identity has them.
    maximise: str | None
    minimise: str | None
    keep: Sequence[str]

    @property
    def identity(self) -> object:
        wishes = [wish.identity for wish in self.goal.wishes]
        usual = [wishes, self.maximise, self.minimise, self.space.most_changes, self.keep, self.trials]
        return [*usual, self.space.values] if isinstance(self.space, Grid) else usual

    @property
    def work(self) -> float:
        """If each variant played a third of its hands, before it fell behind."""
        space, hands = self.space, self.budget.hands
        variants = min(self.trials, sum(math.comb(len(space.changes), size) for size in range(space.most_picked + 1)))
        tables = [self.lineup.under(rules) for rules in (space.rules, *space.single_changes)]
        each = statistics.fmean(work_of(AllMetrics(table, hands).trials) for table in tables)
        events = SLOWER_WITH_EVENTS if self.goal.about_cards else 1
        return each * events * (variants / 3 + _CONFIRM * min(variants, 1 + WANTED))

    def play(self, lab: Lab, plan: Plan) -> Explored:
        hands = max(self.budget.hands, self.goal.fewest_hands, fewest_hands(self.lineup.rules))
        tried = Search(lab, self.lineup, self.space, self.goal, self.trials, hands).run()
        allowed = [one for picked, one in tried.items() if picked or self.space.holds_the_start]
        # A change that never came into play only pads a simpler variant, so the simplest is kept.
        simplest_last = sorted(allowed, key=lambda one: self.space.changes_in(one.candidate), reverse=True)
        distinct = {one.profile.fingerprints: one for one in simplest_last}
        promising = best_first(self.goal, list(distinct.values()))[:WANTED]

        fresh = replace(self.lineup, seed=other_seed(self.lineup.seed, 0))
        confirmation = Confirmation(fresh, self.space, self.goal, tried[()], promising)
        budget = replace(self.budget, hands=max(hands, _CONFIRM * self.budget.hands))
        readings = budget.spend(functools.partial(confirmation.read, lab), confirmation.summarise)
        return Explored(list(tried.values()), confirmation.finalists(readings), confirmation.summarise(readings))

    def _trial_lines(self, tried: TriedVariant) -> list[Line]:
        metrics = tried.profile.metrics
        untested = {name: replace(estimate, tested=False) for name, estimate in metrics.items()}
        keys = {"changes": tried.candidate.name, "meets": not self.goal.miss(metrics)}
        return lines_of(keys | self.space.columns(tried.candidate), untested)

    def _notes(self, finalists: Sequence[TriedVariant]) -> list[str]:
        ranked = enumerate(finalists, 1)
        notes = [deck_note(_file_name(rank), one.candidate.rules, self.lineup.rules) for rank, one in ranked]
        return [note for note in notes if note]

    def summarise(self, played: Explored, kept: KeptHands | None) -> Designs:
        trials = [line for tried in played.tried for line in self._trial_lines(tried)]
        empty = {"design": empty_table(["variant", "changes", "meets", "surely"])}
        tables = empty | self.as_tables(played.lines | {"trials": trials})
        finalists = {_file_name(rank): one.candidate for rank, one in enumerate(played.finalists, 1)}
        grid = self.space if isinstance(self.space, Grid) else None
        in_words = {file: self.space.in_words(candidate) for file, candidate in finalists.items()}
        return Designs(
            **tables,
            wishes=[Limit(wish.metric.name, wish.at_most, wish.limit) for wish in self.goal.wishes],
            objective=self.goal.objective.name if self.goal.objective else None,
            sign=self.goal.sign,
            most_changes=self.space.most_changes,
            variants_tried=len(played.tried),
            changes_in_words=in_words,
            changed_keys={file: changed_keys(one.rules, self.lineup.rules) for file, one in finalists.items()},
            varied=list(grid.values) if grid else [],
            is_whole_grid=bool(grid and grid.fits_in(self.trials)),
            notes=self._notes(played.finalists),
            most_capped=most_capped(played.lines),
            rule_files={file: as_toml(titled(one.rules, file, in_words[file])) for file, one in finalists.items()},
        )

    def files(self, answer: Designs, folder: Path) -> dict[str, str]:
        return answer.rule_files
