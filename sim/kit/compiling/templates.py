"""Small pieces of syntax tree, written as Python with holes."""

import ast
import copy
from typing import Any


class NotCompilable(Exception):
    """Code that only Python can run."""

    def __init__(self, reason: str, line: int) -> None:
        super().__init__(reason)
        self.line = line
        self.file = ""


class _Filler(ast.NodeTransformer):
    def __init__(self, holes: dict[str, Any]) -> None:
        self._holes = holes

    def visit_Name(self, node: ast.Name) -> Any:
        return copy.deepcopy(self._holes.get(node.id, node))

    def visit_Expr(self, node: ast.Expr) -> Any:
        filling = self._holes.get(getattr(node.value, "id", ""))
        return copy.deepcopy(filling) if isinstance(filling, list) else self.generic_visit(node)


def statements(text: str, place: ast.AST, **holes: ast.AST | list[ast.stmt]) -> list[ast.stmt]:
    """Each name in `holes` is replaced by its tree. The rest counts as standing where `place` does."""
    module = ast.parse(text)
    for node in ast.walk(module):
        ast.copy_location(node, place)
    filled: list[ast.stmt] = _Filler(holes).visit(module).body
    return filled


def expression(text: str, place: ast.AST, **holes: ast.AST) -> ast.expr:
    (statement,) = statements(text, place, **holes)
    assert isinstance(statement, ast.Expr)
    return statement.value


def with_names(node: ast.expr, replacements: dict[str, ast.expr]) -> ast.expr:
    replaced: ast.expr = _Filler(replacements).visit(copy.deepcopy(node))
    return replaced


def names_in(node: ast.AST, context: type[ast.expr_context]) -> list[str]:
    found = (name.id for name in ast.walk(node) if isinstance(name, ast.Name) and isinstance(name.ctx, context))
    return list(dict.fromkeys(found))
