"""With teams, handicaps, places and own decks, every command means what a player would expect."""

import re
from pathlib import Path

import pytest
from helpers import row

import simcards
from simcards import SimcardsError
from simcards.analyses.experiments import rule_sets
from simcards.sim.rulefiles.layers import resolve

TEAMS = "standard+two-teams"
HANDICAP = {"deal.cards": [3, 8, 8]}


def team_wins(strategies):
    seats = simcards.simulate(TEAMS, hands=40_000, strategies=strategies, seed=9).seats
    return seats[seats.strategy == "counter"].groupby("hand").win.sum().mean()


@pytest.mark.slow
def test_skill_is_that_of_a_whole_team():
    result = simcards.compare(TEAMS, hands=160_000)
    in_both_seatings = team_wins(["counter", "random"] * 2) + team_wins(["random", "counter"] * 2)
    assert row(result.metrics, metric="skill").estimate == pytest.approx(in_both_seatings / 2 - 0.5, abs=0.015)
    first_team = result.seats[result.seats.seat % 2 == 0].win.sum() / 160_000
    assert row(result.metrics, metric="first_seat_edge").estimate == pytest.approx(first_team - 0.5)
    text = " ".join(result.findings + result.notes)
    assert "A team of careful players wins" in text and "Partners split each win" in text


@pytest.mark.slow
def test_ratings_of_teams_predict_their_wins():
    ratings = simcards.tournament(TEAMS, strategies="counter,random", hands=40_000).ratings
    gap = row(ratings, strategy="counter").estimate - row(ratings, strategy="random").estimate
    wins = (
        2
        * row(
            simcards.duel(TEAMS, "counter", "random", precision=0.003).duel, strategy="counter", metric="win"
        ).estimate
    )
    assert 1 / (1 + 10 ** (-gap / 400)) == pytest.approx(wins, abs=0.015)


def test_variants_with_other_teams_are_not_rated_together():
    with pytest.raises(SimcardsError, match="different teams"):
        simcards.tournament([TEAMS, "standard"])


def test_partners_win_a_match_together():
    result = simcards.match(TEAMS, strategies="counter,random,greedy,random", rounds=5, hands=4000).match
    assert (
        row(result, strategy="counter", metric="win").estimate == row(result, strategy="greedy", metric="win").estimate
    )


@pytest.mark.slow
def test_findings_give_a_team_its_whole_win():
    run = simcards.simulate(TEAMS, hands=4000, strategies="counter,random,counter,random")
    won = 100 * run.hands.winner.isin([0, 2]).mean()
    assert f"the team of counter players wins {won:.0f} hands in 100" in " ".join(run.findings)
    run = simcards.simulate(TEAMS, hands=4000, rules={"deal.cards": [4, 8, 4, 8]})
    won = 100 * run.hands.winner.isin([0, 2]).mean()
    assert f"from {won:.0f} hands in 100 for the team of" in " ".join(run.findings)
    match = simcards.match(TEAMS, rounds=1, hands=4000)
    won = 200 * row(match.match, strategy="counter", metric="win").estimate
    assert match.findings[0] == f"The team of counter wins {won:.0f} matches in 100, where a fair share would be 50."


def test_going_out_wins_the_whole_hand_for_a_team():
    advice = simcards.advise(TEAMS, hand="3H", top="5H", others=[2, 6, 4], hands=200)
    assert "After that your team wins about 100 hands in 100." in advice.findings


def test_strategies_are_set_against_the_fair_share_of_a_team():
    duel = simcards.duel(TEAMS, "counter", "random", hands=4000)
    won = 200 * row(duel.duel, strategy="counter", metric="win").estimate
    assert f"As a team among random players, counter wins {won:.0f} hands in 100" in duel.findings[1]
    assert duel.findings[1].endswith("would be 50.")
    assert simcards.tournament(TEAMS, hands=1000).findings[2].endswith("would be 50.")


@pytest.mark.slow
def test_a_few_matches_do_not_say_how_long_one_must_be():
    result = simcards.match(TEAMS, hands=5000)
    assert result.findings[2].endswith("and perhaps far more.") and result.nine_in_ten.high[0] == float("inf")


@pytest.mark.slow
def test_the_winner_collects_what_the_losers_would_have_scored():
    options = {"strategies": "counter,random", "players": 2, "rounds": 1, "hands": 4000}
    losers, winner = (simcards.match(variant, **options).match for variant in ("uno", "uno+winner-collects"))
    assert (
        row(winner, strategy="counter", metric="score").estimate
        == row(losers, strategy="random", metric="score").estimate
    )
    assert row(winner, strategy="counter", metric="win").estimate == pytest.approx(
        row(losers, strategy="counter", metric="win").estimate
    )


@pytest.mark.slow
def test_the_target_of_a_match_comes_from_the_rules_and_decides_no_hand():
    assert "A match to 120 points" in simcards.match("uno", rules={"match.target": 120}, hands=2000).findings[1]
    assert resolve("uno+winner-collects", settings={"match.target": 120}).identity == resolve("uno").identity


def test_a_handicap_stays_with_its_player_through_a_match():
    result = simcards.match("standard", players=3, rules=HANDICAP, strategies="random", rounds=12, hands=20_000)
    assert row(result.match, strategy="random (three cards)", metric="win").low > 0.5


def test_a_handicap_is_not_called_the_edge_of_playing_first():
    text = " ".join(simcards.simulate("standard", 3, 2000, rules=HANDICAP).findings)
    assert "for the first player (three cards)" in text and "Playing first" not in text


def test_places_are_reported_where_they_are_played_for():
    run = simcards.simulate("standard+play-to-the-last", hands=2000)
    assert list(run.places.estimate) == pytest.approx(list(run.seats.groupby("seat").place.mean()))


def test_a_list_is_swept():
    swept = simcards.sweep("standard", {"deal.cards": "[3,8],[8,3]"}, players=2, hands=2000)
    assert row(swept.changes, metric="first_seat_edge").high < 0


def test_a_sweep_says_how_many_more_hands_the_whole_team_wins():
    swept = simcards.sweep(TEAMS, {"weighted.save_wild": [-8, 8]}, hands=40_000)
    of_one_seat = row(swept.changes, metric="win").estimate
    said = re.search(r"gives the team of weighted (\d+) more wins in 100", " ".join(swept.findings))
    assert of_one_seat > 0.02
    assert int(said[1]) == pytest.approx(200 * of_one_seat, abs=1)


def test_the_rules_for_the_last_two_are_one_rule_that_can_be_removed_and_added():
    removed = rule_sets.removals(resolve("uno+play-to-the-last"))[-1]
    assert removed.name == "when two remain, a reverse also skips"
    added = {switch.keys: switch for switch in rule_sets.additions(resolve("standard+mercy"))}
    switch = added["two_players.play.reverse_skips=true"]
    assert switch.with_it.identity == resolve("standard+mercy+two-player-again").identity


def test_impact_adds_the_house_rules_that_the_deck_has_cards_for():
    keys = {variant: " ".join(one.keys for one in rule_sets.additions(resolve(variant))) for variant in ("uno", "ulis")}
    assert "cards.10.rotate=true" in keys["uno"] and "rotate" not in keys["ulis"]
    assert "deck.packs" not in keys["uno"] and "match." not in keys["uno"]


@pytest.mark.slow
def test_every_analysis_takes_an_own_deck():
    variant, small = "uno-no-mercy", {"hands": 200}
    rules = set(simcards.impact(variant, methods=["remove", "add"], **small).impact.rule)
    assert {"draw cards stack upwards", "knocked out at 25 cards", "0s pass all hands on"} <= rules
    assert len(simcards.sweep(variant, {"cards.wild draw ten.draw": [6, 10]}, **small).changes)
    advice = simcards.advise(variant, hand="Red 7, Wild Roulette, Blue 1", top="Red 5", others=[2, 9], **small).advice
    assert set(advice.move) == {"Red 7", "Wild Roulette"}
    simcards.design(variant, minimise="turns", keep="cards.Skip", trials=6, out="d", **small)
    assert resolve(Path("d/design-1.toml")).cards.is_own
    with pytest.raises(SimcardsError, match="different decks"):
        simcards.impact(variant, against="uno")
