"""The lab saves hands and time, and that must change no reading."""

import random

import pytest
from helpers import lineup_of
from random_rules import BASES, random_lineup, short_name

from simcards.analyses.experiments.lab import Lab
from simcards.analyses.experiments.probes import AllMetrics, Trial
from simcards.sim.running.runner import Runner


@pytest.fixture
def lab():
    with Runner() as runner:
        yield Lab(runner)


def alone(probe):
    with Runner() as runner:
        return Lab(runner).read(probe)


def figures(estimates):
    return [(estimate.value, estimate.interval()) for estimate in estimates]


def test_trials_at_one_table_share_their_first_hands(lab):
    trials = {hands: Trial(lineup_of("ulis"), hands) for hands in (3000, 500, 1200)}
    together = lab.read_all(trials)
    assert lab.runner.progress.done == 3000
    for hands, trial in trials.items():
        assert figures(together[hands].metrics.values()) == figures(alone(trial).metrics.values())


@pytest.mark.parametrize("base", [*BASES, "rummy"], ids=short_name)
def test_a_trial_for_wins_alone_finds_the_same_wins_and_stalls(base):
    for seed in range(8):
        lineup = random_lineup(base, random.Random(seed))
        hands = 3 if lineup.cost > 20 else 300
        light, full = alone(Trial(lineup.for_its_winners(), hands)), alone(Trial(lineup, hands))
        assert not light.metrics and light.capped == full.capped
        assert [one.value for one in light.seats["win"]] == [one.value for one in full.seats["win"]]
        assert figures([light.stalled]) == figures([full.stalled])


def test_trials_for_wins_alone_go_on_from_each_other_and_keep_their_groups(lab):
    lineup = lineup_of("ulis", "counter")
    lab.read(Trial(lineup.for_its_winners(), 700))
    light, full = lab.read(Trial(lineup.for_its_winners(), 30_000)), alone(Trial(lineup, 30_000))
    assert lab.runner.progress.done == 30_000 and figures(light.seats["win"]) == figures(full.seats["win"])


@pytest.mark.parametrize("order", [("light", "full"), ("full", "light")])
@pytest.mark.parametrize("at_once", [True, False])
def test_a_trial_for_wins_alone_hides_no_metric_from_another(lab, order, at_once):
    lineup = lineup_of("ulis")
    trials = {name: Trial(lineup.for_its_winners() if name == "light" else lineup, 1000) for name in order}
    readings = lab.read_all(trials) if at_once else {name: lab.read(trial) for name, trial in trials.items()}
    assert figures(readings["full"].metrics.values()) == figures(alone(trials["full"]).metrics.values())


def test_fewer_hands_for_skill_leave_the_other_metrics_their_own():
    lineup = lineup_of("ulis")
    mixed = alone(AllMetrics(lineup, 2000, hands_for_skill=400)).metrics
    assert mixed["skill"].value == alone(AllMetrics(lineup, 400)).metrics["skill"].value
    assert mixed["turns"].value == alone(AllMetrics(lineup, 2000)).metrics["turns"].value
