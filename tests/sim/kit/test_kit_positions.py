"""A Table that begins in the middle of a hand."""

import pytest

from simcards import SimcardsError, Table


def test_hearts_can_begin_at_its_last_trick():
    table = Table("hearts", ["", "QS", "3H", "4D"], trick="2S", turn=1, turns=49)
    for move in ("QS", "3H", "4D"):
        table.move(move)
    assert table.outcome and table.result["points"] == [0, 14, 0, 0]


def test_the_cards_of_a_trick_were_played_in_turn_unless_it_is_said_otherwise():
    def taker(**position):
        table = Table("oh-hell", ["3C", "4C", "2S 5C"], trick="KS AS", trump_card="2H", turn=2, turns=2, **position)
        table.move("2S")
        return table.turn

    assert taker() == 0
    assert taker(owners={"AS": 1, "KS": 0}) == 1


def test_cards_that_are_not_named_are_out_of_play_where_a_deal_leaves_none():
    table = Table("war", ["AS", "2C"])
    while not table.outcome:
        table.move(table.legal()[0])
    assert (table.winner, table.turns) == (0, 1)


def test_cards_that_are_out_are_never_drawn():
    rest = {"stake": [1, 1], "out": "JH QH QS"}
    boards = set()
    for seed in range(8):
        table = Table("leduc-poker", ["KH", "KS"], seed=seed, **rest)
        table.move("call")
        table.move("call")
        boards |= set(table.board)
    assert boards == {"JS"}


def test_a_position_that_lacks_something_is_blamed_and_not_the_game():
    table = Table("oh-hell", ["3C", "4C", "5C"])
    table.move("3C")
    table.move("4C")
    with pytest.raises(SimcardsError, match=r"This position lacks something.*Describe it with more of: .*trump_card"):
        table.move("5C")


@pytest.mark.parametrize(
    ("position", "message"),
    [
        ({"owners": {"9D": 1}}, "lies in no zone"),
        ({"owners": "9D"}, "takes a dict"),
        ({"out": "3C"}, "3♣|3C"),
        ({"turns": -1}, "turns"),
    ],
)
def test_what_cannot_be_is_refused(position, message):
    with pytest.raises(SimcardsError, match=message):
        Table("oh-hell", ["3C", "4C", "5C"], **position)
