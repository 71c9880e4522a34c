"""How `search` chooses in a game of the kit.

Each round plays every option that is left on the same imagined hands, and then drops the worse half.
"""

from simcards.sim.engine.state import mover
from simcards.sim.kit.table.asking import as_move
from simcards.sim.kit.table.imagining import Attempt, begin_imagining, imagine, roll_out
from simcards.sim.kit.table.policy_rollouts import roll_out_under_policy
from simcards.sim.kit.table.state import CARD_ROOM, OPTION, KitState
from simcards.sim.native.bits import each, excluding, lowest, several, size_of
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.native.streams import Stream, fraction, next_word, pick
from simcards.sim.native.structs import F64, Row, Struct, row, struct, unfilled_maker

_MOST_REDEALS = 20  # for one imagined hand in which the game holds up
_RUNS_A_ROLLOUT = 20  # fitting a hand to the clues is paid for in rollouts, at this rate


@struct
class _Sums(Struct):
    of: Row[float] = row(F64, CARD_ROOM)


_unfilled_sums = unfilled_maker(_Sums)


@kernel
def _rounds_for(options: int) -> int:
    rounds = 0
    while options > 1:
        options = (options + 1) // 2
        rounds += 1
    return rounds


@kernel
def _better_half(sums: _Sums, options: int) -> int:
    for _ in range(size_of(options) // 2):
        worst = lowest(options)
        for option in each(options):
            if sums.of[option] < sums.of[worst]:
                worst = option
        options = excluding(options, worst)
    return options


@outlined
def _reward_of(state: KitState, world: KitState, option: int, key: int) -> tuple[bool, int]:
    if mover(state).rollout_policy:
        return roll_out_under_policy(state, world, option, key)
    return roll_out(state, world, option, key)


@kernel
def _play_each_out(state: KitState, world: KitState, options: int, rewards: _Sums, key: int) -> bool:
    """False if the game broke, as it may in a hand that could not truly arise."""
    for option in each(options):
        has_held, reward = _reward_of(state, world, option, key)
        if not has_held:
            return False
        rewards.of[option] = reward
    return True


@outlined
def _try_a_hand(state: KitState, world: KitState, attempt: Attempt, options: int, sums: _Sums, stream: Stream) -> bool:
    """Add what each option gets in one imagined hand. False if none was found."""
    rewards = _unfilled_sums()
    for _ in range(_MOST_REDEALS):
        if not imagine(state, world, attempt, stream):
            break
        if _play_each_out(state, world, options, rewards, next_word(stream)):
            for option in each(options):
                sums.of[option] += rewards.of[option]
            return True
    return False


@outlined
def _best_option(state: KitState) -> int:
    world, attempt, sums, stream = KitState(), Attempt(), _Sums(), Stream()
    stream.counter = next_word(mover(state).stream)
    options = state.question.options
    if not begin_imagining(state, attempt):
        return pick(stream, options)
    budget = mover(state).rollouts
    for option in each(options):
        sums.of[option] = fraction(stream)  # it breaks ties, since rewards are whole numbers
    while several(options):
        left = size_of(options)
        for_later_rounds = budget - max(left, budget // _rounds_for(left))
        while budget - left >= for_later_rounds:
            budget -= left
            if not _try_a_hand(state, world, attempt, options, sums, stream):
                break
            if attempt.heeds_clues:
                budget -= attempt.runs // _RUNS_A_ROLLOUT
        options = _better_half(sums, options)
    return lowest(options)


@kernel
def decide(state: KitState) -> int:
    options = state.question.options
    return as_move(OPTION, _best_option(state) if several(options) else lowest(options))
