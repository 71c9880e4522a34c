"""Compiling a function of two whole numbers, to compare it with CPython."""

import contextlib
import io
import linecache
import itertools
import warnings

from simcards.sim.compiler import runtime
from simcards.sim.compiler.units import Entry, Unit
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
        call.result = function(call.a, call.b)
        return 0

    return Unit({"run": Entry(run, (Call,), int)}, Setting(is_traced=is_traced), function)


def compiled(function):
    """It returns FAILS, or the limit that it has met."""
    unit = unit_of(function)
    assert not unit.obstacles, "\n".join(map(str, unit.obstacles))
    kernel = unit.kernel("run")
    code = calls.compiled(kernel, Call, unit.digest, cached=False)

    def call(a, b):
        given = Call(a=a, b=b)
        has_failed = calls.call_address(code.address, given) == calls.FAILED
        return (runtime.take_limit_met() or FAILS) if has_failed else given.result

    return call


def in_python(function, a, b):
    try:
        with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
            return function(a, b)
    except Exception:
        return FAILS
