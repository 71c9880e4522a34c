"""A game's state as people meet it: positions and moves as text, and what each seat can see."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from simcards.sim.cards import RANK_NAMES, SUITS, face_name, find_face, find_rank, find_suit
from simcards.sim.errors import SimcardsError
from simcards.sim.game import game_named
from simcards.sim.keys import Count
from simcards.sim.rules import Rules
from simcards.sim.state import Common, Stock

GameState = TypeVar("GameState", bound=Common)


class Surface(ABC, Generic[GameState]):
    keywords: tuple[str, ...]  # what `arrange` takes besides the hands

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.game = game_named(rules.game)

    @abstractmethod
    def arrange(self, state: GameState, hands: list[list[int]], given: dict[str, Any]) -> None:
        """Set up a position in a fresh state."""

    @abstractmethod
    def hands(self, state: GameState) -> list[list[int]]: ...

    @abstractmethod
    def moves(self, state: GameState) -> dict[str, int]:
        """The legal moves, by name."""

    @abstractmethod
    def all_moves(self) -> list[str]:
        """Every move that these rules could ever allow."""

    @abstractmethod
    def facts(self, state: GameState) -> dict[str, Any]:
        """What a `Table` shows besides hands, turn and outcome."""

    @abstractmethod
    def middle(self, state: GameState) -> tuple[list[int], str]:
        """The cards in the middle of the table, and a line about them."""

    @abstractmethod
    def tell(self, before: GameState, move: str, after: GameState) -> str:
        """What the seat to move did and what came of it, as in `plays 8♠`."""

    def observe(self, state: GameState, seat: int) -> list[int]:
        """What `seat` can see, as numbers from 0 up. Other seats are counted from its left."""
        raise SimcardsError(f"Nobody has a choice to make in {self.game.title}, so there is nothing to learn.")

    def unfold(self, state: GameState, move: int) -> list[int]:
        """The named moves that a strategy's move stands for."""
        return [move]

    def spell(self, move: str) -> str:
        """A typed move in the spelling of `moves`."""
        words = move.lower().split()
        face, rank, suit = find_face(move), find_rank(move), find_suit(move)
        if face:
            return face_name(face)
        return RANK_NAMES[rank] if rank else SUITS[suit] if suit is not None else " ".join(words)

    def labels(self, faces: Sequence[int]) -> str:
        return ", ".join(self.game.card_label(self.rules, face) for face in faces)

    def around(self, seat: int) -> list[int]:
        return [(seat + step) % self.rules.players for step in range(self.rules.players)]

    def seat_to_move(self, given: dict[str, Any]) -> int:
        seat: int = Count(0, "", 0, self.rules.players - 1).check("turn", given.get("turn", 0))
        return seat

    def unnamed(self, *groups: Sequence[int]) -> list[int]:
        """The rest of the deck, once the cards of a position are taken from it."""
        deck = Counter(self.game.deck(self.rules))
        named = Counter(face for group in groups for face in group)
        for face, count in named.items():
            if count > deck[face]:
                raise SimcardsError(
                    f"{face_name(face)} is named "
                    f"{'once' if count == 1 else 'twice' if count == 2 else f'{count} times'}, "
                    f"but the deck holds {deck[face] or 'none'} of it. Change the position, or the deck keys."
                )
        return sorted((deck - named).elements())


def stack(stock: Stock, in_order: Sequence[int], shuffled: Sequence[int]) -> None:
    for place, face in enumerate([*shuffled, *reversed(in_order)]):
        stock.faces[place] = face
    stock.left, stock.fixed = len(in_order) + len(shuffled), len(in_order)


def gained(before: Sequence[int], after: Sequence[int]) -> list[int]:
    return sorted((Counter(after) - Counter(before)).elements())
