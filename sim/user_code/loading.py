"""Running a user's Python file as a module, with what it imports from beside it read afresh."""

import contextlib
import inspect
import sys
import threading
import traceback
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

from simcards.sim.native.cache import throwaway_cache
from simcards.sim.support import files_read
from simcards.sim.support.errors import SimcardsError
from simcards.sim.user_code.pickling import is_users_module

_neighbours: dict[str, ModuleType] = {}  # what the last file imported from its own folder
_loading = threading.RLock()


def _forget_neighbours() -> None:
    """They may have been edited since, and another folder may have modules of the same names."""
    for name, module in _neighbours.items():
        if sys.modules.get(name) is module:
            del sys.modules[name]
    _neighbours.clear()


def _lies_in(folder: Path, module: ModuleType) -> bool:
    places = [module.__file__] if getattr(module, "__file__", None) else module.__path__
    return any(Path(str(place)).is_relative_to(folder) for place in places)


@contextlib.contextmanager
def _importing_from(folder: Path) -> Iterator[None]:
    _forget_neighbours()
    known = set(sys.modules)
    wrote_bytecode = sys.dont_write_bytecode
    sys.dont_write_bytecode = True  # a .pyc file misses an edit that comes within a second and keeps the length
    sys.path.insert(0, str(folder))
    try:
        yield
    finally:
        sys.path.remove(str(folder))
        sys.dont_write_bytecode = wrote_bytecode
        for name, module in list(sys.modules.items()):
            if name not in known and is_users_module(module) and _lies_in(folder, module):
                _neighbours[name] = module


@contextlib.contextmanager
def _listed(module: ModuleType) -> Iterator[None]:
    """Dataclasses look their module up while they are made. Later it must be gone: it would alter stored hashes."""
    sys.modules[module.__name__] = module
    try:
        yield
    finally:
        sys.modules.pop(module.__name__, None)


def summary_of(function: object) -> str:
    """The first paragraph of its docstring, in one line."""
    first_paragraph = (inspect.getdoc(function) or "").split("\n\n")[0]
    return " ".join(first_paragraph.split())


def run_file(path: Path) -> ModuleType:
    if not files_read.is_file(path):
        raise SimcardsError(f"There is no file {path}. Write a strategy of your own as path/to/file.py:name.")
    file = path.resolve()
    module = ModuleType(f"simcards_user_{path.stem}")
    module.__file__ = str(file)
    files_read.files_run.add(file)
    try:
        with _loading, _importing_from(file.parent), _listed(module), throwaway_cache():
            exec(compile(file.read_bytes(), file, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(file)]
        line = frames[-1].lineno if frames else getattr(error, "lineno", "?")
        if isinstance(error, SimcardsError):
            raise SimcardsError(f"{path}, line {line}: {error}") from None
        raise SimcardsError(f"{path}, line {line}: {type(error).__name__}: {error}. Mend the file.") from error
    return module
