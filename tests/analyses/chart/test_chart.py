"""Charts of games whose best play is known."""

import functools
import shutil
from pathlib import Path

import pytest
from helpers import row

import simcards
from simcards import SimcardsError
from simcards.sim.games import blackjack

PIG = '''
from simcards.kit import *

class Pig(Game, players=1, aim="points", chart_by="total"):
    """Roll for as long as you dare. A 1 costs all."""

    total = Number()
    secret = Number(seen_by="nobody", among=range(2))

    def turn(self, seat):
        if not self.agrees(seat, "roll"):
            self.score[0] = self.total
            self.end()
        die = self.roll(6)
        if die == 1:
            self.end()
        self.total += die

    def tens(self):
        return self.total // 10
'''


@pytest.fixture
def pig():
    Path("pig.py").write_text(PIG)
    return "pig.py"


@functools.cache
def worth_of_pig(total):
    return total if total >= 20 else sum(worth_of_pig(total + die) for die in range(2, 7)) / 6


def test_a_threshold_is_told_as_a_sentence(pig):
    """A roll stakes the total one time in six, for 20 points in six: so roll below 20, and at 20 it is even."""
    result = simcards.chart(pig, strategy="random", hands=3_000_000)
    said = str(result.findings[0])
    assert said == "Roll up to 19 total, and do not roll from 21 on. In between it is too close to call."
    chart = row(result.strength, case="chart", metric="points")
    assert chart.low < worth_of_pig(0) < chart.high
    at_18 = row(result.chart, total=18)
    assert at_18.low - 0.03 < (20 - 18) / 6 < at_18.high + 0.03


def rank_of_my_card(view):
    return view.hand[view.seat].top.name


def test_the_best_reply_to_random_in_kuhn_poker():
    """It bets whatever it holds, and meets a bet with all but the jack. That wins 1/2 going first, and else 5/12."""
    result = simcards.chart("kuhn-poker", by=["turns", rank_of_my_card, facing], strategy="random", hands=300_000)
    clear = result.chart[result.chart.finding]
    folds = clear[clear["take"] == "pass"]
    assert len(clear) >= 8 and set(zip(folds.rank_of_my_card, folds.facing, strict=True)) == {("JS", True)}
    assert row(result.strength, case="chart", metric="points").estimate == pytest.approx(11 / 24, abs=0.03)


def facing(view):
    return view.stake[1 - view.seat] > view.stake[view.seat]


def published(hand, upcard):
    kind, _, rest = hand.partition(" ")
    column = 0 if upcard == "A" else int(upcard) - 1
    if kind != "pair":
        return (blackjack.SOFT if kind == "soft" else blackjack.HARD)[int(rest)][column]
    value = 1 if rest[0] == "A" else int(rest.partition(",")[0])
    return (
        blackjack.PAIRS[value - 1][column]
        if blackjack.PAIRS[value - 1][column][0]
        else blackjack.HARD[2 * value][column]
    )


@pytest.mark.slow
@pytest.mark.parametrize("hands", [5_000_000, pytest.param(None, marks=pytest.mark.thorough)])
def test_each_clear_cell_of_blackjack_is_the_published_one(hands):
    result = simcards.chart("blackjack", hands=hands)
    clear = result.chart[result.chart.finding & (result.chart["rank"] == 0)]
    assert len(clear) > 150
    assert all(cell.take in published(cell.your_hand, cell.upcard) for cell in clear.itertuples())
    assert row(result.strength, metric="gain").high > (-0.003 if hands else -0.0005)


def test_a_chart_of_a_player_shows_what_it_does():
    chart = simcards.chart("flip-7", of="stop_at(total=20)", hands=200_000).chart
    assert len(chart) > 50 and (chart.estimate == 1).all()
    assert list(chart["take"] == "hit") == list(chart.second_chance | (chart.points < 20))
    even = simcards.chart("kuhn-poker", by="seat", of="random", strategy="random", hands=100_000).chart
    assert list(even.estimate) == pytest.approx([0.5, 0.5], abs=0.02)
    mixed = simcards.chart("leduc-poker", by="seat", of="random", strategy="random", hands=100_000).chart
    events = simcards.events(simcards.simulate("leduc-poker", hands=20_000))
    moves = events[(events.event == "choose") & (events.seat == 1)].value
    calls = row(mixed, seat=1, rank=0)
    assert calls["take"] == "call" and calls.estimate == pytest.approx((moves == "call").mean(), abs=0.015)


def test_its_file_plays_like_its_strategy_wherever_both_are_moved(pig):
    Path("mine").mkdir()
    Path("mine/keys.py").write_text('def level(view):\n    return "high" if view.total > 19 else "low"\n')
    result = simcards.chart(pig, by="mine/keys.py:level", strategy="random", hands=100_000, out="mine/run")
    assert list(zip(result.chart.level, result.chart["take"], strict=True)) == [("high", False), ("low", True)]
    shutil.move("mine", "moved")
    by_file, by_object = (
        simcards.simulate(pig, strategies=one, hands=500) for one in ("moved/run/chart.toml", result.strategy)
    )
    assert by_file.seats.equals(by_object.seats) and by_file.seats.points.max() == 25
    again = simcards.chart(pig, by="tens", of="moved/run/chart.toml", strategy="random", hands=50_000).chart
    assert list(again["take"]) == [True, True, False]
    Path("moved/keys.py").write_text('def level(view):\n    return "high" if view.total > 9 else "low"\n')
    with pytest.raises(SimcardsError, match="the code of 'level' has changed"):
        simcards.simulate(pig, strategies="moved/run/chart.toml", hands=5)


def test_one_suit_stands_for_all_in_euchre():
    chart = simcards.chart("euchre", strategy="random", hands=1_000_000).chart
    calls = chart[(chart.asked == "call") & chart.finding]
    assert set(calls["take"]) == {"pass", "that suit"}
    assert calls[calls["take"] == "that suit"].your_trumps.min() >= 2
    assert set(calls[calls.your_trumps == 0]["take"]) == {"pass"}


def test_a_key_that_cannot_be_compiled_runs_in_python(pig):
    def by_trial(view):
        try:
            return int(str(view.total)[-2])
        except IndexError:
            return 0

    with pytest.warns(simcards.SimcardsWarning, match="by_trial"):
        chart = simcards.chart(pig, by=by_trial, strategy="random", hands=40_000).chart
    assert list(chart["take"][:3]) == [True, True, False]


@pytest.mark.filterwarnings("ignore::simcards.SimcardsWarning")
@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("view.total / 4", "a chart needs a whole number"),
        ("f'at {view.total}'", "stands nowhere in its code"),
        ("10 // (12 - view.total)", r"'key' failed: ZeroDivisionError in .*keys.py, line 2"),
        ("view.secret", "'key' failed.*cannot see that number"),
        ("int(view.random() * 10**6)", "more than 4,000 cells"),
    ],
)
def test_a_key_that_fails_is_named(pig, body, message):
    Path("keys.py").write_text(f"def key(view):\n    return {body}\n")
    with pytest.raises(SimcardsError, match=message):
        simcards.chart(pig, by="keys.py:key", strategy="random", hands=3_000_000)


@pytest.mark.parametrize(
    ("variant", "by", "message"),
    [
        ("hearts", None, "A chart covers choices of a word"),
        ("standard", "turns", "A chart covers choices of a word"),
        ("war", None, "Nobody has a choice"),
        ("kuhn-poker", None, "Say with .*by.* what the chart may look at.*stake"),
        ("flip-7", "pionts", "Did you mean 'points'"),
        ("flip-7", "points,points", "two things called points"),
        ("flip-7", [3], "cannot look at 3"),
    ],
)
def test_what_cannot_be_charted_is_refused(variant, by, message):
    with pytest.raises(SimcardsError, match=message):
        simcards.chart(variant, by=by, hands=10)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"roll"', '"rol"', "no word 'rol'"),
        ("total =", "tota =", "no number or method 'tota'"),
        ("take", "tak", "damaged"),
    ],
)
def test_a_damaged_file_is_refused(pig, old, new, message):
    simcards.chart(pig, strategy="random", hands=50_000, out="r")
    Path("chart.toml").write_text(Path("r/chart.toml").read_text().replace(old, new))
    with pytest.raises(SimcardsError, match=message):
        simcards.simulate(pig, strategies="chart.toml", hands=5)
