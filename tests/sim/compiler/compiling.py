"""Compiling a function of two whole numbers, to compare it with CPython."""

import contextlib
import ctypes
import io
import itertools
import linecache
import warnings

from llvmlite import binding

from simcards.sim.compiler import runtime
from simcards.sim.compiler.units import CodeUnit, Entry
from simcards.sim.compiler.writer import Setting
from simcards.sim.native import calls
from simcards.sim.native.structs import Struct, struct

FAILS = "fails"
_serial = itertools.count()


@struct
class Call(Struct):
    which: int
    a: int
    b: int
    result: int


def load(text):
    """The names of a module with this text."""
    file = f"program_{next(_serial)}.py"
    linecache.cache[file] = len(text), None, text.splitlines(keepends=True), file
    names = {"__name__": file.removesuffix(".py")}
    with warnings.catch_warnings(action="ignore"):
        exec(compile(text, file, "exec"), names)
    return names


def unit_of(function, is_traced=False):
    def run(call):
        call.result = int(function(call.a, call.b))
        return 0

    return CodeUnit({"run": Entry(run, (Call,), int)}, Setting(is_traced=is_traced), function)


def _optimised(unit):
    code = calls.compiled(unit.kernel("run"), Call, unit.digest, cached=False)
    return lambda given: calls.call_address(code.address, given) == calls.FAILED


def _unoptimised(unit):
    """Many times quicker to compile."""
    module = unit._module().linked()
    machine = binding.Target.from_default_triple().create_target_machine(opt=0)
    engine = binding.create_mcjit_compiler(module, machine)
    engine.finalize_object()
    entry = ctypes.CFUNCTYPE(ctypes.c_uint8, ctypes.c_void_p)(engine.get_function_address(unit._module().symbol("run")))
    return lambda given, keeps=engine: entry(ctypes.byref(ctypes.c_void_p(ctypes.addressof(given)))) & 1


def compiled(function, is_optimised=True, is_traced=False):
    """It returns its result, FAILS, or the limit that it has met."""
    unit = unit_of(function, is_traced)
    assert not unit.obstacles, "\n".join(map(str, unit.obstacles))
    fails = (_optimised if is_optimised else _unoptimised)(unit)

    def call(a, b):
        given = Call(a=a, b=b)
        return (runtime.take_limit_met() or FAILS) if fails(given) else given.result

    return call


def in_python(function, a, b):
    try:
        with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
            return function(a, b)
    except Exception:
        return FAILS
