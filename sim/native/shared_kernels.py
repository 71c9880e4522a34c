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
from simcards.sim.native.sizes import SIZES, bits_of, resized
from simcards.sim.native.wide import SET_TYPES, SETS, WIDEST

_PLAIN_TYPES = {int: types.int64, bool: types.boolean, None: types.none}


class _SharedKernel:
    """It is compiled for each size of its first argument, which is a struct."""

    def __init__(self, function: Callable[..., Any], wide: tuple[str, ...], widest: tuple[str, ...]) -> None:
        self._function = function
        self._wide, self._widest = wide, widest
        self._dispatcher: Any = None  # keeps the code alive
        self.compiled: dict[str, Any] = {}  # Numba's results, by the variable that holds the address of each
        self._addresses = {bits: ctypes.c_void_p() for bits in SIZES}
        for bits, address in self._addresses.items():
            binding.add_symbol(self._symbol(bits), ctypes.addressof(address))

    def _symbol(self, bits: int) -> str:
        return f"address of {self._function.__module__}.{self._function.__name__} for {bits} bits"

    def _signature(self, bits: int) -> Any:
        declared = inspect.get_annotations(self._function)
        kinds = {name: _PLAIN_TYPES.get(kind) or numba_type(resized(kind, bits)) for name, kind in declared.items()}
        kinds |= dict.fromkeys(self._wide, SET_TYPES[SETS[bits]]) | dict.fromkeys(self._widest, SET_TYPES[WIDEST])
        returned = kinds.pop("return")
        return returned(*kinds.values())

    def typer(self) -> Callable[..., Any]:
        @functools.wraps(self._function)  # Numba reads the names of the arguments from it
        def returned(*given: Any) -> Any:
            return self._signature(bits_of(given[0].layout)).return_type

        return returned

    def emit(self, context: Any, builder: Any, signature: Any, args: Any) -> Any:
        module, convention, bits = builder.module, context.call_conv, bits_of(signature.args[0].layout)
        returned, taken = self._signature(bits).return_type, self._signature(bits).args
        values = [context.cast(builder, *cast) for cast in zip(args, signature.args, taken, strict=True)]
        address = module.globals.get(self._symbol(bits)) or ir.GlobalVariable(module, WORD, self._symbol(bits))
        callee = builder.inttoptr(builder.load(address), convention.get_function_type(returned, taken).as_pointer())
        status, result = convention.call_function(builder, callee, returned, taken, values)
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return result

    def compile(self, bits: int) -> None:
        if self._addresses[bits]:
            return
        signature = self._signature(bits)
        self._dispatcher = self._dispatcher or dispatcher_for(self._function, cached=True)
        self._dispatcher.compile(signature)
        code = self._dispatcher.overloads[signature.args]
        self.compiled[self._symbol(bits)] = code
        self._addresses[bits].value = code.library.get_pointer_to_function(code.fndesc.mangled_name)


_all: dict[object, _SharedKernel] = {}


def shared_kernel(*, wide: tuple[str, ...] = (), widest: tuple[str, ...] = ()) -> Callable[[Function], Function]:
    """Its annotations give its types, but for the sets that it names. Called from Python, it is Python.

    A `wide` set has the size of the first argument, and a `widest` one has 1,024 bits.
    """

    def register(function: Function) -> Function:
        kernel = _SharedKernel(function, wide, widest)
        _all[function] = kernel
        return primitive(kernel.typer(), kernel.emit)(function)

    return register


def compile_shared_kernels(kind: type) -> None:
    """Before any code runs that calls one with a struct of this size. The caller may be compiled first."""
    for kernel in _all.values():
        kernel.compile(bits_of(kind))


def code_of_shared_kernel(function: object, kind: type) -> tuple[str, Any]:
    """For a struct of this size: the variable in which callers find its address, and Numba's result."""
    kernel = _all[function]
    variable = kernel._symbol(bits_of(kind))
    return variable, kernel.compiled[variable]
