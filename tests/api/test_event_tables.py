"""`simcards.events`, against the stored rows and against a reader that follows each card."""

import random
import shutil
from collections import Counter
from pathlib import Path

import pandas as pd
import pytest
from helpers import ROOT, lineup_of, snapshot
from random_rules import BASES, random_lineup, short_name

import simcards
from simcards.analyses.event_tables import event_table
from simcards.sim.running import batch, event_batches
from simcards.sim.storage.parts import TableLayout

COLUMNS = ["hand", "step", "turn", "seat", "event", "card", "other", "cards"]
ROUTES = {
    "deal": ("stock", "seat"),
    "draw": ("stock", "seat"),
    "turn_up": ("stock", "pile"),
    "play": ("seat", "pile"),
    "give_up": ("seat", "pile"),
    "pass_card": ("seat", "other"),
    "pick_up": ("pile", "seat"),
    "discard": ("seat", "gone"),
}
COUNTED = {"plays": "play", "draws": "draw", "reshuffles": "reshuffle", "challenges": "challenge"}


def follow(events, rules):
    """Where the cards of one hand are in the end."""
    places = {place: Counter() for place in ("pile", "gone", *range(rules.players))}
    places["stock"] = Counter(map(rules.cards.code, rules.game.deck(rules)))
    for event in events.itertuples():
        if event.event in ROUTES:
            source, target = (places[getattr(event, place, place)] for place in ROUTES[event.event])
            assert source[event.card] > 0, event
            source[event.card] -= 1
            target[event.card] += 1
        if event.event == "reshuffle":
            places["stock"], places["pile"] = places["pile"] - Counter([event.card]), Counter([event.card])
        if not pd.isna(event.seat):
            assert event.cards == places[event.seat].total(), event
    return places


@pytest.mark.parametrize("base", BASES, ids=short_name)
@pytest.mark.parametrize("seed", range(100, 115))
def test_events_follow_every_card_and_add_up_to_the_rows(base, seed):
    lineup = random_lineup(base, random.Random(seed))
    rows, layout = batch.play(lineup, range(3)), TableLayout(lineup.rules, tuple(lineup.labels), "")
    hands, seats = (layout.table(name, rows).to_pandas() for name in ("hands", "seats"))
    table = event_table(lineup.rules, [event_batches.log_hands(lineup, range(3))])
    for number, events in table.groupby("hand"):
        assert list(events.step) == list(range(len(events))) and events.turn.is_monotonic_increasing
        assert events.turn.max() == hands.turns[number]
        for column in COUNTED.keys() & set(hands):
            assert (events.event == COUNTED[column]).sum() == hands[column][number]
        places, given_up = follow(events, lineup.rules), events[events.event == "give_up"].seat
        held = [places[seat].total() + (given_up == seat).sum() for seat in range(lineup.rules.players)]
        assert held == list(seats[seats.hand == number].cards_left)


@pytest.mark.parametrize("variant", ["ulis", "blackjack", "cribbage"])
def test_the_events_are_the_same_wherever_a_page_ends(variant, monkeypatch):
    lineup, tables = lineup_of(variant), []
    for events_a_hand in (1, 2000):
        monkeypatch.setattr(event_batches, "_USUAL_EVENTS", events_a_hand)
        logged = event_batches.log_hands(lineup, range(3, 40))
        assert not len(logged.rows.differing_from(batch.play(lineup, range(3, 40))))
        tables.append(event_table(lineup.rules, [logged]))
    pd.testing.assert_frame_equal(*tables)


@pytest.mark.slow
def test_a_result_and_its_folder_give_one_table_whatever_the_workers():
    run = simcards.simulate("uno", hands=12_000, strategies=["counter", "random", "random", "greedy"], out="run")
    events = simcards.events(run, workers=1)
    assert list(events) == COLUMNS and list(events.select_dtypes("category")) == ["event", "card"]
    assert list(events[events.event == "play"].groupby("hand").size()) == list(run.hands.plays)
    assert events.equals(simcards.events("run", workers=2))
    some = simcards.events(simcards.load("run"), hand=range(10, 11_000, 7))
    assert some.equals(events[events.hand.isin(range(10, 11_000, 7))].reset_index(drop=True))


def test_events_tell_what_replay_tells():
    run = simcards.simulate("crazy-eights", hands=20, out="run")
    events, moves = simcards.events(run), simcards.replay("run", hand=range(20))
    played = events[events.event.isin(["play", "name_suit"])]
    assert list(played.card) == [move for move in moves.move if move not in ("draw", "pass")]


def test_a_hand_far_longer_than_usual_is_whole():
    run = simcards.simulate("cheat", hands=1, strategies="random", rules={"claim.ranks": "same"}, seed=2)
    assert simcards.events(run).turn.max() == run.hands.turns[0]


@pytest.mark.parametrize("folder", ["1/run", "2/run"])
def test_folders_of_earlier_formats_have_events(folder):
    shutil.copytree(ROOT / "tests/formats" / folder, "old")
    hands = simcards.load("old").hands
    assert list(simcards.events("old").groupby("hand").turn.max()) == list(hands.turns)


def test_rows_that_do_not_replay_are_refused():
    run = simcards.simulate("ulis", hands=50)
    run._kept_hands().hands.pieces[0].hands[2][17] += 1
    with pytest.raises(simcards.SimcardsError, match="Hand 17 does not replay"):
        simcards.events(run)


def test_own_code_must_be_given_again_for_a_folder():
    own = f"{ROOT}/examples/own_strategies.py:thrifty"
    run = simcards.simulate("ulis", hands=30, strategies=own, out="run")
    with pytest.raises(simcards.SimcardsError, match="your own strategy 'thrifty'"):
        simcards.events("run")
    pd.testing.assert_frame_equal(simcards.events("run", strategies=own), simcards.events(run))


@pytest.mark.parametrize(("hand", "message"), [(50, "0 to 49"), (range(0), "rising range"), ("x", "whole number")])
def test_hands_that_the_run_lacks_are_refused(hand, message):
    with pytest.raises(simcards.SimcardsError, match=message):
        simcards.events(simcards.simulate("ulis", hands=50), hand=hand)


def test_an_analysis_without_hands_has_no_events():
    duel = simcards.duel("ulis", "greedy", "random", hands=200, out="duel")
    for source in (duel, "duel"):
        with pytest.raises(simcards.SimcardsError, match="single hands"):
            simcards.events(source)


@pytest.mark.slow
def test_the_command_writes_the_same_table_and_the_folder_stays_usable(cli):
    simcards.simulate("go-fish", hands=3000, out="run")
    told = cli("events", "run", "--json").json
    assert pd.read_parquet(told["out"]).equals(simcards.events("run"))
    assert "events" not in simcards.load("run").tables and cli("report", "run").code == 0


@pytest.mark.parametrize(
    "play_into_run",
    [
        lambda hands: simcards.simulate("go-fish", hands=hands, out="run"),
        lambda hands: simcards.simulate("go-fish", hands=hands).save("run"),
    ],
    ids=["out", "save"],
)
def test_stored_events_stay_until_their_run_grows(cli, play_into_run):
    play_into_run(30)
    written = Path(cli("events", "run", "--json").json["out"])
    for hands in (20, 30):
        play_into_run(hands)
        assert pd.read_parquet(written).hand.max() == 29
    play_into_run(40)
    assert not written.exists() and len(simcards.load("run").hands) == 40
    assert pd.read_parquet(cli("events", "run", "--json").json["out"]).hand.max() == 39


def test_the_command_writes_over_no_file_of_the_user(cli):
    simcards.simulate("ulis", hands=10, out="run")
    for path in ("run/events.parquet", "mine.parquet"):
        Path(path).write_text("mine")
    before = snapshot(".")
    assert cli("events", "run").code == cli("events", "run", "--out", "mine.parquet").code == 2
    assert snapshot(".") == before
    assert cli("events", "run", "--hand", "3..4", "--out", "new.parquet").code == 0
    assert set(pd.read_parquet("new.parquet").hand) == {3, 4}
