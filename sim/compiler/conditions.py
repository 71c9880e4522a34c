"""Tests, as jumps. After one, a variable is known to lack the alternatives that it has ruled out."""

import ast
import contextlib
import operator
from collections.abc import Callable

from simcards.sim.compiler import operators, types, variables
from simcards.sim.compiler.flow import Junction, branches
from simcards.sim.compiler.obstacles import Unsupported
from simcards.sim.compiler.stages import evaluate, expression_rule
from simcards.sim.compiler.types import Type
from simcards.sim.compiler.values import NOT_KNOWN, Value, flag
from simcards.sim.compiler.writer import Unreachable, Writer

Possible = Callable[[Type], bool]
_COMPARISONS = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


def _any(held: Type) -> bool:
    return True


def _is_none(held: Type) -> bool:
    return held == types.NONE


def _is_not_none(held: Type) -> bool:
    return held != types.NONE


def _what_it_tells(writer: Writer, test: ast.expr) -> tuple[str, Possible, Possible]:
    """The name of a variable, and what that can be where the test holds and where it does not."""
    match test:
        case ast.Name(id=name) | ast.NamedExpr(target=ast.Name(id=name)):
            return name, _is_not_none, _any
        case ast.Compare(left=subject, ops=[ast.Is() | ast.IsNot() as sign], comparators=[ast.Constant(value=None)]):
            name = _what_it_tells(writer, subject)[0] if isinstance(subject, (ast.Name, ast.NamedExpr)) else ""
            return (name, _is_none, _is_not_none) if isinstance(sign, ast.Is) else (name, _is_not_none, _is_none)
        case ast.Call(func=ast.Name() as called, args=[ast.Name(id=name), ast.Name() | ast.Tuple() as classes]):
            if called.id == "isinstance" and evaluate(writer, called).constant is isinstance:
                wanted = evaluate(writer, classes)
                if wanted.is_constant:
                    return (
                        name,
                        lambda held: issubclass(held.python, wanted.constant),
                        lambda held: not issubclass(held.python, wanted.constant),
                    )
    return "", _any, _any


def truth_of(writer: Writer, value: Value) -> Value:
    try:
        return operators.truth(writer, value)
    except Unsupported as refusal:
        writer.note(refusal)
        return NOT_KNOWN


def jump(writer: Writer, test: Value, yes: Junction, no: Junction) -> None:
    if test.is_constant:
        (yes if test.constant else no).arrive()
        return
    for edge, junction in zip(writer.fork("".join(test.slots)), (yes, no), strict=True):
        writer.resume(edge)
        junction.arrive()


def branch(writer: Writer, test: ast.expr, yes: Junction, no: Junction) -> None:
    """It ends the present block."""
    with contextlib.suppress(Unreachable):
        if isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
            branch(writer, test.operand, no, yes)
        elif isinstance(test, ast.BoolOp):
            for operand in test.values[:-1]:
                onward = Junction(writer)
                branch(writer, operand, *((onward, no) if isinstance(test.op, ast.And) else (yes, onward)))
                onward.land()
            branch(writer, test.values[-1], yes, no)
        else:
            _branch_on_value(writer, test, yes, no)


def _branch_on_value(writer: Writer, test: ast.expr, yes: Junction, no: Junction) -> None:
    holds = truth_of(writer, evaluate(writer, test))
    if holds.is_constant:
        jump(writer, holds, yes, no)
        return
    name, *possible = _what_it_tells(writer, test)
    variable = variables.find(writer.frame, name)
    for edge, junction, is_possible in zip(writer.fork("".join(holds.slots)), (yes, no), possible, strict=True):
        writer.resume(edge)
        if variable:
            variables.restrict(writer, variable, is_possible)
        junction.arrive()


def either(
    writer: Writer, test: ast.expr | Value, yes: Callable[[], Value | None], no: Callable[[], Value | None]
) -> Value:
    if_so, if_not, end = Junction(writer), Junction(writer), Junction(writer)
    if isinstance(test, Value):
        jump(writer, truth_of(writer, test), if_so, if_not)
    else:
        branch(writer, test, if_so, if_not)
    for junction, side in ((if_so, yes), (if_not, no)):
        if junction:
            junction.land()
            end.arrive_by(writer.edge(), side)
    return end.land()


@expression_rule.register
def _if_else(node: ast.IfExp, writer: Writer) -> Value:
    return either(writer, node.test, lambda: evaluate(writer, node.body), lambda: evaluate(writer, node.orelse))


def _stop_at(writer: Writer, value: Value, stops_if: bool, end: Junction) -> None:
    """As `or` and `and` do. Where they do not stop, the code goes on."""
    onward = Junction(writer)
    for edge, option in [(writer.edge(), value)] if value.type == types.UNKNOWN else branches(writer, value):
        writer.resume(edge)
        stopping = Junction(writer)
        with contextlib.suppress(Unreachable):
            jump(writer, truth_of(writer, option), *((stopping, onward) if stops_if else (onward, stopping)))
            stopping.land()
            end.arrive(flag(stops_if) if option.type == types.BOOL else option)
    onward.land()


@expression_rule.register
def _and_or(node: ast.BoolOp, writer: Writer) -> Value:
    end = Junction(writer)
    with contextlib.suppress(Unreachable):
        for operand in node.values[:-1]:
            _stop_at(writer, evaluate(writer, operand), isinstance(node.op, ast.Or), end)
        end.arrive(evaluate(writer, node.values[-1]))
    return end.land()


def _compare(writer: Writer, sign: ast.cmpop, left: Value, right: Value) -> Value:
    if type(sign) in _COMPARISONS:
        return operators.compare(writer, _COMPARISONS[type(sign)], left, right)
    is_identity = isinstance(sign, (ast.Is, ast.IsNot))
    holds = operators.identity(writer, left, right) if is_identity else operators.contains(writer, right, left)
    return operators.negation(writer, holds) if isinstance(sign, (ast.IsNot, ast.NotIn)) else holds


@expression_rule.register
def _comparison(node: ast.Compare, writer: Writer) -> Value:
    end, left = Junction(writer), evaluate(writer, node.left)
    with contextlib.suppress(Unreachable):
        for sign, operand in zip(node.ops, node.comparators, strict=True):
            is_last = operand is node.comparators[-1]
            if is_last and isinstance(sign, (ast.In, ast.NotIn)) and isinstance(operand, ast.List):
                operand = (
                    ast.copy_location(ast.Tuple(operand.elts, ast.Load()), operand) if _is_flat(operand) else operand
                )
            right = evaluate(writer, operand)
            holds = _compare(writer, sign, left, right)
            end.arrive(holds) if is_last else _stop_at(writer, holds, False, end)
            left = right
    return end.land()


def _is_flat(display: ast.List) -> bool:
    """Then a tuple does as well, and needs no memory."""
    return not any(isinstance(item, ast.Starred) for item in display.elts)
