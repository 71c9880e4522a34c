"""The built-in strategies by name."""

import copyreg
import functools
import importlib
import pkgutil
from types import ModuleType
from typing import Any

from simcards.sim.engine.game import LEARNT, GameType
from simcards.strategies import players
from simcards.strategies.definition import Definition, Strategy, brought_by, random_player, search_player
from simcards.strategies.learning.on_demand import learnt_player

_ROLLOUTS_AT_RANDOM = 100


def _players_of(machine: str) -> list[ModuleType]:
    """The modules that are named after it. They load its engine, so they are imported only when asked for."""
    prefix = machine.replace("-", "_")
    names = [module.name for module in pkgutil.iter_modules(players.__path__) if module.name.startswith(prefix)]
    return [importlib.import_module(f"{players.__name__}.{name}") for name in names]


@functools.cache
def _written_for(machine: str) -> dict[str, Strategy]:
    members = [member for module in _players_of(machine) for member in vars(module).values()]
    return {member.name: member for member in members if isinstance(member, Strategy)}


def _free_players(game: GameType) -> dict[str, Strategy]:
    """For a game that has no written ones. They are not kept: a stored game is equal to its file's, but has no code."""
    random = random_player(game, "Picks evenly among the options of each choice.")
    if not game.reference:
        return {"random": random}
    return {"random": random, "search": search_player(random, _ROLLOUTS_AT_RANDOM)}


def built_ins(game: GameType) -> dict[str, Strategy]:
    players = _written_for(game.machine_name) or _free_players(game)
    return players | {LEARNT: learnt_player(game)} if game.reference else players


def classes_of(game: GameType) -> tuple[type, ...]:
    """Of a game that is written as a class: its own, and then those that it inherits from."""
    language = game.engine.language
    return language.classes if language else ()


def brought(game: GameType) -> dict[str, Strategy]:
    """The strategies in the file of such a game."""
    parents = reversed(classes_of(game))
    return {name: strategy for parent in parents for name, strategy in brought_by.get(parent, {}).items()}


def _definition_of(game: GameType, name: str) -> Definition:
    return built_ins(game)[name]._definition


def _reduce(definition: Definition) -> Any:
    """A built-in strategy is pickled as its name, and a user's with its functions."""
    if definition.is_built_in:
        return _definition_of, (definition.game, definition.name)
    return definition.__reduce_ex__(2)


copyreg.pickle(Definition, _reduce)
