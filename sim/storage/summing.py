"""Playing a run that keeps only its sums, going on from those that are in its folder."""

import time
from collections import deque
from collections.abc import Iterator

from simcards.sim.engine.columns import SITTING
from simcards.sim.running.batch import Pieces, Rows
from simcards.sim.running.lineup import Lineup
from simcards.sim.running.runner import Runner
from simcards.sim.running.totals import add_up, with_payoffs
from simcards.sim.storage.folder import Folder
from simcards.sim.storage.manifest import SUMS
from simcards.sim.storage.sums import DamagedSums, Sums, read_sums, write_sums
from simcards.sim.support.errors import log

FIRST_ROWS = 4 * SITTING
_MOST_STRETCHES = 1000  # the runner holds a list of them
_SECONDS_BETWEEN_SAVES = 5.0


def _first_sums(runner: Runner, lineup: Lineup, hands: int) -> Sums:
    rows = Rows.joined(list(next(runner.rows(lineup, [range(hands)]))))
    return Sums(with_payoffs(add_up(rows), lineup.rules, lineup.seed, [rows]), rows)


def _growing(runner: Runner, lineup: Lineup, hands: int, sums: Sums | None) -> Iterator[Sums]:
    """The sums of ever more hands, going on from these. The last are of all."""
    if sums and sums.hands < FIRST_ROWS:
        sums = None  # so that the same rows are kept as by a run in one go
    runner.expect([(lineup, range(sums.hands if sums else 0, hands))])
    sums = sums or _first_sums(runner, lineup, min(hands, FIRST_ROWS))
    yield sums
    rest = range(sums.hands, hands)
    size = max(int(runner.workers.largest_task / lineup.cost), len(rest) // _MOST_STRETCHES)
    for totals in runner.totals([(lineup, stretch) for stretch in Pieces.of_batches(lineup, rest, size)]):
        sums = Sums(sums.totals + totals, sums.first_rows)
        yield sums


def play_sums(runner: Runner, lineup: Lineup, hands: int) -> Sums:
    return deque(_growing(runner, lineup, hands, None), maxlen=1).pop()


def _usable_sums(folder: Folder) -> Sums | None:
    try:
        return read_sums(folder.path, folder.manifest)
    except DamagedSums:
        log.warning("%s is damaged, so its hands are played again.", folder.path / SUMS)
        return None


def _note_hands(folder: Folder, hands: int, complete: bool) -> None:
    folder.manifest.hands, folder.manifest.hands_complete = hands, complete
    folder.save()


def _save_as_they_grow(folder: Folder, growing: Iterator[Sums]) -> Sums:
    sums, last_save = next(growing), time.monotonic()
    try:
        for sums in growing:
            if time.monotonic() - last_save >= _SECONDS_BETWEEN_SAVES:
                write_sums(folder.path, folder.manifest, sums)
                last_save = time.monotonic()
    finally:  # after Ctrl-C too
        write_sums(folder.path, folder.manifest, sums)
    return sums


def sum_into(folder: Folder, runner: Runner, lineup: Lineup, hands: int) -> Sums:
    """Play whatever the folder lacks, and return the sums of the first `hands` hands."""
    stored = _usable_sums(folder)
    if stored and stored.hands >= hands:
        _note_hands(folder, stored.hands, complete=True)
        if stored.hands == hands:
            return stored
        kept, asked = f"{stored.hands:,}", f"{hands:,}"
        log.info(
            "%s holds the totals of %s hands. They are kept; the first %s are played again.", folder.path, kept, asked
        )
        return play_sums(runner, lineup, hands)
    if stored:
        log.info("Going on from the %s hands in %s.", f"{stored.hands:,}", folder.path)
    _note_hands(folder, hands, complete=False)
    sums = _save_as_they_grow(folder, _growing(runner, lineup, hands, stored))
    _note_hands(folder, hands, complete=True)
    return sums


def copy_sums_into(folder: Folder, sums: Sums) -> None:
    """Store sums that have been played, unless the folder has those of more hands."""
    stored = _usable_sums(folder)
    if not stored or stored.hands < sums.hands:
        write_sums(folder.path, folder.manifest, sums)
        stored = sums
    _note_hands(folder, stored.hands, complete=True)
