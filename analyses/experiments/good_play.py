"""Good play, for `compare` and `cards`: three players that are learnt apart, and how much their decisions matter."""

import functools
from dataclasses import replace

import numpy as np

from simcards.analyses.experiments.budget import FEWEST_DEALS, other_seed
from simcards.analyses.experiments.lab import Lab
from simcards.analyses.experiments.learning import LEARNT, entrant_for, trained
from simcards.analyses.experiments.span import usual_span
from simcards.analyses.stats.estimates import Estimate, Floats, ratio
from simcards.sim.engine.columns import TURNS
from simcards.sim.running import batch
from simcards.sim.running.batch import GROUPS, Numbers, split
from simcards.sim.running.lineup import Lineup
from simcards.strategies.composed.decision_gaps import MOST_HANDS, USUAL_ROLLOUTS, DecisionGaps, examined, per_reward
from simcards.strategies.learning.settings import USUAL_WORK, TrainingSettings
from simcards.strategies.player import Entrant

TRAININGS = (1, 2, 3)
_SUMMARY = "Learnt these rules by playing against itself. There are three of it, which were trained apart."
_MOST_EXAMINED = 1200  # turns
_WORK_OF_EXAMINING = 12e6  # in hands of `random` at Eights
_HANDS_FOR_THE_LENGTH = 100
_LONGEST = 10  # times the median: where an examined hand is stopped


def learnt_tables(lab: Lab, lineup: Lineup, effort: float) -> dict[int, Lineup]:
    """By training. With an `effort` of 1, the three together take as long as `learn` does."""
    tables = {}
    work_each = effort * USUAL_WORK / len(TRAININGS)
    for training in TRAININGS:
        settings = TrainingSettings(lineup.rules, other_seed(lineup.seed, training), None, None, work_each)
        player = entrant_for(trained(lab, settings)[-1].player, lineup, LEARNT, _SUMMARY)
        tables[training] = lineup.all_playing(player)
    return tables


def _count_large_gaps(one_in: int, span: float, lineup: Lineup, numbers: range, stop: Numbers) -> Floats:
    """By group: the turns with a large gap, those that were examined, and the hands."""
    player, rules = lineup.players[0], lineup.rules
    assert isinstance(player, Entrant)
    gaps = DecisionGaps(one_in, numbers.start, per_reward(rules, span))
    rows = batch.play(lineup.all_playing(examined(player, gaps)), numbers, stop)
    turns_examined = (rows.numbers + rows.hands[TURNS]) // one_in - rows.numbers // one_in
    by_hand = (np.array(gaps.large_turns)[: len(numbers)], turns_examined, np.ones(len(numbers)))
    return np.array([np.bincount(rows.numbers % GROUPS, values, GROUPS) for values in by_hand])


def decisive_turns(lab: Lab, tables: list[Lineup], effort: float) -> Estimate:
    """The share of turns whose best and worst option differ by much. About one turn of each hand is examined."""
    first = tables[0]
    length = max(1, int(np.median(batch.play(first, range(_HANDS_FOR_THE_LENGTH)).hands[TURNS])))
    rules = first.rules.changed({"play.max_turns": min(first.rules.count("play.max_turns"), _LONGEST * length)})
    cost = USUAL_ROLLOUTS * first.cost * first.game.pace / 2
    hands = max(FEWEST_DEALS, round(min(_MOST_EXAMINED, _WORK_OF_EXAMINING / cost) * effort))
    lab.runner.progress.expect(hands)
    player = first.players[0]
    assert isinstance(player, Entrant)
    examining = first.all_playing(examined(player, DecisionGaps()))
    batch.play(examining, range(0))  # compiles where Ctrl-C can reach
    pieces = split(range(hands), min(MOST_HANDS, 1 + hands // 24))
    orders = [(replace(tables[place % len(tables)], rules=rules), piece) for place, piece in enumerate(pieces)]
    examine = functools.partial(_count_large_gaps, length, usual_span(lab, first))
    large, turns_examined, counts = sum(lab.runner.map(examine, orders), np.zeros((3, GROUPS)))
    return ratio(large, turns_examined, counts, share=True)
