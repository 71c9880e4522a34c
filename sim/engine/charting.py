"""What a chart needs of a game. The things that it looks at, and the options of a choice, are held as *codes*."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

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


@dataclass(frozen=True)
class Charting:
    usual: Sequence[str]  # the names that the game would have its chart look at
    words: Sequence[str]  # all that can be asked or answered. The suits come first
    suits: int
    sights: Callable[[], Mapping[str, tuple[OfAView, str]]]  # what may be looked at, with its meaning, by its name
    plain: Callable[[object], object]  # a card counts as its name
    # Kernels.
    fill_offer: Callable[[Any, Offer], bool]  # False for a kind of choice that charts do not cover
    move_for: Callable[[int], int]  # from a code
    option_of: Callable[[Any, int], int]  # from a move. It is equal for moves that mean the same
