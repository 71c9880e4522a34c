"""The rows of a score sheet that may be games, its columns by their meaning, and how a fault in them is worded."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from simcards.analyses.luck.games import vocabulary
from simcards.analyses.luck.games.values import as_number, is_formula, is_meant_as_a_number, is_placeholder, quoted
from simcards.analyses.luck.games.vocabulary import plain
from simcards.sim.support.errors import SimcardsError
from simcards.sim.support.sheets.reading import read_table
from simcards.sim.support.sheets.table import SheetRow

LAYOUTS = (
    "Give a header with a column `winner`, or with each person's name above his points, and then a game to a row. "
    "Or give a row for each player and game, under `game`, `player` and `points`"
)
_ROWS_LOOKED_AT = 30  # below what may be a header


class ScoredGame(NamedTuple):
    row: int
    winner: str  # or nothing, if no single player won
    began: str  # or nothing
    players: tuple[str, ...]  # none, if the sheet does not say


@dataclass(frozen=True)
class Best:
    """Which points win."""

    is_lowest: bool
    is_given: bool  # by the user, and not just by the variant


def _heads_numbers(column: int, below: Sequence[SheetRow]) -> bool:
    cells = (row.at(column) for row in below[:_ROWS_LOOKED_AT])
    return is_meant_as_a_number(next((cell for cell in cells if not is_placeholder(cell)), ""))


def _is_header(row: SheetRow, below: Sequence[SheetRow], people: Collection[str] = ()) -> bool:
    headings = [plain(cell) for cell in row.cells if cell]
    if not vocabulary.WINNER.isdisjoint(headings):
        is_a_title = len(headings) == 1 and len(below[0].cells) > 1 and _is_header(below[0], below[1:])
        return not is_a_title
    words = {word for heading in headings if heading not in vocabulary.PLAYER for word in heading.split()}
    if not vocabulary.PLAYER.isdisjoint(headings) and not vocabulary.NO_PERSON.isdisjoint(words):
        return True
    named = [
        column
        for column, cell in enumerate(row.cells)
        if cell in people or not (is_placeholder(cell) or is_meant_as_a_number(cell))
    ]
    return sum(_heads_numbers(column, below) for column in named) >= 2


def _is_a_total(label: str) -> bool:
    """`Total` and `March total` are, and `total chaos` is not."""
    words = [word for word in plain(label).split() if not word.isdecimal()]
    return "total" in words and vocabulary.NO_PERSON.issuperset(words)


class Sheet:
    def __init__(self, path: Path, people: Collection[str]) -> None:
        table = read_table(path, lambda row, below: _is_header(row, below[: _ROWS_LOOKED_AT + 1], people))
        if table is None:
            raise SimcardsError(f"{path} has no games that could be found. {LAYOUTS}.")
        self._path, self._merged = path, table.merged
        self.header = table.header
        self.headings = [plain(cell) for cell in self.header.cells]
        self.rows = [row for row in table.rows if not self._repeats_the_header(row) and not self._sums_up(row)]
        if not self.rows:
            raise self.fault(self.header.number, "no games stand below it. Give a game to a row")
        self.width = max(len(row.cells) for row in (self.header, *self.rows))

    def _repeats_the_header(self, row: SheetRow) -> bool:
        if len(row.cells) != len(self.headings):
            return False
        return all(plain(cell) == heading for cell, heading in zip(row.cells, self.headings, strict=True))

    def _sums_up(self, row: SheetRow) -> bool:
        """Its label may stand before its numbers, or after them."""
        labels = [cell for cell in row.cells if cell]
        if _is_a_total(labels[0]) or plain(labels[0]) in vocabulary.SUMMARY:
            return True
        return _is_a_total(labels[-1]) and all(map(is_meant_as_a_number, labels[:-1]))

    def fault(self, row: int, what: str) -> SimcardsError:
        return SimcardsError(f"{self._path}, row {row}: {what}.")

    def column_fault(self, column: int, what: str) -> SimcardsError:
        return SimcardsError(f"{self._path}, column {self.label(column)}: {what}.")

    def label(self, column: int) -> str:
        return quoted(self.header.at(column)) if self.header.at(column) else str(column + 1)

    def cells(self, column: int) -> list[str]:
        return [row.at(column) for row in self.rows]

    def holds_numbers(self, column: int) -> bool:
        return any(as_number(row.at(column)) is not None for row in self.rows)

    def columns(self, headings: Collection[str]) -> list[int]:
        return [column for column, heading in enumerate(self.headings) if heading in headings]

    def only_one(self, columns: Sequence[int], meaning: str) -> int | None:
        if len(columns) > 1:
            labels = ", ".join(map(self.label, columns))
            raise self.fault(self.header.number, f"{len(columns)} columns mean `{meaning}`: {labels}. Keep one")
        return columns[0] if columns else None

    def rely_on(self, columns: Iterable[int | None]) -> None:
        """Refuse cells of these columns that show more in a spreadsheet than the file holds."""
        used = {column for column in columns if column is not None}
        games = {row.number for row in self.rows}
        for area in self._merged:
            spreads_a_heading = area.row == self.header.number and len(area.columns) > 1
            if area.columns[0] in used and (area.row in games or spreads_a_heading):
                raise self.fault(area.row, f"the cells {area.name} are merged. Unmerge them, and fill in each")
        for row in self.rows:
            for column, cell in enumerate(row.cells):
                if cell and is_formula(cell) and column in used:
                    what = f"the formula {quoted(cell)} under {self.label(column)} was saved without its value"
                    raise self.fault(row.number, f"{what}. Recalculate the file in a spreadsheet, and save it again")
