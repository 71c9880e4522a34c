"""Reading a strategy's code: which functions and values it reaches, and a hash that changes when they do."""

import ast
import dis
import hashlib
import inspect
import pickle
import sysconfig
import textwrap
from collections.abc import Callable, Iterable, Iterator
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from simcards.sim.errors import SimcardsError

_PLAIN = (int, float, str, bytes, tuple, list, dict, np.generic, np.ndarray)
_LIBRARIES = tuple({sysconfig.get_path(kind) for kind in ("stdlib", "purelib", "platlib")})


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)


def words_in(function: FunctionType) -> set[str]:
    """Its global names, attribute names and strings."""
    codes = list(_codes(function.__code__))
    return {word for code in codes for word in (*code.co_names, *code.co_consts) if isinstance(word, str)}


def is_helper(value: Any) -> bool:
    """Whether this is a plain function of the strategy's author, and not a library's."""
    if not isinstance(value, FunctionType):
        return False
    module = value.__module__ or ""
    if module.startswith("simcards."):
        return module.endswith(".players")
    return not value.__code__.co_filename.startswith((*_LIBRARIES, "<frozen"))


def outer_values(function: FunctionType) -> dict[str, Any]:
    """The globals and closure variables that it uses."""
    steps = (step for code in _codes(function.__code__) for step in dis.get_instructions(code))
    names = sorted({step.argval for step in steps if step.opname == "LOAD_GLOBAL"})
    values = {name: function.__globals__[name] for name in names if name in function.__globals__}
    cells = (cell.cell_contents for cell in function.__closure__ or ())
    return values | dict(zip(function.__code__.co_freevars, cells, strict=True))


def _used(function: FunctionType) -> dict[str, Any]:
    """`outer_values`, and what it takes from the modules among them."""
    values = outer_values(function)
    modules = [(name, value) for name, value in values.items() if isinstance(value, ModuleType)]
    for name, module in modules:
        values |= {f"{name}.{word}": vars(module)[word] for word in sorted(words_in(function)) if word in vars(module)}
    return {name: getattr(value, "py_func", value) if callable(value) else value for name, value in values.items()}


def reached(functions: Iterable[Callable[..., Any]]) -> list[FunctionType]:
    """These functions, and every helper that they may call."""
    found = [function for function in functions if isinstance(function, FunctionType)]
    for function in found:
        for value in _used(function).values():
            if is_helper(value) and value not in found:
                found.append(value)
    return found


def _spelled(value: Any) -> str:
    """A value as text that is the same in every process."""
    if isinstance(value, CodeType):
        return f"{value.co_code.hex()}{value.co_names}{_spelled(value.co_consts)}"
    if isinstance(value, np.ndarray):
        return f"{value.dtype}{value.tolist()}"
    if isinstance(value, (tuple, list)):
        return f"[{','.join(map(_spelled, value))}]"
    if isinstance(value, (set, frozenset, dict)):
        return str(sorted(map(_spelled, value.items() if isinstance(value, dict) else value)))
    if isinstance(value, (int, float, str, bytes, np.generic, range)) or value is None:
        return repr(value)
    if isinstance(value, (ModuleType, type)) or inspect.isroutine(value):
        return str(value.__name__)
    try:
        return hashlib.sha256(pickle.dumps(value, protocol=4)).hexdigest()
    except Exception:  # whatever an object's own pickling raises
        state = getattr(value, "__dict__", {}).items()
        return f"{type(value).__name__}{_spelled({key: own for key, own in state if isinstance(own, _PLAIN)})}"


def _source(function: FunctionType) -> str:
    """Its code without comments or layout; the bytecode if there is no source, as at the prompt."""
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
        if isinstance(tree, ast.FunctionDef) and tree.name == function.__name__:
            body = tree.body[1:] if ast.get_docstring(tree) else tree.body
            return f"{function.__code__.co_varnames[: function.__code__.co_argcount]}{list(map(ast.unparse, body))}"
    except (OSError, SyntaxError, IndexError):
        pass
    return _spelled(function.__code__)


def _hash(functions: dict[str, Callable[..., Any]], spell: Callable[[FunctionType], str]) -> str:
    parts = [str(sorted(functions))]
    for function in reached(function for _, function in sorted(functions.items())):
        parts += [
            spell(function),
            _spelled(function.__defaults__),
            _spelled(function.__kwdefaults__),
            _spelled(_used(function)),
        ]
    return hashlib.sha256("\n".join(parts).encode(errors="replace")).hexdigest()[:16]


def source_hash(functions: dict[str, Callable[..., Any]]) -> str:
    return _hash(functions, _source)


def code_hash(functions: dict[str, Callable[..., Any]]) -> str:
    """Like `source_hash`, but of what is loaded now, whatever has since happened to the file."""
    return _hash(functions, lambda function: _spelled(function.__code__))


def refuse_traps(name: str, functions: Iterable[Callable[..., Any]]) -> None:
    """Refuse code that would run, and give wrong or unrepeatable numbers."""
    for function in reached(functions):
        for used, value in _used(function).items():
            home = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", None) or ""
            home = type(value.__self__).__module__ if inspect.isbuiltin(value) and value.__self__ is not None else home
            from_numpy = used.endswith(".random") and value is np.random
            if home in ("random", "secrets") or str(home).startswith("numpy.random") or from_numpy:
                raise SimcardsError(
                    f"The strategy '{name}' takes random numbers from {used}, so its hands could not be repeated. "
                    "Use view.random() instead."
                )
        for code in _codes(function.__code__):
            steps = list(dis.get_instructions(code))
            for field, constant, test in zip(steps, steps[1:], steps[2:], strict=False):
                if (
                    field.argval in ("rank", "suit")
                    and _is_text(constant)
                    and test.opname in ("COMPARE_OP", "CONTAINS_OP")
                ):
                    raise SimcardsError(
                        f"The strategy '{name}' compares a {field.argval} with text in line "
                        f"{test.positions and test.positions.lineno}, which is never equal. Ranks are numbers from "
                        "1 (ace) to 13 (king), and suits from 0 to 3 (clubs, diamonds, hearts, spades)."
                    )


def _is_text(step: dis.Instruction) -> bool:
    values = step.argval if isinstance(step.argval, (tuple, frozenset)) else [step.argval]
    return step.opname == "LOAD_CONST" and any(isinstance(value, str) for value in values)
