"""The games that there are: built in, in a user's file, or stored with a run. Only this module knows their kinds."""

import functools
import importlib
from collections.abc import Mapping
from pathlib import Path
from typing import TypeAlias

from simcards.sim.engine.game import GameType
from simcards.sim.games.cheat.game import GAME as CHEAT
from simcards.sim.games.eights.game import GAME as EIGHTS
from simcards.sim.games.go_fish.game import GAME as GO_FISH
from simcards.sim.games.old_maid.game import GAME as OLD_MAID
from simcards.sim.kit.description import Description
from simcards.sim.kit.game import KitGame

OwnGame: TypeAlias = Description  # what a run stores of a user's game
GAMES: Mapping[str, GameType] = {game.name: game for game in (EIGHTS, CHEAT, OLD_MAID, GO_FISH)}
# Each other file here is a game of the kit. It loads Numba, so it is read only when it is asked for.
KIT_FILES: Mapping[str, Path] = {
    path.stem.replace("_", "-"): path
    for path in sorted(Path(__file__).parent.glob("[!_]*.py"))
    if path.name != Path(__file__).name
}
NAMES = (*GAMES, *KIT_FILES)


@functools.cache
def game_named(name: str) -> GameType:
    """`name` is one of NAMES."""
    if name in GAMES:
        return GAMES[name]
    from simcards.sim.kit.loading import classes_in, game_from_class

    (cls,) = classes_in(importlib.import_module(f"{__package__}.{KIT_FILES[name].stem}")).values()
    return game_from_class(cls)


def game_of_class(cls: type) -> GameType:
    from simcards.sim.kit.loading import game_from_class

    return game_from_class(cls)


def game_in_file(path: Path, class_name: str) -> GameType:
    from simcards.sim.kit.loading import game_from_file

    return game_from_file(path, class_name)


def to_store(game: GameType) -> OwnGame | None:
    """Of a built-in game, its name is enough."""
    return game.description if isinstance(game, KitGame) and game.is_own else None


def game_from_stored(name: str, own: OwnGame | None) -> GameType:
    """A user's own comes without its code."""
    return KitGame(own) if own else game_named(name)
