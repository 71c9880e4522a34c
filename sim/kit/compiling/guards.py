"""Guards where Python raises an error and Numba would go on with a zero: an unset variable, and a division by zero."""

import ast
from typing import Any, TypeVar

from simcards.sim.kit.compiling.templates import expression, names_in, statements
from simcards.sim.kit.table.state import Fault
from simcards.sim.native.jit import kernel

Held = TypeVar("Held")


@kernel
def if_set(is_set: bool, value: Held) -> Held:
    if not is_set:
        raise Fault
    return value


@kernel
def not_zero(divisor: float) -> float:
    if divisor == 0:
        raise Fault
    return divisor


def _unsure_in(block: list[ast.stmt], sure: set[str]) -> set[str]:
    """The names that are read where no line before is sure to have set them. `sure` gains what the block sets."""
    unsure: set[str] = set()
    for statement in block:
        if isinstance(statement, (ast.If, ast.While, ast.For)):
            head = statement.iter if isinstance(statement, ast.For) else statement.test
            unsure |= set(names_in(head, ast.Load)) - sure
            in_body = sure | set(names_in(statement.target, ast.Store) if isinstance(statement, ast.For) else ())
            in_else = set(sure)
            unsure |= _unsure_in(statement.body, in_body) | _unsure_in(statement.orelse, in_else)
            if isinstance(statement, ast.If):
                sure |= in_body & in_else
        else:
            unsure |= set(names_in(statement, ast.Load)) - sure
            sure |= set(names_in(statement, ast.Store))
    return unsure


class _Guard(ast.NodeTransformer):
    """Keeps a flag beside each such variable."""

    def __init__(self, names: set[str]) -> None:
        self._names = names

    def _flags(self, targets: ast.AST) -> list[ast.stmt]:
        names = [name for name in names_in(targets, ast.Store) if name in self._names]
        return statements("\n".join(f"_has_{name} = True" for name in names), targets)

    def visit_Name(self, node: ast.Name) -> ast.expr:
        is_guarded = node.id in self._names and isinstance(node.ctx, ast.Load)
        return expression(f"_if_set(_has_{node.id}, {node.id})", node) if is_guarded else node

    def visit_Assign(self, node: ast.Assign) -> Any:
        return [self.generic_visit(node), *self._flags(node)]

    def visit_For(self, node: ast.For) -> Any:
        self.generic_visit(node)
        node.body[:0] = self._flags(node.target)
        return node


def guard_unset(function: ast.FunctionDef) -> None:
    """It must have no comprehension and no `+=` on a name left."""
    arguments = {argument.arg for argument in function.args.args}
    names = _unsure_in(function.body, arguments) & set(names_in(function, ast.Store))
    _Guard(names).visit(function)
    function.body[:0] = statements("\n".join(f"_has_{name} = False" for name in sorted(names)), function)
