"""The state of compiling: what lasts from pass to pass, and where one pass is writing.

A pass writes all the code with the types known so far. If that widens a type that it has used, another pass follows.
"""

import ast
import contextlib
import enum
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from types import FunctionType
from typing import Any, NoReturn

from simcards.sim.compiler import obstacles, runtime
from simcards.sim.compiler.assembly import FAILED, RARELY, Assembly, Block, Function
from simcards.sim.compiler.obstacles import Obstacle, SourceLine, Unsupported
from simcards.sim.compiler.scopes import Scope
from simcards.sim.compiler.types import Type, TypeCell
from simcards.sim.compiler.values import Value
from simcards.sim.user_code.sources import Texts

FIRST_WORD = 1 << 30  # the code of a word; no number that a game can keep is as large. That of "" is 0


class Unreachable(Exception):
    """Raised where control cannot go on: the block has ended."""


@dataclass(frozen=True)
class Setting:
    """What a game adds to the language."""

    texts: Texts = field(default_factory=dict)
    words: Sequence[str] = ()  # that have their codes already
    properties: Mapping[tuple[type, str], property] = field(default_factory=dict)  # in place of a class's own members
    intrinsics: Mapping[int, Callable[..., Value]] = field(default_factory=dict)  # by the id of a function
    # For a method that only needs the set of some argument's items: by its id and that argument's place, a function
    # that makes the set from the receiver and the items. It spares a comprehension its list.
    gatherers: Mapping[tuple[int, int], FunctionType] = field(default_factory=dict)
    # For a method whose arguments are not evaluated as usual: by its id, a rule that takes the call and the receiver.
    macros: Mapping[int, Callable[..., Value]] = field(default_factory=dict)
    most_laps: int = 0  # of one loop, if there is a limit
    laps_offset: int = 0  # in an entry's first argument, of a field to which it adds the laps of all loops; or 0
    is_traced: bool = False


class CodeOrigin(enum.Enum):
    USER = enum.auto()
    LIBRARY = enum.auto()  # of the compiler
    ENGINE = enum.auto()  # whose arithmetic is not checked


class CallSite:
    """A function as it is called from one place, or with one kind of arguments. It keeps its cells between passes."""

    def __init__(self) -> None:
        self._cells: dict[Hashable, TypeCell] = {}
        self._places: dict[Hashable, CallSite] = {}

    def cell(self, key: Hashable) -> TypeCell:
        if key not in self._cells:
            self._cells[key] = TypeCell()
        return self._cells[key]

    def within(self, key: Hashable) -> "CallSite":
        if key not in self._places:
            self._places[key] = CallSite()
        return self._places[key]


class Compilation:
    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.root = CallSite()
        self.codes = {"": 0} | {word: FIRST_WORD + place for place, word in enumerate(setting.words)}
        self.trees: dict[FunctionType, ast.FunctionDef | ast.Lambda | None] = {}
        self.recursive: set[Scope] = set()
        self.inlined: set[Scope] = set()  # those that return a generator or a closure
        self.kept: dict[Hashable, Any] = {}  # what stands for a constant, or for a lambda

    def code_of(self, word: str) -> int:
        return self.codes.setdefault(word, FIRST_WORD + len(self.codes) - 1)


@dataclass(frozen=True, eq=False)
class Storage:
    """Room on the stack of one function."""

    type: Type
    names: tuple[str, ...]
    owner: Function


@dataclass(eq=False)
class Variable:
    name: str
    cell: TypeCell
    is_steady: bool  # no other function sets it, so what is known of it stays true
    is_set_once: bool
    is_set: Storage
    may_be_unset: bool = False  # where it is read
    is_loaded: bool = False  # anywhere. If not, nothing need be stored
    storage: Storage | None = None
    as_given: "KnownValue | None" = None  # of a parameter that is never set again


@dataclass(frozen=True)
class KnownValue:
    """Of a variable at one point: that it is set, and to what."""

    type: Type | None = None
    value: Value | None = None  # which spares reading it from the stack
    fleeting: Storage | None = None


@dataclass(eq=False)
class Frame:
    """One call of a function, whether it has LLVM code of its own or is written into its caller's."""

    scope: Scope
    function: FunctionType  # whose globals it sees
    origin: CodeOrigin
    place: CallSite
    caller: "Frame | None"
    enclosing: "Frame | None"
    node: ast.expr | ast.stmt  # that is being compiled
    identity: Hashable = None  # a call with the same one is a recursive call
    variables: dict[str, Variable] = field(default_factory=dict)
    loops: list[tuple[Callable[[], None], Callable[[], None]]] = field(default_factory=list)  # break and continue
    on_return: Callable[[Value], None] | None = None
    on_yield: Callable[[Value], None] | None = None
    instance: Any = None  # if it has code of its own

    @property
    def line(self) -> int:
        return self.node.lineno

    def callers(self) -> Iterator["Frame"]:
        """Itself first."""
        frame: Frame | None = self
        while frame:
            yield frame
            frame = frame.caller


@dataclass(frozen=True)
class Edge:
    """A block that has no end yet."""

    block: Block
    known: dict[Variable, KnownValue]


class Writer:
    frame: Frame
    function: Function
    stack_owner: Function  # for a generator that is resumed, the function that made it
    block: Block

    def __init__(self, compilation: Compilation) -> None:
        self.compilation = compilation
        self.setting = compilation.setting
        self.assembly = Assembly()
        self.known: dict[Variable, KnownValue] = {}
        self.used: dict[TypeCell, Type] = {}
        self.is_stale = False
        self.obstacles: list[Obstacle] = []
        self.instances: dict[Hashable, Any] = {}
        self.constants: dict[Hashable, Any] = {}

    def use(self, cell: TypeCell) -> Type:
        self.used.setdefault(cell, cell.type)
        return cell.type

    # Instructions.

    def do(self, instruction: str | Callable[[], str]) -> None:
        self.block.lines.append(instruction)

    def get(self, instruction: str) -> str:
        register = self.assembly.name("%r")
        self.do(f"{register} = {instruction}")
        return register

    def call_llvm(self, name: str, returns: str, *arguments: str) -> str:
        """Each argument has its type in front."""
        kinds = ", ".join(argument.partition(" ")[0] for argument in arguments)
        self.assembly.declarations[f"declare {returns} @{name}({kinds})"] = None
        as_it_is = "" if name.startswith("llvm.") else "nobuiltin"  # LLVM's own rounding of these may differ
        return self.get(f"call {returns} @{name}({', '.join(arguments)}) {as_it_is}")

    def offset(self, pointer: str, by: int | str) -> str:
        return self.get(f"getelementptr inbounds i8, ptr {pointer}, i64 {by}") if by else pointer

    def room(self, kind: str, owner: Function | None = None) -> str:
        name = self.assembly.name("%v")
        (owner or self.function).variables[name] = kind
        return name

    # Blocks.

    def new_block(self) -> Block:
        block = Block(self.assembly.name("b"))
        self.function.blocks.append(block)
        return block

    def edge(self, block: Block | None = None) -> Edge:
        return Edge(block or self.block, dict(self.known))

    def resume(self, edge: Edge) -> None:
        self.block, self.known = edge.block, dict(edge.known)

    def fork(self, test: str) -> tuple[Edge, Edge]:
        yes, no = self.new_block(), self.new_block()
        self.do(f"br i1 {test}, label %{yes.label}, label %{no.label}")
        return self.edge(yes), self.edge(no)

    @contextlib.contextmanager
    def in_frame(self, frame: Frame) -> Iterator[None]:
        outer = vars(self).get("frame")
        self.frame = frame
        try:
            yield
        finally:
            self.frame = outer or frame

    @contextlib.contextmanager
    def in_function(self, function: Function, stack_owner: Function | None = None) -> Iterator[None]:
        outer = {name: vars(self).get(name) for name in ("function", "stack_owner", "block", "known")}
        self.function, self.stack_owner, self.known = function, stack_owner or function, dict(self.known)
        self.block = self.new_block()
        try:
            yield
        finally:
            vars(self).update(outer)

    # Failures.

    def _users_frame(self) -> Frame | None:
        """The innermost, unless the present function is one of ours, which many lines may share."""
        for frame in self.frame.callers():
            if frame.origin is CodeOrigin.USER:
                return frame
            if frame.instance:
                break
        return None

    def _failure_with_line(self) -> str:
        self.function.has_limits = True
        frame = self._users_frame()
        if not frame:
            return FAILED
        number = frame.scope.line_numbers.get(frame.line, 0)
        runtime.lines[number] = SourceLine(frame.function.__code__.co_filename, frame.line)
        if number not in self.function.failures_by_line:
            block = self.new_block()
            block.lines += [f"call void @note_line(ptr %context, i64 {number})", f"br label %{FAILED}"]
            self.function.failures_by_line[number] = block.label
        return self.function.failures_by_line[number]

    def _failure(self, limit: str) -> str:
        if not limit:
            return FAILED
        here, self.block = self.block, self.new_block()
        self.do(f"store i64 {obstacles.LIMITS.index(limit) + 1}, ptr {self.offset('%context', runtime.LIMIT)}")
        self.do(f"br label %{self._failure_with_line()}")
        label, self.block = self.block.label, here
        return label

    def _leave_if(self, test: str, label: str) -> None:
        onward = self.new_block()
        self.do(f"br i1 {test}, label %{label}, label %{onward.label}, {RARELY}")
        self.block = onward

    def fail_if(self, test: str, limit: str = "") -> None:
        """Without a `limit`, Python raises an error here too, and gives the message when the hand is played again."""
        self._leave_if(test, self._failure(limit))

    def fail(self, limit: str = "") -> NoReturn:
        self.do(f"br label %{self._failure(limit)}")
        raise Unreachable

    def call_function(self, callee: Function, arguments: Sequence[str]) -> None:
        self.function.callees.append(callee)
        has_failed = self.get(f"call i1 @{callee.name}({', '.join(arguments)}<borrowed by {callee.name}>)")
        self._leave_if(has_failed, self._failure_with_line() if callee.has_limits else FAILED)

    def note(self, refusal: Unsupported) -> None:
        """The pass goes on, to find the other obstacles. Its code is of no use any more."""
        self.block = self.new_block()
        if str(refusal):
            self.note_text(str(refusal))

    def note_text(self, text: str) -> None:
        """Its line is 0 if no code of the user's has been reached."""
        frame = next((frame for frame in self.frame.callers() if frame.origin is CodeOrigin.USER), None)
        self.obstacles.append(
            Obstacle(SourceLine(frame.function.__code__.co_filename, frame.line) if frame else SourceLine("", 0), text)
        )
