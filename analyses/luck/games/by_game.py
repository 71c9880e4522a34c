"""A sheet with a row for each game."""

from collections.abc import Sequence

from simcards.analyses.luck.games import gaps, people_columns, vocabulary
from simcards.analyses.luck.games.game_columns import GameColumns
from simcards.analyses.luck.games.names import NAME_THE_PEOPLE, Roster, names_in, spelling
from simcards.analyses.luck.games.odd_columns import odd_columns
from simcards.analyses.luck.games.points import Scored, points_in, refuse_totals, single_best, winners_by_points
from simcards.analyses.luck.games.sheet import Best, ScoredGame, Sheet
from simcards.analyses.luck.games.values import is_error, is_meant_as_a_number, is_placeholder, quoted
from simcards.analyses.luck.games.vocabulary import plain
from simcards.sim.support.sheets.table import SheetRow

_NEARLY_ALL = 0.9


class RowPerGame:
    def __init__(self, sheet: Sheet, roster: Roster, best: Best) -> None:
        self._sheet, self._roster, self._best = sheet, roster, best
        self._columns = GameColumns(sheet, roster)
        self.by_points, self.passed_over = self._columns.by_points, self._columns.passed_over
        self._named_alone = {*self._columns.winners, *self._columns.scored.values(), *roster.given}

    def _points(self, row: SheetRow) -> dict[str, float]:
        """None at all, where the row is of a game that was not played out."""
        cells = {column: cell for column in self._columns.scored if (cell := row.at(column))}
        if all(is_placeholder(cell) and not is_error(cell) for cell in cells.values()):
            return {}
        remarks = (cell for column, cell in enumerate(row.cells) if cell and column not in cells)
        if self.by_points and any(plain(remark) in vocabulary.ABANDONED for remark in remarks):
            return {}
        mend = f"Write his points, or leave it empty if he did not play. If that is no person, {NAME_THE_PEOPLE}"
        present = [column for column, cell in cells.items() if not gaps.is_gap(cell)]
        points = {self._columns.scored[column]: points_in(self._sheet, row, column, mend) for column in present}
        if len(points) == 1:
            raise self._sheet.fault(row.number, "only one person played. Fill in the others, with 0 for no points")
        return points

    def _refuse_odd_columns(self, games: Sequence[Scored]) -> None:
        if self._roster.given:
            return
        column_of = {person: column for column, person in self._columns.scored.items()}
        family = {person for person in column_of if person in vocabulary.FAMILY}
        for person, why in odd_columns(games, self._columns.known | family):
            raise people_columns.not_sure_of(self._sheet, column_of[person], why)

    def _winners_by_points(self, games: Sequence[Scored]) -> dict[int, str]:
        """By row."""
        numbers = {game.row for game in games}
        rows = [row for row in self._sheet.rows if row.number in numbers]
        gaps.refuse_dashes_for_zero(self._sheet, rows, self._columns.scored)
        gaps.refuse_blanks_for_zero(self._sheet, rows, self._columns.scored, self._best)
        refuse_totals(self._sheet, games)
        self._refuse_odd_columns(games)
        winners = winners_by_points(self._sheet, games, self._best)
        return {game.row: winner for game, winner in zip(games, winners, strict=True)}

    def _named_winner(self, row: SheetRow, column: int) -> str:
        cell = row.at(column)
        if not cell:
            raise self._sheet.fault(row.number, "the winner is missing. Fill him in, write draw, or remove the row")
        if self._roster.is_nobody(cell):
            return ""
        parts = names_in(cell)
        known = [part for part in parts if spelling(part) in self._named_alone]
        is_a_team = not known or spelling(cell) in self._roster.given or spelling(cell) in self._columns.scored.values()
        if len(parts) == 1 or is_a_team:
            return self._roster.person(cell, row.number)
        if len(known) < len(parts):
            mend = f"Write one name, or draw for a tie, or {NAME_THE_PEOPLE}"
            raise self._sheet.fault(row.number, f"{quoted(cell)} may be one name or several. {mend}")
        return ""

    def _refuse_points_that_never_win(self, games: Sequence[Scored], winners: dict[int, str]) -> None:
        """If the points with such a column give other winners than the sheet names, it may hold something else."""
        unknown = [column for column, person in self._columns.scored.items() if person not in self._columns.known]
        decided = [game for game in games if winners[game.row]]
        if self._roster.given or not unknown:
            return
        for is_lowest in (True, False):
            agreeing = sum(single_best(game.points, is_lowest) in (winners[game.row], "") for game in decided)
            if agreeing >= _NEARLY_ALL * len(decided):
                return
        raise people_columns.not_sure_of(
            self._sheet, unknown[0], "it never wins, and the points do not decide who does"
        )

    def _named_winners(self, games: Sequence[Scored], column: int) -> dict[int, str]:
        """By row."""
        winners = {row.number: self._named_winner(row, column) for row in self._sheet.rows}
        if games:
            self._refuse_odd_columns(games)
            self._refuse_points_that_never_win(games, winners)
        return winners

    def _listed_players(self, row: SheetRow) -> tuple[str, ...]:
        names = [cell for column in self._columns.seats if not gaps.is_gap(cell := row.at(column))]
        cell = "" if self._columns.listed is None else row.at(self._columns.listed)
        if is_meant_as_a_number(cell):
            mend = "List their names, or remove that column"
            raise self._sheet.fault(row.number, f"{quoted(cell)} does not say who played. {mend}")
        if not self._roster.is_nobody(cell):
            parts = names_in(cell)
            names += parts if len(parts) > 1 else cell.split()
        players = tuple(dict.fromkeys(self._roster.person(name, row.number) for name in names))
        if len(players) == 1:
            raise self._sheet.fault(row.number, "only one person played. List the others too")
        return players

    def _game(self, row: SheetRow, winner: str, points: dict[str, float]) -> ScoredGame:
        players = tuple(points) or self._listed_players(row)
        starter = "" if self._columns.began is None else row.at(self._columns.began)
        began = "" if self._roster.is_nobody(starter) else self._roster.person(starter, row.number)
        return ScoredGame(row.number, winner, began, players)

    def games(self) -> list[ScoredGame]:
        rows = self._sheet.rows
        points = {row.number: self._points(row) for row in rows}
        scored = [Scored(number, own) for number, own in points.items() if own]
        if self._columns.winner is not None:
            winners = self._named_winners(scored, self._columns.winner)
        else:
            winners = self._winners_by_points(scored) if scored else {}
        return [self._game(row, winners.get(row.number, ""), points[row.number]) for row in rows]
