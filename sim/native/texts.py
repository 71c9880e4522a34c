"""Names in compiled code. Text that stands in the source is turned into its number while compiling."""

import hashlib

from simcards.sim.support.words import folded


def name_number(name: object) -> int:
    """A number that stands for a name where text cannot go."""
    spelling = folded(name).encode(errors="replace")
    return int.from_bytes(hashlib.blake2b(spelling, digest_size=7).digest())
