"""Where rule files are: built in, or at a path."""

from pathlib import Path
from typing import Literal

from simcards.sim.support.errors import SimcardsError, suggest

Kind = Literal["variants", "house"]
_HERE = Path(__file__).parent
_MOST_PLUSES = 8  # in the name of one file


def built_in(kind: Kind) -> dict[str, Path]:
    return {path.stem: path for path in sorted((_HERE / kind).glob("*.toml"))}


def is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except (OSError, ValueError):  # a name too long for the file system
        return False


def find(name: str, kind: Kind, folder: Path = Path()) -> Path:
    """The file that `name` stands for. A path counts from `folder`."""
    spelling = name.strip().lower().replace("_", "-")
    known = built_in(kind)
    if spelling in known:
        return known[spelling]
    path = folder / (Path(name).expanduser() if name.startswith("~/") else name)
    if is_file(path):
        return path
    if kind == "variants" and spelling in built_in("house"):
        raise SimcardsError(f"'{name}' is a house rule. Add it to a variant, as in standard+{spelling}.")
    if kind == "house" and spelling in built_in("variants"):
        raise SimcardsError(f"'{name}' is a variant, not a house rule. Put it first, before any +.")
    if "/" in name or "\\" in name or "." in name:
        raise SimcardsError(
            f"There is no rule file at {path}. Check the path; `simcards variants` lists built-in names."
        )
    raise SimcardsError(f"Unknown {'variant' if kind == 'variants' else 'house rule'} '{name}'. {suggest(name, known)}")


def split_variant(spec: str) -> list[str]:
    """`standard+stacking` in its parts. A + within the name of a file that exists is left alone."""
    pieces = spec.split("+")
    parts = []
    while pieces:
        longest_first = range(min(len(pieces), _MOST_PLUSES + 1), 1, -1)
        length = next((count for count in longest_first if is_file(Path("+".join(pieces[:count])))), 1)
        parts.append("+".join(pieces[:length]))
        pieces = pieces[length:]
    return parts
