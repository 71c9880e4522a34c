"""One harness for every game, over random valid rules."""

import copy
import ctypes
from collections import Counter
from itertools import product

import numpy as np
import pytest
from cheat_witness import CheatWitness
from helpers import lineup_of, positions
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from random_rules import BASES, EIGHTS, KIT, KIT_WITH_CHOICES, WITH_CHOICES, random_lineup, short_name

from simcards.sim.cards.faces import rank_of
from simcards.sim.engine.columns import WHOLE_WIN
from simcards.sim.games.registry import GAMES
from simcards.sim.kit.table.rings import bottom_of, is_a_card
from simcards.sim.native import fields
from simcards.sim.native.streams import Stream
from simcards.sim.running import batch
from simcards.sim.running.replay import retell
from simcards.sim.support.masks import members

SEEDED = settings(
    max_examples=40, deadline=None, derandomize=True, database=None, suppress_health_check=list(HealthCheck)
)


def cards_of_the_kit(state):
    """By the rings, which must agree with the sets and with each card's place."""
    layout, cards = state.position.layout, Counter()
    for place in range(state.rules.places):
        ring, card = [], bottom_of(layout, place)
        while is_a_card(layout, card):
            ring.append(card)
            assert layout.place[card] == place and layout.below[layout.above[card]] == card
            card = layout.above[card]
        assert sorted(ring) == members(layout.cards[place])
        cards.update(state.rules.face[card] for card in ring)
    return cards


def all_cards(hand):
    position, game = hand.state.position, hand.rules.game.name
    cards = Counter(face for own in hand.cards() for face in own)
    assert [len(own) for own in hand.cards()] == position.size[: hand.rules.players]
    if hand.rules.game.engine.zones:
        return cards_of_the_kit(hand.state)
    if game == "eights":
        cards.update(position.pile[: position.pile_size] + position.stock.faces[: position.stock.left])
    elif game == "cheat":
        cards.update({face: position.pile.count[face] for face in range(64)})
    elif game == "go-fish":
        cards.update(members(position.booked) + position.stock.faces[: position.stock.left])
    else:
        assert game == "old-maid", f"Say here where {game} keeps the cards that are in no hand."
    return +cards


@pytest.mark.parametrize("base", BASES, ids=short_name)
@SEEDED
@given(chance=st.randoms(use_true_random=True))
def test_no_card_is_made_or_lost_and_every_hand_ends(base, chance):
    check_cards(base, chance)


def check_cards(base, chance):
    lineup = random_lineup(base, chance)
    deck = Counter(lineup.game.deck(lineup.rules))
    tables = bytes(lineup.new_state().rules)
    for hand in positions(lineup, 7 if lineup.rules.in_matches else 0):
        position, cards = hand.state.position, all_cards(hand)
        assert position.turns <= 150
        if base == "old-maid":
            rank_in_this_deck = lineup.rules.cards.rank_of
            ranks = Counter(map(rank_in_this_deck, cards.elements()))
            unpaired = [rank for rank, count in ranks.items() if count % 2]
            assert cards <= deck and unpaired == [rank_in_this_deck(members(position.odd_rank)[0])]
            assert hand.state.rules.maid in (0, *members(position.odd_rank))
        elif base == "go-fish" and not position.holding:
            assert sum(position.books) == deck.total() // lineup.rules["play.book"]
        elif base == "cheat":
            assert cards <= deck and cards.total() + position.set_aside == deck.total()
        else:
            assert cards == deck
    assert 0 <= position.outcome < len(lineup.rules.outcomes) and bytes(lineup.new_state().rules) == tables


@pytest.mark.parametrize("base", BASES, ids=short_name)
@SEEDED
@given(chance=st.randoms(use_true_random=True))
def test_rows_are_consistent_and_the_python_machine_gives_the_same(base, chance):
    check_rows(base, chance)


@pytest.mark.parametrize("base", KIT, ids=short_name)
@settings(SEEDED, max_examples=8)
@given(chance=st.randoms(use_true_random=True))
def test_the_same_holds_in_the_kit(base, chance):
    check_cards(base, chance)
    check_rows(base, chance)


def check_rows(base, chance):
    lineup = random_lineup(base, chance)
    rows = batch.play(lineup, range(300))
    hands, seats = (
        dict(zip(lineup.rules.hand_columns, rows.hands, strict=True)),
        dict(zip(lineup.rules.seat_columns, rows.seats, strict=True)),
    )
    has_winner = seats["win"].sum(axis=1) == WHOLE_WIN
    assert (has_winner | (seats["win"].sum(axis=1) == 0)).all() and has_winner[hands["outcome"] == 0].all()
    assert (hands["outcome"] < len(lineup.rules.outcomes)).all() and not has_winner[hands["outcome"] == 3].any()
    scoring = lineup.rules.scoring
    assert scoring.if_blocked != "have no winner" or not has_winner[hands["outcome"] == 1].any()
    assert scoring.for_places or not has_winner[hands["outcome"] == 2].any()
    assert lineup.game.aim == "not losing" or (seats["place"][seats["win"] > 0] == 1).all()
    assert (seats["place"].min(axis=1) == 1).all()
    assert (hands["choices"] <= hands["turns"]).all() and (hands["turns"][hands["outcome"] == 2] == 150).all()
    named = hands["winner"] >= 0
    team_size = lineup.rules.players // lineup.rules.sides
    assert (seats["win"][named, hands["winner"][named]] == WHOLE_WIN // team_size).all()
    assert (seats["win"][~named] < WHOLE_WIN).all()
    if base in EIGHTS:
        assert not seats["points"][seats["win"] > 0].any()
        dealt = sum(lineup.rules.by_seat("deal.cards"))
        assert (dealt + hands["draws"] - hands["plays"] == seats["cards_left"].sum(axis=1)).all()
    told = retell(lineup, 299).rows
    assert list(told.hand.values()) == rows.hands[:, -1].tolist()
    assert list(told.seats.values()) == rows.seats[:, -1].tolist()


class Deducer:
    """In Eights and Go Fish, all that the table believes is certain."""

    def follow(self, hand):
        pass

    def check(self, hand):
        assert fits_the_beliefs(hand, hand.cards())

    def check_imagined(self, hand, world):
        assert fits_the_beliefs(hand, world.cards())


def fits_the_beliefs(hand, cards):
    """Whether each seat's cards could be what the table has deduced, in Eights or Go Fish."""
    beliefs, is_go_fish = hand.state.beliefs, hand.rules.game.name == "go-fish"
    for seat, own in enumerate(cards):
        if seat == hand.turn:
            continue
        known = members(beliefs.known[seat] if is_go_fish else beliefs.known[hand.turn][seat])
        if not set(known) <= set(own):
            return False
        hidden = Counter(own) - Counter(known if is_go_fish else [])
        counts = sorted(beliefs.could_be[seat][face] for face in hidden.elements())
        if any(count < age for age, count in enumerate(counts, 1)):
            return False
        if is_go_fish and max(Counter(map(rank_of, own)).values(), default=0) > 1 and hand.rules["play.book"] == 2:
            return False
        if is_go_fish and not set(map(rank_of, members(beliefs.hinted[seat]))) <= set(map(rank_of, hidden)):
            return False
    return True


@pytest.mark.parametrize("base", WITH_CHOICES, ids=short_name)
@SEEDED
@given(chance=st.randoms(use_true_random=True))
def test_deductions_are_true_and_imagined_deals_fit_them(base, chance):
    lineup = random_lineup(base, chance)
    witness = CheatWitness(lineup.rules.players) if base == "cheat" else Deducer()
    for hand in positions(lineup, 1):
        if hand.is_over:
            break
        witness.follow(hand)
        witness.check(hand)
        if chance.random() < 0.04:
            world = copy.copy(hand)
            lineup.game.engine.sampler.imagine(hand.state, world.state, Stream(chance.randrange(2**62)))
            if getattr(hand.state.position, "set_aside", 0):  # nobody knows all the cards that have left
                assert all_cards(world).total() == all_cards(hand).total()
                assert all_cards(world) + witness.set_aside[hand.turn] <= Counter(lineup.game.deck(lineup.rules))
            else:
                assert all_cards(world) == all_cards(hand)
            assert hand.notation.observe(world.state, hand.turn) == hand.notation.observe(hand.state, hand.turn)
            witness.check_imagined(hand, world)


@pytest.mark.parametrize("base", WITH_CHOICES, ids=short_name)
@settings(SEEDED, max_examples=15)
@given(chance=st.randoms(use_true_random=True))
def test_search_plays_under_any_rules(base, chance):
    lineup = random_lineup(base, chance, first_player="search(rollouts=12)")
    first, again = (batch.play(lineup, numbers) for numbers in (range(6), range(3, 6)))
    assert np.array_equal(first.seats[:, 3:], again.seats)


@pytest.mark.parametrize("base", KIT_WITH_CHOICES, ids=short_name)
@settings(SEEDED, max_examples=4)
@given(chance=st.randoms(use_true_random=True))
def test_in_the_kit_beliefs_are_true_and_search_plays_as_it_does_when_replayed(base, chance):
    lineup = random_lineup(base, chance, first_player="search(rollouts=12)")
    for hand in positions(lineup, 4):
        layout, beliefs = hand.state.position.layout, hand.state.beliefs
        for seat, place in product(range(lineup.rules.players), range(hand.state.rules.places)):
            assert not layout.cards[place] & ~beliefs.known[seat] & ~beliefs.may_hold[seat][place]
    assert list(hand.rows().seats.values()) == batch.play(lineup, range(5)).seats[:, 4].tolist()


def test_a_thousand_copies_of_few_faces_fit_the_counters():
    lineup = lineup_of(
        "plain", "counter", 2, {"deck.ranks": ["A"], "cards.A.copies": 250, "deal.cards": 490, "cards.A.draw": 1000}
    )
    for hand in positions(lineup, 0):
        assert sum(all_cards(hand).values()) == 1000


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_position_is_small_and_holds_no_pointer(game):
    """Search copies one for every rollout."""
    kind = type(game.engine.state().position)
    assert ctypes.sizeof(kind) < 4500
    assert not any(isinstance(field, fields.Link) for field in fields.of(kind).values())


@pytest.mark.parametrize("variant", ["ulis", "cheat", "go-fish"])
def test_beliefs_are_kept_only_for_those_who_ask(variant):
    reference = lineup_of(variant).game.reference
    assert not hasattr(lineup_of(variant, "random").new_state(), "beliefs")
    assert hasattr(lineup_of(variant, [reference, "random", "random", "random"]).new_state(), "beliefs")
