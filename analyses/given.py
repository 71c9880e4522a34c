"""Values as a script gives them: one or many, Python's own or NumPy's."""

from collections.abc import Iterable
from itertools import islice

from simcards.sim.errors import SimcardsError


def _plain(value: object) -> object:
    """NumPy's numbers and arrays, and Series, as Python's numbers and lists."""
    return value.tolist() if hasattr(value, "tolist") else value


def values_in(name: str, given: object, most: int) -> list[object]:
    """One value, or those of any iterable. It reads only one past the limit, since an iterator may have no end."""
    given = _plain(given)
    if not isinstance(given, Iterable):
        return [given]
    values = list(islice(given, most + 1))
    if len(values) > most:
        raise SimcardsError(f"{name} has more than the limit of {most:,} values, or no end. Give fewer.")
    return list(map(_plain, values))
