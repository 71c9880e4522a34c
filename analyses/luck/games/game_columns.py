"""What each column is for, on a sheet with a row for each game."""

import re
from collections import Counter
from itertools import groupby
from operator import methodcaller

from simcards.analyses.luck.games import people_columns, vocabulary
from simcards.analyses.luck.games.grouping import columns_about
from simcards.analyses.luck.games.names import NAME_THE_PEOPLE, Roster, spelling
from simcards.analyses.luck.games.sheet import LAYOUTS, Sheet
from simcards.analyses.luck.games.values import as_mark, is_date_or_time, is_meant_as_a_number, is_placeholder, quoted
from simcards.analyses.luck.games.vocabulary import plain

_SEAT = re.compile(r"(player|seat|p) (\d+|[a-h])")
_WORDS_FOR_YES_OR_NO = {word for word in vocabulary.YES | vocabulary.NO if len(word) > 1} | {"w", "l", "y", "n", "x"}


class GameColumns:
    def __init__(self, sheet: Sheet, roster: Roster) -> None:
        self._sheet, self._roster = sheet, roster
        self.winner = self._column_of_names(vocabulary.WINNER, "winner")
        self.began = self._column_of_names(vocabulary.BEGAN, "began")
        self.listed = self._column_of_names(vocabulary.PLAYERS, "players")
        self.seats = self._columns_of_seats()
        self.winners = self._people_in(self.winner)
        self.known = self.winners | self._people_in(self.began)  # to be people
        of_names = [self.winner, self.began, self.listed, *self.seats]
        self._of_numbers = people_columns.columns_of_numbers(sheet, of_names)
        self.scored = self._columns_of_points()
        sheet.rely_on([*of_names, *self.scored])
        self._refuse_cells_beyond_the_header()
        if self.winner is not None:
            self._refuse_what_are_no_winners(self.winner)
            self._refuse_several_rows_for_a_game(self.winner)
            self._refuse_unnamed_opponents()

    @property
    def by_points(self) -> bool:
        return self.winner is None

    @property
    def passed_over(self) -> list[int]:
        """The columns of numbers that might have been people."""
        return [column for column in self._of_numbers if column not in self.scored] if self.scored else []

    def _column_of_names(self, headings: frozenset[str], meaning: str) -> int | None:
        """`started` and `played` may hold the time instead."""
        columns = [
            column
            for column in self._sheet.columns(headings)
            if spelling(self._sheet.header.at(column)) not in self._roster.given and not self._holds_times(column)
        ]
        return self._sheet.only_one(columns, meaning)

    def _holds_times(self, column: int) -> bool:
        cells = set(filter(None, self._sheet.cells(column)))
        return bool(cells) and all(map(is_date_or_time, cells))

    def _columns_of_seats(self) -> list[int]:
        """`player 1`, `player 2` and so on, above names."""
        seats = [column for column, heading in enumerate(self._sheet.headings) if _SEAT.fullmatch(heading)]
        return [column for column in seats if not self._sheet.holds_numbers(column)]

    def _people_in(self, column: int | None) -> set[str]:
        cells = set() if column is None else set(self._sheet.cells(column))
        return {spelling(cell) for cell in cells if not self._roster.is_nobody(cell)}

    def _named_columns(self) -> dict[int, str]:
        sheet, roster = self._sheet, self._roster
        if roster.given:
            columns = people_columns.columns_of_the_given(sheet, roster)
            if self.by_points or not set(columns).isdisjoint(self._of_numbers):
                people_columns.refuse_the_given_without_a_column(sheet, roster, columns)
                return columns
            return {}
        columns = people_columns.likely_people(sheet, self._of_numbers, self.known)
        if not self.by_points and self.winners.isdisjoint(map(spelling, columns.values())):
            return {}
        people_columns.refuse_odd_headings(sheet, columns, self.known)
        return columns

    def _columns_of_points(self) -> dict[int, str]:
        """Each with its person. Beside a winner, they only tell who played."""
        if not self.by_points and (self.listed is not None or self.seats):
            return {}
        columns = self._named_columns()
        header = self._sheet.header.number
        if self.by_points and len(columns) < 2:
            mend = f"{LAYOUTS}. If a heading is a person after all, {NAME_THE_PEOPLE}"
            raise self._sheet.fault(header, f"fewer than two of its columns look like people's points. {mend}")
        people = {column: self._roster.person_with_points(name) for column, name in columns.items()}
        for person, count in Counter(people.values()).items():
            if count > 1:
                name = quoted(self._roster.name(person))
                raise self._sheet.fault(header, f"two columns are called {name}. Give each person one")
        return people

    def _refuse_cells_beyond_the_header(self) -> None:
        """A stray separator has moved them, and perhaps their neighbours."""
        width = len(self._sheet.headings)
        ends_in_names = width - 1 in (self.winner, self.listed)
        for row in self._sheet.rows:
            beyond = row.cells[width:]
            if beyond and (ends_in_names or (self.scored and is_meant_as_a_number(beyond[0]))):
                raise self._sheet.fault(
                    row.number, f"{quoted(beyond[-1])} stands beyond the last heading. Put it under one"
                )

    def _refuse_what_are_no_winners(self, column: int) -> None:
        sheet = self._sheet
        cells = set(sheet.cells(column))
        are_marks = all(as_mark(cell) is not None or is_placeholder(cell) for cell in cells)
        is_yes_or_no = any(plain(cell) in _WORDS_FOR_YES_OR_NO or cell in ("0", "1") for cell in cells)
        if are_marks and is_yes_or_no and not self._roster.given:
            raise sheet.column_fault(
                column, f"it says yes or no, but not who won. {LAYOUTS}. If those are names, {NAME_THE_PEOPLE}"
            )
        counts = [other for other in sheet.columns(vocabulary.COUNT_OF_WINS) if other in self._of_numbers]
        if counts and len(cells) == len(sheet.rows):
            raise sheet.column_fault(
                counts[0], "it counts wins, but each row is read as one game. Give a game to a row"
            )

    def _refuse_several_rows_for_a_game(self, winner: int) -> None:
        """With a row for each player or hand, every game would be counted several times."""
        sheet = self._sheet
        for column in filter(sheet.holds_numbers, columns_about(sheet, vocabulary.GAME)):
            runs = [list(rows) for _, rows in groupby(sheet.rows, key=methodcaller("at", column))]
            if len(runs) > 1 and all(len(rows) > 1 and len({row.at(winner) for row in rows}) == 1 for rows in runs):
                mend = "Keep one row for each game, or call the column of names `player`"
                raise sheet.column_fault(column, f"each game has several rows with the same winner. {mend}")

    def _refuse_unnamed_opponents(self) -> None:
        """Without a list of players, all are taken to have played every game."""
        if self._roster.given or self.scored or self.listed is not None or self.seats:
            return
        for column in self._sheet.columns(vocabulary.OTHERS_AT_THE_TABLE):
            if len(self.known | self._people_in(column)) > min(2, len(self.known)):
                mend = f"If all played every game, {NAME_THE_PEOPLE}. If not, list each game's in a column `players`"
                raise self._sheet.column_fault(column, f"it does not tell who else was at the table. {mend}")
