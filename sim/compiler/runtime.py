"""What compiled code needs as it runs: an arena for its lists, and a way to say which limit it has met.

All that lasts is declared, so all that an entry makes dies with its call, or with the turn. Nothing is freed alone.
"""

import ctypes
import threading

from simcards.sim.compiler import obstacles
from simcards.sim.compiler.obstacles import SourceLine
from simcards.sim.native.foreign import publish

FIRST_CHUNK = 1 << 14  # bytes, on the stack
# The offsets of a context's fields. Every function is handed it.
NEXT, END, CHUNKS, TAKEN, FIRST, LIMIT, LINE, DEPTH, LAPS, CONTEXT_BYTES = range(0, 80, 8)
# Those of a list. One that is a constant has no capacity.
LENGTH, CAPACITY, ITEMS, LIST_BYTES = range(0, 32, 8)
NO_CAPACITY = -1

TEXT = f"""
declare ptr @malloc(i64)
declare void @free(ptr)
declare void @simcards_met_a_limit(i64, i64)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define internal ptr @new_chunk(ptr %context, i64 %bytes) noinline {{
  %taken_at = getelementptr i8, ptr %context, i64 {TAKEN}
  %taken = load i64, ptr %taken_at
  %half = lshr i64 %taken, 1
  %spare = add i64 %half, {4 * FIRST_CHUNK}
  %size = add i64 %bytes, %spare
  %needed = add i64 %taken, %bytes
  %is_too_much = icmp ugt i64 %needed, {obstacles.MOST_BYTES}
  br i1 %is_too_much, label %none, label %ask
ask:
  %chunk = call ptr @malloc(i64 %size)
  %is_refused = icmp eq ptr %chunk, null
  br i1 %is_refused, label %none, label %keep
keep:
  %total = add i64 %taken, %size
  store i64 %total, ptr %taken_at
  %chunks_at = getelementptr i8, ptr %context, i64 {CHUNKS}
  %older = load ptr, ptr %chunks_at
  store ptr %older, ptr %chunk
  store ptr %chunk, ptr %chunks_at
  %start = getelementptr i8, ptr %chunk, i64 8
  %next = getelementptr i8, ptr %start, i64 %bytes
  store ptr %next, ptr %context
  %end = getelementptr i8, ptr %chunk, i64 %size
  %end_at = getelementptr i8, ptr %context, i64 {END}
  store ptr %end, ptr %end_at
  ret ptr %start
none:
  ret ptr null
}}

define internal ptr @allocate(ptr %context, i64 %bytes) alwaysinline {{
  %start = load ptr, ptr %context, !nonnull !1
  %next = getelementptr i8, ptr %start, i64 %bytes
  %end_at = getelementptr i8, ptr %context, i64 {END}
  %end = load ptr, ptr %end_at
  %is_full = icmp ugt ptr %next, %end
  br i1 %is_full, label %full, label %fits, !prof !2
fits:
  store ptr %next, ptr %context
  ret ptr %start
full:
  %elsewhere = call ptr @new_chunk(ptr %context, i64 %bytes)
  ret ptr %elsewhere
}}

define internal i1 @grow(ptr %context, ptr %list, i64 %item_bytes) noinline {{
  %length = load i64, ptr %list
  %doubled = shl i64 %length, 1
  %capacity = add i64 %doubled, 4
  %bytes = mul i64 %capacity, %item_bytes
  %room = call ptr @allocate(ptr %context, i64 %bytes)
  %has_failed = icmp eq ptr %room, null
  br i1 %has_failed, label %done, label %move
move:
  %items_at = getelementptr i8, ptr %list, i64 {ITEMS}
  %items = load ptr, ptr %items_at
  %used = mul i64 %length, %item_bytes
  call void @llvm.memcpy.p0.p0.i64(ptr %room, ptr %items, i64 %used, i1 false)
  store ptr %room, ptr %items_at
  %capacity_at = getelementptr i8, ptr %list, i64 {CAPACITY}
  store i64 %capacity, ptr %capacity_at
  br label %done
done:
  ret i1 %has_failed
}}

define internal void @free_chunks(ptr %newest) noinline {{
start:
  br label %each
each:
  %chunk = phi ptr [%newest, %start], [%older, %each]
  %older = load ptr, ptr %chunk
  call void @free(ptr %chunk)
  %is_last = icmp eq ptr %older, null
  br i1 %is_last, label %done, label %each
done:
  ret void
}}

define internal void @empty_arena(ptr %context) alwaysinline {{
  %first_at = getelementptr i8, ptr %context, i64 {FIRST}
  %first = load ptr, ptr %first_at
  store ptr %first, ptr %context
  %end = getelementptr i8, ptr %first, i64 {FIRST_CHUNK}
  %end_at = getelementptr i8, ptr %context, i64 {END}
  store ptr %end, ptr %end_at
  %chunks_at = getelementptr i8, ptr %context, i64 {CHUNKS}
  %chunks = load ptr, ptr %chunks_at
  %has_chunks = icmp ne ptr %chunks, null
  br i1 %has_chunks, label %free, label %done, !prof !2
free:
  call void @free_chunks(ptr %chunks)
  store ptr null, ptr %chunks_at
  %taken_at = getelementptr i8, ptr %context, i64 {TAKEN}
  store i64 0, ptr %taken_at
  br label %done
done:
  ret void
}}

define internal void @begin(ptr %context, ptr %first) alwaysinline {{
  store [{CONTEXT_BYTES // 8} x i64] zeroinitializer, ptr %context
  %first_at = getelementptr i8, ptr %context, i64 {FIRST}
  store ptr %first, ptr %first_at
  call void @empty_arena(ptr %context)
  ret void
}}

define internal void @note_line(ptr %context, i64 %line) alwaysinline {{
  %line_at = getelementptr i8, ptr %context, i64 {LINE}
  %deeper = load i64, ptr %line_at
  %is_first = icmp eq i64 %deeper, 0
  %innermost = select i1 %is_first, i64 %line, i64 %deeper
  store i64 %innermost, ptr %line_at
  ret void
}}

define internal void @add_to(ptr %counter, i64 %amount) alwaysinline {{
  %before = load i64, ptr %counter
  %after = add i64 %before, %amount
  store i64 %after, ptr %counter
  ret void
}}

define internal void @end(ptr %context, i1 %has_failed) alwaysinline {{
  call void @empty_arena(ptr %context)
  %limit_at = getelementptr i8, ptr %context, i64 {LIMIT}
  %limit = load i64, ptr %limit_at
  %has_limit = icmp ne i64 %limit, 0
  %is_to_tell = and i1 %has_failed, %has_limit
  br i1 %is_to_tell, label %tell, label %done, !prof !2
tell:
  %line_at = getelementptr i8, ptr %context, i64 {LINE}
  %line = load i64, ptr %line_at
  call void @simcards_met_a_limit(i64 %limit, i64 %line) cold
  br label %done
done:
  ret void
}}
"""

# By a number that a comment does not change, so that machine code outlives such an edit.
lines: dict[int, SourceLine] = {}
_met = threading.local()


@ctypes.CFUNCTYPE(None, ctypes.c_int64, ctypes.c_int64)  # type: ignore[untyped-decorator]
def _note_limit(limit: int, line: int) -> None:
    reason = obstacles.LIMITS[limit - 1]
    _met.told = f"{lines[line]}: {reason}." if line in lines else f"{reason}."


publish("simcards_met_a_limit", ctypes.cast(_note_limit, ctypes.c_void_p).value or 0)


def take_limit_met() -> str:
    """The line and the reason, if compiled code in this thread has met a limit since this was last asked."""
    told: str = vars(_met).pop("told", "")
    return told
