"""Conclusions that once looked right and were wrong, each against something that shares no code with the analysis."""

import itertools
import shlex
import time
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import row

import simcards
from simcards import SimcardsError
from simcards.analyses.design.wishes import Wish
from simcards.sim.rulefiles.layers import resolve

NO_LAPSES = {"lapses.forget": 0}
OWN_ACES = {f"cards.A{suit}.draw": 1 for suit in "CDHS"}


def said(result):
    return " ".join(result.findings + result.notes)


@pytest.mark.parametrize(
    ("variant", "hand", "others"),
    [
        ("standard", "10H 10S 10D 4S", [1, 1]),
        ("standard", "7H 7C 2C 8S", [1]),  # against one opponent, a skip and a debt both bring the turn back
        ("ulis", "10H 7C 10D 7S 7D 3S", [1, 1, 1]),
        ("standard+jump-in", "10H 10S 10D 4S", [1, 1]),
    ],
)
def test_advice_finds_a_forced_win_and_its_line_wins_at_a_table(variant, hand, others):
    result = simcards.advise(variant, hand=hand, top="5H", others=others, rules=NO_LAPSES, hands=2000)
    best = result.advice.iloc[0]
    assert best.estimate > (0.9 if "jump-in" in variant else 0.9999) and "takes you out" in said(result)
    table = simcards.Table(variant, hands=[hand, *["KC", "KD", "KS"][: len(others)]], top="5H")
    for move in best.line.split(", "):
        while table.turn != 0:
            table.move("draw")
        table.move(move)
    assert table.winner == 0


def test_advice_says_the_line_and_counts_a_forgotten_call():
    result = simcards.advise("standard", hand="10H 10S 10D 4S", top="5H", others=[1, 1])
    assert "play the 10♥, then the 10♦, then the 10♠, then the 4♠" in said(result)
    assert 1 - 0.05 * 0.5 - 0.004 < result.advice.estimate[0] < 0.99


def test_advice_plans_no_move_on_cards_that_it_cannot_know():
    rules = {"cards.10.swap": True, "play.must_play": False, "draw.then_play": True}
    advice = simcards.advise("standard", hand="10H 4H 4S", top="5H", others=[3, 3], rules=rules, hands=500).advice
    assert row(advice, move="draw").line == "draw" and row(advice, move="10H").line in ("10H, seat 1", "10H, seat 2")


@pytest.mark.slow
def test_advice_on_a_hand_with_very_many_lines_is_quick():
    hand = " ".join(rank + suit for rank in ("7", "10", "2") for suit in "CDHS") + " 3S"
    advice = simcards.advise("ulis", hand=hand, top="5H", others=[1], rules=NO_LAPSES, hands=1000).advice
    assert advice.estimate[0] > 0.95


def ended(variant, **options):
    hands = simcards.simulate(variant, **options).hands
    return hands[hands.outcome != "capped"]


@pytest.mark.slow
def test_capped_hands_do_not_set_the_effect_of_a_rule():
    table = {"players": 6, "strategies": "hoarder", "hands": 4000}
    result = simcards.impact("crazy-eights", methods="remove", **table)
    with_it = ended("crazy-eights", **table)
    without = ended("crazy-eights", rules={"cards.8.wild": False, "cards.8.names_suit": False}, **table)
    effect = row(result.impact, rule="8s are wild", metric="turns")
    assert effect.estimate == pytest.approx(with_it.turns.mean() - without.turns.mean()) and effect.high < 0
    assert f"Play never ends in {(4000 - len(with_it)) / 4:.0f} hands in 1,000" in said(result)


@pytest.mark.parametrize("out", [None, "r"])
def test_all_that_is_counted_by_turns_leaves_capped_hands_out(out):
    result = simcards.simulate("ulis", hands=3001, rules={"play.max_turns": 60}, out=out)
    hands = result.hands[result.hands.outcome != "capped"]
    metrics = result.metrics.set_index("metric").estimate
    assert metrics.turns == pytest.approx(hands.turns.mean())
    assert metrics.long_hand == np.quantile(hands.turns, 0.95, method="inverted_cdf")
    assert metrics.lead_changes == pytest.approx(hands.lead_changes.mean())
    assert metrics.choices == pytest.approx(hands.choices.sum() / hands.turns.sum())
    assert metrics.stalled == pytest.approx(1 - len(hands) / 3001)
    assert dict(result.lengths.to_numpy()) == hands.turns.value_counts().to_dict()
    assert "leave such capped hands out" in result.findings[0]


@pytest.mark.parametrize(
    "line",
    [
        "run --hands 200",
        "compare --precision 0.05",
        "impact --hands 200",
        "sweep --over players=2..6 --over deal.cards=4..8 --hands 50",
        "sweep --over play.max_turns=1,100 --precision 0.05",
        "design --want turns<=40 --trials 4 --hands 200",
    ],
)
def test_where_no_hand_ends_there_is_no_length(cli, line):
    done = cli(*line.split(), "--variant", "mau-mau", "--set", "play.max_turns=1", "--out", "r")
    assert done.code == 0 and "capped" in done.out
    page = simcards.report("r").read_text(encoding="utf-8")
    assert " nan" not in done.out and ">nan" not in page and " nan " not in page


def test_a_difference_that_was_never_seen_is_not_certain():
    changes = simcards.sweep("standard", {"play.max_turns": [10000, 600]}, hands=300).changes
    stalled = row(changes, metric="stalled")
    assert stalled.estimate == 0 and 3 / 300 <= stalled.high < 5 / 300  # the rule of three


def test_a_rule_that_could_have_mattered_keeps_an_interval():
    rules = {"calls.foul": 3, "lapses.foul": 1e-9}
    impact = simcards.impact("plain", rules=rules, hands=500, methods=["remove", "shapley"]).impact
    impact = impact[impact["keys"] == "calls.foul=3"]
    assert len(impact) and not impact.exercised.any() and (impact.low < 0).all() and (impact.high > 0).all()


@pytest.mark.slow
@pytest.mark.parametrize("command", ["tune", "duel"])
def test_two_tuned_strategies_of_one_name_stay_two(cli, command):
    for folder, save in (("A", 3), ("B", -3)):
        simcards.tune("standard", f"weighted(save_wild={save})", generations=1, hands=40, out=folder)
    assert 'name = "weighted-tuned"' in Path("A/tuned.toml").read_text()
    seated = [["B/tuned.toml" if seat == lone else "a.toml" for seat in range(4)] for lone in range(4)]
    Path("a.toml").write_text(Path("A/tuned.toml").read_text().replace("weighted-tuned", "other"))
    runs = [simcards.simulate("standard", hands=3000, strategies=seats).hands for seats in seated]
    truth = np.mean([(hands.winner == lone).mean() for lone, hands in enumerate(runs)])
    if command == "tune":
        result = simcards.tune("standard", "B/tuned.toml", against="A/tuned.toml", generations=1, hands=1000)
        found = row(result.tuning, case="start")
    else:
        result = simcards.duel("standard", "B/tuned.toml", "A/tuned.toml", hands=4000)
        found = row(result.duel, metric="win", strategy="weighted-tuned")
    assert found.estimate == pytest.approx(truth, abs=0.02) and truth < 0.2
    assert "weighted-tuned #2" in said(result)
    again = cli(*shlex.split(result._setup.commands.command_line)[1:], "--json").json
    assert again["findings"] == result.findings


@pytest.mark.slow
def test_namesakes_stay_two_at_any_table():
    for folder, save in (("A", 3), ("B", -3)):
        simcards.tune("standard", f"weighted(save_wild={save})", generations=1, hands=40, out=folder)
    both = ["A/tuned.toml", "B/tuned.toml"]
    ratings = simcards.tournament("standard", strategies=both, hands=2000).ratings
    assert list(ratings.strategy) == ["weighted-tuned", "weighted-tuned #2"] and ratings.low[0] > ratings.high[1]
    run = simcards.simulate("standard", 2, 50, both, out="r")
    assert run.seats.strategy.nunique() == 2 and simcards.replay("r", 3).strategy.nunique() == 2


def test_a_sweep_changes_one_of_two_settings_of_a_strategy():
    sweep = simcards.sweep("cheat", {"lie": [0.6]}, strategies="bluffer(call=0.2),bluffer", hands=300).sweep
    alone = ended("cheat", hands=300, strategies=["bluffer(call=0.2,lie=0.6)", *["bluffer"] * 3])
    assert row(sweep, metric="turns").estimate == pytest.approx(alone.turns.mean())


@pytest.mark.parametrize(
    ("variant", "over", "options", "cause"),
    [
        ("standard", {"cards.A.draw": [1, 4]}, {"rules": OWN_ACES}, "hidden by cards.AC.draw, cards.AD.draw"),
        ("standard", {"cards.A.draw": [2]}, {"rules": OWN_ACES}, "hidden by cards.AC.draw"),
        (
            "standard",
            {"cards.A.draw": [1, 4]},
            {"rules": {"two_players.cards.A.draw": 4}, "players": 2},
            "hidden by two_players.cards.A.draw",
        ),
        ("standard", {"players": [3, 4], "cards.joker.draw": [1, 4]}, {}, "the deck has no joker"),
        ("thirty-two", {"cards.2.draw": [1, 4]}, {}, "the deck has no 2"),
        ("ulis", {"deck.packs": [1, 2]}, {"players": 6}, "gives this table two packs"),
        ("cheat", {"deck.packs": [0, 1]}, {}, "gives this table one pack"),
        ("ulis", {"cards.A.label": ["ace", "one"]}, {}, "the same game"),
    ],
)
def test_a_swept_key_that_changes_no_rule_is_refused(variant, over, options, cause):
    with pytest.raises(SimcardsError, match=f"changes no rule: .*{cause}"):
        simcards.sweep(variant, over, hands=10, **options)


def test_a_hidden_rule_is_neither_removed_nor_designed():
    for function, options in ((simcards.impact, {}), (simcards.design, {"maximise": "skill"})):
        with pytest.raises(SimcardsError, match=r"cards\.A\.draw changes no rule: it is hidden by cards\.AC\.draw"):
            function("standard", rules=OWN_ACES, hands=10, **options)
    mended = simcards.impact("standard", rules=OWN_ACES | {"cards.A.draw": 0}, methods="remove", hands=10)
    compared = simcards.compare("standard", rules=OWN_ACES, hands=100)
    assert set(compared.impact.rule) == set(mended.impact.rule) and "hidden by cards.AC.draw" in said(compared)


@pytest.mark.parametrize(
    ("variant", "over", "rules", "note"),
    [
        ("ulis", {"players": "4..7"}, {}, "one pack at players=4 and 5; two packs at players=6 and 7"),
        ("ulis", {"deal.cards": [11, 12], "draw.limit": [1, 2]}, {}, "two packs at deal.cards=12."),
        ("cheat", {"players": [5, 6]}, {}, "two packs at players=6"),
        ("old-maid", {"players": [6, 7]}, {}, "two packs at players=7"),
        ("go-fish", {"players": [2, 4]}, {}, "by other rules, and the figures include that: seven cards each"),
        ("queen-of-hearts", {"cards.2.draw": [1, 3]}, {}, "Not swept: cards.2S.draw"),
        ("standard", {"calls.foul": [1, 3]}, {}, "nobody fouls while lapses.foul is 0"),
        (
            "standard",
            {"players": [2, 3], "cards.A.draw": [1, 3]},
            {"two_players.cards.A.draw": 2},
            "no effect at players=2: it is hidden by two_players.cards.A.draw",
        ),
    ],
)
def test_whatever_else_changes_along_a_sweep_is_said(variant, over, rules, note):
    assert note in said(simcards.sweep(variant, over, rules=rules, hands=20))


@pytest.mark.slow
def test_no_design_has_a_change_that_does_nothing():
    trials = simcards.design("standard", maximise="turns", trials=150, hands=10).trials
    assert trials.changes.nunique() > 100 and not trials.changes.str.contains("a foul costs").any()


def test_a_sweep_names_its_table_sizes_and_keeps_its_notes():
    simcards.sweep("ulis", {"players": "4..7"}, hands=20, out="r")
    page = simcards.report("r").read_text(encoding="utf-8")
    assert "4 to 7 players" in page and "two packs at players=6 and 7" in page
    assert "the figures include" not in said(simcards.sweep("standard", {"players": [3, 4]}, hands=20)).lower()


def test_a_rule_that_brings_a_second_pack_says_so():
    assert "also changes the deck" in said(simcards.impact("thirty-two", players=4, methods="remove", hands=20))


def test_the_first_player_of_old_maid_is_the_one_who_offers_first():
    run = simcards.simulate("old-maid", hands=20_000, rules={"play.first_offer": 2})
    edge = (run.hands.winner == 2).mean() - 0.25
    assert row(run.metrics, metric="first_seat_edge").estimate == pytest.approx(edge)
    assert f"Playing first {'helps' if edge > 0 else 'hurts'}" in said(
        run
    ) and "the third player from the dealer's left goes out first" in said(run)


def openers_edge(variant, hands):
    first_moves = simcards.replay(variant=variant, hand=range(hands)).groupby("hand").seat.first()
    assert first_moves.nunique() > 1
    return (simcards.simulate(variant, hands=hands).hands.winner == first_moves).mean() - 0.25


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["queen-of-hearts", "uno"])
def test_the_first_player_is_whoever_moves_first_in_the_replay(variant):
    sweep = simcards.sweep(variant, {"players": [4]}, hands=150).sweep
    run = simcards.simulate(variant, hands=150, out="r")
    edge = openers_edge(variant, 150)
    for table in (sweep, run.metrics, simcards.load("r").metrics, simcards.compare(variant, hands=150).metrics):
        assert row(table, metric="first_seat_edge").estimate == pytest.approx(edge)


@pytest.mark.slow
def test_holding_the_opening_card_helps():
    findings = said(simcards.compare("queen-of-hearts", hands=100_000))
    assert "Playing first helps" in findings and "whoever opens wins" in findings


@pytest.mark.parametrize(
    ("text", "limit"),
    [("5e-05", 0.00005), ("0.00005", 0.00005), ("0.7%", 0.007), ("1234567.5", 1234567.5), ("1E22", 1e22), ("45", 45)],
)
def test_a_printed_wish_reads_back_as_the_same_wish(text, limit):
    wish = Wish.read(resolve("standard"), f"stalled<={text}")
    assert wish.limit == limit and Wish.read(resolve("standard"), str(wish)) == wish


@pytest.mark.parametrize("precision", ["1e-9", "1e-200"])
@pytest.mark.parametrize(
    "line",
    [
        "duel greedy random",
        "tune",
        "sweep --over players=2..8",
        "compare",
        "impact",
        "tournament",
        "match",
        "design --maximise skill",
        "advise --hand AH --top 5H --others 2",
    ],
)
def test_a_precision_out_of_reach_is_refused_before_anything_is_played(cli, line, precision):
    started = time.monotonic()
    refused = cli(*line.split(), "--variant", "ulis", "--precision", precision)
    assert refused.code == 2 and "precision" in refused.err and time.monotonic() - started < 10
    assert not Path("results").exists()


@pytest.mark.parametrize("endless", [itertools.count(2), range(10**30)])
def test_endless_values_are_refused(endless):
    with pytest.raises(SimcardsError, match="players has more than the limit"):
        simcards.sweep("ulis", {"players": endless})
    with pytest.raises(SimcardsError, match="others has more than the limit"):
        simcards.advise("ulis", hand="AH", top="5H", others=endless)


@pytest.mark.parametrize(
    "kind", [np.array, pd.Series, pd.Index, iter, lambda values: (np.int8(value) for value in values)]
)
def test_numpy_series_and_generators_are_values(kind):
    def sweep(values):
        return simcards.sweep("ulis", {"players": values}, hands=20).sweep

    def advice(others):
        return simcards.advise("ulis", hand="AH 3H", top="5H", others=others, hands=20).advice

    assert sweep(kind([2, 3])).equals(sweep([2, 3])) and advice(kind([2, 3])).equals(advice([2, 3]))
    assert sweep(np.int64(3)).equals(sweep([3])) and advice(np.array(3)).equals(advice([3]))
