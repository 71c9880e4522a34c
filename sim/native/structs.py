"""C structs that Python and compiled code share: how to declare, clear and copy them.

In Python a struct is a `ctypes.Structure`; in a kernel it is one pointer. `fields.py` compiles the access to it.
"""

import ctypes
import functools
import inspect
import mmap
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Protocol, Self, TypeAlias, TypeVar, cast

from numba import types
from numba.core import cgutils
from numba.extending import overload

from simcards.sim.native import fields
from simcards.sim.native.fields import WORD, Link
from simcards.sim.native.jit import Function, kernel, named, primitive
from simcards.sim.native.linking import INLINED
from simcards.sim.native.sources import SOURCE_HASH
from simcards.sim.native.wide import is_set, wide_row
from simcards.sim.support.errors import SimcardsError

Item = TypeVar("Item")
Made = TypeVar("Made", bound="Struct")
I8, I16, I32, I64, F64 = ctypes.c_int8, ctypes.c_int16, ctypes.c_int32, ctypes.c_int64, ctypes.c_double
U8, U16 = ctypes.c_uint8, ctypes.c_uint16
_SCALARS = {int: I64, float: F64, bool: ctypes.c_bool}


class Row(Protocol[Item]):
    """An array of fixed length inside a struct."""

    def __getitem__(self, index: int) -> Item: ...
    def __setitem__(self, index: int, value: Item) -> None: ...
    def __iter__(self) -> Iterator[Item]: ...
    def __len__(self) -> int: ...


Ints: TypeAlias = Row[int]
Grid: TypeAlias = Row[Row[int]]


class Struct(ctypes.Structure):
    """Base of the classes that `struct` decorates. One made inside a kernel lives on its stack: do not return it."""

    @property
    def _address(self) -> int:
        return ctypes.addressof(self)

    def _links(self) -> dict[str, Any]:
        """The links that are set, and where they lead."""
        declared = fields.of(type(self)).items()
        return {name: getattr(self, name) for name, link in declared if isinstance(link, Link) and link.is_set(self)}

    def allocate(self, link: str) -> None:
        """Point a link at a new struct or row, all zero."""
        setattr(self, link, fields.linked_layout(type(self), link)())

    def copy(self) -> Self:
        """A copy that shares only what is read-only."""
        copied = type(self).from_buffer_copy(self)
        for name, target in self._links().items():
            setattr(copied, name, target if isinstance(target, ReadOnly) else type(target).from_buffer_copy(target))
        return copied

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        linked = {name: bytes(target) for name, target in self._links().items()}
        return _unpickle, (SOURCE_HASH, type(self), bytes(self), linked)


def _unpickle(version: str, cls: type[Struct], own: bytes, linked: dict[str, bytes]) -> Struct:
    if version != SOURCE_HASH:
        raise SimcardsError("This hand was pickled by another version of simcards. Make its moves again in this one.")
    restored = cls.from_buffer_copy(own)
    for name, raw in linked.items():
        setattr(restored, name, fields.linked_layout(cls, name).from_buffer_copy(raw))
    return restored


class ReadOnly(Struct):
    """A struct that Python fills once. A kernel that writes to it does not compile."""

    _read_only_ = True


def aligned(kind: type[Made]) -> Made:
    """A new struct, all zero, on pages of its own. So no vector lies across two lines of the processor's cache, which
    is slow, and what is never written takes no memory.
    """
    return kind.from_buffer(mmap.mmap(-1, ctypes.sizeof(kind), access=mmap.ACCESS_COPY))


def row(item: Any, *shape: int) -> Any:
    """Declare an array field: `count: Grid = row(I16, 12, 64)`."""
    for length in reversed(shape):
        item = wide_row(item, length) if is_set(item) else item * length
    return item


def link(layout: Any) -> Any:
    """Declare a field that points to a struct or a row: `rules: Tables = link(Tables)`. It reads like any other."""
    return Link(layout)


StructClass = TypeVar("StructClass", bound=type[Struct])


def struct(cls: StructClass) -> StructClass:
    """Lay out a class's annotated fields, in order, after those of its base. Plain classes may be mixed in.

    A field that the base has too takes its place, which is how a struct gets a wider version.
    """
    sources: list[type] = [base for base in cls.__bases__ if not issubclass(base, Struct)]
    sources.append(cls)
    declared: dict[str, Any] = {}
    for source in sources:
        for name, annotation in inspect.get_annotations(source).items():
            declared[name] = vars(cls).get(name) or _SCALARS.get(annotation, annotation)
    fields.lay_out(cls, declared)
    return cls


@functools.cache
def with_link(base: StructClass, name: str, layout: type[Struct]) -> StructClass:
    """`base` with one more link at its end, so that code compiled for `base` can read it too."""
    extended = type(f"{base.__name__}_with_{name}", (base,), {"__module__": base.__module__, "_extends_": base})
    fields.lay_out(extended, {name: Link(layout)})
    return cast(StructClass, extended)


def is_extended(layout: type) -> bool:
    """Whether `with_link` made it."""
    return hasattr(layout, "_extends_")


def only_with(field: str) -> Callable[[Function], Function]:
    """A kernel that acts only if its first argument has this field. For any other struct, no code is left of it."""

    def register(function: Function) -> Function:
        inner = kernel(function)

        def guarded(*arguments: Any) -> None:
            if field in fields.of(type(arguments[0])):
                inner(*arguments)

        def act(*arguments: Any) -> None:
            inner(*arguments)

        @overload(guarded, strict=False, jit_options=INLINED)  # type: ignore[untyped-decorator]
        def by_type(*arguments: Any) -> Any:
            has_field = field in fields.of(arguments[0].layout)
            return named(act, f"{function.__module__}.{function.__name__}") if has_field else _nothing

        return cast(Function, guarded)

    return register


def _nothing(*arguments: Any) -> None:
    pass


def _emit_blank(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return fields.emit_blank(builder, signature.return_type.layout)


@primitive(lambda sample: sample, _emit_blank, on_the_stack=True)
def blank_like(sample: Item) -> Item:
    """A new struct or row of the same kind, all zero. In a kernel it lives on the stack: do not return it."""
    return type(sample)()


def emit_unfilled(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return fields.emit_room(builder, signature.return_type.layout)


@primitive(lambda sample: sample, emit_unfilled, on_the_stack=True)
def unfilled_like(sample: Item) -> Item:
    """The same, without the time that clearing it takes."""
    return type(sample)()


def _emit_another(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.inttoptr(args[1], args[0].type)


@primitive(lambda sample, address: sample, _emit_another)
def another_at(sample: Item, address: int) -> Item:
    """The struct of the same kind that lies at an address."""
    return cast(Item, cast(Any, type(sample)).from_address(address))


def at_address(kind: type[Item]) -> Callable[[int], Item]:
    """A function that gives the struct of this kind that lies at an address."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.inttoptr(args[0], context.get_value_type(signature.return_type))

    @primitive(lambda address: fields.numba_type(kind), emit)
    def find(address: int) -> Item:
        return cast(Item, cast(Any, kind).from_address(address))

    return find


def unfilled_maker(kind: type[Item]) -> Callable[[], Item]:
    """A function that makes a large struct on the stack, without the time that clearing it takes."""

    @primitive(lambda: fields.numba_type(kind), emit_unfilled, on_the_stack=True)
    def make() -> Item:
        return kind()

    return make


def maker(kinds: Mapping[type[Struct], type[Item]]) -> Callable[[Struct], Item]:
    """Like `blank_like`, but of the kind that goes with its argument's."""

    @primitive(lambda sample: fields.numba_type(kinds[sample.layout]), _emit_blank, on_the_stack=True)
    def make(sample: Struct) -> Item:
        return kinds[type(sample)]()

    return make


def _size(reference: Any) -> Any:
    return WORD(ctypes.sizeof(reference.layout))


def _emit_clear(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    fields.require_writable(signature.args[0])
    cgutils.memset(builder, args[0], _size(signature.args[0]), 0)
    return context.get_dummy_value()


@primitive(lambda target: types.none, _emit_clear)
def clear(target: Any) -> None:
    """Zero a struct or a row."""
    ctypes.memset(ctypes.addressof(target), 0, ctypes.sizeof(target))


def _emit_copy(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    fields.require_writable(signature.args[0])
    cgutils.raw_memcpy(builder, args[0], args[1], _size(signature.args[0]), 1)
    return context.get_dummy_value()


@primitive(lambda target, source: types.none if target.layout is source.layout else None, _emit_copy)
def copy(target: Item, source: Item) -> None:
    """Copy a struct or a row onto another of its kind."""
    copy_bytes(target, source, ctypes.sizeof(target))  # type: ignore[arg-type]


def _emit_copy_bytes(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    fields.require_writable(signature.args[0])
    cgutils.raw_memcpy(builder, *args, 1)
    return context.get_dummy_value()


@primitive(lambda target, source, count: types.none, _emit_copy_bytes)
def copy_bytes(target: Any, source: Any, count: int) -> None:
    """Copy the beginning of one row onto another."""
    ctypes.memmove(ctypes.addressof(target), ctypes.addressof(source), count)


def copier_up_to(field: str) -> Callable[[Item, Item], None]:
    """A function that copies the fields of a struct that lie before this one."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        fields.require_writable(signature.args[0])
        cgutils.raw_memcpy(builder, *args, WORD(getattr(signature.args[0].layout, field).offset), 1)
        return context.get_dummy_value()

    @primitive(lambda target, source: types.none if target.layout is source.layout else None, emit)
    def copy_beginning(target: Item, source: Item) -> None:
        copy_bytes(target, source, getattr(type(target), field).offset)

    return copy_beginning


def clearer_up_to(field: str) -> Callable[[Struct], None]:
    """A function that zeroes the fields of a struct that lie before this one."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        fields.require_writable(signature.args[0])
        cgutils.memset(builder, args[0], WORD(getattr(signature.args[0].layout, field).offset), 0)
        return context.get_dummy_value()

    @primitive(lambda target: types.none, emit)
    def clear_beginning(target: Struct) -> None:
        ctypes.memset(ctypes.addressof(target), 0, getattr(type(target), field).offset)

    return clear_beginning


def _read_only_links(layout: type) -> list[str]:
    links = {name: field for name, field in fields.of(layout).items() if isinstance(field, Link)}
    return [name for name, field in links.items() if issubclass(field.layout, ReadOnly)]


def _emit_share(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    layout = signature.args[0].layout
    for name in _read_only_links(layout):
        places = [fields.field_pointer(builder, layout, pointer, name) for pointer in args]
        cgutils.raw_memcpy(builder, *places, WORD(ctypes.sizeof(ctypes.c_void_p)), 1)
    return context.get_dummy_value()


@primitive(lambda target, source: types.none if target == source else None, _emit_share)
def share_read_only(target: Struct, source: Struct) -> None:
    """Point the links to what is read-only where those of another struct of its kind point."""
    for name in source._links().keys() & _read_only_links(type(source)):
        setattr(target, name, getattr(source, name))
