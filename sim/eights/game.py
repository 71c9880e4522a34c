"""Eights behind the common interface."""

from __future__ import annotations

from types import MappingProxyType
from typing import TYPE_CHECKING

from simcards.sim import measures
from simcards.sim.cards import face_name, is_joker
from simcards.sim.columns import HAND_COLUMNS, SEAT_COLUMNS
from simcards.sim.eights import deck, labels, single_rules
from simcards.sim.eights.describe import describe
from simcards.sim.eights.keys import CARD_KEYS, KEYS
from simcards.sim.game import Engine, Game, Json, Rules
from simcards.sim.single_rule import Changes, Rule

if TYPE_CHECKING:
    from simcards.sim.state import State

SIX_VERSIONS = ("standard", "every-card", "carte-et-maou", "ulis", "queen-of-hearts", "thirty-two")
_DEBT_KEYS = ("play.stacking", "play.must_answer", "play.debt_ends_turn", "play.last_debt_paid")


class Eights(Game):
    name = "eights"
    title = "Eights"
    behaviour = 1
    seats = range(2, 13)
    keys = KEYS
    card_keys = CARD_KEYS
    baseline = "plain"
    metrics = (
        measures.TURNS,
        measures.LONG_HAND,
        measures.FIRST_SEAT_EDGE,
        measures.SKILL,
        measures.CHOICES,
        measures.LEAD_CHANGES,
        measures.STALLED,
    )
    hand_columns = (*HAND_COLUMNS, "plays", "draws", "reshuffles", "lead_changes")
    deal_columns = ("dealt_points", "dealt_wild")
    seat_columns = (*SEAT_COLUMNS, "points", *deal_columns)
    reference = "counter"
    scoring = measures.Scoring("points", "points", 500)
    has_top_card = True
    design_values = MappingProxyType({"deal.cards": tuple(range(4, 11))})

    def load_engine(self) -> Engine[State]:
        from simcards.sim.eights import decisions, machine, notation, sampling, state, tables

        return Engine(state.EightsState, tables.build, machine, decisions, notation.EightsNotation, sampling).general()

    def problems(self, rules: Rules) -> list[str]:
        return deck.problems(rules)

    def deck(self, rules: Rules) -> list[int]:
        return deck.whole_deck(rules)

    def first_seat(self, rules: Rules) -> int | None:
        by_the_deal = rules["deal.opening"] or rules["deal.starter"] == "effect"  # the starter may skip or reverse
        return None if by_the_deal else 0

    def packs(self, rules: Rules) -> int:
        return deck.packs_needed(rules)

    def idle_keys(self, rules: Rules) -> dict[str, str]:
        idle = {}
        pack = deck.one_pack(rules)
        if not rules["lapses.foul"]:
            idle["calls.foul"] = "nobody fouls while lapses.foul is 0"
        if self.packs(rules) == 1 and all(copies == 1 or is_joker(face) for face, copies in pack.items()):
            idle["play.jump_in"] = "no card has a twin in this deck"
        if not any(deck.card_value(rules, face, "draw") for face in pack):
            idle |= dict.fromkeys(_DEBT_KEYS, "no card makes the next player draw")
        return idle

    def deck_grew(self, rules: Rules) -> bool:
        return deck.packs_needed(rules) > rules.count("deck.packs")

    def describe(self, rules: Rules) -> dict[str, list[str]]:
        return describe(rules)

    def assumptions(self, rules: Rules) -> list[str]:
        return [
            f"A player forgets a call with chance {rules['lapses.forget']:g}, tries a card that does not fit with "
            f"chance {rules['lapses.foul']:g}, and the table notices either with chance {rules['lapses.notice']:g}."
        ]

    def versions(self, rules: Rules) -> list[Rules | str]:
        return list(SIX_VERSIONS)

    def identity(self, rules: Rules) -> dict[str, Json]:
        """Labels are left out, and so is any card key that is off. That is why a new effect changes no run."""
        identity = super().identity(rules)
        del identity["deck.suit_labels"]
        for face in deck.one_pack(rules):
            values = deck.card_values(rules, face)
            identity[face_name(face)] = {key: value for key, value in values.items() if value and key != "label"}
        return identity

    def differences(self, rules: Rules, baseline: Rules) -> list[Rule]:
        return single_rules.differences(rules, baseline)

    def make_room(self, rules: Rules, changes: Changes) -> Changes:
        return single_rules.make_room(rules, changes)

    def card_label(self, rules: Rules, face: int) -> str:
        return labels.card_label(rules, face)

    def suit_label(self, rules: Rules, suit: int) -> str:
        return rules.names("deck.suit_labels")[suit]


GAME = Eights()
