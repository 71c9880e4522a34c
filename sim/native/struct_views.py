"""Struct views: read-only access to some fields of a struct, which is what a strategy is handed.

A struct view shows the struct's fields that it annotates, its own properties and methods, and nothing else. The same
class serves Python and compiled code, where it costs nothing: it is the struct's pointer under another type.
"""

import ctypes
import functools
import inspect
from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import (
    lower_builtin,
    lower_getattr,
    models,
    overload_attribute,
    overload_method,
    register_model,
    type_callable,
)

from simcards.sim.native.bits import emit_take_lowest
from simcards.sim.native.fields import WORD, field_type, load_field, numba_type
from simcards.sim.native.jit import primitive
from simcards.sim.native.linking import INLINED
from simcards.sim.native.structs import Row, Struct
from simcards.sim.native.wide import set_type
from simcards.sim.support.masks import members

Hidden = TypeVar("Hidden", bound=Struct, covariant=True)
Shown = TypeVar("Shown")


class StructView(Generic[Hidden]):
    __slots__ = ("_hidden",)

    def __init__(self, hidden: Hidden) -> None:
        _SLOT.__set__(self, hidden)


# With the descriptor taken off the class, no attribute of a struct view leads to the struct.
_SLOT = StructView.__dict__["_hidden"]
delattr(StructView, "_hidden")
_TYPES: dict[type, Any] = {}


def _same_pointer(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return args[0]


@primitive(lambda window: numba_type(window.hidden) if hasattr(window, "hidden") else None, _same_pointer)
def unwrap(window: StructView[Hidden]) -> Hidden:
    """The struct that a struct view hides."""
    hidden: Hidden = _SLOT.__get__(window)
    return hidden


def struct_view(*hidden: type[Struct]) -> Callable[[type[Shown]], type[Shown]]:
    """Teach Numba a subclass of `StructView`, with all that it inherits. It can stand before any of these structs."""

    def register(cls: type[Shown]) -> type[Shown]:
        kind = type(f"{cls.__name__}Type", (types.Type,), {})
        before = {}  # the struct view's type, by that of the struct
        for layout in hidden:
            instance = before[numba_type(layout)] = kind(f"{cls.__module__}.{cls.__name__}.{layout.__name__}")
            instance.hidden = layout
        _TYPES[cls] = before[numba_type(hidden[0])]
        register_model(kind)(models.OpaqueModel)
        type_callable(cls)(lambda context: lambda source: before.get(source))
        lower_builtin(cls, types.Any)(_same_pointer)
        fields = [name for base in cls.__mro__ for name in inspect.get_annotations(base)]
        for name, member in inspect.getmembers(cls):
            if not name.startswith("_") and name not in fields:
                _compile_member(kind, name, member)
        for name in fields:
            _show_field(cls, kind, name)

        def resolve(template: Any, window: Any, name: str) -> Any:
            return field_type(numba_type(window.hidden), name) if name in fields else None

        infer_getattr(type("Fields", (AttributeTemplate,), {"key": kind, "generic_resolve": resolve}))
        return cls

    return register


def hidden_by(cls: type) -> type[Struct]:
    """The first of the structs that a struct view can stand before."""
    hidden: type[Struct] = _TYPES[cls].hidden
    return hidden


def _compile_member(kind: type, name: str, member: Any) -> None:
    if isinstance(member, property):
        overload_attribute(kind, name, jit_options=INLINED, strict=False)(lambda window: member.fget)
    else:
        typer = functools.wraps(member)(lambda *args, **kwargs: member)
        overload_method(kind, name, jit_options=INLINED, strict=False)(typer)


def _show_field(cls: type, kind: type, name: str) -> None:
    setattr(cls, name, property(lambda window: getattr(unwrap(window), name)))

    @lower_getattr(kind, name)  # type: ignore[untyped-decorator]
    def read(context: Any, builder: Any, window: Any, pointer: Any) -> Any:
        return load_field(builder, window.hidden, pointer, name)


class _MaskIterator(types.SimpleIteratorType):  # type: ignore[misc]
    def __init__(self, window: Any, mask: Any) -> None:
        self.mask = mask
        super().__init__(f"cursor({window}, {mask})", window)


class _Windows(types.SimpleIterableType):  # type: ignore[misc]
    def __init__(self, window: Any, mask: Any) -> None:
        self.mask = mask
        super().__init__(f"each({window}, {mask})", _MaskIterator(window, mask))


@register_model(_MaskIterator)
@register_model(_Windows)
class _WindowsModel(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        mask = types.EphemeralPointer(kind.mask) if isinstance(kind, _MaskIterator) else kind.mask
        super().__init__(manager, kind, [("row", types.voidptr), ("left", mask)])


def _emit_windows(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    windows = context.make_helper(builder, signature.return_type)
    windows.row, windows.left = args[1:]
    return windows._getvalue()


@primitive(lambda window, structs, mask: _Windows(_TYPES[window.typing_key], set_type(mask)), _emit_windows)
def each_as(window: Callable[[Any], Shown], structs: Row[Any], mask: int) -> Iterable[Shown]:
    """A struct view on each struct of a row whose index is in `mask`."""
    return tuple(window(structs[index]) for index in members(mask))


@lower_builtin("getiter", _Windows)  # type: ignore[untyped-decorator]
def _first_window(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    windows = context.make_helper(builder, signature.args[0], args[0])
    cursor = context.make_helper(builder, signature.return_type)
    cursor.row, cursor.left = windows.row, cgutils.alloca_once_value(builder, windows.left)
    return cursor._getvalue()


@lower_builtin("iternext", _MaskIterator)  # type: ignore[untyped-decorator]
@iternext_impl(RefType.UNTRACKED)  # type: ignore[untyped-decorator]
def _next_window(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    kind = signature.args[0]
    iterator = context.make_helper(builder, kind, args[0])
    index = emit_take_lowest(builder, iterator.left, result)
    result.yield_(builder.gep(iterator.row, [builder.mul(index, WORD(ctypes.sizeof(kind.yield_type.hidden)))]))
