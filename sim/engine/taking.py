"""Cards that are taken by choice, as by buying, drafting or capturing, and the habit of taking one or not."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from simcards.sim.engine.state import MAX_SEATS
from simcards.sim.native.structs import I8, I16, I64, Ints, Struct, at_address, row, struct

WATCHED, NEVER, ALWAYS = range(3)
MOST_VERBS, MOST_FACES, MOST_COUNTS = 128, 1024, 1 << 17
TOOK, DECLINED = range(2)


@struct
class Habit(Struct):
    """That of some seats, for one sort of card."""

    way: int
    seats: int  # a set
    sort: int
    is_taking: Ints = row(I8, MOST_VERBS)  # by verb
    sort_of: Ints = row(I16, MOST_FACES)
    first_hand: int
    inner_wrapped: Ints = row(I64, MAX_SEATS)  # what each player has in its seat
    inner_notes: Ints = row(I64, MAX_SEATS)
    sorts: int
    sides: int
    counts: Ints = row(I16, MOST_COUNTS)  # while WATCHED: by hand, side, sort, and TOOK or DECLINED


habit_at = at_address(Habit)


@dataclass(frozen=True)
class Taking:
    keep_the_habit: Callable[[Any], int]  # a kernel, to sit in a seat whose `wrapper_notes` are a `Habit`
    numbers: Callable[[Any], dict[str, dict[str, int]]]  # from rules: those on the cards, by attribute and code
    as_csv: Callable[[Any], str]  # from rules: the deck as a sheet
