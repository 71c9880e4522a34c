"""Powers, remainders and rounding, and the module `math`."""

import math
import operator
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from simcards.sim.compiler import obstacles
from simcards.sim.compiler.library.primitives import exceed, of_c, refuse

_POWERS_OF_TEN = tuple(float(10**exponent) for exponent in range(23))  # all that a float holds exactly
_WITHOUT_FRACTIONS = 2.0**53


def whole_power(base: int, exponent: int) -> int:
    result = 1
    while exponent:
        if exponent & 1:
            result *= base
        exponent >>= 1
        if exponent:
            base *= base
    return result


def power(base: int, exponent: int) -> float:
    return whole_power(base, exponent) if exponent >= 0 else real_power(float(base), float(exponent))


def is_finite(number: float) -> bool:
    return of_c("fabs", number) < math.inf


def is_infinite(number: float) -> bool:
    return of_c("fabs", number) == math.inf


def is_nan(number: float) -> bool:
    return not of_c("fabs", number) <= math.inf


def real_power(base: float, exponent: float) -> float:
    result = of_c("pow", base, exponent)
    if not is_finite(result) and is_finite(base) and is_finite(exponent):
        exceed(obstacles.UNUSUAL)
    return result


def remainder(number: float, divisor: float) -> float:
    if not divisor:
        raise ZeroDivisionError
    rest = of_c("fmod", number, divisor)
    if not rest:
        return of_c("copysign", 0.0, divisor)
    return rest + divisor if (rest < 0) != (divisor < 0) else rest


def floor_quotient(number: float, divisor: float) -> float:
    if not divisor:
        raise ZeroDivisionError
    rest = of_c("fmod", number, divisor)
    quotient = (number - rest) / divisor
    if rest and (rest < 0) != (divisor < 0):
        quotient -= 1.0
    if not quotient:
        return of_c("copysign", 0.0, number / divisor)
    below = of_c("floor", quotient)
    return below + 1.0 if quotient - below > 0.5 else below


def quotient_and_remainder(number: Any, divisor: Any, /) -> tuple[Any, Any]:
    return number // divisor, number % divisor


def power_of(base: Any, exp: Any) -> Any:
    return base**exp


def _rounded_whole(number: int, digits: int) -> int:
    if digits >= 0:
        return number
    step = whole_power(10, -digits)
    steps, rest = divmod(number, step)
    return (steps + (2 * rest > step or (2 * rest == step and steps % 2 == 1))) * step


def _rounded_real(number: float, digits: int) -> float:
    """Python rounds the exact value, so a tie that only the scaling has made is none."""
    if abs(digits) >= len(_POWERS_OF_TEN):
        exceed(obstacles.UNUSUAL)
    scale = _POWERS_OF_TEN[abs(digits)]
    scaled = number * scale if digits >= 0 else number / scale
    if not abs(scaled) < _WITHOUT_FRACTIONS:
        return number
    lost = of_c("fma", number, scale, -scaled) if digits >= 0 else of_c("fma", -scaled, scale, number)
    nearest = of_c("roundeven", scaled)
    if lost and abs(scaled - nearest) == 0.5:
        nearest = of_c("ceil", scaled) if lost > 0 else of_c("floor", scaled)
    return nearest / scale if digits >= 0 else nearest * scale


def rounded(number: Any, ndigits: int | None = None) -> Any:
    if isinstance(number, np.generic) and ndigits is not None:
        refuse("round with digits is not compiled for a number of NumPy's", "Put float(...) round it")
    if not isinstance(number, (float, np.floating)):
        return _rounded_whole(operator.index(number), operator.index(ndigits or 0))
    return (
        int(of_c("roundeven", float(number)))
        if ndigits is None
        else _rounded_real(float(number), operator.index(ndigits))
    )


def to_whole(name: str) -> Callable[[Any], int]:
    def function(number: Any, /) -> int:
        return int(number) if isinstance(number, int) else int(of_c(name, number))

    return function


def of_one_real(name: str) -> Callable[[float], float]:
    def function(number: float, /) -> float:
        result = of_c(name, number)
        if (is_nan(result) and not is_nan(number)) or (is_infinite(result) and is_finite(number)):
            raise ValueError
        return result

    return function


def of_two_reals(name: str) -> Callable[[float, float], float]:
    def function(one: float, other: float, /) -> float:
        result = of_c(name, one, other)
        if is_nan(result) and not is_nan(one) and not is_nan(other):
            raise ValueError
        if is_infinite(result) and is_finite(one) and is_finite(other):
            raise ValueError
        return result

    return function


_natural_log = of_one_real("log")


def log(number: float, base: float | None = None, /) -> float:
    return _natural_log(number) if base is None else _natural_log(number) / _natural_log(base)


def is_close(a: float, b: float, *, rel_tol: float = 1e-9, abs_tol: float = 0.0) -> bool:
    if rel_tol < 0 or abs_tol < 0:
        raise ValueError
    one, other = float(a), float(b)
    if one == other or is_infinite(one) or is_infinite(other):
        return one == other
    return abs(one - other) <= max(rel_tol * max(abs(one), abs(other)), abs_tol)


def gcd(*numbers: int) -> int:
    found = 0
    for number in numbers:
        other = abs(operator.index(number))
        while other:
            found, other = other, found % other
    return found


def lcm(*numbers: int) -> int:
    found = 1
    for number in numbers:
        common = gcd(found, number)
        found = found // common * abs(operator.index(number)) if common else 0
    return found


def _count(number: int) -> int:
    if operator.index(number) < 0:
        raise ValueError
    return operator.index(number)


def perm(n: int, k: int | None = None, /) -> int:
    things = _count(n)
    taken = things if k is None else _count(k)
    return math.prod(range(things - taken + 1, things + 1)) if taken <= things else 0


def factorial(n: int, /) -> int:
    return perm(n)


def comb(n: int, k: int, /) -> int:
    things, taken = _count(n), _count(k)
    ways = int(taken <= things)
    for step in range(1, min(taken, things - taken) + 1):
        common = gcd(ways, step)  # dividing first, it overflows only where the result does
        ways = ways // common * ((things - step + 1) // (step // common))
    return ways


def isqrt(n: int, /) -> int:
    number = _count(n)
    root = int(of_c("sqrt", number))
    return root - 1 if root and root > number // root else root


def prod(iterable: Iterable[Any], /, *, start: Any = 1) -> Any:
    product = start
    for factor in iterable:
        product = product * factor
    return product
