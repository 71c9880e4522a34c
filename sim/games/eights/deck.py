"""The cards and the deck that the keys of Eights describe."""

import functools
import math
from collections.abc import Mapping
from dataclasses import replace
from typing import cast

from simcards.sim.cards.faces import BIG_JOKER, JOKER
from simcards.sim.cards.names import USUAL, CardNames
from simcards.sim.engine.game import Rules
from simcards.sim.games.eights.effects import EFFECTS
from simcards.sim.games.eights.keys import CARD_KEYS
from simcards.sim.rules.keys import CardKey, Value, amount_in, is_card_key

ALWAYS_ON_JOKERS = ("wild", "names_suit")
UNDEALT = 8
_NAMING_KEYS = ("deck.suits", "deck.ranks", "deck.wilds", "deck.suit_labels")
_Names = tuple[str, ...]


@functools.lru_cache(maxsize=64)
def _card_names(naming: tuple[_Names, ...], labels: frozenset[tuple[str, str]]) -> CardNames:
    suits, ranks, wilds, suit_labels = naming
    names = CardNames.own(suits, ranks, wilds) if suits else replace(USUAL, suit_labels=suit_labels)
    return replace(names, labels=dict(labels))


def card_names(values: Mapping[str, Value]) -> CardNames:
    naming = tuple(cast(_Names, values[key]) for key in _NAMING_KEYS)
    label_keys = [key for key in values if key.endswith(".label") and is_card_key(key)]
    return _card_names(naming, frozenset((CardKey.of(key).target, str(values[key])) for key in label_keys))


def card_value(rules: Rules, face: int, key: str) -> Value:
    """A face's own key, or else its rank's."""
    cards = rules.cards
    default = True if key in ALWAYS_ON_JOKERS and cards.is_joker(face) else CARD_KEYS[key].default
    if key not in rules.card_keys_set:
        return default
    of_rank = rules.values.get(f"cards.{cards.rank_code(face)}.{key}", default)
    return rules.values.get(f"cards.{cards.code(face)}.{key}", of_rank)


def names_suit(rules: Rules, face: int) -> bool:
    """A joker does so unless it keeps the suit."""
    return bool(card_value(rules, face, "names_suit")) and not card_value(rules, face, "keeps_suit")


def effects_given(rules: Rules, face: int) -> list[str]:
    """Those that its keys switch on, beyond what every joker has."""
    implied = ALWAYS_ON_JOKERS if rules.cards.is_joker(face) else ()
    in_use = [key for key in EFFECTS if key in rules.card_keys_set and key not in implied]
    return [key for key in in_use if card_value(rules, face, key)]


def skips_as_a_reverse(rules: Rules, face: int) -> bool:
    if not rules.flag("play.reverse_skips") or not card_value(rules, face, "reverse"):
        return False
    return not any(card_value(rules, face, key) for key in ("draw", "again", "choose_next", "cover"))


def skips(rules: Rules, face: int) -> bool:
    """Whether the card skips: by its own key, or under `play.reverse_skips`."""
    return bool(card_value(rules, face, "skip")) or skips_as_a_reverse(rules, face)


def one_pack(rules: Rules) -> dict[int, int]:
    """Copies of each face that a pack holds."""
    cards, ranks = rules.cards, rules.names("deck.ranks")
    faces = [face for face in cards.faces if cards.is_own or cards.rank_code(face) in ranks]
    copies = {face: amount_in(card_value(rules, face, "copies")) for face in faces}
    if not cards.is_own:
        copies[JOKER] = rules.count("deck.jokers")
        copies[BIG_JOKER] = rules.count("deck.big_jokers")
    return {face: count for face, count in copies.items() if count}


def faces_having(rules: Rules, *keys: str) -> list[int]:
    """Those of the deck that have any of these card keys."""
    in_use = [key for key in keys if key in ALWAYS_ON_JOKERS or key in rules.card_keys_set]
    return [face for face in one_pack(rules) if any(card_value(rules, face, key) for key in in_use)] if in_use else []


def bluff_faces(rules: Rules) -> list[int]:
    """Those that `play.challenge` is about."""
    return [face for face in faces_having(rules, "not_if_suited") if card_value(rules, face, "draw")]


def has_twins(rules: Rules) -> bool:
    """Whether one pack alone lets somebody jump in."""
    return any(copies > 1 and not rules.cards.is_joker(face) for face, copies in one_pack(rules).items())


def cards_dealt(rules: Rules) -> list[int]:
    """To each seat."""
    return [int(cards) for cards in rules.by_seat("deal.cards")]


def packs_needed(rules: Rules) -> int:
    cards_needed = sum(cards_dealt(rules)) + UNDEALT
    pack_size = sum(one_pack(rules).values())
    return max(rules.count("deck.packs"), math.ceil(cards_needed / pack_size))


def has_grown(rules: Rules) -> bool:
    return packs_needed(rules) > rules.count("deck.packs")


def lacking(rules: Rules, wanted: Mapping[str, Value]) -> dict[str, Value]:
    """Those of a house rule's deck keys that give the deck something that it lacks."""
    adding = {key: value for key, value in wanted.items() if amount_in(value) > rules.count(key)}
    if has_twins(rules):
        adding.pop("deck.packs", None)
    if rules.cards.is_own:
        adding.pop("deck.jokers", None)
    return adding


def whole_deck(rules: Rules) -> list[int]:
    pack = [face for face, copies in one_pack(rules).items() for _ in range(copies)]
    return pack * packs_needed(rules)


def players_leave(rules: Rules) -> bool:
    return rules["play.until"] == "last" or bool(rules["play.mercy"])


def _shown_number(cards: CardNames, rank: str) -> int | None:
    shown = cards.labels.get(rank) or rank
    return int(shown) if shown.isdecimal() else None


def run_order(rules: Rules) -> tuple[str, ...]:
    """The ranks that make runs, in their order."""
    if given := rules.names("play.run_order"):
        return given
    cards = rules.cards
    ranks = list(dict.fromkeys(cards.rank_code(face) for face in one_pack(rules) if not cards.is_joker(face)))
    numbers = {rank: number for rank in ranks if (number := _shown_number(cards, rank)) is not None}
    if {0, 1} & set(numbers.values()):
        return tuple(sorted(numbers, key=numbers.__getitem__))
    if not cards.is_own and "A" in ranks and "2" not in ranks:
        return (*ranks[1:], "A")
    return tuple(ranks)
