"""The engine against figures from programs that share no code with it."""

import json
import math
from fractions import Fraction
from pathlib import Path

import pytest
from helpers import ROOT

import simcards
from simcards.sim.games.old_maid.exact import first_seat_loses

FILES = ("figures.json", "more-figures.json", "further-figures.json", "game-figures.json")
CASES = [case for file in FILES for case in json.loads((ROOT / "tests/sim/games" / file).read_text())]
HANDS = 100_000


def per_hand(run, players):
    hands, seats = run.hands, run.seats
    if "hand_number" in hands:  # the figures are of first hands
        hands = hands[hands.hand_number == 0]
        seats = seats[seats.hand.isin(hands.hand)]
    first, summed = seats[seats.seat == 0], seats.groupby("hand").sum(numeric_only=True)
    values = {outcome: hands.outcome == outcome for outcome in ("won", "blocked", "capped")}
    values |= {name: hands[name] for name in ("turns", "plays", "draws") if name in hands}
    values |= {name: summed[name] for name in ("cards_left", "points") if name in summed}
    values |= {"win_first": first.win, "win_last": seats[seats.seat == players - 1].win}
    values |= {"place_first": first.place, "place_last": seats[seats.seat == players - 1].place}
    if "points" in seats:
        squares = (seats.points**2).groupby(seats.hand).sum()
        last = seats[seats.seat == players - 1]
        values |= {"points_first": first.points, "points_last": last.points, "points_squared": squares}
    return values | {"books_first": first.get("books"), "loser_first": first.get("kept_maid")}


@pytest.mark.filterwarnings("ignore:.*can never act")  # the reference program drew its keys at random
@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['variant']}-{case['players']}-{len(case['rules'])}")
def test_agrees_with_the_reference(case):
    variant = case["variant"] or Path("own.toml")
    if "file" in case:
        variant.write_text(case["file"])
    values = per_hand(simcards.simulate(variant, case["players"], HANDS, rules=case["rules"]), case["players"])
    for name, (expected, error) in case["figures"].items():
        spread = values[name].std()
        combined = math.hypot(max(error, spread / math.sqrt(case["hands"])), values[name].sem())
        assert abs(values[name].mean() - expected) <= 4.5 * combined + 2 / case["hands"], name


def test_war_lasts_as_published():
    turns = simcards.simulate("war", hands=200_000).hands.turns
    assert abs(turns.mean() - 270.62) < 4 * turns.sem()  # kevinabrandon/kbWar, from a million games


@pytest.mark.parametrize(
    ("hands", "turns", "outcome"),
    [  # from matthewmayer/beggarmypython, and the last from arXiv 2403.13855
        (["------------KAQ----J------", "-JQQK---K----JK--QA-A-JA--"], 4791, "won"),
        (["---AJ--Q---------QAKQJJ-QK", "-----A----KJ-K--------A---"], 8344, "won"),
        (["---K---Q-KQAJ-----AAJ--J--", "----------Q----KQ-J-----KA"], 10_000, "capped"),
    ],
)
def test_the_published_deals_of_beggar_my_neighbour_come_out_exactly(hands, turns, outcome):
    unused = {rank: [rank + suit for suit in "CDHS"] for rank in "JQKA"}
    unused["-"] = [f"{rank}{suit}" for rank in range(2, 11) for suit in "CDHS"]
    table = simcards.Table("beggar-my-neighbour", [[unused[sign].pop() for sign in hand] for hand in hands])
    while table.legal():
        table.move("go on")
    assert (table.turns, table.outcome) == (turns, outcome)


@pytest.mark.parametrize(("variant", "value"), [("kuhn-poker", 1 / 8), ("leduc-poker", -0.078125)])
def test_random_poker_has_its_exact_value(variant, value):
    """For the first seat, as OpenSpiel's `expected_game_score` gives it."""
    chips = simcards.simulate(variant, hands=1_000_000).seats.query("seat == 0").points
    assert abs(chips.mean() - value) < 4 * chips.sem()


def test_agrees_with_openspiel_on_crazy_eights():
    rules = {"deal.cards": 5, "deal.starter": "plain", "draw.then_play": True, "calls.last_card": 0}
    run = simcards.simulate("plain", 4, 400_000, rules=rules | {"cards.8.wild": True, "cards.8.names_suit": True})
    means = run.hands.plays.mean(), run.hands.draws.mean(), 4 * run.seats.cards_left.mean()
    assert means == pytest.approx((22.887, 10.297, 7.410), rel=0.01)
    assert list(run.seats.groupby("seat").win.mean()) == pytest.approx([0.2774, 0.2594, 0.2420, 0.2212], abs=0.004)


def test_agrees_with_openspiel_on_go_fish():
    assert simcards.simulate("go-fish", 4, rules={"play.refill": 1}).hands.turns.mean() == pytest.approx(
        70.775, rel=0.01
    )


def test_old_maid_seats_go_out_as_published():
    run = simcards.simulate("old-maid", 4, 400_000, rules={"deck.maid": "joker", "play.first_offer": 1})
    assert list(run.seats.groupby("seat").win.mean()) == pytest.approx([0.3844, 0.4324, 0.0947, 0.0885], abs=0.005)


def test_the_dealer_wins_17_in_33_of_the_published_puzzle():
    assert first_seat_loses(ranks=8, copies=2, first_offer=1) == Fraction(17, 33)
    rules = {"deck.maid": "joker", "deck.suits": 2, "deck.ranks": list("A2345678"), "play.first_offer": 1}
    dealer_wins = (simcards.simulate("old-maid", 2, 400_000, rules=rules).hands.winner == 1).mean()
    assert dealer_wins == pytest.approx(17 / 33, abs=0.0035)


@pytest.mark.parametrize("first_offer", [0, 1])
@pytest.mark.parametrize(
    "deck",
    [
        {},
        {"deck.packs": 3},
        {"deck.ranks": ["Q", "K"]},
        {"deck.ranks": ["2", "Q", "K"], "deck.suits": 2},
        {"deck.pairs": 4},
        {"deck.maid": "hidden", "deck.ranks": ["Q", "K"]},
    ],
)
def test_exact_old_maid_chances_match_the_simulation(deck, first_offer):
    run = simcards.simulate("old-maid", 2, 200_000, rules=deck | {"play.first_offer": first_offer})
    assert list(run.seats.groupby("seat").kept_maid.mean()) == pytest.approx(run._answer.exact["kept_maid"], abs=0.005)
