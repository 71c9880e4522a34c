"""`functools.cache`. Compiled code works each result out anew, which gives the same as long as nobody changes one."""

from collections.abc import Hashable
from typing import Any

from simcards.sim.compiler.library.primitives import has_fixed_length, refuse, seal


def sealed(result: Any) -> Any:
    """Python would hand a changed result to later hands."""
    if isinstance(result, tuple) and has_fixed_length(result):
        if result:
            sealed(result[0])
            sealed(result[1:])
    elif isinstance(result, (list, tuple)):
        seal(result)
        for item in result:
            sealed(item)
    elif isinstance(result, (dict, set)):
        table: Any = result if isinstance(result, dict) else result._table  # type: ignore[attr-defined]
        seal(table._keys)
        sealed(table._values)
    elif not isinstance(result, Hashable):
        refuse("a cached function gives an object that can be changed", "Take the cache off it")
    return result
