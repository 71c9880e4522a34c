"""How functions are compiled, and where the result is cached.

A `kernel` is a plain function that compiled code may call. An `entry` is compiled code that Python may call;
only entries are cached.
"""

import functools
import hashlib
import os
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.core import event
from numba.extending import lower_builtin, register_jitable, type_callable

from simcards.sim.errors import log
from simcards.sim.native.linking import INLINED

Function = TypeVar("Function", bound=Callable[..., Any])
_cache_setting = threading.RLock()


def kernel(function: Function) -> Function:
    """Compile `function` into each caller. Called from Python, it runs as Python."""
    return cast(Function, register_jitable(error_model="numpy", **INLINED)(function))


def outlined(function: Function) -> Function:
    """A kernel off the hot path, which need not be copied into its callers."""
    return cast(Function, register_jitable(error_model="numpy", **INLINED | {"forceinline": False})(function))


def primitive(result: Callable[..., Any], emit: Callable[..., Any]) -> Callable[[Function], Function]:
    """Give a Python function a twin in LLVM IR, which costs no time to compile.

    `result` maps the argument types to the result type, and `emit` is a Numba lowering function.
    """

    def register(function: Function) -> Function:
        type_callable(function)(lambda context: result)
        lower_builtin(function, numba.types.VarArg(numba.types.Any))(emit)
        return function

    return register


class Parts(ModuleType):
    """The functions and constants that a generic kernel is built from.

    Numba keys its cache on the pickled closure, which for a function differs from process to process.
    This pickles as its name alone, so the name must say what the parts are.
    """

    def __init__(self, name: str, **parts: Any) -> None:
        super().__init__(name)
        self.__dict__.update(parts)

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (self.__name__,)


def named(function: Function, owner: str) -> Function:
    """Name one instance of a generic kernel. Cached machine code is linked by name, so two must not share one."""
    function.__qualname__ = f"{function.__name__}_{''.join(c if c.isalnum() else '_' for c in owner)}"
    return function


@functools.cache
def source_hash() -> str:
    """Numba notices edits only to an entry's own file, so the cache folder is named after all kernel sources."""
    sim = Path(__file__).parent.parent
    digest = hashlib.sha256()
    for path in sorted([*sim.rglob("*.py"), *(sim.parent / "strategies").rglob("*.py")], key=Path.as_posix):
        digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:16]


@functools.cache
def cache_folder() -> str:
    root = os.environ.get("SIMCARDS_CACHE_DIR") or numba.config.CACHE_DIR or platformdirs.user_cache_dir("simcards")
    folder = Path(root, f"{source_hash()}-numba{numba.__version__}{'-checked' if numba.config.BOUNDSCHECK else ''}")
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
        ours, theirs = cache_folder(), numba.config.CACHE_DIR
        numba.config.CACHE_DIR = ours
        try:
            yield
        finally:
            numba.config.CACHE_DIR = theirs


def entry(function: Function) -> Function:
    """Compile `function` on first use, to run without the GIL."""
    with our_cache():
        return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy", no_cfunc_wrapper=True)(function))


class _CompileNotice(event.Listener):  # type: ignore[misc]
    said = False

    def on_start(self, happening: Any) -> None:
        module = happening.data["dispatcher"].py_func.__module__ or ""
        if not self.said and module.startswith("simcards.sim.") and module.endswith(".machine"):
            self.said = True
            log.info("Compiling the engine. This takes some seconds, once; later runs use the cache.")

    def on_end(self, happening: Any) -> None:
        pass


event.register("numba:compile", _CompileNotice())
