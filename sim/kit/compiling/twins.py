"""Compiled twins of a game's class, of its helpers, and of a strategy's functions."""

import ast
import copy
import hashlib
import inspect
import itertools
from collections.abc import Callable, Collection, Iterable, Mapping
from types import FunctionType
from typing import Any

from simcards.sim.kit.compiling.rewriting import Rewriter
from simcards.sim.kit.compiling.templates import NotCompilable
from simcards.sim.kit.language.cards import Card, compile_attribute
from simcards.sim.kit.language.game import Game
from simcards.sim.kit.reading import Reading, function_of
from simcards.sim.kit.table.state import FIRST_WORD, KitState
from simcards.sim.native.handles import handle
from simcards.sim.native.jit import kernel, named
from simcards.sim.user_code import sources

_NO_WORD = FIRST_WORD - 2  # the codes of a strategy's words that the game lacks count down from here


class Twins:
    """Makes those of one game or one strategy. `owner` must change whenever their code does."""

    def __init__(self, reading: Reading, owner: str, texts: sources.Texts) -> None:
        self._reading = reading
        self._owner = owner
        self._texts = {**texts, **reading.texts}
        self._serial = itertools.count()
        self._made: dict[FunctionType, Callable[..., Any] | None] = {}
        self._strange_words: dict[str, int] = {}
        self._digest = hashlib.sha256(owner.encode())
        for name in reading.vocabulary.attributes:
            compile_attribute(name)

    @property
    def digest(self) -> str:
        """Of all that has been rewritten so far."""
        return self._digest.hexdigest()[:24]

    @property
    def constants(self) -> Mapping[str, object]:
        of_cards = {*self._reading.vocabulary.attributes, *dir(Card)}
        return {name: value for name, value in self._reading.constants.items() if name not in of_cards}

    @property
    def methods(self) -> Collection[str]:
        return self._reading.methods

    def code_of(self, word: str) -> int:
        codes = self._reading.vocabulary.codes
        return (
            codes[word] if word in codes else self._strange_words.setdefault(word, _NO_WORD - len(self._strange_words))
        )

    def inherited(self, name: str, child: type) -> object:
        return getattr(super(child, self._reading.cls), name, None)

    def _rewritten(self, function: FunctionType) -> Callable[..., Any]:
        code = function.__code__
        tree = copy.deepcopy(sources.tree_of(function, self._texts))
        if not isinstance(tree, ast.FunctionDef):
            reason = "its source is not at hand, or has changed since it was loaded"
            raise NotCompilable("it uses a lambda" if code.co_name == "<lambda>" else reason, code.co_firstlineno)
        rewriter = Rewriter(function, self)
        main = rewriter.rewrite(tree)
        main.name = "_main"
        module = ast.fix_missing_locations(ast.Module([*rewriter.loops, main], []))
        self._digest.update(f"{tree.name}{ast.dump(module)}".encode())
        names: dict[str, Any] = {"__name__": __name__, **rewriter.names}  # Numba imports a cached function's module
        exec(compile(module, code.co_filename, "exec", dont_inherit=True), names)
        for made in (*rewriter.loops, main):
            kernel(named(names[made.name], f"{self._owner}_{next(self._serial)}"))
        twin: Callable[..., Any] = names[main.name]
        return twin

    def twin_of(self, function: FunctionType) -> Callable[..., Any]:
        try:
            if function not in self._made:
                self._made[function] = None
                self._made[function] = self._rewritten(function)
            twin = self._made[function]
            if twin is None:
                raise NotCompilable("it calls itself", function.__code__.co_firstlineno)
        except NotCompilable as refusal:
            refusal.file = refusal.file or function.__code__.co_filename
            raise
        return twin

    def _member(self, member: object) -> object:
        function = function_of(member)
        assert function
        if isinstance(member, (staticmethod, classmethod)):
            refusal = NotCompilable(f"it is a {type(member).__name__}", function.__code__.co_firstlineno)
            refusal.file = function.__code__.co_filename
            raise refusal
        return property(self.twin_of(function)) if isinstance(member, property) else self.twin_of(function)

    def game_class(self, bases: Iterable[type], methods: Mapping[str, object]) -> Any:
        """A class for compiled code, with the kit's members from `bases` and twins of the game's `methods`."""
        plan = self._reading.cls._plan
        members: dict[str, object] = {"__init__": Game.__init__}
        for base in bases:
            members |= {name: member for name, member in vars(base).items() if function_of(member) and name[1] != "_"}
        members |= {name: property(self._copy(getter)) for name, getter in plan.getters.items()}
        members |= {f"_set_{name}": self._copy(setter) for name, setter in plan.setters.items()}
        members |= {name: self._member(member) for name, member in methods.items()}
        return handle(KitState, int, owner=self._owner)(type("Game", (), members))

    def _copy(self, function: Callable[..., Any]) -> Callable[..., Any]:
        assert inspect.isfunction(function)
        copied = FunctionType(function.__code__, function.__globals__, "part", None, function.__closure__)
        return named(copied, f"{self._owner}_{next(self._serial)}")
