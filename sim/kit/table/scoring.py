"""Scores, the totals of a match, and who wins that.

Both are counted in *units*: points, or in a game with fractions, parts of WHOLE_POINT. So they add up exactly.
"""

import math

from simcards.sim.engine.columns import WHOLE_WIN
from simcards.sim.kit.table.state import SCORE, KitState
from simcards.sim.native.bits import each, has, only_if, size_of
from simcards.sim.native.jit import kernel, outlined

_USUAL_HANDS = 8  # in a match, until its own hands tell better
_SPREAD = 0.8  # of a lead's change in one hand, as a logistic scale in the leader's usual score


@kernel
def score_of(state: KitState, seat: int) -> int:
    return state.position.numbers[SCORE + seat] * state.rules.units_a_point + state.position.score_parts[seat]


@kernel
def team_score(state: KitState, seat: int) -> int:
    """Higher is better, whichever is in the game."""
    score = 0
    for member in each(state.rules.team[seat]):
        score += score_of(state, member)
    return score * state.rules.sign


@kernel
def total_after(state: KitState, seat: int) -> int:
    """With this hand. In a game without a score, a win counts 1."""
    gained = score_of(state, seat) if state.rules.has_score else int(has(state.position.winners, seat))
    return state.position.totals[seat] + gained


@kernel
def _team_total(state: KitState, seat: int) -> int:
    """Partners' scores add up, but a win that they share counts once."""
    if not state.rules.has_score:
        return total_after(state, seat)
    total = 0
    for member in each(state.rules.team[seat]):
        total += total_after(state, member)
    return total


@kernel
def _highest_total(state: KitState, sign: int) -> int:
    """Of the totals times that sign."""
    highest = sign * _team_total(state, 0)
    for seat in each(state.rules.everyone):
        highest = max(highest, sign * _team_total(state, seat))
    return highest


@kernel
def ends_the_match(state: KitState) -> bool:
    return state.position.target > 0 and _highest_total(state, 1) >= state.position.target


@kernel
def _sign_of_totals(state: KitState) -> int:
    return state.rules.sign if state.rules.has_score else 1


@kernel
def _standing_in_match(state: KitState, seat: int) -> int:
    """Higher is better."""
    return _team_total(state, seat) * _sign_of_totals(state)


@outlined
def match_win(state: KitState, seat: int) -> int:
    """In parts of WHOLE_WIN, which partners split. It is 0 unless this hand ends the match."""
    if not ends_the_match(state):
        return 0
    best, leaders = _highest_total(state, _sign_of_totals(state)), 0
    for other in each(state.rules.everyone):
        leaders |= only_if(_standing_in_match(state, other) == best, other)
    return has(leaders, seat) * (WHOLE_WIN // size_of(leaders))


@outlined
def match_chance(state: KitState, seat: int) -> int:
    """A guess at `match_win` after this hand. A lead counts for more, the fewer hands are left in which to lose it."""
    if ends_the_match(state):
        return match_win(state, seat)
    target, highest = max(state.position.target, state.rules.units_a_point), _highest_total(state, 1)
    usual_score = (max(0, highest) + target / _USUAL_HANDS) / (state.position.hand_number + 2)
    hands_left = max(1.0, (target - highest) / usual_score)
    scale, best = _SPREAD * usual_score * math.sqrt(hands_left), _highest_total(state, _sign_of_totals(state))
    all_weights = 0.0
    for other in each(state.rules.everyone):
        all_weights += math.exp((_standing_in_match(state, other) - best) / scale)
    return int(WHOLE_WIN * math.exp((_standing_in_match(state, seat) - best) / scale) / all_weights)
