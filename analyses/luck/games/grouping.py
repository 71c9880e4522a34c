"""Which rows make one game, on a sheet with a row for each player and game."""

import unicodedata
from collections import defaultdict
from collections.abc import Collection

from simcards.analyses.luck.games import vocabulary
from simcards.analyses.luck.games.sheet import Sheet
from simcards.sim.support.sheets.table import SheetRow

_FILLERS = vocabulary.NUMBERING | vocabulary.JOINING


def columns_about(sheet: Sheet, words: Collection[str]) -> list[int]:
    """Those with no other word in their heading than these, as `game` or `game_id`."""
    found = []
    for column, heading in enumerate(sheet.headings):
        telling = [word for word in heading.split() if word not in _FILLERS]
        if telling and all(word in words for word in telling):
            found.append(column)
    return found


def filled_down(sheet: Sheet, column: int) -> list[str]:
    """A date or a game's number is often written only in its first row."""
    cells, last = [], ""
    for cell in sheet.cells(column):
        last = unicodedata.normalize("NFKC", cell).casefold() or last
        cells.append(last)
    return cells


def _tells_games_apart(sheet: Sheet, column: int) -> bool:
    """Not if it is the same throughout, or numbers the rows."""
    return 1 < len(set(filled_down(sheet, column))) < len(sheet.rows)


class Grouping:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        bare_numbers = sheet.columns(vocabulary.NUMBERING)
        games = columns_about(sheet, vocabulary.GAME)
        hands = columns_about(sheet, vocabulary.HAND)
        occasions = columns_about(sheet, vocabulary.OCCASION | vocabulary.GAME | vocabulary.HAND)
        occasions = [column for column in occasions if column not in games + hands]
        self.columns = [*games, *hands, *occasions, *bare_numbers]
        if not self.columns:
            raise sheet.fault(sheet.header.number, "nothing says which rows make one game. Add a column `game`")
        games, hands, occasions, bare_numbers = (
            [column for column in columns if _tells_games_apart(sheet, column)]
            for columns in (games, hands, occasions, bare_numbers)
        )
        # Beside a game's number, a hand is a part of the game. Without one, it is the game.
        is_numbered = any(any(map(str.isdigit, sheet.rows[0].at(column))) for column in games)
        self.hands = hands if is_numbered else []
        own_keys = games if is_numbered else [*games, *hands]
        self._keys = [*occasions, *(own_keys or bare_numbers)]

    def games(self, by_hand: bool = False) -> list[list[SheetRow]]:
        """`by_hand` is for games in different rounds that have the same number."""
        columns = [*self._keys, *self.hands] if by_hand else self._keys
        keys = [filled_down(self._sheet, column) for column in columns]
        groups = defaultdict(list)
        for place, row in enumerate(self._sheet.rows):
            groups[tuple(key[place] for key in keys)].append(row)
        return list(groups.values())
