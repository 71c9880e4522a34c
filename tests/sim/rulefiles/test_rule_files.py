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


@pytest.mark.parametrize("sign", "éöñř♥♠–’")
@pytest.mark.parametrize("comment", ["", "# and so on\n" * 30_000], ids=["short", "long"])
def test_a_single_accent_or_suit_in_utf_8_is_kept(comment, sign):
    assert from_text(f'{comment}title = "Q{sign}"').title == f"Q{sign}"


def test_a_central_european_title_is_kept():
    assert from_text('title = "Prší u babičky Růženy"', "cp1250").title == "Prší u babičky Růženy"


def test_what_is_no_text_is_refused():
    with pytest.raises(SimcardsError, match=r"mine\.toml is not plain text"):
        from_text("\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + "\0\1\2" * 20, "latin-1")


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
        ('players = "4"', "It takes a whole number, such as 4. Leave out the quotes."),
        ("players = 40", "not 40. Change `players` in mine.toml."),
        ("play.jumpin = true", "Did you mean 'play.jump_in'"),
        ("deal_cards = 3", "Did you mean 'deal.cards'"),
        ('extends = "uno+nothing"', "extends: Unknown house rule 'nothing'"),
        ('extends = "my.py+stacking"', "a rule file never runs code"),
        ("effects.sting.cards = 2", "is no parameter of an effect. Give the effect's code"),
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
        ('game = "cheat"\ndraw.limit = 2', "a key of Eights. Cheat has: deck.ranks, deck.packs"),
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


@pytest.mark.parametrize("line", ["play.pass = true", "cards.8.names_rank = true", "cards.8.draw_next = 2", "x.y = 1"])
def test_a_key_is_suggested_only_for_a_likely_typo(line):
    with pytest.raises(SimcardsError, match=r"(?s)docs/catalogue.md.*docs/own-game.md") as refused:
        from_text(line)
    assert "Did you mean" not in str(refused.value)


def test_extends_takes_what_variant_takes():
    Path("rules").mkdir()
    Path("rules/ours.toml").write_text("deal.cards = 3\ndraw.limit = 2")
    Path("rules/top.toml").write_text('extends = "uno+stacking+jump-in+ours.toml"\ndraw.limit = 4')
    assert (
        resolve("rules/top.toml").values
        == resolve("uno+stacking+jump-in+rules/ours.toml", None, {"draw.limit": 4}).values
    )


@pytest.mark.parametrize(
    ("variant", "line", "reason"),
    [
        ("pesten", "cards.joker.dump_suit = true", "the card has no suit of its own"),
        ("uno", "cards.Wild.dump_suit = true", "the card has no suit of its own"),
        ("plain", "cards.K.stack = true", "the card has no draw to add"),
        ("plain", "cards.K.cancel = true", "no card makes the next player draw"),
        ("standard", "cards.K.answers_only = ['A']", "the card answers no debt anyway"),
        ("standard", "cards.8.plays_on = ['K']", "a wild card plays on anything anyway"),
        ("mau-mau", "cards.K.not_on = ['2']", "the deck has none of those ranks"),
        ("mau-mau", "cards.2.skip = true", "the deck has no 2"),
        ("pesten", "cards.joker.square_wins = true", "the deck has fewer than four of the rank"),
        ("plain", "calls.bad_finish = 0\ncards.K.no_finish = true", "calls.bad_finish is 0"),
    ],
)
def test_a_card_key_that_can_never_act_is_warned_of(variant, line, reason):
    with pytest.warns(SimcardsWarning, match=f"can never act: {reason}"):
        from_text(f'extends = "{variant}"\n{line}')


@pytest.mark.parametrize(
    ("variant", "settings", "sentence"),
    [
        ("whot", [], "The pack has no Cross 4, Square 4, Cross 8,"),
        ("plain", ["cards.K.copies=0"], "The pack has no kings."),
        ("mau-mau+runs", ["cards.J.not_on=[J]"], "An added card may go on a rank that it otherwise stays off"),
        ("mau-mau+ace-dumps-suit", ["cards.J.no_finish=true"], "you may go out with any of them"),
        ("uno+challenge+stacking", [], "A card that answers a penalty cannot be challenged."),
    ],
)
def test_rules_in_sentences_tell_the_exceptions(cli, variant, settings, sentence):
    options = [word for setting in settings for word in ("--set", setting)]
    assert sentence in " ".join(cli("rules", variant, *options).out.split())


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
    [
        ("uno", 4, 108),
        ("pesten", 4, 54),
        ("mau-mau", 4, 32),
        ("thirty-two", 3, 32),
        ("thirty-two", 4, 64),
        ("whot", 4, 54),
        ("tschau-sepp", 4, 36),
    ],
)
def test_deck_sizes(name, players, cards):
    assert len(EIGHTS.deck(resolve(name, players))) == cards


def test_rules_in_sentences_mention_what_differs_from_the_rank(cli):
    said = " ".join(cli("rules", "queen-of-hearts", "--players", 2).out.split())
    assert "2: the next player gets a penalty of two cards." in said
    assert "The 2♠: the next player gets a penalty of four cards." in said
    assert (
        "10: play turns round and goes the other way; the next player misses a turn." in said
        and "with two jokers" in said
    )
