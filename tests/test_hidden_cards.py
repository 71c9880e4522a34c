"""A strategy's choice does not change when what is hidden from it is rearranged."""

import ctypes
import random
from collections import Counter

import pytest
from helpers import choice, copy_of, lineup_of, positions

from simcards.sim.cards import as_mask, members
from simcards.sim.cheat.state import DOUBTING, LAYING
from simcards.strategies.catalogue import built_ins

BUSY = {
    "cards.K.swap": True,
    "cards.Q.draw_chosen": 1,
    "cards.J.choose_next": True,
    "play.must_play": False,
    "draw.then_play": True,
}
TABLES = [("every-card+jump-in", BUSY), ("ulis", {}), ("cheat", {}), ("go-fish", {}), ("authors", {})]
CASES = [
    (variant, rules, name if name != "search" else "search(rollouts=30)")
    for variant, rules in TABLES
    for name in built_ins(lineup_of(variant).rules.game)
]


def scramble(structure, chance):
    ctypes.memmove(ctypes.addressof(structure), chance.randbytes(ctypes.sizeof(structure)), ctypes.sizeof(structure))


def fill(counts, cards):
    counts[:] = [cards.count(face) for face in range(64)]
    return as_mask(cards)


def cards_in(heap):
    return [face for face in members(heap.faces) for _ in range(heap.count[face])]


def rearranged(lineup, real, chance):
    state, game = copy_of(real), lineup.rules.game
    others = [seat for seat in range(state.players) if seat != state.turn]
    hands = lineup.game.part("surface").Surface(lineup.rules).hands(state)
    pool = [face for seat in others for face in hands[seat]] + state.stock.faces[: state.stock.left]
    if game == "cheat":
        own = [] if state.phase == DOUBTING else cards_in(state.laid)
        pool += (Counter(cards_in(state.pile)) - Counter(own)).elements()
    chance.shuffle(pool)
    if game == "cheat" and state.phase == DOUBTING:
        before = state.size[state.claimant] + state.laid_size
        state.laid_size = chance.randint(1, before)
        state.size[state.claimant] = before - state.laid_size
    for seat in others:
        cards = [pool.pop() for _ in range(state.size[seat])]
        scramble(state.chairs[seat].stream, chance)
        if game == "cheat":
            state.hand[seat].faces = fill(state.hand[seat].count, cards)
            for knowledge in (state.own_in_pile, state.guessed_in_pile, state.traced):
                scramble(knowledge[seat], chance)
        elif game == "eights":
            state.hand[seat] = fill(state.count[seat], cards)
            scramble(state.known[seat], chance)
        else:
            state.hand[seat] = as_mask(cards)
    if game == "cheat":
        state.pile.faces = fill(state.pile.count, pool + own)
        state.laid.faces = fill(state.laid.count, own or pool[: state.laid_size])
    else:
        state.stock.faces[: len(pool)] = pool
    scramble(state.shuffle, chance)
    scramble(state.luck, chance)
    return state


def within_short_cut(lineup, state):
    """A strategy of Cheat lays its true cards and claims in one go, so it is never asked in between."""
    return lineup.rules.game == "cheat" and state.phase == LAYING and not state.chairs[state.turn].plan[0]


@pytest.mark.parametrize(
    ("variant", "rules", "strategy"), CASES, ids=lambda value: value if isinstance(value, str) else ""
)
def test_choices_do_not_depend_on_hidden_cards(variant, rules, strategy):
    chance, checked = random.Random(1), 0
    rivals = ["bluffer(slip=0.5)" if variant == "cheat" else "random"] * 2
    lineup = lineup_of(variant, [strategy, strategy, *rivals], 4, rules | {"play.max_turns": 80})
    surface, automatic = lineup.game.part("surface").Surface(lineup.rules), lineup.game.part("machine").AUTOMATIC
    for hand in range(6):
        for state in positions(lineup, hand):
            if state.legal & ~automatic and state.turn < 2 and not within_short_cut(lineup, state):
                other = rearranged(lineup, state, chance)
                assert surface.observe(other, state.turn) == surface.observe(state, state.turn)
                assert choice(other) == choice(copy_of(state))
                checked += 1
    assert checked > 50
