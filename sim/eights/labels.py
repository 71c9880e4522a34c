"""What a variant calls its cards and suits."""

from simcards.sim.cards import (
    SUIT_SIGNS,
    SUIT_WORDS,
    face_name,
    find_rank,
    is_joker,
    parse_face,
    rank_name,
    rank_word,
    suit_of,
)
from simcards.sim.eights.deck import card_value
from simcards.sim.game import Rules


def has_own_suits(rules: Rules) -> bool:
    return rules["deck.suit_labels"] != SUIT_WORDS


def rank_label(rules: Rules, rank: str) -> str:
    return str(rules.values.get(f"cards.{rank}.label") or rank_word(rank))


def card_label(rules: Rules, face: int) -> str:
    label = card_value(rules, face, "label")
    if is_joker(face) or rules.values.get(f"cards.{face_name(face)}.label"):
        return str(label or rank_word(rank_name(face)))
    rank = label or rank_name(face)
    if has_own_suits(rules):
        return f"{rules.names('deck.suit_labels')[suit_of(face)]} {rank}"
    return f"{rank}{SUIT_SIGNS[suit_of(face)]}"


def subject(rules: Rules, target: str) -> str:
    """`aces` for a rank, and `the 2♠` for a face."""
    if not find_rank(target):
        return f"the {card_label(rules, parse_face(target))}"
    label = rank_label(rules, target)
    return f"{label} cards" if label.endswith(("s", "x", "h")) else f"{label}s"
