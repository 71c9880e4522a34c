"""LLVM IR as text: blocks, functions, and the module that they make."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from simcards.sim.native.foreign import Kernel

FAILED = "failed"  # the label of the block that every function has for that
_ON_THE_STACK = re.compile(r"%v\d+|%context|%first")
_GAP = re.compile(r"<(?:borrowed by|size of) (\w+)>")
_ALWAYS_INLINED = 3000  # lines
_USUAL_SLOT, _VECTOR_SLOT = 16, 128  # bytes


@dataclass(eq=False)
class Block:
    label: str
    lines: list[str | Callable[[], str]] = field(default_factory=list)  # a function gives its line at the very end


@dataclass(eq=False)
class Function:
    """It returns whether it has failed. A closure gets the variables of its callers as further arguments."""

    name: str
    parameters: list[str] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    variables: dict[str, str] = field(default_factory=dict)  # on its stack, each with its type
    borrowed: set[str] = field(default_factory=set)  # those on the stack of a caller
    frame: "Function | None" = None  # stands for the room at `%frame`, where a recursive generator has its variables
    callees: list["Function"] = field(default_factory=list)
    kernels: list[Kernel] = field(default_factory=list)
    attributes: str = ""
    weight: int = 0  # the lines that it adds to a caller
    is_entry: bool = False
    has_limits: bool = False  # whether it can fail where Python would not
    failures_by_line: dict[int, str] = field(default_factory=dict)  # the labels of blocks that note a line

    @property
    def size(self) -> str:
        """Of a frame. It is filled in at the end."""
        return f"<size of {self.name}>"

    @property
    def slot_bytes(self) -> int:
        """Of a frame: the room for each of its variables."""
        return _VECTOR_SLOT if any(kind.startswith("<") for kind in self.variables.values()) else _USUAL_SLOT

    @property
    def at_hand(self) -> set[str]:
        return {*self.variables, *(self.frame.variables if self.frame else ())}

    def weigh(self, may_be_inlined: bool, is_ours: bool) -> None:
        """Once it is written. Copying every function into its callers could double the code at each level."""
        weight = sum(len(block.lines) for block in self.blocks) + sum(callee.weight for callee in self.callees)
        if may_be_inlined and (is_ours or weight < _ALWAYS_INLINED):
            self.attributes, self.weight = "alwaysinline", weight
        elif may_be_inlined:
            self.attributes = "inlinehint"

    def variables_among(self, in_use: set[str]) -> list[str]:
        return [name for name in self.variables if name in in_use]

    def body(self) -> str:
        lines = []
        for block in self.blocks:
            lines.append(f"{block.label}:")
            lines += [line if isinstance(line, str) else line() for line in block.lines]
        return "\n".join(filter(None, lines))

    def text(self, body: str, attributes: str, in_use: set[str]) -> str:
        parameters = f"{', '.join(self.parameters)}<borrowed by {self.name}>"
        lines = [f"define {'' if self.is_entry else 'internal'} i1 @{self.name}({parameters}) {attributes} {{"]
        lines += [f"{name} = alloca {kind}, align 8" for name, kind in self.variables.items() if name in in_use]
        if frame := self.frame:
            for place, name in enumerate(frame.variables_among(in_use)):
                lines.append(f"{name} = getelementptr inbounds i8, ptr %frame, i64 {frame.slot_bytes * place}")
        return "\n".join([*lines, f"br label %{self.blocks[0].label}", body, f"{FAILED}:\nret i1 true\n}}"])


def _reached(entries: Iterable[Function]) -> list[Function]:
    found = dict.fromkeys(entries)
    waiting = list(found)
    for function in waiting:
        waiting += [callee for callee in dict.fromkeys(function.callees) if callee not in found]
        found |= dict.fromkeys(function.callees)
    return waiting


def _hand_borrowed_variables_down(functions: list[Function]) -> None:
    is_settled = False
    while not is_settled:
        is_settled = True
        for function in functions:
            needed = {name for callee in function.callees for name in callee.borrowed} - function.at_hand
            is_settled &= needed <= function.borrowed
            function.borrowed |= needed


class Assembly:
    """All that one pass writes."""

    def __init__(self) -> None:
        self.entries: list[Function] = []
        self.globals: list[str] = []
        self.declarations: dict[str, None] = {}
        self._serial = 0
        self._fields: dict[str, int] = {}

    def name(self, prefix: str) -> str:
        self._serial += 1
        return f"{prefix}{self._serial}"

    def tag(self, struct_field: str) -> str:
        """Tells LLVM that only a field of this name is touched, as `fields.tag` does."""
        return f"!tbaa !{self._fields.setdefault(struct_field, 10 + 2 * len(self._fields))}"

    def _metadata(self) -> Iterator[str]:
        yield '!0 = !{!"simcards"}\n!1 = !{}\n!2 = !{!"branch_weights", i32 1, i32 2000}'
        for struct_field, number in self._fields.items():
            yield f'!{number + 1} = !{{!"{struct_field}", !0, i64 0}}'
            yield f"!{number} = !{{!{number + 1}, !{number + 1}, i64 0}}"

    def finished(self, runtime: str, is_optimised: bool) -> tuple[str, list[Kernel]]:
        functions = _reached(self.entries)
        bodies = {function: function.body() for function in functions}
        in_use = {name for body in bodies.values() for name in _ON_THE_STACK.findall(body)}
        for function in functions:
            function.borrowed = (function.borrowed & in_use) - function.at_hand
        _hand_borrowed_variables_down(functions)
        kernels = {kernel.identity: kernel for function in functions for kernel in function.kernels}
        lines = [runtime, *self.declarations, *self.globals]
        lines += [f"declare i32 @kernel_{identity}(ptr, ptr, ptr)" for identity in kernels]
        for function, body in bodies.items():
            lines.append(function.text(body, function.attributes if is_optimised else "noinline optnone", in_use))
        fillings = {one.name: "".join(f", ptr {name}" for name in sorted(one.borrowed)) for one in functions}
        frames = [function.frame for function in functions if function.frame]
        fillings |= {frame.name: str(frame.slot_bytes * len(frame.variables_among(in_use))) for frame in frames}
        text = _GAP.sub(lambda found: fillings[found[1]], "\n".join([*lines, *self._metadata()]))
        return text, list(kernels.values())


RARELY = "!prof !2"
UNCHANGING = "!invariant.load !1"
