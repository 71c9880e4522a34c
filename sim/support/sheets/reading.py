"""The table in a file of either kind."""

from pathlib import Path

from simcards.sim.support.errors import SimcardsError
from simcards.sim.support.sheets.csv_file import table_in_csv
from simcards.sim.support.sheets.table import HeaderTest, SheetTable
from simcards.sim.support.text_files import decode, read_bytes

_MOST_MEGABYTES = 20
_ZIP = b"PK\x03\x04"


def read_table(path: Path, is_header: HeaderTest) -> SheetTable | None:
    """None if no row is a header with anything below it."""
    raw = read_bytes(path, _MOST_MEGABYTES)
    if path.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise SimcardsError(f"{path} is neither CSV nor xlsx. Save it as one of those.")
    if raw.startswith(_ZIP):
        from simcards.sim.support.sheets.xlsx_file import table_in_xlsx  # other commands need not wait for openpyxl

        return table_in_xlsx(path, raw, is_header)
    return table_in_csv(path, decode(path, raw), is_header)
