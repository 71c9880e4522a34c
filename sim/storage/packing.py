"""Rows that wait in memory, in a third of the space. Getting fresh memory can take a tenth as long as playing does."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simcards.sim.running.batch import Block, Rows

Column = NDArray[np.signedinteger[Any]]
_NARROW_TYPES = (np.iinfo(np.int8), np.iinfo(np.int16))


def _narrowed(column: Block) -> Column:
    low, high = column.min(), column.max()
    for kind in _NARROW_TYPES:
        if kind.min <= low and high <= kind.max:
            return column.astype(kind.dtype)
    return column.copy()


@dataclass(frozen=True)
class Packed:
    """Consecutive rows, with each column in the smallest type that holds its values."""

    numbers: range
    hands: list[Column]
    seats: list[Column]

    @classmethod
    def of(cls, rows: Rows) -> "Packed":
        numbers = range(rows.numbers[0], rows.numbers[-1] + 1)
        return cls(numbers, list(map(_narrowed, rows.hands)), list(map(_narrowed, rows.seats)))

    def rows(self) -> Rows:
        numbers = np.arange(self.numbers.start, self.numbers.stop, dtype=np.int64)
        return Rows(numbers, np.array(self.hands, np.int32), np.array(self.seats, np.int32))
