"""Hands that follow each other: their intervals, the places from the dealer, and the aim of the match."""

import math

import numpy as np
import pytest
from helpers import ROOT, row

import simcards
from simcards import SimcardsError
from simcards.analyses.stats.estimates import ratio
from simcards.sim.engine.columns import SITTING
from simcards.sim.running.batch import GROUPS

ROTA, STREAK = (str(ROOT / f"tests/inputs/kinds/{name}.py") for name in ("rota", "streak"))


def answer(result):
    return " ".join(result.findings)


def test_an_interval_counts_sittings_where_one_die_decides_each():
    result = simcards.simulate(STREAK, hands=50 * SITTING)
    points = row(result.metrics, metric="points")
    by_sitting = result.seats.points.to_numpy().reshape(50, SITTING).mean(axis=1)
    error = by_sitting.std(ddof=1) / math.sqrt(50)
    assert (points.high - points.low) / 2 == pytest.approx(2.01 * error, rel=0.01)  # Student's t for 50
    assert row(result.metrics, metric="stalled").high > 0.05  # a stall might come in whole sittings too
    assert any(note.startswith("Hands follow each other") for note in result.notes)


def test_a_few_sittings_measure_nothing():
    result = simcards.simulate(STREAK, hands=9 * SITTING)
    assert result.metrics.estimate.isna().all() and "play more hands" in answer(result)


@pytest.mark.parametrize("budget", [{"hands": 30_000}, {"precision": 0.5}])
def test_each_side_experiment_gets_enough_sittings_for_a_finding(budget):
    result = simcards.compare(STREAK, strategies="random", **budget)
    assert all(table.estimate.notna().all() for table in (result.metrics, result.impact, result.strategies))


def test_a_duel_first_looks_when_it_could_have_a_verdict():
    result = simcards.duel(STREAK, "learnt", "random")
    assert result.verdict == "better" and result.looks.hands[0] >= 2 * 30 * SITTING


def test_each_training_has_its_own_matches_whichever_groups_they_fill():
    filled = np.arange(80) * SITTING % GROUPS
    counts, sums = np.zeros(GROUPS), np.zeros(GROUPS)
    counts[filled], sums[filled] = 1, np.random.default_rng(0).normal(filled % 2, 1)
    for parity in range(2):
        own, half = sums[filled[filled % 2 == parity]], ratio(sums, counts, counts).of_training(parity)
        assert (half.value, half.error) == pytest.approx((own.mean(), own.std(ddof=1) / math.sqrt(len(own))))


def test_places_count_from_each_hands_dealer():
    result = simcards.simulate(ROTA, hands=6000)
    seats = result.seats.merge(result.hands[["hand", "dealer"]])
    by_place = seats.groupby((seats.seat - seats.dealer - 1) % 3)[["win", "points"]].mean()
    for metric in by_place:
        assert list(result.from_dealer.query("metric == @metric").estimate) == pytest.approx(list(by_place[metric]))
    assert "As the deal goes round, the dealer scores" in answer(result) and "take turns" not in answer(result)
    assert result._page().charts["scores"].table.rows[-1][0] == "dealer"


def test_no_kept_seat_is_called_the_dealer():
    page = simcards.simulate(ROTA, strategies="learnt,random,random", hands=2000)._page()
    assert [label for label, *_ in page.charts["scores"].table.rows][-1] == "third seat: random"


def test_the_aim_of_the_match_counts_finished_matches():
    result = simcards.simulate(ROTA, aim="match", hands=6000)
    hands = result.hands.set_index("hand")
    totals = result.seats.assign(match=result.seats.hand.map(hands.match)).groupby(["match", "seat"]).points.sum()
    totals = totals.unstack().loc[lambda table: table.max(axis=1) >= 30]
    best = totals.eq(totals.max(axis=1), axis=0)
    shares = best.div(best.sum(axis=1), axis=0).mean()
    assert list(result.seat_wins.query("metric == 'match_win'").estimate) == pytest.approx(list(shares))
    assert row(result.metrics, metric="first_seat_edge").estimate == pytest.approx(shares[0] - 1 / 3)
    assert "matches in 100, where a fair share would be 33" in answer(result)


def test_a_card_is_judged_by_its_own_hand_where_the_aim_is_the_match():
    result = simcards.cards(ROTA, aim="match", strategies="random", hands=8000)
    ace = row(result.cards, card="A", metric="points")
    assert ace.finding and ace.low < 3 < ace.high
    assert any("judged by the points of its own hand" in note for note in result.notes)
    with pytest.raises(SimcardsError, match="is about single hands"):
        simcards.design(ROTA, aim="match", maximise="cards.A.worth")


def test_an_own_metric_gets_the_events_of_each_hand():
    @simcards.metric
    def events_a_hand(hands, events):
        return events.groupby("hand").size()

    result = simcards.compare(ROTA, strategies="random", metrics=events_a_hand, hands=2 * SITTING + 50)
    assert row(result.metrics, metric="events_a_hand").estimate > 3


@pytest.mark.parametrize("game", [ROTA, STREAK])
def test_stored_totals_give_the_tables_of_the_hands(game):
    simcards.simulate(game, hands=8000, totals=True, out="r")
    stored, whole = simcards.load("r").tables, simcards.simulate(game, hands=8000).tables
    assert {"from_dealer", "score_counts"} & set(stored) and all(stored[name].equals(whole[name]) for name in whole)
