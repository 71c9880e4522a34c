"""Which files a command has read, so that it never removes one of them, and which it has run as code."""

import contextlib
import os
from collections.abc import Iterator
from contextvars import ContextVar
from pathlib import Path

_read: ContextVar[set[Path]] = ContextVar("inputs")
files_run: set[Path] = set()  # by this process


@contextlib.contextmanager
def collecting() -> Iterator[set[Path]]:
    """The files that are read inside the block, with links followed."""
    paths: set[Path] = set()
    token = _read.set(paths)
    try:
        yield paths
    finally:
        _read.reset(token)


def is_file(path: Path) -> bool:
    return os.path.isfile(path)  # Path.is_file raises for a name too long for the file system


def note_input(path: Path) -> None:
    _read.get(set()).add(path.resolve())
