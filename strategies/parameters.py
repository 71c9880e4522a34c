"""A strategy's parameters: the arguments with defaults that its functions take."""

import math
from dataclasses import dataclass
from typing import Any, TypeAlias

from simcards.sim.rules.keys import is_whole, unwrapped
from simcards.sim.support.errors import SimcardsError

Range: TypeAlias = tuple[Any, ...]  # (low, high) or (low, high, meaning), as a user gave it
_LARGEST_EXACT = 2**53  # a seat keeps its parameters as floats


@dataclass(frozen=True)
class Parameter:
    name: str
    default: float  # its type is the parameter's: bool, int or float
    low: float = -math.inf
    high: float = math.inf
    meaning: str = ""

    @classmethod
    def read(cls, name: str, default: object, limits: Range, owner: str) -> "Parameter":
        default = unwrapped(default)
        if not isinstance(default, (int, float)):
            raise SimcardsError(f"{owner}: the parameter {name} needs a number, True or False as its default.")
        if not _is_range(limits):
            raise SimcardsError(f"{owner}: the range of {name} must be (low, high), or (low, high, 'meaning').")
        if not isinstance(default, bool) and any(isinstance(limit, float) for limit in limits):
            default = float(default)
        parameter = cls(name, default, *limits)
        parameter.check(default, owner)
        return parameter

    @property
    def span(self) -> str:
        if isinstance(self.default, bool):
            return "true or false"
        kind = "a whole number" if isinstance(self.default, int) else "a number"
        return kind if math.isinf(self.low) else f"{kind} from {self.low:,g} to {self.high:,.10g}"

    @property
    def is_from_0_to_1(self) -> bool:
        """In a built-in strategy, such a parameter is a chance."""
        return (self.low, self.high) == (0, 1) and not isinstance(self.default, bool)

    def nearest(self, value: float) -> float:
        """The setting that it can have."""
        if isinstance(self.default, bool):
            return value > 0.5
        digits = 0 if isinstance(self.default, int) else 3
        within_range = min(self.high, max(self.low, round(value, digits)))
        return type(self.default)(within_range)

    def _is_its_kind(self, value: float) -> bool:
        if isinstance(self.default, bool):
            return isinstance(value, bool)
        return is_whole(value) or (isinstance(self.default, float) and isinstance(value, float))

    def check(self, value: object, owner: str) -> float:
        value = unwrapped(value)
        if isinstance(value, (int, float)) and self._is_its_kind(value):  # noqa: SIM102
            if abs(value) <= _LARGEST_EXACT and self.low <= value <= self.high:
                return type(self.default)(value)
        raise SimcardsError(f"{owner}: {self.name} cannot be {value!r}. It takes {self.span}.")


def _is_range(limits: object) -> bool:
    if not isinstance(limits, (tuple, list)):
        return False
    return not limits or (len(limits) in (2, 3) and limits[0] < limits[1])
