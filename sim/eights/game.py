"""Eights behind the common interface."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from simcards.sim import game
from simcards.sim.cards import face_name
from simcards.sim.columns import HAND_COLUMNS, SEAT_COLUMNS
from simcards.sim.eights import keys, labels, single_rules
from simcards.sim.eights.describe import describe
from simcards.sim.rules import Rule, Rules

SIX_VERSIONS = ("standard", "every-card", "carte-et-maou", "ulis", "queen-of-hearts", "thirty-two")


class Eights(game.Game):
    name = "eights"
    title = "Eights"
    behaviour = 1
    seats = range(2, 13)
    card_keys = keys.CARD_KEYS
    keys = keys.KEYS
    baseline = "plain"
    metrics = (
        game.TURNS,
        game.LONG_HAND,
        game.FIRST_SEAT_EDGE,
        game.SKILL,
        game.CHOICES,
        game.LEAD_CHANGES,
        game.STALLED,
    )
    hand_columns = (*HAND_COLUMNS, "plays", "draws", "reshuffles", "lead_changes")
    seat_columns = (*SEAT_COLUMNS, "points", "dealt_points", "dealt_wild")
    reference = "counter"
    scoring = game.Scoring("points", "points", 500)
    design_values = MappingProxyType({"deal.cards": tuple(range(4, 11))})

    def problems(self, rules: Rules) -> list[str]:
        return keys.problems(rules)

    def deck(self, rules: Rules) -> list[int]:
        return [face for face, copies in keys.one_pack(rules).items() for _ in range(copies)] * keys.packs_needed(rules)

    def deck_grew(self, rules: Rules) -> bool:
        return bool(keys.packs_needed(rules) > rules["deck.packs"])

    def describe(self, rules: Rules) -> dict[str, list[str]]:
        return describe(rules)

    def assumptions(self, rules: Rules) -> list[str]:
        return [
            f"A player forgets a call with chance {rules['lapses.forget']:g}, tries a card that does not fit with "
            f"chance {rules['lapses.foul']:g}, and the table notices either with chance {rules['lapses.notice']:g}."
        ]

    def versions(self, rules: Rules) -> list[Rules | str]:
        return list(SIX_VERSIONS)

    def deciding(self, rules: Rules) -> dict[str, Any]:
        found = {key: rules[key] for key in self.keys if key != "deck.suit_labels"}
        for face in keys.one_pack(rules):
            values = keys.card_values(rules, face)
            found[face_name(face)] = {key: value for key, value in values.items() if value and key != "label"}
        return found

    def name_setting(self, key: str, value: Any) -> str:
        return single_rules.name_setting(key, value)

    def differences(self, rules: Rules, baseline: Rules) -> list[Rule]:
        return single_rules.differences(rules, baseline)

    def make_room(self, rules: Rules, changes: Mapping[str, Any]) -> dict[str, Any]:
        return single_rules.make_room(rules, changes)

    def card_label(self, rules: Rules, face: int) -> str:
        return labels.card_label(rules, face)

    def suit_label(self, rules: Rules, suit: int) -> str:
        return str(rules["deck.suit_labels"][suit])


GAME = Eights()
