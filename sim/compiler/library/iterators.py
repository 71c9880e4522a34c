"""The functions that make an iterator, and `itertools`. As in Python, each begins its sources at once."""

import operator
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from simcards.sim.compiler.library.primitives import advance, begin, frozen, has_fixed_length, item_at, refuse

Test = Callable[[Any], Any]
_NO_END = 2**62


def backwards(sequence: Any, /) -> Any:
    if isinstance(sequence, type):
        return reversed(list(sequence))  # type: ignore[call-overload]
    if hasattr(sequence, "__reversed__") or isinstance(sequence, (tuple, str)):
        return sequence.__reversed__()
    return (sequence[place] for place in reversed(range(len(sequence))))


def _numbered(items: Iterator[Any], number: int) -> Iterator[tuple[int, Any]]:
    for item in items:
        yield number, item
        number += 1


def numbered(iterable: Iterable[Any], start: int = 0) -> Iterator[tuple[int, Any]]:
    return _numbered(begin(iterable), operator.index(start))


def _iterators(iterables: Any) -> Any:
    return (iter(iterables[0]), *_iterators(iterables[1:])) if iterables else ()


def _next_of_each(iterators: Any) -> Any:
    """None as soon as one has ended."""
    if not iterators:
        return ()
    first = advance(iterators[0])
    if first is None:
        return None
    others = _next_of_each(iterators[1:])
    return None if others is None else first + others


def _has_more(iterators: Any) -> bool:
    return bool(iterators) and (advance(iterators[0]) is not None or _has_more(iterators[1:]))


def _side_by_side(first: Iterator[Any], others: Any, strict: bool) -> Iterator[tuple[Any, ...]]:
    for item in first:
        beside = _next_of_each(others)
        if beside is None:
            if strict:
                raise ValueError
            return
        yield item, *beside
    if strict and _has_more(others):
        raise ValueError


def _columns(rows: Any, strict: bool) -> Iterator[tuple[Any, ...]]:
    """For `zip(*rows)`."""
    place = 0
    while rows and all(place < len(row) for row in rows):
        yield frozen([_nth(row, place) for row in rows])
        place += 1
    if strict and any(place < len(row) for row in rows):
        raise ValueError


def _nth(row: Any, place: int) -> Any:
    if not isinstance(row, (list, tuple, str)):
        refuse("zip(*rows) is compiled only for rows that are lists or tuples", "Make a list of each")
    return row[place]


def zipped(*iterables: Any, strict: bool = False) -> Iterator[tuple[Any, ...]]:
    if not has_fixed_length(iterables) or not iterables:
        return _columns(iterables, strict)
    return _side_by_side(begin(iterables[0]), _iterators(iterables[1:]), strict)


def mapped(function: Callable[..., Any], /, *iterables: Any) -> Iterator[Any]:
    if len(iterables) == 1:
        return (function(item) for item in iterables[0])
    return (function(*items) for items in zip(*iterables, strict=False))


def filtered(test: Test | None, iterable: Iterable[Any], /) -> Iterator[Any]:
    return (item for item in iterable if (item if test is None else test(item)))


def flattened(iterables: Iterable[Iterable[Any]], /) -> Iterator[Any]:
    return (item for iterable in iterables for item in iterable)


def chained(*iterables: Iterable[Any]) -> Iterator[Any]:
    return flattened(iterables)


def _pairs(items: Iterator[Any]) -> Iterator[tuple[Any, Any]]:
    last = None
    for item in items:
        if last is not None:
            yield last[0], item
        last = (item,)


def pairwise(iterable: Iterable[Any], /) -> Iterator[tuple[Any, Any]]:
    return _pairs(begin(iterable))


def _accumulated(items: Iterator[Any], combine: Callable[[Any, Any], Any], initial: Any) -> Iterator[Any]:
    so_far = None if initial is None else (initial,)
    if initial is not None:
        yield initial
    for item in items:
        so_far = (item,) if so_far is None else (combine(so_far[0], item),)
        yield so_far[0]


def accumulate(iterable: Iterable[Any], func: Any = None, *, initial: Any = None) -> Iterator[Any]:
    return _accumulated(begin(iterable), operator.add if func is None else func, initial)


def _taken_while(test: Test, items: Iterator[Any]) -> Iterator[Any]:
    for item in items:
        if not test(item):
            return
        yield item


def takewhile(test: Test, iterable: Iterable[Any], /) -> Iterator[Any]:
    return _taken_while(test, begin(iterable))


def _every(items: Iterator[Any], places: range) -> Iterator[Any]:
    """It takes no item beyond the last place."""
    if places.stop or places.start:
        for place, item in enumerate(items):
            if place in places:
                yield item
            if place + 1 >= max(places.start, places.stop):
                return


def islice(iterable: Iterable[Any], /, *bounds: Any) -> Iterator[Any]:
    start, stop, step = (None, bounds[0], None) if len(bounds) == 1 else (*bounds, None)[:3]
    first, end = _size(0 if start is None else start), _size(_NO_END if stop is None else stop)
    return _every(begin(iterable), range(first, end, 1 if step is None else _size(step)))


def _groups(items: Iterator[Any], key: Test | None) -> Iterator[tuple[Any, Iterator[Any]]]:
    waiting: Any = None  # an item that was taken and not yet given, after its key
    current: Any = None

    def has_another() -> bool:
        nonlocal waiting
        if waiting is None and (found := advance(items)) is not None:
            waiting = (found[0] if key is None else key(found[0])), found[0]
        return waiting is not None

    def members(wanted: Any) -> Iterator[Any]:
        nonlocal waiting
        while has_another() and waiting is not None and wanted == waiting[0]:
            item, waiting = waiting[1], None
            yield item

    while has_another() and waiting is not None:
        if current is not None and current[0] == waiting[0]:
            waiting = None
        else:
            current = (waiting[0],)
            yield current[0], iter(members(current[0]))


def groupby(iterable: Iterable[Any], key: Test | None = None) -> Iterator[tuple[Any, Iterator[Any]]]:
    return _groups(iter(iterable), key)


def item_getter(index: Any, /) -> Test:
    return lambda row: row[index]


def attribute_getter(name: str, /) -> Test:
    return lambda owner: getattr(owner, name)


def count(start: Any = 0, step: Any = 1) -> Iterator[Any]:
    while True:
        yield start
        start = start + step


def _chosen(pool: list[Any], places: list[int]) -> tuple[Any, ...]:
    return frozen([item_at(pool, place) for place in places])


def _combinations(pool: list[Any], size: int, gap: int) -> Iterator[tuple[Any, ...]]:
    """Each place is at least `gap` above the last."""
    places = [gap * position for position in range(size)]
    while not places or places[-1] < len(pool):
        yield _chosen(pool, places)
        position = size - 1
        while position >= 0 and places[position] == len(pool) - 1 - gap * (size - 1 - position):
            position -= 1
        if position < 0:
            return
        places[position] += 1
        for later in range(position + 1, size):
            places[later] = places[later - 1] + gap


def _size(given: int) -> int:
    if operator.index(given) < 0:
        raise ValueError
    return operator.index(given)


def combinations(iterable: Iterable[Any], r: int) -> Iterator[tuple[Any, ...]]:
    return _combinations(list(iterable), _size(r), 1)


def combinations_with_replacement(iterable: Iterable[Any], r: int) -> Iterator[tuple[Any, ...]]:
    return _combinations(list(iterable), _size(r), 0)


def _step_on(digits: list[int], bases: list[int]) -> bool:
    """As a counter does. False once it is back at 0."""
    for position in range(len(digits) - 1, -1, -1):
        digits[position] += 1
        if digits[position] < bases[position]:
            return True
        digits[position] = 0
    return False


def _permutations(pool: list[Any], size: int) -> Iterator[tuple[Any, ...]]:
    """A digit says which of the items that are left comes next."""
    digits, bases = [0] * size, list(range(len(pool), len(pool) - size, -1))
    left = pool.copy()
    has_more = size <= len(pool)
    while has_more:
        left.clear()
        left.extend(pool)
        yield frozen([left.pop(digit) for digit in digits])
        has_more = _step_on(digits, bases)


def permutations(iterable: Iterable[Any], r: int | None = None) -> Iterator[tuple[Any, ...]]:
    pool = list(iterable)
    return _permutations(pool, len(pool) if r is None else _size(r))


def _lists(iterables: Any) -> Any:
    return (list(iterables[0]), *_lists(iterables[1:])) if iterables else ()


def _lengths(pools: Any) -> list[int]:
    if not has_fixed_length(pools):
        return [len(pool) for pool in pools]
    return [len(pools[0]), *_lengths(pools[1:])] if pools else []


def _one_of_each(pools: Any, digits: list[int], position: int) -> tuple[Any, ...]:
    if not has_fixed_length(pools):
        return frozen([pool[digits[place]] for place, pool in enumerate(pools)])
    return (pools[0][digits[position]], *_one_of_each(pools[1:], digits, position + 1)) if pools else ()


def _product(pools: Any) -> Iterator[tuple[Any, ...]]:
    digits, bases = [0] * len(pools), _lengths(pools)
    has_more = all(bases)
    while has_more:
        yield _one_of_each(pools, digits, 0)
        has_more = _step_on(digits, bases)


def product(*iterables: Any, repeat: int | None = None) -> Iterator[tuple[Any, ...]]:
    if has_fixed_length(iterables) and repeat is None:
        return _product(_lists(iterables))
    return _product([list(iterable) for iterable in iterables] * (1 if repeat is None else _size(repeat)))
