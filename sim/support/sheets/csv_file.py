"""The table in a CSV file."""

import csv
import io
from collections.abc import Iterator
from pathlib import Path

from simcards.sim.support.errors import SimcardsError
from simcards.sim.support.sheets.table import HeaderTest, SheetTable, from_the_header, tidy_rows

_SEPARATORS = ",;\t|"


class _Reading:
    """A text, as one separator parts it."""

    def __init__(self, path: Path, lines: list[str], separator: str, is_header: HeaderTest) -> None:
        self._lines, self._separator = lines, separator
        self._broken_over_lines: dict[int, list[str]] = {}  # by row
        self._endless_row: int | None = None
        self.table = from_the_header(tidy_rows(path, self._records()), is_header)

    def _records(self) -> Iterator[tuple[int, list[str]]]:
        reader = csv.reader(self._lines, delimiter=self._separator, skipinitialspace=True)
        number = lines_read = 0
        try:
            for number, cells in enumerate(reader, 1):
                if "\n" in "".join(cells):
                    self._broken_over_lines[number] = self._lines[lines_read : reader.line_num]
                lines_read = reader.line_num
                yield number, cells
        except csv.Error:  # a cell is past the reader's own limit
            self._endless_row = number + 1

    def _swallows_rows(self, lines: list[str]) -> bool:
        """A note may have several lines. But two stray quotes close each other, with whole rows in between."""
        try:
            list(csv.reader(lines, delimiter=self._separator, skipinitialspace=True, strict=True))
        except csv.Error:
            return True
        if self.table is None:
            return False
        separators_in_a_row = len(self.table.header.cells) - 1
        return sum(line.count(self._separator) >= separators_in_a_row for line in lines) > 1

    def row_with_an_open_quote(self) -> int | None:
        swallowing = (row for row, lines in self._broken_over_lines.items() if self._swallows_rows(lines))
        return next(swallowing, self._endless_row)

    def merit(self) -> tuple[int, int]:
        """The right separator gives the header the most columns, or else leaves no cell beyond it."""
        if self.table is None:
            return 0, 0
        return len(self.table.header.cells), -max(len(row.cells) for row in self.table.rows)


def table_in_csv(path: Path, text: str, is_header: HeaderTest) -> SheetTable | None:
    lines = io.StringIO(text + "\n").readlines()
    used = [separator for separator in _SEPARATORS if separator in text]
    unused = [separator for separator in _SEPARATORS if separator not in text]
    # One that is not used reads each line as a single cell.
    readings = (_Reading(path, lines, separator, is_header) for separator in used + unused[:1])
    best = max(readings, key=_Reading.merit)
    if row := best.row_with_an_open_quote():
        mend = "Close or remove it, and keep each cell on one line."
        raise SimcardsError(f'{path}, row {row}: a quote (") opens here, and runs on past the end of the line. {mend}')
    return best.table
