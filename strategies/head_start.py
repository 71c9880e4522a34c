"""With an empty cache, a second process compiles the built-in strategies while this one compiles the engine.

Numba compiles one function at a time in a process. The two meet only in the cache, so if the other is late or fails,
this one compiles whatever it still lacks.
"""

import contextlib
import os
import subprocess
import sys
from collections.abc import Iterable, Iterator

from simcards.sim.engine.game import Rules
from simcards.sim.games.registry import GAMES
from simcards.sim.native.cache import is_lasting
from simcards.sim.running import batch
from simcards.sim.running.lineup import Player
from simcards.strategies.catalogue import built_in_player


def _start(rules: Rules, names: list[str]) -> subprocess.Popen[bytes] | None:
    if not sys.executable or getattr(sys, "frozen", False):
        return None
    command = [sys.executable, "-P", "-m", __name__, rules.game.name, *names]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    nowhere = subprocess.DEVNULL
    try:
        return subprocess.Popen(command, env=environment, stdin=nowhere, stdout=nowhere, stderr=nowhere)
    except OSError:
        return None


@contextlib.contextmanager
def compiling_ahead(rules: Rules, players: Iterable[Player], has_spare_core: bool) -> Iterator[None]:
    """Around a job with these players, in the order in which it needs them."""
    helper = None
    if has_spare_core and not rules.cards.is_own and is_lasting() and not batch.has_engine(rules.game):
        built_in = dict.fromkeys(player.identity["name"] for player in players if not player.is_own)
        names = [name for name in built_in if name != "random"]  # that takes less time than starting a process
        helper = _start(rules, names) if names else None
    try:
        if helper:
            batch.compile_engine(rules)
        yield
    finally:
        if helper:
            helper.kill()
            helper.wait()


def _compile(game_name: str, *names: str) -> None:
    game = GAMES[game_name]
    for name in names:
        built_in_player(game, name).built.code(game.engine.state)


if __name__ == "__main__":
    _compile(*sys.argv[1:])
