"""Where compiled code is kept between runs."""

import functools
import hashlib
import os
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numba
import platformdirs

from simcards.sim.errors import log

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
    return str(folder)


@functools.cache
def _temporary_folder() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="simcards-")


@contextmanager
def our_cache() -> Iterator[None]:
    """Functions that are decorated inside this block cache in our folder; the user's own keep theirs."""
    with _cache_setting:
        theirs = numba.config.CACHE_DIR
        numba.config.CACHE_DIR = cache_folder()
        try:
            yield
        finally:
            numba.config.CACHE_DIR = theirs
