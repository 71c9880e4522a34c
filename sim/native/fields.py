"""How compiled code reads and writes the fields of a struct.

Unlike a NumPy record, a struct reads every integer as int64 (so no unsigned type can turn a sum into a float),
indexes without a test for negative numbers, and tells LLVM that two fields never overlap.
"""

import ctypes
import operator
from typing import Any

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

from simcards.sim.native.wide import DOUBLE_WORD, SET_TYPES, WideSet, held_as, is_set, wide_property

BYTE, WORD = ir.IntType(8), ir.IntType(64)
CACHE_LINE = 64  # bytes
_LARGE = 4096  # bytes, from which a struct on the stack is worth aligning
_ADDRESS = BYTE.as_pointer()
_SCALAR_TYPES: dict[type, Any] = {ctypes.c_double: types.float64, ctypes.c_bool: types.boolean, **SET_TYPES}

_FIELDS: dict[type, dict[str, Any]] = {}
_LAYOUTS: dict[str, Any] = {}


class Link:
    """A field that holds an address. In Python it also keeps its target alive."""

    def __init__(self, layout: Any) -> None:
        self.layout = layout
        self.slot = ""  # the name of the ctypes field that holds the address

    def is_set(self, owner: Any) -> bool:
        return bool(getattr(owner, self.slot))

    def __get__(self, owner: Any, cls: type) -> Any:
        if owner is None:
            return self
        kept = owner.__dict__.get(self)
        if kept is not None:
            return kept
        if not self.is_set(owner):
            raise AttributeError(f"the link {self.slot} is not set")
        return self.layout.from_address(getattr(owner, self.slot))

    def __set__(self, owner: Any, target: Any) -> None:
        owner.__dict__[self] = target
        setattr(owner, self.slot, ctypes.addressof(target))


class Ref(types.Type):  # type: ignore[misc]
    """Numba's type for a pointer to a struct or a row. It holds only names, so that it can be pickled."""

    def __init__(self, name: str, field: str, read_only: bool) -> None:
        self.field = field  # for a row: the field that it is, or is part of
        self.read_only = read_only
        super().__init__(name)

    @property
    def layout(self) -> Any:
        return _LAYOUTS[self.name]


register_model(Ref)(models.OpaqueModel)


def of(layout: type) -> dict[str, Any]:
    """A struct's fields: each a ctypes type or a `Link`."""
    return _FIELDS.get(layout, {})


def linked_layout(layout: type, link: str) -> Any:
    """The struct or the row that a link points to."""
    return of(layout)[link].layout


def numba_type(layout: Any, field: str = "", read_only: bool = False) -> Any:
    """The type that a kernel gets when it reads a field of this layout."""
    if isinstance(layout, Link):
        return numba_type(layout.layout, field)
    if layout in _SCALAR_TYPES:
        return _SCALAR_TYPES[layout]
    if issubclass(layout, ctypes.Structure):
        reference = Ref(f"{layout.__module__}.{layout.__name__}", "", getattr(layout, "_read_only_", False))
    elif issubclass(layout, ctypes.Array):
        item = numba_type(layout._type_, field, read_only)
        reference = Ref(f"{field}:{item}:{layout.__name__}{':const' if read_only else ''}", field, read_only)
    else:
        return types.int64
    if _LAYOUTS.setdefault(reference.name, layout) is not layout:
        raise TypeError(f"two structs are called {reference.name}")
    return reference


def field_type(reference: Ref, field: str) -> Any:
    declared = of(reference.layout)
    return numba_type(declared[field], field, reference.read_only) if field in declared else None


def stack_slot(builder: Any, kind: Any) -> Any:
    with builder.goto_entry_block():
        return builder.alloca(kind)


def _slot(field: str, layout: Any) -> str:
    """The name of the ctypes field behind a field."""
    if isinstance(layout, Link):
        return f"{field}_address"
    return f"{field}_words" if is_set(layout) else field


def emit_room(builder: Any, layout: Any) -> Any:
    """A struct or a row on the stack, which holds whatever lay there."""
    room = stack_slot(builder, ir.ArrayType(WORD, ctypes.sizeof(layout) // 8 + 1))
    room.align = CACHE_LINE if ctypes.sizeof(layout) >= _LARGE else room.align
    return builder.bitcast(room, _ADDRESS)


def emit_blank(builder: Any, layout: Any) -> Any:
    """The same, all zero."""
    pointer = emit_room(builder, layout)
    cgutils.memset(builder, pointer, WORD(ctypes.sizeof(layout)), 0)
    return pointer


def lay_out(cls: Any, declared: dict[str, Any]) -> None:
    """Give a struct class its fields, and teach Numba to take one from Python and to make one."""
    slots = []
    for name, layout in declared.items():
        if name in vars(cls):
            delattr(cls, name)
        slot = _slot(name, layout)
        if isinstance(layout, Link):
            layout.slot = slot
            setattr(cls, name, layout)
        elif is_set(layout):
            setattr(cls, name, wide_property(slot, layout))
        slots.append((slot, ctypes.c_void_p if isinstance(layout, Link) else layout))
    cls._fields_ = slots
    _FIELDS[cls] = of(cls.__bases__[0]) | declared
    reference = numba_type(cls)
    typeof_impl.register(cls)(lambda value, context: reference)
    type_callable(cls)(lambda context: lambda: reference)
    lower_builtin(cls)(lambda context, builder, signature, args: emit_blank(builder, cls))


@unbox(Ref)  # type: ignore[untyped-decorator]
def _unbox(reference: Ref, value: Any, c: Any) -> Any:
    address = c.pyapi.object_getattr_string(value, "_address")
    pointer = c.pyapi.long_as_voidptr(address)
    c.pyapi.decref(address)
    return NativeValue(pointer)


def require_writable(reference: Ref) -> None:
    if reference.read_only:
        raise numba.TypingError(f"{reference.name} is read-only")


def _stored_as(layout: Any) -> Any:
    if isinstance(layout, Link):
        return _ADDRESS
    if is_set(layout):
        return held_as(layout.bits)
    return ir.DoubleType() if layout is ctypes.c_double else ir.IntType(8 * ctypes.sizeof(layout))


def _alignment(layout: Any) -> int:
    return ctypes.alignment(ctypes.c_void_p if isinstance(layout, Link) else layout)


def tag(builder: Any, access: Any, field: str) -> None:
    """Tell LLVM that only a field of this name is touched."""
    module = builder.module
    kind = module.add_metadata([field, module.add_metadata(["simcards"]), WORD(0)])
    access.set_metadata("tbaa", module.add_metadata([kind, kind, WORD(0)]))


def _load_wide(builder: Any, pointer: Any, field: str, read_only: bool) -> Any:
    """In halves. LLVM would read it as one vector, which must wait long after a store to one half."""
    high_half = builder.gep(builder.bitcast(pointer, _ADDRESS), [WORD(WideSet.high.offset)], inbounds=True)
    low, high = (_load(builder, half, ctypes.c_int64, field, read_only) for half in (pointer, high_half))
    raised = builder.shl(builder.zext(high, DOUBLE_WORD), DOUBLE_WORD(WORD.width))
    return builder.or_(raised, builder.zext(low, DOUBLE_WORD))


def _load(builder: Any, pointer: Any, layout: Any, field: str, read_only: bool) -> Any:
    if layout is WideSet:
        return _load_wide(builder, pointer, field, read_only)
    is_link = isinstance(layout, Link)
    if not is_link and not is_set(layout) and issubclass(layout, (ctypes.Structure, ctypes.Array)):
        return pointer
    value = builder.load(builder.bitcast(pointer, _stored_as(layout).as_pointer()), align=_alignment(layout))
    tag(builder, value, field)
    if read_only:  # so that LLVM need not read it again after a call
        value.set_metadata("invariant.load", builder.module.add_metadata([]))
    if is_link or is_set(layout) or layout is ctypes.c_double:
        return value
    if layout is ctypes.c_bool:
        return builder.trunc(value, ir.IntType(1))
    return builder.zext(value, WORD) if layout is ctypes.c_uint8 else builder.sext(value, WORD)


def _store_wide(builder: Any, pointer: Any, field: str, value: Any) -> None:
    """In halves too, so that LLVM can leave out one that stays as it is."""
    halves = {WideSet.low.offset: value, WideSet.high.offset: builder.lshr(value, DOUBLE_WORD(WORD.width))}
    for offset, half in halves.items():
        place = builder.bitcast(builder.gep(pointer, [WORD(offset)], inbounds=True), WORD.as_pointer())
        tag(builder, builder.store(builder.trunc(half, WORD), place), field)


def _store(context: Any, builder: Any, pointer: Any, layout: Any, field: str, value: Any, given: Any) -> None:
    value = context.cast(builder, value, given, numba_type(layout, field))
    if layout is WideSet:
        _store_wide(builder, pointer, field, value)
        return
    if layout is ctypes.c_bool:
        value = builder.zext(value, BYTE)
    elif isinstance(value.type, ir.IntType):
        value = builder.trunc(value, _stored_as(layout))
    place = builder.bitcast(pointer, value.type.as_pointer())
    tag(builder, builder.store(value, place, align=_alignment(layout)), field)


def offset_of(layout: type, field: str) -> int:
    offset: int = getattr(layout, _slot(field, of(layout)[field])).offset
    return offset


def field_pointer(builder: Any, layout: type, pointer: Any, field: str) -> Any:
    return builder.gep(pointer, [WORD(offset_of(layout, field))], inbounds=True)


def load_field(builder: Any, layout: type, pointer: Any, field: str) -> Any:
    read_only = numba_type(layout).read_only
    return _load(builder, field_pointer(builder, layout, pointer, field), of(layout)[field], field, read_only)


@infer_getattr
class _Fields(AttributeTemplate):  # type: ignore[misc]
    key = Ref

    def generic_resolve(self, reference: Ref, field: str) -> Any:
        return field_type(reference, field)


@lower_getattr_generic(Ref)  # type: ignore[untyped-decorator]
def _get_field(context: Any, builder: Any, reference: Ref, pointer: Any, field: str) -> Any:
    value = load_field(builder, reference.layout, pointer, field)
    if numba.config.BOUNDSCHECK and isinstance(of(reference.layout)[field], Link):
        with cgutils.if_unlikely(builder, cgutils.is_null(builder, value)):
            context.call_conv.return_user_exc(builder, AttributeError, (f"the link {field} is not set",))
    return value


@lower_setattr_generic(Ref)  # type: ignore[untyped-decorator]
def _set_field(context: Any, builder: Any, signature: Any, args: Any, field: str) -> None:
    reference, given = signature.args
    require_writable(reference)
    pointer = field_pointer(builder, reference.layout, args[0], field)
    _store(context, builder, pointer, of(reference.layout)[field], field, args[1], given)


def _item_type(args: Any) -> Any:
    array, index = args[:2]
    if isinstance(array, Ref) and array.field and isinstance(index, types.Integer):
        return numba_type(array.layout._type_, array.field, array.read_only)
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
    pointer = _item_pointer(context, builder, array.layout, *args)
    return _load(builder, pointer, array.layout._type_, array.field, array.read_only)


@lower_builtin(operator.setitem, Ref, types.Integer, types.Any)  # type: ignore[untyped-decorator]
def _set_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    array = signature.args[0]
    require_writable(array)
    pointer = _item_pointer(context, builder, array.layout, args[0], args[1])
    _store(context, builder, pointer, array.layout._type_, array.field, args[2], signature.args[2])
    return context.get_dummy_value()


@infer_global(len)
class _Length(AbstractTemplate):  # type: ignore[misc]
    def generic(self, args: Any, kwargs: Any) -> Any:
        return types.int64(args[0]) if isinstance(args[0], Ref) and args[0].field else None


@lower_builtin(len, Ref)  # type: ignore[untyped-decorator]
def _length(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return WORD(signature.args[0].layout._length_)
