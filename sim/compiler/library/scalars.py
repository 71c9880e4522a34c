"""The methods of whole numbers and floats."""

from typing import Any

from simcards.sim.compiler.library.primitives import of_c
from simcards.sim.native.bits import highest, size_of


class IntMethods:
    def bit_count(self: Any) -> int:
        return size_of(abs(self))

    def bit_length(self: Any) -> int:
        return highest(abs(self)) + 1 if self else 0


class FloatMethods:
    def is_integer(self: Any) -> bool:
        return bool(self - of_c("floor", self) == 0)
