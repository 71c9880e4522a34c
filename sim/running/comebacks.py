"""The course of hands: who leads part of the way through, and how large hands get."""

import functools
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from simcards.sim.engine.columns import CAPPED, CARDS_LEFT, WIN
from simcards.sim.engine.game import Game
from simcards.sim.engine.recording import Record
from simcards.sim.engine.state import State, begin_hand
from simcards.sim.native.bits import each, has
from simcards.sim.native.jit import Bundle, entry, kernel, named
from simcards.sim.running.batch import Block, Numbers, Stopped, explaining_effects, stepping
from simcards.sim.running.lineup import Lineup

QUARTERS = (1, 2, 3)
# The lines of a course. The last two begin a run with one for each quarter.
ENDED, LARGEST, LEADER_WINS = range(3)
HAS_LEADER = LEADER_WINS + len(QUARTERS)
_LINES = HAS_LEADER + len(QUARTERS)
_OUT_OF_THE_RACE = 1 << 14


@dataclass(frozen=True)
class Standings:
    numbers: Numbers
    lines: Block  # [line, hand]; wins are in the parts of WHOLE_WIN, and a capped hand is all 0


@kernel
def _sum_up(state: State, rows: Record, standings: Block, line: Block) -> None:
    for place, quarter in enumerate(QUARTERS):
        standing = standings[state.position.turns * quarter // 4]
        best, leader, tied = _OUT_OF_THE_RACE + 1, 0, 0
        for seat in each(state.rules.everyone):
            if standing[seat] < best:
                best, leader, tied = standing[seat], seat, 0
            tied += standing[seat] == best
        if tied == 1:
            line[HAS_LEADER + place] = 1
            line[LEADER_WINS + place] = rows.seats[WIN][leader]


@functools.cache
def _following_kernel(game: Game) -> Callable[[State, int, Numbers, Block, Block, Numbers], int]:
    engine = game.engine
    machine = Bundle(
        f"following.{game.name}",
        deal=engine.machine.deal,
        step=stepping(game),
        record=engine.machine.record,
        standing=engine.standing,
    )

    def follow_hands(state: State, seed: int, numbers: Numbers, standings: Block, lines: Block, stop: Numbers) -> int:
        """Returns how many it finished. `standings` is room for each seat's after each turn."""
        position, rows = state.position, Record()
        for index in range(len(numbers)):
            begin_hand(state, seed, numbers[index])
            machine.deal(state)
            largest = 0
            while True:
                for seat in each(state.rules.everyone):
                    is_racing = not has(position.knocked_out, seat)
                    standings[position.turns, seat] = machine.standing(state, seat) if is_racing else _OUT_OF_THE_RACE
                if not position.legal:
                    break
                for seat in each(state.rules.everyone):
                    largest = max(largest, position.size[seat])
                if stop[0] or not machine.step(state):
                    return index
            if position.outcome != CAPPED:
                machine.record(state, rows)
                for seat in each(state.rules.everyone):
                    largest = max(largest, rows.seats[CARDS_LEFT][seat])
                lines[index, ENDED] = 1
                lines[index, LARGEST] = largest
                _sum_up(state, rows, standings, lines[index])
        return len(numbers)

    return entry(named(follow_hands, game.name))


def follow(lineup: Lineup, hands: range, stop: Numbers | None = None) -> Standings:
    numbers = np.arange(hands.start, hands.stop, dtype=np.int64)
    stop = np.zeros(1, np.int64) if stop is None else stop
    state = lineup.new_state()
    standings = np.empty((state.rules.max_turns + 1, lineup.rules.players), np.int32)
    lines = np.zeros((len(numbers), _LINES), np.int32)
    with explaining_effects(lineup, numbers):
        finished = _following_kernel(lineup.game)(state, lineup.seed, numbers, standings, lines, stop)
    if stop[0]:
        raise Stopped
    if finished < len(numbers):
        raise lineup.failure(state.position.turn, int(numbers[finished]))
    return Standings(numbers, lines.T)
