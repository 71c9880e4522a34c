"""Decks of one's own, cards by their own names, and house rules that respect the deck."""

import pickle
import tomllib
from pathlib import Path

import pandas as pd
import pytest
import tomli_w
from helpers import ROOT, lineup_of, standard_errors_apart
from random_rules import OWN_DECK

import simcards
from simcards import SimcardsError, Table
from simcards.sim.rulefiles.layers import resolve


def own_deck(suits=("Red", "Blue"), ranks=("1", "2", "3"), wilds=(), **more):
    deck = {"suits": list(suits), "ranks": list(ranks), "wilds": list(wilds)}
    Path("own.toml").write_text(tomli_w.dumps({"deck": deck | more.pop("deck", {}), **more}), encoding="utf-8")
    return "own.toml"


@pytest.mark.parametrize("strategy", ["random", "counter"])
def test_an_own_deck_that_spells_out_uno_has_its_statistics(strategy):
    own = simcards.simulate(ROOT / "examples/own-uno.toml", hands=40_000, strategies=strategy)
    usual = simcards.simulate("uno", hands=40_000, strategies=strategy, seed=1)
    for column in ("turns", "plays", "draws", "choices", "lead_changes"):
        assert standard_errors_apart(own.hands[column], usual.hands[column]) < 4, column
    assert standard_errors_apart(own.seats.points, usual.seats.points) < 4


@pytest.mark.slow
@pytest.mark.parametrize(("suits", "ranks"), [(8, 15), (1, 120)])
def test_every_one_of_120_faces_is_played(suits, ranks):
    file = own_deck("ABCDEFGH"[:suits], [f"r{rank}" for rank in range(ranks)])
    moves = simcards.replay(variant=file, strategies="counter", hand=range(60)).move
    assert len(set(moves) - {"draw", "pass"}) == 120


def test_a_table_speaks_the_names_of_an_own_deck_in_any_case():
    hands = ["red skip, WILD DRAW SIX, Blue 0", "Green Skip Everyone Green 1"]
    table = Table("uno-no-mercy", hands, top="red 5", stock=["Blue Draw Four"])
    assert table.hands == [["Red Skip", "Wild Draw Six", "Blue 0"], ["Green Skip Everyone", "Green 1"]]
    assert table.legal() == ["Red Skip", "Wild Draw Six"]
    table.move("wild draw six")
    assert table.legal() == ["Green", "Yellow", "Red", "Blue"]
    table.move("GREEN")
    copied = pickle.loads(pickle.dumps(table))
    assert (copied.suit, copied.debt, copied.legal()) == ("Green", 6, ["draw"])


def test_labels_name_cards_and_the_codes_stay():
    table = Table("uno", ["Red 1, Blue Skip, Wild Draw Four, 7C", "red draw two Wild"], top="Wild", suit="Blue")
    assert table.hands == [["AH", "JS", "big_joker", "7C"], ["KH", "joker"]]
    assert table.legal() == ["JS", "draw"] and "Legal: Blue Skip, draw" in repr(table)
    with pytest.raises(SimcardsError, match="legal moves are: Blue Skip, draw"):
        table.move("Red 1")
    with pytest.raises(SimcardsError, match=r"'Red Skp' is not a card\. Did you mean 'Red Skip'"):
        Table("uno", ["Red 1, Red Skp", "Wild"], top="Red 5")


def test_labels_name_cards_in_keys_and_values():
    settings = {"cards.0.rotate": True, "cards.red skip.points": 1, "cards.1.plays_on": ["draw two"]}
    rules = resolve("uno", settings=settings | {"deal.opening": "Red 7", "cards.Skip.label": "Stop"})
    assert rules["cards.10.rotate"] and rules["cards.JH.points"] == 1 and rules["cards.A.plays_on"] == ("K",)
    assert (rules["deal.opening"], rules["cards.J.label"]) == ("7H", "Stop")


def test_a_usual_name_comes_before_a_label():
    assert resolve("plain", settings={"cards.J.label": "7", "cards.7.skip": True})["cards.7.skip"]


def test_a_label_that_two_cards_share_names_neither():
    with pytest.raises(SimcardsError, match="'Bob' is no card"):
        resolve("plain", settings={"cards.J.label": "Bob", "cards.Q.label": "Bob", "cards.Bob.skip": True})


def test_advice_takes_names_and_gives_them():
    result = simcards.advise("uno", hand="Red 7, Blue 2, Blue 7", top="Red 5", others=[3], hands=200)
    assert set(result.advice.move) == {"7H", "draw"} and result.findings[0] == "Play the Red 7."


@pytest.mark.parametrize(
    ("deck", "said"),
    [
        ({"ranks": range(60), "wilds": ["W"]}, "121 faces, and the limit is 120"),
        ({"suits": "ABCDEFGHI"}, "deck.suits names 9 suits"),
        ({"suits": ["Red", "red"]}, "deck.suits names 'red' twice"),
        ({"ranks": ["Skip", "skip"]}, "two cards the name 'skip'"),
        ({"wilds": ["Red 1"]}, "two cards the name 'Red 1'"),
        ({"wilds": ["Draw"]}, "also a suit or a move"),
        ({"ranks": []}, "deck.ranks cannot be"),
        ({"deck": {"jokers": 2}}, "deck.jokers is not for an own deck"),
        ({"deck": {"suit_labels": list("abcd")}}, "deck.suit_labels is not for an own deck"),
        ({"cards": {"K": {"skip": True}}}, "cards.K.skip: This deck has no card 'K'"),
        ({"cards": {"1": {"plays_on": ["K"]}}}, "cards.1.plays_on cannot be"),
        ({"wilds": ["W"], "cards": {"W": {"wild": False}}}, "always wild"),
        ({"suits": [], "wilds": ["W"], "ranks": ["A"]}, "deck.wilds is for an own deck"),
    ],
)
def test_a_deck_that_contradicts_itself_is_refused(deck, said):
    with pytest.raises(SimcardsError, match=said):
        resolve(own_deck(**deck))


@pytest.mark.parametrize("variant", [OWN_DECK, "uno-no-mercy", "ulis+play-to-the-last+runs", "uno+two-teams+challenge"])
def test_the_printed_rule_file_gives_the_same_rules(cli, variant):
    Path("again.toml").write_text(cli("rules", variant, "--toml").out, encoding="utf-8")
    assert resolve("again.toml").identity == resolve(variant).identity


@pytest.mark.slow
def test_names_stay_text_in_pages(cli):
    name = '<b>$x$ "&'
    file = own_deck([name, "Blue"], [name, "2", "3", "4"], cards={name: {"skip": True}}, deal={"cards": 2})
    page = simcards.report(simcards.compare(file, hands=300, out="r").folder).read_text(encoding="utf-8")
    assert "<b>$x$" not in page and "&lt;b&gt;$x$" in page
    assert cli("replay", "--variant", file, "--html", "replay.html").code == 0
    assert "<b>$x$" not in Path("replay.html").read_text(encoding="utf-8")
    assert tomllib.loads(cli("rules", file, "--toml").out)["cards"][name] == {"skip": True}


@simcards.strategy
def skips_first(view, card):
    return 1.0 if card.rank == view.rank_named("skip") else 0.0


@simcards.strategy
def skipping_cards_first(view, card):
    return 1.0 if card.skip else 0.0


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["uno", "uno-no-mercy"])
def test_a_strategy_asks_for_a_rank_by_name(variant):
    by_name, by_effect = (
        simcards.simulate(variant, 3, 300, one, {"two_players.play.reverse_skips": False}).hands
        for one in (skips_first, skipping_cards_first)
    )
    pd.testing.assert_frame_equal(by_name, by_effect)
    assert not lineup_of(variant, skips_first).players[0].built.in_python


def test_asking_for_a_rank_that_the_deck_lacks_is_warned_of():
    with pytest.warns(simcards.SimcardsWarning, match="the rank 'skip', which standard lacks"):
        simcards.simulate("standard", hands=5, strategies=skips_first)


@pytest.mark.parametrize(
    ("variant", "cards"),
    [
        ("uno+jump-in", 108),
        ("uno+joker-swaps-hands", 108),
        ("uno-no-mercy+jump-in", 168),
        ("standard+jump-in", 104),
        ("standard+joker-swaps-hands", 54),
        ("ulis+joker-draws-four", 54),
    ],
)
def test_a_house_rule_adds_only_what_the_deck_lacks(variant, cards):
    rules = resolve(variant)
    assert len(rules.game.deck(rules)) == cards


def test_variants_are_searched_by_a_word(cli):
    found = cli("variants", "STACK", "--json").json
    assert {entry["name"] for entry in found["house_rules"]} == {"stacking", "stack-upwards"}
    assert "prsi" in cli("variants", "prší").out and "catalogue" in cli("variants", "zzz").out
