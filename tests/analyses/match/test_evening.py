"""An evening and the chance of ruin, against what can be worked out exactly."""

import shlex
from collections import defaultdict
from itertools import permutations
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import ROOT, row
from scipy.stats import binom

import simcards
from simcards import SimcardsError
from simcards.reports.charts.winnings import bar_edges

CASINO = Path(__file__).parent / "casino.py"
WHEEL, PENNIES, TOGETHER = (f"{CASINO}:{name}" for name in ("Wheel", "Pennies", "Together"))


def exact_endings(hands, bankroll=np.inf):
    """The chance of each last score. Each hand is a dict of its results and their chances."""
    chances = {0: 1.0}
    for hand in hands:
        after = defaultdict(float)
        for score, chance in chances.items():
            for won, its_chance in ({0: 1.0} if score <= -bankroll else hand).items():
                after[score + won] += chance * its_chance
        chances = after
    return pd.Series(chances).sort_index()


def holds(line, truth):
    """Within twice its interval, so that no seed is a lucky one."""
    return abs(line.estimate - truth) <= line.high - line.low


def assert_agrees(result, strategy, exact, bankroll=None):
    if bankroll:
        assert holds(row(result.ruin, strategy=strategy), exact[exact.index <= -bankroll].sum())
    assert holds(row(result.evening, strategy=strategy), exact @ exact.index)
    for case, sign in (("behind", -1), ("level", 0), ("ahead", 1)):
        assert holds(row(result.endings, strategy=strategy, case=case), exact[np.sign(exact.index) == sign].sum())
    for line in result.spread[result.spread.strategy == strategy].itertuples():
        assert line.low <= exact.index[exact.cumsum() >= line.percentile / 100][0] <= line.high
    counts = result.winnings[result.winnings.strategy == strategy].set_index("score").evenings
    assert set(counts.index) <= set(exact.index)
    assert (counts / counts.sum()).sub(exact, fill_value=0).cumsum().abs().max() < 0.02


@pytest.mark.parametrize("bankroll", [8, 6.5, None])
def test_each_strategy_has_the_exact_gamblers_ruin(bankroll):
    result = simcards.match(WHEEL, strategies="timid,bold", bankroll=bankroll, rounds=30, hands=300_000)
    for strategy, bet in (("timid", 1), ("bold", 3)):
        exact = exact_endings([{bet: 0.45, -bet: 0.55}] * 30, bankroll or np.inf)
        assert_agrees(result, strategy, exact, bankroll)
    assert ("ruin" in result.tables) == bool(bankroll) and set(result.match.metric) == {"rounds", "minutes"}
    assert row(result.match, metric="minutes").estimate == pytest.approx(30 * 5 / 60)


def test_a_rival_plays_on_after_the_other_is_ruined_and_the_deal_goes_round():
    result = simcards.match(PENNIES, bankroll=2, rounds=9, hands=90_000)
    dealing, not_dealing = {1: 0.75, -1: 0.25}, {1: 0.25, -1: 0.75}
    first, second = (exact_endings((hands * 5)[:9], 2) for hands in ([dealing, not_dealing], [not_dealing, dealing]))
    assert_agrees(result, "random", first.add(second, fill_value=0) / 2, 2)


def test_unlike_rivals_keep_their_own_money():
    """A bet loses one point on average, and the one who never bets cannot lose much."""
    game = ROOT / "tests/inputs/wager.py"
    seats = [f"{game}:better(often={often})" for often in (1.0, 0.0)]
    result = simcards.match(game, strategies=seats, bankroll=10**6, rounds=10, hands=200_000)
    by_the_cards = 10 * (0.25 * -1 + 0.25 * 2)
    keen, shy = result.evening.itertuples()
    assert holds(keen, by_the_cards - 10) and holds(shy, by_the_cards)
    assert "was never ruined here" in result.findings[0] and (result.ruin.high > 0).all()


@pytest.mark.parametrize(("bankroll", "last_score"), [(0.3, -0.3), (0.7, -0.7), (0.701, -0.8), (1.001, -1.0)])
def test_a_loss_of_just_the_bankroll_is_ruin_in_fractions_too(bankroll, last_score):
    result = simcards.match(f"{CASINO}:Tips", bankroll=bankroll, rounds=10, hands=400)
    assert list(result.winnings.score) == [last_score] and row(result.ruin).estimate == (bankroll <= 1)


def test_a_shoe_lasts_through_the_evening_and_each_evening_has_a_new_one():
    orders = np.cumsum(list(permutations([1.5, 1.5, -1, -1, -1, -1], 5)), axis=1)
    last_scores = [next((score for score in scores if score <= -2.5), scores[-1]) for scores in orders]
    exact = pd.Series(last_scores).value_counts(normalize=True).sort_index()
    assert_agrees(simcards.match(f"{CASINO}:Shoe", bankroll=2.5, rounds=5, hands=50_000), "random", exact, 2.5)


def test_the_players_can_be_after_the_match():
    result = simcards.match("kuhn-poker", aim="match", to=5, strategies="learnt,random", hands=4000)
    assert "--aim match" in result._setup.commands.command_line and "after the match" in " ".join(result.notes)
    assert row(result.match, strategy="learnt", metric="win").estimate > 0 and "horizon" not in result.tables


def test_the_intervals_of_ruin_hold_the_truth_about_19_times_in_20():
    truth = exact_endings([{1: 0.45, -1: 0.55}] * 5, 2).loc[:-2].sum()
    lines = [row(simcards.match(WHEEL, bankroll=2, rounds=5, hands=1000, seed=seed).ruin) for seed in range(60)]
    assert sum(line.low <= truth <= line.high for line in lines) >= 53
    assert np.mean([line.high - line.low for line in lines]) < 1.1 * 4 * np.sqrt(truth * (1 - truth) / 200)


def test_those_who_play_together_win_a_hand_once():
    result = simcards.match(TOGETHER, hands=100_000)
    assert holds(row(result.evening), 2.5) and "endings" not in result.tables
    counts = result.winnings.set_index("score").evenings
    assert np.abs(counts / counts.sum() - binom.pmf(counts.index, 10, 0.25)).max() < 0.015
    assert result.findings[0] == "On average, an evening brings the team 2.5 wins."
    to_six = simcards.match(TOGETHER, to=6, hands=60_000)
    assert holds(row(to_six.match, metric="rounds"), 24) and not {"win", "edge"} & set(to_six.match.metric)
    assert not any(word in " ".join([*result.findings, *to_six.findings]) for word in ("fair", "most wins", "alike"))


def test_an_evening_is_the_same_on_any_workers_and_its_page_gives_it_again(cli):
    result = simcards.match(WHEEL, strategies="timid,bold", bankroll=2.5, rounds=8, hands=4000, workers=3, out="r")
    line = shlex.split(result._setup.commands.command_line)[1:]
    again = simcards.load(cli(*line, "--workers", 1, "--json").json["out"])
    assert again.findings == result.findings and all(
        again.tables[name].equals(one) for name, one in result.tables.items()
    )
    assert result.charts == ["winnings", "ruin"]
    for other in ({"bankroll": 3, "strategies": "timid,bold"}, {"bankroll": 2.5, "strategies": "timid"}):
        with pytest.raises(SimcardsError, match="another analysis"):
            simcards.match(WHEEL, rounds=8, hands=4000, out="r", **other)


def test_a_precision_is_that_of_the_chance_of_ruin():
    ruin = row(simcards.match(WHEEL, bankroll=3, rounds=10, precision=0.01).ruin)
    assert 0.005 < (ruin.high - ruin.low) / 2 <= 0.01


@pytest.mark.parametrize(
    ("variant", "options", "message"),
    [
        (TOGETHER, {"bankroll": 5}, "has no points"),
        ("hearts", {"bankroll": 5}, "the fewest points win"),
        ("go-fish", {"bankroll": 5}, "is 'winning'. Add --aim points"),
        (WHEEL, {"bankroll": 5, "to": 10}, "Give --rounds in place of --to"),
        (WHEEL, {"to": 50, "hands": 100}, "do not reach 50 chips"),
        *((WHEEL, {"bankroll": bad}, "bankroll cannot be") for bad in (0, -1, True, "20", np.nan, np.inf)),
    ],
    ids=lambda value: str(value).rpartition(":")[2],
)
def test_what_makes_no_sense_is_refused(variant, options, message):
    with pytest.raises(SimcardsError, match=message):
        simcards.match(variant, out="r", **options)


@pytest.mark.parametrize("step", [0.001, 0.5, 2])
@pytest.mark.parametrize("ruined", [1, 2, 3, 4])
def test_no_bar_holds_both_ruined_evenings_and_others_or_more_scores_than_the_next(step, ruined):
    scores = np.round(np.arange(-60, 70) * step, 3)
    rows = pd.DataFrame({"strategy": "a", "score": scores, "evenings": 1})
    counts, edges = np.histogram(scores, bar_edges(rows, -scores[ruined - 1]))
    assert counts.sum() == len(scores) and set(counts[1:-1]) == {3}
    assert ((scores[ruined - 1] < edges) & (edges < scores[ruined])).any()
