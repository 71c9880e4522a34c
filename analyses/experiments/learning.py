"""Training a player in the course of an analysis."""

from simcards.analyses.experiments.budget import fewest_hands
from simcards.analyses.experiments.lab import Lab
from simcards.sim.running.lineup import Lineup
from simcards.sim.running.runner import Runner
from simcards.sim.running.workers import Threads
from simcards.strategies.learning.finishing import Finished, trained
from simcards.strategies.learning.settings import TrainingSettings
from simcards.strategies.learning.training import Training

_LEEWAY = 4  # times its work that a measurement may take, to get enough hands for a finding


def trained_in(lab: Lab, settings: TrainingSettings) -> Finished:
    """On this machine, even with a cluster: a round is over sooner than its weights could be sent."""
    if isinstance(lab.runner.workers, Threads):
        return trained(Training(settings, lab.runner, lab.folder))
    with Runner() as local:
        local.progress = lab.runner.progress
        return trained(Training(settings, local, lab.folder))


def affordable(lineup: Lineup, most: int, work: float) -> int:
    """So many hands of a lineup as `work` allows, which counts hands of `random` at Eights."""
    hands = work / lineup.cost / lineup.game.pace
    fewest = min(fewest_hands(lineup.rules) * lineup.rules.players, _LEEWAY * hands)
    return min(most, max(1, round(max(fewest, hands))))
