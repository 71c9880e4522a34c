"""A learnt player as a file, and as a strategy like any other."""

import pickle
import re
import shutil
import warnings
from dataclasses import replace
from pathlib import Path

import pytest
from helpers import ROOT, lineup_of, trained_player

import simcards
from simcards import SimcardsError, SimcardsWarning
from simcards.sim.running.batch import play
from simcards.sim.running.lineup import digest
from simcards.sim.running.replay import retell
from simcards.strategies.learning.files import text_of
from simcards.strategies.learning.player import Home

STORED = ROOT / "tests/formats/learnt"


@pytest.fixture(autouse=True)
def players(in_empty_folder):
    shutil.copytree(STORED, ".", dirs_exist_ok=True)


@pytest.mark.parametrize("variant", ["uno", "cheat", "authors", "oh-hell", "leduc-poker"])
def test_a_replay_and_a_pickle_play_as_the_batch_did(variant):
    lineup = lineup_of(variant, f"{variant}.toml")
    Path("again.toml").write_text(text_of(lineup.players[0].strategy))
    assert lineup_of(variant, "again.toml").identity == lineup.identity
    rows = play(lineup, range(2))
    assert retell(pickle.loads(pickle.dumps(lineup)), 1).matches(rows)


def test_a_run_is_replayed_with_its_player_and_no_other():
    simcards.simulate("uno", hands=5, strategies="uno.toml", out="r")
    assert len(simcards.replay("r", 2, strategies="uno.toml")) > 10
    with pytest.raises(SimcardsError, match=r"Give it again: --strategy uno\.toml"):
        simcards.replay("r", 2)
    with pytest.raises(SimcardsError, match="has changed"):
        simcards.replay("r", 2, strategies=simcards.learn("uno", hands=20).strategy)


def test_under_other_rules_it_warns_once_and_at_home_never():
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        simcards.simulate("uno", hands=5, strategies="uno.toml")
    for rules in ({"variant": "uno+stacking"}, {"variant": "uno", "players": 3}):
        with pytest.warns(SimcardsWarning, match="was learnt for uno with 4 players") as caught:
            simcards.simulate(hands=5, strategies="uno.toml", **rules)
        assert len(caught) == 1


@pytest.mark.parametrize(
    "command",
    [
        "exploit uno.toml --variant uno --hands 40",
        "run --strategy uno.toml --variant uno --hands 5 --set play.max_turns=50 --set lapses.forget=0",
        "advise --strategy uno.toml --variant uno --hands 40 --hand 3H --top 5H --others 2,6,4",
    ],
)
def test_a_turn_cap_and_lapses_make_no_other_rules(cli, command):
    done = cli(*command.split())
    assert done.code == 0 and "was learnt for" not in done.err


@pytest.mark.filterwarnings("error::simcards.SimcardsWarning")
def test_a_handicap_that_goes_round_the_table_makes_no_other_rules():
    rules = {"deal.cards": [5, 7, 7, 7], "play.max_turns": 500}
    player = trained_player(lineup_of("uno", rules=rules), 20).as_strategy(lineup_of("uno").game, "learnt", "")
    assert len(simcards.match("uno", rules=rules, strategies=player, rounds=2, hands=40).match)


def test_a_file_whose_hash_holds_its_turn_cap_is_at_home_under_that_cap():
    rules = lineup_of("uno", rules={"play.max_turns": 500}).rules
    assert replace(Home.of(rules), rules=digest(rules.identity)).is_like(rules)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("--variant cheat --strategy uno.toml", "for eights, not for cheat"),
        ("--variant oh-hell --players 3 --strategy oh-hell.toml", "cannot play with another table size"),
        ("--variant uno --strategy uno.toml(x=1)", "has no parameter"),
        ("--variant uno --strategy search(policy=search)", "too slow"),
        ("--variant uno --strategy search(policy=nobody)", "Unknown strategy"),
    ],
)
def test_where_it_cannot_play_it_is_refused(cli, arguments, said):
    refused = cli("run", "--hands", 5, *arguments.split())
    assert refused.code == 2 and said in refused.err


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('rows = "....', 'rows = "AAAA', "damaged or edited"),
        ('keys = "........', 'keys = "', "damaged or edited"),
        ("output = ", "outpost = ", "damaged or edited"),
        ("features = 1", "features = 3", "Upgrade simcards"),
        ("format = 2", "format = 4", "Upgrade simcards"),
    ],
)
def test_an_edited_or_newer_file_is_named(old, new, said):
    Path("uno.toml").write_text(re.sub(old, new, Path("uno.toml").read_text()))
    with pytest.raises(SimcardsError, match=f"uno.toml.*{said}"):
        lineup_of("uno", "uno.toml")


def test_a_file_that_windows_has_saved_is_the_same_player():
    Path("saved.toml").write_text(Path("uno.toml").read_text(), encoding="utf-8-sig", newline="\r\n")
    assert lineup_of("uno", "saved.toml").identity == lineup_of("uno", "uno.toml").identity


def test_stored_habits_still_gain_on_random():
    run = simcards.simulate("leduc-poker", hands=4000, strategies=["leduc-habits.toml", "random"])
    points = run.seats.groupby("strategy", observed=True).points.mean()
    assert points["random-with-habits"] > 1


def test_a_stored_chart_still_gains_on_random():
    run = simcards.simulate("leduc-poker", hands=4000, strategies=[STORED / "leduc-chart.toml", "random"])
    assert run.seats.groupby("strategy", observed=True).points.mean()["chart"] > 0.8
