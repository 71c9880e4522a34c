"""A gap among the points means that somebody did not play, unless it may stand for a 0."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence

from simcards.analyses.luck.games import vocabulary
from simcards.analyses.luck.games.sheet import Best, Sheet
from simcards.analyses.luck.games.values import as_number, is_dash, is_error, quoted
from simcards.analyses.luck.games.vocabulary import plain
from simcards.sim.support.errors import option
from simcards.sim.support.sheets.table import SheetRow

_FEWEST_TO_TELL = 3  # games
_FEWEST_WITH_A_BLANK = 6
_NEARLY_ALL = 0.8


def is_gap(cell: str) -> bool:
    return not cell or is_dash(cell) or (plain(cell) in vocabulary.DID_NOT_PLAY and not is_error(cell))


def _gaps_without_a_zero(
    rows: Sequence[SheetRow], columns: Collection[int], is_such: Callable[[str], bool]
) -> list[list[int]]:
    """For each row, the columns with such a gap. None count in a row that has a 0."""
    gaps = []
    for row in rows:
        has_a_zero = any(as_number(cell) == 0 for column in columns if (cell := row.at(column)))
        gaps.append([] if has_a_zero else [column for column in columns if is_such(row.at(column))])
    return gaps


def _first_lone_gap(rows: Sequence[SheetRow], gaps: list[list[int]]) -> tuple[SheetRow, int] | None:
    """The first row with just one gap, and that gap's column."""
    return next(((row, own[0]) for row, own in zip(rows, gaps, strict=True) if len(own) == 1), None)


def _stand_in_for_the_zero(rows: Sequence[SheetRow], columns: Collection[int], gaps: list[list[int]]) -> bool:
    """Somebody has 0 in every other game."""
    others = [row for row, own in zip(rows, gaps, strict=True) if not own]
    have_a_zero = (any(as_number(row.at(column)) == 0 for column in columns) for row in others)
    return len(others) >= _FEWEST_TO_TELL and all(have_a_zero)


def _sit_out_in_turn(gaps: list[list[int]], people: int) -> bool:
    turns = Counter(column for own in gaps for column in own)
    return len(turns) == people and max(turns.values()) - min(turns.values()) <= 1


def refuse_dashes_for_zero(sheet: Sheet, rows: Sequence[SheetRow], columns: Collection[int]) -> None:
    gaps = _gaps_without_a_zero(rows, columns, is_dash)
    single = _first_lone_gap(rows, gaps)
    if single is None:
        return
    if sum(map(bool, gaps)) >= _NEARLY_ALL * len(rows) or _stand_in_for_the_zero(rows, columns, gaps):
        row, column = single
        what = f"{quoted(row.at(column))} under {sheet.label(column)} may mean that he went out, or did not play"
        raise sheet.fault(row.number, f"{what}. Write 0 for no points, and n/a for who did not play")


def refuse_blanks_for_zero(sheet: Sheet, rows: Sequence[SheetRow], columns: Collection[int], best: Best) -> None:
    if best.is_given or not best.is_lowest or len(rows) < _FEWEST_WITH_A_BLANK:
        return
    gaps = _gaps_without_a_zero(rows, columns, lambda cell: not cell)
    single = _first_lone_gap(rows, gaps)
    if single is None:
        return
    is_one_in_each = all(len(own) == 1 for own in gaps) and not _sit_out_in_turn(gaps, len(columns))
    if is_one_in_each or _stand_in_for_the_zero(rows, columns, gaps):
        row, column = single
        what = f"nobody has 0 here, so the empty cell under {sheet.label(column)} may be the winner's"
        mend = f"If so, write 0 in such cells. If he did not play, give {option('best')} lowest"
        raise sheet.fault(row.number, f"{what}. {mend}")
