"""Finding the syntax tree that a code object came from. A text is taken for its source only if it compiles to it."""

import __future__

import ast
import functools
import linecache
from collections.abc import Iterator
from types import CodeType

Tree = ast.FunctionDef | ast.Lambda

_LAZY_ANNOTATIONS = __future__.annotations.compiler_flag  # a notebook's cell inherits it from an earlier one


def first_line(node: ast.stmt | ast.Lambda) -> int:
    return min(part.lineno for part in [node, *getattr(node, "decorator_list", ())])


def _holds(outer: CodeType, code: CodeType) -> bool:
    return outer == code or any(_holds(inner, code) for inner in outer.co_consts if isinstance(inner, CodeType))


@functools.lru_cache(maxsize=64)
def statements_in(text: str) -> tuple[ast.stmt, ...]:
    return tuple(ast.parse(text).body)


@functools.lru_cache(maxsize=64)
def _compiled(statements: tuple[ast.stmt, ...], flags: int) -> CodeType:
    code: CodeType = compile(ast.Module(list(statements), []), "", "exec", flags, dont_inherit=True)
    return code


@functools.lru_cache(maxsize=256)
def _functions_in(statement: ast.stmt) -> list[Tree]:
    """Each before those inside it."""
    return [node for node in ast.walk(statement) if isinstance(node, Tree)]


def _spans(body: ast.expr, code: CodeType) -> bool:
    """Whether some step of the code stands for this whole expression, or else all steps for parts of it."""
    start, end = (body.lineno, body.col_offset), (body.end_lineno or 0, body.end_col_offset or 0)
    steps = [((top or 0, left or 0), (bottom or 0, right)) for top, bottom, left, right in code.co_positions() if right]
    return (start, end) in steps or (bool(steps) and all(start <= first and last <= end for first, last in steps))


def _among(functions: list[Tree], code: CodeType) -> Tree | None:
    named = [function for function in functions if getattr(function, "name", "<lambda>") == code.co_name]
    found = [function for function in named if first_line(function) == code.co_firstlineno]
    if len(found) > 1:
        found = [function for function in found if isinstance(function, ast.Lambda) and _spans(function.body, code)]
    return found[-1] if found else None


@functools.lru_cache(maxsize=2048)
def tree_in(text: str, code: CodeType) -> Tree | None:
    """The tree is shared, so copy it before you change it."""
    flags = code.co_flags & _LAZY_ANNOTATIONS
    try:
        statements = statements_in(text)
        for statement in statements:
            if not first_line(statement) <= code.co_firstlineno <= (statement.end_lineno or 0):
                continue
            # IPython compiles each statement alone, and an import beside it changes the bytecode.
            is_source = any(_holds(_compiled(unit, flags), code) for unit in [(statement,), statements])
            if is_source and (tree := _among(_functions_in(statement), code)):
                return tree
    except (SyntaxError, ValueError):
        pass
    return None


def tree_at_hand(code: CodeType) -> Tree | None:
    """From its file or its cell, as that was when it was last read, or else as it is now."""
    file = code.co_filename
    if tree := tree_in("".join(linecache.getlines(file)), code):
        return tree
    linecache.checkcache(file)
    return tree_in("".join(linecache.getlines(file)), code)


def body_of(tree: Tree) -> list[ast.stmt] | list[ast.expr]:
    """Without the docstring."""
    if isinstance(tree, ast.Lambda):
        return [tree.body]
    return tree.body[1:] if ast.get_docstring(tree) else tree.body


def nodes_in(tree: Tree) -> Iterator[ast.AST]:
    """Those that run when it is called: its decorators and defaults do not."""
    for part in body_of(tree):
        yield from ast.walk(part)


def is_a_saying(node: ast.AST) -> bool:
    """Whether it looks like a call of the kit's `say`."""
    return isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr == "say"
