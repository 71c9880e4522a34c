"""Finding a constant that is made by going through a set of words, whose order differs from process to process.

Inside a function, a set has a fixed order. The top of a file is run by Python alone.
"""

import ast
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from simcards.sim.user_code import contents, trees

_KEEP_THE_ORDER = ("list", "tuple", "enumerate", "zip", "map", "fromkeys", "join", "product", "combinations")
_LOSE_THE_ORDER = ("sorted", "set", "frozenset", "sum", "any", "all", "min", "max", "len")


def _name_called(call: ast.Call) -> str:
    return str(getattr(call.func, "id", "") or getattr(call.func, "attr", ""))


def _gone_through(node: ast.AST) -> Iterator[ast.expr]:
    """Where their order shows in the result."""
    match node:
        case ast.FunctionDef() | ast.Lambda() | ast.SetComp():
            return
        case ast.Call() if _name_called(node) in _LOSE_THE_ORDER:
            return
        case ast.Call() if _name_called(node) in _KEEP_THE_ORDER:
            yield from node.args
        case ast.For(iter=row) | ast.comprehension(iter=row) | ast.Starred(value=row):
            yield row
    for child in ast.iter_child_nodes(node):
        yield from _gone_through(child)


def _names_in(node: ast.AST, context: type = ast.expr_context) -> set[str]:
    return {name.id for name in ast.walk(node) if isinstance(name, ast.Name) and isinstance(name.ctx, context)}


def _has_words(values: Collection[object]) -> bool:
    return any(isinstance(value, str) for value in contents.within(values, ()))


def _is_a_set_of_words(row: ast.expr, statement: ast.stmt, names: Mapping[str, Any]) -> bool:
    match row:
        case ast.Name():
            return isinstance(names.get(row.id), (set, frozenset)) and _has_words([names[row.id]])
        case ast.Set():
            return _has_words([getattr(item, "value", None) or names.get(getattr(item, "id", "")) for item in row.elts])
        case ast.SetComp() | ast.Call(func=ast.Name("set" | "frozenset")):
            return _has_words([names.get(name) for name in _names_in(statement, ast.Store)])
    return False


def lines_without_an_order(text: str, names: Mapping[str, Any], used: Collection[str]) -> Iterator[int]:
    """Of the statements on which the `used` names of a file rest."""
    needed = set(used)
    for statement in reversed(trees.statements_in(text)):
        made = {statement.name} if isinstance(statement, ast.ClassDef) else _names_in(statement, ast.Store)
        filled = {name for call in ast.walk(statement) if (name := _list_filled_by(call))}
        if isinstance(statement, ast.FunctionDef) or not needed & (made | filled):
            continue
        needed |= _names_in(statement)
        yield from (row.lineno for row in _gone_through(statement) if _is_a_set_of_words(row, statement, names))


def _list_filled_by(node: ast.AST) -> str:
    match node:
        case ast.Call(func=ast.Attribute(value=ast.Name(name), attr="append" | "extend")):
            return name
    return ""
