"""The compiler's entry point: type inference for a user's functions, repeated until their types are settled."""

import contextlib
import functools
import gc
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from types import FunctionType
from typing import Any

# The modules that only register rules are imported for that.
from simcards.sim.compiler import (  # noqa: F401
    calls,
    displays,
    frames,
    intrinsics,
    memory,
    patterns,
    runtime,
    stand_ins,
    statements,
    tracing,
    types,
)
from simcards.sim.compiler.assembly import Function
from simcards.sim.compiler.constants import fields_of
from simcards.sim.compiler.flow import convert
from simcards.sim.compiler.obstacles import Obstacle, SourceLine, Unsupported
from simcards.sim.compiler.stages import call
from simcards.sim.compiler.types import Pointer, Record, Tuple, Type, TypeCell
from simcards.sim.compiler.writer import CodeOrigin, Compilation, Setting, Unreachable, Writer
from simcards.sim.native import fields
from simcards.sim.native.foreign import Module, entry_kernel
from simcards.sim.native.struct_views import StructView, hidden_by

_MOST_PASSES = 40
_PASSES_OF_A_GROWING_WORD = 8
_ROOM_FOR_CALLS = 20_000  # one call of the user's takes some dozens of the compiler's


@dataclass(frozen=True)
class Entry:
    """A function of ours that calls the user's. It takes one or two numbers, structs, their views, or tuples."""

    function: Callable[..., Any]
    takes: tuple[Any, ...]
    returns: type


def _type_of(taken: Any) -> Type:
    if isinstance(taken, tuple):
        return Tuple(tuple(map(_type_of, taken)))
    if issubclass(taken, StructView):
        return Record(taken, fields_of(taken), (_type_of(hidden_by(taken)),))
    return types.scalar_for(taken) or Pointer(fields.numba_type(taken))


def _write_entry(writer: Writer, name: str, entry: Entry) -> None:
    assert isinstance(entry.function, FunctionType)
    callee = frames.callee_of(writer, entry.function, CodeOrigin.ENGINE)
    body = Function(writer.assembly.name("f"), ["ptr %context", "ptr %words"], attributes="alwaysinline")
    vars(writer).pop("frame", None)
    frame = frames.new_frame(writer, callee, writer.compilation.root.within(name))
    with writer.in_function(body), writer.in_frame(frame), contextlib.suppress(Unreachable):
        try:
            result = call(writer, entry.function, *memory.load(writer, "%words", _type_of(entry.takes)).parts)
            if not writer.obstacles:
                memory.store(writer, "%words", convert(writer, result, _type_of(entry.returns)))
        except Unsupported as refusal:
            writer.note(refusal)
        writer.do("ret i1 false")
    outer = Function(name, ["ptr %words"], attributes="alwaysinline", is_entry=True, callees=[body])
    outer.variables = {"%context": f"[{runtime.CONTEXT_BYTES} x i8]", "%first": f"[{runtime.FIRST_CHUNK} x i8]"}
    with writer.in_function(outer):
        writer.do("call void @begin(ptr %context, ptr %first)")
        first_argument = writer.get("load ptr, ptr %words")  # the result takes its place
        has_failed = writer.get(f"call i1 @{body.name}(ptr %context, ptr %words)")
        if offset := writer.setting.laps_offset:
            laps = writer.get(f"load i64, ptr {writer.offset('%context', runtime.LAPS)}")
            writer.do(f"call void @add_to(ptr {writer.offset(first_argument, offset)}, i64 {laps})")
        writer.do(f"call void @end(ptr %context, i1 {has_failed})\nret i1 {has_failed}")
    writer.assembly.entries.append(outer)


def _stop_growing_words(widened: Mapping[TypeCell, Type], times: Counter[TypeCell]) -> None:
    """As after `text += word` in a loop."""
    for cell, before in widened.items():
        times[cell.root] += types.longest_word(cell.type) > types.longest_word(before)
        if times[cell.root] >= _PASSES_OF_A_GROWING_WORD:
            cell.widen(types.with_text(cell.type))


def _last_pass(entries: Mapping[str, Entry], setting: Setting, home: SourceLine) -> Writer:
    compilation = Compilation(setting)
    times_grown: Counter[TypeCell] = Counter()
    for _ in range(_MOST_PASSES):
        writer = Writer(compilation)
        for name, entry in entries.items():
            _write_entry(writer, name, entry)
        widened = {cell.root: used for cell, used in writer.used.items() if cell.type != used}
        if not widened and not writer.is_stale:
            return writer
        _stop_growing_words(widened, times_grown)
    writer.obstacles.append(Obstacle(home, "a tuple is put into itself again and again. Keep its parts in a list."))
    return writer


@contextlib.contextmanager
def _with_room() -> Iterator[None]:
    limit, was_collecting = sys.getrecursionlimit(), gc.isenabled()
    sys.setrecursionlimit(max(limit, _ROOM_FOR_CALLS))
    gc.disable()
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)
        if was_collecting:
            gc.enable()


class CodeUnit:
    """It is compiled when it is first asked for more than a kernel."""

    def __init__(self, entries: Mapping[str, Entry], setting: Setting, users_function: FunctionType | None) -> None:
        """`users_function` is named for an obstacle that has no line of its own."""
        self._entries = entries
        self._setting = setting
        code = users_function and users_function.__code__
        self._home = SourceLine(code.co_filename, code.co_firstlineno) if code else SourceLine("", 0)

    @functools.cached_property
    def _outcome(self) -> Module | list[Obstacle]:
        with _with_room():
            writer = _last_pass(self._entries, self._setting, self._home)
        if writer.obstacles:
            return sorted({one if one.line.number else Obstacle(self._home, one.text) for one in writer.obstacles})
        text, kernels = writer.assembly.finished(runtime.TEXT, is_optimised=not self._setting.is_traced)
        return Module(text, kernels, list(self._entries))

    def _module(self) -> Module:
        assert isinstance(self._outcome, Module), self._outcome
        return self._outcome

    @property
    def obstacles(self) -> list[Obstacle]:
        return [] if isinstance(self._outcome, Module) else self._outcome

    @property
    def digest(self) -> str:
        """It changes whenever the machine code would."""
        return self._module().digest

    def kernel(self, name: str) -> Callable[..., Any]:
        return entry_kernel(self._module, name, self._entries[name].returns)
