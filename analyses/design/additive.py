"""Guessing what untried sets of rule changes do, by adding up what each change has done so far."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from simcards.analyses.design.wishes import Goal, Metrics

Picked = tuple[int, ...]  # indexes of changes, rising
_PARENTS = 30  # the best sets, whose neighbours are guessed at
_SHRINKAGE = 0.1  # towards no effect, for a change that was seldom tried


def _neighbours(picked: Picked, changes: int, most_changes: int) -> Iterator[Picked]:
    """With one change added, dropped or replaced."""
    for dropped in (None, *picked):
        kept = set(picked) - {dropped}
        yield tuple(sorted(kept))
        if len(kept) < most_changes:
            yield from (tuple(sorted(kept | {added})) for added in range(changes))


def _marks(sets: Sequence[Picked], changes: int) -> NDArray[np.float64]:
    """A row for each set, with a 1 for each change in it, and a last 1 for the variant itself."""
    marks = np.zeros((len(sets), changes + 1))
    marks[:, -1] = 1
    for place, picked in enumerate(sets):
        marks[place, list(picked)] = 1
    return marks


def _guessed(values: NDArray[np.float64], known: NDArray[np.float64], asked: NDArray[np.float64]) -> list[float]:
    """Ridge regression. What is always positive, such as a length, changes by factors."""
    is_measured = np.isfinite(values)
    values, known = values[is_measured], known[is_measured]
    by_factors = bool((values > 0).all())
    normal = known.T @ known + _SHRINKAGE * np.eye(known.shape[1])
    effects = np.linalg.solve(normal, known.T @ (np.log(values) if by_factors else values))
    guesses = asked @ effects
    return list(np.exp(guesses) if by_factors else guesses)


def likeliest(goal: Goal, tried: Mapping[Picked, Metrics], changes: int, most_changes: int) -> list[Picked]:
    """Untried neighbours of the best sets, the most promising first."""
    parents = sorted(tried, key=lambda picked: -goal.merit(tried[picked]))[:_PARENTS]
    untried = sorted({near for parent in parents for near in _neighbours(parent, changes, most_changes)} - set(tried))
    known, asked = _marks(list(tried), changes), _marks(untried, changes)
    guesses = {}
    for metric in goal.metrics:
        values = np.array([metrics[metric.name].value for metrics in tried.values()])
        guesses[metric.name] = _guessed(values, known, asked)

    def merit(place: int) -> float:
        best = tried[parents[0]]
        return goal.merit({**best, **{name: replace(best[name], value=row[place]) for name, row in guesses.items()}})

    return [untried[place] for place in sorted(range(len(untried)), key=merit, reverse=True)]
