"""Command lines that run as printed, in a POSIX shell and in those of Windows."""

import os
import re
import shlex
import subprocess

from simcards.sim.support.toml_reading import as_toml_scalar, read_value

_BARE = re.compile(r"[\w+=:./-]+", re.ASCII)
_SPECIAL_IN_QUOTES = re.compile(r"""["$`%!\\\n]""")  # to one of the shells

NO_FILE = "your_file.py"  # in place of the file of a strategy or a game that no command line can name


def quoted(word: str) -> str:
    """Double quotes are the only ones that all shells know."""
    if _BARE.fullmatch(word):
        return word
    if not _SPECIAL_IN_QUOTES.search(word):
        return f'"{word}"'
    return subprocess.list2cmdline([word]) if os.name == "nt" else shlex.quote(word)


def command_text(*words: str) -> str:
    return " ".join(map(quoted, ["simcards", *words]))


def path_text(path: str | os.PathLike[str]) -> str:
    """With forward slashes, and never mistaken for a flag."""
    text = os.fspath(path).replace(os.sep, "/")
    return f"./{text}" if text.startswith("-") else text


def toml_text(value: object) -> str:
    """With single quotes where it can, so that the whole fits inside double ones."""
    if isinstance(value, (list, tuple)):
        return f"[{','.join(map(toml_text, value))}]"
    if isinstance(value, str) and "'" not in value and value.isprintable():
        return f"'{value}'"
    return as_toml_scalar(value)


def value_text(value: object) -> str:
    """What `read_value` reads back as this value."""
    if isinstance(value, str) and value and read_value(value) == value:
        return value
    return toml_text(value)
