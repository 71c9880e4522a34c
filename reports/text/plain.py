"""Numbers as a player would say them. None has more digits than its interval supports."""

import math
from typing import Any, NamedTuple

from simcards.reports.text.number_format import Interval
from simcards.sim.support.words import several

_MOST_DECIMALS = 3
_NEARLY_1 = 0.95
_LARGEST_WHOLE = 10**9
_MOST_SECONDS = 95


class Span(NamedTuple):
    """An interval that is in no table."""

    estimate: float
    low: float
    high: float


def exactly(value: float) -> Span:
    return Span(value, value, value)


def scaled(row: Interval, factor: float) -> Span:
    return Span(row.estimate * factor, row.low * factor, row.high * factor)


def _decimals(row: Interval) -> int:
    """Whole numbers from 2 on, and tens or hundreds where the interval is that wide. One digit always stays."""
    size = abs(row.estimate)
    if not size:
        return 0
    first_digit = -math.floor(math.log10(size))
    wanted = 0 if size >= 2 else 1
    half = (row.high - row.low) / 2
    if half > 0 and math.isfinite(half):
        wanted = min(wanted, math.ceil(math.log10(1.5 / half)))
    return max(wanted, first_digit)


def _written(value: float, decimals: int) -> str:
    text = f"{round(abs(value), decimals):,.{max(decimals, 0)}f}"
    return text.rstrip("0").removesuffix(".") if "." in text else text


def _with_noun(number: str, noun: str) -> str:
    return f"{number} {noun if number == '1' else several(noun)}" if noun else number


def _told_apart(size: float, others: list[float], decimals: int) -> int:
    """As many more decimals as it takes for `size` not to read as one of the others."""
    for other in others:
        while size != other and decimals < _MOST_DECIMALS and round(size, decimals) == round(other, decimals):
            decimals += 1
    return decimals


def amount(row: Interval, noun: str = "", beside: float | None = None) -> str:
    """`49 turns`, whatever the sign. It gets the digits that tell it from `beside`."""
    decimals = _told_apart(abs(row.estimate), [] if beside is None else [beside], _decimals(row))
    return _with_noun(_written(row.estimate, decimals), noun)


def points(row: Interval, plural: str, beside: float | None = None) -> str:
    """`0.17 chips`, whatever the sign. Scores are small, so it has two digits where the interval supports them."""
    decimals, half = _decimals(row), (row.high - row.low) / 2
    if row.estimate:
        for_two_digits = 1 - math.floor(math.log10(abs(row.estimate)))
        supported = math.ceil(math.log10(1.5 / half)) if 0 < half < math.inf else for_two_digits
        decimals = max(decimals, min(for_two_digits, supported))
    number = _written(row.estimate, _told_apart(abs(row.estimate), [] if beside is None else [abs(beside)], decimals))
    return f"{number} {plural.removesuffix('s') if number == '1' else plural}"


def points_in(hands: int, row: Interval, plural: str, beside: float | None = None) -> str:
    """`0.56 bets in 100 hands`, whatever the sign. Such edges are compared to the hundredth, if the interval allows."""
    row = scaled(row, hands)
    decimals, half = _decimals(row), (row.high - row.low) / 2
    if 0 < half < math.inf:
        decimals = max(decimals, min(2 if abs(row.estimate) < 10 else 0, math.ceil(math.log10(1 / half))))
    others = [] if beside is None else [abs(beside) * hands]
    decimals = _told_apart(abs(row.estimate), others, decimals)
    number = f"{round(abs(row.estimate), decimals):,.{max(decimals, 0)}f}"  # a last 0 says how well it is known
    return f"{number} {plural.removesuffix('s') if number == '1' else plural} in {hands} hands"


def share(row: Interval, noun: str = "hand", beside: float | None = None) -> str:
    """`41 hands in 100`, whatever the sign. It is always of 100, so that two can be compared at a glance."""
    in_100 = scaled(row, 100)
    size = abs(in_100.estimate)
    decimals = min(0, _decimals(in_100)) if size >= _NEARLY_1 else _decimals(in_100)
    others = [100.0] if beside is None else [100.0, 100 * beside]
    return f"{_with_noun(_written(size, _told_apart(size, others, decimals)), noun)} in 100"


def rare_share(row: Interval) -> str:
    """The same, but `3 hands in 1,000` where that saves the decimals."""
    whole = 100
    while 0 < row.estimate * whole < _NEARLY_1 and whole < _LARGEST_WHOLE:
        whole *= 10
    return share(scaled(row, whole / 100)).removesuffix("100") + f"{whole:,}"


def one_in(row: Interval) -> str:
    """`one in 13`, for a share above 0."""
    return f"one in {amount(Span(1 / row.estimate, 1 / row.high, 1 / row.low))}"


def fair(sides: int) -> str:
    """Of 100 hands."""
    return _written(100 / sides, 0 if sides < 15 else 1)


def duration(minutes: Interval) -> str:
    """`6 minutes`, or `20 seconds`."""
    seconds = scaled(minutes, 60)
    size = abs(seconds.estimate)
    if size >= _MOST_SECONDS or round(size, -1) == 60:
        return _with_noun(_written(minutes.estimate, min(0, _decimals(minutes))), "minute")
    return _with_noun(_written(size, -1 if size >= 15 else _decimals(seconds)), "second")


def could_hide(row: Interval) -> Span:
    """The largest size that its interval allows, rounded up to one digit."""
    size = max(abs(row.low), abs(row.high))
    if not size:
        return exactly(0.0)
    step = 10 ** math.floor(math.log10(size))
    return exactly(math.ceil(size / step) * step)


def rounded_up(size: float) -> str:
    """To one digit; or to two where the first is a 1, since that could double it."""
    step = 10 ** math.floor(math.log10(size / 2))
    return f"{math.ceil(size / step) * step:,.10g}"


def is_doubtful(row: Any) -> bool:
    """Whether its interval leaves out 0, though it is no finding."""
    return not getattr(row, "finding", True) and bool(row.low > 0 or row.high < 0)
