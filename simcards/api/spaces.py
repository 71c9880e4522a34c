"""The space of a game's observations, for both environments. It needs Gymnasium, which PettingZoo brings too."""

import numpy as np
from gymnasium import spaces

from simcards.sim.running.observations import Observations


def observation_space(observations: Observations) -> spaces.Dict:
    rules = observations.rules
    numbers = spaces.Box(*rules.game.observed_range(rules), (observations.size,), np.int16)
    mask = spaces.Box(0, 1, (len(observations.moves),), np.int8)
    return spaces.Dict({"observation": numbers, "action_mask": mask})
