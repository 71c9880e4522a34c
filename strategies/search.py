"""`search`: deal the unseen cards, play each option out, and leave the policy's move only for a clear gain."""

import ctypes
import functools
import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simcards.sim.batch import stepping
from simcards.sim.columns import WHOLE_WIN, WIN
from simcards.sim.game import game_named
from simcards.sim.native.bits import each, lowest, several, size_of
from simcards.sim.native.jit import Parts, entry, kernel, named, outlined
from simcards.sim.native.streams import Stream, derive, next_word
from simcards.sim.native.structs import F64, Row, Struct, call_address, copy, copy_bytes, row, struct
from simcards.sim.state import Common, reseed
from simcards.strategies.definition import Definition, Strategy, built_in, choosing

_ROUNDS = 4  # after each, options that trail the best are dropped
_DROP, _SWITCH = 1.0, 1.0  # in standard errors


def search_player(policy: Strategy) -> Strategy:
    summary = f"Deals the unseen cards at random and plays each move out, with {policy} in every seat."
    definition = Definition("search", policy._definition.game, summary, {"rollouts": (1, 1_000_000, "think longer")})
    definition.add_parameter("rollouts", 1000)
    definition.policy = policy
    return built_in(Strategy(definition), by_default=False)


@struct
class Tally(Struct):
    """By option: its wins less those of the policy's option on the same deals."""

    gain: Row[float] = row(F64, 64)
    squares: Row[float] = row(F64, 64)


@kernel
def _error(tally: Tally, option: int, deals: int) -> float:
    """The standard error of an option's summed gain. The extra 1 keeps a few lucky deals from looking sure."""
    return math.sqrt(max(0.0, tally.squares[option] - tally.gain[option] ** 2 / deals) + 1.0)


@functools.cache
def _rollout_parts(game: str) -> Any:
    from simcards.strategies.catalogue import built_ins

    machine, choices = game_named(game).part("machine"), choosing(game)
    state_class, redeal, step = machine.State, game_named(game).part("sampling").redeal, stepping(machine)
    settings = (*map(float, built_ins(game)[game_named(game).reference or ""].parameters.values()), 0.0)
    start, stop = state_class.turn.offset, state_class.rules.offset
    shared = stop + ctypes.sizeof(type(state_class().rules))
    first_move, apply, record = choices.first_move, machine.apply, machine.record

    def hand_over(state: Common, copied: Common) -> None:
        """Make `copied` the same position, with the policy in every chair."""
        copy_bytes(copied, state, 0, shared)
        for seat in range(state.players):
            copied.chairs[seat].address = state.chairs[state.turn].policy
            for place in range(len(settings)):
                copied.chairs[seat].parameters[place] = settings[place]

    def imagine(state: Common, world: Common, stream: Stream) -> None:
        copy_bytes(world, state, start, stop)
        redeal(world, stream)

    def roll_out(world: Common, trial: Common, option: int, key: int) -> float:
        """The share of the win that `option` gets. The same `key` gives every option the same luck."""
        copy_bytes(trial, world, start, stop)
        reseed(trial, key)
        move = first_move(trial, option)
        if move >= 0:
            apply(trial, move)
        while trial.legal:
            if not step(trial):
                raise RuntimeError("the policy failed in a rollout")
        record(trial)
        return trial.seat_rows[WIN][world.turn] / WHOLE_WIN

    kernels = {function.__name__: outlined(named(function, game)) for function in (hand_over, imagine, roll_out)}
    return Parts(f"rollouts.{game}", State=state_class, **kernels)


def searcher(game: str) -> Callable[[Any], int]:
    parts, choices = _rollout_parts(game), choosing(game)

    def best_option(state: Common, trial: Common, options: int, usual: int) -> int:
        chair, world, tally = state.chairs[state.turn], parts.State(), Tally()
        parts.hand_over(state, world)
        deals, budget, rivals = 0, int(chair.parameters[0]), options & ~(1 << usual)
        for rounds_left in range(_ROUNDS, 0, -1):
            for _ in range(max(1, budget // (rounds_left * (size_of(rivals) + 1)))):
                if budget <= size_of(rivals):
                    break
                budget -= size_of(rivals) + 1
                deals += 1
                parts.imagine(state, world, chair.stream)
                key = next_word(chair.stream)
                usual_wins = parts.roll_out(world, trial, usual, key)
                for option in each(rivals):
                    gain = parts.roll_out(world, trial, option, key) - usual_wins
                    tally.gain[option] += gain
                    tally.squares[option] += gain * gain
            if not deals:
                return usual
            best = lowest(rivals)
            for option in each(rivals):
                best = option if tally.gain[option] > tally.gain[best] else best
            if rounds_left == 1 and tally.gain[best] > _SWITCH * _error(tally, best, deals):
                return best
            for option in each(rivals):
                if tally.gain[option] < max(0.0, tally.gain[best]) - _DROP * _error(tally, option, deals):
                    rivals ^= 1 << option
            if not rivals:
                break
        return usual

    best = outlined(named(best_option, game))

    def policy_move(state: Common, trial: Common) -> int:
        """Let the policy go on with this chair's plan and stream."""
        mine, its = state.chairs[state.turn], trial.chairs[state.turn]
        parts.hand_over(state, trial)
        move = call_address(its.address, trial)
        copy(mine.plan, its.plan)
        copy(mine.stream, its.stream)
        return move

    ask_policy = outlined(named(policy_move, game))

    def decide(state: Common) -> int:
        trial = parts.State()
        options, move = choices.options(state), ask_policy(state, trial)
        usual = choices.option_of(state, move)
        if not several(options):
            return move
        option = best(state, trial, options, usual)
        if option == usual:
            return move
        move = choices.first_move(state, option)
        return move if move >= 0 else ask_policy(state, trial)

    return kernel(named(decide, f"search.{game}"))


@functools.cache
def judge(game: str) -> Callable[[Any, int, int, int, NDArray[np.float64]], int]:
    """An entry that plays every legal move out on the same deals, and adds its wins to `wins[deal % groups, move]`.

    It returns the turns played.
    """
    parts = _rollout_parts(game)

    def judge_moves(state: Common, seed: int, first: int, stop: int, wins: NDArray[np.float64]) -> int:
        world, trial, stream, turns = parts.State(), parts.State(), Stream(), 0
        parts.hand_over(state, world)
        parts.hand_over(state, trial)
        for deal in range(first, stop):
            stream.position = derive(derive(1, seed), deal)
            parts.imagine(state, world, stream)
            key = next_word(stream)
            for move in each(state.legal):
                wins[deal % len(wins), move] += parts.roll_out(world, trial, move, key)
                turns += trial.turns - state.turns
        return turns

    return entry(named(judge_moves, game))
