"""On a game's first run, a second process compiles the built-in strategies while this one compiles the engine.

Where the rules are a program, it compiles the machine instead, while this one compiles those.

Numba compiles one function at a time in a process. The two meet only in the cache, so if the other is late or fails,
this one compiles whatever it still lacks.
"""

import contextlib
import functools
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable, Iterator

from simcards.sim.engine.game import GameType
from simcards.sim.native import cache
from simcards.sim.running import batch
from simcards.sim.running.lineup import Lineup, Player
from simcards.strategies.catalogue import built_in_player


def _start(task: Callable[[], None]) -> subprocess.Popen[bytes] | None:
    if not sys.executable or getattr(sys, "frozen", False):
        return None
    command = [sys.executable, "-P", "-m", __name__, pickle.dumps(task).hex()]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    nowhere = subprocess.DEVNULL
    try:
        return subprocess.Popen(command, env=environment, stdin=nowhere, stdout=nowhere, stderr=nowhere)
    except OSError:
        return None


def _compile_players(game: GameType, names: list[str]) -> None:
    for name in names:
        built_in_player(game, name).built.code(game.engine.state)


def _compile_machine(machine_compiler: Callable[[], GameType]) -> None:
    game = machine_compiler()
    _compile_players(game, ["random"])
    batch.compile_kernel(game)


def start_on_the_machine(game: GameType, has_spare_core: bool) -> None:
    """As soon as the game is known. The other process ends by itself within seconds."""
    compiler = game.machine_compiler()
    if compiler and has_spare_core and cache.is_first_use(game.engine.state, game.machine_name):
        helper = _start(functools.partial(_compile_machine, compiler))
        if helper:
            threading.Thread(target=helper.wait, daemon=True).start()


@contextlib.contextmanager
def compiling_ahead(lineup: Lineup, players: Iterable[Player], has_spare_core: bool) -> Iterator[None]:
    """Around a job with these players, in the order in which it needs them."""
    game, helper = lineup.game, None
    has_many_players = not game.machine_compiler() and not lineup.rules.cards.is_own
    if has_many_players and cache.is_first_use(game.engine.state) and has_spare_core:
        built_in = dict.fromkeys(player.identity["name"] for player in players if not player.is_own)
        if names := [name for name in built_in if name != "random"]:  # that one is quick
            helper = _start(functools.partial(_compile_players, game, names))
    try:
        if helper:
            batch.play(lineup.all_playing(built_in_player(game, "random")), range(0))
        yield
    finally:
        if helper:
            helper.kill()
            helper.wait()


if __name__ == "__main__":
    pickle.loads(bytes.fromhex(sys.argv[1]))()
