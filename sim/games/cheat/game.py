"""Cheat behind the common interface."""

from __future__ import annotations

from dataclasses import replace
from types import MappingProxyType
from typing import TYPE_CHECKING

from simcards.sim.cards.faces import PACK, SUIT_COUNT
from simcards.sim.engine.capabilities import Habit, Study
from simcards.sim.engine.columns import HAND_COLUMNS, SEAT_COLUMNS
from simcards.sim.engine.game import Engine, Game, Json, Rules
from simcards.sim.engine.game_metrics import (
    CHOICES,
    LEAD_CHANGES,
    OF_EVERY_GAME,
    SKILL,
    STALLED,
    Metric,
    Scoring,
    Words,
)
from simcards.sim.games.cheat.keys import KEYS, packs
from simcards.sim.rules.keys import Value
from simcards.sim.support.words import capital, counted, number

if TYPE_CHECKING:
    from simcards.sim.engine.state import State

_CLAIMS = {
    "near": "the last rank claimed or one next to it",
    "up": "the rank above the last one claimed",
    "same": "the last rank claimed",
    "any": "any rank",
}
_NEXT = {
    "picker": "Whoever picks up leads. With no challenge, the player on your left goes on.",
    "left": "The player on your left goes on, whoever picks up.",
}
_LIES = Metric(
    "lies",
    "False claims",
    "claims with a wrong card or a wrong count",
    "ratio",
    ("lies", "turns"),
    share=True,
    says="there is a lie in {}",
    noun="claim",
)

# Whoever always lies or always challenges can keep a hand going for ever, so the rates stop short of 1.
_RATES = {"lie": (0.0, 0.05, 0.1, 0.2, 0.4, 0.7), "call": (0.0, 0.02, 0.05, 0.1, 0.2, 0.4)}
_SLIPS = {"slip": (0.0, 0.1, 0.25, 0.5, 1.0)}
_HABITS = {
    "lie": Habit(
        "Chance of adding a false card",
        "never adds a false card",
        "adds a false card to {percent} of his true claims",
        topic="how often he lies",
    ),
    "call": Habit(
        "Chance of challenging a claim that looks honest",
        "never challenges a claim that looks honest",
        "challenges {percent} of the claims that look honest",
        topic="how often he challenges",
    ),
    "slip": Habit(
        "Chance of slipping in an unclaimed card",
        "never lays more cards than he claims",
        "lays one card more than he claims in {percent} of his turns",
        "always lays one card more than he claims",
    ),
}
_STILL_CHALLENGES = "Even at a chance of 0 he still challenges suspect plays, and claims that his own cards disprove."


def _bluffing(field: str) -> Study:
    question = f"How often should I lie, and how often call, against {field}?"
    return Study(f"bluffing_{field}", question, "bluffer", _RATES, field, _HABITS, _STILL_CHALLENGES)


def _claim_sentence(rules: Rules) -> str:
    claims = rules.text("claim.ranks")
    sentence = f"On an empty pile claim any rank; otherwise claim {_CLAIMS[claims]}."
    if not rules["claim.restart"]:
        sentence = f"The first claim is of aces. After that claim {_CLAIMS[claims]}, even on an empty pile."
    if claims == "up":
        sentence += " The ace follows the king."
    elif claims == "near":
        sentence += " Kings, aces and 2s are neighbours." if rules["claim.wrap"] else " Aces are low and kings high."
    return sentence


class Cheat(Game):
    name = "cheat"
    title = "Cheat"
    words = Words(
        "one claim",
        "Each card that is dealt counts as one; so do the cards of a claim together, and a pile that is picked up.",
        finish="go out",
        finishing="going out",
    )
    seats = range(3, 13)
    keys = KEYS
    baseline = "cheat"
    metrics = (*OF_EVERY_GAME, SKILL, CHOICES, _LIES, LEAD_CHANGES, STALLED)
    hand_columns = (*HAND_COLUMNS, "lies", "challenges", "caught", "lead_changes")
    seat_columns = SEAT_COLUMNS
    replays_by_turns = True
    reference = "counter"
    moved_columns = ("turns", "challenges")
    pace = 4

    no_lapses = MappingProxyType({"lapses.notice": 1.0, "lapses.notice_out": 1.0})
    studies = (
        _bluffing("random"),
        _bluffing("counter"),
        Study("slipping", "What is slipping in an extra card worth?", "bluffer", _SLIPS, "random", _HABITS),
    )

    def load_engine(self) -> Engine[State]:
        from simcards.sim.engine.state import cards_held
        from simcards.sim.games.cheat import decisions, features, machine, notation, observing, sampling, state

        return Engine(
            state.CheatState,
            state.tables,
            machine,
            decisions,
            notation.CheatNotation,
            cards_held,
            sampling,
            observing,
            features,
        ).general()

    def scoring(self, rules: Rules) -> Scoring:
        return Scoring("cards_left", "cards", 100)

    def deck(self, rules: Rules) -> list[int]:
        return list(PACK) * packs(rules)

    def packs(self, rules: Rules) -> int:
        return packs(rules)

    def idle_keys(self, rules: Rules) -> dict[str, str]:
        idle = super().idle_keys(rules)
        idle |= dict.fromkeys(("lapses.forget", "lapses.foul"), "Cheat has no calls and no fouls")
        if rules["claim.ranks"] != "near":
            idle["claim.wrap"] = "it counts only where claim.ranks is near"
        return idle

    def identity(self, rules: Rules) -> dict[str, Json]:
        return super().identity(rules) | {"deck.packs": packs(rules)}

    def describe(self, rules: Rules) -> dict[str, list[str]]:
        count = "You may lay more or fewer than you claim." if rules["claim.miscount"] else "The count must be true."
        return {
            "The deal": [
                f"{capital(number(rules.players))} play with {counted(packs(rules), 'pack')}. Deal all the cards.",
                "Play begins left of the dealer and goes to the left.",
            ],
            "Your turn": [
                f"Lay one or more cards face down, and claim a rank and a count of up to {SUIT_COUNT * packs(rules)}. "
                "You cannot pass.",
                _claim_sentence(rules),
                f"The claim is true if you laid exactly that many cards, all of that rank. {count}",
            ],
            "Challenges": [
                "From your left, each other player may challenge. The first to do so settles it.",
                "A liar picks up the pile without showing his cards. An honest player shows them, and the challenger "
                "picks up.",
                _NEXT[rules.text("play.next")],
            ],
            "The end": ["Whoever has no cards after all this wins. The others are placed by cards left."],
        }

    def assumptions(self, rules: Rules) -> list[str]:
        return [
            f"The table spots each card of a miscount with chance {rules['lapses.notice']:g}, and an emptied hand "
            f"with chance {rules['lapses.notice_out']:g}."
        ]

    def versions(self, rules: Rules) -> list[Rules | str]:
        others = self.other_values(rules)["claim.ranks"]
        return [replace(rules.changed({"claim.ranks": claim}), name=f"claim.ranks={claim}") for claim in others]

    def other_values(self, rules: Rules) -> dict[str, tuple[Value, ...]]:
        others: dict[str, tuple[Value, ...]] = {}
        for key in ("claim.ranks", "claim.wrap", "claim.miscount", "claim.restart", "play.next"):
            others[key] = tuple(value for value in KEYS[key].names if value != rules[key])
        others["deck.packs"] = (2 if packs(rules) == 1 else 1,)
        return others


GAME = Cheat()
