"""What a hand adds to a match: its minutes, and each seat's score."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from simcards.sim.engine.columns import CAPPED, MATCH_WIN, OUTCOME, POINT_PARTS, TURNS, WHOLE_POINT, WHOLE_WIN, WIN
from simcards.sim.engine.game import Rules
from simcards.sim.native.jit import entry
from simcards.sim.running.batch import Numbers, Rows

HANDS_KEPT = 2**16  # enough for a match's length to within 1%, and little memory
Scores = NDArray[np.float32]  # by hand: its minutes, or NaN if it was capped, and then the score of each seat


def minutes_of(rules: Rules, sums: Numbers, hands: Numbers | int) -> NDArray[np.float64]:
    """`sums` are by hand column, each over `hands` hands."""
    game = rules.game
    moved = sum(sums[game.hand_columns.index(column)] for column in game.moved_columns)
    moved += hands * game.cards_always_moved(rules)
    seconds = sums[TURNS] * rules.number("time.turn_seconds") + moved * rules.number("time.card_seconds")
    return np.asarray(seconds / 60)


def hand_scores(seats: NDArray[Any], rules: Rules) -> Numbers:
    """From rows by column, hand and seat. It counts parts of WHOLE_POINT, so that shares and fractions stay exact."""
    scoring, columns = rules.scoring, rules.seat_columns
    own = seats[columns.index(scoring.column)].astype(np.int64)
    if scoring.collected:
        return np.asarray(seats[WIN] * (own.sum(axis=1, keepdims=True) * (WHOLE_POINT // WHOLE_WIN)))
    only_counts_wins = scoring.unit == "wins" and not scoring.by_seat  # a team's win counts once
    scores: Numbers = own * (WHOLE_POINT // rules.team_size if only_counts_wins else WHOLE_POINT)
    if POINT_PARTS in columns:
        scores += seats[columns.index(POINT_PARTS)]
    return scores


def as_users_see_them(rules: Rules, seats: NDArray[Any]) -> dict[str, Any]:
    """By name, from rows whose first axis is the seat column. Shares and fractions become floats."""
    values = {name: line for name, line in zip(rules.seat_columns, seats, strict=True) if not name.startswith("_")}
    values["win"] = seats[WIN] / WHOLE_WIN
    if rules.aim == "match":
        values[MATCH_WIN] = values[MATCH_WIN] / WHOLE_WIN
    if rules.game.has_fractions:
        values["points"] = hand_scores(seats, rules) / WHOLE_POINT
    return values


def by_partner(by_seat: NDArray[Any], rules: Rules) -> NDArray[Any]:
    """Seats are the second axis, which becomes two: partner and side."""
    return by_seat.reshape(len(by_seat), rules.team_size, rules.sides)


def by_side(by_seat: NDArray[Any], rules: Rules) -> NDArray[Any]:
    """Partners add up, so teams or single players take the place of the seats."""
    sums: NDArray[Any] = by_partner(by_seat, rules).sum(axis=1)
    return sums


def first_scores(rows: Rows, rules: Rules) -> Scores:
    """Of those of these hands that are among the first HANDS_KEPT."""
    first = rows.taken(rows.numbers < HANDS_KEPT)
    minutes = np.where(first.hands[OUTCOME] == CAPPED, np.nan, minutes_of(rules, first.hands, 1))
    return np.column_stack([minutes, hand_scores(first.seats, rules) / WHOLE_POINT]).astype(np.float32)


@entry
def _find_ends(scores: Scores, target: float, totals: NDArray[np.float64], is_last: NDArray[np.bool_]) -> None:
    rounds = 0
    for hand in range(len(scores)):
        for seat in range(scores.shape[1]):
            totals[(seat + rounds) % len(totals)] += scores[hand, seat]  # the deal passes left
        rounds += 1
        for side in range(len(totals)):
            is_last[hand] |= totals[side] >= target
        if is_last[hand]:
            rounds = 0
            for side in range(len(totals)):
                totals[side] = 0.0


def strung_into_matches(kept: Scores, rules: Rules) -> tuple[NDArray[np.float64], Numbers]:
    """The minutes and the hands of each match, if these hands were played in a row. An unfinished last one is left out.

    A capped hand counts as one of the usual length.
    """
    minutes, is_last = kept[:, 0].astype(np.float64), np.zeros(len(kept), bool)
    is_capped = np.isnan(minutes)
    if not is_capped.all():
        minutes[is_capped] = minutes[~is_capped].mean()
        _find_ends(np.ascontiguousarray(kept[:, 1:]), float(rules.scoring.target), np.zeros(rules.sides), is_last)
    ends = np.flatnonzero(is_last)
    return np.diff(np.cumsum(minutes)[ends], prepend=0), np.diff(ends, prepend=-1)
