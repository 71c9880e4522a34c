"""Shared kernels: each is compiled once for all its callers, who find it by an address.

The machine of the kit has many that only a watched hand needs. This spares each new game the wait for them.
"""

import ctypes
import functools
import inspect
from collections.abc import Callable
from typing import Any

from llvmlite import binding, ir
from numba import types
from numba.core import cgutils

from simcards.sim.native.fields import WORD, numba_type
from simcards.sim.native.jit import Function, dispatcher_for, primitive
from simcards.sim.native.wide import WIDE_TYPE

_PLAIN_TYPES = {int: types.int64, bool: types.boolean, None: types.none}


class _SharedKernel:
    def __init__(self, function: Callable[..., Any], wide: tuple[str, ...]) -> None:
        declared = inspect.get_annotations(function)
        kinds = {name: _PLAIN_TYPES.get(kind) or numba_type(kind) for name, kind in declared.items()}
        kinds |= dict.fromkeys(wide, WIDE_TYPE)
        returned = kinds.pop("return")
        self._signature = returned(*kinds.values())
        self._function = function
        self._dispatcher: Any = None  # keeps the code alive
        self._address = ctypes.c_void_p()
        self._symbol = f"address of {function.__module__}.{function.__name__}"
        binding.add_symbol(self._symbol, ctypes.addressof(self._address))

    def typer(self) -> Callable[..., Any]:
        @functools.wraps(self._function)  # Numba reads the names of the arguments from it
        def returned(*given: Any) -> Any:
            return self._signature.return_type

        return returned

    def emit(self, context: Any, builder: Any, signature: Any, args: Any) -> Any:
        module, convention = builder.module, context.call_conv
        returned, taken = self._signature.return_type, self._signature.args
        values = [context.cast(builder, *cast) for cast in zip(args, signature.args, taken, strict=True)]
        address = module.globals.get(self._symbol) or ir.GlobalVariable(module, WORD, self._symbol)
        callee = builder.inttoptr(builder.load(address), convention.get_function_type(returned, taken).as_pointer())
        status, result = convention.call_function(builder, callee, returned, taken, values)
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return result

    def compile(self) -> None:
        if self._address:
            return
        self._dispatcher = dispatcher_for(self._function, cached=True)
        self._dispatcher.compile(self._signature)
        code = self._dispatcher.overloads[self._signature.args]
        self._address.value = code.library.get_pointer_to_function(code.fndesc.mangled_name)


_all: list[_SharedKernel] = []


def shared_kernel(*, wide: tuple[str, ...] = ()) -> Callable[[Function], Function]:
    """Its annotations give its types, but for the arguments that are `wide` sets. Called from Python, it is Python."""

    def register(function: Function) -> Function:
        kernel = _SharedKernel(function, wide)
        _all.append(kernel)
        return primitive(kernel.typer(), kernel.emit)(function)

    return register


def compile_shared_kernels() -> None:
    """Before any code runs that calls one. The caller may be compiled first."""
    for kernel in _all:
        kernel.compile()
