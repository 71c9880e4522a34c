"""What a page says to copy was measured."""

import re

import pytest
from helpers import lineup_of

import simcards
from simcards.strategies.catalogue import built_in_player
from simcards.strategies.habits import switchable


def advice(result):
    sentences = [*result.findings, *result.notes]
    return " ".join(said for said in sentences if said.startswith(("What to copy", "Also worth copying")))


@pytest.mark.parametrize(
    ("variant", "winner", "loser"),
    [
        ("uno+two-teams", "counter", "hoarder"),
        ("ulis", "expert", "random"),
        pytest.param("go-fish", "expert", "biggest", marks=pytest.mark.thorough),
        ("go-fish", "memory", "random"),
        pytest.param("cheat", "expert", "counter", marks=pytest.mark.thorough),
        ("cheat", "bluffer(call=0)", "sceptic"),
    ],
)
def test_without_each_thing_to_copy_the_player_does_worse_on_other_deals(variant, winner, loser):
    result = simcards.duel(variant, loser, winner)
    said, cards = advice(result), lineup_of(variant).rules.cards
    told = [one for one in result.habits.itertuples() if f" {cards.worded(one.habit)}, for" in said]
    assert told and said.count(", for ") == len(told)
    places = [said.index(cards.worded(one.habit)) for one in told]
    assert places == sorted(places) and [one.estimate for one in told] == sorted(one.estimate for one in told)[::-1]

    def wins(strategy):
        rules = lineup_of(variant).rules
        seats = [loser if seat % rules.sides else strategy for seat in range(rules.players)]
        hands = 10_000 if variant == "cheat" else 200_000
        return simcards.simulate(variant, strategies=seats, hands=hands, seed=7).seats.query("seat == 0").win.mean()

    with_all = wins(winner)
    assert all(wins(one.without) < with_all for one in told)


def test_in_uno_for_teams_the_longest_colour_wins_and_planning_does_not():
    said = advice(simcards.duel("uno+two-teams", "counter", "hoarder"))
    assert re.match("What to copy from counter: play and name your longest colour, for [45] more wins in 100", said)
    assert "chain" not in said and "could not follow" not in said


@pytest.mark.parametrize("variant", ["uno+stacking", "ulis", "prsi"])
def test_the_stand_in_for_counter_plays_its_very_hands(variant):
    stand_in = switchable(built_in_player(lineup_of(variant).game, "counter"))
    hands = [simcards.simulate(variant, strategies=name, hands=2000).hands for name in ("counter", stand_in.label)]
    assert hands[0].equals(hands[1])


def test_a_docstring_is_no_advice_and_a_setting_that_fails_is_passed_over():
    @simcards.strategy
    def silent(view, card):
        """Counts every card."""
        return -10.0 * card.wild

    @simcards.strategy(ranges={"thrift": (0.0, 20.0, "keep your <wild> cards")})
    def thrifty(view, card, thrift=10.0, scale=1):
        return -thrift * card.wild / scale

    unmeasured = simcards.duel("crazy-eights", silent, "greedy")
    assert unmeasured.verdict == "better" and not advice(unmeasured) and "habits" not in unmeasured.tables
    simcards.tournament("crazy-eights", strategies=[thrifty, "greedy"], hands=8000, out="r")
    assert advice(simcards.load("r")).startswith("What to copy from thrifty: keep your <wild> cards, for ")
    assert list(simcards.load("r").habits.parameters) == ["thrift"]
    assert "keep your &lt;wild&gt; cards" in simcards.report("r").read_text(encoding="utf-8")
