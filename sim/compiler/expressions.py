"""Names, operators, calls and lambdas. Python evaluates from left to right, and so do these rules."""

import ast
import builtins
import operator
from collections.abc import Iterable

from simcards.sim.compiler import operators, probes, types, variables
from simcards.sim.compiler.assignments import set_name
from simcards.sim.compiler.attributes import get_attribute
from simcards.sim.compiler.constants import constant
from simcards.sim.compiler.displays import generator_of
from simcards.sim.compiler.frames import Callee, Closure
from simcards.sim.compiler.functions import default_name
from simcards.sim.compiler.obstacles import Unsupported
from simcards.sim.compiler.scopes import scope_of
from simcards.sim.compiler.stages import Arguments, call, call_value, evaluate, expression_rule
from simcards.sim.compiler.subscripts import get_item
from simcards.sim.compiler.types import Method, Tuple
from simcards.sim.compiler.values import DYNAMIC, NOTHING, Value, record_of, static
from simcards.sim.compiler.writer import Writer

OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
    ast.MatMult: operator.matmul,
}
_OF_ONE = {ast.USub: operator.neg, ast.UAdd: operator.pos, ast.Invert: operator.invert, ast.Not: operator.not_}


@expression_rule.register
def _constant(node: ast.Constant, writer: Writer) -> Value:
    return constant(writer, node.value)


def _outer_value(writer: Writer, name: str) -> Value:
    function = writer.frame.function
    if name in function.__code__.co_freevars:
        assert function.__closure__
        return constant(writer, function.__closure__[function.__code__.co_freevars.index(name)].cell_contents)
    for names in (function.__globals__, vars(builtins), probes.NAMES):
        if name in names:
            return constant(writer, names[name])
    raise Unsupported(f"{name} is not defined", "Define or import it, or mend its spelling")


@expression_rule.register
def _name(node: ast.Name, writer: Writer) -> Value:
    variable = variables.find(writer.frame, node.id)
    return variables.read(writer, variable) if variable else _outer_value(writer, node.id)


@expression_rule.register
def _walrus(node: ast.NamedExpr, writer: Writer) -> Value:
    value = evaluate(writer, node.value)
    set_name(writer, node.target.id, value)
    return value


@expression_rule.register
def _attribute(node: ast.Attribute, writer: Writer) -> Value:
    return get_attribute(writer, evaluate(writer, node.value), node.attr)


@expression_rule.register
def _subscript(node: ast.Subscript, writer: Writer) -> Value:
    return get_item(writer, evaluate(writer, node.value), evaluate(writer, node.slice))


@expression_rule.register
def _slice(node: ast.Slice, writer: Writer) -> Value:
    bounds = [evaluate(writer, bound) if bound else NOTHING for bound in (node.lower, node.upper, node.step)]
    made = record_of(slice, dict(zip(("start", "stop", "step"), bounds, strict=True)))
    is_known = all(bound.is_constant and bound.type in (types.INT, types.NONE) for bound in bounds)
    return Value(made.type, made.slots, slice(*(bound.constant for bound in bounds)) if is_known else DYNAMIC)


@expression_rule.register
def _binary(node: ast.BinOp, writer: Writer) -> Value:
    return operators.calculate(
        writer, OPERATORS[type(node.op)], evaluate(writer, node.left), evaluate(writer, node.right)
    )


@expression_rule.register
def _unary(node: ast.UnaryOp, writer: Writer) -> Value:
    return call(writer, _OF_ONE[type(node.op)], evaluate(writer, node.operand))


def _super(writer: Writer) -> Value:
    method = writer.frame
    while method.enclosing:
        method = method.enclosing
    receiver = variables.read(writer, method.variables[next(iter(method.scope.signature.parameters))])
    return record_of(super, {"parent": _outer_value(writer, "__class__"), "receiver": receiver})


def _argument(writer: Writer, node: ast.expr, callee: Value, place: int) -> Value:
    method = callee.type.function.identity if isinstance(callee.type, Method) else 0
    gatherer = writer.setting.gatherers.get((method, place))
    if gatherer and isinstance(node, ast.ListComp):
        return call(writer, gatherer, callee.parts[0], generator_of(node, writer))
    return evaluate(writer, node)


def _by_place(writer: Writer, nodes: Iterable[ast.expr], callee: Value) -> tuple[list[Value], Value | None]:
    values: list[Value] = []
    rest = None
    for node in nodes:
        if rest and callee.constant is not print:
            raise Unsupported("an argument follows a * of unknown length", "Make one list of them all first")
        if not isinstance(node, ast.Starred):
            values.append(_argument(writer, node, callee, len(values)))
        elif isinstance((row := evaluate(writer, node.value)).type, Tuple):
            values += row.parts
        else:
            rest = call(writer, tuple, row)
    return values, rest


@expression_rule.register
def _call(node: ast.Call, writer: Writer) -> Value:
    callee = evaluate(writer, node.func)
    if isinstance(callee.type, Method) and (macro := writer.setting.macros.get(callee.type.function.identity)):
        return macro(writer, node, callee.parts[0])
    by_place, rest = _by_place(writer, node.args, callee)
    if any(keyword.arg is None for keyword in node.keywords):
        raise Unsupported("** in a call is not compiled", "Name each argument")
    by_name = {str(keyword.arg): evaluate(writer, keyword.value) for keyword in node.keywords}
    if callee.constant is super:
        return (
            record_of(super, dict(zip(("parent", "receiver"), by_place, strict=True))) if by_place else _super(writer)
        )
    return call_value(writer, callee, Arguments(tuple(by_place), by_name, rest))


def inner_function(writer: Writer, node: ast.Lambda | ast.FunctionDef) -> Value:
    frame, scope = writer.frame, scope_of(node)
    defaults = {name: one.default for name, one in scope.signature.parameters.items() if one.default is not one.empty}
    if not defaults and not any(variables.find(frame, name) for name in scope.names_read - scope.times_set.keys()):
        plain = Callee(scope, frame.function, frame.origin, is_inner=True)
        return static(writer.compilation.kept.setdefault((scope, frame.function), plain))
    callee = Callee(scope, frame.function, frame.origin, frame, is_inner=True)
    for name, default in defaults.items():
        value = evaluate(writer, default)
        variables.declare(writer, frame, default_name(callee, name), times_set=1)
        set_name(writer, default_name(callee, name), value)
    return Value(Closure(callee, (scope, frame.place)))


@expression_rule.register
def _lambda(node: ast.Lambda, writer: Writer) -> Value:
    return inner_function(writer, node)
