"""Names in compiled code. Text that stands in the source is turned into its number while compiling."""

import hashlib
from typing import Any

from numba import types

from simcards.sim.native.fields import WORD
from simcards.sim.native.jit import primitive
from simcards.sim.support.words import folded


def name_number(name: object) -> int:
    """A number that stands for a name where text cannot go."""
    spelling = folded(name).encode(errors="replace")
    return int.from_bytes(hashlib.blake2b(spelling, digest_size=7).digest())


def _emit_number(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return WORD(name_number(signature.args[0].literal_value))


@primitive(lambda name: types.int64 if isinstance(name, types.StringLiteral) else None, _emit_number)
def number_for(name: str) -> int:
    return name_number(name)
