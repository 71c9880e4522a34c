"""The steps that call each other. Each later module registers its rules here, so that imports run one way."""

import ast
import functools
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from simcards.sim.compiler.flow import split
from simcards.sim.compiler.obstacles import Unsupported
from simcards.sim.compiler.types import Type
from simcards.sim.compiler.values import NOT_KNOWN, Value, static
from simcards.sim.compiler.writer import Unreachable, Writer
from simcards.sim.support.errors import log

Rule = TypeVar("Rule", bound=Callable[..., Any])
# What is compiled in place of a function: by a rule that takes the writer and the values, or as other Python.
INTRINSICS: dict[int, Callable[..., Value | None]] = {}
STAND_INS: dict[int | tuple[int, str], Any] = {}  # both by its id, or by that of its class and its name

_OUR_FAULTS = (AssertionError, AttributeError, LookupError, RecursionError, TypeError, ValueError)
_LOOK_FIRST = "Test for the case first, with `if`"
_WITHOUT_A_RULE: Mapping[type[ast.AST], tuple[str, str]] = {
    ast.Try: ("`try` is not compiled", _LOOK_FIRST),
    ast.With: ("`with` is not compiled", "Do that at the top of the file"),
    ast.ClassDef: ("a class inside a function is not compiled", "Use a tuple or a dict"),
    ast.Yield: ("`yield` gives no value in compiled code", "Write it as a line of its own"),
    ast.YieldFrom: ("`yield from` gives no value in compiled code", "Write it as a line of its own"),
}


@dataclass(frozen=True)
class Arguments:
    by_place: tuple[Value, ...]
    by_name: Mapping[str, Value] = field(default_factory=dict)
    rest: Value | None = None  # a last `*` whose length is not known

    def after(self, first: Value) -> "Arguments":
        return Arguments((first, *self.by_place), self.by_name, self.rest)

    @property
    def values(self) -> list[Value]:
        return [*self.by_place, *self.by_name.values(), *([self.rest] if self.rest else [])]


def intrinsic(*functions: object) -> Callable[[Rule], Rule]:
    def register(rule: Rule) -> Rule:
        INTRINSICS.update(dict.fromkeys(map(id, functions), rule))
        return rule

    return register


def refusal_of(node: ast.AST) -> Unsupported:
    unknown = (f"`{ast.unparse(node).splitlines()[0][:40]}` is not compiled", "Write it in plainer steps")
    return Unsupported(*_WITHOUT_A_RULE.get(type(node), unknown))


@functools.singledispatch
def expression_rule(node: ast.expr, writer: Writer) -> Value:
    raise refusal_of(node)


@functools.singledispatch
def statement_rule(node: ast.stmt, writer: Writer) -> None:
    raise refusal_of(node)


@functools.singledispatch
def call_rule(kind: Type, writer: Writer, callee: Value, arguments: Arguments) -> Value:
    writer.fail()  # it is not callable


def _as_refusal(error: Exception) -> Unsupported:
    """Code that the compiler itself stumbles over can still run in Python."""
    if isinstance(error, Unsupported):
        return error
    log.debug("The compiler has failed:", exc_info=error)
    return Unsupported("the compiler fails at this line", "Write it in plainer steps")


def evaluate(writer: Writer, node: ast.expr) -> Value:
    frame = writer.frame
    outer, frame.node = frame.node, node
    try:
        return expression_rule(node, writer)
    except (Unsupported, *_OUR_FAULTS) as error:
        writer.note(_as_refusal(error))
        return NOT_KNOWN
    finally:
        frame.node = outer


def run(writer: Writer, statements: list[ast.stmt]) -> None:
    for statement in statements:
        writer.frame.node = statement
        try:
            statement_rule(statement, writer)
        except (Unsupported, *_OUR_FAULTS) as error:
            writer.note(_as_refusal(error))


def call_value(writer: Writer, callee: Value, arguments: Arguments) -> Value:
    return split(writer, callee, lambda option: call_rule(option.type, writer, option, arguments))


def call(writer: Writer, function: object, *values: Value) -> Value:
    """For a rule that is written in terms of a function of Python's or of the library."""
    return call_value(writer, static(function), Arguments(values))


def leave(arrive: Callable[[], None]) -> None:
    """Control goes on at a junction, and not after this."""
    arrive()
    raise Unreachable
