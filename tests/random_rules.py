"""Random valid rules for every game. `chance` is a `random.Random`."""

from helpers import lineup_of

from simcards.sim.cards import RANKS
from simcards.sim.eights.effects import EFFECTS, EXCLUSIVE
from simcards.sim.games import GAMES
from simcards.sim.keys import Count, Flag, Ranks
from simcards.strategies.catalogue import default_set

# By the kind of key, so that a new effect joins the mixtures by itself.
_VALUES = {Flag: [True], Count: [1, 2, 3], Ranks: [["3", "K"], ["joker", "9"]]}
_OTHER_EFFECTS = {name: _VALUES[type(effect.key)] for name, effect in EFFECTS.items() if not effect.exclusive}
_KEYS = {
    "plain": {
        "deck.ranks": [RANKS, RANKS, RANKS[6:], ("A", "8", "K")], "deck.jokers": [0, 2], "deck.big_jokers": [0, 0, 3],
        "deck.packs": [1, 1, 2], "deal.cards": [1, 3, 5, 8], "deal.starter": ["no-effect", "plain", "effect"],
        "deal.opening": ["", "", "KH"], "play.must_play": [True, True, False], "play.must_answer": [False, True],
        "play.stacking": ["marked", "rank", "any"], "play.debt_ends_turn": [True, False],
        "play.reverse_skips": [False, True], "play.jump_in": [False, True], "play.last_debt_paid": [False, True],
        "draw.limit": [1, 0, 3], "draw.then_play": [False, True], "draw.reshuffle": [True, True, False],
        "calls.going_out": [0, 2], "calls.foul": [0, 2], "lapses.forget": [0.05, 0.6], "lapses.foul": [0.0, 0.3],
        "cards.K.copies": [1, 2],
    },
    "cheat": {
        "deck.packs": [0, 1, 3], "claim.ranks": ["near", "up", "same", "any"], "claim.wrap": [True, False],
        "claim.miscount": [True, False], "lapses.notice": [0.0, 0.5], "lapses.notice_out": [0.3, 0.95],
        "claim.restart": [True, False], "play.next": ["picker", "left"],
    },
    "go-fish": {
        "deal.cards": [0, 1, 4, 6], "ask.exact": [False, True], "play.lucky_again": [True, False],
        "play.next": ["left", "asked"], "play.refill": [0, 1, 5], "calls.foul": [1, 3], "lapses.foul": [0.0, 0.3],
    },
    "old-maid": {
        "deck.ranks": [RANKS, ("Q", "K")], "deck.suits": [2, 4], "deck.maid": ["Q", "joker"], "deck.packs": [0, 2],
        "play.first_offer": [0, 1],
    },
}  # fmt: skip
_SEATS = {game.baseline: game.seats for game in GAMES.values()}
BASES = list(_SEATS)


def random_rules(base, chance, most_players=24):
    """A table size and settings for the variant `base`."""
    settings = {key: chance.choice(values) for key, values in _KEYS.get(base, {}).items()} | {"play.max_turns": 150}
    for target in [*chance.sample(RANKS, 8), "joker", "big_joker"] if base == "plain" else []:
        if exclusive := chance.choice([*EXCLUSIVE, "draw", None, None]):
            settings[f"cards.{target}.{exclusive}"] = chance.randint(1, 4) if exclusive == "draw" else True
        for effect in chance.sample(list(_OTHER_EFFECTS), chance.randint(0, 2)):
            settings[f"cards.{target}.{effect}"] = chance.choice(_OTHER_EFFECTS[effect])
    if base == "plain":
        settings["cards.KS.reverse"] = chance.random() < 0.5
    return chance.randint(_SEATS[base][0], min(most_players, _SEATS[base][-1])), settings


def random_lineup(base, chance):
    players, rules = random_rules(base, chance)
    names = [player.label for player in default_set(lineup_of(base).game)]
    names += {"cheat": ["bluffer(lie=0.5,slip=0.5)"], "go-fish": ["memory(asks=3)"]}.get(base, [])
    return lineup_of(base, [chance.choice(names) for _ in range(players)], players, rules, chance.randrange(2**63))
