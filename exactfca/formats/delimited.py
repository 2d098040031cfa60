"""Text with a row on each line, and commas, semicolons, tabs or spaces between the cells."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, pairwise

from exactfca.errors import InputError
from exactfca.formats import transactions
from exactfca.formats.headings import SAMPLE
from exactfca.formats.hints import Hints
from exactfca.formats.layout import find_table
from exactfca.formats.marks import is_value
from exactfca.formats.sheet import LONE_CORNER, Row, Sheet
from exactfca.formats.text import decode

# A spreadsheet would run such a name as a formula, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*[=+\-@]")
_ENCLOSED = re.compile(r'"[^"]*"|\[[\d\s.,/]+;[\d\s.,/]+\]')
_DECIMAL_COMMA = re.compile(r"(?<!\S)([+-]?\d+),(?=\d+(e[+-]?\d+)?%?(?!\S))")
_COMMENT = re.compile(r"#(\s|$)")


def read(content: bytes, hints: Hints, transactions_are_usual: bool = False) -> Sheet:
    text = decode(content, hints)
    separator = _separator([*islice(_lines(text), SAMPLE)], hints)
    rows = _without_comments(_rows(text, separator))
    if separator in " \t" and transactions.are_transactions(rows, hints, transactions_are_usual):
        if not transactions_are_usual:
            hints.notice("read as transactions; if it is a table, give --layout table")
        return transactions.from_rows(rows, hints)
    sheet = find_table(_with_whole_titles(rows) if separator == " " else rows, hints)
    sheet.objects = [_unguarded(name) for name in sheet.objects]
    sheet.attributes = [_unguarded(name) for name in sheet.attributes]
    sheet.decimal_mark = "," if separator == ";" else "."
    return sheet


def read_data(content: bytes, hints: Hints) -> Sheet:
    """Read a .dat file: as transactions, or else as any table."""
    return read(content, hints, transactions_are_usual=True)


def read_transactions(content: bytes, hints: Hints) -> Sheet:
    return read(content, replace(hints, layout=hints.layout or "transactions"))


def _separator(sample: list[str], hints: Hints) -> str:
    """The sign that splits most rows; a decimal comma never splits the header."""
    if sample and sample[0].strip() == LONE_CORNER:
        return ","
    lines = [_ENCLOSED.sub("_", line).strip(" \r\n") for line in sample if not _COMMENT.match(line)]
    lines = [line for line in lines if line]
    spaced = [_DECIMAL_COMMA.sub(r"\1", line) for line in lines]
    if all(" " in line for line in lines[1:] or lines) and "," not in "".join(spaced[:1]):
        lines = spaced
    counts = {sign: sum(sign in line for line in lines) for sign in "\t;,|"}
    best = max(counts, key=counts.__getitem__)
    # A comma in a title is no separator, unlike one in a list of items or in rows that are alike.
    has_rows = any(a.count(best) == b.count(best) > 0 for a, b in pairwise(lines))
    is_rare = not has_rows and hints.layout != "transactions" and 2 * counts[best] < len(lines)
    is_spaced = is_rare and sum(" " in line for line in lines) > counts[best]
    return " " if is_spaced or not counts[best] else best


def _rows(text: str, separator: str) -> list[Row]:
    lines = _lines(text)
    if separator in " \t" and '\\"' in text:
        # R writes a quote inside a name after a backslash.
        lines = (re.sub(r'\\"(?![\t\r\n]|$)', '""', line) for line in lines)
    if separator == " ":
        lines = (line.strip().replace("\t", " ") for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    # A large table repeats a few texts, and each is kept once.
    shared = dict[str, str]().setdefault
    try:
        return [*enumerate(([*map(shared, row, row)] for row in reader), 1)]
    except csv.Error as error:
        raise InputError(f"row {reader.line_num}: {error}") from None


def _without_comments(rows: list[Row]) -> list[Row]:
    """The rows after those that open with "# ". The last of those may be numpy's header."""
    count = 0
    while count + 1 < len(rows) and _COMMENT.match(" ".join(rows[count][1][:1])):
        count += 1
    if not count:
        return rows
    (number, (first, *others)), below = rows[count - 1], rows[count][1]
    is_corner = first == "#" and len(others) + 1 == len(below)
    header = [first, *others] if is_corner else [*filter(None, [first[1:].strip()]), *others]
    is_header = len(header) == len(below) and any(is_value(cell) for cell in below[1:] or below)
    return [(number, header)] * is_header + rows[count:]


def _with_whole_titles(rows: list[Row]) -> list[Row]:
    """Rejoin a title that spaces have split. A blank row between it and a header marks it."""
    for k, ((_, above), (_, blank), (_, below)) in enumerate(
        zip(rows[:9], rows[1:], rows[2:], strict=False)
    ):
        if all(map(is_value, above[1:] or above)) and above:
            break
        if above and not blank and len(below) != len(above) and not all(map(is_value, below[1:])):
            return [(number, [" ".join(row)]) for number, row in rows[: k + 1]] + rows[k + 1 :]
    return rows


def _lines(text: str) -> Iterator[str]:
    return (line[0] for line in re.finditer("[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text))


def write(sheet: Sheet, separator: str = ",") -> str:
    def field(text: str) -> str:
        text = "'" + text if _FORMULA.match(text) else text
        # Whatever could pass for a separator is quoted, which the csv module cannot be told.
        return '"' + text.replace('"', '""') + '"' if re.search('["\t;,|\r\n]', text) else text

    return "".join(separator.join(map(field, row)) + "\n" for row in sheet.grid())


def write_tabbed(sheet: Sheet) -> str:
    return write(sheet, "\t")


def _unguarded(name: str) -> str:
    return name.removeprefix("'") if _FORMULA.match(name) else name
