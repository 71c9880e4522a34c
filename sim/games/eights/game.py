"""Eights behind the common interface."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from types import MappingProxyType
from typing import TYPE_CHECKING

from simcards.sim.cards.names import CardNames
from simcards.sim.engine import game_metrics
from simcards.sim.engine.columns import HAND_COLUMNS, SEAT_COLUMNS
from simcards.sim.engine.game import Engine, Game, Json, Rules
from simcards.sim.games.eights import deck, problems, single_rules
from simcards.sim.games.eights.describe import assumptions, describe, sorts_by_face
from simcards.sim.games.eights.effects import EFFECTS
from simcards.sim.games.eights.keys import BY_SEAT, CARD_KEYS, DECIDE_NO_HAND, KEYS
from simcards.sim.rules.keys import CardKey, Value, amount_in, is_card_key
from simcards.sim.rules.single_rule import Changes, Rule
from simcards.sim.support.words import counted

if TYPE_CHECKING:
    from simcards.sim.engine.state import RuleTables, State

SIX_VERSIONS = ("standard", "every-card", "carte-et-maou", "ulis", "queen-of-hearts", "thirty-two")
_DEBT_KEYS = ("play.stacking", "play.must_answer", "play.debt_ends_turn", "play.last_debt_paid")


def _card_identity(rules: Rules, face: int) -> dict[str, Json]:
    keys = [key for key in CARD_KEYS if key in rules.card_keys_set or key in (*deck.ALWAYS_ON_JOKERS, "copies")]
    values = {key: deck.card_value(rules, face, key) for key in keys if key != "label"}
    identity: dict[str, Json] = {key: value for key, value in values.items() if value}
    for effect in rules.effects:
        if identity.get("effect") == effect.name:
            identity["effect"] = [effect.name, effect.source]
    return identity


def _cards_identity(rules: Rules) -> dict[str, Json]:
    prefix = "card " if rules.cards.is_own else ""  # an own card may be called like a key
    return {prefix + rules.cards.code(face): _card_identity(rules, face) for face in deck.one_pack(rules)}


class Eights(Game):
    name = "eights"
    title = "Eights"
    behaviour = 1
    seats = range(2, 13)
    keys = KEYS
    card_keys = CARD_KEYS
    seat_keys = BY_SEAT
    usual_deck_keys = tuple(problems.USUAL_DECKS_ONLY)
    baseline = "plain"
    metrics = (
        game_metrics.TURNS,
        game_metrics.MINUTES,
        game_metrics.LONG_HAND,
        game_metrics.FIRST_SEAT_EDGE,
        game_metrics.SKILL,
        game_metrics.CHOICES,
        game_metrics.LEAD_CHANGES,
        game_metrics.STALLED,
    )
    hand_columns = (*HAND_COLUMNS, "plays", "draws", "reshuffles", "lead_changes")
    deal_columns = ("dealt_points", "dealt_wild")
    seat_columns = (*SEAT_COLUMNS, "points", *deal_columns)
    reference = "counter"
    scoring = game_metrics.Scoring("points", "points", 500)
    turn_is = "one player's go"
    moves = game_metrics.Moves(("plays", "draws"), "Cards move when they are dealt, played or drawn.")
    has_top_card = True
    design_values = MappingProxyType({"deal.cards": tuple(range(4, 11))})

    def load_engine(self) -> Engine[State]:
        from simcards.sim.engine.state import cards_held
        from simcards.sim.games.eights import decisions, machine, notation, observing, sampling, state, tables

        return Engine(
            state.EightsState,
            tables.build,
            machine,
            decisions,
            notation.EightsNotation,
            sampling,
            observing,
            cards_held,
        ).general()

    def state_kind(self, rules: Rules) -> type[State]:
        from simcards.sim.games.eights.wide import WideState

        return WideState if rules.cards.is_own else self.engine.state

    def rule_tables(self, rules: Rules) -> dict[str, RuleTables]:
        at_start = self.engine.tables(rules)
        change = deck.players_leave(rules) and rules.changes_for_two
        for_two = self.engine.tables(rules.when_two_remain()) if change else at_start
        return {"rules": at_start, "rules_at_start": at_start, "rules_for_two": for_two}

    def card_names(self, values: Mapping[str, Value]) -> CardNames:
        return deck.card_names(values)

    def naming_problems(self, cards: CardNames) -> list[str]:
        return problems.of_own_names(cards)

    def problems(self, rules: Rules) -> list[str]:
        return problems.of_rules(rules)

    def changes_when_two_remain(self, key: str) -> bool:
        return CardKey.of(key).name in EFFECTS if is_card_key(key) else key == "play.reverse_skips"

    def deck_for_house_rule(self, rules: Rules, wanted: Mapping[str, Value]) -> dict[str, Value]:
        lacking = {key: value for key, value in wanted.items() if amount_in(value) > rules.count(key)}
        if deck.has_twins(rules):
            lacking.pop("deck.packs", None)
        if rules.cards.is_own:
            lacking.pop("deck.jokers", None)
        return lacking

    def deck(self, rules: Rules) -> list[int]:
        return deck.whole_deck(rules)

    def cards_always_moved(self, rules: Rules) -> int:
        return sum(deck.cards_dealt(rules))

    def setting_in_words(self, rules: Rules, key: str) -> str:
        return single_rules.setting_in_words(rules, key)

    def card_sorts(self, rules: Rules) -> dict[int, str]:
        return sorts_by_face(rules, list(EFFECTS))

    def teams(self, rules: Rules) -> int:
        return rules.count("play.teams")

    def name_handicap(self, key: str, value: float) -> str:
        return counted(int(value), "card") if key == "deal.cards" else f"forgets {value:.0%}"

    def scoring_under(self, rules: Rules) -> game_metrics.Scoring:
        collects = rules["match.scoring"] == "winner"
        return replace(self.scoring, target=rules.count("match.target"), fewest_wins=not collects, collected=collects)

    def may_win_unfinished(self, rules: Rules, outcome: str) -> bool:
        return rules["play.until"] == "last" or (outcome == "blocked" and rules["play.blocked"] != "nobody")

    def plays_for_places(self, rules: Rules) -> bool:
        return rules["play.until"] == "last"

    def first_seat(self, rules: Rules) -> int | None:
        by_the_deal = rules["deal.opening"] or rules["deal.starter"] == "effect"  # the starter may skip or reverse
        return None if by_the_deal else 0

    def packs(self, rules: Rules) -> int:
        return deck.packs_needed(rules)

    def idle_keys(self, rules: Rules) -> dict[str, str]:
        idle = super().idle_keys(rules)
        idle |= dict.fromkeys(("match.scoring", "match.target"), "it decides a match, and no hand")
        if not rules["lapses.foul"]:
            idle["calls.foul"] = "nobody fouls while lapses.foul is 0"
        if self.packs(rules) == 1 and not deck.has_twins(rules):
            idle["play.jump_in"] = "no card has a twin in this deck"
        if rules["play.multiple"] != "run":
            idle["play.run_order"] = "nobody plays runs"
        if rules.changes_for_two and deck.players_leave(rules):
            return idle  # the cards may get other effects
        if not deck.faces_having(rules, "skip"):
            idle["play.skip_answers"] = "no card has the key skip"
        if not deck.bluff_faces(rules):
            idle["play.challenge"] = "no card has both not_if_suited and draw"
        if not deck.faces_having(rules, "no_finish"):
            idle["calls.bad_finish"] = "no card has the key no_finish"
        if not deck.faces_having(rules, "draw"):
            debt_keys = [key for key in _DEBT_KEYS if key != "play.must_answer" or not rules["play.skip_answers"]]
            idle |= dict.fromkeys(debt_keys, "no card makes the next player draw")
        return idle

    def deck_grew(self, rules: Rules) -> bool:
        return deck.packs_needed(rules) > rules.count("deck.packs")

    def describe(self, rules: Rules) -> dict[str, list[str]]:
        return describe(rules)

    def assumptions(self, rules: Rules) -> list[str]:
        return assumptions(rules)

    def versions(self, rules: Rules) -> list[Rules | str]:
        return list(SIX_VERSIONS)

    def baseline_for(self, rules: Rules, usual: Rules) -> Rules:
        return single_rules.with_deck_of(rules, usual) if rules.cards.is_own else usual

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

    def make_room(self, rules: Rules, changes: Changes) -> Changes:
        return single_rules.make_room(rules, changes)


GAME = Eights()
