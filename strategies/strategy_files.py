"""Strategy files: a strategy with values for its parameters, as `tune` writes them, or with a list of habits."""

import contextlib
import os
from pathlib import Path
from typing import Any

import msgspec
import tomli_w

from simcards.sim.support.errors import SimcardsError
from simcards.strategies.learning.file_formats import FORMAT, NEWEST_FORMAT
from simcards.strategies.learning.habit_files import HabitList
from simcards.strategies.player import Entrant


def _named_from(folder: Path, player: Entrant) -> str:
    if player.definition.is_built_in:
        return player.name
    file, _, name = (player.definition.origin or f"{player.file}:{player.name}").rpartition(":")
    if not os.path.isfile(file):  # from a notebook or the prompt; the user makes this file when he saves it
        file = f"{player.name}.py"
    code = Path(file).resolve()
    with contextlib.suppress(ValueError):  # on another drive
        code = Path(os.path.relpath(code, folder))
    return f"{code.as_posix()}:{name}"


class StrategyFile(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    game: str
    strategy: str  # a built-in name, or `file.py:name` from this file's folder
    name: str = ""  # its label in results
    source: str = ""  # the hash of a user's code
    parameters: dict[str, Any] = {}
    adopts: HabitList | None = None

    @classmethod
    def of(cls, player: Entrant, name: str, folder: Path, adopts: HabitList | None = None) -> "StrategyFile":
        """For a file in `folder`."""
        game, parameters = player.definition.game.name, player.strategy.parameters
        return cls(game, _named_from(folder, player), name, player.source, parameters, adopts)

    def text(self) -> str:
        return tomli_w.dumps({"format": NEWEST_FORMAT if self.adopts else FORMAT, **msgspec.to_builtins(self)})


def from_table(stored: dict[str, Any], path: Path) -> StrategyFile:
    version = stored.pop("format", None)
    if isinstance(version, int) and version > NEWEST_FORMAT:
        raise SimcardsError(
            f"{path} has format {version}, and this simcards reads up to {NEWEST_FORMAT}. Upgrade simcards."
        )
    if version not in (FORMAT, NEWEST_FORMAT) or not {"game", "strategy"} <= stored.keys():
        raise SimcardsError(f"{path} is not a whole strategy file: it needs format, game and strategy. Tune it again.")
    try:
        return msgspec.convert(stored, StrategyFile)
    except msgspec.ValidationError as error:
        raise SimcardsError(f"{path} is damaged or edited ({error}). Restore it, or make it again.") from None
