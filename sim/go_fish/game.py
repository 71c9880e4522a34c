"""Go Fish behind the common interface."""

from typing import Any

from simcards.sim import game
from simcards.sim.cards import PACK
from simcards.sim.columns import HAND_COLUMNS, SEAT_COLUMNS
from simcards.sim.keys import COMMON_KEYS, Choice, Count, Flag, Key
from simcards.sim.rules import Rules
from simcards.sim.words import capital, counted, number

KEYS: dict[str, Key] = {
    "deal.cards": Count(5, "cards each, from one pack; 0 deals them all", 0, 26),
    "ask.exact": Flag(False, "ask for one card instead of a rank"),
    "play.lucky_again": Flag(True, "drawing what you asked for earns another ask"),
    "play.next": Choice("left", "after a miss the turn goes left, or to the player asked", ("left", "asked")),
    "play.refill": Count(0, "cards drawn by a player who runs out; with 0 he is out", 0, 52),
    "calls.foul": Count(1, "books given up for a foul", 0, 13),
    **COMMON_KEYS,
}
_NAMES: dict[str, dict[Any, str]] = {
    "ask.exact": {True: "ask for one card", False: "ask for a rank"},
    "play.lucky_again": {True: "a lucky draw asks again", False: "a lucky draw ends the turn"},
    "play.next": {"left": "the turn goes left", "asked": "the turn goes to the player asked"},
    "play.refill": {0: "an empty hand is out"},
    "deal.cards": {0: "all cards are dealt"},
    "calls.foul": {0: "a foul is free"},
}
_PATTERNS = {
    "deal.cards": lambda value: f"{counted(value, 'card')} each",
    "play.refill": lambda value: f"an empty hand draws {number(value)}",
    "calls.foul": lambda value: f"a foul costs {counted(value, 'book')}",
}


class GoFish(game.Game):
    name = "go-fish"
    title = "Go Fish"
    behaviour = 1
    seats = range(2, 9)
    keys = KEYS
    baseline = "go-fish"
    metrics = (
        game.TURNS,
        game.LONG_HAND,
        game.FIRST_SEAT_EDGE,
        game.SKILL,
        game.CHOICES,
        game.Metric(
            "hits", "Asks that hit", "asks that the player asked had to meet", "ratio", ("hits", "turns"), share=True
        ),
        game.STALLED,
    )
    hand_columns = (*HAND_COLUMNS, "hits")
    seat_columns = (*SEAT_COLUMNS, "books")
    reference = "memory"
    pace = 2
    scoring = game.Scoring("books", "books", 50, fewest_wins=False)
    studies = (
        game.Study(
            "memory",
            "What is memory worth?",
            "memory",
            {"asks": (0, 1, 2, 4, 8, 16, 32, 64, 500)},
            "random",
            {"asks": "Asks remembered"},
        ),
    )

    def problems(self, rules: Rules) -> list[str]:
        if rules["deal.cards"] * rules.players <= len(PACK):
            return []
        most = len(PACK) // rules.players
        return [
            f"One pack cannot give {rules.players} players {rules['deal.cards']} cards each. "
            f"Set deal.cards to {most} or less."
        ]

    def deck(self, rules: Rules) -> list[int]:
        return list(PACK)

    def describe(self, rules: Rules) -> dict[str, list[str]]:
        cards, refill = rules["deal.cards"], rules["play.refill"]
        wish = "one card that you lack, of a rank that you hold" if rules["ask.exact"] else "a rank that you hold"
        onward = "to your left" if rules["play.next"] == "left" else "to the player you asked"
        lucky = " If it is what you asked for, show it and ask again." if rules["play.lucky_again"] else ""
        has_stock = 0 < cards * rules.players < len(PACK)
        return {
            "The deal": [
                f"{capital(number(rules.players))} play with one pack. "
                + (f"Deal {counted(cards, 'card')} each; the rest are the stock." if cards else "Deal all the cards."),
                "The player left of the dealer begins.",
            ],
            "Your turn": [
                f"Ask an opponent who has cards for {wish}.",
                f"If he has {'it' if rules['ask.exact'] else 'any'}, "
                f"he hands {'it' if rules['ask.exact'] else 'them all'} "
                "over and you ask again.",
                f"If not, draw a card while the stock lasts.{lucky} Then the turn goes {onward}."
                if has_stock
                else f"If not, the turn goes {onward}.",
                "Lay down four of a rank at once, as a book.",
                f"If you run out of cards, draw {number(refill)}; with no stock you are out."
                if refill and has_stock
                else "If you run out of cards, you are out.",
                f"If you are caught in a foul, give {counted(rules['calls.foul'], 'book')} to the player on your left.",
            ],
            "The end": [
                "When fewer than two players hold cards, the last to have held any takes the stock and its books.",
                "The most books win. Players who tie share the win.",
            ],
        }

    def assumptions(self, rules: Rules) -> list[str]:
        return [
            f"An ask comes with a foul with chance {rules['lapses.foul']:g}, which the table notices with chance "
            f"{rules['lapses.notice']:g}."
        ]

    def versions(self, rules: Rules) -> list[Rules | str]:
        return ["go-fish", "authors"]

    def name_setting(self, key: str, value: Any) -> str:
        if value in _NAMES.get(key, {}):
            return _NAMES[key][value]
        return _PATTERNS[key](value) if key in _PATTERNS else super().name_setting(key, value)

    def other_values(self, rules: Rules) -> dict[str, tuple[Any, ...]]:
        usual: dict[str, tuple[Any, ...]] = {
            "deal.cards": tuple(cards for cards in (5, 7, 0) if cards * rules.players <= len(PACK)),
            "ask.exact": (True, False),
            "play.lucky_again": (True, False),
            "play.next": ("left", "asked"),
            "play.refill": (0, 1, 5),
            "calls.foul": (0,),
        }
        return {key: tuple(value for value in values if value != rules[key]) for key, values in usual.items()}


GAME = GoFish()
