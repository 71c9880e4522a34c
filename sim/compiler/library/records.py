"""The methods that `dataclass` writes."""

import operator
from collections.abc import Callable
from typing import Any

from simcards.sim.compiler.library.dicts import hash_of
from simcards.sim.compiler.library.primitives import compared_fields


def _comparison(test: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    def method(self: Any, other: Any) -> Any:
        return test(compared_fields(self), compared_fields(other)) if type(other) is type(self) else NotImplemented

    return method


class DataclassMethods:
    __eq__ = _comparison(operator.eq)
    __lt__ = _comparison(operator.lt)
    __le__ = _comparison(operator.le)
    __gt__ = _comparison(operator.gt)
    __ge__ = _comparison(operator.ge)

    def __hash__(self) -> int:
        return hash_of(compared_fields(self))
