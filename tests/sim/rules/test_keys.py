"""What adding a key must not disturb."""

import json
from pathlib import Path

import pytest

import simcards
from simcards.sim.games.registry import GAMES
from simcards.sim.rulefiles.layers import resolve
from simcards.sim.rules.keys import Count


@pytest.fixture(params=GAMES.values(), ids=GAMES)
def game(request):
    return request.param


def add_key(game, monkeypatch):
    monkeypatch.setitem(game.keys, "play.novelty", Count(0, "a new rule"))


def test_a_new_key_at_its_default_leaves_a_run_the_same_run(game, monkeypatch):
    simcards.simulate(game.baseline, hands=10, out="r")
    assert "play.novelty" not in json.loads(Path("r/run.json").read_text())["rules"]["values"]
    add_key(game, monkeypatch)
    assert simcards.load("r")._setup.rules["play.novelty"] == 0
    assert len(simcards.simulate(game.baseline, hands=20, out="r").hands) == 20
    with pytest.raises(simcards.SimcardsError, match="other rules"):
        simcards.simulate(game.baseline, hands=20, rules={"play.novelty": 1}, out="r")


def test_every_key_of_a_rule_has_a_name_that_a_player_would_use(game):
    technical = {"play.max_turns", "deck.suit_labels", "calls.name"}
    named = [name for name in game.keys if name not in technical and not name.startswith(("lapses.", "time."))]
    keys = {name: game.keys[name] for name in named}
    assert [name for name, key in keys.items() if key.meaning + " is " in key.in_words(name, key.default)] == []


def test_asking_for_a_key_as_the_wrong_kind_fails():
    with pytest.raises(TypeError, match=r"deal\.starter holds 'no-effect'"):
        resolve("plain").count("deal.starter")
