"""From what the options came to in each case, to a ranking of each cell's options.

A cell's first option is the one that does best against its strongest rival, wherever both were on offer. The next is
found in the same way, from the cases in which the first is not on offer, and so on.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from simcards.analyses.chart.rollouts import HALVES, OFFERED, OPTIONS, TRIED, VALUES, VERB, Tried, too_many_cells
from simcards.analyses.stats.estimates import ENOUGH_GROUPS, Estimate, Floats, ratio
from simcards.sim.engine.charting import MOST_OPTIONS
from simcards.sim.support.masks import members
from simcards.strategies.charts.player import MOST_CELLS, Cell, CellKey

TASKS = 48  # of a round. Each half of one is a piece of evidence
_SURE = 5.0  # standard errors. It is well beyond what makes a finding, so that stopping there makes none


@dataclass(frozen=True)
class Rank:
    """One place in a cell's ranking. The rows are by group."""

    option: int
    rival: int  # the hardest to tell from it
    counts: Floats  # of the times that both were tried
    gains: Floats  # on that rival
    offers: Floats  # the times that it was on offer
    sums: Floats  # of its own, at those times
    beaten: frozenset[int]  # surely, among the other options of its cases
    in_doubt: frozenset[int]  # the rest of those

    @property
    def margin(self) -> Estimate:
        return ratio(self.gains, self.counts, self.counts) - 0.0

    @property
    def share(self) -> Estimate:
        """Where the sums count how often it was taken."""
        return ratio(self.sums, self.offers, self.offers, share=True)


@dataclass(frozen=True)
class _Cases:
    """Those of one cell."""

    options: list[int]
    is_offered: NDArray[np.bool_]  # by case and option
    is_tried: NDArray[np.bool_]
    counts: Floats  # by case and group
    sums: Floats  # by case, group and option

    def first_among(self, left: NDArray[np.bool_]) -> Rank:
        tried = 1.0 * (self.is_tried & left[:, None])
        beside = np.einsum("cga,cb->abg", self.sums * tried[:, None, :], tried)
        gains, counts = beside - beside.transpose(1, 0, 2), np.einsum("cg,ca,cb->abg", self.counts, tried, tried)
        times = counts.sum(axis=2)
        means = gains.sum(axis=2) / np.maximum(times, 1)
        are_rivals = (times > 0) & ~np.eye(len(self.options), dtype=bool)
        worst = np.where(are_rivals, means, np.inf).min(axis=1)
        best = int(np.where(are_rivals.any(axis=1), worst, -np.inf).argmax())
        errors = np.linalg.norm(gains[best] - means[best, :, None] * counts[best], axis=1) / np.maximum(times[best], 1)
        sureness = means[best] / np.maximum(errors, 1e-9) * (np.count_nonzero(counts[best], axis=1) >= ENOUGH_GROUPS)
        rival = int(np.lexsort((means[best], sureness, ~are_rivals[best]))[0])
        its_cases = left & self.is_offered[:, best]
        is_beside = self.is_offered[its_cases].any(axis=0)
        others = frozenset(np.compress(is_beside, self.options).tolist()) - {self.options[best]}
        beaten = others & set(np.compress(sureness >= _SURE, self.options).tolist())
        pair = counts[best, rival], gains[best, rival]
        own = self.counts[its_cases].sum(axis=0), self.sums[its_cases, :, best].sum(axis=0)
        return Rank(self.options[best], self.options[rival], *pair, *own, beaten, others - beaten)

    def ranks(self) -> Iterator[Rank]:
        left = np.ones(len(self.counts), bool)
        while left.any():
            rank = self.first_among(left)
            yield rank
            left &= ~self.is_offered[:, self.options.index(rank.option)]


class Evidence:
    def __init__(self, keys: int) -> None:
        self._keys = keys
        self._places: dict[bytes, int] = {}  # of each case, in the two below
        self._counts = np.zeros((0, TASKS, HALVES))
        self._sums = np.zeros((0, TASKS, HALVES, 0))

    def add(self, task: int, tried: Tried) -> None:
        places = [self._places.setdefault(case.tobytes(), len(self._places)) for case in tried.cases]
        width = max(self._sums.shape[-1], int(tried.cases[:, OFFERED].max(initial=0)))
        if len(self._places) > len(self._counts) or width > self._sums.shape[-1]:
            more = max(0, len(self._places) * 5 // 4 - len(self._counts))
            self._counts = np.pad(self._counts, [(0, more), (0, 0), (0, 0)])
            self._sums = np.pad(self._sums, [(0, more), (0, 0), (0, 0), (0, width - self._sums.shape[-1])])
        self._counts[places, task] += tried.counts.max(axis=2)
        self._sums[places, task] += tried.sums[:, :, :width]

    def _cases(self, rows: dict[int, list[int]]) -> _Cases:
        offered = {place: case[OPTIONS : OPTIONS + case[OFFERED]] for place, case in rows.items()}
        options = sorted({option for its_options in offered.values() for option in its_options})
        is_offered, is_tried = np.zeros((2, len(rows), len(options)), bool)
        sums = np.zeros((len(rows), TASKS * HALVES, len(options)))
        for index, (place, case) in enumerate(rows.items()):
            columns = np.searchsorted(options, offered[place])
            is_offered[index, columns] = is_tried[index, columns[members(case[TRIED])]] = True
            sums[index][:, columns] = self._sums[place, :, :, : len(columns)].reshape(TASKS * HALVES, -1)
        return _Cases(options, is_offered, is_tried, self._counts[list(rows)].reshape(len(rows), -1), sums)

    def rankings(self) -> dict[CellKey, list[Rank]]:
        by_cell: defaultdict[CellKey, dict[int, list[int]]] = defaultdict(dict)
        for case_bytes, place in self._places.items():
            case = np.frombuffer(case_bytes, np.int64).tolist()
            by_cell[case[VERB], *case[VALUES : VALUES + self._keys]][place] = case
        if len(by_cell) > MOST_CELLS:
            raise too_many_cells()
        return {cell: list(self._cases(rows).ranks())[:MOST_OPTIONS] for cell, rows in by_cell.items()}


def as_cell(ranks: list[Rank]) -> Cell:
    return Cell(tuple(rank.option for rank in ranks))


def with_what_is_settled(ranks: list[Rank]) -> Cell:
    cell = as_cell(ranks)
    beaten = {option for rank in ranks for option in rank.beaten}
    needed = {*cell.ranking, *(option for rank in ranks for option in rank.in_doubt)}
    settled = sum(1 << place for place, rank in enumerate(ranks) if not rank.in_doubt)
    return Cell(cell.ranking, settled, tuple(sorted(beaten - needed))[:MOST_OPTIONS])
