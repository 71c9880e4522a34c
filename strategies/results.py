"""Checks on what a strategy's functions return, the same in Python and compiled."""

import math
import numbers
from collections.abc import Callable
from typing import Any

import numpy as np
from numba import types
from numba.extending import overload

from simcards.sim.native.linking import INLINED


class BadResult(Exception):
    """A strategy's function returned something that is no answer to the question."""


def score(value: Any) -> float:
    if not isinstance(value, (numbers.Real, np.bool_)) or math.isnan(value):
        raise BadResult(f"it returned {value!r}, but a score must be a number")
    return float(value)


def answer(value: Any) -> bool:
    if not isinstance(value, (numbers.Integral, np.bool_)):
        raise BadResult(f"it returned {value!r}, but the answer must be True or False")
    return bool(value)


def count(value: Any) -> int:
    if not isinstance(value, (numbers.Integral, np.bool_)) or int(value) < 0:
        raise BadResult(f"it returned {value!r}, but a count must be a whole number from 0 up")
    return min(int(value), 2**31)


def _score(value: Any) -> float:
    if value != value:
        raise BadResult
    return value * 1.0  # type: ignore[no-any-return]


def _count(value: Any) -> int:
    if value < 0:
        raise BadResult
    return int(np.int64(min(value + 0, 2**31)))


def _compile(check: Callable[[Any], Any], accepted: tuple[type, ...], twin: Callable[[Any], Any], sample: Any) -> None:
    def refuse(value: Any) -> Any:
        if sample is not None:  # always; the return below only gives the function its type
            raise BadResult
        return sample

    def unless_none(value: Any) -> Any:
        if value is None:
            raise BadResult
        return check(value + 0)

    @overload(check, strict=False, jit_options=INLINED)  # type: ignore[untyped-decorator]
    def by_type(value: Any) -> Any:
        if isinstance(value, types.Optional) and isinstance(value.type, accepted):
            return unless_none
        return twin if isinstance(value, accepted) else refuse


_compile(score, (types.Float, types.Integer, types.Boolean), _score, 0.0)
_compile(answer, (types.Integer, types.Boolean), lambda value: value != 0, False)
_compile(count, (types.Integer, types.Boolean), _count, 0)
