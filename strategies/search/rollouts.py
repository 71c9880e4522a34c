"""Playing an option out on an imagined deal, with one strategy, the policy, in every seat."""

from simcards.sim.engine.columns import WHOLE_WIN, WIN
from simcards.sim.engine.game import GameType
from simcards.sim.engine.recording import HandRecord
from simcards.sim.engine.sampling import FOLLOW_PLAN
from simcards.sim.engine.state import State, forget_all, seed_position, seed_seats
from simcards.sim.native.jit import Bundle, kernel, named, outlined
from simcards.sim.native.streams import Stream
from simcards.sim.native.structs import Struct, share_read_only
from simcards.sim.running.loop import FAILED, for_each_machine, hand_loop


@kernel
def stand_in(state: State, blank: State, beliefs: Struct) -> State:
    """Make a blank state fit to hold copies of `state`. The caller's stack provides it, and its `beliefs`."""
    share_read_only(blank, state)
    blank.beliefs = beliefs
    blank.tracking = True
    return blank


@for_each_machine
def rollout_kernels(game: GameType) -> Bundle:
    """The kernels below."""
    engine = game.engine
    assert engine.sampler  # a game with a policy has choices
    copy_cards, redeal, first_move = engine.sampler.copy_cards, engine.sampler.redeal, engine.sampler.first_move

    def never_pause(state: State, notes: None) -> bool:
        return True

    apply, loop = engine.machine.apply, hand_loop(game, never_pause)

    def copy_hand(target: State, source: State) -> None:
        share_read_only(target, source)  # the rules in force can change in the course of a hand
        copy_cards(target, source)
        target.position.only_winner = True

    def begin(world: State, trial: State, key: int) -> None:
        """The same `key` gives every trial the same luck."""
        copy_hand(trial, world)
        seed_position(trial.position, key)
        seed_seats(trial, key)
        forget_all(trial)

    def imagine(state: State, world: State, stream: Stream) -> None:
        """Make `world` a hand that the seat to move cannot tell from the true one."""
        copy_hand(world, state)
        redeal(world, stream)

    def roll_out(world: State, trial: State, option: int, key: int) -> float:
        """The share of the win that `option` gets."""
        begin(world, trial, key)
        move = first_move(trial, option)
        if move != FOLLOW_PLAN:
            apply(trial, move)
        if loop.play_on(trial, None) == FAILED:
            raise RuntimeError("the policy failed in a rollout")
        rows = HandRecord()
        loop.record(trial, rows)
        return rows.seats[WIN][world.position.turn] / WHOLE_WIN

    owner = f"rollouts.{game.name}"
    return Bundle(
        owner,
        copy_hand=kernel(named(copy_hand, owner)),
        begin=kernel(named(begin, owner)),
        imagine=outlined(named(imagine, owner)),
        roll_out=outlined(named(roll_out, owner)),
    )
