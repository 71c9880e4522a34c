"""Compiling an entry again for one job, from its LLVM IR: some fields become constants, and calls by address direct.

Numba types nothing anew, so this takes a second or two. Whatever is not as expected gives None, and the caller then
goes on with the entry as it is.
"""

import contextlib
import ctypes
import functools
import hashlib
import importlib
import re
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from llvmlite import binding
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler_lock import global_compiler_lock

from simcards.sim.native import cache, fields
from simcards.sim.native.calls import Addressed
from simcards.sim.native.shared_kernels import code_of_shared_kernel
from simcards.sim.native.structs import ReadOnly
from simcards.sim.support.errors import log

_CALL_BY_ADDRESS = re.compile(r"call i32 (%[-\w.$]+)\(")
_ENVIRONMENT = re.compile(r"^(@\S*NumbaEnv\S*) = common .*$", re.M)
_LOAD = re.compile(r"= load (?P<kind>ptr|i\d+), .*!tbaa (?P<tag>!\d+).*")
_TAG = re.compile(r"^(!\d+) = !{(!\d+), \2, ", re.M)
_TYPE_OF_FIELD = re.compile(r'^(!\d+) = !{!"(\w+)", ', re.M)
_ARGUMENTS = "ptr %result, ptr %error, ptr %argument"
_compiling = getattr(global_compiler_lock, "_lock", threading.Lock())  # Numba's wrapper always waits


@dataclass(frozen=True)
class JobConstants:
    """What is the same in every call of an entry."""

    links: Mapping[str, ReadOnly]  # by the name of each
    flags: Mapping[str, bool | int]  # by the name of a field of that type
    callees: Sequence[Addressed]  # the entry must be given a place among these in place of each address, if several
    zero: frozenset[str]  # read-only fields that are 0 wherever they occur; see `always_zero`


class _OnePass(JITCodeLibrary):  # type: ignore[misc]
    """Its IR has been through Numba's passes before."""

    def _optimize_functions(self, module: Any) -> None:
        pass

    def _optimize_final_module(self) -> None:
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


@contextlib.contextmanager
def compiler_if_free() -> Iterator[bool]:
    """One thread compiles at a time. This takes the turn without waiting, and says whether it could."""
    is_free = _compiling.acquire(blocking=False)
    try:
        yield is_free
    finally:
        if is_free:
            _compiling.release()


def _values_by_field(value: Any, field: str = "") -> Iterator[tuple[str, object]]:
    if isinstance(value, ctypes.Structure):
        for name in fields.of(type(value)):
            yield from _values_by_field(getattr(value, name), name)
    elif isinstance(value, ctypes.Array) and issubclass(value._type_, (ctypes.Structure, ctypes.Array)):
        for item in value:
            yield from _values_by_field(item, field)
    else:
        yield field, value


def always_zero(structs: Iterable[ReadOnly]) -> frozenset[str]:
    """Such as an effect that no card has. LLVM would not see that, since it cannot know which card is meant."""
    values = [pair for struct in structs for pair in _values_by_field(struct)]
    zero = frozenset(field for field, value in values if isinstance(value, int) and not value)
    return zero - {field for field, value in values if not isinstance(value, int) or value}


def _with_constants(text: str, known: JobConstants, owner: str) -> str:
    """A load is known by the tag that `fields.py` gave it. One that has lost its tag stays a load."""
    contents = {field: bytes(struct) for field, struct in known.links.items()}
    names = {content: f"@{owner}.{place}" for place, content in enumerate(dict.fromkeys(contents.values()))}
    values = {(field, "ptr"): names[content] for field, content in contents.items()}
    values |= {
        (field, "i8" if isinstance(flag, bool) else "i64"): str(int(flag)) for field, flag in known.flags.items()
    }
    field_of_type = dict(_TYPE_OF_FIELD.findall(text))
    field_of_tag = {tag: field_of_type.get(kind, "") for tag, kind in _TAG.findall(text)}

    def replaced(load: re.Match[str]) -> str:
        kind, field = load["kind"], field_of_tag.get(load["tag"], "")
        is_zero = field in known.zero and kind != "ptr" and "!invariant.load" in load[0]
        value = "0" if is_zero else values.get((field, kind))
        return load[0] if value is None else f"= bitcast {kind} {value} to {kind}"

    lines = [_LOAD.sub(replaced, text)]
    for content, name in names.items():
        escaped = "\\" + content.hex("\\")
        lines.append(f'{name} = internal unnamed_addr constant [{len(content)} x i8] c"{escaped}", align 64')
    return "\n".join(lines)


def _switch_over(callees: Sequence[str]) -> str:
    cases = " ".join(f"i64 {place}, label %call{place}" for place in range(1, len(callees)))
    lines = [
        f"define internal i32 @callee(ptr %which, {_ARGUMENTS}) alwaysinline {{",
        "%place = ptrtoint ptr %which to i64",
        f"switch i64 %place, label %call0 [{cases}]",
    ]
    for place, name in enumerate(callees):
        call = f'%status{place} = call i32 @"{name}"({_ARGUMENTS}) alwaysinline'
        lines += [f"call{place}:", call, f"ret i32 %status{place}"]
    return "\n".join([*lines, "}"])


def _with_direct_calls(text: str, caller: str, callees: Sequence[str]) -> str:
    """Only in the function whose name holds `caller`. What that calls off the hot path keeps its addresses."""
    body = re.search(rf'^define [^\n]*@"?[^\s(]*{re.escape(caller)}[^\s(]*\(.*?^}}', text, re.M | re.S)
    if not body or not _CALL_BY_ADDRESS.search(body[0]):
        raise LookupError("it calls nothing by its address")
    linked = _CALL_BY_ADDRESS.sub(r"call i32 @callee(ptr \1, ", body[0])
    return f"{text[: body.start()]}{linked}{text[body.end() :]}\n{_switch_over(callees)}"


def _with_one_name(text: str, known: JobConstants, visible: str, name: str) -> Any:
    """The module with its constants. Only the function `visible` can be found in it, under `name`."""
    module = binding.parse_assembly(_ENVIRONMENT.sub(r"\1 = external global ptr", _with_constants(text, known, name)))
    defined = [function for function in module.functions if not function.is_declaration]
    for place, function in enumerate(defined):
        if function.name == visible:
            function.name, function.linkage = name, "external"
        else:  # renamed, since code that is loaded later would link to even a local function of the usual name
            function.name, function.linkage = f"{name}_{place}", "internal"
    return module


def _linked_with(text: str, codes: Sequence[Any]) -> str:
    """LLVM links in only what is declared."""
    declared = "".join(f'declare i32 @"{code.fndesc.mangled_name}"(ptr, ptr, ptr)\n' for code in codes)
    module = binding.parse_assembly(f"{text}\n{declared}")
    for code in codes:
        module.link_in(code.library._get_module_for_linking(), preserve=True)
    return str(module)


def _with_callees(text: str, caller: str, known: JobConstants) -> str:
    if not known.callees:
        return text
    codes = [callee.code for callee in known.callees]
    return _linked_with(_with_direct_calls(text, caller, [code.fndesc.mangled_name for code in codes]), codes)


def _with_shared_kernel(text: str, variable: str, code: Any) -> str:
    constant = f'@"{variable}" = internal constant i64 ptrtoint (ptr @"{code.fndesc.mangled_name}" to i64)'
    return _linked_with(re.sub(f'^@"{re.escape(variable)}" = .*$', constant, text, flags=re.M), [code])


def _text_of(code: Any) -> str:
    return str(code.library._get_module_for_linking())


def _linked_entry(general: Any, known: JobConstants, name: str) -> Any:
    text = _with_callees(_text_of(general), general.fndesc.mangled_name, known)
    return _with_one_name(text, known, general.fndesc.llvm_cpython_wrapper_name, name)


def _machine_code(
    entry: Any, general: Any, known: JobConstants, module_named: Callable[[str], Any], may_compile: bool
) -> tuple[Any, str, int] | None:
    """A library, and the name and the address of its one function: from the cache, or else newly compiled."""
    key, is_kept = _key(entry, general, known), all(callee.is_cached for callee in known.callees)
    name = f"folded_{hashlib.sha256(key.encode()).hexdigest()[:24]}"
    stored = cache.load(key) if is_kept else None
    if not stored and not may_compile:
        return None
    with global_compiler_lock:
        if stored:
            library = general.library.codegen.unserialize_library(stored)
        else:
            library = _OnePass(general.library.codegen, name)
            library.enable_object_caching()
            library.add_llvm_module(module_named(name))
            library.finalize()
        if is_kept and not stored:
            cache.save(key, library.serialize_using_object_code())
        address = library.get_pointer_to_function(name)
    if not address:
        raise LookupError("its code is missing")
    return library, name, address


def _key(entry: Any, general: Any, known: JobConstants) -> str:
    """It differs whenever the machine code would."""
    functions = [code.fndesc.mangled_name for code in (general, *(callee.code for callee in known.callees))]
    links = {field: hashlib.sha256(struct).hexdigest() for field, struct in known.links.items()}
    of_entry = cache.key_of(entry.py_func, general.signature.args, general.library.codegen)
    return f"{of_entry} {functions} {links} {dict(known.flags)} {sorted(known.zero)}"


def folded(entry: Any, sample: Sequence[object], known: JobConstants, may_compile: bool) -> Callable[..., Any] | None:
    """A copy of `entry` for arguments of the types in `sample`, from the cache or else newly compiled."""
    try:
        general = entry.overloads[tuple(map(entry.typeof_pyval, sample))]
        made = _machine_code(entry, general, known, functools.partial(_linked_entry, general, known), may_compile)
        if not made:
            return None
        library, name, address = made
        make_function = importlib.import_module("numba._dynfunc").make_function
        module = general.fndesc.lookup_module()
        function: Callable[..., Any] = make_function(module, name, "", address, general.environment, (library,))
    except Exception as error:  # Numba and LLVM raise many kinds
        log.debug("Going on with the general kernel: %r", error)
        return None
    return function


def _folded_callee(
    callee: Addressed, known: JobConstants, may_compile: bool, linked_text: Callable[[], str]
) -> Addressed | None:
    def module_named(name: str) -> Any:
        return _with_one_name(linked_text(), known, callee.code.fndesc.mangled_name, name)

    try:
        made = _machine_code(callee.owner, callee.code, known, module_named, may_compile)
    except Exception as error:  # Numba and LLVM raise many kinds
        log.debug("Going on with the general code: %r", error)
        return None
    return Addressed(made[2], made[0]) if made else None


def folded_callee(callee: Addressed, known: JobConstants, may_compile: bool, caller: str) -> Addressed | None:
    """The same for a cached function that is called by its address. `caller` names its part that calls the callees."""
    return _folded_callee(callee, known, may_compile, lambda: _with_callees(_text_of(callee.code), caller, known))


def folded_with_shared_kernel(
    callee: Addressed, known: JobConstants, may_compile: bool, caller: object, kind: type
) -> Addressed | None:
    """The same where a shared kernel, for structs of this kind, calls the callees."""

    def linked_text() -> str:
        text, (variable, code) = _text_of(callee.code), code_of_shared_kernel(caller, kind)
        if not known.callees or variable not in text:
            return text
        return _with_callees(_with_shared_kernel(text, variable, code), code.fndesc.mangled_name, known)

    return _folded_callee(callee, known, may_compile, linked_text)
