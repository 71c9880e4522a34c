"""Opening what was stored."""

import os
from collections.abc import Iterable
from pathlib import Path

from simcards.commands.opening import draw_report, open_result
from simcards.commands.result import Result
from simcards.sim.rules.keys import plain
from simcards.sim.storage.files import user_path


def load(folder: str | os.PathLike[str], columns: Iterable[str] | None = None, partial: bool = False) -> Result:
    """Open a stored run or analysis. Hands are read on first use, and only the `columns` that are named.

    An unfinished run is refused, unless `partial` asks for the hands that it has so far.
    """
    named = plain("columns", columns)
    if named is None:
        return open_result(user_path(folder), None, partial)
    return open_result(user_path(folder), named if isinstance(named, list) else [str(named)], partial)


def report(folder: str | os.PathLike[str]) -> Path:
    """Draw a folder's report from what it stores, without playing a hand. Returns the page's path."""
    _, page = draw_report(user_path(folder))
    return page
