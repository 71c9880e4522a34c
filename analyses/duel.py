"""Is one strategy better than another? Paired deals, until a test that allows repeated looks can say."""

import math
from dataclasses import dataclass
from typing import Literal

import pandas as pd

from simcards.analyses.answers import Answer
from simcards.analyses.experiments.lab import Lab
from simcards.analyses.question import KeptHands, Plan, Question
from simcards.analyses.stats.estimates import ALPHA, ENOUGH_GROUPS, Estimate, mean
from simcards.analyses.stats.metrics import seat_means, stalled_share
from simcards.analyses.stats.tables import as_tables, stall_line
from simcards.sim.running.lineup import Lineup, Player
from simcards.sim.running.totals import Totals

Verdict = Literal["better", "worse", "within", "undecided"]
Seating = tuple[str, ...]  # each seat's label
_FIRST_DEALS, _GROWTH = 512, 1.6


@dataclass(frozen=True)
class Look:
    """What is known after so many deals."""

    number: int  # from 1
    deals: int
    tables: int  # that played each deal
    a_wins: list[Estimate]  # of one A among Bs, by his seat
    b_wins: list[Estimate]
    stalled: tuple[Estimate, Estimate]  # at the tables of one A, and of one B

    @property
    def hands(self) -> int:
        return self.deals * self.tables

    @property
    def alpha(self) -> float:
        """The share of the 5% that this look may spend. Over any number of looks they add up to no more than all."""
        return ALPHA * (1 / math.sqrt(self.number) - 1 / math.sqrt(self.number + 1))

    @property
    def lead(self) -> Estimate:
        return mean(self.a_wins) - mean(self.b_wins)

    @property
    def half_width(self) -> float:
        if self.lead.groups < ENOUGH_GROUPS:
            return 1.0
        # Where the two have hardly ever differed, the spread seen so far says too little.
        unseen = -math.log(self.alpha) / self.deals
        return max(self.lead.half_width(self.alpha), unseen)

    @property
    def interval(self) -> tuple[float, float]:
        return max(-1.0, self.lead.value - self.half_width), min(1.0, self.lead.value + self.half_width)

    def verdict(self, margin: float) -> Verdict:
        low, high = self.interval
        if low > 0:
            return "better"
        if high < 0:
            return "worse"
        return "within" if -margin <= low and high <= margin else "undecided"

    @property
    def pairing_saving(self) -> float | None:
        """How many times as many hands the same interval would take if every table had its own deals."""
        if not self.lead.error > 1e-12:
            return None
        seats = len(self.a_wins)
        a_terms = [wins * (1 / seats) for wins in self.a_wins]
        b_terms = [wins * (-1 / seats) for wins in self.b_wins]
        by_table = a_terms + b_terms
        if self.tables < len(by_table):  # two sides: A in one seat is B in the other
            by_table = [a_terms[0] + b_terms[1], a_terms[1] + b_terms[0]]
        return sum(term.error**2 for term in by_table) / self.lead.error**2


@dataclass(frozen=True, kw_only=True)
class DuelOutcome(Answer):
    duel: pd.DataFrame
    looks: pd.DataFrame
    stalls: pd.DataFrame | None = None
    verdict: Verdict
    hands_played: int
    margin: float
    pairing_saving: float | None


def _seating(lineup: Lineup) -> Seating:
    return tuple(lineup.labels)


@dataclass(frozen=True)
class Duel(Question[list[Look], DuelOutcome]):
    """The budget's hands are the most that it will play."""

    a: Player
    b: Player
    margin: float

    @property
    def identity(self) -> object:
        return self.margin

    def _tables(self, lone: Player, field: Player) -> list[Lineup]:
        """With the lone player, or his team, in each seat in turn."""
        lineup = self.lineup.one_among(lone, field)
        return [lineup.rotated(seat) for seat in range(lineup.rules.sides)]

    def _wins(self, tables: list[Lineup], totals: dict[Seating, Totals]) -> list[Estimate]:
        return [seat_means(table.game, totals[_seating(table)], "win")[seat] for seat, table in enumerate(tables)]

    def _stalled(self, tables: list[Lineup], totals: dict[Seating, Totals]) -> Estimate:
        return mean([stalled_share(totals[_seating(table)]) for table in tables])

    def _is_settled(self, look: Look) -> bool:
        if self.budget.precision:
            return look.half_width <= self.budget.precision
        return look.verdict(self.margin) != "undecided"

    def play(self, lab: Lab, plan: Plan) -> list[Look]:
        a_tables = self._tables(self.a, self.b)
        b_tables = self._tables(self.b, self.a)
        # Where only two compete, both play the same two seatings.
        tables = {_seating(table): table for table in a_tables + b_tables}
        most_deals = math.inf if self.budget.precision else max(2, self.budget.hands // len(tables))
        totals: dict[Seating, Totals] = {}
        looks: list[Look] = []
        played = 0
        while played < most_deals:
            deals = int(min(most_deals, _FIRST_DEALS * _GROWTH ** len(looks)))
            orders = [(table, range(played, deals)) for table in tables.values()]
            for seating, more in zip(tables, lab.runner.totals(orders), strict=True):
                totals[seating] = totals[seating] + more if played else more
            played = deals
            a_wins, b_wins = self._wins(a_tables, totals), self._wins(b_tables, totals)
            stalled = self._stalled(a_tables, totals), self._stalled(b_tables, totals)
            looks.append(Look(len(looks) + 1, deals, len(tables), a_wins, b_wins, stalled))
            if self._is_settled(looks[-1]):
                break
        return looks

    def summarise(self, played: list[Look], kept: KeptHands | None) -> DuelOutcome:
        last = played[-1]
        verdict = last.verdict(self.margin)
        a, b = self.a.label, self.b.label
        a_wins, b_wins = mean(last.a_wins), mean(last.b_wins)
        records = [
            (a, b, verdict, last.hands, "lead", last.lead.value, *last.interval),
            (a, b, verdict, last.hands, "win", a_wins.value, *a_wins.interval(last.alpha)),
            (b, a, verdict, last.hands, "win", b_wins.value, *b_wins.interval(last.alpha)),
        ]
        looks = [(look.hands, "lead", look.lead.value, *look.interval) for look in played]
        columns = ["hands", "metric", "estimate", "low", "high"]
        with_a, with_b = last.stalled
        stalls = [stall_line({"strategy": a, "field": b}, with_a), stall_line({"strategy": b, "field": a}, with_b)]
        return DuelOutcome(
            duel=pd.DataFrame(records, columns=["strategy", "field", "verdict", *columns]),
            looks=pd.DataFrame(looks, columns=columns),
            stalls=as_tables({"stalls": stalls})["stalls"],
            verdict=verdict,
            hands_played=last.hands,
            margin=self.margin,
            pairing_saving=last.pairing_saving,
        )
