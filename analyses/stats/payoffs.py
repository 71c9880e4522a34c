"""From the totals of one lineup to what each side and each seat gets from a hand."""

import math
from dataclasses import replace

import numpy as np

from simcards.analyses.stats.estimates import Estimate, Floats, mean, per_hand, ratio
from simcards.sim.engine.columns import WHOLE_POINT, WHOLE_WIN, WIN
from simcards.sim.engine.game import Rules
from simcards.sim.engine.payoff import Payoff
from simcards.sim.running.scores import by_side, hand_scores
from simcards.sim.running.totals import Totals


def splitting_partners(rules: Rules) -> int:
    """Among how many seats a table of estimates splits a side's payoff. Without rivals, it holds the whole."""
    return rules.team_size if rules.has_rivals else 1


def _mean_payoff(rules: Rules, sums: Floats, totals: Totals) -> Estimate:
    if rules.aim != "match":
        return per_hand(sums / WHOLE_POINT, totals, not rules.payoff.is_points)
    assert totals.payoffs is not None
    finished = np.rint(totals.payoffs.sum(axis=1) / WHOLE_POINT)
    return ratio(sums / WHOLE_POINT, finished, finished, share=True)


def _fewest_who_share_a_win(rules: Rules, totals: Totals) -> int:
    """Where all but one loser share it, nobody can win a whole hand."""
    if not rules.game.shares_the_win(rules) or totals.payoffs is None:
        return 1
    has_single_losers = (totals.payoffs.sum(axis=1) <= WHOLE_POINT * totals.counts).all()
    return rules.sides - 1 if has_single_losers else 1


def side_wins(rules: Rules, totals: Totals) -> list[Estimate]:
    sums = by_side(totals.seats[:, WIN], rules) / WHOLE_WIN
    sharing = _fewest_who_share_a_win(rules, totals)
    return [per_hand(of_side * sharing, totals, share=True).split_among(sharing) for of_side in sums.T]


def side_payoffs(rules: Rules, totals: Totals) -> list[Estimate]:
    """For each team or single player: the wins, points or losses of a hand, or the share of matches won."""
    if rules.payoff.is_wins:
        return side_wins(rules, totals)
    assert totals.payoffs is not None
    return [_mean_payoff(rules, of_side, totals) for of_side in totals.payoffs.T]


def side_points(rules: Rules, totals: Totals) -> list[Estimate]:
    """Where they are the aim, or the seats have scores of their own."""
    if rules.payoff.is_points:
        return side_payoffs(rules, totals)
    parts = by_side(hand_scores(totals.seats.swapaxes(0, 1), rules), rules)
    return [per_hand(of_side / WHOLE_POINT, totals) for of_side in parts.T]


def spreads(rules: Rules, totals: Totals) -> list[Estimate]:
    """For each side, the standard deviation of a hand's points. Its noise is by the delta method."""
    assert totals.squares is not None
    hands, found = int(totals.counts.sum()), []
    for points, sums in zip(side_points(rules, totals), totals.squares.T, strict=True):
        squares = per_hand(sums, totals)
        spread = math.sqrt(max(0.0, squares.value - points.value**2) * hands / max(1, hands - 1))
        noise = (squares.noise - 2 * points.value * points.noise) * (0.5 / spread if spread else 0.0)
        found.append(Estimate(spread, noise, points.groups, level=spread, least=0.0))
    return found


def by_seat(rules: Rules, totals: Totals) -> dict[str, list[Estimate]]:
    """Each seat's part of its side's wins, and of its payoff."""
    by_metric = {"win": side_wins(rules, totals)}
    if not rules.payoff.is_wins:
        by_metric[rules.payoff.metric] = side_payoffs(rules, totals)
    partners, seats = splitting_partners(rules), rules.team_size
    return {name: [side.split_among(partners) for side in sides] * seats for name, sides in by_metric.items()}


def span_of(rules: Rules, totals: Totals) -> float:
    """How far a good hand lies from a bad one: a whole win, or twice the standard deviation of a side's points."""
    if not rules.payoff.is_points:
        return 1.0
    return max(1.0, 2 * float(np.mean([spread.value for spread in spreads(rules, totals)])))


def gain(payoff: Payoff, figure: Estimate, other: Estimate) -> Estimate:
    """By how much the first of two payoffs is the better."""
    return figure - other if payoff.sign > 0 else other - figure


def first_seat_edge(rules: Rules, totals: Totals) -> Estimate | None:
    sides, seat = side_payoffs(rules, totals), rules.game.first_seat(rules)
    if seat is not None:
        first = sides[seat % rules.sides]
    elif totals.of_openers is not None:
        first = _mean_payoff(rules, totals.of_openers, totals)
    else:
        return None
    if rules.payoff.counts_wins:
        return first - 1 / rules.sides
    edge = gain(rules.payoff, first, mean(sides))
    most = 1 - 1 / rules.sides  # the average holds the first side too
    return edge if rules.payoff.is_points else replace(edge, least=-most, most=most)
