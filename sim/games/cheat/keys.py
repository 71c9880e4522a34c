"""The rule keys of Cheat, and the deck that they describe."""

from simcards.sim.cards.faces import RANK_NAMES, RANKS, SUIT_COUNT, face_of
from simcards.sim.engine.game import Rules
from simcards.sim.rules.card_keys import OneFace, RanksInOrder
from simcards.sim.rules.keys import COMMON_KEYS, Chance, Count, Flag, Keys, OneOf

KEYS: Keys = {
    "deck.ranks": RanksInOrder(
        RANKS, "the ranks in a pack, in the order in which they are neighbours", phrase="a pack of {count:rank}"
    ),
    "deck.packs": Count(
        0,
        "packs; 0 means one for up to five players and two from six",
        high=19,
        names={0: "the usual packs"},
        phrase="{count:pack}",
    ),
    "deal.opening": OneFace(
        "",
        "a card whose holder leads, though he need not lay it",
        names={"": "the player left of the dealer leads"},
        phrase="whoever holds the {value} leads",
    ),
    "claim.ranks": OneOf(
        "near",
        "which ranks may be claimed after the last one",
        ("near", "up", "same", "any"),
        names={
            "near": "claim the same rank, or one higher or lower",
            "up": "each claim is one rank higher",
            "same": "always claim the same rank",
            "any": "any rank may be claimed",
        },
    ),
    "claim.wrap": Flag(
        True,
        "K, A and 2 are neighbours; `up` always wraps",
        names={True: "kings and aces are neighbours", False: "aces are low"},
    ),
    "claim.miscount": Flag(
        True,
        "the number claimed may differ from the number laid",
        names={True: "the count may be false", False: "the count must be true"},
    ),
    "claim.restart": Flag(
        True,
        "any rank may be claimed on an empty pile; if false, the first claim is of aces and each follows the last",
        names={True: "any rank may start a new pile", False: "a new pile goes on from the last claim"},
    ),
    "claim.max": Count(
        0,
        "the most cards that may be laid, or claimed; 0 for no further limit",
        names={0: "any number of cards a turn"},
        phrase="at most {count:card} a turn",
    ),
    "claim.challengers": OneOf(
        "all",
        "who may challenge: all the others, or only the player left of the claimant",
        ("all", "next"),
        names={"all": "anybody may challenge", "next": "only the next player may challenge"},
    ),
    "play.next": OneOf(
        "picker",
        "who plays after a challenge: whoever picked up, the player left of the claimant, or whoever was right",
        ("picker", "left", "winner"),
        names={
            "picker": "whoever picks up plays next",
            "left": "the turn always goes left",
            "winner": "whoever wins a challenge plays next",
        },
    ),
    "play.may_pass": Flag(
        False,
        "a player may pass unless the pile is empty; when all the others pass after a claim, the pile leaves the game",
        names={True: "a player may pass", False: "nobody may pass"},
    ),
    **COMMON_KEYS,
    "lapses.notice_out": Chance(0.95, "the chance that the table sees an emptied hand"),
}


def packs(rules: Rules) -> int:
    usual = 1 if rules.players <= 5 else 2
    return rules.count("deck.packs") or usual


def ranks_in_order(rules: Rules) -> list[int]:
    return [RANK_NAMES.index(code) for code in rules.names("deck.ranks")]


def copies(rules: Rules) -> int:
    """Cards of one rank."""
    return SUIT_COUNT * packs(rules)


def most_claimed(rules: Rules) -> int:
    return min(copies(rules), rules.count("claim.max") or copies(rules))


def whole_deck(rules: Rules) -> list[int]:
    pack = [face_of(rank, suit) for rank in sorted(ranks_in_order(rules)) for suit in range(SUIT_COUNT)]
    return pack * packs(rules)
