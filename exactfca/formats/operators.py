"""The table of a two-place operator in a file: a row for each x, and a column for each y."""

from __future__ import annotations

import csv
import re
from pathlib import Path
from typing import Any

from exactfca.algebra.lattices import Chain
from exactfca.algebra.operators import Operator
from exactfca.errors import InputError
from exactfca.formats import FORMATS, read_context
from exactfca.formats.contexts import Meanings
from exactfca.formats.hints import Hints
from exactfca.formats.text import decode
from exactfca.numbers.degrees import exact

Grid = list[list[Any]]


def names_a_file(text: str) -> bool:
    """Whether a typed operator is the name of a file, rather than a name or a formula."""
    return text.lower().endswith(tuple(FORMATS))


def read_operator(path: Path, kind: type[Operator]) -> Operator:
    """The operator whose table is in a file.

    A bare square is on the even chain; one with no number in its corner names its grades.
    """
    is_text = path.suffix.lower() in (".csv", ".tsv", ".txt")
    R = None if is_text else read_context(path, Hints(header=True, names=True), Meanings())
    try:
        if R is None:
            return _operator(_grid(decode(path.read_bytes(), Hints())), kind)
        xs, ys = R.universes
        return _operator([["", *ys], *([x, *r] for x, r in zip(xs, R.rows, strict=True))], kind)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except (InputError, csv.Error) as error:
        raise InputError(f"{path}: {error}") from None


def _grid(text: str) -> Grid:
    lines = [line.strip(" ") for line in text.splitlines() if line.strip(" \t;,")]
    if not lines:
        raise InputError("there is no table")
    separator = next((sign for sign in "\t;," if sign in lines[0]), " ")
    rows = [*csv.reader(lines, delimiter=separator, skipinitialspace=True)]
    for row in rows:
        while len(row) > 1 and not row[-1].strip():
            row.pop()
    return rows


def _operator(grid: Grid, kind: type[Operator]) -> Operator:
    is_headed = not re.match(r"\s*[.,]?\d", grid[0][0])
    for i, row in enumerate(grid):
        if len(row) != len(grid):
            raise InputError(
                f"the table has {len(grid)} rows, and row {i + 1} has {len(row)} cells"
            )
        for j in range(is_headed and i == 0, len(row)):
            try:
                row[j] = exact(row[j].replace(",", ".") if isinstance(row[j], str) else row[j])
            except InputError as error:
                raise InputError(f"row {i + 1}, column {j + 1}: {error}") from None
    if not is_headed:
        return kind(grid)
    xs, ys = [row[0] for row in grid], grid[0]
    chain = Chain(xs[1:])
    if set(xs[1:]) != set(ys[1:]) or len(chain) != len(grid) - 1:
        raise InputError("the rows and the columns must be headed by the same grades, each once")
    return kind([[grid[xs.index(x, 1)][ys.index(y, 1)] for y in chain] for x in chain], chain)
