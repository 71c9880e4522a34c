"""The calls of `self.say` in a game's code. A batch leaves out their arguments, so those may only look at the game."""

import ast
from collections.abc import Iterable, Iterator, Mapping
from types import FunctionType

from simcards.sim.support.errors import SimcardsError
from simcards.sim.user_code import trees
from simcards.sim.user_code.side_effects import place_of

_STEPS = ("setup", "turn")
_ACTS = {"deal", "move", "shuffle", "show", "peek", "turn_up", "say", "reveal", "pick", "roll", "agrees", "name_card"}
_ACTS |= {"choose", "choose_cards", "choose_seat", "choose_number", "choose_word", "choose_suit"}
_ACTS |= {"go_out", "drop_out", "sit_out", "end"}
_TAKE_FROM_A_COLLECTION = {"pop", "popleft", "popitem", "setdefault", "next"}


def _name_of(node: ast.AST) -> str:
    return node.attr if isinstance(node, ast.Attribute) else node.id if isinstance(node, ast.Name) else ""


def _called(node: ast.AST) -> str:
    return _name_of(node.func) if isinstance(node, ast.Call) else ""


def _sets_a_part(node: ast.AST) -> bool:
    is_set = isinstance(node, (ast.Attribute, ast.Subscript)) and isinstance(node.ctx, ast.Store)
    while isinstance(node, ast.Subscript):
        node = node.value
    return (is_set and isinstance(node, ast.Attribute)) or isinstance(node, ast.Nonlocal)


class Sayings:
    def __init__(self, functions: Mapping[FunctionType, trees.Tree | None]) -> None:
        """A game that has a `say` of its own has none of the kit's."""
        self._trees = {function: tree for function, tree in functions.items() if tree}
        has_its_own = any(function.__name__ == "say" for function in functions)
        self.calls = {
            node: function
            for function, tree in self._trees.items()
            for node in trees.nodes_in(tree)
            if trees.is_a_saying(node) and not has_its_own
        }
        self._nodes = {node for call in self.calls for node in ast.walk(call)}
        self.names = set(map(_name_of, self._nodes))

    def _helpers_of(self, nodes: Iterable[ast.AST], skipped: Iterable[ast.AST] = ()) -> Iterator[FunctionType]:
        """The functions that these nodes may lead to, going by their names."""
        names, left, left_out = set(map(_name_of, nodes)), dict(self._trees), set(skipped)
        while found := [function for function in left if function.__name__ in names]:
            for function in found:
                names |= {_name_of(node) for node in trees.nodes_in(left.pop(function)) if node not in left_out}
                yield function

    def only_for_telling(self) -> set[FunctionType]:
        """The functions that run only for what is said."""
        told = set(self._helpers_of(self._nodes))
        others = [tree for function, tree in self._trees.items() if function not in told or function.__name__ in _STEPS]
        in_play = [node for tree in others for node in trees.nodes_in(tree) if node not in self._nodes]
        return told - set(self._helpers_of([*in_play, *map(ast.Name, _STEPS)], self._nodes))

    def _changes_something(self, call: ast.AST) -> bool:
        own = [node for node in ast.walk(call) if node is not call and node is not getattr(call, "func", None)]
        if any(isinstance(node, ast.NamedExpr) or _called(node) in _TAKE_FROM_A_COLLECTION for node in own):
            return True
        further = [node for function in self._helpers_of(own) for node in trees.nodes_in(self._trees[function])]
        return any(_called(node) in _ACTS or _sets_a_part(node) for node in [*own, *further])

    def refuse_changes(self) -> None:
        for call, function in self.calls.items():
            if self._changes_something(call):
                raise SimcardsError(
                    f"{place_of(function, getattr(call, 'lineno', 0))}: what is said may only look at the game, since "
                    "a batch leaves it out. Do the rest on a line before, and keep the result in a variable."
                )
