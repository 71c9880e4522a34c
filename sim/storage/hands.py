"""A run's hands, kept in memory or in a folder, and read back."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa

from simcards.sim.running.batch import BATCH, Rows, split
from simcards.sim.running.lineup import Lineup
from simcards.sim.running.runner import Runner
from simcards.sim.storage import parts
from simcards.sim.storage.folder import DATASETS
from simcards.sim.storage.manifest import Manifest
from simcards.sim.storage.parts import PART, DamagedPart, TableLayout
from simcards.sim.storage.space import require_memory, values_a_hand
from simcards.sim.support.errors import SimcardsError, option

_LARGEST_PIECE = 8 * BATCH  # NumPy gives arrays of 4 MB huge pages, which are much quicker to fill for the first time


def no_single_hands(run: str) -> SimcardsError:
    return SimcardsError(
        f"{run} kept only its totals, and no single hands. For those, play it without {option('totals')}: "
        "the same seed gives the same hands."
    )


@dataclass(frozen=True)
class InMemory:
    layout: TableLayout
    pieces: list[Rows]

    @classmethod
    def play(cls, runner: Runner, lineup: Lineup, hands: int) -> "InMemory":
        require_memory(hands * values_a_hand(lineup), "Give `out` a folder, or play fewer hands, or keep only totals.")
        pieces = next(runner.rows(lineup, [range(hands)], _LARGEST_PIECE))
        return cls(TableLayout.of(Manifest.of(lineup)), list(pieces))

    @property
    def hands(self) -> int:
        return int(self.pieces[-1].numbers[-1]) + 1

    def part(self, first_hand: int) -> Rows:
        """The rows that a folder would hold in one file."""
        end = first_hand + PART
        near = [piece for piece in self.pieces if piece.numbers[0] < end and piece.numbers[-1] >= first_hand]
        return Rows.joined([rows.taken((first_hand <= rows.numbers) & (rows.numbers < end)) for rows in near])

    def rows(self) -> Iterator[Rows]:
        return iter(self.pieces)

    def frame(self, dataset: str, columns: Sequence[str] | None) -> pd.DataFrame:
        return _as_frame([self.layout.table(dataset, rows) for rows in self.rows()])


@dataclass(frozen=True)
class OnDisk:
    layout: TableLayout
    path: Path  # absolute, since parts are read later, perhaps after a change of directory
    hands: int

    @classmethod
    def open(cls, path: Path, manifest: Manifest, partial: bool = False) -> "OnDisk":
        if manifest.only_totals:
            raise no_single_hands(f"The run in {path}")
        starts = set(parts.present(path))
        gap = next((start for start in range(0, manifest.hands, PART) if start not in starts), None)
        layout = TableLayout.of(manifest)
        if manifest.hands_complete and gap is None:
            return cls(layout, path.absolute(), manifest.hands)
        done = _whole_prefix(path, layout, manifest.hands if gap is None else gap)
        if partial and done:
            return cls(layout, path.absolute(), done)
        lost = "unfinished"
        if manifest.hands_complete:
            lost = f"missing {parts.part_path(path, 'hands', gap or 0).name}"
        raise SimcardsError(
            f"The run in {path} is {lost}: it has the first {done:,} of {manifest.hands:,} hands. "
            "Repeat the command that made it to finish it. In Python, load(..., partial=True) reads what is there."
        )

    def part(self, first_hand: int) -> Rows:
        rows = parts.read_rows(self.path, self.layout, first_hand)
        if not rows or len(rows.numbers) < min(PART, self.hands - first_hand):
            raise DamagedPart(parts.part_path(self.path, "hands", first_hand))
        return rows.before(self.hands)

    def rows(self) -> Iterator[Rows]:
        return map(self.part, range(0, self.hands, PART))

    def frame(self, dataset: str, columns: Sequence[str] | None) -> pd.DataFrame:
        rows_a_hand = len(self.layout.labels) if dataset == "seats" else 1
        width = len(self.layout.columns(dataset) if columns is None else columns)
        mend = "Pick fewer with load(..., columns=[...]), or read the parts one by one."
        require_memory(self.hands * rows_a_hand * width, mend)
        tables = []
        for numbers in split(range(self.hands), PART):
            wanted = len(numbers) * rows_a_hand
            table = parts.read(self.path, self.layout, dataset, numbers.start, columns)
            if len(table) < wanted:
                raise DamagedPart(parts.part_path(self.path, dataset, numbers.start))
            tables.append(table[:wanted])
        return _as_frame(tables)


def _whole_prefix(path: Path, layout: TableLayout, end: int) -> int:
    """How many hands from the first are there, given parts up to `end`. An extension may have left a short one."""
    for numbers in split(range(end), PART):
        try:
            hands, seats = (parts.row_count(path, dataset, numbers.start) for dataset in DATASETS)
        except (OSError, pa.ArrowException):
            return numbers.start
        if (count := min(hands, seats // len(layout.labels))) < len(numbers):
            return numbers.start + count
    return end


def _as_frame(tables: list[Any]) -> pd.DataFrame:
    return pa.concat_tables(tables).to_pandas()
