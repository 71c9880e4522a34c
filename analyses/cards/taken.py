"""What it is worth to take each card: a first look at all, and then a closer one at those that stand apart."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from simcards.analyses.cards.habits import HabitSums, try_habits
from simcards.analyses.experiments.budget import fewest_hands, other_seed
from simcards.analyses.experiments.card_counts import sorts_of
from simcards.analyses.experiments.lab import Lab
from simcards.analyses.stats.estimates import Estimate, ratio
from simcards.analyses.stats.tables import Line, lines_of
from simcards.sim.running.batch import Pieces
from simcards.sim.running.lineup import Lineup

TAKEN, NEVER, ALWAYS = "taken", "never", "always"
_PIECES = 16
_FOR_A_CLOSER_LOOK, _AT_EACH_END = 0.4, 3


@dataclass(frozen=True)
class Habits:
    lineup: Lineup
    verbs: Sequence[int]

    def _play(self, lab: Lab, use: int, deals: int, sorts: Sequence[int], cost: float) -> HabitSums:
        lineup = replace(self.lineup, seed=other_seed(self.lineup.seed, use))
        pieces = Pieces.of(lineup, range(deals), -(-deals // _PIECES))
        lab.runner.progress.expect(deals * round(cost), lineup.cost)
        task = functools.partial(try_habits, self.verbs, sorts, None)
        return functools.reduce(HabitSums.__add__, lab.runner.map(task, ((lineup, one) for one in pieces), round(cost)))

    def _spend(self, lab: Lab, use: int, hands: float, sorts: Sequence[int]) -> HabitSums:
        """A few deals show how often one is played again."""
        fewest = fewest_hands(self.lineup.rules)
        first = self._play(lab, use, fewest, sorts, 1)
        cost = first.hands / fewest
        deals = int((hands - first.hands) / cost)
        return first + self._play(lab, use + 1, deals, sorts, cost) if deals > 0 else first

    def sums(self, lab: Lab, hands: int) -> HabitSums:
        """With about so many hands in all."""
        sorts = range(len(sorts_of(self.lineup.rules)[0]))
        if len(sorts) <= 2 * _AT_EACH_END:
            return self._spend(lab, 0, hands, sorts)
        first = self._spend(lab, 0, hands * (1 - _FOR_A_CLOSER_LOOK), sorts)
        offered = np.flatnonzero(first.offers.sum(axis=0))
        strongest = sorted(offered, key=lambda sort: first.never[:, sort].sum())[:_AT_EACH_END]
        least_taken = sorted(offered, key=lambda sort: first.taken[:, sort].sum() / first.offers[:, sort].sum())
        apart = sorted(map(int, {*strongest, *least_taken[:_AT_EACH_END]}))
        return first + self._spend(lab, 2, hands * _FOR_A_CLOSER_LOOK, apart)


def _mean_change(changes: np.ndarray, chances: np.ndarray, is_share: bool) -> Estimate:
    bound = 1.0 if is_share else np.inf
    mean = replace(ratio(changes, chances, chances), share=is_share, least=-bound, most=bound)
    return replace(mean, unseen=mean.step)


def habit_lines(lineup: Lineup, sums: HabitSums) -> list[Line]:
    """For the cards that were ever on offer. `never` is what is lost, so for both habits more speaks for the card."""
    rules, lines = lineup.rules, []
    is_share = not rules.for_one_hand().payoff.is_points
    for sort, code in enumerate(sorts_of(rules)[0]):
        offers, chances = sums.offers[:, sort], sums.chances[:, sort]
        estimates = {
            TAKEN: ratio(sums.taken[:, sort], offers, offers, share=True),
            NEVER: _mean_change(-sums.never[:, sort], chances, is_share),
            ALWAYS: _mean_change(sums.always[:, sort], chances, is_share),
        }
        lines += lines_of({"card": code, "name": rules.cards.name_of(code)}, estimates) if offers.any() else []
    return lines
