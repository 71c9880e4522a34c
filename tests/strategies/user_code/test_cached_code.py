"""A user's code is compiled once, until it or something that it uses changes."""

import json
from pathlib import Path

import pytest
from helpers import in_new_process

import simcards

RUN = """
import json
import simcards
from numba.core import event

with event.install_recorder("numba:compile") as recorder:
    run = simcards.simulate(hands=300, **{options})
print(json.dumps([bool(recorder.buffer), int(run.seats.query("seat == 0").points.sum())]))
"""
OWN = """
import simcards
{top}

def weight(card):
    return WEIGHTS[card.suit % 2] * card.points

@simcards.strategy
def mine(view, card):
    return weight(card)

@simcards.effect
def sting(table):
    table.draw(table.next, WEIGHTS[0])
"""
EIGHTS = {"variant": "plain", "strategies": "my.py:mine", "effects": "my.py", "rules": {"cards.K.effect": "sting"}}


def compiled_and_points(source, options=EIGHTS):
    Path("my.py").write_text(source)
    return json.loads(in_new_process(RUN.format(options=options)).splitlines()[-1])


@pytest.fixture
def unique(tmp_path):
    """A number that keeps earlier runs of these tests out of the cache."""
    return abs(hash((tmp_path, tmp_path.stat().st_mtime_ns))) % 10**15


@pytest.mark.slow
def test_the_next_process_compiles_nothing_until_a_global_changes(unique):
    source = OWN.format(top=f"WEIGHTS = (1, 2, {unique})")
    first, again = compiled_and_points(source), compiled_and_points(source + "# A comment\n")
    edited = compiled_and_points(source.replace("(1, 2,", "(3, -2,"))
    assert first[0] and again == [False, first[1]] and edited[0] and edited[1] != first[1]


@pytest.mark.slow
def test_so_it_is_with_a_value_that_the_hash_does_not_cover(unique):
    top = f"import collections\nWEIGHTS = collections.namedtuple('Weights', 'a b c')(1, 2, {unique})"
    first, again = (compiled_and_points(OWN.format(top=top)) for _ in range(2))
    edited = compiled_and_points(OWN.format(top=top.replace("(1, 2,", "(3, -2,")))
    assert first[0] and again == [False, first[1]] and edited[0] and edited[1] != first[1]


@pytest.mark.slow
def test_a_strategy_for_a_game_of_the_kit_is_kept_too(unique):
    source = f"""
import simcards

@simcards.strategy(game="hearts")
def mine(view, card):
    unique = {unique}
    return -card.rank + 0 * unique
"""
    options = {"variant": "hearts", "strategies": "my.py:mine"}
    first, again = compiled_and_points(source, options), compiled_and_points(source, options)
    assert first[0] and again == [False, first[1]]


def with_suit_weighed_by(parameter):
    """Its bytecode is the same, whichever that is."""
    Path(f"{parameter}.py").write_text(
        f"""
import simcards

@simcards.strategy
def mine(view, card, up=1.0, down=1.0):
    return 0.0

@mine.suit
def _(view, suit, {parameter}=1.0):
    return {parameter} * view.in_suit(suit)
"""
    )
    return f"{parameter}.py:mine(down=-1.0)"


def test_code_that_differs_only_in_the_names_of_its_parameters_is_told_apart():
    up, down = (
        simcards.simulate("standard", hands=300, strategies=with_suit_weighed_by(name)) for name in ("up", "down")
    )
    assert up.hands.turns.mean() < down.hands.turns.mean()
