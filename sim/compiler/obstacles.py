"""What keeps code from being compiled, and the limits that compiled code has and Python lacks."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePath

from simcards.sim.support.errors import warn

MOST_BYTES = 1 << 30
DEEPEST_RECURSION = 500


class Unsupported(Exception):
    """Raised where the compiler has no rule. Without a cause, it follows from an obstacle that is known already."""

    def __init__(self, cause: str = "", mend: str = "") -> None:
        super().__init__(f"{cause}. {mend}." if cause else "")


@dataclass(frozen=True, order=True)
class SourceLine:
    file: str
    number: int

    def __str__(self) -> str:
        return f"{PurePath(self.file).name}, line {self.number}"


@dataclass(frozen=True, order=True)
class Obstacle:
    line: SourceLine
    text: str

    def __str__(self) -> str:
        return f"{self.line}: {self.text}"


def warn_of_python(subject: str, obstacles: Iterable[Obstacle]) -> None:
    lines = "".join(f"\n  {obstacle}" for obstacle in obstacles)
    warn(
        f"{subject} cannot be compiled:{lines}\nIt runs in Python instead, with the same results, but on one core and "
        "hundreds or thousands of times slower. docs/compiling.md says what can be compiled."
    )


OVERFLOW = "a whole number overflows the 64 bits that compiled code has for it. Keep it smaller, as with %"
INEXACT = "a whole number above 2 ** 53 meets a float, which cannot hold it. Keep it smaller, or use //"
NO_MEMORY = f"the lists that are made here take over {MOST_BYTES >> 30} GB. Make fewer in one turn, or one choice"
TOO_DEEP = f"a function calls itself over {DEEPEST_RECURSION} deep. Write it as a loop"
LASTING = "it changes a constant or a cached result, which outlives the hand. Change a copy, as in list(...)"
ENDLESS = "this loop goes round so often that it may never end"
UNUSUAL = "a float is no real number, or is beyond the range of floats. Test for that first"
REKEYED = "the keys of a dict are changed during a loop over it. Loop over a copy, as in list(...)"
LIMITS = (REKEYED, OVERFLOW, INEXACT, NO_MEMORY, TOO_DEEP, LASTING, ENDLESS, UNUSUAL)
