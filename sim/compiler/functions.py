"""Calling a function that is written in Python.

It is typed once for each kind of arguments, and then has LLVM code of its own, an *instance*. One that needs its
caller's variables, as for a closure or a generator, is written into the caller instead, unless it calls itself.
"""

import contextlib
import inspect
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field

from simcards.sim.compiler import frames, generators, memory, obstacles, runtime, types, variables
from simcards.sim.compiler.assembly import Function
from simcards.sim.compiler.constants import constant
from simcards.sim.compiler.flow import Junction, fitted
from simcards.sim.compiler.frames import Callee
from simcards.sim.compiler.obstacles import Unsupported
from simcards.sim.compiler.stages import Arguments, leave, run
from simcards.sim.compiler.types import Cell
from simcards.sim.compiler.values import Value, typed
from simcards.sim.compiler.writer import Frame, Origin, Place, Unreachable, Writer

_ALWAYS_INLINED = 400  # lines of LLVM IR in a user's function, less those of its callees


@dataclass(eq=False)
class Instance:
    function: Function
    parameters: Mapping[str, Cell]
    result: Cell
    constant: Value | None = None  # that it always returns
    is_recursive: bool = False
    obstacles: list[str] = field(default_factory=list)  # in our code: they are told for every line that calls it


class _ReturnsFleeting(Exception):
    pass


def _run_body(writer: Writer, frame: Frame, given: Mapping[str, Value]) -> Value:
    end = Junction(writer)
    frame.on_return = lambda value: leave(lambda: end.arrive(value))
    with writer.in_frame(frame):
        frames.enter(writer, frame, given)
        with contextlib.suppress(Unreachable):
            run(writer, frame.scope.body)
            end.arrive()
        result = end.land()
    if not result.type.is_fleeting:
        variables.drop(writer, frame)
    return result


def _declare_parameters(writer: Writer, instance: Instance, given: Mapping[str, Value]) -> dict[str, Value]:
    inside = {}
    for name, value in given.items():
        if name in instance.parameters:
            instance.parameters[name].widen(value.type)
        held = writer.use(instance.parameters[name]) if name in instance.parameters else value.type
        registers = [writer.assembly.name("%p") for _ in held.slots]
        instance.function.parameters += map(" ".join, zip(held.slots, registers, strict=True))
        inside[name] = typed(held, registers)
    return inside


def _write_instance(writer: Writer, frame: Frame, given: Mapping[str, Value], sees_caller: bool) -> Instance:
    function = Function(writer.assembly.name("f"), ["ptr %context", "ptr %result"])
    cells = {name: frame.place.cell(("given", name)) for name, value in given.items() if not value.type.is_fleeting}
    instance = frame.instance = Instance(function, cells, frame.place.cell(("given", "back")))
    obstacles_before = len(writer.obstacles)
    with writer.in_function(function), contextlib.suppress(Unreachable):
        writer.known = writer.known if sees_caller else {}
        variables.leave_registers(writer)
        result = _run_body(writer, frame, _declare_parameters(writer, instance, given))
        if result.type.is_fleeting:
            raise _ReturnsFleeting
        with writer.in_frame(frame):
            memory.store(writer, "%result", fitted(writer, result, instance.result))
        writer.do("ret i1 false")
        instance.constant = result if result.is_literal and result.type == instance.result.type else None
    is_small = frame.origin is not Origin.USER or sum(len(block.lines) for block in function.blocks) < _ALWAYS_INLINED
    function.attributes = "" if instance.is_recursive else "alwaysinline" if is_small else "inlinehint"
    if frame.origin is not Origin.USER:
        instance.obstacles = [
            found.text
            for found in writer.obstacles[obstacles_before:]
            if frame.caller and found.line.number == frame.caller.line
        ]
    return instance


def _call_instance(writer: Writer, instance: Instance, given: Mapping[str, Value]) -> Value:
    passed = [
        fitted(writer, value, instance.parameters[name]) if name in instance.parameters else value
        for name, value in given.items()
    ]
    returned = writer.use(instance.result)
    words = memory.new_words(writer, memory.bytes_of(returned))
    slots = [" ".join(pair) for value in passed for pair in zip(value.type.slots, value.slots, strict=True)]
    writer.call_function(instance.function, ["ptr %context", f"ptr {words}", *slots])
    if returned == types.NEVER:
        writer.fail()
    return instance.constant or memory.load(writer, words, returned)


def _call_itself(writer: Writer, active: Frame, given: Mapping[str, Value]) -> Value:
    if not active.instance:
        writer.compilation.recursive.add(active.scope)
        writer.is_stale = True
        writer.fail()
    active.instance.is_recursive = True
    counter = writer.offset("%context", runtime.DEPTH)
    depth = writer.get(f"load i64, ptr {counter}")
    writer.fail_if(writer.get(f"icmp sge i64 {depth}, {obstacles.DEEPEST_RECURSION}"), obstacles.TOO_DEEP)
    writer.do(f"store i64 {writer.get(f'add i64 {depth}, 1')}, ptr {counter}")
    result = _call_instance(writer, active.instance, given)
    writer.do(f"store i64 {depth}, ptr {counter}")
    return result


def _shared_instance(writer: Writer, callee: Callee, given: Mapping[str, Value], identity: Hashable) -> Instance:
    key = callee.scope, callee.function, *(value.type for value in given.values())
    place: Place = writer.compilation.root.within(key)
    if place not in writer.instances:
        writer.instances[place] = _write_instance(
            writer, frames.new_frame(writer, callee, place, identity), given, False
        )
    instance: Instance = writer.instances[place]
    for text in instance.obstacles:
        writer.note_text(text)
    return instance


def _default(writer: Writer, callee: Callee, name: str) -> Value:
    if not callee.is_inner:
        return constant(writer, inspect.signature(callee.function, follow_wrapped=False).parameters[name].default)
    assert callee.enclosing
    return variables.read(writer, callee.enclosing.variables[default_name(callee, name)])


def default_name(callee: Callee, parameter: str) -> str:
    """Of the variable in which the default of an inner function waits."""
    return f"{parameter} at {callee.scope.node.lineno}:{callee.scope.node.col_offset}"


def call_python(writer: Writer, callee: Callee, arguments: Arguments) -> Value:
    given = frames.bind(writer, callee, arguments, lambda name: _default(writer, callee, name))
    if callee.origin is not Origin.LIBRARY and callee.function not in writer.setting.gatherers.values():
        for value in given.values():  # only those are known to loop over an argument just once
            generators.share(value.type)
    scope, compilation = callee.scope, writer.compilation
    if scope.is_generator:
        return generators.new_generator(writer, callee, given)
    kinds = [value.type for value in given.values()]
    told_apart_by = [kind for kind in kinds if kind.is_fleeting or callee.origin is not Origin.USER]
    identity = scope, callee.function, callee.enclosing, *told_apart_by
    for frame in writer.frame.callers():
        if frame.identity == identity:
            return _call_itself(writer, frame, given)
    sees_caller = bool(callee.enclosing) or any(kind.is_fleeting for kind in kinds)
    has_own_lists = not any(kind.slots for kind in kinds)  # as each `set()` has
    if scope not in compilation.inlined and (scope in compilation.recursive or not (sees_caller or has_own_lists)):
        try:
            if not sees_caller:
                return _call_instance(writer, _shared_instance(writer, callee, given, identity), given)
            frame = frames.new_frame(writer, callee, frames.place_of_call(writer, callee, given), identity)
            return _call_instance(writer, _write_instance(writer, frame, given, sees_caller), given)
        except _ReturnsFleeting:
            compilation.inlined.add(scope)
    if scope in compilation.recursive and callee.origin is Origin.USER:
        raise Unsupported("a function that calls itself returns a generator or a function", "Return a list")
    return _run_body(
        writer, frames.new_frame(writer, callee, frames.place_of_call(writer, callee, given), identity), given
    )
