"""The syntax tree of a function that is loaded. A file may have changed since, so its text must give the same code."""

import ast
import copy
import functools
import linecache
from collections.abc import Iterable, Mapping
from types import FunctionType

from simcards.sim.user_code import fingerprint

Texts = Mapping[str, str]  # by the name of a file


def texts_of(functions: Iterable[FunctionType]) -> dict[str, str]:
    """Of the files that these functions and their helpers are in."""
    files = {function.__code__.co_filename for function in fingerprint.reached(functions)}
    for file in files:
        linecache.checkcache(file)
    return {file: "".join(linecache.getlines(file)) for file in files}


@functools.lru_cache(maxsize=32)
def _functions_in(text: str) -> dict[tuple[int, str], ast.FunctionDef]:
    """By the first line and the code of each."""
    try:
        module = ast.parse(text)
        codes = list(fingerprint.codes_in(compile(module, "", "exec", dont_inherit=True)))
    except (SyntaxError, ValueError):
        return {}
    trees = [node for node in ast.walk(module) if isinstance(node, ast.FunctionDef)]
    by_line = {(min([tree.lineno, *(one.lineno for one in tree.decorator_list)]), tree.name): tree for tree in trees}
    found = ((code, by_line.get((code.co_firstlineno, code.co_name))) for code in codes)
    return {(code.co_firstlineno, fingerprint.spelled(code)): tree for code, tree in found if tree}


def tree_of(function: FunctionType, texts: Texts) -> ast.FunctionDef | None:
    code = function.__code__
    functions = _functions_in(texts.get(code.co_filename, ""))
    return copy.deepcopy(functions.get((code.co_firstlineno, fingerprint.spelled(code))))


def spelling(function: FunctionType, texts: Texts) -> str:
    """Its code without comments or layout; the bytecode where there is no source."""
    tree = tree_of(function, texts)
    return fingerprint.bare_source(function, tree) if tree else fingerprint.spelled(function.__code__)
