"""The Game: positions, and a naive twin of the rules and of `nearest`."""

import random

import numpy as np
import pytest
from helpers import standard_errors_apart

import simcards

PILES = ["first rising", "second rising", "first falling", "second falling"]
BLOCKED = ["90", "91", "11", "12"]


def position(hands, tops, *moves, has_stock=True, **more):
    """Without a stock, all other cards lie under the first pile's top."""
    named = {card for text in [*hands, *tops] for card in text.split(", ")}
    rest = [] if has_stock else [str(card) for card in range(2, 100) if str(card) not in named]
    table = simcards.Table("the-game", hands, pile=[", ".join([tops[0], *rest]), *tops[1:]], **more)
    for move in moves:
        table.move(move)
    return table


@pytest.mark.parametrize(("players", "cards"), [(1, 8), (2, 7), (3, 6), (4, 6), (5, 6)])
def test_hand_sizes(players, cards):
    for fewer in (0, 1):
        table = simcards.Table("the-game", players=players, rules={"play.fewer_cards": fewer})
        assert list(map(len, table.hands)) == [cards - fewer] * players


def test_a_step_back_is_by_exactly_ten():
    hand = ["21, 23, 79, 80, 95"]
    assert position(hand, BLOCKED).legal() == ["21", "80", "95"]
    assert position(hand, BLOCKED, "21").legal() == ["first falling"]
    assert position(hand, BLOCKED, rules={"play.step_back": False}).legal() == ["95"]


def test_all_lose_when_the_second_card_cannot_be_laid_but_the_first_counts():
    table = position(["95, 50", "96"], BLOCKED, "95", "first rising")
    assert (table.outcome, table.result["points"], table.result["win"]) == ("lost", [1, 0], [0, 0])


@pytest.mark.parametrize("must_lay", [1, 2, 3])
def test_a_player_may_stop_once_he_has_laid_enough_and_then_fills_his_hand(must_lay):
    table = position(["93, 94, 95, 96", "97"], BLOCKED, rules={"play.must_lay": must_lay})
    for card in ["93", "94", "95"][:must_lay]:
        assert "stop" not in table.legal()
        table.move(card)
        table.move("first rising")
    table.move("stop")
    assert (table.turn, len(table.hands[0])) == (1, 7)


def test_without_a_stock_one_card_is_enough_and_the_last_wins_for_all():
    moves = ["95", "first rising", "stop", "96", "first rising", "stop", "5", "first falling", "stop"]
    table = position(["95", "96, 5"], BLOCKED, *moves, has_stock=False)
    assert (table.outcome, table.result["points"], table.result["win"]) == ("won", [1, 2], [0.5, 0.5])


def steps(card, tops):
    """By the piles that take the card."""
    gaps = [card - tops[0], card - tops[1], tops[2] - card, tops[3] - card]
    return {pile: gap for pile, gap in enumerate(gaps) if gap > 0 or gap == -10}


def naive_hand(hands, stock, lay):
    """Returns the cards laid. `lay` is given the seat, the step of each open move, and whether he may stop."""
    size, tops, laid = len(hands[0]), [1, 1, 100, 100], 0
    while laid < 98:
        for seat, hand in enumerate(hands):
            owed = 2 if stock else 1
            while hand or owed < 1:
                moves = {(card, pile): gap for card in hand for pile, gap in steps(card, tops).items()}
                if owed > 0 and not moves:
                    return laid
                if not (move := lay(seat, moves, owed < 1)):
                    break
                hand.remove(move[0])
                tops[move[1]] = move[0]
                laid, owed = laid + 1, owed - 1
            while stock and len(hand) < size:
                hand.append(stock.pop(0))
    return laid


def nearest(seat, moves, may_stop):
    best = min(sorted(moves), key=moves.get, default=None)
    return None if may_stop and (not best or moves[best] > 2) else best


@pytest.mark.parametrize("players", [1, 2, 5])
def test_a_naive_twin_agrees_move_for_move(players):
    def lay(seat, moves, may_stop):
        assert table.turn == seat
        assert set(table.legal()) == {str(card) for card, _ in moves} | ({"stop"} if may_stop else set())
        move = nearest(seat, moves, may_stop)
        table.move(str(move[0]) if move else "stop")
        if move:
            assert set(table.legal()) == {PILES[pile] for card, pile in moves if card == move[0]}
            table.move(PILES[move[1]])
        return move

    for seed in range(2):
        table = simcards.Table("the-game", players=players, seed=seed)
        laid = naive_hand([list(map(int, hand)) for hand in table.hands], list(map(int, table.stock)), lay)
        assert (sum(table.result["points"]), table.outcome) == (laid, "won" if laid == 98 else "lost")


def test_nearest_lays_as_many_cards_as_its_twin_and_wins_only_with_all_98():
    chance, naive = random.Random(0), []
    for _ in range(600):
        deck = chance.sample(range(2, 100), 98)
        naive.append(naive_hand([deck[start : start + 6] for start in (0, 6, 12, 18)], deck[24:], nearest))
    run = simcards.simulate("the-game", 4, 5000, "nearest")
    laid = run.seats.groupby("hand").points.sum().to_numpy()
    assert standard_errors_apart(laid, np.array(naive)) < 4
    assert np.array_equal(laid == 98, run.hands.outcome == "won") and (laid == 98).any()
