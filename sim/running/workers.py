"""Starting workers: threads of this process. `cluster.py` starts tasks on Dask's workers instead."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Protocol, TypeAlias, TypeVar

import numpy as np

from simcards.sim.running.batch import BATCH, Numbers, play
from simcards.sim.running.lineup import Lineup

Output = TypeVar("Output")
# A task plays some numbers with a lineup. Its last argument is a flag that calls it off.
Task: TypeAlias = Callable[[Lineup, range, Numbers], Output]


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
        self._compiled: set[str] = set()

    def start(self, task: Task[Output], lineup: Lineup, numbers: range) -> Callable[[], Output]:
        # Compiling belongs on the main thread, where Ctrl-C can reach it.
        codes = {lineup.game.machine_name, *(player.code for player in lineup.players)}
        if not codes <= self._compiled:
            self._compiled |= codes
            play(lineup, range(0))
        return self._pool.submit(task, lineup, numbers, self._stop).result

    def close(self) -> None:
        self._stop[0] = 1
        self._pool.shutdown(wait=False, cancel_futures=True)  # a thread may be in a move that never ends
