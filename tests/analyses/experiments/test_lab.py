"""The lab saves hands and time, and that must change no reading."""

import pytest
from helpers import lineup_of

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


def test_a_trial_for_wins_alone_finds_the_same_wins():
    lineup = lineup_of("ulis")
    light, full = alone(Trial(lineup, 1000, only_wins=True)), alone(Trial(lineup, 1000))
    assert figures(light.seats["win"]) == figures(full.seats["win"])
    assert light.fingerprint == full.fingerprint


@pytest.mark.parametrize("order", [("light", "full"), ("full", "light")])
@pytest.mark.parametrize("at_once", [True, False])
def test_a_trial_for_wins_alone_hides_no_metric_from_another(lab, order, at_once):
    lineup = lineup_of("ulis")
    trials = {name: Trial(lineup, 1000, only_wins=name == "light") for name in order}
    readings = lab.read_all(trials) if at_once else {name: lab.read(trial) for name, trial in trials.items()}
    assert figures(readings["full"].metrics.values()) == figures(alone(trials["full"]).metrics.values())


def test_fewer_hands_for_skill_leave_the_other_metrics_their_own():
    lineup = lineup_of("ulis")
    mixed = alone(AllMetrics(lineup, 2000, hands_for_skill=400)).metrics
    assert mixed["skill"].value == alone(AllMetrics(lineup, 400)).metrics["skill"].value
    assert mixed["turns"].value == alone(AllMetrics(lineup, 2000)).metrics["turns"].value
