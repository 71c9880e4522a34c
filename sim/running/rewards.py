"""What each seat has got from some hands, of whatever the players are after."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from simcards.sim.engine.columns import CAPPED, MATCH_CHANCE, MATCH_WIN, OUTCOME, PLACE, WHOLE_POINT, WHOLE_WIN, WIN
from simcards.sim.engine.game import Rules
from simcards.sim.running.batch import Rows
from simcards.sim.running.scores import by_partner, by_side, hand_scores

Floats = NDArray[np.float64]


def _losers(rows: Rows, rules: Rules) -> NDArray[np.bool_]:
    """A team has the place of its best player. Nobody loses a capped hand, or one that all end level."""
    places = by_partner(rows.seats[PLACE], rules).min(axis=1)
    last, first = places.max(axis=1, keepdims=True), places.min(axis=1, keepdims=True)
    has_ended = rows.hands[OUTCOME] != CAPPED
    losers: NDArray[np.bool_] = (places == last) & (first < last) & has_ended[:, None]
    return losers


def _wins(rules: Rules, seats: NDArray[Any]) -> NDArray[Any]:
    """Of hands; or of matches, where that is the aim."""
    wins: NDArray[Any] = seats[rules.seat_columns.index(MATCH_WIN) if rules.aim == "match" else WIN]
    return wins


def payoffs_of(rows: Rows, rules: Rules) -> Floats:
    """By hand and side: the wins, points or losses, in parts of WHOLE_POINT, so that sums are exact in any order."""
    if rules.aim == "not losing":
        return np.where(_losers(rows, rules), float(WHOLE_POINT), 0.0)
    if rules.aim == "points":
        return by_side(hand_scores(rows.seats, rules), rules).astype(np.float64)
    return by_side(_wins(rules, rows.seats), rules).astype(np.float64) * (WHOLE_POINT // WHOLE_WIN)


def rewards_of(rules: Rules, seats: NDArray[Any]) -> Floats:
    """What an environment pays. By hand and seat, from rows by column, hand and seat."""
    if rules.aim == "points":
        points = by_side(hand_scores(seats, rules), rules) / WHOLE_POINT
        return np.tile(points * rules.payoff.sign, rules.team_size)
    shares: Floats = 1.0 * (seats[WIN] > 0) if rules.aim == "not losing" else _wins(rules, seats) / WHOLE_WIN
    return shares


def rewards_in_training(rules: Rules, seats: NDArray[Any]) -> Floats:
    """The same. But a match is won too rarely to learn from, so each hand pays what it has done for the chance."""
    if rules.aim != "match":
        return rewards_of(rules, seats)
    gains: Floats = seats[rules.seat_columns.index(MATCH_CHANCE)] / WHOLE_WIN
    return gains


def merits_of(rows: Rows, rules: Rules) -> Floats:
    """By hand and side: what a hand is worth, where more is better. For a match, it is what it did for the chance."""
    if rules.aim == "match":
        return by_side(rewards_in_training(rules, rows.seats), rules)
    return payoffs_of(rows, rules) * (rules.payoff.sign / WHOLE_POINT)
