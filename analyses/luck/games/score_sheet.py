"""The games on a score sheet of either layout. What is in doubt is refused."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from simcards.analyses.luck.games.by_game import RowPerGame
from simcards.analyses.luck.games.by_player import RowPerPlayer, column_of_players
from simcards.analyses.luck.games.names import Roster
from simcards.analyses.luck.games.sheet import Best, ScoredGame, Sheet
from simcards.analyses.luck.games.values import quoted


@dataclass(frozen=True)
class ScoreSheet:
    games: list[ScoredGame]  # those that one player won
    people: list[str]
    rows_left_out: list[int]
    by_points: bool
    people_are_headings: bool
    passed_over: list[str]  # columns of numbers beside the people's


def _refuse_gaps(sheet: Sheet, roster: Roster, games: Sequence[ScoredGame]) -> None:
    if not games:
        raise sheet.fault(sheet.rows[0].number, "this game has no single winner, and nor has any other. Fill them in")
    unlisted = [game for game in games if not game.players]
    if len(unlisted) == len(games):
        return
    if unlisted:
        raise sheet.fault(unlisted[0].row, "it does not say who played, as other rows do. Fill that in")
    for game in games:
        for person in filter(None, (game.winner, game.began)):
            if person not in game.players:
                mend = "Check the name, and that he is listed or has points"
                raise sheet.fault(game.row, f"{quoted(roster.name(person))} is not among those who played. {mend}")


def read_sheet(path: Path, best: Best, people: Sequence[str] = ()) -> ScoreSheet:
    sheet = Sheet(path, people)
    roster = Roster(sheet, people)
    player = column_of_players(sheet, roster)
    layout = RowPerGame(sheet, roster, best) if player is None else RowPerPlayer(sheet, roster, best, player)
    games = layout.games()
    won = [game for game in games if game.winner]
    _refuse_gaps(sheet, roster, won)
    roster.refuse_doubtful_names(games)
    names = {person: roster.name(person) for person in roster.people}
    return ScoreSheet(
        games=[
            ScoredGame(
                game.row, names[game.winner], names.get(game.began, ""), tuple(names[one] for one in game.players)
            )
            for game in won
        ],
        people=list(names.values()),
        rows_left_out=[game.row for game in games if not game.winner],
        by_points=layout.by_points,
        people_are_headings=roster.has_people_with_points,
        passed_over=[sheet.label(column) for column in layout.passed_over],
    )
