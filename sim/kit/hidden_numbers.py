"""Whether a game's course can depend on a number that some seat does not see."""

import ast

from simcards.sim.kit.game_source import GameSource
from simcards.sim.kit.language.parts import Tally
from simcards.sim.user_code import fingerprint, sources


def _attributes_read(tree: ast.AST) -> set[str]:
    """Other than to set them or to add to them."""
    nodes = list(ast.walk(tree))
    rows_set = [node.value for node in nodes if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store)]
    loaded = [node for node in nodes if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load)]
    return {node.attr for node in loaded if node not in rows_set}


def _reads_a_tally(game_source: GameSource) -> bool:
    tallies = game_source.cls._plan.tallies.keys()
    for function in game_source.functions:
        tree = sources.tree_of(function, game_source.texts)
        if tallies & (_attributes_read(tree) if tree else fingerprint.words_in(function)):
            return True
    return False


def has_secrets(game_source: GameSource) -> bool:
    parts = [room.part for room in game_source.cls._plan.values.values()]
    return any(part.seen_by != "all" and not isinstance(part, Tally) for part in parts) or _reads_a_tally(game_source)
