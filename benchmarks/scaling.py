"""The kit and `learn` with a second worker and with ten times the hands, and the speed of a training."""

import shlex
import tempfile
from functools import partial
from pathlib import Path

from measuring import best_rates, command, per_second, show

import simcards
from simcards.sim.rulefiles.layers import resolve
from simcards.sim.running import batch
from simcards.sim.running.lineup import Lineup
from simcards.sim.running.runner import Runner
from simcards.strategies.catalogue import seat_all
from simcards.strategies.learning.player import Home, Learnt
from simcards.strategies.learning.settings import TrainingSettings
from simcards.strategies.learning.training import Training
from simcards.strategies.player import Entrant

KIT_HANDS = 2_000_000
TRAINING_HANDS = 400_000
BARE_HANDS = 100_000
MEMORY = {"run --variant hearts": 1_000_000, "learn --variant uno --players 2": 30_000}


def kit() -> None:
    play = partial(simcards.simulate, "hearts", hands=KIT_HANDS)
    contestants = {str(count): partial(per_second, partial(play, workers=count), KIT_HANDS) for count in (1, 2)}
    rates = best_rates(contestants, rounds=3)
    show("hearts: two workers against one", rates["2"] / rates["1"], "1.8")


def learning() -> None:
    """The player at the end has hands about as long as those of its training, so hands stand for moves."""
    rules = resolve("uno", 2)
    table = Lineup(rules, seat_all(None, rules), 0)

    def train(workers: int) -> Learnt:
        """The beginning of a default training, whose rounds are larger than those of a short one."""
        with Runner(workers) as runner:
            training = Training(TrainingSettings(rules, 0, None, None), runner)
            while training.standing.hands < TRAINING_HANDS:
                training.play_round()
        return Learnt(Home.of(rules), (training.optimiser.finished(),))

    learnt = table.all_playing(Entrant.of(train(2).as_strategy(rules.game, "trained", "")))
    contestants = {str(count): partial(per_second, partial(train, count), TRAINING_HANDS) for count in (1, 2)}
    contestants["bare"] = partial(per_second, partial(batch.play, learnt, range(BARE_HANDS)), BARE_HANDS)
    rates = best_rates(contestants, rounds=2)
    show("learn: against bare play by its network", rates["1"] / rates["bare"], "0.15")
    show("learn: two workers against one", rates["2"] / rates["1"], "1.8")


def memory() -> None:
    for line, hands in MEMORY.items():
        peaks = []
        for count in (100, hands, 10 * hands):  # the first compiles
            with tempfile.TemporaryDirectory() as folder:
                peaks.append(command([*shlex.split(line), "--hands", str(count)], Path(folder))[1])
        show(f"{line}: memory at ten times the hands", peaks[2] / peaks[1], "at most 1.3", f"{peaks[2]:.0f} MB")


if __name__ == "__main__":
    kit()
    learning()
    memory()
