"""The table in an xlsx file."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

import openpyxl

# The public readers make a cell for each gap, and give a formula or its value but never both.
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from simcards.sim.support.errors import SimcardsError
from simcards.sim.support.sheets.table import HeaderTest, Merged, SheetTable, from_the_header, tidy_rows
from simcards.sim.support.text_files import MEGABYTE

_MOST_MEGABYTES_UNPACKED = 100
_ASKS_TO_BE_CALCULATED = re.compile(rb'fullCalcOnLoad="(1|true)"')


def _as_text(value: object) -> str:
    # As text, 1.125 could be over a thousand.
    return f"{value:.4f}" if isinstance(value, float) and round(value, 3) == value != round(value, 2) else str(value)


class _Parser(WorkSheetParser):  # type: ignore[misc]
    """A formula gives the value that was saved with it. Without one, it gives its own text: `=B2+4`."""

    def __init__(self, source: object, sheet: Any, is_calculated: bool) -> None:
        book = sheet.parent
        super().__init__(source, sheet._shared_strings, True, book.epoch, book._date_formats, book._timedelta_formats)
        # A program that cannot calculate saves nothing or 0, and asks the spreadsheet to do it.
        self._no_values = (None,) if is_calculated else (None, 0)

    def parse_cell(self, element: Element) -> dict[str, Any]:
        cell: dict[str, Any] = super().parse_cell(element)
        formula = element.find(FORMULA_TAG)
        gave_text = element.get("t") == "str"
        if formula is not None and not gave_text and cell["value"] in self._no_values:
            cell["value"] = f"={formula.text or ''}"
        return cell

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        for number, cells in self.parse():
            filled = {cell["column"]: _as_text(cell["value"]) for cell in cells if cell["value"] is not None}
            self.row_dimensions.clear()
            yield number, [filled.get(column, "") for column in range(1, max(filled, default=0) + 1)]

    def merged(self) -> list[Merged]:
        """Known once the rows are read."""
        areas = self.merged_cells.mergeCell if self.merged_cells else []
        return [Merged(area.coord, area.min_row, range(area.min_col - 1, area.max_col)) for area in areas]


def _tables_by_sheet(path: Path, raw: bytes, is_header: HeaderTest) -> dict[str, SheetTable]:
    archive = zipfile.ZipFile(io.BytesIO(raw))
    if sum(part.file_size for part in archive.infolist()) > _MOST_MEGABYTES_UNPACKED * MEGABYTE:
        raise SimcardsError(f"{path} unpacks to over the limit of {_MOST_MEGABYTES_UNPACKED} MB. Save it as CSV.")
    is_calculated = not _ASKS_TO_BE_CALCULATED.search(archive.read("xl/workbook.xml"))
    tables = {}
    for sheet in openpyxl.load_workbook(io.BytesIO(raw), read_only=True).worksheets:
        with sheet._get_source() as source:
            parser = _Parser(source, sheet, is_calculated)
            rows = tidy_rows(path, parser.rows())
        if table := from_the_header(rows, is_header, parser.merged()):
            tables[sheet.title] = table
    return tables


def table_in_xlsx(path: Path, raw: bytes, is_header: HeaderTest) -> SheetTable | None:
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions, which are not used here
            tables = _tables_by_sheet(path, raw, is_header)
    except SimcardsError:
        raise
    except Exception as error:  # openpyxl has no error of its own: a damaged file may raise any
        raise SimcardsError(f"{path} is damaged, or is no xlsx file. Save it again as xlsx or CSV.") from error
    if len(tables) > 1:
        raise SimcardsError(f"{path} has tables on several sheets: {', '.join(tables)}. Save the one that you mean.")
    return next(iter(tables.values()), None)
