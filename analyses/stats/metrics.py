"""From the totals of one lineup to its metrics."""

import hashlib
from dataclasses import dataclass, replace

import numpy as np

from simcards.analyses.stats.estimates import Estimate, Floats, mean, per_hand, percentile, ratio, unknown
from simcards.analyses.stats.metric_lists import metrics_of
from simcards.analyses.stats.payoffs import by_seat, first_seat_edge, side_points, side_wins, splitting_partners
from simcards.sim.engine.columns import CAPPED, STALLS
from simcards.sim.engine.game import GameType, Rules
from simcards.sim.engine.game_metrics import TURNS, Metric
from simcards.sim.running.batch import GROUPS, Numbers
from simcards.sim.running.scores import minutes_of, strung_into_matches
from simcards.sim.running.totals import Totals

LONG = 0.95


@dataclass(frozen=True)
class MatchLength:
    minutes: Estimate
    hands: float


@dataclass(frozen=True)
class Measured:
    metrics: dict[str, Estimate]  # all but `skill`, which takes lineups of its own
    seats: dict[str, list[Estimate]]  # by seat. It has `win` and the aim's metric, which partners split
    fingerprint: bytes  # equal for two lineups only if every hand went the same way
    capped: float  # the share of hands
    stalled: Estimate
    lengths: Numbers  # the hands that ended, by their turns
    match: MatchLength | None  # if its hands were played in a row

    @classmethod
    def of_wins(cls, rules: Rules, totals: Totals) -> "Measured":
        """From totals that hold only the winners."""
        capped, stalled, match = capped_share(totals), stalled_share(totals), _matches_in(rules, totals)
        return cls({}, by_seat(rules, totals), _fingerprint(rules.game, totals), capped, stalled, totals.lengths, match)

    @classmethod
    def of(cls, rules: Rules, totals: Totals) -> "Measured":
        wins = cls.of_wins(rules, totals)
        others = [column for column in rules.game.seat_shares if column != "win"]
        seats = wins.seats | {column: seat_means(rules.game, totals, column) for column in others}
        measured = {metric.name: _measure(rules, totals, metric) for metric in metrics_of(rules)}
        metrics = {name: estimate for name, estimate in measured.items() if estimate}
        metrics |= {name: _own_mean(sums, totals) for name, sums in totals.own.items()}
        return replace(wins, metrics=metrics, seats=seats)


def _fingerprint(game: GameType, totals: Totals) -> bytes:
    # Columns about the deal alone, such as the wild cards dealt, show no play.
    played = [place for place, column in enumerate(game.seat_columns) if column not in game.deal_columns]
    played += range(len(game.seat_columns), totals.seats.shape[1])  # those that the rules add, as for fractions
    payoffs = b"" if totals.payoffs is None else totals.payoffs.tobytes()
    return hashlib.md5(totals.hands.tobytes() + totals.seats[:, played].tobytes() + payoffs).digest()


def capped_share(totals: Totals) -> float:
    return float(totals.outcomes[:, CAPPED].sum() / totals.counts.sum())


def stalled_share(totals: Totals) -> Estimate:
    return per_hand(totals.outcomes[:, STALLS].sum(axis=1), totals, share=True)


def seat_means(game: GameType, totals: Totals, column: str) -> list[Estimate]:
    sums = totals.seats[:, game.seat_columns.index(column)]
    return [per_hand(of_seat, totals, column in game.seat_shares) for of_seat in sums.T]


def _own_mean(sums: Floats, totals: Totals) -> Estimate:
    counts = totals.ended_counts
    estimate = ratio(sums, counts, totals.deals_in(counts)) if counts.any() else unknown()
    return replace(estimate, capped=capped_share(totals))


def _matches_in(rules: Rules, totals: Totals) -> MatchLength | None:
    """None unless the scores were kept, and they make two matches at least."""
    if totals.scores is None or not rules.scoring.target:
        return None
    minutes, hands = strung_into_matches(totals.scores, rules)
    if len(minutes) < 2:
        return None
    groups = np.arange(len(minutes)) % GROUPS
    matches = np.bincount(groups, minlength=GROUPS)
    return MatchLength(ratio(np.bincount(groups, minutes, GROUPS), matches, matches), float(hands.mean()))


def _in_turns(length: Estimate, rules: Rules) -> Estimate:
    return replace(length, least=0.0, most=rules.count("play.max_turns"))


def _of_ended_hands(rules: Rules, totals: Totals, metric: Metric) -> Estimate:
    game, counts = rules.game, totals.ended_counts
    if not counts.any():
        return unknown(metric.share)
    deals = totals.deals_in(counts)
    if metric.kind == "percentile":
        return _in_turns(percentile(totals, LONG), rules)
    if metric.kind == "minutes":
        in_seconds = ratio(60 * minutes_of(rules, totals.ended.T, counts), counts, deals)  # a step is a second
        return replace(in_seconds * (1 / 60), level=in_seconds.level / 60)
    sums = [totals.ended[:, game.hand_columns.index(column)] for column in metric.columns]
    bottom = sums[1] if metric.kind == "ratio" else counts
    estimate = ratio(sums[0], bottom, deals, metric.share)
    return _in_turns(estimate, rules) if metric == TURNS else estimate


def _measure(rules: Rules, totals: Totals, metric: Metric) -> Estimate | None:
    """None for what these totals cannot tell."""
    if metric.leaves_out_capped:
        return replace(_of_ended_hands(rules, totals, metric), capped=capped_share(totals))
    if metric.kind == "mean":
        sums = totals.hands[:, rules.game.hand_columns.index(metric.columns[0])]
        return per_hand(sums, totals, metric.share)
    if metric.kind == "edge":
        return first_seat_edge(rules, totals)
    if metric.kind == "points":
        return mean(side_points(rules, totals)).split_among(splitting_partners(rules))
    if metric.kind == "win":
        return side_wins(rules, totals)[0]
    if metric.kind == "stalled":
        return stalled_share(totals)
    return None
