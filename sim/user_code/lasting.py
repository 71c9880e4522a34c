"""Which expressions in a function are sure to give a value that was there before the call, and so outlives a hand."""

import ast
import importlib
import inspect
import sys
from collections import defaultdict, deque
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from types import FunctionType, MemberDescriptorType, MethodType, ModuleType
from typing import Any

import numpy as np

from simcards.sim.user_code import contents, fingerprint, trees

CHANGEABLE = (list, dict, set, deque, bytearray, np.ndarray)
_SAFE_TO_IMPORT = ("random", "secrets", "uuid", "time", "datetime", "numpy.random", "heapq", "bisect")
_MISSING = object()


@dataclass(frozen=True)
class Lasting:
    """What an expression may give: one of these values."""

    origin: str  # as in "the global 'SEEN'"
    values: tuple[Any, ...]
    is_instance: bool = False  # it is some instance of the class in `values`, of which only the class's part lasts

    def are(self, kinds: Any) -> bool:
        return not self.is_instance and all(isinstance(value, kinds) for value in self.values)


def _either(options: list[Lasting | None]) -> Lasting | None:
    known = [option for option in options if option]
    if not known or len(known) < len(options) or len({option.is_instance for option in known}) > 1:
        return None
    return replace(known[0], values=tuple(value for option in known for value in option.values))


def _module(name: str) -> object:
    return importlib.import_module(name) if name in _SAFE_TO_IMPORT else sys.modules.get(name, _MISSING)


def _attribute(owner: object, name: str) -> object:
    """No code of the user's runs for it."""
    if isinstance(owner, ModuleType):
        return vars(owner)[name] if name in vars(owner) else _module(f"{owner.__name__}.{name}")
    if name in getattr(owner, "_fields", ()) and isinstance(owner, tuple):
        return getattr(owner, name)
    found = inspect.getattr_static(owner, name, _MISSING)
    if isinstance(found, staticmethod):
        return found.__func__
    if isinstance(found, classmethod):
        return MethodType(found.__func__, owner if isinstance(owner, type) else type(owner))
    if isinstance(found, FunctionType):
        return found if isinstance(owner, type) or name in contents.attributes_of(owner) else MethodType(found, owner)
    if isinstance(found, MemberDescriptorType) or (inspect.ismethoddescriptor(found) and inspect.isroutine(found)):
        return getattr(owner, name, _MISSING) if type(found).__module__ == "builtins" else found
    return _MISSING if hasattr(type(found), "__get__") else found


def _items(value: object) -> list[object]:
    """What a look-up in it may give. A row of an array is a part of that array."""
    if isinstance(value, np.ndarray):
        return [value[0]] if value.ndim > 1 and len(value) else []
    if isinstance(value, dict):
        return list(value.values()) or ([[]] if getattr(value, "default_factory", None) is list else [])
    return list(value) if isinstance(value, (tuple, list, deque)) else []


def _imported(node: ast.Import | ast.ImportFrom) -> Iterator[tuple[str, object]]:
    for alias in node.names:
        if isinstance(node, ast.ImportFrom):
            module = _MISSING if node.level else _module(node.module or "")
            yield alias.asname or alias.name, _MISSING if module is _MISSING else _attribute(module, alias.name)
        else:
            top = alias.name.partition(".")[0]
            yield alias.asname or top, _module(alias.name if alias.asname else top)


def _lasting(origin: str, values: list[object]) -> Lasting | None:
    is_sure = values and not any(value is _MISSING for value in values)
    return Lasting(origin, tuple(values)) if is_sure else None


def defaults_of(function: FunctionType) -> dict[str, Lasting]:
    code = function.__code__
    last = zip(reversed(code.co_varnames[: code.co_argcount]), reversed(function.__defaults__ or ()), strict=False)
    defaults = dict(last) | (function.__kwdefaults__ or {})
    return {name: Lasting(f"the default of '{name}'", (value,)) for name, value in defaults.items()}


class CallScope:
    """One function, with what its arguments are known to be. `assigned` are the attributes that any code sets.

    A name counts only if all that it is ever bound to lasts, so neither order nor inner scopes matter.
    """

    def __init__(
        self, function: FunctionType, tree: trees.Tree, given: Mapping[str, Lasting], assigned: Collection[str]
    ) -> None:
        self._assigned = assigned
        self._open: set[str] = set()
        self._bound: dict[str, list[Lasting | ast.expr | None]] = defaultdict(list)
        for name, value in fingerprint.outer_values(function).items():
            self._bound[name].append(Lasting(f"the global '{name}'", (value,)))
        for argument in ast.walk(tree.args):
            if isinstance(argument, ast.arg):
                self._bound[argument.arg].append(given.get(argument.arg))
        self._note_bindings(list(trees.nodes_in(tree)))

    def _note_bindings(self, nodes: list[ast.AST]) -> None:
        sources: dict[ast.AST, ast.expr] = {}  # by target
        for node in nodes:  # a statement comes before its parts
            match node:
                case ast.Assign(targets, value):
                    sources |= dict.fromkeys(targets, value)
                case ast.AnnAssign(target, _, ast.expr() as value) | ast.NamedExpr(target, value):
                    sources[target] = value
                case ast.For(target, row) | ast.comprehension(target, row):
                    sources[target] = ast.Starred(row, ast.Load())  # here it stands for one item
                case ast.AugAssign(ast.Name() as target):
                    sources[target] = target
                case ast.Tuple(targets, ast.Store()) if isinstance(values := sources.get(node), ast.Tuple):
                    is_plain = not any(isinstance(one, ast.Starred) for one in [*targets, *values.elts])
                    sources |= dict(zip(targets, values.elts, strict=False)) if is_plain else {}
                case ast.Name(name, ast.Store()) if sources.get(node) is not node:
                    self._bound[name].append(sources.get(node))
                case ast.Import() | ast.ImportFrom():
                    for name, imported in _imported(node):
                        self._bound[name].append(_lasting(f"the global '{name}'", [imported]))
                case ast.arg(name) | ast.FunctionDef(name) | ast.ClassDef(name) | ast.ExceptHandler(_, str(name)):
                    self._bound[name].append(None)
                case ast.MatchAs(_, str(name)) | ast.MatchStar(str(name)) | ast.MatchMapping(_, _, str(name)):
                    self._bound[name].append(None)

    def _named(self, name: str) -> Lasting | None:
        if name not in self._bound:
            return _lasting(name, [vars(sys.modules["builtins"]).get(name, _MISSING)])
        if name in self._open:
            return None
        self._open.add(name)
        found = _either([self.value_of(one) if isinstance(one, ast.expr) else one for one in self._bound[name]])
        self._open.remove(name)
        return found

    def _attribute_of(self, owner: Lasting, name: str) -> Lasting | None:
        if not owner.is_instance:
            return _lasting(owner.origin, [_attribute(value, name) for value in owner.values])
        if name == "__class__":
            return Lasting(f"the class '{owner.values[0].__name__}'", owner.values)
        is_its_own = name in self._assigned or any(name in getattr(cls, "_fields", ()) for cls in owner.values)
        if is_its_own or any(name in getattr(cls, "__dataclass_fields__", ()) for cls in owner.values):
            return None
        return _lasting(f"the class's '{name}'", [_attribute(cls, name) for cls in owner.values])

    def _item_of(self, row: Lasting | None) -> Lasting | None:
        if row is None or row.is_instance:
            return None
        return _lasting(row.origin, [item for value in row.values for item in _items(value) or [_MISSING]])

    def _looked_up(self, table: Lasting, index: ast.expr) -> Lasting | None:
        if isinstance(index, ast.Slice):
            return table if table.are(np.ndarray) else None
        if isinstance(index, ast.Constant) and table.are((dict, list, tuple, np.ndarray)):
            key = index.value
            try:  # `dict.get`, so that a defaultdict does not grow
                found = [dict.get(one, key, _MISSING) if isinstance(one, dict) else one[key] for one in table.values]
            except (LookupError, TypeError):
                return None
            return _lasting(table.origin, found) or self._item_of(table)
        return None if table.are(np.ndarray) else self._item_of(table)  # a list as the index would give a copy

    def value_of(self, node: ast.AST) -> Lasting | None:
        match node:
            case ast.Name(name):
                return self._named(name)
            case ast.NamedExpr(_, value):
                return self.value_of(value)
            case ast.IfExp(_, body, orelse):
                return _either([self.value_of(body), self.value_of(orelse)])
            case ast.Attribute(value, name) if owner := self.value_of(value):
                return self._attribute_of(owner, name)
            case ast.Subscript(value, index) if table := self.value_of(value):
                return self._looked_up(table, index)
            case ast.Starred(ast.Call(ast.Attribute(value, "values"), [])) if table := self.value_of(value):
                return self._item_of(table) if table.are(dict) else None
            case ast.Starred(value) if (row := self.value_of(value)) and not row.are(dict):
                return self._item_of(row)
            case ast.Call(ast.Name("type"), [value]) if (owner := self.value_of(value)) and owner.is_instance:
                return self._attribute_of(owner, "__class__")
        return None
