"""The parameters of a strategy or an effect, on their way from a row of floats to the user's function."""

from collections.abc import Callable, Mapping

from simcards.sim.compiler.library.primitives import call_by_place as call_by_place
from simcards.sim.native.structs import Row


def reader_of(kinds: Mapping[int, type]) -> Callable[[Row[float]], tuple[object, ...]]:
    """It reads these places, each as its kind. One function for each lets the compiler know each item's type."""
    if not kinds:
        return lambda slots: ()
    (place, kind), *others = kinds.items()
    read_others = reader_of(dict(others))
    return lambda slots: (kind(slots[place]), *read_others(slots))
