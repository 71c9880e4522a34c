"""From a CSV or xlsx file to rows of text, from its header on."""

import csv
import io
import re
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from simcards.sim.support.errors import SimcardsError
from simcards.sim.support.files_read import note_input
from simcards.sim.support.text_files import decode

WINNER = ("winner", "winners", "won", "won by", "who won")
_SEPARATORS = ",;\t|"
_MOST_BYTES = 5_000_000
_HOW = "Give a header with a column `winner`, or with each person's name above his points, and then a game to a row."
_DIGITS = re.compile(r"[-+−–]?\s?\d[\d\s.,']*([eE][-+]?\d+)?")


@dataclass(frozen=True)
class Row:
    number: int  # as a spreadsheet shows it
    cells: tuple[str, ...]

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def as_heading(cell: str) -> str:
    return " ".join(re.findall(r"[\w#]+", cell.casefold().replace("_", " ")))


def looks_like_a_number(cell: str) -> bool:
    return bool(_DIGITS.fullmatch(cell))


def _tidy(rows: Sequence[Sequence[object]]) -> list[Row]:
    """Without empty rows, empty cells at the end of a row, and outer or doubled spaces."""
    tidied = []
    for number, row in enumerate(rows, 1):
        cells = ["" if cell is None else " ".join(str(cell).split()) for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        tidied += [Row(number, tuple(cells))] if cells else []
    return tidied


def _heads_points(row: Row, below: Row) -> bool:
    names = [column for column, cell in enumerate(row.cells) if cell and not looks_like_a_number(cell)]
    return sum(looks_like_a_number(below.at(column)) for column in names) >= 2


def _from_the_header(rows: Sequence[Row]) -> list[Row]:
    """Whatever stands above it is a title. Without a header there are no rows."""
    for place, row in enumerate(rows):
        names_the_winner = any(as_heading(cell) in WINNER for cell in row.cells)
        if names_the_winner or (place + 1 < len(rows) and _heads_points(row, rows[place + 1])):
            return list(rows[place:])
    return []


def _of_text(path: Path, raw: bytes) -> list[Row]:
    """By the separator that gives the header the most columns, or else leaves no cell beyond it."""
    try:
        text = decode(path, raw)
        tables = []
        for separator in _SEPARATORS:
            reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
            tables.append(_from_the_header(_tidy(list(reader))))
    except (UnicodeDecodeError, csv.Error):
        raise SimcardsError(f"{path} is neither CSV nor xlsx. Save it as one of those.") from None

    def merit(rows: list[Row]) -> tuple[int, int]:
        return (len(rows[0].cells), -max(len(row.cells) for row in rows)) if rows else (0, 0)

    return max(tables, key=merit)


def _of_workbook(path: Path, raw: bytes) -> list[Row]:
    import openpyxl

    try:
        book = openpyxl.load_workbook(io.BytesIO(raw), data_only=True)
    except (zipfile.BadZipFile, KeyError, OSError, ValueError, SyntaxError):
        raise SimcardsError(f"{path} is damaged, or is no xlsx file. Save it again as xlsx or CSV.") from None
    sheets = {sheet.title: _from_the_header(_tidy(list(sheet.values))) for sheet in book.worksheets}
    with_games = [title for title, rows in sheets.items() if rows]
    if len(with_games) > 1:
        raise SimcardsError(f"{path} has games on several sheets: {', '.join(with_games)}. Save the one that you mean.")
    return sheets[with_games[0]] if with_games else []


def read_rows(path: Path) -> list[Row]:
    """The header, and all rows below it that hold anything."""
    try:
        with path.open("rb") as file:
            raw = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise SimcardsError(f"Cannot read {path}: {error.strerror}. Check the path and its permissions.") from None
    note_input(path)
    if len(raw) > _MOST_BYTES:
        raise SimcardsError(f"{path} is larger than the limit of 5 MB. Check that it is the right file.")
    if path.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise SimcardsError(f"{path} is neither CSV nor xlsx. Save it as one of those.")
    rows = _of_workbook(path, raw) if raw.startswith(b"PK\x03\x04") else _of_text(path, raw)
    if len(rows) < 2:
        raise SimcardsError(f"{path} has no games that could be found. {_HOW}")
    return rows
