"""Cheat behind the common interface."""

from dataclasses import replace
from types import MappingProxyType
from typing import Any

from simcards.sim import game
from simcards.sim.cards import PACK
from simcards.sim.columns import HAND_COLUMNS, SEAT_COLUMNS
from simcards.sim.keys import COMMON_KEYS, Chance, Choice, Count, Flag, Key
from simcards.sim.rules import Rules
from simcards.sim.words import capital, counted, number

_CLAIMS = {
    "near": "the last rank claimed or one next to it",
    "up": "the rank above the last one claimed",
    "same": "the last rank claimed",
    "any": "any rank",
}
KEYS: dict[str, Key] = {
    "deck.packs": Count(0, "packs; 0 means one for up to five players and two from six", 0, 19),
    "claim.ranks": Choice("near", "which ranks may be claimed after the last one", tuple(_CLAIMS)),
    "claim.wrap": Flag(True, "K, A and 2 are neighbours; `up` always wraps"),
    "claim.miscount": Flag(True, "the number claimed may differ from the number laid"),
    **COMMON_KEYS,
    "lapses.notice_out": Chance(0.95, "the chance that the table sees an emptied hand"),
}
_NAMES: dict[str, dict[Any, str]] = {
    "claim.ranks": {
        "near": "claims stay within one rank",
        "up": "claims go up",
        "same": "claims keep the rank",
        "any": "any rank may be claimed",
    },
    "claim.wrap": {True: "kings and aces are neighbours", False: "aces are low"},
    "claim.miscount": {True: "the count may be false", False: "the count must be true"},
}
# Whoever always lies or always challenges can keep a hand going for ever, so the rates stop short of 1.
_RATES = {"lie": (0.0, 0.05, 0.1, 0.2, 0.4, 0.7), "call": (0.0, 0.02, 0.05, 0.1, 0.2, 0.4)}
_MEANINGS = {
    "lie": "Chance of adding a false card",
    "call": "Chance of challenging",
    "slip": "Chance of slipping in an unclaimed card",
}


def packs(rules: Rules) -> int:
    return int(rules["deck.packs"] or (1 if rules.players <= 5 else 2))


class Cheat(game.Game):
    name = "cheat"
    title = "Cheat"
    behaviour = 1
    seats = range(3, 13)
    keys = KEYS
    baseline = "cheat"
    metrics = (
        game.TURNS,
        game.LONG_HAND,
        game.FIRST_SEAT_EDGE,
        game.SKILL,
        game.CHOICES,
        game.Metric(
            "lies", "False claims", "claims with a wrong card or a wrong count", "ratio", ("lies", "turns"), share=True
        ),
        game.LEAD_CHANGES,
        game.STALLED,
    )
    hand_columns = (*HAND_COLUMNS, "lies", "challenges", "caught", "lead_changes")
    seat_columns = SEAT_COLUMNS
    reference = "counter"
    pace = 4
    scoring = game.Scoring("cards_left", "cards", 100)
    no_lapses = MappingProxyType({"lapses.notice": 1.0, "lapses.notice_out": 1.0})
    studies = (
        *(
            game.Study(
                f"bluffing_{field}",
                f"How often should I lie, and how often call, against {field}?",
                "bluffer",
                _RATES,
                field,
                _MEANINGS,
            )
            for field in ("random", "counter")
        ),
        game.Study(
            "slipping",
            "What is slipping in an extra card worth?",
            "bluffer",
            {"slip": (0.0, 0.1, 0.25, 0.5, 1.0)},
            "random",
            _MEANINGS,
        ),
    )

    def problems(self, rules: Rules) -> list[str]:
        return []

    def deck(self, rules: Rules) -> list[int]:
        return list(PACK) * packs(rules)

    def deciding(self, rules: Rules) -> dict[str, Any]:
        return {**rules.values, "deck.packs": packs(rules)}

    def describe(self, rules: Rules) -> dict[str, list[str]]:
        claim = f"On an empty pile claim any rank; otherwise claim {_CLAIMS[rules['claim.ranks']]}."
        if rules["claim.ranks"] == "up":
            claim += " The ace follows the king."
        elif rules["claim.ranks"] == "near":
            claim += " Kings, aces and 2s are neighbours." if rules["claim.wrap"] else " Aces are low and kings high."
        count = "You may lay more or fewer than you claim." if rules["claim.miscount"] else "The count must be true."
        return {
            "The deal": [
                f"{capital(number(rules.players))} play with {counted(packs(rules), 'pack')}. Deal all the cards.",
                "Play begins left of the dealer and goes to the left.",
            ],
            "Your turn": [
                f"Lay one or more cards face down, and claim a rank and a count of up to {4 * packs(rules)}. "
                "You cannot pass.",
                claim,
                f"The claim is true if you laid exactly that many cards, all of that rank. {count}",
            ],
            "Challenges": [
                "From your left, each other player may challenge. The first to do so settles it.",
                "A liar picks up the pile without showing his cards. An honest player shows them, and the challenger "
                "picks up.",
                "Whoever picks up leads. With no challenge, the player on your left goes on.",
            ],
            "The end": ["Whoever has no cards after all this wins. The others are placed by cards left."],
        }

    def assumptions(self, rules: Rules) -> list[str]:
        return [
            f"The table spots each card of a miscount with chance {rules['lapses.notice']:g}, and an emptied hand "
            f"with chance {rules['lapses.notice_out']:g}."
        ]

    def versions(self, rules: Rules) -> list[Rules | str]:
        others = (claim for claim in _CLAIMS if claim != rules["claim.ranks"])
        return [replace(rules.changed({"claim.ranks": claim}), name=f"claim.ranks={claim}") for claim in others]

    def name_setting(self, key: str, value: Any) -> str:
        if key == "deck.packs":
            return counted(value, "pack") if value else "the usual packs"
        return _NAMES[key][value] if key in _NAMES else super().name_setting(key, value)

    def other_values(self, rules: Rules) -> dict[str, tuple[Any, ...]]:
        others = {key: tuple(value for value in names if value != rules[key]) for key, names in _NAMES.items()}
        return others | {"deck.packs": (2 if packs(rules) == 1 else 1,)}


GAME = Cheat()
