"""Any card game in one short Python file. See docs/kit.md; only the names in `__all__` are public."""

from simcards.sim.kit.deck import ACE, JACK, KING, QUEEN, Face, usual_deck
from simcards.sim.kit.deck_sheet import read_deck
from simcards.sim.kit.language.cards import Card, Cards
from simcards.sim.kit.language.game import Game
from simcards.sim.kit.language.parts import Number, Option, Tally, Word, Zone

__all__ = [
    "ACE", "JACK", "KING", "QUEEN", "Card", "Cards", "Face", "Game", "Number", "Option", "Tally", "Word", "Zone",
    "read_deck", "usual_deck",
]  # fmt: skip
