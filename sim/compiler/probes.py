"""Probes in users' code, for a check: which branches a hand reaches, and which whole numbers its lines come to.

The same syntax tree is compiled and run as Python, so the two logs can be compared entry by entry.
"""

import ast
import copy
import ctypes
import functools
import threading
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from simcards.sim.user_code.trees import is_a_saying

Given = TypeVar("Given")
Tree = TypeVar("Tree", bound=ast.AST)
MOST_PROBES = 1 << 16
LONGEST_LOG = 1 << 19
_NAME = "__probe__"


class ProbeLog(ctypes.Structure):
    _fields_ = (
        ("count", ctypes.c_int64),
        ("is_reached", ctypes.c_uint8 * MOST_PROBES),
        ("entries", ctypes.c_int64 * 2 * LONGEST_LOG),  # each a probe and its number
    )


@dataclass(frozen=True)
class CodeProbe:
    file: str
    line: int
    starts_a_block: bool


LOG = ProbeLog()
lock = threading.RLock()  # whoever runs code with probes holds it
_probes: list[CodeProbe] = []


def probe(number: int, value: Given = None) -> Given:  # type: ignore[assignment]
    if LOG.count < LONGEST_LOG:
        is_whole = type(value) in (int, bool) or isinstance(value, (np.integer, np.bool_))
        LOG.entries[LOG.count][:] = number, int(value) if is_whole else 0  # type: ignore[call-overload]
    LOG.count += 1
    LOG.is_reached[number] = 1
    return value


NAMES = {_NAME: probe}


class _Prober(ast.NodeTransformer):
    def __init__(self, file: str) -> None:
        self._file = file

    def _call(self, place: ast.expr | ast.stmt, *value: ast.expr, starts_a_block: bool = False) -> ast.expr:
        _probes.append(CodeProbe(self._file, place.lineno, starts_a_block))
        call = ast.Call(ast.Name(_NAME, ast.Load()), [ast.Constant((len(_probes) - 1) % MOST_PROBES), *value], [])
        return ast.fix_missing_locations(ast.copy_location(call, place))

    def _around(self, value: ast.expr) -> ast.expr:
        return self._call(value, value)

    def _with_marks(self, block: list[ast.stmt]) -> list[ast.stmt]:
        """A mark at its start, and one after each statement that may have left it."""
        marked: list[ast.stmt] = []
        needs_a_mark = True
        for statement in block:
            is_declaration = isinstance(statement, (ast.Nonlocal, ast.Global)) or _is_docstring(statement)
            if needs_a_mark and not is_declaration:
                marked.append(ast.copy_location(ast.Expr(self._call(statement, starts_a_block=True)), statement))
                needs_a_mark = False
            marked.append(statement)
            needs_a_mark |= isinstance(statement, (ast.If, ast.For, ast.While, ast.Match))
        return marked

    def generic_visit(self, node: Any) -> Any:
        if is_a_saying(node):  # a batch leaves it out
            return node
        super().generic_visit(node)
        match node:
            case ast.Assign() | ast.AugAssign() | ast.AnnAssign() | ast.Return() if node.value:
                node.value = self._around(node.value)
            case ast.IfExp():
                node.body, node.orelse = self._around(node.body), self._around(node.orelse)
            case ast.Lambda():
                node.body = self._around(node.body)
            case ast.ListComp() | ast.SetComp() | ast.GeneratorExp():
                node.elt = self._around(node.elt)
            case ast.BoolOp():
                marks = [ast.UnaryOp(ast.Not(), self._call(operand)) for operand in node.values[1:]]
                for place, mark in enumerate(marks, 1):  # the operand stays a test, of which the compiler learns
                    marked = ast.BoolOp(ast.And(), [mark, node.values[place]])
                    node.values[place] = ast.fix_missing_locations(ast.copy_location(marked, node.values[place]))
        for name in ("body", "orelse"):
            if isinstance(getattr(node, name, None), list):
                setattr(node, name, self._with_marks(getattr(node, name)))
        return node


def _is_docstring(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


@functools.lru_cache(maxsize=1024)
def with_probes(tree: Tree, file: str) -> Tree:
    probed: Tree = _Prober(file).visit(copy.deepcopy(tree))
    return probed


def probes_in(tree: ast.AST) -> dict[int, CodeProbe]:
    """Of a tree that `with_probes` has made."""
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call) and getattr(node.func, "id", "") == _NAME)
    numbers = [ast.literal_eval(call.args[0]) for call in calls]
    return {number: probe_numbered(number) for number in numbers}


def probe_numbered(number: int) -> CodeProbe:
    """Numbers are used again in a very long session, and then the latest counts."""
    return _probes[number + (len(_probes) - 1 - number) // MOST_PROBES * MOST_PROBES]
