"""The events alone tell where every card is. The harness knows no game by name."""

import random
from collections import Counter

import pytest
from helpers import OTHER_GAMES, lineup_of
from random_rules import BASES, random_lineup, short_name

import simcards
from simcards.sim.cards.names import USUAL
from simcards.sim.engine.events import Kind, Slip, take_events
from simcards.sim.engine.state import begin_hand
from simcards.sim.native.jit import entry
from simcards.sim.rulefiles.layers import resolve
from simcards.sim.running import batch
from simcards.sim.running.hand import Hand
from simcards.sim.running.lineup import new_state
from simcards.sim.running.loop import stepping
from simcards.sim.running.replay import retell

# Where each kind of event takes its card from, and to.
ROUTES = {
    Kind.DEAL: ("stock", "seat"),
    Kind.DRAW: ("stock", "seat"),
    Kind.TURN_UP: ("stock", "pile"),
    Kind.PLAY: ("seat", "pile"),
    Kind.SHED: ("seat", "pile"),
    Kind.GIVE_UP: ("seat", "pile"),
    Kind.PASS_CARD: ("seat", "other"),
    Kind.PICK_UP: ("pile", "seat"),
    Kind.DISCARD: ("seat", "gone"),
}
# Columns that count one kind of event.
COUNTED = {
    "plays": (Kind.PLAY, Kind.SHED),
    "draws": (Kind.DRAW,),
    "reshuffles": (Kind.RESHUFFLE,),
    "challenges": (Kind.CHALLENGE,),
}


class Follower:
    def __init__(self, lineup):
        self.places = {place: Counter() for place in ("pile", "gone", *range(lineup.rules.players))}
        self.places["stock"] = Counter(lineup.game.deck(lineup.rules))
        self.top = None

    def see(self, event):
        if event.kind in ROUTES:
            source, target = (self.places[getattr(event, place, place)] for place in ROUTES[event.kind])
            assert source[event.card] > 0, event
            source[event.card] -= 1
            target[event.card] += 1
        if event.kind == Kind.SET_ASIDE:
            source = self.places["pile" if +self.places["pile"] else "stock"]
            assert source[event.card] > 0, event
            source[event.card] -= 1
        if event.kind in (Kind.TURN_UP, Kind.PLAY):
            self.top = event.card
        if event.kind == Kind.RESHUFFLE:
            assert not +self.places["stock"]
            self.places["stock"] = self.places["pile"] - Counter([self.top])
            self.places["pile"] = Counter([self.top])


@pytest.mark.parametrize("base", BASES, ids=short_name)
@pytest.mark.parametrize("seed", range(30))
def test_events_follow_every_card_and_add_up_to_the_rows(base, seed):
    lineup = random_lineup(base, random.Random(seed))
    story, follower = retell(lineup, 0), Follower(lineup)
    for moment in story.moments:
        for event in moment.events:
            follower.see(event)
        assert [sorted(follower.places[seat].elements()) for seat in range(lineup.rules.players)] == moment.hands
        assert story.text_of(moment)
    kinds = Counter(event.kind for moment in story.moments for event in moment.events)
    row = dict(zip(lineup.game.hand_columns, batch.play(lineup, range(1)).hands[:, 0], strict=True))
    for column in COUNTED.keys() & row.keys():
        assert sum(kinds[kind] for kind in COUNTED[column]) == row[column]


@pytest.mark.parametrize("variant", ["every-card+jump-in+joker-swaps-hands", *OTHER_GAMES])
def test_the_compiled_machine_says_the_same(variant):
    lineup = lineup_of(variant, rules={"lapses.forget": 0.5, "lapses.foul": 0.2, "play.max_turns": 100})
    deal, step = entry(lineup.game.engine.machine.deal), entry(stepping(lineup.game))
    for number in range(5):
        state = lineup.new_state(events=True)
        begin_hand(state, lineup.seed, number)
        deal(state)
        events = take_events(state)
        while state.position.legal:
            assert step(state)
            events += take_events(state)
        assert events == [event for moment in retell(lineup, number).moments for event in moment.events]


def last_move(hands, moves, settings, **given):
    """The events of the last of these moves of Eights, as (kind, seat, card, number)."""
    rules = resolve("plain", len(hands), settings)
    hand = Hand(rules, new_state(rules, events=True))
    hand.arrange(0, [USUAL.parse_faces(cards) for cards in hands], {"top": "5H"} | given)
    for move in moves:
        take_events(hand.state)
        hand.apply(hand.moves()[move])
    return [(it.kind, it.seat, it.card and USUAL.code(it.card), it.number) for it in take_events(hand.state)]


HANDS = ["KH 6C 7C", "2S 3S", "2D 3D"]


def test_a_skip_names_who_is_skipped_after_the_reverse():
    assert last_move(HANDS, ["KH"], {"cards.K.reverse": True, "play.reverse_skips": True}) == [
        (Kind.PLAY, 0, "KH", 0),
        (Kind.REVERSE, 0, 0, 0),
        (Kind.SKIPPED, 2, 0, 0),
    ]


def test_a_skip_acts_after_the_suit_is_named():
    settings = {"cards.K.skip": True, "cards.K.names_suit": True}
    assert last_move(HANDS, ["KH", "S"], settings) == [(Kind.NAME_SUIT, 0, 0, 3), (Kind.SKIPPED, 1, 0, 0)]


def test_a_fine_comes_before_its_cards():
    settings = {"cards.K.call": 2, "lapses.forget": 1, "lapses.notice": 1}
    assert last_move(HANDS, ["KH"], settings, stock="9C 9D")[1:] == [
        (Kind.FINE, 0, 0, Slip.FORGOT_CALL),
        (Kind.DRAW, 0, "9C", 0),
        (Kind.DRAW, 0, "9D", 0),
    ]


def test_replay_tells_a_draw_that_no_comparison_of_positions_shows():
    """The card completes a book, and a foul then moves a book to the player who was asked."""
    rules = {"lapses.foul": 1, "lapses.notice": 1}
    texts = simcards.replay(variant="go-fish", players=2, rules=rules, hand=range(20)).text
    booked = texts[texts.str.contains("misses.*laid down")]
    assert len(booked) > 10 and booked.str.contains("misses, draws").all()
