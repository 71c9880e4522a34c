"""The variants that `design` may try: sets of changes to the rules, or the points of a grid of some keys."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np

from simcards.analyses.design.additive import Picked
from simcards.analyses.design.rule_changes import with_changes
from simcards.analyses.experiments.rule_sets import what_differs
from simcards.sim.engine.game import Rules
from simcards.sim.rulefiles.spelling import find_key
from simcards.sim.rules.keys import Value
from simcards.sim.rules.single_rule import Rule, Wording, spell_changes
from simcards.sim.support.shell import value_text

_SINGLES_DIVISOR = 3  # of the trials: so many at most have a single change


@dataclass(frozen=True)
class Candidate:
    picked: Picked
    name: str
    rules: Rules


@dataclass(frozen=True)
class Space(ABC):
    """A variant in it is some of its `changes`. With none, it is the one that the search starts from."""

    rules: Rules
    most_changes: int

    @property
    @abstractmethod
    def changes(self) -> Sequence[Rule]: ...

    @property
    def most_picked(self) -> int:
        return self.most_changes

    @abstractmethod
    def candidate(self, picked: Picked) -> Candidate | None:
        """None if it cannot be played, or is not in the space."""

    @abstractmethod
    def first_picks(self, trials: int) -> Iterator[Picked]:
        """What is tried before any guess."""

    @abstractmethod
    def random_pick(self, chance: np.random.Generator) -> Picked: ...

    @abstractmethod
    def in_words(self, candidate: Candidate) -> list[str]:
        """What it changes."""

    @cached_property
    def single_changes(self) -> list[Rules]:
        """The variant with each change alone."""
        return [rules for change in self.changes if (rules := self.rules.changed(change.on)).is_valid]

    def changes_in(self, candidate: Candidate) -> int:
        return len(candidate.picked)

    @property
    def holds_the_start(self) -> bool:
        return True

    def columns(self, candidate: Candidate) -> dict[str, object]:
        """Further keys of its rows."""
        return {}


@dataclass(frozen=True)
class RuleChanges(Space):
    possible: Sequence[Rule]

    @property
    def changes(self) -> Sequence[Rule]:
        return self.possible

    def candidate(self, picked: Picked) -> Candidate | None:
        changes = [self.possible[index] for index in picked]
        rules = with_changes(self.rules, changes)
        name = "; ".join(change.name for change in changes) or "no change"
        return Candidate(picked, name, rules) if rules else None

    def first_picks(self, trials: int) -> Iterator[Picked]:
        """Each change alone, so that the guesses start from what each does."""
        singles: list[Picked] = [(), *((change,) for change in range(len(self.possible)))]
        yield from singles[: max(1, trials // _SINGLES_DIVISOR)]

    def random_pick(self, chance: np.random.Generator) -> Picked:
        slots = chance.integers(len(self.possible) + 1, size=self.most_changes).tolist()
        return tuple(sorted(set(slots) - {len(self.possible)}))  # the last number leaves its slot empty

    def in_words(self, candidate: Candidate) -> list[str]:
        return [wording.words for wording in what_differs(candidate.rules, self.rules)]


def value_of(rules: Rules, key: str) -> Value:
    """Also of a card's key that no layer has set."""
    return rules[key] if key in rules.values else find_key(rules.game, key, rules.cards)[1].default


@dataclass(frozen=True)
class Grid(Space):
    """Each point picks one value for every key."""

    values: Mapping[str, Sequence[Value]]

    @cached_property
    def _settings(self) -> list[tuple[str, Value]]:
        return [(key, value) for key, values in self.values.items() for value in values]

    @cached_property
    def _places(self) -> list[list[int]]:
        """Of each key's settings."""
        return [[place for place, (owner, _) in enumerate(self._settings) if owner == key] for key in self.values]

    def fits_in(self, trials: int) -> bool:
        """The variant as it is takes a trial, even if it is no point of the grid."""
        return math.prod(map(len, self.values.values())) + (not self.holds_the_start) <= trials

    @property
    def changes(self) -> Sequence[Rule]:
        return [Rule(Wording(key), {key: value}, {}) for key, value in self._settings]

    @property
    def most_picked(self) -> int:
        return len(self.values)

    @property
    def holds_the_start(self) -> bool:
        return all(value_of(self.rules, key) in values for key, values in self.values.items())

    def changes_in(self, candidate: Candidate) -> int:
        return len(self._changed_in(candidate.rules))

    def _changed_in(self, rules: Rules) -> dict[str, Value]:
        return {key: rules[key] for key in self.values if value_of(rules, key) != value_of(self.rules, key)}

    def candidate(self, picked: Picked) -> Candidate | None:
        if not picked:
            return Candidate(picked, "no change", self.rules)
        settings = dict(self._settings[place] for place in picked)
        if not len(settings) == len(picked) == len(self.values):
            return None
        rules = self.rules.changed(settings)
        changed = self._changed_in(rules)
        is_allowed = 0 < len(changed) <= self.most_changes and rules.is_valid
        return Candidate(picked, spell_changes(changed), rules) if is_allowed else None

    def first_picks(self, trials: int) -> Iterator[Picked]:
        """The whole grid, if it fits. Else one key at a time, from the values that the variant has or the first."""
        yield ()
        if self.fits_in(trials):
            yield from product(*self._places)
            return
        has = [place for place, (key, value) in enumerate(self._settings) if value == value_of(self.rules, key)]
        base = [next((place for place in places if place in has), places[0]) for places in self._places]
        lines: list[Picked] = []
        for axis, places in enumerate(self._places):
            lines += [(*base[:axis], place, *base[axis + 1 :]) for place in places]
        yield from lines[:: math.ceil(len(lines) * _SINGLES_DIVISOR / trials)]

    def random_pick(self, chance: np.random.Generator) -> Picked:
        return tuple(int(chance.choice(places)) for places in self._places)

    def in_words(self, candidate: Candidate) -> list[str]:
        rules = candidate.rules
        return [rules.in_words(key) for key in self._changed_in(rules)]

    def columns(self, candidate: Candidate) -> dict[str, object]:
        """A column has one type, so beside a list a number is text too."""
        cells: dict[str, object] = {}
        for key, values in self.values.items():
            value = value_of(candidate.rules, key)
            has_lists = any(isinstance(one, tuple) for one in (*values, value_of(self.rules, key)))
            cells[key] = value_text(value) if has_lists else value
        return cells
