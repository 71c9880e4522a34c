"""Which columns of numbers are people, by their headings."""

import re
from collections.abc import Collection
from itertools import pairwise

from simcards.analyses.luck.games import vocabulary
from simcards.analyses.luck.games.names import NAME_THE_PEOPLE, Roster, spelling, stands_out_in_lower_case
from simcards.analyses.luck.games.sheet import LAYOUTS, Sheet
from simcards.analyses.luck.games.values import (
    as_number,
    is_dash,
    is_error,
    is_meant_as_a_number,
    is_placeholder,
    quoted,
)
from simcards.analyses.luck.games.vocabulary import plain
from simcards.sim.support.errors import SimcardsError, likely_meant, option

_FEWEST_COUNTED = 5  # rows, before a named column that counts up is taken for the games' numbers
_NUMBERED_GAME = re.compile(r"[rgh] \d+")
_UNIT = re.compile(r"[%€$£°#\[(]")


def not_sure_of(sheet: Sheet, column: int, why: str) -> SimcardsError:
    return sheet.column_fault(column, f"{why}, so it may be no person. To settle it, {NAME_THE_PEOPLE}")


def _is_about_the_game(heading: str) -> bool:
    if heading.casefold() in vocabulary.PERSON_OR_NOT:  # with its accents: Čas is the time, and Cas a name
        return False
    words = [word for word in plain(heading).split() if word not in vocabulary.JOINING and not word.isdecimal()]
    known = [word in vocabulary.NO_PERSON for word in words]
    may_be_a_unit = [word in vocabulary.PERSON_OR_NOT or len(word) == 1 for word in words]
    is_all_known = any(known) and all(map(max, known, may_be_a_unit))
    return is_all_known or bool(_NUMBERED_GAME.fullmatch(plain(heading)))


def _owner(heading: str) -> str:
    """`Kim` of `Kim's points`, and of `Kim`."""
    words = re.sub(r"['’]s\b|[_():]", " ", heading).split()
    others = [word for word in words if plain(word) not in vocabulary.SCORE]
    return " ".join(others) if 0 < len(others) < len(words) else heading


def _counts_up(cells: list[str]) -> bool:
    numbers = [number for cell in cells if (number := as_number(cell)) is not None]
    is_whole = len(numbers) == len(cells) > 1
    return is_whole and numbers[0] in (0, 1) and all(now == before + 1 for before, now in pairwise(numbers))


def _odd_heading(heading: str, all_headings: Collection[str]) -> str | None:
    owner = _owner(heading)
    words = set(plain(owner).split())
    if is_placeholder(owner) or is_meant_as_a_number(owner) or _UNIT.search(owner):
        return "its heading is no plain name"
    if words & (vocabulary.NO_PERSON | vocabulary.PERSON_OR_NOT):
        return "its heading could be about the game"
    if owner != heading and sum(_owner(other) != other for other in all_headings) == 1:
        return "its heading could be about the game"
    is_there_twice = list(map(spelling, all_headings)).count(spelling(heading)) > 1
    if stands_out_in_lower_case(heading, all_headings) and not is_there_twice:
        return "only its heading is in lower case"
    return None


def _may_hold_points(cells: list[str]) -> bool:
    """Somebody who went out in every game may have no number at all."""
    different = set(cells)
    if any(is_meant_as_a_number(cell) or is_error(cell) for cell in different):
        return True
    return all(is_dash(cell) or cell == "?" or plain(cell) in ("out", "w", "won") for cell in different)


def columns_of_numbers(sheet: Sheet, taken: Collection[int | None]) -> list[int]:
    return [column for column in range(sheet.width) if column not in taken and _may_hold_points(sheet.cells(column))]


def columns_of_the_given(sheet: Sheet, roster: Roster) -> dict[int, str]:
    """Each with the name in its heading."""
    whole = {column: cell for column, cell in enumerate(sheet.header.cells) if spelling(cell) in roster.given}
    owners = dict(enumerate(map(_owner, sheet.header.cells)))
    return {column: owner for column, owner in owners.items() if spelling(owner) in roster.given} | whole


def refuse_the_given_without_a_column(sheet: Sheet, roster: Roster, columns: dict[int, str]) -> None:
    found = set(map(spelling, columns.values()))
    for person, name in roster.given.items():
        if person not in found:
            meant = likely_meant(name, sheet.header.cells)
            mend = f"Is {quoted(meant)} meant? Then give that" if meant else LAYOUTS
            raise sheet.fault(sheet.header.number, f"no column is called {quoted(name)}, of {option('people')}. {mend}")


def likely_people(sheet: Sheet, of_numbers: list[int], known: Collection[str]) -> dict[int, str]:
    """Each column with the name in its heading. `known` are the people whom other columns name."""
    found = {}
    for column in of_numbers:
        heading = sheet.header.at(column)
        numbers_the_games = (not heading or len(sheet.rows) >= _FEWEST_COUNTED) and _counts_up(sheet.cells(column))
        if spelling(_owner(heading)) in known or not (_is_about_the_game(heading) or numbers_the_games):
            found[column] = _owner(heading)
    return found


def refuse_odd_headings(sheet: Sheet, columns: dict[int, str], known: Collection[str]) -> None:
    headings = [sheet.header.at(column) for column in columns]
    for column, name in columns.items():
        if not name:
            raise sheet.column_fault(column, f"it has numbers but no heading. Give it one, or {NAME_THE_PEOPLE}")
        if spelling(name) not in known and (why := _odd_heading(sheet.header.at(column), headings)):
            raise not_sure_of(sheet, column, why)
