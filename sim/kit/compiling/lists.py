"""Rewriting what changes or joins lists. Compiled, a list is a value, so only one with a single name can be changed."""

import ast
from collections import Counter
from typing import Any

from simcards.sim.kit.compiling.templates import NotCompilable, expression, statements

_CHANGING = ("append", "extend", "remove", "pop", "add", "sort", "reverse")
_MAKING_A_LIST = ("sorted", "list")
_NO_END = 1 << 40


def _changed_by(node: ast.AST) -> ast.Name | None:
    """The variable whose list this call or assignment changes."""
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr in _CHANGING:
        return node.func.value if isinstance(node.func.value, ast.Name) else None
    if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store) and isinstance(node.value, ast.Name):
        return node.value
    return None


def _is_new_list(node: ast.AST) -> bool:
    """Whether it makes a list or a set that nothing else holds."""
    if isinstance(node, ast.BinOp):
        return isinstance(node.op, (ast.Add, ast.Mult)) and (_is_new_list(node.left) or _is_new_list(node.right))
    if isinstance(node, ast.IfExp):
        return _is_new_list(node.body) and _is_new_list(node.orelse)
    if isinstance(node, ast.Call):
        return ast.unparse(node.func) in (*_MAKING_A_LIST, "set")
    if isinstance(node, ast.Subscript):
        return isinstance(node.slice, ast.Slice)
    return isinstance(node, (ast.List, ast.ListComp, ast.Set, ast.SetComp))


def _is_a_set(node: ast.AST) -> bool:
    return isinstance(node, (ast.Set, ast.SetComp)) or (isinstance(node, ast.Call) and ast.unparse(node.func) == "set")


def _assignments(function: ast.FunctionDef) -> list[tuple[str, ast.expr]]:
    found = []
    for node in ast.walk(function):
        if isinstance(node, (ast.Assign, ast.AnnAssign)) and node.value:
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            found += [(target.id, node.value) for target in targets if isinstance(target, ast.Name)]
    return found


class _Lists(ast.NodeTransformer):
    def __init__(self, function: ast.FunctionDef) -> None:
        assigned = _assignments(function)
        self._lists = {name for name, value in assigned if _is_new_list(value)}
        changed = {name.id for node in ast.walk(function) if (name := _changed_by(node))}
        changed |= {ast.unparse(node.target) for node in ast.walk(function) if isinstance(node, ast.AugAssign)}
        self._changed = changed & self._lists
        several_times = {name for name, times in Counter(name for name, _ in assigned).items() if times > 1}
        self._of_any_length = self._changed | (self._lists & several_times)
        self._refuse_second_names(function, assigned)

    def _refuse_second_names(self, function: ast.FunctionDef, assigned: list[tuple[str, ast.expr]]) -> None:
        values = Counter(id(value) for _, value in assigned)
        arguments = {argument.arg for argument in function.args.args}
        for name, value in assigned:
            is_shared = name in self._changed and (
                not _is_new_list(value) or values[id(value)] > 1 or name in arguments
            )
            if is_shared or ast.unparse(value) in self._changed:
                raise NotCompilable("it changes a list that may have a second name", value.lineno)
        for loop in (node for node in ast.walk(function) if isinstance(node, ast.For)):
            inside = {found.id for node in ast.walk(loop) if (found := _changed_by(node))}
            if ast.unparse(loop.iter) in inside & self._changed:
                raise NotCompilable("it changes a list while it loops over it", loop.lineno)

    def _as_items(self, node: ast.expr) -> ast.expr:
        if isinstance(node, ast.IfExp):
            node.body, node.orelse = self._as_items(node.body), self._as_items(node.orelse)
            return node
        if isinstance(node, ast.List) and not node.elts:
            return expression("_Empty()", node)
        return node if _is_a_set(node) else expression("_as_items(SOME)", node, SOME=node)

    def _is_a_list(self, node: ast.expr) -> bool:
        is_joined = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add) and self._is_a_list(node.left)
        return is_joined or _is_new_list(node) or ast.unparse(node) in self._lists

    def visit_BinOp(self, node: ast.BinOp) -> Any:
        is_of_lists = self._is_a_list(node.left) or self._is_a_list(node.right)
        self.generic_visit(node)
        if is_of_lists and isinstance(node.op, ast.Add):
            return expression("_extend(ONE, OTHER)", node, ONE=self._as_items(node.left), OTHER=node.right)
        if isinstance(node.op, ast.Mult) and isinstance(node.left, ast.List):
            return expression("_repeated(ONE, TIMES)", node, ONE=self._as_items(node.left), TIMES=node.right)
        return node

    def visit_IfExp(self, node: ast.IfExp) -> Any:
        has_a_length = isinstance(node.body, ast.List) or isinstance(node.orelse, ast.List)
        self.generic_visit(node)
        return self._as_items(node) if has_a_length else node

    def visit_Return(self, node: ast.Return) -> Any:
        self.generic_visit(node)
        if isinstance(node.value, ast.List):
            node.value = self._as_items(node.value)
        return node

    def visit_Subscript(self, node: ast.Subscript) -> Any:
        self.generic_visit(node)
        cut = node.slice
        if not isinstance(cut, ast.Slice) or not isinstance(node.ctx, ast.Load):
            return node
        if cut.step:
            is_backwards = ast.unparse(cut) == "::-1"
            return expression("ALL._reversed()", node, ALL=self._as_items(node.value)) if is_backwards else node
        ends = {"START": cut.lower or expression("0", node), "STOP": cut.upper or expression(str(_NO_END), node)}
        return expression("ALL._slice(START, STOP)", node, ALL=self._as_items(node.value), **ends)

    def _change(self, call: ast.AST) -> list[ast.stmt] | None:
        name = _changed_by(call)
        if not isinstance(call, ast.Call) or not name or name.id not in self._changed:
            return None
        assert isinstance(call.func, ast.Attribute)
        if call.func.attr == "sort":
            new: ast.expr = ast.Call(expression("sorted", call), [name], call.keywords)
        elif call.func.attr in ("append", "extend", "add"):
            new = ast.Call(expression(f"_{call.func.attr}", call), [name, *call.args], [])
        else:
            method = "_reversed" if call.func.attr == "reverse" else f"_{call.func.attr}"
            new = ast.Call(expression(f"{name.id}.{method}", call), call.args, call.keywords)
        return statements(f"{name.id} = NEW", call, NEW=ast.copy_location(new, call))

    def visit_Expr(self, node: ast.Expr) -> Any:
        self.generic_visit(node)
        return self._change(node.value) or node

    def visit_Assign(self, node: ast.Assign) -> Any:
        self.generic_visit(node)
        target, popped = node.targets[0], self._change(node.value)
        if popped and isinstance(node.value, ast.Call) and ast.unparse(node.value.func).endswith(".pop"):
            index = node.value.args[0] if node.value.args else expression("-1", node)
            node.value = expression(
                "ALL[INDEX]", node, ALL=expression(ast.unparse(popped[0]).split()[0], node), INDEX=index
            )
            return [node, *popped]
        if isinstance(target, ast.Subscript) and ast.unparse(target.value) in self._changed:
            name = ast.unparse(target.value)
            return statements(f"{name} = {name}._set(INDEX, ITEM)", node, INDEX=target.slice, ITEM=node.value)
        if ast.unparse(target) in self._of_any_length:
            node.value = self._as_items(node.value)
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> Any:
        if not node.value:
            return statements("pass", node)
        return self.visit(ast.copy_location(ast.Assign([node.target], node.value), node))

    def visit_AugAssign(self, node: ast.AugAssign) -> Any:
        """`x += 1` becomes `x = x + 1`, except on a game's own row."""
        target = node.target
        if isinstance(target, ast.Subscript) and ast.unparse(target.value) not in self._changed:
            return self.generic_visit(node)
        result = ast.copy_location(ast.BinOp(expression(ast.unparse(target), node), node.op, node.value), node)
        return self.visit(ast.copy_location(ast.Assign([target], result), node))


def rewrite_lists(function: ast.FunctionDef) -> None:
    _Lists(function).visit(function)
