"""Generators, on which every loop rests.

One that a single loop uses up is fused with it: the loop's body is written where it yields. One that is *shared*, as in
a variable, becomes a function that goes on where it last stopped.
"""

import contextlib
import enum
import types as python_types
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass

from simcards.sim.compiler import frames, memory, types, variables
from simcards.sim.compiler.assembly import Block, Function
from simcards.sim.compiler.constants import constant
from simcards.sim.compiler.flow import Junction, branches, fitted, split
from simcards.sim.compiler.frames import Callee
from simcards.sim.compiler.instances import Instance, one_call_deeper
from simcards.sim.compiler.library import primitives
from simcards.sim.compiler.members import special
from simcards.sim.compiler.obstacles import Unsupported
from simcards.sim.compiler.operators import refuse_or_fail
from simcards.sim.compiler.stages import call, intrinsic, leave, run
from simcards.sim.compiler.types import Fleeting, Static, Type
from simcards.sim.compiler.values import NOT_KNOWN, Value, tuple_of, whole
from simcards.sim.compiler.writer import Frame, Storage, Unreachable, Writer

_EXHAUSTED = -1
_OF_RESUMING = ["ptr %context", "ptr %result"]


@dataclass(eq=False)
class Generator(Fleeting):
    frame: Frame
    stop: Storage  # the number of the `yield` at which it stands, from 1
    key: Hashable
    is_shared: bool = False
    resuming: Function | None = None

    @property
    def python(self) -> type:
        return python_types.GeneratorType


@dataclass(eq=False)
class RecursiveGenerator(Generator):
    """Each of its calls has its variables in the arena, and its one slot points to them."""

    slots = (types.POINTER,)


def share(held: Type) -> None:
    if isinstance(held, Generator):
        held.is_shared = True
    for part in held.parts if held.is_fleeting else ():
        share(part)


def new_generator(writer: Writer, callee: Callee, given: Mapping[str, Value], identity: Hashable = None) -> Value:
    frame = frames.new_frame(writer, callee, frames.place_of_call(writer, callee, given), identity)
    frames.enter(writer, frame, given)
    stop = memory.new_storage(writer, types.INT)
    memory.put(writer, stop, whole(0))
    return Value(Generator(frame, stop, frame.place))


def _write_recursive(writer: Writer, frame: Frame, given: Mapping[str, Value]) -> None:
    """One function fills a new frame, and the other resumes one."""
    room = Function(writer.assembly.name("frame"))
    starting = Instance.of(
        Function(writer.assembly.name("start"), ["ptr %context", "ptr %frame"], frame=room), frame, given
    )
    with writer.in_function(starting.function, room):
        frames.enter(writer, frame, starting.declare_parameters(writer, given))
        stop = memory.new_storage(writer, types.INT)
        memory.put(writer, stop, whole(0))
        writer.do("ret i1 false")
    generator = RecursiveGenerator(frame, stop, frame.place, is_shared=True)
    frame.instance = starting, generator
    _write_resuming(
        writer, generator, Function(writer.assembly.name("resume"), [*_OF_RESUMING, "ptr %frame"], frame=room)
    )


def new_recursive_generator(
    writer: Writer, callee: Callee, given: Mapping[str, Value], identity: Hashable, active: Frame | None
) -> Value:
    """`active` is the frame of the first call, if this is a later one."""
    frame = active or frames.new_frame(writer, callee, frames.place_of_call(writer, callee, given), identity)
    if not active:
        _write_recursive(writer, frame, given)
    starting, generator = frame.instance
    pointer = memory.allocate(writer, starting.function.frame.size)
    starting.call(writer, pointer, given)
    return Value(generator, (pointer,))


@intrinsic(primitives.begin)
def begin(writer: Writer, iterable: Value) -> Value:
    def of_one(value: Value) -> Value:
        if isinstance(value.type, Generator):
            return value
        if isinstance(value.type, Static) and isinstance(value.constant, enum.EnumType):
            members = writer.compilation.kept.setdefault(value.constant, tuple(value.constant))
            return begin(writer, constant(writer, members))
        if method := special(value.type, "__iter__"):
            return call(writer, method, value)
        refuse_or_fail(writer, "a loop", {value: "__iter__"})

    return split(writer, iterable, of_one)


def begin_or_note(writer: Writer, iterable: Value) -> Value:
    try:
        return begin(writer, iterable)
    except Unsupported as refusal:
        writer.note(refusal)
        return NOT_KNOWN


@intrinsic(iter)
def _iterator(writer: Writer, iterable: Value, /) -> Value:
    iterator = begin(writer, iterable)
    share(iterator.type)
    return iterator


def _run_body(writer: Writer, frame: Frame, on_yield: Callable[[Value], None]) -> None:
    end = Junction(writer)
    frame.on_yield, frame.on_return = on_yield, lambda value: leave(end.arrive)
    with writer.in_frame(frame), contextlib.suppress(Unreachable):
        run(writer, frame.scope.body)
        end.arrive()
    end.land()


def _write_resuming(writer: Writer, generator: Generator, function: Function) -> None:
    """It gives the next item in a tuple, or None."""
    generator.resuming = function
    with writer.in_function(function, generator.stop.owner):
        variables.keep_only_what_lasts(writer)
        start, stop = writer.block, memory.take(writer, generator.stop).slot
        stops: list[Block] = [writer.new_block()]
        returning = Junction(writer)

        def on_yield(item: Value) -> None:
            if item.type.is_fleeting:
                raise Unsupported("a generator that is kept gives generators or functions", "Let it give lists")
            memory.put(writer, generator.stop, whole(len(stops)))
            returning.arrive(tuple_of([item]))
            stops.append(writer.new_block())
            writer.block = stops[-1]

        writer.block = stops[0]
        exhausted = writer.edge(writer.new_block())
        with contextlib.suppress(Unreachable):
            _run_body(writer, generator.frame, on_yield)
            memory.put(writer, generator.stop, whole(_EXHAUSTED))
            returning.arrive()
        returning.arrive_by(exhausted, lambda: None)
        cases = " ".join(f"i64 {number}, label %{block.label}" for number, block in enumerate(stops))
        start.lines.append(f"switch i64 {stop}, label %{exhausted.block.label} [{cases}]")
        memory.store(writer, "%result", fitted(writer, returning.land(), generator.frame.place.cell("yield")))
        writer.do("ret i1 false")


@intrinsic(primitives.advance)
def advance(writer: Writer, iterator: Value) -> Value:
    def of_one(value: Value) -> Value:
        generator = value.type
        if not isinstance(generator, Generator):
            refuse_or_fail(writer, "next", {value: "__next__"})
        generator.is_shared = True
        if not generator.resuming:
            _write_resuming(
                writer, generator, Function(writer.assembly.name("resume"), [*_OF_RESUMING], attributes="inlinehint")
            )
        assert generator.resuming
        returned = writer.use(generator.frame.place.cell("yield"))
        words = memory.new_words(writer, memory.bytes_of(returned))
        with one_call_deeper(writer) if value.slots else contextlib.nullcontext():
            writer.call_function(generator.resuming, [f"ptr {one}" for one in ("%context", words, *value.slots)])
        return memory.load(writer, words, returned)

    return split(writer, iterator, of_one)


def _by_resuming(writer: Writer, iterator: Value, body: Callable[[Value], None]) -> None:
    head, end, kept = writer.new_block(), Junction(writer), memory.new_storage(writer, iterator.type)
    memory.put(writer, kept, iterator)  # the body may yield, and no register outlasts that
    writer.do(f"br label %{head.label}")
    writer.block = head
    for edge, found in branches(writer, advance(writer, memory.take(writer, kept))):
        writer.resume(edge)
        if found.type == types.NONE:
            end.arrive()
            continue
        with contextlib.suppress(Unreachable):
            body(found.parts[0])
            writer.do(f"br label %{head.label}")
    end.land()


def for_each(writer: Writer, iterable: Value, body: Callable[[Value], None]) -> None:
    """`body` may be written more than once."""
    consumer = writer.frame

    def in_the_consumer(item: Value) -> None:
        with writer.in_frame(consumer):
            body(item)

    def over_one(iterator: Value) -> None:
        generator = iterator.type
        assert isinstance(generator, Generator)
        if generator.is_shared:
            _by_resuming(writer, iterator, body)
        else:
            _run_body(writer, generator.frame, in_the_consumer)
            variables.drop(writer, generator.frame)

    iterators = begin_or_note(writer, iterable)
    if iterators.type == types.UNKNOWN:
        skipped = writer.edge(writer.new_block())
        with contextlib.suppress(Unreachable):
            body(NOT_KNOWN)  # for the obstacles in it
        writer.resume(skipped)
    else:
        split(writer, iterators, over_one)
