"""A strategy that adopts a list of habits.

Each habit *grades* the options. The last habit that applies keeps the options with its best grade, the one before it
picks among those, and so on. The strategy's own move stands if it is among what is left. Else any of those is taken.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

import msgspec

from simcards.sim.engine.features import KEYS, LEVELS, MOST_OPTIONS, ChoiceFeatures, end_choice, unfilled_choice
from simcards.sim.engine.game import GameType, Rules
from simcards.sim.engine.sampler import FOLLOW_PLAN
from simcards.sim.engine.state import Seat, State, mover
from simcards.sim.native.calls import FAILED, call_address
from simcards.sim.native.jit import kernel
from simcards.sim.native.streams import below
from simcards.sim.native.structs import I16, Ints, Row, Struct, at_address, blank_like, copy, row, struct
from simcards.sim.running.loop import for_each_machine
from simcards.strategies.compiler import Built, built_from
from simcards.strategies.composed.wrapped import WrappedPlayer, Wrapper
from simcards.strategies.learning.journal import Journal, journal_at, write_down
from simcards.strategies.learning.player import features_of
from simcards.strategies.player import Entrant

MOST_HABITS = 64
_NO_OPTION = -1
Key = Annotated[int, msgspec.Meta(ge=0, lt=KEYS)]
Liking = Literal["with", "without", "most", "fewest"]
_LIKINGS: tuple[Liking, ...] = ("with", "without", "most", "fewest")
_WITH, _WITHOUT, _MOST, _FEWEST = range(4)


class FeatureTest(msgspec.Struct, frozen=True, array_like=True):
    """Grades by the feature that has a key from `low` to `high`: by whether there is one, or by its level."""

    liking: Liking
    low: Key
    high: Key


ALWAYS = FeatureTest("without", 1, 0)


class LearntHabit(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    words: str
    asked: Key  # that of a kind of choice
    condition: FeatureTest  # of the position
    preference: FeatureTest  # of an option


@struct
class _CompiledTest(Struct):
    liking: int
    low_key: int
    high_key: int


@struct
class _CompiledHabit(Struct):
    asked_key: int
    condition: _CompiledTest
    preference: _CompiledTest


@struct
class _CompiledHabits(Struct):
    habits_used: int
    foreseen_questions: int
    habits: Row[_CompiledHabit] = row(_CompiledHabit, MOST_HABITS)


@struct
class _Grades(Struct):
    of_option: Ints = row(I16, MOST_OPTIONS)  # -1 once it is out


_habits_at = at_address(_CompiledHabits)


@kernel
def _grade(test: _CompiledTest, choice: ChoiceFeatures, start: int, stop: int) -> int:
    level = -1
    for index in range(start, stop):
        if test.low_key <= choice.keys[index] <= test.high_key:
            level = choice.keys[index] % LEVELS
    if test.liking == _WITH or test.liking == _WITHOUT:
        return int((level >= 0) == (test.liking == _WITH))
    if level < 0:
        return 0
    return 1 + level if test.liking == _MOST else LEVELS - level


@kernel
def _narrow(grades: _Grades, habit: _CompiledHabit, choice: ChoiceFeatures) -> None:
    best = 0
    for option in range(choice.options):
        if grades.of_option[option] >= 0:
            grades.of_option[option] = _grade(
                habit.preference, choice, choice.starts[option], choice.starts[option + 1]
            )
            best = max(best, grades.of_option[option])
    for option in range(choice.options):
        if grades.of_option[option] < best:
            grades.of_option[option] = -1


@kernel
def _place_of(choice: ChoiceFeatures, option: int) -> int:
    for place in range(choice.options):
        if choice.option[place] == option:
            return place
    return _NO_OPTION


@kernel
def _by_habit(usual: int, choice: ChoiceFeatures, me: Seat) -> int:
    adopted, grades = _habits_at(me.wrapper_notes), _Grades()
    for place in range(adopted.habits_used - 1, -1, -1):
        habit = adopted.habits[place]
        if choice.keys[0] == habit.asked_key and _grade(habit.condition, choice, 0, choice.starts[0]):
            _narrow(grades, habit, choice)
    if grades.of_option[usual] >= 0:
        return usual
    picked, fitting = usual, 0
    for option in range(choice.options):
        if grades.of_option[option] >= 0:
            fitting += 1
            picked = picked if below(me.stream, fitting) else option
    return picked


@for_each_machine
def _built(game: GameType) -> Built:
    features = features_of(game)
    is_open, describe, move_for = features.is_open, features.describe, features.move_for
    option_taken = features.option_taken

    def decide_by_habit(state: State) -> int:
        me, choice = mover(state), unfilled_choice()
        if not is_open(state):
            return call_address(me.wrapped, state)
        choice.foreseen = _habits_at(me.wrapper_notes).foreseen_questions
        describe(state, choice)
        end_choice(choice)
        plan = blank_like(me.plan)
        copy(plan, me.plan)
        move = call_address(me.wrapped, state)
        usual = _NO_OPTION if move == FAILED else _place_of(choice, option_taken(state, choice, move))
        if usual == _NO_OPTION or choice.options < 2:
            return move
        if me.journal:
            write_down(journal_at(me.journal), state, choice, usual)
        instead = _by_habit(usual, choice, me)
        if instead == usual:
            return move
        copy(me.plan, plan)
        move = move_for(state, choice.option[instead])
        return call_address(me.wrapped, state) if move == FOLLOW_PLAN else move

    owner = f"habit.{game.machine_name}"
    return built_from(decide_by_habit, owner)


_ADOPTING = Wrapper(_built, "it failed in a position to which a habit had led. Try it against `random` to see why.")


@dataclass(frozen=True, kw_only=True)
class Adopter(WrappedPlayer):
    habits: tuple[LearntHabit, ...]
    foreseen: int

    @property
    def cost(self) -> float:
        return self.player.cost + features_of(self.definition.game).COST

    def take(self, seat: Seat, rules: Rules) -> None:
        super().take(seat, rules)
        seat.foresees |= bool(self.foreseen)


def _compiled_test(test: FeatureTest) -> _CompiledTest:
    return _CompiledTest(_LIKINGS.index(test.liking), test.low, test.high)


def adopting(player: Entrant, habits: Sequence[LearntHabit], foreseen: int, journal: Journal | None = None) -> Adopter:
    """`foreseen` is as in `ChoiceFeatures`. The `journal` gets the player's own choices."""
    if isinstance(player, Adopter):
        return adopting(player.player, [*player.habits, *habits][-MOST_HABITS:], foreseen | player.foreseen, journal)
    notes = _CompiledHabits(len(habits), foreseen)
    for place, habit in enumerate(habits):
        notes.habits[place] = _CompiledHabit(habit.asked, *map(_compiled_test, (habit.condition, habit.preference)))
    code = f"{player.code} with {habits} {foreseen}"
    return Adopter(
        player.strategy,
        code,
        player.source,
        player=player,
        wrapper=_ADOPTING,
        notes=notes,
        journal=journal,
        habits=tuple(habits),
        foreseen=foreseen,
    )
