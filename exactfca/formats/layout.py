"""Finding the table among the rows of a text file or a worksheet."""

from __future__ import annotations

from exactfca.errors import InputError
from exactfca.formats import pairs, transactions
from exactfca.formats.headings import SAMPLE, has_header, has_names, lacks_corner
from exactfca.formats.hints import Hints
from exactfca.formats.margins import could_be_a_name, count_titles, indent, length, without_notes
from exactfca.formats.marks import is_value
from exactfca.formats.sheet import LONE_CORNER, Row, Sheet, names, numbered_names, unwrapped


def find_table(every_row: list[Row], hints: Hints) -> Sheet:
    """The table among numbered rows, without its title, margins, blank rows and closing notes."""
    rows = [numbered for numbered in every_row if any(map(str.strip, numbered[1]))]
    if not rows:
        raise InputError("there is no table: a header and a row for each object are needed")
    if hints.layout == "transactions":
        return transactions.from_rows(every_row, hints)
    margin = min(indent(row) for _, row in rows)
    count = count_titles(rows, margin)
    titles, rows = rows[:count], rows[count:]
    if hints.header is not False and hints.layout != "pairs" and lacks_corner(rows):
        rows[0] = rows[0][0], ["", *rows[0][1]]
    rows[1:] = without_notes(rows[1:], margin, hints)
    # With no row to say otherwise, a single blank before the names is the corner.
    left = min((indent(row) for _, row in rows[1:]), default=max(0, indent(rows[0][1]) - 1))
    left = min(left, indent(rows[0][1]))
    if hints.layout == "pairs" or (hints.layout is None and pairs.are_pairs(rows, left, hints)):
        return pairs.from_rows(rows, left, hints)
    if has_header(rows, left, hints):
        return _table(rows[0], rows[1:], every_row, left, hints)
    return _table(None, _with_empty_objects(titles, rows, left, hints), every_row, left, hints)


def _with_empty_objects(titles: list[Row], rows: list[Row], left: int, hints: Hints) -> list[Row]:
    """The rows of a table with no header, and those titles that are really objects.

    With no header below it, what passed for a title may be an object that has no values.
    """
    others = [row[left] for _, row in rows[:SAMPLE]]
    for number, row in reversed(titles):
        is_row = len(row) >= len(rows[0][1]) and length(row) == left + 1
        if is_row and (hints.layout == "table" or could_be_a_name(row[left], others)):
            rows = [(number, row), *rows]
        else:
            hints.notice(f"left out as a title: row {number} ({row[indent(row)].strip()[:40]})")
    return rows


def _table(
    header: Row | None, body: list[Row], every_row: list[Row], left: int, hints: Hints
) -> Sheet:
    top, headings = header or (0, [])
    if header:
        width = length(headings)
    else:
        left, width = _extent(body, left, hints)
    _require_width(body, width, left, header)
    left_out: list[str] = []
    while header and left + 1 < width and unwrapped(headings[left]) in hints.skip:
        left_out += [unwrapped(headings[left]), *(unwrapped(row[left]) for _, row in body)]
        body = [(number, row) for number, row in body if unwrapped(row[left]) not in hints.skip]
        left += 1
    corner = unwrapped(headings[left]) if header else None
    is_named = has_names(corner, body, left, hints)
    if is_named:
        placed = [(f"row {number}, column {left + 1}", row[left]) for number, row in body]
        advice = "; if this column is not one of names, give --no-names" if corner != "" else ""
        objects = names("object", placed, advice)
    else:
        body = _with_blank_rows(body, every_row, top, width, hints)
        objects = numbered_names("x", len(body))
    start = left + is_named
    columns = [
        j
        for j in range(start, width)
        if not header or headings[j].strip() or any(row[j].strip() for _, row in body)
    ]
    if not columns and corner != LONE_CORNER:
        raise InputError("there is one column only; separate cells by commas, semicolons or tabs")
    # The rows are cut in place, since copying those of a large table takes a tenth of the time.
    for _, row in body:
        if len(columns) == width - start:
            del row[width:], row[:start]
        else:
            row[:] = [row[j] for j in columns]
    return Sheet(
        objects,
        names("attribute", [(f"row {top}, column {j + 1}", headings[j]) for j in columns])
        if header
        else numbered_names("y", len(columns)),
        [row for _, row in body],
        [number for number, _ in body],
        [j + 1 for j in columns],
        left_out=left_out,
    )


def _extent(body: list[Row], left: int, hints: Hints) -> tuple[int, int]:
    """Where a table with no header starts and ends. A blank column there may be an attribute."""
    width = max(length(row) for _, row in body)
    widest = max(width, min(len(row) for _, row in body))
    if hints.layout == "table":
        return 0, widest
    if left or widest > width:
        hints.notice("blank columns at an end are left out; to keep them, give --layout table")
    return left, width


def _require_width(body: list[Row], width: int, left: int, header: Row | None) -> None:
    for number, row in body:
        if len(row) < width or length(row) > width:
            count = len(row) if len(row) < width else length(row)
            name = "" if is_value(row[left]) else f" ({row[left].strip()})"
            model = f"the header in row {header[0]}" if header else "the longest"
            fault = f"row {number}{name} has {count} columns, but {model} has {width}"
            if header and width < count <= len(header[1]):
                fault += f"; column {count} needs a heading, unless it is moved first as names"
            elif not header or len({len(row) for _, row in body[:SAMPLE]}) > 1:
                fault += "; if each row lists an object's attributes, give --layout transactions"
            raise InputError(fault)


def _with_blank_rows(
    body: list[Row], every_row: list[Row], top: int, width: int, hints: Hints
) -> list[Row]:
    """The rows of a table with no names, and the blank rows that count as objects.

    Where objects have no names, a row of blank cells is one too, unless it is at an edge.
    """
    blank = [
        (number, row)
        for number, row in every_row
        if number > top and len(row) >= width and not any(map(str.strip, row))
    ]
    if body and hints.layout != "table":
        inner = [
            (number, row) for number, row in blank if (top or body[0][0]) < number < body[-1][0]
        ]
        if len(inner) < len(blank):
            hints.notice("blank rows at an end are left out; to keep them, give --layout table")
        blank = inner
    return sorted(body + blank)
