"""Playing planned moves out on imagined deals, in compiled code."""

from collections.abc import Callable, Sequence

import numpy as np

from simcards.analyses.advise.move_lines import ME, MoveLine, PlannedMove
from simcards.analyses.stats.estimates import Floats
from simcards.sim.engine.columns import WHOLE_WIN, WIN, WON
from simcards.sim.engine.game import GameType
from simcards.sim.engine.recording import HandRecord
from simcards.sim.engine.sampler import blank_hand
from simcards.sim.engine.state import Seating, State, is_legal, mover, seat_policy
from simcards.sim.native.jit import compile_for, entry, kernel, named
from simcards.sim.native.streams import Stream, derive, next_word
from simcards.sim.native.structs import blank_like
from simcards.sim.running.batch import GROUPS, Numbers
from simcards.sim.running.lineup import Lineup
from simcards.sim.running.loop import for_each_machine, stepping
from simcards.sim.running.special_kernels import best_for_rollouts
from simcards.strategies.search.rollouts import sampler_of

_TURNS, _PHASE, _MOVE = range(3)
_NEVER = PlannedMove(turns=-1, phase=0, move=0)  # follows the last step of each plan


@kernel
def _is_due(state: State, plans: Numbers, plan: int, place: int) -> bool:
    """Whether the hand has gone as the plan foresaw, up to this step."""
    position = state.position
    in_time = position.turns == plans[plan, place, _TURNS] and position.phase == plans[plan, place, _PHASE]
    return bool(position.turn == ME and in_time and is_legal(position.legal, plans[plan, place, _MOVE]))


@for_each_machine
def judging_kernel(game: GameType) -> Callable[[State, int, int, int, Numbers, Floats], int]:
    """An entry that adds each plan's wins and stalls to `sums[:, deal % GROUPS, plan]`. It returns the turns."""
    begin, imagine, begin_trial = sampler_of(game).begin, sampler_of(game).imagine, sampler_of(game).begin_trial
    apply, step, record = game.engine.machine.apply, stepping(game), game.engine.machine.record

    def judge_plans(state: State, seed: int, first: int, stop: int, plans: Numbers, sums: Floats) -> int:
        world = blank_hand(state, blank_like(state), blank_like(state.beliefs))
        trial = blank_hand(state, blank_like(state), blank_like(state.beliefs))
        seat_policy(trial, Seating(), mover(state))
        begin(state, world)
        stream = Stream()
        rows = HandRecord()
        turns = 0
        for deal in range(first, stop):
            stream.counter = derive(derive(1, seed), deal)
            imagine(state, world, stream)
            key = next_word(stream)
            for plan in range(len(plans)):
                begin_trial(state, world, trial, key)
                place = 0
                while trial.position.legal:
                    if _is_due(trial, plans, plan, place):
                        apply(trial, plans[plan, place, _MOVE])
                        place += 1
                    elif not step(trial):
                        raise RuntimeError("the policy failed in a rollout")
                record(trial, rows)
                sums[0, deal % GROUPS, plan] += rows.seats[WIN][ME] / WHOLE_WIN
                sums[1, deal % GROUPS, plan] += trial.position.outcome != WON
                turns += trial.position.turns - state.position.turns
        return turns

    return entry(named(judge_plans, game.machine_name))


def line_sums(state: State, lineup: Lineup, move_lines: Sequence[MoveLine], deals: range) -> Floats:
    """Wins and stalls, by group of deals and line. All get the same deals and luck; seat 0's player does the rest."""
    length = 1 + max(len(line.steps) for line in move_lines)
    padded = [[*line.steps, *[_NEVER] * (length - len(line.steps))] for line in move_lines]
    sums = np.zeros((2, GROUPS, len(move_lines)))
    mover(state).use_as_policy()
    arguments = (state, lineup.seed, deals.start, deals.stop, np.array(padded, np.int64), sums)
    general = judging_kernel(lineup.game)
    compile_for(general, *arguments)
    best_for_rollouts(general, arguments, lineup, len(deals) * len(move_lines))(*arguments)
    return sums
