"""The hands of many matches, one round at a time. With a `Carrier`, a hand may begin with what the last one left."""

from collections.abc import Callable

import numpy as np

from simcards.sim.engine.game import GameType
from simcards.sim.engine.recording import HandRecord
from simcards.sim.engine.state import State
from simcards.sim.native.jit import entry, named
from simcards.sim.running.batch import Block, Numbers, Rows, Stopped, empty_rows, may_lack_beliefs, play
from simcards.sim.running.lineup import Lineup
from simcards.sim.running.loop import FAILED, for_each_machine, hand_loop


@for_each_machine
def _carrying_kernel(game: GameType) -> Callable[..., int]:
    def never_pause(state: State, notes: None) -> bool:
        return True

    loop, carrier = hand_loop(game, never_pause), game.engine.carrier
    assert carrier
    carry_in, carried_out = carrier.carry_in, carrier.carried_out

    def play_round(
        state: State, seed: int, numbers: Numbers, results: tuple[Numbers, Block], lasting: tuple[Numbers, Block]
    ) -> int:
        """Returns how many hands it finished. `lasting` are slots, and each hand's values of them."""
        rows, (slots, values) = HandRecord(), lasting
        for index in range(len(numbers)):
            for place in range(len(slots)):
                carry_in(state, slots[place], values[index, place])
            loop.begin(state, seed, numbers[index])
            if loop.play_on(state, None) == FAILED:
                return index
            loop.finish(state, rows, index, results[0], results[1])
            for place in range(len(slots)):
                values[index, place] = carried_out(state, slots[place])
        return len(numbers)

    return entry(named(play_round, game.machine_name))


class Rounds:
    """Keeps what lasts in each of some matches. After each round the deal passes left."""

    def __init__(self, lineup: Lineup, matches: int) -> None:
        self._carrier = lineup.game.engine.carrier
        self._heirs = self._carrier.heirs(lineup.rules.players) if self._carrier else {}
        self._values = np.zeros((matches, len(self._heirs)), np.int32)
        self._played = 0
        self._needs_beliefs = False

    def play(self, lineup: Lineup, matches: Numbers, numbers: Numbers, stop: Numbers) -> Rows:
        """The next hand of these matches, which have the hands with these numbers."""
        if not self._carrier:
            return play(lineup, numbers, stop)
        if stop[0]:
            raise Stopped
        rows, state = empty_rows(lineup, numbers), lineup.new_state(tracking=self._needs_beliefs)
        state.play_straight()
        self._carrier.begin_round(state, self._played)
        slots, values = np.array(list(self._heirs), np.int64), self._values[matches]
        finished = _carrying_kernel(lineup.game)(state, lineup.seed, numbers, (rows.hands, rows.seats), (slots, values))
        if finished < len(numbers) and may_lack_beliefs(lineup, state):
            self._needs_beliefs = True
            return self.play(lineup, matches, numbers, stop)
        if finished < len(numbers):
            raise lineup.failure(state.position.turn, int(numbers[finished]), state)
        places = [list(self._heirs).index(heir) for heir in self._heirs.values()]
        self._values[np.ix_(matches, np.array(places, np.int64))] = values
        self._played += 1
        return rows
