"""`match`. A pattern goes on in the present block where it fits, and jumps to `missed` where it does not."""

import ast
import collections.abc
import contextlib
import operator

from simcards.sim.compiler import operators, variables
from simcards.sim.compiler.assignments import set_name, unpacked
from simcards.sim.compiler.attributes import get_attribute
from simcards.sim.compiler.conditions import branch, jump, truth_of
from simcards.sim.compiler.constants import constant
from simcards.sim.compiler.flow import Junction, split
from simcards.sim.compiler.obstacles import Unsupported
from simcards.sim.compiler.scopes import names_set_in
from simcards.sim.compiler.stages import evaluate, leave, run, statement_rule
from simcards.sim.compiler.subscripts import get_item
from simcards.sim.compiler.values import NOT_KNOWN, Value, whole
from simcards.sim.compiler.writer import Unreachable, Writer

_MATCH_THEMSELVES = (bool, int, float, str, tuple, list, dict, set, frozenset)


def _waiting(name: str) -> str:
    """Python sets a pattern's names only once all of it fits."""
    return f"{name} in a pattern"


def _require(writer: Writer, test: Value, missed: Junction) -> None:
    fits = Junction(writer)
    jump(writer, truth_of(writer, test), fits, missed)
    fits.land()


def _require_class(subject: Value, cls: type, missed: Junction) -> None:
    if not issubclass(subject.type.python, cls) or (cls is collections.abc.Sequence and subject.type.python is str):
        leave(missed.arrive)


def _sequence(writer: Writer, patterns: list[ast.pattern], subject: Value, missed: Junction) -> None:
    _require_class(subject, collections.abc.Sequence, missed)
    stars = [place for place, pattern in enumerate(patterns) if isinstance(pattern, ast.MatchStar)]
    length, needed = operators.length(writer, subject), whole(len(patterns) - len(stars))
    _require(writer, operators.compare(writer, operator.ge if stars else operator.eq, length, needed), missed)
    for pattern, item in zip(
        patterns, unpacked(writer, subject, len(patterns), stars[0] if stars else None), strict=True
    ):
        _match(writer, pattern, item, missed)


def _mapping(writer: Writer, pattern: ast.MatchMapping, subject: Value, missed: Junction) -> None:
    if pattern.rest:
        raise Unsupported("** in a pattern is not compiled", "Use the dict itself")
    _require_class(subject, collections.abc.Mapping, missed)
    for node, inner in zip(pattern.keys, pattern.patterns, strict=True):
        key = evaluate(writer, node)
        _require(writer, operators.contains(writer, subject, key), missed)
        _match(writer, inner, get_item(writer, subject, key), missed)


def _instance(writer: Writer, pattern: ast.MatchClass, subject: Value, missed: Junction) -> None:
    cls = evaluate(writer, pattern.cls).constant
    if not isinstance(cls, type):
        raise Unsupported("this pattern names no class", "Write the value without brackets")
    _require_class(subject, cls, missed)
    if cls in _MATCH_THEMSELVES and len(pattern.patterns) == 1:
        _match(writer, pattern.patterns[0], subject, missed)
        return
    names = [*getattr(cls, "__match_args__", ())[: len(pattern.patterns)], *pattern.kwd_attrs]
    inner = [*pattern.patterns, *pattern.kwd_patterns]
    if len(names) < len(inner):
        writer.fail()
    for name, one in zip(names, inner, strict=True):
        _match(writer, one, get_attribute(writer, subject, name), missed)


def _any_of(writer: Writer, patterns: list[ast.pattern], subject: Value, missed: Junction) -> None:
    fits = Junction(writer)
    with contextlib.suppress(Unreachable):
        for pattern in patterns:
            try_the_next = Junction(writer)
            fits.arrive_by(writer.edge(), lambda: _match(writer, pattern, subject, try_the_next))  # noqa: B023
            try_the_next.land()
        missed.arrive()
    fits.land()


def _match(writer: Writer, pattern: ast.pattern, subject: Value, missed: Junction) -> None:
    match pattern:
        case ast.MatchValue():
            _require(writer, operators.compare(writer, operator.eq, subject, evaluate(writer, pattern.value)), missed)
        case ast.MatchSingleton():
            _require(writer, operators.identity(writer, subject, constant(writer, pattern.value)), missed)
        case ast.MatchOr():
            _any_of(writer, pattern.patterns, subject, missed)
        case ast.MatchSequence():
            split(writer, subject, lambda option: _sequence(writer, pattern.patterns, option, missed))
        case ast.MatchMapping():
            split(writer, subject, lambda option: _mapping(writer, pattern, option, missed))
        case ast.MatchClass():
            split(writer, subject, lambda option: _instance(writer, pattern, option, missed))
        case ast.MatchAs() | ast.MatchStar():
            if isinstance(pattern, ast.MatchAs) and pattern.pattern:
                _match(writer, pattern.pattern, subject, missed)
            if pattern.name:
                set_name(writer, _waiting(pattern.name), subject)


def _case(writer: Writer, case: ast.match_case, subject: Value, missed: Junction) -> None:
    names = dict.fromkeys(names_set_in(case.pattern))
    waiting = [variables.declare(writer, writer.frame, _waiting(name)) for name in names]
    try:
        _match(writer, case.pattern, subject, missed)
        values = [variables.read(writer, variable) for variable in waiting]
    except Unsupported as refusal:
        writer.note(refusal)
        missed.arrive()
        values = [NOT_KNOWN] * len(names)
    for name, value in zip(names, values, strict=True):
        set_name(writer, name, value)
    if case.guard:
        allowed = Junction(writer)
        branch(writer, case.guard, allowed, missed)
        allowed.land()
    run(writer, case.body)


@statement_rule.register
def _match_statement(node: ast.Match, writer: Writer) -> None:
    subject, end = evaluate(writer, node.subject), Junction(writer)
    with contextlib.suppress(Unreachable):
        for case in node.cases:
            missed = Junction(writer)
            end.arrive_by(writer.edge(), lambda: _case(writer, case, subject, missed))  # noqa: B023
            missed.land()
        end.arrive()
    end.land()
