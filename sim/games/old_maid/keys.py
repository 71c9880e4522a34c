"""The rule keys of Old Maid, and the deck that they describe."""

import math

from simcards.sim.cards.faces import JOKER, RANK_NAMES, RANKS, SPADES, SUIT_COUNT, face_of
from simcards.sim.engine.game import Rules
from simcards.sim.rules.card_keys import PackRanks, Rank
from simcards.sim.rules.keys import COMMON_KEYS, Choice, Count, Keys

_PLAYERS_A_PACK = 6

KEYS: Keys = {
    "deck.ranks": PackRanks(RANKS, "the ranks in a pack", phrase="a pack of {count:rank}"),
    "deck.suits": Choice(4, "cards of each rank in a pack", (2, 4), phrase="{count:suit}"),
    "deck.maid": Rank(
        "Q", "the deck keeps one card of this rank; joker adds one card instead", phrase="the maid is the {rank}"
    ),
    "deck.packs": Count(
        0,
        "packs; 0 means one for every six players or part of six",
        names={0: "the usual packs"},
        phrase="{count:pack}",
    ),
    "play.first_offer": Count(0, "the seat that offers its hand first", high=23, phrase="seat {value} offers first"),
    **COMMON_KEYS,
}


def packs(rules: Rules) -> int:
    return rules.count("deck.packs") or math.ceil(rules.players / _PLAYERS_A_PACK)


def paired_ranks(rules: Rules) -> list[str]:
    return [rank for rank in rules.names("deck.ranks") if rank != rules["deck.maid"]]


def maid(rules: Rules) -> int:
    rank = rules.text("deck.maid")
    return JOKER if rank == "joker" else face_of(RANK_NAMES.index(rank), SPADES)


def whole_deck(rules: Rules) -> list[int]:
    suits = range(SUIT_COUNT - rules.count("deck.suits"), SUIT_COUNT)
    pack = [face_of(RANK_NAMES.index(rank), suit) for rank in paired_ranks(rules) for suit in suits]
    return [*pack * packs(rules), maid(rules)]
