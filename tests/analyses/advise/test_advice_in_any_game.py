"""`advise` from a history, against walking the whole tree with a Table."""

import copy
import itertools
from collections import Counter

import pytest

import simcards
from simcards import SimcardsError, Table

KUHN, LEDUC = ["JS", "QS", "KS"], ["JH", "JS", "QH", "QS", "KH", "KS"]


def worth_at_random(table, seat):
    if table.outcome:
        return table.result["points"][seat]
    return sum(worth_at_random(after(table, move), seat) for move in table.legal()) / len(table.legal())


def after(table, *moves):
    table = copy.copy(table)
    for move in moves:
        table.move(move)
    return table


def exact_worths(variant, deck, hand, seat, moves, board):
    """Each deal counts the same, since a random player's moves give nothing away."""
    tables = []
    for other, top in itertools.permutations(set(deck) - {hand}, 2):
        if board in (None, top):
            hands = [hand, other] if seat == 0 else [other, hand]
            tables.append(after(Table(variant, hands, stock=top, stake=[1, 1]), *moves))
    return {
        move: sum(worth_at_random(after(table, move), seat) for table in tables) / len(tables)
        for move in tables[0].legal()
    }


@pytest.mark.parametrize(
    ("variant", "hand", "seat", "moves", "board"),
    [
        ("kuhn-poker", "KS", 0, [], None),
        ("kuhn-poker", "QS", 1, ["bet"], None),
        ("kuhn-poker", "JS", 0, ["pass", "bet"], None),
        ("leduc-poker", "QH", 0, [], None),
        ("leduc-poker", "JS", 1, ["raise"], None),
        ("leduc-poker", "QS", 0, ["raise", "call"], "KH"),
        ("leduc-poker", "KS", 1, ["call", "call", "raise"], "KH"),
    ],
)
def test_each_move_has_its_exact_worth_against_random(variant, hand, seat, moves, board):
    given = {"board": board} if board else None
    result = simcards.advise(variant, hand=hand, seat=seat, moves=moves, given=given, strategy="random", seed=1)
    exact = exact_worths(variant, KUHN if variant == "kuhn-poker" else LEDUC, hand, seat, moves, board)
    assert set(result.advice.move) == set(exact)
    for row in result.advice.itertuples():
        assert abs(row.estimate - exact[row.move]) <= 0.8 * (row.high - row.low) + 1e-9
        assert row.high - row.low < 0.4


@simcards.strategy(game="kuhn-poker")
def honest(view, word):
    """Bets with the king, one time in three with the jack, and never with the queen."""
    rank = view.hand[view.seat].top.rank
    bets = rank == 13 or (rank == 11 and view.turns == 1 and view.random() < 1 / 3)
    return (bets == (word == "bet") and word == "bet") or (word == "pass") * 0.5


def test_the_deals_are_weighted_by_how_likely_the_others_moves_were():
    """A bet comes from the king three times in four, so a call with the queen loses 2 × 3/4 − 2 × 1/4."""
    advice = simcards.advise("kuhn-poker", hand="QS", seat=1, moves="bet", strategy=honest).advice.set_index("move")
    assert advice.low["bet"] - 0.02 < -1 < advice.high["bet"] + 0.02 and advice.high["bet"] - advice.low["bet"] < 0.1
    assert advice.estimate["pass"] == pytest.approx(-1)


def test_who_did_not_follow_suit_is_dealt_no_card_of_it():
    """Both others have shown that they hold no trump, so my low ones take all tricks."""
    position = {"hand": "AH 2S KH", "given": {"trump_card": "7H"}, "rules": {"play.cards": 3}, "players": 3}
    moves = "3 0 1 AH 2C 3C"
    advice = simcards.advise("oh-hell", moves=moves, strategy="random", hands=2000, **position).advice.set_index("move")
    assert set(advice.index) == {"KH", "2S"}
    every_trump_wins = simcards.advise(
        "oh-hell", moves=moves, strategy="random", hands=2000, **position | {"hand": "AH 2H 3H"}
    )
    assert list(every_trump_wins.advice.estimate) == pytest.approx([13, 13])


OH_HELL = {"hand": "AH KH 3H 9S 2C 5C QD", "seat": 2, "given": {"trump_card": "7H"}, "strategy": "random"}


@pytest.mark.parametrize(
    ("changed", "message"),
    [
        ({"moves": "2,1,1,1,AH"}, "The fifth move, 'AH', cannot have been made"),
        ({"moves": "2,1,1,3"}, "The fourth move, '3', cannot have been made"),
        ({"moves": "2,1,1,1,AS,2S,QD"}, "The seventh move, 'QD', cannot have been made.*such as 9S"),
        ({"moves": "2,9"}, "The second move, '9', cannot have been made"),
        ({"moves": "2,fold"}, "'fold' is no move of Oh Hell"),
        ({"moves": "2"}, "It is not the turn of seat 2: seat 1 is asked"),
        ({"moves": "2,1", "hand": "AH KH 3H 9S 2C 5C QD JD"}, "more than 7 of the 8 cards"),
        ({"moves": "2,1,1,1,AS,2S", "hand": "AH"}, "Your options depend on cards that are not named"),
        ({"seat": 4}, "seat"),
        ({"top": "5H"}, "is for Eights"),
    ],
)
def test_what_cannot_be_is_named(changed, message):
    with pytest.raises(SimcardsError, match=message):
        simcards.advise("oh-hell", **OH_HELL | changed, hands=40)


def history_of(variant, seed, count, **options):
    """A real position after so many moves or more, where there is a choice: all that its seat has held."""
    table, moves = Table(variant, seed=seed, **options), []
    held = [list(hand) for hand in table.hands]
    while len(moves) < count or len(table.legal()) < 2:
        moves.append(table.legal()[(seed + 3 * len(moves)) % len(table.legal())])
        before = table.hands
        table.move(moves[-1])
        for seat, hand in enumerate(table.hands):
            held[seat] += [card for card in hand if card not in before[seat] and card not in held[seat]]
    return table, {"hand": held[table.turn], "seat": table.turn, "moves": moves}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("variant", "count", "zone"),
    [
        ("hearts", 30, None),
        ("oh-hell", 14, "trump_card"),
        ("euchre", 9, "turned"),
        ("president", 6, None),
        ("go-fish", 6, None),
        ("crazy-eights", 7, None),
        ("goofspiel", 5, None),
    ],
)
def test_a_real_history_is_found_again_with_its_options(variant, count, zone):
    table, history = history_of(variant, 1, count)
    given = {zone: getattr(Table(variant, seed=1), zone)} if zone else None
    result = simcards.advise(variant, given=given, strategy="random", hands=200, **history)
    assert set(result.advice.move) == set(table.legal())


def test_a_claim_in_cheat_stands_for_the_cards_that_nobody_saw():
    hand = "AH AS 2H 3H 4H 5H 6H 7H 8H 9H 10H JH QH"
    advice = simcards.advise("cheat", players=4, seat=1, hand=hand, moves="claim 3 A", hands=2000).advice
    assert list(advice.move) == ["challenge", "pass"]


def dealer_busts(total, has_an_ace, shoe, hole=range(1, 11)):
    """The chance of it. He hits a soft 17."""
    best = total + 10 if has_an_ace and total <= 11 else total
    if best > 17 or best == total == 17:
        return float(best > 21)
    draws = [value for value in hole if shoe[value]]
    chances = (
        shoe[value] * dealer_busts(total + value, has_an_ace or value == 1, shoe - Counter([value])) for value in draws
    )
    return sum(chances) / sum(shoe[value] for value in draws)


def test_in_blackjack_the_dealer_is_known_to_have_no_blackjack():
    advice = simcards.advise("blackjack", hand="10H 6S", given={"dealer": "10C"}).advice.set_index("move")
    shoe = Counter({value: 96 if value == 10 else 24 for value in range(1, 11)}) - Counter([10, 6, 10])
    standing = 2 * dealer_busts(10, False, shoe, hole=range(2, 11)) - 1
    assert advice.low["stand"] - 0.004 < standing < advice.high["stand"] + 0.004
    assert advice.estimate["surrender"] == pytest.approx(-0.5)
