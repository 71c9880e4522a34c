"""How the time and the memory of `luck` grow with a score sheet."""

import random
import tempfile
from pathlib import Path

import openpyxl
from measuring import command, show
from openpyxl.styles import Font

PEOPLE = [f"Person {number}" for number in range(40)]
ROWS = 10_000


def luck(path: Path) -> tuple[float, float]:
    return command(["luck", path.name, "--variant", "uno", "--best", "lowest", "--hands", "100"], path.parent)


def club_sheet(folder: Path, rows: int) -> Path:
    """Four of the people play each game."""
    chance, lines = random.Random(0), [",".join(PEOPLE)]
    for _ in range(rows):
        points = dict(zip(chance.sample(PEOPLE, 4), chance.sample(range(99), 4), strict=True))
        lines.append(",".join(str(points.get(person, "")) for person in PEOPLE))
    path = folder / f"{rows}.csv"
    path.write_text("\n".join(lines))
    return path


def workbook(folder: Path, styled_cell: str) -> Path:
    book = openpyxl.Workbook()
    for row in (["Kim", "Dad", "Mum"], [12, 34, 0], [0, 5, 77], [9, 0, 41]):
        book.active.append(row)
    book.active[styled_cell].font = Font(bold=True)
    path = folder / f"{styled_cell}.xlsx"
    book.save(path)
    return path


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        _, short, long = (luck(club_sheet(folder, rows))[0] for rows in (12, ROWS, 10 * ROWS))  # the first compiles
        show("luck: time at ten times the rows", long / short, "at most 10", f"{long:.0f} s")
        near, far = (luck(workbook(folder, cell))[1] for cell in ("A1", "H100000"))
        show("luck: memory with a styled cell far away", far / near, "at most 1.1", f"{far:.0f} MB")
