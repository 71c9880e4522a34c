"""`sum`, `any`, `max` and comprehensions as plain loops. Numba has no generators, and would allocate a list."""

import ast
from collections.abc import Collection
from dataclasses import dataclass

from simcards.sim.kit.compiling.templates import expression, names_in, statements, with_names


@dataclass(frozen=True)
class Fold:
    """The lines before the loop, those for each ITEM, and those after it. GIVEN is what the call adds."""

    before: str
    each: str
    after: str


def _best(better: str) -> Fold:
    each = f"""
_item = ITEM
KEYING
if not _has_one:
    _best, _best_key, _has_one = _item, _key, True
elif _key {better} _best_key:
    _best, _best_key = _item, _key
"""
    return Fold("_has_one = False", each, "if not _has_one:\n    OTHERWISE\nreturn _best")


# GIVEN says whether to sort downwards. Equal items keep their order either way, as in Python.
_INSERTING = """
_item = _new = ITEM
KEYING
_new_key = _key
_found = _append(_found, _new)
_at = len(_found) - 1
while _at:
    _item = _found[_at - 1]
    KEYING
    if not (_key < _new_key if _given else _key > _new_key):
        break
    _found = _found._set(_at, _item)._set(_at - 1, _new)
    _at -= 1
"""
FOLDS = {
    "sum": Fold("_total = GIVEN", "_total += ITEM", "return _total"),
    "len": Fold("_total = 0", "_total += 1", "return _total"),
    "any": Fold("pass", "if ITEM:\n    return True", "return False"),
    "all": Fold("pass", "if not ITEM:\n    return False", "return True"),
    "max": _best(">"),
    "min": _best("<"),
    "values": Fold("_found = _Empty()", "_found = _append(_found, ITEM)", "return _found"),
    "set": Fold("_found = _Empty()", "_found = _add(_found, ITEM)", "return _found"),
    "sorted": Fold("_found = _Empty()", _INSERTING, "return _found"),
    "list": Fold("_found = _none_of(_items)", "_found = _append(_found, ITEM)", "return _found"),
    "options": Fold("_found = GIVEN", "_found = _append(_found, ITEM)", "return _found"),
}


def each_of(items: ast.expr) -> ast.GeneratorExp:
    generator = expression("(_each for _each in ITEMS)", items, ITEMS=items)
    assert isinstance(generator, ast.GeneratorExp)
    return generator


def _keying(key: ast.expr | None, place: ast.AST) -> list[ast.stmt]:
    if isinstance(key, ast.Lambda):
        body = with_names(key.body, {key.args.args[0].arg: expression("_item", place)})
        return statements("_key = KEY", place, KEY=body)
    return statements("_key = KEY(_item)", place, KEY=key) if key else statements("_key = _item", place)


def as_function(
    name: str,
    fold: Fold,
    source: ast.GeneratorExp | ast.ListComp | ast.SetComp,
    local_names: Collection[str],
    given: ast.expr | None = None,
    key: ast.expr | None = None,
) -> tuple[ast.FunctionDef, ast.expr]:
    """A function that does the work of a comprehension, and the call that takes its place."""
    body = statements(fold.each, source, ITEM=source.elt, KEYING=_keying(key, source))
    for clause in reversed(source.generators):
        for test in reversed(clause.ifs):
            body = statements("if TEST:\n    BODY", source, TEST=test, BODY=body)
        items = expression("_items", source) if clause is source.generators[0] else clause.iter
        body = statements("for EACH in ITEMS:\n    BODY", source, EACH=clause.target, ITEMS=items, BODY=body)
    own = names_in(body[0], ast.Store)
    outer = [used for used in names_in(body[0], ast.Load) if used in local_names and used not in own]
    otherwise = statements("return _given" if given else "raise _Fault", source)
    lines = [
        *statements(fold.before, source, GIVEN=expression("_given", source)),
        *body,
        *statements(fold.after, source, OTHERWISE=otherwise),
    ]
    (function,) = statements(f"def {name}({', '.join(['_items', '_given', *outer])}):\n    BODY", source, BODY=lines)
    assert isinstance(function, ast.FunctionDef)
    holes = {"ITEMS": source.generators[0].iter, "GIVEN": given or expression("0", source)}
    return function, expression(f"{name}({', '.join(['ITEMS', 'GIVEN', *outer])})", source, **holes)
