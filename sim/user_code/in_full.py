"""What `fingerprint.hash_with` leaves out of a game's values, although a hand can depend on it.

It is added to a hash only where there is any, since stored runs hold the hashes of all other games.
"""

import ast
import dataclasses
import enum
import inspect
from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Iterator, Mapping
from types import FunctionType, MappingProxyType, ModuleType, SimpleNamespace
from typing import Any, NamedTuple

import numpy as np

from simcards.sim.user_code import contents, fingerprint, sources, trees
from simcards.sim.user_code.pickling import is_users_module

_SCALARS = frozenset({type(None), bool, int, float, str})  # a large table has many, so they are tested for first
_ROWS = (tuple, list, deque)
_SETS = (set, frozenset)
_MAPPINGS = (dict, MappingProxyType)
_SPELLED_BY_ITEMS = (tuple, list, set, frozenset, dict)


class _Use(NamedTuple):
    """Of a name, as far as its look-ups go: `TABLE[a][b]` has the depth 2."""

    depth: int
    is_compared: bool = False  # a list is never equal to a tuple
    is_passed_on: bool = True  # so that the order of a dict may count


def _use_of(node: ast.AST, parents: Mapping[ast.AST, ast.AST], depth: int = 0) -> _Use:
    parent = parents.get(node)
    match parent:
        case ast.Subscript(value, index) if value is node:
            return _use_of(parent, parents, depth + (not isinstance(index, ast.Slice)))
        case ast.Attribute(_, "get") if isinstance(parents.get(parent), ast.Call):
            return _use_of(parents[parent], parents, depth + 1)
        case ast.Compare(_, [ast.In() | ast.NotIn()], [among]) if among is node:
            return _Use(depth + 1, is_compared=True, is_passed_on=False)
        case ast.Compare():
            return _Use(depth, is_compared=True, is_passed_on=False)
        case ast.Call(ast.Name("len")):
            return _Use(depth, is_passed_on=False)
    return _Use(depth)


def _uses_in(function: FunctionType, texts: sources.Texts) -> Iterator[tuple[str, _Use]]:
    tree = sources.tree_of(function, texts)
    if tree is None:
        yield from ((name, _Use(0, is_compared=True)) for name in fingerprint.words_in(function))
        return
    parents = {child: node for node in trees.nodes_in(tree) for child in ast.iter_child_nodes(node)}
    for node in trees.nodes_in(tree):
        if isinstance(node, (ast.Name, ast.Attribute)):
            yield node.id if isinstance(node, ast.Name) else node.attr, _use_of(node, parents)


def _items(value: object) -> Iterable[object]:
    if isinstance(value, dict):
        return value.values()
    return value if isinstance(value, (tuple, list, set, frozenset)) else ()


def _shape_counts(value: object, use: _Use) -> bool:
    """Whether this use can tell a list from a tuple, or one order of a dict from another."""
    has_order = use.is_passed_on and isinstance(value, dict) and len(value) > 1
    if use.depth <= 0 and (has_order or (use.is_compared and isinstance(value, list))):
        return True
    deeper = use._replace(depth=use.depth - 1)
    return any(_shape_counts(item, deeper) for item in _items(value) if type(item) not in _SCALARS)


class Omissions:
    """Of the hash of some functions. The members of the classes that are `known` are hashed elsewhere."""

    def __init__(self, functions: Collection[FunctionType], texts: sources.Texts, known: Collection[type]) -> None:
        self._texts = texts
        self._known = known
        self._names = {name for function in functions for name in fingerprint.words_in(function)}
        self._uses: dict[str, set[_Use]] = defaultdict(set)
        for function in functions:
            for name, use in _uses_in(function, texts):
                self._uses[name].add(use)

    def _is_spelled(self, value: object) -> bool:
        """Whether `fingerprint.spelled` tells all of it, except for its shape."""
        if type(value) in _SCALARS:
            return True
        if type(value) in _SPELLED_BY_ITEMS:
            parts = [*value, *_items(value)] if isinstance(value, dict) else _items(value)
            return all(map(self._is_spelled, parts))
        if isinstance(value, type):
            return value in self._known or not contents.is_own_class(value)
        if isinstance(value, np.ndarray):
            return not value.dtype.hasobject
        is_opaque = isinstance(value, (*_ROWS, *_MAPPINGS, SimpleNamespace)) or contents.is_own_class(type(value))
        return not (is_opaque or fingerprint.is_helper(value) or is_users_module(value) or contents.wrapped_by(value))

    def _is_omitted(self, name: str, value: object) -> bool:
        uses = self._uses[name.rpartition(".")[2]]
        return not self._is_spelled(value) or any(_shape_counts(value, use) for use in uses)

    def among(self, values: Mapping[str, object]) -> list[str]:
        omitted = [(name, value) for name, value in values.items() if self._is_omitted(name, value)]
        return [f"{name}={self.spelled(value)}" for name, value in omitted]

    def of(self, function: FunctionType) -> list[str]:
        """The hash follows the helpers and the modules that a function names itself."""
        values = fingerprint.used_values(function)
        followed = [name for name, value in values.items() if is_users_module(value) and "." not in name]
        followed += [name for name, value in values.items() if fingerprint.is_helper(value) and not self._own(value)]
        code, defaults = function.__code__, function.__defaults__ or ()
        values |= dict(zip(reversed(code.co_varnames[: code.co_argcount]), reversed(defaults), strict=False))
        values |= function.__kwdefaults__ or {}
        return self.among({name: value for name, value in sorted(values.items()) if name not in followed})

    def _own(self, value: object) -> dict[str, object]:
        """The attributes of a module or a function that the code names."""
        return {name: vars(value)[name] for name in sorted(vars(value).keys() & self._names) if name[:2] != "__"}

    def _parts_of_class(self, cls: Any) -> list[object]:
        members = getattr(cls, "__members__", {})
        parts: list[object] = [[parent.__name__ for parent in cls.__bases__], dict(members)]
        parts += [pair for pair in contents.members_of(cls, self._names) if pair[0] not in members]
        parts += [getattr(cls, "_fields", ()), getattr(cls, "_field_defaults", {})]
        if dataclasses.is_dataclass(cls):
            settings = vars(cls).get("__dataclass_params__")
            parts += [getattr(settings, name, None) for name in ("eq", "order", "frozen")]
            for field in dataclasses.fields(cls):
                defaults = [one for one in (field.default, field.default_factory) if one is not dataclasses.MISSING]
                parts += [field.name, defaults, field.init, field.compare, field.kw_only]
        return parts

    def _parts(self, value: Any) -> list[object] | None:
        """None for what has none that count."""
        if fingerprint.is_helper(value):
            code = sources.spelling(value, self._texts)
            used = {name: one for name, one in fingerprint.used_values(value).items() if name != "__class__"}
            return [code, value.__defaults__, value.__kwdefaults__, sorted(used.items()), self._own(value)]
        if contents.is_own_class(value):
            return self._parts_of_class(value)
        if is_users_module(value):
            return [self._own(value)]
        parts = contents.wrapped_by(value) or None
        if isinstance(value, np.ndarray):
            parts = [str(value.dtype), value.shape, value.tolist()]
        if isinstance(value, _ROWS):
            parts = list(value)
        if isinstance(value, _MAPPINGS):
            parts = [*value, *value.values(), getattr(value, "default_factory", None)]
        if contents.is_own_class(type(value)):
            plain = repr(value) if isinstance(value, (int, float, str)) and not isinstance(value, enum.Enum) else ""
            return [parts, plain, type(value), sorted(contents.attributes_of(value).items())]
        return [vars(value)] if isinstance(value, SimpleNamespace) else parts

    def spelled(self, value: object, met: dict[int, object] | None = None) -> str:
        """With all that it holds, in order. `met` ends circles, and keeps alive what has an id in it."""
        if type(value) in _SCALARS:
            return repr(value)
        met = {} if met is None else met
        if id(value) in met:
            return f"#{list(met).index(id(value))}"
        if isinstance(value, _SETS):
            return str(sorted(self.spelled(item, dict(met)) for item in value))
        if isinstance(value, type) and value in self._known:
            return value.__name__
        parts = self._parts(value)
        if parts is None:
            return type(value).__name__ if inspect.isdatadescriptor(value) else fingerprint.spelled(value)
        if type(value) is not tuple:  # each Python has its own way to share equal tuples
            met[id(value)] = value
        kind = "" if isinstance(value, (type, ModuleType)) else type(value).__name__
        return f"{kind}({','.join(self.spelled(part, met) for part in parts)})"
