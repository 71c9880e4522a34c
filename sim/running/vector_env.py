"""The vector environment: many hands at once, in which Python moves some seats and compiled strategies the others.

One call takes each hand on to its next choice of such an *outside* seat. Batched agents and the environments
are built on this.
"""

import ctypes
from collections.abc import Callable
from typing import Any

import numpy as np

from simcards.sim.engine.game import GameType
from simcards.sim.engine.observing import MOVE, Seen
from simcards.sim.engine.protocols import MatchPlan
from simcards.sim.engine.recording import HandRecord
from simcards.sim.engine.state import MAX_SEATS, State
from simcards.sim.native.bits import either, has, lowest
from simcards.sim.native.jit import entry, named
from simcards.sim.native.structs import another_at
from simcards.sim.running.batch import Block, Numbers, empty_rows, explaining_effects
from simcards.sim.running.lineup import Lineup, link_effects, succession_of
from simcards.sim.running.loop import FAILED, for_each_machine, hand_loop
from simcards.sim.running.observations import Mask, Observations, observing_kernels
from simcards.sim.running.sittings import open_ended
from simcards.sim.user_code.pickling import pack, unpack

WAITING, OVER, REFUSED = range(3)  # how a slot stands. REFUSED is WAITING, after an illegal action
ADDRESS, OUTSIDE, SEED, NUMBER, STATUS, TURN = range(6)  # the lines of `HandVector.slots`
NO_SLOT = -1
EVERY_MOVE = MAX_SEATS  # in a set of outside seats: they also make the moves that leave them no choice


@for_each_machine
def _advancing_kernel(game: GameType) -> Callable[..., int]:
    automatic, broken, apply = game.engine.machine.AUTOMATIC, game.engine.broken, game.engine.machine.apply

    def needs_no_outsider(state: State, outside: int) -> bool:
        position = state.position
        unasked = broken | either(has(outside, EVERY_MOVE), 0, automatic)
        is_asked = bool(position.legal & ~unasked)
        return not (is_asked and has(outside, position.turn))

    loop, observations = hand_loop(game, needs_no_outsider), observing_kernels(game)

    def advance(
        sample: State,
        slots: Numbers,
        chosen: Numbers,
        taken: Numbers,
        actions: Numbers,
        sights: tuple[Seen, Mask],
        results: tuple[Numbers, Block],
    ) -> int:
        """In each chosen slot, take its action, or if none are given, deal. Returns a slot whose strategy failed."""
        rows = HandRecord()
        failed = NO_SLOT
        for place in range(len(chosen)):
            slot = chosen[place]
            state = another_at(sample, slots[ADDRESS, slot])
            position, outside = state.position, slots[OUTSIDE, slot]
            if not len(taken):
                loop.begin(state, slots[SEED, slot], slots[NUMBER, slot])
            elif 0 <= taken[place] < len(actions) and observations.is_allowed(state, actions, taken[place]):
                apply(state, actions[taken[place], MOVE])
            else:
                slots[STATUS, slot] = REFUSED
                continue
            if loop.watch_and_play_on(state, outside) == FAILED and failed == NO_SLOT:
                failed = slot
            status, watcher = WAITING, position.turn
            if not position.legal:
                status, watcher = OVER, lowest(outside)
                loop.finish(state, rows, slot, results[0], results[1])
            slots[STATUS, slot] = status
            slots[TURN, slot] = position.turn
            observations.look(state, watcher, actions, sights[0][slot], sights[1][slot])
        return failed

    return entry(named(advance, game.machine_name))


class HandVector:
    """A slot holds one hand at a time. Its observation and mask are those of the outside seat that must move."""

    def __init__(self, lineup: Lineup, size: int) -> None:
        self.lineup = lineup
        self.observations = Observations.of(lineup.rules)
        first = lineup.new_state(tracking=True)
        self._states = [first.copy() for _ in range(size)]
        self.slots = np.zeros((TURN + 1, size), np.int64)
        self.slots[SEED] = lineup.seed
        self._note_addresses()
        self.seen = np.zeros((size, self.observations.size), np.int16)
        self.masks = np.zeros((size, len(self.observations.moves)), np.int8)
        self.results = empty_rows(lineup, range(size))  # of the slots that are OVER

    def _note_addresses(self) -> None:
        self.slots[ADDRESS] = [ctypes.addressof(state) for state in self._states]

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"lineup": pack(self.lineup), "observations": None}

    def __setstate__(self, stored: dict[str, Any]) -> None:
        """A pickled state holds no code, so the players and effects take their places again."""
        vars(self).update(stored, lineup=unpack(stored["lineup"]))
        self.observations = Observations.of(self.lineup.rules)
        for state in self._states:
            self.lineup.seat_players(state)
            link_effects(state, self.lineup.rules, [self.lineup.rules.state_kind])
        self._note_addresses()

    def _run_kernel(self, chosen: Numbers, taken: Numbers) -> int:
        """Returns a slot that has failed, or NO_SLOT."""
        sights, results = (self.seen, self.masks), (self.results.hands, self.results.seats)
        advance = _advancing_kernel(self.lineup.game)
        return advance(self._states[0], self.slots, chosen, taken, self.observations.actions, sights, results)

    def _advance(self, chosen: Numbers, taken: Numbers) -> None:
        with explaining_effects(self.lineup, self.slots[NUMBER]):
            failed = self._run_kernel(chosen, taken)
        if failed != NO_SLOT:
            raise self.lineup.failure(int(self.slots[TURN, failed]), int(self.slots[NUMBER, failed]))

    def begin_new_matches(self, chosen: Numbers) -> None:
        """For hands that follow each other, and whose numbers in a slot do not. A single slot plays as a batch does."""
        rules = self.lineup.rules
        for slot in chosen.tolist() if rules.in_matches else ():
            plan = open_ended(rules) if len(self._states) > 1 else MatchPlan(rules.scoring.target)
            succession_of(rules).follow(self._states[slot], plan)

    def deal(self, chosen: Numbers, numbers: Numbers, outside: Numbers | int) -> None:
        """Begin these hands in these slots. `outside` is the set of seats that Python moves."""
        self.slots[NUMBER][chosen] = numbers
        self.slots[OUTSIDE][chosen] = outside
        self._advance(chosen, np.zeros(0, np.int64))

    def act(self, chosen: Numbers, actions: Numbers) -> None:
        self._advance(chosen, np.ascontiguousarray(actions, np.int64))
