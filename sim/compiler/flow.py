"""Where control parts and meets: a branch for each alternative of a union, and one value from several branches."""

import contextlib
from collections.abc import Callable, Collection, Hashable, Sequence

from simcards.sim.compiler import bit_sets, memory, types
from simcards.sim.compiler.obstacles import Unsupported
from simcards.sim.compiler.types import LongTuple, Tuple, Type, Union
from simcards.sim.compiler.values import DYNAMIC, NOTHING, Value, blank, typed
from simcards.sim.compiler.writer import Edge, KnownValue, Unreachable, Variable, Writer


def _is_same_constant(one: Value | None, other: Value | None) -> bool:
    if not one or not other or not one.is_literal or not other.is_literal:
        return False
    return one.type == other.type and one.slots == other.slots


def _common(one: KnownValue, other: KnownValue) -> KnownValue:
    if one.fleeting and one.fleeting is other.fleeting:
        return one
    held = types.join(one.type, other.type) if one.type and other.type else None
    is_same = one.value is other.value or _is_same_constant(one.value, other.value)
    return KnownValue(held, one.value if is_same else None)


def _known_on_all(edges: Sequence[Edge]) -> dict[Variable, KnownValue]:
    known = edges[0].known
    for edge in edges[1:]:
        others = edge.known
        shared = ((variable, one, others[variable]) for variable, one in known.items() if variable in others)
        known = {variable: one if one is other else _common(one, other) for variable, one, other in shared}
    return known


class Junction:
    """A point further on that several branches reach, each with a value."""

    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._arrivals: list[tuple[Edge, Value]] = []

    def __bool__(self) -> bool:
        return bool(self._arrivals)

    def arrive(self, value: Value = NOTHING) -> None:
        """The present block waits for `land`, so the caller must go on elsewhere."""
        self._arrivals.append((self._writer.edge(), value))

    def arrive_by(self, edge: Edge, branch: Callable[[], Value | None]) -> None:
        self._writer.resume(edge)
        with contextlib.suppress(Unreachable):
            self.arrive(branch() or NOTHING)

    def land(self) -> Value:
        writer = self._writer
        if not self._arrivals:
            raise Unreachable
        first_edge, first = self._arrivals[0]
        if len(self._arrivals) == 1:
            writer.resume(first_edge)
            return first
        joined = types.join_all(value.type for _, value in self._arrivals)
        meeting, sources = writer.new_block(), []
        for edge, value in self._arrivals:
            writer.resume(edge)
            converted = convert(writer, value, joined)
            sources.append([f"[{slot}, %{writer.block.label}]" for slot in converted.slots])
            writer.do(f"br label %{meeting.label}")
        writer.resume(Edge(meeting, _known_on_all([edge for edge, _ in self._arrivals])))
        if all(_is_same_constant(value, first) for _, value in self._arrivals):
            return first
        columns = zip(joined.slots, *sources, strict=True)
        return typed(joined, [writer.get(f"phi {slot} {', '.join(column)}") for slot, *column in columns])


def choose(writer: Writer, test: Value, yes: Callable[[], Value | None], no: Callable[[], Value | None]) -> Value:
    if test.is_constant:
        return (yes if test.constant else no)() or NOTHING
    junction = Junction(writer)
    for edge, branch in zip(writer.fork(test.slot), (yes, no), strict=True):
        junction.arrive_by(edge, branch)
    return junction.land()


def switch(writer: Writer, index: str, count: int) -> list[Edge]:
    """The index must be below the count."""
    blocks = [writer.new_block() for _ in range(count)]
    cases = " ".join(f"i64 {place}, label %{block.label}" for place, block in enumerate(blocks[:-1]))
    writer.do(f"switch i64 {index}, label %{blocks[-1].label} [{cases}]")
    return [writer.edge(block) for block in blocks]


def branches(writer: Writer, value: Value) -> list[tuple[Edge, Value]]:
    """One for each alternative. The caller must end them all."""
    if value.type == types.UNKNOWN:
        raise Unsupported
    if value.type == types.NEVER:
        writer.fail()
    if not isinstance(value.type, Union):
        return [(writer.edge(), value)]
    tag, *options = value.parts
    return list(zip(switch(writer, tag.slot, len(options)), options, strict=True))


def split(writer: Writer, value: Value, rule: Callable[[Value], Value | None]) -> Value:
    """Apply a rule to whichever alternative the value has."""
    if not isinstance(value.type, Union) and value.type != types.UNKNOWN:
        return rule(value) or NOTHING
    junction = Junction(writer)
    for edge, option in branches(writer, value):
        writer.resume(edge)
        with contextlib.suppress(Unreachable):
            junction.arrive(rule(option) or NOTHING)
    return junction.land()


def split_all(writer: Writer, values: Sequence[Value], rule: Callable[..., Value | None]) -> Value:
    def from_place(plain: tuple[Value, ...]) -> Value | None:
        if len(plain) == len(values):
            return rule(*plain)
        return split(writer, values[len(plain)], lambda option: from_place((*plain, option)))

    return from_place(()) or NOTHING


def narrow(writer: Writer, value: Value, families: Collection[Hashable]) -> Value:
    """For a value that is known to be of one of these families."""
    if not isinstance(value.type, Union) or value.type == types.NEVER:
        return value
    tag, *options = value.parts
    kept = [(place, option) for place, option in enumerate(options) if option.type.family in families]
    if len(kept) in (0, len(options)):
        return value
    if len(kept) == 1:
        return kept[0][1]
    new_tag = "0"
    for new_place, (place, _) in enumerate(kept):
        is_this = writer.get(f"icmp eq i64 {tag.slot}, {place}")
        new_tag = writer.get(f"select i1 {is_this}, i64 {new_place}, i64 {new_tag}")
    slots = [slot for _, option in kept for slot in option.slots]
    return Value(Union(tuple(option.type for _, option in kept)), (new_tag, *slots))


def _into_union(writer: Writer, value: Value, wanted: Union) -> Value:
    place = [option.family for option in wanted.options].index(value.type.family)
    slots = [str(place)]
    for other_place, option in enumerate(wanted.options):
        slots += (convert(writer, value, option) if other_place == place else blank(option)).slots
    return Value(wanted, tuple(slots))


def _into_long_tuple(writer: Writer, value: Value, wanted: LongTuple) -> Value:
    if isinstance(value.type, Tuple):
        row = memory.new_row(writer, wanted, len(value.parts))
        for place, item in enumerate(value.parts):
            memory.set_item(writer, row, str(place), convert(writer, item, wanted.item))
        memory.set_length(writer, row, str(len(value.parts)))
        return row
    row = memory.new_row(writer, wanted)

    def copy(index: str) -> None:
        memory.append(writer, row, convert(writer, memory.item_of(writer, value, index), wanted.item))

    memory.for_each_index(writer, memory.length_of(writer, value), copy)
    return row


def convert(writer: Writer, value: Value, wanted: Type) -> Value:
    """The same value in a wider type."""
    if types.lie_alike(value.type, wanted):
        return Value(wanted, value.slots, value.constant if value.type == wanted else DYNAMIC)
    if wanted in (types.UNKNOWN, types.TEXT) or value.type == types.NEVER:
        return blank(wanted)
    if isinstance(value.type, Union):
        return split(writer, value, lambda option: convert(writer, option, wanted))
    if isinstance(wanted, Union):
        return _into_union(writer, value, wanted)
    if isinstance(wanted, LongTuple):
        return _into_long_tuple(writer, value, wanted)
    if wanted in types.WIDE:
        return bit_sets.widened(writer, value, wanted)
    parts = [convert(writer, *pair) for pair in zip(value.parts, wanted.parts, strict=True)]
    return Value(wanted, tuple(slot for part in parts for slot in part.slots))


def fitted(writer: Writer, value: Value, cell: types.TypeCell) -> Value:
    """The value as the cell holds it, once that is wide enough."""
    cell.widen(value.type)
    return convert(writer, value, writer.use(cell))
