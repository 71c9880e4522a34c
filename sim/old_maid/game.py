"""Old Maid behind the common interface."""

from dataclasses import replace
from types import MappingProxyType
from typing import Any

from simcards.sim import game
from simcards.sim.cards import JOKER, MAX_DECK, RANK_NAMES, RANKS, SPADES, rank_word
from simcards.sim.columns import HAND_COLUMNS, SEAT_COLUMNS
from simcards.sim.keys import COMMON_KEYS, Choice, Count, Key, Rank, Ranks
from simcards.sim.old_maid.exact import first_seat_loses
from simcards.sim.rules import Rules
from simcards.sim.words import capital, counted, listed, number

KEYS: dict[str, Key] = {
    "deck.ranks": Ranks(RANKS, "the ranks in a pack", of_pack=True),
    "deck.suits": Choice(4, "cards of each rank in a pack", (2, 4)),
    "deck.maid": Rank("Q", "the deck keeps one card of this rank; joker adds one card instead"),
    "deck.packs": Count(0, "packs; 0 means one for every six players or part of six"),
    "play.first_offer": Count(0, "the seat that offers its hand first", 0, 23),
    **COMMON_KEYS,
}


def packs(rules: Rules) -> int:
    return int(rules["deck.packs"] or -(-rules.players // 6))


def paired_ranks(rules: Rules) -> list[str]:
    return [rank for rank in rules["deck.ranks"] if rank != rules["deck.maid"]]


def maid(rules: Rules) -> int:
    return JOKER if rules["deck.maid"] == "joker" else 4 * RANK_NAMES.index(rules["deck.maid"]) + SPADES


class OldMaid(game.Game):
    name = "old-maid"
    title = "Old Maid"
    behaviour = 1
    seats = range(2, 25)
    keys = KEYS
    baseline = "old-maid"
    metrics = (
        game.TURNS,
        game.LONG_HAND,
        game.FIRST_SEAT_EDGE,
        game.Metric(
            "maid_stays",
            "The maid stays",
            "hands lost by whoever was dealt the maid",
            "mean",
            ("maid_stays",),
            share=True,
        ),
        game.STALLED,
    )
    hand_columns = (*HAND_COLUMNS, "maid_stays")
    seat_columns = (*SEAT_COLUMNS, "dealt_maid", "kept_maid")
    seat_shares = MappingProxyType({"win": "goes out first", "kept_maid": "keeps the maid"})
    reference = None
    scoring = game.Scoring("kept_maid", "maids", 5)
    table_sizes = (2, 3, 4, 5, 6, 7, 8)
    handicap = game.Handicap("being dealt the maid", "keeps the maid", "maid_stays", "kept_maid")

    def problems(self, rules: Rules) -> list[str]:
        found = []
        if rules["deck.maid"] not in (*rules["deck.ranks"], "joker"):
            found.append(f"deck.maid is {rules['deck.maid']}, which deck.ranks lacks. Pick one of its ranks, or joker.")
        if not paired_ranks(rules):
            found.append("The deck would hold the maid alone. Add a rank to deck.ranks.")
        if rules["play.first_offer"] >= rules.players:
            found.append(
                f"play.first_offer is {rules['play.first_offer']}, but the seats are 0 to {rules.players - 1}."
            )
        if (size := len(self.deck(rules))) > MAX_DECK:
            found.append(f"The deck would hold {size:,} cards, and the limit is {MAX_DECK:,}. Lower deck.packs.")
        return found

    def deck(self, rules: Rules) -> list[int]:
        suits = range(4 - rules["deck.suits"], 4)
        pack = [4 * RANK_NAMES.index(rank) + suit for rank in paired_ranks(rules) for suit in suits]
        return [*pack * packs(rules), maid(rules)]

    def deciding(self, rules: Rules) -> dict[str, Any]:
        return {**rules.values, "deck.packs": packs(rules)}

    def describe(self, rules: Rules) -> dict[str, list[str]]:
        ranks = "every rank" if rules["deck.ranks"] == RANKS else listed(map(rank_word, rules["deck.ranks"]))
        odd = "Add one joker" if maid(rules) == JOKER else f"Take out every {rank_word(rules['deck.maid'])} but one"
        first = rules["play.first_offer"]
        return {
            "The deal": [
                f"{capital(number(rules.players))} play with {counted(packs(rules), 'pack')}: {ranks} in "
                f"{counted(rules['deck.suits'], 'suit')}. {odd}: it is the maid.",
                f"Deal all {len(self.deck(rules))} cards. Everyone discards their pairs of a rank.",
            ],
            "A turn": [
                f"The player {counted(first + 1, 'seat')} left of the dealer offers first.",
                "Offer your hand, face down, to the next player on your left who has cards. He takes one blind, "
                "discards a pair if it makes one, and offers next.",
            ],
            "The end": ["The first player to run out wins. The last, left with the maid, loses."],
        }

    def exact(self, rules: Rules) -> dict[str, list[float]]:
        # A cap cuts hands short, which the formula leaves out. At 5,000 turns that chance is below any rounding.
        if rules.players != 2 or rules["play.max_turns"] < 5000:
            return {}
        loses = float(
            first_seat_loses(len(paired_ranks(rules)), rules["deck.suits"] * packs(rules), rules["play.first_offer"])
        )
        return {"win": [1 - loses, loses], "kept_maid": [loses, 1 - loses]}

    def versions(self, rules: Rules) -> list[Rules | str]:
        return [
            replace(rules.changed({"deck.maid": other}), name=f"deck.maid={other}")
            for other in self.other_values(rules)["deck.maid"]
        ]

    def name_setting(self, key: str, value: Any) -> str:
        names = {
            "deck.ranks": lambda: f"a pack of {counted(len(value), 'rank')}",
            "deck.suits": lambda: counted(value, "suit"),
            "deck.maid": lambda: f"the maid is the {rank_word(value)}",
            "deck.packs": lambda: counted(value, "pack") if value else "the usual packs",
            "play.first_offer": lambda: f"seat {value} offers first",
        }
        return names[key]() if key in names else super().name_setting(key, value)

    def other_values(self, rules: Rules) -> dict[str, tuple[Any, ...]]:
        a_rank = "Q" if "Q" in rules["deck.ranks"] else rules["deck.ranks"][-1]
        return {
            "deck.maid": (a_rank if maid(rules) == JOKER else "joker",),
            "deck.suits": (6 - rules["deck.suits"],),
            "deck.packs": (2 if packs(rules) == 1 else 1,),
            "play.first_offer": tuple(sorted({0, 1, rules.players - 1} - {rules["play.first_offer"]})),
        }


GAME = OldMaid()
