"""Finding the habits in which a learnt player differs from another strategy, and putting them into words.

A habit's *promise* is how much the learnt player would rather have it followed, over a sample of the other's choices.
It only picks the habits that are then tried.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simcards.sim.engine.features import LEVELS, Counted, Feature
from simcards.sim.engine.game import Rules
from simcards.sim.support.words import capital
from simcards.strategies.learning.adopting import ALWAYS, FeatureTest, LearntHabit
from simcards.strategies.learning.journal import Journal
from simcards.strategies.learning.network import DOUBLING
from simcards.strategies.learning.player import Learnt, features_of

Flags = NDArray[np.bool_]
_MOST_CHOICES = 12_000
_MOST_OPTIONS = 60_000  # of one kind of choice
_MOST_TESTS = 600
_FEWEST_CHANGES = 10  # in the sample
_FARTHEST = 12  # doublings, by which one option counts as worse than the best
_FINENESS = 16  # steps in one
_COST_OF_A_CONDITION = 1.2  # what it divides the promise by, as one more thing to remember
_EXAMPLES = 3


@dataclass(frozen=True)
class Sampled:
    hand: int
    number: int  # of the choice, among those that were written down in its hand
    usual: int  # the option that the strategy took
    keys: list[NDArray[np.int32]]  # of the position, and of each option


@dataclass(frozen=True)
class HabitCandidate:
    habit: LearntHabit
    words: str
    promise: float
    changes: frozenset[int]  # the sampled choices, by their places
    examples: list[Sampled]  # those with the fewest options first


def sample_of(journal: Journal) -> list[Sampled]:
    counts: dict[int, int] = {}
    sample = []
    for index in range(min(journal.entries_used, _MOST_CHOICES)):
        entry = journal.entries[index]
        number = counts[entry.hand_number] = counts.get(entry.hand_number, -1) + 1
        sample.append(Sampled(entry.hand_number, number, entry.chosen, journal.keys_of(entry)))
    return sample


def _liking(player: Learnt, choice: Sampled) -> NDArray[np.float64]:
    """For each option, in doublings of its chance behind the best."""
    network = player.network
    rows, row_of_key = np.ctypeslib.as_array(network.row_weights), np.ctypeslib.as_array(network.row_of_key)
    position, *options = (rows[row_of_key[keys]].sum(axis=0) for keys in choice.keys)
    scores = np.maximum(0, position + np.array(options)) @ player.output / DOUBLING
    return np.array(np.maximum(scores - scores.max(), -_FARTHEST))


class _Tests:
    """All tests that can be put into words, and which of some positions or options have the features for each."""

    def __init__(self, rules: Rules, asked: int, keys: list[NDArray[np.int32]]) -> None:
        self._rules, self._asked = rules, Feature.of(asked)
        owners, all_keys = np.repeat(np.arange(len(keys)), list(map(len, keys))), np.concatenate(keys)
        order = np.argsort(all_keys, kind="stable")
        owners, all_keys = owners[order], all_keys[order]
        groups, times = np.unique(all_keys // LEVELS, return_counts=True)
        self._always_told = set(groups[times == len(keys)].tolist())
        found: list[tuple[FeatureTest, Flags]] = []
        for low, high in self._ranges(np.unique(all_keys).tolist()):
            is_there = np.zeros(len(keys), np.bool_)
            is_there[owners[np.searchsorted(all_keys, low) : np.searchsorted(all_keys, high, "right")]] = True
            if not is_there.all():
                found += [(FeatureTest(low, high, True), is_there), (FeatureTest(low, high, False), ~is_there)]
        found.sort(key=lambda pair: -min(pair[1].sum(), (~pair[1]).sum()))
        self.found = found[:_MOST_TESTS]

    def _phrase(self, key: int) -> Any:
        feature = Feature.of(key)
        return features_of(self._rules.game).phrase(self._rules, self._asked, feature.trait, feature.subject)

    def _ranges(self, keys: Iterable[int]) -> Iterator[tuple[int, int]]:
        phrases: dict[int, Any] = {}
        for key in keys:
            group = key // LEVELS
            if group not in phrases:
                phrases[group] = self._phrase(key)
            if not isinstance(phrases[group], Counted):
                yield from [(key, key)] if phrases[group] else []
            elif key % LEVELS:
                yield key, (group + 1) * LEVELS - 1

    def told(self, key: int, holds: bool = True) -> str:
        return self._rules.cards.worded(self._phrase(key).told(key % LEVELS, holds))

    def told_as_preference(self, test: FeatureTest) -> str:
        """To avoid a high count is to prefer a low one, unless some options have no such count."""
        is_a_count = isinstance(self._phrase(test.low), Counted) and test.low // LEVELS in self._always_told
        if test.holds or is_a_count:
            return f"prefer {self.told(test.low, test.holds)}"
        avoided = self.told(test.low)
        return f"prefer not {avoided}" if avoided.startswith("to ") else f"avoid {avoided}"


class _KindOfChoice:
    """The sampled choices of one kind."""

    def __init__(self, rules: Rules, player: Learnt, by_place: dict[int, Sampled]) -> None:
        sizes = np.array([len(choice.keys) - 1 for choice in by_place.values()])
        kept = int(np.searchsorted(np.cumsum(sizes), _MOST_OPTIONS)) or 1
        self._places, self._choices = np.array([*by_place][:kept]), [*by_place.values()][:kept]
        self._starts = np.cumsum(sizes[:kept]) - sizes[:kept]
        self._usual = self._starts + [choice.usual for choice in self._choices]
        self._liking = np.concatenate([_liking(player, choice) for choice in self._choices])
        self._asked = int(self._choices[0].keys[0][0])
        self._positions = _Tests(rules, self._asked, [choice.keys[0] for choice in self._choices])
        self._options = _Tests(rules, self._asked, [keys for choice in self._choices for keys in choice.keys[1:]])
        worded = [pair for pair in self._positions.found if self._positions.told(pair[0].low, pair[0].holds)]
        self._conditions = [(ALWAYS, np.ones(len(self._choices), np.bool_)), *worded]
        self._holding = np.array([holds for _, holds in self._conditions], np.float32)

    def _words(self, condition: FeatureTest, preference: FeatureTest) -> str:
        when = f"when {self._positions.told(self._asked)}"
        if condition != ALWAYS:
            when += f" and {self._positions.told(condition.low, condition.holds)}"
        return capital(f"{when}, {self._options.told_as_preference(preference)}")

    def _candidates(self, preference: FeatureTest, is_preferred: Flags) -> Iterator[HabitCandidate]:
        """Without a condition, and with the most promising one."""
        fitting = np.add.reduceat(is_preferred, self._starts, dtype=np.int64)
        is_changed = (fitting > 0) & ~is_preferred[self._usual]
        liking = np.add.reduceat(self._liking * is_preferred, self._starts) / np.maximum(fitting, 1)
        gains = np.where(is_changed, liking - self._liking[self._usual], 0)
        gains = np.round(_FINENESS * gains).astype(np.float32)  # whole numbers add up alike in any order
        promises = self._holding @ gains
        for place in sorted({0, int(promises.argmax())}):
            condition, holds = self._conditions[place]
            changed = np.flatnonzero(is_changed & holds)
            if promises[place] > 0 and len(changed) >= _FEWEST_CHANGES:
                liked = changed[gains[changed] >= np.median(gains[changed])]
                yield HabitCandidate(
                    LearntHabit(self._asked, condition, preference),
                    self._words(condition, preference),
                    float(promises[place]) / (1 if condition == ALWAYS else _COST_OF_A_CONDITION),
                    frozenset(self._places[changed].tolist()),
                    sorted((self._choices[index] for index in liked), key=lambda choice: len(choice.keys))[:_EXAMPLES],
                )

    def candidates(self) -> list[HabitCandidate]:
        return [found for test, passes in self._options.found for found in self._candidates(test, passes)]


def promising_habits(rules: Rules, player: Learnt, sample: list[Sampled]) -> list[HabitCandidate]:
    """The most promising first."""
    by_kind: dict[int, dict[int, Sampled]] = {}
    for place, choice in enumerate(sample):
        by_kind.setdefault(int(choice.keys[0][0]), {})[place] = choice
    found = [one for choices in by_kind.values() for one in _KindOfChoice(rules, player, choices).candidates()]
    return sorted(found, key=lambda one: -one.promise)


def distinct(candidates: Iterable[HabitCandidate], most: int, most_overlap: float) -> list[HabitCandidate]:
    """The first few. `most_overlap` is the share of a habit's changed choices that an earlier one may change too."""
    picked: list[HabitCandidate] = []
    for candidate in candidates:
        overlaps = (len(candidate.changes & other.changes) / len(candidate.changes) for other in picked)
        if len(picked) < most and all(overlap <= most_overlap for overlap in overlaps):
            picked.append(candidate)
    return picked
