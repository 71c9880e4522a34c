"""A position as it lies on the table, with who sees what."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from simcards.sim.engine.state import NOBODY
from simcards.sim.support.words import counted

MOST_LISTED = 20  # cards of one spot, in a line


class Spot(NamedTuple):
    """Where cards lie together."""

    zone: str  # nothing, for a player's hand
    owner: int
    faces: tuple[int, ...]  # from the bottom. Those of a stock may be NO_FACE
    seers: tuple[int, ...]  # of each card, as a set of seats
    shape: Literal["spread", "pile", "stock"] = "spread"  # a pile has an order, and a stock is no player's and unseen
    label: str = ""  # where its zone has several spots
    columns: int = 0  # in which those lie, if not in one row
    place: int = NOBODY  # by which events name it
    players: tuple[int, ...] = ()  # who laid each card, in a pile that may be a trick

    @classmethod
    def seen_alike(cls, zone: str, owner: int, faces: Sequence[int], seers: int) -> "Spot":
        return cls(zone, owner, tuple(faces), (seers,) * len(faces))

    @property
    def name(self) -> str:
        return f"{self.zone} {self.label}".strip()

    def in_words(self, labels: Callable[[Sequence[int]], str]) -> str:
        cards = labels(self.faces)
        if self.shape == "stock" or (self.zone and len(self.faces) > MOST_LISTED):
            has_a_top = self.shape == "pile" and self.seers[-1]
            cards = counted(len(self.faces), "card") + (f", with {labels(self.faces[-1:])} on top" if has_a_top else "")
        elif self.shape == "pile" and not self.zone:
            cards = f"from the top, {labels(self.faces[::-1])}"
        return f"{self.name}: {cards}" if self.name else cards


class Note(NamedTuple):
    """A number or a word beside the cards: `bid: 3`."""

    owner: int
    text: str
    seers: int


class Picture(NamedTuple):
    spots: tuple[Spot, ...]
    notes: tuple[Note, ...]

    def in_words(self, owner: int, labels: Callable[[Sequence[int]], str]) -> str:
        """All that one seat has, or with NOBODY the table."""
        spots = [spot.in_words(labels) for spot in self.spots if spot.owner == owner and spot.faces]
        return "; ".join([*spots, *(note.text for note in self.notes if note.owner == owner)])


class Look(NamedTuple):
    """The table in the middle of a move."""

    events: int  # that came before it
    picture: Picture
