"""What a variant calls its cards and suits."""

from simcards.sim.cards import JOKER, RANK_NAMES, SUIT_SIGNS, SUIT_WORDS, face_name, find_face, find_rank, rank_word
from simcards.sim.eights.keys import card_value
from simcards.sim.rules import Rules


def rank_label(rules: Rules, rank: str) -> str:
    return str(rules.values.get(f"cards.{rank}.label") or rank_word(rank))


def card_label(rules: Rules, face: int) -> str:
    label, rank = card_value(rules, face, "label"), RANK_NAMES[face >> 2]
    if face >= JOKER or rules.values.get(f"cards.{face_name(face)}.label"):
        return str(label or rank_word(rank))
    if rules["deck.suit_labels"] != SUIT_WORDS:
        return f"{rules['deck.suit_labels'][face & 3]} {label or rank}"
    return f"{label or rank}{SUIT_SIGNS[face & 3]}"


def subject(rules: Rules, target: str) -> tuple[str, bool]:
    """`aces` or `the 2♠`, and whether that is a plural."""
    if find_rank(target):
        label = rank_label(rules, target)
        return (f"{label} cards" if label.endswith(("s", "x", "h")) else f"{label}s"), True
    return f"the {card_label(rules, find_face(target) or 0)}", False
