"""A fault in a game is an error that names its line: never a wrong row, a crash or an endless wait."""

import shlex
from pathlib import Path

import pytest
from kit_games import write_game

import simcards
from simcards import SimcardsError, SimcardsWarning

FAULTS = {
    "self.hand[seat + 2]": "no such seat",
    "self.hand[-1]": "no such seat",
    "self.score[2] = 1": "no such seat",
    "self.next = 5": "no such seat",
    "self.pile.top": "this zone is empty",
    "self.hand[seat].top": "no top or bottom",
    "self.hand[seat][3]": "not so many cards",
    "self.pile.highest": "there is no card here",
    "self.stock.top.owner": "no player has had this card",
    "self.deal(self.hand, 30)": "does not hold so many",
    "self.choose(seat, 'play', self.pile)": "nothing to choose from",
    "self.choose_number(seat, 'bid', [2000])": "from 0 to 1,000",
    "self.choose_seat(seat, 'rob', [7])": "no such seat",
    "self.move(self.no_card, self.pile)": "no card to move",
    "self.move(self.stock.top, self.hand)": "Name one of the row",
    "self.shuffle(self.pile)": "that nobody sees",
    "self.stock.of_suit('heart')": "no such suit",
    "self.stock.named('QX')": "no card of this name",
    "self.count = 2.5": "no whole number",
    "self.count = 'many'": "declare a Word",
    "self.count = 10**12": "up to 1,000,000,000",
    "self.cuont = 1": "not declared",
    "self.pille": "Did you mean 'pile'",
    "self.pile = []": "cannot be set",
    "self.stock.top.rang": "Did you mean 'rank'",
    "self.go_out(seat); self.go_out(seat)": "out already",
    "hash(self.stock.top)": "differs from run to run",
    "1 // self.count": "ZeroDivisionError",
    "while not self.count: pass": "may never end",
    "while True: self.roll(6)": "may never end",
}


@pytest.mark.parametrize(("line", "reason"), FAULTS.items(), ids=FAULTS)
def test_a_fault_names_its_line(line, reason):
    place = write_game(f"{line}  # here")
    with pytest.raises(SimcardsError) as caught:
        simcards.replay(variant="mine.py")
    assert f"{place}: " in str(caught.value) and reason in str(caught.value)


RARE = """
if self.turns == 6 and self.pile.top == "AS" and self.pile.bottom.rank == 2 and self.pile[1].suit == "clubs":
    if self.case == 0:
        self.score[seat + 1] = 1  # 0
    elif self.case == 1:
        self.count = (1, 2)[seat + 5]  # 1
    elif self.case == 2:
        self.count = 1 // self.count  # 2
    elif self.case == 3:
        for card in self.pile.above(20):
            last = card
        self.count = last.rank  # 3
    elif self.case == 4:
        while self.count == 0:  # 4
            self.count = 0  # 4
    elif self.case == 5:
        self.count = POINTS[seat]  # 5
    else:
        raise ValueError("no luck")  # 6
"""


@pytest.mark.parametrize(
    ("case", "reason"),
    list(enumerate(["no such seat", "IndexError", "ZeroDivision", "Unbound", "never end", "KeyError", "no luck"])),
)
def test_a_fault_that_only_compiled_code_meets_names_its_line_and_its_hand(cli, case, reason):
    write_game(RARE, "case = Option(0, 'Case {value}.')", "POINTS = {5: 1}")
    failed = cli("run", "--variant", "mine.py", "--set", f"play.case={case}")
    lines = [number for number, line in enumerate(Path("mine.py").read_text().splitlines(), 1) if f"# {case}" in line]
    assert failed.code == 2 and reason in failed.err and any(f"mine.py, line {line}:" in failed.err for line in lines)
    hand = failed.err.rpartition("--hand ")[2].strip(".\n")
    told = cli("replay", "--variant", "mine.py", "--set", f"play.case={case}", "--hand", hand)
    assert int(hand) > 300 and told.code == 2 and reason in told.err and "plays A♠" in told.err


def test_a_hand_that_search_imagines_may_break_the_game():
    """A hidden number and a card agree in every true hand, and in few imagined ones."""
    turn = """
    if self.turns == 1:
        self.lowest = self.hand[1].lowest.rank
    if self.turns == 2:
        assert self.lowest == self.hand[1].lowest.rank
    """
    write_game(turn, "lowest = Number(seen_by='nobody', among=range(2, 15))")
    assert set(simcards.simulate("mine.py", strategies="search", hands=50).hands.outcome) == {"won"}


CHECKED = {
    "self.choose(seat, 'take', self.hand[1 - seat] | self.stock.top)  # here": "which it cannot see",
    "self.choose_number(seat, 'guess', range(self.stock.top.rank))  # here": "give them away",
    "self.choose(seat, 'add', self.hand[seat].above(13))  # here": "nothing to choose from",
    "self.score[seat] += (2 ** (self.turns + 70)) > 0  # here": "overflows",
    "return": "no hand ended",
    "self._state.position.layout.cards[0] = 0": "made or lost",
    "max([SEEN]).append(seat)": "changes a global",
}


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(("line", "reason"), CHECKED.items(), ids=CHECKED.values())
def test_check_and_the_first_run_find_a_fault(cli, short_checks, line, reason):
    place = write_game(line, top="SEEN = []")
    checked = cli("check", "mine.py", "--set", "play.max_turns=50")
    assert checked.code == 2 and place in checked.err and reason in checked.err and ", line " in checked.err
    replay = shlex.split(checked.err.rpartition("To see the hand: simcards ")[2])
    assert "--hand" in replay and "Usage" not in cli(*replay).err
    with pytest.raises(SimcardsError, match=reason):
        simcards.simulate("mine.py", hands=10, rules={"play.max_turns": 50})


@pytest.mark.parametrize("secret", ["self.stock.top.rank", "self.die"])
def test_check_finds_options_that_give_something_away_late_in_a_hand(secret):
    turn = f"""
    if self.turns == 1:
        self.die = self.roll(20, seen_by=1)
    if self.turns < 99:
        self.agrees(seat, "wait")
        return
    self.choose_number(0, "guess", range({secret}))  # here
    self.end()
    """
    place = write_game(turn, "die = Tally('pips')")
    with pytest.raises(SimcardsError, match=f"{place}: .*give them away"):
        simcards.simulate("mine.py", hands=1)


def test_check_tries_each_table_size_and_each_value_of_an_option(cli, short_checks):
    write_game(
        "assert self.players < 4 or not self.hard",
        "hard = Option(True, 'It is hard.')",
        heading="players=range(2, 5), usually=2",
    )
    assert "--players 4" in cli("check", "mine.py").err
    assert "--set play.hard=true" in cli("check", "mine.py", "--players", 4, "--set", "play.hard=false").err
    assert cli("check", "mine.py", "--players", 2, "--json").json["rule_sets"] == 2


REFUSED = [
    ({"heading": "players=11"}, "from 1 to 10"),
    ({"heading": "player=2"}, "Did you mean 'players'"),
    ({"heading": "players=2, best='low'"}, "Did you mean 'lowest'"),
    ({"heading": "players=2, deck=(Face(str(n)) for n in range(10**9))"}, "more than the limit"),
    ({"heading": "players=2, deck=[Face('A'), Face('a')]"}, "List it once"),
    ({"heading": "players=3, teams=2"}, "equal teams"),
    ({"parts": "grid = Zone(per=('seat', 100), seen_by='all')"}, "zones, and the limit is 120"),
    ({"parts": "grid = Number(per=(200, 200))"}, "the limit is 200"),
    ({"parts": "\n".join(f"o{n} = Option(True, 'Yes.')" for n in range(33))}, "33 options"),
    ({"parts": "bid = Number(per='seat', seen_by='owner')"}, "must say what it can be"),
    ({"parts": "secret = Zone(seen_by='owner')"}, "needs an owner"),
    ({"parts": "turns = Number()"}, "has the name 'turns' already"),
    ({"parts": "points = Tally('points')"}, "a column already"),
    ({"parts": "players = 4"}, "belongs in the heading"),
    ({"parts": "bonus = Option(3, 'There is a bonus.')"}, "needs {value}"),
    ({"turn": "self.count = self.stock.top.suit == 'heart'"}, "Did you mean 'hearts'"),
    ({"turn": "self.count = self.stock.top.rank == 'Q'"}, "a rank is a number"),
    ({"turn": "self.count = ACE", "heading": "players=2, deck=usual_deck(aces='low')"}, "write 1 for ACE"),
    ({"turn": "self.count = random.randint(1, 6)", "top": "import random"}, "self.roll"),
    ({"turn": "global SEEN; SEEN = 1"}, "writes to the global"),
    ({"turn": "self.count = len(SUITS[0])", "top": "SUITS = list({'a', 'bb'})"}, "line 2: this goes through a set"),
    ({"heading": "players=2, deck=[Face(n, copies=9) for n in NAMES]", "top": "NAMES = {'a', 'b'}"}, "set of words"),
    ({"turn": "if True"}, "SyntaxError"),
]


@pytest.mark.parametrize(("game", "reason"), REFUSED, ids=[reason for _, reason in REFUSED])
def test_a_wrong_declaration_is_refused_at_once(cli, game, reason):
    write_game(**game)
    refused = cli("rules", "mine.py")
    assert refused.code == 2 and reason in refused.err


IN_PYTHON = {
    "ranks = list(map(chr, [65 + seat]))": "chr is not compiled",
    "ranks = 'n' + str(seat)": "can only be printed",
    "ranks = self._state.asked": "the engine's own",
}


@pytest.mark.parametrize(("line", "reason"), IN_PYTHON.items(), ids=IN_PYTHON.values())
def test_what_cannot_be_compiled_runs_in_python_with_the_same_rows(line, reason):
    write_game()
    expected = simcards.simulate("mine.py", hands=20).seats
    place = write_game(f"{line}; self.count = ranks == 'n1'  # here")
    with pytest.warns(SimcardsWarning, match=f"{place}: .*{reason}"):
        assert simcards.simulate("mine.py", hands=20).seats.equals(expected)


LISTS = """
hand = self.hand[seat]
ranks = sorted([card.rank for card in hand] + [7], reverse=seat == 1)
by_suit = sorted(self.stock[-9:], key=lambda card: (card.suit == "hearts", -card.rank))
sums = [0]
for rank in ranks:
    sums = sums + [total + rank for total in sums]
counts = [0] * 15
for card in reversed(self.stock[:20]):
    counts[card.rank] += 1
    self.count = (3 * self.count + card.rank) % 1000
chosen = []
for card in by_suit[::-1]:
    if card.rank not in ranks and len(chosen) < 3:
        chosen.append(card)
suits = {card.suit for card in chosen}
suits.add("clubs")
ranks.remove(7)
ranks.sort()
last = ranks.pop()
ranks += [last, last]
self.move(chosen, self.pile if seat else self.stock, under=seat == 0)
target = self.choose_seat(seat, "pick", [other for other in self.others(seat)] + [seat])
word = self.choose_word(seat, "say", ["a", "b"] if seat else ["a"])
self.score[target] += sum(sums) + 100 * counts.index(max(counts)) + len(suits) + ranks.count(last) + self.count
self.score[seat] += self.choose_number(seat, "bid", sorted(set(counts))) + (ranks[-2:] == [last, last]) + (word == "b")
self.score[seat] += by_suit[0].rank + sum({card.rank for card in self.pile}) + len(self.around(seat)[1:])
"""


def test_lists_and_sets_are_compiled_and_do_what_pythons_do(cli):
    write_game(LISTS)
    found = cli("check", "mine.py", "--json").json
    assert not found["in_python"] and found["python_hands"] > 50


def test_a_replay_prints_each_line_once(capsys):
    write_game("print('turn', self.turns)")
    simcards.replay(variant="mine.py")
    assert capsys.readouterr().out.split() == [word for turn in range(1, 7) for word in ("turn", str(turn))]


def test_a_game_may_not_catch_the_kits_own_signal():
    write_game("try:\n    self.end()\nexcept Exception:\n    return")
    with pytest.raises(SimcardsError, match="an `except` has caught"):
        simcards.Table("mine.py")
