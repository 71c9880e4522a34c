"""Setting and reading variables, and what is known of them from one line to the next."""

from collections.abc import Callable, Iterable

from simcards.sim.compiler import memory, types
from simcards.sim.compiler.flow import fitted, narrow
from simcards.sim.compiler.obstacles import Unsupported
from simcards.sim.compiler.types import Static, Type, Union, WordType
from simcards.sim.compiler.values import Value, flag, typed
from simcards.sim.compiler.writer import Frame, KnownValue, Storage, Variable, Writer

_GONE = Static("a closure or a generator")  # what a variable's storage holds in place of a fleeting value


def _mark(writer: Writer, variable: Variable, is_set: bool) -> None:
    """Most variables are never read where they may be unset, and need no mark."""
    memory.borrow(writer, variable.is_set)
    instruction = f"store i1 {flag(is_set).slot}, ptr {variable.is_set.names[0]}"
    writer.do(lambda: instruction if variable.may_be_unset else "")


def declare(writer: Writer, frame: Frame, name: str, times_set: int = 2) -> Variable:
    is_steady = name not in frame.scope.set_from_within
    variable = Variable(name, frame.place.cell(name), is_steady, times_set == 1, memory.new_storage(writer, types.BOOL))
    frame.variables[name] = variable
    _mark(writer, variable, False)
    return variable


def find(frame: Frame, name: str) -> Variable | None:
    inner: Frame | None = frame
    while inner and name not in inner.variables:
        inner = inner.enclosing
    return inner.variables[name] if inner else None


def _storage(writer: Writer, variable: Variable) -> Storage:
    held = writer.use(variable.cell)
    if not variable.storage or variable.storage.type != held:
        owner = variable.is_set.owner
        variable.storage = Storage(held, tuple(writer.room(slot, owner) for slot in held.slots), owner)
    return variable.storage


def assign(writer: Writer, variable: Variable, value: Value) -> None:
    may_be_resumed = writer.stack_owner is not writer.function  # then no register lasts from one line to the next
    known = KnownValue(value.type, value if value.is_literal or not may_be_resumed else None)
    if value.type.is_fleeting:
        known = KnownValue(fleeting=memory.new_storage(writer, value.type))
        assert known.fleeting
        memory.put(writer, known.fleeting, value)
        value = Value(_GONE)
    stored = fitted(writer, value, variable.cell)
    storing = memory.putting(writer, _storage(writer, variable), stored)
    writer.do(lambda: storing if variable.is_loaded else "")
    _mark(writer, variable, True)
    writer.known[variable] = known if variable.is_steady else KnownValue()


def give(writer: Writer, parameter: Variable, value: Value) -> None:
    assign(writer, parameter, value)
    if parameter.is_set_once and parameter.is_steady:
        literal = value if value.is_literal else None
        parameter.as_given = KnownValue(value.type, literal, writer.known[parameter].fleeting)


def read(writer: Writer, variable: Variable) -> Value:
    known = writer.known.get(variable) or variable.as_given
    if known and known.fleeting:
        return memory.take(writer, known.fleeting)
    if known and known.value:
        return known.value
    variable.is_loaded = True
    if not known:
        variable.may_be_unset = True
        writer.fail_if(writer.get(f"xor i1 {memory.take(writer, variable.is_set).slot}, true"))
    value = memory.take(writer, _storage(writer, variable))
    if value.type == types.NEVER:
        writer.fail()
    if known and known.type:
        value = narrow(writer, value, {option.family for option in known.type.alternatives})
        if isinstance(known.type, WordType) and isinstance(value.type, WordType):
            value = typed(known.type, value.slots)
    if _GONE in value.type.alternatives:
        raise Unsupported(
            f"{variable.name} holds a generator or an inner function that was made in a branch or an earlier lap",
            "Make it where it is used, or keep a list",
        )
    return value


def restrict(writer: Writer, variable: Variable, is_possible: Callable[[Type], bool]) -> None:
    """After a test that rules some alternatives out."""
    known = writer.known.get(variable) or variable.as_given or KnownValue()
    held = known.type or writer.use(variable.cell)
    if variable.is_steady and not known.fleeting and isinstance(held, Union):
        left = types.union_of(filter(is_possible, held.options))
        value = known.value and narrow(writer, known.value, {option.family for option in left.alternatives})
        writer.known[variable] = KnownValue(left, value)


def forget(writer: Writer, names: Iterable[str]) -> None:
    """At the head of a loop that sets them. They stay set."""
    for name in names:
        variable = find(writer.frame, name)
        if variable and variable in writer.known:
            writer.known[variable] = KnownValue()


def drop(writer: Writer, frame: Frame) -> None:
    for variable in frame.variables.values():
        writer.known.pop(variable, None)


def leave_registers(writer: Writer) -> None:
    """For code in another function."""
    for variable, known in writer.known.items():
        if known.value and not known.value.is_literal:
            writer.known[variable] = KnownValue(known.type)


def keep_only_what_lasts(writer: Writer) -> None:
    """For code that will be run from other points too."""
    lasting = writer.known.items()
    writer.known = {
        one: known if known.fleeting and one.is_set_once else one.as_given or KnownValue() for one, known in lasting
    }
