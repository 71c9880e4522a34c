"""A run's hands: playing them into a folder or into memory, resuming, and reading them back."""

import functools
import shutil
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
import psutil
import pyarrow as pa
import pyarrow.parquet as pq

from simcards.sim.batch import Rows, split
from simcards.sim.errors import SimcardsError, log
from simcards.sim.lineup import Lineup
from simcards.sim.running import Runner, usable_cores
from simcards.sim.storage import parts
from simcards.sim.storage.folder import DATASETS, Folder
from simcards.sim.storage.manifest import Manifest
from simcards.sim.storage.parts import PART, DamagedPart, Layout
from simcards.sim.totals import Totals, add_up

_DISK_BYTES_A_VALUE = 0.9  # a little above what the built-in variants take
_FRAME_BYTES_A_VALUE = 16  # as int64, in Arrow and then in pandas


def _values_a_hand(lineup: Lineup) -> int:
    return len(lineup.game.hand_columns) + lineup.rules.players * len(lineup.game.seat_columns)


def _gigabytes(size: float) -> str:
    return f"{size / 1e9:,.1f} GB" if size >= 1e8 else f"{size / 1e6:,.1f} MB"


def free_memory() -> int:
    """What the machine, or a container's limit, leaves us."""
    free = int(psutil.virtual_memory().available)
    try:
        return min(free, int(Path("/sys/fs/cgroup/memory.max").read_text()))
    except (OSError, ValueError):  # no such file, or "max"
        return free


def require_disk(path: Path, lineup: Lineup, hands: int) -> None:
    nearest = next(folder for folder in (path.absolute(), *path.absolute().parents) if folder.exists())
    used = sum(part.stat().st_size for dataset in DATASETS for part in (path / dataset).glob("part-*"))
    needed, free = hands * _values_a_hand(lineup) * _DISK_BYTES_A_VALUE - used, shutil.disk_usage(nearest).free
    if needed > free:
        raise SimcardsError(
            f"{hands:,} hands need about {_gigabytes(needed)} more on the disk of {path}, which has {_gigabytes(free)} "
            "free. Play fewer hands, or choose another --out."
        )


def require_memory(values: int, mend: str) -> None:
    needed, free = values * _FRAME_BYTES_A_VALUE, free_memory()
    if needed > free:
        raise SimcardsError(
            f"These hands need about {_gigabytes(needed)} of memory, and {_gigabytes(free)} is free. {mend}"
        )


def _first(rows: Rows, hands: int) -> Rows:
    """Those of the rows that are among the run's first `hands`."""
    count = hands - int(rows.numbers[0])
    return (
        rows
        if count >= len(rows.numbers)
        else Rows(rows.numbers[:count], rows.hands[:, :count].copy(), rows.seats[:, :count].copy())
    )


def _stored_so_far(folder: Path) -> int:
    """Where the stored hands end, whatever is missing before that."""
    starts = parts.present(folder)
    try:
        return (
            starts[-1] + int(pq.read_metadata(parts.part_path(folder, "hands", starts[-1])).num_rows) if starts else 0
        )
    except (OSError, pa.ArrowException):
        return starts[-1] + 1


def play_into(folder: Folder, runner: Runner, lineup: Lineup, hands: int) -> Totals:
    """Play whatever the folder lacks, and return the totals of its first `hands` hands."""
    path, manifest, layout = folder.path, folder.manifest, Layout.of(folder.manifest)
    manifest.hands = max(manifest.hands, hands, _stored_so_far(path))
    if manifest.hands > hands:
        log.info(
            "%s holds %s hands. All are kept; the results are of the first %s.",
            path,
            f"{manifest.hands:,}",
            f"{hands:,}",
        )
    so_far: Totals | None = None

    def count(totals: Totals | None) -> None:
        nonlocal so_far
        if totals:
            so_far = so_far + totals if so_far else totals

    def total_of(rows: Rows) -> Totals | None:
        return add_up(_first(rows, hands)) if rows.numbers[0] < hands else None

    def store(pieces: list[Rows]) -> Totals | None:
        rows = Rows.joined(pieces)
        parts.write(path, layout, rows)
        return total_of(rows)

    missing, on_disk = [], set(parts.present(path))
    for numbers in split(range(manifest.hands), PART):
        try:
            rows = parts.read_rows(path, layout, numbers.start) if numbers.start in on_disk else None
        except DamagedPart as damage:
            log.warning("%s is damaged, so its hands are played again.", damage.path)
            rows = None
        if rows and len(rows.numbers) == len(numbers):
            count(total_of(rows))
        else:
            missing.append(numbers)
    if missing:
        manifest.hands_complete = False
        folder.save()
        if kept := manifest.hands - sum(map(len, missing)):
            log.info("Going on from the %s hands in %s.", f"{kept:,}", path)
        for dataset in DATASETS:
            (path / dataset).mkdir(exist_ok=True)
    writers = max(1, min(usable_cores(), runner.workers.count) // 3)
    with ThreadPoolExecutor(writers) as pool:
        writing: deque[Future[Totals | None]] = deque()
        for pieces in runner.rows(lineup, missing):
            if len(writing) >= writers:
                count(writing.popleft().result())
            writing.append(pool.submit(store, pieces))
        for written in writing:
            count(written.result())
    manifest.hands_complete = True
    folder.save()
    assert so_far  # a run has at least one hand
    return so_far


@dataclass(frozen=True)
class InMemory:
    layout: Layout
    pieces: list[Rows]

    @classmethod
    def play(cls, runner: Runner, lineup: Lineup, hands: int) -> "InMemory":
        require_memory(hands * _values_a_hand(lineup), "Give `out` a folder, or play fewer hands.")
        return cls(Layout.of(Manifest.of(lineup)), next(runner.rows(lineup, [range(hands)])))

    def rows(self) -> Iterator[Rows]:
        return iter(self.pieces)

    def frame(self, dataset: str, columns: Sequence[str] | None) -> pd.DataFrame:
        return _as_frame([self.layout.table(dataset, rows) for rows in self.pieces])


@dataclass(frozen=True)
class OnDisk:
    layout: Layout
    path: Path
    hands: int

    @classmethod
    def open(cls, path: Path, manifest: Manifest, partial: bool = False) -> "OnDisk":
        starts = set(parts.present(path))
        gap = next((start for start in range(0, manifest.hands, PART) if start not in starts), None)
        layout = Layout.of(manifest)
        if manifest.hands_complete and gap is None:
            return cls(layout, path, manifest.hands)
        done = _whole_prefix(path, layout, manifest.hands if gap is None else gap)
        if partial and done:
            return cls(layout, path, done)
        lost = (
            "unfinished" if not manifest.hands_complete else f"missing {parts.part_path(path, 'hands', gap or 0).name}"
        )
        raise SimcardsError(
            f"The run in {path} is {lost}: it has the first {done:,} of {manifest.hands:,} hands. "
            "Repeat the command that made it to finish it. In Python, load(..., partial=True) reads what is there."
        )

    def part(self, first_hand: int) -> Rows:
        rows = parts.read_rows(self.path, self.layout, first_hand)
        if not rows or len(rows.numbers) < min(PART, self.hands - first_hand):
            raise DamagedPart(parts.part_path(self.path, "hands", first_hand))
        return _first(rows, self.hands)

    def rows(self) -> Iterator[Rows]:
        return map(self.part, range(0, self.hands, PART))

    def frame(self, dataset: str, columns: Sequence[str] | None) -> pd.DataFrame:
        each = len(self.layout.labels) if dataset == "seats" else 1
        width = len(self.layout.columns(dataset) if columns is None else columns)
        require_memory(
            self.hands * each * width, "Pick fewer with load(..., columns=[...]), or read the parts one by one."
        )
        tables = []
        for numbers in split(range(self.hands), PART):
            tables.append(parts.read(self.path, self.layout, dataset, numbers.start, columns)[: len(numbers) * each])
            if len(tables[-1]) < len(numbers) * each:
                raise DamagedPart(parts.part_path(self.path, dataset, numbers.start))
        return _as_frame(tables)


def _whole_prefix(path: Path, layout: Layout, end: int) -> int:
    """How many hands from the first are there, given parts up to `end`. An extension may have left a short one."""
    for numbers in split(range(end), PART):
        try:
            hands, seats = (
                pq.read_metadata(parts.part_path(path, dataset, numbers.start)).num_rows for dataset in DATASETS
            )
        except (OSError, pa.ArrowException):
            return numbers.start
        if (count := min(hands, seats // len(layout.labels))) < len(numbers):
            return int(numbers.start + count)
    return end


def _as_frame(tables: list[Any]) -> pd.DataFrame:
    return pa.concat_tables(tables).to_pandas()


def totals_of(hands: InMemory | OnDisk) -> Totals:
    return functools.reduce(Totals.__add__, map(add_up, hands.rows()))
