"""The rule keys of Cheat, and the deck that they describe."""

from simcards.sim.engine.game import Rules
from simcards.sim.rules.keys import COMMON_KEYS, Chance, Choice, Count, Flag, Keys

KEYS: Keys = {
    "deck.packs": Count(
        0,
        "packs; 0 means one for up to five players and two from six",
        high=19,
        names={0: "the usual packs"},
        phrase="{count:pack}",
    ),
    "claim.ranks": Choice(
        "near",
        "which ranks may be claimed after the last one",
        ("near", "up", "same", "any"),
        names={
            "near": "claims stay within one rank",
            "up": "claims go up",
            "same": "claims keep the rank",
            "any": "any rank may be claimed",
        },
        plain_names={
            "near": "claim the same rank, or one higher or lower",
            "up": "each claim is one rank higher",
            "same": "always claim the same rank",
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
        names={True: "an empty pile frees the rank", False: "an empty pile frees no rank"},
        plain_names={True: "any rank may start a new pile", False: "a new pile goes on from the last claim"},
        added_later=True,
    ),
    "play.next": Choice(
        "picker",
        "who plays after a challenge: whoever picked up, or the player left of the claimant",
        ("picker", "left"),
        names={"picker": "whoever picks up plays next", "left": "the turn always goes left"},
        added_later=True,
    ),
    **COMMON_KEYS,
    "lapses.notice_out": Chance(0.95, "the chance that the table sees an emptied hand"),
}


def packs(rules: Rules) -> int:
    usual = 1 if rules.players <= 5 else 2
    return rules.count("deck.packs") or usual
