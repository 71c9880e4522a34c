"""Playing an option out on an imagined deal, with one strategy, the policy, in every seat."""

import functools

from simcards.sim.engine.columns import WHOLE_WIN, WIN
from simcards.sim.engine.recording import Record
from simcards.sim.engine.sampling import FOLLOW_PLAN
from simcards.sim.engine.state import SEATS_ROW, Seat, State, seed_position, seed_seats
from simcards.sim.native.bits import each
from simcards.sim.native.jit import Bundle, kernel, named, outlined
from simcards.sim.native.streams import Stream
from simcards.sim.native.structs import Row, Struct, copy, share_read_only, struct
from simcards.sim.running.loop import FAILED, hand_loop
from simcards.strategies.definition import Strategy


@struct
class Seating(Struct):
    seats: Row[Seat] = SEATS_ROW


@kernel
def stand_in(state: State, blank: State, beliefs: Struct) -> State:
    """Make a blank state fit to hold copies of `state`. The caller's stack provides it, and its `beliefs`."""
    share_read_only(blank, state)
    blank.beliefs = beliefs
    blank.tracking = True
    return blank


@kernel
def copy_hand(target: State, source: State) -> None:
    share_read_only(target, source)  # the rules in force can change in the course of a hand
    copy(target.position, source.position)
    copy(target.beliefs, source.beliefs)


@functools.cache
def rollout_kernels(policy: Strategy) -> Bundle:
    """The three kernels below."""
    game = policy._definition.game
    engine = game.engine
    assert engine.sampler  # a game with a policy has choices
    redeal, first_move = engine.sampler.redeal, engine.sampler.first_move
    parameters = (*map(float, policy.parameters.values()), 0.0)  # Numba cannot index an empty tuple

    def never_pause(state: State, notes: None) -> bool:
        return True

    apply, loop = engine.machine.apply, hand_loop(game, never_pause)

    def seat_policy(trial: State, seating: Seating, address: int) -> None:
        trial.seats = seating.seats
        for seat in each(trial.rules.everyone):
            trial.seats[seat].address = address
            for place in range(len(parameters)):
                trial.seats[seat].parameters[place] = parameters[place]

    def imagine(state: State, world: State, stream: Stream) -> None:
        """Make `world` a hand that the seat to move cannot tell from the true one."""
        copy_hand(world, state)
        redeal(world, stream)

    def roll_out(world: State, trial: State, option: int, key: int) -> float:
        """The share of the win that `option` gets. The same `key` gives every option the same luck."""
        copy_hand(trial, world)
        seed_position(trial.position, key)
        seed_seats(trial, key)
        move = first_move(trial, option)
        if move != FOLLOW_PLAN:
            apply(trial, move)
        if loop.play_on(trial, None) == FAILED:
            raise RuntimeError("the policy failed in a rollout")
        rows = Record()
        loop.record(trial, rows)
        return rows.seats[WIN][world.position.turn] / WHOLE_WIN

    owner = f"rollouts.{game.name}.{policy}"
    return Bundle(
        owner,
        seat_policy=outlined(named(seat_policy, owner)),
        imagine=outlined(named(imagine, owner)),
        roll_out=outlined(named(roll_out, owner)),
    )
