"""Statements, other than `match`."""

import ast
import contextlib
import functools
import importlib
import sys
from collections.abc import Callable

from simcards.sim.compiler import generators, memory, obstacles, operators, runtime, types, variables
from simcards.sim.compiler.assignments import assign, set_name
from simcards.sim.compiler.attributes import get_attribute, set_attribute
from simcards.sim.compiler.conditions import branch, either
from simcards.sim.compiler.constants import constant
from simcards.sim.compiler.expressions import OPERATORS, inner_function
from simcards.sim.compiler.flow import Junction
from simcards.sim.compiler.obstacles import Unsupported
from simcards.sim.compiler.scopes import names_set_in
from simcards.sim.compiler.stages import evaluate, leave, refusal_of, run, statement_rule
from simcards.sim.compiler.subscripts import delete_item, get_item, set_item
from simcards.sim.compiler.values import NOT_KNOWN, NOTHING, Value, whole
from simcards.sim.compiler.writer import CodeOrigin, Unreachable, Writer

_IMPORTABLE = ("math", "itertools", "collections", "functools", "operator", "numpy")


@statement_rule.register(ast.Pass)
@statement_rule.register(ast.Nonlocal)
@statement_rule.register(ast.Global)
def _nothing(node: ast.stmt, writer: Writer) -> None:
    pass


@statement_rule.register
def _expression(node: ast.Expr, writer: Writer) -> None:
    on_yield, inner = writer.frame.on_yield, node.value
    if isinstance(inner, ast.Yield) and on_yield:
        on_yield(evaluate(writer, inner.value) if inner.value else NOTHING)
    elif isinstance(inner, ast.YieldFrom) and on_yield:
        generators.for_each(writer, evaluate(writer, inner.value), on_yield)
    elif not isinstance(inner, ast.Constant):
        evaluate(writer, inner)


@statement_rule.register
def _assignment(node: ast.Assign, writer: Writer) -> None:
    value = evaluate(writer, node.value)
    for target in node.targets:
        assign(writer, target, value)


@statement_rule.register
def _annotated_assignment(node: ast.AnnAssign, writer: Writer) -> None:
    if node.value:
        assign(writer, node.target, evaluate(writer, node.value))


@statement_rule.register
def _augmented_assignment(node: ast.AugAssign, writer: Writer) -> None:
    def changed(old: Value) -> Value:
        return operators.calculate(writer, OPERATORS[type(node.op)], old, evaluate(writer, node.value), in_place=True)

    target = node.target
    if isinstance(target, ast.Name):
        set_name(writer, target.id, changed(evaluate(writer, target)))
    elif isinstance(target, ast.Attribute):
        owner = evaluate(writer, target.value)
        set_attribute(writer, owner, target.attr, changed(get_attribute(writer, owner, target.attr)))
    else:
        container, key = evaluate(writer, target.value), evaluate(writer, target.slice)
        set_item(writer, container, key, changed(get_item(writer, container, key)))


@statement_rule.register
def _delete(node: ast.Delete, writer: Writer) -> None:
    for target in node.targets:
        if not isinstance(target, ast.Subscript):
            raise Unsupported("`del` is compiled only for an item", "Leave it out, or set the variable to None")
        delete_item(writer, evaluate(writer, target.value), evaluate(writer, target.slice))


@statement_rule.register
def _return(node: ast.Return, writer: Writer) -> None:
    assert writer.frame.on_return
    writer.frame.on_return(evaluate(writer, node.value) if node.value else NOTHING)


@statement_rule.register
def _raise(node: ast.Raise, writer: Writer) -> None:
    writer.fail()


@statement_rule.register
def _assert(node: ast.Assert, writer: Writer) -> None:
    either(writer, node.test, lambda: None, writer.fail)


@statement_rule.register
def _if(node: ast.If, writer: Writer) -> None:
    either(writer, node.test, lambda: run(writer, node.body), lambda: run(writer, node.orelse))


@statement_rule.register
def _define(node: ast.FunctionDef, writer: Writer) -> None:
    if node.decorator_list:
        writer.note(Unsupported("a decorator on an inner function is not compiled", "Leave it out"))
    set_name(writer, node.name, inner_function(writer, node))


def _imported(writer: Writer, module: str, name: str = "") -> Value:
    if module not in sys.modules and module not in _IMPORTABLE:
        writer.note(Unsupported(f"{module} is first imported inside a function", "Import it at the top of the file"))
        return NOT_KNOWN
    value = constant(writer, importlib.import_module(module))
    return get_attribute(writer, value, name) if name else value


@statement_rule.register
def _import(node: ast.Import, writer: Writer) -> None:
    for alias in node.names:
        package = alias.name.partition(".")[0]
        set_name(writer, alias.asname or package, _imported(writer, alias.name if alias.asname else package))


@statement_rule.register
def _import_from(node: ast.ImportFrom, writer: Writer) -> None:
    for alias in node.names:
        set_name(
            writer, alias.asname or alias.name, _imported(writer, "." * node.level + (node.module or ""), alias.name)
        )


@statement_rule.register(ast.Try)
@statement_rule.register(ast.With)
@statement_rule.register(ast.ClassDef)
def _refused_block(node: ast.Try | ast.With | ast.ClassDef, writer: Writer) -> None:
    """Its body may hold further obstacles."""
    writer.note(refusal_of(node))
    for name in names_set_in(node):
        set_name(writer, name, NOT_KNOWN)
    after = writer.edge(writer.new_block())
    with contextlib.suppress(Unreachable):
        run(writer, [] if isinstance(node, ast.ClassDef) else node.body)
    writer.resume(after)


# Loops.


def _lap_counter(writer: Writer) -> Callable[[], None]:
    """What to write at the start of each lap."""
    most_laps = writer.setting.most_laps
    if not most_laps or writer.frame.origin is not CodeOrigin.USER:
        return lambda: None
    counter = memory.new_storage(writer, types.INT)
    memory.put(writer, counter, whole(0))

    def count() -> None:
        laps = writer.get(f"add nsw i64 {memory.take(writer, counter).slot}, 1")
        writer.fail_if(writer.get(f"icmp sgt i64 {laps}, {most_laps}"), obstacles.ENDLESS)
        memory.put(writer, counter, whole(laps))
        writer.do(f"call void @add_to(ptr {writer.offset('%context', runtime.LAPS)}, i64 1)")

    return count


def _lap(writer: Writer, node: ast.For | ast.While, broken: Junction) -> None:
    frame, end = writer.frame, Junction(writer)
    frame.loops.append((broken.arrive, end.arrive))
    with contextlib.suppress(Unreachable):
        run(writer, node.body)
        end.arrive()
    frame.loops.pop()
    frame.node = node
    end.land()


def _after_loop(writer: Writer, node: ast.For | ast.While, loop: Callable[[], object], broken: Junction) -> None:
    with contextlib.suppress(Unreachable):
        loop()
        run(writer, node.orelse)
        broken.arrive()
    broken.land()


@statement_rule.register
def _while(node: ast.While, writer: Writer) -> None:
    variables.forget(writer, names_set_in(node))
    count_lap, head = _lap_counter(writer), writer.new_block()
    writer.do(f"br label %{head.label}")
    writer.block = head
    more, done, broken = Junction(writer), Junction(writer), Junction(writer)
    branch(writer, node.test, more, done)
    with contextlib.suppress(Unreachable):
        more.land()
        count_lap()
        _lap(writer, node, broken)
        writer.do(f"br label %{head.label}")
    _after_loop(writer, node, done.land, broken)


@statement_rule.register
def _for(node: ast.For, writer: Writer) -> None:
    iterator = generators.begin_or_note(writer, evaluate(writer, node.iter))
    changing = [name for part in (node.target, *node.body) for name in names_set_in(part)]
    variables.forget(writer, changing)
    count_lap, broken = _lap_counter(writer), Junction(writer)

    def body(item: Value) -> None:
        count_lap()
        assign(writer, node.target, item)
        _lap(writer, node, broken)
        variables.forget(writer, changing)

    _after_loop(writer, node, functools.partial(generators.for_each, writer, iterator, body), broken)


@statement_rule.register
def _break(node: ast.Break, writer: Writer) -> None:
    leave(writer.frame.loops[-1][0])


@statement_rule.register
def _continue(node: ast.Continue, writer: Writer) -> None:
    leave(writer.frame.loops[-1][1])
