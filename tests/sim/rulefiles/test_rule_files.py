import re
from pathlib import Path

import pytest

from simcards import SimcardsError, SimcardsWarning
from simcards.sim.games.eights.game import GAME as EIGHTS
from simcards.sim.rulefiles.catalogue import built_in
from simcards.sim.rulefiles.layers import resolve

FAMILY = """extends = "carte-et-maou"
title = "Chez Zoé"

[deal]
starter = "no-effect"
opening = "QH"

[play]
must_play = false

[cards]
A = { draw = 3, plays_on = ["7", "K"] }
2S = { skip = true }
"""


def from_text(text, encoding="utf-8", players=None):
    Path("mine.toml").write_bytes(text.encode(encoding))
    return resolve("mine.toml", players)


def test_layers_override_key_by_key_and_two_players_follow_their_layer():
    Path("rules").mkdir()
    Path("rules/base.toml").write_text(
        'extends = "ulis"\n[deal]\ncards = 6\n[two_players.deal]\ncards = 9\n[two_players.draw]\nlimit = 3'
    )
    Path("rules/top.toml").write_text(
        'extends = "base.toml"\nplayers = 2\n[draw]\nlimit = 2\n[cards.7]\nplays_on = ["K"]'
    )
    rules = resolve("rules/top.toml+stacking", None, {"cards.A.draw": 4})
    assert (rules.players, rules["deal.cards"], rules["draw.limit"], rules["cards.7.plays_on"]) == (2, 9, 2, ("K",))
    assert (rules["play.stacking"], rules["cards.A.draw"], rules["cards.A.stack"], rules.title) == (
        "rank",
        4,
        True,
        "top",
    )
    assert resolve("rules/top.toml", 3)["deal.cards"] == 6


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_any_way_of_saving_gives_the_same_rules(encoding, newline):
    assert from_text(FAMILY.replace("\n", newline), encoding) == from_text(FAMILY)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("carte-et-maou", "Carte_Et_Maou"),
        ("no-effect", "NO_EFFECT"),
        ("must_play", "Must-Play"),
        ("[cards]", "[CARDS]"),
        ("A =", "ace ="),
        ("A =", "a ="),
        ("2S", "2s"),
        ('"7", "K"', '"King", 7'),
        ("QH", "q♥"),
        ("extends", "Extends"),
    ],
)
def test_other_spellings_give_the_same_rules(old, new):
    assert from_text(FAMILY.replace(old, new)) == from_text(FAMILY)


@pytest.mark.parametrize(
    ("line", "mend"),
    [
        ("title = “Ours”", "straight quotes"),
        ("play.must_play = yes", "true or false"),
        ("play.must_play = True", "lower case"),
        ("lapses.forget = 0,5", "with a point"),
        ("deal.starter = plain", "in quotes"),
        ("players = 3", "once"),
        ("[cards", "Close the table"),
    ],
)
def test_what_is_not_toml_names_its_line_and_mend(line, mend):
    with pytest.raises(SimcardsError, match=f"(?s)mine.toml, line 2: .*{mend}"):
        from_text(f"players = 4\n{line}\n")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# nothing yet", "has no keys"),
        ("deal.card = 5", "Did you mean 'deal.cards'"),
        ("cards.A.drow = 2", "Did you mean 'draw'"),
        ("cards.1.draw = 2", "'1' is no card"),
        ('deal.cards = "5"', "Leave out the quotes"),
        ("deal.cards = true", "a whole number"),
        ("lapses.forget = nan", "from 0 to 1"),
        ("cards.A.points = 10001", "from 0 to 10,000"),
        ("two_players.deal.card = 5", "Did you mean 'deal.cards'"),
        ("[deal]\nplayers = 5", "at the top of the file"),
        ("cards.A = { draw = 2, skip = true }", "both draw and skip"),
        ("cards.2.draw = 2\ncards.2S.again = true", "cards.2S has both"),
        ("cards.A.draw = 2\ncards.ace.draw = 3", "given twice"),
        ("cards.joker.copies = 2", "deck.jokers"),
        ("deck.packs = 20", "1,040 cards, and the limit is 1,000"),
        ('extends = "mine.toml"', "cycle"),
        ('extends = "ulis"\ngame = "cheat"', "is for Cheat, not Eights"),
        ('game = "cheat"\ndraw.limit = 2', "a key of Eights. Cheat has: deck.packs"),
        ('game = "go-fish"\ndeal.cards = 14', "13 or less"),
        ("deal.card = 5\ndraw.limit = -1", "2 mistakes"),
        ("#" + "x" * 1_000_000, "1 MB"),
        ("a = " + "[" * 5000, "nests too deeply"),
    ],
    ids=lambda text: text[:30],
)
def test_mistakes_name_their_cause(text, message):
    with pytest.raises(SimcardsError, match=re.escape(message)):
        from_text(text)


def test_extends_may_go_twenty_deep():
    Path("0.toml").write_text("deal.cards = 3")
    for depth in range(1, 22):
        Path(f"{depth}.toml").write_text(f'extends = "{depth - 1}.toml"')
    assert resolve("20.toml")["deal.cards"] == 3
    with pytest.raises(SimcardsError, match="more than 20 deep"):
        resolve("21.toml")


def test_a_plus_in_a_files_name_is_no_house_rule():
    Path("a+b.toml").write_text("deal.cards = 3")
    assert resolve("a+b.toml+stacking")["play.stacking"] == "rank"


def test_setting_a_rank_warns_of_a_face_that_hides_it():
    with pytest.warns(SimcardsWarning, match="does not reach 2S"):
        resolve("queen-of-hearts", None, {"cards.2.draw": 3})


@pytest.mark.parametrize("name", built_in("variants"))
def test_printed_toml_loads_back_to_the_same_rules(cli, name):
    Path("copy.toml").write_text(cli("rules", name, "--toml").out, encoding="utf-8")
    for players in (None, resolve(name).game.seats[0], 5):
        original, copy = resolve(name, players), resolve("copy.toml", players)
        assert (copy.values, copy.players, copy.title, copy.description) == (
            original.values,
            original.players,
            original.title,
            original.description,
        )
    assert original.description


@pytest.mark.parametrize(
    ("name", "players", "cards"),
    [("uno", 4, 108), ("pesten", 4, 54), ("mau-mau", 4, 32), ("thirty-two", 3, 32), ("thirty-two", 4, 64)],
)
def test_deck_sizes(name, players, cards):
    assert len(EIGHTS.deck(resolve(name, players))) == cards


def test_rules_in_sentences_mention_what_differs_from_the_rank(cli):
    said = " ".join(cli("rules", "queen-of-hearts", "--players", 2).out.split())
    assert "2: the next player owes two cards." in said and "The 2♠: the next player owes four cards." in said
    assert "10: the direction of play flips; the next player misses a turn." in said and "with two jokers" in said
