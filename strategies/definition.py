"""A strategy: a few plain functions over a view, and their parameters."""

import copy
import functools
import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from types import FunctionType
from typing import Any, TypeVar, overload
from weakref import WeakKeyDictionary

from simcards.sim.engine.game import GameType
from simcards.sim.engine.state import MAX_PARAMETERS
from simcards.sim.games.registry import NAMES, game_named
from simcards.sim.rulefiles.catalogue import code_named
from simcards.sim.rulefiles.layers import Variant, game_of
from simcards.sim.support.errors import SimcardsError, suggest
from simcards.sim.user_code.loading import summary_of
from simcards.sim.user_code.sources import texts_of
from simcards.strategies.parameters import Parameter, Range

Function = TypeVar("Function", bound=Callable[..., Any])
MAIN_HOOK = "score"
# The strategies that stand in the file of a game of the kit, by its class and their names.
brought_by: "WeakKeyDictionary[type, dict[str, Strategy]]" = WeakKeyDictionary()


class Definition:
    """What all settings of one strategy share."""

    noun = "strategy"

    def __init__(self, name: str, game: GameType, summary: str, ranges: Mapping[str, Range]) -> None:
        self.name = name
        self.game = game
        self.summary = summary
        self.ranges = dict(ranges)
        self.functions: dict[str, FunctionType] = {}  # by hook
        self.parameters: dict[str, Parameter] = {}
        self.behaviour: int | None = None  # set for built-in strategies, as part of a run's identity
        self.by_default = True  # whether it plays in default sets, or only when named
        self.policy: Strategy | None = None  # what `search` plays its deals out with
        self.make_entrant: Callable[[Strategy], object] | None = None  # for one that is not made of functions
        self.is_search = False
        self.texts: dict[str, str] = {}  # the files that its functions are in
        self.origin = ""  # `file.py:name`, where that is known

    @property
    def is_built_in(self) -> bool:
        return self.behaviour is not None

    @property
    def is_written(self) -> bool:
        """Whether functions of its own score the options."""
        return bool(self.functions) and not self.make_entrant

    def first_function(self) -> FunctionType:
        return next(iter(self.functions.values()))

    @property
    def is_of_a_built_in_game(self) -> bool:
        """Whether it stands in the file of one."""
        return self.is_written and str(self.first_function().__module__).startswith("simcards.sim.games.")

    def add(self, hook: str, function: Callable[..., Any]) -> None:
        function = getattr(function, "py_func", function)
        if not inspect.isfunction(function):
            raise SimcardsError(f"A strategy is made of plain functions, not of {function!r}.")
        expected = self.game.engine.decisions.HOOKS[hook].arguments
        arguments = list(inspect.signature(function).parameters.values())
        given, parameters = arguments[: len(expected)], arguments[len(expected) :]
        takes_expected = len(given) == len(expected) and all(map(_is_plain_argument, given))
        if not takes_expected or any(parameter.default is parameter.empty for parameter in parameters):
            raise SimcardsError(
                f"{function.__name__} must take ({', '.join(expected)}), and then only parameters with defaults. "
                f"It is read as a function for {self.game.title}."
            )
        for parameter in parameters:
            self.add_parameter(parameter.name, parameter.default)
        self.functions[hook] = function
        if not str(function.__module__).startswith("simcards."):
            self.texts |= texts_of([function])

    def for_game(self, game: GameType) -> "Definition":
        """For another version of a game of the kit."""
        other = copy.copy(self)
        other.game = game
        return other

    def add_parameter(self, name: str, default: object) -> None:
        parameter = Parameter.read(name, default, self.ranges.get(name, ()), self.name)
        if self.parameters.setdefault(name, parameter) != parameter:
            raise SimcardsError(
                f"{self.name}: {name} has two different defaults. Give it the same one in each function."
            )
        if len(self.parameters) > MAX_PARAMETERS:
            raise SimcardsError(f"{self.name} has more than {MAX_PARAMETERS} parameters. Make some of them constants.")


def _is_plain_argument(argument: inspect.Parameter) -> bool:
    return argument.kind == argument.POSITIONAL_OR_KEYWORD and argument.default is argument.empty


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
        defaults = {name: parameter.default for name, parameter in self._definition.parameters.items()}
        return defaults | dict(self._settings)

    def __call__(self, *arguments: object, **settings: object) -> "Strategy":
        known = self._definition.parameters
        if arguments:
            raise SimcardsError(f"Give the parameters of {self.name} by name: {', '.join(known) or 'it has none'}.")
        values = self.parameters
        for name, value in settings.items():
            if name not in known:
                raise SimcardsError(f"{self.name} has no parameter '{name}'. {suggest(name, known)}")
            values[name] = known[name].check(value, self.name)
        changed = tuple((name, value) for name, value in values.items() if value != known[name].default)
        return replace(self, _settings=changed, _alias="" if settings else self._alias)

    def __getattr__(self, hook: str) -> Callable[[Function], Function]:
        if hook.startswith("_"):
            raise AttributeError(hook)
        game = self._definition.game
        others = [name for name in game.engine.decisions.HOOKS if name != MAIN_HOOK]
        if hook not in others or self._definition.make_entrant:
            raise AttributeError(f"{game.name} has no choice '{hook}'. {suggest(hook, others)}")

        def add(function: Function) -> Function:
            self._definition.add(hook, function)
            return function

        return add

    def __str__(self) -> str:
        settings = ",".join(f"{name}={str(value).lower()}" for name, value in self._settings)
        return self._alias or (f"{self.name}({settings})" if settings else self.name)

    def __repr__(self) -> str:
        return f"<strategy {self} for {self._definition.game.name}>"


def labelled(strategy: Strategy, label: str) -> Strategy:
    return replace(strategy, _alias=label)


def game_with_choices(name: Variant) -> GameType:
    """From its name; or for a game of the user's, from its class or its file."""
    spelling = str(name).lower().replace("_", "-").replace(" ", "-")
    is_own = isinstance(name, type) or code_named(str(name))
    if not is_own and spelling not in NAMES:
        raise SimcardsError(f"Unknown game '{name}'. {suggest(spelling, NAMES)}")
    game = game_of(name) if is_own else game_named(spelling)
    if not game.reference:
        raise SimcardsError(f"Nobody has a choice to make in {game.title}, so it takes no strategy.")
    return game


def _first_hook(game: GameType, function: Callable[..., Any]) -> str:
    """A game of the kit may ask for no card. There, a function of `(view, word)` scores words, and so on."""
    language, code = game.engine.language, getattr(function, "__code__", None)
    if not language or not code or code.co_argcount < 2:
        return MAIN_HOOK
    hooks = game.engine.decisions.HOOKS
    return next((name for name in language.hooks_asked if hooks[name].arguments[1] == code.co_varnames[1]), MAIN_HOOK)


@overload
def strategy(function: Callable[..., Any], /) -> Strategy: ...
@overload
def strategy(
    *, game: Variant = ..., name: str | None = ..., ranges: Mapping[str, Range] | None = ...
) -> Callable[[Callable[..., Any]], Strategy]: ...
def strategy(
    function: Callable[..., Any] | None = None,
    /,
    *,
    game: Variant = "eights",
    name: str | None = None,
    ranges: Mapping[str, Range] | None = None,
) -> Any:
    """Make a strategy from a function that scores options; the highest is chosen, and ties at random.

    The function's arguments with defaults are the strategy's parameters. `ranges` maps some of them to
    `(low, high)` or `(low, high, "meaning")`. See docs/strategies.md.
    """
    if function is None:
        return functools.partial(strategy, game=game, name=name, ranges=ranges)
    if isinstance(function, str):
        raise SimcardsError(f"Name the game by keyword: @simcards.strategy(game={function!r}).")
    own_name: str = getattr(function, "__name__", "strategy")
    definition = Definition(name or own_name, game_with_choices(game), summary_of(function), ranges or {})
    definition.add(_first_hook(definition.game, function), function)
    made = Strategy(definition)
    if isinstance(game, type) and game.__module__ == function.__module__:
        brought_by.setdefault(game, {})[definition.name] = made
    return made


def built_in(made: Strategy, by_default: bool = True, behaviour: int = 1) -> Strategy:
    """Raise a player's `behaviour` when it moves otherwise than in the last release."""
    made._definition.behaviour = behaviour
    made._definition.by_default = by_default
    return made


def random_player(game: str | GameType, summary: str) -> Strategy:
    """With no function at all, every choice is made the default way."""
    return built_in(Strategy(Definition("random", game_named(game) if isinstance(game, str) else game, summary, {})))


def search_summary(policy: str) -> str:
    how = "at random" if policy == "random" else f"with {policy} in every seat"
    return f"Deals the unseen cards so that they fit what it has seen, and plays each move out {how}."


def search_player(policy: Strategy, rollouts: int = 1000) -> Strategy:
    """It has no functions either: a searcher chooses for it."""
    ranges = {"rollouts": (1, 1_000_000, "think longer")}
    definition = Definition("search", policy._definition.game, search_summary(str(policy)), ranges)
    definition.add_parameter("rollouts", rollouts)
    definition.is_search = True
    definition.policy = policy
    return built_in(Strategy(definition), by_default=False, behaviour=4)
