"""A game at all the limits of the kit, and each step beyond."""

import pickle
from pathlib import Path

import pytest
from helpers import ROOT, lineup_of
from kit_games import write_game

import simcards
from simcards.sim.running import batch
from simcards.sim.running.replay import retell

TALLIES = "\n".join(f"    t{number} = Tally('count {number}', per='seat')" for number in range(19))
OPTIONS = "\n".join(f"    o{number} = Option({number}, 'It is {{value}}.')" for number in range(32))
LARGEST = f"""\
from itertools import combinations, islice
from simcards.kit import *

DECK = [
    Face(f"Card {{n}}", rank=n, suit=f"s{{n % 8}}", **{{f"a{{k}}": n * k for k in range(16)}}) for n in range(1, 513)
]

class Largest(Game, players=9, deck=DECK, aim="points"):
    hand = Zone(per="seat", seen_by="owner")
    heap = Zone(per=110, seen_by="all", ordered=True, lasts="match")
    highest = Tally("the highest card played")
{TALLIES}
{OPTIONS}

    def setup(self):
        for heap in self.heap:
            self.move(heap, self.stock)
        self.shuffle(self.stock)
        self.deal(self.hand, 56)

    def turn(self, seat):
        hand = self.hand[seat]
        if self.turns == 1:
            self.move(self.choose_cards(seat, "lay", islice(combinations(hand, 2), 500)), self.heap[0])
            self.t18[seat] = self.choose_number(seat, "bid", range(1001)) + self.roll(1000)
        card = self.choose(seat, "play", hand, must_if_able=hand.above(500))
        self.move(card, self.heap[card.rank % 110])
        self.score[seat] += card.a15 / 30 + self.o31
        self.highest = max(self.highest, card.rank)
        if self.turns == 9:
            self.end()
"""


@pytest.mark.slow
def test_a_game_at_all_the_limits_runs():
    Path("largest.py").write_text(LARGEST)
    result = simcards.simulate("largest.py", hands=300, out="run")
    assert not lineup_of("largest.py").game.runs_in_python
    assert result.hands.highest.max() == 512 and result.seats.t18.max() > 1800
    events = simcards.events(result, range(3))
    played = events[(events.event == "choose") & (events.verb == "play")]
    ranks = played.card.astype(str).str.removeprefix("Card ").astype(int)
    points = result.seats.set_index(["hand", "seat"]).points
    assert (ranks / 2 + 31).tolist() == points[list(zip(played.hand, played.seat, strict=True))].tolist()
    lineup = lineup_of("largest.py", ["search(rollouts=2)", *["random"] * 8])
    assert retell(lineup, 1).matches(batch.play(lineup, range(2)))
    table = pickle.loads(pickle.dumps(simcards.Table("largest.py")))
    table.move(table.legal()[499])
    assert len(table.legal()) == 1001
    observation, _ = simcards.gym_env("largest.py", opponents="random").reset(seed=0)
    assert observation["action_mask"].sum() == 500


@pytest.mark.parametrize(
    ("game", "refusal"),
    [
        ({"heading": "players=2, deck=usual_deck(packs=10)"}, "520 cards, and the limit is 512"),
        ({"heading": "players=2, deck=[Face('x', 10**9)]"}, "from 0 to 512"),
        ({"heading": "players=2, deck=[Face('x', 9, **{f'a{n}': 1 for n in range(17)})]"}, "17 attributes"),
        ({"parts": "\n".join(f"t{n} = Tally('t')" for n in range(21))}, "21 tallies, and the limit is 20"),
        ({"heading": "players=2, packs='packs'", "parts": "packs = Option(2, '{value} packs.')"}, r"range\(1, 10\)"),
        ({"heading": "players=2, packs='decks'"}, "name of an Option"),
        ({"heading": "players=2, packs=6"}, r"usual_deck\(packs=2\)"),
        ({"heading": "players=0"}, "from 1 to 10"),
        ({"heading": "players=range(10**12)"}, "from 1 to 10"),
        ({"heading": "players=(6, 8), usually=7"}, "6 or 8"),
        ({"turn": "self.roll(1001)"}, "1 to 1,000 sides"),
        ({"turn": "self.choose_number(seat, 'bid', range(10**12))"}, "from 0 to 1,000"),
        ({"turn": "self.choose_cards(seat, 'take', combinations(self.deck, 20))"}, "more than 500 ways"),
        ({"turn": "self.choose_cards(seat, 'take', [])"}, "nothing to choose from"),
        ({"turn": "self.choose_cards(seat, 'take', [self.stock[:2], self.stock[2:4]])"}, "cannot see"),
        ({"turn": "self.score[seat] = 1e10"}, "up to 1,000,000,000"),
        ({"turn": "self.totals[seat] = 1"}, "cannot be set"),
        ({"turn": "self.deal(self.pile, 1, source=self.hand[seat])"}, "an ordered zone"),
        ({"parts": "stock = Zone(seen_by='nobody', lasts='match')"}, "declare another zone"),
        ({"parts": "dealer = Tally('x')\nkept = Number(lasts='match')"}, "'dealer' is a column"),
        ({"parts": "pays = Option(1 / 3, '{value}')"}, "up to 3 decimals"),
    ],
)
def test_a_step_beyond_is_refused(game, refusal):
    write_game(top="from itertools import combinations", **game)
    with pytest.raises(simcards.SimcardsError, match=refusal):
        simcards.simulate("mine.py", hands=10)


def test_the_size_of_the_state_changes_no_hand():
    text = (ROOT / "tests/lasting_parts.py").read_text()
    Path("small.py").write_text(
        text.replace("Option(3,", "Option(2,").replace("among=range(1, 4)", "among=range(1, 3)")
    )
    players = ["miser", "random", "search(rollouts=6)", "random"]
    small = lineup_of("small.py", players)
    large = lineup_of(str(ROOT / "tests/lasting_parts.py"), players, rules={"play.packs": 2})
    assert small.rules.state_kind is not large.rules.state_kind
    assert not len(batch.play(small, range(60)).differing_from(batch.play(large, range(60))))
