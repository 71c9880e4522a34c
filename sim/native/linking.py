"""Our Numba pipelines: one for entries, and one for functions that only other compiled code calls.

Numba optimises every function together with all that it calls, and makes machine code of that, so a call tree is
compiled once for each of its levels. Inner functions stay LLVM IR until an entry links them in, which makes the
first run several times faster. It changes no result. Where Numba lacks a name of `_RELIED_ON`, it links as usual.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import binding
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

_RELIED_ON = (
    "add_ir_module",
    "add_linking_library",
    "_ensure_finalized",
    "_optimize_final_module",
    "_finalize_final_module",
    "_get_module_for_linking",
)
_KEEPS_ITS_MODULE = "_final_module" in JITCodeLibrary.__init__.__code__.co_names
_CAN_LINK_ONLY = _KEEPS_ITS_MODULE and all(hasattr(JITCodeLibrary, name) for name in _RELIED_ON)
# These serve nested functions and arithmetic on whole arrays. Looking for those takes a tenth of the time.
_NOT_FOR_OUR_KERNELS = ("InlineClosureLikes", "NopythonRewrites")
_HUGE_FRAME = 1 << 14  # in slots


class _LinkOnly(JITCodeLibrary):  # type: ignore[misc]
    _final_module: Any

    def __init__(self, codegen: Any, name: str) -> None:
        super().__init__(codegen, name)
        self._callees: dict[Any, None] = {}  # the libraries of all that it calls, at any depth
        self._with_callees: Any = None

    def add_linking_library(self, library: Any) -> None:
        library._ensure_finalized()
        self._callees[library] = None
        if isinstance(library, _LinkOnly):
            self._callees |= library._callees

    def _optimize_final_module(self) -> None:
        pass

    def _get_module_for_linking(self) -> Any:
        """Only an entry asks for it, so a call tree is linked once."""
        if self._with_callees is None:
            self._ensure_finalized()
            whole = self._final_module.clone()
            for callee in self._callees:
                module = callee._final_module if isinstance(callee, _LinkOnly) else callee._get_module_for_linking()
                whole.link_in(module, preserve=True)
            for function in whole.functions:
                if not function.is_declaration and function.linkage == binding.Linkage.external:
                    function.linkage = binding.Linkage.linkonce_odr  # an entry may get it from several callees
            self._with_callees = whole
        return self._with_callees

    def _finalize_final_module(self) -> None:
        # Numba stores a pointer in each function's environment variable, so those alone become machine code.
        whole = self._final_module
        variables = (str(variable) for variable in whole.global_variables if "NumbaEnv" in variable.name)
        self._final_module = binding.parse_assembly("\n".join(variables))
        self._final_module.triple, self._final_module.data_layout = whole.triple, whole.data_layout
        super()._finalize_final_module()
        self._variables, self._final_module = self._final_module, whole


class _KeepingItsIR(JITCodeLibrary):  # type: ignore[misc]
    """For an entry, whose IR `folding.py` compiles again.

    Numba copies the IR when it is first asked for it. But making machine code spoils it: variables come to share
    their room on the stack, and one may lose its alignment. So the copy is made before that.
    """

    def __init__(self, codegen: Any, name: str) -> None:
        super().__init__(codegen, name)
        self.enable_object_caching()

    def _finalize_final_module(self) -> None:
        self._finalized = True  # or the next line would begin it all again
        self._get_module_for_linking()
        super()._finalize_final_module()


def library_of(module: Any, codegen: Any) -> Any:
    """For LLVM IR that Numba did not write."""
    library = (_LinkOnly if _CAN_LINK_ONLY else JITCodeLibrary)(codegen, "module")
    library.add_llvm_module(module)
    return library


class _NeverInlined(_LinkOnly):
    def add_ir_module(self, module: Any) -> None:
        for function in module.functions:
            if not function.is_declaration:
                function.attributes.discard("alwaysinline")
                function.attributes.add("noinline")
        super().add_ir_module(module)


def _with_room_on_the_stack(method: Callable[..., Any]) -> Callable[..., Any]:
    """CPython keeps frames in small blocks, and maps and unmaps one for each call that crosses an edge.

    Numba's calls go deep, and lose a tenth of their time to that. One huge frame makes a block with room for them all.
    """
    method.__code__ = method.__code__.replace(co_stacksize=_HUGE_FRAME)
    return method


class _EntryCompiler(Compiler):  # type: ignore[misc]
    library_kind: type = _KeepingItsIR

    def __init__(self, typing: Any, target: Any, library: Any, *rest: Any, **keywords: Any) -> None:
        if library is None and _CAN_LINK_ONLY:
            library = self.library_kind(target.codegen(), "kernel")
        super().__init__(typing, target, library, *rest, **keywords)


class LinkOnlyCompiler(_EntryCompiler):
    library_kind = _LinkOnly

    @_with_room_on_the_stack
    def compile_extra(self, function: Any) -> Any:
        return super().compile_extra(function)

    def define_pipelines(self) -> list[Any]:
        (pipeline,) = super().define_pipelines()
        pipeline.passes = [(step, text) for step, text in pipeline.passes if step.__name__ not in _NOT_FOR_OUR_KERNELS]
        pipeline.finalize()
        return [pipeline]


class _OutliningCompiler(LinkOnlyCompiler):
    library_kind = _NeverInlined


ENTRY = {"pipeline_class": _EntryCompiler, "no_cfunc_wrapper": True}
INLINED = {
    "pipeline_class": LinkOnlyCompiler,
    "forceinline": True,
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
}
# Numba compiles a function again for each set of options among its callers, so these differ in the pipeline alone.
OUTLINED = INLINED | {"pipeline_class": _OutliningCompiler}
