"""What one run's own hands show: metrics, wins by seat, outcomes and lengths."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from simcards.analyses.answers import Answer
from simcards.analyses.experiments.careful import has_trainings
from simcards.analyses.question import KeptHands
from simcards.analyses.stats.estimates import Estimate, mean, ratio, total
from simcards.analyses.stats.metrics import Measured, capped_share, seat_means
from simcards.analyses.stats.payoffs import span_of
from simcards.analyses.stats.tables import Line, Lines, as_tables, lines_of
from simcards.sim.engine.capabilities import DealtLuck
from simcards.sim.engine.columns import CAPPED, OUTCOME, TURNS
from simcards.sim.engine.game import GameType, Rules
from simcards.sim.running.totals import Totals


@dataclass(frozen=True, kw_only=True)
class Overview(Answer):
    metrics: pd.DataFrame
    seat_wins: pd.DataFrame
    outcomes: pd.DataFrame
    strategy_wins: pd.DataFrame | None = None  # at a mixed table
    handicap: pd.DataFrame | None = None  # in a game that has one
    places: pd.DataFrame | None = None  # where a hand goes on for them
    scores: pd.DataFrame | None = None  # in a game of the kit that has them; partners add up
    lengths: pd.DataFrame
    hands: int
    median_turns: int
    longest_hand: int
    longest_turns: int
    exact: dict[str, list[float]]  # chances by seat column and seat, where they can be computed
    typical_hand: int
    lengths_count_capped_hands: bool = False
    edge_seat: int | None  # whose `first_seat_edge` it is; None for whoever opens each hand


def _dealt_luck_lines(game: GameType, luck: DealtLuck, totals: Totals) -> list[Line]:
    met_by_the_dealt = totals.hands[:, game.hand_columns.index(luck.hand_column)]
    met = totals.seats[:, game.seat_columns.index(luck.seat_column)]  # by group and seat
    dealt = totals.seats[:, game.seat_columns.index(luck.dealt_column)].sum(axis=1)
    spared = met.shape[1] * totals.counts - dealt
    unlucky = ratio(met_by_the_dealt, dealt, totals.counts, share=True)
    each_other = ratio(met.sum(axis=1) - met_by_the_dealt, spared, totals.counts, share=True)
    cases = {"with": unlucky, "without": each_other, "difference": unlucky - each_other}
    return [Line({"case": case}, luck.seat_column, estimate) for case, estimate in cases.items()]


def by_strategy(labels: Sequence[str], by_seat: Sequence[Estimate]) -> dict[str, Estimate]:
    """The mean over the seats that each strategy holds."""
    seats: dict[str, list[Estimate]] = {}
    for label, estimate in zip(labels, by_seat, strict=True):
        seats.setdefault(label, []).append(estimate)
    return {label: mean(estimates) for label, estimates in seats.items()}


def overview_lines(rules: Rules, labels: Sequence[str], totals: Totals) -> Lines:
    game, counts = rules.game, totals.counts
    measured = Measured.of(rules, totals)
    lines: Lines = {"metrics": lines_of({}, measured.metrics), "seat_wins": [], "outcomes": []}
    for column, by_seat in measured.seats.items():
        for seat, estimate in enumerate(by_seat):
            lines["seat_wins"].append(Line({"seat": seat, "strategy": labels[seat]}, column, estimate))
    for outcome, sums in zip(rules.outcomes, totals.outcomes.T, strict=False):
        share = ratio(sums, counts, counts, share=True)
        lines["outcomes"].append(Line({"outcome": outcome, "hands": int(sums.sum())}, "share", share))
    if len(set(labels)) > 1:
        lines["strategy_wins"] = [
            Line({"strategy": label}, metric, estimate)
            for metric in rules.payoff.told_in
            for label, estimate in by_strategy(labels, measured.seats[metric]).items()
        ]
    if rules.scoring.for_places:
        places = enumerate(seat_means(game, totals, "place"))
        lines["places"] = [
            Line({"seat": seat, "strategy": labels[seat]}, "place", replace(place, least=1.0, most=rules.players))
            for seat, place in places
        ]
    if rules.scoring.by_seat:
        points = seat_means(game, totals, rules.scoring.column)
        scores = enumerate(total(points[side :: rules.sides]) for side in range(rules.sides))
        lines["scores"] = [Line({"seat": seat, "strategy": labels[seat]}, "points", score) for seat, score in scores]
    if game.dealt_luck:
        lines["handicap"] = _dealt_luck_lines(game, game.dealt_luck, totals)
    return lines


def overview_from(rules: Rules, kept: KeptHands, tables: Mapping[str, pd.DataFrame]) -> Overview:
    """`tables` are made from `overview_lines`, perhaps with others that share their correction."""
    totals, rows = kept.totals, kept.first_rows
    hands = int(totals.counts.sum())
    median = int(np.searchsorted(np.cumsum(totals.lengths), totals.lengths.sum() / 2))
    from_median = np.abs(rows.hands[TURNS] - median)
    nearest_to_median = np.where(rows.hands[OUTCOME] == CAPPED, np.inf, from_median).argmin()
    turns = np.flatnonzero(totals.lengths)
    return Overview(
        **Overview.own_tables(tables),
        lengths=pd.DataFrame({"turns": turns, "hands": totals.lengths[turns]}),
        hands=hands,
        median_turns=median,
        longest_hand=totals.longest,
        longest_turns=int(turns.max(initial=0)),
        exact=rules.game.seat_study.exact(rules) if rules.game.seat_study else {},
        typical_hand=int(rows.numbers[nearest_to_median]),
        edge_seat=rules.game.first_seat(rules),
        most_capped=capped_share(totals),
        span=span_of(rules, totals),
    )


def overview(rules: Rules, labels: Sequence[str], kept: KeptHands) -> Overview:
    lines = overview_lines(rules, labels, kept.totals)
    return overview_from(rules, kept, as_tables(lines, has_trainings(labels)))
