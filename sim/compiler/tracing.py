"""The probes of code that is compiled for a check. They write to the same log as those in Python."""

import ctypes

from simcards.sim.compiler import numbers, probes
from simcards.sim.compiler.flow import split
from simcards.sim.compiler.probes import ProbeLog
from simcards.sim.compiler.stages import intrinsic
from simcards.sim.compiler.types import FLAG, WHOLE, Scalar, Union
from simcards.sim.compiler.values import NOTHING, Value
from simcards.sim.compiler.writer import Writer
from simcards.sim.native.foreign import publish

publish("simcards_log", ctypes.addressof(probes.LOG))
_NOTE = f"""
@simcards_log = external global i8
define internal void @note(i64 %probe, i64 %number) noinline {{
  %marks = getelementptr i8, ptr @simcards_log, i64 {ProbeLog.is_reached.offset}
  %mark = getelementptr i8, ptr %marks, i64 %probe
  store i8 1, ptr %mark
  %count = load i64, ptr @simcards_log
  %next = add i64 %count, 1
  store i64 %next, ptr @simcards_log
  %has_room = icmp slt i64 %count, {probes.LONGEST_LOG}
  br i1 %has_room, label %write, label %done
write:
  %entries = getelementptr i8, ptr @simcards_log, i64 {ProbeLog.entries.offset}
  %entry = getelementptr [2 x i64], ptr %entries, i64 %count
  store i64 %probe, ptr %entry
  %second = getelementptr i64, ptr %entry, i64 1
  store i64 %number, ptr %second
  br label %done
done:
  ret void
}}"""


@intrinsic(probes.probe)
def _probe(writer: Writer, number: Value, given: Value = NOTHING) -> Value:
    def note(value: Value) -> None:
        is_whole = isinstance(value.type, Scalar) and value.type.slots in ((WHOLE,), (FLAG,))
        writer.do(f"call void @note(i64 {number.slot}, i64 {numbers.as_whole(writer, value).slot if is_whole else 0})")

    writer.assembly.declarations[_NOTE] = None
    split(writer, given, note) if isinstance(given.type, Union) else note(given)
    return given
