"""From the totals of one lineup to what each side and each seat gets from a hand."""

from dataclasses import replace

import numpy as np

from simcards.analyses.stats.estimates import Estimate, Floats, mean, ratio
from simcards.sim.engine.columns import WHOLE_POINT, WHOLE_WIN, WIN
from simcards.sim.engine.game import Rules
from simcards.sim.engine.payoff import Payoff
from simcards.sim.running.scores import by_side
from simcards.sim.running.totals import Totals


def _mean_payoff(sums: Floats, totals: Totals, is_share: bool) -> Estimate:
    return ratio(sums / WHOLE_POINT, totals.counts, totals.counts, is_share)


def _fewest_who_share_a_win(rules: Rules, totals: Totals) -> int:
    """Where all but one loser share it, nobody can win a whole hand."""
    if not rules.game.shares_the_win(rules) or totals.payoffs is None:
        return 1
    has_single_losers = (totals.payoffs.sum(axis=1) <= WHOLE_POINT * totals.counts).all()
    return rules.sides - 1 if has_single_losers else 1


def _side_wins(rules: Rules, totals: Totals) -> list[Estimate]:
    sums = by_side(totals.seats[:, WIN], rules) * (WHOLE_POINT // WHOLE_WIN)
    sharing = _fewest_who_share_a_win(rules, totals)
    return [_mean_payoff(of_side * sharing, totals, is_share=True).split_among(sharing) for of_side in sums.T]


def side_payoffs(rules: Rules, totals: Totals) -> list[Estimate]:
    """For each team or single player: the wins, points or losses of a hand."""
    if rules.payoff.is_wins:
        return _side_wins(rules, totals)
    assert totals.payoffs is not None
    return [_mean_payoff(of_side, totals, not rules.payoff.is_points) for of_side in totals.payoffs.T]


def by_seat(rules: Rules, totals: Totals) -> dict[str, list[Estimate]]:
    """Each seat's part of its side's wins, and of its payoff."""
    by_metric = {"win": _side_wins(rules, totals)}
    if not rules.payoff.is_wins:
        by_metric[rules.payoff.metric] = side_payoffs(rules, totals)
    partners = rules.team_size
    return {name: [side.split_among(partners) for side in sides] * partners for name, sides in by_metric.items()}


def span_of(rules: Rules, totals: Totals) -> float:
    """How far a good hand lies from a bad one: a whole win, or twice the standard deviation of a side's points."""
    if not rules.payoff.is_points:
        return 1.0
    errors = np.nan_to_num([side.error for side in side_payoffs(rules, totals)])
    return max(1.0, 2 * float(np.mean(errors) * np.sqrt(totals.counts.sum())))


def gain(payoff: Payoff, figure: Estimate, other: Estimate) -> Estimate:
    """By how much the first of two payoffs is the better."""
    return figure - other if payoff.sign > 0 else other - figure


def first_seat_edge(rules: Rules, totals: Totals) -> Estimate | None:
    sides, seat = side_payoffs(rules, totals), rules.game.first_seat(rules)
    if seat is not None:
        first = sides[seat % rules.sides]
    elif totals.of_openers is not None:
        first = _mean_payoff(totals.of_openers, totals, not rules.payoff.is_points)
    else:
        return None
    if rules.payoff.is_wins:
        return first - 1 / rules.sides
    edge = gain(rules.payoff, first, mean(sides))
    most = 1 - 1 / rules.sides  # the average holds the first side too
    return edge if rules.payoff.is_points else replace(edge, least=-most, most=most)
