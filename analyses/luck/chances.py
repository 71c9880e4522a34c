"""How often luck alone gives somebody so many wins."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from simcards.analyses.stats.estimates import ALPHA, Floats

EDGE = 0.1  # in wins
POWER = 0.8
_MOST_SHEETS, _FEWEST_SHEETS, _SHEETS_AT_ONCE = 400_000, 1000, 20_000
_DRAWS = 40_000_000  # for all simulated sheets together, unless that leaves too few of them
_MOST_GAMES_NEEDED = 2000
_SAME = 1 + 1e-9  # chances that differ by less are equal


class Chances(NamedTuple):
    """Of winning one game."""

    people: tuple[int, ...]  # who play it
    of_each: tuple[float, ...]


def share_with_interval(hits: int, tries: int) -> tuple[float, float, float]:
    from scipy import stats  # every other command would wait half a second for it

    low, high = stats.binomtest(hits, tries).proportion_ci(1 - ALPHA, "wilson")
    return hits / tries, low, high


def _tail(games_by_chance: Mapping[float, int]) -> Floats:
    """By a number of wins: one person's chance of at least that many. It ends with 0."""
    from scipy import stats

    chances, fewest = np.ones(1), 0
    for chance, count in games_by_chance.items():
        of_these = stats.binom.pmf(np.arange(count + 1), count, chance)
        # Far from the mean all are 0. Convolving those too would take quadratic time.
        possible = np.flatnonzero(of_these)
        chances = np.convolve(chances, of_these[possible[0] : possible[-1] + 1])
        fewest += int(possible[0])
    tail = np.zeros(sum(games_by_chance.values()) + 2)
    tail[fewest : fewest + len(chances)] = chances
    return np.minimum(1.0, np.cumsum(tail[::-1])[::-1])


def _tails(games: Mapping[Chances, int], people: int) -> list[Floats]:
    games_by_chance: list[Counter[float]] = [Counter() for _ in range(people)]
    for game, count in games.items():
        for person, chance in zip(game.people, game.of_each, strict=True):
            games_by_chance[person][chance] += count
    return [_tail(own) for own in games_by_chance]


def _wins_by_luck(games: Mapping[Chances, int], people: int, sheets: int, chance: np.random.Generator) -> Floats:
    """By person and sheet."""
    wins = np.zeros((people, sheets))
    for game, count in games.items():
        if count >= len(game.people):
            wins[list(game.people)] += chance.multinomial(count, game.of_each, sheets).T
            continue
        # A few games are drawn faster one by one.
        ends = np.cumsum(game.of_each)[:-1, None]
        for drawn in chance.random((count, sheets)):
            winners = np.take(game.people, (drawn >= ends).sum(axis=0))
            wins[winners, np.arange(sheets)] += 1
    return wins


def _rarest_of_each_sheet(games: Mapping[Chances, int], tails: Sequence[Floats], seed: int) -> Floats:
    """For sheets that luck has filled in: the tail chance of whoever did most surprisingly well."""
    draws_for_a_sheet = sum(len(game.people) for game in games)
    sheets = min(_MOST_SHEETS, max(_FEWEST_SHEETS, _DRAWS // draws_for_a_sheet))
    chance, rarest = np.random.default_rng(seed), []
    for done in range(0, sheets, _SHEETS_AT_ONCE):
        wins = _wins_by_luck(games, len(tails), min(_SHEETS_AT_ONCE, sheets - done), chance).astype(int)
        rarest.append(np.min([tail[own] for tail, own in zip(tails, wins, strict=True)], axis=0))
    return np.concatenate(rarest)


def _largest_up_to(tail: Floats, limit: float) -> float:
    rising = tail[::-1]
    return float(rising[bisect_right(rising, limit) - 1])


def by_luck(games: Mapping[Chances, int], wins: Sequence[int], seed: int) -> list[tuple[float, float, float]]:
    """For each person, with its interval: the chance that luck lets anybody do at least as surprisingly well.

    `games` counts the games that have the same chances.
    One person's wins make another's less likely. So that chance lies between what it would be if they were
    independent and the sum of their own chances, and where it is small these two leave the simulation no room.
    """
    alike = dict(sorted(games.items()))  # the order of the rows must not change the figures
    tails = _tails(alike, len(wins))
    rarest, found = _rarest_of_each_sheet(alike, tails, seed), []
    for tail, won in zip(tails, wins, strict=True):
        as_rare = tail[won] * _SAME
        of_each = np.array([_largest_up_to(other, as_rare) for other in tails])
        least = 1.0 if of_each.max() >= 1 else float(-np.expm1(np.log1p(-of_each).sum()))
        simulated = share_with_interval(int((rarest <= as_rare).sum()), len(rarest))
        estimate, low, high = np.clip(simulated, least, min(1.0, of_each.sum())).tolist()
        found.append((estimate, low, high))
    return found


def games_needed(table_size: int, people: int) -> int:
    """From how many games on an EDGE over the fair share is found, with a chance of POWER at least."""
    from scipy import stats

    games, fair = np.arange(1, _MOST_GAMES_NEEDED), 1 / table_size
    most_by_luck = stats.binom.isf(ALPHA / people, games, fair)
    power = stats.binom.sf(most_by_luck, games, fair + EDGE)
    return int(games[power < POWER].max()) + 1
