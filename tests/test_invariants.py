"""One harness for every game, over random valid rules."""

import ctypes
from collections import Counter

import numpy as np
import pytest
from helpers import copy_of, lineup_of, positions
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from random_rules import BASES, random_rules

from simcards.sim import batch
from simcards.sim.cards import members
from simcards.sim.native.streams import Stream
from simcards.sim.replay import retell
from simcards.strategies.catalogue import default_set

SEEDED = settings(
    max_examples=40, deadline=None, derandomize=True, database=None, suppress_health_check=list(HealthCheck)
)


def random_lineup(base, chance):
    players, rules = random_rules(base, chance)
    names = [player.label for player in default_set(lineup_of(base).rules.game)]
    names += {"cheat": ["bluffer(lie=0.5,slip=0.5)"], "go-fish": ["memory(asks=3)"]}.get(base, [])
    return lineup_of(base, [chance.choice(names) for _ in range(players)], players, rules, chance.randrange(2**63))


def all_cards(lineup, state):
    surface = lineup.game.part("surface").Surface(lineup.rules)
    cards = Counter(face for hand in surface.hands(state) for face in hand)
    assert [len(hand) for hand in surface.hands(state)] == state.size[: state.players]
    cards.update(state.stock.faces[: state.stock.left])
    if lineup.rules.game == "eights":
        cards.update(state.pile[: state.pile_size])
    elif lineup.rules.game == "cheat":
        cards.update({face: state.pile.count[face] for face in range(64)})
    elif lineup.rules.game == "go-fish":
        cards.update(members(state.booked))
    return +cards


@pytest.mark.parametrize("base", BASES)
@SEEDED
@given(chance=st.randoms(use_true_random=True))
def test_no_card_is_made_or_lost_and_every_hand_ends(base, chance):
    lineup = random_lineup(base, chance)
    deck = Counter(lineup.game.deck(lineup.rules))
    for state in positions(lineup, 0):
        cards = all_cards(lineup, state)
        assert state.turns <= 150
        if base == "old-maid":
            ranks = Counter(face >> 2 for face in cards.elements())
            assert cards <= deck and [rank for rank, count in ranks.items() if count % 2] == [state.rules.maid >> 2]
        elif base == "go-fish" and not state.holding:
            assert sum(state.books) == 13
        else:
            assert cards == deck
    assert state.outcome in (0, 1, 2)


@pytest.mark.parametrize("base", BASES)
@SEEDED
@given(chance=st.randoms(use_true_random=True))
def test_rows_are_consistent_and_the_python_machine_gives_the_same(base, chance):
    lineup = random_lineup(base, chance)
    rows = batch.play(lineup, range(300))
    hands, seats = (
        dict(zip(lineup.game.hand_columns, rows.hands, strict=True)),
        dict(zip(lineup.game.seat_columns, rows.seats, strict=True)),
    )
    assert (seats["win"].sum(axis=1) == 840 * (hands["outcome"] == 0)).all()
    assert (seats["place"][seats["win"] > 0] == 1).all() and (seats["place"].min(axis=1) == 1).all()
    assert (hands["choices"] <= hands["turns"]).all() and (hands["turns"][hands["outcome"] == 2] == 150).all()
    assert ((hands["winner"] >= 0) == (seats["win"].max(axis=1) == 840)).all()
    if base == "plain":
        dealt = lineup.rules.players * lineup.rules["deal.cards"]
        assert (dealt + hands["draws"] - hands["plays"] == seats["cards_left"].sum(axis=1)).all()
    story = retell(lineup, 299)
    assert (story.hand_row, story.seat_rows) == (rows.hands[:, -1].tolist(), rows.seats[:, -1].tolist())


def fits_the_clues(state, hands):
    """Whether hands could be what the table has deduced, in Eights or Go Fish."""
    notes = getattr(state, "notes", None)
    for seat, hand in enumerate(hands):
        if seat == state.turn:
            continue
        known = notes.known[seat] if notes else state.known[state.turn][seat]
        if not set(members(known)) <= set(hand):
            return False
        hidden = Counter(hand) - Counter(members(known) if notes else [])
        rooms = sorted((notes or state).room[seat][face] for face in hidden.elements())
        if any(room < age for age, room in enumerate(rooms, 1)):
            return False
        if notes and not {first >> 2 for first in members(notes.hinted[seat])} <= {face >> 2 for face in hidden}:
            return False
    return True


@pytest.mark.parametrize("base", ["plain", "cheat", "go-fish"])
@SEEDED
@given(chance=st.randoms(use_true_random=True))
def test_deductions_are_true_and_imagined_deals_fit_them(base, chance):
    lineup = random_lineup(base, chance)
    surface, redeal = lineup.game.part("surface").Surface(lineup.rules), lineup.game.part("sampling").redeal
    for state in positions(lineup, 1):
        if not state.legal:
            break
        assert base == "cheat" or fits_the_clues(state, surface.hands(state))
        if chance.random() < 0.04:
            world = copy_of(state)
            redeal(world, Stream(chance.randrange(2**62)))
            assert all_cards(lineup, world) == all_cards(lineup, state)
            assert surface.observe(world, state.turn) == surface.observe(state, state.turn)
            assert base == "cheat" or fits_the_clues(state, surface.hands(world))


@pytest.mark.parametrize("base", ["plain", "cheat", "go-fish"])
@settings(SEEDED, max_examples=15)
@given(chance=st.randoms(use_true_random=True))
def test_search_plays_under_any_rules(base, chance):
    players, rules = random_rules(base, chance)
    lineup = lineup_of(base, ["search(rollouts=12)"] + ["random"] * (players - 1), players, rules)
    first, again = (batch.play(lineup, numbers) for numbers in (range(6), range(3, 6)))
    assert np.array_equal(first.seats[:, 3:], again.seats)


def test_a_thousand_copies_of_few_faces_fit_the_counters():
    lineup = lineup_of(
        "plain", "counter", 2, {"deck.ranks": ["A"], "cards.A.copies": 250, "deal.cards": 490, "cards.A.draw": 1000}
    )
    for state in positions(lineup, 0):
        assert sum(all_cards(lineup, state).values()) == 1000
    assert ctypes.sizeof(state) < 100_000  # search keeps two on its stack
