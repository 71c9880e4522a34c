"""A function's tree is found wherever its text is at hand, and never in a text that has changed."""

import __future__

import ast

import pytest

from simcards.sim.user_code import fingerprint, sources, unhashed


def loaded(text, alone=False, flags=0):
    """With `alone`, statement by statement, as IPython does."""
    names = {"__name__": "simcards_user_sample"}
    body = ast.parse(text).body
    for unit in [[statement] for statement in body] if alone else [body]:
        exec(compile(ast.Module(unit, []), "sample.py", "exec", flags, dont_inherit=True), names)
    return names


def found(function, text):
    tree = sources.tree_of(function, {"sample.py": text})
    return tree and ast.unparse(tree)


def test_lambdas_on_one_line_are_told_apart():
    bodies = ["x + 1", "x + 2", "3", "-3", "x", "x and 1", "1 if x else 2", "lambda y: x + y", "[y for y in x]", "None"]
    text = f"all = [{', '.join(f'lambda x: {body}' for body in bodies)}]; last = lambda x: 0"
    names = loaded(text)
    assert [found(function, text) for function in names["all"]] == [f"lambda x: {body}" for body in bodies]
    assert found(names["all"][7](1), text) == "lambda y: x + y"
    assert found(names["last"], text) == "lambda x: 0"


@pytest.mark.parametrize("alone", [False, True])
@pytest.mark.parametrize("flags", [0, __future__.annotations.compiler_flag])
def test_a_function_is_found_in_a_file_and_in_a_cell(alone, flags):
    text = "import math\ndef root(x: int):\n    def inner(y: int): return y\n    return math.isqrt(inner(x))\n"
    function = loaded(text, alone, flags)["root"]
    assert "math.isqrt" in found(function, text)
    for edited in (text.replace("isqrt", "floor"), text.replace("x", "z"), "\n" + text, "def (", ""):
        assert found(function, edited) is None


def test_helpers_are_reached_through_wrappers_containers_and_classes():
    names = loaded(
        "import enum, functools, typing\n"
        "@functools.cache\ndef cached(): pass\n"
        "def listed(): pass\n"
        "TABLE = {'a': [listed]}\n"
        "class Pair(typing.NamedTuple):\n    low: int\n    def width(self): pass\n    def unused(self): pass\n"
        "class Kind(enum.Enum):\n    A = 1\n    @property\n    def worth(self): pass\n    def __lt__(self, b): pass\n"
        "KINDS = [Kind.A]\n"
        "def main(): return cached(), TABLE, Pair(1).width(), KINDS[0].worth\n"
    )
    reached = {function.__name__ for function in fingerprint.reached([names["main"]])}
    assert reached == {"main", "cached", "listed", "width", "worth", "__lt__"}


def test_a_class_that_is_edited_in_place_gets_another_stamp():
    names = loaded("class Taste:\n    sign = 1\ndef main(): return Taste.sign\n")
    before = unhashed.stamp([names["main"]])
    assert unhashed.stamp([names["main"]]) == before
    names["Taste"].sign = -1
    assert unhashed.stamp([names["main"]]) != before
