"""What happened in the hands of a run, played again from its seed."""

import contextlib
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from simcards.analyses.event_tables import event_table
from simcards.api.hand_numbers import Hands, hand_numbers
from simcards.commands.result import Result
from simcards.commands.stored_lineup import stored_lineup
from simcards.sim.rulefiles.layers import Variant
from simcards.sim.rules.keys import whole
from simcards.sim.running.batch import Pieces, split
from simcards.sim.running.event_batches import EventBatch, hands_a_piece, log_hands
from simcards.sim.running.lineup import Lineup
from simcards.sim.running.runner import MOST_WORKERS, Runner
from simcards.sim.storage.files import drafted, locked, user_path
from simcards.sim.storage.folder import Folder
from simcards.sim.storage.hands import InMemory, OnDisk
from simcards.sim.storage.manifest import EVENTS, Manifest
from simcards.sim.storage.parts import PART
from simcards.sim.storage.releases import hint_at_release
from simcards.sim.storage.space import require_memory
from simcards.sim.support.errors import SimcardsError, option
from simcards.strategies.catalogue import Strategies
from simcards.strategies.effects import Effects, find_effects

_VALUES_AN_EVENT = 5  # as `require_memory` counts them
_TIMES_SMALLER = 5  # than a piece that is summed up at once: several of ours wait whole, to be written in order


@dataclass(frozen=True)
class KnownHands:
    """Hands whose rows are known, and who played them."""

    lineup: Lineup
    stored: InMemory | OnDisk
    numbers: range
    hint: str  # at the release that stored them, if that was another

    @classmethod
    def of(
        cls,
        run: Result | str | os.PathLike[str],
        hand: Hands | None,
        strategies: Strategies,
        effects: Effects,
        variant: Variant | None,
    ) -> "KnownHands":
        if isinstance(run, Result) and run._job:
            lineup, stored = run._job.lineup, run._kept_hands().hands
            hint = ""
        else:
            path = user_path(run.folder if isinstance(run, Result) else run)
            manifest = Manifest.read(path)
            if not manifest.hands:
                raise SimcardsError(
                    f"{path} stores no single hands. Only `run` and `compare` do; `replay` also takes a seed."
                )
            lineup = stored_lineup(path, manifest, strategies, find_effects(effects), variant)
            stored = OnDisk.open(path, manifest, partial=hand is not None)
            hint = hint_at_release(manifest)
        numbers = range(stored.hands) if hand is None else hand_numbers(hand)
        numbers = numbers if numbers.step > 0 else numbers[::-1]
        if numbers[-1] >= stored.hands:
            raise SimcardsError(f"The run has hands 0 to {stored.hands - 1}, not hand {numbers[-1]}.")
        return cls(lineup, stored, numbers, hint)

    def mismatch(self, hand: int) -> SimcardsError:
        return SimcardsError(
            f"Hand {hand} does not replay to the row that is stored. The folder was edited, or a strategy depends on "
            f"more than its view. Play the run again.{self.hint}"
        )

    def _pieces(self) -> Iterable[range]:
        """One that began in mid-sitting would have to play the earlier hands again."""
        size = max(1, hands_a_piece(self.lineup) // _TIMES_SMALLER)
        return Pieces.of(self.lineup, self.numbers, size) if self.numbers.step == 1 else split(self.numbers, size)

    def event_batches(self, runner: Runner) -> Iterator[EventBatch]:
        """Each is checked against the stored rows."""
        runner.progress.expect(len(self.numbers), self.lineup.cost)
        part = None
        for logged in runner.map(log_hands, ((self.lineup, piece) for piece in self._pieces())):
            numbers = logged.rows.numbers
            for first in np.unique(numbers // PART) * PART:
                if part is None or part.numbers[0] != first:
                    part = self.stored.part(int(first))
                again = logged.rows.taken((first <= numbers) & (numbers < first + PART))
                for hand in again.differing_from(part.taken(again.numbers - first)):
                    raise self.mismatch(hand)
            yield logged


def _runner(workers: int | None, progress: bool) -> Runner:
    return Runner(None if workers is None else whole("workers", workers, 1, MOST_WORKERS), None, progress)


def events(
    run: Result | str | os.PathLike[str],
    hand: Hands | None = None,
    *,
    strategies: Strategies = None,
    effects: Effects = None,
    workers: int | None = None,
    progress: bool = False,
    variant: Variant | None = None,
) -> pd.DataFrame:
    """A row for each event in the hands of a run or of its folder: in all, or in one hand or a range of them.

    The hands are played again, and checked against their rows. For a folder, your own game (as `variant`),
    strategies and effects must be given again. See docs/events.md.
    """
    source = KnownHands.of(run, hand, strategies, effects, variant)
    batches: list[EventBatch] = []
    with _runner(workers, progress) as runner:
        for logged in source.event_batches(runner):
            if not batches:
                expected = logged.entries.shape[1] * len(source.numbers) // len(logged.rows.numbers)
                mend = "Ask for fewer with hand=range(...), or write them to disk with `simcards events`."
                require_memory(expected * _VALUES_AN_EVENT, mend)
            batches.append(logged)
    return event_table(source.lineup.rules, batches)


def _write(source: KnownHands, runner: Runner, path: Path) -> int:
    """One piece at a time. Returns how many events there are."""
    count, writer = 0, None
    with path.open("wb") as file, contextlib.ExitStack() as stack:  # Arrow would take some paths for URIs
        for logged in source.event_batches(runner):
            table = pa.Table.from_pandas(event_table(source.lineup.rules, [logged]), preserve_index=False)
            writer = writer or stack.enter_context(pq.ParquetWriter(file, table.schema, compression="zstd"))
            writer.write_table(table)
            count += len(table)
    return count


def write_events(source: KnownHands, out: str | None, workers: int | None, progress: bool) -> tuple[Path, int]:
    """Into a new file, or else into the run's folder, which then counts the file as its own."""
    assert isinstance(source.stored, OnDisk)
    home = source.stored.path
    target = user_path(out) if out else home / EVENTS
    if out and os.path.lexists(target):
        raise SimcardsError(f"{target} exists. Give {option('out')} the name of a new file.")
    with _runner(workers, progress) as runner, contextlib.nullcontext() if out else locked(home):
        folder = Folder(home, Manifest.read(home))
        if not out:
            folder.require_free([EVENTS])
        with drafted(target, b"") as draft:
            count = _write(source, runner, draft)
            if not out:
                folder.list_file(EVENTS)
            os.replace(draft, target)
    return target, count
