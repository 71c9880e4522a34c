"""The methods of words that no table can hold. The compiler works out all others for each word."""

from collections.abc import Iterable, Iterator
from typing import Any

from simcards.sim.compiler.library.primitives import any_text, begin, has_fixed_length, letters_of


class WordMethods:
    def __iter__(self: Any) -> Iterator[str]:
        return begin(letters_of(self))

    def __reversed__(self: Any) -> Iterator[str]:
        return reversed(letters_of(self))

    def join(self: Any, parts: Any, /) -> str:
        if isinstance(parts, tuple) and has_fixed_length(parts) and parts:
            text: str = "" + parts[0]
            return text + self + self.join(parts[1:]) if len(parts) > 1 else text
        _go_over(parts)
        return any_text(parts)


def _go_over(parts: Iterable[Any]) -> None:
    for part in parts:
        if not isinstance(part, str):
            raise TypeError
