"""Small values with methods and operators: what the kit hands to a game's code.

One class serves Python and compiled code. Compiled, a handle is a few registers, and it is never allocated.
"""

import inspect
import operator
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, TypeVar

from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import (
    lower_builtin,
    lower_cast,
    make_attribute_wrapper,
    models,
    overload,
    overload_attribute,
    overload_method,
    register_model,
    type_callable,
)

from simcards.sim.native.bits import excluding
from simcards.sim.native.fields import numba_type
from simcards.sim.native.jit import Function, kernel, primitive
from simcards.sim.native.linking import INLINED
from simcards.sim.native.wide import WIDE_TYPE

Item = TypeVar("Item")
Class = TypeVar("Class", bound=type)
_AS_A_KERNEL = INLINED | {"error_model": "numpy"}  # with other options, Numba would compile each callee twice
_OPERATORS: dict[Callable[..., Any], str] = {
    len: "__len__",
    bool: "__bool__",
    operator.eq: "__eq__",
    operator.ne: "__ne__",
    operator.contains: "__contains__",
    operator.getitem: "__getitem__",
    operator.setitem: "__setitem__",
    operator.and_: "__and__",
    operator.iand: "__and__",
    operator.or_: "__or__",
    operator.ior: "__or__",
    operator.sub: "__sub__",
    operator.isub: "__sub__",
}
_CLASSES = {
    types.Boolean: bool,
    types.Integer: int,
    types.UniTuple: tuple,
    types.RangeType: range,
    types.NoneType: type(None),
    types.IterableType: Iterable,
}


class Collection(Generic[Item]):
    """Base of the handles that a loop can run over. The loop sees the members that there were when it began."""

    def _members(self) -> int:
        """A wide set."""
        raise NotImplementedError

    def _first_of(self, left: int) -> int:
        raise NotImplementedError

    def _item(self, member: int) -> Item:
        raise NotImplementedError

    def __iter__(self) -> Iterator[Item]:
        return _items_of(self, self._members())


def _items_of(collection: Collection[Item], left: int) -> Iterator[Item]:
    while left:
        item, left = _take(collection, left)
        yield item


@kernel
def _take(collection: Collection[Item], left: int) -> tuple[Item, int]:
    member = collection._first_of(left)
    return collection._item(member), excluding(left, member)


@kernel
def _members_of(collection: Collection[Item]) -> int:
    return collection._members()


def _taking(model: Callable[..., Any], typer: Callable[..., Any]) -> Callable[..., Any]:
    """`typer` with the arguments of `model`. Numba would pack a `*` into a tuple."""

    def typed(*given: Any, **named: Any) -> Any:
        return typer(*given, **named)

    typed.__signature__ = inspect.signature(model)  # type: ignore[attr-defined]
    return typed


def _always(function: Callable[..., Any]) -> Callable[..., Any]:
    return _taking(function, lambda *given, **named: function)


class _HandleType(types.Type):  # type: ignore[misc]
    """Each class of handles has a subclass of this."""

    python_class: type
    owner: str
    item: Any = None  # of a collection; `object` where it is the type of its last field
    blank_of: tuple[type, ...] = ()

    def __init__(self, fields: tuple[tuple[str, Any], ...], is_generic: bool) -> None:
        self.fields = fields
        super().__init__(f"{self.owner}{[str(kind) for _, kind in fields] if is_generic else ''}")

    def unify(self, context: Any, other: Any) -> Any:
        return other if isinstance(other, _HandleType) and other.python_class in self.blank_of else None


class _CollectionType(_HandleType, types.IterableType):  # type: ignore[misc]
    @property
    def iterator_type(self) -> Any:
        return _Cursor(self)


class _Cursor(types.SimpleIteratorType):  # type: ignore[misc]
    def __init__(self, collection: _CollectionType) -> None:
        self.collection = collection
        self.fields = (("collection", collection), ("left", types.EphemeralPointer(WIDE_TYPE)))
        item = collection.fields[-1][1] if collection.item is object else collection.item
        super().__init__(f"cursor({collection})", item)


@register_model(_Cursor)
class _Model(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, list(kind.fields))


def _emit_call(context: Any, builder: Any, function: Any, kinds: tuple[Any, ...], args: list[Any]) -> Any:
    callee = context.typing_context.resolve_value_type(function)
    signature = callee.get_call_type(context.typing_context, kinds, {})
    return context.get_function(callee, signature)(builder, args)


@lower_builtin("getiter", _CollectionType)  # type: ignore[untyped-decorator]
def _begin_loop(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    cursor = context.make_helper(builder, signature.return_type)
    cursor.collection = args[0]
    cursor.left = cgutils.alloca_once_value(builder, _emit_call(context, builder, _members_of, signature.args, args))
    return cursor._getvalue()


@lower_builtin("iternext", _Cursor)  # type: ignore[untyped-decorator]
@iternext_impl(RefType.UNTRACKED)  # type: ignore[untyped-decorator]
def _go_on(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    cursor = context.make_helper(builder, signature.args[0], args[0])
    left = builder.load(cursor.left)
    has_more = builder.icmp_unsigned("!=", left, left.type(0))
    result.set_valid(has_more)
    with builder.if_then(has_more):
        kinds = (signature.args[0].collection, WIDE_TYPE)
        taken = _emit_call(context, builder, _take, kinds, [cursor.collection, left])
        result.yield_(builder.extract_value(taken, 0))
        builder.store(builder.extract_value(taken, 1), cursor.left)


def _emit_handle(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    made = context.make_helper(builder, signature.return_type)
    for (name, wanted), given, value in zip(signature.return_type.fields, signature.args, args, strict=True):
        setattr(made, name, context.cast(builder, value, given, wanted))
    return made._getvalue()


_KINDS: dict[type, Any] = {}  # the subclass of `_HandleType` for each class
_TYPES: dict[type, Any] = {int: types.int64, object: object}


def add_property(cls: type, name: str, getter: Callable[[Any], Any]) -> None:
    """For compiled code alone."""
    overload_attribute(_KINDS[cls], name, jit_options=_AS_A_KERNEL, strict=False)(lambda value: getter)


def _add_member(cls: type, name: str, member: Any) -> None:
    if isinstance(member, property) and member.fget:
        add_property(cls, name, member.fget)
    elif inspect.isfunction(member):
        overload_method(_KINDS[cls], name, jit_options=_AS_A_KERNEL, strict=False)(_always(member))


def handle(*layouts: Any, of: type | None = None, owner: str = "") -> Callable[[Class], Class]:
    """Teach Numba a class whose `__init__` only keeps each argument `x` as `self._x`.

    `layouts` has for each a struct, `int`, `WIDE`, or `object` for any type. A collection says what it is `of`.
    """

    def register(cls: Class) -> Class:
        names = list(inspect.signature(cls).parameters)
        facts = {"python_class": cls, "owner": owner or f"{cls.__module__}.{cls.__name__}"}
        kind = type(f"{cls.__name__}Type", (_CollectionType if of else _HandleType,), facts)
        kind.item = of and _TYPES[of]  # type: ignore[attr-defined]

        def made_from(*given: Any) -> Any:
            kinds = [
                one if layout is object else numba_type(layout) for layout, one in zip(layouts, given, strict=True)
            ]
            return kind(tuple(zip(names, kinds, strict=True)), object in layouts)

        _KINDS[cls], _TYPES[cls] = kind, made_from(*layouts)
        register_model(kind)(_Model)
        type_callable(cls)(lambda context: _taking(cls, made_from))
        lower_builtin(cls, types.VarArg(types.Any))(_emit_handle)
        for name in names:
            make_attribute_wrapper(kind, name, f"_{name}")
        for name, member in inspect.getmembers(cls):
            if not name.startswith("__") and name not in [f"_{field}" for field in names]:
                _add_member(cls, name, member)
        return cls

    return register


def blank_of(*classes: type) -> Callable[[Class], Class]:
    """A handle without fields that a variable may hold first. It then counts as one of these with all fields zero."""

    def register(cls: Class) -> Class:
        _KINDS[cls].blank_of = classes
        for other in classes:
            lower_cast(_KINDS[cls], _KINDS[other])(
                lambda context, builder, given, wanted, value: context.get_constant_null(wanted)
            )
        return cls

    return register


def _add_operator(function: Callable[..., Any], method: str) -> None:
    def by_type(*operands: Any) -> Any:
        found = getattr(operands[0].python_class, method, None) if isinstance(operands[0], _HandleType) else None
        return found if inspect.isfunction(found) else None

    model = operator.not_ if function is bool else function
    overload(function, strict=False, jit_options=_AS_A_KERNEL)(_taking(model, by_type))


for _function, _method in _OPERATORS.items():
    _add_operator(_function, _method)


def _is_false(value: object) -> bool:
    return not bool(value)


@overload(operator.not_, strict=False, jit_options=_AS_A_KERNEL)  # type: ignore[untyped-decorator]
def _compile_not(value: Any) -> Any:
    return _is_false if isinstance(value, _HandleType) else None


def _python_class(kind: Any) -> type:
    if isinstance(kind, _HandleType):
        return kind.python_class
    return next((cls for numba_class, cls in _CLASSES.items() if isinstance(kind, numba_class)), object)


def compile_dispatch(function: Any) -> None:
    """Let kernels call a `functools.singledispatch` function. Its general case is for Python alone."""

    def by_type(*arguments: Any) -> Any:
        case = function.dispatch(_python_class(arguments[0]))
        return None if case is function.dispatch(object) else case

    overload(function, strict=False, jit_options=_AS_A_KERNEL)(_taking(function, by_type))


def _emit_plain(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return context.cast(builder, args[0], signature.args[0], signature.return_type)


@primitive(lambda value: types.unliteral(value), _emit_plain)
def plain(value: Item) -> Item:
    """Numba gives each constant a type of its own, and cannot loop over a tuple of mixed types."""
    return value


def _whole_type(value: Any, *others: Any) -> Any:
    return types.int64 if isinstance(value, (types.Integer, types.Boolean, types.NoneType)) else None


def _emit_whole(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    if signature.args[0] == types.none:
        return context.get_constant(types.int64, 0)
    return _emit_plain(context, builder, signature, args)


def whole_when_compiled(function: Function) -> Function:
    """Compiled, the function gives its first argument as a whole number, and None as 0. Nothing else compiles."""
    return primitive(_taking(function, _whole_type), _emit_whole)(function)
