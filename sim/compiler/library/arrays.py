"""The methods of NumPy's arrays."""

from collections.abc import Iterator
from typing import Any


class ArrayMethods:
    def __len__(self: Any) -> int:
        length: int = self.shape[0]
        return length

    def __iter__(self: Any) -> Iterator[Any]:
        for place in range(len(self)):
            yield self[place]
