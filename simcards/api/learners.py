"""Many hands, in each of which one seat is a learner's: their seeds, seats and rewards."""

import secrets
from collections.abc import Sequence
from typing import Any

import numpy as np

from simcards.sim.engine.columns import CAPPED, OUTCOME
from simcards.sim.rules.keys import whole
from simcards.sim.running.batch import Numbers
from simcards.sim.running.lineup import MAX_SEED, Lineup
from simcards.sim.running.rewards import rewards_of
from simcards.sim.running.vector_env import NUMBER, OVER, REFUSED, SEED, STATUS, HandVector
from simcards.sim.support.errors import SimcardsError, warn

MOST_ILLEGAL = 1000  # actions in a row, after which a hand is cut short
_MOST_DEALS = 1000  # in search of a hand in which the learner has a choice
_SHARED = -1

Observation = dict[str, Any]
Seeds = int | Sequence[int | None] | None


def read_seed(seed: object) -> int:
    return whole("seed", seed, 0, 2**64) & MAX_SEED


class Learners:
    """Slots take the next hands of one shared seed. A slot that was given a seed of its own plays that seed's hands."""

    def __init__(self, lineup: Lineup, seat: int | None, size: int) -> None:
        self.vector = HandVector(lineup, size)
        self.vector.slots[STATUS] = OVER
        self.everyone = np.arange(size)
        self.seat_by_slot = np.zeros(size, np.int64)
        self._seat = seat
        self._is_seeded = False  # until the first reset, so that copies made before it deal differently
        self._next_shared = 0
        self._next_own = np.full(size, _SHARED)
        self._has_own_seeds = False
        self._illegal_in_a_row = np.zeros(size, np.int64)
        self._has_seen_illegal = False

    def _next_shared_numbers(self, count: int) -> Numbers:
        self._next_shared += count
        return np.arange(self._next_shared - count, self._next_shared)

    def _take_numbers(self, slots: Numbers) -> Numbers:
        if not self._has_own_seeds:
            return self._next_shared_numbers(len(slots))
        numbers = self._next_own[slots]
        is_shared = numbers == _SHARED
        numbers[is_shared] = self._next_shared_numbers(int(is_shared.sum()))
        self._next_own[slots[~is_shared]] += 1
        return numbers

    def deal(self, slots: Numbers) -> None:
        """Hands that end before the learner has a choice are passed over."""
        if self._has_seen_illegal:
            self._illegal_in_a_row[slots] = 0
        for _ in range(_MOST_DEALS):
            numbers = self._take_numbers(slots)
            rules = self.vector.lineup.rules
            in_turn = (slots if rules.in_matches else numbers) % rules.players  # in a match the deal moves instead
            seats = in_turn if self._seat is None else self._seat
            self.seat_by_slot[slots] = seats
            self.vector.deal(slots, numbers, 1 << seats)
            slots = slots[self.vector.slots[STATUS][slots] == OVER]
            if not len(slots):
                return
        raise SimcardsError("Under these rules a hand ends before this seat has a choice. Change them.")

    def _share_seed(self, seed: int) -> None:
        self._is_seeded, self._next_shared = True, 0
        self.vector.slots[SEED][self._next_own == _SHARED] = seed

    def _seed_each(self, seeds: Sequence[int | None], slots: Numbers) -> None:
        if len(seeds) != len(self.everyone):
            raise SimcardsError(f"seed has {len(seeds)} values for {len(self.everyone)} hands. Give one, or one each.")
        own = {slot: read_seed(seeds[slot]) for slot in slots.tolist() if seeds[slot] is not None}
        self.vector.slots[SEED][list(own)] = list(own.values())
        self._next_own[list(own)] = 0
        self._has_own_seeds = True

    def reset(self, seed: Seeds, slots: Numbers) -> None:
        is_first = not self._is_seeded
        if isinstance(seed, (list, tuple, np.ndarray)):
            self._seed_each(seed, slots)
        elif seed is not None:
            shared = read_seed(seed)
            self._next_own[slots] = _SHARED
            self._share_seed(shared)
        if seed is not None or is_first:
            self.vector.begin_new_matches(slots)
        if not self._is_seeded:
            self._share_seed(secrets.randbelow(MAX_SEED + 1))
        self.deal(slots)

    def _cut_short(self, is_refused: Any) -> Any:
        """By slot, whether its learner has insisted on illegal actions for too long."""
        if not self._has_seen_illegal:
            self._has_seen_illegal = True
            warn("An action whose mask is 0 changes nothing, and sets info['illegal']. Pick among action_masks().")
        self._illegal_in_a_row = (self._illegal_in_a_row + 1) * is_refused
        is_cut_short = self._illegal_in_a_row >= MOST_ILLEGAL
        self.vector.slots[STATUS][is_cut_short] = OVER
        return is_cut_short

    def step(self, actions: Any, is_idle: Any = None) -> tuple[Any, Any, Any, Any]:
        """By slot: the reward, and whether the hand has ended, was cut short, or refused its action.

        `is_idle` marks the slots whose hand is over, and whose action is to be ignored.
        """
        vector, taken = self.vector, np.asarray(actions)
        status = vector.slots[STATUS]
        acting = slice(None) if is_idle is None else ~is_idle
        if (status[acting] == OVER).any():
            raise SimcardsError("No hand is going on. Call reset() first.")
        if taken.shape != self.everyone.shape or taken.dtype.kind not in "iu":
            raise SimcardsError(f"step takes one whole number for each hand, not {actions!r}.")
        vector.act(self.everyone[acting], taken[acting])
        is_over, is_refused = status == OVER, status == REFUSED
        if is_idle is not None:
            is_over &= ~is_idle
        rewards = rewards_of(vector.lineup.rules, vector.results.seats)[self.everyone, self.seat_by_slot]
        is_cut = is_over & (vector.results.hands[OUTCOME] == CAPPED)
        if self._has_seen_illegal or is_refused.any():
            is_cut |= self._cut_short(is_refused)
        return np.where(is_over, rewards, 0.0), is_over & ~is_cut, is_cut, is_refused

    def info(self) -> dict[str, Any]:
        return {"hand": self.vector.slots[NUMBER].copy(), "seat": self.seat_by_slot.copy()}

    def observation(self, slots: int | slice) -> Observation:
        return {"observation": self.vector.seen[slots].copy(), "action_mask": self.vector.masks[slots].copy()}

    def each_observation(self, slots: Numbers) -> list[Observation]:
        copies = zip(self.vector.seen.take(slots, axis=0), self.vector.masks.take(slots, axis=0), strict=True)
        return [{"observation": seen, "action_mask": mask} for seen, mask in copies]
