import pickle
import shlex
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import row

import simcards

FIGURES = ["estimate", "low", "high"]
FILE = '''
import simcards

@simcards.metric
def length(hands):
    """Turns, counted <again>."""
    return hands.turns
'''


@simcards.metric
def length(hands, seats):
    return hands.turns


@simcards.metric
def drawn(hands, events):
    """Cards drawn."""
    return (events.event == "draw").groupby(events.hand).sum()


def assert_same_as_turns(table):
    own, built_in = (table[table.metric == name][FIGURES].reset_index(drop=True) for name in ("length", "turns"))
    assert len(own)
    pd.testing.assert_frame_equal(own, built_in)


def test_turns_as_an_own_metric_in_compare():
    result = simcards.compare("standard", hands=4000, metrics=[length])
    for table in (result.metrics, result.variants, result.impact):
        assert_same_as_turns(table)
    assert "impact_length" in result.charts


@pytest.mark.slow
def test_turns_as_an_own_metric_in_impact_and_sweep():
    impact = simcards.impact("mau-mau", hands=1000, metrics=length)
    sweep = simcards.sweep("standard", {"players": [3, 4]}, hands=1000, metrics=length)
    for table in (impact.impact, impact.interactions, sweep.sweep, sweep.changes):
        assert_same_as_turns(table)


def test_design_can_wish_for_it():
    result = simcards.design("standard", want="drawn<=15", hands=500, trials=12, metrics=drawn)
    found = result.design.query("metric == 'drawn' and meets")
    assert len(found) and (found.estimate <= 15).all()


def test_events_reach_a_metric_in_pieces_that_fit_its_hands():
    sweep = simcards.sweep("standard", {"players": [3]}, hands=12_000, metrics=drawn).sweep
    expected = simcards.simulate("standard", 3, hands=12_000).hands.draws.mean()
    assert row(sweep, metric="drawn").estimate == pytest.approx(expected)


def test_a_series_is_read_by_its_hands_and_not_by_its_order():
    @simcards.metric
    def length(hands):
        return hands.turns.sort_values()

    assert_same_as_turns(simcards.sweep("standard", {"players": [3, 4]}, hands=1000, metrics=length).changes)


def too_short(hands):
    return hands.turns[1:]


def has_a_gap(hands):
    return np.where(hands.hand == 7, np.nan, 1)


def raises(hands):
    return hands.no_such_column


def words(hands):
    return hands.outcome


def turns(hands):
    return hands.turns


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (too_short, "'too_short'.*wrong length, 99 values for 100 hands"),
        (has_a_gap, "'has_a_gap'.*NaN for hand 7"),
        (raises, r"'raises'.*AttributeError in .*test_own_metrics.py, line \d+"),
        (words, "'words'.*other than numbers"),
        (turns, "already a metric called 'turns'"),
    ],
)
def test_a_fault_is_named(function, message):
    with pytest.raises(simcards.SimcardsError, match=message):
        simcards.sweep("standard", {"players": [3]}, hands=100, metrics=[simcards.metric(function)])


def test_a_function_without_the_decorator_is_refused():
    with pytest.raises(simcards.SimcardsError, match=r"Put @simcards\.metric above it"):
        simcards.compare("standard", metrics=[turns])


@pytest.mark.slow
def test_from_a_file_it_is_stored_and_its_command_gives_it_again(cli):
    Path("my.py").write_text(FILE)
    line = ["sweep", "--variant", "standard", "--over", "players=3,4", "--hands", 500]
    assert cli(*line, "--metric", "my.py:length", "--out", "first").code == 0
    first = simcards.load("first")
    assert cli(*shlex.split(first._setup.commands.command_line)[1:], "--out", "second").code == 0
    pd.testing.assert_frame_equal(simcards.load("second").sweep, first.sweep)
    Path("my.py").unlink()
    assert "Turns, counted &lt;again&gt;" in simcards.report("first").read_text(encoding="utf-8")
    assert "no metric at" in cli(*line, "--metric", "my.py:length").err


def test_a_result_with_own_metrics_can_be_pickled():
    @simcards.metric
    def local(hands):
        return hands.plays

    result = simcards.compare("standard", hands=500, metrics=local)
    assert pickle.loads(pickle.dumps(result)).findings == result.findings


def test_an_own_metric_leaves_capped_hands_out_as_turns_does():
    @simcards.metric
    def length(hands):
        return hands.turns

    result = simcards.sweep("uno", {"play.max_turns": [1, 60]}, metrics=length, hands=2000).sweep
    own, turns = (result[result.metric == name].estimate.tolist() for name in ("length", "turns"))
    assert own == pytest.approx(turns, nan_ok=True) and own[1] < 55
