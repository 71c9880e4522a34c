"""The reference player in experiments, and how many hands it can afford where it is the slow `search`."""

import math

from simcards.analyses.experiments.budget import FEWEST_DEALS
from simcards.sim.engine.game import GameType
from simcards.sim.running.lineup import Lineup
from simcards.strategies.catalogue import reference_player
from simcards.strategies.player import Entrant

_AFFORDABLE_COST = 20  # of one of its hands, in hands of `random`
_MOST_EXTRA_WORK, _EXTRA_WORK_A_HAND = 8e6, 5e4  # in hands of `random` at Eights


def careful_player(game: GameType) -> Entrant | None:
    """None where nobody has a choice, or where it would have to search a game that runs in Python."""
    if not game.reference or (game.reference == "search" and game.runs_in_python):
        return None
    return reference_player(game)


def hands_for(player: Entrant, seats: int, hands: int) -> int:
    """So that an experiment with this player in so many seats takes not much longer than the others."""
    if not player.definition.is_search:
        return hands
    fewest = FEWEST_DEALS * max(player.definition.game.seats)
    return min(hands, max(fewest, math.ceil(hands * _AFFORDABLE_COST / (seats * player.cost))))


def is_affordable(contest: Lineup, hands: int) -> bool:
    """Whether an experiment of so many hands may play enough deals of this lineup for a finding.

    It may take some seconds more than its share for that, unless it is itself tiny.
    """
    pace = contest.game.pace
    needed = FEWEST_DEALS * contest.rules.sides * contest.cost * pace
    its_share = hands * _AFFORDABLE_COST * pace
    return needed <= max(its_share, min(_MOST_EXTRA_WORK, hands * _EXTRA_WORK_A_HAND))
