"""The games that there are."""

import functools
import importlib
from collections.abc import Mapping
from pathlib import Path

from simcards.sim.engine.game import GameType
from simcards.sim.games.cheat.game import GAME as CHEAT
from simcards.sim.games.eights.game import GAME as EIGHTS
from simcards.sim.games.go_fish.game import GAME as GO_FISH
from simcards.sim.games.old_maid.game import GAME as OLD_MAID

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
