"""A choice as a learnt player meets it: some features of the position, and some of each option.

A *feature* is a *trait* at a *level*, such as "the next player's cards: 2". Where a trait is told of several things,
such as each zone, it has a *subject* too. The three make one number, the feature's *key*. Learnt players are stored
with their keys, so a released trait never changes. A new version may add traits, which older players pass over.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple, TypeAlias

from simcards.sim.native.jit import kernel
from simcards.sim.native.structs import I32, Ints, Struct, row, struct, unfilled_maker
from simcards.sim.support.words import tally

# Neither stride is a power of two, or the features of a choice would crowd each other out of the processor's cache.
LEVELS, TRAITS, SUBJECTS = 160, 65, 128
KEYS = LEVELS * TRAITS * SUBJECTS
MOST_OPTIONS = 1024
_QUESTION_BITS = 62
ALL_QUESTIONS = (1 << _QUESTION_BITS) - 1
MOST_KEYS = 32_000  # in one choice; any more are left out


@struct
class ChoiceFeatures(Struct):
    """The keys of the position come first, and the very first tells the kind of choice."""

    options: int
    keys_used: int
    foreseen: int  # the set of questions, by `question_bit`, whose options are to be told with what they do at once
    # These only guide a training.
    cards_to_shed: int  # where one wins by that
    points: int  # so far, where higher is better
    foresight_tells: bool  # whether the options differed in what they do at once
    effort: int  # what finding that out has cost, in cards moved
    option: Ints = row(I32, MOST_OPTIONS)  # as the game numbers each
    starts: Ints = row(I32, MOST_OPTIONS + 1)  # of each option's keys, and the end of the last one's
    keys: Ints = row(I32, MOST_KEYS)


unfilled_choice = unfilled_maker(ChoiceFeatures)


@kernel
def key_of(trait: int, subject: int, level: int) -> int:
    return (subject * TRAITS + trait) * LEVELS + level


@kernel
def note(choice: ChoiceFeatures, trait: IntEnum, subject: int, level: int) -> None:
    if choice.keys_used < MOST_KEYS:
        choice.keys[choice.keys_used] = key_of(trait.value, subject, level)
        choice.keys_used += 1


@kernel
def note_count(choice: ChoiceFeatures, trait: IntEnum, subject: int, count: int, most: int) -> None:
    """Higher counts are all told as `most`."""
    note(choice, trait, subject, max(0, min(int(count), most)))


@kernel
def note_if_any(choice: ChoiceFeatures, trait: IntEnum, subject: int, count: int, most: int) -> None:
    """For a flag, or a count that is mostly 0. It takes no branch that chance decides."""
    level = min(int(count), most)  # before 0.66, Numba has no `min` of a bool and a number
    if choice.keys_used < MOST_KEYS:
        choice.keys[choice.keys_used] = key_of(trait.value, subject, level)
        choice.keys_used += count > 0


@kernel
def begin_choice(choice: ChoiceFeatures, trait: IntEnum, subject: int, level: int) -> None:
    choice.options = choice.keys_used = choice.cards_to_shed = choice.points = choice.effort = 0
    choice.foresight_tells = False
    note(choice, trait, subject, level)


@kernel
def begin_option(choice: ChoiceFeatures, option: int) -> None:
    choice.option[choice.options] = option
    choice.starts[choice.options] = choice.keys_used
    choice.options += 1


@kernel
def end_choice(choice: ChoiceFeatures) -> None:
    choice.starts[choice.options] = choice.keys_used


@kernel
def question_bit(choice: ChoiceFeatures) -> int:
    return 1 << choice.keys[0] % LEVELS % _QUESTION_BITS


@kernel
def sum_of_keys(choice: ChoiceFeatures, start: int) -> int:
    total = 0
    for index in range(start, choice.keys_used):
        total += choice.keys[index]
    return total


class Feature(NamedTuple):
    trait: int
    subject: int
    level: int

    @classmethod
    def of(cls, key: int) -> "Feature":
        rest, level = divmod(key, LEVELS)
        subject, trait = divmod(rest, TRAITS)
        return cls(trait, subject, level)


# How a habit tells a trait. One of the position is a clause, and one of an option names what is chosen.


@dataclass(frozen=True)
class Counted:
    words: str  # with {} for `at least 3 cards`
    noun: str = "card"
    least_at: Callable[[int], int] = int  # the smallest count that has a level

    def told(self, level: int, holds: bool) -> str:
        """That the level is reached, or that it is not."""
        least = self.least_at(level)
        if not self.noun:
            return self.words.format(f"{least} or more" if holds else f"{least - 1} or less")
        if holds:
            return self.words.format(f"at least {tally(least, self.noun)}")
        return self.words.format(f"at most {tally(least - 1, self.noun)}" if least > 1 else f"no {self.noun}")

    def extreme(self, is_most: bool) -> str:
        if not self.noun:
            return self.words.format("the highest number" if is_most else "the lowest number")
        return self.words.format(f"the {'most' if is_most else 'fewest'} {self.noun}s")


@dataclass(frozen=True)
class ByRank:
    names: Mapping[int, str]  # by level

    def told(self, level: int, holds: bool) -> str:
        return f"a card from the {self.names[level]} up" if holds else f"a card below the {self.names[level]}"

    def extreme(self, is_most: bool) -> str:
        return f"your {'highest' if is_most else 'lowest'} card"


@dataclass(frozen=True)
class FlagPhrase:
    words: str
    otherwise: str = ""

    def told(self, level: int, holds: bool) -> str:
        return self.words if holds else self.otherwise


@dataclass(frozen=True)
class Named:
    words: str  # with {} for the level's name
    names: Sequence[str] | Mapping[int, str]

    def told(self, level: int, holds: bool) -> str:
        return self.words.format(self.names[level]) if holds else ""


Phrase: TypeAlias = Counted | ByRank | FlagPhrase | Named
