"""The rule keys of Old Maid, and the deck that they describe."""

import functools
import math
from dataclasses import dataclass

from simcards.sim.cards.faces import JOKER, NO_FACE, RANK_NAMES, RANKS, SPADES, SUIT_COUNT, face_of
from simcards.sim.cards.names import USUAL, CardNames
from simcards.sim.engine.game import Rules
from simcards.sim.rules.card_keys import PackRanks, Rank
from simcards.sim.rules.keys import COMMON_KEYS, Count, Keys, OneOf

_PLAYERS_A_PACK = 6
HIDDEN = "hidden"
OF_A_USUAL_PACK = ("deck.ranks", "deck.suits", "deck.maid", "deck.packs")


@dataclass(frozen=True)
class _Maid(Rank):
    def expected(self) -> str:
        return f'{super().expected()} or "{HIDDEN}"'

    def read(self, value: object) -> str | None:
        return HIDDEN if str(value).strip().lower() == HIDDEN else super().read(value)


KEYS: Keys = {
    "deck.ranks": PackRanks(RANKS, "the ranks in a pack", phrase="a pack of {count:rank}"),
    "deck.suits": OneOf(4, "cards of each rank in a pack", (2, 4), phrase="{count:suit}"),
    "deck.maid": _Maid(
        "Q",
        "the deck keeps one card of this rank; joker adds one card instead; hidden sets any one card aside unseen",
        names={HIDDEN: "nobody knows which card is the maid"},
        phrase="the maid is the {rank}",
    ),
    "deck.packs": Count(
        0,
        "packs; 0 means one for every six players or part of six",
        names={0: "the usual packs"},
        phrase="{count:pack}",
    ),
    "deck.pairs": Count(
        0,
        "the deck is so many different pairs and one maid, in place of the other deck keys; 0 for a usual pack",
        high=30,
        names={0: "a usual pack"},
        phrase="a deck of {count:pair} and the maid",
    ),
    "play.first_offer": Count(0, "the seat that offers its hand first", high=23, phrase="seat {value} offers first"),
    **COMMON_KEYS,
}


@functools.cache
def card_names(pairs: int) -> CardNames:
    """The two cards of a pair are alike, and show its number."""
    return CardNames.own((), (), [*map(str, range(1, pairs + 1)), "maid"]) if pairs else USUAL


def packs(rules: Rules) -> int:
    if rules["deck.pairs"]:
        return 1
    return rules.count("deck.packs") or math.ceil(rules.players / _PLAYERS_A_PACK)


def paired_ranks(rules: Rules) -> list[str]:
    return [rank for rank in rules.names("deck.ranks") if rank != rules["deck.maid"]]


def maid(rules: Rules) -> int:
    """NO_FACE if it is hidden."""
    if rules["deck.pairs"]:
        return max(rules.cards.faces)
    rank = rules.text("deck.maid")
    if rank == HIDDEN:
        return NO_FACE
    return JOKER if rank == "joker" else face_of(RANK_NAMES.index(rank), SPADES)


def whole_deck(rules: Rules) -> list[int]:
    """With the card that a hidden maid takes out."""
    if rules["deck.pairs"]:
        return [*(face for face in rules.cards.faces if face != maid(rules) for _ in range(2)), maid(rules)]
    suits = range(SUIT_COUNT - rules.count("deck.suits"), SUIT_COUNT)
    pack = [face_of(RANK_NAMES.index(rank), suit) for rank in paired_ranks(rules) for suit in suits]
    return pack * packs(rules) + ([maid(rules)] if maid(rules) else [])
