"""What the library is built from. The compiler has a rule for each, and the body here says what that does."""

import dataclasses
import inspect
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NoReturn

ABSENT: Any = object()  # as the default of an argument that may also be None


def item_at(row: Sequence[Any], index: int) -> Any:
    """Compiled, the index is not checked."""
    return row[index]


def put_at(items: list[Any], index: int, item: object) -> None:
    items[index] = item


def place_in(row: Sequence[Any], index: int) -> int:
    """The index, checked and counted from the start."""
    return range(len(row))[index]


def push(items: list[Any], item: object) -> None:
    items.append(item)


def cut_to(items: list[Any], size: int) -> None:
    del items[size:]


def frozen(items: list[Any]) -> tuple[Any, ...]:
    """Compiled, it copies nothing, so the list must not be used again."""
    return tuple(items)


def seal(row: Sequence[Any]) -> None:
    """Compiled, to change it is an error from now on."""


def has_fixed_length(row: Sequence[Any]) -> bool:
    """Whether the compiler knows its length, and the type of each item."""
    return isinstance(row, tuple)


def begin(iterable: Iterable[Any]) -> Iterator[Any]:
    """`iter`, for an iterator that one loop will use up."""
    return iter(iterable)


def advance(iterator: Iterator[Any]) -> tuple[Any] | None:
    """The next item in a tuple, or None at the end."""
    return next(((item,) for item in iterator), None)


def compared_fields(record: Any) -> tuple[Any, ...]:
    return tuple(getattr(record, field.name) for field in dataclasses.fields(record) if field.compare)


def letters_of(word: str) -> tuple[str, ...]:
    return tuple(word)


def any_text(like: object) -> str:
    """A string that can only be printed."""
    return str(like)


def of_c(name: str, *numbers: float) -> float:
    """A function of C's maths library."""
    return float(getattr(math, name)(*numbers))


def exceed(limit: str) -> NoReturn:
    """Fail where Python would not."""
    raise OverflowError(limit)


def refuse(cause: str, mend: str) -> NoReturn:
    """An obstacle, if this line can be reached with the types at hand."""
    raise NotImplementedError(f"{cause}. {mend}.")


def do_nothing() -> None:
    """As `object.__init__` does."""


def end_the_turn() -> None:
    """Compiled, it frees every list. Python frees its own."""


def call_by_place(function: Callable[..., Any], arguments: tuple[object, ...]) -> Any:
    """Also for a function some of whose arguments must be named."""
    if not function.__kwdefaults__:
        return function(*arguments)
    return function(**dict(zip(inspect.signature(function).parameters, arguments, strict=True)))
