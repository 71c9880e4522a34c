"""A game has the same words, actions and hash on every Python, and another hash after any edit that counts."""

import shutil
from pathlib import Path

import pytest
from kit_games import write_game

import simcards
from simcards import SimcardsError
from simcards.sim.kit.loading import game_from_class, game_from_file
from simcards.sim.rulefiles.layers import resolve
from simcards.sim.user_code import fingerprint, pickling
from simcards.sim.user_code.loading import run_file

pytestmark = pytest.mark.filterwarnings("ignore::simcards.SimcardsWarning")

RISKY = Path(__file__).parents[2] / "inputs" / "risky.py"
SUITS = ["clubs", "diamonds", "hearts", "spades"]
MESSAGES = [" kept '", "'\n", ">", "seat "]
WORDS = ["announce", "double", "it", "pi", "play", "split", "take"]
# Python 3.11 gave these. Stored runs hold such hashes, so never record those anew. The scores follow the deal.
RECORDED = {
    "Plain": ("177a39de0e055ad7", [147, 193], WORDS),
    "Annotated": ("e2f7a12fa8b5e7c5", [150, 196], WORDS),
    "Counting": ("f0e767ad5b8bbf9c", [147, 193], WORDS),
    "Rich": ("a346aa2a4d7ce8c3", [183, 229], sorted([*WORDS, "down", "half", "knock", "up"])),
}


def game_source(file="mine.py", name=""):
    return game_from_file(Path(file), name).game_source


def actions(variant="mine.py"):
    rules = resolve(variant)
    return rules.game.engine.notation(rules).all_moves()


@pytest.mark.parametrize("name", RECORDED)
def test_a_game_is_the_same_on_every_python(name):
    source, scores, words = RECORDED[name]
    found = game_source(RISKY, name)
    assert found.vocabulary.in_code == SUITS + sorted(words + MESSAGES)
    assert actions(f"{RISKY}:{name}")[21:] == ["no", "yes"] * (name == "Rich") + [*SUITS, *words, "go on"]
    assert found.source == source
    shutil.copy(RISKY, "moved.py")
    assert game_source("moved.py", name).source == source
    table = simcards.Table(f"moved.py:{name}")
    while not table.outcome:
        table.move(table.legal()[-1])
    assert table.score == scores


def test_a_description_and_a_strategy_are_the_same_on_every_python():
    module = run_file(RISKY)
    description = game_from_class(module.Annotated).description
    assert description.rule_book == "Each plays a card.\n\nThen he says what he does,\n    and scores for it."
    assert fingerprint.source_hash(module.mine._definition.functions) == "0ca8666f44f1adc4"


def test_a_game_has_the_same_words_on_another_machine():
    shutil.copy(RISKY, "moved.py")
    game = game_from_file(Path("moved.py"), "Rich")
    packed = pickling.pack(game)
    Path("moved.py").unlink()
    assert pickling.unpack(packed).game_source.vocabulary.words == game.game_source.vocabulary.words


# What stands at the top, with the two sides of an edit as <old|new>, and what the turn makes of it.
EDITS = {
    "enum": ("import enum\nclass K(enum.IntEnum):\n A = <1|2>", "K.A"),
    "order of an enum": ("import enum\nK = enum.IntEnum('K', <{'A': 1, 'B': 2}|{'B': 2, 'A': 1}>)", "list(K)[0]"),
    "table": ("import numpy\nT = numpy.zeros(5000, int); T[2500] = <1|2>", "T[seat]"),
    "object": ("class C: pass\nc = C(); c.inner = C(); c.inner.bonus = <1|2>", "c.inner.bonus"),
    "slots": ("class C: __slots__ = ('bonus',)\nc = C(); c.bonus = <1|2>", "c.bonus"),
    "class": ("class C:\n BONUS = <1|2>", "C.BONUS"),
    "class of an object": ("class B:\n BONUS = <1|2>\nclass C(B): pass\nc = C()", "c.BONUS"),
    "method": ("class C:\n def f(self): return <1|2>\nc = C()", "c.f()"),
    "operator": ("class C:\n def __len__(self): return <1|2>\nc = C()", "len(c)"),
    "fields": ("import collections\nP = collections.namedtuple('P', '<a b|b a>')\np = P(1, 2)", "p.a"),
    "factory": (
        "from dataclasses import *\n@dataclass\nclass C:\n n: int = field(default_factory=lambda: <1|2>)",
        "C().n",
    ),
    "listed helper": ("def f(): return <1|2>\nF = [f]", "F[0]()"),
    "order of lambdas": ("a, b = lambda: 1, lambda: 2\nF = <[a, b]|[b, a]>", "F[0]()"),
    "closure": ("def f(n): return lambda: n\nF = {0: f(<1|2>)}", "F[0]()"),
    "cached helper": ("import functools\nN = <1|2>\n@functools.cache\ndef f(): return N", "f()"),
    "partial": ("import functools\nf = functools.partial(lambda n: n, <1|2>)", "f()"),
    "order of a dict": ("D = <{1: 0, 2: 0}|{2: 0, 1: 0}>", "next(iter(D))"),
    "order of an inner dict": ("D = [<{1: 0, 2: 0}|{2: 0, 1: 0}>]", "max(D[0], key=D[0].get)"),
    "default of a dict": ("import collections\nD = collections.defaultdict(lambda: <1|2>)", "D[0]"),
    "list for tuple": ("RUN = <(1, 2)|[1, 2]>", "sorted([2, 1]) == RUN"),
}


def hashes(top, value, **more):
    before, _, rest = top.partition("<")
    sides, _, after = rest.partition(">")
    for side in sides.split("|"):
        write_game(f"self.count = {value}", top=before + side + after, **more)
        yield game_source(name="Mine").source


@pytest.mark.parametrize(("top", "value"), EDITS.values(), ids=EDITS)
def test_an_edit_to_what_a_game_uses_changes_its_hash(top, value):
    old, new = hashes(top, value)
    assert old != new and [old, new] == list(hashes(top, value))


@pytest.mark.parametrize("value", ["Base.BONUS", "super().BONUS"])
def test_an_overridden_constant_is_in_the_hash(value):
    found = set()
    for bonus in (1, 2):
        write_game(f"self.count = {value}", top=f"class Base:\n BONUS = {bonus}", parts="BONUS = 3")
        Path("mine.py").write_text(Path("mine.py").read_text().replace("Mine(Game", "Mine(Base, Game"))
        found.add(game_source().source)
    assert len(found) == 2


@pytest.mark.parametrize(
    ("top", "value"),
    [
        ("D = <{1: 0, 2: 0}|{2: 0, 1: 0}>", "D[1] + D.get(2, 0) + len(D) + (seat in D)"),
        ("class C:\n '<One|Two>'\n N = 1", "C.N"),
        ("class C:\n N = 1\n def unused(self): return <1|2>", "C.N"),
    ],
)
def test_an_edit_that_changes_no_hand_keeps_the_hash(top, value):
    assert len(set(hashes(top, value))) == 1


def test_messages_are_no_actions_and_do_not_count_against_the_limit():
    write_game()
    expected = actions()
    lines = ["print('seat', seat, HELP, sep=': ')", "if seat > 5: raise ValueError(f'no seat {seat}')"]
    lines += [f"assert seat < 5, 'message {number}'" for number in range(200)]
    for count in (3, 200):
        write_game("\n".join(lines[:count]), top="HELP = 'some help'")
        assert actions() == expected


def test_a_word_that_is_put_together_is_refused_with_its_cause():
    place = write_game("self.agrees(seat, f'bid {seat}')  # here")
    with pytest.raises(SimcardsError, match=f"{place}: 'bid 0' .* f-string") as caught:
        simcards.replay(variant="mine.py")
    assert "QS" not in str(caught.value)


NAMING = """\
from simcards.kit import *

class Naming(Game, players=2, deck=[Face(name, colour=colour) for name, colour in [("Ox", "red"), ("Elk", "tan")]]):
    def turn(self, seat):
        name = self.choose_word(seat, "guess", [card.name for card in self.deck])
        colour = self.choose_word(seat, "guess", [card.colour for card in self.deck])
        self.score[seat] += (self.stock.top.name == name) + (self.stock.top.colour == colour)
        if seat:
            self.end()
"""


def test_the_words_on_cards_can_be_chosen():
    Path("naming.py").write_text(NAMING)
    assert actions("naming.py") == ["guess", "go on", "Ox", "Elk", "red", "tan"]
    assert "guesses “" in str(simcards.replay(variant="naming.py", strategies="random"))
    table = simcards.Table("naming.py")
    assert table.legal() == ["Ox", "Elk"]
    table.move("elk")
    assert table.legal() == ["red", "tan"]


@pytest.mark.slow
def test_a_game_that_asks_for_the_name_of_a_card_can_be_compared():
    Path("naming.py").write_text(NAMING)
    assert simcards.compare("naming.py", hands=200).findings
