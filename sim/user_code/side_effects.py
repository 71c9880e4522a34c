"""Refusing a game, a strategy or an effect whose rows the seed would not decide.

Only what is certain is refused here. Trial hands find some of the rest.
"""

import ast
import contextlib
import dis
import inspect
import io
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from types import FunctionType, MethodType, ModuleType
from typing import Any, NamedTuple

import numpy as np

from simcards.sim.support.errors import SimcardsError
from simcards.sim.user_code import contents, fingerprint, literals, sources, trees, unordered
from simcards.sim.user_code.lasting import CHANGEABLE, CallScope, Lasting, defaults_of
from simcards.sim.user_code.pickling import CACHED_FUNCTION

_FIXED = (type(None), int, float, str, tuple)  # such a default only stands in for what a caller gives
_OF_A_ROW = {"append", "extend", "insert", "remove", "pop", "clear", "reverse", "sort"}
_CHANGING_METHODS: dict[type, set[str]] = {
    Iterator: {"__next__", "send"},
    list: _OF_A_ROW,
    bytearray: _OF_A_ROW,
    deque: _OF_A_ROW | {"appendleft", "extendleft", "popleft", "rotate"},
    dict: {"pop", "popitem", "clear", "update", "setdefault", "subtract", "move_to_end"},
    set: {"add", "discard", "remove", "pop", "clear", "update"}
    | {"difference_update", "intersection_update", "symmetric_difference_update"},
    np.ndarray: {"fill", "sort", "put", "partition", "resize"},
}
_CHANGING_FUNCTIONS = {  # each changes its first argument
    "builtins": {"setattr", "delattr"},
    "heapq": {"heappush", "heappop", "heapify", "heapreplace", "heappushpop"},
    "bisect": {"insort_left", "insort_right"},
    "numpy": {"copyto", "put", "place", "putmask", "fill_diagonal"},
}
_DICE = ("random", "secrets", "numpy.random")
_CLOCKS = ("time", "monotonic", "perf_counter", "process_time", "thread_time")
_FROM_OUTSIDE = {
    "time": {*_CLOCKS, *(f"{clock}_ns" for clock in _CLOCKS)},
    "datetime": {"now", "today", "utcnow"},
    "uuid": {"uuid1", "uuid4", "uuid6", "uuid7"},
    "posix": {"urandom", "getpid"},
    "nt": {"urandom", "getpid"},
}
_MOST_CALLS = 5000  # that are followed with other arguments
_CAUSES = {
    "dice": "takes random numbers from {}",
    "outside": "calls {}, which gives something else each time",
    "process": "uses {}, which is another number in each process",
    "memory": "writes to {}",
}


@dataclass(frozen=True)
class RefusalWords:
    """How a refusal speaks of one kind of code."""

    subject: str  # as in "the game"
    for_chance: str
    for_memory: str


class _Finding(NamedTuple):
    line: int
    cause: str  # one of _CAUSES
    name: str


def place_of(function: FunctionType, line: int = 0) -> str:
    code = function.__code__
    return f"{Path(code.co_filename).name}, line {line or code.co_firstlineno}"


def comparisons_in(function: FunctionType, texts: sources.Texts) -> Iterator[tuple[str, object, int]]:
    """The name of each attribute that is compared with a constant, that constant, and the line."""
    if tree := sources.tree_of(function, texts):
        return literals.compared_in(tree)
    return (found for code in fingerprint.codes_in(function.__code__) for found in literals.compared_by(code))


def _home_of(value: object) -> str:
    """The module that a value comes from, and not its part in C."""
    if isinstance(value, ModuleType):
        return value.__name__
    owner = getattr(value, "__self__", None) if inspect.isroutine(value) else None
    if owner is None or isinstance(owner, ModuleType):
        return str(getattr(value, "__module__", None) or "").lstrip("_")
    return (owner if isinstance(owner, type) else type(owner)).__module__.lstrip("_")


def _is_among(value: object, functions: Mapping[str, Collection[str]]) -> bool:
    return callable(value) and getattr(value, "__name__", "") in functions.get(_home_of(value), ())


def _chance_in(value: object) -> str:
    """Its cause, if the seed does not decide what this value gives."""
    if any(f"{_home_of(value)}.".startswith(f"{module}.") for module in _DICE):
        return "dice"
    return "outside" if _is_among(value, _FROM_OUTSIDE) else ""


def _assignments(function: FunctionType) -> Iterator[_Finding]:
    """To a global or a nonlocal. The bytecode knows each name's scope, and needs no source."""
    for code in fingerprint.codes_in(function.__code__):
        for step in dis.get_instructions(code):
            to_outer = step.opname == "STORE_DEREF" and step.argval in function.__code__.co_freevars
            if to_outer or step.opname in ("STORE_GLOBAL", "DELETE_GLOBAL"):
                line = step.positions and step.positions.lineno
                yield _Finding(line or 0, "memory", f"the global '{step.argval}'")


def _chances(tree: trees.Tree, scope: CallScope) -> Iterator[_Finding]:
    nodes = list(trees.nodes_in(tree))
    prints = [node for node in nodes if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "print"]
    printed = {part for call in prints for part in ast.walk(call)}
    for node in nodes:
        is_read = isinstance(node, (ast.Name, ast.Attribute)) and isinstance(node.ctx, ast.Load)
        if not is_read or node in printed or not (found := scope.value_of(node)) or found.is_instance:
            continue
        assert isinstance(node, ast.expr)
        value = found.values[0]
        if all(map(_chance_in, found.values)):
            yield _Finding(node.lineno, _chance_in(value), ast.unparse(node))
        elif value is id:
            yield _Finding(node.lineno, "process", "id()")


def _is_changed(owner: Lasting | None, method: str) -> bool:
    kinds = tuple(kind for kind, methods in _CHANGING_METHODS.items() if method in methods)
    return owner is not None and owner.are(kinds)


def _target_of(node: ast.AST, scope: CallScope) -> ast.expr | None:
    """The expression whose value it changes, if that value lasts."""
    match node:
        case ast.Subscript(owner, _, ast.Store() | ast.Del()) | ast.Attribute(owner, _, ast.Store() | ast.Del()):
            table = scope.value_of(owner.value) if isinstance(owner, ast.Subscript) else None
            return owner.value if isinstance(owner, ast.Subscript) and table and table.are(np.ndarray) else owner
        case ast.AugAssign(target) if (found := scope.value_of(target)) and found.are(CHANGEABLE):
            return target
        case ast.Call(callee, arguments):
            if isinstance(callee, ast.Attribute) and _is_changed(scope.value_of(callee.value), callee.attr):
                return callee.value
            called = scope.value_of(callee)
            if called and arguments and all(_is_among(value, _CHANGING_FUNCTIONS) for value in called.values):
                return arguments[0]
    return None


def _gone_through_by(node: ast.AST, scope: CallScope) -> list[ast.expr]:
    """The expressions whose items it takes."""
    match node:
        case ast.For(_, row) | ast.comprehension(_, row) | ast.Starred(row) | ast.YieldFrom(row):
            return [row]
        case ast.Call(callee, arguments) if called := scope.value_of(callee):
            takes_items = _home_of(called.values[0]) in ("builtins", "itertools")
            return arguments if takes_items and called.values[0] not in (isinstance, type, print) else []
    return []


def _changes(tree: trees.Tree, scope: CallScope) -> Iterator[_Finding]:
    for node in trees.nodes_in(tree):
        target = _target_of(node, scope)
        if target and (changed := scope.value_of(target)) and not changed.is_instance and not changed.are(_FIXED):
            yield _Finding(target.lineno, "memory", changed.origin)
        for row in _gone_through_by(node, scope):
            if (found := scope.value_of(row)) and found.are(Iterator) and not found.are(io.IOBase):
                yield _Finding(row.lineno, "memory", f"{found.origin} by taking from that iterator")


def _handed_on(call: ast.Call, scope: CallScope) -> tuple[FunctionType, dict[str, Lasting]] | None:
    """The helper that is called, if that is certain, and those of its arguments that last."""
    called = scope.value_of(call.func)
    if not called or len(called.values) > 1 or any(isinstance(one, ast.Starred) for one in call.args):
        return None
    helper: Any = called.values[0]
    arguments = list(map(scope.value_of, call.args))
    if isinstance(helper, MethodType):
        arguments.insert(0, Lasting(called.origin, (helper.__self__,)))
        helper = helper.__func__
    elif isinstance(call.func, ast.Attribute) and (owner := scope.value_of(call.func.value)) and owner.is_instance:
        is_static = isinstance(inspect.getattr_static(owner.values[0], call.func.attr, None), staticmethod)
        arguments = arguments if is_static else [owner, *arguments]
    helper = helper.__wrapped__ if isinstance(helper, CACHED_FUNCTION) else getattr(helper, "py_func", helper)
    if not fingerprint.is_helper(helper):
        return None
    given = dict(zip(helper.__code__.co_varnames[: helper.__code__.co_argcount], arguments, strict=False))
    given |= {keyword.arg: scope.value_of(keyword.value) for keyword in call.keywords if keyword.arg}
    return helper, {name: value for name, value in given.items() if value}


def _first_arguments(classes: Iterable[type]) -> Iterator[tuple[FunctionType, Lasting]]:
    """Of each method."""
    for cls in classes:
        for member in (member for parent in cls.__mro__ for member in vars(parent).values()):
            function = member.fget if isinstance(member, property) else getattr(member, "__func__", member)
            if isinstance(function, FunctionType) and not isinstance(member, staticmethod):
                yield function, Lasting(f"the class '{cls.__name__}'", (cls,), not isinstance(member, classmethod))


class _Search:
    def __init__(self, functions: list[FunctionType], texts: sources.Texts, game: type | None) -> None:
        self._texts = texts
        self._done: dict[object, Mapping[str, Lasting]] = {}  # it keeps alive what has an id in a key
        found = filter(None, (sources.tree_of(function, texts) for function in functions))
        attributes = (node for tree in found for node in trees.nodes_in(tree) if isinstance(node, ast.Attribute))
        self._assigned = {node.attr for node in attributes if isinstance(node.ctx, ast.Store)}
        self._game = game
        names = {name for function in functions for name in fingerprint.words_in(function)}
        held = contents.within((value for function in functions for value in fingerprint.held_by(function)), names)
        self._selves = dict(_first_arguments([*filter(contents.is_own_class, held), *([game] if game else [])]))

    def from_the_top(self, function: FunctionType) -> Iterator[tuple[FunctionType, _Finding]]:
        yield from ((function, finding) for finding in _assignments(function))
        given = defaults_of(function)
        if function in self._selves and function.__code__.co_argcount:
            given[function.__code__.co_varnames[0]] = self._selves[function]
        yield from self._with(function, given)

    def _with(self, function: FunctionType, given: Mapping[str, Lasting]) -> Iterator[tuple[FunctionType, _Finding]]:
        key = (function, *((name, value.is_instance, *map(id, value.values)) for name, value in sorted(given.items())))
        if key in self._done or len(self._done) > _MOST_CALLS:
            return
        self._done[key] = given
        tree = sources.tree_of(function, self._texts)
        if tree is None:
            causes = ((_chance_in(value), name) for name, value in fingerprint.used_values(function).items())
            yield from ((function, _Finding(0, cause, name)) for cause, name in causes if cause)
            return
        # A game has no attributes but those of its class.
        is_of_game = any(value.is_instance and value.values == (self._game,) for value in given.values())
        scope = CallScope(function, tree, given, () if is_of_game else self._assigned)
        for finding in sorted([*_chances(tree, scope), *_changes(tree, scope)]):
            yield function, finding
        for node in trees.nodes_in(tree):
            if isinstance(node, ast.Call) and (call := _handed_on(node, scope)):
                yield from self._with(*call)


def _refuse_constants_without_an_order(functions: list[FunctionType], texts: sources.Texts, game: type | None) -> None:
    used = {word for function in functions for word in fingerprint.words_in(function)}
    used |= {cls.__name__ for cls in (game.__mro__ if game else ())}
    for file, names in {function.__code__.co_filename: function.__globals__ for function in functions}.items():
        with contextlib.suppress(SyntaxError):  # as in a cell of a notebook
            for line in unordered.lines_without_an_order(texts.get(file, ""), names, used):
                raise SimcardsError(
                    f"{Path(file).name}, line {line}: this goes through a set of words, whose order differs from run "
                    "to run, so the hands could not be repeated. Put sorted(...) round the set, or use a tuple."
                )


def refuse_unrepeatable(
    functions: list[FunctionType], texts: sources.Texts, advice: RefusalWords, game: type | None = None
) -> None:
    """`functions` are all that are reached, and `game` is the class of which some are methods."""
    _refuse_constants_without_an_order(functions, texts, game)
    search = _Search(functions, texts, game)
    mends = {"memory": advice.for_memory, "process": "Use a rank or a place in a list instead."}
    for root in functions:
        for function, (line, cause, name) in search.from_the_top(root):
            raise SimcardsError(
                f"{place_of(function, line)}: {advice.subject} {_CAUSES[cause].format(name)}, so its hands could not "
                f"be repeated. {mends.get(cause, advice.for_chance)}"
            )
