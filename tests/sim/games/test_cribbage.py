"""Cribbage: the published counts of all hands, positions, and a naive twin that follows whole matches."""

import functools
import math
import random
from collections import Counter, namedtuple
from itertools import combinations, combinations_with_replacement, product

import pytest

import simcards
from simcards.sim.games.cribbage import Cribbage

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
JACK = 11
Card = namedtuple("Card", "rank suit")
# From Steven Lumetta, "Amusing Cribbage Facts". The number of empty cribs is from Wikipedia, "Cribbage statistics".
HANDS_BY_SCORE = [
    *(1009008, 99792, 2813796, 505008, 2855676, 697508, 1800268, 751324, 1137236, 361224),
    *(388740, 51680, 317340, 19656, 90100, 9168, 58248, 11196, 2708, 0),
    *(8068, 2496, 444, 356, 3680, 0, 0, 0, 76, 4),
]


class Board:
    """What the game's own `score_hand` needs of a game."""

    def __init__(self):
        self.score, self.empty_hands = [0], [0]

    def say(self, text):
        pass

    def peg(self, seat, points):
        self.score[seat] += points


def shown(hand, starter, is_crib=False):
    board = Board()
    Cribbage.score_hand(board, 0, hand, starter, is_crib)
    return board.score[0]


def card_named(name):
    return Card(RANKS.index(name[:-1]) + 1, name[-1])


@functools.cache
def suit_patterns(copies, jacks_at, starter_at):
    """For a hand with so many copies of each of its ranks: suits that stand for all that score alike, and how many.

    The starter is a club, which stands for each of the four suits. The places count the hand's ranks.
    """
    alike = {}
    for suits in product(*(combinations("CDHS", count) for count in copies)):
        if starter_at is None or "C" not in suits[starter_at]:
            flat = [suit for of_a_rank in suits for suit in of_a_rank]
            flush = len(set(flat)) == 1 and (5 if flat[0] == "C" else 4)
            has_nobs = jacks_at is not None and "C" in suits[jacks_at]
            alike.setdefault((flush, has_nobs), []).append(flat)
    return [(patterns[0], 4 * len(patterns)) for patterns in alike.values()]


@pytest.mark.parametrize("is_crib", [False, pytest.param(True, marks=pytest.mark.thorough)])
def test_all_hands_score_as_published(is_crib):
    hands = Counter()
    for ranks, starter in product(combinations_with_replacement(range(1, 14), 4), range(1, 14)):
        copies = Counter(ranks)
        places = {rank: place for place, rank in enumerate(copies)}
        for suits, weight in suit_patterns(tuple(copies.values()), places.get(JACK), places.get(starter)):
            hands[shown(list(map(Card, ranks, suits)), Card(starter, "C"), is_crib)] += weight
    assert (hands.total(), hands[0], hands[29]) == (12_994_800, 1_022_208 if is_crib else 1_009_008, 4)
    if not is_crib:
        assert [hands[points] for points in range(30)] == HANDS_BY_SCORE
        assert round(sum(points * count for points, count in hands.items()) / hands.total(), 3) == 4.769


@pytest.mark.parametrize(
    ("names", "in_hand", "in_crib"),
    [("5C 5D 5H JS 5S", 29, 29), ("2H 4H 6H 8H KS", 4, 0), ("2H 4H 6H 8H KH", 5, 5), ("2H 4H 6H 8S KH", 0, 0)],
)
def test_flushes_and_the_best_hand(names, in_hand, in_crib):
    *hand, starter = map(card_named, names.split())
    assert (shown(hand, starter), shown(hand, starter, is_crib=True)) == (in_hand, in_crib)


def position(hands, moves, **more):
    table = simcards.Table("cribbage", hands, **{"starter": "9S", "crib": "2H 4H 8H QH"} | more)
    for move in moves.split():
        table.move(move)
    return table


@pytest.mark.parametrize(
    ("hands", "moves", "score", "turn"),
    [
        (["7C 2C 3C AC", "8D 2D 3D AD"], "7C 8D", [0, 2], 0),
        (["3C 3H 5C 6C", "3D 3S 5D 6D"], "3C 3D 3H 3S", [6, 14], 0),
        (["4C 3C KC QC", "6D 5D KD QD"], "4C 6D 3C 5D", [0, 4], 0),
        (["QC KC AC 2C", "KD QD 9D 8D"], "KC QD QC", [2, 0], 0),  # a go: he must play his ace
        (["QC KC AC 2C", "KD QD 9D 8D"], "KC QD QC AC", [4, 0], 1),
        (["QC KC 5C 6C", "KD QD 9D 8D"], "KC 8D QC", [1, 0], 1),
    ],
)
def test_pegging(hands, moves, score, turn):
    table = position(hands, moves)
    assert (table.score, table.turn) == (score, turn)


def test_the_options():
    hands, moves = ["KC QC 3C 7C", "8D 6D 4D AS"], "KC 8D QC AS 3C 6D 7C 4D"
    usual = position(hands, moves).result["points"]
    assert position(hands, moves, rules={"play.crib_flush_of_four": True}).result["points"] == [usual[0], usual[1] + 4]
    assert position(["QC KC AC 2C", "KD QD 9D 8D"], "KC QD QC AC", rules={"play.for_31": 3}).score == [5, 0]
    table = simcards.Table("cribbage", rules={"play.head_start": 3})
    assert table.score == [3, 0]
    while table.legal():
        table.move(table.legal()[0])
    table.next_hand()
    assert table.score == [0, 0]


def naive_show(names, starter_name, is_crib):
    """By the numbers of cards of each rank, with no sets of cards."""
    hand, starter = list(map(card_named, names)), card_named(starter_name)
    held = Counter(card.rank for card in [*hand, starter])
    ways = Counter([0])
    for rank in held.elements():
        ways += Counter({total + min(rank, 10): count for total, count in ways.items()})
    points = 2 * ways[15] + sum(count * (count - 1) for count in held.values())
    for low in [rank for rank in held if not held[rank - 1]]:
        length = next(step for step in range(6) if not held[low + step])
        points += (length >= 3) * length * math.prod(held[low + step] for step in range(length))
    if len({card.suit for card in hand}) == 1:
        points += 5 if starter.suit == hand[0].suit else 4 * (not is_crib)
    return points + (Card(JACK, starter.suit) in hand)


def naive_pegs(ranks):
    alike = next((back for back, rank in enumerate(reversed(ranks)) if rank != ranks[-1]), len(ranks))
    tails = [ranks[start:] for start in range(len(ranks) - 2)]
    run = max([len(tail) for tail in tails if len(set(tail)) == len(tail) == max(tail) - min(tail) + 1], default=0)
    return alike * (alike - 1) + run + 2 * (sum(min(rank, 10) for rank in ranks) in (15, 31))


def naive_hand(table, chance):
    """It makes the table's moves, and yields each seat that scores with its points."""
    dealer, pone, hands, crib = table.dealer, 1 - table.dealer, table.hands, []
    for seat in (pone, dealer):
        assert (table.turn, len(table.legal())) == (seat, 15)
        crib += chance.sample(hands[seat], 2)
        table.move(" ".join(crib[-2:]))
    (starter,), kept = table.starter, [set(hand) - set(crib) for hand in hands]
    yield dealer, 2 * (starter[0] == "J")
    left, seat = [set(hand) for hand in kept], pone
    while any(left):
        ranks, total, goes = [], 0, 0
        while goes < 2:
            fitting = sorted(name for name in left[seat] if total + min(card_named(name).rank, 10) <= 31)
            goes = 0 if fitting else goes + 1
            if fitting:
                assert (table.turn, sorted(table.legal())) == (seat, fitting)
                name, last = chance.choice(fitting), seat
                table.move(name)
                left[seat].remove(name)
                ranks.append(card_named(name).rank)
                total += min(ranks[-1], 10)
                yield seat, naive_pegs(ranks)
            seat = 1 - seat
        yield last, total != 31
        seat = 1 - last
    yield pone, naive_show(kept[pone], starter, False)
    yield dealer, naive_show(kept[dealer], starter, False)
    yield dealer, naive_show(crib, starter, True)


def test_a_naive_twin_agrees_move_for_move_and_on_who_gets_to_121_first():
    table, chance = simcards.Table("cribbage"), random.Random(0)
    for _ in range(10):
        totals = [0, 0]
        while max(totals) < 121:
            assert table.totals == totals
            for seat, points in naive_hand(table, chance):
                totals[seat] += points
                if totals[seat] >= 121:
                    break
            ours = [before + points for before, points in zip(table.totals, table.result["points"], strict=True)]
            assert [min(total, 121) for total in ours] == [min(total, 121) for total in totals]
            assert table.result["match_win"] == [total >= 121 for total in totals]
            table.next_hand()


def test_only_the_winner_of_a_match_gets_to_121():
    run = simcards.simulate("cribbage", hands=6000)
    matches = run.seats.merge(run.hands[["hand", "match"]]).groupby(["match", "seat"])[["points", "match_win"]].sum()
    assert ((matches.points >= 121) == (matches.match_win == 1)).all() and matches.match_win.sum() > 400
    assert (matches.points >= 121).groupby("match").sum().max() == 1


def test_greedy_beats_random_play_in_nearly_every_match():
    greedy, at_random = simcards.simulate("cribbage", 2, 3000, "greedy,random").seats.groupby("seat").match_win.sum()
    assert greedy > 15 * at_random
