"""The keys of Eights. Those of a card's effects are in `effects.py`."""

from simcards.sim.cards import RANKS, SUIT_WORDS
from simcards.sim.eights.effects import EFFECTS
from simcards.sim.keys import COMMON_KEYS, Choice, Count, Face, Flag, Keys, Ranks, SuitLabels, Text

KEYS: Keys = {
    "deck.ranks": Ranks(RANKS, "the ranks in a pack", of_pack=True, phrase="a pack of {count:rank}"),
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
    "deal.cards": Count(8, "cards each", low=1, phrase="{count:card} each"),
    "deal.starter": Choice(
        "no-effect",
        "whether a special starter is ignored, replaced or acts",
        ("no-effect", "plain", "effect"),
        names={"no-effect": "the starter has no effect", "plain": "a plain starter", "effect": "the starter acts"},
    ),
    "deal.opening": Face(
        "",
        "a card whose holder opens, in place of a starter",
        names={"": "a starter is turned"},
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
        names={True: "a debt must be answered", False: "a debt may always be paid"},
    ),
    "play.stacking": Choice(
        "marked",
        "which draw cards add to a debt: its rank with `stack`, its rank, or any",
        ("marked", "rank", "any"),
        names={"marked": "only marked cards stack", "rank": "a rank stacks on itself", "any": "all draw cards stack"},
    ),
    "play.debt_ends_turn": Flag(
        True,
        "false: after paying a debt, the player takes a new turn",
        names={True: "paying ends the turn", False: "whoever pays may still play"},
    ),
    "play.reverse_skips": Flag(
        False,
        "a reverse card also skips, unless it has draw, again or choose_next",
        names={True: "a reverse also skips", False: "a reverse does not skip"},
    ),
    "play.jump_in": Flag(
        False,
        "the twin of the card just played may be played out of turn",
        names={True: "jumping in", False: "no jumping in"},
    ),
    "play.last_debt_paid": Flag(
        False,
        "a debt left by the winning card is drawn before points are counted",
        names={True: "the last debt is paid", False: "the last debt is forgiven"},
    ),
    "draw.limit": Count(
        1,
        "most cards drawn in search of a play; 0 means no limit",
        names={0: "draw until a card fits"},
        phrase="draw up to {number}",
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
        0, "cards drawn for not calling the last card", phrase="a missed last-card call costs {value}"
    ),
    "calls.going_out": Count(
        0, "cards drawn for not calling when going out", phrase="a missed going-out call costs {value}"
    ),
    "calls.foul": Count(0, "cards drawn for playing a card that does not fit", phrase="a foul costs {value}"),
    **COMMON_KEYS,
}

CARD_KEYS: Keys = {
    **{name: effect.key for name, effect in EFFECTS.items()},
    "points": Count(0, "its penalty value", high=10_000),
    "copies": Count(1, "copies a pack (not for jokers)"),
    "label": Text("", "its display name"),
}
