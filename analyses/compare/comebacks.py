"""Do comebacks happen? How often whoever leads part of the way through a hand goes on to win it."""

import numpy as np

from simcards.analyses.stats.estimates import Floats, ratio
from simcards.analyses.stats.tables import Line, Lines
from simcards.sim.engine.columns import WHOLE_WIN
from simcards.sim.running import comebacks
from simcards.sim.running.batch import BATCH, GROUPS, Numbers, split
from simcards.sim.running.lineup import Lineup
from simcards.sim.running.runner import Runner


def course_sums(lineup: Lineup, numbers: range, stop: Numbers) -> Floats:
    """By line and group."""
    groups = np.arange(numbers.start, numbers.stop) % GROUPS
    return np.array([np.bincount(groups, line, GROUPS) for line in comebacks.follow(lineup, numbers, stop)])


def course_lines(runner: Runner, lineup: Lineup, hands: int) -> Lines:
    pieces = split(range(hands), max(1, int(BATCH / 4 / lineup.cost)))
    sums = np.sum(list(runner.map(course_sums, ((lineup, piece) for piece in pieces))), axis=0)
    ended = sums[comebacks.ENDED]
    if not ended.any():
        return {}
    lines = []
    for place, quarter in enumerate(comebacks.QUARTERS):
        led = sums[comebacks.HAS_LEADER + place]
        stage = {"stage": quarter / 4}
        if led.any():
            wins = sums[comebacks.LEADER_WINS + place] * lineup.rules.team_size / WHOLE_WIN
            lines.append(Line(stage, "leader_wins", ratio(wins, led, led, share=True)))
        lines.append(Line(stage, "has_leader", ratio(led, ended, ended, share=True)))
    lines.append(Line({"stage": 1.0}, "largest_hand", ratio(sums[comebacks.LARGEST], ended, ended)))
    return {"course": lines}
