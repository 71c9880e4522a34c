"""What one run's own hands show: metrics, wins by seat, outcomes and lengths."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from simcards.analyses.answers import Answer
from simcards.analyses.experiments.careful import has_trainings
from simcards.analyses.question import KeptHands
from simcards.analyses.stats.estimates import Estimate, mean, per_hand, ratio
from simcards.analyses.stats.metrics import Measured, capped_share, seat_means
from simcards.analyses.stats.payoffs import by_seat, side_points, span_of, spreads
from simcards.analyses.stats.tables import Line, Lines, as_tables, lines_of
from simcards.sim.engine.capabilities import DealtLuck
from simcards.sim.engine.columns import CAPPED, MATCH_WIN, OUTCOME, TURNS, WHOLE_POINT
from simcards.sim.engine.game import GameType, Rules
from simcards.sim.running.batch import Rows
from simcards.sim.running.scores import hand_scores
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
    from_dealer: pd.DataFrame | None = None  # where the deal moves: by seat, counted from each hand's dealer
    spread: pd.DataFrame | None = None  # of a hand's points, where there are no rivals
    score_counts: pd.DataFrame | None = None  # there too: the first hands, by their points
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


def by_strategy(labels: Sequence[str], of_seats: Sequence[Estimate]) -> dict[str, Estimate]:
    """The mean over the seats that each strategy holds."""
    seats: dict[str, list[Estimate]] = {}
    for label, estimate in zip(labels, of_seats, strict=True):
        seats.setdefault(label, []).append(estimate)
    return {label: mean(estimates) for label, estimates in seats.items()}


def _places(rules: Rules, totals: Totals) -> list[Estimate]:
    return [replace(place, least=1.0, most=rules.players) for place in seat_means(rules.game, totals, "place")]


def _has_first_hands(totals: Totals) -> bool:
    """As in a folder of an earlier release."""
    return totals.matches is not None and bool(totals.matches.sum() == totals.counts.sum() > 1)


def _from_dealer_lines(rules: Rules, totals: Totals) -> list[Line]:
    """Partners split their figures, as in `seat_wins`."""
    by_metric = by_seat(rules, totals)
    by_metric.pop(MATCH_WIN, None)
    if rules.scoring.by_seat:
        by_metric["points"] = [
            side.split_among(rules.team_size) for side in side_points(rules, totals)
        ] * rules.team_size
    if rules.scoring.for_places:
        by_metric["place"] = _places(rules, totals)
    return [Line({"seat": seat}, name, one) for name, row in by_metric.items() for seat, one in enumerate(row)]


def overview_lines(rules: Rules, labels: Sequence[str], totals: Totals) -> Lines:
    measured = Measured.of(rules, totals)

    def seat_lines(metric: str, estimates: Sequence[Estimate]) -> list[Line]:
        return [Line({"seat": seat, "strategy": labels[seat]}, metric, one) for seat, one in enumerate(estimates)]

    lines: Lines = {"metrics": lines_of({}, measured.metrics), "seat_wins": [], "outcomes": []}
    for column, estimates in measured.seats.items():
        lines["seat_wins"] += seat_lines(column, estimates)
    for outcome, sums in zip(rules.outcomes, totals.outcomes.T, strict=False):
        share = per_hand(sums, totals, share=True)
        lines["outcomes"].append(Line({"outcome": outcome, "hands": int(sums.sum())}, "share", share))
    if len(set(labels)) > 1 and rules.has_rivals:
        lines["strategy_wins"] = [
            Line({"strategy": label}, metric, estimate)
            for metric in rules.payoff.told_in
            for label, estimate in by_strategy(labels, measured.seats[metric]).items()
        ]
    if rules.scoring.for_places and rules.has_rivals:
        lines["places"] = seat_lines("place", _places(rules, totals))
    if rules.scoring.by_seat:
        lines["scores"] = seat_lines("points", side_points(rules, totals))
    if rules.scoring.by_seat and not rules.has_rivals:
        lines["spread"] = [Line({}, "spread", spread, refined=False) for spread in spreads(rules, totals)]
    if (from_dealer := totals.from_dealer()) and not _has_first_hands(totals):
        lines["from_dealer"] = _from_dealer_lines(rules, from_dealer)
    if rules.game.dealt_luck:
        lines["handicap"] = _dealt_luck_lines(rules.game, rules.game.dealt_luck, totals)
    return lines


def _score_counts(totals: Totals) -> pd.DataFrame | None:
    if totals.by_score is None:
        return None
    parts, hands = totals.by_score
    return pd.DataFrame({"points": parts / WHOLE_POINT, "hands": hands})


def _typical_hand(rules: Rules, rows: Rows, median_turns: int) -> int:
    """Of those nearest to the median length, the one whose scores are most like the usual ones."""
    from_median = np.where(rows.hands[OUTCOME] == CAPPED, np.inf, np.abs(rows.hands[TURNS] - median_turns))
    if not rules.scoring.by_seat:
        return int(rows.numbers[from_median.argmin()])
    in_order = np.sort(hand_scores(rows.seats, rules), axis=1)
    oddness = np.abs(in_order - np.median(in_order, axis=0)).sum(axis=1)
    return int(rows.numbers[np.lexsort((oddness, from_median))[0]])


def overview_from(rules: Rules, kept: KeptHands, tables: Mapping[str, pd.DataFrame]) -> Overview:
    """`tables` are made from `overview_lines`, perhaps with others that share their correction."""
    totals, rows = kept.totals, kept.first_rows
    hands = int(totals.counts.sum())
    median = int(np.searchsorted(np.cumsum(totals.lengths), totals.lengths.sum() / 2))
    turns = np.flatnonzero(totals.lengths)
    return Overview(
        **Overview.own_tables(tables),
        lengths=pd.DataFrame({"turns": turns, "hands": totals.lengths[turns]}),
        score_counts=_score_counts(totals),
        hands=hands,
        median_turns=median,
        longest_hand=totals.longest,
        longest_turns=int(turns.max(initial=0)),
        exact=rules.game.seat_study.exact(rules) if rules.game.seat_study else {},
        typical_hand=_typical_hand(rules, rows, median),
        edge_seat=rules.game.first_seat(rules),
        most_capped=capped_share(totals),
        span=span_of(rules, totals),
        has_first_hands=_has_first_hands(totals),
    )


def overview(rules: Rules, labels: Sequence[str], kept: KeptHands) -> Overview:
    lines = overview_lines(rules, labels, kept.totals)
    return overview_from(rules, kept, as_tables(lines, has_trainings(labels)))
