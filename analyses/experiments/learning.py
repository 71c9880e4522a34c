"""Training a player in the course of an analysis."""

from dataclasses import replace

from simcards.analyses.experiments.budget import FEWEST_DEALS
from simcards.analyses.experiments.lab import Lab
from simcards.sim.running.lineup import Lineup
from simcards.sim.running.runner import Runner
from simcards.sim.running.workers import Threads
from simcards.strategies.learning.checkpoints import Snapshot
from simcards.strategies.learning.player import Learnt
from simcards.strategies.learning.settings import TrainingSettings
from simcards.strategies.learning.training import Training
from simcards.strategies.player import Entrant

LEARNT = "learnt"  # the label of a player that has learnt by self-play


def trained(lab: Lab, settings: TrainingSettings) -> list[Snapshot]:
    """On this machine, even with a cluster: a round is over sooner than its weights could be sent."""
    if isinstance(lab.runner.workers, Threads):
        return Training(settings, lab.runner, lab.folder).run()
    with Runner() as local:
        local.progress = lab.runner.progress
        return Training(settings, local, lab.folder).run()


def entrant_for(player: Learnt, lineup: Lineup, name: str, summary: str) -> Entrant:
    """Of a player that the analysis has made, and may try under other rules."""
    return Entrant.of(replace(player, travels=True).as_strategy(lineup.game, name, summary))


def affordable(lineup: Lineup, most: int, work: float) -> int:
    """So many hands of a lineup as `work` allows, which counts hands of `random` at Eights."""
    fewest = FEWEST_DEALS * lineup.rules.players
    return min(most, max(fewest, round(work / lineup.cost / lineup.game.pace)))
