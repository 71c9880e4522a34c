"""The functions that use an iterable up."""

import operator
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from simcards.sim.compiler.library.primitives import ABSENT, advance

Key = Callable[[Any], Any] | None


def total(iterable: Iterable[Any], /, start: Any = 0) -> Any:
    """Python 3.12 and later add floats in another way, so users' code gets this one there too."""
    if isinstance(start, str):
        raise TypeError("sum cannot add words")
    found = start
    for item in iterable:
        found = found + item
    return found


def is_any(iterable: Iterable[Any], /) -> bool:
    for item in iterable:  # noqa: SIM110 (this is that function)
        if item:
            return True
    return False


def are_all(iterable: Iterable[Any], /) -> bool:
    for item in iterable:  # noqa: SIM110
        if not item:
            return False
    return True


def _extreme(beats: Callable[[Any, Any], Any]) -> Callable[..., Any]:
    def function(*given: Any, key: Key = None, default: Any = ABSENT) -> Any:
        if default is not ABSENT and len(given) != 1:
            raise TypeError
        if len(given) == 2 and key is None:
            return given[1] if beats(given[1], given[0]) else given[0]
        best = None
        for item in given[0] if len(given) == 1 else given:
            worth = item if key is None else key(item)
            if best is None or beats(worth, best[0]):
                best = worth, item
        if best is not None:
            return best[1]
        if default is ABSENT:
            raise ValueError
        return default

    return function


largest, smallest = _extreme(operator.gt), _extreme(operator.lt)


def in_order(iterable: Iterable[Any], /, *, key: Key = None, reverse: bool = False) -> list[Any]:
    items = list(iterable)
    items.sort(key=key, reverse=reverse)
    return items


def next_of(iterator: Iterator[Any], default: Any = ABSENT, /) -> Any:
    found = advance(iterator)
    if found is not None:
        return found[0]
    if default is ABSENT:
        raise StopIteration
    return default


def reduced(function: Callable[[Any, Any], Any], iterable: Iterable[Any], initial: Any = ABSENT, /) -> Any:
    found = None if initial is ABSENT else (initial,)
    for item in iterable:
        found = (item,) if found is None else (function(found[0], item),)
    if found is None:
        raise TypeError
    return found[0]
