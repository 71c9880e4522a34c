"""Checks on what a strategy's functions return, the same in Python and compiled."""

import math
import numbers

import numpy as np

_LARGEST_COUNT = 2**31


class BadResult(Exception):
    """A strategy's function returned something that is no answer to the question."""


def score(value: object) -> float:
    if not isinstance(value, (numbers.Real, np.bool_)) or math.isnan(value):
        raise BadResult(f"it returned {value!r}, but a score must be a number")
    return float(value)


def answer(value: object) -> bool:
    if not isinstance(value, (numbers.Integral, np.bool_)):
        raise BadResult(f"it returned {value!r}, but the answer must be True or False")
    return bool(value)


def count(value: object) -> int:
    if not isinstance(value, (numbers.Integral, np.bool_)) or int(value) < 0:
        raise BadResult(f"it returned {value!r}, but a count must be a whole number from 0 up")
    return min(int(value), _LARGEST_COUNT)
