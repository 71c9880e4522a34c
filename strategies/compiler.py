"""From a strategy's functions to an address that the engine can call: compiled, or else in Python."""

import inspect
import itertools
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from types import CellType, FunctionType
from typing import Any, Literal, TypeVar, cast

from simcards.sim.engine.decisions import About, Askers, Function
from simcards.sim.engine.game import Game
from simcards.sim.engine.state import State, mover
from simcards.sim.kit.compiling.twins import Twins
from simcards.sim.kit.decisions import KitDecisions
from simcards.sim.kit.table import searching
from simcards.sim.native import calls
from simcards.sim.native.jit import checked, kernel, named
from simcards.sim.native.values import gatherer
from simcards.sim.support.errors import SimcardsError
from simcards.sim.user_code import fingerprint, unhashed
from simcards.strategies import returns
from simcards.strategies.definition import Definition
from simcards.strategies.search.searcher import searcher
from simcards.strategies.user_code import diagnostics

Returned = TypeVar("Returned")


@dataclass(frozen=True)
class Built:
    build: Callable[[type[State]], calls.Addressed]
    tracks: bool
    in_python: bool = False
    failures: list[BaseException] = field(default_factory=list)  # in Python: what it last raised
    _by_kind: dict[type[State], calls.Addressed] = field(default_factory=dict)

    def code(self, kind: type[State]) -> calls.Addressed:
        """For this kind of state. It is made when it is first needed."""
        with _building:
            if kind not in self._by_kind:
                self._by_kind[kind] = self.build(kind)
            return self._by_kind[kind]

    def address(self, kind: type[State]) -> int:
        return self.code(kind).address


def code_name(game: Game) -> str:
    """For code that needs nothing of a game of the kit but its state, and so serves them all."""
    return "kit" if game.is_of_the_kit else game.name


def built_from(decide: Callable[[State], int], owner: str) -> Built:
    """A player that is one function of our own, and that needs the cards tracked. Its code is cached under `owner`."""
    its_kernel: Callable[[State], int] = kernel(named(decide, owner))
    return Built(lambda kind: calls.compiled(its_kernel, kind, owner, cached=True), tracks=True)


def by_place(function: FunctionType) -> Callable[..., Any]:
    """The user's function, taking all its arguments by place."""
    if not function.__kwdefaults__:
        return function
    names = list(inspect.signature(function).parameters)
    return lambda *values: function(**dict(zip(names, values, strict=True)))


class _Interpreter:
    """Leaves a strategy's functions as they are."""

    def __init__(self, definition: Definition) -> None:
        self.view = definition.game.engine.decisions.view_class()

    def make(self, function: Function, /) -> Function:
        return function

    def adopt(self, function: FunctionType) -> Callable[..., Any]:
        return by_place(function)


class Compiler:
    """Makes kernels of the functions of one strategy or effect."""

    def __init__(self, owner: str) -> None:
        self._owner = owner
        self._serial = itertools.count()
        self._adopted: dict[FunctionType, Callable[..., Any]] = {}
        self._begun: set[FunctionType] = set()

    def make(self, function: Function, /) -> Function:
        unique = named(cast(FunctionType, function), f"{self._owner}_{next(self._serial)}")
        return cast(Function, kernel(unique))

    def adopt(self, function: FunctionType) -> Callable[..., Any]:
        """Compile a twin of the user's function, which calls compiled twins of its helpers."""
        if function in self._adopted:
            return self._adopted[function]
        if function in self._begun:  # such a call would be left unlinked
            raise RecursionError(f"{function.__name__} calls itself")
        self._begun.add(function)
        cells = tuple(CellType(cell.cell_contents) for cell in function.__closure__ or ())
        # Cached code imports its functions' modules as it loads, and is linked by their names.
        its_globals = function.__globals__ | {"__name__": __name__}
        twin = FunctionType(function.__code__, its_globals, None, function.__defaults__, cells)
        named(twin, f"{self._owner}_{next(self._serial)}")
        cell_of = dict(zip(function.__code__.co_freevars, cells, strict=True))
        for name, value in fingerprint.outer_values(function).items():
            if not fingerprint.is_helper(value):
                continue
            if name in cell_of:
                cell_of[name].cell_contents = self.adopt(value)
            else:
                twin.__globals__[name] = self.adopt(value)
        self._adopted[function] = checked(twin)
        return self._adopted[function]


class _StrategyCompiler(Compiler):
    """In a game of the kit, a strategy's functions are rewritten as the game's own are."""

    def __init__(self, definition: Definition, owner: str) -> None:
        super().__init__(owner)
        decisions = definition.game.engine.decisions
        self.view: Callable[[Any], object] = decisions.view_class()
        self._twins: Twins | None = None
        if isinstance(decisions, KitDecisions) and definition.functions:
            functions = definition.functions.values()
            self.view, self._twins = decisions.compiler(owner, functions, definition.texts, self.make)

    def adopt(self, function: FunctionType) -> Callable[..., Any]:
        return self._twins.twin_of(function) if self._twins else super().adopt(function)

    @property
    def name_of_the_code(self) -> str:
        """Of what it has adopted. Rewriting reads the source, which may have changed since it was loaded."""
        return f"{self._owner}_{self._twins.digest}" if self._twins else self._owner


def _asker(
    definition: Definition, hook: str, check: Callable[[object], Returned], maker: _StrategyCompiler | _Interpreter
) -> Callable[[State, About], Returned]:
    """A function that shows the view to one of the strategy's functions, and checks what comes back."""
    decisions, function = definition.game.engine.decisions, definition.functions[hook]
    names = list(inspect.signature(function).parameters)[len(decisions.HOOKS[hook].arguments) :]
    places = [list(definition.parameters).index(name) for name in names]
    kinds = [type(definition.parameters[name].default) for name in names]
    gather = gatherer(places, kinds)
    view = maker.view
    call = maker.adopt(function)

    def ask(state: State, about: About) -> Returned:
        arguments = (view(state),) + about + gather(mover(state).parameters)  # noqa: RUF005 (as Numba needs it)
        return check(call(*arguments))

    return maker.make(ask)


def _decider(definition: Definition, maker: _StrategyCompiler | _Interpreter) -> Callable[[State], int]:
    decisions = definition.game.engine.decisions

    def hooks(returning: Literal["score", "answer", "count"]) -> list[str]:
        return [hook for hook in definition.functions if decisions.HOOKS[hook].returns == returning]

    askers = Askers(
        scores={hook: _asker(definition, hook, returns.score, maker) for hook in hooks("score")},
        answers={hook: _asker(definition, hook, returns.answer, maker) for hook in hooks("answer")},
        counts={hook: _asker(definition, hook, returns.count, maker) for hook in hooks("count")},
    )
    return decisions.decider(askers, maker.make)


def in_python(definition: Definition) -> Built:
    failures: list[BaseException] = []
    decide = _decider(definition, _Interpreter(definition))
    return Built(lambda kind: calls.interpreted(decide, kind, failures), tracks=True, in_python=True, failures=failures)


def _asks_for_tracking(definition: Definition) -> bool:
    tracked = {"memory", *definition.game.engine.decisions.TRACKED}
    functions = fingerprint.reached(definition.functions.values())
    return any(tracked & fingerprint.words_in(function) for function in functions)


def _built(definition: Definition, owner: str) -> Built:
    decide: Callable[[Any], int] = searching.decide
    name = owner
    if definition.policy:
        decide = searcher(definition.game)
    elif not definition.is_search:
        maker = _StrategyCompiler(definition, owner)
        decide = _decider(definition, maker)
        name = maker.name_of_the_code
    tracks = definition.is_search or _asks_for_tracking(definition)
    cached = definition.is_built_in or unhashed.covers_all(definition.functions.values())
    return Built(lambda kind: calls.compiled(decide, kind, name, cached), tracks)


def _compile(definition: Definition, owner: str) -> Built | None:
    if definition.is_built_in:
        return _built(definition, owner)
    try:
        built = _built(definition, owner)
        built.address(definition.game.engine.state)
    except Exception as error:  # Numba raises many kinds besides its own
        if isinstance(error, SimcardsError):
            raise
        diagnostics.warn_of_python(definition, error)
        return None
    return built


_compiled: dict[str, Built | None] = {}
# Python code uses its globals and closures as they are, so two definitions with equal code may not share it.
_interpreted: dict[tuple[str, Definition], Built] = {}
_building = threading.RLock()


def build(definition: Definition, owner: str) -> Built:
    """`owner` names the strategy and changes whenever its code does."""
    with _building:
        if owner not in _compiled:
            _compiled[owner] = _compile(definition, owner)
        if built := _compiled[owner]:
            return built
        if (owner, definition) not in _interpreted:
            _interpreted[owner, definition] = in_python(definition)
        return _interpreted[owner, definition]
