"""A table of texts with its names: what each reader gives, and each writer takes."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from exactfca.algebra.lattices import Lattice
from exactfca.errors import InputError, unknown_name

# An empty header would be a blank row, so a table with no attributes is headed by this.
LONE_CORNER = "object"
MAX_CELLS = 100_000_000

# A row of a file, with its number there.
Row = tuple[int, list[str]]


@dataclass
class Sheet:
    """A table of texts with its names.

    `rows` and `columns` are the numbers by which the file's author would find a cell.
    """

    objects: list[str]
    attributes: list[str]
    cells: Sequence[Sequence[str]]
    rows: Sequence[int] = ()
    columns: Sequence[int] = ()
    lattice: Lattice | None = None
    # The names of rows and columns that the reader has already left out.
    left_out: Collection[str] = ()
    is_rounded: bool = False
    decimal_mark: str = "."
    column_letter: Callable[[int], str] | None = None

    def place(self, i: int, j: int) -> str:
        row = self.rows[i] if self.rows else i + 1
        column = self.columns[j] if self.columns else j + 1
        place = f"row {row} ({self.objects[i]}), column {column} ({self.attributes[j]})"
        return f"{place}, cell {self.column_letter(column)}{row}" if self.column_letter else place

    def without(self, skipped: Collection[str]) -> Sheet:
        """Without the rows and columns of these names."""
        known = [*self.left_out, *self.attributes, *self.objects]
        for name in skipped:
            if name not in known:
                raise unknown_name("row or column", name, known)
        rows, columns = (
            [k for k, name in enumerate(side) if name not in skipped]
            for side in (self.objects, self.attributes)
        )
        return self.part(rows, columns)

    def part(self, rows: Sequence[int], columns: Sequence[int]) -> Sheet:
        return replace(
            self,
            objects=[self.objects[i] for i in rows],
            attributes=[self.attributes[j] for j in columns],
            cells=[[self.cells[i][j] for j in columns] for i in rows],
            rows=[self.rows[i] if self.rows else i + 1 for i in rows],
            columns=[self.columns[j] if self.columns else j + 1 for j in columns],
        )

    def grid(self) -> list[list[str]]:
        """The header and one row for each object."""
        header = ["", *self.attributes] if self.attributes else [LONE_CORNER]
        return [header, *([x, *row] for x, row in zip(self.objects, self.cells, strict=True))]

    def require_crisp(self) -> None:
        for i, row in enumerate(self.cells):
            for j, cell in enumerate(row):
                if cell not in ("0", "1"):
                    place = self.place(i, j)
                    raise InputError(f"{place} is {cell}; this format holds only 0 and 1")


def sparse_sheet(
    objects: list[str],
    attributes: list[str],
    entries: Iterable[tuple[int, int, str]],
    unlisted: str = "0",
) -> Sheet:
    """The table that has each text at its row and column, counted from 0."""
    require_room(len(objects), len(attributes))
    cells = [[unlisted] * len(attributes) for _ in objects]
    for i, j, text in entries:
        cells[i][j] = text
    return Sheet(objects, attributes, cells)


def cell_text(cell: object) -> str:
    """A value from Python or JSON as a cell would hold it; a pair is an interval."""
    if isinstance(cell, tuple | list):
        return f"[{'; '.join(map(str, cell))}]"
    return "" if cell is None else str(cell)


def require_room(objects: int, attributes: int) -> None:
    """InputError if a table of this size is past the limit.

    A small file can describe a table that would not fit in memory.
    """
    if objects * attributes > MAX_CELLS:
        raise InputError(
            f"{objects:,} objects and {attributes:,} attributes make more cells than "
            f"the limit of {MAX_CELLS:,}"
        )


def numbered_names(letter: str, count: int) -> list[str]:
    return [f"{letter}{k}" for k in range(1, count + 1)]


def names(kind: str, placed: Iterable[tuple[str, str]], advice: str = "") -> list[str]:
    """The names, each given with its place, if none is missing or repeated."""
    seen: dict[str, str] = {}
    for place, text in placed:
        name = unwrapped(text)
        if not name:
            raise InputError(f"{place}: the {kind} has no name{advice}")
        if name in seen:
            fault = f"the {kind} name {name!r} is repeated from {seen[name]}"
            raise InputError(f"{place}: {fault}{advice}")
        seen[name] = place
    return list(seen)


def listed_names(kind: str, texts: Iterable[str]) -> list[str]:
    """The names in a format that has no rows to place them by."""
    return names(kind, ((f"{kind} {k}", text) for k, text in enumerate(texts, 1)))


def unwrapped(text: str) -> str:
    """A heading that is broken over lines, as one would type it."""
    return " ".join(filter(None, map(str.strip, text.splitlines())))
