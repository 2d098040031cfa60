"""numpy arrays and pandas frames. `Context(...)` itself takes both."""

from __future__ import annotations

from typing import Any

from exactfca.algebra.intervals import ends
from exactfca.errors import InputError
from exactfca.extras import extra
from exactfca.fca.coded import listed_rows
from exactfca.fca.context import Context
from exactfca.fca.sets import FuzzySet
from exactfca.formats.contexts import Meanings, to_context
from exactfca.formats.sheet import Sheet, cell_text


def to_numpy(R: Context, dtype: Any) -> Any:
    """The table as an array: of exact degrees, or of the nearest floats if `dtype` is float."""
    return _array(R.values, dtype)[R.code_array]


def to_frame(R: Context, dtype: Any) -> Any:
    """The table as a pandas frame; see `to_numpy`."""
    pandas = extra("pandas", "spreadsheets")
    return pandas.DataFrame(to_numpy(R, dtype), list(R.objects), list(R.attributes))


def to_series(A: FuzzySet, dtype: Any) -> Any:
    """The set as a pandas series; see `to_numpy`."""
    return extra("pandas", "spreadsheets").Series(_array(A.degrees, dtype), list(A.universe))


def _array(degrees: tuple[Any, ...], dtype: Any) -> Any:
    import numpy as np

    if np.dtype(dtype).kind not in "Of":
        raise InputError(f"degrees become objects or floats, not {np.dtype(dtype)}")
    if np.dtype(dtype).kind == "f" and any(low != high for low, high in map(ends, degrees)):
        raise InputError("an interval or an absent value is not one float; ask for objects")
    return np.array(degrees, object).astype(dtype)


def scaled(table: Any, meanings: Meanings) -> Context:
    """See `Context.scaled`."""
    if hasattr(table, "itertuples"):
        texts = table.astype(str).where(table.notna().to_numpy(), "")
        rows = [[*map(str, row)] for row in texts.to_numpy()]
        names = table.index, table.columns
    else:
        rows, names = [[*map(cell_text, row)] for row in listed_rows(table)], (None, None)
    blank = Context([[0] * len(row) for row in rows], *names)
    sheet = Sheet(list(blank.objects), list(blank.attributes), rows)
    # Whoever built the table in Python knows of its gaps, so no notice is given.
    return to_context(sheet, meanings, notice=lambda _: None)
