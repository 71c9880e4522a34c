"""Spreading batches over workers. Results come back in order, and only a few are ever held."""

import functools
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from simcards.sim.running import special_kernels
from simcards.sim.running.batch import BATCH, Pieces, Rows, play
from simcards.sim.running.cluster import Cluster
from simcards.sim.running.lineup import Lineup
from simcards.sim.running.totals import Totals, play_totals
from simcards.sim.running.workers import Output, Task, Threads, Workers
from simcards.sim.support.progress import Progress
from simcards.sim.support.resources import usable_cores

MOST_WORKERS = 4096
Order = tuple[Lineup, range]  # the numbers of the hands to play


class Runner:
    def __init__(self, workers: int | None = None, scheduler: str | None = None, progress: bool = False) -> None:
        self.progress = Progress(progress)
        self.workers: Workers = Threads(workers or usable_cores()) if scheduler is None else Cluster(scheduler)
        self._tried: set[object] = set()

    def __enter__(self) -> "Runner":
        return self

    def __exit__(self, *error: object) -> None:
        self.progress.close()
        self.workers.close()

    def _work_of_a_piece(self, work: float, largest: int) -> float:
        """Small enough to share out and to report on. All three are in hands of `random`."""
        four_for_each_worker = work / (4 * self.workers.count)
        return max(BATCH // 4, min(largest, four_for_each_worker))

    def _try_out_newcomers(self, lineup: Lineup, numbers: range) -> None:
        if lineup.game not in self._tried:
            self._tried.add(lineup.game)
            lineup.game.try_out(lineup.rules)
        for player in lineup.players:
            if player.code not in self._tried:
                self._tried.add(player.code)
                player.try_out(lineup, numbers)
        for effect in lineup.rules.effects_in_use:
            if effect.code and effect.source not in self._tried:
                self._tried.add(effect.source)
                effect.code.try_out(lineup, numbers)

    def expect(self, orders: Sequence[Order], other_hands: int = 0) -> float:
        """Announce all that a job will play, for its progress bar and its choice of kernels. Returns the work."""
        hands = sum(len(numbers) for _, numbers in orders)
        work = sum(len(numbers) * lineup.cost for lineup, numbers in orders)
        self.progress.expect(hands + other_hands, work / max(hands, 1))
        special_kernels.announce(orders)
        return work

    def prepare(self, task: Task[Output], lineup: Lineup) -> None:
        """One worker compiles what a later task needs, while the others play."""
        self.workers.start(task, lineup, range(0))

    def map(self, task: Task[Output], orders: Iterable[Order], hands_each: int = 1) -> Iterator[Output]:
        """`hands_each` is how many hands one number of an order stands for."""
        waiting: deque[tuple[Callable[[], Output], int]] = deque()
        unstarted = iter(orders)
        while True:
            room = max(0, 3 * self.workers.count + 2 - len(waiting))
            for lineup, numbers in islice(unstarted, room):
                self._try_out_newcomers(lineup, numbers)
                waiting.append((self.workers.start(task, lineup, numbers), len(numbers)))
            if not waiting:
                return
            wait, count = waiting.popleft()
            output = wait()
            self.progress.advance(count * hands_each)
            yield output

    def _grouped(self, task: Task[Output], orders: Sequence[Order], largest: int) -> Iterator[Iterator[Output]]:
        """The outputs of each order's pieces. Use up one order's before taking the next."""
        work_each = self._work_of_a_piece(self.expect(orders), largest)
        by_order = [Pieces.of_batches(lineup, numbers, int(work_each / lineup.cost)) for lineup, numbers in orders]
        lineups = [lineup for lineup, _ in orders]
        outputs = self.map(task, ((one, piece) for one, own in zip(lineups, by_order, strict=True) for piece in own))
        for pieces in by_order:
            yield islice(outputs, len(pieces))

    def totals(self, orders: Sequence[Order]) -> Iterator[Totals]:
        for pieces in self._grouped(play_totals, orders, self.workers.largest_task):
            yield functools.reduce(Totals.__add__, pieces)

    def rows(self, lineup: Lineup, ranges: Sequence[range], largest: int = BATCH) -> Iterator[Iterator[Rows]]:
        """The rows of each range, in pieces. Use up one range's before taking the next."""
        orders = [(lineup, numbers) for numbers in ranges]
        return self._grouped(play, orders, largest)
