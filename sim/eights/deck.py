"""The cards and the deck that the keys of Eights describe."""

import math

from simcards.sim.cards import BIG_JOKER, JOKER, MAX_DECK, PACK, face_name, is_joker, rank_name
from simcards.sim.eights.effects import EXCLUSIVE
from simcards.sim.eights.keys import CARD_KEYS
from simcards.sim.game import Rules
from simcards.sim.keys import Value, amount_in, shown

ALWAYS_ON_JOKERS = ("wild", "names_suit")
ALL_FACES = (*PACK, JOKER, BIG_JOKER)
UNDEALT = 8


def card_value(rules: Rules, face: int, key: str) -> Value:
    """A face's own key, or else its rank's."""
    default = True if is_joker(face) and key in ALWAYS_ON_JOKERS else CARD_KEYS[key].default
    of_rank = rules.values.get(f"cards.{rank_name(face)}.{key}", default)
    return rules.values.get(f"cards.{face_name(face)}.{key}", of_rank)


def card_values(rules: Rules, face: int) -> dict[str, Value]:
    return {key: card_value(rules, face, key) for key in CARD_KEYS}


def skips(rules: Rules, face: int) -> bool:
    """Whether the card skips: by its own key, or as a reverse under `play.reverse_skips`."""
    if card_value(rules, face, "reverse") and rules.flag("play.reverse_skips"):
        return not any(card_value(rules, face, key) for key in ("draw", "again", "choose_next"))
    return bool(card_value(rules, face, "skip"))


def one_pack(rules: Rules) -> dict[int, int]:
    """Copies of each face that a pack holds."""
    ranks = rules.names("deck.ranks")
    copies = {face: amount_in(card_value(rules, face, "copies")) for face in PACK if rank_name(face) in ranks}
    copies[JOKER] = rules.count("deck.jokers")
    copies[BIG_JOKER] = rules.count("deck.big_jokers")
    return {face: count for face, count in copies.items() if count}


def packs_needed(rules: Rules) -> int:
    cards_needed = rules.players * rules.count("deal.cards") + UNDEALT
    pack_size = sum(one_pack(rules).values())
    return max(rules.count("deck.packs"), math.ceil(cards_needed / pack_size))


def whole_deck(rules: Rules) -> list[int]:
    pack = [face for face, copies in one_pack(rules).items() for _ in range(copies)]
    return pack * packs_needed(rules)


def _clashes(rules: Rules, face: int) -> list[str]:
    clashing = [key for key in EXCLUSIVE if card_value(rules, face, key)]
    if len(clashing) < 2:
        return []
    set_on_face = any(f"cards.{face_name(face)}.{key}" in rules.values for key in clashing)
    target = face_name(face) if set_on_face else rank_name(face)
    first, second = clashing[:2]
    return [
        f"cards.{target} has both {first} and {second}, but a card may have only one of {', '.join(EXCLUSIVE)}. "
        f"Switch one off, as in cards.{target}.{first} = {shown(CARD_KEYS[first].default)}."
    ]


def _joker_problems(rules: Rules, face: int) -> list[str]:
    name = face_name(face)
    found = []
    if card_value(rules, face, "copies") != 1:
        found.append(f"cards.{name}.copies is not for jokers. Set deck.{name}s instead.")
    for key in ALWAYS_ON_JOKERS:
        if not card_value(rules, face, key):
            found.append(f"A joker is always wild and always names a suit. Remove cards.{name}.{key} = false.")
    return found


def problems(rules: Rules) -> list[str]:
    found = [problem for face in ALL_FACES for problem in _clashes(rules, face)]
    found += _joker_problems(rules, JOKER) + _joker_problems(rules, BIG_JOKER)
    pack_size = sum(one_pack(rules).values())
    if not pack_size:
        found.append("The pack has no cards. Give some rank in deck.ranks at least one copy.")
    elif (size := pack_size * packs_needed(rules)) > MAX_DECK:
        found.append(
            f"The deck would hold {size:,} cards, and the limit is {MAX_DECK:,}. "
            "Lower deck.packs, deal.cards, the jokers or the copies."
        )
    return found
