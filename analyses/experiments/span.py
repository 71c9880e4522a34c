"""A yardstick for payoffs. Whether a tenth of a point matters depends on how far the hands of a game differ."""

from dataclasses import replace

from simcards.analyses.experiments.lab import Lab
from simcards.analyses.stats.payoffs import span_of
from simcards.sim.running.batch import GROUPS
from simcards.sim.running.lineup import Lineup
from simcards.strategies.catalogue import built_in_player


def usual_span(lab: Lab, lineup: Lineup) -> float:
    """How far a good hand lies from a bad one, at random play."""
    if not lineup.rules.payoff.is_points:
        return 1.0
    table = replace(lineup, metrics=()).all_playing(built_in_player(lineup.game, "random"))
    return span_of(lineup.rules, next(lab.runner.totals([(table, range(GROUPS))])))
