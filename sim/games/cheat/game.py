"""Cheat behind the common interface."""

from __future__ import annotations

from dataclasses import replace
from types import MappingProxyType
from typing import TYPE_CHECKING

from simcards.sim.cards.faces import RANKS, rank_word
from simcards.sim.engine.capabilities import ParameterWords, Study
from simcards.sim.engine.columns import HAND_COLUMNS, SEAT_COLUMNS
from simcards.sim.engine.game import Engine, GameType, Json, Rules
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
from simcards.sim.games.cheat.keys import KEYS, most_claimed, packs, whole_deck
from simcards.sim.rules.keys import Value
from simcards.sim.support.words import capital, counted, listed, number

if TYPE_CHECKING:
    from simcards.sim.engine.state import State

_CLAIMS = {
    "near": "the last rank claimed or one next to it",
    "up": "the rank above the last one claimed",
    "same": "the last rank claimed",
    "any": "any rank",
}
_WITH_NAMED_VALUES = (
    "claim.ranks", "claim.wrap", "claim.miscount", "claim.restart", "claim.challengers", "play.next", "play.may_pass",
)  # fmt: skip
_CHALLENGERS = {
    "all": "One after the other from your left, the others may challenge your claim by calling “Cheat!”. Only "
    "the first counts.",
    "next": "Only the player on your left may challenge your claim, by calling “Cheat!”.",
}
_NEXT = {
    "picker": "Whoever picks up plays next. With no challenge, the player on your left goes on.",
    "left": "The player on your left goes on, whoever picks up.",
    "winner": "Whoever was right in the challenge plays next. With no challenge, the player on your left goes on.",
}
_LIES = Metric(
    "lies",
    "False claims",
    "turns whose claim has a wrong card or a wrong count",
    "ratio",
    ("lies", "turns"),
    share=True,
    says="there is a lie in {}",
    noun="turn",
)

# Whoever always lies or always challenges can keep a hand going for ever, so the rates stop short of 1.
_RATES = {"lie": (0.0, 0.05, 0.1, 0.2, 0.4, 0.7), "call": (0.0, 0.02, 0.05, 0.1, 0.2, 0.4)}
_SLIPS = {"slip": (0.0, 0.1, 0.25, 0.5, 1.0)}
_HABITS = {
    "lie": ParameterWords(
        "Chance of adding a false card",
        "never adds a false card",
        "adds a false card to {percent} of his true claims",
        topic="how often he lies",
    ),
    "call": ParameterWords(
        "Chance of challenging a claim that looks honest",
        "never challenges a claim that looks honest",
        "challenges {percent} of the claims that look honest",
        topic="how often he challenges",
    ),
    "slip": ParameterWords(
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
    claims, ranks = rules.text("claim.ranks"), [rank_word(code) for code in rules.names("deck.ranks")]
    first, last = ranks[0], ranks[-1]
    sentence = f"On an empty pile claim any rank; otherwise claim {_CLAIMS[claims]}."
    if not rules["claim.restart"]:
        sentence = f"The first claim is of {first}s. After that claim {_CLAIMS[claims]}, even on an empty pile."
    if claims == "up":
        return f"{sentence} The {first} follows the {last}."
    if claims == "near" and rules["claim.wrap"]:
        return f"{sentence} {capital(last)}s and {first}s are neighbours."
    return f"{sentence} {capital(first)}s are low and {last}s high." if claims == "near" else sentence


def _deal(rules: Rules) -> list[str]:
    ranks = rules.names("deck.ranks")
    of_ranks = f" of only these ranks, in this order: {listed(map(rank_word, ranks))}"
    if ranks == RANKS:
        of_ranks = ", without jokers. The order of the ranks is ace, 2 to 10, jack, queen and king"
    start = "Play begins left of the dealer and goes to the left."
    if opening := rules.text("deal.opening"):
        start = f"Whoever holds the {rules.cards.name_of(opening)} begins, but need not lay it. Play goes to the left."
    who = capital(number(rules.players))
    return [f"{who} people play with {counted(packs(rules), 'pack')}{of_ranks}. Deal all the cards.", start]


def _turn(rules: Rules) -> list[str]:
    most = rules.count("claim.max")
    cards = {0: "one or more cards", 1: "one card"}.get(most, f"one to {counted(most, 'card')}")
    count = "You must lay as many as you claim."
    if rules["claim.miscount"]:
        count = "You may lay more or fewer than you claim, even your whole hand, but that is a lie too."
    if rules["claim.miscount"] and most:
        count = "You may lay more or fewer than you claim, but that is a lie too."
    first_rank = rank_word(rules.names("deck.ranks")[0])
    passing = "You cannot pass."
    if rules["play.may_pass"]:
        passing = (
            "You may pass instead, unless the pile is empty. If all the others pass after your claim, the pile leaves "
            "the game unseen, and you play next."
        )
    return [
        f"Lay {cards} face down on the pile, and claim what they are, as in “one {first_rank}”.",
        f"A claim is of one rank, and of {counted(most_claimed(rules), 'card')} at most. It may be a lie. {passing}",
        _claim_sentence(rules),
        f"The claim is true if you laid exactly that many cards, all of that rank. {count}",
    ]


class Cheat(GameType):
    name = "cheat"
    title = "Cheat"
    summary = "Be the first to get rid of all your cards. You may lie, but do not get caught."
    words = Words(
        "one claim, or a pass",
        "Each card that is dealt counts as one; so does each turn, and a pile that is picked up.",
        finish="go out",
        finishing="going out",
    )
    seats = range(2, 13)
    keys = KEYS
    first_keys = "deck.packs claim.ranks claim.wrap claim.miscount lapses.notice_out"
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
        from simcards.sim.engine.given_deals import given_cards
        from simcards.sim.engine.redealing_sampler import sampler_of
        from simcards.sim.engine.state import cards_held
        from simcards.sim.games.cheat import decisions, features, machine, notation, observing, redealing, state

        return Engine(
            state.CheatState,
            state.tables,
            machine,
            decisions,
            notation.CheatNotation,
            given_cards,
            cards_held,
            sampler_of(machine, redealing, self.name),
            observing,
            features,
        ).general()

    def scoring(self, rules: Rules) -> Scoring:
        return Scoring("cards_left", "cards", 100)

    def deck(self, rules: Rules) -> list[int]:
        return whole_deck(rules)

    def problems(self, rules: Rules) -> list[str]:
        found, deck = [], whole_deck(rules)
        if not deck:
            return ['deck.ranks is empty. List one or more ranks, such as ["7", "10", "K"].']
        if len(deck) < rules.players:
            found.append(
                f"The deck has {counted(len(deck), 'card')} for {rules.players} players. "
                "Add a rank to deck.ranks, or raise deck.packs."
            )
        opening = rules.text("deal.opening")
        if opening and rules.cards.parse_face(opening) not in deck:
            found.append(f"deal.opening is {opening}, which the deck lacks. Pick a card of deck.ranks.")
        return found

    def first_seat(self, rules: Rules) -> int | None:
        return None if rules["deal.opening"] else 0

    def packs(self, rules: Rules) -> int:
        return packs(rules)

    def idle_keys(self, rules: Rules) -> dict[str, str]:
        idle = super().idle_keys(rules)
        idle |= dict.fromkeys(("lapses.forget", "lapses.foul"), "Cheat has no calls and no fouls")
        if rules["claim.ranks"] != "near":
            idle["claim.wrap"] = "it counts only where claim.ranks is near"
        if rules.players == 2:
            idle["claim.challengers"] = "there is only one other player"
        return idle

    def identity(self, rules: Rules) -> dict[str, Json]:
        return super().identity(rules) | {"deck.packs": packs(rules)}

    def describe(self, rules: Rules) -> dict[str, list[str]]:
        return {
            "The deal": _deal(rules),
            "Your turn": _turn(rules),
            "Challenges": [
                _CHALLENGERS[rules.text("claim.challengers")],
                "If you lied, own up and take the whole pile, without showing your cards. If you told the truth, show "
                "the cards that you laid, and the challenger takes the whole pile.",
                _NEXT[rules.text("play.next")],
            ],
            "The end": [
                "You win when you have laid your last card, unless you are challenged and must take the pile. For the "
                "others, the fewer cards the better."
            ],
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
        for key in _WITH_NAMED_VALUES:
            others[key] = tuple(value for value in KEYS[key].names if value != rules[key])
        others["claim.max"] = (0,) if rules["claim.max"] else ()
        others["deck.packs"] = (2 if packs(rules) == 1 else 1,)
        return others


GAME = Cheat()
