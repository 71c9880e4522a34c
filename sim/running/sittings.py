"""Hands that follow each other, outside a batch: going on from call to call, and reaching one in mid-sitting."""

import functools
from collections.abc import Callable

import numpy as np

from simcards.sim.engine.columns import SITTING
from simcards.sim.engine.game import Rules
from simcards.sim.engine.protocols import MatchPlan
from simcards.sim.engine.state import State
from simcards.sim.running.batch import NEVER_STOP, Numbers, Rows, Stopped, empty_rows, may_lack_beliefs, play, play_with
from simcards.sim.running.lineup import Lineup, succession_of

_FAR_APART = 2**20


def open_ended(rules: Rules) -> MatchPlan:
    """Without sittings. Tables that begin with different hands never come to the same match."""
    return MatchPlan(rules.scoring.target, in_sittings=False, spacing=_FAR_APART)


class OpenTable:
    """One at which the hands of each call follow those of the last, whatever their numbers."""

    def __init__(self, lineup: Lineup, plan: MatchPlan) -> None:
        self._lineup, self._plan = lineup, plan
        self._state = self._new_state(False, plan)

    def _new_state(self, tracking: bool, plan: MatchPlan) -> State:
        state = self._lineup.new_state(tracking)
        succession_of(self._lineup.rules).follow(state, plan)
        state.play_straight()
        return state

    def _before_the_failure(self) -> State:
        """A state with beliefs that has played the earlier hands of the match in which a hand has failed."""
        position, plan = self._state.position, self._plan
        state = self._new_state(True, MatchPlan(plan.target, plan.most_hands, in_sittings=False))
        earlier = range(position.match_number, position.match_number + position.hand_number)
        play_with(state, empty_rows(self._lineup, earlier, in_matches=True), self._lineup, NEVER_STOP)
        return state

    def play(self, numbers: range, stop: Numbers) -> Rows:
        rows = empty_rows(self._lineup, numbers, in_matches=True)
        finished, seat = play_with(self._state, rows, self._lineup, stop)
        if stop[0]:
            raise Stopped
        if finished == len(numbers):
            return rows
        position, lacked_beliefs = self._state.position, may_lack_beliefs(self._lineup, self._state)
        failed = position.match_number + position.hand_number  # a match that begins anew takes this for its number
        self._state = self._before_the_failure()
        if not lacked_beliefs:
            raise self._lineup.failure(seat, failed, self._state)
        again = self.play(range(failed, failed + len(numbers) - finished), stop)
        rows.hands[:, finished:], rows.seats[:, finished:] = again.hands, again.seats
        return rows


def hand_after_hand(lineup: Lineup) -> Callable[[range, Numbers], Rows]:
    """Plays a few hands at each call. Where hands follow each other, they are not those of a batch."""
    if not lineup.rules.in_matches:
        return functools.partial(play, lineup)
    return OpenTable(lineup, open_ended(lineup.rules)).play


def catch_up(lineup: Lineup, state: State, number: int) -> None:
    """Make an unused state hold what the earlier hands of this one's sitting leave."""
    if not lineup.rules.in_matches or not number % SITTING:
        return
    earlier = lineup.new_state(state.tracking)
    earlier.play_straight()
    rows = empty_rows(lineup, np.arange(number - number % SITTING, number))
    finished, seat = play_with(earlier, rows, lineup, NEVER_STOP)
    if finished < len(rows.numbers):
        raise lineup.failure(seat, int(rows.numbers[finished]))
    succession_of(lineup.rules).take_over(state, earlier)
