"""Objects of a user's own classes. Each attribute lies in a *box*, a list that holds its value once it is set."""

import ast
import dataclasses
import inspect
from collections.abc import Callable, Iterator
from typing import Any

from simcards.sim.compiler import memory
from simcards.sim.compiler.constants import constant
from simcards.sim.compiler.flow import choose
from simcards.sim.compiler.members import MISSING, is_written_by_dataclass, member_of, special
from simcards.sim.compiler.obstacles import Unsupported
from simcards.sim.compiler.stages import Arguments, call, call_value
from simcards.sim.compiler.subscripts import new_list, push
from simcards.sim.compiler.types import IDENTITY
from simcards.sim.compiler.values import Value, flag, record_of, static
from simcards.sim.compiler.writer import Writer
from simcards.sim.user_code import contents, fingerprint, sources

_WITHOUT_A_RULE = ("__new__", "__getattribute__", "__getattr__", "__del__")


def _box_name(attribute: str) -> str:
    return f"box of {attribute}"


def _attributes_of(writer: Writer, cls: type) -> Iterator[str]:
    """Its fields, and whatever its methods set."""
    yield from getattr(cls, "__dataclass_fields__", ())
    for _, member in inspect.getmembers_static(cls):
        function = member.fset if isinstance(member, property) else member
        tree = sources.tree_at_hand(function, writer.setting.texts) if fingerprint.is_helper(function) else None
        for node in ast.walk(tree) if tree else ():
            if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
                yield node.attr


def _is_frozen(cls: type) -> bool:
    return is_written_by_dataclass(inspect.getattr_static(cls, "__setattr__"))


def _fill_fields(writer: Writer, made: Value, arguments: Arguments) -> None:
    cls: Any = made.type.python
    try:
        given = inspect.signature(cls).bind(*arguments.by_place, **arguments.by_name).arguments
    except TypeError:
        writer.fail()
    if not given.keys() <= {field.name for field in dataclasses.fields(cls)}:
        raise Unsupported("an InitVar is not compiled", "Make it a field")
    for field in dataclasses.fields(cls):
        box = made.fields[_box_name(field.name)]
        if field.name in given:
            push(writer, box, given[field.name])
        elif field.default_factory is not dataclasses.MISSING:
            push(writer, box, call(writer, field.default_factory))
        elif field.default is not dataclasses.MISSING:
            push(writer, box, constant(writer, field.default))
    if finish := special(made.type, "__post_init__"):
        call(writer, finish, made)


def new_object(writer: Writer, cls: type, arguments: Arguments) -> Value:
    parents = cls.__mro__[:-1]
    unusual = [name for parent in parents for name in _WITHOUT_A_RULE if name in vars(parent)]
    is_plain = _is_frozen(cls) or inspect.getattr_static(cls, "__setattr__") is object.__setattr__
    if unusual or not is_plain or not all(map(contents.is_own_class, parents)):
        raise Unsupported(f"{cls.__name__}(...) is not compiled", "Use a plain class, a dataclass, a list or a dict")
    names = [IDENTITY, *map(_box_name, dict.fromkeys(_attributes_of(writer, cls)))]
    made = record_of(cls, {name: new_list(writer, role=f"{cls.__name__} {name}", spare=1) for name in names})
    initialise = member_of(made.type, "__init__")
    if is_written_by_dataclass(initialise):
        _fill_fields(writer, made, arguments)
    elif initialise is not MISSING:
        call_value(writer, static(initialise), arguments.after(made))
    elif arguments.values:
        writer.fail()
    return made


def read(writer: Writer, owner: Value, name: str, otherwise: Callable[[], Value]) -> Value:
    """`otherwise` looks in the class."""
    box = owner.fields.get(_box_name(name))
    if not box or isinstance(member_of(owner.type, name), property):
        return otherwise()
    is_set = flag(writer.get(f"icmp ne i64 {memory.length_of(writer, box)}, 0"))
    is_a_field = name in getattr(owner.type.python, "__dataclass_fields__", ())
    has_another = not is_a_field and not inspect.ismemberdescriptor(member_of(owner.type, name))
    return choose(writer, is_set, lambda: memory.item_of(writer, box, "0"), otherwise if has_another else writer.fail)


def write(writer: Writer, owner: Value, name: str, value: Value) -> None:
    box = owner.fields.get(_box_name(name))
    if _is_frozen(owner.type.python):
        writer.fail()
    if not box:
        raise Unsupported(f"{name} is set from outside its class", "Set it in __init__ first")
    memory.set_length(writer, box, "0")
    push(writer, box, value)
