"""Calls and their results as bytes, carrying the code that only the sender has."""

from __future__ import annotations

import io
import marshal
import pickle
import sys
import threading
from functools import partial
from types import CodeType
from typing import Any

import cloudpickle
from sympy import ITE, Abs, Add, And, Basic, Max, Min, Mul, Not, Or, Piecewise, Pow, exp, log
from sympy.core.relational import Relational
from sympy.functions.elementary.piecewise import ExprCondPair

from exactfca.errors import InputError
from exactfca.runtime.installation import is_users

# A Dask worker runs tasks on several threads, and the solvers are not thread-safe.
_one_at_a_time = threading.Lock()
# Each unit is packed anew, and there are thousands of modules to look through.
_looked_at: dict[str, Any] = {}


class _Pickler(cloudpickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        # cloudpickle drops the name of a function's file, and errors in a claim cite it.
        if isinstance(value, CodeType):
            return marshal.loads, (marshal.dumps(value),)
        if not isinstance(value, Basic):
            return super().reducer_override(value)
        # sympy would simplify these as they arrive, and a formula would read otherwise there.
        if isinstance(value, Piecewise | ExprCondPair | ITE | Not | Relational):
            return Basic.__new__, (type(value), *value.args)
        if isinstance(value, And | Or):
            return Basic.__new__, (type(value), *value._args), {"_argset": value._argset}
        if isinstance(value, Min | Max | Abs | Add | Mul | Pow | exp | log):
            return partial(value.func, evaluate=False), value.args
        return super().reducer_override(value)


def _dumps(value: object) -> bytes:
    _Pickler(buffer := io.BytesIO()).dump(value)
    return buffer.getvalue()


def _register_users_modules(modules: dict[str, Any]) -> None:
    for name, module in modules.items():
        if _looked_at.get(name) is module:
            continue
        file = getattr(module, "__dict__", {}).get("__file__")
        if isinstance(file, str) and is_users(file) and module.__name__ == name:
            cloudpickle.register_pickle_by_value(module)
    _looked_at.clear()
    _looked_at.update(modules)


def pack(value: object) -> bytes:
    """Pickle `value`; functions from the user's own Python files go whole, not by name."""
    if (modules := sys.modules.copy()) != _looked_at:
        _register_users_modules(modules)
    try:
        return _dumps(value)
    except (TypeError, pickle.PicklingError) as error:
        raise InputError(
            f"your code uses a value that cannot be sent to another process: {error}. "
            "Make it inside the function that needs it, or run one job"
        ) from None


unpack = pickle.loads


def run(parcel: bytes) -> bytes:
    """Make the packed call and pack its result."""
    with _one_at_a_time:
        function, args, kwargs = unpack(parcel)
        result: Any = function(*args, **kwargs)
        return _dumps(result)
