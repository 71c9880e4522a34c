"""The ways in which a function is compiled.

A `kernel` is a plain function that compiled code may call. An `entry` is compiled code that Python may call;
only entries are cached.
"""

import contextlib
import gc
from collections.abc import Callable, Iterator, Sequence
from types import ModuleType
from typing import Any, TypeVar, cast

import numba
from llvmlite.binding import ffi
from numba.core import event
from numba.extending import lower_builtin, register_jitable, type_callable

from simcards.sim.native.cache import KernelCache
from simcards.sim.native.linking import ENTRY, INLINED, OUTLINED
from simcards.sim.support.errors import SimcardsError, log

Function = TypeVar("Function", bound=Callable[..., Any])
Argument = TypeVar("Argument")
Returned = TypeVar("Returned")
_kernels: set[int] = set()  # by id, as Numba keeps each of them alive


def is_kernel(function: object) -> bool:
    return id(function) in _kernels


def kernel(function: Function) -> Function:
    """Compile `function` into each caller. Called from Python, it runs as Python."""
    _kernels.add(id(function))
    return cast(Function, register_jitable(error_model="numpy", **INLINED)(function))


def outlined(function: Function) -> Function:
    """A kernel off the hot path, which need not be copied into its callers."""
    _kernels.add(id(function))
    return cast(Function, register_jitable(error_model="numpy", **OUTLINED)(function))


def dispatcher_for(function: Callable[..., Any], cached: bool, nogil: bool = False) -> Any:
    if numba.config.DISABLE_JIT:
        raise SimcardsError("NUMBA_DISABLE_JIT is set, but the engine runs only compiled. Unset it.")
    dispatcher = numba.njit(nogil=nogil, error_model="numpy", **ENTRY)(function)
    if cached:
        dispatcher._cache = KernelCache(function)
    return dispatcher


def entry(function: Function) -> Function:
    """Compile `function` on first use, to run without the GIL."""
    return cast(Function, dispatcher_for(function, cached=True, nogil=True))


def compile_for(function: Any, *samples: object) -> None:
    """Compile an entry for arguments like these, without calling it."""
    function.compile(tuple(map(function.typeof_pyval, samples)))


def primitive(
    result: Callable[..., Any], emit: Callable[..., Any], on_the_stack: bool = False
) -> Callable[[Function], Function]:
    """Give a Python function a second body in LLVM IR, which costs no time to compile.

    `result` maps the argument types to the result type, and `emit` is a Numba lowering function.
    One whose result lies `on_the_stack` is no kernel by itself: that result would be gone when it returns.
    """

    def register(function: Function) -> Function:
        if not on_the_stack:
            _kernels.add(id(function))
        type_callable(function)(lambda context: result)
        lower_builtin(function, numba.types.VarArg(numba.types.Any))(emit)
        return function

    return register


def named(function: Function, owner: str) -> Function:
    """Name one instance of a generic kernel. Machine code is cached and linked by name, so two must not share one."""
    suffix = "".join(letter if letter.isalnum() else "_" for letter in owner)
    function.__qualname__ = f"{function.__name__}_{suffix}"
    return function


def switch(kernels: Sequence[Callable[[Argument], Returned]], owner: str) -> Callable[[int, Argument], Returned]:
    """A kernel that calls `kernels[index]`, since compiled code cannot index a list of functions."""
    first, *others = kernels

    def call_last(index: int, argument: Argument) -> Returned:
        return first(argument)

    if not others:
        return kernel(named(call_last, owner))
    call_other = switch(others, owner)

    def call(index: int, argument: Argument) -> Returned:
        if index == 0:
            return first(argument)
        return call_other(index - 1, argument)

    return kernel(named(call, f"{owner}_{len(kernels)}"))


class Bundle(ModuleType):
    """The kernels that a generic entry is built from. Compiled code can call the attributes of a module."""

    def __init__(self, name: str, **members: object) -> None:
        super().__init__(name)
        self.__dict__.update(members)


@contextlib.contextmanager
def _without_overheads() -> Iterator[None]:
    """The collector's search takes a tenth of Numba's time, and its timing of each call to LLVM a fifth."""
    llvm_lock, was_collecting = getattr(ffi.lib, "_lock", None), gc.isenabled()
    timers = getattr(llvm_lock, "_cblist", [])
    paused = timers.copy()
    timers.clear()
    gc.disable()
    try:
        yield
    finally:
        timers.extend(paused)
        if was_collecting:
            gc.enable()


class _WhileCompiling(event.Listener):  # type: ignore[misc]
    """Says once that the engine is compiled, and speeds up the compiling of our own functions."""

    has_said = False
    depth = 0  # Numba's lock is held whenever this changes
    outermost = contextlib.ExitStack()

    def on_start(self, happening: Any) -> None:
        module = str(happening.data["dispatcher"].py_func.__module__)
        if not self.has_said and module.startswith("simcards.sim.") and module.endswith(".machine"):
            self.has_said = True
            log.info("Compiling the engine. This takes some seconds, once; later runs use the cache.")
        if not self.depth and module.startswith("simcards."):
            self.outermost.enter_context(_without_overheads())
        self.depth += 1

    def on_end(self, happening: Any) -> None:
        self.depth -= 1
        if not self.depth:
            self.outermost.close()


event.register("numba:compile", _WhileCompiling())
