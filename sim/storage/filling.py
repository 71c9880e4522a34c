"""Playing a run's hands into its folder, going on from those that are there."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import pyarrow as pa

from simcards.sim.running.batch import Rows, split
from simcards.sim.running.lineup import Lineup
from simcards.sim.running.runner import Runner
from simcards.sim.running.totals import Totals, add_up
from simcards.sim.storage import parts
from simcards.sim.storage.folder import DATASETS, Folder
from simcards.sim.storage.hands import InMemory
from simcards.sim.storage.parts import PART, DamagedPart, TableLayout
from simcards.sim.support.errors import log
from simcards.sim.support.resources import usable_cores

_PLAYING_FOR_EACH_WRITING = 3  # threads


def _stored_so_far(path: Path) -> int:
    """Where the stored hands end, whatever is missing before that."""
    starts = parts.present(path)
    if not starts:
        return 0
    try:
        return starts[-1] + parts.row_count(path, "hands", starts[-1])
    except (OSError, pa.ArrowException):
        return starts[-1] + 1


def _whole_part(path: Path, layout: TableLayout, numbers: range) -> Rows | None:
    try:
        rows = parts.read_rows(path, layout, numbers.start)
    except DamagedPart as damage:
        log.warning("%s is damaged, so its hands are played again.", damage.path)
        return None
    return rows if rows and len(rows.numbers) == len(numbers) else None


def _totals_before(rows: Rows, hands: int) -> Totals | None:
    return add_up(rows.before(hands)) if rows.numbers[0] < hands else None


def _write(path: Path, layout: TableLayout, pieces: list[Rows], hands: int) -> Totals | None:
    rows = Rows.joined(pieces)
    parts.write(path, layout, rows)
    return _totals_before(rows, hands)


def _play_parts(
    folder: Folder, runner: Runner, lineup: Lineup, missing: list[range], hands: int
) -> Iterator[Totals | None]:
    """Write each part while the next is being played."""
    layout = TableLayout.of(folder.manifest)
    folder.manifest.hands_complete = False
    folder.save()
    if kept := folder.manifest.hands - sum(map(len, missing)):
        log.info("Going on from the %s hands in %s.", f"{kept:,}", folder.path)
    for dataset in DATASETS:
        (folder.path / dataset).mkdir(exist_ok=True)
    writers = max(1, min(usable_cores(), runner.workers.count) // _PLAYING_FOR_EACH_WRITING)
    with ThreadPoolExecutor(writers) as pool:
        writing: deque[Future[Totals | None]] = deque()
        for pieces in map(list, runner.rows(lineup, missing)):
            if len(writing) >= writers:
                yield writing.popleft().result()
            writing.append(pool.submit(_write, folder.path, layout, pieces, hands))
        for written in writing:
            yield written.result()


def _totals_by_part(folder: Folder, runner: Runner, lineup: Lineup, hands: int) -> Iterator[Totals | None]:
    layout = TableLayout.of(folder.manifest)
    on_disk = set(parts.present(folder.path))
    missing = []
    for numbers in split(range(folder.manifest.hands), PART):
        rows = _whole_part(folder.path, layout, numbers) if numbers.start in on_disk else None
        if rows:
            yield _totals_before(rows, hands)
        else:
            missing.append(numbers)
    if missing:
        yield from _play_parts(folder, runner, lineup, missing, hands)


def play_into(folder: Folder, runner: Runner, lineup: Lineup, hands: int) -> Totals:
    """Play whatever the folder lacks, and return the totals of its first `hands` hands."""
    manifest, stored = folder.manifest, _stored_so_far(folder.path)
    manifest.hands = max(manifest.hands, hands, stored)
    if manifest.hands > stored:
        folder.outgrow_events()
    if manifest.hands > hands:
        kept, asked = f"{manifest.hands:,}", f"{hands:,}"
        log.info("%s holds %s hands. All are kept; the results are of the first %s.", folder.path, kept, asked)
    by_part = filter(None, _totals_by_part(folder, runner, lineup, hands))
    totals = sum(by_part, start=next(by_part))
    manifest.hands_complete = True
    folder.save()
    return totals


def copy_into(folder: Folder, hands: InMemory) -> None:
    """Store hands that have been played. Whatever the folder holds of the same run stays."""
    manifest, on_disk = folder.manifest, set(parts.present(folder.path))
    layout = TableLayout.of(manifest)
    stored = _stored_so_far(folder.path)
    manifest.hands, manifest.hands_complete = max(hands.hands, stored), False
    if manifest.hands > stored:
        folder.outgrow_events()
    folder.save()
    for dataset in DATASETS:
        (folder.path / dataset).mkdir(exist_ok=True)
    for numbers in split(range(hands.hands), PART):
        is_longer_there = numbers.start in on_disk and stored > numbers.stop and len(numbers) < PART
        if not is_longer_there:
            parts.write(folder.path, layout, hands.part(numbers.start))
    manifest.hands_complete = True
    folder.save()
