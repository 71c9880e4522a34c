"""A folder whose game or player has changed since it was made."""

import dataclasses
import shutil
from pathlib import Path

import pytest
from helpers import ROOT, snapshot

import simcards
from simcards import SimcardsError
from simcards.sim.games.registry import GAMES
from simcards.sim.kit.game import KitGame
from simcards.sim.support.version import VERSION, release_of
from simcards.strategies.built_in import built_ins

EIGHTS = GAMES["eights"]
THE_RELEASE = "simcards 0.1.0 at commit fe13bd0"
SAMPLE = "results/run-queen-of-hearts-4p-ed75ce27"
RUN = ["run", "--variant", "queen-of-hearts", "--seed", 3]


@pytest.fixture
def old():
    return Path(shutil.copytree(ROOT / "tests/formats/4/commands" / SAMPLE, SAMPLE))


def raise_behaviour(monkeypatch, owner):
    monkeypatch.setattr(owner, "behaviour", owner.behaviour + 1)


@pytest.fixture(params=["Eights has changed", "the player 'random' has changed"])
def change(request, monkeypatch):
    raise_behaviour(monkeypatch, EIGHTS if "Eights" in request.param else built_ins(EIGHTS)["random"]._definition)
    return request.param


def test_it_loads_and_its_page_names_its_release_and_offers_no_replay(old, change):
    loaded = simcards.load(old)
    assert len(loaded.hands) == 40 and loaded.findings
    page = simcards.report(old).read_text(encoding="utf-8")
    assert f"played by {THE_RELEASE}" in page and "simcards replay" not in page


@pytest.mark.parametrize(
    "command",
    [
        ["replay", SAMPLE],
        ["events", SAMPLE],
        [*RUN, "--hands", 40, "--out", SAMPLE],
        [*RUN, "--hands", 80, "--out", SAMPLE],
        ["compare", *RUN[1:], "--hands", 40, "--out", SAMPLE],
    ],
)
def test_whatever_would_play_its_hands_names_the_release_and_touches_nothing(cli, old, change, command):
    before = snapshot(old)
    refused = cli(*command)
    assert refused.code == 2 and change in refused.err and f"install {THE_RELEASE}" in " ".join(refused.err.split())
    assert snapshot(old) == before


def test_under_the_default_name_a_new_run_begins_beside_it_and_says_why(cli, old, change):
    before = snapshot(old)
    done = cli(*RUN, "--hands", 80, "--json")
    assert Path(done.json["out"]) != old and snapshot(old) == before
    assert str(old) in done.err and THE_RELEASE in " ".join(done.err.split())
    assert "fe13bd0" not in cli(*RUN, "--hands", 90).err + cli(*RUN[:-1], 4, "--hands", 5).err


def test_force_replaces_all_of_its_hands(old, change):
    new = simcards.simulate("queen-of-hearts", hands=20, seed=3, out=old, force=True)
    assert len(simcards.load(old).hands) == 20 and simcards.replay(old, 19).turn.max() == new.hands.turns[19]


def test_of_an_own_game_it_is_the_kit_that_has_changed(monkeypatch):
    shutil.copytree(ROOT / "tests/formats/4/run", "r")
    monkeypatch.setattr(KitGame, "behaviour", 99)
    assert simcards.load("r").findings
    with pytest.raises(SimcardsError, match=f"the kit that plays .* has changed.*{THE_RELEASE}"):
        simcards.replay("r")


def test_search_with_a_policy_changes_with_search(monkeypatch):
    strategies = "search(policy=greedy,rollouts=2),random"
    simcards.simulate("ulis", 2, 1, strategies, out="r")
    raise_behaviour(monkeypatch, built_ins(EIGHTS)["search"]._definition)
    with pytest.raises(SimcardsError, match="the player 'search' has changed"):
        simcards.simulate("ulis", 2, 2, strategies, out="r")
    with pytest.raises(SimcardsError, match="the player 'search' has changed"):
        simcards.replay("r", strategies=strategies)


@pytest.mark.parametrize("sample", [f"4/commands/{SAMPLE}", "1/commands/results/compare-mau-mau-4p-38141d41"])
def test_rules_that_are_refused_today_still_open(monkeypatch, sample):
    shutil.copytree(ROOT / "tests/formats" / sample, "r")
    monkeypatch.setitem(EIGHTS.keys, "play.max_turns", dataclasses.replace(EIGHTS.keys["play.max_turns"], high=99))
    assert len(simcards.load("r").hands) == 40 and THE_RELEASE in simcards.report("r").read_text(encoding="utf-8")
    with pytest.raises(SimcardsError, match=rf"play\.max_turns has changed.*{THE_RELEASE}"):
        simcards.replay("r")


def test_rules_that_no_longer_go_together_still_open(monkeypatch, old):
    monkeypatch.setattr(EIGHTS, "problems", lambda rules: ["Too many cards for this table."])
    assert simcards.load(old).findings
    with pytest.raises(SimcardsError, match=THE_RELEASE):
        simcards.events(old)


def test_the_changelog_begins_with_this_version_and_no_earlier_release_has_it():
    changelog = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
    assert changelog.split("\n## ")[1].startswith(VERSION) and "commit" not in release_of(VERSION)
