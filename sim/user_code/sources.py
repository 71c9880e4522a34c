"""The syntax tree of a function that is loaded. A file may have changed since, so its text must give the same code."""

import ast
import linecache
import sys
from collections.abc import Iterable, Mapping
from types import FunctionType

from simcards.sim.user_code import fingerprint, trees

Texts = Mapping[str, str]  # by the name of a file


def text_of(file: str) -> str:
    """As it is now. Python keeps the text of `python -c` only among its arguments."""
    linecache.checkcache(file)
    if file == "<string>" and sys.argv[:1] == ["-c"]:
        return sys.orig_argv[-len(sys.argv)]
    return "".join(linecache.getlines(file))


def texts_of(functions: Iterable[FunctionType]) -> dict[str, str]:
    """Of the files that these functions and their helpers are in."""
    files = {function.__code__.co_filename for function in fingerprint.reached(functions)}
    return {file: text_of(file) for file in files}


def tree_of(function: FunctionType, texts: Texts) -> ast.FunctionDef | ast.Lambda | None:
    """The tree is shared, so copy it before you change it."""
    code = function.__code__
    return trees.tree_in(texts.get(code.co_filename, ""), code)


def tree_at_hand(function: FunctionType, texts: Texts) -> ast.FunctionDef | ast.Lambda | None:
    """The same, for a function whose file may not be among the texts."""
    file = function.__code__.co_filename
    return tree_of(function, texts if file in texts else {file: text_of(file)})


def spelling(function: FunctionType, texts: Texts) -> str:
    return fingerprint.spelling(function, tree_of(function, texts))
