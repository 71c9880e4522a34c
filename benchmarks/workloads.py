"""Pieces of work through public names alone, so that any release can do them. `against.py` runs this file.

It reads the name of a workload from each line of its input, and answers with the seconds that it took.
"""

import functools
import random
import sys
import tempfile
import time

from peers import CRAZY_EIGHTS

import simcards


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
    "a long run of oh-hell": simulate("oh-hell", 3_000_000),
    "a long search": functools.partial(simcards.simulate, "standard", 2, 600, "search(rollouts=200)", workers=1),
    "long advice": functools.partial(rollouts, 200_000),
}

if __name__ == "__main__":
    for line in sys.stdin:
        start = time.perf_counter()
        (WORKLOADS | LONG_WORKLOADS)[line.strip()]()
        print(time.perf_counter() - start, flush=True)
