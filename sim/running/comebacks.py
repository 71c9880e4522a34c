"""Playing hands to see who leads part of the way through, and how large hands get."""

from collections.abc import Callable

import numpy as np

from simcards.sim.engine.columns import CAPPED, CARDS_LEFT, WIN
from simcards.sim.engine.game import GameType
from simcards.sim.engine.recording import HandRecord
from simcards.sim.engine.state import NOBODY, State
from simcards.sim.native.bits import each, has
from simcards.sim.native.jit import entry, kernel, named
from simcards.sim.running.batch import Block, Numbers, Stopped, explaining_effects
from simcards.sim.running.lineup import Lineup
from simcards.sim.running.loop import FAILED, for_each_machine, hand_loop

QUARTERS = (1, 2, 3)
# The lines that `follow` gives. The last two begin a run with one for each quarter.
ENDED, LARGEST, LEADER_WINS = range(3)
HAS_LEADER = LEADER_WINS + len(QUARTERS)
_LINES = HAS_LEADER + len(QUARTERS)
_OUT_OF_THE_RACE = 1 << 14


@kernel
def _sum_up(state: State, rows: HandRecord, standings: Block, line: Block) -> None:
    if state.position.outcome == CAPPED:
        line[LARGEST] = 0
        return
    line[ENDED] = 1
    for seat in each(state.rules.everyone):
        line[LARGEST] = max(line[LARGEST], rows.seats[CARDS_LEFT][seat])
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


@for_each_machine
def _following_kernel(game: GameType) -> Callable[[State, int, Numbers, Block, Block, Numbers], int]:
    standing = game.engine.standing
    assert standing

    def note_standings(state: State, notes: tuple[Block, Block]) -> bool:
        (standings, line), position = notes, state.position
        for seat in each(state.rules.everyone):
            is_racing = position.winner == NOBODY and not has(position.knocked_out, seat)
            standings[position.turns, seat] = standing(state, seat) if is_racing else _OUT_OF_THE_RACE
            if position.legal:
                line[LARGEST] = max(line[LARGEST], position.size[seat])
        return True

    loop = hand_loop(game, note_standings)

    def follow_hands(state: State, seed: int, numbers: Numbers, standings: Block, lines: Block, stop: Numbers) -> int:
        """Returns how many it finished. `standings` is room for each seat's after each turn."""
        rows = HandRecord()
        for index in range(len(numbers)):
            loop.begin(state, seed, numbers[index])
            if stop[0] or loop.watch_and_play_on(state, (standings, lines[index])) == FAILED:
                return index
            loop.record(state, rows)
            _sum_up(state, rows, standings, lines[index])
        return len(numbers)

    return entry(named(follow_hands, game.machine_name))


def follow(lineup: Lineup, hands: range, stop: Numbers) -> Block:
    """By line and hand. Wins are in the parts of WHOLE_WIN, and a capped hand is all 0."""
    numbers = np.arange(hands.start, hands.stop, dtype=np.int64)
    state = lineup.new_state()
    standings = np.empty((state.rules.max_turns + 1, lineup.rules.players), np.int32)
    lines = np.zeros((len(numbers), _LINES), np.int32)
    with explaining_effects(lineup, numbers):
        finished = _following_kernel(lineup.game)(state, lineup.seed, numbers, standings, lines, stop)
    if stop[0]:
        raise Stopped
    if finished < len(numbers):
        raise lineup.failure(state.position.turn, int(numbers[finished]))
    return lines.T
