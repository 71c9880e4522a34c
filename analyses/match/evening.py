"""What an evening of so many hands brings, how that spreads, and how often a bankroll is lost in it."""

import functools
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import ndtri

from simcards.analyses.experiments.budget import share_of
from simcards.analyses.experiments.lab import Lab
from simcards.analyses.match.evening_sums import Evenings, EveningSums, counts_points, first_dealers
from simcards.analyses.match.question import MatchOutcome, side_labels
from simcards.analyses.question import KeptHands, Plan, Question
from simcards.analyses.stats.estimates import ALPHA, ENOUGH_FOR_A_PERCENTILE, Estimate, Floats, ratio
from simcards.analyses.stats.tables import Line, Lines, as_tables, stall_line
from simcards.sim.engine.columns import WHOLE_POINT
from simcards.sim.running.batch import Numbers
from simcards.sim.running.lineup import Lineup, Player
from simcards.sim.running.scores import minutes_of

PERCENTILES = (5, 50, 95)


@dataclass(frozen=True)
class _OfAStrategy:
    """The evenings of the sides that have one label."""

    label: str
    sums: EveningSums
    sides: list[int]
    deals: Numbers  # [group]: the evenings on one series of deals count as one observation

    def mean(self, by_side: Numbers | Floats, share: bool = False) -> Estimate:
        return ratio(by_side[:, self.sides].sum(axis=1), self.sums.evenings * len(self.sides), self.deals, share)

    @functools.cached_property
    def winnings(self) -> pd.DataFrame:
        """How many evenings ended with each score, from the lowest."""
        counts: Counter[int] = Counter()
        for (side, takings), evenings in self.sums.endings.items():
            if side in self.sides:
                counts[takings] += evenings
        rows = [(self.label, takings / WHOLE_POINT, evenings) for takings, evenings in sorted(counts.items())]
        return pd.DataFrame(rows, columns=["strategy", "score", "evenings"])

    def _score_at(self, share: float) -> float:
        """The lowest that this share of the evenings does not exceed."""
        up_to = self.winnings.evenings.cumsum() / self.winnings.evenings.sum()
        return float(self.winnings.score[np.searchsorted(up_to, min(share, 1.0) - 1e-12)])

    def percentile(self, percent: int) -> dict[str, object]:
        """Its interval is that of the share below it. Evenings on the same deals can only make that too wide."""
        share, deals = percent / 100, int(self.deals.sum())
        reach = float(ndtri(1 - ALPHA / 2)) * math.sqrt(share * (1 - share) / deals) + 1 / deals
        shares = {"estimate": share, "low": share - reach, "high": share + reach}
        is_measured = deals >= ENOUGH_FOR_A_PERCENTILE
        figures = {name: self._score_at(at) if is_measured else math.nan for name, at in shares.items()}
        return {"strategy": self.label, "percentile": percent, "metric": "score", **figures}


@dataclass(frozen=True)
class Evening(Question[list[EveningSums], MatchOutcome]):
    rounds: int
    bankroll: float | None
    others: Sequence[Player] = ()  # in a game for one: each plays the same evenings in turn

    @property
    def identity(self) -> object:
        collected = ["collected"] if self.lineup.rules.scoring.collected else []
        return ["evening", self.rounds, self.bankroll, [player.identity for player in self.others], *collected]

    @property
    def entrants(self) -> Sequence[Player]:
        return (*self.lineup.players, *self.others)

    @functools.cached_property
    def _lineups(self) -> list[Lineup]:
        return [self.lineup, *map(self.lineup.all_playing, self.others)]

    @property
    def work(self) -> float:
        return sum(self.budget.hands * lineup.cost * lineup.game.pace for lineup in self._lineups)

    def _by_strategy(self, played: list[EveningSums]) -> list[_OfAStrategy]:
        found = []
        for lineup, sums in zip(self._lineups, played, strict=True):
            labels, deals = side_labels(lineup.rules, lineup.labels), sums.evenings // len(first_dealers(lineup))
            for label in dict.fromkeys(labels):
                sides = [side for side, its_label in enumerate(labels) if its_label == label]
                found.append(_OfAStrategy(label, sums, sides, deals))
        return found

    def _table_lines(self, played: list[EveningSums]) -> Lines:
        """Of all who play. In the minutes, a capped hand counts as one of the usual length."""
        sums, deals = functools.reduce(EveningSums.__add__, played), self._by_strategy(played)[0].deals
        hands = sums.evenings * self.rounds
        lengths = [Line({"strategy": "all"}, "rounds", ratio(hands, sums.evenings, deals))]
        if sums.ended.any():
            minutes = ratio(minutes_of(self.lineup.rules, sums.of_ended.T, sums.ended), sums.ended, deals)
            lengths.append(Line({"strategy": "all"}, "minutes", minutes * self.rounds, refined=False))
        return {"match": lengths, "stalls": [stall_line({}, ratio(sums.stalled, hands, hands, share=True))]}

    def _lines(self, played: list[EveningSums]) -> Lines:
        rules = self.lineup.rules
        is_money = counts_points(rules) and not rules.scoring.fewest_wins
        lines: Lines = self._table_lines(played) | {"evening": [], "ruin": [], "endings": []}
        for one in self._by_strategy(played):
            keys, sums = {"strategy": one.label}, one.sums
            score = one.mean(sums.takings / WHOLE_POINT)
            against_0 = score - 0.0 if is_money else score
            lines["evening"].append(Line(keys, "score", against_0, refined=self.bankroll is None))
            if self.bankroll is not None:
                lines["ruin"].append(Line(keys, "share", one.mean(sums.ruined, share=True)))
            if is_money:
                level = sums.evenings[:, None] - sums.behind - sums.ahead
                for case, evenings in {"behind": sums.behind, "level": level, "ahead": sums.ahead}.items():
                    lines["endings"].append(Line(keys | {"case": case}, "share", one.mean(evenings, share=True)))
        return lines

    def play(self, lab: Lab, plan: Plan) -> list[EveningSums]:
        evenings = Evenings(self.rounds, self.bankroll)

        def tallies_of(hands: int) -> list[EveningSums]:
            count = share_of(hands, self.rounds * len(first_dealers(self.lineup)))
            return [evenings.tally(lab.runner, lineup, count) for lineup in self._lineups]

        return self.budget.spend(tallies_of, self._lines)

    def summarise(self, played: list[EveningSums], kept: KeptHands | None) -> MatchOutcome:
        strategies, evenings = self._by_strategy(played), int(played[0].evenings.sum())
        return MatchOutcome(
            **as_tables(self._lines(played)),
            spread=pd.DataFrame([one.percentile(percent) for one in strategies for percent in PERCENTILES]),
            winnings=pd.concat([one.winnings for one in strategies], ignore_index=True),
            to=None,
            rounds=self.rounds,
            bankroll=self.bankroll,
            matches=evenings,
            hands_played=evenings * self.rounds * len(played),
            better=None,
        )
