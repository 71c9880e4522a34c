"""What brackets and quotes make: tuples, lists, sets, dicts, their comprehensions, and f-strings."""

import ast
import functools
import operator

from simcards.sim.compiler import generators, operators, words
from simcards.sim.compiler.attributes import get_attribute
from simcards.sim.compiler.constants import constant, is_plain
from simcards.sim.compiler.flow import split_all
from simcards.sim.compiler.frames import Callee
from simcards.sim.compiler.library import dicts
from simcards.sim.compiler.scopes import FIRST_ITERABLE, Comprehension, scope_of
from simcards.sim.compiler.stages import Arguments, call, call_value, evaluate, expression_rule
from simcards.sim.compiler.subscripts import frozen, new_list, push, set_item
from simcards.sim.compiler.types import Record, Tuple
from simcards.sim.compiler.values import Value, record_of, tuple_of, whole
from simcards.sim.compiler.writer import Writer

_SPARE_ITEMS = 2
_CONVERSIONS = {ord("s"): str, ord("r"): repr, ord("a"): repr}


def _items(writer: Writer, nodes: list[ast.expr]) -> list[Value] | Value:
    """One by one, or as a list if a `*` is of unknown length."""
    items: list[Value] = []
    made: Value | None = None
    for node in nodes:
        value = evaluate(writer, node.value if isinstance(node, ast.Starred) else node)
        if isinstance(node, ast.Starred) and not isinstance(value.type, Tuple):
            made = made or new_list(writer, items, spare=_SPARE_ITEMS if items else 0)
            generators.for_each(writer, value, functools.partial(push, writer, made))
            continue
        for item in value.parts if isinstance(node, ast.Starred) else [value]:
            push(writer, made, item) if made else items.append(item)
    return made or items


@expression_rule.register
def _tuple(node: ast.Tuple, writer: Writer) -> Value:
    items = _items(writer, node.elts)
    if isinstance(items, Value):
        return frozen(writer, items)
    made = tuple_of(items)
    return constant(writer, made.constant) if is_plain(made) else made


@expression_rule.register
def _list(node: ast.List, writer: Writer) -> Value:
    items = _items(writer, node.elts)
    return items if isinstance(items, Value) else new_list(writer, items, spare=_SPARE_ITEMS if items else 0)


@expression_rule.register
def _set(node: ast.Set, writer: Writer) -> Value:
    items = _items(writer, node.elts)
    return call(writer, set, items if isinstance(items, Value) else new_list(writer, items))


def _small_dict(writer: Writer, keys: list[Value], values: list[Value]) -> Value:
    """Its keys are known to differ, so nothing need be looked up."""
    hashes = [whole(dicts.hash_of(key.constant, writer.compilation.code_of)) for key in keys]
    lists = {"keys": keys, "values": values, "hashes": hashes, "index": [], "removals": [whole(0)]}
    return record_of(dicts.Dict, {name: new_list(writer, items, name) for name, items in lists.items()})


@expression_rule.register
def _dict(node: ast.Dict, writer: Writer) -> Value:
    pairs = zip(node.keys, node.values, strict=True)
    entries = [(key and evaluate(writer, key), evaluate(writer, value)) for key, value in pairs]
    keys = [key for key, _ in entries if key and is_plain(key)]
    if len({key.constant for key in keys}) == len(entries) <= dicts.WITHOUT_AN_INDEX:
        return _small_dict(writer, keys, [value for _, value in entries])
    made = _small_dict(writer, [], [])
    for key, value in entries:
        if key:
            set_item(writer, made, key, value)
        else:
            call_value(writer, get_attribute(writer, made, "update"), Arguments((value,)))
    return made


@expression_rule.register(ast.GeneratorExp)
def generator_of(node: Comprehension, writer: Writer) -> Value:
    frame = writer.frame
    first = generators.begin_or_note(writer, evaluate(writer, node.generators[0].iter))
    callee = Callee(scope_of(node), frame.function, frame.origin, frame, is_inner=True)
    return generators.new_generator(writer, callee, {FIRST_ITERABLE: first})


@expression_rule.register
def _list_comprehension(node: ast.ListComp, writer: Writer) -> Value:
    items, made = generator_of(node, writer), new_list(writer)
    generators.for_each(writer, items, functools.partial(push, writer, made))
    return made


@expression_rule.register
def _set_comprehension(node: ast.SetComp, writer: Writer) -> Value:
    return call(writer, set, generator_of(node, writer))


@expression_rule.register
def _dict_comprehension(node: ast.DictComp, writer: Writer) -> Value:
    return call(writer, dict, generator_of(node, writer))


@expression_rule.register
def _formatted(node: ast.FormattedValue, writer: Writer) -> Value:
    def of_one(value: Value, specification: Value) -> Value:
        if isinstance(value.type, Record) and specification.constant == "":
            return call(writer, str, value)
        return words.work_out(writer, format, [value, specification], gives_text=True)

    value = evaluate(writer, node.value)
    if node.conversion in _CONVERSIONS:
        value = call(writer, _CONVERSIONS[node.conversion], value)
    return split_all(
        writer, [value, evaluate(writer, node.format_spec) if node.format_spec else constant(writer, "")], of_one
    )


@expression_rule.register
def _f_string(node: ast.JoinedStr, writer: Writer) -> Value:
    text = constant(writer, "")
    for part in node.values:
        text = operators.calculate(writer, operator.add, text, evaluate(writer, part))
    return text
