"""Reading a strategy's code: which functions and values it reaches, and a hash that changes when they do.

Stored runs hold these hashes, so the same code must keep the same one.
"""

import dis
import functools
import hashlib
import inspect
import pickle
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import PurePath
from types import CodeType, FunctionType, ModuleType, UnionType
from typing import Any, TypeGuard, Union, get_args, get_origin

import numpy as np

from simcards.sim.user_code import contents, literals, trees
from simcards.sim.user_code.pickling import LIBRARIES
from simcards.sim.user_code.unparsing import unparsed

_PLAIN = (int, float, str, bytes, tuple, list, dict, np.generic, np.ndarray)


def codes_in(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


@functools.lru_cache(maxsize=2048)
def _words_in(code: CodeType, tree: trees.Tree | None) -> frozenset[str]:
    codes = list(codes_in(code))
    constants = literals.single_texts_in(tree) if tree else [one for inner in codes for one in inner.co_consts]
    names = [name for inner in codes for name in inner.co_names]
    return frozenset(word for word in (*names, *constants) if isinstance(word, str))


def words_in(function: FunctionType) -> set[str]:
    """Its global names, attribute names and strings."""
    return set(_words_in(function.__code__, trees.tree_at_hand(function.__code__)))


def is_helper(value: object) -> TypeGuard[FunctionType]:
    """Whether this is a plain function of the strategy's author, and not a library's."""
    if not isinstance(value, FunctionType):
        return False
    module = value.__module__ or ""
    if module.startswith("simcards."):
        return module.rpartition(".")[0] in ("simcards.strategies.players", "simcards.sim.games")
    return not value.__code__.co_filename.startswith((*LIBRARIES, "<frozen"))


@functools.lru_cache(maxsize=2048)
def _globals_read(code: CodeType) -> list[str]:
    """Only the bytecode knows the scope of each name without the source, and every Python agrees on this."""
    steps = (step for inner in codes_in(code) for step in dis.get_instructions(inner))
    return sorted({step.argval for step in steps if step.opname == "LOAD_GLOBAL"})


def outer_values(function: FunctionType) -> dict[str, Any]:
    """The globals and closure variables that it uses."""
    names = _globals_read(function.__code__)
    values = {name: function.__globals__[name] for name in names if name in function.__globals__}
    cells = (cell.cell_contents for cell in function.__closure__ or ())
    return values | dict(zip(function.__code__.co_freevars, cells, strict=True))


def used_values(function: FunctionType) -> dict[str, Any]:
    """`outer_values`, and what it takes from the modules among them."""
    values = outer_values(function)
    modules = [(name, value) for name, value in values.items() if isinstance(value, ModuleType)]
    for name, module in modules:
        values |= {f"{name}.{word}": vars(module)[word] for word in sorted(words_in(function) & vars(module).keys())}
    return {name: getattr(value, "py_func", value) if callable(value) else value for name, value in values.items()}


def called(functions: Iterable[FunctionType]) -> list[FunctionType]:
    """These functions, and every helper that they call by its name."""
    found = list(functions)
    for function in found:
        for value in used_values(function).values():
            if is_helper(value) and value not in found:
                found.append(value)
    return found


def held_by(function: FunctionType) -> list[object]:
    """The values that it uses, with its defaults. The class behind `super()` is left out."""
    used = [value for name, value in used_values(function).items() if name != "__class__"]
    return [*used, *(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]


def reached(functions: Iterable[FunctionType], values: Iterable[object] = ()) -> list[FunctionType]:
    """These functions, and every helper that they may call, also by way of what they use or of `values`."""
    found, given = called(functions), list(values)
    while True:
        held = [value for function in found for value in held_by(function)]
        names = {name for function in found for name in words_in(function)}
        more = [value for value in contents.within([*given, *held], names) if is_helper(value) and value not in found]
        if not more:
            return found
        found = called([*found, *more])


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
    if isinstance(value, PurePath):  # the Pythons pickle this and the next in different ways
        return value.as_posix()
    if get_origin(value) in (Union, UnionType):
        return spelled(get_args(value))
    if isinstance(value, (ModuleType, type)) or (inspect.isroutine(value) and hasattr(value, "__name__")):
        return str(value.__name__)
    try:
        return hashlib.sha256(pickle.dumps(value, protocol=4)).hexdigest()
    except Exception:  # whatever an object's own pickling raises
        state = getattr(value, "__dict__", {}).items()
        return f"{type(value).__name__}{spelled({key: own for key, own in state if isinstance(own, _PLAIN)})}"


def spelling(function: FunctionType, tree: trees.Tree | None) -> str:
    """Its code without comments or layout; the bytecode if there is no source, as at the prompt."""
    code = function.__code__
    if tree is None:
        return spelled(code)
    return f"{code.co_varnames[: code.co_argcount]}{list(map(unparsed, trees.body_of(tree)))}"


def hash_with(functions: Mapping[str, FunctionType], spell: Callable[[FunctionType], str]) -> str:
    parts = [str(sorted(functions))]
    for function in called(function for _, function in sorted(functions.items())):
        parts += [
            spell(function),
            spelled(function.__defaults__),
            spelled(function.__kwdefaults__),
            spelled(used_values(function)),
        ]
    return hashlib.sha256("\n".join(parts).encode(errors="replace")).hexdigest()[:16]


def source_hash(functions: Mapping[str, FunctionType]) -> str:
    return hash_with(functions, lambda function: spelling(function, trees.tree_at_hand(function.__code__)))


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
    """Like `source_hash`, but of what is loaded now, whatever has since happened to the file."""
    return hash_with(functions, _as_loaded)
