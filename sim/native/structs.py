"""C structs that Python and compiled code share.

In Python a struct is a `ctypes.Structure`; in a kernel it is one pointer. Unlike a NumPy record, it reads every
integer as int64 (so no unsigned type can turn a sum into a float), indexes without a test for negative numbers,
and tells LLVM that two fields never overlap.
"""

import ctypes
import inspect
import operator
from collections.abc import Iterator
from typing import Any, Protocol, TypeAlias, TypeVar

import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_getattr, infer_global
from numba.extending import (
    NativeValue,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
    type_callable,
    typeof_impl,
    unbox,
)

from simcards.sim.native.jit import primitive

Item = TypeVar("Item")
BYTE, WORD = ir.IntType(8), ir.IntType(64)
I8, I16, I64, F64 = ctypes.c_int8, ctypes.c_int16, ctypes.c_int64, ctypes.c_double
_SCALARS = {int: I64, float: F64, bool: ctypes.c_bool}


class Row(Protocol[Item]):
    """An array of fixed length inside a struct."""

    def __getitem__(self, index: int) -> Item: ...
    def __setitem__(self, index: int, value: Item) -> None: ...
    def __iter__(self) -> Iterator[Item]: ...


Ints: TypeAlias = Row[int]
Grid: TypeAlias = Row[Row[int]]


class Struct(ctypes.Structure):
    """Base of the classes that `struct` decorates. One made inside a kernel lives on its stack: do not return it."""

    @property
    def _address(self) -> int:
        return ctypes.addressof(self)


def row(item: Any, *shape: int) -> Any:
    """Declare an array field: `count: Grid = row(I16, 12, 64)`."""
    for length in reversed(shape):
        item = item * length
    return item


class Ref(types.Type):  # type: ignore[misc]
    """Numba's type for a pointer to a struct or a row. It holds only names, so that it can be pickled."""

    def __init__(self, name: str, field: str = "") -> None:
        self.field = field
        super().__init__(name)

    @property
    def layout(self) -> Any:
        return _LAYOUTS[self.name]


_LAYOUTS: dict[str, Any] = {}
_FIELDS: dict[type, dict[str, Any]] = {}
register_model(Ref)(models.OpaqueModel)


def numba_type(layout: Any, field: str = "") -> Any:
    """The type that a kernel gets when it reads a field of this ctypes type."""
    if issubclass(layout, Struct):
        reference = Ref(f"{layout.__module__}.{layout.__name__}")
    elif issubclass(layout, ctypes.Array):
        reference = Ref(f"{field}:{numba_type(layout._type_, field)}:{layout.__name__}", field)
    else:
        return {F64: types.float64, ctypes.c_bool: types.boolean}.get(layout, types.int64)
    _LAYOUTS[reference.name] = layout
    return reference


def field_type(layout: type, field: str) -> Any:
    fields = _FIELDS.get(layout, {})
    return numba_type(fields[field], field) if field in fields else None


def _stack_slot(builder: Any, kind: Any) -> Any:
    with builder.goto_entry_block():
        return builder.alloca(kind)


StructClass = TypeVar("StructClass", bound=type[Struct])


def struct(cls: StructClass) -> StructClass:
    """Lay out a class's annotated fields, in order, after those of its base."""
    fields: dict[str, Any] = {}
    for name, annotation in inspect.get_annotations(cls).items():
        fields[name] = cls.__dict__.get(name) or _SCALARS.get(annotation, annotation)
        if name in cls.__dict__:
            delattr(cls, name)
    cls._fields_ = list(fields.items())
    _FIELDS[cls] = _FIELDS.get(cls.__mro__[1], {}) | fields
    reference = numba_type(cls)
    type_callable(cls)(lambda context: lambda: reference)

    @lower_builtin(cls)  # type: ignore[untyped-decorator]
    def on_stack(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        words = _stack_slot(builder, ir.ArrayType(WORD, ctypes.sizeof(cls) // 8 + 1))
        pointer = builder.bitcast(words, BYTE.as_pointer())
        cgutils.memset(builder, pointer, WORD(ctypes.sizeof(cls)), 0)
        return pointer

    return cls


typeof_impl.register(Struct)(lambda value, context: numba_type(type(value)))


@unbox(Ref)  # type: ignore[untyped-decorator]
def _unbox(reference: Ref, value: Any, c: Any) -> Any:
    address = c.pyapi.object_getattr_string(value, "_address")
    pointer = c.pyapi.long_as_voidptr(address)
    c.pyapi.decref(address)
    return NativeValue(pointer)


def _stored_as(layout: Any) -> Any:
    return ir.DoubleType() if layout is F64 else ir.IntType(8 * ctypes.sizeof(layout))


def _tag(builder: Any, access: Any, field: str) -> Any:
    module = builder.module
    kind = module.add_metadata([field, module.add_metadata(["simcards"]), WORD(0)])
    access.set_metadata("tbaa", module.add_metadata([kind, kind, WORD(0)]))
    return access


def _load(builder: Any, pointer: Any, layout: Any, field: str) -> Any:
    if issubclass(layout, (Struct, ctypes.Array)):
        return pointer
    value = _tag(builder, builder.load(builder.bitcast(pointer, _stored_as(layout).as_pointer())), field)
    if layout is ctypes.c_bool:
        return builder.trunc(value, ir.IntType(1))
    return value if layout is F64 else builder.sext(value, WORD)


def _store(context: Any, builder: Any, pointer: Any, layout: Any, field: str, value: Any, given: Any) -> None:
    value = context.cast(builder, value, given, numba_type(layout))
    if layout is not F64:
        value = (builder.zext if layout is ctypes.c_bool else builder.trunc)(value, _stored_as(layout))
    _tag(builder, builder.store(value, builder.bitcast(pointer, value.type.as_pointer())), field)


def _field_pointer(builder: Any, layout: type, pointer: Any, field: str) -> Any:
    return builder.gep(pointer, [WORD(getattr(layout, field).offset)], inbounds=True)


def load_field(builder: Any, layout: type, pointer: Any, field: str) -> Any:
    return _load(builder, _field_pointer(builder, layout, pointer, field), _FIELDS[layout][field], field)


@infer_getattr
class _Fields(AttributeTemplate):  # type: ignore[misc]
    key = Ref

    def generic_resolve(self, reference: Ref, field: str) -> Any:
        return field_type(reference.layout, field)


@lower_getattr_generic(Ref)  # type: ignore[untyped-decorator]
def _get_field(context: Any, builder: Any, reference: Ref, pointer: Any, field: str) -> Any:
    return load_field(builder, reference.layout, pointer, field)


@lower_setattr_generic(Ref)  # type: ignore[untyped-decorator]
def _set_field(context: Any, builder: Any, signature: Any, args: Any, field: str) -> None:
    layout = signature.args[0].layout
    pointer = _field_pointer(builder, layout, args[0], field)
    _store(context, builder, pointer, _FIELDS[layout][field], field, args[1], signature.args[1])


def _item_type(args: Any) -> Any:
    if isinstance(args[0], Ref) and args[0].field and isinstance(args[1], types.Integer):
        return numba_type(args[0].layout._type_, args[0].field)
    return None


@infer_global(operator.getitem)
class _GetItem(AbstractTemplate):  # type: ignore[misc]
    def generic(self, args: Any, kwargs: Any) -> Any:
        item = _item_type(args)
        return None if item is None else item(args[0], types.int64)


@infer_global(operator.setitem)
class _SetItem(AbstractTemplate):  # type: ignore[misc]
    def generic(self, args: Any, kwargs: Any) -> Any:
        item = _item_type(args)
        return None if item is None else types.none(args[0], types.int64, item)


def _item_pointer(context: Any, builder: Any, layout: Any, pointer: Any, index: Any) -> Any:
    if numba.config.BOUNDSCHECK:
        with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", index, WORD(layout._length_))):
            context.call_conv.return_user_exc(builder, IndexError, ("index outside a struct's row",))
    return builder.gep(pointer, [builder.mul(index, WORD(ctypes.sizeof(layout._type_)))], inbounds=True)


@lower_builtin(operator.getitem, Ref, types.Integer)  # type: ignore[untyped-decorator]
def _get_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    array = signature.args[0]
    return _load(builder, _item_pointer(context, builder, array.layout, *args), array.layout._type_, array.field)


@lower_builtin(operator.setitem, Ref, types.Integer, types.Any)  # type: ignore[untyped-decorator]
def _set_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    array = signature.args[0]
    pointer = _item_pointer(context, builder, array.layout, args[0], args[1])
    _store(context, builder, pointer, array.layout._type_, array.field, args[2], signature.args[2])
    return context.get_dummy_value()


def _emit_clear(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    cgutils.memset(builder, args[0], WORD(ctypes.sizeof(signature.args[0].layout)), 0)
    return context.get_dummy_value()


@primitive(lambda target: types.none, _emit_clear)
def clear(target: Any) -> None:
    """Zero a struct or a row."""
    ctypes.memset(ctypes.addressof(target), 0, ctypes.sizeof(target))


def _emit_copy(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    cgutils.raw_memcpy(builder, args[0], args[1], WORD(ctypes.sizeof(signature.args[0].layout)), 1)
    return context.get_dummy_value()


@primitive(lambda target, source: types.none if target.layout is source.layout else None, _emit_copy)
def copy(target: Item, source: Item) -> None:
    """Copy a struct or a row onto another of its kind."""
    copy_bytes(target, source, 0, ctypes.sizeof(target))  # type: ignore[arg-type]


def _emit_copy_bytes(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    target, source, start, stop = args
    cgutils.raw_memcpy(builder, builder.gep(target, [start]), builder.gep(source, [start]), builder.sub(stop, start), 1)
    return context.get_dummy_value()


@primitive(lambda target, source, start, stop: types.none, _emit_copy_bytes)
def copy_bytes(target: Any, source: Any, start: int, stop: int) -> None:
    ctypes.memmove(ctypes.addressof(target) + start, ctypes.addressof(source) + start, stop - start)


def _emit_call(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    function = builder.inttoptr(
        args[0], context.call_conv.get_function_type(types.int64, signature.args[1:]).as_pointer()
    )
    result, error = (_stack_slot(builder, argument.pointee) for argument in function.type.pointee.args[:2])
    status = builder.call(function, [result, error, args[1]])
    with cgutils.if_unlikely(builder, builder.icmp_signed("!=", status, status.type(0))):
        builder.store(WORD(-1), result)
    return builder.load(result)


# Numba's own calling convention: a status that is 0 unless it raised; places for the result and the error; arguments.
# A `cfunc` would wrap it in a second call, and swallow the status.
CALLBACK = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.POINTER(I64), ctypes.c_void_p, ctypes.c_void_p)


@primitive(lambda address, argument: types.int64, _emit_call)
def call_address(address: int, argument: Struct) -> int:
    """Call the compiled function from a struct to an integer at `address`. Returns -1 if it raised."""
    result, error = I64(), ctypes.c_void_p()
    return -1 if CALLBACK(address)(result, ctypes.addressof(error), ctypes.addressof(argument)) else result.value
