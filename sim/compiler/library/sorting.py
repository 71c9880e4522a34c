"""A stable sort."""

from collections.abc import Callable
from typing import Any

from simcards.sim.compiler.library.primitives import item_at, put_at

Precedes = Callable[[Any, Any], Any]
_RUN = 16  # items that are sorted by insertion


def _insert_each(items: list[Any], start: int, stop: int, precedes: Precedes) -> None:
    for place in range(start + 1, stop):
        item = item_at(items, place)
        while place > start and precedes(item, item_at(items, place - 1)):
            put_at(items, place, item_at(items, place - 1))
            place -= 1
        put_at(items, place, item)


def _merge(items: list[Any], runs: list[Any], start: int, width: int, precedes: Precedes) -> None:
    middle, stop = min(start + width, len(items)), min(start + 2 * width, len(items))
    left, right = start, middle
    for place in range(start, stop):
        takes_right = left == middle or (right < stop and bool(precedes(item_at(runs, right), item_at(runs, left))))
        put_at(items, place, item_at(runs, right if takes_right else left))
        left += not takes_right
        right += takes_right


def sort(items: list[Any], precedes: Precedes) -> None:
    for start in range(0, len(items), _RUN):
        _insert_each(items, start, min(start + _RUN, len(items)), precedes)
    width = _RUN
    while width < len(items):
        runs = items.copy()
        for start in range(0, len(items), 2 * width):
            _merge(items, runs, start, width, precedes)
        width *= 2
