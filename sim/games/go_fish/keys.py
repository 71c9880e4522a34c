"""The rule keys of Go Fish, and the deck that they describe."""

from simcards.sim.cards.faces import RANK_NAMES, RANKS, SUIT_COUNT, face_of
from simcards.sim.engine.game import Rules
from simcards.sim.rules.card_keys import PackRanks
from simcards.sim.rules.keys import COMMON_KEYS, Count, Flag, Keys, OneOf

KEYS: Keys = {
    "deck.ranks": PackRanks(RANKS, "the families in the deck", phrase="a pack of {count:rank}"),
    "deal.cards": Count(
        5,
        "cards each, from one pack; 0 deals them all",
        high=26,
        names={0: "all cards are dealt"},
        phrase="{count:card} each",
    ),
    "ask.exact": Flag(
        False,
        "ask for one card instead of a rank",
        names={True: "ask for an exact card, such as the 7♥", False: "ask for a rank"},
    ),
    "play.book": OneOf(
        4, "the cards of a rank that make a book", (2, 4), names={2: "a pair is a book", 4: "four of a rank are a book"}
    ),
    "play.lucky_again": Flag(
        True,
        "drawing what you asked for earns another ask",
        names={True: "a lucky draw asks again", False: "a lucky draw ends the turn"},
    ),
    "play.next": OneOf(
        "left",
        "after a miss the turn goes left, or to the player asked",
        ("left", "asked"),
        names={"left": "the turn goes left", "asked": "the turn goes to the player asked"},
    ),
    "play.refill": Count(
        0,
        "cards drawn by a player who runs out; with 0 he is out",
        high=52,
        names={0: "whoever runs out of cards is out"},
        phrase="whoever runs out draws {count:card}",
    ),
    "calls.foul": Count(
        1, "books given up for a foul", high=13, names={0: "a foul is free"}, phrase="a foul costs {count:book}"
    ),
    **COMMON_KEYS,
}


def whole_deck(rules: Rules) -> list[int]:
    return [face_of(RANK_NAMES.index(rank), suit) for rank in rules.names("deck.ranks") for suit in range(SUIT_COUNT)]
