"""What a call needs of its callee: the source, the arguments by their names, and a frame."""

import ast
import functools
import inspect
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from pathlib import Path
from types import FunctionType

from simcards.sim.compiler import probes, variables
from simcards.sim.compiler.obstacles import Unsupported
from simcards.sim.compiler.scopes import Scope, scope_of
from simcards.sim.compiler.stages import Arguments
from simcards.sim.compiler.types import Fleeting, Type
from simcards.sim.compiler.values import Value, tuple_of
from simcards.sim.compiler.writer import CallSite, CodeOrigin, Frame, Writer
from simcards.sim.user_code import fingerprint, sources, trees

# Of one function, written into itself.
_DEEPEST_NESTING = {CodeOrigin.USER: 3, CodeOrigin.LIBRARY: 64, CodeOrigin.ENGINE: 64}


@dataclass(frozen=True, eq=False)
class Callee:
    scope: Scope
    function: FunctionType  # itself, or the one that it stands in
    origin: CodeOrigin
    enclosing: Frame | None = None  # if it uses the variables of that
    is_inner: bool = False


@dataclass(eq=False)
class Closure(Fleeting):
    callee: Callee
    key: Hashable


def erased(held: Type) -> Hashable:
    """It is the same in every pass, which a fleeting type is not."""
    if isinstance(held, Fleeting):
        key: Hashable = vars(held)["key"]
        return key
    return tuple(map(erased, held.parts)) if held.is_fleeting else held


@functools.cache
def _our_definitions(file: str) -> dict[int, ast.FunctionDef | ast.Lambda]:
    nodes = ast.walk(ast.parse(Path(file).read_bytes()))
    found = (node for node in nodes if isinstance(node, (ast.FunctionDef, ast.Lambda)))
    return {trees.first_line(node): node for node in found}


def origin_of(function: FunctionType) -> CodeOrigin | None:
    if fingerprint.is_helper(function):
        return CodeOrigin.USER
    module = function.__globals__.get("__name__", "")
    if module.startswith(f"{__package__}.library."):
        return CodeOrigin.LIBRARY
    return CodeOrigin.ENGINE if module.startswith("simcards.") else None


def callee_of(writer: Writer, function: FunctionType, origin: CodeOrigin) -> Callee:
    code = function.__code__
    if origin is not CodeOrigin.USER:
        return Callee(scope_of(_our_definitions(code.co_filename)[code.co_firstlineno]), function, origin)
    if function not in writer.compilation.trees:
        writer.compilation.trees[function] = sources.tree_at_hand(function, writer.setting.texts)
    tree = writer.compilation.trees[function]
    if not tree:
        raise Unsupported(
            f"the source of {function.__name__} is not at hand, or has changed since it was loaded",
            "Put it in a file or a notebook, and load it again",
        )
    return Callee(
        scope_of(probes.with_probes(tree, code.co_filename) if writer.setting.is_traced else tree), function, origin
    )


def bind(writer: Writer, callee: Callee, arguments: Arguments, default_of: Callable[[str], Value]) -> dict[str, Value]:
    signature, name = callee.scope.signature, getattr(callee.scope.node, "name", "the lambda")
    kinds = {parameter.kind: parameter.name for parameter in signature.parameters.values()}
    if inspect.Parameter.VAR_KEYWORD in kinds:
        raise Unsupported(f"the ** of {name} is not compiled", "Name each argument")
    try:
        given = signature.bind(*arguments.by_place, **arguments.by_name).arguments
    except TypeError:
        if callee.origin is CodeOrigin.LIBRARY:
            raise Unsupported("this call is not compiled with such arguments", "Give only the usual ones") from None
        writer.fail()
    starred = kinds.get(inspect.Parameter.VAR_POSITIONAL)
    if starred:
        given[starred] = arguments.rest or tuple_of(given.get(starred, ()))
    return {name: given[name] if name in given else default_of(name) for name in signature.parameters}


def new_frame(writer: Writer, callee: Callee, place: CallSite, identity: Hashable = None) -> Frame:
    caller: Frame | None = vars(writer).get("frame")
    nesting = sum(frame.scope is callee.scope for frame in caller.callers()) if caller else 0
    if nesting >= _DEEPEST_NESTING[callee.origin]:
        raise Unsupported("functions or values are nested in themselves too deeply", "Keep them flat, as in one list")
    return Frame(
        callee.scope, callee.function, callee.origin, place, caller, callee.enclosing, callee.scope.node, identity
    )


def place_of_call(writer: Writer, callee: Callee, given: Mapping[str, Value]) -> CallSite:
    key = writer.frame.node, callee.scope, callee.function, *(erased(value.type) for value in given.values())
    return writer.frame.place.within(key)


def enter(writer: Writer, frame: Frame, given: Mapping[str, Value]) -> None:
    for name, times_set in frame.scope.times_set.items():
        variables.declare(writer, frame, name, times_set)
    for name, value in given.items():
        variables.give(writer, frame.variables[name], value)
