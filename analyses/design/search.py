"""The search behind `design`: which sets of rule changes to try, and for how many hands."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from simcards.analyses.design.additive import Picked, likeliest
from simcards.analyses.design.rule_changes import with_changes
from simcards.analyses.design.wishes import MOST_STALLED, Goal
from simcards.analyses.experiments.lab import Lab
from simcards.analyses.experiments.probes import AllMetrics, Profile
from simcards.sim.engine.game import Rules
from simcards.sim.rules.single_rule import Rule
from simcards.sim.running.lineup import Lineup

SCREEN = 400  # hands that show whether a variant stalls, before time is spent on it
_ROUND_DIVISORS = (16, 4, 1)  # of the hands of a variant, round by round
_SKILL_DIVISOR = 4  # its hands are slow, and variants differ in it by more than these leave in doubt
_AT_ONCE = 4  # variants, so that small rounds fill several cores
_GUESSED_AT_ONCE = 3  # of those; the rest are picked at random
_MOST_RANDOM_PICKS = 100  # in a round; a pick may be a repeat, or unplayable
_SINGLES_DIVISOR = 3  # of the trials: so many at most have a single change


@dataclass(frozen=True)
class Candidate:
    picked: Picked
    name: str
    rules: Rules


@dataclass(frozen=True)
class Tried:
    candidate: Candidate
    profile: Profile


@dataclass(frozen=True)
class Space:
    """The variants that may be tried."""

    lineup: Lineup
    changes: Sequence[Rule]
    most_changes: int


def is_hopeless(profile: Profile) -> bool:
    return profile.metrics["stalled"].value > 5 * MOST_STALLED


def best_first(goal: Goal, tried: Iterable[Tried]) -> list[Tried]:
    return sorted(tried, key=lambda one: (-goal.merit(one.profile.metrics), len(one.candidate.picked)))


class Search:
    """Tries `trials` variants, for at most `hands` each, to find the best `wanted`."""

    def __init__(self, lab: Lab, space: Space, goal: Goal, trials: int, hands: int, wanted: int) -> None:
        self._lab = lab
        self._space = space
        self._goal = goal
        self._trials = trials
        self._hands = hands
        self._wanted = wanted
        self._chance = np.random.default_rng(space.lineup.seed)
        self._candidates: dict[Picked, Candidate | None] = {}
        self._tried: dict[Picked, Tried] = {}

    def _candidate(self, picked: Picked) -> Candidate | None:
        """None if it cannot be played. Finding that out is slow, and the same guesses come up round after round."""
        if picked not in self._candidates:
            changes = [self._space.changes[index] for index in picked]
            rules = with_changes(self._space.lineup.rules, changes)
            name = "; ".join(change.name for change in changes) or "no change"
            self._candidates[picked] = Candidate(picked, name, rules) if rules else None
        return self._candidates[picked]

    def _guesses(self) -> list[Picked]:
        """Chance alone seldom finds the few sets that meet tight wishes."""
        ending = {picked: one.profile.metrics for picked, one in self._tried.items() if not is_hopeless(one.profile)}
        if not ending:
            return []
        ranked = likeliest(self._goal, ending, len(self._space.changes), self._space.most_changes)
        playable = (picked for picked in ranked if picked not in self._tried and self._candidate(picked))
        return list(islice(playable, _GUESSED_AT_ONCE))

    def _proposals(self) -> Iterator[Picked]:
        """The variant itself and each change alone come first, so that the guesses start from what each does."""
        changes = len(self._space.changes)
        singles: list[Picked] = [(), *((change,) for change in range(changes))]
        yield from singles[: max(1, self._trials // _SINGLES_DIVISOR)]
        yield from self._guesses()
        for _ in range(_MOST_RANDOM_PICKS):
            slots = self._chance.integers(changes + 1, size=self._space.most_changes).tolist()
            yield tuple(sorted(set(slots) - {changes}))  # the last number leaves its slot empty

    def _next_candidates(self) -> list[Candidate]:
        """None, once there are enough or no new one turns up."""
        room = min(_AT_ONCE, self._trials - len(self._tried))
        found: list[Candidate] = []
        for picked in self._proposals() if room else ():
            candidate = None if picked in self._tried else self._candidate(picked)
            if candidate and candidate not in found:
                found.append(candidate)
            if len(found) == room:
                break
        return found

    def _merit_to_beat(self) -> float:
        merits = sorted((self._goal.merit(one.profile.metrics) for one in self._tried.values()), reverse=True)
        return merits[self._wanted - 1] if len(merits) >= self._wanted else -math.inf

    def _profiles(self, candidates: Sequence[Candidate], hands: int, skill: bool) -> dict[Candidate, Profile]:
        lineup = self._space.lineup
        for_skill = min(hands, max(SCREEN, self._hands // _SKILL_DIVISOR))
        probes = {one: AllMetrics(lineup.under(one.rules), hands, skill, for_skill) for one in candidates}
        return self._lab.read_all(probes)

    def _race(self, candidates: Sequence[Candidate]) -> dict[Candidate, Profile]:
        """Each round has more hands, and is only for those that could still be among the best."""
        goal, to_beat = self._goal, self._merit_to_beat()
        few_hands = min(self._hands, SCREEN)
        screened = self._profiles(candidates, few_hands, skill=False)
        stalling = [one for one in candidates if is_hopeless(screened[one])]
        profiles = self._profiles(stalling, few_hands, goal.needs_skill)
        racing = [one for one in candidates if one not in stalling]
        for divisor in _ROUND_DIVISORS:
            profiles |= self._profiles(racing, max(few_hands, self._hands // divisor), goal.needs_skill)
            racing = [one for one in racing if goal.merit(goal.at_best(profiles[one].metrics)) > to_beat]
        self._lab.forget()
        return profiles

    def run(self) -> dict[Picked, Tried]:
        progress = self._lab.runner.progress
        while candidates := self._next_candidates():
            profiles = self._race(candidates)
            self._tried |= {one.picked: Tried(one, profiles[one]) for one in candidates}
            progress.estimate(len(self._tried) / self._trials)
        progress.estimate(1.0)
        return self._tried
