"""A sheet with a row for each player and game."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from simcards.analyses.luck.games import people_columns, vocabulary
from simcards.analyses.luck.games.gaps import is_gap
from simcards.analyses.luck.games.grouping import Grouping, columns_about
from simcards.analyses.luck.games.names import Roster, spelling
from simcards.analyses.luck.games.points import Scored, points_in, refuse_totals, single_best, winners_by_points
from simcards.analyses.luck.games.sheet import LAYOUTS, Best, ScoredGame, Sheet
from simcards.analyses.luck.games.values import as_mark, as_number, is_date_or_time, is_error, is_placeholder, quoted
from simcards.analyses.luck.games.vocabulary import plain
from simcards.sim.support.errors import option
from simcards.sim.support.sheets.table import SheetRow

_PLACE = re.compile(r"[=T#]?([1-9]\d?)(st|nd|rd|th|\.0?|\.?[ºª°]|er|e)?=?", re.IGNORECASE)
_WORDS_FOR_PLACES = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")

Seats = dict[str, SheetRow]  # of one game, by person


def _as_place(cell: str) -> int | None:
    if plain(cell) in _WORDS_FOR_PLACES:
        return _WORDS_FOR_PLACES.index(plain(cell)) + 1
    return int(found[1]) if (found := _PLACE.fullmatch(cell)) else None


def column_of_players(sheet: Sheet, roster: Roster) -> int | None:
    """None if the sheet has a row for each game."""
    if len(people_columns.columns_of_the_given(sheet, roster)) > 1:
        return None
    columns = sheet.columns(vocabulary.PLAYER)
    # A name says more than an id, and a player more than his team.
    columns = [column for column in columns if sheet.headings[column] not in ("player id", "team")] or columns
    column = sheet.only_one(columns, "player")
    if column is None:
        return None
    people = set(map(spelling, sheet.cells(column)))
    for winner in sheet.columns(vocabulary.WINNER):
        cells = [cell for cell in set(sheet.cells(winner)) if not is_placeholder(cell)]
        are_marks = any(as_mark(cell) is not None for cell in cells)
        is_a_list_beside_the_games = sheet.cells(column).count("") > len(sheet.rows) / 2
        if not are_marks and (is_a_list_beside_the_games or people.isdisjoint(map(spelling, cells))):
            return None
    return column


class RowPerPlayer:
    passed_over: Sequence[int] = ()

    def __init__(self, sheet: Sheet, roster: Roster, best: Best, player: int) -> None:
        self._sheet, self._roster, self._best, self._player = sheet, roster, best, player
        self._grouping = Grouping(sheet)
        self._began = sheet.only_one(sheet.columns(vocabulary.BEGAN), "began")
        self._mark = sheet.only_one(list(filter(self._holds_marks, sheet.columns(vocabulary.WON_MARK))), "won")
        self._place = sheet.only_one(list(filter(self._holds_places, sheet.columns(vocabulary.PLACE))), "place")
        self.by_points = self._mark is None and self._place is None
        rows_by_game = self._grouping.games()
        self._is_by_hand = bool(self._grouping.hands) and any(map(self._repeats_a_player, rows_by_game))
        if self._grouping.hands and not self._is_by_hand:
            rows_by_game = self._grouping.games(by_hand=True)
        self._result = next(column for column in (self._mark, self._place, self._score()) if column is not None)
        sheet.rely_on([player, self._began, self._result])
        self._games = [self._seats(rows) for rows in rows_by_game]

    def _holds_marks(self, column: int) -> bool:
        """`result` may hold points instead, and `won` tricks or money."""
        cells = set(self._sheet.cells(column))
        return any(cells) and all(as_number(cell) in (None, 0, 1) for cell in cells)

    def _holds_places(self, column: int) -> bool:
        """`place` may say where they played instead."""
        return any(map(_as_place, set(self._sheet.cells(column))))

    def _repeats_a_player(self, rows: Sequence[SheetRow]) -> bool:
        return len({spelling(row.at(self._player)) for row in rows}) < len(rows)

    def _score(self) -> int | None:
        sheet = self._sheet
        if not self.by_points:
            return None
        scores = columns_about(sheet, vocabulary.SCORE)
        totals = [
            column for column in columns_about(sheet, vocabulary.SCORE | vocabulary.TOTAL) if column not in scores
        ]
        if named := (totals or scores) if self._is_by_hand else (scores or totals):
            return sheet.only_one(named, "points")
        others = people_columns.columns_of_numbers(sheet, [self._player, self._began, *self._grouping.columns])
        if len(others) != 1:
            mend = "Call one column `points`, `place` or `won`" if others else LAYOUTS
            raise sheet.fault(sheet.header.number, f"no heading says how each player did. {mend}")
        if not self._best.is_given:
            mend = f"If it does, say which wins: {option('best')} lowest, or {option('best')} highest"
            raise sheet.column_fault(others[0], f"it is not clear that it decides who won. {mend}")
        return others[0]

    def _last_hand(self, rows: Sequence[SheetRow]) -> SheetRow:
        """Of one player in one game. Only a running total makes that his result."""
        sheet, hand = self._sheet, self._grouping.hands[0]
        has_numbers = all(as_number(row.at(hand)) is not None for row in rows)
        in_order = sorted(rows, key=lambda row: as_number(row.at(hand)) or 0) if has_numbers else rows
        words = set(sheet.headings[self._result].split())
        if self.by_points and words & vocabulary.TOTAL:
            totals = [points_in(sheet, row, self._result, "Write his points") for row in in_order]
            if words & {"running", "cumulative"} or all(before <= now for before, now in pairwise(totals)):
                return in_order[-1]
        what = f"{quoted(rows[0].at(self._player))} has a row for each hand, and {sheet.label(self._result)} may be"
        mend = "Keep a row for each player and game, or give a column `running total`"
        raise sheet.fault(rows[-1].number, f"{what} of the hand or of the game. {mend}")

    def _seats(self, rows: Sequence[SheetRow]) -> Seats:
        rows_of = defaultdict(list)
        for row in rows:
            if not row.at(self._player):
                raise self._sheet.fault(row.number, "the player is missing. Fill him in, or remove the row")
            rows_of[self._roster.person(row.at(self._player), row.number)].append(row)
        if len(rows_of) == 1:
            mend = "Give each player of a game a row, with the same number under `game`"
            raise self._sheet.fault(rows[0].number, f"only one person played this game. {mend}")
        if self._is_by_hand:
            if len(set(map(len, rows_of.values()))) > 1:
                raise self._sheet.fault(rows[0].number, "the players of this game differ in their hands. Fill those in")
            return {person: self._last_hand(own) for person, own in rows_of.items()}
        for first, *again in rows_of.values():
            if again:
                what = f"{quoted(first.at(self._player))} is in this game already, in row {first.number}"
                raise self._sheet.fault(again[0].number, f"{what}. Give each game a number of its own, under `game`")
        return {person: own[0] for person, own in rows_of.items()}

    def _marked(self, seats: Seats, column: int) -> str:
        """The one player whom the column marks or names. Nothing if there are none or several."""
        marked = set()
        for person, row in seats.items():
            cell = row.at(column)
            if spelling(cell) in seats:
                marked.add(spelling(cell))
            elif as_mark(cell):
                marked.add(person)
            elif as_mark(cell) is None and not (is_placeholder(cell) or is_date_or_time(cell)):
                what = f"{quoted(cell)} under {self._sheet.label(column)} is neither yes, no nor a player of this game"
                raise self._sheet.fault(row.number, f"{what}. Write one of those")
        return marked.pop() if len(marked) == 1 else ""

    def _without_the_absent(self, seats: Seats) -> Seats:
        """Nobody is left of a game that was not played out."""
        cells = {person: row.at(self._result) for person, row in seats.items()}
        if self._mark is None and all(is_placeholder(cell) and not is_error(cell) for cell in cells.values()):
            return {}
        # An empty cell or a dash may be a 0, since he has a row.
        absent = {one for one, cell in cells.items() if plain(cell) in vocabulary.DID_NOT_PLAY and is_gap(cell)}
        present = {person: row for person, row in seats.items() if person not in absent}
        return present if len(present) > 1 else {}

    def _first_placed(self, seats: Seats) -> str:
        places: dict[str, float] = {}
        for person, row in seats.items():
            if place := _as_place(row.at(self._result)):
                places[person] = place
            elif row.at(self._result) and not is_placeholder(row.at(self._result)):
                raise self._sheet.fault(
                    row.number, f"{quoted(row.at(self._result))} is no place. Write 1, 2, 3 and so on"
                )
        is_shared = len(places) == len(seats) and not single_best(places, is_lowest=True)
        if 1 not in places.values() and not is_shared:
            raise self._sheet.fault(_first_row(seats), "nobody has place 1 in this game. Fill in its winner")
        return single_best(places, is_lowest=True)

    def _points(self, seats: Seats) -> Scored:
        mend = "Write his points, with 0 for none, or remove the row if he did not play"
        points = {person: points_in(self._sheet, row, self._result, mend) for person, row in seats.items()}
        return Scored(_first_row(seats), points)

    def _winners(self, games: Sequence[Seats]) -> list[str]:
        if self._mark is not None:
            return [self._marked(seats, self._mark) for seats in games]
        if self._place is not None:
            return [self._first_placed(seats) for seats in games]
        scored = [self._points(seats) for seats in games]
        refuse_totals(self._sheet, scored)
        return winners_by_points(self._sheet, scored, self._best)

    def games(self) -> list[ScoredGame]:
        present = {_first_row(seats): self._without_the_absent(seats) for seats in self._games}
        played = {row: seats for row, seats in present.items() if seats}
        games = [ScoredGame(row, "", "", ()) for row in present if row not in played]
        winners = self._winners(list(played.values())) if played else []
        # Who began the last hand did not begin the game.
        starter = None if self._is_by_hand else self._began
        for (row, seats), winner in zip(played.items(), winners, strict=True):
            began = "" if starter is None else self._marked(seats, starter)
            games.append(ScoredGame(row, winner, began, tuple(seats)))
        return sorted(games)


def _first_row(seats: Seats) -> int:
    return min(row.number for row in seats.values())
