"""Where symmetry rules a difference out, at most 5% of pages may report one."""

import functools
from pathlib import Path

import numpy as np
import pytest
from helpers import OTHER_GAMES
from scipy.stats import binom

import simcards
from simcards.commands.registry import COMMANDS

PAGES = 100
HANDS = 1500
FALSE_ALARMS = 0.001  # how often a method that errs on exactly 5% of its pages may fail a test here
DIFFERENCES = ("ABOVE_0", "BELOW_0", "HIGHEST", "LOWEST")


@simcards.strategy(ranges={"suit": (0, 3)})
def fancier(view, card, suit=0):
    """Plays one suit first. In `plain`, all suits are alike."""
    return 1.0 * (card.suit == suit)


@simcards.metric
def noise(hands):
    """Its mean is 0 under any rules."""
    return np.sin(12.9898 * hands.hand + 78.233 * hands.turns)


def opened_by(card):
    Path(f"{card}.toml").write_text(f'extends = "plain"\ndeal.opening = "{card}"\n')
    return f"{card}.toml"


def coin():
    Path("coin.py").write_text(COIN)
    return "coin.py"


def sheet_of_equals(seed):
    winners = np.random.default_rng(seed).choice(["Kim", "Dad", "Mum"], 40)
    Path("games.csv").write_text("\n".join(["winner", *winners]))
    return "games.csv"


COIN = """from simcards.kit import *

class Coin(Game, players=2):
    def turn(self, seat):
        calls = self.choose_number(0, "call", range(2)) + self.choose_number(1, "call", range(3))
        self.end((calls + self.roll(2)) % 2)
"""
TWINS = [fancier(suit=suit) for suit in range(4)]
OPENING = {"deal.opening": "KH"}  # whoever holds it opens, so no seat is better

# Each case, and the tables in which no difference is true.
CASES = {
    "duel": (lambda **how: simcards.duel("plain", *TWINS[:2], **how), {"duel"}),
    "tournament": (
        lambda **how: simcards.tournament("plain", strategies=TWINS[:3], players=2, **how),
        {"rating_gaps", "ratings"},
    ),
    "match": (lambda **how: simcards.match("plain", strategies=TWINS[:2], players=2, rounds=2, **how), {"match"}),
    "balance": (lambda **how: simcards.balance("plain", dict(zip("ab", TWINS, strict=False)), **how), {"balance"}),
    "luck": (lambda **how: simcards.luck(sheet_of_equals(how["seed"]), "uno", **how), {"edges"}),
    "cards": (lambda **how: simcards.cards("go-fish", strategies="biggest", **how), {"cards"}),
    "run": (lambda **how: simcards.simulate("plain", strategies=TWINS, rules=OPENING, **how), {"strategy_wins"}),
    "sweep": (
        lambda **how: simcards.sweep("plain", {"deal.opening": ["KH", "KS", "QD", "3C", "5C"]}, **how),
        {"sweep", "changes"},
    ),
    "sweep of a parameter": (
        lambda **how: simcards.sweep("plain", {"suit": range(4)}, strategies=[fancier, "random"], **how),
        {"sweep", "changes"},
    ),
    "explore": (
        lambda **how: simcards.explore("plain", switches=["deal.opening=KS", "deal.opening=3C"], rules=OPENING, **how),
        {"differences"},
    ),
    "tune": (
        lambda hands, seed: simcards.tune("plain", fancier, against="random", generations=1, hands=200, seed=seed),
        {"tuning", "tips", "changes"},
    ),
    "compare": (
        lambda **how: simcards.compare([opened_by("KH"), opened_by("3C")], players=2, **how),
        {"differences"},
    ),
    "impact": (
        lambda **how: simcards.impact(opened_by("KH"), against=opened_by("3C"), methods="shapley", **how),
        {"gap", "impact"},
    ),
    "design": (
        lambda hands, seed: simcards.design("plain", metrics=noise, maximise="noise", trials=4, hands=200, seed=seed),
        {"design"},
    ),
    "learn": (lambda hands, seed: simcards.learn(coin(), hands=200, seed=seed), {"learning", "habits"}),
    "exploit": (lambda hands, seed: simcards.exploit(coin(), "random", hands=200, seed=seed), {"exploit", "habits"}),
    "chart": (
        lambda hands, seed: simcards.chart(coin(), by="turns", strategy="random", hands=20_000, seed=seed),
        {"chart"},
    ),
    "advise": (
        lambda **how: simcards.advise("plain", hand="3H 3S 3C", top="3D", others=[3, 3], **how),
        {"options"},
    ),
}


def reports_a_difference(result, tables):
    if "chart" in tables:  # its grid marks them
        return result.chart.finding.any()
    claims = [claim for said in result._page().findings for claim in said.claims if claim.kind.name in DIFFERENCES]
    return any(claim.sources[0].table in tables for claim in claims)


def test_every_command_has_a_case():
    assert set(COMMANDS) <= set(CASES)


@functools.cache
def flukes_in(name):
    ask, tables = CASES[name]
    pages = 40 if name in ("match", "learn", "exploit") else PAGES  # these are slow even with few hands
    return [reports_a_difference(ask(hands=HANDS, seed=seed), tables) for seed in range(pages)]


def are_few(flukes):
    return sum(flukes) <= binom.isf(FALSE_ALARMS, len(flukes), 0.05)


@pytest.mark.thorough
@pytest.mark.parametrize("name", CASES)
def test_few_pages_report_a_difference_that_is_not_there(name):
    assert are_few(flukes_in(name))


@pytest.mark.thorough
def test_nor_do_those_of_all_commands_together():
    """So many pages show an excess that would pass in each command alone."""
    assert are_few([fluke for name in CASES for fluke in flukes_in(name)])


@pytest.mark.parametrize("variant", ["plain", *OTHER_GAMES])
def test_in_every_game_players_who_take_turns_to_deal_are_equal(variant):
    """The seats of a match are alike, whatever the game."""
    result = simcards.match(variant, strategies="random", rounds=2, hands=HANDS)
    assert not reports_a_difference(result, {"match"})


def test_a_true_difference_is_reported():
    assert reports_a_difference(simcards.duel("standard", "counter", "random", hands=HANDS), {"duel"})
    assert reports_a_difference(simcards.cards("uno", strategies="greedy", hands=10 * HANDS), {"cards"})
