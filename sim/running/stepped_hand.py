"""One hand in compiled code, in which Python makes every move: what the PettingZoo environment is built on."""

import copy
from dataclasses import replace
from typing import Any, Self

import numpy as np

from simcards.sim.engine.observing import MOVE, Seen
from simcards.sim.engine.state import State
from simcards.sim.rules.own_effects import EffectRaised
from simcards.sim.running.batch import Numbers
from simcards.sim.running.hand import Hand
from simcards.sim.running.lineup import Lineup, link_effects
from simcards.sim.running.observations import Mask
from simcards.sim.running.vector_env import EVERY_MOVE, NO_SLOT, NUMBER, OVER, SEED, STATUS, TURN, HandVector
from simcards.sim.support.masks import as_mask
from simcards.sim.support.printing import silenced

_ITS_SLOT = np.zeros(1, np.int64)


class SteppedHand(HandVector):
    """A vector with one slot. The players of its lineup only fill the seats, and are never asked."""

    def __init__(self, lineup: Lineup) -> None:
        super().__init__(lineup, 1)
        self.slots[STATUS] = OVER
        self._outside = as_mask([*range(lineup.rules.players), EVERY_MOVE])
        self._before_the_deal = self.state.copy()
        self._actions_taken: list[int] = []

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """A search copies often, so what never changes is shared."""
        twin = object.__new__(type(self))
        shared = {id(part): part for part in (self.lineup, self.observations, self._before_the_deal)}
        vars(twin).update(copy.deepcopy(vars(self), shared))
        twin._note_addresses()
        return twin

    @property
    def state(self) -> State:
        return self._states[0]

    @property
    def turn(self) -> int:
        return int(self.slots[TURN, 0])

    @property
    def is_over(self) -> bool:
        return bool(self.slots[STATUS, 0] == OVER)

    def begin(self, seed: int, number: int) -> None:
        """As a batch would. Where hands follow each other, it follows the last."""
        if seed != self.lineup.seed:
            self.lineup = replace(self.lineup, seed=seed)
            self.slots[SEED] = seed
        self._before_the_deal = self.state.copy()
        self._actions_taken = []
        self.deal(_ITS_SLOT, np.array([number]), self._outside)

    def allows(self, action: int) -> bool:
        return 0 <= action < self.masks.shape[1] and bool(self.masks[0, action])

    def move(self, action: int) -> None:
        self._actions_taken.append(action)
        self.act(_ITS_SLOT, np.array([action]))

    def look(self, seat: int) -> tuple[Seen, Mask]:
        """What a seat observes, and its actions."""
        if seat == self.turn and not self.is_over:
            return self.seen[0].copy(), self.masks[0].copy()
        seen, mask = self.observations.look(self.state, seat)
        return seen, np.zeros_like(mask)

    def _play_again_in_python(self) -> None:
        """Compiled code only says that it failed. With the same moves, Python raises the error that names the line."""
        rules = self.lineup.rules
        hand = Hand(rules, self._before_the_deal.copy())
        link_effects(hand.state, rules)
        with silenced():
            hand.deal(self.lineup.seed, int(self.slots[NUMBER, 0]))
            for action in self._actions_taken:
                hand.apply(int(self.observations.actions[action, MOVE]))

    def _run_kernel(self, chosen: Numbers, taken: Numbers) -> int:
        try:
            failed = super()._run_kernel(chosen, taken)
        except EffectRaised:
            self._play_again_in_python()
            raise
        if failed != NO_SLOT:
            self._play_again_in_python()
        return failed
