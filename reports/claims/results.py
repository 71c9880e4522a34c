"""How those fare who play alone or together, against the game: how often they win it, and what they score."""

from dataclasses import replace

import pandas as pd

from simcards.reports.claims.number import TableNumber
from simcards.reports.claims.said import Said

_OFTEN = 0.2  # a share that reads well without "one in five"
_CLOSE = 0.15  # an interval, as a part of its share, that supports a second way to say it


def results_in(rows: pd.DataFrame) -> list[TableNumber]:
    """Among the metrics of one table. What the players are after comes first."""
    return [number for number in TableNumber.each(rows) if number.meaning.is_result and number.is_measured]


def player_of(result: TableNumber) -> str:
    return "the team" if result.meaning.is_of_team else "the player"


def _how_often_won(wins: TableNumber) -> Said:
    if not wins.estimate:
        return "no hand was won, so such play wins at most " + wins.at_most()
    said = f"the game is won in {'about ' * (wins.estimate < 1)}" + wins.size()
    is_close = wins.high - wins.low < _CLOSE * wins.estimate
    return said + ", or " + wins.one_in() if wins.estimate < _OFTEN and is_close else said


def _house_edge(points: TableNumber) -> Said:
    edge, who = replace(points, finding=points.low > 0 or points.high < 0), player_of(points)
    if not edge.finding:
        verdict = edge.unclear_or_untold(f"{who} is not clearly ahead or behind", "it is open who is ahead")
        return verdict + ": the edge is at most " + edge.at_most() + " either way"
    said = edge.direction(f"{who} gains", "the house keeps") + " " + edge.size()
    return said + ", " + edge.give_or_take() if edge.low < edge.high else said


def as_clause(result: TableNumber) -> Said:
    """`the game is won in about 8 hands in 100`, or `the house keeps 0.56 bets in 100 hands`."""
    if result.meaning.quantity.is_share:
        return _how_often_won(result)
    if result.is_against_a_house:
        return _house_edge(result)
    return f"{player_of(result)} " + result.gets(about=True)


def sentences(lead: str, rows: pd.DataFrame) -> list[Said]:
    """One for each result. `lead` begins the first, as in `with random play, `."""
    return [(("" if place else lead) + as_clause(one)).as_sentence() for place, one in enumerate(results_in(rows))]


def topic(result: TableNumber) -> str:
    if result.meaning.quantity.is_share:
        return "how often the game is won"
    return "the house edge" if result.is_against_a_house else "the score"


def change_in(change: TableNumber) -> Said:
    """Of a clear difference: `brings 3 more wins in 100`, or `costs the player 0.2 bets in 100 hands`."""
    if change.is_against_a_house:
        return change.direction("gains", "costs") + f" {player_of(change)} " + change.size()
    return "brings " + change.more_or_fewer()
