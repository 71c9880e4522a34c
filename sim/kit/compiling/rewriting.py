"""Rewriting one function so that Numba can compile it, with no text and no allocation. It keeps its line numbers.

A word becomes its code, a constant its value, a fixed list a tuple, a dict a `Lookup`, and a comprehension a loop.
"""

import ast
import builtins
import itertools
import math
from collections.abc import Callable, Collection, Mapping
from types import FunctionType, ModuleType
from typing import Any, Protocol

import numpy as np

from simcards.sim.kit.compiling import loops
from simcards.sim.kit.compiling.guards import guard_unset, if_set, not_zero
from simcards.sim.kit.compiling.lists import rewrite_lists
from simcards.sim.kit.compiling.templates import NotCompilable, expression, names_in, statements
from simcards.sim.kit.language.lists import Empty, added, appended, as_items, extended, in_any_order, none_of, repeated
from simcards.sim.kit.language.series import Lookup, Series
from simcards.sim.kit.limits import MOST_LAPS
from simcards.sim.kit.table.state import Fault
from simcards.sim.native.handles import plain
from simcards.sim.user_code import fingerprint

_TOOLS = {
    "_Empty": Empty,
    "_Fault": Fault,
    "_Lookup": Lookup,
    "_Series": Series,
    "_add": added,
    "_append": appended,
    "_extend": extended,
    "_as_items": as_items,
    "_if_set": if_set,
    "_in_any_order": in_any_order,
    "_not_zero": not_zero,
    "_none_of": none_of,
    "_plain": plain,
    "_repeated": repeated,
}
_BUILT_IN = ("abs", "bool", "divmod", "enumerate", "float", "int", "len", "max", "min", "range", "round", "zip")
_CHANGES_A_LIST = ("append", "extend", "insert", "pop", "remove", "sort", "add")
_LONGEST_CONSTANT = 250
_ONLY_IN_PYTHON: dict[type[ast.AST], str] = {
    ast.Try: "try",
    ast.With: "with",
    ast.JoinedStr: "an f-string",
    ast.Lambda: "a lambda",
    ast.FunctionDef: "a function inside a function",
    ast.ClassDef: "a class inside a function",
    ast.NamedExpr: ":=",
    ast.DictComp: "a dict comprehension",
    ast.GeneratorExp: "a generator",
    ast.Yield: "yield",
    ast.YieldFrom: "yield",
    ast.Import: "an import inside a function",
    ast.ImportFrom: "an import inside a function",
    ast.Starred: "a *",
    ast.Slice: "a slice with a step",
    ast.Delete: "del",
    ast.Match: "match",
}
# For the methods that take their options in any order: what a comprehension of them begins with.
_NO_OPTIONS = {
    "choose": "GAME.deck._none()",
    "choose_seat": "_Series(0, 0, 0)",
    "choose_number": "_Series(0, 0, 0)",
    "choose_word": "_none_of(GAME.suits)",
}
_OF_ANY_ORDER = ("sum", "min", "max", "any", "all", "sorted", "set")
_DIVISIONS = (ast.Div, ast.FloorDiv, ast.Mod)
_COMPREHENSIONS = (ast.GeneratorExp, ast.ListComp, ast.SetComp)


class Surroundings(Protocol):
    @property
    def constants(self) -> Mapping[str, object]:
        """Those of the game's class."""

    @property
    def methods(self) -> Collection[str]: ...

    def code_of(self, word: str) -> int: ...

    def twin_of(self, function: FunctionType) -> Callable[..., Any]: ...

    def inherited(self, name: str, child: type) -> object:
        """What `super().name` means in a method of `child`."""


class Rewriter(ast.NodeTransformer):
    def __init__(self, function: FunctionType, surroundings: Surroundings) -> None:
        self._function = function
        self._surroundings = surroundings
        self._outer = fingerprint.outer_values(function)
        self._locals: Collection[str] = ()
        self._first_argument = ""
        self._serial = itertools.count()
        self.names: dict[str, object] = dict(_TOOLS)  # the globals of the rewritten code
        self.loops: list[ast.FunctionDef] = []

    def rewrite(self, tree: ast.FunctionDef) -> ast.FunctionDef:
        given = tree.args
        if given.vararg or given.kwarg:
            raise NotCompilable("it uses *", tree.lineno)
        arguments = [argument.arg for argument in (*given.posonlyargs, *given.args, *given.kwonlyargs)]
        of_lambdas = [node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)]
        self._locals = {*arguments, *of_lambdas, *names_in(tree, ast.Store)}
        self._first_argument = arguments[0] if arguments else ""
        rewrite_lists(tree)
        body = self._block(tree.body)
        counters = sorted({name for line in body for name in names_in(line, ast.Store) if name.startswith("_laps")})
        body[:0] = statements("\n".join(f"{counter} = 0" for counter in counters), tree)
        (function,) = statements(f"def {tree.name}({', '.join(arguments)}):\n    BODY", tree, BODY=body)
        assert isinstance(function, ast.FunctionDef)
        defaults = [*(self._function.__defaults__ or ()), *(self._function.__kwdefaults__ or {}).values()]
        function.args.defaults = [self._value(default, "a default", tree) for default in defaults]
        guard_unset(function)
        return function

    def _block(self, lines: list[ast.stmt]) -> list[ast.stmt]:
        module = ast.Module(lines, [])
        self.generic_visit(module)
        return module.body

    def visit(self, node: ast.AST) -> Any:
        if type(node) in _ONLY_IN_PYTHON:
            raise NotCompilable(f"it uses {_ONLY_IN_PYTHON[type(node)]}", getattr(node, "lineno", 0))
        return super().visit(node)

    # Values.

    def _tuple(self, items: list[ast.expr], place: ast.AST) -> ast.expr:
        if not all(isinstance(item, ast.Constant) for item in items):
            items = [expression("_plain(ITEM)", place, ITEM=item) for item in items]
        return ast.copy_location(ast.Tuple(items, ast.Load()), place)

    def _lookup(self, keys: list[ast.expr], values: list[ast.expr], place: ast.AST) -> ast.expr:
        return expression(
            "_Lookup(KEYS, VALUES)", place, KEYS=self._tuple(keys, place), VALUES=self._tuple(values, place)
        )

    def _global(self, value: object, place: ast.AST) -> ast.expr:
        name = f"_global_{next(self._serial)}"
        self.names[name] = value
        return expression(name, place)

    def _value(self, value: Any, name: str, place: Any) -> ast.expr:
        if isinstance(value, str):
            value = self._surroundings.code_of(value)
        if isinstance(value, np.generic):
            value = value.item()
        if value is None or type(value) in (bool, int, float):
            return ast.copy_location(ast.Constant(value), place)
        if isinstance(value, range):
            return expression(repr(value), place)
        if type(value) in (tuple, list) and len(value) <= _LONGEST_CONSTANT:
            return self._tuple([self._value(item, name, place) for item in value], place)
        if type(value) is dict and len(value) <= _LONGEST_CONSTANT:
            keys, values = ([self._value(item, name, place) for item in side] for side in (value, value.values()))
            return self._lookup(keys, values, place)
        if fingerprint.is_helper(value):
            return self._global(self._surroundings.twin_of(value), place)
        if any(value is vars(builtins)[known] for known in _BUILT_IN):
            return expression(value.__name__, place)
        if getattr(value, "__module__", None) == math.__name__:
            return self._global(value, place)
        raise NotCompilable(f"it uses {name}", place.lineno)

    def _outer_value(self, node: ast.expr) -> object:
        """Of a name that is not the function's own; else None."""
        if not isinstance(node, ast.Name) or node.id in self._locals:
            return None
        return self._outer.get(node.id, vars(builtins).get(node.id))

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        return self._value(node.value, repr(node.value), node)

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if node.id in self._locals or node.id in (*_TOOLS, "_each"):
            return node
        if node.id not in self._outer and node.id not in vars(builtins):
            raise NotCompilable(f"{node.id} is not defined", node.lineno)
        return self._value(self._outer_value(node), node.id, node)

    def visit_Attribute(self, node: ast.Attribute) -> Any:
        module = self._outer_value(node.value)
        if isinstance(module, ModuleType) and node.attr in vars(module):
            return self._value(vars(module)[node.attr], ast.unparse(node), node)
        if node.attr in self._surroundings.constants and isinstance(node.value, ast.Name):
            return self._value(self._surroundings.constants[node.attr], ast.unparse(node), node)
        return self.generic_visit(node)

    def visit_Tuple(self, node: ast.Tuple | ast.List) -> Any:
        self.generic_visit(node)
        return self._tuple(node.elts, node) if isinstance(node.ctx, ast.Load) else node

    visit_List = visit_Tuple

    def visit_Set(self, node: ast.Set) -> Any:
        return self._loop("set", ast.copy_location(ast.Tuple(node.elts, ast.Load()), node))

    def visit_SetComp(self, node: ast.SetComp) -> Any:
        return self._loop("set", node)

    def visit_Compare(self, node: ast.Compare) -> Any:
        last = node.comparators[-1]
        if isinstance(last, ast.Set) and isinstance(node.ops[-1], (ast.In, ast.NotIn)):
            node.comparators[-1] = ast.copy_location(ast.Tuple(last.elts, ast.Load()), last)
        return self.generic_visit(node)

    def visit_Dict(self, node: ast.Dict) -> ast.expr:
        if None in node.keys:
            raise NotCompilable("it uses **", node.lineno)
        return self._lookup([self.visit(key) for key in node.keys if key], list(map(self.visit, node.values)), node)

    def _not_zero(self, divisor: ast.expr) -> ast.expr:
        is_safe = isinstance(divisor, ast.Constant) and divisor.value
        return divisor if is_safe else expression("_not_zero(DIVISOR)", divisor, DIVISOR=divisor)

    def visit_BinOp(self, node: ast.BinOp) -> Any:
        self.generic_visit(node)
        if isinstance(node.op, _DIVISIONS):
            node.right = self._not_zero(node.right)
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> Any:
        self.generic_visit(node)
        if isinstance(node.op, _DIVISIONS):
            node.value = self._not_zero(node.value)
        return node

    # Comprehensions.

    def _loop(
        self, kind: str, source: ast.expr, given: ast.expr | None = None, key: ast.expr | None = None
    ) -> ast.expr:
        comprehension = source if isinstance(source, _COMPREHENSIONS) else loops.each_of(source)
        self.generic_visit(comprehension)
        if isinstance(key, ast.Lambda):
            key.body = self.visit(key.body)
        elif key:
            key = self.visit(key)
        name = f"_loop_{next(self._serial)}"
        function, call = loops.as_function(name, loops.FOLDS[kind], comprehension, self._locals, given, key)
        self.loops.append(function)
        return call

    def visit_ListComp(self, node: ast.ListComp) -> ast.expr:
        only_picks = len(node.generators) == 1 and ast.unparse(node.elt) == ast.unparse(node.generators[0].target)
        return self._loop("list" if only_picks else "values", node)

    def _fold(self, name: str, node: ast.Call) -> ast.expr | None:
        if not node.args:
            return expression("_Empty()", node) if name in ("list", "set") else None
        source, others = node.args[0], node.args[1:]
        keywords = {keyword.arg: keyword.value for keyword in node.keywords}
        if isinstance(source, ast.SetComp) or not isinstance(source, _COMPREHENSIONS):
            takes_any_order = name in _OF_ANY_ORDER and "key" not in keywords and not (others and name != "sum")
            source = expression("_in_any_order(SOME)", source, SOME=source) if takes_any_order else source
            source = expression("_plain(SOME)", source, SOME=source) if isinstance(source, ast.SetComp) else source
        if name == "sum":
            start = others[0] if others else keywords.get("start", expression("0", node))
            return self._loop(name, source, self.visit(start))
        if name in ("min", "max") and (keywords or not others):
            source = ast.copy_location(ast.Tuple(node.args, ast.Load()), node) if others else source
            default = keywords.get("default")
            return self._loop(name, source, default and self.visit(default), keywords.get("key"))
        if name == "sorted":
            downwards = keywords.get("reverse", expression("False", node))
            return self._loop(name, source, self.visit(downwards), keywords.get("key"))
        if name in ("any", "all", "set") or (name == "len" and isinstance(source, ast.ListComp)):
            return self._loop(name, source)
        if name == "divmod" and others:
            divisor = self._not_zero(self.visit(others[0]))
            return expression("divmod(ALL, DIVISOR)", node, ALL=self.visit(source), DIVISOR=divisor)
        if name == "reversed":
            return expression("_as_items(SOME)._reversed()", node, SOME=self.visit(source))
        return self._loop("values", source) if name == "list" else None

    def _options(self, method: ast.Attribute, options: ast.expr) -> ast.expr:
        if isinstance(options, ast.Dict):
            options.values = [expression("not not OPEN", value, OPEN=value) for value in options.values]
        is_filter = isinstance(options, ast.ListComp) and isinstance(options.elt, ast.Name)
        if not isinstance(options, _COMPREHENSIONS) or (is_filter and method.attr == "choose"):
            visited: ast.expr = self.visit(options)
            return visited
        return self._loop("options", options, expression(_NO_OPTIONS[method.attr], options, GAME=method.value))

    def _super_call(self, node: ast.Call, name: str) -> ast.expr:
        method = self._surroundings.inherited(name, self._outer["__class__"])
        if not fingerprint.is_helper(method):
            return expression("None", node) if name in ("setup", "turn") else self._value(method, "super()", node)
        node.func = expression("None", node)
        self.generic_visit(node)
        node.func = self._value(method, name, node)
        node.args.insert(0, expression(self._first_argument, node))
        return node

    def visit_Call(self, node: ast.Call) -> Any:
        called = node.func
        built_in = self._outer_value(called)
        is_built_in = isinstance(called, ast.Name) and built_in is vars(builtins).get(called.id, called)
        if is_built_in and (folded := self._fold(ast.unparse(called), node)):
            return folded
        if not isinstance(called, ast.Attribute):
            return self.generic_visit(node)
        if called.attr in _CHANGES_A_LIST and called.attr not in self._surroundings.methods:
            raise NotCompilable(
                f"it calls {called.attr} inside an expression, or on a list from elsewhere", node.lineno
            )
        if ast.unparse(called.value) == "super()":
            return self._super_call(node, called.attr)
        if called.attr not in _NO_OPTIONS or len(node.args) < 3:
            return self.generic_visit(node)
        options = node.args.pop(2)
        self.generic_visit(node)
        node.args.insert(2, self._options(called, options))
        return node

    # Statements.

    def visit_Expr(self, node: ast.Expr) -> Any:
        return statements("pass", node) if isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def visit_Raise(self, node: ast.Raise) -> Any:
        """The hand is played again in Python, which gives the message."""
        return statements("raise _Fault", node)

    def visit_Assert(self, node: ast.Assert) -> Any:
        return statements("if not TEST:\n    raise _Fault", node, TEST=self.visit(node.test))

    def visit_While(self, node: ast.While) -> Any:
        self.generic_visit(node)
        laps = f"_laps_{next(self._serial)}"
        node.body[:0] = statements(f"{laps} += 1\nif {laps} > {MOST_LAPS}:\n    raise _Fault", node)
        return node

    def _without_attributes(self, target: ast.expr, setters: list[ast.stmt]) -> ast.expr:
        """`self.x = ...` sets a variable, and then calls `self._set_x`."""
        if isinstance(target, (ast.Tuple, ast.List)):
            target.elts = [self._without_attributes(item, setters) for item in target.elts]
        if not isinstance(target, ast.Attribute):
            return target
        name = f"_new_{next(self._serial)}"
        setters += statements(f"GAME._set_{target.attr}({name})", target, GAME=target.value)
        return ast.copy_location(ast.Name(name, ast.Store()), target)

    def visit_Assign(self, node: ast.Assign) -> Any:
        self.generic_visit(node)
        setters: list[ast.stmt] = []
        node.targets = [self._without_attributes(target, setters) for target in node.targets]
        return [node, *setters]
