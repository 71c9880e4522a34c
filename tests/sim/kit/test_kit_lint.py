"""Code whose rows the seed would not decide is refused when it is loaded, and nothing else is."""

from pathlib import Path

import pytest
from kit_games import write_game

import simcards
from simcards import SimcardsError
from simcards.sim.kit.loading import game_from_file
from simcards.sim.user_code.loading import run_file
from simcards.strategies.effects import find_effects
from simcards.strategies.player import Entrant

BOX = "class Box:\n def __init__(self): self.items = []\n def put(self): self.items.append(1)"
# What stands at the top, the lines of a function, and the cause.
REFUSED = [
    ("", "import random\nrandom.random()  # here", "random numbers from random"),
    ("", "from random import choice as one\none([1])  # here", "random numbers from one"),
    ("", "import numpy as np\nnp.random.rand()  # here", "random numbers from np.random"),
    ("", "import secrets\nsecrets.randbelow(3)  # here", "random numbers from secrets"),
    ("from random import random", "random()  # here", "random numbers from random"),
    ("import numpy\nDICE = numpy.random.default_rng(1)", "DICE.integers(3)  # here", "random numbers from DICE"),
    ("import time", "time.time()  # here", "calls time.time"),
    ("from datetime import datetime", "datetime.now()  # here", "calls datetime.now"),
    ("", "import uuid\nuuid.uuid4()  # here", "calls uuid.uuid4"),
    ("import os", "os.urandom(1)  # here", "calls os.urandom"),
    ("", "sorted([[], []], key=id)  # here", "id()"),
    ("N = 0", "global N\nN += 1  # here", "the global 'N'"),
    ("SEEN = []", "SEEN.append(1)  # here", "the global 'SEEN'"),
    ("SEEN = set()", "SEEN.add(1)  # here", "the global 'SEEN'"),
    ("SEEN = {}", "SEEN[1] = 2  # here", "the global 'SEEN'"),
    ("SEEN = [1]", "del SEEN[0]  # here", "the global 'SEEN'"),
    ("SEEN = []", "mine = SEEN\nmine += [1]  # here", "the global 'SEEN'"),
    ("SEEN = [[], []]", "for row in SEEN:\n row.clear()  # here", "the global 'SEEN'"),
    ("SEEN = [[], []]", "n = 1\nrow, m = SEEN[n], 2\nrow.append(m)  # here", "the global 'SEEN'"),
    ("import collections\nSEEN = collections.defaultdict(list)", "SEEN[1].append(1)  # here", "the global 'SEEN'"),
    ("import numpy\nSEEN = numpy.zeros((2, 2))", "n = 1\nSEEN[n][n] += 1  # here", "the global 'SEEN'"),
    ("import numpy\nSEEN = numpy.zeros(4)", "part = SEEN[1:]\npart.fill(1)  # here", "the global 'SEEN'"),
    ("import heapq\nSEEN = []", "heapq.heappush(SEEN, 1)  # here", "the global 'SEEN'"),
    ("class Box:\n n = 0", "Box.n += 1  # here", "the global 'Box'"),
    (f"{BOX}  # here\nBOX = Box()", "BOX.put()", "the global 'BOX'"),
    ("class Box:\n items = []\n def put(self): self.items.append(1)  # here", "Box().put()", "the class's 'items'"),
    ("SEEN = []\ndef add(row):\n row.append(1)  # here", "add([])\nadd(SEEN)", "the global 'SEEN'"),
    ("def add(row=[]):\n row.append(1)  # here", "add()", "the default of 'row'"),
    ("SEEN = []\nF = [lambda: SEEN.pop()]  # here", "F[0]()", "the global 'SEEN'"),
    ("import itertools\nLAPS = itertools.count()", "next(LAPS)  # here", "the global 'LAPS' by taking"),
    ("LAPS = (n for n in range(9))", "for n in LAPS: break  # here", "the global 'LAPS' by taking"),
]
FINE = [
    ("SEEN = []", "mine = list(SEEN)\nmine.append(1)\nours = SEEN[:]\nours += [1]\nSEEN.copy().clear()"),
    ("SEEN = []", "mine = SEEN\nmine = mine + [1]\nmine.append(1)"),
    ("SEEN = []", "SEEN = [1]\nSEEN.append(1)"),
    ("SEEN = [1]", "[SEEN.append(1) for SEEN in [[]]]"),
    ("SEEN = (1,)", "mine = SEEN\nmine += (2,)\nn = SEEN[0]\nn += 1"),
    ("import numpy\nT = numpy.ones((2, 2))", "rows = [0]\npart = T[rows]\npart[0] = 1\nn = T[0][0]\nn += 1"),
    ("import numpy\nT = numpy.ones(2)", "numpy.sort(T)\nnumpy.add(T, 1)\nnumpy.append(T, 1)"),
    ("import functools\n@functools.cache\ndef f(n): return n", "f(1)"),
    ("def add(row=None):\n if row: row[0] = 1", "add([0])"),
    (BOX, "Box().put()"),
    (BOX.replace("Box:", "Box:\n items = []"), "Box().put()"),
    ("import random\nT = random.Random(1).sample(range(9), 3)", "T[0]"),
    ("import time, sys", "time.sleep(0)\nprint(time.time(), id(sys), file=sys.stderr)"),
    ("", "hash((1, 2))\nid = 3\nid + 1\nrandom = [1]\nrandom.pop()\nnext(iter([1]))"),
]


def as_game(top, lines):
    place = write_game(lines, top=top)
    return place, lambda: game_from_file(Path("mine.py"), "")


def written(top, head, lines):
    text = "\n".join(["import simcards", top, head, *(f"    {line}" for line in lines.splitlines())])
    Path("mine.py").write_text(text + "\n")
    return f"mine.py, line {text.partition('# here')[0].count(chr(10)) + 1}"


def as_strategy(top, lines):
    place = written(top, "@simcards.strategy\ndef mine(view, card):", lines)
    return place, lambda: Entrant.of(run_file(Path("mine.py")).mine)


def as_effect(top, lines):
    place = written(top, "@simcards.effect\ndef mine(table):", lines)
    return place, lambda: find_effects("mine.py")


@pytest.mark.parametrize("kind", [as_game, as_strategy, as_effect])
@pytest.mark.parametrize(("top", "lines", "cause"), REFUSED)
def test_what_could_not_be_repeated_is_refused_with_its_line(kind, top, lines, cause):
    place, load = kind(top, lines)
    with pytest.raises(SimcardsError, match="could not be repeated") as caught:
        load()
    assert f"{place}: " in str(caught.value) and cause in str(caught.value)


@pytest.mark.parametrize("kind", [as_game, as_strategy, as_effect])
@pytest.mark.parametrize(("top", "lines"), FINE)
def test_what_can_be_repeated_is_taken(kind, top, lines):
    kind(top, lines)[1]()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("self.SEEN.append(seat)", "the class's 'SEEN'"),
        ("self.SEEN += [seat]", "the class's 'SEEN'"),
        ("type(self).laps = 1", "the class 'Mine'"),
        ("Mine.SEEN[:] = []", "the global 'Mine'"),
        ("self.count = self.stock.top.suit == 1", "no suit is 1"),
        ("self.count = 'heart' != self.stock.top.suit", "Did you mean 'hearts'"),
        ("self.count = self.stock.top.name in ['QS', 'QX']", "no name is 'QX'"),
        ("match self.stock.top.rank:\n case 2 | 'Q': pass", "a rank is a number"),
    ],
)
def test_the_traps_of_a_game_are_refused_with_their_line(line, cause):
    place = write_game(f"{line}  # here", parts="SEEN = []")
    with pytest.raises(SimcardsError) as caught:
        game_from_file(Path("mine.py"), "")
    assert f"{place}: " in str(caught.value) and cause in str(caught.value)


@pytest.mark.parametrize(("score", "cause"), [("random.random()", "random numbers"), ("card.rank == '8'", "with text")])
def test_the_plainest_traps_are_found_without_the_source(score, cause):
    names = {}
    exec(f"import random\ndef mine(view, card): return {score}", names)
    with pytest.raises(SimcardsError, match=cause):
        Entrant.of(simcards.strategy(names["mine"]))
