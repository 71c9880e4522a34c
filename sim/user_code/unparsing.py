"""A syntax tree as text that is the same on every Python. `ast.unparse` alone quotes f-strings in several ways."""

import ast
import copy

_QUOTES = ("'", '"', '"""', "'''")


def _escaped(letter: str) -> str:
    if letter in "{}":
        return 2 * letter
    return letter if letter.isprintable() and letter != "\\" else letter.encode("unicode_escape").decode()


def _inside(piece: ast.expr) -> str:
    """Of the quotes of an f-string."""
    if isinstance(piece, ast.JoinedStr):
        return "".join(map(_inside, piece.values))
    if isinstance(piece, ast.Constant):
        return "".join(map(_escaped, str(piece.value)))
    assert isinstance(piece, ast.FormattedValue)
    field = unparsed(ast.FormattedValue(piece.value, piece.conversion, None))
    return f"{field[:-1]}:{_inside(piece.format_spec)}}}" if piece.format_spec else field


class _Requoter(ast.NodeTransformer):
    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.Name:
        inside = _inside(node)
        fitting = [quote for quote in _QUOTES if quote not in inside and not inside.endswith(quote[0])]
        quote = fitting[0] if fitting else _QUOTES[-1]
        return ast.Name(f"f{quote}{inside}{quote}", ast.Load())


def unparsed(node: ast.AST) -> str:
    """As Python 3.11 has it."""
    has_f_string = any(isinstance(inner, ast.JoinedStr) for inner in ast.walk(node))
    return ast.unparse(_Requoter().visit(copy.deepcopy(node)) if has_f_string else node)
