"""Where rule files are: built in, or at a path."""

import re
from pathlib import Path
from typing import Literal

from simcards.sim.games.registry import KIT_FILES
from simcards.sim.support.errors import SimcardsError, option, suggest
from simcards.sim.support.files_read import is_file

Kind = Literal["variants", "house"]
_HERE = Path(__file__).parent
_MOST_PLUSES = 8  # in the name of one file


def built_in(kind: Kind) -> dict[str, Path]:
    return {path.stem: path for path in sorted((_HERE / kind).glob("*.toml"))}


def code_named(name: str) -> tuple[Path, str] | None:
    """The file and the class in `my.py` or `my.py:Name`."""
    found = re.fullmatch(r"(.+\.py)(?::(\w*))?", name.strip(), re.IGNORECASE)
    return (Path(found[1]).expanduser() if name.startswith("~/") else Path(found[1]), found[2] or "") if found else None


def kit_game_named(name: str) -> str | None:
    spelling = name.strip().lower().replace("_", "-")
    return spelling if spelling in KIT_FILES else None


def find(name: str, kind: Kind, folder: Path = Path()) -> Path:
    """The file that `name` stands for. A path counts from `folder`."""
    spelling = name.strip().lower().replace("_", "-")
    known = built_in(kind)
    if spelling in known:
        return known[spelling]
    if code_named(name):
        raise SimcardsError(f"{name} is a game, not a rule file. Put it first, before any +, as in {name}+rules.toml.")
    path = folder / (Path(name).expanduser() if name.startswith("~/") else name)
    if is_file(path):
        return path
    if kind == "variants" and spelling in built_in("house"):
        raise SimcardsError(f"'{name}' is a house rule. Add it to a variant, as in standard+{spelling}.")
    if kind == "house" and (spelling in built_in("variants") or spelling in KIT_FILES):
        raise SimcardsError(f"'{name}' is a variant, not a house rule. Put it first, before any +.")
    if "=" in name:
        raise SimcardsError(
            f"There is no rule file at {path}. To change a key, use {option('rules')}; `sweep` compares values."
        )
    if "/" in name or "\\" in name or "." in name:
        raise SimcardsError(
            f"There is no rule file at {path}. Check the path; `simcards variants` lists built-in names."
        )
    if kind == "house":
        raise SimcardsError(f"Unknown house rule '{name}'. {suggest(name, known)}")
    raise SimcardsError(f"Unknown variant '{name}'. {suggest(name, [*known, *KIT_FILES])}")


def split_variant(spec: str, folder: Path = Path()) -> list[str]:
    """`standard+stacking` in its parts. A + within the name of a file that exists is left alone."""
    pieces = spec.split("+")
    parts = []
    while pieces:
        longest_first = range(min(len(pieces), _MOST_PLUSES + 1), 1, -1)
        length = next((count for count in longest_first if is_file(folder / "+".join(pieces[:count]))), 1)
        parts.append("+".join(pieces[:length]))
        pieces = pieces[length:]
    return parts
