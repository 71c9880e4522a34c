"""The verdict on whether one strategy is better than another: paired deals, and a test that allows repeated looks."""

import functools
import math
from dataclasses import dataclass
from typing import Literal

import pandas as pd

from simcards.analyses.answers import Answer
from simcards.analyses.experiments.advice import habit_lines, habit_table
from simcards.analyses.experiments.budget import fewest_hands
from simcards.analyses.experiments.lab import Lab
from simcards.analyses.experiments.span import usual_span
from simcards.analyses.question import KeptHands, Plan, Question
from simcards.analyses.stats.estimates import ALPHA, ENOUGH_GROUPS, Estimate, mean
from simcards.analyses.stats.metrics import stalled_share
from simcards.analyses.stats.payoffs import by_seat, gain
from simcards.analyses.stats.tables import Line, as_tables, figures_of, stall_line
from simcards.sim.engine.columns import SITTING
from simcards.sim.engine.payoff import Payoff
from simcards.sim.running.lineup import Lineup, Player
from simcards.sim.running.totals import Totals

Verdict = Literal["better", "worse", "within", "undecided"]
Seating = tuple[str, ...]  # each seat's label
_FIRST_DEALS, _GROWTH = 512, 1.6
_USUAL_MARGIN = 0.005  # of the span
_MARGIN_AGAINST_A_HOUSE = 0.0005  # its whole edge is often less than the usual margin
_FINE_ENOUGH = 0.01  # of a lead in wins, which is twice what each gains
_WORK_FOR_THE_SIZE = 1e6  # in hands of `random` at Eights: about a second


@dataclass(frozen=True)
class Lone:
    """What one player, or team, gets among the others; or against the game, where there are no rivals."""

    by_seat: dict[str, list[Estimate]]  # by metric, and by the seat that he takes
    stalled: Estimate


@dataclass(frozen=True)
class Look:
    """What is known after so many deals."""

    number: int  # from 1
    deals: int
    trials: int  # independent ones among those: each deal, or each match
    tables: int  # that played each deal
    a: Lone
    b: Lone
    payoff: Payoff
    span: float  # between a good hand and a bad one: 1, but for points

    @property
    def hands(self) -> int:
        return self.deals * self.tables

    @property
    def alpha(self) -> float:
        """The share of the 5% that this look may spend. Over any number of looks they add up to no more than all."""
        return ALPHA * (1 / math.sqrt(self.number) - 1 / math.sqrt(self.number + 1))

    def _payoffs(self, lone: Lone) -> list[Estimate]:
        return lone.by_seat[self.payoff.metric]

    @functools.cached_property
    def lead(self) -> Estimate:
        return gain(self.payoff, mean(self._payoffs(self.a)), mean(self._payoffs(self.b)))

    @property
    def half_width(self) -> float:
        # Where the two have hardly ever differed, the spread seen so far says too little.
        unseen = -math.log(self.alpha) / self.trials * self.span
        leaves_it_open = abs(self.lead.value) if self.lead.groups < ENOUGH_GROUPS else 0.0
        return max(self.lead.half_width(self.alpha), unseen, leaves_it_open)

    @property
    def width(self) -> float:
        """What a wanted precision limits."""
        return self.half_width / (1.0 if self.lead.share else max(self.lead.level, 1.0))

    @property
    def interval(self) -> tuple[float, float]:
        return self.lead.within_reach(self.half_width)

    def verdict(self, margin: float) -> Verdict:
        if self.lead.groups < ENOUGH_GROUPS:
            return "undecided"
        low, high = self.interval
        if low > 0:
            return "better"
        if high < 0:
            return "worse"
        return "within" if -margin <= low and high <= margin else "undecided"

    @property
    def pairing_saving(self) -> float | None:
        """How many times as many hands the same interval would take if every table had its own deals."""
        if not self.lead.is_measured or not self.lead.error > 1e-12:
            return None
        seats = len(self._payoffs(self.a))
        a_terms = [payoff * (1 / seats) for payoff in self._payoffs(self.a)]
        b_terms = [payoff * (-1 / seats) for payoff in self._payoffs(self.b)]
        by_table = a_terms + b_terms
        if self.tables < len(by_table):  # two sides: A in one seat is B in the other
            by_table = [a_terms[0] + b_terms[1], a_terms[1] + b_terms[0]]
        return sum(term.error**2 for term in by_table) / self.lead.error**2


@dataclass(frozen=True, kw_only=True)
class DuelOutcome(Answer):
    duel: pd.DataFrame
    looks: pd.DataFrame
    stalls: pd.DataFrame
    habits: pd.DataFrame | None = None  # of the better, where they can be switched off
    verdict: Verdict
    hands_played: int
    margin: float
    pairing_saving: float | None

    @property
    def has_figures(self) -> bool:
        """Its verdict is told in any case."""
        return True


def _seating(lineup: Lineup) -> Seating:
    return tuple(lineup.labels)


@dataclass(frozen=True)
class DuelPlayed:
    looks: list[Look]
    margin: float
    habits: list[Line]


@dataclass(frozen=True)
class Duel(Question[DuelPlayed, DuelOutcome]):
    """The budget's hands are the most that it will play for its verdict."""

    a: Player
    b: Player
    margin: float | None  # in the unit of the aim. Without one, it follows from the span

    @property
    def identity(self) -> object:
        return self.margin

    def _tables(self, lone: Player, field: Player) -> list[Lineup]:
        """With the lone player, or his team, in each seat in turn."""
        lineup = self.lineup.one_among(lone, field).for_its_winners()
        return [lineup.rotated(seat) for seat in range(lineup.rules.sides)]

    def _lone(self, tables: list[Lineup], totals: dict[Seating, Totals]) -> Lone:
        played = [totals[_seating(table)] for table in tables]
        found: dict[str, list[Estimate]] = {}
        for seat, its_totals in enumerate(played):
            for metric, estimates in by_seat(self.lineup.rules, its_totals).items():
                found.setdefault(metric, []).append(estimates[seat])
        return Lone(found, mean(list(map(stalled_share, played))))

    def _is_settled(self, look: Look, margin: float) -> bool:
        if self.budget.precision:
            return look.width <= self.budget.precision
        if look.verdict(margin) == "undecided":
            return False
        # The size is told with two digits, and the first clear look tends to overstate it.
        work = look.hands * self.lineup.cost * self.lineup.game.pace
        fine_enough = margin if look.payoff.is_points else max(margin, _FINE_ENOUGH)
        return look.half_width <= fine_enough or work > _WORK_FOR_THE_SIZE

    def _deals_at(self, look: int) -> float:
        """The first look could bring a verdict. Hands that follow each other are played in whole sittings."""
        rules = self.lineup.rules
        deals = max(_FIRST_DEALS, fewest_hands(rules)) * _GROWTH**look
        return SITTING * math.ceil(deals / SITTING) if rules.in_matches else deals

    def _usual_margin(self, span: float) -> float:
        rules = self.lineup.rules
        is_for_an_edge = rules.payoff.is_points and not rules.has_rivals
        return float(f"{(_MARGIN_AGAINST_A_HOUSE if is_for_an_edge else _USUAL_MARGIN) * span:.1g}")

    def _looks(self, lab: Lab, margin: float, span: float) -> list[Look]:
        a_tables = self._tables(self.a, self.b)
        b_tables = self._tables(self.b, self.a)
        # Where only two compete, both play the same two seatings.
        tables = {_seating(table): table for table in a_tables + b_tables}
        most_deals = math.inf if self.budget.precision else max(2, self.budget.hands // len(tables))
        totals: dict[Seating, Totals] = {}
        looks: list[Look] = []
        played = 0
        while played < most_deals:
            deals = int(min(most_deals, self._deals_at(len(looks))))
            orders = [(table, range(played, deals)) for table in tables.values()]
            for seating, more in zip(tables, lab.runner.totals(orders), strict=True):
                totals[seating] = totals[seating] + more if played else more
            played = deals
            a, b = self._lone(a_tables, totals), self._lone(b_tables, totals)
            trials = min(int(of_table.deals.sum()) for of_table in totals.values())
            looks.append(Look(len(looks) + 1, deals, trials, len(tables), a, b, self.lineup.rules.payoff, span))
            if self._is_settled(looks[-1], margin):
                break
        return looks

    def play(self, lab: Lab, plan: Plan) -> DuelPlayed:
        span = usual_span(lab, self.lineup)
        margin = self.margin or self._usual_margin(span)
        looks = self._looks(lab, margin, span)
        winner_first = {"better": (self.a, self.b), "worse": (self.b, self.a)}.get(looks[-1].verdict(margin))
        habits = habit_lines(lab, self.lineup, *winner_first, self.budget.hands) if winner_first else []
        return DuelPlayed(looks, margin, habits)

    def summarise(self, played: DuelPlayed, kept: KeptHands | None) -> DuelOutcome:
        last = played.looks[-1]
        verdict, a, b = last.verdict(played.margin), self.a.label, self.b.label

        def record(strategy: str, field: str, metric: str, figures: dict[str, float]) -> dict[str, object]:
            keys = {"strategy": strategy, "field": field, "verdict": verdict, "hands": last.hands}
            return {**keys, "metric": metric, **figures}

        records = [record(a, b, "lead", figures_of(last.lead, last.interval))]
        for metric in last.a.by_seat:
            for strategy, field, lone in ((a, b, last.a), (b, a, last.b)):
                got = mean(lone.by_seat[metric])
                records.append(record(strategy, field, metric, figures_of(got, got.interval(last.alpha))))
        looks = [{"hands": one.hands, "metric": "lead"} | figures_of(one.lead, one.interval) for one in played.looks]
        stalls = [
            stall_line({"strategy": a, "field": b}, last.a.stalled),
            stall_line({"strategy": b, "field": a}, last.b.stalled),
        ]
        return DuelOutcome(
            duel=pd.DataFrame(records),
            looks=pd.DataFrame(looks),
            stalls=as_tables({"stalls": stalls})["stalls"],
            habits=habit_table(played.habits),
            verdict=verdict,
            hands_played=last.hands,
            margin=played.margin,
            pairing_saving=last.pairing_saving,
        )
