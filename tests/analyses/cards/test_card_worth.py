"""`cards`, against pandas on the events and against known answers."""

import pytest
from helpers import ONE_OF_EACH_GAME, ROOT, row

import simcards

HANDS = 3000


@pytest.fixture(scope="module")
def uno():
    run = simcards.simulate("uno", hands=HANDS)
    return run, simcards.events(run), simcards.cards("uno", hands=HANDS).cards


def test_the_figures_of_a_card_are_those_of_the_events(uno):
    run, events, cards = uno
    code = row(cards, name="Wild Draw Four", metric="win").card
    its = events[events.card == code]
    counts = {event: its[its.event == event].groupby(["hand", "seat"]).size() for event in ("deal", "draw", "play")}
    seats = run.seats.set_index(["hand", "seat"]).assign(**counts).fillna(dict.fromkeys(counts, 0))
    wins = seats.groupby(["seat", seats.deal > 0]).win.mean().unstack()
    last = events[events.event == "play"].groupby("hand").last()
    expected = {
        "win": (wins[True] - wins[False]).mean(),
        "played": seats.play.sum() / HANDS,
        "last": (last[last.cards == 0].card == code).mean(),
        "left": (seats.deal + seats.draw > seats.play).mean(),
    }
    for metric, value in expected.items():
        found = row(cards, card=code, metric=metric)
        assert found.estimate == pytest.approx(value) and found.low < value < found.high


def test_all_cards_together_give_the_rows(uno):
    run, _, cards = uno
    sums = cards.groupby("metric").estimate.sum()
    assert sums["played"] == pytest.approx(run.hands.plays.mean()) and sums["last"] == pytest.approx(1)


def test_a_wild_card_is_found_and_equal_cards_are_not_told_apart():
    wins = simcards.cards("crazy-eights", hands=30_000).cards.query("metric == 'win'")
    assert wins.loc[wins.estimate.idxmax()].card == "8" and row(wins, card="8").finding
    plain = simcards.cards("plain", hands=30_000)
    assert not plain.cards.finding.any() and "No card differs clearly" in plain.findings[0]


def test_a_larger_deal_does_not_make_every_card_look_bad():
    assert not simcards.cards("plain", players=2, rules={"deal.cards": [3, 12]}, hands=30_000).cards.finding.any()


def test_a_face_with_rules_of_its_own_has_its_own_row():
    cards = set(simcards.cards("plain", rules={"cards.QS.draw": 5}, hands=300).cards.card)
    assert {"QS", "Q"} <= cards and "KS" not in cards


@pytest.mark.parametrize("variant", ONE_OF_EACH_GAME)
def test_every_game_has_a_page_that_is_stored_and_says_what_is_cause(variant):
    result = simcards.cards(variant, hands=400, out="cards")
    assert simcards.load("cards").findings == result.findings and "cause" in result.findings[-1]
    assert (result.cards.low <= result.cards.estimate).all() and (result.cards.estimate <= result.cards.high).all()


def test_a_card_is_dealt_when_it_comes_to_the_hand_from_a_players_own_library():
    """With the Bomb he wins nine hands in ten, and with a Dud four."""
    result = simcards.cards(str(ROOT / "tests/inputs/own_libraries.py"), hands=20_000)
    bomb = row(result.cards, name="Bomb", metric="win")
    assert bomb.finding and bomb.estimate == pytest.approx(0.9 - 0.4, abs=0.01)
    assert result.findings[0].startswith("The best card to be dealt is “Bomb”")


def test_a_card_that_is_passed_on_counts_for_whoever_was_dealt_it():
    run = simcards.simulate("hearts", hands=3000)
    events = simcards.events(run)
    dealt = events[(events.event == "deal") & (events.card == "QS")][["hand", "seat"]].assign(has=True)
    means = run.seats.merge(dealt, how="left").fillna({"has": False}).groupby(["has", "seat"]).points.mean()
    worth = row(simcards.cards("hearts", strategies="random", hands=3000).cards, card="QS", metric="points")
    assert worth.estimate == pytest.approx(means[True].mean() - means[False].mean())
