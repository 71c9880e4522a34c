"""Keeping compiled code between runs. Numba's own cache would miss an edit to a callee, and heed one to a comment."""

import functools
import hashlib
import inspect
import os
import pickle
import re
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numba
import platformdirs
from numba.core import serialize
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult

from simcards.sim.native import sources
from simcards.sim.native.fields import Ref
from simcards.sim.support.errors import log

_OURS = re.compile(r"[0-9a-f]{16}-numba\d.*")
_KEPT_SECONDS = 14 * 24 * 3600
_CHECKSUM_BYTES = 32


def _prune(folder: Path) -> None:
    """Remove what has not been used lately. The folder may be shared with other programs."""
    for path in folder.iterdir():
        if _OURS.fullmatch(path.name) and time.time() - path.stat().st_mtime > _KEPT_SECONDS:
            with suppress(OSError):
                path.unlink()


@functools.cache
def cache_folder() -> Path:
    given = os.environ.get("SIMCARDS_CACHE_DIR") or numba.config.CACHE_DIR
    folder = Path(given or platformdirs.user_cache_dir("simcards")).absolute()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        log.info("Cannot write to %s, so every run compiles anew. Set SIMCARDS_CACHE_DIR to mend that.", folder)
    with suppress(OSError):
        _prune(folder)
    return folder


def _path(key: str) -> Path:
    return cache_folder() / f"{hashlib.sha256(key.encode()).hexdigest()[:16]}-numba{numba.__version__}"


def _checksum(key: str, content: bytes) -> bytes:
    return hashlib.sha256(key.encode() + content).digest()


def load(key: str) -> Any:
    """None if it is missing or damaged."""
    try:
        stored = _path(key).read_bytes()
    except OSError:
        return None
    checksum, content = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
    if checksum != _checksum(key, content):
        return None
    with suppress(OSError):
        os.utime(_path(key))  # marks it as used
    return pickle.loads(content)


def save(key: str, value: object) -> None:
    """Whole or not at all, since the process that compiles ahead may write the same file."""
    content, path = serialize.dumps(value), _path(key)
    draft = path.with_name(f"{path.name}-{os.getpid()}")  # pruned like the others, if it is left behind
    with suppress(OSError):
        draft.write_bytes(_checksum(key, content) + content)
        draft.replace(path)


@functools.cache
def _code_hash(folders: frozenset[Path]) -> str:
    files = sources.files_behind(folders)
    text_key = f"{sys.version} {sources.text_hash(files)}"
    code_hash: str | None = load(text_key)
    if code_hash is None:
        code_hash = sources.code_hash(files)
        save(text_key, code_hash)
    return code_hash


def _settings() -> tuple[object, int]:
    """Those of Numba's that change the machine code."""
    return numba.config.BOUNDSCHECK, int(numba.config.OPT)


def key_of(function: Any, argument_types: tuple[Any, ...], codegen: Any) -> str:
    """It differs whenever the machine code would, provided that `named` has told generic kernels apart."""
    structs = [kind.layout for kind in argument_types if isinstance(kind, Ref)]
    folders = frozenset(Path(inspect.getfile(part)).parent for part in (function, *structs))
    machine = (sys.version, codegen.magic_tuple(), _settings())
    return f"{function.__module__}.{function.__qualname__} {argument_types} {machine} {_code_hash(folders)}"


def is_first_use(state: type, name: str = "") -> bool:
    """True once for each version of a game's code, and never where nothing can be kept."""
    key = f"used{name} {_settings()} {_code_hash(frozenset([Path(inspect.getfile(state)).parent]))}"
    if load(key):
        return False
    save(key, True)
    return bool(load(key))


class KernelCache(NullCache):  # type: ignore[misc]
    """It takes the place of a dispatcher's own. Where Numba lacks the private names for that, nothing is kept."""

    def __init__(self, function: Any) -> None:
        self._function = function

    def _key(self, signature: Any, context: Any) -> str:
        return key_of(self._function, tuple(getattr(signature, "args", signature)), context.codegen())

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        stored = hasattr(CompileResult, "_rebuild") and load(self._key(signature, context))
        if not stored:
            return None
        return CompileResult._rebuild(context, *stored)

    def save_overload(self, signature: Any, compiled: Any) -> None:
        # Dynamic globals are addresses that hold only in this process.
        if hasattr(compiled, "_reduce") and not compiled.library.has_dynamic_globals:
            save(self._key(signature, compiled.target_context), compiled._reduce())


@functools.cache
def _temporary_folder() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="simcards-")


@contextmanager
def throwaway_cache() -> Iterator[None]:
    """For a user's helpers under `njit(cache=True)`: Numba would miss an edit to another file that they use."""
    cache_folder()  # settled before the setting changes
    theirs = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = tempfile.mkdtemp(dir=_temporary_folder().name)
    try:
        yield
    finally:
        numba.config.CACHE_DIR = theirs
