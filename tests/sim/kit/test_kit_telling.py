"""`self.say`, and the plain telling of a game that says nothing."""

import io
import re
import sys
import textwrap
from pathlib import Path

import pytest
from helpers import lineup_of, one_in

import simcards
from simcards import SimcardsError
from simcards.sim.games.registry import KIT_FILES
from simcards.sim.running.replay import retell

GAME = """
from simcards.kit import *

MOODS = ("glad", "sad")

class Mine(Game, players=2, deck=usual_deck(ranks="9 10 J Q K A")):
    hand = Zone(per="seat", seen_by="owner")
    pile = Zone(seen_by="all", ordered=True)
    won_so_far = Zone(per="seat", seen_by="all")

    def setup(self):
        self.deal(self.hand, 3)

    def in_words(self, cards):
        text = "cards:"
        for card in cards:
            text += f" {card.rank}"
        return text

    def turn(self, seat):
        card = self.choose(seat, "play", self.hand[seat])
        self.move(card, self.pile)
LINES
        if self.turns == 6:
            self.end()
"""


def game(*lines, methods=""):
    Path("mine.py").write_text(GAME.replace("LINES", textwrap.indent("\n".join(lines), " " * 8)) + methods)
    return "mine.py"


def said_in_python(variant, hands, rules=None):
    stories = [retell(lineup_of(variant, rules=rules), hand) for hand in range(hands)]
    events = [event for story in stories for moment in story.moments for event in moment.events]
    return [stories[0].notation.as_said(event.text) for event in events if event.text]


def said_in_the_events(variant, hands, rules=None):
    events = simcards.events(simcards.simulate(variant, hands=hands, rules=rules))
    return [text for text in events.value[events.event == "say"] if text]


@pytest.mark.parametrize("variant", one_in(4, ["cribbage", *(name for name in KIT_FILES if name != "cribbage")]))
def test_a_built_in_game_says_the_same_in_compiled_events_as_in_a_replay(variant):
    short = {"play.max_turns": 300}
    assert said_in_the_events(variant, 3, short) == said_in_python(variant, 3, short) != []
    assert not lineup_of(variant).game.program.telling.obstacles


PIECES = [
    'self.say(f"{self.who(seat)} lays {card} on {self.pile}, {card.rank - 12} é" + ("!" if seat else "?"))',
    'self.say(f"{MOODS[seat].upper()} {card.rank > 11} {list(self.pile)} {[one.suit for one in self.pile]}", to=seat)',
    'self.say(" & ".join(one.name for one in self.pile))',
]
NOT_COMPILED = ['self.say(f"{self.in_words(self.pile)}, {card.rank / 7:.2f}")']


@pytest.mark.parametrize("lines", [PIECES, NOT_COMPILED])
def test_any_text_is_in_the_events_and_none_changes_a_hand_or_keeps_the_game_from_compiling(lines):
    silent = simcards.simulate(game(), hands=20).seats
    assert simcards.simulate(game(*lines), hands=20).seats.place.equals(silent.place)
    playable = lineup_of("mine.py").game
    assert not playable.obstacles and bool(playable.program.telling.obstacles) == (lines is NOT_COMPILED)
    assert said_in_the_events("mine.py", 3) == said_in_python("mine.py", 3)
    assert len(said_in_python("mine.py", 1)) == 6 * len(lines)


def test_what_is_said_is_no_word_of_the_game():
    plain = lineup_of(game()).game.game_source.vocabulary.words
    assert lineup_of(game(*PIECES)).game.game_source.vocabulary.words == plain


def test_cards_are_said_as_people_write_them():
    texts = simcards.replay(variant=game('self.say(f"{card} joins {self.pile - card}; ASK")')).text
    assert any(re.fullmatch(r"plays (\w+[♣♦♥♠]); \1 joins no cards; ASK", text) for text in texts)


def test_a_saying_for_one_seat_reaches_no_other(cli, monkeypatch):
    variant = game('self.say("a secret", to=1)', 'self.say("for all")')
    for seat, hears in ((0, False), (1, True)):
        monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join([*simcards.Table(variant).hands[seat], "quit"])))
        said = cli("play", "--variant", variant, "--seat", seat, "--seed", 0, "--strategy", "random").out
        assert "for all" in said and ("a secret" in said) == hears


@pytest.mark.parametrize("saying", ['f"{self.roll(6)}"', "self.tidy()", 'f"{(n := 1)}"', "[1].pop()"])
def test_a_saying_that_would_change_the_game_is_refused(saying):
    game(f"self.say({saying})", methods="    def tidy(self):\n        self.score[0] = 1\n")
    with pytest.raises(SimcardsError, match=r"mine.py, line 23: what is said may only look"):
        simcards.Table("mine.py")


def test_a_game_may_keep_a_say_of_its_own():
    own = "    def say(self, seat, word):\n        self.score[seat] += self.agrees(seat, word)\n"
    game('self.say(seat, "boast")', methods=own)
    assert simcards.simulate("mine.py", hands=50).seats.points.max() == 3


def test_the_plain_telling_has_no_deal_no_forced_answer_and_no_zones_name(cli):
    lines = [
        'self.choose_number(seat, "shout", [7])',
        "self.shuffle(self.stock)",
        "self.move(self.pile, self.won_so_far[seat])",
    ]
    told = cli("replay", "--variant", game(*lines)).out.split("\n\n")[1].splitlines()
    card = simcards.replay(variant="mine.py").query("move != 'go on'").move.iloc[0]
    label = lineup_of("mine.py").rules.cards.name_of(card)
    assert told[0] == f"   1  Seat 0 plays {label} and takes {label}." and len(told) == 6


def test_cards_that_are_gathered_one_by_one_are_one_move_for_the_minutes():
    one_by_one = ["for one in self.pile.cards:", "    self.move(one, self.won_so_far[seat])"]
    variant = game("if self.turns == 5:", *(f"    {line}" for line in one_by_one))
    assert set(simcards.simulate(variant, hands=20).hands.moved) == {6 + 6 + 1}
