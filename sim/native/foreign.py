"""Calls between the compiler's code and Numba's, in both directions.

Arguments and results pass through a row of 8-byte words, which LLVM removes where it inlines the call. A kernel's LLVM
IR is cached, so an edited game waits for no typing by Numba.
"""

import functools
import hashlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from types import NoneType
from typing import Any, TypeAlias

import numba
import numpy as np
from llvmlite import binding, ir
from numba import types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.extending import is_jitted
from numba.np.arrayobj import populate_array
from numba.np.numpy_support import as_dtype

from simcards.sim.native import cache
from simcards.sim.native.fields import BYTE, WORD, Ref, stack_slot
from simcards.sim.native.jit import is_kernel, named, primitive
from simcards.sim.native.linking import INLINED, library_of
from simcards.sim.native.wide import SET_TYPES, SetType
from simcards.sim.support.errors import SimcardsError, log

WORD_BYTES = 8
_MOST_WORDS = 64  # of the arguments of one call
_PLAIN: dict[type, Any] = {
    int: types.int64,
    float: types.float64,
    bool: types.boolean,
    NoneType: types.none,
    **SET_TYPES,
}


@dataclass(frozen=True)
class ArrayOf:
    dtype: np.dtype[Any]
    shape: tuple[int, ...]
    is_writable: bool


Kind: TypeAlias = type | Ref | ArrayOf | tuple["Kind", ...]  # a class is one of `_PLAIN`, or one of NumPy's


@dataclass(frozen=True)
class Kernel:
    symbol: str
    returns: Kind
    bitcode: bytes
    identity: str  # changes whenever its code does


def is_foreign(function: object) -> bool:
    """Whether it is Numba that compiles it."""
    return is_kernel(function) or is_jitted(function) or isinstance(function, np.ufunc)


def _numba_type(kind: Kind) -> Any:
    if isinstance(kind, tuple):
        return types.BaseTuple.from_types(list(map(_numba_type, kind)))
    if isinstance(kind, ArrayOf):
        return types.Array(numba.from_dtype(kind.dtype), len(kind.shape), "C", readonly=not kind.is_writable)
    return kind if isinstance(kind, Ref) else _PLAIN.get(kind) or numba.from_dtype(np.dtype(kind))


def _kind_of(given: Any) -> Kind:
    given = given.dtype if isinstance(given, types.IntEnumMember) else types.unliteral(given)
    if isinstance(given, types.BaseTuple):
        return tuple(map(_kind_of, given))
    if isinstance(given, (types.Integer, types.Float)) and given != types.uint64:
        return {"f": float, "i": int, "u": int}[as_dtype(given).kind]
    return given if isinstance(given, Ref) else {numbas: ours for ours, numbas in _PLAIN.items()}[given]


def _as_words(given: Any) -> Any:
    """The type in which a value lies among the words."""
    if isinstance(given, (types.Integer, types.Boolean, types.IntEnumMember)):
        return types.int64
    return types.float64 if isinstance(given, types.Float) else given


class _Words:
    """Reads or writes one value after another."""

    def __init__(self, context: Any, builder: Any, start: Any) -> None:
        self._context = context
        self._builder = builder
        self._start = builder.bitcast(start, BYTE.as_pointer())
        self._offset = 0

    def _next(self, given: Any) -> Any:
        pointer = self._builder.gep(self._start, [WORD(self._offset)])
        self._offset += given.bits // 8 if isinstance(given, SetType) else WORD_BYTES
        return self._builder.bitcast(pointer, self._context.get_value_type(given).as_pointer())

    def _read_array(self, kind: ArrayOf) -> Any:
        array = self._context.make_array(_numba_type(kind))(self._context, self._builder)
        data = self._builder.load(self._next(types.voidptr))
        strides = [int(np.prod(kind.shape[axis + 1 :])) * kind.dtype.itemsize for axis in range(len(kind.shape))]
        populate_array(
            array,
            data=self._builder.bitcast(data, array.data.type),
            shape=list(map(WORD, kind.shape)),
            strides=list(map(WORD, strides)),
            itemsize=kind.dtype.itemsize,
            meminfo=None,
        )
        return array._getvalue()

    def read(self, kind: Kind) -> Any:
        wanted = _numba_type(kind)
        if isinstance(kind, tuple):
            return self._context.make_tuple(self._builder, wanted, list(map(self.read, kind)))
        if isinstance(kind, ArrayOf):
            return self._read_array(kind)
        if kind is NoneType:
            return self._context.get_dummy_value()
        word = self._builder.load(self._next(_as_words(wanted)), align=WORD_BYTES)
        return self._context.cast(self._builder, word, _as_words(wanted), wanted)

    def write(self, value: Any, given: Any) -> None:
        if isinstance(given, types.BaseTuple):
            for item, its_type in zip(cgutils.unpack_tuple(self._builder, value), given, strict=True):
                self.write(item, its_type)
        elif given != types.none:
            word = self._context.cast(self._builder, value, given, _as_words(given))
            self._builder.store(word, self._next(_as_words(given)), align=WORD_BYTES)


def _compile(function: Callable[..., Any], takes: tuple[Kind, ...], name: str) -> tuple[str, Kind, bytes]:
    returned: list[Any] = []

    def emit_reading(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _Words(context, builder, args[0]).read(takes)

    def emit_writing(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        returned.append(signature.args[1])
        _Words(context, builder, args[0]).write(args[1], signature.args[1])
        return WORD(0)

    read: Any = primitive(lambda words: _numba_type(takes), emit_reading)(lambda words: takes)
    write: Any = primitive(lambda words, result: types.int64, emit_writing)(lambda words, result: 0)

    def call(words: Any) -> Any:
        return write(words, function(*read(words)))

    dispatcher = numba.njit(named(call, name), error_model="numpy", **INLINED)
    dispatcher.compile((types.voidptr,))
    (code,) = dispatcher.overloads.values()
    return code.fndesc.mangled_name, _kind_of(returned[0]), code.library._get_module_for_linking().as_bitcode()


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:24]


def _our_kernel(function: Callable[..., Any], takes: tuple[Kind, ...]) -> Kernel:
    key = cache.key_of(function, tuple(map(_numba_type, takes)), cpu_target.target_context.codegen())
    identity = _digest(key.encode())
    stored = cache.load(f"kernel {key}")
    if not stored:
        stored = _compile(function, takes, identity)
        cache.save(f"kernel {key}", stored)
    symbol, returns, bitcode = stored
    return Kernel(symbol, returns, bitcode, identity)


@functools.cache
def kernel_for(function: Callable[..., Any], takes: tuple[Kind, ...]) -> Kernel | None:
    """None if Numba cannot compile it for such arguments."""
    try:
        if is_kernel(function):
            return _our_kernel(function, takes)
        symbol, returns, bitcode = _compile(function, takes, _digest(f"{function.__name__}{takes}".encode()))
    except SimcardsError:
        raise
    except Exception:  # Numba raises many kinds besides its own
        log.debug("Why Numba cannot compile it:", exc_info=True)
        return None
    return Kernel(symbol, returns, bitcode, _digest(bitcode))


class Module:
    """LLVM IR as text, with the kernels that it calls. Nothing is parsed unless Numba compiles a caller."""

    def __init__(self, text: str, kernels: Sequence[Kernel], entries: Sequence[str]) -> None:
        self.digest = _digest("\n".join([text, *(kernel.identity for kernel in kernels)]).encode())
        self._text = text
        self._kernels = kernels
        self._entries = entries

    def symbol(self, entry: str) -> str:
        return f"{entry}_{self.digest}"

    def _parts(self) -> Iterator[Any]:
        for kernel in self._kernels:
            part = binding.parse_bitcode(kernel.bitcode)
            function = part.get_function(kernel.symbol)
            function.name, function.linkage = f"kernel_{kernel.identity}", "linkonce_odr"
            yield part

    def linked(self) -> Any:
        blank = cpu_target.target_context.codegen()._create_empty_module("user")
        module = binding.parse_assembly(f'target datalayout = "{blank.data_layout}"\n{self._text}')
        module.triple = blank.triple
        module.verify()
        for entry in self._entries:
            module.get_function(entry).name = self.symbol(entry)
        for part in self._parts():
            module.link_in(part)
        return module

    @functools.cached_property
    def library(self) -> Any:
        return library_of(self.linked(), cpu_target.target_context.codegen())


def entry_kernel(module_of: Callable[[], Module], entry: str, returns: Kind) -> Callable[..., Any]:
    """What Numba's code calls for an entry. It raises if that fails. Cached code never asks for the module."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        module = module_of()
        context.add_linking_libs([module.library])
        words = builder.bitcast(stack_slot(builder, ir.ArrayType(WORD, _MOST_WORDS)), BYTE.as_pointer())
        writing = _Words(context, builder, words)
        for value, given in zip(args, signature.args, strict=True):
            writing.write(value, given)
        kind = ir.FunctionType(ir.IntType(1), [words.type])
        has_failed = builder.call(cgutils.get_or_insert_function(builder.module, kind, module.symbol(entry)), [words])
        with cgutils.if_unlikely(builder, has_failed):
            context.call_conv.return_user_exc(builder, RuntimeError, ())
        return _Words(context, builder, words).read(returns)

    def call_entry(first: object, second: object = None) -> None:
        raise NotImplementedError("only compiled code can call it")

    return primitive(lambda first, second=None: _numba_type(returns), emit)(call_entry)


def publish(name: str, address: int) -> None:
    """Let compiled code find something of this process by its name."""
    binding.add_symbol(name, address)
