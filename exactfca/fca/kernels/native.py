"""Kernels as machine code.

numba compiles each kernel once. The code is then kept beside Python's bytecode and loaded with
llvmlite alone, which takes a tenth of the time that numba needs to start.
"""

from __future__ import annotations

import ctypes
import hashlib
import inspect
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.util import cache_from_source
from pathlib import Path
from typing import Any

from exactfca.errors import InputError, InternalError
from exactfca.fca.kernels import bits
from exactfca.fca.kernels.bits import Array
from exactfca.files import write_whole

Kernel = Callable[..., int]
Types = tuple[tuple[str, int], ...]
ENTRY = "exactfca_kernel"
_DIGEST_SIZE = 32


def stored(kernel: Kernel) -> Path:
    return Path(cache_from_source(inspect.getfile(kernel))).with_suffix(".code")


def run(kernel: Kernel, steps: int, *arrays: Array) -> int:
    """`kernel(steps, *arrays)`. Each array is passed as its address and its shape."""
    if not all(each.flags.c_contiguous for each in arrays):
        raise InternalError(f"{kernel.__name__} was given a strided array")
    function = _load(kernel, tuple((each.dtype.name, each.ndim) for each in arrays))
    fields = [field for each in arrays for field in (each.ctypes.data, *each.shape)]
    result, error = (ctypes.c_int64 * 1)(), (ctypes.c_void_p * 1)()
    if function(result, error, steps, (ctypes.c_int64 * len(fields))(*fields)):
        raise InternalError(f"{kernel.__name__} failed")
    return int(result[0])


@cache
def _load(kernel: Kernel, types: Types) -> Any:
    import llvmlite
    from llvmlite import binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    cpu, features = llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
    machine = llvm.Target.from_default_triple().create_target_machine(cpu, features, 3, jit=True)
    files = (inspect.getfile(kernel), bits.__file__, Path(__file__).with_name("compiling.py"))
    sources = [Path(file).read_bytes() for file in files]
    recipe = repr([sources, types, llvmlite.__version__, machine.triple, cpu, features]).encode()

    def seal(code: bytes) -> bytes:
        """Ties the code to its source and processor, so stale or damaged code never runs."""
        return hashlib.sha256(recipe + code).digest()

    content = b""
    with suppress(OSError):
        content = stored(kernel).read_bytes()
    code = content[_DIGEST_SIZE:]
    if content[:_DIGEST_SIZE] != seal(code):
        from exactfca.fca.kernels.compiling import llvm_module

        code = machine.emit_object(llvm_module(kernel, types, ENTRY))
        # Where nothing can be written, every large job pays for the compilation.
        with suppress(OSError, InputError):
            stored(kernel).parent.mkdir(parents=True, exist_ok=True)
            write_whole(stored(kernel), seal(code) + code)

    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    pointer = ctypes.c_void_p
    signature = ctypes.CFUNCTYPE(ctypes.c_int32, pointer, pointer, ctypes.c_int64, pointer)
    function: Any = signature(engine.get_function_address(ENTRY))
    function.owner = engine
    return function
