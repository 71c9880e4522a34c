"""On a game's first run, a second process compiles the built-in strategies while this one compiles the engine.

Numba compiles one function at a time in a process. The two meet only in the cache, so if the other is late or fails,
this one compiles whatever it still lacks.
"""

import contextlib
import os
import subprocess
import sys
from collections.abc import Iterable, Iterator

from simcards.sim.games.registry import GAMES
from simcards.sim.native import cache
from simcards.sim.running import batch
from simcards.sim.running.lineup import Lineup, Player
from simcards.strategies.catalogue import built_in_player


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


@contextlib.contextmanager
def compiling_ahead(lineup: Lineup, players: Iterable[Player], has_spare_core: bool) -> Iterator[None]:
    """Around a job with these players, in the order in which it needs them."""
    game, helper = lineup.game, None
    has_many_players = not game.engine.code and not lineup.rules.cards.is_own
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


if __name__ == "__main__":
    its_game = GAMES[sys.argv[1]]
    for its_name in sys.argv[2:]:
        built_in_player(its_game, its_name).built.code(its_game.engine.state)
