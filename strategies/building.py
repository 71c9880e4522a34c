"""From a strategy's functions to an address that the engine can call: compiled, or else in Python."""

import ctypes
import inspect
import itertools
import re
import threading
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from types import CellType, FunctionType
from typing import Any

import numba
from numba import types

from simcards.sim.errors import warn
from simcards.sim.game import game_named
from simcards.sim.native.jit import Parts, kernel, named, our_cache, primitive
from simcards.sim.native.linking import INLINED
from simcards.sim.native.structs import CALLBACK, WORD, Row, numba_type
from simcards.strategies import reach, results
from simcards.strategies.definition import Definition, choosing
from simcards.strategies.ranking import Make


@dataclass
class Built:
    address: int
    tracking: bool
    keep_alive: Any
    in_python: bool = False
    failures: list[str] = field(default_factory=list)


def _with_compiled_helpers(function: Any, done: dict[FunctionType, Any]) -> Any:
    """Compile a function, and the plain functions that it calls. Indexes are checked, lest they reach hidden cards."""
    if function not in done:
        cells = tuple(CellType(cell.cell_contents) for cell in function.__closure__ or ())
        twin = FunctionType(function.__code__, dict(function.__globals__), None, function.__defaults__, cells)
        twin.__qualname__ = function.__qualname__
        done[function] = numba.njit(twin, boundscheck=True, error_model="python", **INLINED)
        for name, value in reach.outer_values(function).items():
            if reach.is_helper(value) and name in function.__code__.co_freevars:
                cells[function.__code__.co_freevars.index(name)].cell_contents = _with_compiled_helpers(value, done)
            elif reach.is_helper(value):
                twin.__globals__[name] = _with_compiled_helpers(value, done)
    return done[function]


def _gatherer(definition: Definition, names: list[str]) -> Callable[[Row[float]], tuple[Any, ...]]:
    """A function from a chair's row of parameters to those that are named, each in its own type."""
    places = [list(definition.parameters).index(name) for name in names]
    kinds = [type(definition.parameters[name].default) for name in names]
    gathered = types.Tuple([numba.typeof(kind()) for kind in kinds])

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        values = builder.bitcast(args[0], context.get_value_type(types.float64).as_pointer())
        loaded = [builder.load(builder.gep(values, [WORD(place)])) for place in places]
        cast = [context.cast(builder, value, types.float64, kind) for value, kind in zip(loaded, gathered, strict=True)]
        return context.make_tuple(builder, gathered, cast)

    @primitive(lambda values: gathered, emit)
    def gather(values: Row[float]) -> tuple[Any, ...]:
        return tuple(kind(values[place]) for place, kind in zip(places, kinds, strict=True))

    return gather


def _asker(definition: Definition, hook: str, make: Make, compiled: dict[FunctionType, Any] | None) -> Any:
    """A function that shows the view to one of the strategy's functions, and checks what comes back."""
    game, function = choosing(definition.game), definition.functions[hook]
    names = list(inspect.signature(function).parameters)[len(game.HOOKS[hook].arguments) :]
    gather, check, view = _gatherer(definition, names), getattr(results, game.HOOKS[hook].returns), game.View
    call = _positional(function) if compiled is None else _with_compiled_helpers(function, compiled)

    def ask(state: Any, about: tuple[Any, ...]) -> Any:
        return check(call(*((view(state),) + about + gather(state.chairs[state.turn].parameters))))  # noqa: RUF005

    return make(ask)


def _positional(function: Callable[..., Any]) -> Callable[..., Any]:
    if not function.__kwdefaults__:
        return function
    names = list(inspect.signature(function).parameters)
    return lambda *values: function(**dict(zip(names, values, strict=True)))


def _decider(definition: Definition, owner: str, compiled: bool) -> Any:
    serial = itertools.count()

    def make(function: Callable[..., Any]) -> Any:
        return kernel(named(function, f"{owner}_{next(serial)}")) if compiled else function

    done: dict[FunctionType, Any] | None = {} if compiled else None
    askers = {hook: _asker(definition, hook, make, done) for hook in definition.functions}
    return choosing(definition.game).decider(askers, make)


def _compile(game: str, owner: str, decide: Any, cached: bool, tracking: bool) -> Built:
    parts: Any = Parts(owner, decide=decide)

    def choose(state: Any) -> Any:
        return parts.decide(state)

    signature = types.int64(numba_type(game_named(game).part("machine").State))
    with our_cache():
        function = numba.njit(signature, cache=cached, error_model="numpy", no_cfunc_wrapper=True)(named(choose, owner))
    compiled = function.overloads[signature.args]
    return Built(compiled.library.get_pointer_to_function(compiled.fndesc.mangled_name), tracking, function)


def in_python(definition: Definition) -> Built:
    decide, state_class = _decider(definition, "", compiled=False), game_named(definition.game).part("machine").State
    failures: list[str] = []

    def choose(result: Any, unused: int, address: int) -> bool:
        """Returns whether it failed."""
        try:
            result[0] = decide(state_class.from_address(address))
        except BaseException as error:  # nothing can be raised through the engine
            failures[:] = [_describe(error, definition)]
            return True
        return False

    callback = CALLBACK(choose)
    return Built(ctypes.cast(callback, ctypes.c_void_p).value or 0, True, callback, True, failures)


def _describe(error: BaseException, definition: Definition) -> str:
    if isinstance(error, results.BadResult):
        return f"{error}."
    own = {function.__code__.co_filename for function in reach.reached(definition.functions.values())}
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename in own]
    place = f" in {frames[-1].filename}, line {frames[-1].lineno}" if frames else ""
    return f"{type(error).__name__}{place}: {error}"


def _warn_of_python(definition: Definition, error: Exception) -> None:
    text = re.sub(r"\x1b\[[\d;]*m", "", str(error))
    functions = reach.reached(definition.functions.values())
    files = {function.__code__.co_filename.replace("\\", "/").rsplit("/", 1)[-1]: function for function in functions}
    places = re.findall(r'File "(?:[^"]*[/\\])?([^"]+)", line (\d+)|at (?:\S*[/\\])?(\S+) \((\d+)\)', text)
    own = [(a or c, b or d) for a, b, c, d in places if (a or c) in files]
    file, line = own[0] if own else (next(iter(files)), functions[0].__code__.co_firstlineno)
    boilerplate = ("Failed in", "No implementation", "There are", "- Of which", "Overload", "With argument", "Rejected")
    reasons = [row.strip() for row in text.splitlines() if row.strip() and not row.strip().startswith(boilerplate)]
    reason = next(
        (row for row in reasons if not re.match(r">>> |Function\(|TypingError: Failed|\w+\(simcards", row)), ""
    )
    warn(
        f"Numba cannot compile the strategy '{definition.name}' ({file}, line {line}: "
        f"{reason[:160] or type(error).__name__}). "
        "It runs in Python instead, with the same results, but on one core and about 300 times slower."
    )


_compiled: dict[str, Built | None] = {}
# Python code uses its globals and closures as they are, so two definitions with equal code may not share it.
_interpreted: dict[tuple[str, Definition], Built] = {}
_building = threading.RLock()


def build(definition: Definition, owner: str) -> Built:
    """`owner` names the strategy and changes whenever its code does."""
    with _building:
        if owner not in _compiled:
            _compiled[owner] = _build(definition, owner)
        if not _compiled[owner] and (owner, definition) not in _interpreted:
            _interpreted[owner, definition] = in_python(definition)
        return _compiled[owner] or _interpreted[owner, definition]


def _build(definition: Definition, owner: str) -> Built | None:
    ours = definition.behaviour is not None
    if definition.policy:
        from simcards.strategies.search import searcher

        return _compile(definition.game, owner, searcher(definition.game), cached=True, tracking=True)
    words = {word for function in reach.reached(definition.functions.values()) for word in reach.words_in(function)}
    tracking = bool(words & {"memory", *choosing(definition.game).TRACKED})
    try:
        return _compile(definition.game, owner, _decider(definition, owner, compiled=True), ours, tracking)
    except Exception as error:  # Numba raises many kinds besides its own
        if ours:
            raise
        _warn_of_python(definition, error)
        return None
