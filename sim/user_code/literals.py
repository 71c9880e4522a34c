"""The constants that are written in a function. Each Python keeps other ones in its bytecode, so trees come first."""

import ast
import dis
from collections.abc import Container, Iterable, Iterator
from types import CodeType
from typing import Any

from simcards.sim.user_code.trees import Tree, body_of, nodes_in

_LEAVING = (ast.Return, ast.Raise, ast.Break, ast.Continue)
_NOT_RUN = ("annotation", "returns", "type_params")
_COMPARING = ("COMPARE_OP", "CONTAINS_OP")
_MOST_REPEATS = 4096


def _folded(node: ast.AST) -> Any:
    """The text, whole number or tuple of such that an expression always gives, or None."""
    match node:
        case ast.Constant(str() | int() as value):
            return value
        case ast.UnaryOp(ast.USub(), ast.Constant(int() as number)):
            return -number
        case ast.Tuple(items):
            values = tuple(map(_folded, items))
            return None if None in values else values
        case ast.BinOp(left, ast.Add() | ast.Mult() as operator, right) | ast.Subscript(left as operator, right):
            return _calculated(operator, _folded(left), _folded(right))
    return None


def _calculated(operator: ast.AST, left: Any, right: Any) -> Any:
    try:
        if isinstance(operator, ast.Add):
            return left + right
        if isinstance(operator, ast.Mult):
            return None if any(type(one) is int and one > _MOST_REPEATS for one in (left, right)) else left * right
        return left[right]
    except (TypeError, IndexError):
        return None


def _until_left(block: Iterable[object]) -> Iterator[ast.AST]:
    for node in block:
        is_a_remark = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if isinstance(node, ast.AST) and not is_a_remark:
            yield node
        if isinstance(node, _LEAVING):
            return


def _parts_run(node: ast.AST) -> Iterator[ast.AST]:
    if isinstance(node, ast.Raise) and isinstance(node.exc, ast.Call):
        node = node.exc
    skipped: tuple[str, ...] = _NOT_RUN
    if isinstance(node, (ast.If, ast.IfExp, ast.While)) and isinstance(node.test, ast.Constant):
        skipped = ("test", "orelse" if node.test.value else "body")
    for field, value in ast.iter_fields(node):
        if field not in skipped:
            yield from _until_left(value if isinstance(value, list) else [value])


def _parts_shown(node: ast.AST, is_shown: bool) -> list[ast.AST | None]:
    """Those that end up in a message. `is_shown` says whether the node does."""
    match node:
        case ast.Assert(_, message):
            return [message]
        case ast.Raise(ast.Call(_, arguments, keywords)) | ast.Call(ast.Name("print"), arguments, keywords):
            return [*arguments, *keywords]
        case ast.IfExp(_, body, orelse) if is_shown:
            return [body, orelse]
        case ast.Call(ast.Attribute(_, "format" | "join") as method, arguments, keywords) if is_shown:
            return [method, *arguments, *keywords]
        case ast.JoinedStr() | ast.FormattedValue() | ast.BinOp() | ast.keyword() | ast.Attribute() if is_shown:
            return list(ast.iter_child_nodes(node))
    return []


def _written(node: ast.AST, is_shown: bool, left_out: Container[ast.AST]) -> Iterator[tuple[object, bool]]:
    if isinstance(node, ast.Name):
        yield node, is_shown
    elif (value := _folded(node)) is not None:
        yield value, is_shown
    elif node not in left_out:
        shown = _parts_shown(node, is_shown)
        for part in _parts_run(node):
            yield from _written(part, part in shown, left_out)


def written_in(tree: Tree, left_out: Container[ast.AST] = ()) -> Iterator[tuple[object, bool]]:
    """Its constants and its `ast.Name`s, each with whether it is only printed or the message of an error."""
    for part in _until_left(body_of(tree)):
        yield from _written(part, False, left_out)


def loaded_by(code: CodeType) -> Iterator[object]:
    """Its constants, where there is no source."""
    steps = list(dis.get_instructions(code))
    for step, following in zip(steps, [*steps[1:], steps[-1]], strict=True):
        if step.opname in ("LOAD_CONST", "RETURN_CONST") and following.opname != "CALL_KW":
            yield step.argval


def _packed(node: ast.AST) -> list[Any]:
    """The constants that stand in a row of nothing else."""
    match node:
        case ast.Tuple(items) | ast.Compare(_, [ast.In() | ast.NotIn()], [ast.List(items) | ast.Set(items)]):
            row: list[Any] = items
        case ast.List([_, _, _, *_] as row) | ast.Set([_, _, _, *_] as row) | ast.Dict([_, _, *_] as row):
            pass
        case _:
            return []
    return row if all(isinstance(item, ast.Constant) for item in row) else []


def single_texts_in(tree: Tree) -> set[str]:
    """Those that might be the name in a `getattr`."""
    nodes = list(nodes_in(tree))
    packed = {item for node in nodes for item in _packed(node)}
    constants = (node.value for node in nodes if isinstance(node, ast.Constant) and node not in packed)
    return {value for value in constants if isinstance(value, str)}


def _constants_in(node: ast.expr) -> list[object]:
    items = node.elts if isinstance(node, (ast.Tuple, ast.List, ast.Set)) else [node]
    return [item.value for item in items if isinstance(item, ast.Constant)]


def _comparisons(node: ast.AST) -> Iterator[tuple[ast.expr, ast.expr]]:
    """What is compared, and with what."""
    if isinstance(node, ast.Compare):
        for left, operator, right in zip([node.left, *node.comparators], node.ops, node.comparators, strict=False):
            is_membership = isinstance(operator, (ast.In, ast.NotIn))
            if not is_membership:
                yield right, left
            if not (is_membership and isinstance(right, ast.Constant)):  # that looks for a part of a text
                yield left, right
    if isinstance(node, ast.Match):
        for case in node.cases:
            patterns = case.pattern.patterns if isinstance(case.pattern, ast.MatchOr) else [case.pattern]
            yield from ((node.subject, one.value) for one in patterns if isinstance(one, ast.MatchValue))


def compared_in(tree: Tree) -> Iterator[tuple[str, object, int]]:
    """The name of each attribute that is compared with a constant, that constant, and the line."""
    for node in nodes_in(tree):
        for subject, other in _comparisons(node):
            if isinstance(subject, ast.Attribute):
                yield from ((subject.attr, value, other.lineno) for value in _constants_in(other))


def compared_by(code: CodeType) -> Iterator[tuple[str, object, int]]:
    """The same, where there is no source."""
    steps = list(dis.get_instructions(code))
    for field, constant, test in zip(steps, steps[1:], steps[2:], strict=False):
        if field.opname == "LOAD_ATTR" and constant.opname == "LOAD_CONST" and test.opname in _COMPARING:
            line = (test.positions and test.positions.lineno) or code.co_firstlineno
            is_several = isinstance(constant.argval, (tuple, frozenset))
            yield from ((field.argval, value, line) for value in (constant.argval if is_several else [constant.argval]))
