"""Where compiled code is kept between runs."""

import functools
import hashlib
import os
import pickle
import re
import shutil
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numba
import platformdirs
from numba.core.caching import FunctionCache

from simcards.sim.support.errors import log

_OUR_FOLDER = re.compile(r"[0-9a-f]{16}-numba\d.*")
_KEPT_SECONDS = 14 * 24 * 3600
_cache_setting = threading.RLock()


@functools.cache
def source_hash() -> str:
    """Numba notices edits only to an entry's own file, so the cache folder is named after all kernel sources."""
    sim = Path(__file__).parent.parent
    sources = [*sim.rglob("*.py"), *(sim.parent / "strategies").rglob("*.py")]
    digest = hashlib.sha256()
    for path in sorted(sources, key=Path.as_posix):
        digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:16]


def _prune(root: Path) -> None:
    """Remove what other versions left and have not used lately. The root may be shared with other programs."""
    for folder in root.iterdir():
        if _OUR_FOLDER.fullmatch(folder.name) and time.time() - folder.stat().st_mtime > _KEPT_SECONDS:
            shutil.rmtree(folder, ignore_errors=True)


@functools.cache
def cache_folder() -> str:
    root = os.environ.get("SIMCARDS_CACHE_DIR") or numba.config.CACHE_DIR or platformdirs.user_cache_dir("simcards")
    checked = "-checked" if numba.config.BOUNDSCHECK else ""
    folder = Path(root, f"{source_hash()}-numba{numba.__version__}{checked}")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        log.info("Cannot write to %s, so every run compiles anew. Set SIMCARDS_CACHE_DIR to mend that.", root)
        return _temporary_folder().name
    with suppress(OSError):
        os.utime(folder)  # marks it as used
        _prune(folder.parent)
    return str(folder)


def is_lasting() -> bool:
    """Whether other processes use the same cache."""
    return bool(_OUR_FOLDER.fullmatch(Path(cache_folder()).name))


def holds(dispatcher: Any) -> bool:
    """Whether an entry has been compiled, here or in an earlier run."""
    return bool(dispatcher.overloads) or any(Path(cache_folder()).glob(f"*/*.{dispatcher.py_func.__qualname__}-*.nbi"))


@functools.cache
def _temporary_folder() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="simcards-")


@contextmanager
def _caching_in(folder: str) -> Iterator[None]:
    with _cache_setting:
        theirs = numba.config.CACHE_DIR
        numba.config.CACHE_DIR = folder
        try:
            yield
        finally:
            numba.config.CACHE_DIR = theirs


@contextmanager
def throwaway_cache() -> Iterator[None]:
    """For a user's helpers under `njit(cache=True)`: Numba would miss an edit to another file that they use."""
    with _caching_in(tempfile.mkdtemp(dir=_temporary_folder().name)):
        yield


class _MendingCache(FunctionCache):  # type: ignore[misc]
    """Takes a damaged file for a missing one, and a failure to write for no cache."""

    def load_overload(self, signature: object, context: object) -> object:
        try:
            return super().load_overload(signature, context)
        except Exception:  # unpickling raises many kinds
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: object, compiled: object) -> None:
        with suppress(OSError, EOFError, pickle.UnpicklingError):
            super().save_overload(signature, compiled)


def keep_in_cache(dispatcher: Any) -> None:
    """As `cache=True` would, but in our folder."""
    with _caching_in(cache_folder()):
        dispatcher._cache = _MendingCache(dispatcher.py_func)
