"""The environments behind `simcards.gym_env`. They need the `gymnasium` extra."""

import secrets
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from simcards.sim.engine.columns import CAPPED, OUTCOME, WHOLE_WIN, WIN
from simcards.sim.rules.keys import whole
from simcards.sim.running.batch import Numbers
from simcards.sim.running.lineup import MAX_SEED, Lineup
from simcards.sim.running.vector_env import NUMBER, OVER, REFUSED, STATUS, HandVector
from simcards.sim.support.errors import SimcardsError, warn

_MOST_DEALS = 1000  # in search of a hand in which the learner has a choice
Observation = dict[str, Any]


class _Learners:
    """A vector of hands in each of which one seat is the learner's."""

    def __init__(self, lineup: Lineup, seat: int | None, size: int) -> None:
        self.vector = HandVector(lineup, size)
        self.everyone = np.arange(size)
        self.seat_by_slot = np.zeros(size, np.int64)
        self._seat = seat
        self._next_hand: int | None = None  # until the first reset
        self._has_warned = False
        observations = self.vector.observations
        self.action_space: Any = spaces.Discrete(len(observations.moves))
        numbers, flags = spaces.Box(0, observations.largest, (observations.size,), np.int16), (len(observations.moves),)
        self.observation_space = spaces.Dict({"observation": numbers, "action_mask": spaces.Box(0, 1, flags, np.int8)})

    def __reduce__(self) -> Any:
        raise SimcardsError("This environment holds compiled players, and cannot be copied. Make another.")

    def _seats(self, numbers: Numbers) -> Numbers:
        """The learner's in these hands."""
        return numbers % self.vector.lineup.rules.players if self._seat is None else np.full(len(numbers), self._seat)

    def deal(self, slots: Numbers) -> None:
        """Hands that end before the learner has a choice are passed over."""
        assert self._next_hand is not None
        for _ in range(_MOST_DEALS):
            numbers = np.arange(self._next_hand, self._next_hand + len(slots))
            self._next_hand += len(slots)
            seats = self._seats(numbers)
            self.seat_by_slot[slots] = seats
            self.vector.deal(slots, numbers, 1 << seats)
            slots = slots[self.vector.slots[STATUS][slots] == OVER]
            if not len(slots):
                return
        raise SimcardsError("Under these rules a hand ends before this seat has a choice. Change them.")

    def reset(self, seed: int | None) -> None:
        if seed is not None or self._next_hand is None:
            self.vector.seed = (
                secrets.randbelow(MAX_SEED + 1) if seed is None else whole("seed", seed, 0, 2**64) & MAX_SEED
            )
            self._next_hand = 0
        self.deal(self.everyone)

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any]:
        """By slot: the reward, and whether the hand has ended, was capped, or refused its action."""
        vector, taken = self.vector, np.asarray(actions)
        if self._next_hand is None or (vector.slots[STATUS] == OVER).any():
            raise SimcardsError("No hand is going on. Call reset() first.")
        if taken.shape != self.everyone.shape or taken.dtype.kind not in "iu":
            raise SimcardsError(f"step takes one whole number for each hand, not {actions!r}.")
        vector.act(self.everyone, taken)
        status = vector.slots[STATUS]
        is_over, is_refused = status == OVER, status == REFUSED
        if not self._has_warned and is_refused.any():
            self._has_warned = True
            warn("An action whose mask is 0 changes nothing, and sets info['illegal']. Pick among action_masks().")
        wins = vector.results.seats[WIN][self.everyone, self.seat_by_slot]
        is_capped = is_over & (vector.results.hands[OUTCOME] == CAPPED)
        return wins * is_over / WHOLE_WIN, is_over & ~is_capped, is_capped, is_refused

    def observation(self, slots: int | slice) -> Observation:
        return {"observation": self.vector.seen[slots].copy(), "action_mask": self.vector.masks[slots].copy()}

    def each_observation(self, slots: Numbers) -> list[Observation]:
        copies = zip(self.vector.seen.take(slots, axis=0), self.vector.masks.take(slots, axis=0), strict=True)
        return [{"observation": seen, "action_mask": mask} for seen, mask in copies]


class CardGym(gymnasium.Env[Observation, int]):
    """One seat against compiled players. Action `i` is the move `moves[i]`, as a `Table` names it."""

    def __init__(self, lineup: Lineup, seat: int | None) -> None:
        self._learners = _Learners(lineup, seat, 1)
        self.moves = self._learners.vector.observations.moves
        self.action_space = self._learners.action_space
        self.observation_space = self._learners.observation_space

    def _info(self) -> dict[str, Any]:
        return {"hand": int(self._learners.vector.slots[NUMBER, 0]), "seat": int(self._learners.seat_by_slot[0])}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Deal hand 0 of `seed`, or without a seed the next hand."""
        self._learners.reset(seed)
        super().reset(seed=None if seed is None else int(seed))
        return self._learners.observation(0), self._info()

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        reward, over, capped, refused = (values[0].item() for values in self._learners.step([action]))
        return self._learners.observation(0), reward, over, capped, self._info() | {"illegal": refused}

    def action_masks(self) -> Any:
        return self._learners.vector.masks[0].astype(bool)


class VectorCardGym(VectorEnv[Observation, Any, Any]):
    """Many such hands. One that ends is replaced in the same step, and `info["final_obs"]` has its last observation."""

    def __init__(self, lineup: Lineup, seat: int | None, num_envs: int) -> None:
        self._learners = _Learners(lineup, seat, num_envs)
        self.metadata = {"autoreset_mode": AutoresetMode.SAME_STEP}
        self.num_envs = num_envs
        self.moves = self._learners.vector.observations.moves
        self.single_action_space = self._learners.action_space
        self.single_observation_space = self._learners.observation_space
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.observation_space = batch_space(self.single_observation_space, num_envs)

    def _info(self) -> dict[str, Any]:
        return {"hand": self._learners.vector.slots[NUMBER].copy(), "seat": self._learners.seat_by_slot.copy()}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Deal the first hands of `seed`, or without a seed the next ones."""
        self._learners.reset(seed)
        super().reset(seed=None if seed is None else int(seed))
        return self._learners.observation(slice(None)), self._info()

    def step(self, actions: Any) -> tuple[Observation, Any, Any, Any, dict[str, Any]]:
        learners = self._learners
        rewards, over, capped, refused = learners.step(actions)
        has_ended = over | capped
        ended = has_ended.nonzero()[0]
        last = np.full(self.num_envs, None, object)
        if len(ended):
            last[ended] = learners.each_observation(ended)
            learners.deal(ended)
        info = self._info() | {"illegal": refused, "final_obs": last, "_final_obs": has_ended}
        info |= {"final_info": {}, "_final_info": has_ended}
        return learners.observation(slice(None)), rewards, over, capped, info

    def action_masks(self) -> Any:
        return self._learners.vector.masks.astype(bool)
