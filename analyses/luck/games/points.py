"""Who won by the points, unless they look like something other than the points of single games."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from simcards.analyses.luck.games.sheet import Best, Sheet
from simcards.analyses.luck.games.values import as_number, may_be_thousands, quoted
from simcards.sim.support.errors import option
from simcards.sim.support.sheets.table import SheetRow

_FEWEST_TO_TELL = 3  # games, before a pattern in them means anything
_MOST_STEPS = 0.6  # the share of steps from game to game that go one way in running totals
_TOO_RARE_FOR_CHANCE = 0.002
_FEWEST_RISING = 7  # steps that, if none goes the other way, are running totals in any case
_FEWEST_FOR_A_DRIFT = 12  # games
_SLOW_DRIFT = 0.35  # in games that stand alone this is about 1; see `_leads_drift`
_MARKS = {-1, 0, 0.5, 1}


class Scored(NamedTuple):
    row: int
    points: dict[str, float]  # by person, of those who played


def points_in(sheet: Sheet, row: SheetRow, column: int, mend: str) -> float:
    cell = row.at(column)
    if (number := as_number(cell)) is not None:
        return number
    whose = f"{quoted(cell) if cell else 'the empty cell'} under {sheet.label(column)}"
    if may_be_thousands(cell):
        raise sheet.fault(row.number, f"{whose} may be thousands or a fraction. Write thousands without a mark")
    raise sheet.fault(row.number, f"{whose} is no number. {mend}")


def single_best(points: dict[str, float], is_lowest: bool) -> str:
    """Nothing for a tie."""
    best = min(points.values()) if is_lowest else max(points.values())
    winners = [person for person, own in points.items() if own == best]
    return winners[0] if len(winners) == 1 else ""


def are_places(values: Collection[float]) -> bool:
    return min(values) == 1 and all(value in range(1, len(values) + 1) for value in values)


def _row_of_sums(games: Sequence[Scored]) -> Scored | None:
    """The first that adds up all before it."""
    sums: defaultdict[str, float] = defaultdict(float)
    for place, game in enumerate(games):
        is_telling = place >= _FEWEST_TO_TELL and sum(map(bool, game.points.values())) > 1
        # Small points, and those that go up and down, meet their own sums by chance.
        is_last = place == len(games) - 1
        is_large = sum(map(abs, game.points.values())) > 10 * len(game.points)
        might_be = is_telling and (is_last or (is_large and min(game.points.values()) >= 0))
        if might_be and all(math.isclose(own, sums[person]) for person, own in game.points.items()):
            return game
        for person, own in game.points.items():
            sums[person] += own
    return None


def _is_the_mean(last: Scored, games: Sequence[Scored]) -> bool:
    if len(games) < _FEWEST_TO_TELL or all(own.is_integer() for own in last.points.values()):
        return False
    for person, own in last.points.items():
        earlier = [game.points[person] for game in games if person in game.points]
        if not earlier or not math.isclose(own, fmean(earlier), abs_tol=0.051):
            return False
    return True


def _refuse_sums(sheet: Sheet, games: Sequence[Scored]) -> None:
    mend = "Remove it, or write Total in its first cell"
    if sums := _row_of_sums(games):
        raise sheet.fault(sums.row, f"it adds up the rows above. {mend}")
    if _is_the_mean(games[-1], games[:-1]):
        raise sheet.fault(games[-1].row, "it is the mean of the rows above. Remove it")
    if _row_of_sums(games[::-1]) is games[0]:
        raise sheet.fault(games[0].row, f"it adds up the rows below. {mend}")


def _first_of_a_climb(games: Sequence[Scored], sign: int) -> Scored | None:
    """Where nobody's points fall far more often than chance has it. They may start again, as for a new match."""
    climbs, chances = [], []
    for before, now in pairwise(games):
        pairs = [(own, now.points[person]) for person, own in before.points.items() if person in now.points]
        steps = [sign * (new - old) for old, new in pairs if old or new]
        if not any(steps):
            continue
        chances.append(0.5 ** min(len(steps), 3))  # no less, since a long game raises everybody's points
        if min(steps) >= 0:
            climbs.append(now)
    if len(climbs) < max(_FEWEST_TO_TELL, _MOST_STEPS * len(chances)):
        return None
    from scipy import stats  # every other command would wait half a second for it

    by_chance = stats.binom.sf(len(climbs) - 1, len(chances), fmean(chances))
    never_falls = len(climbs) == len(chances) >= _FEWEST_RISING
    return climbs[0] if never_falls or by_chance < _TOO_RARE_FOR_CHANCE else None


def _leads_drift(games: Sequence[Scored]) -> bool:
    """Totals that go both ways: a lead is far closer to the last one than to any other (von Neumann's ratio)."""
    values = [own for game in games for own in game.points.values()]
    is_like_marks = values.count(0) > len(values) / 5 or len(set(values)) < len(games) ** 0.5 + 5
    if len(games) < _FEWEST_FOR_A_DRIFT or is_like_marks:
        return False
    leads = defaultdict(list)
    for game in games:
        mean = fmean(game.points.values())
        for person, own in game.points.items():
            leads[person].append(own - mean)
    steps = spread = 0.0
    for series in leads.values():
        usual = fmean(series)
        steps += sum((now - before) ** 2 for before, now in pairwise(series))
        spread += 2 * sum((lead - usual) ** 2 for lead in series)
    return steps < _SLOW_DRIFT * spread


def refuse_totals(sheet: Sheet, games: Sequence[Scored]) -> None:
    _refuse_sums(sheet, games)
    mend = "Give each game's own points, or add a column `winner`"
    for sign, change in ((1, "fall"), (-1, "rise")):
        if first := _first_of_a_climb(games, sign):
            what = f"nobody's points {change} here, nor in most other games, as in running totals"
            raise sheet.fault(first.row, f"{what}. {mend}")
    if _leads_drift(games):
        raise sheet.fault(games[1].row, f"each game's points stay close to the last, as running totals do. {mend}")


def _refuse_the_wrong_way_round(sheet: Sheet, games: Sequence[Scored], is_lowest: bool) -> None:
    """The variant says which points win. It says nothing of places, marks or money."""
    results = Counter(tuple(sorted(game.points.values())) for game in games)
    values = {value for result in results for value in result}
    are_all_places = all(map(are_places, results))
    is_a_pattern = len(games) >= _FEWEST_TO_TELL
    are_league_points = is_a_pattern and values <= {0, 1, 2, 3} and len(results) <= 2 and not are_all_places
    are_payments = is_a_pattern and all(math.isclose(sum(result), 0, abs_tol=1e-6) for result in results)
    if not is_lowest and are_all_places:
        look = "places"
    elif is_lowest and (values <= _MARKS or are_league_points):
        look = "marks for a win"
    elif is_lowest and are_payments:
        look = "gains and losses"
    else:
        return
    usual, other = ("lowest", "highest") if is_lowest else ("highest", "lowest")
    what = f"the numbers look like {look}, but in this variant the {usual} points win"
    raise sheet.fault(
        games[0].row, f"{what}. Say which wins here: {option('best')} {other}, or {option('best')} {usual}"
    )


def winners_by_points(sheet: Sheet, games: Sequence[Scored], best: Best) -> list[str]:
    if not best.is_given:
        _refuse_the_wrong_way_round(sheet, games, best.is_lowest)
    winners = [single_best(game.points, best.is_lowest) for game in games]
    if winners.count("") > len(games) / 2:
        most, other = ("fewest", "highest") if best.is_lowest else ("most", "lowest")
        what = f"if the {most} points win, this is a tie, as most games are"
        mend = f"If it is the other way round, give {option('best')} {other}. Else add a column `winner`"
        raise sheet.fault(games[winners.index("")].row, f"{what}. {mend}")
    return winners
