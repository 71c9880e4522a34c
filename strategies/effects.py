"""A user's own card effects: declaring them, finding them in a file, and compiling them."""

import inspect
import os
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from types import FunctionType
from typing import Any

from simcards.sim.compiler import runtime
from simcards.sim.compiler.interpreting import Interpreter
from simcards.sim.compiler.obstacles import warn_of_python
from simcards.sim.compiler.units import CodeUnit, Entry
from simcards.sim.compiler.writer import Setting
from simcards.sim.engine.failures import CodeFailed
from simcards.sim.engine.game import Rules
from simcards.sim.engine.state import State
from simcards.sim.native import calls
from simcards.sim.rules.keys import MAX_TEXT, Keys, values_in
from simcards.sim.rules.own_effects import OwnEffect, kind_of_parameter, parameter_key
from simcards.sim.running import batch
from simcards.sim.running.lineup import Lineup
from simcards.sim.support.errors import SimcardsError
from simcards.sim.support.shell import NO_FILE
from simcards.sim.user_code import fingerprint, unhashed
from simcards.sim.user_code.loading import run_file, summary_of
from simcards.sim.user_code.sources import Texts, texts_of
from simcards.strategies.parameters import Parameter
from simcards.strategies.user_code import diagnostics, trial
from simcards.strategies.user_code.arguments import call_by_place, reader_of

_LONGEST_SENTENCE = 2000
_compiled: dict[tuple[str, type, bool], calls.Addressed | None] = {}
_building = threading.RLock()


@dataclass(frozen=True)
class Effect:
    """A card effect of your own. Name it in a rule, as `cards.K.effect`, and give it as `effects=[...]`."""

    function: FunctionType
    texts: Texts = field(compare=False)  # its files, as they were when it was declared

    @property
    def name(self) -> str:
        return self.function.__name__

    def __repr__(self) -> str:
        return f"<effect {self.name}>"


NamedEffect = str | os.PathLike[str] | Effect
Effects = NamedEffect | Sequence[NamedEffect] | None


def effect(function: Callable[[Any], None]) -> Effect:
    """Make a card effect from a function that takes the table. Its docstring is its sentence in the rules.

    Further arguments with defaults become rule keys, such as `effects.sting.cards`. See docs/effects.md.
    """
    plain = getattr(function, "py_func", function)
    if not inspect.isfunction(plain) or not plain.__name__.isidentifier() or len(plain.__name__) > MAX_TEXT:
        raise SimcardsError(f"An effect is a plain function with a name, not {function!r}. Write it with def.")
    _keys_of(plain)
    return Effect(plain, texts_of([plain]))


def _keys_of(function: FunctionType) -> Keys:
    """Its parameters, as rule keys."""
    name = function.__name__
    arguments = list(inspect.signature(function).parameters.values())
    is_needed = [argument.default is argument.empty for argument in arguments]
    if is_needed[:1] != [True] or any(is_needed[1:]):
        raise SimcardsError(f"The effect {name} must take one argument, the table, and then only ones with defaults.")
    keys = {}
    for argument in arguments[1:]:
        key, default = parameter_key(name, argument.name), Parameter.read(argument.name, argument.default, (), name)
        keys[key] = kind_of_parameter(key, default.default)
    if not len(arguments) - 1 == len(keys) <= calls.MAX_ARGUMENTS:
        raise SimcardsError(
            f"The effect {name} may have {calls.MAX_ARGUMENTS} parameters, whose names differ by more than their case."
        )
    return keys


def _runner(function: Callable[..., Any], keys: Keys, rules: Rules) -> Callable[[State], int]:
    table, parameters = rules.game.engine.effect_table, rules.game.engine.effect_parameters
    assert table and parameters  # only such a game has a key that names an effect
    read = reader_of({place: type(key.default) for place, key in enumerate(keys.values())})

    def run(state: State) -> int:
        call_by_place(function, (table(state), *read(parameters(state))))
        return 0

    return run


@dataclass(frozen=True, eq=False)
class _Code:
    """The `EffectCode` of an effect, fixed as it is now."""

    function: FunctionType
    texts: Texts
    owner: str  # names its compiled code
    given: str  # the file that it was read from, if any
    stays_python: bool = False
    is_traced: bool = False
    noun = "effect"
    _failures: list[BaseException] = field(default_factory=list)  # in Python: what it last raised
    _runners: list[Callable[[State], int]] = field(default_factory=list)  # in Python: one, once it is made
    _interpreted: dict[type, calls.Addressed] = field(default_factory=dict)

    def __reduce__(self) -> tuple[type["_Code"], tuple[FunctionType, Texts, str, str, bool]]:
        return _Code, (self.function, self.texts, self.owner, self.given, self.stays_python)

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def functions(self) -> dict[str, FunctionType]:
        return {"effect": self.function}

    @property
    def file(self) -> str:
        """As a command line would name it."""
        defined_in = self.function.__code__.co_filename
        return self.given or (Path(defined_in).as_posix() if os.path.isfile(defined_in) else f"{NO_FILE}:{self.name}")

    def _compile(self, rules: Rules, kind: type[State]) -> calls.Addressed | None:
        entry = Entry(_runner(self.function, _keys_of(self.function), rules), (kind,), int)
        unit = CodeUnit({"effect": entry}, Setting(self.texts, is_traced=self.is_traced), self.function)
        if unit.obstacles:
            warn_of_python(f"The effect '{self.name}'", unit.obstacles)
            return None
        return calls.compiled(unit.kernel("effect"), kind, unit.digest, cached=True)

    def _compiled_for(self, rules: Rules, kind: type[State]) -> calls.Addressed | None:
        if self.stays_python or (kind is not rules.state_kind and self.in_python(rules)):
            return None
        key = self.owner, kind, self.is_traced
        with _building:
            if key not in _compiled:
                _compiled[key] = self._compile(rules, kind)
            return _compiled[key]

    def _as_it_is(self, rules: Rules) -> Callable[[State], int]:
        if not self._runners:
            function = Interpreter(self.texts, self.is_traced).function(self.function)
            self._runners.append(_runner(function, _keys_of(self.function), rules))
        return self._runners[0]

    def address(self, rules: Rules, kind: type[State]) -> int:
        if code := self._compiled_for(rules, kind):
            return code.address
        with _building:
            if kind not in self._interpreted:
                self._interpreted[kind] = calls.interpreted(self._as_it_is(rules), kind, self._failures)
            return self._interpreted[kind].address

    def in_python(self, rules: Rules) -> bool:
        return self._compiled_for(rules, rules.state_kind) is None

    def is_fully_hashed(self, rules: Rules) -> bool:
        return not self.in_python(rules) and unhashed.covers_all([self.function])

    def run(self, rules: Rules, state: State) -> int:
        try:
            return self._as_it_is(rules)(state)
        except Exception as error:
            raise CodeFailed(f"The effect '{self.name}' failed: {diagnostics.describe_failure(self, error)}") from error

    def _otherwise(self, lineup: Lineup, way: trial.Way) -> tuple["_Code", Lineup]:
        other = _Code(self.function, self.texts, self.owner, self.given, way.in_python, way.is_traced)
        effects = tuple(replace(one, code=other) if one.code is self else one for one in lineup.rules.effects)
        return other, lineup.under(replace(lineup.rules, effects=effects))

    def try_out(self, lineup: Any, numbers: range) -> None:
        diagnostics.warn_of_unknown_ranks(self, lineup.rules)
        is_compiled = not self.in_python(lineup.rules)
        trial.CodeTrial(self, lineup, lambda way: self._otherwise(lineup, way)[1], is_compiled).run(numbers)

    def explain_failure(self, lineup: Any, hand: int) -> str | None:
        plain, in_python = self._otherwise(lineup, trial.IN_PYTHON)
        runtime.take_limit_met()
        if batch.fails(in_python, hand):
            return diagnostics.describe_failure(self, plain._failures[0]) if plain._failures else None
        batch.fails(lineup, hand)
        return runtime.take_limit_met() or None


def _fixed(declared: Effect, given: str) -> OwnEffect:
    functions = {"effect": declared.function}
    stamp = fingerprint.code_hash(functions) + unhashed.stamp(functions.values())
    code = _Code(declared.function, declared.texts, f"effect.{declared.name}.{stamp}", given)
    diagnostics.lint(code)
    sentence = summary_of(declared.function)[:_LONGEST_SENTENCE]
    return OwnEffect(declared.name, sentence, fingerprint.source_hash(functions), code, _keys_of(declared.function))


def _in_file(given: str) -> list[OwnEffect]:
    path = Path(given)
    if path.suffix != ".py" or not os.path.isfile(path):
        raise SimcardsError(f"There is no Python file {given}. Give the file that holds your effects, as in my.py.")
    declared = [value for value in vars(run_file(path)).values() if isinstance(value, Effect)]
    if not declared:
        raise SimcardsError(f"{given} has no effect. Put @simcards.effect above each function that is one.")
    return [_fixed(one, given) for one in dict.fromkeys(declared)]


def find_effects(effects: Effects) -> tuple[OwnEffect, ...]:
    """Each is an effect, or a file of them."""
    found: dict[str, OwnEffect] = {}
    for item in [] if effects is None else values_in("effects", effects, calls.MAX_FUNCTIONS):
        if not isinstance(item, (str, os.PathLike, Effect)):
            mend = "Put @simcards.effect above it." if callable(item) else "Give effects, or the path of their file."
            raise SimcardsError(f"{getattr(item, '__name__', item)!r} is not an effect. {mend}")
        for one in [_fixed(item, "")] if isinstance(item, Effect) else _in_file(os.fspath(item)):
            if found.setdefault(one.name, one).source != one.source:
                raise SimcardsError(f"Two different effects are called '{one.name}'. Rename one of them.")
    if len(found) > calls.MAX_FUNCTIONS:
        raise SimcardsError(f"{len(found)} effects were given, and the limit is {calls.MAX_FUNCTIONS}. Give fewer.")
    return tuple(found[name] for name in sorted(found))
