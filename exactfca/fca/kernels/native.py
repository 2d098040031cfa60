"""Kernels as machine code. Importing this module imports numba."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any

import numba
from numba.extending import intrinsic, overload, register_jitable

from exactfca.fca.kernels import bits


@intrinsic
def _trailing_zeros(context: Any, word: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(numba.boolean, True))

    return word(word), emit


@intrinsic
def _population(context: Any, word: Any) -> Any:
    return word(word), lambda context, builder, signature, arguments: builder.ctpop(*arguments)


overload(bits.lowest)(lambda word: lambda word: _trailing_zeros(word))
overload(bits.ones)(lambda word: lambda word: _population(word))
register_jitable(inline="always")(bits.holds)


@cache
def compiled(kernel: Callable[..., int]) -> Callable[..., int]:
    return numba.njit(cache=True, nogil=True)(kernel)  # type: ignore[no-any-return]
