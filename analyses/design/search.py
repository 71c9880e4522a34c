"""The search behind `design`: which sets of rule changes to try, and for how many hands."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from simcards.analyses.design.additive import Picked, likeliest
from simcards.analyses.design.spaces import Candidate, Space
from simcards.analyses.design.wishes import MOST_STALLED, Goal
from simcards.analyses.experiments.budget import fewest_hands
from simcards.analyses.experiments.card_counts import estimates_by_card, played_sums
from simcards.analyses.experiments.lab import Lab
from simcards.analyses.experiments.probes import AllMetrics, Profile
from simcards.analyses.stats.estimates import unknown
from simcards.sim.engine.game import Rules
from simcards.sim.rules.keys import CardKey
from simcards.sim.running.lineup import Lineup

FINALISTS = 5
WANTED = FINALISTS + 2  # those are measured again too, in case a finalist stalls on fresh deals
_SCREEN = 400  # hands that show whether a variant stalls, before time is spent on it
_ROUND_DIVISORS = (16, 4, 1)  # of the hands of a variant, round by round
_SKILL_DIVISOR = 4  # its hands are slow, and variants differ in it by more than these leave in doubt
_AT_ONCE = 4  # variants, so that small rounds fill several cores
_GUESSED_AT_ONCE = 3  # of those; the rest are picked at random
_MOST_RANDOM_PICKS = 100  # in a round; a pick may be a repeat, or unplayable


@dataclass(frozen=True)
class TriedVariant:
    candidate: Candidate
    profile: Profile


def screening_hands(rules: Rules) -> int:
    return max(_SCREEN, fewest_hands(rules))


def with_cards(lab: Lab, goal: Goal, probes: Mapping[Candidate, AllMetrics]) -> dict[Candidate, Profile]:
    """Their profiles, with whatever the goal asks about single cards. One that a variant lacks is unknown."""
    profiles = lab.read_all(probes)
    for candidate, probe in probes.items() if goal.about_cards else ():
        rules, sums = probe.lineup.rules, played_sums(lab, probe.lineup, probe.hands)
        by_card, metrics = estimates_by_card(rules, sums), dict(profiles[candidate].metrics)
        for name in goal.about_cards:
            code, what = CardKey.of(name)
            figure = by_card.get(code, {}).get(rules.payoff.metric if what == "worth" else what)
            is_reversed = what == "worth" and rules.payoff.sign < 0  # more worth is always the better
            if not figure or not figure.is_measured:
                figure = unknown()
            metrics[name] = figure * -1 if is_reversed else figure
        profiles[candidate] = replace(profiles[candidate], metrics=metrics)
    return profiles


def is_hopeless(profile: Profile) -> bool:
    return profile.metrics["stalled"].value > 5 * MOST_STALLED


def best_first(goal: Goal, tried: Iterable[TriedVariant]) -> list[TriedVariant]:
    return sorted(tried, key=lambda one: (-goal.merit(one.profile.metrics), len(one.candidate.picked)))


class Search:
    """Tries `trials` variants, for at most `hands` each, to find the best few."""

    def __init__(self, lab: Lab, lineup: Lineup, space: Space, goal: Goal, trials: int, hands: int) -> None:
        self._lab = lab
        self._lineup = lineup
        self._space = space
        self._goal = goal
        self._trials = trials
        self._hands = hands
        self._few_hands = min(hands, screening_hands(lineup.rules))
        self._chance = np.random.default_rng(lineup.seed)
        self._candidates: dict[Picked, Candidate | None] = {}
        self._tried: dict[Picked, TriedVariant] = {}

    def _candidate(self, picked: Picked) -> Candidate | None:
        """None if it cannot be played. Finding that out is slow, and the same guesses come up round after round."""
        if picked not in self._candidates:
            self._candidates[picked] = self._space.candidate(picked)
        return self._candidates[picked]

    def _guesses(self) -> list[Picked]:
        """Chance alone seldom finds the few sets that meet tight wishes."""
        ending = {picked: one.profile.metrics for picked, one in self._tried.items() if not is_hopeless(one.profile)}
        if not ending:
            return []
        ranked = likeliest(self._goal, ending, len(self._space.changes), self._space.most_picked)
        playable = (picked for picked in ranked if picked not in self._tried and self._candidate(picked))
        return list(islice(playable, _GUESSED_AT_ONCE))

    def _proposals(self) -> Iterator[Picked]:
        yield from self._space.first_picks(self._trials)
        yield from self._guesses()
        for _ in range(_MOST_RANDOM_PICKS):
            yield self._space.random_pick(self._chance)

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
        return merits[WANTED - 1] if len(merits) >= WANTED else -math.inf

    def _profiles(self, candidates: Sequence[Candidate], hands: int) -> dict[Candidate, Profile]:
        for_skill, skill = min(hands, max(self._few_hands, self._hands // _SKILL_DIVISOR)), self._goal.needs_skill
        tables = {one: self._lineup.under(one.rules) for one in candidates}
        probes = {one: AllMetrics(table, hands, skill, for_skill) for one, table in tables.items()}
        return with_cards(self._lab, self._goal, probes)

    def _race(self, candidates: Sequence[Candidate]) -> dict[Candidate, Profile]:
        """Each round has more hands, and is only for those that could still be among the best."""
        goal, to_beat = self._goal, self._merit_to_beat()
        few_hands = self._few_hands
        screens = {one: AllMetrics(self._lineup.under(one.rules), few_hands, skill=False) for one in candidates}
        screened = self._lab.read_all(screens)
        stalling = [one for one in candidates if is_hopeless(screened[one])]
        profiles = self._profiles(stalling, few_hands)
        racing = [one for one in candidates if one not in stalling]
        for divisor in _ROUND_DIVISORS:
            profiles |= self._profiles(racing, max(few_hands, self._hands // divisor))
            racing = [one for one in racing if goal.merit(goal.at_best(profiles[one].metrics)) > to_beat]
        self._lab.forget()
        return profiles

    def run(self) -> dict[Picked, TriedVariant]:
        progress = self._lab.runner.progress
        while candidates := self._next_candidates():
            profiles = self._race(candidates)
            self._tried |= {one.picked: TriedVariant(one, profiles[one]) for one in candidates}
            progress.estimate(len(self._tried) / self._trials)
        progress.estimate(1.0)
        return self._tried
