"""`search`: deal the unseen cards, play each option out, and leave the policy's move only for a clear gain."""

import math
from collections.abc import Callable

from simcards.sim.engine.game import GameType
from simcards.sim.engine.sampling import FOLLOW_PLAN
from simcards.sim.engine.state import MOVE_BITS, Seating, State, mover, seat_policy
from simcards.sim.native.bits import each, excluding, lowest, several, size_of
from simcards.sim.native.calls import call_address
from simcards.sim.native.jit import Bundle, kernel, named, outlined
from simcards.sim.native.streams import next_word
from simcards.sim.native.structs import F64, Row, Struct, blank_like, copy, row, struct
from simcards.strategies.search.rollouts import rollout_kernels, stand_in

_ROUNDS = 4  # after each, options that trail the best are dropped
_DROP, _SWITCH = 1.0, 1.0  # in standard errors


@struct
class OptionGains(Struct):
    """By option: its wins less those of the policy's option on the same deals."""

    deals: int
    gain: Row[float] = row(F64, 1 << MOVE_BITS)
    squares: Row[float] = row(F64, 1 << MOVE_BITS)


@kernel
def error_of_sum(total: float, squares: float, deals: int) -> float:
    """The standard error of summed gains. The extra 1 keeps a few lucky deals from looking sure."""
    spread = squares - total**2 / deals
    return math.sqrt(max(0.0, spread) + 1.0)


@kernel
def _error(tally: OptionGains, option: int) -> float:
    return error_of_sum(tally.gain[option], tally.squares[option], tally.deals)


@kernel
def _leader(tally: OptionGains, rivals: int) -> int:
    best = lowest(rivals)
    for option in each(rivals):
        if tally.gain[option] > tally.gain[best]:
            best = option
    return best


@kernel
def _still_hopeful(tally: OptionGains, rivals: int) -> int:
    to_beat = max(0.0, tally.gain[_leader(tally, rivals)])
    for option in each(rivals):
        if tally.gain[option] < to_beat - _DROP * _error(tally, option):
            rivals = excluding(rivals, option)
    return rivals


def _policy_mover(rollouts: Bundle) -> Callable[[State, State], int]:
    def policy_move(state: State, trial: State) -> int:
        """What the policy would do, going on with this seat's plan, stream and memory."""
        rollouts.copy_hand(trial, state)
        mine, its = mover(state), mover(trial)
        copy(its.plan, mine.plan)
        copy(its.stream, mine.stream)
        copy(its.memory, mine.memory)
        move = call_address(its.address, trial)
        copy(mine.memory, its.memory)
        copy(mine.plan, its.plan)
        copy(mine.stream, its.stream)
        return move

    return outlined(named(policy_move, rollouts.__name__))


def _option_finder(rollouts: Bundle) -> Callable[[State, State, int, int], int]:
    def try_deal(state: State, world: State, trial: State, usual: int, rivals: int, tally: OptionGains) -> None:
        stream = mover(state).stream
        rollouts.imagine(state, world, stream)
        key = next_word(stream)
        usual_wins = rollouts.roll_out(world, trial, usual, key)
        tally.deals += 1
        for option in each(rivals):
            gain = rollouts.roll_out(world, trial, option, key) - usual_wins
            tally.gain[option] += gain
            tally.squares[option] += gain * gain

    def best_option(state: State, trial: State, options: int, usual: int) -> int:
        """`usual` is the policy's option, and the others are its rivals."""
        world = stand_in(state, blank_like(state), blank_like(state.beliefs))
        tally = OptionGains()
        budget = mover(state).rollouts
        rivals = excluding(options, usual)
        for rounds_left in range(_ROUNDS, 0, -1):
            rollouts_a_deal = size_of(rivals) + 1
            for _ in range(max(1, budget // (rounds_left * rollouts_a_deal))):
                if budget < rollouts_a_deal:
                    break
                budget -= rollouts_a_deal
                try_deal(state, world, trial, usual, rivals, tally)
            if not tally.deals:
                break
            best = _leader(tally, rivals)
            if rounds_left == 1 and tally.gain[best] > _SWITCH * _error(tally, best):
                return best
            rivals = _still_hopeful(tally, rivals)
            if not rivals:
                break
        return usual

    kernel(named(try_deal, rollouts.__name__))
    return outlined(named(best_option, rollouts.__name__))


def searcher(game: GameType) -> Callable[[State], int]:
    """A kernel that chooses the move of the seat whose turn it is."""
    sampler = game.engine.sampler
    assert sampler  # a game with a policy has choices
    options_in, option_of, first_move = sampler.options, sampler.option_of, sampler.first_move
    rollouts = rollout_kernels(game)
    policy_move, best_option = _policy_mover(rollouts), _option_finder(rollouts)

    def decide(state: State) -> int:
        trial = stand_in(state, blank_like(state), blank_like(state.beliefs))
        seat_policy(trial, Seating(), mover(state), mover(state).rollout_policy)
        options = options_in(state)
        move = policy_move(state, trial)
        if not several(options):
            return move
        usual = option_of(state, move)
        option = best_option(state, trial, options, usual)
        if option == usual:
            return move
        move = first_move(state, option)
        return policy_move(state, trial) if move == FOLLOW_PLAN else move

    return kernel(named(decide, rollouts.__name__))
