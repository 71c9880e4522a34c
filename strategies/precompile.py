"""On a game's first run, a second process compiles the built-in strategies while this one compiles the engine.

In the kit it compiles the machine instead, while this one compiles the game's own code.

Numba compiles one function at a time in a process. The two meet only in the cache, so if the other is late or fails,
this one compiles whatever it still lacks.
"""

import contextlib
import os
import subprocess
import sys
import threading
from collections.abc import Iterable, Iterator
from dataclasses import replace

import msgspec

from simcards.sim.engine.game import GameType
from simcards.sim.games.registry import GAMES, game_named
from simcards.sim.kit.description import TallyFacts
from simcards.sim.kit.game import KitGame
from simcards.sim.kit.sampling import play_compiled
from simcards.sim.kit.table.state import KitState
from simcards.sim.native import cache
from simcards.sim.native.jit import compile_for
from simcards.sim.native.shared_kernels import compile_shared_kernels
from simcards.sim.running import batch
from simcards.sim.running.lineup import Lineup, Player
from simcards.strategies.catalogue import built_in_player

_KIT = "kit"


def _start(game_name: str, names: list[str]) -> subprocess.Popen[bytes] | None:
    if not names or not sys.executable or getattr(sys, "frozen", False):
        return None
    command = [sys.executable, "-P", "-m", __name__, game_name, *names]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    nowhere = subprocess.DEVNULL
    try:
        return subprocess.Popen(command, env=environment, stdin=nowhere, stdout=nowhere, stderr=nowhere)
    except OSError:
        return None


def start_on_the_machine(game: GameType, has_spare_core: bool) -> None:
    """As soon as a game of the kit is known. The other process ends by itself within seconds."""
    if isinstance(game, KitGame) and has_spare_core and cache.is_first_use(KitState, game.kernel_name):
        helper = _start(_KIT, [msgspec.json.encode(game.description.tallies).decode()])
        if helper:
            threading.Thread(target=helper.wait, daemon=True).start()


def _compile_the_machine(tallies: tuple[TallyFacts, ...]) -> None:
    """It depends on nothing of a game but its columns, so the smallest game stands in for it."""
    smallest = game_named("kuhn-poker")
    assert isinstance(smallest, KitGame)
    game = KitGame(replace(smallest.description, tallies=tallies), smallest.playable)
    compile_shared_kernels()
    compile_for(play_compiled, KitState(), 0, 0)
    built_in_player(game, "random").built.code(KitState)
    batch.compile_kernel(game)


@contextlib.contextmanager
def compiling_ahead(lineup: Lineup, players: Iterable[Player], has_spare_core: bool) -> Iterator[None]:
    """Around a job with these players, in the order in which it needs them."""
    game, helper = lineup.game, None
    has_many_players = not game.is_of_the_kit and not lineup.rules.cards.is_own
    if has_many_players and cache.is_first_use(game.engine.state) and has_spare_core:
        built_in = dict.fromkeys(player.identity["name"] for player in players if not player.is_own)
        helper = _start(game.name, [name for name in built_in if name != "random"])  # that one is quick
    try:
        if helper:
            batch.play(lineup.all_playing(built_in_player(game, "random")), range(0))
        yield
    finally:
        if helper:
            helper.kill()
            helper.wait()


if __name__ == "__main__" and sys.argv[1] == _KIT:
    _compile_the_machine(msgspec.json.decode(sys.argv[2], type=tuple[TallyFacts, ...]))
elif __name__ == "__main__":
    its_game = GAMES[sys.argv[1]]
    for its_name in sys.argv[2:]:
        built_in_player(its_game, its_name).built.code(its_game.engine.state)
