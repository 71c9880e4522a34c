"""The games that there are."""

from collections.abc import Mapping

from simcards.sim.engine.game import Game
from simcards.sim.games.cheat.game import GAME as CHEAT
from simcards.sim.games.eights.game import GAME as EIGHTS
from simcards.sim.games.go_fish.game import GAME as GO_FISH
from simcards.sim.games.old_maid.game import GAME as OLD_MAID

GAMES: Mapping[str, Game] = {game.name: game for game in (EIGHTS, CHEAT, OLD_MAID, GO_FISH)}
