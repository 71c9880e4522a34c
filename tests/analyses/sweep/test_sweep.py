"""`sweep`, against plain runs."""

from helpers import row

import simcards
from simcards.analyses.sweep.grid import read_values


def test_a_sweeps_columns_have_their_keys_types_and_its_points_are_plain_runs():
    over = {"players": "2..3", "lapses.forget": "0,0.5", "play.must_play": [True], "deal.starter": "plain,effect"}
    sweep = simcards.sweep("standard", over, hands=500).sweep
    assert [sweep[key].dtype.kind for key in over] == ["i", "f", "b", "O"] and len(sweep) == 8 * 8
    alone = simcards.simulate("standard", 3, 500, rules={"lapses.forget": 0.5, "deal.starter": "effect"})
    assert (
        row(sweep, players=3, metric="turns", **{"lapses.forget": 0.5, "deal.starter": "effect"}).estimate
        == alone.hands.turns.mean()
    )


def test_sweeping_the_table_size_applies_the_two_player_table():
    sweep = simcards.sweep("go-fish", {"players": [2]}, hands=500).sweep
    assert row(sweep, metric="turns").estimate == simcards.simulate("go-fish", 2, 500).hands.turns.mean()


def test_sweeping_a_parameter_shows_its_wins():
    wins = simcards.sweep("go-fish", {"memory.asks": [0, 30]}, hands=4000).sweep.query("metric == 'win'")
    assert wins.high.iloc[0] < wins.low.iloc[1]


def test_ranges_of_values():
    assert read_values("1,3..5,0..0.3:0.1,[7,8],plain") == [1, 3, 4, 5, 0.0, 0.1, 0.2, 0.3, [7, 8], "plain"]
