"""A deck from a designer's spreadsheet, and that sheet again with other numbers."""

import csv
import io
import os
import re
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from simcards.sim.kit.deck import Face, Printing, is_a_word
from simcards.sim.kit.limits import LONGEST_WORD, MOST_CARDS
from simcards.sim.support.errors import SimcardsError, warn
from simcards.sim.support.sheets.reading import read_table
from simcards.sim.support.sheets.table import SheetRow
from simcards.sim.support.words import folded

NAME, COPIES = "name", "copies"
_ALSO_CALLED = {NAME: ("card", "card_name"), COPIES: ("count", "quantity", "qty")}
_OF_PROSE = ("notes", "note", "text", "description", "comment", "comments")
_NUMBER = re.compile(r"([+\-−]?) ?[$€£¥]? ?(\d{1,12}(?:[.,]\d{1,12})?(?:[eE]\+?\d\d?)?) ?[$€£¥]?")
_AMBIGUOUS = re.compile(r"\d+[.,]\d{3}")  # 1.000 is a thousand in much of the world, and one in the rest
_FLAGS = {"true": 1, "false": 0, "yes": 1, "no": 0}
_NOTHING = ("", "-", "–", "—")
_FORMULA_SIGNS = ("=", "+", "-", "@")


def _plain_heading(cell: str) -> str:
    return re.sub(r"[\s\-]+", "_", cell.lower())


def _unguarded(cell: str) -> str:
    """A spreadsheet takes `'=x` for the text `=x`."""
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(_FORMULA_SIGNS) else cell


def _guarded(cell: str) -> str:
    return f"'{cell}" if cell.startswith(_FORMULA_SIGNS) and not re.fullmatch(r"-\d+", cell) else cell


@dataclass(frozen=True)
class DeckSheet:
    path: Path
    header: SheetRow
    rows: Sequence[SheetRow]
    columns: Mapping[str, int]  # by the name that the game reads

    def fault(self, row: SheetRow, name: str, problem: str) -> SimcardsError:
        return SimcardsError(f"{self.path}, row {row.number}, column {self.header.at(self.columns[name])}: {problem}")

    def cell(self, row: SheetRow, name: str) -> str:
        return _unguarded(row.at(self.columns[name]))


class SheetFace(Face):
    sheet: DeckSheet


def _is_header(row: SheetRow, below: Sequence[SheetRow]) -> bool:
    return not {NAME, *_ALSO_CALLED[NAME]}.isdisjoint(map(_plain_heading, row.cells))


def _columns(path: Path, header: SheetRow, rows: Sequence[SheetRow]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for place in range(max(len(row.cells) for row in (header, *rows))):
        name = _plain_heading(header.at(place))
        if not name and (stray := next((row for row in rows if row.at(place)), None)):
            raise SimcardsError(
                f"{path}, row {stray.number}, column {place + 1}: '{stray.at(place)}' has no heading above it. "
                "Give it one, or put a cell with a comma into quotes."
            )
        if name in columns:
            raise SimcardsError(f"{path}, row {header.number}: two columns are called {header.at(place)}. Rename one.")
        if name and not name.startswith("#"):
            columns[name] = place
    for name, others in _ALSO_CALLED.items():
        if name not in columns and (other := next((one for one in others if one in columns), None)):
            columns[name] = columns.pop(other)
    for name in (name for name in columns if not name.isidentifier()):
        raise SimcardsError(
            f"{path}, row {header.number}, column {header.at(columns[name])}: a game cannot read card.{name}. "
            "Call it by a plain word, or begin it with # to leave it out."
        )
    return columns


def _whole(sheet: DeckSheet, row: SheetRow, name: str) -> int:
    cell = sheet.cell(row, name)
    if cell in _NOTHING and name != COPIES:
        return 0
    if (found := _NUMBER.fullmatch(cell)) and not _AMBIGUOUS.fullmatch(found[2]):
        size = float(found[2].replace(",", "."))
        if size.is_integer():
            return int(size) if found[1] in ("", "+") else -int(size)
    if cell.startswith("="):
        raise sheet.fault(row, name, f"the formula {cell} was saved without its value. Save it from a spreadsheet.")
    raise sheet.fault(
        row, name, f"'{cell}' is no whole number in plain digits." if cell else "it is empty. For no copies, write 0."
    )


def _values(sheet: DeckSheet, name: str) -> Sequence[int | str] | None:
    """Numbers, if half of its cells are. None for prose, which no game can read."""
    cells = [sheet.cell(row, name) for row in sheet.rows]
    filled = [cell for cell in cells if cell not in _NOTHING]
    if filled and all(cell.lower() in _FLAGS for cell in filled) and name not in (NAME, COPIES, "suit"):
        return [_FLAGS.get(cell.lower(), 0) for cell in cells]
    numbers = sum(bool(_NUMBER.fullmatch(cell)) or cell.startswith("=") for cell in filled)
    if name in (COPIES, "rank") or (name not in (NAME, "suit", *_OF_PROSE) and 2 * numbers >= len(filled)):
        return [_whole(sheet, row, name) for row in sheet.rows]
    for row in (row for row, cell in zip(sheet.rows, cells, strict=True) if not is_a_word(cell)):
        fault = sheet.fault(row, name, f"a word has up to {LONGEST_WORD} letters, and no comma.")
        if name in (NAME, "suit"):
            raise fault
        if name not in _OF_PROSE:
            warn(f"{fault} So that column is left out. To say so, begin its heading with #.")
        return None
    return cells


def _is_a_total(sheet: DeckSheet, row: SheetRow) -> bool:
    """A last row that adds the others up."""
    if row is not sheet.rows[-1] or sheet.cell(row, NAME).lower().rstrip(":") not in ("", "total", "totals", "sum"):
        return False
    return all(
        _NUMBER.fullmatch(cell) or cell.startswith("=") for cell in row.cells if cell not in ("", sheet.cell(row, NAME))
    )


def _read_sheet(path: Path) -> DeckSheet:
    table = read_table(path, _is_header)
    if table is None:
        raise SimcardsError(
            f"{path} has no cards. It needs a row of headings with `name`, and a card in each row below."
        )
    if len(table.rows) > MOST_CARDS:
        raise SimcardsError(f"{path} has {len(table.rows):,} rows, and the limit is {MOST_CARDS} cards. Take some out.")
    for merged in (one for one in table.merged if one.row >= table.header.number):
        raise SimcardsError(f"{path}: the cells {merged.name} are merged. Give each card cells of its own.")
    sheet = DeckSheet(path, table.header, table.rows, _columns(path, table.header, table.rows))
    return DeckSheet(path, sheet.header, [row for row in sheet.rows if not _is_a_total(sheet, row)], sheet.columns)


def read_deck(file: str | os.PathLike[str]) -> list[Face]:
    """The cards of a CSV or xlsx file beside the game's: one to a row, with `name`, `copies` and any attributes."""
    beside = sys._getframe(1).f_globals.get("__file__")
    sheet = _read_sheet(Path(beside).parent / file if beside else Path(file))
    by_column = {name: values for name in sheet.columns if (values := _values(sheet, name)) is not None}
    faces: list[Face] = []
    seen: dict[str, SheetRow] = {}
    for place, row in enumerate(sheet.rows):
        name = sheet.cell(row, NAME)
        if not name:
            raise sheet.fault(row, NAME, "it is empty. Name the card, or delete the row.")
        if (first := seen.setdefault(folded(name), row)) is not row:
            raise sheet.fault(row, NAME, f"'{name}' is in row {first.number} too. List it once, with its copies.")
        cells = {column: values[place] for column, values in by_column.items()}
        for column in cells:
            try:
                Face(**{NAME: name, column: cells[column]})  # type: ignore[arg-type]
            except SimcardsError as error:
                raise sheet.fault(row, column, str(error)) from None
        face = SheetFace(**cells)  # type: ignore[arg-type]
        face.sheet = sheet
        faces.append(face)
    return faces


def _own_rows(deck: Sequence[Printing]) -> list[list[str]]:
    cells = [printing.cells for printing in deck]
    names = list(dict.fromkeys(name for row in cells for name in row if name not in ("rank", "suit") or row[name]))
    rows = [
        [printing.name, *(str(row.get(name, "")) for name in names)] for printing, row in zip(deck, cells, strict=True)
    ]
    return [[NAME, *names], *rows]


def as_csv(listed: Sequence[Face], deck: Sequence[Printing]) -> str:
    """The deck as a sheet. If it was `listed` from one, that keeps its headings, its order and its other columns."""
    sheets = [face.sheet for face in listed if isinstance(face, SheetFace)]
    if (
        len(sheets) == len(listed)
        and all(sheet is sheets[0] for sheet in sheets)
        and len(listed) == len(sheets[0].rows)
    ):
        sheet, by_name, rows = sheets[0], {printing.name: printing for printing in deck}, [list(sheets[0].header.cells)]
        for face, row in zip(listed, sheet.rows, strict=True):
            cells = [_unguarded(row.at(place)) for place in range(len(sheet.header.cells))]
            printed, now = face.printing.cells, by_name.get(face.name, face.printing).cells
            for name in (name for name in now if now[name] != printed.get(name) and name in sheet.columns):
                cells[sheet.columns[name]] = str(now[name])
            rows.append(cells)
    else:
        rows = _own_rows(deck)
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([map(_guarded, row) for row in rows])
    return "\ufeff" + text.getvalue()  # by that mark a spreadsheet knows UTF-8
