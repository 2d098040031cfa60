"""Runs a kernel in Python until the job proves long enough to be worth numba's start."""

from __future__ import annotations

from collections.abc import Callable
from time import process_time

from exactfca.fca.kernels.bits import Array

PATIENCE = 0.6
PYTHON_STEPS = 20_000
NATIVE_STEPS = 20_000_000

_loaded: set[Callable[..., int]] = set()


class Runner:
    """Calls `kernel(steps, *arrays)`, which returns after about that many steps."""

    def __init__(self, kernel: Callable[..., int], node_cost: int = 0, hurry: bool = False):
        self.kernel = kernel
        self.waited = PATIENCE if hurry or node_cost > PYTHON_STEPS else 0.0

    @property
    def native(self) -> bool:
        return self.kernel in _loaded or self.waited >= PATIENCE

    def __call__(self, *arrays: Array) -> int:
        if self.native:
            from exactfca.fca.kernels.native import compiled

            _loaded.add(self.kernel)
            return compiled(self.kernel)(NATIVE_STEPS, *arrays)
        start = process_time()
        # A memoryview yields Python integers, several times faster than numpy's scalars.
        result = self.kernel(PYTHON_STEPS, *(array.data for array in arrays))
        self.waited += process_time() - start
        return result
