"""What the syntax alone says of a function: its parameters, its variables, and whether it is a generator."""

import ast
import functools
import hashlib
import inspect
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from inspect import Parameter

Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
Definition = ast.FunctionDef | ast.Lambda | Comprehension
FIRST_ITERABLE = ".0"  # the one parameter of a comprehension


def _own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """Down to the functions inside it. A comprehension counts only with the names that its `:=` sets."""
    yield node
    if isinstance(node, Comprehension):
        yield from (inner.target for inner in ast.walk(node) if isinstance(inner, ast.NamedExpr))
    elif not isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.ClassDef)):
        for child in ast.iter_child_nodes(node):
            yield from _own_nodes(child)


def _name_set_by(node: ast.AST) -> str | None:
    match node:
        case ast.Name(ctx=ast.Store() | ast.Del()):
            return node.id
        case ast.alias():
            return node.asname or node.name.partition(".")[0]
        case ast.FunctionDef() | ast.ClassDef() | ast.MatchAs() | ast.MatchStar() | ast.ExceptHandler():
            return node.name
        case ast.MatchMapping():
            return node.rest
    return None


@functools.lru_cache(maxsize=4096)
def names_set_in(node: ast.AST) -> tuple[str, ...]:
    """Once for each place that sets it."""
    return tuple(filter(None, map(_name_set_by, _own_nodes(node))))


def _loops_of(node: Comprehension) -> list[ast.stmt]:
    item = ast.Tuple([node.key, node.value], ast.Load()) if isinstance(node, ast.DictComp) else node.elt
    place = node.key if isinstance(node, ast.DictComp) else node.elt
    body: ast.stmt = ast.copy_location(ast.Expr(ast.Yield(item)), place)
    for loop in reversed(node.generators):
        for test in reversed(loop.ifs):
            body = ast.copy_location(ast.If(test, [body], []), test)
        source = ast.Name(FIRST_ITERABLE, ast.Load()) if loop is node.generators[0] else loop.iter
        body = ast.copy_location(ast.For(loop.target, source, [body], []), loop.iter)
    return [ast.fix_missing_locations(body)]


def _signature(given: ast.arguments) -> inspect.Signature:
    """A default is its expression."""
    by_place = [*given.posonlyargs, *given.args]
    defaults = [Parameter.empty] * (len(by_place) - len(given.defaults)) + list(given.defaults)
    parameters = []
    for argument, default in zip(by_place, defaults, strict=True):
        kind = Parameter.POSITIONAL_ONLY if argument in given.posonlyargs else Parameter.POSITIONAL_OR_KEYWORD
        parameters.append(Parameter(argument.arg, kind, default=default))
    if given.vararg:
        parameters.append(Parameter(given.vararg.arg, Parameter.VAR_POSITIONAL))
    for argument, given_default in zip(given.kwonlyargs, given.kw_defaults, strict=True):
        parameters.append(Parameter(argument.arg, Parameter.KEYWORD_ONLY, default=given_default or Parameter.empty))
    if given.kwarg:
        parameters.append(Parameter(given.kwarg.arg, Parameter.VAR_KEYWORD))
    return inspect.Signature(parameters)


@dataclass(frozen=True, eq=False)
class Scope:
    node: Definition
    body: list[ast.stmt]
    signature: inspect.Signature
    times_set: Counter[str]  # of each of its own variables
    set_from_within: frozenset[str]  # those that a function or a comprehension inside it sets
    is_generator: bool

    @functools.cached_property
    def line_numbers(self) -> dict[int, int]:
        """For each of its lines, a number that stays the same when the function moves in its file."""
        lines = sorted({node.lineno for node in ast.walk(self.node) if hasattr(node, "lineno")})
        digest = hashlib.blake2b(ast.dump(self.node).encode(), digest_size=5).digest()
        return {line: (int.from_bytes(digest) << 20) + place + 1 for place, line in enumerate(lines)}

    @functools.cached_property
    def names_read(self) -> frozenset[str]:
        return frozenset(node.id for node in ast.walk(self.node) if isinstance(node, ast.Name))


def _set_from_within(node: Definition) -> Iterator[str]:
    for inner in ast.walk(node):
        if isinstance(inner, ast.Nonlocal):
            yield from inner.names
        elif isinstance(inner, Comprehension):
            yield from names_set_in(inner)


@functools.lru_cache(maxsize=4096)
def scope_of(node: Definition) -> Scope:
    if isinstance(node, Comprehension):
        targets = Counter(name for loop in node.generators for name in names_set_in(loop.target))
        return Scope(node, _loops_of(node), inspect.Signature(), targets + Counter([FIRST_ITERABLE]), frozenset(), True)
    body = [ast.copy_location(ast.Return(node.body), node.body)] if isinstance(node, ast.Lambda) else node.body
    own = [inner for statement in body for inner in _own_nodes(statement)]
    signature = _signature(node.args)
    times_set = Counter([*signature.parameters, *filter(None, map(_name_set_by, own))])
    for declaration in own:
        if isinstance(declaration, (ast.Nonlocal, ast.Global)):
            for name in declaration.names:
                del times_set[name]
    is_generator = any(isinstance(inner, (ast.Yield, ast.YieldFrom)) for inner in own)
    return Scope(node, list(body), signature, times_set, frozenset(_set_from_within(node)), is_generator)
