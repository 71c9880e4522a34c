"""Calling a function that is written in Python.

It is typed once for each kind of arguments, and then has LLVM code of its own, an *instance*. One that needs its
caller's variables, as for a closure or a generator, is written into the caller instead, unless it calls itself.
"""

import contextlib
import inspect
from collections.abc import Hashable, Mapping

from simcards.sim.compiler import frames, generators, memory, types, variables
from simcards.sim.compiler.assembly import Function
from simcards.sim.compiler.constants import constant
from simcards.sim.compiler.flow import Junction, fitted
from simcards.sim.compiler.frames import Callee
from simcards.sim.compiler.instances import Instance, one_call_deeper
from simcards.sim.compiler.obstacles import Unsupported
from simcards.sim.compiler.stages import Arguments, leave, run
from simcards.sim.compiler.values import Value
from simcards.sim.compiler.writer import CallSite, CodeOrigin, Frame, Unreachable, Writer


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


def _write_instance(writer: Writer, frame: Frame, given: Mapping[str, Value], sees_caller: bool) -> Instance:
    function = Function(writer.assembly.name("f"), ["ptr %context", "ptr %result"])
    instance = frame.instance = Instance.of(function, frame, given)
    obstacles_before = len(writer.obstacles)
    with writer.in_function(function), contextlib.suppress(Unreachable):
        writer.known = writer.known if sees_caller else {}
        variables.leave_registers(writer)
        result = _run_body(writer, frame, instance.declare_parameters(writer, given))
        if result.type.is_fleeting:
            raise _ReturnsFleeting
        with writer.in_frame(frame):
            memory.store(writer, "%result", fitted(writer, result, instance.result))
        writer.do("ret i1 false")
        instance.constant = result if result.is_literal and result.type == instance.result.type else None
    function.weigh(may_be_inlined=not instance.is_recursive, is_ours=frame.origin is not CodeOrigin.USER)
    if frame.caller and frame.origin is not CodeOrigin.USER:
        found = writer.obstacles[obstacles_before:]
        instance.obstacles = [one.text for one in found if one.line.number == frame.caller.line]
    return instance


def _call_instance(writer: Writer, instance: Instance, given: Mapping[str, Value]) -> Value:
    returned = writer.use(instance.result)
    words = memory.new_words(writer, memory.bytes_of(returned))
    instance.call(writer, words, given)
    if returned == types.NEVER:
        writer.fail()
    return instance.constant or memory.load(writer, words, returned)


def _call_itself(writer: Writer, active: Frame, given: Mapping[str, Value]) -> Value:
    active.instance.is_recursive = True
    with one_call_deeper(writer):
        return _call_instance(writer, active.instance, given)


def _shared_instance(writer: Writer, callee: Callee, given: Mapping[str, Value], identity: Hashable) -> Instance:
    key = callee.scope, callee.function, *(value.type for value in given.values())
    place: CallSite = writer.compilation.root.within(key)
    if place not in writer.instances:
        frame = frames.new_frame(writer, callee, place, identity)
        writer.instances[place] = _write_instance(writer, frame, given, sees_caller=False)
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


def _identity(callee: Callee, given: Mapping[str, Value]) -> Hashable:
    """A user's function that is called with other types calls itself. One of ours only goes deeper into a value."""
    kinds = [value.type for value in given.values() if value.type.is_fleeting or callee.origin is not CodeOrigin.USER]
    return callee.scope, callee.function, callee.enclosing, *kinds


def _frame_here(writer: Writer, callee: Callee, given: Mapping[str, Value]) -> Frame:
    return frames.new_frame(writer, callee, frames.place_of_call(writer, callee, given), _identity(callee, given))


def _call_anew(writer: Writer, callee: Callee, given: Mapping[str, Value]) -> Value:
    scope, compilation = callee.scope, writer.compilation
    sees_caller = bool(callee.enclosing) or any(value.type.is_fleeting for value in given.values())
    needs_own_cells = not any(value.slots for value in given.values())  # or all calls of `set()` would have one type
    is_recursive = scope in compilation.recursive
    if scope not in compilation.inlined and (is_recursive or not (sees_caller or needs_own_cells)):
        try:
            if sees_caller:
                instance = _write_instance(writer, _frame_here(writer, callee, given), given, sees_caller)
            else:
                instance = _shared_instance(writer, callee, given, _identity(callee, given))
            return _call_instance(writer, instance, given)
        except _ReturnsFleeting:
            compilation.inlined.add(scope)
    if is_recursive and callee.origin is CodeOrigin.USER:
        raise Unsupported("a function that calls itself returns a generator or a function", "Return a list")
    return _run_body(writer, _frame_here(writer, callee, given), given)


def call_python(writer: Writer, callee: Callee, arguments: Arguments) -> Value:
    given = frames.bind(writer, callee, arguments, lambda name: _default(writer, callee, name))
    loops_once = callee.origin is CodeOrigin.LIBRARY or callee.function in writer.setting.gatherers.values()
    for value in () if loops_once else given.values():
        generators.share(value.type)
    identity = _identity(callee, given)
    active = next((frame for frame in writer.frame.callers() if frame.identity == identity), None)
    if active and not active.instance:  # the next pass will know
        writer.compilation.recursive.add(callee.scope)
        writer.is_stale = True
        writer.fail()
    if not callee.scope.is_generator:
        return _call_itself(writer, active, given) if active else _call_anew(writer, callee, given)
    if callee.origin is not CodeOrigin.USER:
        return generators.new_generator(writer, callee, given)
    if callee.scope in writer.compilation.recursive:
        return generators.new_recursive_generator(writer, callee, given, identity, active)
    return generators.new_generator(writer, callee, given, identity)
