"""Spreading batches over threads or a cluster. Results come back in order, and only a few are ever held."""

import functools
import math
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path
from typing import Any, Protocol, TypeVar

import numpy as np

from simcards.sim.batch import BATCH, Rows, play, split
from simcards.sim.lineup import Lineup
from simcards.sim.progress import Progress
from simcards.sim.totals import Totals, play_totals

Output = TypeVar("Output")
# A task plays some numbers with a lineup. Its last argument, if given, is a flag that calls it off.
Task = Callable[..., Output]


def usable_cores() -> int:
    """The cores that affinity and a container's quota leave us."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    try:
        quota, period = Path("/sys/fs/cgroup/cpu.max").read_text().split()
        return max(1, min(cores, math.ceil(int(quota) / int(period))))
    except (OSError, ValueError):  # no such file, or "max"
        return cores


class Workers(Protocol):
    count: int
    largest_task: int  # in hands of `random`, when only totals come back

    def start(self, task: Task[Output], lineup: Lineup, numbers: range) -> Callable[[], Output]:
        """Returns a function that waits for the result."""

    def close(self) -> None: ...


class Threads:
    largest_task = 4 * BATCH

    def __init__(self, count: int) -> None:
        self.count = count
        self._pool = ThreadPoolExecutor(count, thread_name_prefix="simcards")
        self._stop = np.zeros(1, np.int64)
        self._ready: set[object] = set()

    def start(self, task: Task[Output], lineup: Lineup, numbers: range) -> Callable[[], Output]:
        # Compiling belongs on the main thread, where Ctrl-C can reach it.
        if not self._ready.issuperset(player.code for player in lineup.players):
            self._ready.update(player.code for player in lineup.players)
            play(lineup, range(0))
        return self._pool.submit(task, lineup, numbers, self._stop).result

    def close(self) -> None:
        self._stop[0] = 1
        self._pool.shutdown(cancel_futures=True)


class Runner:
    def __init__(self, workers: int | None = None, scheduler: str | None = None, progress: bool = False) -> None:
        self.progress = Progress(progress)
        if scheduler is None:
            self.workers: Workers = Threads(workers or usable_cores())
        else:
            from simcards.sim.cluster import Cluster

            self.workers = Cluster(scheduler)

    def __enter__(self) -> "Runner":
        return self

    def __exit__(self, *error: Any) -> None:
        self.progress.close()
        self.workers.close()

    def _piece_size(self, lineup: Lineup, hands: int, largest: int) -> int:
        """Small enough to share out and to report on."""
        even = max(BATCH // 4, min(largest, hands * lineup.cost / (4 * self.workers.count)))
        return max(1, int(even / lineup.cost))

    def map(self, task: Task[Output], jobs: Iterable[tuple[Lineup, range]], hands_each: int = 1) -> Iterator[Output]:
        waiting: deque[tuple[Callable[[], Output], int]] = deque()
        unstarted = iter(jobs)
        while True:
            for lineup, numbers in islice(unstarted, max(0, 3 * self.workers.count + 2 - len(waiting))):
                waiting.append((self.workers.start(task, lineup, numbers), len(numbers)))
            if not waiting:
                return
            wait, count = waiting.popleft()
            output = wait()
            self.progress.advance(count * hands_each)
            yield output

    def _grouped(
        self, task: Task[Output], requests: Sequence[tuple[Lineup, range]], largest: int
    ) -> Iterator[Iterator[Output]]:
        """The outputs of each request's pieces. Use up one request's before taking the next."""
        hands = sum(len(numbers) for _, numbers in requests)
        self.progress.expect(hands, sum(len(numbers) * lineup.cost for lineup, numbers in requests) / max(hands, 1))
        # Settled now, since a cluster's number of workers can change on the way.
        cuts = [(lineup, numbers, self._piece_size(lineup, len(numbers), largest)) for lineup, numbers in requests]
        outputs = self.map(task, ((lineup, piece) for lineup, numbers, size in cuts for piece in split(numbers, size)))
        for _, numbers, size in cuts:
            yield islice(outputs, -(-len(numbers) // size))

    def totals(self, requests: Sequence[tuple[Lineup, range]]) -> Iterator[Totals]:
        for pieces in self._grouped(play_totals, requests, self.workers.largest_task):
            yield functools.reduce(Totals.__add__, pieces)

    def rows(self, lineup: Lineup, ranges: Sequence[range]) -> Iterator[list[Rows]]:
        """The rows of each range, in pieces."""
        return map(list, self._grouped(play, [(lineup, numbers) for numbers in ranges], BATCH))
