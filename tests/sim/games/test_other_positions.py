import pytest

from simcards import SimcardsError, Table
from simcards.sim.rulefiles.layers import resolve


def played(table, *moves):
    for move in moves:
        table.move(move)
    return table


def cheat(**keywords):
    return Table("cheat", hands=["6H 6S 9C", "2C 3C", "4D 5D"], **keywords)


def test_a_liar_picks_up_and_leads():
    table = played(cheat(pile="KC", rank="7"), "6H", "9C", "claim 2 6", "pass", "challenge")
    assert (sorted(table.hands[0]), table.turn, table.pile, table.rank) == (["6H", "6S", "9C", "KC"], 0, [], None)


def test_the_challenger_of_a_true_claim_picks_up_and_leads():
    table = played(cheat(), "6H", "6S", "claim 2 6", "challenge")
    assert (table.hands[1], table.turn) == (["2C", "3C", "6H", "6S"], 1)


def test_a_miscount_is_a_lie_and_looks_suspect():
    table = played(cheat(), "6H", "6S", "claim 1 6")
    assert (table.suspect, table.claim) == (True, (1, "6"))
    assert len(played(table, "challenge").hands[0]) == 3


def test_an_unchallenged_lie_can_win():
    assert played(cheat(), "6H", "6S", "9C", "claim 3 6", "pass", "pass").winner == 0


@pytest.mark.parametrize(
    ("rules", "ranks"),
    [
        ({}, "A Q K"),
        ({"claim.wrap": False}, "Q K"),
        ({"claim.ranks": "up", "claim.wrap": False}, "A"),
        ({"claim.ranks": "same"}, "K"),
    ],
)
def test_which_ranks_follow_a_king(rules, ranks):
    table = played(cheat(pile="KC", rank="K", rules=rules | {"claim.miscount": False}), "6H")
    assert [move for move in table.legal() if move.startswith("claim")] == [f"claim 1 {rank}" for rank in ranks.split()]


@pytest.mark.parametrize(("card", "picker"), [("6H", 2), ("9C", 0)], ids=["true", "a lie"])
def test_the_turn_can_go_left_of_the_claimant_whoever_picks_up(card, picker):
    moves = card, "claim 1 6", "pass", "challenge"
    usual, left = (played(cheat(rules={"play.next": who}), *moves) for who in ("picker", "left"))
    assert (usual.turn, left.turn) == (picker, 1)
    assert card in left.hands[picker] and left.hands == usual.hands


def ranks_to_claim(table):
    """Those open to the seat to move, once it has laid a card."""
    table.move(table.legal()[0])
    return [move.split()[-1] for move in table.legal() if move.startswith("claim 1 ")]


@pytest.mark.parametrize("claims", ["near", "up", "same", "any"])
def test_without_a_restart_the_first_claim_is_of_aces(claims):
    assert ranks_to_claim(cheat(rules={"claim.restart": False, "claim.ranks": claims})) == ["A"]


@pytest.mark.parametrize("card", ["6H", "9C"], ids=["true", "a lie"])
def test_without_a_restart_an_empty_pile_frees_no_rank(card):
    table = played(cheat(pile="KC", rank="7", rules={"claim.restart": False}), card, "claim 1 6", "challenge")
    assert (table.pile, table.rank) == ([], "6")
    assert ranks_to_claim(table) == ["5", "6", "7"]


def test_a_rank_needs_a_pile_only_where_an_empty_one_frees_it():
    assert ranks_to_claim(cheat(rank="9", rules={"claim.restart": False})) == ["8", "9", "10"]
    with pytest.raises(SimcardsError, match="together"):
        cheat(rank="9")


def test_a_position_that_was_set_up_shows_its_rank_without_a_count():
    table = cheat(pile="KC", rank="7")
    assert "1 on the pile, last rank: 7" in str(table)
    assert "last claim: one 6" in str(played(table, "6H", "claim 1 6"))


def test_in_order_the_ranks_and_the_seats_go_round_through_a_challenge():
    table = Table("cheat-in-order", hands=["6H 6S", "2C 3C", "4D 5D"])
    played(table, "6H", "claim 1 A", "challenge", "2C", "claim 1 2", "pass", "challenge")
    assert (table.turn, ranks_to_claim(table)) == (2, ["3"])


def test_a_hit_asks_again_and_four_make_a_book():
    table = played(Table("go-fish", hands=["6H 6S 9C", "6C 6D 2C", "4D 5D"]), "seat 1")
    assert table.legal() == ["6", "9"]
    table.move("6")
    assert (table.books, table.hands[:2], table.turn) == ([1, 0, 0], [["9C"], ["2C"]], 0)


@pytest.mark.parametrize(
    ("stock", "rules", "turn"),
    [("6C", {}, 0), ("6C", {"play.lucky_again": False}, 1), ("KC", {}, 1), ("KC", {"play.next": "asked"}, 2)],
)
def test_after_a_miss(stock, rules, turn):
    assert played(Table("go-fish", hands=["6H 9C", "2C", "4D"], stock=stock, rules=rules), "seat 2", "6").turn == turn


def test_authors_asks_for_one_card_that_is_lacking():
    assert played(Table("authors", hands=["6H 6S", "6C 2C"]), "seat 1").legal() == ["6C", "6D"]


def test_when_both_run_out_the_player_asked_refills_first_or_the_asker_takes_all():
    hands = ["6H 6S", "6C 6D"]
    assert played(Table("go-fish", hands=hands, stock="2C 3C", rules={"play.refill": 1}), "seat 1", "6").hands == [
        ["3C"],
        ["2C"],
    ]
    over = played(Table("go-fish", hands=hands), "seat 1", "6")
    assert (over.books, over.winner) == ([13, 0], 0)


def test_in_old_maid_the_giver_is_out_before_the_taker():
    table = played(Table("old-maid", hands=["2C 5H 5S", "2D", "QS"]), "offer")
    assert (table.winner, table.loser, table.result["place"]) == (0, 2, [1, 2, 3])


@pytest.mark.parametrize(
    ("variant", "keywords", "message"),
    [
        ("old-maid", {"hands": ["2C", "QS"]}, "a partner for every other card"),
        ("cheat", {"hands": ["2C", "3C", "4C"], "top": "5H"}, "has no 'top'"),
        ("ulis", {"hands": ["2C", "2C"], "top": "5H"}, "2C is named twice"),
        ("ulis", {"hands": ["2C", "3X"], "top": "5H"}, "'3X' is not a card"),
        ("ulis", {"hands": ["2C", "3C"], "top": "5H", "turn": 2}, "from 0 to 1"),
        ("ulis", {"hands": ["2C"], "top": "5H"}, "2 to 12 players"),
        ("standard", {"hands": ["joker", "3C"], "top": "5H"}, "the deck holds none"),
    ],
)
def test_impossible_positions_are_refused(variant, keywords, message):
    with pytest.raises(SimcardsError, match=message):
        Table(variant, **keywords)


@pytest.mark.parametrize("variant", ["uno", "cheat", "authors", "old-maid"])
def test_without_hands_it_deals_and_prints(variant):
    table = Table(variant, seed=3)
    assert table.hands == Table(variant, seed=3).hands != Table(variant, seed=4).hands
    assert "Legal: " + resolve(variant).cards.spoken(table.legal()[0]) in str(table)
