"""From the totals of one lineup to its metrics."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from simcards.analyses.stats.estimates import Estimate, Floats, mean, percentile, ratio, unknown
from simcards.analyses.stats.payoffs import by_seat, first_seat_edge, side_payoffs
from simcards.sim.engine.columns import CAPPED, STALLS
from simcards.sim.engine.game import GameType, Rules
from simcards.sim.engine.game_metrics import TURNS, Metric
from simcards.sim.engine.payoff import Payoff
from simcards.sim.rules.keys import is_card_key
from simcards.sim.running.batch import GROUPS, Numbers
from simcards.sim.running.scores import minutes_of, strung_into_matches
from simcards.sim.running.totals import Totals
from simcards.sim.support.words import capital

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
        measured = {metric.name: _measure(rules, totals, metric) for metric in rules.metrics}
        metrics = {name: estimate for name, estimate in measured.items() if estimate}
        metrics |= {name: _own_mean(sums, totals) for name, sums in totals.own.items()}
        return replace(wins, metrics=metrics, seats=seats)


def _fingerprint(game: GameType, totals: Totals) -> bytes:
    # Columns about the deal alone, such as the wild cards dealt, show no play.
    played = [place for place, column in enumerate(game.seat_columns) if column not in game.deal_columns]
    payoffs = b"" if totals.payoffs is None else totals.payoffs.tobytes()
    return hashlib.md5(totals.hands.tobytes() + totals.seats[:, played].tobytes() + payoffs).digest()


def capped_share(totals: Totals) -> float:
    return float(totals.outcomes[:, CAPPED].sum() / totals.counts.sum())


def stalled_share(totals: Totals) -> Estimate:
    return ratio(totals.outcomes[:, STALLS].sum(axis=1), totals.counts, totals.counts, share=True)


def seat_means(game: GameType, totals: Totals, column: str) -> list[Estimate]:
    sums, counts = totals.seats[:, game.seat_columns.index(column)], totals.counts
    return [ratio(sums[:, seat], counts, counts, column in game.seat_shares) for seat in range(sums.shape[1])]


def _own_mean(sums: Floats, totals: Totals) -> Estimate:
    counts = totals.ended_counts
    return replace(ratio(sums, counts, counts) if counts.any() else unknown(), capped=capped_share(totals))


def _own_metric(name: str, meaning: str, payoff: Payoff) -> Metric:
    if is_card_key(name):
        return payoff.card_metric(name, meaning)
    label = capital(name.replace("_", " ").strip())
    return Metric(name, label, meaning, "own", says=f"{label.lower()} is {{}}", noun="")


def metrics_of(game: GameType, payoff: Payoff, own: Mapping[str, str]) -> tuple[Metric, ...]:
    """The game's, and then the user's, given as their meanings by name. One about a card has its name instead."""
    return (*payoff.metrics(game.metrics), *(_own_metric(name, meaning, payoff) for name, meaning in own.items()))


def _matches_in(rules: Rules, totals: Totals) -> MatchLength | None:
    """None unless the scores were kept, and they make two matches at least."""
    if totals.scores is None:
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
    if metric.kind == "percentile":
        return _in_turns(percentile(totals, LONG), rules)
    if metric.kind == "minutes":
        in_seconds = ratio(
            60 * minutes_of(rules, totals.ended.T, counts), counts, counts
        )  # one deal's step is a second
        return replace(in_seconds * (1 / 60), level=in_seconds.level / 60)
    sums = [totals.ended[:, game.hand_columns.index(column)] for column in metric.columns]
    bottom = sums[1] if metric.kind == "ratio" else counts
    estimate = ratio(sums[0], bottom, counts, metric.share)
    return _in_turns(estimate, rules) if metric == TURNS else estimate


def _measure(rules: Rules, totals: Totals, metric: Metric) -> Estimate | None:
    """None for what these totals cannot tell."""
    if metric.leaves_out_capped:
        return replace(_of_ended_hands(rules, totals, metric), capped=capped_share(totals))
    if metric.kind == "mean":
        sums = totals.hands[:, rules.game.hand_columns.index(metric.columns[0])]
        return ratio(sums, totals.counts, totals.counts, metric.share)
    if metric.kind == "edge":
        return first_seat_edge(rules, totals)
    if metric.kind == "points":
        return mean(side_payoffs(rules, totals)).split_among(rules.team_size)
    if metric.kind == "stalled":
        return stalled_share(totals)
    return None
