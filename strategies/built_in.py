"""The built-in strategies by name."""

import copyreg
import functools
from types import ModuleType
from typing import Any

from simcards.sim.engine.game import Game
from simcards.strategies.definition import Definition, Strategy


def _players_of(game: Game) -> list[ModuleType]:
    """Only when asked for, since they load the game's engine."""
    match game.name:
        case "eights":
            from simcards.strategies.players import eights, eights_expert, eights_family

            return [eights, eights_expert, eights_family]
        case "cheat":
            from simcards.strategies.players import cheat, cheat_expert

            return [cheat, cheat_expert]
        case "go-fish":
            from simcards.strategies.players import go_fish, go_fish_expert

            return [go_fish, go_fish_expert]
        case "old-maid":
            from simcards.strategies.players import old_maid

            return [old_maid]
    raise NotImplementedError(f"strategies/built_in.py names no players for {game.title}")


@functools.cache
def built_ins(game: Game) -> dict[str, Strategy]:
    members = [member for module in _players_of(game) for member in vars(module).values()]
    return {member.name: member for member in members if isinstance(member, Strategy)}


def _definition_of(game: Game, name: str) -> Definition:
    return built_ins(game)[name]._definition


def _reduce(definition: Definition) -> Any:
    """A built-in strategy is pickled as its name, and a user's with its functions."""
    if definition.is_built_in:
        return _definition_of, (definition.game, definition.name)
    return definition.__reduce_ex__(2)


copyreg.pickle(Definition, _reduce)
