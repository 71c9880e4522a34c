"""Experiments with the reference player, whom nobody has asked for, and who in the kit may be the slow `search`."""

import math

from simcards.sim.engine.game import Game
from simcards.strategies.catalogue import reference_player
from simcards.strategies.player import Entrant

_AFFORDABLE_COST = 20  # of one of its hands, in hands of `random`
FEWEST_DEALS = 40  # a finding needs 30, and a lone player meets each deal in every seat


def careful_player(game: Game) -> Entrant | None:
    """None where nobody has a choice, or where it would have to search a game that runs in Python."""
    code = game.engine.code
    if not game.reference or (game.reference == "search" and code and code.in_python):
        return None
    return reference_player(game)


def hands_for(player: Entrant, seats: int, hands: int) -> int:
    """So that an experiment with this player in so many seats takes not much longer than the others."""
    if not player.definition.is_search:
        return hands
    fewest = FEWEST_DEALS * max(player.definition.game.seats)
    return min(hands, max(fewest, math.ceil(hands * _AFFORDABLE_COST / (seats * player.cost))))
