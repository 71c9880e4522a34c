"""A page leaves out what does not vary, and says what a reader has come for."""

import html
import re
from pathlib import Path

import pytest

import simcards
from simcards import SimcardsError
from simcards.reports import sheet
from simcards.sim.games.registry import KIT_FILES
from simcards.sim.rulefiles.layers import resolve


def text_of(result):
    return html.unescape(re.sub(r"<[^>]+>", " ", (result.folder / "report.html").read_text()))


def rule_book(variant, **rules):
    resolved = resolve(variant).changed({f"play.{key}": value for key, value in rules.items()})
    return resolved.game.describe(resolved)


def test_hands_of_one_length_get_no_chart_of_it_and_a_usual_hand():
    result = simcards.compare("hearts", hands=3000, strategies="random", out="out")
    page = text_of(result)
    assert "Every hand took 52 turns." in page
    assert not re.search("The lengths of hands|Watch the longest|adds to turns a", page)
    assert "lengths" in result.charts
    typical = int(re.search(r"Hand ([\d,]+) has usual scores", page)[1].replace(",", ""))
    assert result.seats[result.seats.hand == typical].points.sum() == 26  # a moon has 78


def test_nobody_plays_first_in_war():
    assert not re.search("(?i)playing first", " ".join(simcards.simulate("war", hands=500).findings))
    assert re.search("(?i)first", " ".join(simcards.simulate("beggar-my-neighbour", hands=20_000).findings))


def test_compare_says_who_plays_best():
    assert re.search(r"counter\b[^.]* best", text_of(simcards.compare("standard", hands=4000, out="out")))


def test_cards_tells_of_both_ends_and_stars_what_differs_from_0():
    result = simcards.cards("uno", hands=100_000, out="out")
    assert "no card is clearly the worst" in " ".join(result.findings)
    assert re.search(r"\b5\s+−[\d.]+ in 100 \*", text_of(result))


def test_a_duel_of_fast_players_goes_on_until_its_figures_hold():
    result = simcards.duel("uno", "counter", "random", players=2, out="out")
    wins = result.duel[result.duel.metric == "win"]
    assert (wins.high - wins.low).max() < 0.02 and "at each look" in text_of(result)


def test_a_short_duel_says_how_rough_it_is_and_has_no_chart_of_one_point():
    result = simcards.duel("uno", "counter", "random", players=2, hands=1000, out="out")
    assert re.search(r"wins \d+ hands in 100, give or take [3-9],", result.findings[1])
    assert "at each look" not in text_of(result)


def test_an_offer_marks_what_is_new_and_strikes_out_only_what_is_gone():
    start = resolve("uno")
    changed = start.changed({"cards.J.wild": True, "cards.J.names_suit": True, "cards.A.dump_suit": True})
    offer = sheet.offer("new", changed, start, "")
    assert sorted(line.partition(":")[0] for line in offer.changed) == ["1", "Skip"] and not offer.lost
    back = sheet.offer("old", start, changed, "")
    lost = [line for lines in back.lost.values() for line in lines]
    assert "Skip: can be played on any card." in lost and not any("misses a turn" in line for line in lost)


@pytest.mark.parametrize("variant", KIT_FILES)
def test_no_name_in_braces_is_left_in_a_rule_book(variant):
    assert "{" not in str(list(rule_book(variant).values()))


def test_an_option_stands_where_the_rule_book_names_it():
    book = rule_book("hearts", passing="across", queen=5)
    assert "The options" not in book
    assert any(line.startswith("Each passes three cards across the table. Nobody") for line in book["The game"])
    assert "costs 1 point. The queen of spades costs 5 points. Who" in book["The game"][-1]
    assert "once somebody has 100 points or more in all. Whoever then has the fewest wins it" in book["The aim"][-1]


def test_a_dict_of_sentences_must_hold_the_default():
    Path("my.py").write_text(
        "from simcards.kit import Game, Option\n\n\n"
        "class Mine(Game, players=2):\n    way = Option('up', {'left': 'Left.', 'right': 'Right.'})\n"
    )
    with pytest.raises(SimcardsError, match="needs a default that is one of its words"):
        resolve("my.py")
