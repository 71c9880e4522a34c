"""What an environment pays at the end of a hand: whatever the game says that a player is after."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from simcards.sim.engine.columns import WHOLE_WIN, WIN
from simcards.sim.engine.game import Rules


def rewards_of(rules: Rules, seats: NDArray[Any]) -> NDArray[np.float64]:
    """By hand and seat, from rows by column, hand and seat."""
    game, scoring = rules.game, rules.scoring
    if game.aim == "points":
        points = seats[game.seat_columns.index(scoring.column)] * (-1.0 if scoring.fewest_wins else 1.0)
        by_side = points.reshape(len(points), -1, rules.sides).sum(axis=1)
        return np.tile(by_side, rules.players // rules.sides)
    shares: NDArray[np.float64] = 1.0 * (seats[WIN] > 0) if game.aim == "not losing" else seats[WIN] / WHOLE_WIN
    return shares
