"""The command lines that a page offers. Each must run as printed, or be left out."""

import re
import shlex
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from simcards.analyses.answers import Commands
from simcards.sim.rulefiles.catalogue import code_named, split_variant
from simcards.sim.storage.manifest import Origin
from simcards.sim.support.errors import option
from simcards.sim.support.shell import NO_FILE, command_text, path_text

_HANDS = re.compile(rf"{option('hands')} \d+(?= {option('seed')} \d+$)")


def _if_runnable(line: str) -> str:
    return "" if re.search(rf"""[ ,'"=]{re.escape(NO_FILE)}:""", line) else line


def runnable(commands: Commands) -> Commands:
    """A strategy from a notebook or the prompt has no file that a command could name."""
    return replace(
        commands,
        command_line=_if_runnable(commands.command_line),
        replay_line=_if_runnable(commands.replay_line),
        use_line=_if_runnable(commands.use_line),
        habits_line=_if_runnable(commands.habits_line),
    )


def _values_of(name: str, origin: Origin) -> list[str]:
    try:
        words = shlex.split(origin.command_line)
    except ValueError:  # quoted for Windows
        return []
    return [value for flag, value in pairwise(words) if flag == option(name)]


def own_strategies(origin: Origin) -> list[str]:
    """The words that gave a run its strategies, if they name a file."""
    given = "".join(_values_of("strategies", origin)[:1])
    return [option("strategies"), given] if re.search(r"\.(py|toml)\b", given, re.IGNORECASE) else []


def own_game(origin: Origin) -> list[str]:
    """The words that gave a run its game, if they name its file."""
    first = split_variant("".join(_values_of("variant", origin)[:1]))[0]
    return [option("variant"), first] if code_named(first) else []


def own_effects(origin: Origin) -> list[str]:
    return [word for file in _values_of("effects", origin) for word in (option("effects"), file)]


def replay_line(origin: Origin, folder: Path) -> str:
    own_code = [*own_game(origin), *own_strategies(origin), *own_effects(origin)]
    return _if_runnable(command_text("replay", path_text(folder), *own_code))


def of_stored_run(origin: Origin, hands: int, folder: Path) -> Commands:
    """A run's page is of all the hands in its folder, however many the last command asked for."""
    line = _HANDS.sub(f"{option('hands')} {hands}", origin.command_line)
    return Commands(line and f"{line} {option('open')}", origin.settings, replay_line(origin, folder))
