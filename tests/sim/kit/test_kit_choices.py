"""Sets of cards, named cards, large numbers, fractions, sitting out, and playing alone or together."""

from collections import Counter
from math import comb
from pathlib import Path

import pytest
from helpers import ROOT
from kit_games import write_game

import simcards

PAIRS = """
if self.turns == 1:
    two = self.choose_cards(seat, "show", combinations(self.hand[seat], 2), or_else="pass")
    self.show(two)
    self.shown = sum(card.rank for card in two)
"""


def write_pairs(heading="players=2"):
    write_game(PAIRS, "shown = Tally('ranks')", "from itertools import combinations", heading)


def test_a_way_is_named_by_its_cards_in_any_order():
    write_pairs()
    table = simcards.Table("mine.py", ["2C 9H KS", "3C 4C 5C"])
    assert table.legal() == ["2C 9H", "2C KS", "9H KS", "pass"] and table.asked == "show"
    with pytest.raises(simcards.SimcardsError, match="not legal"):
        table.move("2C 3C")
    table.move("ks 9♥")
    assert table.shown == 22 and table.legal() == ["2C", "9H", "KS"]


def test_ways_that_differ_only_in_copies_are_one_option_and_random_picks_evenly():
    write_pairs("players=2, deck=[Face('low', 5, rank=1), Face('high', 1, rank=10)]")
    assert simcards.Table("mine.py", ["low low high", "low low low"]).legal() == ["low low", "low high", "pass"]
    shares = simcards.simulate("mine.py", hands=12_000).hands.shown.value_counts(normalize=True)
    assert shares[[0, 2, 11]].tolist() == pytest.approx([5 / 12, 5 / 12, 1 / 6], abs=0.015)


def test_a_strategy_scores_ways():
    write_pairs()
    highest = simcards.strategy(game="mine.py")(lambda view, cards: sum(card.rank for card in cards))
    mean_rank_of_the_lowest = sum(comb(4 * (15 - rank), 3) for rank in range(2, 15)) / comb(52, 3) + 1
    shown = simcards.simulate("mine.py", hands=20_000, strategies=highest).hands.shown
    assert shown.mean() == pytest.approx(3 * 8 - mean_rank_of_the_lowest, abs=0.1)


PICK = """\
from itertools import combinations
from simcards.kit import *

class Pick(Game, players=2, aim="points"):
    hand = Zone(per="seat", seen_by="owner")
    crib = Zone(seen_by="nobody")
    missed = Tally("ranks that could have been kept")

    def turn(self, seat):
        self.deal(self.hand, 6)
        best = sum(card.rank for hand in self.hand for card in hand[2:])
        for one in self.seats:
            self.move(self.choose_cards(one, "discard", combinations(self.hand[one], 2)), self.crib)
        for one in self.seats:
            self.score[one] = sum(card.rank for card in self.hand[one])
        self.missed = best - sum(self.score)
        self.end()
"""


@pytest.mark.trains(0.05)
@pytest.mark.parametrize(
    ("player", "most_missed"), [("search", 0), ("search(policy=learnt,rollouts=150)", 0.5), ("learnt", 1)]
)
def test_search_and_the_learner_find_the_best_way_after_another_was_chosen_unseen(player, most_missed):
    Path("pick.py").write_text(PICK)
    assert simcards.simulate("pick.py", hands=100, strategies=player).hands.missed.mean() <= most_missed


def test_a_card_that_is_named_need_not_be_seen_and_all_hear_it():
    turn = """
    named = self.name_card(seat, "ask for", self.deck.of_suit("hearts") - self.hand[seat])
    self.count += named in self.hand[self.left_of(seat)]
    """
    write_game(turn)
    table = simcards.Table("mine.py", ["2H 3C 4C", "QH 5C 6C"])
    assert len(table.legal()) == 12 and "2H" not in table.legal()
    table.move("QH")
    assert table.count == 1
    events = simcards.events(simcards.simulate("mine.py", hands=20, strategies="search(rollouts=20)"))
    asked = events[events.verb == "ask for"]
    assert len(asked) == 120 and asked.card.astype(str).str.endswith("H").all()


def test_dice_and_chosen_numbers_reach_1000():
    turn = """
    if self.turns == 1:
        self.bid = self.choose_number(seat, "bid", range(1001))
        self.die = self.roll(1000)
        self.score[seat] -= abs(self.bid - 700)
    """
    write_game(turn, "bid = Tally('bids')\ndie = Tally('dice')", heading="players=2, aim='points'")
    hands = simcards.simulate("mine.py", hands=20_000).hands
    assert set(hands.bid) == set(range(1001)) and set(hands.die) == set(range(1, 1001))
    near = simcards.strategy(game="mine.py")(lambda view, number: -abs(number - 777))
    assert set(simcards.simulate("mine.py", hands=20, strategies=near).hands.bid) == {777}
    assert abs(simcards.simulate("mine.py", hands=4, strategies="search").hands.bid - 700).max() < 10
    table = simcards.Table("mine.py")
    table.move("1000")
    assert table.bid == 1000 and "1000" in simcards.env("mine.py").moves


def test_an_agent_is_never_offered_only_some_of_the_numbers():
    write_game("self.choose_number(seat, 'bid', [1, 100 * self.players])")
    assert simcards.Table("mine.py").legal() == ["1", "200"]
    with pytest.raises(simcards.SimcardsError, match="no action"):
        simcards.gym_env("mine.py", opponents="random").reset(seed=0)


def test_fractions_add_up_exactly():
    turn = """
    if self.turns == 1:
        for _ in range(10):
            self.score[0] += self.pays
            self.score[1] -= 1 / 3
        self.count = self.score[0] == 1
        self.end()
    """
    write_game(turn, "pays = Option(0.1, 'It pays {value}.', tries=(2,))")
    table = simcards.Table("mine.py")
    assert table.score == [1, -10 / 3] and table.count == 1
    simcards.simulate("mine.py", hands=10, rules={"play.pays": 0.095}, out="run")
    assert simcards.load("run").seats.points.tolist() == [0.95, -10 / 3] * 10
    with pytest.raises(simcards.SimcardsError, match="up to 3 decimals"):
        simcards.simulate("mine.py", rules={"play.pays": 0.0001})


def test_a_whole_score_can_still_count_in_a_game_with_fractions():
    write_game("self.count = len(range(self.score[seat])) + int(0.5 * self.turns)")
    result = simcards.simulate("mine.py", hands=10)
    assert result.seats.points.min() >= 6 and not simcards.sim.rulefiles.layers.game_of("mine.py").runs_in_python


def test_who_sits_out_has_no_turns_and_still_wins_with_his_team():
    write_game(
        "if self.turns == 1:\n    self.sit_out(2)\nif self.turns == 9:\n    self.end(winner=0)",
        heading="players=4, teams=2",
    )
    seats = simcards.simulate("mine.py", hands=1).seats
    assert seats.cards_left.tolist() == [0, 0, 3, 1] and seats.win.tolist() == [0.5, 0, 0.5, 0]
    assert seats.place.tolist() == [1, 3, 1, 3]


def test_clock_patience_is_won_once_in_13():
    hands = simcards.simulate(ROOT / "tests/inputs/drafts/clock.py", hands=100_000).hands
    assert hands.outcome.value_counts(normalize=True)[["won", "lost"]].tolist() == pytest.approx(
        [1 / 13, 12 / 13], abs=0.003
    )


def test_those_who_play_together_win_and_lose_together():
    write_game(
        "if self.turns == 2 and self.pile.top.suit == 'hearts':\n    self.end(winner=seat)",
        heading="players=(2, 5), teams=1",
    )
    result = simcards.simulate("mine.py", players=5, hands=4000)
    winners = (result.seats.win > 0).groupby(result.seats.hand).sum()
    assert Counter(zip(winners, result.hands.outcome, strict=True)).keys() == {(5, "won"), (0, "lost")}
    assert (winners > 0).mean() == pytest.approx(0.25, abs=0.025)
    with pytest.raises(simcards.SimcardsError, match="takes 2 or 5 players, not 3"):
        simcards.simulate("mine.py", players=3)


def test_a_game_may_keep_names_that_the_kit_has_too():
    parts = "totals = Number(per='seat')\npacks = 2\ndef sit_out(self, seat):\n    self.totals[seat] += self.packs"
    write_game("self.sit_out(seat)\nself.score[seat] += 100 * self.totals[seat]", parts)
    result = simcards.simulate("mine.py", hands=3)
    assert (result.seats.points > 1200).all() and "match" not in result.hands
