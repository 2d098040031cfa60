"""The table of a two-place operator in a file: a row for each x, and a column for each y."""

from __future__ import annotations

import re
from contextlib import suppress
from pathlib import Path

from exactfca.algebra.degrees import exact
from exactfca.algebra.lattices import Chain
from exactfca.algebra.operators import Operator
from exactfca.errors import InputError
from exactfca.formats import read_context
from exactfca.formats.text import decode


def read_operator(path: Path, kind: type[Operator]) -> Operator:
    """A bare square is on the even chain. A table laid out like a context names its grades."""
    rows, chain = _bare_square(path), None
    R = None if rows else read_context(path)
    try:
        if R is not None:
            xs, ys = ([exact(name.replace(",", ".")) for name in each] for each in R.universes)
            chain = Chain(xs)
            if not (set(xs) == set(ys) and len(xs) == len(ys) == len(chain)):
                raise InputError("the rows and the columns must be headed by the same grades")
            rows = [[R.rows[xs.index(x)][ys.index(y)] for y in chain] for x in chain]
        return kind(rows, chain)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _bare_square(path: Path) -> list[list[object]] | None:
    with suppress(OSError, InputError):
        lines = filter(str.strip, decode(path.read_bytes(), None).splitlines())
        rows = [re.split(r"\s*[;,\t ]\s*", line.rstrip().lstrip(" ")) for line in lines]
        if all(len(row) == len(rows) for row in rows):
            return [[exact(cell.strip('"')) for cell in row] for row in rows]
    return None
