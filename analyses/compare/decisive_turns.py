"""How often a choice matters, when everybody plays on as `learnt` does."""

import functools

import numpy as np

from simcards.analyses.experiments.budget import FEWEST_DEALS
from simcards.analyses.experiments.lab import Lab
from simcards.analyses.experiments.span import usual_span
from simcards.analyses.stats.estimates import Estimate, Floats, ratio
from simcards.sim.engine.columns import HAND_NUMBER, SITTING, TURNS
from simcards.sim.running import batch
from simcards.sim.running.batch import GROUPS, Numbers, split
from simcards.sim.running.lineup import Lineup
from simcards.strategies.composed.decision_gaps import MOST_HANDS, USUAL_ROLLOUTS, DecisionGaps, examined, per_reward
from simcards.strategies.player import Entrant

_MOST_EXAMINED = 1200  # turns
_WORK_OF_EXAMINING = 12e6  # in hands of `random` at Eights
_HANDS_FOR_THE_LENGTH = 100
_LONGEST = 10  # times the median: where an examined hand is stopped


def _count_large_gaps(one_in: int, span: float, lineup: Lineup, numbers: range, stop: Numbers) -> Floats:
    """By group: the turns with a large gap, those that were examined, and the hands or matches."""
    player, rules = lineup.players[0], lineup.rules
    assert isinstance(player, Entrant)
    gaps = DecisionGaps(one_in, numbers.start, per_reward(rules, span))
    rows = batch.play(lineup.all_playing(examined(player, gaps)), numbers, stop)
    turns_examined = (rows.numbers + rows.hands[TURNS]) // one_in - rows.numbers // one_in
    begins_a_trial = rows.hands[HAND_NUMBER] == 0 if rows.in_matches else np.ones(len(numbers))
    by_hand = (np.array(gaps.large_turns)[: len(numbers)], turns_examined, begins_a_trial)
    return np.array([np.bincount(rows.groups, values, GROUPS) for values in by_hand])


def _pieces(table: Lineup, hands: int) -> list[range]:
    """Where hands follow each other, each piece begins a sitting, so that no other hands need be played before it."""
    pieces = list(split(range(hands), min(MOST_HANDS, 1 + hands // 24)))
    if not table.rules.in_matches:
        return pieces
    return [range(sitting * SITTING, sitting * SITTING + len(piece)) for sitting, piece in enumerate(pieces)]


def decisive_turns(lab: Lab, table: Lineup, most_hands: int) -> Estimate:
    """The share of turns whose best and worst option differ by much. About one turn of each hand is examined."""
    length = max(1, int(np.median(batch.play(table, range(_HANDS_FOR_THE_LENGTH)).hands[TURNS])))
    rules = table.rules.changed({"play.max_turns": min(table.rules.count("play.max_turns"), _LONGEST * length)})
    cost = USUAL_ROLLOUTS * table.cost * table.game.pace / 2
    hands = max(FEWEST_DEALS, round(min(most_hands, _MOST_EXAMINED, _WORK_OF_EXAMINING / cost)))
    lab.runner.progress.expect(hands)
    player = table.players[0]
    assert isinstance(player, Entrant)
    examining = table.all_playing(examined(player, DecisionGaps()))
    batch.play(examining, range(0))  # compiles where Ctrl-C can reach
    orders = [(table.under(rules), piece) for piece in _pieces(table, hands)]
    examine = functools.partial(_count_large_gaps, length, usual_span(lab, table))
    large, turns_examined, counts = sum(lab.runner.map(examine, orders), np.zeros((3, GROUPS)))
    return ratio(large, turns_examined, counts, share=True)
