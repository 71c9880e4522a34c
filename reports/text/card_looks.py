"""How a card is drawn: its rank, its suit and their colour."""

from simcards.sim.cards.faces import DIAMONDS, HEARTS, SUIT_SIGNS
from simcards.sim.engine.game import Rules

_INKS = {
    "red": "#c0261b",
    "green": "#0b7a4b",
    "blue": "#0067a1",
    "yellow": "#946c00",
    "gold": "#946c00",
    "orange": "#b34d00",
    "pink": "#b4236d",
    "purple": "#6b21a8",
    "brown": "#7a4a21",
}
_BLACK, _PURPLE = "#111", "#6b21a8"


def card_look(rules: Rules, face: int) -> dict[str, str]:
    cards = rules.cards
    label = cards.label(face)
    if cards.is_joker(face):
        return {"name": label, "rank": label, "suit": "★", "colour": _PURPLE}
    suit = cards.suit_of(face)
    name = cards.suit_labels[suit]
    if cards.is_own or label.startswith(f"{name} "):
        return {
            "name": label,
            "rank": label.removeprefix(f"{name} "),
            "suit": name,
            "colour": _INKS.get(name.lower(), _BLACK),
        }
    colour = _INKS["red"] if suit in (DIAMONDS, HEARTS) else _BLACK
    return {"name": label, "rank": label.removesuffix(SUIT_SIGNS[suit]), "suit": SUIT_SIGNS[suit], "colour": colour}
