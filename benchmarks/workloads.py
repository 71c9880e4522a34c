"""Pieces of work through public names alone, so that any release can do them. `against.py` runs this file.

It reads the name of a workload from each line of its input, and answers with the seconds that it took.
Only `trained_for_uno` needs private names, since `learn` goes on to measure its player and to look for habits.
"""

import functools
import random
import sys
import tempfile
import time

from peers import CRAZY_EIGHTS

import simcards
from simcards.analyses.experiments import learning
from simcards.analyses.experiments.lab import Lab
from simcards.sim.rulefiles.layers import resolve
from simcards.sim.running.runner import Runner
from simcards.strategies.catalogue import find


@simcards.strategy
def my_hoarder(view: simcards.EightsView, card: simcards.EightsCard) -> float:
    return -2.0 * card.wild - card.answers


def simulate(variant: str, hands: int, strategies: object = None, **options: object) -> functools.partial:
    return functools.partial(simcards.simulate, variant, 4, hands, strategies, **{"workers": 1} | options)


def to_disk() -> None:
    with tempfile.TemporaryDirectory() as folder:
        simcards.simulate("standard", hands=300_000, workers=2, out=folder)


def rollouts(deals: int = 5000) -> None:
    simcards.advise("standard", hand="AH 3H 9H 5C 4C KD 6S QS", top="5H", others=[8, 8, 8], hands=deals, workers=1)


def table_moves() -> None:
    chance = random.Random(0)
    for seed in range(10):
        table = simcards.Table("uno", seed=seed)
        while moves := table.legal():
            table.move(chance.choice(moves))


def trained_for_uno(hands: int, seed: int) -> object:
    """The strategy that `learn` makes for two players, with two workers."""
    from simcards.strategies.learning.player import Home, Learnt

    rules = resolve("uno", 2, quiet=True)
    with Runner(2) as runner:
        if hasattr(learning, "trained_in"):
            settings = learning.TrainingSettings(rules, seed, None, hands, sparring=find("expert", rules.game))
            player = Learnt(Home.of(rules), (learning.trained_in(Lab(runner), settings).network,))
        else:  # as fe13bd0 has it
            player = learning.trained(Lab(runner), learning.Course(rules, seed, None, hands))[-1].player
    return player.as_strategy(rules.game, "pupil", "")


def wins_among_counter(strategy: object) -> float:
    """In both seats, to a standard error of 0.001."""
    seatings = [strategy, "counter"], ["counter", strategy]
    runs = [simcards.simulate("uno", 2, 125_000, seating, seed=seat) for seat, seating in enumerate(seatings)]
    return sum(run.seats.query(f"seat == {seat}").win.mean() for seat, run in enumerate(runs)) / len(runs)


def seconds_to_learn(seed: int) -> float:
    """Those of the shortest training that wins 60%. Each is a new one, since its schedules depend on its length."""
    trained_for_uno(1000, seed)  # to compile
    for step in range(16):
        start = time.perf_counter()
        strategy = trained_for_uno(round(50_000 * 2 ** (step / 2)), seed)
        seconds = time.perf_counter() - start
        if wins_among_counter(strategy) >= 0.6:
            return seconds
    sys.exit("No training came to win 60% of uno.")


WORKLOADS = {
    "standard": simulate("standard", 40_000),
    "cheat": simulate("cheat", 15_000),
    "go-fish": simulate("go-fish", 40_000),
    "old-maid": simulate("old-maid", 150_000),
    "uno": simulate("uno", 30_000),
    "OpenSpiel's crazy eights": simulate("plain", 60_000, rules=CRAZY_EIGHTS),
    "every-card with jumping in": simulate("every-card+jump-in", 15_000),
    "standard, counter": simulate("standard", 20_000, "counter"),
    "cheat, counter": simulate("cheat", 4000, "counter"),
    "go-fish, memory": simulate("go-fish", 8000, "memory"),
    "standard, a user's strategy": simulate("standard", 40_000, my_hoarder),
    "standard, two workers": simulate("standard", 300_000, workers=2),
    "standard, two workers, to Parquet": to_disk,
    "rollouts of advise": rollouts,
    "search": simulate("ulis", 10, "search(rollouts=100)"),
    "hearts": simulate("hearts", 40_000),
    "search in hearts": simulate("hearts", 10, "search"),
    "search in kuhn-poker": functools.partial(simcards.simulate, "kuhn-poker", 2, 1000, "search", workers=1),
    "moves of a Table": table_moves,
    "replay": functools.partial(simcards.replay, variant="uno", hand=range(10)),
}
# Long enough for a kernel of their own.
LONG_WORKLOADS = {
    "a long run of standard": simulate("standard", 5_000_000),
    "a long run of standard, counter": simulate("standard", 5_000_000, "counter"),
    "a long run of cheat": simulate("cheat", 2_000_000),
    "a long run of hearts": simulate("hearts", 3_000_000),
    "a long run of oh-hell": simulate("oh-hell", 3_000_000),
    "a long search": functools.partial(simcards.simulate, "standard", 2, 600, "search(rollouts=200)", workers=1),
    "long advice": functools.partial(rollouts, 200_000),
}
LEARNING = "learning to win 60% of uno"


def seconds_of(workload: str, seed: int) -> float:
    if workload == LEARNING:
        return seconds_to_learn(seed)
    start = time.perf_counter()
    (WORKLOADS | LONG_WORKLOADS)[workload]()
    return time.perf_counter() - start


if __name__ == "__main__":
    for number, line in enumerate(sys.stdin):
        print(seconds_of(line.strip(), number), flush=True)
