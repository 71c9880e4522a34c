"""The strategy `learnt`: its training, its cache and its file, and the analyses that it plays."""

import pickle
import shutil
from pathlib import Path

import numpy as np
import pytest
from helpers import ROOT, lineup_of, row

import simcards
from simcards import SimcardsError, SimcardsWarning
from simcards.analyses.stats.estimates import ratio
from simcards.analyses.stats.tables import Line, as_tables
from simcards.sim.native import cache
from simcards.sim.running.batch import GROUPS, play
from simcards.strategies.learning import adapting, on_demand

GAMES = f"{ROOT}/tests/inputs/upside_down.py"
UPSIDE_DOWN = f"{GAMES}:UpsideDown"
# The mean of the highest of five cards from 52, where an ace counts 14.
BEST_OF_FIVE = 14 - sum(
    np.prod([(4 * lower - drawn) / (52 - drawn) for drawn in range(5)]).clip(0) for lower in range(2, 13)
)


def forbid_training(monkeypatch):
    on_demand._kept_trainer.cache_clear()
    monkeypatch.setattr(adapting, "_side_by_side", lambda *arguments: pytest.fail("it was trained"))


@pytest.mark.parametrize("variant", ["kuhn-poker", "uno"])
def test_it_is_trained_once_whatever_the_seed(monkeypatch, variant):
    first = lineup_of(variant, "learnt").identity["strategies"]
    assert first != lineup_of(variant, "learnt(training=2)").identity["strategies"]
    forbid_training(monkeypatch)
    assert lineup_of(variant, "learnt", seed=7).identity["strategies"] == first


@pytest.mark.parametrize("need", ["cost", "identity"])
def test_whatever_needs_it_first_can_wait_for_its_training(monkeypatch, need):
    """The training's threads ask their own lineups for the same."""
    monkeypatch.setattr(cache, "load", lambda key, load=cache.load: None if key.startswith("learnt") else load(key))
    on_demand._kept_trainer.cache_clear()
    assert getattr(lineup_of("kuhn-poker", "learnt"), need)


@pytest.mark.parametrize("strategy", ["learnt", "search(policy=learnt,rollouts=4)"])
def test_its_hands_are_played_again_from_the_folder_alone(monkeypatch, strategy):
    hands = simcards.simulate("leduc-poker", hands=30, strategies=strategy, out="r").hands
    shutil.move("r", "elsewhere")
    forbid_training(monkeypatch)
    monkeypatch.setattr(cache, "load", lambda key, load=cache.load: None if key.startswith("learnt") else load(key))
    assert simcards.events("elsewhere").hand.nunique() == 30 and len(simcards.replay("elsewhere", 3))
    from_the_file = strategy.replace("learnt", "elsewhere/learnt.toml")
    assert simcards.simulate("leduc-poker", hands=30, strategies=from_the_file).hands.equals(hands)


def test_a_worker_gets_it_trained(monkeypatch):
    lineup = lineup_of("leduc-poker", "learnt")
    packed = pickle.dumps(lineup)
    forbid_training(monkeypatch)
    assert not len(play(pickle.loads(packed), range(50)).differing_from(play(lineup, range(50))))


@pytest.mark.trains(0.1)
def test_compare_seats_it_beside_random_and_it_adapts_to_a_rule_that_turns_the_game_over():
    result = simcards.compare(UPSIDE_DOWN, hands=20_000)
    assert set(result.seats.strategy) == {"learnt"} and set(result.strategies.strategy) == {"learnt", "random"}
    assert row(result.metrics, metric="points").estimate == pytest.approx(BEST_OF_FIVE, abs=0.15)
    assert row(result.at_random, metric="points").estimate == pytest.approx(8, abs=0.1)
    assert row(result.impact, keys="play.low_is_high=false", metric="points").estimate == pytest.approx(0, abs=0.3)
    assert not result.impact[result.impact["keys"].str.startswith("play.idle")].exercised.any()
    assert result.hands.equals(simcards.simulate(UPSIDE_DOWN, hands=20_000, strategies="learnt").hands)
    assert set(simcards.simulate(UPSIDE_DOWN, hands=5).seats.strategy) == {"random"}


@pytest.mark.trains(0.1)
def test_it_adapts_at_each_point_of_a_sweep():
    over = {"play.low_is_high": [False, True], "play.idle": [False, True]}
    points = simcards.sweep(UPSIDE_DOWN, over=over, hands=4000).sweep.query("metric == 'points'").estimate
    assert list(points) == pytest.approx([BEST_OF_FIVE] * 4, abs=0.3)


@pytest.mark.trains(0.03)
def test_it_sees_what_an_option_does_at_once():
    assert simcards.simulate(f"{GAMES}:Lock", hands=2000, strategies="learnt").seats.points.mean() > 0.99


@pytest.mark.trains(0.1)
def test_it_does_not_mix_where_that_cannot_pay():
    seats = simcards.simulate(f"{GAMES}:TwentyOne", hands=20_000, strategies="learnt").seats
    assert seats.points[seats.seat == 1].sum() <= 5  # of about 5,000 times at 19 or 20


@pytest.mark.trains(0.2)
def test_it_bluffs_where_that_pays(monkeypatch):
    """No player that never mixes its moves can be exploited by less than a sixth of a chip."""
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    from exploitability import exploitability

    assert exploitability("kuhn-poker", None) == pytest.approx(11 / 24)
    networks = lineup_of("kuhn-poker", "learnt").players[0].learnt.networks
    assert max(exploitability("kuhn-poker", network) for network in networks) < 0.06


@pytest.mark.trains(0.2)
def test_search_does_not_spoil_its_bluffs():
    searching, plain = (lineup_of("kuhn-poker", one) for one in ("search(policy=learnt)", "learnt"))
    points = [play(lineup.one_among(lineup.players[0], plain.players[0]), range(300)) for lineup in (searching, plain)]
    assert not len(points[0].differing_from(points[1]))


def test_a_difference_that_only_one_training_shows_is_no_finding():
    chance, deals = np.random.default_rng(0), np.full(GROUPS, 100)

    def is_finding(even, odd, has_trainings):
        sums = chance.normal(100 * np.tile([even, odd], GROUPS // 2), 10)
        lines = {"table": [Line({}, "gain", ratio(sums, deals, deals) - 0.0)]}
        return as_tables(lines, has_trainings)["table"].finding.item()

    assert is_finding(0.2, 0.0, False) and is_finding(0.1, 0.06, True)
    assert not is_finding(0.2, -0.01, True) and not is_finding(0.3, -0.1, True)


def test_a_game_in_python_is_played_at_random_and_its_page_says_so_first():
    slow = Path(GAMES).read_text().replace("self.deal(self.hand, 5)", "self.deal(self.hand, int(eval('5')))")
    Path("slow.py").write_text(slow)
    line = 1 + slow[: slow.index("eval")].count("\n")
    with pytest.warns(SimcardsWarning, match="cannot be compiled"):
        result = simcards.compare("slow.py:UpsideDown", hands=40)
        with pytest.raises(SimcardsError, match=f"(?s)too slow to train.*slow.py, line {line}"):
            simcards.simulate("slow.py:UpsideDown", hands=1, strategies="learnt")
    assert "random" in result.findings[0] and f"slow.py, line {line}" in result.findings[0]
    assert set(result.seats.strategy) == {"random"}


@pytest.mark.slow
def test_learn_seats_it_in_a_written_game_too():
    result = simcards.compare("thirty-two", players=2, hands=3000, learn=True)
    usual = simcards.compare("thirty-two", players=2, hands=3000)
    assert set(result.seats.strategy) == {"learnt"} and "at_random" not in usual.tables
    at_random = row(result.at_random, metric="turns")
    assert at_random.low - 1 < row(usual.metrics, metric="turns").estimate < at_random.high + 1
    assert 0 < row(result.decisions, metric="decisive").estimate < 1
