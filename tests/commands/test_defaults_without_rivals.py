"""What the checks of the commands make of a game that is played alone, or whose hands follow each other."""

import pytest
from helpers import ROOT

import simcards
from simcards import SimcardsError
from simcards.analyses.stats.estimates import ENOUGH_GROUPS
from simcards.commands import job, specs
from simcards.commands.checks import questions
from simcards.sim.engine.columns import SITTING

WHEEL = f"{ROOT}/tests/analyses/match/casino.py:Wheel"


@pytest.mark.parametrize(("check", "spec"), [(questions.run, specs.RunSpec), (questions.cards, specs.CardsSpec)])
def test_even_a_slow_game_gets_enough_sittings_for_a_finding(monkeypatch, check, spec):
    monkeypatch.setattr(job.Lineup, "cost", 10**6)
    assert check(spec(WHEEL)).budget.hands < SITTING
    monkeypatch.setattr(job.Rules, "in_matches", True)
    assert check(spec(WHEEL)).budget.hands >= ENOUGH_GROUPS * SITTING
    assert check(spec(WHEEL, hands=50)).budget.hands == 50


def test_a_duel_with_another_second_strategy_is_another_analysis_though_only_the_first_is_seated():
    result = simcards.duel(WHEEL, "timid", "bold", hands=600, out="r")
    assert result._page().players["bold"] == "Bets three chips."
    with pytest.raises(SimcardsError, match="another analysis"):
        simcards.duel(WHEEL, "timid", "random", hands=600, out="r")


def test_a_sweep_refuses_a_strategy_that_would_have_no_seat():
    with pytest.raises(SimcardsError, match="no seat for bold"):
        simcards.sweep(WHEEL, {"play.max_turns": [5, 9]}, strategies="timid,bold")
