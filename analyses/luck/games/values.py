"""What a single cell holds, whichever column it is in."""

import re
import unicodedata
from functools import lru_cache

from simcards.analyses.luck.games import vocabulary
from simcards.analyses.luck.games.vocabulary import plain

_NUMBER = re.compile(r"[-+]?(\d{1,30}([.,]\d*)?|[.,]\d+)([eE][-+]?\d{1,2})?")
_THOUSANDS_OR_NOT = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
_GROUPED = re.compile(r"[-+]?\d{1,3}([ '’]\d{3})+([.,]\d+)?")
_DECORATED_NUMBER = re.compile(r"[-+−–(=$€£']{0,2} ?\d[\d .,'’]*(\)| ?\D{1,7})?")
_DATE_OR_TIME = re.compile(r"(\d{1,4}([-./]) ?\d{1,2}\2 ?(\d{2}|\d{4})|\d{1,2}:\d\d)\b.*")
_SPREADSHEET_ERROR = re.compile(r"#[A-ZÄÖÜ¡/0_ ]{2,}[!?]?|Err:\d+|#{2,}")
_TICKS = "✓✔✅☑★⭐🏆👑*+"
_CROSSES = "✗✘❌☐"
_MOST_SHOWN = 40


def quoted(cell: str) -> str:
    return f"“{cell}”" if len(cell) <= _MOST_SHOWN else f"“{cell[:_MOST_SHOWN]}…”"


@lru_cache(maxsize=4096)
def as_number(cell: str) -> float | None:
    """None also where it could be two numbers."""
    digits = re.sub("^'?[-−–] ?", "-", cell).removeprefix("'")
    if _GROUPED.fullmatch(digits):
        digits = re.sub("[ '’]", "", digits)
    if may_be_thousands(digits) or not _NUMBER.fullmatch(digits):
        return None
    return float(digits.replace(",", "."))


def may_be_thousands(cell: str) -> bool:
    return bool(_THOUSANDS_OR_NOT.fullmatch(cell))


def is_date_or_time(cell: str) -> bool:
    return bool(_DATE_OR_TIME.fullmatch(cell))


def is_formula(cell: str) -> bool:
    return cell.startswith("=")


def is_error(cell: str) -> bool:
    return bool(_SPREADSHEET_ERROR.fullmatch(cell))


@lru_cache(maxsize=4096)
def is_meant_as_a_number(cell: str) -> bool:
    """Also `12 pts`, `1.250` and a formula."""
    if as_number(cell) is not None or is_formula(cell):
        return True
    return bool(_DECORATED_NUMBER.fullmatch(cell)) and not is_date_or_time(cell)


def is_dash(cell: str) -> bool:
    """Or another stroke that stands for nothing."""
    return bool(cell) and not cell.strip("-–—−_/\\.xX×")


def is_ditto(cell: str) -> bool:
    return cell in ('"', "''", "〃", "”", "„", "^") or plain(cell) in vocabulary.DITTO


@lru_cache(maxsize=4096)
def is_placeholder(cell: str) -> bool:
    """It stands where a name or a number would, and says that there is none."""
    is_punctuation = all(unicodedata.category(sign).startswith(("P", "Z", "Sm")) for sign in cell)
    lists = (vocabulary.DID_NOT_PLAY, vocabulary.DRAW, vocabulary.ABANDONED, vocabulary.NOT_KNOWN)
    is_a_word_for_it = cell in ("NaN", "nan") or any(plain(cell) in words for words in lists)
    return is_punctuation or is_a_word_for_it or is_error(cell)


@lru_cache(maxsize=4096)
def as_mark(cell: str) -> bool | None:
    """Yes or no. An empty cell is a no."""
    sign = cell.removesuffix("\ufe0f")
    if not cell or sign in _CROSSES or not cell.strip("-–—"):
        return False
    if (number := as_number(cell)) is not None:
        return bool(number) if number in (0, 1) else None
    if sign in _TICKS or plain(cell) in vocabulary.YES:
        return True
    return False if plain(cell) in vocabulary.NO else None
