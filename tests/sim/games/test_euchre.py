"""Euchre: positions, OpenSpiel's figures, and what following suit gives away."""

import math
from itertools import permutations

import pytest
from helpers import lineup_of, positions

import simcards
from simcards.sim.support.masks import members

# The makers' returns in so many random hands of OpenSpiel 2.0.2, from benchmarks/openspiel_agreement.py.
THEIR_HANDS = 200_000
THEIR_SHARES = {-2: 0.65205, 1: 0.31529, 2: 0.0246, 4: 0.00806}


def after(table, moves):
    for move in moves.split():
        table.move(move)
    return table


def position(hands, **more):
    return simcards.Table("euchre", hands, **{"trumps": "hearts", "is_maker": [1, 0, 0, 0]} | more)


def test_the_left_bower_is_a_trump_and_not_of_its_own_suit():
    hands = ["AD 9H", "JD 9C", "JH 10D", "AH KD"]
    assert after(position(hands), "9H").legal() == ["JD"]
    assert after(position(hands), "AD").legal() == ["9C", "JD"]
    assert after(position(hands, turn=1), "JD").legal() == ["JH"]


@pytest.mark.parametrize(
    ("trick", "winner"), [("AH JD JH KH", 2), ("AH JD QH KH", 1), ("AS KS 9H AC", 2), ("9S JS AC QS", 3)]
)
def test_who_takes_a_trick(trick, winner):
    assert after(position(trick.split()), trick).tricks.index(1) == winner


@pytest.mark.parametrize(
    ("tricks", "points"),
    [([1, 2, 0, 1], [0, 2]), ([1, 1, 1, 1], [1, 0]), ([0, 1, 3, 0], [1, 0]), ([2, 0, 2, 0], [2, 0])],
)
def test_what_the_teams_score(tricks, points):
    ours = after(position(["JH", "9C", "9S", "9D"], tricks=tricks), "JH 9C 9S 9D").result["points"]
    assert [sum(ours[0::2]), sum(ours[1::2])] == points


def test_the_dealer_is_stuck_or_the_hand_is_thrown_in():
    stuck = after(simcards.Table("euchre"), "pass " * 7)
    assert stuck.turn == 3 and len(stuck.legal()) == 3 and "pass" not in stuck.legal()
    free = after(simcards.Table("euchre", rules={"play.stick_the_dealer": False}), "pass " * 8)
    assert free.result["points"] == [0] * 4


def order_up(table, passes):
    after(table, "pass " * passes)
    table.move(next(call for call in table.legal() if call != "pass"))
    assert table.turn == 3 and len(table.legal()) == 5
    return after(table, table.legal()[0])


def test_a_partner_who_sits_out_does_not_lead_and_shares_the_result():
    table = simcards.Table("euchre")
    (turned,) = table.turned
    after(order_up(table, 2), "yes")
    assert table.turn == 1 and turned in table.hands[3]
    while table.legal():
        table.move(table.legal()[0])
    result = table.result
    assert result["cards_left"] == [5, 0, 0, 0] and result["place"][0] == result["place"][2]


def test_a_canadian_loner_is_not_asked():
    assert order_up(simcards.Table("euchre"), 1).asked == "go alone"
    table = order_up(simcards.Table("euchre", rules={"play.canadian_loner": True}), 1)
    assert (table.asked, table.is_alone) == ("lead", [0, 1, 0, 0])


def test_random_hands_score_as_in_openspiel():
    hands = 100_000
    run = simcards.simulate("euchre", hands=hands)
    returns = run.seats.groupby("hand").points.sum().to_numpy() * (1 - 2 * run.hands.euchres.to_numpy())
    for points, share in THEIR_SHARES.items():
        error = math.sqrt(share * (1 - share) * (1 / hands + 1 / THEIR_HANDS))
        assert abs((returns == points).mean() - share) < 4 * error


def test_who_does_not_follow_is_known_to_lack_just_the_suit_led_with_the_left_bower_among_the_trumps():
    lineup, voids = lineup_of("euchre"), 0
    same_colour = dict(zip("CSDH", "SCHD", strict=True))
    for number in range(40):
        lacks, before = [set() for _ in range(4)], None
        for hand in positions(lineup, number):
            state, facts = hand.state, hand.notation.facts(hand.state)
            names = {card: lineup.rules.cards.code(state.rules.face[card]) for card in members(state.rules.all_cards)}
            trumps = facts["trumps"][:1].upper()
            suits = {name: trumps if name == f"J{same_colour.get(trumps)}" else name[-1] for name in names.values()}
            if before and before[1]["trick"]:
                seat, old = before
                (played,) = set(old["hand"][seat]) - set(facts["hand"][seat])
                if suits[played] != suits[old["trick"][-1]]:
                    lacks[seat].add(suits[old["trick"][-1]])
                    voids += 1
            before = hand.turn, facts
            for seat, watcher in permutations(range(4), 2):
                place, unknown = state.rules.hand[seat], state.rules.all_cards & ~state.beliefs.known[watcher]
                if state.position.layout.cards[place] & unknown:
                    fitting = [card for card in members(unknown) if suits[names[card]] not in lacks[seat]]
                    assert members(state.beliefs.may_hold[watcher][place] & unknown) == fitting
    assert voids > 100
