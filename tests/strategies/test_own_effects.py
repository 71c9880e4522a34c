import pickle
from pathlib import Path

import pandas as pd
import pytest
from helpers import lineup_of, row

import simcards
from simcards import SimcardsError, Table

KING = {"cards.K.effect": "boomerang"}
FILE = '''
import simcards

@simcards.effect
def boomerang(table):
    """The previous player draws three."""
    table.draw(table.previous, {cards})
'''


@simcards.effect
def boomerang(table):
    """The previous player draws three."""
    table.draw(table.previous, 3)


@pytest.mark.slow
@pytest.mark.parametrize(("variant", "rank"), [("standard", "K"), ("uno-no-mercy", "5")])
def test_it_gives_the_rows_of_the_built_in_key(variant, rank):
    """Among players who do not go by a card's `harm`, which an own effect does not tell."""
    seats = ["search(rollouts=8,policy=greedy)", "greedy", "random", "random"]
    options = {"hands": 30, "strategies": seats}
    own = simcards.simulate(variant, rules={f"cards.{rank}.effect": "boomerang"}, effects=[boomerang], **options)
    built_in = simcards.simulate(variant, rules={f"cards.{rank}.draw_previous": 3}, **options)
    pd.testing.assert_frame_equal(own.seats, built_in.seats)


def test_it_is_compiled():
    assert lineup_of("standard", rules=KING, effects=boomerang).cost == 1


def after(function, mine="KH 6C 7C", rules=None, **position):
    rules = {"cards.K.effect": function.__name__, **(rules or {})}
    hands = [mine, "2S 3S 4S", "2D", "2C 3C 4C"]
    table = Table("plain", hands, rules=rules, effects=simcards.effect(function), top="5H", **position)
    table = pickle.loads(pickle.dumps(table)) if function is boomerang.function else table
    table.move("KH")
    return table


def sizes(table):
    return [len(hand) for hand in table.hands]


def test_it_sees_what_it_has_done():
    def top_up(table):
        while table.cards_of(table.next) < 7:
            table.draw(table.next, 1)

    assert sizes(after(top_up)) == [2, 7, 1, 3]


def test_it_acts_after_the_built_in_effects_and_before_going_out():
    def reclaim(table):
        table.pass_cards(table.previous, table.seat, 9)

    table = after(reclaim, "KH", {"cards.K.draw_previous": 2})
    assert (sizes(table), table.outcome) == ([4, 3, 1, 1], None)


def test_it_steers_the_turn():
    def steer(table):
        table.reverse()
        table.set_suit(3)
        table.set_next(2)
        table.skip()

    table = after(steer)
    assert (table.direction, table.suit, table.turn) == (-1, "S", 1)


def test_it_reads_and_swaps_hands():
    def rob_the_diamonds(table):
        for seat in range(table.players):
            if any(card.suit == 1 for card in table.hand(seat)):
                table.swap_hands(table.seat, seat)

    assert after(rob_the_diamonds).hands[0] == ["2D"]


def test_a_square_ends_the_hand_in_the_middle_of_it():
    def feed(table):
        table.draw(2, 3)
        table.draw(1, 3)

    table = after(feed, rules={"cards.2.square_wins": True, "deck.packs": 2}, stock="2H 2H 2D")
    assert (table.winner, sizes(table)) == (2, [2, 3, 4, 3])


def test_the_table_hides_the_state():
    def peek(table):
        table.position.debt = 9

    with pytest.raises(SimcardsError, match=r"effect 'peek' failed: AttributeError in .*line"):
        after(peek)


def test_a_failure_names_the_hand_and_the_line():
    @simcards.effect
    def late(table):
        table.draw(table.seat if table.turns < 400 else 99, 1)

    with pytest.raises(SimcardsError, match=r"effect 'late' failed in hand \d+ with seed 0: IndexError in .*line"):
        simcards.simulate("standard", rules={"cards.K.effect": "late"}, effects=late, out="r")
    assert len(simcards.simulate("standard", hands=5, rules=KING, effects=boomerang, out="r").hands) == 5


def test_code_that_cannot_be_compiled_runs_in_python():
    @simcards.effect
    def slow(table):
        table.draw(table.previous, len(bytes(3)))

    with pytest.warns(simcards.SimcardsWarning, match="effect 'slow' cannot be compiled"):
        run = simcards.simulate("standard", hands=20, rules={"cards.K.effect": "slow"}, effects=slow)
    assert run.hands.equals(simcards.simulate("standard", hands=20, rules={"cards.K.draw_previous": 3}).hands)


def test_chance_from_elsewhere_is_refused():
    import random

    @simcards.effect
    def wild(table):
        table.draw(table.next, random.randrange(3))

    with pytest.raises(SimcardsError, match=r"Use table\.random"):
        simcards.simulate("standard", rules={"cards.K.effect": "wild"}, effects=wild)


def test_a_rule_file_only_names_it(cli):
    Path("my.py").write_text("raise SystemExit('was run')")
    Path("v.toml").write_text('extends = "standard"\ncards.K.effect = "my.py:boomerang"')
    refused = cli("run", "--variant", "v.toml")
    assert refused.code == 2 and "--effects" in refused.err and "was run" not in refused.err


def test_an_effect_that_no_card_has_is_warned_of():
    with pytest.warns(simcards.SimcardsWarning, match="No card has the effect boomerang"):
        simcards.simulate("standard", hands=5, effects=boomerang)


def test_a_stored_run_knows_its_code_and_its_sentence(cli):
    line = ["run", "--variant", "standard", "--set", "cards.K.effect=boomerang", "--effects", "my.py", "--out", "r"]
    Path("my.py").write_text(FILE.format(cards=3))
    assert cli(*line, "--hands", 20).code == 0
    assert "King: the previous player draws three." in simcards.report("r").read_text(encoding="utf-8")
    assert "Give it again: --effects my.py" in cli("replay", "r").err
    assert cli("replay", "r", "--effects", "my.py", "--hand", "0..19").code == 0
    Path("my.py").write_text(FILE.format(cards=4))
    assert "has changed" in cli("replay", "r", "--effects", "my.py").err
    assert cli(*line, "--hands", 30).code == 2


def test_impact_removes_it_and_sweep_sets_it():
    options = {"effects": boomerang, "hands": 2000}
    removed = simcards.impact("plain", rules=KING, methods="remove", **options).impact
    swept = simcards.sweep("plain", {"cards.K.effect": ["", "boomerang"]}, **options).changes
    effect = row(removed, rule="kings have the effect boomerang", metric="turns")
    assert effect.low > 0 and effect.estimate == pytest.approx(row(swept, metric="turns").estimate)
