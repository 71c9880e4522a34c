"""Users' code as Python runs it: as it stands, but for what would differ from one run to the next.

A set is met in a fixed order, `sum` adds floats one by one, and `hash` takes only numbers. So each function is loaded
anew, with a call round every value that it fetches or makes. Its file and its lines stay, for tracebacks and debuggers.
"""

import ast
import copy
import functools
import inspect
from types import CellType, CodeType, FunctionType, MethodType
from typing import Any

from simcards.sim.compiler import probes
from simcards.sim.compiler.library import folds
from simcards.sim.compiler.library.set_order import LinkedSet, OrderedFrozenSet, OrderedSet
from simcards.sim.user_code import contents, fingerprint, sources
from simcards.sim.user_code.pickling import CACHED_FUNCTION

_FETCHED, _ATTRIBUTE, _MADE = "__fetched__", "__attribute__", "__made__"
_ORDERED: dict[type, type] = {set: OrderedSet, frozenset: OrderedFrozenSet}


def _hash_of_numbers(value: object) -> int:
    if not all(isinstance(part, (int, float, tuple)) for part in contents.within([value], ())):
        raise TypeError("hash() of anything but numbers differs from run to run. Use a rank or a place in a list")
    return hash(value)


_STAND_INS = {id(set): OrderedSet, id(frozenset): OrderedFrozenSet, id(sum): folds.total, id(hash): _hash_of_numbers}


def _call(name: str, place: ast.expr, *arguments: ast.expr) -> ast.expr:
    call = ast.Call(ast.Name(name, ast.Load()), list(arguments), [])
    return ast.fix_missing_locations(ast.copy_location(call, place))


class _Wrapper(ast.NodeTransformer):
    def visit_match_case(self, node: ast.match_case) -> ast.match_case:
        pattern, node.pattern = node.pattern, ast.MatchAs()  # a pattern can hold no call
        self.generic_visit(node)
        node.pattern = pattern
        return node

    def generic_visit(self, node: Any) -> Any:
        super().generic_visit(node)
        match node:
            case ast.Attribute(ctx=ast.Load()) if not node.attr.startswith("__"):  # Python renames those
                return _call(_ATTRIBUTE, node, node.value, ast.Constant(node.attr))
            case ast.Name("self"):
                return node
            case ast.Name(ctx=ast.Load()) | ast.Attribute(ctx=ast.Load()) | ast.Subscript(ctx=ast.Load()):
                return _call(_FETCHED, node, node)
            case (
                ast.Set()
                | ast.SetComp()
                | ast.BinOp(op=ast.BitOr() | ast.BitAnd() | ast.BitXor() | ast.Sub())
                | ast.Call()
            ):
                return _call(_MADE, node, node)
        return node


def _compiled(tree: ast.FunctionDef | ast.Lambda, original: CodeType) -> CodeType:
    """Inside a class of its own class's name, and a function that has its free variables."""
    definition = copy.deepcopy(tree)
    definition.args.defaults, definition.args.kw_defaults = [], [None] * len(tree.args.kwonlyargs)
    if isinstance(definition, ast.FunctionDef):
        definition.decorator_list = []
    owner = original.co_qualname.rpartition(".")[0].rpartition(".")[2]
    names = ", ".join([_FETCHED, _ATTRIBUTE, _MADE, *probes.NAMES, *original.co_freevars])
    module: Any = ast.parse(f"def outer({names}):\n    class {owner if owner.isidentifier() else '_'}: pass")
    wrapped = _Wrapper().visit(definition)
    module.body[0].body[0].body = [
        wrapped if isinstance(wrapped, ast.stmt) else ast.copy_location(ast.Expr(wrapped), wrapped)
    ]
    codes = fingerprint.codes_in(compile(module, original.co_filename, "exec", dont_inherit=True))
    return next(code for code in list(codes)[3:] if code.co_name == original.co_name)


def _made(value: object) -> object:
    ordered = _ORDERED.get(type(value))
    return ordered(value) if ordered else value


class Interpreter:
    def __init__(self, texts: sources.Texts, is_traced: bool = False) -> None:
        self._texts = texts
        self._is_traced = is_traced
        self._codes: dict[tuple[CodeType, str], CodeType | None] = {}
        self._functions: dict[Any, Any] = {}
        self._cells = {_FETCHED: CellType(self._fetched), _ATTRIBUTE: CellType(self._attribute), _MADE: CellType(_made)}
        self._cells |= {name: CellType(probe) for name, probe in probes.NAMES.items()}

    def _fetched(self, value: Any) -> Any:
        cls = type(value)
        if cls is MethodType:
            return MethodType(self.function(value.__func__), value.__self__)
        if cls is FunctionType or cls is CACHED_FUNCTION:
            return self.function(value)
        if cls is frozenset:
            return OrderedFrozenSet(value)
        if cls is set or cls is LinkedSet:
            return LinkedSet(value)
        return _STAND_INS.get(id(value), value)

    def _attribute(self, owner: object, name: str) -> Any:
        member = getattr(type(owner), name, None)
        if isinstance(member, property) and (getter := self.function(member.fget)) is not member.fget:
            return getter(owner)
        return self._fetched(getattr(owner, name))

    def _code_of(self, function: FunctionType) -> CodeType | None:
        code = function.__code__
        key = code, code.co_filename  # which equality leaves out
        if key not in self._codes:
            is_new = fingerprint.is_helper(function) and _FETCHED not in code.co_freevars
            tree = sources.tree_at_hand(function, self._texts) if is_new else None
            if tree and self._is_traced:
                tree = probes.with_probes(tree, code.co_filename)
            self._codes[key] = _compiled(tree, code) if tree else None
        return self._codes[key]

    def _anew(self, function: FunctionType, code: CodeType) -> FunctionType:
        cells = self._cells | dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))
        closure = tuple(cells[name] for name in code.co_freevars)
        made = FunctionType(code, function.__globals__, function.__name__, function.__defaults__, closure)
        made.__kwdefaults__, made.__dict__ = function.__kwdefaults__, function.__dict__
        return made

    def function(self, function: Any) -> Any:
        """A user's function as it is to be run; anything else as it is."""
        if function in self._functions:
            return self._functions[function]
        if isinstance(function, CACHED_FUNCTION):
            plain = self.function(function.__wrapped__)
            if plain is function.__wrapped__:
                return function
            made = plain if self._is_traced else functools.lru_cache(**function.cache_parameters())(plain)
        elif inspect.isfunction(function) and (code := self._code_of(function)):
            made = self._anew(function, code)
        else:
            return function
        self._functions[function] = made
        return made
