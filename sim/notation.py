"""What the notations of all games share. `protocols.Notation` says what a notation does."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Generic, TypeVar

from simcards.sim.errors import SimcardsError
from simcards.sim.game import Rules
from simcards.sim.keys import whole
from simcards.sim.state import State

GameState = TypeVar("GameState", bound=State)
_TIMES = {1: "once", 2: "twice"}


class BaseNotation(Generic[GameState]):
    keywords: tuple[str, ...]

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.game = rules.game
        self.cards = rules.cards

    def arrange_own(self, state: GameState, hand: list[int], sizes: Sequence[int], given: Mapping[str, object]) -> None:
        raise SimcardsError(f"A position of {self.game.title} cannot be given by one hand alone.")

    def observe(self, state: GameState, seat: int) -> list[int]:
        raise SimcardsError(f"Nobody has a choice to make in {self.game.title}, so there is nothing to learn.")

    def unfold(self, state: GameState, move: int) -> list[int]:
        return [move]

    def spell(self, move: str) -> str:
        if face := self.cards.find_face(move):
            return self.cards.code(face)
        if rank := self.cards.find_rank(move):
            return self.cards.ranks[rank]
        if (suit := self.cards.find_suit(move)) is not None:
            return self.cards.suits[suit]
        return " ".join(move.lower().split())

    def labels(self, faces: Sequence[int]) -> str:
        return ", ".join(self.cards.label(face) for face in faces)

    def around(self, seat: int) -> list[int]:
        """All seats, from this one to the left."""
        return [(seat + step) % self.rules.players for step in range(self.rules.players)]

    def seat_moves(self) -> list[str]:
        return [f"seat {seat}" for seat in range(self.rules.players)]

    def seat_to_move(self, given: Mapping[str, object], default: int = 0) -> int:
        return whole("turn", given.get("turn", default), 0, self.rules.players - 1)

    def unnamed(self, *groups: Sequence[int]) -> list[int]:
        """The rest of the deck, once the cards of a position are taken from it."""
        deck = Counter(self.game.deck(self.rules))
        named = Counter(face for group in groups for face in group)
        for face, count in named.items():
            if count > deck[face]:
                raise SimcardsError(
                    f"{self.cards.spoken(self.cards.code(face))} is named {_TIMES.get(count, f'{count} times')}, "
                    f"but the deck holds {deck[face] or 'none'} of it. Change the position, or the deck keys."
                )
        return sorted((deck - named).elements())


def require_cards(hands: Sequence[Sequence[int]]) -> None:
    if not all(hands):
        raise SimcardsError("A seat has no cards, so the hand would be over. Give every seat at least one.")
