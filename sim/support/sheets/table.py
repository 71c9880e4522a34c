"""Rows of text under a header, and how many there may be."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from simcards.sim.support.errors import SimcardsError

_MOST_ROWS = 500_000
_MOST_CELLS = 20_000_000
_MOST_TITLE_ROWS = 100
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff"))


class SheetRow(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: tuple[str, ...]

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Merged(NamedTuple):
    """Cells that a spreadsheet shows as one. Only the first holds a value."""

    name: str  # B2:B4
    row: int
    columns: range


@dataclass(frozen=True)
class SheetTable:
    header: SheetRow
    rows: list[SheetRow]  # those below it that hold anything
    merged: Sequence[Merged] = ()


# Given a row and those that follow it: is it the header?
HeaderTest = Callable[[SheetRow, Sequence[SheetRow]], bool]


def _tidy(cell: str) -> str:
    visible = cell if cell.isascii() else cell.translate(_INVISIBLE)
    return " ".join(visible.split())


def tidy_rows(path: Path, numbered: Iterable[tuple[int, Sequence[str]]]) -> list[SheetRow]:
    """Without empty rows, empty cells at the end of a row, and outer or doubled spaces."""
    rows: list[SheetRow] = []
    width = 0
    for number, untidy in numbered:
        cells = [cell and _tidy(cell) for cell in untidy]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(SheetRow(number, tuple(cells)))
        width = max(width, len(cells))
        if len(rows) > _MOST_ROWS or len(rows) * width > _MOST_CELLS:
            limit = f"{_MOST_ROWS:,} rows or {_MOST_CELLS:,} cells"
            raise SimcardsError(f"{path} is past the limit of {limit} at row {number}. Shorten it.")
    return rows


def from_the_header(rows: list[SheetRow], is_header: HeaderTest, merged: Sequence[Merged] = ()) -> SheetTable | None:
    """Whatever stands above it is a title."""
    for place, row in enumerate(rows[:_MOST_TITLE_ROWS]):
        below = rows[place + 1 :]
        if below and is_header(row, below):
            return SheetTable(row, below, merged)
    return None
