"""A yardstick for points. Whether a tenth of a point matters depends on how far the hands of a game differ."""

from dataclasses import replace

from simcards.analyses.experiments.lab import Lab
from simcards.analyses.stats.metrics import spread_of
from simcards.sim.running.batch import GROUPS
from simcards.sim.running.lineup import Lineup
from simcards.strategies.catalogue import built_in_player


def usual_spread(lab: Lab, lineup: Lineup) -> float:
    """The standard deviation of a side's points in a hand of random play. 0 unless points are the aim."""
    if not lineup.rules.payoff.is_points:
        return 0.0
    table = replace(lineup, metrics=()).all_playing(built_in_player(lineup.game, "random"))
    return spread_of(lineup.rules, next(lab.runner.totals([(table, range(GROUPS))])))
