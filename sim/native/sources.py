"""Which source files a kernel may depend on, and hashes of them."""

import ast
import functools
import hashlib
from collections.abc import Iterable
from pathlib import Path

_SIM = Path(__file__).parent.parent
_STRATEGIES = _SIM.parent / "strategies"
_GAMES, _PLAYERS = _SIM / "games", _STRATEGIES / "players"
_ALL = sorted([*_SIM.rglob("*.py"), *_STRATEGIES.rglob("*.py")], key=Path.as_posix)


@functools.cache
def _read(file: Path) -> bytes:
    return file.read_bytes().replace(b"\r\n", b"\n")


def text_hash(files: Iterable[Path]) -> str:
    return hashlib.sha256(b"\0".join(map(_read, files))).hexdigest()


SOURCE_HASH = text_hash(_ALL)  # read now, so that a later edit is not taken for the code that runs


def _drop_docstrings(node: ast.AST) -> None:
    if isinstance(node, (ast.Module, ast.ClassDef, ast.FunctionDef)):
        if ast.get_docstring(node, clean=False):
            del node.body[0]
        for statement in node.body:
            _drop_docstrings(statement)


@functools.cache
def _code_in(file: Path) -> bytes:
    tree = ast.parse(_read(file))
    _drop_docstrings(tree)
    return ast.dump(tree).encode()


def code_hash(files: Iterable[Path]) -> str:
    """Comments, docstrings and layout do not count. It is far slower than `text_hash`."""
    return hashlib.sha256(b"".join(map(_code_in, files))).hexdigest()


def files_behind(folders: Iterable[Path]) -> list[Path]:
    """For a kernel whose function and structs are from these folders: all but the other games and their players."""
    files = {file for file in _ALL if file.parent.parent != _GAMES and file.parent != _PLAYERS}
    for folder in folders:
        files |= {*folder.glob("*.py"), *_PLAYERS.glob(f"{folder.name}*.py")}
    return sorted(files)
