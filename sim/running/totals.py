"""Sums over hands, which merge across batches and machines and do not grow with the number of hands.

Hand `i` belongs to group `i % GROUPS`; where hands follow each other, `i` is the number of their match. Groups are
independent and alike, so their spread gives the intervals, and two runs on the same deals can be compared group by
group.
"""

import functools
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simcards.sim.engine.columns import CAPPED, DEALER, HAND_NUMBER, OUTCOME, OUTCOMES, TURNS, WHOLE_POINT, WIN
from simcards.sim.engine.game import Rules
from simcards.sim.native.jit import entry
from simcards.sim.running.batch import BATCH, GROUPS, NEVER_STOP, Numbers, Pieces, Rows, play, tally
from simcards.sim.running.first_movers import openers
from simcards.sim.running.lineup import Lineup
from simcards.sim.running.rewards import Floats, payoffs_of
from simcards.sim.running.scores import HANDS_KEPT, Scores, by_side, first_scores, hand_scores

Indexes = NDArray[np.uint64]
# Where the coarse length bins of each group begin: exact for short hands, then about 9% apart.
BIN_STARTS = np.unique(np.concatenate([[0], np.round(2 ** (np.arange(161) / 8))])).astype(np.int64)
_PARTS_OF_A_SQUARE = 4096  # squares are rounded to these, so that their sums are exact in any order


def _added(sums: Any, more: Any) -> Any:
    return None if sums is None or more is None else sums + more


def _counted(scores: Numbers, hands: Numbers | None = None) -> Numbers:
    """Each different score, from the lowest, and beneath it its hands."""
    values, places = np.unique(scores, return_inverse=True)
    return np.array([values, np.bincount(places, hands, len(values))], np.int64)


def _counted_together(counts: Numbers | None, more: Numbers | None) -> Numbers | None:
    if counts is None or more is None:
        return None
    return _counted(*np.hstack([counts, more])) if more.size else counts


@dataclass
class Totals:
    outcomes: Numbers  # [group, outcome]
    hands: Numbers  # [group, column]
    seats: Numbers  # [group, column, seat]
    # A capped hand is as long as the cap happens to be, so these four leave it out.
    ended: Numbers  # [group, column]
    binned: NDArray[np.int64]  # [group, length bin]
    lengths: Numbers  # hands, by their number of turns
    longest: int  # the number of the first hand with the most turns
    matches: Numbers | None = None  # [group]: those that began, where hands follow each other
    # These six are set by `with_payoffs`.
    payoffs: Floats | None = None  # [group, side], in parts of WHOLE_POINT; unless the aim is winning
    of_openers: Floats | None = None  # [group]: the payoffs of the side that opens, where the deal decides which
    squares: Floats | None = None  # [group, side]: of a hand's points, where their spread matters
    by_score: Numbers | None = None  # the first hands, as `_counted` by those parts; where there are no rivals
    # Where the deal moves: `seats` and `payoffs`, with the seats counted from each hand's dealer.
    seats_from_dealer: Numbers | None = None
    payoffs_from_dealer: Floats | None = None
    own: dict[str, Floats] = field(default_factory=dict)  # [group], by the name of a user's metric; of ended hands
    scores: Scores | None = None  # of the first hands, if the lineup keeps them

    @functools.cached_property
    def counts(self) -> Numbers:
        """Hands in each group."""
        counts: Numbers = self.outcomes.sum(axis=1)
        return counts

    @property
    def ended_counts(self) -> Numbers:
        """Hands in each group that were not capped."""
        return self.counts - self.outcomes[:, CAPPED]

    def deals_in(self, hands: Numbers) -> Numbers:
        """How many independent trials some hands of each group make. Those of one match are a single one."""
        return hands if self.matches is None else np.minimum(hands, self.matches)

    @property
    def deals(self) -> Numbers:
        return self.deals_in(self.counts)

    def from_dealer(self) -> "Totals | None":
        """In which seat 0 is left of each hand's dealer."""
        if self.seats_from_dealer is None:
            return None
        return replace(self, seats=self.seats_from_dealer, payoffs=self.payoffs_from_dealer)

    def __add__(self, other: "Totals") -> "Totals":
        short, long = sorted((self, other), key=lambda totals: (len(totals.lengths), -totals.longest))
        lengths = long.lengths.copy()
        lengths[: len(short.lengths)] += short.lengths
        return Totals(
            outcomes=self.outcomes + other.outcomes,
            hands=self.hands + other.hands,
            seats=self.seats + other.seats,
            ended=self.ended + other.ended,
            binned=self.binned + other.binned,
            lengths=lengths,
            longest=long.longest,
            matches=_added(self.matches, other.matches),
            payoffs=_added(self.payoffs, other.payoffs),
            of_openers=_added(self.of_openers, other.of_openers),
            squares=_added(self.squares, other.squares),
            by_score=_counted_together(self.by_score, other.by_score),
            seats_from_dealer=_added(self.seats_from_dealer, other.seats_from_dealer),
            payoffs_from_dealer=_added(self.payoffs_from_dealer, other.payoffs_from_dealer),
            own={name: sums + other.own[name] for name, sums in self.own.items()},
            scores=None if self.scores is None or other.scores is None else np.vstack([self.scores, other.scores]),
        )


@entry
def _add_by_key(keys: Indexes, values: NDArray[Any], firsts: Indexes, step: np.uint64, sums: NDArray[Any]) -> None:
    """Hand by hand, as those of a match share a key. Numba tests no unsigned index for a sign."""
    at = np.uint64(0)
    for key in keys:
        line = sums[key]
        for column in range(len(firsts)):
            line[column] += values[at + firsts[column]]
        at += step


def _sums_by(keys: Numbers, count: int, values: NDArray[Any]) -> NDArray[Any]:
    """From `[column, hand, seat]` to `[key, column, seat]`, for keys below `count`."""
    columns, hands, seats = values.shape
    firsts = np.add.outer(np.arange(columns) * hands * seats, np.arange(seats)).ravel().astype(np.uint64)
    sums = np.zeros((count, len(firsts)), np.promote_types(values.dtype, np.int64))
    _add_by_key(keys.view(np.uint64), values.ravel(), firsts, np.uint64(seats), sums)
    return sums.reshape(count, columns, seats)


def _by_group(groups: Numbers, by_hand: NDArray[Any]) -> NDArray[Any]:
    """From `[hand, side]` to `[group, side]`."""
    return _sums_by(groups, GROUPS, by_hand[None])[:, 0]


def _counts_by_group(groups: Numbers, sorts: Numbers, width: int) -> Numbers:
    return np.bincount(groups * width + sorts, minlength=GROUPS * width).reshape(GROUPS, width)


def add_up(rows: Rows) -> Totals:
    groups, has_ended = rows.groups, rows.hands[OUTCOME] != CAPPED
    turns = rows.hands[TURNS][has_ended]
    lengths = np.bincount(turns)
    bins = np.searchsorted(BIN_STARTS, np.arange(len(lengths)), side="right") - 1
    by_ending = _sums_by(2 * groups + has_ended, 2 * GROUPS, rows.hands[..., None]).reshape(GROUPS, 2, -1)
    return Totals(
        outcomes=_counts_by_group(groups, rows.hands[OUTCOME], len(OUTCOMES)),
        hands=by_ending.sum(axis=1),
        seats=_sums_by(groups, GROUPS, rows.seats),
        ended=by_ending[:, 1],
        binned=_counts_by_group(groups[has_ended], bins[turns], len(BIN_STARTS)),
        lengths=lengths,
        longest=int(rows.numbers[np.where(has_ended, rows.hands[TURNS], -1).argmax()]),
        matches=np.bincount(groups[rows.hands[HAND_NUMBER] == 0], minlength=GROUPS) if rows.in_matches else None,
    )


def _opening_sides(rows: Rows, rules: Rules, seed: int) -> Numbers:
    game = rules.game
    if game.opener_column:
        seats = rows.hands[game.hand_columns.index(game.opener_column)]
    else:
        seats = openers(rules, seed, rows.numbers)
    return np.asarray(seats % rules.sides)


def _from_dealer(rows: Rows, values: NDArray[Any]) -> NDArray[Any]:
    """As `_sums_by` group, with the seats or sides counted from the left of each hand's dealer."""
    players = rows.seats.shape[2]
    by_dealer = _sums_by(rows.hands[DEALER] % players * GROUPS + rows.groups, players * GROUPS, values)
    turned = [np.roll(sums, -1 - dealer, axis=2) for dealer, sums in enumerate(np.split(by_dealer, players))]
    return np.asarray(np.sum(turned, axis=0))


def _beyond_sums_by_seat(rows: Rows, rules: Rules, seed: int) -> dict[str, Any]:
    """By the field of `Totals`, for those that these rules need."""
    found: dict[str, Any] = {}
    is_scored_against_the_game = rules.scoring.by_seat and not rules.has_rivals
    opener_varies = rules.has_rivals and rules.game.first_seat(rules) is None
    if rules.payoff.is_wins and not (is_scored_against_the_game or opener_varies):
        return found
    groups, payoffs = rows.groups, payoffs_of(rows, rules)
    if not rules.payoff.is_wins:
        found["payoffs"] = _by_group(groups, payoffs)
    if opener_varies:
        opening = payoffs[np.arange(len(groups)), _opening_sides(rows, rules, seed)]
        found["of_openers"] = _by_group(groups, opening[:, None])[:, 0]
    if rules.payoff.is_points or is_scored_against_the_game:
        parts = payoffs if rules.payoff.is_points else by_side(hand_scores(rows.seats, rules), rules)
        squares = np.rint(parts * (parts * (_PARTS_OF_A_SQUARE / WHOLE_POINT**2)))
        found["squares"] = _by_group(groups, squares) / _PARTS_OF_A_SQUARE
    if is_scored_against_the_game:
        first = rows.seats[:, : max(0, HANDS_KEPT - rows.numbers[0])]
        found["by_score"] = _counted(hand_scores(first, rules).sum(axis=1))
    if rules.in_matches and rules.has_rivals:
        found["seats_from_dealer"] = _from_dealer(rows, rows.seats)
        found["payoffs_from_dealer"] = _from_dealer(rows, payoffs[None])[:, 0]
    return found


def with_payoffs(totals: Totals, rules: Rules, seed: int, pieces: Iterable[Rows]) -> Totals:
    """The totals of these rows, with what sums by seat cannot tell. If there is no such thing, few rows are read."""
    sums: dict[str, Any] = {}
    for rows in pieces:
        more = _beyond_sums_by_seat(rows, rules, seed)
        if not more:
            break
        for name, value in more.items():
            add = _counted_together if name == "by_score" else _added
            sums[name] = add(sums[name], value) if name in sums else value
    return replace(totals, **sums)


def with_own_metrics(totals: Totals, lineup: Lineup, pieces: Iterable[Rows]) -> Totals:
    """The totals of these rows, with the sums of the user's metrics. They are read only if there are any."""
    sums = {metric.name: np.zeros(GROUPS) for metric in lineup.metrics}
    for rows in pieces if sums else ():
        ended = rows.taken(rows.hands[OUTCOME] != CAPPED)
        for metric in lineup.metrics if len(ended.numbers) else ():
            sums[metric.name] += np.bincount(ended.groups, metric.values(lineup, ended), GROUPS)
    return replace(totals, own=sums)


def _totals_of(lineup: Lineup, rows: Rows) -> Totals:
    totals = with_payoffs(add_up(rows), lineup.rules, lineup.seed, [rows])
    totals = with_own_metrics(totals, lineup, [rows])
    return replace(totals, scores=first_scores(rows, lineup.rules)) if lineup.keeps_scores else totals


def _totals_of_winners(lineup: Lineup, numbers: range, stop: Numbers) -> Totals:
    """They hold only the outcomes, the turns and the wins."""
    game, nothing = lineup.game, np.zeros(0, np.int64)
    hands = np.zeros((GROUPS, len(game.hand_columns)), np.int64)
    seats = np.zeros((GROUPS, len(game.seat_columns), lineup.rules.players), np.int64)
    outcomes, hands[:, TURNS], seats[:, WIN] = tally(lineup, numbers, stop)
    return Totals(outcomes.astype(np.int64), hands, seats, nothing, nothing, nothing, numbers.start)


def play_totals(lineup: Lineup, numbers: range, stop: Numbers = NEVER_STOP) -> Totals:
    batches = Pieces.of_batches(lineup, numbers, BATCH)
    if lineup.only_winner:
        pieces = (_totals_of_winners(lineup, batch, stop) for batch in batches)
    else:
        pieces = (_totals_of(lineup, play(lineup, batch, stop)) for batch in batches)
    return functools.reduce(Totals.__add__, pieces)
