"""Finding the habits in which a learnt player differs from another strategy, and putting them into words.

A habit's *promise* is how much the learnt player would rather have it followed, over a sample of the other's choices.
It only picks the habits that are then tried.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from simcards.sim.engine.features import LEVELS, ByRank, Counted, Feature, Phrase
from simcards.sim.engine.game import Rules
from simcards.sim.native.jit import entry
from simcards.sim.native.lanes import dot, load, plus, where_positive
from simcards.sim.support.words import capital
from simcards.strategies.learning.adopting import ALWAYS, FeatureTest, LearntHabit
from simcards.strategies.learning.journal import Journal
from simcards.strategies.learning.network import DOUBLING, UNKNOWN_ROW, Network
from simcards.strategies.learning.player import features_of

Wholes = NDArray[np.int64]
_MOST_OPTIONS = 40_000  # of one kind of choice
_MOST_TESTS = 300
_FEWEST_CHANGES = 10  # in the sample
_FARTHEST = 12  # doublings, by which one option counts as worse than the best
_FINENESS = 16  # steps in one
_COST_OF_A_CONDITION = 1.1  # what it divides the promise by, as one more thing to remember
_MOSTLY = 0.7  # the share of options that must have a count, for the fewest of it to mean something
# "Prefer your highest card" also rules out drawing. If that makes up this share of its promise, its words mislead.
_BY_THE_WAY = 0.25
_EXAMPLES = 3
_EARLY = 20  # choices of a hand. A later one takes long to reach


@dataclass(frozen=True)
class Sampled:
    hand: int
    number: int  # of the choice, among those that were written down in its hand
    options: int
    usual: int  # the option that the strategy took
    first_start: int  # as in the journal


@dataclass(frozen=True)
class HabitCandidate:
    habit: LearntHabit
    promise: float
    changes: frozenset[int]  # the sampled choices, by their places in the journal
    examples: list[Sampled]  # those with the fewest options first


@entry
def _score_all(network: Network, journal: Journal, scores: Wholes) -> None:
    """By the place of each option in `key_starts`."""
    for index in range(journal.entries_used):
        choice = journal.entries[index]
        of_position = load(network.row_weights[UNKNOWN_ROW])
        for start in range(choice.first_start, choice.first_start + 1 + choice.options):
            sums = of_position
            for key in range(journal.key_starts[start], journal.key_starts[start + 1]):
                sums = plus(sums, load(network.row_weights[network.row_of_key[journal.written_keys[key]]]))
            of_position = sums if start == choice.first_start else of_position
            scores[start] = dot(where_positive(sums, sums), load(network.output_weights))


class _Features:
    """Those of some positions, or of some options, in one kind of choice."""

    def __init__(self, rules: Rules, asked: int, journal: Journal, places: Wholes) -> None:
        """`places` are theirs in the journal's `key_starts`."""
        self._rules, self._asked, self._count = rules, Feature.of(asked), len(places)
        starts = np.ctypeslib.as_array(journal.key_starts)
        sizes = starts[places + 1] - starts[places]
        owners = np.repeat(np.arange(len(places)), sizes)
        within = np.arange(len(owners)) - (np.cumsum(sizes) - sizes)[owners]
        keys = np.ctypeslib.as_array(journal.written_keys)[starts[places][owners] + within]
        order = np.argsort(keys, kind="stable")
        self._owners, self._keys = owners[order], keys[order]

    def _between(self, low: int, high: int) -> slice:
        return slice(np.searchsorted(self._keys, low), np.searchsorted(self._keys, high, "right"))

    def grades(self, test: FeatureTest) -> Wholes:
        """As `adopting.py` gives them."""
        found, levels = self._between(test.low, test.high), np.full(self._count, -1)
        levels[self._owners[found]] = self._keys[found] % LEVELS
        if test.liking in ("with", "without"):
            return np.array((levels >= 0) == (test.liking == "with"), np.int64)
        return np.where(levels < 0, 0, 1 + levels if test.liking == "most" else LEVELS - levels)

    def have_trait(self, key: int) -> Wholes:
        """At any level."""
        first = key - key % LEVELS
        return self.grades(FeatureTest("with", first, first + LEVELS - 1))

    def _share_with_trait(self, key: int) -> float:
        first = key - key % LEVELS
        return len(self._keys[self._between(first, first + LEVELS - 1)]) / self._count

    def _phrase(self, key: int) -> Phrase | None:
        feature = Feature.of(key)
        return features_of(self._rules.game).phrase(self._rules, self._asked, feature.trait, feature.subject)

    def _tests_of(self, first: int, levels: list[int]) -> Iterator[FeatureTest]:
        """Of the trait whose keys begin at `first`."""
        phrase, last = self._phrase(first), first + LEVELS - 1
        is_ordered = isinstance(phrase, (Counted, ByRank))
        for level in levels if phrase else ():
            if level or not is_ordered:
                high = last if is_ordered else first + level
                yield from (FeatureTest("with", first + level, high), FeatureTest("without", first + level, high))
        if is_ordered and len(levels) > 2:
            yield FeatureTest("most", first, last)
            yield from [FeatureTest("fewest", first, last)] if self._share_with_trait(first) > _MOSTLY else []

    def tests(self) -> list[tuple[FeatureTest, Wholes]]:
        """Those that can be put into words and that split them most evenly, each with its grades."""
        levels_by_trait: dict[int, list[int]] = {}
        for key in np.unique(self._keys).tolist():
            levels_by_trait.setdefault(key - key % LEVELS, []).append(key % LEVELS)
        tests = [test for first, levels in levels_by_trait.items() for test in self._tests_of(first, levels)]

        def evenness(test: FeatureTest) -> float:
            share = len(self._keys[self._between(test.low, test.high)]) / self._count
            return share * (1 - share) if test.liking in ("with", "without") else 1.0

        evenest = sorted((test for test in tests if evenness(test) > 0), key=evenness, reverse=True)
        return [(test, self.grades(test)) for test in evenest[:_MOST_TESTS]]

    def told(self, key: int, holds: bool = True) -> str:
        phrase = self._phrase(key)
        assert phrase
        return self._rules.cards.worded(phrase.told(key % LEVELS, holds))

    def told_as_preference(self, test: FeatureTest) -> str:
        """To avoid a high count is to prefer a low one, unless some options have no such count."""
        phrase = self._phrase(test.low)
        is_ordered = isinstance(phrase, (Counted, ByRank))
        if isinstance(phrase, (Counted, ByRank)) and test.liking in ("most", "fewest"):
            return f"prefer {self._rules.cards.worded(phrase.extreme(test.liking == 'most'))}"
        if test.liking == "with" or (is_ordered and self._share_with_trait(test.low) == 1):
            return f"prefer {self.told(test.low, test.liking == 'with')}"
        avoided = self.told(test.low)
        return f"prefer not {avoided}" if avoided.startswith("to ") else f"avoid {avoided}"


class _KindOfChoice:
    """The sampled choices of one kind, as a player with some habits makes them."""

    def __init__(
        self,
        rules: Rules,
        journal: Journal,
        scores: Wholes,
        by_place: dict[int, Sampled],
        adopted: Sequence[LearntHabit],
    ) -> None:
        sizes = np.array([choice.options for choice in by_place.values()])
        kept = int(np.searchsorted(np.cumsum(sizes), _MOST_OPTIONS)) or 1
        self._places, self._choices, sizes = np.array([*by_place][:kept]), [*by_place.values()][:kept], sizes[:kept]
        self._starts, self._choice_of = np.cumsum(sizes) - sizes, np.repeat(np.arange(kept), sizes)
        positions = np.array([choice.first_start for choice in self._choices])
        options = (positions + 1 - self._starts)[self._choice_of] + np.arange(sizes.sum())
        self._asked = journal.written_keys[journal.key_starts[positions[0]]]
        self._positions = _Features(rules, self._asked, journal, positions)
        self._options = _Features(rules, self._asked, journal, options)
        self._liking = np.maximum(self._behind_the_best(scores[options]) / DOUBLING, -_FARTHEST)
        self._standing = self._standing_under(adopted)
        self._liked_now = self._liking_of_the_best(self._standing)
        clauses = [pair for pair in self._positions.tests() if self._as_clause(pair[0])]
        self._conditions = [(ALWAYS, np.ones(kept, np.int64)), *clauses]
        self._holding = np.array([holds for _, holds in self._conditions], np.float32)

    def _behind_the_best(self, by_option: Wholes) -> Wholes:
        behind: Wholes = by_option - np.maximum.reduceat(by_option, self._starts)[self._choice_of]
        return behind

    def _standing_under(self, adopted: Sequence[LearntHabit]) -> Wholes:
        """For each option a number that is highest for those that the player might take."""
        standing = np.zeros(len(self._choice_of), np.int64)
        standing[self._starts + [choice.usual for choice in self._choices]] = 1
        for habit in adopted:
            if habit.asked == self._asked:
                grades = (
                    self._options.grades(habit.preference) * self._positions.grades(habit.condition)[self._choice_of]
                )
                standing = np.unique(grades * (standing.max() + 1) + standing, return_inverse=True)[1]
        return standing

    def _liking_of_the_best(self, standing: Wholes) -> NDArray[np.float64]:
        is_best = self._behind_the_best(standing) == 0
        ties = np.add.reduceat(is_best, self._starts, dtype=np.int64)
        return np.array(np.add.reduceat(self._liking * is_best, self._starts) / ties)

    def _as_clause(self, condition: FeatureTest) -> str:
        can_be_told = condition.liking in ("with", "without")
        return self._positions.told(condition.low, condition.liking == "with") if can_be_told else ""

    def _habit(self, condition: FeatureTest, preference: FeatureTest) -> LearntHabit:
        when = f"when {self._positions.told(self._asked)}"
        if condition != ALWAYS:
            when += f" and {self._as_clause(condition)}"
        words = capital(f"{when}, {self._options.told_as_preference(preference)}")
        return LearntHabit(words, self._asked, condition, preference)

    def _examples(self, changed: Wholes, gains: NDArray[np.float32]) -> list[Sampled]:
        liked = (self._choices[index] for index in changed[gains[changed] >= np.median(gains[changed])])
        return sorted(liked, key=lambda choice: (choice.number // _EARLY, choice.options))[:_EXAMPLES]

    def _gains(self, grades: Wholes) -> NDArray[np.float32]:
        """By choice. They are whole, and so add up alike in any order."""
        liked = self._liking_of_the_best(grades * (self._standing.max() + 1) + self._standing)
        return np.array(np.round(_FINENESS * (liked - self._liked_now)), np.float32)

    def _gains_by_the_way(self, preference: FeatureTest, grades: Wholes) -> NDArray[np.float32]:
        """From passing over the options that its words do not speak of."""
        spoken_of = self._options.have_trait(preference.low)
        if preference.liking == "without" or spoken_of.all() or np.array_equal(spoken_of, grades):
            return np.zeros(len(self._choices), np.float32)
        return self._gains(spoken_of)

    def _candidates(self, preference: FeatureTest, grades: Wholes) -> Iterator[HabitCandidate]:
        """Without a condition, and with the most promising one."""
        gains, by_the_way = self._gains(grades), self._gains_by_the_way(preference, grades)
        promises = self._holding @ gains
        for place in sorted({0, int(promises.argmax())}):
            condition, holds = self._conditions[place]
            changed = np.flatnonzero((gains != 0) & (holds != 0))
            is_to_the_point = self._holding[place] @ by_the_way < _BY_THE_WAY * promises[place]
            if promises[place] > 0 and is_to_the_point and len(changed) >= _FEWEST_CHANGES:
                promise = float(promises[place]) / (1 if condition == ALWAYS else _COST_OF_A_CONDITION)
                changes = frozenset(self._places[changed].tolist())
                yield HabitCandidate(
                    self._habit(condition, preference), promise, changes, self._examples(changed, gains)
                )

    def candidates(self) -> list[HabitCandidate]:
        return [found for test, grades in self._options.tests() for found in self._candidates(test, grades)]


def promising_habits(
    rules: Rules, network: Network, journal: Journal, adopted: Sequence[LearntHabit]
) -> list[HabitCandidate]:
    """To follow those that are `adopted`, whose player has written the journal. The most promising come first."""
    scores = np.zeros(journal.starts_used, np.int64)
    _score_all(network, journal, scores)
    by_kind: dict[int, dict[int, Sampled]] = {}
    counts: dict[int, int] = {}
    for place in range(journal.entries_used):
        choice = journal.entries[place]
        number = counts[choice.hand_number] = counts.get(choice.hand_number, -1) + 1
        sampled = Sampled(choice.hand_number, number, choice.options, choice.chosen, choice.first_start)
        by_kind.setdefault(journal.written_keys[journal.key_starts[choice.first_start]], {})[place] = sampled
    kinds = (_KindOfChoice(rules, journal, scores, choices, adopted) for choices in by_kind.values())
    candidates = [one for kind in kinds for one in kind.candidates()]
    return sorted(candidates, key=lambda one: (-one.promise, len(one.habit.words)))


def distinct(candidates: Iterable[HabitCandidate], most: int, most_overlap: float) -> list[HabitCandidate]:
    """The first few. `most_overlap` is the share of their changed choices that two may have in common."""
    picked: list[HabitCandidate] = []
    for candidate in candidates:
        overlaps = (len(candidate.changes & one.changes) / len(candidate.changes | one.changes) for one in picked)
        if len(picked) < most and all(overlap <= most_overlap for overlap in overlaps):
            picked.append(candidate)
    return picked
