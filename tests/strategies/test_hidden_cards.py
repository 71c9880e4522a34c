"""A strategy's choice does not change when what is hidden from it is rearranged."""

import random
from collections import Counter

import pytest
from helpers import as_learnt, choice, features_in, lineup_of, positions
from state_fields import PUBLIC_IN_A_POSITION, fields_outside, scramble, under

from simcards.sim.engine.state import mover
from simcards.sim.games.cheat.decisions import PLAN_RANK
from simcards.sim.games.cheat.state import CheatPhase
from simcards.sim.support.masks import as_mask
from simcards.strategies.built_in import built_ins

BUSY = {
    "cards.K.swap": True,
    "cards.Q.draw_chosen": 1,
    "cards.J.choose_next": True,
    "play.must_play": False,
    "draw.then_play": True,
    "cards.6.keeps_suit": True,
    "cards.5.not_last": True,
}
MORE = {
    "cards.3.roulette": True,
    "cards.4.draw_all": 1,
    "cards.5.cover": True,
    "play.mercy": 14,
    "deal.cards": [4, 7, 7, 5],
}
OWN = {"deck.suits": list("ABCDEFG"), "cards.Wild Draw Six.not_if_suited": True, "play.mercy": 0}
TABLES = [
    ("every-card+jump-in", BUSY),
    ("uno+runs+challenge+answer-skips+seven-zero+play-to-the-last", MORE),
    ("uno-no-mercy+two-teams+challenge+several-of-a-rank", OWN),
    ("cheat-in-order", {}),
    ("bluff", {"claim.max": 3}),
    ("ulis", {}),
    ("cheat", {}),
    ("go-fish", {}),
    ("authors", {}),
    ("go-fish-pairs", {}),
]
CASES = [
    (variant, rules, name if name != "search" else "search(rollouts=30)")
    for variant, rules in TABLES
    for name in built_ins(lineup_of(variant, rules=rules).game)
]


# Each field of a state is either public, or changed by `rearranged` as far as the seat cannot know it.
PUBLIC = {
    "eights": {
        *under("position", "size actor top suit backwards debt debt_face must_cover covering idle plays draws"),
        *under("position", "reshuffles still_in players_in neighbour pile_size pile stock.left stock.fixed"),
        *under("position.play", "cards suit_before actions_left gifts_left owed skips next_to_play opens replaces"),
        *under("position.play", "under_debt cancels may_run open_to_challenge"),
        *under("position.leavers", "gone_out knocked_out sharing doubled order cards"),
        *under("beliefs", "piled could_be informed"),
    },
    "cheat": {
        *under("position", "claimant claim_rank claim_count shown suspect challenges caught passes set_aside"),
        *under("position", "pile_size"),
        *under("beliefs", "retries caught cleared"),
    },
    "go-fish": {
        *under("position", "size asked holding booked hits books stock.left stock.fixed"),
        *under("beliefs", "known hinted could_be"),
        *under("history", "count sightings recent recent_for"),
        "has_history",
    },
}
HIDDEN = {
    "eights": {
        *under("position", "hand count dealt_points dealt_wild stock.faces play.bluffed leavers.points"),
        "beliefs.known",
    },
    "cheat": {
        *under("position", "size lies laid_size laid pile hand"),
        *under("beliefs", "own_in_pile own_set_aside guessed_in_pile traced"),
    },
    "go-fish": under("position", "hand stock.faces"),
}
IN_EVERY_GAME = {
    *under("position", PUBLIC_IN_A_POSITION),
    "tracking",
    *under("position", "choices shuffle luck"),
    "seats",
}


@pytest.mark.parametrize("variant", ["ulis", "uno", "cheat", "go-fish"])
def test_each_field_of_the_state_is_either_public_or_rearranged(variant):
    rules = lineup_of(variant).rules
    named = IN_EVERY_GAME | PUBLIC[rules.game.name] | HIDDEN[rules.game.name]
    assert not list(fields_outside(rules.state_kind, named))


def fill(counts, cards):
    counts[:] = [cards.count(face) for face in range(len(counts))]
    return as_mask(cards)


def rearranged(hand, chance):
    state, game, cards_held = hand.state.copy(), hand.rules.game.name, hand.cards()
    position, beliefs = state.position, state.beliefs
    others = [seat for seat in range(hand.rules.players) if seat != hand.turn]
    pool = [face for seat in others for face in cards_held[seat]]
    if game == "cheat":
        own = [] if position.phase == CheatPhase.DOUBTING else position.laid.cards()
        pool += (Counter(position.pile.cards()) - Counter(own)).elements()
    else:
        pool += position.stock.faces[: position.stock.left]
    chance.shuffle(pool)
    if game == "cheat" and position.phase == CheatPhase.DOUBTING:
        before = position.size[position.claimant] + position.laid_size
        position.laid_size = chance.randint(1, before)
        position.size[position.claimant] = before - position.laid_size
    for seat in others:
        cards = [pool.pop() for _ in range(position.size[seat])]
        scramble(state.seats[seat], chance)
        if game == "cheat":
            position.hand[seat].faces = fill(position.hand[seat].count, cards)
            for knowledge in (beliefs.own_in_pile, beliefs.own_set_aside, beliefs.guessed_in_pile, beliefs.traced):
                scramble(knowledge[seat], chance)
        elif game == "eights":
            position.hand[seat] = fill(position.count[seat], cards)
            position.dealt_points[seat], position.dealt_wild[seat] = chance.randrange(99), chance.randrange(9)
            position.leavers.points[seat] = chance.randrange(99)
            scramble(beliefs.known[seat], chance)
        else:
            position.hand[seat] = as_mask(cards)
    if game == "cheat":
        position.lies = chance.randrange(99)
        position.pile.faces = fill(position.pile.count, pool + own)
        position.laid.faces = fill(position.laid.count, own or pool[: position.laid_size])
    else:
        position.stock.faces[: len(pool)] = pool
    if game == "eights" and position.actor != hand.turn:
        position.play.bluffed = chance.random() < 0.5
    position.choices = chance.randrange(99)
    scramble(position.shuffle, chance)
    scramble(position.luck, chance)
    return state


def within_short_cut(hand):
    """A strategy of Cheat lays its true cards and claims in one go, so it is never asked in between."""
    is_laying = hand.rules.game.name == "cheat" and hand.state.position.phase == CheatPhase.LAYING
    return is_laying and not mover(hand.state).plan[PLAN_RANK]


@pytest.mark.parametrize(
    ("variant", "rules", "strategy"), CASES, ids=lambda value: value if isinstance(value, str) else ""
)
def test_choices_do_not_depend_on_hidden_cards(variant, rules, strategy):
    chance, checked = random.Random(1), 0
    rivals = ["bluffer(slip=0.5)" if variant.startswith(("cheat", "bluff")) else "random"] * 2
    rules = rules | {"play.max_turns": 400}
    player = as_learnt(lineup_of(variant, None, 4, rules)).players[0].strategy if strategy == "learnt" else strategy
    lineup = lineup_of(variant, [player, player, *rivals], 4, rules)
    for number in range(6):
        for hand in positions(lineup, number):
            is_asked = hand.state.position.legal & ~hand.machine.AUTOMATIC
            is_sampled = hand.state.position.turns <= 80 or chance.random() < 0.05
            if is_asked and is_sampled and hand.turn < 2 and not within_short_cut(hand):
                other = rearranged(hand, chance)
                assert hand.notation.observe(other, hand.turn) == hand.notation.observe(hand.state, hand.turn)
                if strategy == "learnt":
                    assert features_in(other, lineup.game) == features_in(hand.state, lineup.game)
                assert choice(other) == choice(hand.state.copy())
                checked += 1
    assert checked > 50
