"""A game or a strategy gives the same rows compiled and in Python, in every process, and the check says where not."""

import math
from pathlib import Path

import numba
import numpy as np
import pytest
from helpers import ROOT, in_new_process, lineup_of
from kit_games import write_game
from random_programs import card_turn

import simcards
from simcards import SimcardsError, SimcardsWarning
from simcards.sim.compiler import kernels
from simcards.sim.compiler.library import arithmetic
from simcards.sim.compiler.stages import STAND_INS
from simcards.sim.engine import steering
from simcards.sim.kit import unseated
from simcards.sim.native import foreign, structs

RARELY = "self.turns == 6 and self.pile.top == 'AS' and self.pile.bottom.rank == 2"  # in one hand of 700


def rows_both_ways(variant, hands):
    rules = lineup_of(str(variant)).rules
    program, found = rules.game.program, []
    assert not program.in_python
    for is_compiled, play in ((True, unseated.play_compiled), (False, unseated.play_in_python)):
        state = unseated.new_state(program, rules, is_compiled)
        found.append([play(state, 3, hand) or unseated.rows_of(state) for hand in range(hands)])
    return found


@pytest.mark.parametrize(("name", "hands"), {"sevens": 20, "scopa": 20, "showdown": 50, "taki": 3, "gin": 3}.items())
def test_a_first_draft_is_compiled_with_pythons_rows(name, hands):
    compiled, in_python = rows_both_ways(ROOT / f"tests/inputs/drafts/{name}.py", hands)
    assert compiled == in_python and len(set(compiled)) > 1


@pytest.mark.parametrize("file", ["tests/every_part.py", "tests/lasting_parts.py", "sim/games/blackjack.py"])
def test_numba_compiles_each_kernel_that_a_game_calls(monkeypatch, file):
    """One that it cannot would be compiled from its source, unnoticed and anew for each game."""

    def noting(function, takes):
        by_name[function.__name__] = kernel = foreign.kernel_for(function, takes)
        return kernel

    by_name = {}
    monkeypatch.setattr(kernels, "kernel_for", noting)
    Path("copy.py").write_text((ROOT / file).read_text() + "\nUNUSED = 'so that it is compiled here'\n")
    simcards.simulate("copy.py", hands=2)
    assert "move_card" in by_name and not [name for name, kernel in by_name.items() if not kernel]


def test_room_on_the_stack_is_no_kernel_that_compiled_rules_could_call():
    assert not any(map(foreign.is_foreign, (structs.blank_like, structs.unfilled_like, steering.unfilled_pile)))


@pytest.mark.parametrize("seed", range(4))
def test_a_random_turn_is_compiled_with_pythons_rows(seed):
    top, turn = card_turn(seed)
    write_game(turn, top=top)
    compiled, in_python = rows_both_ways("mine.py", 20)
    assert compiled == in_python


# Each gives a number that is known beforehand. The stock holds more than nine cards.
KNOWN = {
    "xs = list(self.stock); first = xs[0]; self.shuffle(self.stock); n = xs[0] == first": 1,
    "taken = None; top = self.stock.top; self.move(taken or top, self.pile); n = self.pile.top == top": 1,
    "q = self.deck.named('QS')[0]; n = (q in {'QS', 'JD'}) + (q in ('JD', 'QS')) + {'QS': 5}.get(q, 0)": 7,
    "n = len({card for card in self.deck} & {'QS', 'XX'}) + len(set(self.deck.of_rank(2)))": 5,
    "n = max(card.name for card in self.deck) == 'QS'": 1,
    "n = len(self.deck[-4:].of_suit('hearts')) + 10 * (self.deck[:4][::-1][0] == '2S')": 11,
    "n = len(self.deck[:2] * 2 + self.deck[:1]) + self.deck[2:].index('2S')": 6,
    "top = self.stock[-3:]; top.reverse(); self.move(top, self.pile); n = self.pile[-3:] == top": 1,
    "n = sum(place * len(suit) for place, suit in enumerate({card.suit for card in self.deck}))": 8 + 12 + 18,
    "n = [rank for rank in {10, 3, 8}][0] + 10 * len(self.deck.named(f'{self.deck.highest.name[0]}H'))": 13,
    "n = self.choose(seat, 'keep', self.hand[seat], or_else='pass' if seat > 1 else None).rank > 1": 1,
    "n = 10 * Base.BONUS + self.BONUS": 12,
    "bag = Bag(); bag.suits.add('spades'); bag.suits |= {'clubs'}; n = len(bag) + 10 * len(bag.first)": 52,
    "n = sum([0.1] * 10) < 1": 1,
}


CLASSES = """
class Base:
    BONUS = 1

class Bag:
    def __init__(self):
        self.suits = set()

    def __len__(self):
        return len(self.suits)

    @property
    def first(self):
        return next(iter({suit for suit in self.suits}))
"""


def test_cards_in_ordinary_python():
    lines = [f"{code}\nassert n == {number}, n" for code, number in KNOWN.items()]
    write_game("\n".join(lines), "BONUS = 2", CLASSES)
    compiled, in_python = rows_both_ways("mine.py", 5)
    assert compiled == in_python


SETS = """
suits = {card.suit for card in self.hand[seat]} | WILD
self.score[seat] += len(max(suits, key=lambda suit: 0)) + len(suits.pop()) + len(next(iter(WILD)))
"""


@pytest.mark.slow
@pytest.mark.parametrize("obstacle", ["", "chr(65)"])
def test_the_order_of_a_set_is_the_same_in_every_process(obstacle):
    write_game(SETS + obstacle, top="WILD = {'x', 'yy', 'zzz', 'wwww'}")
    code = "import simcards; print(list(simcards.simulate('mine.py', hands=9).seats.points))"
    assert len({in_new_process(code, PYTHONHASHSEED=str(seed)) for seed in range(3)}) == 1


def test_an_overflow_in_a_rare_branch_is_found_at_once_with_its_line():
    place = write_game(f"if {RARELY}:\n    self.count = 10 ** (self.turns + 20) % 97  # here")
    with pytest.raises(SimcardsError, match=f"{place}: a whole number overflows"):
        simcards.simulate("mine.py", hands=1)


@pytest.fixture
def with_a_fault_in_the_compiler(monkeypatch):
    monkeypatch.setitem(STAND_INS, id(math.gcd), arithmetic.lcm)


def test_a_difference_in_a_rare_branch_names_the_first_line_at_which_the_two_part(with_a_fault_in_the_compiler):
    turn = f"if {RARELY}:\n    common = math.gcd(self.turns, 4)  # here\n    self.score[seat] += common"
    place = write_game(turn, top="import math")
    with pytest.raises(SimcardsError, match=f"{place}: this comes to 2 in Python, but to 12 compiled"):
        simcards.simulate("mine.py", hands=1)


def test_so_it_does_for_a_strategy(with_a_fault_in_the_compiler):
    def rarely_odd(view, card):
        if view.turns == 40 and view.size > 2:
            return math.gcd(card.rank, 6)
        return 0

    line = rarely_odd.__code__.co_firstlineno + 2
    with pytest.raises(SimcardsError, match=f"otherwise compiled.*test_kit_compiling.py, line {line}: this comes"):
        simcards.simulate("standard", hands=5000, strategies=simcards.strategy(rarely_odd))


def test_check_lists_the_lines_that_no_hand_reached_under_each_option(cli):
    turn = "if self.turns > 99:\n    self.count = 1\nif self.hard:\n    self.count = 2  # here"
    place = write_game(turn, "hard = Option(True, 'It is hard.')")
    line = int(place.rpartition(" ")[2])
    told = cli("check", "mine.py").out
    assert f"No hand reached mine.py, line {line - 2}." in told and f"2 players, play.hard=false: {place}" in told
    cases = cli("check", "mine.py", "--json").json["unreached"]
    assert [len(case["lines"]) for case in cases] == [1, 2]


def test_all_obstacles_of_a_game_come_in_one_warning_without_numbas_words():
    write_game("chr(65)\nif self.turns > 99:\n    bytes(3)\nprint(f'{seat} plays')")
    with pytest.warns(SimcardsWarning) as caught:
        simcards.simulate("mine.py", hands=2)
    (told,) = (str(warning.message) for warning in caught)
    assert told.count("mine.py, line") == 2 and "chr" in told and "bytes" in told and "numba" not in told.lower()


WORTH = np.linspace(0, 1, 16)


@numba.njit
def mean_of(memory):
    return memory[:4].mean()


def test_a_strategy_may_use_arrays_numpy_its_own_njit_and_ordinary_python():
    @simcards.strategy
    def learned(view, card, *, patience=2):
        view.memory[card.suit] += 1
        longest = max(range(4), key=view.in_suit)
        pairs = sum(other.rank == card.rank for other in view.hand)
        return np.sqrt(WORTH[card.rank]) + mean_of(view.memory) * (card.suit == longest) - patience * pairs

    assert not lineup_of("standard", learned).players[0].built.in_python
    assert simcards.simulate("standard", hands=300, strategies=learned).seats.win.sum() == pytest.approx(300)
