"""One position for each card key and each rule key, and faults that other card programs have had."""

import pytest

from simcards import SimcardsError, Table

OTHERS = ["2S 3S 4S", "2D 3D 4D"]


def table(mine, rules=None, others=OTHERS, variant="plain", moves="", **position):
    made = Table(variant, hands=[mine, *others], rules=rules, **{"top": "5H"} | position)
    for move in filter(None, moves.split(",")):
        made.move(move)
    return made


def king(effect, value=True, mine="KH 6C 7C", rules=None, **rest):
    return table(mine, {f"cards.K.{effect}": value, **(rules or {})}, **rest)


def test_a_card_follows_suit_or_rank():
    assert table("5C 9H 9C").legal() == ["5C", "9H"]


def test_wild_plays_on_anything_but_a_debt():
    assert king("wild", mine="KC 6C").legal() == ["KC"]
    assert king("wild", mine="KC 6C", debt=2).legal() == ["draw"]


def test_names_suit():
    asked = king("names_suit", moves="KH")
    assert (asked.turn, asked.legal(), asked.suit) == (0, ["C", "D", "H", "S"], None)
    asked.move("S")
    assert (asked.turn, asked.suit, asked.legal()) == (1, "S", ["2S", "3S", "4S"])


def test_plays_on():
    assert king("plays_on", ["5"], mine="KC QC").legal() == ["KC"]


def test_not_if_suited_counts_the_card_itself():
    wild = {"cards.K.wild": True}
    assert king("not_if_suited", mine="KC 6H", rules=wild).legal() == ["6H"]
    assert king("not_if_suited", mine="KC 6C", rules=wild).legal() == ["KC"]
    assert king("not_if_suited", mine="KH 6C", rules=wild).legal() == ["draw"]


def test_draw_is_paid_once_and_ends_the_turn():
    paid = king("draw", 2, moves="KH,draw", stock="9C 9D 9S")
    assert (paid.hands[1], paid.debt, paid.turn) == (["2S", "3S", "4S", "9C", "9D"], 0, 2)
    paid.move("draw")
    assert paid.hands[2] == ["2D", "3D", "4D", "9S"]


def test_stack():
    owing = king("stack", rules={"cards.K.draw": 2}, others=["KS 3S", "2D 3D"], moves="KH")
    assert owing.legal() == ["KS", "draw"]
    owing.move("KS")
    assert (owing.debt, owing.turn) == (4, 2)


def test_an_eight_wipes_out_stacked_aces():
    wiped = table("AH 3C 4C", others=["AS KD QD", "8D 9C 5C"], variant="ulis", moves="AH,AS,8D,C")
    assert (wiped.debt, wiped.suit, wiped.turn) == (0, "C", 0)


def test_a_card_that_stacks_does_not_cancel_and_one_that_cancels_starts_anew():
    rules = {"cards.A.cancel": True, "cards.K.draw": 1, "cards.K.cancel": True}
    assert table("AH 3C", rules, ["AS 3S", "KD 3D"], "ulis", "AH,AS").debt == 4
    assert table("AH 3C", rules, ["AS 3S", "KD 3D"], "ulis", "AH,AS,KD").debt == 1


def test_deflect_passes_the_debt_on_with_its_rank():
    passed = table("AH 3C", others=["joker 3S", "AD 3D"], variant="ulis", moves="AH,joker,D")
    assert (passed.debt, passed.turn, passed.legal()) == (2, 2, ["AD", "draw"])


@pytest.mark.parametrize(("effect", "turn", "direction"), [("skip", 2, 1), ("again", 0, 1), ("reverse", 2, -1)])
def test_skip_again_and_reverse(effect, turn, direction):
    played = king(effect, moves="KH")
    assert (played.turn, played.direction) == (turn, direction)


def test_choose_next():
    assert king("choose_next", moves="KH").legal() == ["seat 1", "seat 2"]
    assert king("choose_next", moves="KH,seat 2").turn == 2


def test_draw_chosen_costs_no_turn():
    drawn = king("draw_chosen", 2, moves="KH,seat 1", stock="9C 9D")
    assert (drawn.hands[1][3:], drawn.turn, drawn.debt) == (["9C", "9D"], 1, 0)


def test_draw_previous_follows_the_new_direction_and_acts_on_a_last_card():
    drawn = king("draw_previous", 2, moves="KH", stock="9C 9D")
    assert (drawn.hands[2][3:], drawn.turn, drawn.debt) == (["9C", "9D"], 1, 0)
    reversed_too = king("draw_previous", 1, mine="KH", rules={"cards.K.reverse": True}, moves="KH", stock="9C")
    assert (reversed_too.hands[1][3:], reversed_too.winner) == (["9C"], 0)
    square = king("draw_previous", 1, "KH", {"cards.8.square_wins": True}, others=["8C 8D 8S"], moves="KH", stock="8H")
    assert square.winner == 1


def test_give_may_take_the_giver_out():
    given = king("give", 3, moves="KH,7C,6C")
    assert (given.hands[1][3:], given.winner) == (["7C", "6C"], 0)


def test_take():
    taken = king("take", 1, moves="KH")
    assert sorted(taken.hands[0] + taken.hands[1][3:]) == ["6C", "7C"] and len(taken.hands[0]) == 1


def test_swap_unless_it_was_the_last_card():
    assert king("swap", moves="KH,seat 2").hands == [["2D", "3D", "4D"], ["2S", "3S", "4S"], ["6C", "7C"]]
    assert king("swap", mine="KH", moves="KH").winner == 0


def test_dump_suit_goes_under_the_card_without_effects():
    dumped = king("dump_suit", mine="KH 2H 6C 7C", rules={"cards.2.draw": 2}, moves="KH")
    assert (dumped.hands[0], dumped.pile, dumped.debt) == (["6C", "7C"], ["5H", "2H", "KH"], 0)


FORGETFUL = {"lapses.forget": 1.0, "lapses.notice": 1.0}


def test_call_is_fined_only_when_lapses_are_on():
    assert len(king("call", 3, rules=FORGETFUL, moves="KH").hands[0]) == 5
    assert len(king("call", 3, moves="KH").hands[0]) == 2


def test_no_finish():
    stayed = king("no_finish", mine="KH", moves="KH", stock="9C")
    assert (stayed.outcome, stayed.hands[0]) == (None, ["9C"])


def test_square_wins_comes_before_the_givers_going_out():
    rules = {"cards.8.square_wins": True}
    assert table("8C 8D 8S 2C", rules, stock="8H", moves="draw").winner == 0
    assert king("give", 1, mine="KH 8H", rules=rules, others=["8C 8D 8S", "2D"], moves="KH,8H").winner == 1


def test_points_and_places():
    result = king("points", 7, mine="5C", others=["KS KD", "4D 10D", "9D 5D"], moves="5C").result
    assert (result["points"], result["place"], result["win"]) == ([0, 14, 24, 14], [1, 2, 4, 2], [1, 0, 0, 0])


def test_copies():
    assert king("copies", 2, mine="KH KH").legal() == ["KH"]
    with pytest.raises(SimcardsError, match="KH is named twice"):
        table("KH KH")


def test_label_shows_and_may_be_typed():
    uno = Table("uno", hands=["JH 2C", "3C 4C", "5C 6C"], top="5H")
    assert "Red Skip" in str(uno) and "Red in force" in str(uno)
    uno.move("red skip")
    assert uno.turn == 2


def test_a_face_overrides_its_rank():
    assert table("2S 3C", others=["4D 5D"], variant="queen-of-hearts", top="5S", moves="2S").debt == 4


def test_drawing_stops_at_the_first_card_that_fits_which_alone_is_played():
    drawn = table("2C 3C", {"draw.limit": 0, "draw.then_play": True}, stock="9C 9H 9D", moves="draw")
    assert (drawn.turn, drawn.hands[0][2:], drawn.legal()) == (0, ["9C", "9H"], ["9H"])


def test_a_player_who_need_not_play_may_draw_and_keep():
    rules = {"play.must_play": False, "draw.then_play": True}
    assert table("2H 3C", rules).legal() == ["2H", "draw"]
    assert table("2H 3C", rules, stock="9H", moves="draw").legal() == ["9H", "pass"]


def test_debt_keys():
    assert table("AC 3C", {"play.must_answer": True}, variant="ulis", top="AH", debt=2).legal() == ["AC"]
    assert table("3H 3C", {"play.debt_ends_turn": False}, debt=2, moves="draw").turn == 0
    assert len(king("draw", 2, mine="KH", rules={"play.last_debt_paid": True}, moves="KH").hands[1]) == 5


def test_a_jump_drops_the_earlier_skip_and_adds_to_an_open_debt():
    others, jump = ["2S 3S", "KH 3D"], {"deck.packs": 2, "play.jump_in": True}
    asked = king("skip", rules=jump, others=others, moves="KH")
    assert (asked.turn, asked.legal()) == (2, ["KH", "pass"])
    assert king("skip", rules=jump, others=others, moves="KH,KH").turn == 1
    assert king("draw", 2, rules=jump, others=others, moves="KH,KH").debt == 4


def test_the_holder_of_the_opening_card_or_its_rank_opens():
    opened = Table("queen-of-hearts", hands=["QS 2C", "QH 3C"])
    assert (opened.turn, opened.legal(), opened.top) == (1, ["QH"], None)
    assert Table("queen-of-hearts", hands=["4S 2C", "QS QD"]).legal() == ["QD", "QS"]


def test_a_named_suit_outlasts_a_draw():
    drawn = table("8H 2C 3C", others=["2S 3S", "4C 9H"], variant="standard", stock="KD", moves="8H,C,draw")
    assert (drawn.suit, drawn.legal()) == ("C", ["4C"])


@pytest.mark.parametrize("starter", ["no-effect", "plain", "effect"])
@pytest.mark.parametrize("stock", ["joker 5H", "8H 5H", "AH 5H"])
def test_a_special_starter_leaves_something_to_play(starter, stock):
    started = Table("ulis", hands=["3H 4C", "6H 4D"], stock=stock, rules={"deal.starter": starter})
    if started.debt:
        started.move("draw")
    assert started.suit == "H" and started.legal() in (["3H"], ["6H"])
    assert started.top == (stock[:2] if stock[0] != "j" and starter != "plain" else "5H")


def test_with_stock_and_pile_empty_a_debt_is_forgiven_and_the_hand_blocks():
    rules = {"deck.ranks": ["2", "3", "4"], "deal.cards": 1}
    hands = ["2C 3C 2D 3D 2S 3S", "2H 3H 4C 4D 4S"]
    owing = Table("plain", hands=hands, top="4H", debt=3, rules=rules)
    owing.move("draw")
    assert (owing.debt, len(owing.hands[0]), owing.turn) == (0, 6, 1)
    stuck = Table(
        "plain",
        hands=["2C", "3C"],
        top="4H",
        pile="2D 3D 2S 3S 2H 3H 4C 4D 4S",
        rules=rules | {"draw.reshuffle": False},
    )
    for _ in range(2):
        assert stuck.legal() == ["pass"]
        stuck.move("pass")
    assert (stuck.outcome, stuck.winner) == ("blocked", None)


def test_an_illegal_move_changes_nothing():
    position = table("10H 3C")
    before = bytes(position._hand.state)
    for move in ["3C", "draw", "S", "seat 1", "11H", "", None]:
        with pytest.raises(SimcardsError, match="legal moves are: 10H"):
            position.move(move)
    assert bytes(position._hand.state) == before


@pytest.mark.parametrize("typed", ["10H", "TH", "10h", "10♥", "th", "10♥️"])
def test_spellings_of_a_card(typed):
    assert table(f"{typed} 3C", moves=typed).top == "10H"
