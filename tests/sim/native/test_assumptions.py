"""What sim/native assumes of Numba's insides. When a new Numba breaks one, the test's name says which."""

import ctypes
import gc
import inspect
from pathlib import Path
from types import SimpleNamespace

import numba
import numpy as np
import pytest
from llvmlite.binding import ffi
from numba.core import typed_passes, untyped_passes
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

from simcards import SimcardsError
from simcards.sim.native import bits, cache, calls, fields, jit, linking, simd, streams
from simcards.sim.native.cache import throwaway_cache
from simcards.sim.native.jit import kernel, outlined, switch
from simcards.sim.native.struct_views import StructView, each_as, struct_view, unwrap
from simcards.sim.native.structs import (
    F64,
    I8,
    I16,
    Ints,
    ReadOnly,
    Row,
    Struct,
    clear,
    copy,
    link,
    only_with,
    row,
    struct,
    with_link,
)


@struct
class Constants(ReadOnly):
    step: int
    table: Ints = row(I8, 4)


@struct
class Item(Struct):
    shown: int
    secret: int


@struct
class Sample(Struct):
    number: int
    flag: bool
    share: float
    small: Ints = row(I8, 4)
    counts: Ints = row(I16, 64)
    slots: Row[float] = row(F64, 3)
    items: Row[Item] = row(Item, 4)
    constants: Constants = link(Constants)


@struct_view(Item)
class Window(StructView[Item]):
    shown: int

    @property
    def doubled(self):
        return 2 * unwrap(self).shown

    def plus(self, more):
        return unwrap(self).shown + more


def sample():
    made = Sample(number=7, flag=True, share=0.5)
    made.small[1] = -3
    made.constants = Constants(step=5)
    return made


def test_a_struct_is_unboxed_as_its_address_and_read_with_signs():
    read = numba.njit(lambda it: (it.number, it.flag, it.share, it.small[1], it.constants.step))
    assert read(sample()) == (7, True, 0.5, -3, 5)


def test_fields_and_rows_are_written_where_ctypes_has_them():
    @numba.njit
    def write(it):
        it.number, it.flag, it.share = -1, False, 2
        it.small[2] = 300
        it.items[3].secret = 9

    it = sample()
    write(it)
    assert (it.number, it.flag, it.share, it.small[:], it.items[3].secret) == (-1, False, 2.0, [0, -3, 44, 0], 9)


def test_a_struct_made_in_a_kernel_is_zero_each_time_and_can_be_linked():
    @numba.njit
    def run(it):
        total = 0
        for _ in range(3):
            fresh = Sample()
            fresh.constants = it.constants
            fresh.number += fresh.constants.step
            total += fresh.number
        return total

    assert run(sample()) == 15


def test_alias_tags_do_not_hide_a_clear_or_a_copy_from_later_reads():
    @numba.njit
    def run(it):
        it.items[0].shown, it.items[1].shown = 1, 2
        copy(it.items[0], it.items[1])
        clear(it.items[1])
        return it.items[0].shown, it.items[1].shown

    assert run(sample()) == (2, 0)


def write_field(it):
    it.constants.step = 1


def write_row(it):
    it.constants.table[0] = 1


def clear_all(it):
    clear(it.constants)


@pytest.mark.parametrize("write", [write_field, write_row, clear_all])
def test_an_error_in_lowering_keeps_a_write_to_rule_tables_from_compiling(write):
    with pytest.raises(numba.TypingError, match="read-only"):
        numba.njit(write)(sample())


@only_with("extra")
def mark(it, value):
    it.extra.shown = value * 123456789


def test_an_overload_sees_a_structs_type_so_a_plain_state_gets_no_code_for_events():
    @numba.njit
    def run(it):
        mark(it, it.number)

    extended = with_link(Sample, "extra", Item)(number=2)
    extended.allocate("extra")
    run(extended)
    run(sample())
    with_it, without = (run.inspect_llvm(signature) for signature in run.signatures)
    assert extended.extra.shown == 2 * 123456789
    assert "123456789" in with_it and "123456789" not in without


def halve(it):
    if it.number % 2:
        raise ValueError
    return it.number // 2


kernel(halve)


@pytest.mark.parametrize(
    "caller", [calls.call_address, numba.njit(lambda address, it: calls.call_address(address, it))]
)
def test_the_calling_convention_is_a_status_then_places_for_result_and_error(caller):
    errors = []
    for function in (calls.compiled(halve, Sample, "halve", False), calls.interpreted(halve, Sample, errors)):
        assert caller(function.address, Sample(number=2**41)) == 2**40
        assert caller(function.address, Sample(number=3)) == calls.FAILED
    assert [type(error) for error in errors] == [ValueError]


def test_another_calling_convention_is_refused_in_words(monkeypatch):
    context = numba.core.registry.cpu_target.target_context
    argument = fields.numba_type(Sample)
    longer = context.call_conv.get_function_type(numba.int64, [argument, argument])
    monkeypatch.setattr(type(context.call_conv), "get_function_type", lambda *arguments: longer)
    with pytest.raises(SimcardsError, match="calls functions in a way that simcards does not know"):
        calls._function_type(context, argument)


def test_the_library_has_the_methods_that_linking_relies_on():
    assert linking._CAN_LINK_ONLY


def test_a_compiler_takes_its_library_as_third_argument():
    assert list(inspect.signature(Compiler.__init__).parameters)[1:4] == ["typingctx", "targetctx", "library"]


@kernel
def inlined_helper(number):
    return number + 1


@outlined
def outlined_helper(number):
    return number * 3


def test_forceinline_copies_a_kernel_into_its_caller_and_noinline_keeps_one_out():
    run = numba.njit(lambda number: outlined_helper(inlined_helper(number)))
    assert run(1) == 6
    calls_made = [line for line in run.inspect_llvm(run.signatures[0]).splitlines() if " call " in line]
    assert any("outlined_helper" in line for line in calls_made)
    assert not any("inlined_helper" in line for line in calls_made)


def test_closures_with_their_own_qualified_names_are_linked_apart():
    choose = switch([inlined_helper, outlined_helper, inlined_helper], "test")
    run = numba.njit(lambda index: choose(index, 10))
    assert [run(index) for index in range(3)] == [11, 30, 11]


def test_the_cache_folder_is_read_from_the_config_when_a_function_is_decorated():
    with throwaway_cache():
        function = numba.njit(cache=True)(halve)
        assert Path(function.stats.cache_path).is_relative_to(numba.config.CACHE_DIR)


def test_the_compile_event_names_its_dispatcher():
    with numba.core.event.install_recorder("numba:compile") as recorder:
        numba.njit(lambda: 1)()
    assert recorder.buffer[0][1].data["dispatcher"].py_func.__module__ == __name__


WORDS = [0, 1, 0b1011000, 2**62 + 5, 2**63 - 1, -1, -(2**63), 0x2D358DCCAA6C78A5]
SETS = [word for word in WORDS if word > 0]
TWINS = {
    bits.size_of: [(mask,) for mask in SETS],
    bits.lowest: [(mask,) for mask in SETS],
    bits.several: [(mask,) for mask in [0, *SETS]],
    bits.only: [(0,), (62,)],
    bits.has: [(mask, member) for mask in WORDS for member in (0, 3, 62)],
    bits.only_if: [(True, 62), (False, 5)],
    bits.nth: [(mask, skipped) for mask in SETS for skipped in range(mask.bit_count())],
    bits.either: [(0, 1, 2), (4, 1, 2)],
    bits.rarely: [(0,), (2,)],
    streams.derive: [(key, index) for key in WORDS for index in (0, 10**13)],
}


@pytest.mark.parametrize("function", TWINS, ids=lambda function: function.__name__)
def test_a_primitive_lowered_for_any_arguments_agrees_with_its_python_twin(function):
    compiled = numba.njit(lambda *arguments: function(*arguments))
    assert [compiled(*case) for case in TWINS[function]] == [function(*case) for case in TWINS[function]]


def test_a_processor_without_a_fast_pdep_picks_the_same_member(monkeypatch):
    monkeypatch.setattr(bits, "_has_fast_deposit", lambda: False)
    compiled = numba.njit(lambda mask, skipped: bits.nth(mask, skipped))
    assert [compiled(*case) for case in TWINS[bits.nth]] == [bits.nth(*case) for case in TWINS[bits.nth]]
    assert "llvm.x86.bmi.pdep" not in compiled.inspect_llvm(compiled.signatures[0])


def test_raw_llvm_arithmetic_wraps_so_streams_agree_with_python():
    def draw(stream):
        return streams.next_word(stream), streams.below(stream, 52), streams.fraction(stream)

    compiled = numba.njit(draw)
    assert [compiled(streams.Stream(word)) for word in WORDS] == [draw(streams.Stream(word)) for word in WORDS]


def test_a_vector_of_flags_casts_to_a_mask_with_lane_0_lowest():
    @numba.njit
    def run(it):
        simd.rule_out(it.counts, 1 << 5)
        return simd.at_least(it.counts, 2)

    it = sample()
    it.counts[:] = [3 if face in (0, 5, 40) else 1 for face in range(64)]
    assert run(it) == 1 | 1 << 40 and it.counts[5] == 0


def test_an_own_iterator_type_can_drive_a_for_loop():
    assert numba.njit(lambda mask: [member for member in bits.each(mask)])(2**62 + 5) == [0, 2, 62]  # noqa: C416


def test_a_struct_view_compiles_its_fields_properties_and_methods_and_no_others():
    @numba.njit
    def run(it):
        total = 0
        for window in each_as(Window, it.items, 0b1010):
            total += window.shown + window.doubled + window.plus(100)
        return total

    it = sample()
    it.items[1].shown, it.items[3].shown = 1, 2
    assert run(it) == 212
    with pytest.raises(numba.TypingError, match="secret"):
        numba.njit(lambda it: Window(it.items[0]).secret)(it)


def test_the_bounds_check_setting_is_read_while_lowering(monkeypatch):
    monkeypatch.setattr(numba.config, "BOUNDSCHECK", 1)
    with pytest.raises(IndexError, match="outside a struct's row"):
        numba.njit(lambda it, index: it.small[index])(sample(), 4)
    with pytest.raises(AttributeError, match="not set"):
        numba.njit(lambda it: it.constants.step)(Sample())


def test_the_hosts_features_are_a_list_with_commas():
    features = numba.core.codegen.get_host_cpu_features().split(",")
    assert all(feature[:1] in "+-" for feature in features)
    assert ctypes.sizeof(ctypes.c_void_p) == np.dtype(np.int64).itemsize  # an address fits a seat's integer


def test_a_kernel_that_two_others_call_is_linked_once_and_whole():
    left = kernel(lambda number: outlined_helper(number) + 1)
    right = kernel(lambda number: inlined_helper(outlined_helper(number)) * 10)
    run = numba.njit(lambda number: left(number) + right(number))
    assert run(2) == 77
    definitions = [line for line in run.inspect_llvm(run.signatures[0]).splitlines() if line.startswith("define")]
    assert sum("outlined_helper" in line for line in definitions) == 1


def test_making_machine_code_changes_the_ir_but_not_the_copy_that_is_folded(monkeypatch):
    def bodies(module):
        blocks = [block for function in module.functions for block in function.blocks]
        return [[instruction.opcode for instruction in block.instructions] for block in blocks]

    def make_machine_code(library):
        before.append(bodies(library._final_module))
        numbas_way(library)

    before, numbas_way = [], JITCodeLibrary._finalize_specific
    monkeypatch.setattr(JITCodeLibrary, "_finalize_specific", make_machine_code)
    trace = jit.dispatcher_for(lambda square: np.trace(square), cached=False)
    assert trace(np.eye(3)) == 3
    (code,) = trace.overloads.values()
    assert bodies(code.library._get_module_for_linking()) == before[-1] != bodies(code.library._final_module)


def test_numbas_timers_and_the_collector_are_back_after_compiling():
    timers = list(ffi.lib._lock._cblist)
    assert timers and gc.isenabled()
    assert calls.compiled(halve, Sample, "halve_again", False).address
    assert ffi.lib._lock._cblist == timers and gc.isenabled()


def test_the_passes_that_our_kernels_do_without_still_have_their_names():
    assert all(hasattr(typed_passes, name) or hasattr(untyped_passes, name) for name in linking._NOT_FOR_OUR_KERNELS)


def test_the_timers_of_llvm_are_paused_while_we_compile():
    assert ffi.lib._lock._cblist
    with jit._without_overheads():
        assert not ffi.lib._lock._cblist
    assert ffi.lib._lock._cblist


def test_compiling_goes_on_where_the_private_names_for_speed_are_missing(monkeypatch):
    monkeypatch.setattr(jit, "ffi", SimpleNamespace(lib=SimpleNamespace()))
    monkeypatch.setattr(cache, "CompileResult", SimpleNamespace())
    monkeypatch.setattr(linking, "_CAN_LINK_ONLY", False)
    helper = kernel(lambda number: number + 1)

    def doubled(number):
        return 2 * helper(number)

    for _ in range(2):  # the second would come from the cache
        with jit._without_overheads():
            assert jit.entry(doubled)(20) == 42
    cache.KernelCache(doubled).save_overload((), SimpleNamespace())
