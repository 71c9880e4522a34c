import fractions
import math
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from helpers import lineup_of, standard_errors_apart

import simcards
from simcards import SimcardsError, SimcardsWarning


def bonus(card):
    return 2.0 * card.skip


@simcards.strategy(ranges={"noise": (0, 9.0)})
def moody(view, card, noise=1, sulks=False):
    view.memory[0] += 1
    pairs = 0
    for other in view.hand:
        pairs += other.rank == card.rank
    return bonus(card) + noise * view.random() + view.memory[0] % 3 * card.wild + pairs - view.unseen(card) - sulks


@simcards.strategy(ranges={"noise": (0, 9.0)})
def moody_in_python(view, card, noise=1, sulks=False):
    view.memory[0] += int(fractions.Fraction(2, 2))
    pairs = sum(other.rank == card.rank for other in view.hand)
    return bonus(card) + noise * view.random() + view.memory[0] % 3 * card.wild + pairs - view.unseen(card) - sulks


@moody.suit
@moody_in_python.suit
def shortest(view, suit):
    return -view.in_suit(suit)


@pytest.mark.slow
def test_what_cannot_be_compiled_runs_in_python_with_the_same_rows():
    compiled = simcards.simulate("ulis", hands=150, strategies=moody(noise=2.5))
    line = moody_in_python._definition.functions["score"].__code__.co_firstlineno
    with pytest.warns(
        SimcardsWarning, match=rf"test_own_strategies.py, line {line + 2}: Fraction.*\n.*times slower"
    ) as caught:
        slow = simcards.simulate("ulis", hands=150, strategies=moody_in_python(noise=2.5))
    assert len(caught) == 1 and compiled.hands.equals(slow.hands)
    assert set(compiled.seats.strategy) == {"moody(noise=2.5)"}
    assert not compiled.hands.equals(simcards.simulate("ulis", hands=150, strategies=moody).hands)


@simcards.strategy
def flat(view, card):
    return 0


@simcards.strategy(game="cheat")
def flat_cheat(view, rank):
    return 0


@simcards.strategy(game="go-fish")
def flat_fish(view, seat, card):
    return 0


@pytest.mark.parametrize(
    ("variant", "strategy"),
    [("every-card", flat), ("cheat", flat_cheat), ("go-fish", flat_fish), ("authors", flat_fish)],
)
def test_equal_scores_play_like_random(variant, strategy):
    ours, theirs = (
        simcards.simulate(variant, hands=30_000, strategies=who, seed=seed)
        for seed, who in enumerate((strategy, "random"))
    )
    assert standard_errors_apart(ours.hands.turns, theirs.hands.turns) < 4
    assert standard_errors_apart(ours.seats.win[::4], theirs.seats.win[::4]) < 4


def divides(view, card):
    return 1 / (view.turns - 30)


def raises(view, card):
    if view.turns == 30:
        raise KeyError("sulking")
    return 0


def peeks(view, card):
    return view.memory[view.turns * 40]


def writes(view, card):
    view.debt = 0
    return 0


@pytest.mark.filterwarnings("ignore::simcards.SimcardsWarning")
@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (divides, r"ZeroDivisionError in .*test_own_strategies.py, line \d+"),
        (raises, "KeyError.*sulking"),
        (peeks, "IndexError"),
        (writes, "AttributeError"),
        (lambda view, card: math.nan if view.turns > 30 else 1.0, "it returned nan"),
        (lambda view, card: "high", "it returned 'high'"),
        (lambda view, card: 1.0 if view.turns < 30 else None, "it returned None"),
        (lambda view, card: view.cards_of(9), "no such seat"),
        (lambda view, card: view._hidden.hand[1], "AttributeError"),
    ],
)
def test_a_failure_stops_the_run_and_names_strategy_seed_and_hand(function, cause):
    with pytest.raises(SimcardsError, match=rf"'faulty' failed in seat \d of hand \d+ with seed 7: .*{cause}"):
        simcards.simulate("ulis", hands=200, strategies=simcards.strategy(name="faulty")(function), seed=7)


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda view, card: random.random(), "view.random"),
        (lambda view, card: np.random.rand(), "view.random"),
        (lambda view, card: card.rank == "8", "compares a rank with text"),
        (lambda view: 1, r"must take \(view, card\)"),
        (lambda view, card, mood="calm": 1, "needs a number"),
    ],
)
def test_traps_are_refused_before_any_hand(function, message):
    with pytest.raises(SimcardsError, match=message):
        simcards.simulate("ulis", hands=1, strategies=simcards.strategy(function))


WEIGHT = 1.0


def test_a_changed_global_takes_effect():
    global WEIGHT
    strategy = simcards.strategy(lambda view, card: WEIGHT * card.points)
    before = simcards.simulate("ulis", hands=100, strategies=strategy).hands
    WEIGHT = -1.0
    assert not before.equals(simcards.simulate("ulis", hands=100, strategies=strategy).hands)


class Taste:
    def __init__(self, sign):
        self.sign = sign


@pytest.mark.filterwarnings("ignore::simcards.SimcardsWarning")
def test_a_changed_object_makes_another_strategy():
    def fond_of(taste):
        return simcards.strategy(lambda view, card: taste.sign * card.points)

    sweet = simcards.simulate("ulis", hands=20, strategies=fond_of(Taste(1)), out="r")
    assert not sweet.hands.equals(simcards.simulate("ulis", hands=20, strategies=fond_of(Taste(-1))).hands)
    with pytest.raises(SimcardsError, match="other strategies"):
        simcards.simulate("ulis", hands=20, strategies=fond_of(Taste(-1)), out="r")


def test_counts_in_cheat_are_obeyed():
    coy = simcards.strategy(game="cheat", name="coy")(lambda view, rank: view.in_rank(rank))
    coy.truths(lambda view, rank: 1)
    coy.slips(lambda view, rank: 2)
    coy.challenge(lambda view: False)
    simcards.simulate("cheat", hands=1, strategies=coy, rules={"play.max_turns": 1}, out="r")
    *cards, claim = simcards.replay("r", strategies=coy).move[:4]
    assert claim.startswith("claim 1 ") and [card[:-1] == claim.split()[2] for card in cards] == [False, False, True]


def test_holding_back_is_obeyed():
    shy = simcards.strategy(name="shy")(lambda view, card: 0)
    shy.hold(lambda view, card: True)
    run = simcards.simulate("plain", 2, 50, shy, {"play.must_play": False, "play.max_turns": 20})
    assert (run.hands.plays == 0).all() and (run.hands.draws == 20).all()


MINE = """import simcards

@simcards.strategy
def thrifty(view, card, wild=-1.0):
    return wild if card.wild else card.points
"""


def test_a_file_plays_replays_and_is_refused_once_changed(cli):
    Path("my.py").write_text(MINE)
    assert (
        cli(
            "run",
            "--variant",
            "ulis",
            "--hands",
            50,
            "--strategy",
            "my.py:thrifty(wild=-2),random,greedy,random",
            "--out",
            "r",
        ).code
        == 0
    )
    assert "Give it again: --strategy" in cli("replay", "r", "--hand", 7).err
    Path("my.py").write_text("# A comment changes nothing.\n" + MINE)
    assert "Seat 0 (thrifty(wild=-2.0))" in cli("replay", "r", "--hand", 7, "--strategy", "my.py:thrifty").out
    Path("my.py").write_text(MINE.replace("card.points", "-card.points"))
    refused = cli("replay", "r", "--hand", 7, "--strategy", "my.py:thrifty")
    assert refused.code == 2 and "'thrifty' has changed" in refused.err


@pytest.mark.slow
def test_it_works_at_the_prompt():
    typed = MINE + "\nprint('wins', simcards.simulate('ulis', hands=100, strategies=thrifty).seats.win.sum())\n"
    done = subprocess.run([sys.executable, "-i"], input=typed, capture_output=True, text=True)
    assert "wins 100.0" in done.stdout and "Error" not in done.stderr
    given = subprocess.run([sys.executable, "-c", typed], capture_output=True, text=True)
    assert "wins 100.0" in given.stdout and "Warning" not in given.stderr


def factorial(number):
    return 1 if number < 2 else number * factorial(number - 1)


def test_a_helper_that_calls_itself_is_compiled():
    recursive = simcards.strategy(lambda view, card: factorial(card.suit + 1))
    assert not lineup_of("plain", recursive).players[0].built.in_python
    run = simcards.simulate("plain", hands=20, strategies=recursive)
    plain = simcards.simulate("plain", hands=20, strategies=simcards.strategy(lambda view, card: card.suit))
    assert run.hands.equals(plain.hands)
