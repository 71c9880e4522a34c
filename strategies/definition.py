"""A strategy: a few plain functions over a view, and their parameters."""

import functools
import importlib
import inspect
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, SupportsIndex, TypeVar, overload

from simcards.sim.errors import SimcardsError, suggest
from simcards.sim.game import GAMES, game_named
from simcards.sim.keys import is_whole
from simcards.sim.state import MAX_PARAMETERS

Function = TypeVar("Function", bound=Callable[..., Any])


@dataclass(frozen=True)
class Hook:
    """One kind of choice in a game: the arguments of its function, and what that returns."""

    arguments: tuple[str, ...]
    returns: str  # "score", "answer" or "count"


@dataclass(frozen=True)
class Parameter:
    name: str
    default: float
    low: float = -math.inf
    high: float = math.inf
    meaning: str = ""

    @property
    def span(self) -> str:
        if isinstance(self.default, bool):
            return "true or false"
        kind = "a whole number" if isinstance(self.default, int) else "a number"
        return kind if math.isinf(self.low) else f"{kind} from {self.low:,g} to {self.high:,.10g}"

    def check(self, value: Any, owner: str) -> float:
        value = value.item() if hasattr(value, "item") else value
        if isinstance(self.default, bool):
            fits = isinstance(value, bool)
        else:
            fits = is_whole(value) or (isinstance(self.default, float) and isinstance(value, float))
        if not (fits and abs(value) <= 2**53 and self.low <= value <= self.high):
            raise SimcardsError(f"{owner}: {self.name} cannot be {value!r}. It takes {self.span}.")
        return type(self.default)(value)


def choosing(game: str) -> Any:
    """The module that turns a strategy's functions into moves of this game."""
    return importlib.import_module(f"simcards.strategies.{game.replace('-', '_')}.choosing")


def _built_in_definition(game: str, name: str) -> Any:
    return importlib.import_module("simcards.strategies.catalogue").built_ins(game)[name]._definition


class Definition:
    """What all settings of one strategy share."""

    def __init__(self, name: str, game: str, summary: str, ranges: Mapping[str, tuple[Any, ...]]) -> None:
        self.name, self.game, self.summary, self.ranges = name, game, summary, dict(ranges)
        self.functions: dict[str, Callable[..., Any]] = {}
        self.parameters: dict[str, Parameter] = {}
        self.behaviour: int | None = None  # set for built-in strategies; raise it whenever their choices change
        self.by_default = True  # whether it plays in default sets, or only when named
        self.policy: Strategy | None = None  # set for `search`
        self.origin = ""  # `file.py:name`, where that is known

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        # A built-in strategy travels to a cluster as its name.
        if self.behaviour is None:
            return super().__reduce_ex__(protocol)
        return _built_in_definition, (self.game, self.name)

    def add(self, hook: str, function: Callable[..., Any]) -> None:
        function = getattr(function, "py_func", function)
        if not inspect.isfunction(function):
            raise SimcardsError(f"A strategy is made of plain functions, not of {function!r}.")
        expected = choosing(self.game).HOOKS[hook].arguments
        arguments = list(inspect.signature(function).parameters.values())
        simple = all(argument.kind == argument.POSITIONAL_OR_KEYWORD for argument in arguments[: len(expected)])
        if not simple or [a.default is a.empty for a in arguments] != [
            i < len(expected) for i in range(max(len(arguments), len(expected)))
        ]:
            raise SimcardsError(
                f"{function.__name__} must take ({', '.join(expected)}), and then only parameters with defaults. "
                f"It is read as a function for {game_named(self.game).title}."
            )
        for argument in arguments[len(expected) :]:
            self.add_parameter(argument.name, argument.default)
        self.functions[hook] = function

    def add_parameter(self, name: str, default: Any) -> None:
        if not isinstance(default, (int, float)):
            raise SimcardsError(f"{self.name}: the parameter {name} needs a number, True or False as its default.")
        limits = self.ranges.get(name, ())
        if not isinstance(limits, (tuple, list)) or (
            limits and (len(limits) not in (2, 3) or not limits[0] < limits[1])
        ):
            raise SimcardsError(f"{self.name}: the range of {name} must be (low, high), or (low, high, 'meaning').")
        if not isinstance(default, bool) and any(isinstance(limit, float) for limit in limits):
            default = float(default)
        parameter = Parameter(name, default, *limits)
        parameter.check(default, self.name)
        if self.parameters.setdefault(name, parameter) != parameter:
            raise SimcardsError(
                f"{self.name}: {name} has two different defaults. Give it the same one in each function."
            )
        if len(self.parameters) > MAX_PARAMETERS:
            raise SimcardsError(f"{self.name} has more than {MAX_PARAMETERS} parameters. Make some of them constants.")


@dataclass(frozen=True)
class Strategy:
    """A way to play. Call it with keywords to set its parameters: `bluffer(lie=0.3)`.

    Its other choices are given by decorators named after them, such as `@thrifty.suit`.
    """

    _definition: Definition
    _settings: tuple[tuple[str, float], ...] = ()
    _alias: str = ""

    @property
    def name(self) -> str:
        return self._definition.name

    @property
    def parameters(self) -> dict[str, float]:
        return {name: parameter.default for name, parameter in self._definition.parameters.items()} | dict(
            self._settings
        )

    def __call__(self, *arguments: Any, **settings: Any) -> "Strategy":
        known = self._definition.parameters
        if arguments:
            raise SimcardsError(f"Give the parameters of {self.name} by name: {', '.join(known) or 'it has none'}.")
        for name in settings.keys() - known.keys():
            raise SimcardsError(f"{self.name} has no parameter '{name}'. {suggest(name, known)}")
        values = self.parameters | {name: known[name].check(value, self.name) for name, value in settings.items()}
        changed = tuple((name, value) for name, value in values.items() if value != known[name].default)
        return replace(self, _settings=changed, _alias="" if settings else self._alias)

    def __getattr__(self, hook: str) -> Callable[[Function], Function]:
        if hook.startswith("_"):
            raise AttributeError(hook)
        others = [name for name in choosing(self._definition.game).HOOKS if name != "score"]
        if hook not in others:
            raise AttributeError(f"{self._definition.game} has no choice '{hook}'. {suggest(hook, others)}")

        def add(function: Function) -> Function:
            self._definition.add(hook, function)
            return function

        return add

    def __str__(self) -> str:
        settings = ",".join(f"{name}={str(value).lower()}" for name, value in self._settings)
        return self._alias or (f"{self.name}({settings})" if settings else self.name)

    def __repr__(self) -> str:
        return f"<strategy {self} for {self._definition.game}>"


@overload
def strategy(function: Callable[..., Any], /) -> Strategy: ...
@overload
def strategy(
    *, game: str = ..., name: str | None = ..., ranges: Mapping[str, tuple[Any, ...]] | None = ...
) -> Callable[[Callable[..., Any]], Strategy]: ...
def strategy(
    function: Callable[..., Any] | None = None,
    /,
    *,
    game: str = "eights",
    name: str | None = None,
    ranges: Mapping[str, tuple[Any, ...]] | None = None,
) -> Any:
    """Make a strategy from a function that scores options; the highest is chosen, and ties at random.

    The function's arguments with defaults are the strategy's parameters. `ranges` maps some of them to
    `(low, high)` or `(low, high, "meaning")`. See docs/strategies.md.
    """
    if function is None:
        return functools.partial(strategy, game=game, name=name, ranges=ranges)
    if isinstance(function, str):
        raise SimcardsError(f"Name the game by keyword: @simcards.strategy(game={function!r}).")
    spelling = str(game).lower().replace("_", "-").replace(" ", "-")
    if spelling not in GAMES:
        raise SimcardsError(f"Unknown game '{game}'. {suggest(spelling, GAMES)}")
    if not choosing(spelling).HOOKS:
        raise SimcardsError(f"Nobody has a choice to make in {game_named(spelling).title}, so it takes no strategy.")
    summary = (inspect.getdoc(function) or "").split("\n\n")[0].replace("\n", " ")
    definition = Definition(name or getattr(function, "__name__", "strategy"), spelling, summary, ranges or {})
    definition.add("score", function)
    return Strategy(definition)


def built_in(made: Strategy, behaviour: int = 1, by_default: bool = True) -> Strategy:
    made._definition.behaviour, made._definition.by_default = behaviour, by_default
    return made


def random_player(game: str, summary: str) -> Strategy:
    """With no function at all, every choice is made the default way."""
    return built_in(Strategy(Definition("random", game, summary, {})))
