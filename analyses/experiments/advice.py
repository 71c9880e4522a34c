"""What to copy from a winner: each of its habits is switched off, on fresh deals, to see what that costs."""

from dataclasses import replace

import pandas as pd

from simcards.analyses.experiments.budget import fewest_hands, other_seed
from simcards.analyses.experiments.lab import Lab
from simcards.analyses.experiments.learning import affordable
from simcards.analyses.experiments.probes import Contest, Takings
from simcards.analyses.stats.tables import Line, as_tables
from simcards.sim.running.lineup import Lineup, Player
from simcards.sim.support.errors import SimcardsError
from simcards.strategies.habits import Habit, habits_of, switchable
from simcards.strategies.player import Entrant

_MOST_HANDS = 40_000  # for each habit. They show a gain of about 1 win in 100
_FEWEST_HANDS = 400  # fewer would show next to nothing
_WORK_OF_A_HABIT = 200_000  # in hands of `random` at Eights
_ADVISING = 21  # as a use of a seed


def _if_it_plays(lab: Lab, contest: Contest) -> Takings | None:
    """A user's strategy may fail at a setting that he never asked for, such as 0 for a divisor."""
    try:
        return lab.read(contest)
    except SimcardsError:
        return None


def habit_lines(lab: Lab, base: Lineup, winner: Player, field: Player, most_hands: int) -> list[Line]:
    """What the winner gains by each habit, alone among the field."""
    assert isinstance(winner, Entrant) and isinstance(field, Entrant)
    player, fresh = switchable(winner), replace(base, seed=other_seed(base.seed, _ADVISING))
    habits = habits_of(player, field)
    if not habits:
        return []
    fewest = fewest_hands(base.rules)
    hands = affordable(fresh.one_among(player, field), min(most_hands, max(_MOST_HANDS, fewest)), _WORK_OF_A_HABIT)
    if hands < max(_FEWEST_HANDS, fewest):
        return []
    with_all = lab.read(Contest.of(player, field, fresh, hands))

    def line(habit: Habit, without: Takings) -> Line:
        whose = {"variant": base.rules.name, "strategy": winner.label, "field": field.label}
        what = {"habit": habit.words, "parameters": ",".join(habit.parameters), "without": habit.without.label}
        return Line(whose | what, "gain", with_all.gain_on(without))

    played = ((habit, _if_it_plays(lab, Contest.of(habit.without, field, fresh, hands))) for habit in habits)
    return [line(habit, without) for habit, without in played if without]


def habit_table(lines: list[Line]) -> pd.DataFrame | None:
    """The largest gain first. The habits have a correction of their own, since the verdict does not rest on them."""
    return as_tables({"habits": sorted(lines, key=lambda line: -line.estimate.value)}).get("habits")
