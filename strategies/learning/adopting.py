"""A strategy that adopts a habit: where its own move goes against the habit, it takes any option that fits."""

import functools
from dataclasses import dataclass, replace
from typing import NamedTuple

from simcards.sim.engine.features import ChoiceFeatures, end_choice, unfilled_choice
from simcards.sim.engine.game import GameType, Rules
from simcards.sim.engine.sampling import FOLLOW_PLAN
from simcards.sim.engine.state import AT_RANDOM, Seat, State, mover
from simcards.sim.native.calls import FAILED, call_address
from simcards.sim.native.jit import kernel
from simcards.sim.native.streams import below
from simcards.sim.native.structs import Struct, at_address, blank_like, copy, struct
from simcards.sim.running.lineup import Lineup
from simcards.sim.running.loop import for_each_machine
from simcards.strategies.compiler import Built, built_from, code_name
from simcards.strategies.learning.journal import Journal, journal_at, write_down
from simcards.strategies.learning.player import features_of
from simcards.strategies.player import Entrant

_NO_OPTION = -1


class Test(NamedTuple):
    """Whether there is a feature with a key from `low` to `high`; or unless it `holds`, whether there is none."""

    low: int
    high: int
    holds: bool


ALWAYS = Test(1, 0, False)


class LearntHabit(NamedTuple):
    asked: int  # the key of a kind of choice
    condition: Test  # of the position
    preference: Test  # of an option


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
    habit = _habit_at(me.habit)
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
            return call_address(me.without_habit, state)
        describe(state, choice)
        end_choice(choice)
        plan = blank_like(me.plan)
        copy(plan, me.plan)
        move = call_address(me.without_habit, state)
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
        return call_address(me.without_habit, state) if move == FOLLOW_PLAN else move

    owner = f"habit.{code_name(game)}"
    return built_from(decide_by_habit, owner)


@dataclass(frozen=True, kw_only=True)
class Adopter(Entrant):
    """It has the strategy, and so the label and the identity, of the player who adopts the habit."""

    player: Entrant
    habit: LearntHabit
    journal: Journal | None = None  # for the player's own choices

    @classmethod
    def of_habit(cls, player: Entrant, habit: LearntHabit, journal: Journal | None = None) -> "Adopter":
        code = f"{player.code} with {habit}"
        return cls(player.strategy, code, player.source, player=player, habit=habit, journal=journal)

    @functools.cached_property
    def _compiled(self) -> _CompiledHabit:
        compiled = _CompiledHabit(self.habit.asked)
        compiled.condition = _CompiledTest(*self.habit.condition)
        compiled.preference = _CompiledTest(*self.habit.preference)
        return compiled

    def __getstate__(self) -> dict[str, object]:
        return vars(replace(self))

    @property
    def built(self) -> Built:
        return _built(self.definition.game)

    @property
    def cost(self) -> float:
        return self.player.cost + 1

    def machine_code(self, kind: type[State]) -> None:
        return None

    def take(self, seat: Seat, rules: Rules) -> None:
        self.player.take(seat, rules)
        seat.without_habit, seat.address = seat.address, self.built.address(rules.state_kind)
        seat.habit = self._compiled._address
        seat.journal = self.journal._address if self.journal else 0
        if seat.policy == AT_RANDOM:  # or the machine of the kit would choose for it
            seat.policy = 0

    def try_out(self, lineup: Lineup, numbers: range) -> None:
        self.player.try_out(lineup.all_playing(self.player), numbers)

    def explain_failure(self, lineup: Lineup, hand: int) -> str:
        return "it failed in a position to which a habit had led. Try it against `random` to see why."
