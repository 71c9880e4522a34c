"""How a card is drawn: its rank, its suit and their colour."""

from simcards.sim.cards.faces import DIAMONDS, HEARTS, SUIT_SIGNS
from simcards.sim.cards.names import CardNames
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


def _rank_suit_and_colour(cards: CardNames, face: int) -> tuple[str, str, str]:
    label = cards.label(face)
    if cards.is_joker(face):
        return (label, "", _BLACK) if cards.is_own else (label, "★", _PURPLE)
    suit = cards.suit_of(face)
    name = cards.suit_labels[suit]
    if cards.is_own or label.startswith(f"{name} "):
        return label.removeprefix(f"{name} "), name, _INKS.get(name.lower(), _BLACK)
    return (
        label.removesuffix(SUIT_SIGNS[suit]),
        SUIT_SIGNS[suit],
        _INKS["red"] if suit in (DIAMONDS, HEARTS) else _BLACK,
    )


def card_look(rules: Rules, face: int) -> dict[str, object]:
    rank, suit, colour = _rank_suit_and_colour(rules.cards, face)
    facts = rules.game.printed_on(rules, face)
    return {"name": rules.cards.label(face), "rank": rank, "suit": suit, "colour": colour, "facts": facts}
