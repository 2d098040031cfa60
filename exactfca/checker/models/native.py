"""The kernel as machine code.

numba compiles it once. The code is then kept beside Python's bytecode and loaded with
llvmlite alone, which takes a tenth of the time that numba needs to start.
"""

from __future__ import annotations

import ctypes
import hashlib
import inspect
from array import array
from contextlib import suppress
from functools import cache
from importlib.util import cache_from_source
from pathlib import Path
from typing import Any

from exactfca.checker.models import kernel
from exactfca.errors import InputError
from exactfca.files import write_whole

_ARITY = kernel.search.__code__.co_argcount
_DIGEST_SIZE = 32
STORED = Path(cache_from_source(kernel.__file__)).with_suffix(".code")


def search(*arrays: array[int]) -> int:
    """`kernel.search`, on arrays of 64-bit integers."""
    return int(load()(*(each.buffer_info()[0] for each in arrays)))


@cache
def load() -> Any:
    import llvmlite
    from llvmlite import binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    cpu, features = llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
    machine = llvm.Target.from_default_triple().create_target_machine(cpu, features, 3, jit=True)
    recipe = [inspect.getsource(kernel), llvmlite.__version__, machine.triple, cpu, features]

    def seal(code: bytes) -> bytes:
        """Ties the code to its source and processor, so stale or damaged code never runs."""
        return hashlib.sha256(repr(recipe).encode() + code).digest()

    stored = b""
    with suppress(OSError):
        stored = STORED.read_bytes()
    code = stored[_DIGEST_SIZE:]
    if stored[:_DIGEST_SIZE] != seal(code):
        code = machine.emit_object(_compile(llvm))
        # Where nothing can be written, every large job pays for the compilation.
        with suppress(OSError, InputError):
            STORED.parent.mkdir(parents=True, exist_ok=True)
            write_whole(STORED, seal(code) + code)

    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    signature = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_void_p] * _ARITY)
    function: Any = signature(engine.get_function_address("exactfca_search"))
    function.owner = engine
    return function


def _compile(llvm: Any) -> Any:
    """On bare pointers, numba's output needs nothing of its runtime."""
    import numba

    pointers = [numba.types.CPointer(numba.int64)] * _ARITY
    compiled = numba.cfunc(numba.int64(*pointers), error_model="numpy")(kernel.search)
    module = llvm.parse_assembly(compiled.inspect_llvm())
    module.get_function(compiled.native_name).name = "exactfca_search"
    return module
