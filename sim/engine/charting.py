"""What a chart needs of a game. The things that it looks at, and the options of a choice, are held as *codes*."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeAlias

from simcards.sim.native.structs import I16, Ints, Struct, row, struct

MOST_OPTIONS = 20  # of a choice that a chart covers
# A code is a number times KINDS, plus one of these. So it is never -1.
A_NUMBER, YES_OR_NO, A_WORD, THAT_SUIT = range(4)
KINDS = 4
Shown: TypeAlias = int | bool | str
OfAView: TypeAlias = Callable[[Any], object]


@struct
class Offer(Struct):
    """An open choice. All are codes."""

    verb: int
    count: int
    options: Ints = row(I16, MOST_OPTIONS)


def shown(code: int, words: Sequence[str]) -> Shown:
    number, kind = divmod(code, KINDS)
    if kind == A_WORD:
        return words[number]
    return bool(number) if kind == YES_OR_NO else number


class Charting(Protocol):
    usual: Sequence[str]  # the names that the game would have its chart look at
    words: Sequence[str]  # all that can be asked or answered. The suits come first
    suits: int

    @property
    def names(self) -> list[str]:
        """All that `find` knows."""

    def find(self, name: str) -> OfAView | None:
        """One of the game's numbers or methods, or a function of its file."""

    def meaning_of(self, name: str) -> str: ...

    @staticmethod
    def plain(value: object) -> object:
        """A card counts as its name."""

    @staticmethod
    def fill_offer(state: Any, offer: Offer) -> bool:
        """A kernel. False for a kind of choice that charts do not cover."""

    @staticmethod
    def move_for(code: int) -> int:
        """A kernel."""

    @staticmethod
    def number_in(state: Any, move: int) -> int:
        """A kernel: the number in the code of the option that a move stands for."""
