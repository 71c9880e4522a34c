"""Random valid rules for every game. `chance` is a `random.Random`."""

from pathlib import Path

from helpers import ROOT, lineup_of

import simcards
from simcards.sim.cards.faces import RANKS
from simcards.sim.games.eights.effects import EFFECTS, EXCLUSIVE, exclude_each_other
from simcards.sim.games.old_maid.keys import OF_A_USUAL_PACK
from simcards.sim.games.registry import GAMES, KIT_FILES
from simcards.sim.rulefiles.layers import game_of, resolve
from simcards.sim.rules.card_keys import Ranks
from simcards.sim.rules.keys import Count, Flag
from simcards.strategies.catalogue import default_set

OWN_DECK = str(ROOT / "tests/own-deck.toml")
EIGHTS = ("plain", OWN_DECK)
_SUITS = ["Red", "Blue", "Green", "Gold", "Pink", "Sky Blue", "Black", "White"]
# By the kind of key, so that a new effect joins the mixtures by itself.
_VALUES = {Flag: [True], Count: [1, 2, 3], Ranks: [["3", "K"], ["joker", "9"]]}
_OTHER_EFFECTS = {
    name: _VALUES[type(effect.key)] for name, effect in EFFECTS.items() if not effect.exclusive and name != "effect"
}
_PLAY = {
    "deck.packs": [1, 1, 2], "deal.cards": [1, 3, 5, 8], "deal.starter": ["no-effect", "plain", "effect"],
    "play.must_play": [True, True, False], "play.must_answer": [False, True],
    "play.stacking": ["marked", "rank", "any", "higher", "fitting"], "play.debt_ends_turn": [True, False],
    "play.reverse_skips": [False, True], "play.jump_in": [False, True], "play.last_debt_paid": [False, True],
    "draw.limit": [1, 0, 3], "draw.then_play": [False, True], "draw.reshuffle": [True, True, False],
    "calls.going_out": [0, 2], "calls.foul": [0, 2], "lapses.forget": [0.05, 0.6], "lapses.foul": [0.0, 0.3],
    "cards.K.copies": [1, 2], "play.multiple": ["no", "no", "rank", "run"], "play.run_order": [[], [], ["K", "3", "8"]],
    "play.skip_answers": [False, True], "play.challenge": [False, True], "play.until": ["first", "first", "last"],
    "play.mercy": [0, 0, 9, 14], "play.blocked": ["nobody", "fewest_points"], "calls.bad_finish": [1, 0, 4],
    "play.jump_in_replaces": [False, True], "play.challenge_stacked": [False, True],
}  # fmt: skip
_KEYS = {
    "plain": _PLAY | {
        "deck.ranks": [RANKS, RANKS, RANKS[6:], ("A", "8", "K")], "deck.jokers": [0, 2], "deck.big_jokers": [0, 0, 3],
        "deal.opening": ["", "", "KH"],
    },
    OWN_DECK: _PLAY | {"deck.suits": [_SUITS[:1], _SUITS[:3], _SUITS, _SUITS], "deal.opening": ["", "", "Red K"]},
    "cheat": {
        "deck.packs": [0, 1, 3], "claim.ranks": ["near", "up", "same", "any"], "claim.wrap": [True, False],
        "claim.miscount": [True, False], "lapses.notice": [0.0, 0.5], "lapses.notice_out": [0.3, 0.95],
        "play.next": ["picker", "left", "winner"], "claim.restart": [True, False], "claim.max": [0, 0, 1, 3],
        "deck.ranks": [RANKS, RANKS, ("9", "K", "2", "A"), ("K", "Q", "J")], "deal.opening": ["", "KH"],
        "claim.challengers": ["all", "next"], "play.may_pass": [False, True],
    },
    "go-fish": {
        "deal.cards": [0, 1, 4, 6], "ask.exact": [False, True], "play.lucky_again": [True, False],
        "play.next": ["left", "asked"], "play.refill": [0, 1, 5], "calls.foul": [1, 3], "lapses.foul": [0.0, 0.3],
        "deck.ranks": [RANKS, RANKS, RANKS[7:], ("A",)], "play.book": [4, 2],
    },
    "old-maid": {
        "deck.ranks": [RANKS, ("Q", "K")], "deck.suits": [2, 4], "deck.maid": ["Q", "joker", "hidden"],
        "deck.packs": [0, 2], "deck.pairs": [0, 0, 0, 1, 30], "play.first_offer": [0, 1],
    },
}  # fmt: skip
_SEATS = {game.baseline: game.seats for game in GAMES.values()} | {OWN_DECK: GAMES["eights"].seats}
BASES = list(_SEATS)
WITH_CHOICES = [base for base in BASES if base != "old-maid"]
KIT = [*KIT_FILES, str(ROOT / "tests/lasting_parts.py")]
KIT += [str(ROOT / "examples/makao_four_cards.py"), str(ROOT / "tests/every_part.py")]
KIT_WITH_CHOICES = [base for base in KIT if base not in ("war", "beggar-my-neighbour")]


def short_name(base):
    return "own-deck" if base == OWN_DECK else Path(base).stem


@simcards.effect
def mayhem(table, cards=2):
    """Does one of all the things that an effect can do."""
    one, other = int(table.random() * table.players), int(table.random() * table.players)
    deed = int(table.random() * 7)
    if deed == 0:
        table.draw(one, cards)
    elif deed == 1:
        table.pass_cards(one, other, 2)
    elif deed == 2:
        table.swap_hands(one, other)
    elif deed == 3:
        table.skip(2)
    elif deed == 4:
        table.reverse()
    elif deed == 5:
        table.set_suit(int(table.random() * table.suits))
    else:
        table.set_next(one)


def _card_keys(base, chance):
    cards = resolve(base).cards
    wilds = [cards.code(face) for face in cards.faces if cards.is_joker(face)]
    ranks = [rank for rank in cards.ranks[1:] if rank not in wilds]
    bluffed, *targets = chance.sample(ranks, 9)
    settings = {
        f"cards.{bluffed}.{key}": value for key, value in (("not_if_suited", True), ("draw", 2), ("wild", True))
    }
    for target in [*targets, *wilds]:
        if exclusive := chance.choice([*EXCLUSIVE, "draw", "skip", None, None]):
            settings[f"cards.{target}.{exclusive}"] = chance.randint(1, 4) if exclusive == "draw" else True
        if exclusive == "deflect":
            settings[f"cards.{target}.skip"] = chance.random() < 0.5
        given = [exclusive]
        for effect in chance.sample(list(_OTHER_EFFECTS), chance.randint(0, 3)):
            if not any(exclude_each_other(effect, other) for other in given):
                given.append(effect)
                settings[f"cards.{target}.{effect}"] = chance.choice(_OTHER_EFFECTS[effect])
    settings[f"cards.{'KS' if base == 'plain' else 'Red K'}.reverse"] = chance.random() < 0.5
    if chance.random() < 0.5:
        settings |= {"two_players.play.reverse_skips": True, f"two_players.cards.{targets[0]}.draw_previous": 1}
    return settings


def _seat_keys(settings, players, chance):
    found = {}
    if chance.random() < 0.3:
        found["deal.cards"] = [chance.randint(1, 8) for _ in range(players)]
        found["lapses.forget"] = [chance.choice([0, 0.8]) for _ in range(players)]
    teams = [count for count in range(2, players // 2 + 1) if players % count == 0]
    if teams and chance.random() < 0.4:
        found |= {"play.teams": chance.choice(teams), "play.until": "first", "play.mercy": 0}
    return settings | found


def random_rules(base, chance, most_players=24, players=None):
    """A table size and settings for the variant `base`."""
    if base in KIT:
        game = game_of(base)
        players = players or chance.choice([size for size in game.seats if size <= most_players])
        tried = {name: chance.choice(key.design_values or [key.default]) for name, key in game.keys.items()}
        flags = {name: chance.random() < 0.5 for name, key in game.keys.items() if isinstance(key, Flag)}
        return players, tried | flags | {"play.max_turns": 150}
    players = players or chance.randint(_SEATS[base][0], min(most_players, _SEATS[base][-1]))
    settings = {key: chance.choice(values) for key, values in _KEYS.get(base, {}).items()} | {"play.max_turns": 150}
    if base == "go-fish":
        settings["deal.cards"] = min(settings["deal.cards"], 4 * len(settings["deck.ranks"]) // players)
        settings["ask.exact"] &= settings["play.book"] == 4
    if settings.get("deck.pairs"):
        settings = {key: value for key, value in settings.items() if key not in OF_A_USUAL_PACK}
    if base in EIGHTS:
        settings = _seat_keys(settings, players, chance) | _card_keys(base, chance)
    return players, settings


def random_lineup(base, chance, first_player=None):
    """Of Eights, some have an own effect."""
    players, rules = random_rules(base, chance)
    names = [player.label for player in default_set(lineup_of(base).game)]
    names += {"cheat": ["bluffer(lie=0.5,slip=0.5)"], "go-fish": ["memory(asks=3)"]}.get(base, [])
    if base in EIGHTS:
        names += ["expert", "weighted(leader_gap=1,avoid_leader=1)"]
        rules |= {"cards.8.effect": "mayhem", "cards.K.effect": "mayhem"} if chance.random() < 0.4 else {}
    seats = [chance.choice(names) for _ in range(players)]
    seats[0] = first_player or seats[0]
    return lineup_of(base, seats, players, rules, chance.randrange(2**63), mayhem if base in EIGHTS else None)
