"""Sets of small numbers as the bits of one integer, in plain Python."""

from collections.abc import Iterable


def as_mask(members: Iterable[int]) -> int:
    return sum(1 << member for member in set(members))


def members(mask: int) -> list[int]:
    found = []
    while mask > 0:
        lowest = mask & -mask
        found.append(lowest.bit_length() - 1)
        mask ^= lowest
    return found
