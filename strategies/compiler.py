"""From a strategy's functions to an address that the engine can call: compiled, or else in Python."""

import functools
import inspect
import itertools
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, cast

from simcards.sim.compiler.interpreting import Interpreter
from simcards.sim.compiler.obstacles import warn_of_python
from simcards.sim.compiler.units import CodeUnit, Entry
from simcards.sim.compiler.writer import Setting
from simcards.sim.engine.decisions import About, Askers, Function, Make
from simcards.sim.engine.state import State, mover
from simcards.sim.native import calls
from simcards.sim.native.jit import kernel, named
from simcards.sim.user_code import fingerprint
from simcards.strategies.definition import Definition
from simcards.strategies.search.searcher import searcher
from simcards.strategies.user_code import returns
from simcards.strategies.user_code.arguments import call_by_place, reader_of

Ask = Callable[[State, About], Any]
_RETURNS = {"score": (returns.score, float), "answer": (returns.answer, bool), "count": (returns.count, int)}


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


def built_from(decide: Callable[[State], int], owner: str) -> Built:
    """A player that is one function of our own, and that needs the cards tracked. Its code is cached under `owner`."""
    its_kernel: Callable[[State], int] = kernel(named(decide, owner))
    return Built(lambda kind: calls.compiled(its_kernel, kind, owner, cached=True), tracks=True)


def _asker(definition: Definition, hook: str, view: Callable[[Any], object], function: Callable[..., Any]) -> Ask:
    """It shows the view to one of the strategy's functions, and checks what comes back."""
    kind = definition.game.engine.decisions.HOOKS[hook]
    names = list(inspect.signature(definition.functions[hook]).parameters)[len(kind.arguments) :]
    places = {list(definition.parameters).index(name): type(definition.parameters[name].default) for name in names}
    shown, parameters_in, check = kind.shown, reader_of(places), _RETURNS[kind.returns][0]

    def ask(state: State, about: About) -> Any:
        arguments = (view(state), *shown(state, about), *parameters_in(mover(state).parameters))
        return check(call_by_place(function, arguments))

    return ask


def _decider(definition: Definition, askers: Mapping[str, Ask], make: Make) -> Callable[[State], int]:
    decisions = definition.game.engine.decisions
    by_result = [{hook: askers[hook] for hook in askers if decisions.HOOKS[hook].returns == name} for name in _RETURNS]
    return decisions.decider(Askers(*by_result), make)


def in_python(definition: Definition, is_traced: bool = False) -> Built:
    decisions, interpreter = definition.game.engine.decisions, Interpreter(definition.texts, is_traced)
    view = decisions.view_class()
    functions = definition.functions.items()
    askers = {hook: _asker(definition, hook, view, interpreter.function(function)) for hook, function in functions}
    decide = _decider(definition, askers, lambda function: function)
    failures: list[BaseException] = []
    return Built(lambda kind: calls.interpreted(decide, kind, failures), tracks=True, in_python=True, failures=failures)


def _unit(definition: Definition, kind: type[State], is_traced: bool) -> CodeUnit:
    decisions = definition.game.engine.decisions
    entries = {}
    for name, function in definition.functions.items():
        hook = decisions.HOOKS[name]
        about = tuple(decisions.CARD if argument == "card" else int for argument in hook.arguments[1:])
        ask = _asker(definition, name, decisions.view_class(), function)
        entries[name] = Entry(ask, (kind, about), _RETURNS[hook.returns][1])
    language = definition.game.engine.language
    setting = cast(Setting, language.setting(definition.texts)) if language else Setting(definition.texts)
    return CodeUnit(entries, replace(setting, is_traced=is_traced), next(iter(definition.functions.values()), None))


def _kernel_maker(name: str) -> Make:
    serials = itertools.count()

    def make(function: Function, /) -> Function:
        return cast(Function, kernel(named(cast(Any, function), f"{name}_{next(serials)}")))

    return make


def _asks_for_tracking(definition: Definition) -> bool:
    tracked = {"memory", *definition.game.engine.decisions.TRACKED}
    functions = fingerprint.reached(definition.functions.values())
    return any(tracked & fingerprint.words_in(function) for function in functions)


def _compile(definition: Definition, owner: str, is_traced: bool = False) -> Built | None:
    """None, after a warning, if there are obstacles."""
    if definition.is_search:
        search = searcher(definition.game)
        return Built(lambda kind: calls.compiled(search, kind, owner, cached=True), tracks=True)
    unit_for = functools.cache(lambda kind: _unit(definition, kind, is_traced))
    if not definition.is_built_in and (obstacles := unit_for(definition.game.engine.state).obstacles):
        warn_of_python(f"The strategy '{definition.name}'", obstacles)
        return None

    def build_for(kind: type[State]) -> calls.Addressed:
        unit = unit_for(kind)
        name = f"{owner}_{kind.__name__}" if definition.is_built_in else f"{definition.game.machine_name}_{unit.digest}"
        decide = _decider(definition, {hook: unit.kernel(hook) for hook in definition.functions}, _kernel_maker(name))
        return calls.compiled(decide, kind, name, cached=True)

    return Built(build_for, _asks_for_tracking(definition))


_compiled: dict[tuple[str, bool], Built | None] = {}
# Python code uses its globals and closures as they are, so two definitions with equal code may not share it.
_interpreted: dict[tuple[str, Definition], Built] = {}
_building = threading.RLock()


def compiled(definition: Definition, owner: str, is_traced: bool = False) -> Built | None:
    """`owner` names the strategy and changes whenever its code does. For a check it is traced, with probes."""
    with _building:
        if (owner, is_traced) not in _compiled:
            _compiled[owner, is_traced] = _compile(definition, owner, is_traced)
        return _compiled[owner, is_traced]


def build(definition: Definition, owner: str) -> Built:
    with _building:
        if built := compiled(definition, owner):
            return built
        if (owner, definition) not in _interpreted:
            _interpreted[owner, definition] = in_python(definition)
        return _interpreted[owner, definition]
