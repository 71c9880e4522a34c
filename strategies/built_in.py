"""The built-in strategies by name."""

import copyreg
import functools
import importlib
import pkgutil
from types import ModuleType
from typing import Any

from simcards.sim.engine.game import GameType
from simcards.sim.kit.game import KitGame
from simcards.sim.kit.loading import code_of
from simcards.strategies import players
from simcards.strategies.definition import Definition, Strategy, brought_by, kit_search_player, random_player


def _players_of(game: GameType) -> list[ModuleType]:
    """The modules that are named after the game. They load its engine, so they are imported only when asked for."""
    prefix = game.name.replace("-", "_")
    names = [module.name for module in pkgutil.iter_modules(players.__path__) if module.name.startswith(prefix)]
    return [importlib.import_module(f"{players.__name__}.{name}") for name in names]


def _free_players(game: GameType) -> dict[str, Strategy]:
    """Those that every game of the kit has."""
    random = random_player(game, "Picks evenly among the options of each choice.")
    return {"random": random, "search": kit_search_player(game)} if game.reference else {"random": random}


def brought(game: GameType) -> dict[str, Strategy]:
    """The strategies in the file of a game of the kit."""
    parents = code_of(game).game_source.cls.__mro__ if isinstance(game, KitGame) else ()
    return {name: strategy for parent in reversed(parents) for name, strategy in brought_by.get(parent, {}).items()}


def built_ins(game: GameType) -> dict[str, Strategy]:
    """Those of the kit are not kept, since a stored game is equal to its file's, but has no code."""
    return _free_players(game) if isinstance(game, KitGame) else _written_for(game)


@functools.cache
def _written_for(game: GameType) -> dict[str, Strategy]:
    members = [member for module in _players_of(game) for member in vars(module).values()]
    return {member.name: member for member in members if isinstance(member, Strategy)}


def _definition_of(game: GameType, name: str) -> Definition:
    return built_ins(game)[name]._definition


def _reduce(definition: Definition) -> Any:
    """A built-in strategy is pickled as its name, and a user's with its functions."""
    if definition.is_built_in:
        return _definition_of, (definition.game, definition.name)
    return definition.__reduce_ex__(2)


copyreg.pickle(Definition, _reduce)
