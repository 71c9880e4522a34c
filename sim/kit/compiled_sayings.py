"""`self.say` in compiled code. Only that which logs events has it, and there a text is spelt piece by piece.

A piece that is no word, whole number, card or cards is an obstacle. The events are then logged by Python.
"""

import ast

from simcards.sim.compiler import words
from simcards.sim.compiler.conditions import either
from simcards.sim.compiler.obstacles import Unsupported
from simcards.sim.compiler.stages import Arguments, call, call_value, evaluate
from simcards.sim.compiler.values import NOTHING, Value, static
from simcards.sim.compiler.writer import Writer
from simcards.sim.kit.language.game import Game
from simcards.sim.kit.language.spelling import bytes_of, spell, spell_joined
from simcards.sim.kit.table.state import KitState


def _state_of(game: Game) -> KitState:
    return game._state


def bytes_of_word(writer: Writer, word: Value) -> Value:
    return words.work_out(writer, bytes_of, [word], gives_text=False)


def _is_text(node: ast.expr) -> bool:
    if isinstance(node, ast.BinOp):
        return isinstance(node.op, ast.Add) and (_is_text(node.left) or _is_text(node.right))
    return isinstance(node, ast.JoinedStr) or (isinstance(node, ast.Constant) and isinstance(node.value, str))


def _spell(writer: Writer, node: ast.expr, state: Value) -> Value:
    match node:
        case ast.JoinedStr(parts):
            for part in parts:
                _spell(writer, part, state)
        case ast.FormattedValue(inner, -1, None) | ast.Call(ast.Name("str"), [inner], []):
            _spell(writer, inner, state)
        case ast.BinOp(left, _, right) if _is_text(node):
            _spell(writer, left, state)
            _spell(writer, right, state)
        case ast.IfExp(test, yes, no):
            either(writer, test, lambda: _spell(writer, yes, state), lambda: _spell(writer, no, state))
        case ast.Call(ast.Attribute(ast.Constant(str()) as separator, "join"), [items], []):
            call(writer, spell_joined, evaluate(writer, separator), evaluate(writer, items), state)
        case _:
            call(writer, spell, evaluate(writer, node), state)
    return NOTHING


def leave_out(writer: Writer, node: ast.Call, game: Value) -> Value:
    return NOTHING


def log_saying(writer: Writer, node: ast.Call, game: Value) -> Value:
    if not node.args or any(keyword.arg is None for keyword in node.keywords):
        raise Unsupported("this call is not compiled", "Give the text first")

    def say() -> Value:
        _spell(writer, node.args[0], call(writer, _state_of, game))
        by_place = tuple(evaluate(writer, argument) for argument in node.args[1:])
        by_name = {str(keyword.arg): evaluate(writer, keyword.value) for keyword in node.keywords}
        return call_value(writer, static(Game._end_saying), Arguments((game, *by_place), by_name))

    return either(writer, call(writer, Game._is_heard, game), say, lambda: NOTHING)
