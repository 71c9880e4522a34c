"""Taking variants apart into single rules, and putting those together."""

import random

import pytest
from helpers import lineup_of
from random_rules import random_rules

from simcards.analyses.experiments import rule_sets
from simcards.sim.games.eights.game import GAME
from simcards.sim.rulefiles.layers import resolve
from simcards.sim.running import batch


def test_rules_are_what_a_player_would_call_one():
    keys = {switch.name: switch.keys for switch in rule_sets.removals(resolve("ulis"))}
    assert keys["8s are wild"] == "cards.8.wild=true, cards.8.names_suit=true" and len(keys) == 12
    assert (keys["aces draw two"], keys["aces stack"]) == ("cards.A.draw=2, cards.A.stack=true", "cards.A.stack=true")
    added = {switch.name: switch for switch in rule_sets.additions(resolve("standard"))}
    jumping_in = added["an identical card may be played out of turn (given: a second pack)"]
    assert jumping_in.without == added["a second pack"].with_it


def test_a_house_rule_switches_off_what_it_excludes():
    added = {switch.keys for switch in rule_sets.additions(resolve("uno"))}
    assert "cards.K.draw=0, cards.K.choose_next=true" in added


@pytest.mark.parametrize("seed", range(40))
def test_any_mixture_of_two_variants_rules_is_a_valid_game(seed):
    chance = random.Random(seed)
    mixtures = [random_rules("plain", chance, players=4)[1] | {"play.teams": 0} for _ in range(2)]  # teams: see below
    one, other = (resolve("plain", 4, settings, quiet=True) for settings in mixtures)
    single = GAME.differences(one, other)
    names = [rule.name for rule in single]
    assert len(set(names)) == len(names)
    assert rule_sets.without(one, single, names).identity == other.identity
    for _ in range(5):
        assert rule_sets.without(one, single, chance.sample(names, len(names) // 2)).is_valid


@pytest.mark.parametrize("variant", ["plain", "cheat", "go-fish", "old-maid"])
def test_a_key_that_is_called_idle_changes_no_row(variant):
    checked = 0
    for seed in range(25):
        players, settings = random_rules(variant, random.Random(seed))
        lineup = lineup_of(variant, players=players, rules=settings | {"play.max_turns": 300})
        rules = lineup.rules
        rows = batch.play(lineup, range(200))
        for key in rules.game.idle_keys(rules):
            value = rules[key]
            text = "rank" if value == "any" else "any"
            other = {bool: not value, int: 7, float: 0.7, str: text, tuple: ("K", "Q")}[type(value)]
            again = batch.play(lineup.under(rules.changed({key: other})), range(200))
            assert (again.hands == rows.hands).all() and (again.seats == rows.seats).all(), key
            checked += 1
    assert checked > 10
