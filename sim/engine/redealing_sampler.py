"""The `Sampler` of a machine that can deal the hidden cards anew in any position, and play on from there."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from simcards.sim.engine.columns import WHOLE_WIN, WIN
from simcards.sim.engine.protocols import Machine
from simcards.sim.engine.recording import HandRecord
from simcards.sim.engine.sampler import FOLLOW_PLAN, Sampler
from simcards.sim.engine.state import START_OF_TURN, State, forget_all, seed_position, seed_seats
from simcards.sim.engine.stepping import stepper
from simcards.sim.native.jit import kernel, named, outlined
from simcards.sim.native.streams import Stream
from simcards.sim.native.structs import share_read_only

GameState = TypeVar("GameState", bound=State)
Taken = TypeVar("Taken", bound=State, contravariant=True)


class Redealer(Protocol[Taken]):
    """A module of kernels. `Sampler` explains the last three."""

    def copy_cards(self, target: Taken, source: Taken) -> None:
        """The position and the beliefs, or as much of them as decides a move or the winner."""

    def redeal(self, world: Taken, stream: Stream) -> None:
        """Deal anew all that is hidden from the seat to move, without reading it. The state must keep beliefs."""

    def options(self, state: Taken) -> int: ...

    def option_of(self, state: Taken, move: int) -> int: ...

    def first_move(self, state: Taken, option: int) -> int: ...


@kernel
def _turn_number(state: State) -> int:
    """A turn is counted once its first move is made."""
    return state.position.turns + (state.position.phase == START_OF_TURN)


@kernel
def _can_always_begin(state: State, world: State) -> bool:
    return True


@kernel
def _no_effort(world: State) -> int:
    return 0


@kernel
def _a_whole_win(state: State) -> int:
    return WHOLE_WIN


def _hand_copier(redealer: Redealer[GameState], owner: str) -> Callable[[GameState, GameState], None]:
    copy_cards = redealer.copy_cards

    def copy_hand(target: GameState, source: GameState) -> None:
        share_read_only(target, source)  # the rules in force can change in mid-hand
        copy_cards(target, source)
        target.position.only_winner = True

    return kernel(named(copy_hand, owner))


def sampler_of(machine: Machine[GameState], redealer: Redealer[GameState], name: str) -> Sampler[GameState]:
    owner = f"sampler.{name}"
    copy_hand, redeal, first_move = _hand_copier(redealer, owner), redealer.redeal, redealer.first_move
    apply, step, record = machine.apply, stepper(machine, owner), machine.record

    def imagine(state: GameState, world: GameState, stream: Stream) -> bool:
        copy_hand(world, state)
        redeal(world, stream)
        return True

    def begin_trial(state: GameState, world: GameState, trial: GameState, key: int) -> None:
        copy_hand(trial, world)
        seed_position(trial.position, key)
        seed_seats(trial, key)
        forget_all(trial)

    def roll_out(state: GameState, world: GameState, trial: GameState, option: int, key: int) -> tuple[bool, int]:
        begin_trial(state, world, trial, key)
        move = first_move(trial, option)
        if move != FOLLOW_PLAN:
            apply(trial, move)
        while trial.position.legal:
            if not step(trial):
                raise RuntimeError("the policy failed in a rollout")
        rows = HandRecord()
        record(trial, rows)
        return True, rows.seats[WIN][world.position.turn]

    return Sampler(
        prepare=lambda state, seat: None,
        turn_number=_turn_number,
        options=redealer.options,
        option_of=redealer.option_of,
        first_move=first_move,
        begin=_can_always_begin,
        imagine=outlined(named(imagine, owner)),
        effort=_no_effort,
        begin_trial=kernel(named(begin_trial, owner)),
        roll_out=outlined(named(roll_out, owner)),
        at_stake=_a_whole_win,
        heeds_the_aim=False,
    )
