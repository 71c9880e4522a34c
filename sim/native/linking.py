"""A Numba pipeline for functions that only other compiled code calls.

Numba optimises every function together with all that it calls, and makes machine code of that, so a call tree is
compiled once for each of its levels. These functions stay LLVM IR until an entry links them in, which makes the
first run several times faster. It changes no result, and steps aside if Numba's insides are not as expected.
"""

from typing import Any

from llvmlite import binding
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

_OVERRIDDEN = ("_optimize_final_module", "_finalize_final_module", "_get_module_for_linking", "add_ir_module")


class _LinkOnly(JITCodeLibrary):  # type: ignore[misc]
    _final_module: Any

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        # Numba stores a pointer in each function's environment variable, so those alone become machine code.
        whole = self._final_module
        variables = (str(variable) for variable in whole.global_variables if "NumbaEnv" in variable.name)
        self._final_module = binding.parse_assembly("\n".join(variables))
        self._final_module.triple, self._final_module.data_layout = whole.triple, whole.data_layout
        super()._finalize_final_module()
        self._variables, self._final_module = self._final_module, whole


class _NeverInlined(_LinkOnly):
    def add_ir_module(self, module: Any) -> None:
        for function in module.functions:
            if not function.is_declaration:
                function.attributes.discard("alwaysinline")
                function.attributes.add("noinline")
        super().add_ir_module(module)


class LinkOnlyCompiler(Compiler):  # type: ignore[misc]
    library_kind = _LinkOnly

    def __init__(self, typing: Any, target: Any, library: Any, *rest: Any, **keywords: Any) -> None:
        if library is None and all(hasattr(JITCodeLibrary, name) for name in _OVERRIDDEN):
            library = self.library_kind(target.codegen(), "kernel")
        super().__init__(typing, target, library, *rest, **keywords)


class _OutliningCompiler(LinkOnlyCompiler):
    library_kind = _NeverInlined


INLINED = {
    "pipeline_class": LinkOnlyCompiler,
    "forceinline": True,
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
}
# Numba compiles a function again for each set of options among its callers, so these differ in the pipeline alone.
OUTLINED = INLINED | {"pipeline_class": _OutliningCompiler}
