"""The environments behind `simcards.gym_env`. They need the `gymnasium` extra.

A copy or a pickle of one plays on like the original, later deals included, and never moves it.
"""

import copy
from typing import Any, Self

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from simcards.api.learners import Learners, Observation, Seeds
from simcards.api.spaces import observation_space
from simcards.sim.running.lineup import Lineup
from simcards.sim.support.errors import SimcardsError


def read_autoreset_mode(given: object) -> AutoresetMode:
    try:
        return AutoresetMode(given)
    except ValueError:
        modes = ", ".join(repr(mode.value) for mode in AutoresetMode)
        raise SimcardsError(f"autoreset_mode cannot be {given!r}. It takes an AutoresetMode, or {modes}.") from None


class CardGym(gymnasium.Env[Observation, int]):
    """One seat against compiled players. Action `i` is the move `moves[i]`, as a `Table` names it."""

    def __init__(self, lineup: Lineup, seat: int | None) -> None:
        self._learners = Learners(lineup, seat, 1)
        observations = self._learners.vector.observations
        self.moves = observations.moves
        self.action_space: Any = spaces.Discrete(len(self.moves))
        self.observation_space = observation_space(observations)

    def __copy__(self) -> Self:
        return copy.deepcopy(self)

    def _info(self) -> dict[str, Any]:
        return {name: int(values[0]) for name, values in self._learners.info().items()}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Deal hand 0 of `seed`, or without a seed the next hand."""
        self._learners.reset(seed, self._learners.everyone)
        super().reset(seed=int(seed) if isinstance(seed, (int, np.integer)) else None)
        return self._learners.observation(0), self._info()

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        learners = self._learners
        reward, over, cut, refused = (values[0].item() for values in learners.step([action]))
        return learners.observation(0), reward, over, cut, self._info() | {"illegal": refused}

    def action_masks(self) -> Any:
        return self._learners.vector.masks[0].astype(bool)


def _with_masks(info: dict[str, Any], has_it: Any) -> dict[str, Any]:
    """Beside each key, Gymnasium wants `_key`, which says for which hands it holds."""
    return info | {f"_{name}": has_it for name in info}


class VectorCardGym(VectorEnv[Observation, Any, Any]):
    """Many such hands. One that has ended is replaced in the same step, in the next, or by `reset`."""

    def __init__(self, lineup: Lineup, seat: int | None, num_envs: int, mode: AutoresetMode) -> None:
        self._learners = Learners(lineup, seat, num_envs)
        self._mode = mode
        self._is_due = np.zeros(num_envs, bool)  # for a new hand in the next step
        observations = self._learners.vector.observations
        self.metadata = {"autoreset_mode": mode}
        self.num_envs = num_envs
        self.moves = observations.moves
        self.single_action_space = spaces.Discrete(len(self.moves))
        self.single_observation_space = observation_space(observations)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.observation_space = batch_space(self.single_observation_space, num_envs)

    def __copy__(self) -> Self:
        return copy.deepcopy(self)

    def _to_reset(self, options: dict[str, Any] | None) -> Any:
        mask = np.array((options or {}).get("reset_mask", np.ones(self.num_envs, bool)))
        if mask.shape != (self.num_envs,) or mask.dtype != bool:
            raise SimcardsError(f"reset_mask takes True or False for each of the {self.num_envs} hands, not {mask!r}.")
        return mask

    def reset(self, *, seed: Seeds = None, options: dict[str, Any] | None = None) -> tuple[Observation, dict[str, Any]]:
        """Deal the first hands of `seed`, or without a seed the next ones; with a `reset_mask`, only where it says."""
        mask = self._to_reset(options)
        self._learners.reset(seed, mask.nonzero()[0])
        self._is_due &= ~mask
        super().reset(seed=int(seed) if isinstance(seed, (int, np.integer)) else None)
        return self._learners.observation(slice(None)), _with_masks(self._learners.info(), mask)

    def _replace_at_once(self, has_ended: Any, refused: Any) -> dict[str, Any]:
        """Returns what `info` tells of the hands that have ended."""
        learners, ended = self._learners, has_ended.nonzero()[0]
        last = np.full(self.num_envs, None, object)
        final_info = _with_masks(learners.info() | {"illegal": refused}, has_ended)
        if len(ended):
            last[ended] = learners.each_observation(ended)
            learners.deal(ended)
        return _with_masks({"final_obs": last, "final_info": final_info}, has_ended)

    def step(self, actions: Any) -> tuple[Observation, Any, Any, Any, dict[str, Any]]:
        learners, final = self._learners, {}
        is_idle = self._is_due if self._mode == AutoresetMode.NEXT_STEP else None
        rewards, over, cut, refused = learners.step(actions, is_idle)
        if self._mode == AutoresetMode.SAME_STEP:
            final = self._replace_at_once(over | cut, refused)
        elif self._mode == AutoresetMode.NEXT_STEP:
            learners.deal(self._is_due.nonzero()[0])
            self._is_due = over | cut
        info = _with_masks(learners.info() | {"illegal": refused}, np.ones(self.num_envs, bool))
        return learners.observation(slice(None)), rewards, over, cut, info | final

    def action_masks(self) -> Any:
        return self._learners.vector.masks.astype(bool)
