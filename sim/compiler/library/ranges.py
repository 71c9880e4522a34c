"""`range`, and the places that a slice stands for."""

import operator
from collections.abc import Iterator
from typing import Any


class Range:
    stands_for = range

    def __init__(self, start: int, stop: int, step: int) -> None:
        self._start = start
        self._stop = stop
        self._step = step

    @property
    def start(self) -> int:
        return self._start

    @property
    def stop(self) -> int:
        return self._stop

    @property
    def step(self) -> int:
        return self._step

    def __iter__(self) -> Iterator[int]:
        number = self._start
        while number < self._stop if self._step > 0 else number > self._stop:
            yield number
            number += self._step

    def __len__(self) -> int:
        span = self._stop - self._start if self._step > 0 else self._start - self._stop
        return (span - 1) // abs(self._step) + 1 if span > 0 else 0

    def __reversed__(self) -> Iterator[int]:
        return self[::-1].__iter__()  # type: ignore[no-any-return]

    def __contains__(self, number: Any) -> bool:
        if not isinstance(number, int):
            return any(member == number for member in self)
        is_between = self._start <= number < self._stop if self._step > 0 else self._stop < number <= self._start
        return is_between and (number - self._start) % self._step == 0

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            places = places_of(index, len(self))
            first, end = self._start + places.start * self._step, self._start + places.stop * self._step
            return Range(first, end, places.step * self._step)
        place = operator.index(index) + (len(self) if index < 0 else 0)
        if not 0 <= place < len(self):
            raise IndexError
        return self._start + place * self._step

    def index(self, number: Any, /) -> int:
        return list(self).index(number)


def new_range(first: int, stop: int | None = None, step: int = 1, /) -> Range:
    if stop is None:
        return Range(0, operator.index(first), 1)
    if not step:
        raise ValueError
    return Range(operator.index(first), operator.index(stop), operator.index(step))


def _bound(given: int, length: int, lowest: int) -> int:
    place = operator.index(given)
    return max(place + length, lowest) if place < 0 else min(place, length + lowest)


def places_of(part: slice, length: int) -> Range:
    step = 1 if part.step is None else operator.index(part.step)
    if not step:
        raise ValueError
    lowest = 0 if step > 0 else -1
    first, end = (0, length) if step > 0 else (length - 1, -1)
    start = first if part.start is None else _bound(part.start, length, lowest)
    return Range(start, end if part.stop is None else _bound(part.stop, length, lowest), step)
