"""A game's code, ready for the machine to call: as Python, and compiled if it can be."""

import contextlib
import functools
import io
import sys
import threading
import traceback
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from types import FrameType
from typing import Any, TextIO, cast

from simcards.sim.compiler.interpreting import Interpreter
from simcards.sim.compiler.library.primitives import end_the_turn
from simcards.sim.compiler.obstacles import Obstacle, warn_of_python
from simcards.sim.compiler.units import CodeUnit, Entry
from simcards.sim.engine.failures import GameFailed
from simcards.sim.kit.compiling import setting_of
from simcards.sim.kit.game_source import GameSource
from simcards.sim.kit.hidden_numbers import has_secrets
from simcards.sim.kit.limits import MOST_LAPS
from simcards.sim.kit.table import machine, reviewing
from simcards.sim.kit.table.asking import get_answer
from simcards.sim.kit.table.state import FAULT, IMAGINED, STEPWISE, THE_RULES, Fault, Halt, KitState, KitTables, Trail
from simcards.sim.native import calls, folding
from simcards.sim.native.shared_kernels import compile_shared_kernels
from simcards.sim.native.sizes import resized
from simcards.sim.support.errors import SimcardsError
from simcards.sim.support.printing import printing_to, silenced

_ANY_SEAT = -1  # as a set
_compiled: dict[str, calls.Addressed] = {}  # by the hash of the code
_units: dict[tuple[object, ...], CodeUnit] = {}  # by that of the source, and the texts, whose lines an obstacle names
_compiling = threading.RLock()


def _steps_of(
    game_class: Any,
    setup: Callable[[Any], None],
    turn: Callable[[Any, int], None],
    goes_on: Callable[[KitState, bool], bool],
) -> Callable[[KitState], int]:
    def play_steps(state: KitState) -> int:
        game = game_class(state, THE_RULES)
        if not state.position.step:
            setup(game)
            if not goes_on(state, True):
                return 0
        while True:
            end_the_turn()
            turn(game, machine.enter_turn(state))
            if not goes_on(state, False):
                return 0

    return play_steps


def _goes_on_in_python(state: KitState, was_setup: bool) -> bool:
    if state.halt != FAULT:
        raise Fault("an `except` has caught the kit's own signal to stop. Name the errors that it is to catch")
    return machine.goes_on(state, was_setup)


def _is_imagined(state: KitState) -> bool:
    return state.way == IMAGINED or bool(state.rollout_key)


@functools.cache
def _review_compiled_once(kind: type[KitState]) -> calls.Addressed:
    return calls.compiled(reviewing.review, kind, "kit_review", cached=True)


def _compiled_review(kind: type[KitState]) -> calls.Addressed:
    with _compiling:
        return _review_compiled_once(kind)


def _count_lines() -> Callable[..., Any]:
    times: Counter[int] = Counter()

    def count(frame: FrameType, event: str, argument: object) -> Callable[..., Any]:
        if event == "line":
            times[frame.f_lineno] += 1
            if times[frame.f_lineno] > MOST_LAPS:
                raise Fault(f"this loop has gone round {MOST_LAPS:,} times, so it may never end")
        return count

    return count


class _NewOutput(io.StringIO):
    """Leaves out what a step prints again, on its way back to the last answer."""

    def __init__(self, state: KitState, output: TextIO) -> None:
        super().__init__()
        self._state = state
        self._output = output

    def write(self, text: str) -> int:
        return len(text) if self._state.asked < self._state.answered else self._output.write(text)


class Program:
    def __init__(self, game_source: GameSource, title: str, is_traced: bool = False, tells: bool = False) -> None:
        self.game_source = game_source
        self.state_kind = game_source.state_kind
        self.title = title
        self.failures: list[BaseException] = []  # what it last raised, where compiled code called it as Python
        self.place_of_halt = ""  # the line at which it was last left, as Python
        self._is_traced = is_traced
        self._tells = tells
        self._is_built_in = game_source.cls.__module__.startswith("simcards.sim.games.")
        self._prints = game_source.uses("print")
        self._files = {function.__code__.co_filename for function in game_source.functions}

    @functools.cached_property
    def traced(self) -> "Program":
        """The same with probes, for a check."""
        return Program(self.game_source, self.title, is_traced=True)

    @functools.cached_property
    def telling(self) -> "Program":
        """The same, with what the game says in its compiled code too."""
        return Program(self.game_source, self.title, tells=True) if self.game_source.sayings.calls else self

    @functools.cached_property
    def _play_steps(self) -> Callable[[KitState], int]:
        cls = self.game_source.cls
        if self._is_built_in and not self._is_traced:
            return _steps_of(cls, cls.setup, cls.turn, _goes_on_in_python)
        interpreter = Interpreter(self.game_source.texts, self._is_traced)
        return _steps_of(cls, interpreter.function(cls.setup), interpreter.function(cls.turn), _goes_on_in_python)

    @property
    def place_of_turn(self) -> str:
        """For a fault that no single line shows."""
        cls = self.game_source.cls
        code = cls.turn.__code__ if "turn" in self.game_source.methods else cls.setup.__code__
        return f"{Path(code.co_filename).name}, line {code.co_firstlineno}"

    def _trace(self, frame: FrameType, event: str, argument: object) -> Callable[..., Any] | None:
        return _count_lines() if frame.f_code.co_filename in self._files else None

    @contextlib.contextmanager
    def _stopping_endless_loops(self) -> Iterator[None]:
        """Unless a debugger is at work."""
        trace = self._trace
        if sys.gettrace() is None:
            sys.settrace(trace)
        try:
            yield
        finally:
            if sys.gettrace() is trace:
                sys.settrace(None)

    def _printing_once(self, state: KitState) -> contextlib.AbstractContextManager[object]:
        if self._prints and _is_imagined(state):
            return silenced()
        is_needed = state.way == STEPWISE and self._prints
        return printing_to(_NewOutput(state, sys.stdout)) if is_needed else contextlib.nullcontext()

    def _place_of(self, error: BaseException) -> str:
        frames = [pair for pair in traceback.walk_tb(error.__traceback__) if pair[0].f_code.co_filename in self._files]
        if not frames:
            return self.place_of_turn
        frame, line = frames[-1]
        return f"{Path(frame.f_code.co_filename).name}, line {line}"

    def run(self, state: KitState) -> int:
        """As Python, for as many steps as the machine lets it."""
        try:
            with self._stopping_endless_loops(), self._printing_once(state):
                return self._play_steps(state)
        except Halt as halt:
            self.place_of_halt = self._place_of(halt)
            return calls.FAILED
        except SimcardsError:
            raise
        except (Exception, SystemExit) as error:
            if type(error).__name__ == "BdbQuit":  # the user has left the debugger
                raise
            if _is_imagined(state):  # such a hand may be one that cannot arise
                return calls.FAILED
            what = str(error) if isinstance(error, Fault) else f"{type(error).__name__}: {error}"
            ending = "" if what.endswith((".", "?")) else "."
            raise GameFailed(f"{self._place_of(error)}: {what.rstrip(': ')}{ending}") from error

    @functools.cached_property
    def _unit(self) -> CodeUnit:
        game_source = self.game_source
        setting = replace(setting_of(game_source, game_source.cls, {}, self._tells), is_traced=self._is_traced)
        setting = replace(setting, most_laps=MOST_LAPS, laps_offset=cast(Any, self.state_kind).laps.offset)
        play = _steps_of(game_source.cls, game_source.cls.setup, game_source.cls.turn, machine.goes_on)
        unit = CodeUnit({"play": Entry(play, (self.state_kind,), int)}, setting, game_source.functions[0])
        key = (game_source.edition, self._tells, *game_source.texts.items())
        return unit if self._is_traced else _units.setdefault(key, unit)

    @functools.cached_property
    def obstacles(self) -> list[Obstacle]:
        with _compiling:
            found = [] if self._is_built_in else self._unit.obstacles
        if found and not self._is_traced and not self._tells:
            warn_of_python(self.title, found)
        return found

    @functools.cached_property
    def _machine_code(self) -> calls.Addressed | None:
        if self.obstacles:
            return None
        with _compiling:
            is_in_our_hash = self._is_built_in and not self._is_traced
            name = f"kit_{self.game_source.edition if is_in_our_hash else self._unit.digest}{'_telling' * self._tells}"
            if name not in _compiled:
                _compiled[name] = calls.compiled(self._unit.kernel("play"), self.state_kind, name, cached=True)
                compile_shared_kernels(self.state_kind)
            return _compiled[name]

    @functools.cached_property
    def _callback(self) -> calls.Addressed:
        return calls.interpreted(self.run, self.state_kind, self.failures)

    @property
    def in_python(self) -> bool:
        return bool(self.obstacles)

    @functools.cached_property
    def _has_secrets(self) -> bool:
        return has_secrets(self.game_source)

    def new_trail(self, guesses: int, probes: int) -> Trail:
        kind: type[Trail] = resized(Trail, self.game_source.bits)
        return kind(wanted=guesses if guesses and self._has_secrets else 0, probes=probes)

    def link(self, state: KitState, for_compiled_code: bool) -> None:
        """Let the machine find the game, and the review if a seat keeps a trail."""
        code = self._machine_code if for_compiled_code else None
        address = (code or self._callback).address
        review = _compiled_review(self.state_kind).address if for_compiled_code and state.imaginers else 0
        state.effects = calls.Functions.of([self.run, reviewing.review], [[address, review]])

    def folded(
        self, tables: KitTables, thinkers: Sequence[calls.Addressed] | None, may_compile: bool
    ) -> calls.Functions | None:
        """`thinkers` is the code of all players but `random`, if it is to be built in."""
        if tables.given.count or not self._machine_code:  # their deals are tried stepwise
            return None
        flags: dict[str, int] = {"tracking": False, "narrating": False, "is_watched": False, "is_straight": True}
        flags["in_matches"] = tables.is_in_matches
        if thinkers is not None and not thinkers:
            flags["at_random"] = _ANY_SEAT
        known = folding.JobConstants({"rules": tables}, flags, thinkers or (), folding.always_zero([tables]))
        code = folding.folded_with_shared_kernel(self._machine_code, known, may_compile, get_answer, self.state_kind)
        if not code:
            return None
        functions = calls.Functions.of([self.run], [[code.address]])
        functions.owner = code  # keeps the code at that address alive
        return functions
