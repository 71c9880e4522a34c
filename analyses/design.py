"""Searching for the rules that give a wanted game."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any

import pandas as pd

from simcards.analyses.additive import Picked, likeliest
from simcards.analyses.answers import NOT_STORED, Answer
from simcards.analyses.budget import Budget, other_seed
from simcards.analyses.dead_keys import deck_note
from simcards.analyses.experiment import Experiment, Lab, Planned, lines_in
from simcards.analyses.probes import AllMetrics, Profile
from simcards.analyses.question import KeptHands, Plan, Question
from simcards.analyses.rule_changes import with_changes
from simcards.analyses.rule_sets import what_differs
from simcards.analyses.tables import Line, Lines, as_tables, empty_table, lines_of, most_capped
from simcards.analyses.wishes import MOST_STALLED, Goal
from simcards.sim.game import Rules
from simcards.sim.keys import MAX_TEXT
from simcards.sim.lineup import Lineup
from simcards.sim.rulefiles.writing import as_toml
from simcards.sim.single_rule import Rule

FINALISTS = 5
_RESERVES = 2  # measured again too, in case a finalist stalls on fresh deals
_SCREEN = 400  # hands that show whether a variant stalls, before time is spent on it
_CONFIRM = 5  # finalists play this many times the hands of a trial
_ROUND_DIVISORS = (16, 4, 1)  # of the hands of a variant, round by round
_AT_ONCE = 4  # variants, so that small rounds fill several cores
_GUESSED_AT_ONCE = 3  # of those; the sampler picks the rest
_NO_CHANGE = -1
_WORTHLESS = -1000.0


@dataclass(frozen=True)
class Candidate:
    picked: Picked
    name: str
    rules: Rules


@dataclass(frozen=True)
class Tried:
    candidate: Candidate
    profile: Profile


def _hopeless(profile: Profile) -> bool:
    return profile.metrics["stalled"].value > 5 * MOST_STALLED


def _best_first(goal: Goal, tried: Sequence[Tried]) -> list[Tried]:
    return sorted(tried, key=lambda one: (-goal.merit(one.profile.metrics), len(one.candidate.picked)))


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
            probes[tried.candidate] = AllMetrics(table, _SCREEN if _hopeless(tried.profile) else hands)
        return probes

    def finalists(self, readings: Mapping[Candidate, Profile]) -> list[Tried]:
        again = [Tried(tried.candidate, readings[tried.candidate]) for tried in self.promising]
        ending = [tried for tried in again if tried.profile.metrics["stalled"].value < MOST_STALLED]
        return _best_first(self.goal, ending)[:FINALISTS]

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

    def _candidate(self, picked: Picked) -> Candidate | None:
        changes = [self.changes[index] for index in picked]
        rules = with_changes(self.lineup.rules, changes)
        name = "; ".join(change.name for change in changes) or "no change"
        return Candidate(picked, name, rules) if rules else None

    def _try(self, lab: Lab, candidates: Sequence[Candidate], to_beat: float) -> list[Tried]:
        """A race: each round has more hands, and is only for those whose merit could still reach `to_beat`."""

        def measured(racing: Sequence[Candidate], hands: int, skill: bool) -> dict[Candidate, Profile]:
            return lab.read_all({one: AllMetrics(self.lineup.under(one.rules), hands, skill) for one in racing})

        few_hands, goal = min(self.budget.hands, _SCREEN), self.goal
        stalling = [one for one, profile in measured(candidates, few_hands, False).items() if _hopeless(profile)]
        profiles = measured(stalling, few_hands, goal.needs_skill)
        racing = [one for one in candidates if one not in stalling]
        for divisor in _ROUND_DIVISORS:
            profiles |= measured(racing, max(few_hands, self.budget.hands // divisor), goal.needs_skill)
            racing = [one for one in racing if goal.merit(goal.at_best(profiles[one].metrics)) > to_beat]
        lab.forget()
        return [Tried(one, profiles[one]) for one in candidates]

    def _to_beat(self, tried: Mapping[Picked, Tried]) -> float:
        """The merit that it takes to be measured again."""
        merits = sorted((self.goal.merit(one.profile.metrics) for one in tried.values()), reverse=True)
        return merits[FINALISTS + _RESERVES - 1] if len(merits) >= FINALISTS + _RESERVES else -math.inf

    def _study(self, slots: list[str], options: list[int]) -> Any:
        import optuna

        optuna.logging.set_verbosity(optuna.logging.ERROR)
        sampler = optuna.samplers.TPESampler(seed=self.lineup.seed % 2**32, n_startup_trials=min(30, self.trials // 4))
        study = optuna.create_study(direction="maximize", sampler=sampler)
        # Each change alone comes first, so that the sampler starts from what each does.
        for place, option in enumerate(options[: max(1, self.trials // 3)]):
            study.enqueue_trial(dict.fromkeys(slots, _NO_CHANGE) | {slots[place % len(slots)]: option})
        return study

    def _guesses(self, tried: Mapping[Picked, Tried]) -> list[Picked]:
        """The sampler alone seldom finds the few sets that meet tight wishes."""
        ending = {picked: one.profile.metrics for picked, one in tried.items() if not _hopeless(one.profile)}
        if not ending:
            return []
        ranked = likeliest(self.goal, ending, len(self.changes), self.most_changes)
        playable = (picked for picked in ranked if picked not in tried and self._candidate(picked))
        return list(islice(playable, _GUESSED_AT_ONCE))

    def _explore(self, lab: Lab) -> dict[Picked, Tried]:
        slots = [f"change {slot}" for slot in range(self.most_changes)]
        options = [_NO_CHANGE, *range(len(self.changes))]
        study = self._study(slots, options)
        tried: dict[Picked, Tried] = {}
        asked = 0
        while len(tried) < self.trials and asked < 4 * self.trials:
            if asked >= min(len(options), self.trials // 3):
                for guess in self._guesses(tried):
                    study.enqueue_trial(dict(zip_longest(slots, guess, fillvalue=_NO_CHANGE)))
            waiting: dict[Picked, tuple[Any, Candidate]] = {}
            while len(waiting) < min(_AT_ONCE, self.trials - len(tried)) and asked < 4 * self.trials:
                trial = study.ask()
                asked += 1
                picked = tuple(sorted({trial.suggest_categorical(slot, options) for slot in slots} - {_NO_CHANGE}))
                if picked not in tried and picked not in waiting and (candidate := self._candidate(picked)):
                    waiting[picked] = trial, candidate
                else:  # telling a repeat its true worth again would only draw the sampler back to it
                    study.tell(trial, _WORTHLESS)
            for one in self._try(lab, [candidate for _, candidate in waiting.values()], self._to_beat(tried)):
                tried[one.candidate.picked] = one
                study.tell(waiting[one.candidate.picked][0], self.goal.merit(one.profile.metrics))
            lab.runner.progress.estimate(len(tried) / self.trials)
        lab.runner.progress.estimate(1.0)
        return tried

    def play(self, lab: Lab, plan: Plan) -> Explored:
        tried = self._explore(lab)
        # A change that never came into play only pads a simpler variant, so the simplest is kept.
        simplest_last = sorted(tried.values(), key=lambda one: len(one.candidate.picked), reverse=True)
        distinct = {one.profile.fingerprints: one for one in simplest_last}
        promising = _best_first(self.goal, list(distinct.values()))[: FINALISTS + _RESERVES]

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
