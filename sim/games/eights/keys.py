"""The rule keys of Eights. Those of a card's effects are in `effects.py`."""

from simcards.sim.cards.faces import RANKS, SUIT_WORDS
from simcards.sim.games.eights.effects import EFFECTS
from simcards.sim.rules.card_keys import Names, OneFace, PackRanks, RanksInOrder, SuitLabels
from simcards.sim.rules.keys import COMMON_KEYS, FORGET, TIME_KEYS, BySeat, Count, Flag, Keys, OneOf, Text

KEYS: Keys = {
    "deck.suits": Names((), "1 to 8 suits, for a deck of your own", '["Red", "Blue"]', phrase="{count:own suit}"),
    "deck.ranks": PackRanks(RANKS, "the ranks in a pack", phrase="a pack of {count:rank}"),
    "deck.wilds": Names(
        (), "in a deck of your own: the ranks without a suit", '["Wild"]', phrase="{count:own wild card}"
    ),
    "deck.suit_labels": SuitLabels(SUIT_WORDS, "display names for C, D, H and S"),
    "deck.jokers": Count(0, "jokers a pack", phrase="{count:joker}"),
    "deck.big_jokers": Count(0, "jokers of a second kind a pack", phrase="{count:big joker}"),
    "deck.packs": Count(
        1,
        "at least this many packs; more are added until 8 cards stay undealt",
        low=1,
        names={2: "a second pack"},
        phrase="{count:pack}",
    ),
    "deal.cards": BySeat.of(
        Count(8, "cards each", low=1, phrase="{count:card} each", design_values=tuple(range(4, 11))),
        "hands of {values} cards",
    ),
    "deal.starter": OneOf(
        "no-effect",
        "whether a special starter is ignored, replaced or acts",
        ("no-effect", "plain", "effect"),
        names={
            "no-effect": "the card turned up at the start has no effect",
            "plain": "the card turned up at the start must be a plain one",
            "effect": "the card turned up at the start takes effect",
        },
    ),
    "deal.opening": OneFace(
        "",
        "a card whose holder opens, in place of a starter",
        names={"": "a card is turned up to start"},
        phrase="the {value} opens",
    ),
    "play.must_play": Flag(
        True,
        "false: a player may draw although he could play",
        names={True: "you must play if you can", False: "you may draw instead of playing"},
    ),
    "play.must_answer": Flag(
        False,
        "a player who can answer a debt may not pay it",
        names={True: "you must answer a draw card if you can", False: "you need not answer a draw card"},
    ),
    "play.stacking": OneOf(
        "marked",
        "which draw cards add to a debt: its rank with `stack`, its rank, any, those no lower, or those that fit",
        ("marked", "rank", "any", "higher", "fitting"),
        names={
            "marked": "no stacking, except by a card's own rule",
            "rank": "a draw card may be answered with its like, and the penalties add up",
            "any": "all draw cards stack",
            "higher": "draw cards stack upwards",
            "fitting": "draw cards stack if they fit",
        },
    ),
    "play.debt_ends_turn": Flag(
        True,
        "false: after paying a debt, the player takes a new turn",
        names={True: "drawing a penalty ends the turn", False: "whoever draws a penalty may still play"},
    ),
    "play.reverse_skips": Flag(
        False,
        "a reverse card also skips, unless it has draw, again, cover or choose_next",
        names={True: "a reverse also skips", False: "a reverse does not skip"},
    ),
    "play.jump_in": Flag(
        False,
        "the twin of the card just played may be played out of turn",
        names={True: "an identical card may be played out of turn", False: "no jumping in"},
    ),
    "play.jump_in_replaces": Flag(
        False,
        "a twin takes the place of the card that it jumps on, so its own draw, cancel and reverse do not act",
        names={True: "a jump-in replaces its twin", False: "a jump-in acts in full"},
    ),
    "play.last_debt_paid": Flag(
        False,
        "a debt left by the winning card is drawn before points are counted",
        names={True: "a winning draw card still counts", False: "a winning draw card does not count"},
    ),
    "play.multiple": OneOf(
        "no",
        "whether several cards of a rank, or a run, may be played at once",
        ("no", "rank", "run"),
        names={"no": "one card a turn", "rank": "several cards of a rank at once", "run": "runs of cards at once"},
    ),
    "play.run_order": RanksInOrder(
        (),
        "the ranks that make runs, in their order; none means the deck's own order",
        names={(): "runs in the deck's order"},
        phrase="runs through {count:rank}",
    ),
    "play.skip_answers": Flag(
        False,
        "whoever is about to be skipped may play a skip card instead",
        names={True: "a skip can be answered", False: "a skip cannot be answered"},
    ),
    "play.challenge": Flag(
        False,
        "a card with not_if_suited and draw may be bluffed, and challenged",
        names={True: "bluffs and challenges", False: "no bluffs or challenges"},
    ),
    "play.challenge_stacked": Flag(
        False,
        "under play.challenge, such a card can also be challenged when it answers a debt",
        names={True: "a stacked card can be challenged", False: "a stacked card cannot be challenged"},
    ),
    "play.until": OneOf(
        "first",
        "the hand ends when the first player is out, or when only the last is in",
        ("first", "last"),
        names={"first": "the first out ends the hand", "last": "playing on for places"},
    ),
    "play.mercy": Count(
        0,
        "whoever holds this many cards is knocked out; 0 means never",
        names={0: "nobody is knocked out"},
        phrase="knocked out at {count:card}",
    ),
    "play.teams": Count(
        0,
        "the number of teams, whose players sit in turn; 0 means none",
        high=12,
        names={0: "no teams"},
        phrase="{count:team}",
    ),
    "play.blocked": OneOf(
        "nobody",
        "who wins a blocked hand",
        ("nobody", "fewest_points"),
        names={"nobody": "nobody wins a blocked hand", "fewest_points": "the fewest points win a blocked hand"},
    ),
    "draw.limit": Count(
        1,
        "most cards drawn in search of a play; 0 means no limit",
        names={0: "draw until a card fits", 1: "draw one card if you cannot play"},
        phrase="draw up to {count:card}",
    ),
    "draw.then_play": Flag(
        False,
        "a playable drawn card is played in the same turn",
        names={True: "a drawn card is played at once", False: "a drawn card must wait"},
    ),
    "draw.reshuffle": Flag(
        True,
        "the pile, less its top card, refills an empty stock",
        names={True: "the pile refills the stock", False: "no reshuffling"},
    ),
    "calls.last_card": Count(
        0,
        "cards drawn for not calling the last card",
        phrase="forgetting to call your last card costs {count:card}",
    ),
    "calls.name": Text("last card", "what a player with one card left must say", 40),
    "calls.going_out": Count(
        0,
        "cards drawn for not calling when going out",
        phrase="forgetting to call as you go out costs {count:card}",
    ),
    "calls.foul": Count(
        0,
        "cards drawn for playing a card that does not fit",
        phrase="playing a wrong card costs {count:card}",
    ),
    "calls.bad_finish": Count(
        1, "cards drawn for going out on a no_finish card", phrase="going out on a barred card costs {count:card}"
    ),
    **COMMON_KEYS,
    "lapses.forget": BySeat.of(FORGET, "calls are forgotten with chances {values}"),
    "match.scoring": OneOf(
        "losers",
        "losers score their own cards and the fewest points win, or the winner collects them and the most win",
        ("losers", "winner"),
        names={"losers": "losers score their cards", "winner": "the winner collects the points"},
    ),
    "match.target": Count(500, "the score that ends a match", 1, 10**9, phrase="a match to {value}"),
}
BY_SEAT = tuple(name for name, key in KEYS.items() if isinstance(key, BySeat))
DECIDE_NO_HAND = ("deck.suit_labels", "calls.name", "match.scoring", "match.target", *TIME_KEYS)

CARD_KEYS: Keys = {
    **{name: effect.key for name, effect in EFFECTS.items()},
    "points": Count(0, "its penalty value", high=10_000),
    "copies": Count(1, "copies a pack (not for jokers)"),
    "label": Text("", "its display name"),
}
