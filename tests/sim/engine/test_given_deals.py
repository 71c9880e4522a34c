"""Given cards, against throwing away the deals that do not fit."""

import math
from collections import Counter
from pathlib import Path

import pytest
from helpers import ROOT, standard_errors_apart

import simcards
from simcards import SimcardsError


def test_aces_against_kings_win_and_tie_as_often_as_counting_all_boards_says():
    given = {"hand[0]": "AC AD", "hand[1]": "KH KS"}
    seats = simcards.simulate(ROOT / "tests/inputs/showdown.py", given=given, hands=200_000).seats
    wins = seats[seats.seat == 0].win
    for found, boards in ((wins == 1, 1_388_072), (wins == 0.5, 6_538)):
        share = boards / 1_712_304
        assert abs(found.mean() - share) < 3 * math.sqrt(share * (1 - share) / len(wins))


SMALL_GAME = """
from simcards.kit import *

class Small(Game, players=2, deck=usual_deck(ranks="2 3 4 5", suits="hearts spades", packs=2)):
    hand = Zone(per="seat", seen_by="owner")
    pile = Zone(seen_by="all", ordered=True)
    fits = Tally("deals that fit")
    own = Tally("ranks of the first")
    twos = Tally("twos of the first")
    other = Tally("ranks of the second")
    under = Tally("cards in the pile")

    def setup(self):
{setup}

    def turn(self, seat):
        self.fits += {fits}
        self.own += sum(card.rank for card in self.hand[0])
        self.twos += len(self.hand[0].named("2H"))
        self.other += sum(card.rank for card in self.hand[1])
        self.under += len(self.pile)
        self.end()
"""
SETUPS = {
    "plain": ["self.deal(self.hand, 3)", "self.deal(self.pile, 1)"],
    "until a low card is turned": [
        "self.deal(self.pile, 1)",
        "while self.pile.top.rank > 3:",
        "    self.deal(self.pile, 1)",
        "self.deal(self.hand, 3)",
    ],
    "dealt again without a 5": [
        "self.deal(self.hand, 3)",
        "if not self.hand[0].of_rank(5):",
        "    self.move(self.hand[0] | self.hand[1], self.stock)",
        "    self.shuffle(self.stock)",
        "    self.deal(self.hand, 3)",
        "self.deal(self.pile, 1)",
    ],
    "the highest card is handed over": [
        "self.deal(self.hand, 3)",
        "self.move(self.hand[1].highest, self.hand[0])",
        "self.deal(self.pile, 1)",
    ],
}
GIVEN = [
    ({"hand[0]": "2H"}, '"2H" in self.hand[0]'),
    ({"hand[0]": "2H 2H"}, 'len(self.hand[0].named("2H")) == 2'),
    ({"hand[0]": "2H", "pile": "2H"}, '"2H" in self.hand[0] and "2H" in self.pile'),
    ({"hand[0]": "5S 4H", "hand[1]": "2H"}, '"5S" in self.hand[0] and "4H" in self.hand[0] and "2H" in self.hand[1]'),
]


@pytest.mark.parametrize(
    ("setup", "given", "fits"),
    [
        pytest.param(lines, *case, marks=[pytest.mark.thorough] * ((row + column) % 2), id=f"{name}-{column}")
        for row, (name, lines) in enumerate(SETUPS.items())
        for column, case in enumerate(GIVEN)
    ],
)
def test_the_rest_is_dealt_as_if_other_deals_were_thrown_away(setup, given, fits):
    Path("small.py").write_text(SMALL_GAME.format(setup="\n".join(" " * 8 + line for line in setup), fits=fits))
    every = simcards.simulate("small.py", hands=400_000).hands
    dealt, kept = simcards.simulate("small.py", given=given, hands=20_000).hands, every[every.fits == 1]
    assert (dealt.fits == 1).all() and len(kept) > 1000
    assert all(standard_errors_apart(dealt[name], kept[name]) < 3.5 for name in ("own", "twos", "other", "under"))


def first_deals(variant, rules, count, **options):
    """The first seat's cards, and the card on the pile."""
    events = simcards.events(simcards.simulate(variant, rules=rules, players=2, hands=count, **options))
    dealt = events[(events.event == "deal") & (events.seat == 0)].groupby("hand").card.agg(list)
    turned = events[events.event == "turn_up"].groupby("hand").card.last()
    return list(zip(dealt, turned.reindex(dealt.index), strict=True))


def test_copies_in_a_game_that_is_written_by_hand_come_as_often_as_by_chance():
    rules = {"deck.packs": 2, "deal.cards": 20, "play.max_turns": 1}
    deals = first_deals("standard", rules, 3000, given={"hand[0]": "5H", "pile": "6C"})
    assert all(top == "6C" for _, top in deals)
    copies = Counter(hand.count("5H") for hand, _ in deals)
    both, only_one = 20 * 19, 2 * 20 * 83  # ways to lie among the other 103 cards
    share = both / (both + only_one)
    assert set(copies) == {1, 2} and abs(copies[2] / 3000 - share) < 3.5 * math.sqrt(share * (1 - share) / 3000)


@pytest.mark.parametrize("variant", ["cheat", "go-fish", "old-maid", "hearts", "oh-hell", "rummy", "uno"])
def test_each_kind_of_game_deals_them(variant):
    card = "Red 5" if variant == "uno" else "5H"
    run = simcards.simulate(variant, given={"hand[1]": card}, hands=20, out="r")
    story = simcards.events("r")
    assert len(run.hands) == 20 and set(story[story.card == card].groupby("hand").seat.first()) <= {1}


def test_they_are_part_of_the_identity_of_a_run_in_any_spelling(cli):
    def folder(*given):
        return cli("run", "--variant", "oh-hell", "--hands", 10, *given, "--json").json["out"]

    aces = folder("--given", "hand[0]=AC AD")
    assert aces == folder("--given", "Hand[0]=a♦, ac")
    assert len({aces, folder(), folder("--given", "hand[1]=AC AD")}) == 3


@pytest.mark.parametrize(
    ("variant", "given", "cause"),
    [
        ("oh-hell", {"hand[0]": "AC", "hand[1]": "AC"}, "A♣|AC"),
        ("oh-hell", {"trump_card": "AC AD"}, "trump_card has at most one card when play begins, not 2"),
        ("oh-hell", {"trick": "AC"}, "trick has no cards when play begins"),
        ("oh-hell", {"hands[0]": "AC"}, r"hand\[0\]"),
        ("oh-hell", {"hand[4]": "AC"}, r"hand\[3\]"),
        ("euchre", {"hand[0]": "2C"}, "2C|2♣"),
        ("oh-hell", "AC AD", "takes a dict"),
    ],
)
def test_what_cannot_be_is_refused_with_its_cause(variant, given, cause):
    with pytest.raises(SimcardsError, match=cause):
        simcards.simulate(variant, given=given, hands=5)
