"""The code that was given is the code that plays."""

import enum
import math
import re
from pathlib import Path

import numpy as np
import pytest
from helpers import in_new_process, snapshot

import simcards
from simcards import SimcardsError
from simcards.sim.compiler.library import arithmetic
from simcards.sim.compiler.stages import STAND_INS

pytestmark = pytest.mark.filterwarnings("ignore::simcards.SimcardsWarning")

FILE = """import functools, pathlib, simcards
{above}

@simcards.strategy
def mine(view, card):
    return {score}
"""
# What lies above the strategy, and how the strategy gets its sign from there.
HIDING_PLACES = {
    "class attribute": ("class Taste:\n    sign = SIGN", "Taste.sign"),
    "method": ("class Taste:\n    def sign(self):\n        return SIGN\ntaste = Taste()", "taste.sign()"),
    "cached helper": ("@functools.cache\ndef sign():\n    return SIGN", "sign()"),
    "partial": ("def one():\n    return SIGN\nsigns = [functools.partial(one)]", "signs[0]()"),
    "data file": ("def sign():\n    return int(pathlib.Path('sign.txt').read_text())", "sign()"),
    "enum": ("import enum\nclass Taste(enum.IntEnum):\n    sign = SIGN", "Taste.sign.value"),
    "module": ("import weights", "weights.SAVE"),
    "module in a package": ("import tastes.weights", "tastes.weights.SAVE"),
}


def write(place, sign, score="{} * card.points"):
    above, expression = HIDING_PLACES[place]
    Path("my.py").write_text(FILE.format(above=above.replace("SIGN", f"{sign:+}"), score=score.format(expression)))
    Path("sign.txt").write_text(str(sign))
    Path("tastes").mkdir(exist_ok=True)
    for module in ("weights.py", "tastes/weights.py"):
        Path(module).write_text(f"SAVE = {sign:+}")


def run(strategy="my.py:mine", hands=30, **more):
    return simcards.simulate("thirty-two", 2, hands, strategy, **more)


@simcards.strategy
def cheapest(view, card):
    return -card.points


@pytest.mark.slow
@pytest.mark.parametrize("place", HIDING_PLACES)
def test_an_edit_anywhere_is_another_run(place):
    write(place, +1)
    run(out="r")
    assert len(run(hands=40, out="r").hands) == 40
    before = snapshot("r")
    write(place, -1)
    with pytest.raises(SimcardsError, match=r"other strategies.*--force"):
        run(out="r")
    assert snapshot("r") == before
    assert run(out="r", force=True).hands.equals(run(cheapest).hands)


@pytest.mark.slow
def test_an_edit_that_changes_few_hands_is_found():
    rarely = "{} * card.points if view.turns == 150 else 0"
    write("enum", +1, rarely)
    first = run(hands=100_000, out="r").hands
    write("enum", -1, rarely)
    changed = np.flatnonzero((first.turns != run(hands=100_000).hands.turns).to_numpy())
    assert changed[0] > 2000  # beyond any sample
    with pytest.raises(SimcardsError, match="now goes otherwise"):
        run(hands=100_000, out="r")


def test_a_class_that_is_defined_again_is_compiled_again():
    def fond_of(sign):
        taste = enum.IntEnum("Taste", {"sign": sign})
        return simcards.strategy(lambda view, card: taste.sign.value * card.points)

    assert not run(fond_of(1)).hands.equals(run(cheapest).hands)
    assert run(fond_of(-1)).hands.equals(run(cheapest).hands)


@pytest.mark.slow
def test_two_folders_each_get_their_own_modules():
    for folder, sign in (("a", 1), ("b", -1)):
        Path(folder).mkdir()
        Path(folder, "weights.py").write_text(f"SAVE = {sign}")
        text = FILE.format(above="import weights", score="weights.SAVE * card.points")
        Path(folder, "my.py").write_text(text.replace("mine", folder))
    dearest = simcards.strategy(name="dearest")(lambda view, card: card.points)
    assert run("a/my.py:a,b/my.py:b").hands.equals(run([dearest, cheapest]).hands)


@pytest.mark.parametrize(
    ("above", "name"),
    [
        ("N = 0\ndef count():\n    global N\n    N += 1\n    return N", "N"),
        ("def make():\n n = 0\n def count():\n  nonlocal n\n  n += 1\n  return n\n return count\ncount = make()", "n"),
        ("SEEN = []\ndef count():\n    SEEN.append(1)\n    return len(SEEN) // 10**6", "SEEN"),
        ("import numpy\nN = numpy.zeros(1)\ndef count():\n    N[0] += 1\n    return 0", "N"),
        ("class Box:\n    n = 0\ndef count():\n    Box.n += 1\n    return 0", "Box"),
        ("def count():\n    count.n += 1\n    return 0\ncount.n = 0", "count"),
    ],
)
def test_writing_to_a_global_is_refused(above, name):
    Path("my.py").write_text(FILE.format(above=above, score="count() % 7 * card.points"))
    with pytest.raises(SimcardsError, match=f"writes to the global '{name}'"):
        run()


def test_whatever_else_cannot_be_repeated_is_refused():
    Path("my.py").write_text(FILE.format(above="import time", score="vars(time)['perf_counter_ns']() % 1009"))
    with pytest.raises(SimcardsError, match="does not play the same way twice"):
        run()


def unset(view, card):
    if card.wild:
        bonus = 1
    return bonus


@pytest.mark.parametrize(
    ("function", "place"),
    [
        (lambda view, card: 10**card.points, r"test_given_code.py, line \d+: a whole number overflows"),
        (lambda view, card: math.log(card.draw), r"ValueError in .*test_given_code.py, line \d+"),
        (unset, rf"UnboundLocalError in .*, line {unset.__code__.co_firstlineno + 3}"),
    ],
)
def test_what_fails_in_python_or_overflows_is_an_error_with_its_line(function, place):
    with pytest.raises(SimcardsError, match=f"failed in seat .*{place}"):
        simcards.simulate("ulis", hands=1000, strategies=simcards.strategy(function))


def test_a_negative_power_is_a_fraction():
    halving = simcards.strategy(lambda view, card: 2**-card.points)
    assert run(halving).hands.equals(run(cheapest).hands)


def test_every_command_tries_a_strategy_first(monkeypatch):
    monkeypatch.setitem(STAND_INS, id(math.lcm), arithmetic.gcd)
    wrong = simcards.strategy(name="wrong")(lambda view, card: math.lcm(card.rank, 6))
    with pytest.raises(
        SimcardsError, match=r"otherwise compiled.*In turn \d+, seat \d holds .*compiled and .* in Python"
    ):
        simcards.tournament("ulis", strategies=["greedy", wrong], hands=1000)


PROPER = """from __future__ import annotations
import dataclasses, numba, simcards, weights

@dataclasses.dataclass
class Taste:
    scale: float = 2.0

SCALE = Taste().scale

@numba.njit(cache=True)
def worth(points):
    return weights.SAVE * points

@simcards.strategy
def mine(view, card):
    return SCALE * worth(card.points)
"""


@pytest.mark.slow
def test_a_file_is_a_proper_module_each_time():
    Path("my.py").write_text(PROPER)
    code = "import simcards; print(simcards.simulate('thirty-two', 2, 30, 'my.py:mine').hands.turns.tolist())"
    printed = []
    for sign in (1, -1):
        Path("weights.py").write_text(f"SAVE = {sign:+}")
        printed.append(in_new_process(code))
    assert printed[0] != printed[1] == str(run(cheapest).hands.turns.tolist())


def test_a_files_annotations_are_its_own():
    Path("my.py").write_text(FILE.format(above="def f(x: missing): ...", score="0") + "f.__annotations__")
    with pytest.raises(SimcardsError, match=re.escape("NameError")):
        run()


@pytest.mark.slow
def test_namesakes_that_the_hash_cannot_tell_apart_stay_two():
    write("class attribute", +1)
    Path("my.py").rename("other.py")
    write("class attribute", -1)
    assert list(run("my.py:mine,other.py:mine").seats.strategy[:2]) == ["mine", "mine #2"]
    assert list(run("my.py:mine,./my.py:mine").seats.strategy[:2]) == ["mine", "mine"]
