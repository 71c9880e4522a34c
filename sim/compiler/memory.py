"""Values in memory: on the stack, in a row of words, and in the lists of the arena."""

from collections.abc import Callable

from simcards.sim.compiler import obstacles, runtime, types
from simcards.sim.compiler.assembly import RARELY
from simcards.sim.compiler.types import FLAG, POINTER, WHOLE, List, LongTuple, Type
from simcards.sim.compiler.values import Value, typed
from simcards.sim.compiler.writer import Storage, Writer
from simcards.sim.native.foreign import WORD_BYTES

FIRST_CAPACITY = 8


def bytes_of(held: Type) -> int:
    return sum(map(types.bytes_in, held.slots))


def new_storage(writer: Writer, held: Type) -> Storage:
    return Storage(held, tuple(writer.room(slot, writer.stack_owner) for slot in held.slots), writer.stack_owner)


def borrow(writer: Writer, storage: Storage) -> None:
    if storage.owner is not writer.function:
        writer.function.borrowed.update(storage.names)


def putting(writer: Writer, storage: Storage, value: Value) -> str:
    borrow(writer, storage)
    places = zip(storage.type.slots, storage.names, value.slots, strict=True)
    return "\n".join([f"store {slot} {content}, ptr {name}, align 8" for slot, name, content in places])


def put(writer: Writer, storage: Storage, value: Value) -> None:
    writer.do(putting(writer, storage, value))


def take(writer: Writer, storage: Storage) -> Value:
    borrow(writer, storage)
    places = zip(storage.type.slots, storage.names, strict=True)
    return typed(storage.type, [writer.get(f"load {slot}, ptr {name}, align 8") for slot, name in places])


def new_words(writer: Writer, size: int) -> str:
    return writer.room(f"[{size // WORD_BYTES + 1} x i64]")


def store(writer: Writer, pointer: str, value: Value, tag: str = "") -> None:
    offset = 0
    for slot, content in zip(value.type.slots, value.slots, strict=True):
        word = f"i64 {writer.get(f'zext i1 {content} to i64')}" if slot == FLAG else f"{slot} {content}"
        writer.do(f"store {word}, ptr {writer.offset(pointer, offset)}, align 8{tag}")
        offset += types.bytes_in(slot)


def load(writer: Writer, pointer: str, held: Type, tag: str = "") -> Value:
    offset, slots = 0, []
    for slot in held.slots:
        word = writer.get(f"load {WHOLE if slot == FLAG else slot}, ptr {writer.offset(pointer, offset)}, align 8{tag}")
        slots.append(writer.get(f"trunc i64 {word} to i1") if slot == FLAG else word)
        offset += types.bytes_in(slot)
    return typed(held, slots)


def _in_arena(writer: Writer) -> str:
    return f", {writer.assembly.tag('in_the_arena')}"


def _header(writer: Writer, row: Value, offset: int, slot: str = WHOLE) -> str:
    return writer.get(f"load {slot}, ptr {writer.offset(row.slot, offset)}{_in_arena(writer)}")


def _set_header(writer: Writer, pointer: str, offset: int, content: str) -> None:
    writer.do(f"store {content}, ptr {writer.offset(pointer, offset)}{_in_arena(writer)}")


def item_type(writer: Writer, row: Type) -> Type:
    assert isinstance(row, (List, LongTuple))
    return writer.use(row.items) if isinstance(row, List) else row.item


def allocate(writer: Writer, size: int | str) -> str:
    pointer = writer.get(f"call ptr @allocate(ptr %context, i64 {size})")
    writer.fail_if(writer.get(f"icmp eq ptr {pointer}, null"), obstacles.NO_MEMORY)
    return pointer


def new_row(writer: Writer, row: Type, capacity: int = FIRST_CAPACITY) -> Value:
    """An empty list, or a tuple that is still to be filled."""
    size = runtime.LIST_BYTES + capacity * max(WORD_BYTES, bytes_of(item_type(writer, row)))
    pointer = allocate(writer, size)
    _set_header(writer, pointer, runtime.LENGTH, "i64 0")
    _set_header(writer, pointer, runtime.CAPACITY, f"i64 {capacity}")
    _set_header(writer, pointer, runtime.ITEMS, f"ptr {writer.offset(pointer, runtime.LIST_BYTES)}")
    return Value(row, (pointer,))


def length_of(writer: Writer, row: Value) -> str:
    return _header(writer, row, runtime.LENGTH)


def set_length(writer: Writer, row: Value, length: str) -> None:
    _set_header(writer, row.slot, runtime.LENGTH, f"i64 {length}")


def checked_place(writer: Writer, index: str, length: int | str) -> str:
    """An index, counted from the start. It fails outside the length."""
    is_negative = writer.get(f"icmp slt i64 {index}, 0")
    place = writer.get(f"add i64 {index}, {writer.get(f'select i1 {is_negative}, i64 {length}, i64 0')}")
    writer.fail_if(writer.get(f"icmp uge i64 {place}, {length}"))
    return place


def _item_pointer(writer: Writer, row: Value, index: str) -> str:
    offset = writer.get(f"mul nsw i64 {index}, {bytes_of(item_type(writer, row.type))}")
    return writer.offset(_header(writer, row, runtime.ITEMS, POINTER), offset)


def item_of(writer: Writer, row: Value, index: str) -> Value:
    """The index is not checked."""
    held = item_type(writer, row.type)
    if held == types.NEVER:
        writer.fail()
    return load(writer, _item_pointer(writer, row, index), held, _in_arena(writer))


def set_item(writer: Writer, row: Value, index: str, item: Value) -> None:
    store(writer, _item_pointer(writer, row, index), item, _in_arena(writer))


def seal(writer: Writer, row: Value) -> None:
    """A constant is sealed already, and cannot be written to."""
    is_open = writer.get(f"icmp ne i64 {_header(writer, row, runtime.CAPACITY)}, {runtime.NO_CAPACITY}")
    opened, onward = writer.fork(is_open)
    writer.resume(opened)
    _set_header(writer, row.slot, runtime.CAPACITY, f"i64 {runtime.NO_CAPACITY}")
    writer.do(f"br label %{onward.block.label}")
    writer.resume(onward)


def require_changeable(writer: Writer, row: Value) -> None:
    capacity = _header(writer, row, runtime.CAPACITY)
    writer.fail_if(writer.get(f"icmp eq i64 {capacity}, {runtime.NO_CAPACITY}"), obstacles.LASTING)


def append(writer: Writer, row: Value, item: Value) -> None:
    """The item must have the row's type of items."""
    length = length_of(writer, row)
    is_full = writer.get(f"icmp sge i64 {length}, {_header(writer, row, runtime.CAPACITY)}")
    full, onward = writer.new_block(), writer.new_block()
    writer.do(f"br i1 {is_full}, label %{full.label}, label %{onward.label}, {RARELY}")
    writer.block = full
    require_changeable(writer, row)
    size = max(WORD_BYTES, bytes_of(item.type))  # so that a list of None cannot grow without end
    writer.fail_if(writer.get(f"call i1 @grow(ptr %context, ptr {row.slot}, i64 {size})"), obstacles.NO_MEMORY)
    writer.do(f"br label %{onward.label}")
    writer.block = onward
    set_item(writer, row, length, item)
    set_length(writer, row, writer.get(f"add nsw i64 {length}, 1"))


def for_each_index(writer: Writer, count: str, body: Callable[[str], None]) -> None:
    counter, head = writer.room(WHOLE), writer.new_block()
    writer.do(f"store i64 0, ptr {counter}\nbr label %{head.label}")
    writer.block = head
    index = writer.get(f"load i64, ptr {counter}")
    more, done = writer.fork(writer.get(f"icmp slt i64 {index}, {count}"))
    writer.resume(more)
    body(index)
    writer.do(f"store i64 {writer.get(f'add i64 {index}, 1')}, ptr {counter}\nbr label %{head.label}")
    writer.resume(done)
