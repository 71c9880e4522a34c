"""What a chart looks at. Each *key* is a function of a view, which gives a whole number, a word, or yes or no."""

import functools
import inspect
import numbers
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from types import FunctionType
from typing import Any, cast

import numpy as np

from simcards.sim.compiler.obstacles import warn_of_python
from simcards.sim.compiler.units import CodeUnit, Entry
from simcards.sim.compiler.writer import Setting
from simcards.sim.engine.charting import A_NUMBER, A_WORD, KINDS, YES_OR_NO, Charting, OfAView, Shown, shown
from simcards.sim.engine.game import GameType
from simcards.sim.engine.state import State
from simcards.sim.native import calls
from simcards.sim.native.jit import kernel, named
from simcards.sim.rules.keys import values_in
from simcards.sim.support.errors import SimcardsError, option, suggest
from simcards.sim.support.shell import NO_FILE
from simcards.sim.user_code import contents, fingerprint, literals, sources
from simcards.sim.user_code.loading import run_file, summary_of
from simcards.strategies.compiler import Built
from simcards.strategies.user_code import diagnostics
from simcards.strategies.user_code.returns import BadResult

MOST_KEYS = 6
BEST_SUIT = "best_suit"  # a key of this name splits no chart. It names the one suit that the chart may choose
_built: dict[tuple[str, ...], Built] = {}


def charting_of(game: GameType) -> Charting:
    charting = game.engine.charting
    if not charting:
        raise SimcardsError(
            f"A chart covers choices of a word, a number, or yes and no, in games of the kit. {game.title} has none. "
            "For one hand, try advise. For habits, try learn."
        )
    return charting


@dataclass(frozen=True)
class Key:
    game: GameType
    name: str
    function: FunctionType = field(compare=False)
    meaning: str
    file: str = ""  # unless it comes with the game
    noun = "strategy"  # as which its code is checked

    @property
    def functions(self) -> dict[str, FunctionType]:
        return {self.name: self.function}

    @property
    def argument(self) -> str:
        return f"{self.file}:{self.name}" if self.file else self.name

    @functools.cached_property
    def source(self) -> str:
        """The hash of a user's code."""
        is_ours = str(self.function.__module__).startswith("simcards.")
        return "" if is_ours else fingerprint.source_hash(self.functions)

    @functools.cached_property
    def own_words(self) -> list[str]:
        """Those in its code, as they are written there."""
        functions = fingerprint.reached([self.function])
        names = {name for function in functions for name in fingerprint.words_in(function)}
        codes = [code for function in functions for code in fingerprint.codes_in(function.__code__)]
        values = [value for function in functions for value in fingerprint.held_by(function)]
        values += [value for code in codes for value in literals.loaded_by(code)]
        return list(dict.fromkeys(one for one in contents.within(values, names) if isinstance(one, str)))

    @functools.cached_property
    def words(self) -> list[str]:
        return list(dict.fromkeys([*charting_of(self.game).words, *self.own_words, ""]))

    def shown(self, code: int) -> Shown:
        return shown(code, self.words)

    def order_of(self, code: int) -> tuple[int, int]:
        number, kind = divmod(code, KINDS)
        is_own_word = kind == A_WORD and self.words[number] in self.own_words
        return kind, (self.own_words.index(self.words[number]) - len(self.own_words) if is_own_word else number)

    @functools.cached_property
    def tracks(self) -> bool:
        names = {name for function in fingerprint.reached([self.function]) for name in fingerprint.words_in(function)}
        return bool({"memory", *self.game.engine.decisions.TRACKED} & {self.name, *names})

    def reader(self) -> Callable[[State, tuple[()]], int]:
        """From a state to the code."""
        view, plain, function = self.game.engine.decisions.view_class(), charting_of(self.game).plain, self.function
        places = {word: place for place, word in enumerate(self.words)}

        def read(state: State, nothing: tuple[()]) -> int:
            value = plain(function(view(state)))
            if isinstance(value, str):
                if value not in places:
                    raise BadResult(f"it returned {value!r}, which stands nowhere in its code. Write each word out")
                return KINDS * places[value] + A_WORD
            if isinstance(value, (bool, np.bool_)):
                return KINDS * int(value) + YES_OR_NO
            if not isinstance(value, numbers.Real) or value != int(value):  # type: ignore[call-overload]
                raise BadResult(f"it returned {value!r}, but a chart needs a whole number, a word, True or False")
            return KINDS * int(value) + A_NUMBER  # type: ignore[call-overload,no-any-return]

        return read

    def _build(self) -> Built:
        read, engine = self.reader(), self.game.engine
        assert engine.language
        setting = cast(Setting, engine.language.setting(sources.texts_of([self.function])))
        unit = CodeUnit({"read": Entry(read, (engine.state, ()), int)}, setting, self.function)
        if unit.obstacles:
            warn_of_python(f"The function '{self.name}'", unit.obstacles)
            return Built(lambda kind: calls.interpreted(lambda state: read(state, ()), kind, []), True, in_python=True)
        compiled, name = unit.kernel("read"), f"{self.game.machine_name}_{unit.digest}"

        def read_compiled(state: State) -> Any:
            return compiled(state, ())

        its_kernel = kernel(named(read_compiled, name))
        return Built(lambda kind: calls.compiled(its_kernel, kind, name, cached=True), self.tracks)

    @functools.cached_property
    def code(self) -> str:
        """It changes whenever its machine code would."""
        assert self.game.engine.language
        return f"{self.game.engine.language.edition}.{self.name}.{fingerprint.code_hash(self.functions)}"

    @property
    def built(self) -> Built:
        case = (self.code, *self.words)
        if case not in _built:
            _built[case] = self._build()
        return _built[case]

    def failure_in(self, state: State) -> str:
        """What goes wrong when it looks at this position, if anything does."""
        try:
            self.reader()(state, ())
        except Exception as error:
            return f"'{self.name}' failed: {diagnostics.describe_failure(self, error)}"
        return ""


def _of_a_function(function: object, name: str, file: str, game: GameType) -> Key:
    arguments = inspect.signature(function).parameters.values() if inspect.isfunction(function) else ()
    if not inspect.isfunction(function) or sum(one.default is one.empty for one in arguments) != 1:
        raise SimcardsError(f"A chart cannot look at {name}. It takes a plain function, as `def trumps(view):`.")
    key = Key(game, name, function, summary_of(function), file)
    diagnostics.lint(key, suits_are_numbers=False)
    assert game.engine.language
    game.engine.language.lint(fingerprint.reached([function]))
    return key


def _in_a_file(path: Path, name: str, game: GameType) -> Key:
    functions = {name: value for name, value in vars(run_file(path)).items() if inspect.isfunction(value)}
    if name not in functions:
        raise SimcardsError(f"{path} has no function '{name}'. {suggest(name, functions)}")
    return _of_a_function(functions[name], name, path.as_posix(), game)


def find_key(given: str | OfAView, game: GameType, folder: Path = Path()) -> Key:
    """A file is looked for from `folder`."""
    if not isinstance(given, str):
        name = getattr(given, "__name__", repr(given))
        file = getattr(getattr(given, "__code__", None), "co_filename", "")
        is_in_a_file = Path(file).is_file() and getattr(given, "__globals__", {}).get(name) is given
        return _of_a_function(given, name, Path(file).as_posix() if is_in_a_file else NO_FILE, game)
    if in_a_file := re.fullmatch(r"(.+\.py)(?::(.*))?", given):
        return _in_a_file(folder / in_a_file[1], in_a_file[2] or "", game)
    sights = charting_of(game).sights()
    if given not in sights:
        raise SimcardsError(
            f"{game.title} has no number or method '{given}' that a chart could look at. "
            f"{suggest(given, sights)} A function of your own is named as my.py:{given}."
        )
    function, meaning = sights[given]
    return Key(game, given, cast(FunctionType, function), meaning)


def find_keys(by: object, game: GameType) -> tuple[Key, ...]:
    """By default, the game's usual ones."""
    charting, given = charting_of(game), list[Any]()
    for item in charting.usual if by is None else values_in("by", by, 10 * MOST_KEYS):
        given += filter(None, map(str.strip, item.split(","))) if isinstance(item, str) else [item]
    if by is None and not given:
        raise SimcardsError(
            f"Say with {option('by')} what the chart may look at: a function of yours, as my.py:trumps, or some of "
            f"{', '.join(charting.sights())}."
        )
    if len(given) > MOST_KEYS:
        raise SimcardsError(f"A chart looks at {MOST_KEYS} things at most, not {len(given)}. Name fewer.")
    keys = tuple(find_key(one, game) for one in given)
    names = [key.name for key in keys]
    for name in (name for name in names if names.count(name) > 1):
        raise SimcardsError(
            f"{option('by')} has two things called {name}. Give each a name of its own, and give it once."
        )
    return keys
