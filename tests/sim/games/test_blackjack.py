"""Blackjack against a naive twin, and against its published figures."""

import random

import pytest
from helpers import lineup_of

import simcards
from simcards.sim.running import batch
from simcards.sim.running.scores import as_users_see_them

VALUES = {"A": 1, "J": 10, "Q": 10, "K": 10} | {str(number): number for number in range(2, 11)}


def total_of(values):
    return sum(values) + 10 if 1 in values and sum(values) <= 11 else sum(values)


def is_soft(values):
    return total_of(values) != sum(values)


def naive_moves(hand, hands, rules):
    of_split_aces = len(hands) > 1 and hand[0] == 1
    may_draw = total_of(hand) < 21 and not of_split_aces
    is_high_enough = not rules["double_from"] or (total_of(hand) >= rules["double_from"] and not is_soft(hand))
    moves = {
        "stand": True,
        "hit": may_draw,
        "double": may_draw and len(hand) == 2 and is_high_enough and (len(hands) == 1 or rules["double_after_split"]),
        "split": hand == hand[:1] * 2 and len(hands) < rules["hands"] and (rules["resplit_aces"] or not of_split_aces),
        "surrender": rules["surrender"] and len(hands) == 1 and len(hand) == 2,
    }
    return {move for move, is_open in moves.items() if is_open}


def naive_round(shoe, choose, rules):
    """What the player wins."""
    first, dealer = [next(shoe)], [next(shoe)]
    first.append(next(shoe))
    dealer.append(next(shoe))
    if 21 in (total_of(first), total_of(dealer)):
        return (total_of(first) == 21) - 1 if total_of(dealer) == 21 else rules["blackjack_pays"]
    hands, bets = [first], [1] * 4
    for place, hand in enumerate(hands):
        move = "hit"
        while move in ("hit", "split") and total_of(hand) <= 21:
            if len(hand) == 1:
                hand.append(next(shoe))
            move = choose(naive_moves(hand, hands, rules))
            if move == "surrender":
                return -0.5
            if move == "split":
                hands.append([hand.pop()])
            elif move != "stand":
                hand.append(next(shoe))
            bets[place] += move == "double"
    while min(map(total_of, hands)) <= 21 and total_of(dealer) < 17 + (is_soft(dealer) and rules["hit_soft_17"]):
        dealer.append(next(shoe))
    to_beat = total_of(dealer) if total_of(dealer) <= 21 else 0
    signs = [-1 if total > 21 else (total > to_beat) - (total < to_beat) for total in map(total_of, hands)]
    return sum(sign * bet for sign, bet in zip(signs, bets, strict=False))


USUAL = {"blackjack_pays": 1.5, "hit_soft_17": True, "double_from": 0, "double_after_split": True, "hands": 4}
USUAL |= {"resplit_aces": False, "surrender": True}
OTHER = {"blackjack_pays": 1.2, "hit_soft_17": False, "double_from": 10, "double_after_split": False, "hands": 3}
OTHER |= {"resplit_aces": True, "surrender": False}


@pytest.mark.parametrize("rules", [USUAL, OTHER], ids=["usual", "other"])
def test_each_round_goes_as_in_a_naive_twin(rules):
    chance, splits = random.Random(0), 0
    for _ in range(250):
        ranks = chance.choices(chance.choice([list(VALUES), ["A", "A", "8", "8", "6", "K"]]), k=24)
        shoe = [f"{rank}{'CDHS'[place % 4]}" for place, rank in enumerate(ranks)]
        settings = {f"play.{key}": value for key, value in rules.items()}
        table = simcards.Table("blackjack", [""], shoe=shoe, rules=settings)

        def choose(moves, table=table):
            assert set(table.legal()) == moves
            move = "split" if "split" in moves else chance.choice(sorted(moves))
            table.move(move)
            return move

        won = naive_round(map(VALUES.get, ranks), choose, rules)
        assert table.result["points"] == [won] and table.outcome == ("won" if won > 0 else "lost")
        splits += table.spots > 1
    assert splits > 20


def points_of(strategy, rounds, **options):
    lineup = lineup_of("blackjack", strategy, rules={f"play.{key}": value for key, value in options.items()})
    return as_users_see_them(lineup.rules, batch.play(lineup, range(rounds)).seats)["points"]


def test_the_house_edge_is_near_the_published_one():
    """To ±0.2 hundredths of a bet. benchmarks/blackjack.py plays enough for three digits."""
    assert -100 * points_of("basic", 2_000_000).mean() == pytest.approx(0.556, abs=0.2)


def test_counting_beats_the_house_but_gains_nothing_from_a_fresh_shoe():
    assert 100 * points_of("hi_lo", 1_500_000, most_bet=12, packs=2).mean() > 1
    assert (points_of("hi_lo", 5000, most_bet=12, cut=0) == points_of("basic", 5000, most_bet=12, cut=0)).all()


def test_the_shoe_is_shuffled_after_the_round_that_passes_the_cut():
    events = simcards.events(simcards.simulate("blackjack", hands=300, rules={"play.packs": 1, "play.cut": 50}))
    dealt = events[events.source == "shoe"].groupby("hand").size()
    shuffles, since = set(events[events.event == "shuffle"].hand), 0
    for hand, cards in dealt.items():
        assert (hand in shuffles) == (since > 26)
        since = cards + (since if since <= 26 else 0)
