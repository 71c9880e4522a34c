"""Random, well-typed programs, for comparing the compiler with CPython. Each depends on its seed alone."""

import ast
from dataclasses import replace

from random_definitions import needed_by
from random_statements import CHOICES, RISKS
from random_writer import Scope, Writer, indented

MOST_LINES = 50
RISKY_STATEMENTS = 0.04  # their share; with it about one call in eight raises


def program(seed: int, most_lines: int = MOST_LINES) -> str:
    """A module whose `main(a, b)` takes ints from -9 to 20 and returns a checksum, unless it raises."""
    writer = Writer(seed, cards=False)
    main = "def main(a, b):\n" + indented(_body(writer, [], "return total", most_lines))
    return _tidy(f"{needed_by(main, writer.definitions)}\n{main}")


def card_turn(seed: int) -> tuple[str, str]:
    """The `top` and the `turn` for `kit_games.write_game`. The turn adds a checksum to the score, and never raises."""
    writer = Writer(seed, cards=True)
    start = ["a = self.hand[seat].lowest.rank - 5", "b = self.turns + self.roll(6)"]
    turn = _body(writer, start, "self.score[seat] += total")
    return _tidy(needed_by(turn, writer.definitions)), _tidy(turn)


def _tidy(text):
    """The writer puts brackets around everything. This leaves those that are needed."""
    return ast.unparse(ast.parse(text)) + "\n"


def _body(writer, start, last, most_lines=MOST_LINES):
    scope = Scope({"a": "int", "b": "int"}, own=("a", "b"))
    lines = [*start, "log = []", "total = 0"]
    wanted = writer.random.randint(min(18, most_lines - 3), most_lines - 3)
    while _length(lines, scope) < wanted:
        text, after = _step(writer, scope)
        if writer.chance(0.4):
            name = writer.random.choice(list(after.kinds)[-3:])
            text += "\n" + writer.fold(name, after.kinds[name], after)
        if _length([*lines, text], after) <= most_lines:
            lines, scope = [*lines, text], after
    folds = [writer.fold(name, kind, scope) for name, kind in (scope.kinds | {"log": "list[int]"}).items()]
    return "\n".join([*lines, *folds, last])


def _length(lines, scope):
    """With the heading, the closing folds, the last line, and the empty line above each inner function."""
    return sum(text.count("\n") + text.count("def ") + 1 for text in lines) + len(scope.kinds) + 3


def _step(writer, scope):
    if len(scope.calls) < 3 and writer.chance(0.2):
        return _function(writer, scope)
    if writer.chance(0.15 if writer.cards else RISKY_STATEMENTS):
        return writer.statement(scope, CHOICES if writer.cards else RISKS)
    return writer.statement(scope)


def _function(writer, scope):
    """Defines a function, inside or above the main one, and calls it once. Later expressions may call it again."""
    name, first, second = writer.fresh("f"), writer.fresh("p"), writer.fresh("p")
    taken, result = writer.settled("V", {}, scope), writer.settled("T", {}, scope)
    form = writer.random.choice(["plain", "plain", "recursive", "generator", "lambda"])
    # A function above a turn has no `self`, which the rules for cards need.
    is_inner = form == "lambda" or writer.cards or writer.chance(0.6)
    outer = replace(scope, own=()) if is_inner else Scope()
    inside = outer.with_names({second: "int", first: taken}, level=1, repeats=True, in_function=True)
    call = f"{name}({'' if is_inner else 'log, '}"
    default = writer.expression("int", scope, 0) if is_inner else "2"
    arguments = f"<{taken}>`;, <int> % 4;, {second}=<int> % 4`"
    if form == "lambda":
        text = f"{name} = lambda {first}, {second}={default}: {writer.expression(result, inside, 2)}"
    else:
        body = _function_body(writer, form, inside, result, f"{call}<{taken}>, min({second}, 3) - 1)", second)
        text = f"def {call}{first}, {second}={default}):\n{indented(body)}"
    if not is_inner:
        writer.definitions[name], text = text, ""
    rule = f"{call}{arguments})"
    scope = replace(scope, calls=(*scope.calls, (f"iter[{result}]" if form == "generator" else result, rule)))
    use = f"<new list[{result}]> = list({rule})" if form == "generator" else f"<new {result}> = {rule}"
    use, scope = writer.statement(scope, use)
    return f"{text}\n{use}".lstrip(), scope


def _function_body(writer, form, scope, result, call_of_itself, counter):
    lines = []
    shared = [name for name, kind in scope.kinds.items() if name[0] != "p" and (kind == "int" or not writer.cards)]
    if shared and writer.chance(0.6):
        name = writer.random.choice(shared)
        lines.append(f"nonlocal {name}\n{name} = {writer.expression(scope.kinds[name], scope, 2)}")
        scope = replace(scope, own=(name,))
    known = scope.kinds
    for _ in range(writer.random.randint(0, 2)):
        text, scope = writer.statement(scope)
        lines.append(text)
    lines += [writer.fold(name, kind, scope) for name, kind in scope.kinds.items() if name not in known]
    endings = {
        "plain": "`;if <bool>:\n\treturn <T>\n`return <T>",
        "recursive": f"if {counter} <= 0:\n\treturn <T>\n@x = {call_of_itself}\n<fold @x:T>\nreturn <T @x:T>",
        "generator": "for @x in <few[U]>:\n\tyield <T @x:U>\n`;if <bool>:\n\treturn\n``yield <T>;yield from <few[T]>`",
    }
    return "\n".join([*lines, writer.filled(endings[form], {"T": result}, scope, 2)[0]])
