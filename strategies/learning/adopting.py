"""A strategy that adopts a habit: where its own move goes against the habit, it takes any option that fits."""

from typing import NamedTuple

from simcards.sim.engine.features import ChoiceFeatures, end_choice, unfilled_choice
from simcards.sim.engine.game import GameType
from simcards.sim.engine.sampler import FOLLOW_PLAN
from simcards.sim.engine.state import Seat, State, mover
from simcards.sim.native.calls import FAILED, call_address
from simcards.sim.native.jit import kernel
from simcards.sim.native.streams import below
from simcards.sim.native.structs import Struct, at_address, blank_like, copy, struct
from simcards.sim.running.loop import for_each_machine
from simcards.strategies.compiler import Built, built_from
from simcards.strategies.composed.wrapped import WrappedPlayer, Wrapper
from simcards.strategies.learning.journal import Journal, journal_at, write_down
from simcards.strategies.learning.player import features_of
from simcards.strategies.player import Entrant

_NO_OPTION = -1


class FeatureTest(NamedTuple):
    """Whether there is a feature with a key from `low` to `high`; or unless it `holds`, whether there is none."""

    low: int
    high: int
    holds: bool


ALWAYS = FeatureTest(1, 0, False)


class LearntHabit(NamedTuple):
    asked: int  # the key of a kind of choice
    condition: FeatureTest  # of the position
    preference: FeatureTest  # of an option


NO_HABIT = LearntHabit(-1, ALWAYS, ALWAYS)


@struct
class _CompiledTest(Struct):
    low_key: int
    high_key: int
    must_hold: bool


@struct
class _CompiledHabit(Struct):
    asked_key: int
    condition: _CompiledTest
    preference: _CompiledTest


_habit_at = at_address(_CompiledHabit)


@kernel
def _passes(test: _CompiledTest, choice: ChoiceFeatures, start: int, stop: int) -> bool:
    is_there = False
    for index in range(start, stop):
        is_there |= test.low_key <= choice.keys[index] <= test.high_key
    return is_there == test.must_hold


@kernel
def _is_preferred(habit: _CompiledHabit, choice: ChoiceFeatures, option: int) -> bool:
    return _passes(habit.preference, choice, choice.starts[option], choice.starts[option + 1])


@kernel
def _place_of(choice: ChoiceFeatures, option: int) -> int:
    for place in range(choice.options):
        if choice.option[place] == option:
            return place
    return _NO_OPTION


@kernel
def _instead_of(usual: int, choice: ChoiceFeatures, me: Seat) -> int:
    """The option that the habit asks for, unless the usual one will do or none would."""
    habit = _habit_at(me.wrapper_notes)
    applies = choice.keys[0] == habit.asked_key and _passes(habit.condition, choice, 0, choice.starts[0])
    if not applies or _is_preferred(habit, choice, usual):
        return _NO_OPTION
    picked, fitting = _NO_OPTION, 0
    for option in range(choice.options):
        if _is_preferred(habit, choice, option):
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
        instead = _instead_of(usual, choice, me)
        if instead == _NO_OPTION:
            return move
        copy(me.plan, plan)
        move = move_for(state, choice.option[instead])
        return call_address(me.wrapped, state) if move == FOLLOW_PLAN else move

    owner = f"habit.{game.machine_name}"
    return built_from(decide_by_habit, owner)


_ADOPTING = Wrapper(_built, "it failed in a position to which a habit had led. Try it against `random` to see why.")


def adopting(player: Entrant, habit: LearntHabit, journal: Journal | None = None) -> Entrant:
    """The `journal` gets the player's own choices."""
    compiled = _CompiledHabit(habit.asked)
    compiled.condition = _CompiledTest(*habit.condition)
    compiled.preference = _CompiledTest(*habit.preference)
    return WrappedPlayer.around(player, _ADOPTING, f"with {habit}", compiled, journal)
