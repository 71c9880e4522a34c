"""Reading a score sheet from a text, as the tests of `luck` do."""

from pathlib import Path

from simcards.analyses.luck.games.score_sheet import read_sheet
from simcards.analyses.luck.games.sheet import Best

SHEETS = Path(__file__).parent / "sheets"


def read_file(path, variant="lowest", best=None, people=()):
    """`variant` says which points win by the rules, and `best` which the user says."""
    return read_sheet(Path(path), Best((best or variant) == "lowest", best is not None), people)


def read(text, encoding="utf-8", **how):
    Path("games.csv").write_bytes(text.encode(encoding))
    return read_file("games.csv", **how)


def as_csv(header, rows):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)]) + "\n"


def winners(sheet):
    return [game.winner for game in sheet.games]
