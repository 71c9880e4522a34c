"""`a.name` and `a.name = x`."""

import dataclasses
import functools
import inspect
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from simcards.sim.compiler import objects, obstacles, structs, types, words
from simcards.sim.compiler.constants import constant
from simcards.sim.compiler.flow import Junction, split, switch
from simcards.sim.compiler.library import primitives
from simcards.sim.compiler.members import MISSING, is_in_python, member_of, special
from simcards.sim.compiler.obstacles import Unsupported
from simcards.sim.compiler.operators import kind_of
from simcards.sim.compiler.stages import STAND_INS, call, intrinsic
from simcards.sim.compiler.types import Array, Member, Method, Pointer, Record, Static, Tuple, WordType
from simcards.sim.compiler.values import Value, flag, static, tuple_of
from simcards.sim.compiler.writer import CodeOrigin, Writer
from simcards.sim.native.struct_views import StructView

_MOST_NAMES = 32  # that `getattr` can be given in one place


@dataclass(frozen=True)
class WordMethod:
    """One of `str`, which is worked out for every word."""

    name: str


word_method = functools.cache(WordMethod)


def bound(function: object, receiver: Value) -> Value:
    return Value(Method(Static(function), receiver.type), receiver.slots)


def _from_class(writer: Writer, owner: Value, member: Any) -> Value:
    if isinstance(member, property):
        return call(writer, member.fget, owner)
    if isinstance(member, staticmethod):
        return constant(writer, member.__func__)
    if isinstance(member, classmethod):
        return bound(member.__func__, static(owner.type.python))
    if inspect.isfunction(member) or hasattr(member, "cache_info"):
        return bound(member, owner)
    if hasattr(member, "__get__"):
        name = getattr(member, "__name__", None) or getattr(member, "attrname", "this member")
        raise Unsupported(f"{name} is not compiled for {kind_of(owner)}", "Write it with a loop or a plain method")
    return constant(writer, member)


def _of_static(writer: Writer, owner: Value, name: str) -> Value:
    known = owner.constant
    if stand_in := STAND_INS.get((id(known), name)):
        return static(stand_in)
    if known is str and hasattr(str, name):
        return static(member_of(types.TEXT, name) if name == "join" else word_method(name))
    if not isinstance(known, (type, ModuleType)) and isinstance(member := member_of(owner.type, name), property):
        return call(writer, member.fget, owner)
    kept = writer.compilation.kept
    if (id(known), name) not in kept:  # a second look might give another object
        kept[id(known), name] = known, getattr(known, name, MISSING)
    found = kept[id(known), name][1]
    return writer.fail() if found is MISSING else constant(writer, found)


def _is_private(writer: Writer, held: Record, name: str) -> bool:
    """Whether it is ours, and the user's code asks for it."""
    if writer.frame.origin is not CodeOrigin.USER or not name.startswith("_"):
        return False
    home = next((cls.__module__ for cls in held.cls.__mro__ if name in vars(cls)), "simcards.sim.kit")
    is_ours = home.startswith("simcards.") and not home.startswith("simcards.sim.games.")
    return is_ours or issubclass(held.cls, StructView)


def _member(writer: Writer, held: types.Type, name: str) -> Any:
    return writer.setting.properties.get((held.python, name)) or member_of(held, name)


def _of_one(writer: Writer, owner: Value, name: str) -> Value:
    held = owner.type
    match held:
        case Static():
            return _of_static(writer, owner, name)
        case Pointer():
            return structs.read(writer, owner, name)
        case Array() if name == "shape":
            return constant(writer, held.of.shape)
        case Tuple() if name in getattr(held.cls, "_fields", ()):
            return owner.parts[held.cls._fields.index(name)]  # type: ignore[attr-defined]
        case Member() if name in ("name", "value") or name in vars(next(iter(held.cls))):
            return words.work_out(writer, lambda member: getattr(member, name), [owner], gives_text=False)
        case Record() if held.cls is super:
            parent, receiver = owner.parts
            member = member_of(receiver.type, name, after=parent.constant)
            if member is MISSING:
                return static(primitives.do_nothing) if name == "__init__" else writer.fail()
            return _from_class(writer, receiver, member)
        case Record() if types.is_object(held):
            return objects.read(writer, owner, name, lambda: _of_its_class(writer, owner, name))
        case Record() if _is_private(writer, held, name):
            raise Unsupported(f"{name} is the engine's own", "Use the names of the manual")
        case Record() if name.removeprefix("_") in held.names and (name.startswith("_") or held.cls is slice):
            return owner.fields[name.removeprefix("_")]
    return _of_its_class(writer, owner, name)


def _of_its_class(writer: Writer, owner: Value, name: str) -> Value:
    held = owner.type
    member = _member(writer, held, name)
    if held.python is str and member is MISSING and hasattr(str, name) and not name.startswith("_"):
        return bound(word_method(name), owner)
    if member is not MISSING:
        return _from_class(writer, owner, member)
    if is_in_python(held, name) or name.startswith("__"):
        raise Unsupported(f"{name} is not compiled for {kind_of(owner)}", "Write it with a loop or a plain method")
    fallback = special(held, "__getattr__")
    return call(writer, fallback, owner, constant(writer, name)) if fallback else writer.fail()


def get_attribute(writer: Writer, owner: Value, name: str) -> Value:
    return split(writer, owner, lambda option: _of_one(writer, option, name))


def set_attribute(writer: Writer, given: Value, name: str, value: Value) -> None:
    def of_one(owner: Value) -> None:
        if isinstance(owner.type, Pointer):
            structs.write(writer, owner, name, value)
            return
        if isinstance(owner.type, Static):
            writer.fail(obstacles.LASTING)
        member = _member(writer, owner.type, name)
        if isinstance(member, property) and member.fset:
            call(writer, member.fset, owner, value)
        elif types.is_object(owner.type) and not isinstance(member, property):
            objects.write(writer, owner, name, value)
        else:
            writer.fail()

    split(writer, given, of_one)


@intrinsic(getattr)
def _by_a_word(writer: Writer, owner: Value, name: Value, /) -> Value:
    if not isinstance(name.type, WordType) or len(name.type.words) > _MOST_NAMES:
        raise Unsupported("getattr is given a name that is not one of a few", "Write a function with a case for each")
    cases = words.cases_of(writer, name)
    assert cases
    junction = Junction(writer)
    for edge, option in zip(switch(writer, cases.place, len(cases.options)), cases.options, strict=True):
        junction.arrive_by(edge, functools.partial(get_attribute, writer, owner, option))
    return junction.land()


@intrinsic(primitives.compared_fields)
def _compared_fields(writer: Writer, record: Value) -> Value:
    cls: Any = record.type.python
    return tuple_of(get_attribute(writer, record, field.name) for field in dataclasses.fields(cls) if field.compare)


@intrinsic(hasattr)
def _has_attribute(writer: Writer, given: Value, name: Value, /) -> Value:
    if writer.frame.origin is CodeOrigin.USER:
        raise Unsupported("hasattr is not compiled", "Test the value itself: an attribute that a card lacks is 0")
    return split(writer, given, lambda owner: flag(hasattr(owner.type.python, name.constant)))
