"""Strategy files: a strategy and values for its parameters, as `tune` writes them."""

from pathlib import Path
from typing import Any

import msgspec
import tomli_w

from simcards.sim.support.errors import SimcardsError

FORMAT = 1
LEARNT_FORMAT = 2  # the newest


class StrategyFile(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    game: str
    strategy: str  # a built-in name, or `file.py:name` from this file's folder
    name: str = ""  # its label in results
    source: str = ""  # the hash of a user's code
    parameters: dict[str, Any] = {}

    def text(self) -> str:
        return tomli_w.dumps({"format": FORMAT, **msgspec.to_builtins(self)})


def require_game(path: Path, stored: str, played: str) -> None:
    if stored != played:
        raise SimcardsError(f"{path} holds a strategy for {stored}, not for {played}. Pick a variant of that game.")


def from_table(stored: dict[str, Any], path: Path) -> StrategyFile:
    version = stored.pop("format", None)
    if isinstance(version, int) and version > LEARNT_FORMAT:
        raise SimcardsError(
            f"{path} has format {version}, and this simcards reads up to {LEARNT_FORMAT}. Upgrade simcards."
        )
    if version != FORMAT or not {"game", "strategy"} <= stored.keys():
        raise SimcardsError(f"{path} is not a whole strategy file: it needs format, game and strategy. Tune it again.")
    try:
        return msgspec.convert(stored, StrategyFile)
    except msgspec.ValidationError as error:
        raise SimcardsError(f"{path} is damaged or edited ({error}). Tune it again.") from None
