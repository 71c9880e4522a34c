"""How `search` chooses in a game of the kit. Its moves are frozen: it is the reference player.

Each round plays every option that is left on the same imagined hands, and then drops the worse half.
"""

from simcards.sim.engine.state import mover
from simcards.sim.kit.table.asking import as_move
from simcards.sim.kit.table.imagining import imagine, roll_out
from simcards.sim.kit.table.policy_rollouts import rewards_under_policy
from simcards.sim.kit.table.state import CARD_ROOM, OPTION, KitState
from simcards.sim.native.bits import each, excluding, lowest, several, size_of
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.native.streams import Stream, below, next_word
from simcards.sim.native.structs import I64, Ints, Struct, row, struct

_LOTS = 1 << 16  # an option's sum is kept times this, plus a random part that breaks ties


@struct
class _Sums(Struct):
    of: Ints = row(I64, CARD_ROOM)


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
def _reward_of(state: KitState, world: KitState, option: int, key: int) -> int:
    if mover(state).rollout_policy:
        return rewards_under_policy(state, world, option, key)[0]
    return roll_out(state, world, option, key)


@outlined
def best_option(state: KitState) -> int:
    """All its chance comes from `state.search_key`."""
    world, sums, stream = KitState(), _Sums(), Stream()
    stream.counter = state.search_key
    options = state.question.options
    budget = mover(state).rollouts
    for option in each(options):
        sums.of[option] = below(stream, _LOTS)
    while several(options):
        left = size_of(options)
        for _ in range(max(1, budget // (_rounds_for(left) * left))):
            budget -= left
            if not imagine(state, world, stream):
                break
            key = next_word(stream)
            for option in each(options):
                sums.of[option] += _LOTS * _reward_of(state, world, option, key)
        options = _better_half(sums, options)
    return lowest(options)


@kernel
def decide(state: KitState) -> int:
    if not several(state.question.options):
        return as_move(OPTION, lowest(state.question.options))
    state.search_key = next_word(mover(state).stream)
    return as_move(OPTION, best_option(state))
