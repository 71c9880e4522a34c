"""Columns whose numbers do not look like a person's points, whatever their heading says."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

import numpy as np

from simcards.analyses.luck.games.points import Scored, are_places
from simcards.analyses.stats.estimates import Floats

_FEWEST_TO_TELL = 3  # games, and different values
_FEWEST_IN_ORDER = 8  # games
_MOSTLY = 0.6
_LITTLE_OVERLAP = 0.4
_TOO_RARE_FOR_CHANCE = 0.001


def _follows_from_the_others(person: str, own_games: Sequence[Scored]) -> bool:
    """As their sum, their mean, their best or their range."""
    still_possible = set(range(5))
    for game in own_games:
        others = [points for other, points in game.points.items() if other != person]
        if len(others) < 2:
            return False
        derived = (sum(others), sum(others) / len(others), min(others), max(others), max(others) - min(others))
        still_possible = {
            way for way in still_possible if math.isclose(derived[way], game.points[person], abs_tol=0.05)
        }
        if not still_possible:
            return False
    return True


def _counts(own: Floats) -> bool:
    """As the number of a game, a round or a day does."""
    steps = np.diff(own)
    if len(own) < _FEWEST_IN_ORDER:
        return bool((steps == 1).all())
    changes = steps[steps != 0]
    goes_up_by_one = len(changes) >= _FEWEST_IN_ORDER - 2 and (changes == 1).mean() > _MOSTLY and own.max() > 3
    return bool((steps >= 0).all() or (steps <= 0).all() or goes_up_by_one)


def _seldom_reaches(narrow: Floats, wide: Floats) -> bool:
    """Few of `wide` lie within the range of `narrow`: too few, if both were drawn alike."""
    inside = int(((wide >= narrow.min()) & (wide <= narrow.max())).sum())
    if inside >= _LITTLE_OVERLAP * len(wide) or len(narrow) < _FEWEST_TO_TELL:
        return False
    from scipy import stats  # every other command would wait half a second for it

    return bool(stats.betabinom.cdf(inside, len(wide), len(narrow) - 1, 2) < _TOO_RARE_FOR_CHANCE)


def _lie_apart(own: Floats, others: Floats) -> bool:
    """The winners' zeros would bring any small numbers into range, so it also looks without them."""
    own_scores, other_scores = own[own != 0], others[others != 0]
    if len(own_scores) and _seldom_reaches(own_scores, other_scores):
        return True
    return _seldom_reaches(own, others) or _seldom_reaches(others, own)


def _singled_out(games: Sequence[Scored]) -> set[str]:
    """Where each game has just one 0, or just one that is not 0, whoever has it is a player."""
    for is_zero in (True, False):
        of_each_game = [[one for one, own in game.points.items() if (own == 0) == is_zero] for game in games]
        if all(len(people) == 1 for people in of_each_game):
            return {people[0] for people in of_each_game}
    return set()


def odd_columns(games: Sequence[Scored], known: Collection[str]) -> Iterator[tuple[str, str]]:
    """Each doubtful person, with the reason. Those with the plainest reasons come first."""
    if all(are_places(game.points.values()) for game in games):
        return
    games_of = defaultdict(list)
    for game in games:
        for person in game.points:
            games_of[person].append(game)
    points = {person: np.array([game.points[person] for game in own]) for person, own in games_of.items()}
    certain = {*known, *_singled_out(games)}
    doubtful = [person for person in points if person not in certain]
    for person in doubtful:
        is_varied = len(set(points[person])) >= _FEWEST_TO_TELL
        if is_varied and _counts(points[person]):
            yield person, "its numbers count up or down"
        elif is_varied and _follows_from_the_others(person, games_of[person]):
            yield person, "its numbers follow from the other columns, as a total does"
    if len(points) == 2:  # neither is the odd one
        return
    for person in doubtful:
        others = np.concatenate([own for other, own in points.items() if other != person])
        if _lie_apart(points[person], others):
            own_range = f"from {points[person].min():g} to {points[person].max():g}"
            yield person, f"its numbers, {own_range}, are unlike those of the other columns"
