"""Reading a strategy's code: which functions and values it reaches, and a hash that changes when they do.

Stored runs hold these hashes, so the same code must keep the same one.
"""

import ast
import dis
import hashlib
import inspect
import itertools
import pickle
import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping
from types import CodeType, FunctionType, ModuleType
from typing import Any, TypeGuard

import numpy as np

from simcards.sim.user_code import contents
from simcards.sim.user_code.pickling import LIBRARIES

_PLAIN = (int, float, str, bytes, tuple, list, dict, np.generic, np.ndarray)


def codes_in(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


def words_in(function: FunctionType) -> set[str]:
    """Its global names, attribute names and strings."""
    codes = list(codes_in(function.__code__))
    return {word for code in codes for word in (*code.co_names, *code.co_consts) if isinstance(word, str)}


def is_helper(value: object) -> TypeGuard[FunctionType]:
    """Whether this is a plain function of the strategy's author, and not a library's."""
    if not isinstance(value, FunctionType):
        return False
    module = value.__module__ or ""
    if module.startswith("simcards."):
        return module.rpartition(".")[0] in ("simcards.strategies.players", "simcards.sim.games")
    return not value.__code__.co_filename.startswith((*LIBRARIES, "<frozen"))


def outer_values(function: FunctionType) -> dict[str, Any]:
    """The globals and closure variables that it uses."""
    steps = (step for code in codes_in(function.__code__) for step in dis.get_instructions(code))
    names = sorted({step.argval for step in steps if step.opname == "LOAD_GLOBAL"})
    values = {name: function.__globals__[name] for name in names if name in function.__globals__}
    cells = (cell.cell_contents for cell in function.__closure__ or ())
    return values | dict(zip(function.__code__.co_freevars, cells, strict=True))


def used_values(function: FunctionType) -> dict[str, Any]:
    """`outer_values`, and what it takes from the modules among them."""
    values = outer_values(function)
    modules = [(name, value) for name, value in values.items() if isinstance(value, ModuleType)]
    for name, module in modules:
        values |= {f"{name}.{word}": vars(module)[word] for word in sorted(words_in(function)) if word in vars(module)}
    return {name: getattr(value, "py_func", value) if callable(value) else value for name, value in values.items()}


def reached(functions: Iterable[FunctionType], values: Iterable[object] = ()) -> list[FunctionType]:
    """These functions, and every helper that they may call, also by way of what they use or of `values`."""
    found = list(functions)
    held = list(values)
    words: set[str] = set()
    done = 0
    while True:
        for function in itertools.islice(found, done, None):
            used = [value for name, value in used_values(function).items() if name != "__class__"]
            found += [value for value in dict.fromkeys(filter(is_helper, used)) if value not in found]
            held += [*used, function.__defaults__, function.__kwdefaults__]
            words |= words_in(function)
        done = len(found)
        found += [value for value in contents.within(held, words) if is_helper(value) and value not in found]
        if len(found) == done:
            return found


def spelled(value: Any) -> str:
    """A value as text that is the same in every process."""
    if isinstance(value, CodeType):
        return f"{value.co_code.hex()}{value.co_names}{spelled(value.co_consts)}"
    if isinstance(value, np.ndarray):
        return f"{value.dtype}{value.tolist()}"
    if isinstance(value, (tuple, list)):
        return f"[{','.join(map(spelled, value))}]"
    if isinstance(value, (set, frozenset, dict)):
        return str(sorted(map(spelled, value.items() if isinstance(value, dict) else value)))
    if isinstance(value, (int, float, str, bytes, np.generic, range)) or value is None:
        return repr(value)
    if isinstance(value, (ModuleType, type)) or inspect.isroutine(value):
        return str(value.__name__)
    try:
        return hashlib.sha256(pickle.dumps(value, protocol=4)).hexdigest()
    except Exception:  # whatever an object's own pickling raises
        state = getattr(value, "__dict__", {}).items()
        return f"{type(value).__name__}{spelled({key: own for key, own in state if isinstance(own, _PLAIN)})}"


def bare_source(function: FunctionType, tree: ast.FunctionDef | ast.Lambda) -> str:
    body = [tree.body] if isinstance(tree, ast.Lambda) else tree.body[1:] if ast.get_docstring(tree) else tree.body
    arguments = function.__code__.co_varnames[: function.__code__.co_argcount]
    return f"{arguments}{list(map(ast.unparse, body))}"


def _source(function: FunctionType) -> str:
    """Its code without comments or layout; the bytecode if there is no source, as at the prompt."""
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
        if isinstance(tree, ast.FunctionDef) and tree.name == function.__name__:
            return bare_source(function, tree)
    except (OSError, SyntaxError, IndexError):
        pass
    return spelled(function.__code__)


def hash_with(functions: Mapping[str, FunctionType], spell: Callable[[FunctionType], str]) -> str:
    parts = [str(sorted(functions))]
    for function in reached(function for _, function in sorted(functions.items())):
        parts += [
            spell(function),
            spelled(function.__defaults__),
            spelled(function.__kwdefaults__),
            spelled(used_values(function)),
        ]
    return hashlib.sha256("\n".join(parts).encode(errors="replace")).hexdigest()[:16]


def source_hash(functions: Mapping[str, FunctionType]) -> str:
    return hash_with(functions, _source)


def _as_loaded(function: FunctionType) -> str:
    """Its bytecode, with all else that decides its machine code."""
    shapes = [
        (code.co_varnames, code.co_argcount, code.co_kwonlyargcount, code.co_freevars, code.co_exceptiontable)
        for code in codes_in(function.__code__)
    ]
    # `spelled` cannot tell the `floor` of math from that of NumPy, a tuple from a list, or two helpers of one name.
    kinds = list(map(_kind_of, used_values(function).values()))
    return f"{spelled(function.__code__)}{shapes}{kinds}{np.__version__}"


def _kind_of(value: object) -> object:
    if isinstance(value, (tuple, list)):
        return type(value).__name__, list(map(_kind_of, value))
    return spelled(value.__code__) if is_helper(value) else (type(value).__name__, getattr(value, "__module__", ""))


def code_hash(functions: Mapping[str, FunctionType]) -> str:
    """Like `source_hash`, but of what is loaded now, whatever has since happened to the file. It names machine code."""
    return hash_with(functions, _as_loaded)
