"""A property that is worked out once."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

Value = TypeVar("Value")


class lazy(Generic[Value]):
    """For a value that waits for other threads. Python 3.11's `cached_property` has one lock for all objects."""

    def __init__(self, work_out: Callable[[Any], Value]) -> None:
        self._work_out = work_out

    def __get__(self, holder: object, owner: type | None = None) -> Value:
        if holder is None:
            return self  # type: ignore[return-value]
        value = vars(holder)[self._work_out.__name__] = self._work_out(holder)
        return value
