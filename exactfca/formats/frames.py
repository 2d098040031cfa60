"""numpy arrays and pandas frames. `Context(...)` itself takes both."""

from __future__ import annotations

from typing import Any

from exactfca.algebra.lattices import Lattice
from exactfca.errors import InputError
from exactfca.extras import extra
from exactfca.fca.context import Context, listed_rows
from exactfca.fca.sets import FuzzySet
from exactfca.formats.cells import to_context
from exactfca.formats.sheet import Sheet


def to_numpy(R: Context, dtype: Any = object) -> Any:
    """The table as an array: of exact degrees, or of the nearest floats if `dtype` is float."""
    return _array(R.values, dtype)[R.code_array]


def to_frame(R: Context, dtype: Any = object) -> Any:
    """The table as a pandas frame; see `to_numpy`."""
    pandas = extra("pandas", "spreadsheets")
    return pandas.DataFrame(to_numpy(R, dtype), list(R.objects), list(R.attributes))


def to_series(A: FuzzySet, dtype: Any = object) -> Any:
    """The set as a pandas series; see `to_numpy`."""
    return extra("pandas", "spreadsheets").Series(_array(A.degrees, dtype), list(A.universe))


def _array(degrees: tuple[Any, ...], dtype: Any) -> Any:
    import numpy as np

    if np.dtype(dtype).kind not in "Of":
        raise InputError(f"degrees become objects or floats, not {np.dtype(dtype)}")
    return np.array(degrees, object).astype(dtype)


def rescaled(
    measurements: Any,
    by: Any = "columns",
    *,
    lattice: Lattice | None = None,
    rounding: str | None = None,
    empty: Any = None,
) -> Context:
    """A context from a frame, an array or rows of raw numbers, mapped linearly onto [0,1].

    `by` is "columns", "table", or the pair of measurements that become 0 and 1. `empty` is the
    degree of a missing measurement.

    >>> Context.rescaled([[10, 3], [20, 5], [50, 4]]).rows
    ((0, 0), (1/4, 1), (1, 1/2))
    """
    if hasattr(measurements, "itertuples"):
        rows = [[*map(str, row)] for row in measurements.astype(str).to_numpy()]
        names = measurements.index, measurements.columns
    else:
        rows, names = [[*map(str, row)] for row in listed_rows(measurements)], (None, None)
    blank = Context([[0] * len(row) for row in rows], *names)
    return to_context(Sheet(blank.objects, blank.attributes, rows), lattice, rounding, by, empty)
