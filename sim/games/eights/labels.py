"""Cards as the subject of a sentence."""

from simcards.sim.cards.names import CardNames


def plural(cards: CardNames, rank: str) -> str:
    label = cards.rank_label(rank)
    return f"{label} cards" if label.endswith(("s", "x", "h")) else f"{label}s"


def subject(cards: CardNames, code: str) -> str:
    """`aces` for a rank, and `the 2♠` for a face."""
    return plural(cards, code) if cards.is_rank(code) else f"the {cards.label(cards.faces_of(code)[0])}"
