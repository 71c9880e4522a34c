"""What an option that is a number can be set to, from its `among`."""

import math
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from simcards.sim.kit.description import Allowed
from simcards.sim.kit.limits import LARGEST_NUMBER, MOST_DECIMALS
from simcards.sim.rules.keys import Amount
from simcards.sim.support.errors import SimcardsError

Among: TypeAlias = Sequence[Any] | Callable[[int], Sequence[int]] | None
_USUAL_RANGE = 1000
_ANY_TABLE = 0


def _read(among: object, players: int) -> Allowed | None:
    """None unless it is a range or a list of whole numbers, with at least one."""
    if isinstance(among, range) and among.step == 1 and among:
        allowed = Allowed(players, among[0], among[-1], ())
    elif isinstance(among, (tuple, list)) and among and all(type(value) is int for value in among):
        allowed = Allowed(players, min(among), max(among), tuple(among))
    else:
        return None
    return allowed if max(-allowed.low, allowed.high) <= LARGEST_NUMBER else None


def _usual_range(tries: Sequence[int]) -> range:
    highest = max(_USUAL_RANGE, *map(abs, tries))
    return range(-highest if min(tries) < 0 else 0, highest + 1)


def allowed_everywhere(among: Sequence[int] | None, tries: Sequence[int]) -> Allowed:
    """`tries` begin with the default."""
    allowed = _read(_usual_range(tries) if among is None else among, _ANY_TABLE)
    if not allowed or any(value not in allowed for value in tries):
        raise SimcardsError(f"among cannot be {among!r}. It takes a range or a list with the default and all tries.")
    return allowed


def checked_fraction(value: object) -> float:
    return Amount(0.0, "", -LARGEST_NUMBER, LARGEST_NUMBER, MOST_DECIMALS).check("An option", value)


def allowed_fractions(among: Among, tries: Sequence[float]) -> tuple[float, float, tuple[float, ...]]:
    """The lowest, the highest, and all if they are listed. A range stands for all between its ends."""
    only = tuple(map(checked_fraction, among)) if isinstance(among, (tuple, list)) else ()
    ends = _usual_range([math.floor(min(tries)), math.ceil(max(tries))]) if among is None else among
    allowed = only or ((ends[0], ends[-1]) if isinstance(ends, range) and ends else ())
    if not allowed or not all(min(allowed) <= value <= max(allowed) and value in (only or tries) for value in tries):
        raise SimcardsError(f"among cannot be {among!r}. It takes a range or a list with the default and all tries.")
    return min(allowed), max(allowed), only


def _at_table(name: str, among: Callable[[int], Sequence[int]], players: int) -> Allowed:
    mend = "It must take the table size, and return a range or a list of whole numbers that is not empty."
    try:
        given = among(players)
    except Exception as error:
        raise SimcardsError(f"The among of {name} fails for {players} players ({error}). {mend}") from None
    allowed = _read(given, players)
    if not allowed:
        raise SimcardsError(f"The among of {name} is {given!r} for {players} players. {mend}")
    return allowed


def allowed_by_table(
    name: str, among: Callable[[int], Sequence[int]], tries: Sequence[int], sizes: Sequence[int], usual_size: int
) -> tuple[Allowed, ...]:
    tables = {players: _at_table(name, among, players) for players in sizes}
    if tries[0] not in tables[usual_size]:
        raise SimcardsError(f"The among of {name} lacks its default at the usual table of {usual_size}. Change either.")
    for value in tries:
        if not any(value in table for table in tables.values()):
            raise SimcardsError(f"The among of {name} has {value} at no table size. Take it out of tries.")
    return tuple(tables.values())
