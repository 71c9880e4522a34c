"""The kit's `Sampler`: imagined hands, played out by chance or with a strategy in every seat."""

from collections.abc import Callable

from simcards.sim.engine.columns import WHOLE_WIN
from simcards.sim.engine.sampler import Sampler
from simcards.sim.engine.state import forget_all, mover, seed_seats
from simcards.sim.kit.table import imagining
from simcards.sim.kit.table.asking import option_of
from simcards.sim.kit.table.features import move_for
from simcards.sim.kit.table.result import FOR_POINTS
from simcards.sim.kit.table.retracing import stand_ins
from simcards.sim.kit.table.state import KitState
from simcards.sim.native.bits import each, has
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.native.structs import clear, copier_up_to, copy

_RUNS_A_ROLLOUT = 20  # fitting a hand to the clues is paid for in rollouts, at this rate
_POLICY_COST = 4.0  # a policy needs beliefs and its turn to be asked, where chance does not
_copy_all_but_the_ways = copier_up_to("ways")


@kernel
def _turn_number(state: KitState) -> int:
    return state.position.step


@kernel
def _options(state: KitState) -> int:
    return state.question.options


@kernel
def _effort(world: KitState) -> int:
    return world.attempt.runs // _RUNS_A_ROLLOUT if world.attempt.heeds_clues else 0


@kernel
def _imagine_beliefs(state: KitState, trial: KitState) -> None:
    """What the others truly know is hidden too. So each knows what it sees, and has the searching seat's guesses."""
    rules, layout, me = state.rules, state.position.layout, state.position.turn
    for seat in each(rules.everyone):
        in_sight = layout.face_up
        for place in range(rules.places):
            if has(rules.place_seers[place], seat):
                in_sight |= layout.cards[place]
            known_there = layout.cards[place] & state.beliefs.known[me]
            guesses = state.beliefs.may_hold[me][place]
            trial.beliefs.may_hold[seat][place] = rules.all_cards if known_there and seat != me else guesses
        trial.beliefs.known[seat] = state.beliefs.known[me] if seat == me else stand_ins(trial.stands_for, in_sight)


@outlined
def _begin_trial(state: KitState, world: KitState, trial: KitState, key: int) -> None:
    seats, beliefs = trial.seats, trial.beliefs
    _copy_all_but_the_ways(trial, world)
    trial.seats = seats
    trial.beliefs = beliefs
    trial.tracking = True
    clear(beliefs)
    _imagine_beliefs(state, trial)
    copy(beliefs.heard, state.beliefs.heard)
    seed_seats(trial, key)
    forget_all(trial)


@kernel
def _roll_out(state: KitState, world: KitState, trial: KitState, option: int, key: int) -> tuple[bool, int]:
    """Chance needs neither seats nor beliefs, so it plays in the world itself."""
    if mover(state).policy_is_random:
        return imagining.play_out(state, world, option, key)
    _begin_trial(state, world, trial, key)
    return imagining.play_out(state, trial, option, key)


@kernel
def _at_stake(state: KitState) -> int:
    return state.rules.units_a_point if state.rules.aim == FOR_POINTS else WHOLE_WIN


def sampler(keep_trail: Callable[[KitState, int], None]) -> Sampler[KitState]:
    return Sampler(
        prepare=keep_trail,
        turn_number=_turn_number,
        options=_options,
        option_of=option_of,
        first_move=move_for,
        begin=imagining.begin_imagining,
        imagine=imagining.imagine,
        effort=_effort,
        begin_trial=_begin_trial,
        roll_out=_roll_out,
        at_stake=_at_stake,
        heeds_the_aim=True,
        policy_cost=_POLICY_COST,
    )
