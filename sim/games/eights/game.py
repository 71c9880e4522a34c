"""Eights behind the common interface."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from simcards.sim.cards.names import CardNames
from simcards.sim.engine.capabilities import CardRules, CustomDeck, Handicaps, Leaving
from simcards.sim.engine.columns import HAND_COLUMNS, SEAT_COLUMNS
from simcards.sim.engine.game import Engine, GameType, Json, Rules
from simcards.sim.engine.game_metrics import CHOICES, LEAD_CHANGES, OF_EVERY_GAME, SKILL, STALLED, Scoring, Words
from simcards.sim.games.eights import contradictions, deck, idle_keys, single_rules
from simcards.sim.games.eights.describe import assumptions, describe, hands_dealt, sorts_by_face
from simcards.sim.games.eights.effects import EFFECTS
from simcards.sim.games.eights.keys import CARD_KEYS, DECIDE_NO_HAND, KEYS
from simcards.sim.rules.keys import NO_LAPSES, CardKey, Value, is_card_key
from simcards.sim.rules.single_rule import Rule
from simcards.sim.support.words import counted

if TYPE_CHECKING:
    from simcards.sim.engine.state import State

SIX_VERSIONS = ("standard", "every-card", "carte-et-maou", "ulis", "queen-of-hearts", "thirty-two")


def _card_identity(rules: Rules, face: int) -> dict[str, Json]:
    keys = [key for key in CARD_KEYS if key in rules.card_keys_set or key in (*deck.ALWAYS_ON_JOKERS, "copies")]
    values = {key: deck.card_value(rules, face, key) for key in keys if key != "label"}
    identity: dict[str, Json] = {key: value for key, value in values.items() if value}
    for effect in rules.effects:
        if identity.get("effect") == effect.name:
            parameters = rules.parameters_of(effect.name)
            identity["effect"] = [effect.name, effect.source, *([parameters] if parameters else [])]
    return identity


def _cards_identity(rules: Rules) -> dict[str, Json]:
    prefix = "card " if rules.cards.is_own else ""  # an own card may be called like a key
    return {prefix + rules.cards.code(face): _card_identity(rules, face) for face in deck.one_pack(rules)}


def _name_handicap(key: str, value: float) -> str:
    return counted(int(value), "card") if key == "deal.cards" else f"forgets {value:.0%}"


def _changes_for_two(key: str) -> bool:
    return CardKey.of(key).name in EFFECTS if is_card_key(key) else key == "play.reverse_skips"


class Eights(GameType):
    name = "eights"
    title = "Eights"
    summary = "Be the first to get rid of all your cards."
    words = Words(
        "one player's go", "Cards move when they are dealt, played or drawn.", finish="go out", finishing="going out"
    )
    seats = range(2, 13)
    keys = KEYS
    first_keys = (
        "deck.ranks deck.jokers deck.big_jokers deck.packs deal.cards deal.starter deal.opening play.must_play "
        "play.must_answer play.stacking play.debt_ends_turn play.reverse_skips play.jump_in play.last_debt_paid "
        "draw.limit draw.then_play draw.reshuffle calls.last_card calls.going_out calls.foul"
    )
    baseline = "plain"
    metrics = (*OF_EVERY_GAME, SKILL, CHOICES, LEAD_CHANGES, STALLED)
    hand_columns = (*HAND_COLUMNS, "plays", "draws", "reshuffles", "lead_changes")
    deal_columns = ("dealt_points", "dealt_wild")
    seat_columns = (*SEAT_COLUMNS, "points", *deal_columns)
    reference = "counter"
    moved_columns = ("plays", "draws")

    card_rules = CardRules(CARD_KEYS, sorts_by_face, single_rules.make_room, tuple(EFFECTS), idle_keys.of_a_card)
    custom_deck = CustomDeck(
        tuple(contradictions.USUAL_DECKS_ONLY),
        contradictions.of_own_names,
        single_rules.with_deck_of,
        deck.lacking,
        deck.has_grown,
    )
    handicaps = Handicaps("deal.cards", _name_handicap, hands_dealt)
    leaving = Leaving(_changes_for_two)
    no_lapses = NO_LAPSES

    def load_engine(self) -> Engine[State]:
        from simcards.sim.engine.given_deals import given_cards
        from simcards.sim.engine.redealing_sampler import sampler_of
        from simcards.sim.engine.state import cards_held
        from simcards.sim.games.eights import (
            advice,
            decisions,
            features,
            machine,
            notation,
            observing,
            redealing,
            state,
            tables,
        )
        from simcards.sim.games.eights.effect_view import EffectTable, parameters_of_effect
        from simcards.sim.games.eights.own_deck_state import WideState

        return Engine(
            state.EightsState,
            tables.by_link,
            machine,
            decisions,
            notation.EightsNotation,
            given_cards,
            cards_held,
            sampler=sampler_of(machine, redealing, self.name),
            observer=observing,
            features=features,
            adviser=advice.EightsAdviser,
            effect_table=EffectTable,
            effect_parameters=parameters_of_effect,
            own_deck_state=WideState,
        ).general()

    def card_names(self, values: Mapping[str, Value]) -> CardNames:
        return deck.card_names(values)

    def problems(self, rules: Rules) -> list[str]:
        return contradictions.of_rules(rules)

    def deck(self, rules: Rules) -> list[int]:
        return deck.whole_deck(rules)

    def cards_always_moved(self, rules: Rules) -> int:
        return sum(deck.cards_dealt(rules))

    def setting_in_words(self, rules: Rules, key: str) -> str:
        return rules.cards.worded(single_rules.setting_in_words(rules, key))

    def teams(self, rules: Rules) -> int:
        return rules.count("play.teams")

    def scoring(self, rules: Rules) -> Scoring:
        collects = rules["match.scoring"] == "winner"
        has_points = bool(deck.faces_having(rules, "points"))
        usual = Scoring("points", "points", rules.count("match.target"), not collects, collects, can_score=has_points)
        if rules["play.until"] == "last":
            return replace(usual, for_places=True, if_blocked="may still have a winner")
        return usual if rules["play.blocked"] == "nobody" else replace(usual, if_blocked="are won by the fewest points")

    def first_seat(self, rules: Rules) -> int | None:
        by_the_deal = rules["deal.opening"] or rules["deal.starter"] == "effect"  # the starter may skip or reverse
        return None if by_the_deal else 0

    def packs(self, rules: Rules) -> int:
        return deck.packs_needed(rules)

    def idle_keys(self, rules: Rules) -> dict[str, str]:
        return super().idle_keys(rules) | idle_keys.of_the_game(rules)

    def describe(self, rules: Rules) -> dict[str, list[str]]:
        return describe(rules)

    def assumptions(self, rules: Rules) -> list[str]:
        return assumptions(rules)

    def versions(self, rules: Rules) -> list[Rules | str]:
        return list(SIX_VERSIONS)

    def identity(self, rules: Rules) -> dict[str, Json]:
        """Labels are left out, and so is any card key that is off. That is why a new effect changes no run."""
        identity = {key: value for key, value in super().identity(rules).items() if key not in DECIDE_NO_HAND}
        identity |= _cards_identity(rules)
        if rules["play.multiple"] == "run":
            identity["play.run_order"] = deck.run_order(rules)  # labels can decide it
        if rules.changes_for_two and deck.players_leave(rules):
            before, after = (
                [one["play.reverse_skips"], _cards_identity(one)] for one in (rules, rules.when_two_remain())
            )
            identity |= {"when two remain": after} if after != before else {}
        return identity

    def differences(self, rules: Rules, baseline: Rules) -> list[Rule]:
        return single_rules.differences(rules, baseline)


GAME = Eights()
