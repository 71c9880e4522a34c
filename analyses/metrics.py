"""From the totals of one lineup to its metrics."""

import hashlib
from dataclasses import dataclass

from simcards.analyses.estimates import Estimate, percentile, ratio
from simcards.sim.columns import WHOLE_WIN, WON
from simcards.sim.game import Game
from simcards.sim.measures import Metric
from simcards.sim.totals import Totals

LONG = 0.95


@dataclass(frozen=True)
class Measured:
    metrics: dict[str, Estimate]  # all but `skill`, which takes lineups of its own
    seats: dict[str, list[Estimate]]
    fingerprint: bytes  # equal for two lineups only if every hand went the same way

    @classmethod
    def of(cls, game: Game, totals: Totals) -> "Measured":
        seats = {column: seat_means(game, totals, column) for column in game.seat_shares}
        metrics = {
            metric.name: _measure(game, totals, seats, metric) for metric in game.metrics if metric.kind != "skill"
        }
        # Columns about the deal alone, such as the wild cards dealt, show no play.
        played = [place for place, column in enumerate(game.seat_columns) if column not in game.deal_columns]
        sums = totals.hands.tobytes() + totals.seats[:, played].tobytes()
        return cls(metrics, seats, hashlib.md5(sums).digest())


def seat_means(game: Game, totals: Totals, column: str) -> list[Estimate]:
    unit = WHOLE_WIN if column == "win" else 1
    sums = totals.seats[:, game.seat_columns.index(column)] / unit
    counts = totals.counts
    return [ratio(sums[:, seat], counts, counts, column in game.seat_shares) for seat in range(sums.shape[1])]


def hand_mean(game: Game, totals: Totals, column: str, share: bool = False) -> Estimate:
    return ratio(totals.hands[:, game.hand_columns.index(column)], totals.counts, totals.counts, share)


def _measure(game: Game, totals: Totals, seats: dict[str, list[Estimate]], metric: Metric) -> Estimate:
    counts = totals.counts
    if metric.kind == "mean":
        return hand_mean(game, totals, metric.columns[0], metric.share)
    if metric.kind == "ratio":
        top, bottom = (totals.hands[:, game.hand_columns.index(column)] for column in metric.columns)
        return ratio(top, bottom, counts, metric.share)
    if metric.kind == "edge":
        by_seat = seats[metric.columns[0]]
        return by_seat[0] - 1 / len(by_seat)
    if metric.kind == "percentile":
        return percentile(totals, LONG)
    return ratio(counts - totals.outcomes[:, WON], counts, counts, share=True)
