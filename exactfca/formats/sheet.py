"""A table of texts with its names, and how to find one among the rows of a spreadsheet."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from exactfca.algebra.lattices import Lattice
from exactfca.errors import InputError, unknown_name

CROSSES = frozenset(["x", "×", "✓", "✔", "true", "yes"])
DENIALS = frozenset(["false", "no"])
# Among crosses alone these mean 0. Beside any other value they mean that one is missing.
FILLERS = frozenset([".", "-", "–"])
MISSING = frozenset(["na", "n/a", "#n/a", "nan", "<na>", "null", "none", "?"])
MARKS = CROSSES | DENIALS | FILLERS
# An empty header would be a blank row, so a table with no attributes is headed by this.
LONE_CORNER = "object"
_NUMBER = re.compile(r"[+-]?(\d+[.,/]?\d*|[.,]\d+)(e[+-]?\d+)?\s*%?|\[.*\]", re.I)
_DEGREE = re.compile(r"0|1|0?[.,]\d+|1[.,]0+|\d+/\d+")


@dataclass
class Sheet:
    """`rows` and `columns` are the numbers by which the file's author would find a cell."""

    objects: list[str]
    attributes: list[str]
    cells: Sequence[Sequence[str]]
    rows: Sequence[int] = ()
    columns: Sequence[int] = ()
    lattice: Lattice | None = None
    corner: str = ""
    decimal_mark: str = "."
    column_letter: Callable[[int], str] | None = None

    def place(self, i: int, j: int) -> str:
        row = self.rows[i] if self.rows else i + 1
        column = self.columns[j] if self.columns else j + 1
        place = f"row {row} ({self.objects[i]}), column {column} ({self.attributes[j]})"
        return f"{place}, cell {self.column_letter(column)}{row}" if self.column_letter else place

    def without(self, skipped: Collection[str]) -> Sheet:
        """Without these rows and columns. If the first column goes, the next names the objects."""
        known = [*filter(None, [self.corner]), *self.attributes, *self.objects]
        for name in skipped:
            if name not in known:
                raise unknown_name("row or column", name, known)
        rows, columns = (
            [k for k, name in enumerate(side) if name not in skipped]
            for side in (self.objects, self.attributes)
        )
        objects = [self.objects[i] for i in rows]
        if self.corner in skipped and columns:
            first = columns.pop(0)
            objects = names("object", [(self.place(i, first), self.cells[i][first]) for i in rows])
        return replace(
            self,
            objects=objects,
            attributes=[self.attributes[j] for j in columns],
            cells=[[self.cells[i][j] for j in columns] for i in rows],
            rows=[self.rows[i] if self.rows else i + 1 for i in rows],
            columns=[self.columns[j] if self.columns else j + 1 for j in columns],
        )

    def refuse_closing_remark(self) -> None:
        """Among numbers, a last row with no values and the longest name of all may be a note."""
        if len(self.objects) < 2 or any(map(str.strip, self.cells[-1])):
            return
        *others, last = (len(name.split()) for name in self.objects)
        numbers = (c for row in self.cells for c in map(str.strip, row) if _NUMBER.fullmatch(c))
        if last > max(others) and any(each != "1" for each in numbers):
            raise InputError(
                f"the last row ({self.objects[-1]}) has no values, so it may be a note or an "
                "object; leave it out with --skip and its text, or fill in one of its cells"
            )

    def grid(self) -> list[list[str]]:
        """The header and one row for each object."""
        header = ["", *self.attributes] if self.attributes else [LONE_CORNER]
        return [header, *([x, *row] for x, row in zip(self.objects, self.cells, strict=True))]


def find_table(numbered: Iterable[tuple[int, list[str]]]) -> Sheet:
    """The table among numbered rows, without its title, margins, blank rows and closing notes."""
    rows = [(number, row) for number, row in numbered if any(map(str.strip, row))]
    if not rows:
        raise InputError("there is no table: a header and a row for each object are needed")
    margin = min(_indent(row) for _, row in rows)
    while len(rows) > 1 and _is_title(rows, margin):
        del rows[0]
    (top, header), *body = rows
    while len(body) > 1 and _is_note(body, margin):
        del body[-1]
    # With no row to say otherwise, a single blank before the names is the corner.
    left = min((_indent(row) for _, row in body), default=max(0, _indent(header) - 1))
    left = min(left, _indent(header))
    width = _length(header)

    for number, row in body:
        if len(row) < width or _length(row) > width:
            count = len(row) if len(row) < width else _length(row)
            advice = "; a header starts with a corner cell, which may be empty"
            raise InputError(
                f"row {number} ({row[left].strip()}) has {count} columns, but the header in row "
                f"{top} has {width}"
                + (advice if count == width + 1 and number == body[0][0] else "")
            )
    columns = [
        j
        for j in range(left + 1, width)
        if header[j].strip() or any(row[j].strip() for _, row in body)
    ]
    sheet = Sheet(
        names("object", [(f"row {n}, column {left + 1}", row[left]) for n, row in body]),
        names("attribute", [(f"row {top}, column {j + 1}", header[j]) for j in columns]),
        [row[left + 1 : width] for _, row in body]
        if len(columns) == width - left - 1
        else [[row[j] for j in columns] for _, row in body],
        [number for number, _ in body],
        [j + 1 for j in columns],
        corner=_unwrapped(header[left]),
    )
    if sheet.corner and (columns or sheet.corner != LONE_CORNER):
        _require_names(sheet, top)
    return sheet


def names(kind: str, placed: list[tuple[str, str]]) -> list[str]:
    """The names, each given with its place, if none is missing or repeated."""
    seen: dict[str, str] = {}
    for place, text in placed:
        name = _unwrapped(text)
        if not name:
            raise InputError(f"{place}: the {kind} has no name")
        if name in seen:
            raise InputError(f"{place}: the {kind} name {name!r} is repeated from {seen[name]}")
        seen[name] = place
    return list(seen)


def _unwrapped(text: str) -> str:
    """A heading that is broken over lines, as one would type it."""
    return " ".join(filter(None, map(str.strip, text.splitlines())))


def _require_names(sheet: Sheet, top: int) -> None:
    if sheet.attributes and all(map(_DEGREE.fullmatch, sheet.attributes)):
        raise InputError(
            f"row {top} holds degrees where the header should name the attributes; "
            "if they are names, leave the corner cell empty"
        )
    if all(map(_DEGREE.fullmatch, sheet.objects)) and not all(map(str.isdigit, sheet.objects)):
        raise InputError(
            f"the first column ({sheet.corner}) holds degrees where it should name the objects; "
            "if they are names, leave the corner cell empty"
        )
    if not sheet.attributes and any(_DEGREE.fullmatch(x.rpartition(" ")[2]) for x in sheet.objects):
        raise InputError("there is one column only; separate cells by commas, semicolons or tabs")


def _indent(row: list[str]) -> int:
    return next(j for j, cell in enumerate(row) if cell.strip())


def _length(row: list[str]) -> int:
    return len(row) - _indent(row[::-1]) if not row[-1].strip() else len(row)


def _is_title(rows: list[tuple[int, list[str]]], margin: int) -> bool:
    """Whether the first row stands above a wider header."""
    first = rows[0][1]
    wider = next((row for _, row in rows if _length(row) > _length(first)), None)
    if wider is None:
        return False
    lone = _indent(first) == _length(first) - 1
    if lone and _indent(first) == margin:
        return True
    above = rows[: [row for _, row in rows].index(wider)]
    cells = [cell.strip() for cell in wider[_indent(wider) + 1 :] if cell.strip()]
    is_header = len(set(cells)) == len(cells) and not any(map(_NUMBER.fullmatch, cells))
    is_header = is_header and not MARKS.issuperset(map(str.casefold, cells))
    set_apart = rows[len(above)][0] > above[-1][0] + 1
    return is_header and (lone or set_apart or len(cells) > 1) and len(above) < 9


def _is_note(body: list[tuple[int, list[str]]], margin: int) -> bool:
    """Whether the last row is a remark under a table of numbers, set apart by a blank row."""
    last = max((k for k, (_, row) in enumerate(body) if _length(row) > margin + 1), default=None)
    if last is None or last == len(body) - 1:
        return False
    is_double_spaced = last > 0 and body[last][0] - body[0][0] >= 2 * last
    spaced = body[last + 1][0] > body[last][0] + 1 and not is_double_spaced
    cells = (cell.strip() for _, row in body for cell in row[margin + 1 :])
    return spaced and any(map(_NUMBER.fullmatch, cells))
