"""A function that is specialised for its kinds of arguments, with LLVM code of its own, and calling it."""

import contextlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from simcards.sim.compiler import obstacles, runtime
from simcards.sim.compiler.assembly import Function
from simcards.sim.compiler.flow import fitted
from simcards.sim.compiler.types import TypeCell
from simcards.sim.compiler.values import Value, typed
from simcards.sim.compiler.writer import Frame, Writer


@dataclass(eq=False)
class Instance:
    function: Function
    parameters: Mapping[str, TypeCell]  # a fleeting one has none, since its type is the same in every call
    result: TypeCell
    constant: Value | None = None  # that it always returns
    is_recursive: bool = False
    obstacles: list[str] = field(default_factory=list)  # in our code: they are told for every line that calls it

    @classmethod
    def of(cls, function: Function, frame: Frame, given: Mapping[str, Value]) -> "Instance":
        lasting = [name for name, value in given.items() if not value.type.is_fleeting]
        return cls(function, {name: frame.place.cell(("given", name)) for name in lasting}, frame.place.cell("return"))

    def declare_parameters(self, writer: Writer, given: Mapping[str, Value]) -> dict[str, Value]:
        """The arguments of its first call, as the function itself has them."""
        inside = {}
        for name, value in given.items():
            if name in self.parameters:
                self.parameters[name].widen(value.type)
            held = writer.use(self.parameters[name]) if name in self.parameters else value.type
            registers = [writer.assembly.name("%p") for _ in held.slots]
            self.function.parameters += map(" ".join, zip(held.slots, registers, strict=True))
            inside[name] = typed(held, registers)
        return inside

    def call(self, writer: Writer, pointer: str, given: Mapping[str, Value]) -> None:
        arguments = ["ptr %context", f"ptr {pointer}"]
        for name, value in given.items():
            passed = fitted(writer, value, self.parameters[name]) if name in self.parameters else value
            arguments += map(" ".join, zip(passed.type.slots, passed.slots, strict=True))
        writer.call_function(self.function, arguments)


@contextlib.contextmanager
def one_call_deeper(writer: Writer) -> Iterator[None]:
    counter = writer.offset("%context", runtime.DEPTH)
    depth = writer.get(f"load i64, ptr {counter}")
    writer.fail_if(writer.get(f"icmp sge i64 {depth}, {obstacles.DEEPEST_RECURSION}"), obstacles.TOO_DEEP)
    writer.do(f"store i64 {writer.get(f'add i64 {depth}, 1')}, ptr {counter}")
    yield
    writer.do(f"store i64 {depth}, ptr {counter}")
